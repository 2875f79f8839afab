"""Exporting and copying the view on screen, and the figures that are made from it."""

from pathlib import Path

from msgspec.structs import astuple, replace
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QDialog, QWidget

from rocviewer.analysis.cache import Results
from rocviewer.document import edits
from rocviewer.document.figures import FigurePanel, NamedFigure, Zoom
from rocviewer.figures.model.marks import Viewports
from rocviewer.gui.app.workspace import Workspace


def export_figure(
    workspace: Workspace, viewport: Viewports, sources: list[Path], window: QWidget
) -> None:
    from rocviewer.gui.figure_editor.dialog import FigureDialog

    if any(one.isVisible() for one in window.window().findChildren(FigureDialog)):
        return  # the second half of a double click
    dialog = FigureDialog(workspace, _on_screen(workspace, viewport), sources, window)

    def keep(result: int) -> None:
        """Figures are work, and are kept however the dialog was closed."""
        view, *figures = dialog.figures
        document = workspace.history.document
        if result == QDialog.DialogCode.Accepted:
            document = edits.configure(document, figure=view.options)
        if tuple(figures) != document.figures:
            workspace.edit("change the figures", replace(document, figures=tuple(figures)))
        elif result == QDialog.DialogCode.Accepted:
            workspace.edit_lightly("change the figure's layout", document)
        if dialog.saved_path:
            workspace.remember_folder(dialog.saved_path)
            workspace.said.emit(f"Exported {dialog.saved_path.name}")
        dialog.deleteLater()

    dialog.finished.connect(keep)
    dialog.open()


def copy_figure(workspace: Workspace, viewport: Viewports) -> None:
    document, view = workspace.document, _on_screen(workspace, viewport)

    def draw(results: Results) -> QImage:
        from rocviewer.figures.panels import finished
        from rocviewer.gui.figure_editor.clipboard_image import image_to_copy

        return image_to_copy(
            finished(results, document, view).figure, view.options, results.progress
        )[0]

    def done(image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        workspace.said.emit("Copied the figure")

    workspace.compute("Copying the figure", draw, done)


def _on_screen(workspace: Workspace, viewport: Viewports) -> NamedFigure:
    document, first = workspace.document, workspace.described
    keys = dict.fromkeys(curve.key for curve in (first, *document.graphed) if curve)
    zooms = tuple(Zoom(cell, *astuple(sight)) for cell, sight in viewport.items())
    panel = FigurePanel(workspace.view, tuple(keys), document.settings.overlays, zooms=zooms)
    return NamedFigure("", (panel,), document.settings.figure)
