"""The import dialog: questions on the left, the table on the right, and the counts below."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QGridLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QSpinBox,
    QWidget,
)

from rocviewer.errors import InputError
from rocviewer.gui.app.jobs import Job, Jobs, Lane
from rocviewer.gui.importing.card import text_label
from rocviewer.gui.importing.card_panel import CardPanel
from rocviewer.gui.importing.column_panel import ColumnPanel
from rocviewer.gui.widgets import DIALOG_MARGINS, called, row
from rocviewer.progress import Progress
from rocviewer.tables.draft.cards import sentence
from rocviewer.tables.draft.shape_decisions import Files
from rocviewer.tables.draft.state import Draft
from rocviewer.tables.draft.trying import loaded, looked_at
from rocviewer.tables.recipe import Layout
from rocviewer.wording import counted, curled


class ImportDialog(QDialog):
    """Accepted only once the file has loaded as described: the data is then `draft.result`."""

    def __init__(
        self, draft: Draft, jobs: Jobs, parent: QWidget | None, verb: str = "Open"
    ) -> None:
        super().__init__(parent)
        self.draft, self._jobs = draft, jobs
        self._files = Files(draft.recipe, (), self._choose_file)
        self._alike = 0
        self._job: Job | None = None
        self._accept_when_loaded = False

        self.cards, self.table = CardPanel(), ColumnPanel(draft)
        self.filter_button = QPushButton("&Filter rows", autoDefault=False)
        self.layout_button = QPushButton("File &layout", autoDefault=False)
        self.status = called("What will be loaded", text_label())
        self.progress = called("Reading the file", QProgressBar(textVisible=False))
        self.progress.setFixedSize(120, 8)
        self.same = QCheckBox()
        self.same.setChecked(True)
        buttons = QDialogButtonBox()
        self.cancel = buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        self.cancel.setAutoDefault(False)
        self.ok = buttons.addButton(f"&{verb}", QDialogButtonBox.ButtonRole.AcceptRole)
        self._arrange(buttons)
        self.ok.setDefault(True)

        self._ticker = QTimer(self, interval=100)
        self._ticker.timeout.connect(self._show_progress)
        self.cards.edited.connect(self._edit)
        self.table.edited.connect(self._edit)
        self.filter_button.clicked.connect(self._toggle_filter)
        self.layout_button.clicked.connect(lambda shown: self._toggle("layout", shown))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._looked(draft)

    def _arrange(self, buttons: QDialogButtonBox) -> None:
        for widget in (self.filter_button, self.layout_button):
            widget.setCheckable(True)
        status = row(self.status, self.progress, spacing=12, grow=self.status)
        last = row(self.filter_button, self.layout_button, None, self.same, buttons, spacing=12)
        grid = QGridLayout(self)
        grid.setContentsMargins(*DIALOG_MARGINS)
        grid.setSpacing(12)
        grid.addWidget(self.cards, 0, 0)
        grid.addWidget(self.table, 0, 1)
        grid.addLayout(status, 1, 0, 1, 2)
        grid.addLayout(last, 2, 0, 1, 2)
        grid.setRowStretch(0, 1)
        line, screen = self.fontMetrics().height(), self.screen().availableSize()
        self.resize(min(64 * line, screen.width() - 40), min(40 * line, screen.height() - 70))

    @property
    def settled(self) -> bool:
        """What is shown follows from all that the user has said."""
        return self._job is None

    @property
    def applies_to_alike(self) -> bool:
        return not self.same.isHidden() and self.same.isChecked()

    def set_company(self, companions: Sequence[str], alike: int) -> None:
        """The other files that wait for an answer, and how many have the same columns."""
        if (tuple(companions), alike) != (self._files.companions, self._alike):
            self._files, self._alike = replace(self._files, companions=tuple(companions)), alike
            self._show()

    def accept(self) -> None:
        if self._job is not None:
            self._accept_when_loaded = True
            self._show_status()
        elif self.draft.result is not None and self._ready:
            super().accept()

    def done(self, result: int) -> None:
        self._stop()
        super().done(result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entering = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        # In a field, Enter ends the typing, and the user has yet to see what it did.
        if not (entering and isinstance(self.focusWidget(), QLineEdit | QSpinBox)):
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        first = self.cards.controls(self.cards.waiting)
        (first[0] if first else self.table.columns).setFocus()

    @property
    def _ready(self) -> bool:
        return not self.draft.unfinished and not self.cards.waiting

    def _edit(self, draft: Draft) -> None:
        self._accept_when_loaded = False
        self.draft = replace(draft, result=None)
        self._start(looked_at, self._looked, "quick")
        self._show()

    def _looked(self, draft: Draft) -> None:
        self.draft = draft
        self._stop()
        if draft.preview and not draft.unfinished:
            self._start(loaded, self._loaded, "files")
        self._show()

    def _loaded(self, draft: Draft) -> None:
        self.draft = draft
        self._stop()
        self._show()
        if self._accept_when_loaded:
            self._accept_when_loaded = False
            self.accept()

    def _start(
        self, work: Callable[[Draft, Progress], Draft], done: Callable[[Draft], None], lane: Lane
    ) -> None:
        self._stop()
        self._job = self._jobs.start("", partial(work, self.draft), done, self._broke, lane)
        self._ticker.start()

    def _stop(self) -> None:
        if self._job is not None:
            self._job.cancel()
        self._job = None
        self._ticker.stop()
        self.progress.hide()

    def _broke(self, error: BaseException) -> None:
        self._loaded(self.draft.facing(InputError("", f"reading failed unexpectedly: {error!r}")))
        raise error

    def _show(self) -> None:
        draft = self.draft
        self.cards.present(draft, self._files)
        self.table.present(draft)
        name = draft.preview.table.name if draft.preview else Path(draft.recipe.file).name
        self.setWindowTitle(f"Import {name}")
        self.filter_button.setChecked("filter" in self.cards.cards)
        self.filter_button.setVisible(draft.preview is not None and draft.way != "columns")
        self.layout_button.setChecked("layout" in self.cards.cards)
        self.layout_button.setVisible(draft.preview is None or draft.preview.layout != Layout())
        paired = draft.recipe.second_file
        self.same.setText(
            f"Do the &same for {counted(self._alike, 'more file')} with these columns"
        )
        self.same.setVisible(self._alike > 0 and not paired)
        table = self.table
        order = self.cards.controls(self.cards.cards.values())
        order += [table.search, table.all, table.none, table.columns, table.rows]
        order += [self.filter_button, self.layout_button, self.same, self.ok, self.cancel]
        for first, second in pairwise(order):
            self.setTabOrder(first, second)
        self._show_status()

    def _show_status(self) -> None:
        draft, ready = self.draft, self._ready
        if self.cards.waiting:
            text = ""
        elif not self.settled:
            text = "Reading the file…"
        else:
            text = f"⚠ {sentence(draft.problem.cause)}" if draft.problem else draft.summary
        self.status.setText(curled(text))
        usable = ready and (not self.settled or draft.problem is None)
        self.ok.setEnabled(usable)

    def _show_progress(self) -> None:
        if self._job is not None and self._job.cancelled:  # from outside, with all other work
            self._edit(self.draft)
        elif self._job is not None and self._job.fraction > 0:
            self.progress.setValue(round(100 * self._job.fraction))
            self.progress.show()

    def _toggle_filter(self, shown: bool) -> None:
        if not shown and self.draft.roles.filter:
            self._edit(self.draft.give(where=(), conditions=()).forget("classes"))
        self._toggle("filter", shown)

    def _toggle(self, key: str, shown: bool) -> None:
        (self.cards.opened.add if shown else self.cards.opened.discard)(key)
        self._show()
        if card := self.cards.cards.get(key):
            self.cards.reveal(card)
            for control in self.cards.controls([card])[:1]:
                control.setFocus()

    def _choose_file(self, title: str) -> str:
        return QFileDialog.getOpenFileName(self, title, str(Path(self._files.own.file).parent))[0]
