"""Options as commands that can be ticked."""

from typing import Any

from msgspec.structs import replace

from rocviewer.document.options.binding import OPTIONS, clicked, labels_of
from rocviewer.document.settings import Settings
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.window.actions import Command


def option_commands(workspace: Workspace, name: str, undo: str) -> list[Command]:
    """One for a switch, three where it can also be automatic, and one for each word of a choice."""
    option, labels = OPTIONS[name], labels_of(name)
    exclusive = option.held_by(Settings()) in labels

    def command(value: Any, label: str) -> Command:
        def checked() -> bool:
            return bool(option.held_by(workspace.document.settings) == value)

        def run() -> None:
            settings = clicked(workspace.document.settings, name, value)
            workspace.edit(undo, replace(workspace.document, settings=settings))

        return Command(label, run, checked=checked, group=name * exclusive)

    return [command(value, label) for value, label in labels.items()]
