"""The commands for panels, follow-up and readers. Most show only where they apply."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rocviewer.analysis.reader_means import reader_name
from rocviewer.analysis.studies.combining import can_combine
from rocviewer.analysis.studies.reader_edits import (
    as_readers,
    can_be_readers,
    can_set_apart,
    set_apart,
)
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.studies.horizons_dialog import ask_horizons, followed_data
from rocviewer.gui.window.actions import Command


def study_commands(workspace: Workspace, window: QWidget) -> list[Command]:
    def has_panel() -> bool:
        return any(one.series and one.series.panel for one in workspace.document.curves)

    def panel_is_selected() -> object:
        return (curve := workspace.selected) and curve.series and curve.series.panel

    def combine() -> None:
        from rocviewer.gui.studies.combine_dialog import ask_combine

        ask_combine(workspace, window)

    def test_panel() -> None:
        from rocviewer.gui.studies.frozen_dialog import ask_test_panel

        ask_test_panel(workspace, window)

    def average() -> None:
        with workspace.complaining():
            document, key = as_readers(workspace.document, workspace.chosen)
            workspace.edit("average as readers", document)
            workspace.select(key)

    def set_against() -> None:
        series = workspace.selected.series if workspace.selected else None
        assert series
        changed = set_apart(workspace.document, reader_name(series), series.dataset)
        workspace.edit("set the reader apart", changed)
        workspace.select(changed.curves[-1].key)

    return [
        Command(
            "Combine mar&kers…",
            combine,
            enabled=lambda: any(map(can_combine, workspace.chosen)),
        ),
        Command(
            "&Test the panel…",
            test_panel,
            enabled=panel_is_selected,
            visible=has_panel,
        ),
        Command(
            "Hori&zons…",
            partial(ask_horizons, workspace, window),
            visible=partial(followed_data, workspace),
        ),
        Command("&Average as readers", average, visible=lambda: can_be_readers(workspace.chosen)),
        Command(
            "Set a&gainst the other readers",
            set_against,
            visible=lambda: (
                workspace.selected and can_set_apart(workspace.document, workspace.selected)
            ),
        ),
    ]
