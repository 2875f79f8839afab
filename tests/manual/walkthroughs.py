"""The walkthroughs, played in the real window. Each yields words that its page must have."""

import re
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from tests.manual.reader import DOCS


def two_pops_models(reader):
    reader.example("Two PoPS models")
    for name, letter in zip(reader.graph, "AB", strict=True):
        reader.double_click(name)
        reader.fill(f"Model {letter}")
    reader.select("Model A")
    reader.snap("pops-curves")
    yield "is {0[1]} for {0[0]} and {1[1]} for {1[0]}".format(*reader.table)
    reader.select("Model B")
    reader.button(">>")
    assert reader.dont_graph == ["Model B"]
    reader.button("<<")
    for zoom in "zoom +", "zoom +", "zoom -", "fit":
        reader.button(zoom)
    reader.tab(reader.tables.tabs, "Compare")
    reader.snap_side("pops-compare")
    winner, p = re.match(r"(.+ AUC) than .+ (p = [\d.]+)\)", reader.verdict).groups()
    yield f"{winner}, with {p}."
    assert "paired" in reader.table[0]
    reader.button("Export figure")
    reader.dialog.resize(860, 480)
    reader.snap("pops-export")
    reader.button("Save…")
    reader.save_as("figure.pdf")


def biomarker_paper(reader):
    reader.example("Breast cancer measurements")
    cases = re.search(r"(\d+) positive \(“(\w+)”\), (\d+) negative \(“(\w+)”\)", reader.question)
    yield f"of {int(cases[1]) + int(cases[3])} breast masses"
    yield "{} {} masses, against {} {} ones".format(*cases.groups())
    reader.select_all()
    reader.pick(reader.cutoff.rule, "Youden's J")
    reader.snap("paper-cutoffs")
    assert any(text.startswith("Out of bag") for text in reader.seen)
    marker, threshold = reader.table_of("All cut-offs")[0][:2]
    sensitivity, specificity = reader.table[0][2:5:2]
    yield f"A {marker} of {threshold.removeprefix('≥ ')} or more"
    yield f"a sensitivity of {sensitivity} and a specificity of {specificity}"
    assert len(reader.table_of("Compare")) == 6
    yield reader.verdict.partition(" (")[0]
    reader.button("Export figure")
    reader.tab(reader.dialog.tabs.tabBar(), "Panels and labels")
    reader.button("Add panel")
    reader.dialog.resize(1090, 480)
    reader.snap("paper-figure")
    assert "Dot plot" in reader.seen
    reader.button("Save…")
    reader.save_as("figure.pdf")
    reader.menu("File", "Table and report")
    reader.dialog.resize(1090, 420)
    reader.snap("paper-table")
    reader.button("Save for Word…")
    reader.save_as("paper.docx")
    reader.menu("File", "Save project")
    reader.save_as("paper.rocproj")


def notebook(reader):
    names, page = {}, (DOCS / "notebook.md").read_text("utf-8")
    *cells, drawing, showing = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    for cell in cells:
        exec(cell, names)
    png, _ = eval(drawing, names)._repr_png_()
    smooth = Qt.TransformationMode.SmoothTransformation
    reader.pictures["notebook-figure"] = QImage.fromData(png).scaledToWidth(860, smooth)
    exec(showing, names)
    names["window"].terminate()
    names["window"].wait()
    # That window is a process of its own, so this one gets the same table under the same name.
    names["table"].to_csv("data", index=False)
    reader.drop(Path("data").resolve())
    reader.menu("Analyse", "Slices")
    flagged = [row for row in reader.table if "worse" in row]
    assert flagged == reader.table[:2]
    [worst] = {row[0].removeprefix("site = ") for row in flagged}
    yield f"both models do badly in the {worst}"
    reader.click_row(0)
    assert len(reader.graph) == 3
    reader.snap("notebook-slices")


WALKTHROUGHS = {
    "two-pops-models.md": two_pops_models,
    "biomarker-paper.md": biomarker_paper,
    "notebook.md": notebook,
}
