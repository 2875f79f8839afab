"""The Graph and Don't Graph lists, with the buttons between them."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel, QMenu, QWidget

from rocviewer.document import edits
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs.style import StyleDialog
from rocviewer.gui.panels.curve_list import CurveList
from rocviewer.gui.widgets import button, column, row, search_field

_SHORT_LIST = 15


class ListsPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.menu = QMenu(self)
        self.graph, self.dont_graph = CurveList("Graph"), CurveList("Don't Graph")
        self.to_dont_graph = button(">>", partial(self.send, False), "Move to Don't Graph")
        self.to_graph = button("<<", partial(self.send, True), "Move to Graph")
        for mover in (self.to_dont_graph, self.to_graph):
            mover.setFixedWidth(self.fontMetrics().horizontalAdvance(">>") + 20)
            mover.setAccessibleName(mover.accessibleDescription())
        titled = []
        for title, view in (("&Graph", self.graph), ("&Don't Graph", self.dont_graph)):
            label = QLabel(title)
            label.setBuddy(view)
            titled.append(column(label, view, spacing=3))
            view.itemSelectionChanged.connect(partial(self._choose, view))
            view.dropped.connect(partial(self._drop, view is self.graph))
            view.opened.connect(self.restyle)
            view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            view.customContextMenuRequested.connect(partial(self._pop_up, view))
        movers = column(None, self.to_dont_graph, self.to_graph, None)
        movers.setContentsMargins(0, self.fontMetrics().height(), 0, 0)
        layout = row(titled[0], movers, titled[1])
        layout.setStretch(0, 5)
        layout.setStretch(2, 4)
        self.search = search_field("Find a curve")
        self.search.setAcceptDrops(False)  # a file that is dropped here is for the window
        self.search.textChanged.connect(self._find)
        self.setLayout(column(layout, self.search, spacing=3))
        self.search.hide()
        workspace.changed.connect(self._refresh)

    def movable(self, to_graph: bool) -> list[int]:
        return [curve.key for curve in self._workspace.chosen if curve.graphed != to_graph]

    def send(self, to_graph: bool) -> None:
        self._drop(to_graph, self.movable(to_graph), None)

    def can_shift(self, way: int) -> bool:
        """Not past the end of their list."""
        chosen, curves = self._workspace.chosen, self._workspace.document.curves
        if not chosen:
            return False
        inwards = curves if way < 0 else reversed(curves)
        end = next(one for one in inwards if one.graphed == chosen[0].graphed)
        return all(one.key != end.key for one in chosen)

    def shift(self, way: int) -> None:
        """One place up or down in their list."""
        chosen = self._workspace.chosen
        moved = edits.shift(self._workspace.document, [curve.key for curve in chosen], way)
        self._workspace.select(*(curve.key for curve in chosen))
        self._workspace.edit("reorder", moved)

    def remove(self) -> None:
        """The selection stays in its list, so that a second Del does not strike in the other."""
        document, chosen = self._workspace.document, self._workspace.chosen
        keys = [curve.key for curve in chosen]
        listed = [one.key for one in document.curves if one.graphed == chosen[0].graphed]
        place = listed.index(keys[0])
        nearest = [key for key in (*listed[place:], *reversed(listed[:place])) if key not in keys]
        self._workspace.select(*nearest[:1])
        self._workspace.edit("remove", edits.remove(document, keys))

    def restyle(self) -> None:
        if self._workspace.chosen:
            StyleDialog(self._workspace, self._workspace.chosen, self).open()

    def _drop(self, to_graph: bool, keys: list[int], before: int | None) -> None:
        if not keys:
            return
        document = self._workspace.document
        within = all(curve.graphed == to_graph for curve in document.curves if curve.key in keys)
        label = "reorder" if within else "move to Graph" if to_graph else "move to Don't Graph"
        self._workspace.select(*keys)
        self._workspace.edit(label, edits.move(document, keys, to_graph, before))

    def _choose(self, view: CurveList) -> None:
        if (current := view.current_key) is not None:
            self._workspace.select(current, *view.selected_keys)
        else:
            self._workspace.refresh()

    def _find(self, text: str) -> None:
        """What is found becomes the selection, so that no command acts on a hidden curve."""
        for view in (self.graph, self.dont_graph):
            view.show_only(text)
        self._refresh()  # a row that was hidden has lost the look of being selected
        curves = self._workspace.document.curves
        found = [one for one in curves if text.casefold() in one.full_name.casefold()]
        if text and found:
            self._workspace.select(*(one.key for one in found if one.graphed == found[0].graphed))

    def _pop_up(self, view: CurveList, point: QPoint) -> None:
        if view.itemAt(point):
            self.menu.popup(view.viewport().mapToGlobal(point))

    def _refresh(self) -> None:
        curves = self._workspace.document.curves
        chosen = {curve.key for curve in self._workspace.chosen}
        self.graph.show_curves([curve for curve in curves if curve.graphed], chosen)
        self.dont_graph.show_curves([curve for curve in curves if not curve.graphed], chosen)
        if len(curves) <= _SHORT_LIST:
            self.search.clear()
        self.search.setVisible(len(curves) > _SHORT_LIST)
        self.to_dont_graph.setEnabled(bool(self.movable(False)))
        self.to_graph.setEnabled(bool(self.movable(True)))
