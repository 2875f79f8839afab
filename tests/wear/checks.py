"""Holds what is on screen against a computation from the document, with a cache of its own."""

import re

import numpy as np
from msgspec.structs import replace
from scipy import ndimage

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.catalogue import TABLES, sheets_of
from rocviewer.analysis.comparing.comparisons import comparisons
from rocviewer.analysis.comparing.verdicts import verdict
from rocviewer.analysis.cutoffs.operating import chosen_on, honest, performance
from rocviewer.analysis.cutoffs.tables import shown_as
from rocviewer.analysis.measures.areas import area_of
from rocviewer.analysis.measures.auc import inference_of
from rocviewer.analysis.measures.shape import Area
from rocviewer.analysis.question import question_of
from rocviewer.document.project import open_project, save_project
from rocviewer.figures.model.marks import Dots, Guide, Line, Ribbon, Shade
from rocviewer.figures.views.catalogue import VIEWS
from rocviewer.figures.views.scene import Scene
from rocviewer.gui.panels.tables.sheet_model import SheetModel
from rocviewer.gui.plot.marks_layer import MarksLayer
from rocviewer.stats.auc.inference import AucInference
from rocviewer.stats.core.estimate import Estimate
from rocviewer.stats.cutoffs.out_of_bag import OutOfBag
from tests.gui.window.user import names, wait_until

_DECIMAL, _NUMBER = re.compile(r"\d+\.\d+"), re.compile(r"−?\d+(?:\.\d+)?")


class Checker:
    def __init__(self, user, results):
        self.user, self.workspace = user, user.workspace
        self.document, self.results = self.workspace.document, results
        self.final = self.workspace.settled and not self.workspace.results.stopped

    def check(self):
        self._lists()
        if not self.document.curves:
            assert self.user.window.welcome.isVisible()
            return
        self._figure()
        self._table()
        curve = self.workspace.described
        assert self.user.curve.isVisible() == self.user.window.statistics_wanted
        assert curve in self.document.graphed or not (curve or self.document.graphed)
        if curve and self.user.curve.isVisible():
            self._curve(curve)
            self._cutoff(curve)

    def check_reopened(self, path):
        """The work can be saved, and opens to the same Summary and the same picture."""
        save_project(replace(self.document, keep_names=True), path)
        seen = []
        for results, document in (self.results, self.document), (Results(), open_project(path)):
            figure = VIEWS[self.workspace.view].build(Scene(results, document))
            rows = SheetModel(10**6)
            for sheet in sheets_of(results, document, "summary"):
                rows.show(sheet)
            cells = [_cells(rows, row) for row in range(rows.rowCount())]
            seen.append((cells, figure.entries, _drawn(figure)))
        assert seen[0] == seen[1], "the saved project shows other numbers"

    def _same(self, shown, wanted):
        """Until all is computed, a number may be missing. It may never be another."""
        waiting = not self.final and (
            shown == "" or shown.endswith("…") or _rounds_to(wanted, shown)
        )
        assert waiting or shown == wanted, f"shows {shown!r}, and should show {wanted!r}"

    def _lists(self):
        chosen = {curve.key for curve in self.workspace.chosen}
        for view, graphed in (self.user.lists.graph, True), (self.user.lists.dont_graph, False):
            curves = [curve for curve in self.document.curves if curve.graphed == graphed]
            shown = [n for one in names(view) for n in ([one] if isinstance(one, str) else one[1])]
            assert shown == [curve.name for curve in curves], (shown, self.document.labels())
            wanted = chosen & {curve.key for curve in curves}
            assert set(view.selected_keys) == wanted, (view.selected_keys, wanted)

    def _figure(self):
        shown = self.user.plot.figure
        if not self.document.graphed:
            assert shown.message and not shown.first.marks
            return
        view, scene = (
            VIEWS[self.workspace.view],
            replace(self.workspace.scene, results=self.results),
        )
        fresh = view.build(scene)
        if self.final:
            assert shown.message == fresh.message
            assert shown.entries == fresh.entries
            assert _drawn(shown) == _drawn(fresh)
            return
        check_early_legend(view, scene, shown)

    def _table(self):
        tables, curve = self.user.tables, self.user.tables.subject
        if not tables.view.isVisible():
            return
        shown, fresh = tables.view.rows, SheetModel(10**6)
        if curve and (self.final or shown.rowCount()):
            fresh.show(TABLES[tables.current].sheet(self.results, self.document, curve))
            if "has changed since it was loaded" in fresh.sheet.note:
                return  # the window may have read the other columns while the file still matched
            assert shown.rowCount() == fresh.rowCount()
        if curve and self.final:
            assert tables.note.text() == fresh.sheet.note, (tables.note.text(), fresh.sheet.note)
        if shown.sheet.order and not self.final:
            return  # rows change places as their numbers arrive
        for row in range(shown.rowCount()):
            cells, wanted = _cells(shown, row), _cells(fresh, row)
            assert cells.keys() == wanted.keys() or not self.final
            for title, text in cells.items():
                self._same(text, wanted.get(title, text))
        if tables.compare.verdict.isVisible():
            found = comparisons(self.results, self.document)
            pair = found.pairs[_unsorted(tables.view)]
            self._same(tables.compare.verdict.text(), verdict(found, pair, self.document.labels()))

    def _curve(self, curve):
        panel, area = self.user.curve, area_of(self.results, curve.source)
        known = isinstance(area, Area)
        assert panel.name.text().startswith(curve.full_name)
        if known:
            found = curve.series and inference_of(
                self.results, curve.series, self.user.workspace.document.settings
            )
            shown = panel.area.text().removeprefix("AUC ")
            self._same(shown, words.beside(words.area, area.auc, getattr(found, "interval", None)))
        else:
            self._same(panel.area.text(), "No AUC")
        self._same(panel.grade.text(), area.grade or "" if known else "")
        for label, wanted in zip(
            (panel.classes, panel.rows), question_of(self.results, curve), strict=True
        ):
            self._same(label.text(), wanted)
        if curve.series and (self.final or "…" not in panel.interval.text()):
            found = inference_of(self.results, curve.series, self.document.settings)
            limits = words.interval(found.interval) if isinstance(found, AucInference) else ""
            self._same(panel.interval.text().partition("CI ")[2], limits)

    def _cutoff(self, curve):
        panel, settings = self.user.tables.cutoff, self.document.settings
        numbers, chosen = panel.performance, chosen_on(self.results, curve, settings.stakes)
        if chosen is None:
            assert not (self.final and numbers.isVisible()), "it waits for what will never come"
            return
        tables = self.user.tables
        if tables.current == "thresholds" and tables.view.rows.rowCount():
            assert _unsorted(tables.view) == chosen.point or not self.final
        if not numbers.isVisible():
            assert tables.current != "cutoff"
            return
        self._same(panel.threshold.text(), chosen.threshold_text)
        point = performance(self.results, chosen, settings)
        for name, cell in numbers.cells.items():
            self._same(cell.text(), f"{name.upper()} {words.count(getattr(point, name))}")
        for field, label in numbers.values.items():
            found = getattr(point, field)
            value = found.value if isinstance(found, Estimate) else found
            if np.isscalar(value):
                limits = getattr(found, "interval", None)
                self._same(label.text(), words.beside(shown_as(field), value, limits))
            else:
                self._same(label.text(), "–")
            if field in numbers.intervals:
                limits = found.interval if isinstance(found, Estimate) else found
                self._same(numbers.intervals[field].text(), words.interval(limits))
        if numbers.honest.isVisible() and (self.final or "…" not in numbers.honest.text()):
            found = honest(self.results, chosen, settings)
            if isinstance(found, OutOfBag):
                assert words.interval(found.threshold) in numbers.honest.text()


