"""The pictures of the pages that are not walkthroughs."""

from importlib import resources
from pathlib import Path

import numpy as np
import polars as pl
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter

_VIEWS = "Precision-recall", "Scores", "Dot plot", "Cut-offs", "Calibration", "Net benefit"


def window(reader):
    reader.example("Breast cancer measurements")
    reader.menu("View", "Show", "Pointwise confidence band")
    reader.window.resize(1280, 720)
    reader.pick(reader.cutoff.rule, "Youden")
    reader.snap("window")


def window_parts(reader):
    reader.example("Two PoPS models")
    image = reader.look()
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = painter.font()
        font.setBold(True)
        font.setPixelSize(20)
        painter.setFont(font)
        parts = reader.curve, reader.tables, reader.lists, reader.plot
        for number, part in enumerate(parts, 1):
            badge = QRect(0, 0, 36, 36)
            empty_spot = QPoint(part.width() * 4 // 5, part.height() * 3 // 5)
            badge.moveCenter(part.mapTo(reader.window, empty_spot))
            painter.setPen(QColor("white"))
            painter.setBrush(QColor("#1c2128"))
            painter.drawEllipse(badge)
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, str(number))
    reader.pictures["window-parts"] = image


def compare(reader):
    reader.example("Breast cancer measurements")
    reader.window.resize(1280, 740)
    reader.tab(reader.tables.tabs, "Compare")
    reader.snap_side("compare")


def views(reader):
    """Six in one picture, each under its name."""
    reader.example("A panel of markers")
    for marker in reader.graph[:-1]:
        reader.select(marker)
        reader.button(">>")
    reader.double_click(reader.graph[0])
    reader.fill("risk")
    reader.pick(reader.cutoff.rule, "Youden")
    reader.press("Ctrl+T")
    reader.window.resize(850, 400)
    tiles = []
    for title in _VIEWS:
        reader.menu("View", title)
        tiles.append(reader.look(reader.canvas))
    width, height, heading = tiles[0].width(), tiles[0].height(), 28
    sheet = QImage(3 * width, 2 * (height + heading), QImage.Format.Format_RGB32)
    sheet.fill(QColor("white"))
    with QPainter(sheet) as painter:
        font = painter.font()
        font.setBold(True)
        painter.setFont(font)
        for place, (title, tile) in enumerate(zip(_VIEWS, tiles, strict=True)):
            left, top = place % 3 * width, place // 3 * (height + heading)
            painter.drawText(left + 12, top + heading - 6, title)
            painter.drawImage(left, top + heading, tile)
    reader.pictures["views"] = sheet
    reader.press("Ctrl+T")


def import_dialog(reader):
    """The made-up markers, with a truth whose words do not say which is positive."""
    markers = resources.files("rocviewer.resources") / "examples" / "made-up-markers.csv"
    table = pl.read_csv(markers.read_bytes(), comment_prefix="#").drop("cohort", "age")
    table = table.with_columns(pl.col("disease").replace({"control": "Good", "case": "Poor"}))
    table.rename({"disease": "outcome"}).write_csv(markers.name)
    reader.drop(Path(markers.name).resolve())
    reader.button("Poor  (147 rows)")
    reader.dialog.resize(860, 460)
    reader.snap("import-dialog")
    reader.button("Cancel")


def subgroups(reader):
    reader.example("Subgroups")
    reader.pick(reader.cutoff.rule, "Youden")
    reader.tab(reader.tables.tabs, "Subgroups")
    reader.snap("subgroups")


def screen(reader):
    """Made-up genes, of which the first eight differ between the classes."""
    random, ill = np.random.default_rng(1), np.arange(80) % 2
    levels = random.normal(size=(80, 300))
    levels[:, :8] += np.outer(ill, np.linspace(1.8, 1, 8) * (1, 1, -1, 1, -1, 1, 1, -1))
    header = ",".join(["disease", *(f"gene {number + 1}" for number in range(300))])
    table = np.column_stack([ill, random.permutation(levels, axis=1)])
    np.savetxt("made-up-genes.csv", table, "%.4g", ",", header=header, comments="")
    reader.drop(Path("made-up-genes.csv").resolve())
    reader.button("Rank them all, and then graph the best")
    reader.button("Open")
    reader.dialog.resize(780, 420)
    reader.snap("screen")
    reader.button("Close")


def folds(reader):
    reader.example("Cross-validation folds")
    reader.snap("folds", reader.canvas)


def monitoring(reader):
    reader.example("Monitoring by date")
    reader.snap("monitoring")


def panel(reader):
    reader.example("A panel of markers")
    reader.tab(reader.tables.tabs, "Model")
    reader.snap("panel")


def follow_up(reader):
    reader.example("Follow-up time")
    reader.tab(reader.tables.tabs, "Follow-up")
    reader.menu("View", "Over time")
    reader.snap("follow-up")


def disagreement(reader):
    reader.example("Two PoPS models")
    reader.select_all()
    reader.pick(reader.cutoff.rule, "Youden")
    reader.menu("Analyse", "Disagreement")
    reader.snap("disagreement", reader.canvas)


def partial(reader):
    reader.example("Two PoPS models")
    reader.menu("Analyse", "Measure", "Partial AUC")
    reader.fill("0", "0.2")
    reader.snap("partial")


SCENES = [
    *(window, window_parts, compare, views, import_dialog, subgroups, screen),
    *(folds, monitoring, panel, follow_up, disagreement, partial),
]
