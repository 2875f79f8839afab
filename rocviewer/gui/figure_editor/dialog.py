"""Put a figure together beside its preview, then save or copy it."""

import re
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication, QImage, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QLineEdit, QTabWidget, QWidget

from rocviewer.document.figure_options import FigureOptions
from rocviewer.document.figures import MOST_PANELS, FigurePanel, NamedFigure
from rocviewer.export.figure.file import fonts, write_figure
from rocviewer.export.figure.page import pixel_size, subject_of
from rocviewer.figures.next_panel import with_next_panel
from rocviewer.figures.panels import FinishedFigure, finished
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs.asking import choose_to_save
from rocviewer.gui.dialogs.form import FormDialog
from rocviewer.gui.figure_editor.clipboard_image import image_to_copy
from rocviewer.gui.figure_editor.page_form import PageForm
from rocviewer.gui.figure_editor.panel_form import PanelForm
from rocviewer.gui.figure_editor.preview import FigurePreview
from rocviewer.gui.widgets import Choice, Text, button, holding, row
from rocviewer.progress import Progress
from rocviewer.safe_write import WriteError

T = TypeVar("T")

_KINDS = {".pdf": "PDF", ".svg": "SVG", ".png": "PNG image", ".tiff": "TIFF image"}


class FigureDialog(QDialog):
    """Accepted once a file is saved, or when closed after a copy. Read `figures` in any case."""

    def __init__(
        self, workspace: Workspace, view: NamedFigure, sources: Iterable[Path], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.saved_path: Path | None = None
        self._workspace, self._document = workspace, workspace.document
        self.figures = [view, *self._document.figures]
        """The view on screen, which has no name, and then those that the project keeps."""
        self._at = self._showing(view.panels[0])
        self._folder, self._sources = workspace.folder, tuple(sources)
        self._copied = False
        self.preview = FigurePreview(self._finished, workspace.jobs)
        self.form, self.panels, self.status = PageForm(), PanelForm(self._document), Text(wrap=True)
        self.choice = Choice("Figure")
        self.name = button("&Name…", self._ask_name, "Keep it in the project, under a name")
        self.delete = button("&Delete", self._delete, "Remove it from the project")
        self.add_panel = button("&Add panel", self._add_panel, "Put another plot beside it")
        self._arrange()
        self.choice.picked.connect(self._show)
        self.form.changed.connect(lambda: self._change(options=self.form.options))
        self.panels.changed.connect(self._change_panels)
        self.preview.failed.connect(self._fail)
        self.preview.drawn.connect(self._follow_preview)
        self.preview.panel_picked.connect(self.panels.pick)
        self.preview.annotated.connect(self.panels.annotate)
        self.preview.opened.connect(self.panels.ask_text)
        self._show(self._at)
        font = self.options.font
        workspace.jobs.start(
            "", lambda _: fonts(font), lambda found: self.form.offer_fonts(*found), owner=self.form
        )

    @property
    def figure(self) -> NamedFigure:
        return self.figures[self._at]

    @property
    def options(self) -> FigureOptions:
        return self.figure.options

    def save_to(self, path: Path) -> None:
        named = self.figure

        def write(progress: Progress) -> None:
            figure = self._finished(named, progress).figure
            write_figure(figure, path, named.options, self._sources, progress)

        def saved(_: None) -> None:
            self.saved_path = path
            self.accept()

        self._folder = path.parent
        self._start(f"Saving {path.name}…", write, saved)

    def copy(self) -> None:
        named = self.figure

        def draw(progress: Progress) -> tuple[QImage, int]:
            return image_to_copy(self._finished(named, progress).figure, named.options, progress)

        def copied(made: tuple[QImage, int]) -> None:
            image, dpi = made
            QGuiApplication.clipboard().setImage(image)
            self._copied = True
            self._set_busy(False, f"Copied to the clipboard at {dpi} dpi.")

        self._start("Copying…", draw, copied)

    def done(self, result: int) -> None:
        self.preview.stop()
        self._workspace.jobs.stop(self, self.form)
        super().done(QDialog.DialogCode.Accepted if self._copied else result)

    def _arrange(self) -> None:
        # The style's frame round a tab's page is too pale for its text in the dark theme.
        self.tabs, buttons = QTabWidget(documentMode=True), QDialogButtonBox()
        self.tabs.addTab(self.form, "Page")
        self.tabs.addTab(self.panels, "Panels and labels")
        self.tabs.tabBar().setAccessibleName("Parts of the figure")
        buttons.addButton("Close", QDialogButtonBox.ButtonRole.RejectRole)
        self.copy_button = buttons.addButton("C&opy", QDialogButtonBox.ButtonRole.ActionRole)
        self.save_button = buttons.addButton("&Save…", QDialogButtonBox.ButtonRole.AcceptRole)
        self.choice.setMaximumWidth(260)
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(14)
        self._keeping = holding(row(self.choice, self.name, self.delete, None, self.add_panel))
        policy = self._keeping.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._keeping.setSizePolicy(policy)
        grid.addWidget(self._keeping, 0, 0)
        grid.addWidget(self.preview, 1, 0)
        grid.addWidget(self.tabs, 0, 1, 2, 1)
        grid.addWidget(self.status, 2, 0)
        grid.addWidget(buttons, 2, 1)
        grid.setColumnStretch(0, 1)
        grid.setRowStretch(1, 1)
        self.save_button.setDefault(True)
        self.setWindowTitle("Export figure")
        self.resize(1180, 600)
        self.tabs.currentChanged.connect(self._offer_keeping)
        buttons.rejected.connect(self.reject)
        self.save_button.clicked.connect(self._ask_where)
        self.copy_button.clicked.connect(self.copy)
        QShortcut(QKeySequence.StandardKey.Copy, self).activated.connect(self.copy_button.click)

    def _offer_keeping(self) -> None:
        """Someone who only saves the view on screen never meets the figures of the project."""
        self._keeping.setVisible(len(self.figures) > 1 or self.tabs.currentWidget() is self.panels)

    def _showing(self, seen: FigurePanel) -> int:
        """The last kept figure that shows what is on screen, or else the view itself."""
        for at, figure in reversed(list(enumerate(self.figures))):
            alike = (panel for panel in figure.panels if panel.view == seen.view)
            if not seen.zooms and set(seen.curves) <= {key for one in alike for key in one.curves}:
                return at
        return 0

    def _finished(self, named: NamedFigure, progress: Progress) -> FinishedFigure:
        return finished(self._workspace.patient_results(progress), self._document, named)

    def _show(self, place: int) -> None:
        self._at = place
        figure = self.figure
        self.choice.offer({at: one.name or "This view" for at, one in enumerate(self.figures)})
        self.choice.show_value(place)
        self._offer_keeping()
        self.delete.setEnabled(place > 0)
        self.add_panel.setEnabled(len(figure.panels) < MOST_PANELS)
        self.form.show_options(figure.options)
        self.panels.show_panels(list(figure.panels))
        self.preview.show_figure(figure)

    def _change(self, **fields: object) -> None:
        self.figures[self._at] = replace(self.figure, **fields)
        self.preview.show_figure(self.figure)

    def _keep(self, figure: NamedFigure) -> None:
        """The view on screen becomes a figure of the project once it has anything of its own."""
        if self._at == 0:
            taken = {one.name for one in self.figures}
            name = next(name for n in count(1) if (name := f"Figure {n}") not in taken)
            self.figures.append(replace(figure, name=figure.name or name))
        else:
            self.figures[self._at] = figure
        self._show(self._at or len(self.figures) - 1)

    def _change_panels(self, panels: list[FigurePanel]) -> None:
        self._keep(self.figure.with_panels(panels))

    def _add_panel(self) -> None:
        self.panels.current = len(self.figure.panels)
        results = self._workspace.results
        self._change_panels(with_next_panel(results, self._document, self.figure.panels))
        self.tabs.setCurrentWidget(self.panels)

    def _ask_name(self) -> None:
        field = QLineEdit(self.figure.name, maxLength=100)

        def apply() -> None:
            name = field.text().strip()
            if not name or (
                name != self.figure.name and name in {one.name for one in self.figures}
            ):
                raise ValueError("Type a name that no other figure has.")
            self._keep(replace(self.figure, name=name))

        field.selectAll()
        FormDialog(self, "Name of the figure", [("&Name", field)], apply).open()

    def _delete(self) -> None:
        del self.figures[self._at]
        self._show(self._at - 1)

    def _follow_preview(self) -> None:
        found, rendering = self.preview.finished, self.preview.rendering
        if not (found and rendering) or found.options != self.options:
            return
        self.form.suit(found.figure)
        self.form.show_options(self.options.for_subject(subject_of(found.figure)))
        used = replace(rendering.options, dpi=self.options.dpi)
        width, height = pixel_size(used)
        grown = f"Made {used.height_mm:.0f} mm high, so that all names have room. "
        if self.save_button.isEnabled():
            pixels = f"As PNG or TIFF: {width:,} × {height:,} pixels"
            self.status.setText(grown * (used.height_mm > self.options.height_mm) + pixels)

    def _ask_where(self) -> None:
        stem = re.sub(r'[\\/:*?"<>|]', " ", self.figure.name) or "figure"
        choose_to_save(self, "Save figure", self._folder / stem, _KINDS, self.save_to)

    def _start(self, doing: str, work: Callable[[Progress], T], done: Callable[[T], None]) -> None:
        self._set_busy(True, doing)
        self._workspace.jobs.start("", work, done, self._fail, owner=self)

    def _set_busy(self, busy: bool, message: str) -> None:
        self.status.setText(message)
        for control in self.tabs, self.save_button, self.copy_button:
            control.setEnabled(not busy)

    def _fail(self, error: BaseException) -> None:
        foreseen = isinstance(error, WriteError)
        self._set_busy(False, str(error) if foreseen else "The figure could not be drawn.")
        if not foreseen:
            raise error
