"""The commands that ask a new question of the selected curves."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from rocviewer.analysis.cache import Results
from rocviewer.analysis.exploring.offshoots import (
    Conditions,
    Offshoot,
    add_offshoots,
    of_subset,
    overall,
)
from rocviewer.analysis.exploring.picking import with_all_markers
from rocviewer.analysis.exploring.screen import Screen, screen_of
from rocviewer.analysis.measures.directions import below_chance
from rocviewer.document import edits
from rocviewer.document.curve import Curve
from rocviewer.document.data.columns import column_names, read_column, subset_of
from rocviewer.document.sources.kinds import Series
from rocviewer.gui.app.workspace import Workspace
from rocviewer.progress import Progress, part
from rocviewer.tables.dataset import Dataset
from rocviewer.wording import counted

_MakeDialog = Callable[[Workspace, QWidget, list[Curve], list[str]], QDialog]
_MOST_COLUMNS = 2000
"""Of a wider table, the list holds those at either end."""


class Questions:
    """The dialogs are imported on first use, to keep start-up short."""

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        self._workspace, self._window = workspace, window

    def curves(self) -> list[Curve]:
        """The selected ones that have cases, in the order of the lists."""
        keys, curves = (
            {curve.key for curve in self._workspace.chosen},
            self._workspace.document.curves,
        )
        return [curve for curve in curves if curve.key in keys and curve.source.members]

    def choose_cases(self) -> None:
        from rocviewer.gui.exploring.cases_dialog import CasesDialog

        self._ask(CasesDialog)

    def split(self) -> None:
        from rocviewer.gui.exploring.split_dialog import SplitDialog

        self._ask(SplitDialog)

    def other_classes(self) -> None:
        from rocviewer.gui.exploring.classes_dialog import ClassesDialog

        self._ask(ClassesDialog)

    def lacks_overall(self) -> bool:
        sources = {curve.source for curve in self._workspace.document.curves}
        return any(one.proposal.source not in sources for one in overall(self.curves()))

    def add_overall(self) -> None:
        with self._workspace.complaining():
            document, _ = add_offshoots(self._workspace.document, overall(self.curves()))
            self._workspace.edit("add the overall curve", document)

    def graph_slice(self, which: tuple[int, Conditions]) -> None:
        workspace, (key, conditions) = self._workspace, which
        if (curve := workspace.document.find(key)) is None or (series := curve.series) is None:
            return

        def work(progress: Progress) -> Offshoot:
            column = read_column(series.dataset, conditions[0].column, progress)
            return of_subset(curve, subset_of(column, conditions))

        @workspace.complaining()
        def add(offshoot: Offshoot) -> None:
            if series.dataset not in workspace.document.datasets:
                return
            document, keys = add_offshoots(workspace.document, [offshoot])
            hidden = [one.key for one in document.curves if one.key in keys and not one.graphed]
            workspace.edit("graph the slice", edits.move(document, hidden, True))
            workspace.select(*keys)

        workspace.jobs.start("Reading the column", work, add, workspace.complain)

    def screen(self) -> None:
        """Every marker of the selected curve's source, on that curve's cases."""
        series = self.curves()[0].source.members[0]
        self._rank(lambda progress: with_all_markers(series, progress))

    def screen_loaded(self, data: Dataset) -> None:
        self._rank(lambda _: Series(data, 0))

    def _rank(self, read: Callable[[Progress], Series]) -> None:
        from rocviewer.gui.exploring.screen_dialog import ScreenDialog

        workspace, level = self._workspace, self._workspace.document.settings.uncertainty.level

        def work(progress: Progress) -> Screen:
            series = read(part(progress, 0, 0.7))
            return screen_of(Results(progress=part(progress, 0.7, 1)), series, level)

        def show(screen: Screen) -> None:
            ScreenDialog(workspace, screen, self._window).open()

        workspace.jobs.start("Ranking the markers", work, show, workspace.complain)

    def reverse_low(self) -> None:
        """In both lists."""
        workspace, before = self._workspace, self._workspace.document

        def done(keys: list[int]) -> None:
            if workspace.document.curves != before.curves:
                self.reverse_low()
            elif keys:
                workspace.edit("reverse", edits.reverse(workspace.document, *keys, by_data=True))
                workspace.said.emit(f"Reversed {counted(len(keys), 'curve')}")
            else:
                workspace.said.emit("No curve has an AUC below 0.5")

        work = partial(below_chance, document=before)
        workspace.compute("Counting the curves", work, done, "quick", owner=workspace)

    def _ask(self, dialog: _MakeDialog) -> None:
        workspace, curves = self._workspace, self.curves()
        data = curves[0].source.members[0].dataset

        def show(names: list[str]) -> None:
            now = {curve.key: curve.source for curve in workspace.document.curves}
            if any(now.get(curve.key) != curve.source for curve in curves):
                return  # It was removed or changed meanwhile.
            half = _MOST_COLUMNS // 2
            names = names[:half] + names[half:][-half:]
            dialog(workspace, self._window, curves, names).open()

        work = partial(column_names, data)
        workspace.jobs.start(f"Reading {data.name}", work, show, workspace.complain, owner=self)