def check_early_legend(view, scene, shown):
    """Until all curves have arrived, a legend may be that of fewer. Its numbers are theirs."""
    legends = list(view.build(scene).entries)
    for curve in scene.document.graphed:
        own, label = view.build(scene.showing([curve])).entries, scene.labels[curve.key]
        # Among many prevalences, the line of one curve is named for that curve.
        legends += [*own, *(replace(one, name=f"{one.name}, for {label}") for one in own)]
    in_names = {number for one in legends for number in _DECIMAL.findall(one.name)}
    for entry in shown.entries:
        wanted = {n for one in legends if one.name == entry.name for n in _numbers(one)}
        for number in _numbers(entry) - wanted:
            rounded = not entry.interval and any(_rounds_to(one, number) for one in wanted)
            assert rounded, (entry, legends)
        assert set(_DECIMAL.findall(entry.name)) <= in_names, (entry, legends)


def _numbers(entry):
    return set(_NUMBER.findall(f"{entry.value} {entry.interval}"))


def _cells(model, row):
    """By the place and title of their columns, leaving out one that comes only with its numbers."""
    cells = [
        (column.title, line.strip())
        for at, stack in enumerate(model.stacks)
        for column, line in zip(stack.columns, model.text(row, at).split("\n"), strict=True)
    ]
    return {(place, title): text for place, (title, text) in enumerate(cells)}


def _drawn(figure):
    def numbers(mark):
        if isinstance(mark, Line | Shade):
            return mark.path.x, mark.path.y
        if isinstance(mark, Dots):
            return mark.x, mark.y
        if isinstance(mark, Guide):
            return (mark.value,)
        return mark.x if isinstance(mark, Ribbon) else mark.at, mark.low, mark.high

    return [
        (getattr(mark, "style", None), [np.asarray(one).tobytes() for one in numbers(mark)])
        for panel in figure.plots
        for mark in panel.marks
    ]


def _rounds_to(long, short):
    """A value gains the digits of a narrow interval once that has arrived."""
    if not (len(long) > len(short) and all(re.fullmatch(r"\d+\.\d+", n) for n in (long, short))):
        return False
    return abs(float(long) - float(short)) <= 0.51 * 10.0 ** -len(short.partition(".")[2])


def check_picture(user):
    """The plot comes to rest, and what it has kept of earlier frames changes nothing in sight.

    False where the figure or its size changed meanwhile, so that nothing could be compared.
    """
    canvas = user.canvas

    def ink():
        canvas.grab()
        wait_until(lambda: canvas.settled)
        image = canvas.grab().toImage()
        colours = np.array(image.constBits(), np.int16).reshape(image.height(), -1, 4)
        return np.abs(colours - colours[0, 0]).max(axis=2)

    figure, kept = user.plot.figure, ink()
    layers = canvas._graphics.layers
    layers[:] = [MarksLayer() for _ in layers]
    canvas._graphics.show_marks(user.plot.figure)
    fresh = ink()
    if user.plot.figure is not figure or kept.shape != fresh.shape:
        return False
    assert _lies_near(kept, fresh) and _lies_near(fresh, kept), "the plot shows a stale picture"
    return True


def _lies_near(one, other):
    """Qt starts a thin line's dashes where the last line's ended, and blending rounds a little."""
    return np.count_nonzero(one > ndimage.maximum_filter(other, 9) + 48) < 8


def _unsorted(view):
    row, order = view.picked_row, view.rows.sheet.order
    return order[row] if order and row is not None else row
