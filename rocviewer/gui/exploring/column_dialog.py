"""A dialog about one column of a source, which is read in the background when it is picked."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QLayout,
    QListWidget,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from rocviewer.analysis import words
from rocviewer.analysis.exploring.offshoots import Offshoot, add_offshoots
from rocviewer.analysis.exploring.values import MOST_LISTED, Offer, offer_of
from rocviewer.document.curve import Curve
from rocviewer.document.data.columns import OtherColumn, read_column
from rocviewer.errors import InputError
from rocviewer.gui.app.jobs import refused
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.widgets import (
    DIALOG_MARGINS,
    Callout,
    Dialog,
    Text,
    TickDelegate,
    as_list,
    called,
    column,
    holding,
    row,
    search_field,
)
from rocviewer.progress import Progress
from rocviewer.tables.dataset import POSITIVE, Dataset

_SHORT_LIST = 20
ColumnSource = Callable[[str], OtherColumn]
"""A column by name, of the dataset of the curves at hand."""
Maker = Callable[[list[Curve], ColumnSource], list[Offshoot]]


class ColumnDialog(Dialog):
    """A subclass shows the picked column in `present`, and says in `maker` what OK adds."""

    def __init__(
        self,
        workspace: Workspace,
        parent: QWidget,
        title: str,
        curves: list[Curve],
        names: list[str],
    ) -> None:
        super().__init__(parent, title)
        self._workspace, self._curves = workspace, curves
        self._series = curves[0].source.members[0]
        self.offers: dict[str, Offer] = {}
        self.columns = called("Column", QListWidget())
        self.search = search_field("Find a column", clearable=False)
        self.columns.setUniformItemSizes(True)
        self.columns.addItems(names)
        self.search.textChanged.connect(self._find)
        self._names, self.picked = names, ""
        self.values, self.note = _value_table(), Text(wrap=True, muted=True)
        self.error, self.buttons = Callout(error=True), self.ok_and_cancel()
        self.columns.itemSelectionChanged.connect(self._pick)
        self.finished.connect(lambda: workspace.jobs.stop(self))

    @property
    def offer(self) -> Offer | None:
        return self.offers.get(self.picked)

    def lay_out(self, lead: str, *parts: QWidget | QLayout) -> None:
        """`lead` holds {curves}, and `parts` go under the list of values."""
        labels = self._workspace.document.labels()
        names = words.named([labels[curve.key] for curve in self._curves])
        left = holding(column(self.search, self.columns))
        left.setFixedWidth(13 * self.fontMetrics().height())
        right = column(self.values, *parts, self.note, None, spacing=8)
        right.setStretchFactor(self.values, 100)
        body = row(left, right, spacing=12, grow=right)
        whole = Text(lead.format(curves=names), wrap=True), body, self.error, self.buttons
        self.setLayout(column(*whole, spacing=10, margins=DIALOG_MARGINS, grow=body))
        self.search.setVisible(len(self._names) > _SHORT_LIST)
        self.resize(660, 460)
        self._show()

    def pick(self, name: str) -> None:
        self.columns.setCurrentRow(self._names.index(name))

    def _find(self, text: str) -> None:
        for at, name in enumerate(self._names):
            self.columns.setRowHidden(at, text.casefold() not in name.casefold())

    def _pick(self) -> None:
        series, name = self._series, self._names[self.columns.currentRow()]

        def work(progress: Progress) -> Offer:
            return offer_of(read_column(series.dataset, name, progress), series)

        def done(offer: Offer) -> None:
            self.offers[name] = offer
            self._show()

        self.picked = name
        self._workspace.jobs.stop(self)
        self._show()
        if name not in self.offers:
            self.note.setText("Reading the column…")
            self._start(f"Reading {name}", work, done)

    def present(self, offer: Offer | None) -> str:
        """Returns the note."""
        raise NotImplementedError

    def maker(self) -> Maker:
        """It runs off the GUI thread. Raises ValueError with a sentence for the user."""
        raise NotImplementedError

    def accept(self) -> None:
        try:
            make = self.maker()
        except ValueError as error:
            self.error.say(str(error))
            return
        known = {(self._series.dataset, name): one.column for name, one in self.offers.items()}
        tables: dict[Dataset, list[Curve]] = {}
        for curve in self._curves:
            tables.setdefault(curve.source.members[0].dataset, []).append(curve)

        def of_table(data: Dataset, progress: Progress) -> list[Offshoot]:
            def read(name: str) -> OtherColumn:
                return known.get((data, name)) or read_column(data, name, progress)

            return make(tables[data], read)

        def work(progress: Progress) -> list[Offshoot]:
            return [one for data in tables for one in of_table(data, progress)]

        self._start("Choosing the rows", work, self.add)

    def add(self, offshoots: list[Offshoot]) -> None:
        workspace = self._workspace
        if not offshoots:
            self.error.say("That gives no curve.")
        elif any(one.parent.source.data not in workspace.document.datasets for one in offshoots):
            self.error.say("The data has been loaded again meanwhile. Cancel, and start afresh.")
        else:
            try:
                document, keys = add_offshoots(workspace.document, offshoots)
            except InputError as error:
                self._fail(str(error))
                return
            workspace.edit(self.windowTitle().lower(), document)
            workspace.select(*keys)
            super().accept()

    def list_values(self, titles: Sequence[str], rows: Sequence[Sequence[str | int]]) -> None:
        """Counts stand at the right. No cell can be edited until its flags say so."""
        table = self.values
        table.clear()
        table.setColumnCount(len(titles))
        table.setRowCount(len(rows))
        table.setHorizontalHeaderLabels(list(titles))
        for at, cells in enumerate(rows):
            for place, cell in enumerate(cells):
                item = QTableWidgetItem(cell or "(blank)" if isinstance(cell, str) else f"{cell:,}")
                item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
                if isinstance(cell, int):
                    item.setTextAlignment(
                        Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                    )
                table.setItem(at, place, item)
        for place, cell in enumerate(rows[0] if rows else ()):
            modes = QHeaderView.ResizeMode
            mode = modes.ResizeToContents if isinstance(cell, int) else modes.Stretch
            table.horizontalHeader().setSectionResizeMode(place, mode)
        if title := table.horizontalHeaderItem(0):
            title.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        table.setVisible(bool(rows))

    def cell(self, at: int, place: int) -> QTableWidgetItem:
        item = self.values.item(at, place)
        assert item is not None
        return item

    def _show(self) -> None:
        offer = self.offer
        self.error.hide()
        self.list_values((), ())
        note = self.present(offer)
        if offer and offer.spread:
            low, middle, high = (f"{value:.6g}" for value in offer.spread)
            note = f"It runs from {low} to {high}, and its median is {middle}. {note}"
        elif offer and not offer.values:
            note = f"It is not a column of numbers, and has over {MOST_LISTED} different values."
        self.note.setText(note if self.picked else "Pick a column at the left.")

    def _start(
        self, label: str, work: Callable[[Progress], Any], done: Callable[..., None]
    ) -> None:
        self._workspace.jobs.start(label, work, done, refused(self._fail), owner=self)

    def _fail(self, why: str) -> None:
        self.note.setText("")
        self.error.say(f"{why}.")


def shared_note(offer: Offer) -> str:
    """For a column that only one class has."""
    if offer.shared is None:
        return ""
    whole, divided = ("negative", "positive")[:: -1 if offer.shared[0] == POSITIVE else 1]
    return f"It divides only the {divided} cases, so all the {whole} cases are kept."


def _value_table() -> QTableWidget:
    table = called("Values", QTableWidget())
    as_list(table)
    table.setItemDelegate(TickDelegate(table))
    table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    table.horizontalHeader().setHighlightSections(False)
    table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    table.setEditTriggers(QAbstractItemView.EditTrigger.AllEditTriggers)
    table.setShowGrid(False)
    table.horizontalHeader().setMinimumSectionSize(5 * table.fontMetrics().height())
    return table
