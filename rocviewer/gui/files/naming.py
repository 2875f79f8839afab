"""Whether a project keeps the names of the cases, and getting back those that it left out."""

from collections.abc import Callable
from functools import partial
from weakref import WeakSet

import polars as pl
from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from rocviewer.document import case_names
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs.asking import Answer, ButtonRole, ask
from rocviewer.tables.dataset import Dataset
from rocviewer.wording import curled, listed


class Naming(QObject):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window
        self._met = WeakSet[Dataset]()
        """Named data for whose sake the other names have been looked for."""
        workspace.changed.connect(self._follow)

    @property
    def undecided(self) -> bool:
        document = self._workspace.history.document
        return document.keep_names is None and bool(case_names.named(document))

    def ask(self, then: Callable[[], object]) -> None:
        def answer(keep: bool) -> None:
            self._keep(keep)
            then()

        named = case_names.named(self._workspace.history.document)
        columns = listed(dict.fromkeys(data.id_column or "" for data in named), 3)
        ask(
            self._window,
            f"Keep the names of the cases ({curled(columns)}) in the project?\n\n"
            "Anyone who gets the file could read them. Without them every result stays the "
            "same, and cases are listed by their line in the data file.",
            Answer("&Leave them out", ButtonRole.AcceptRole, lambda: answer(False), default=True),
            Answer("&Keep the names", ButtonRole.AcceptRole, lambda: answer(True)),
            Answer("Cancel", ButtonRole.RejectRole),
        )

    def toggle(self) -> None:
        self._keep(not self._workspace.document.keep_names)

    def _keep(self, keep: bool) -> None:
        workspace = self._workspace
        label = "keep case names" if keep else "leave out case names"
        workspace.edit(label, replace(workspace.history.document, keep_names=keep))
        if keep and case_names.numbered(workspace.history.document):
            self._read_again(asked=True)

    def _follow(self) -> None:
        """Data that joins a project without names can pair only once those are read again."""
        document = self._workspace.history.document
        fresh = [data for data in case_names.named(document) if data not in self._met]
        if fresh and case_names.are_mixed(document):
            self._met.update(fresh)
            self._read_again(asked=False)

    def _read_again(self, asked: bool) -> None:
        workspace, document = self._workspace, self._workspace.history.document

        def done(names: dict[Dataset, pl.Series]) -> None:
            now = workspace.history.document
            if names.keys() & now.datasets:
                workspace.history.amend(case_names.with_names(now, names))
                workspace.refresh()
            lost = [data.name for data in case_names.numbered(document) if data not in names]
            if lost and asked:
                workspace.complained.emit(case_names.lost_text(lost))

        work = partial(case_names.read_names, document)
        workspace.jobs.start("Reading the names of the cases", work, done)
