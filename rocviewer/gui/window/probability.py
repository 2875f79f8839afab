"""The command by which the user says that a score is a probability, or that it is none."""

from rocviewer.analysis.cases import Counted
from rocviewer.analysis.probabilities import declared, is_probability
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.window.actions import Command
from rocviewer.stats.calibration.fit import why_not_risks


def probability_command(workspace: Workspace) -> Command:
    def enabled() -> bool:
        cases = workspace.scene.cases(workspace.selected)
        return isinstance(cases, Counted) and not why_not_risks(cases.tally)

    def checked() -> bool:
        return enabled() and is_probability(workspace.chosen[0])

    def run() -> None:
        stated = not checked()
        document = declared(workspace.document, workspace.chosen, stated)
        workspace.edit("say whether the score is a probability", document)
        if stated:
            workspace.show_view("calibration")
        elif workspace.view in ("calibration", "net-benefit"):
            workspace.show_view(
                workspace.view if any(map(is_probability, document.graphed)) else "roc"
            )

    return Command("Score is a probabilit&y", run, enabled=enabled, checked=checked)
