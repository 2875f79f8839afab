"""The commands for further measures, margins, plans and typed counts.

Their dialogs are imported on first use, to keep start-up short.
"""

from functools import partial

from rocviewer.analysis.comparing.comparisons import candidates
from rocviewer.document.data.best_of_name import keep_best, repeats_names
from rocviewer.document.data.typed_counts import typed_counts
from rocviewer.gui.window.actions import Command
from rocviewer.gui.window.panel_window import PanelWindow


def measure_commands(window: PanelWindow) -> list[Command]:
    workspace = window.workspace

    def measures() -> None:
        from rocviewer.gui.dialogs.measures import ask_measures

        ask_measures(workspace, window)

    def bands() -> None:
        from rocviewer.gui.dialogs.measures import ask_bands

        ask_bands(workspace, window)

    def has_cases() -> bool:
        return any(curve.series for curve in workspace.chosen)

    return [
        Command("&Likelihood ratios of bands…", bands, (), has_cases),
        Command("&More measures…", measures, (), window.has_graphed),
    ]


def margin_command(window: PanelWindow) -> Command:
    def run() -> None:
        from rocviewer.gui.dialogs.measures import ask_margin

        window.side.tables.show_table("compare")
        ask_margin(window.workspace, window)

    return Command(
        "Not &worse by a margin…", run, (), lambda: candidates(window.workspace.document)[1:]
    )


def plan_command(window: PanelWindow) -> Command:
    def run() -> None:
        from rocviewer.gui.dialogs.plan import PlanDialog

        PlanDialog(window.workspace, window).open()

    return Command("Plan a stu&dy…", run)


def best_of_name_command(window: PanelWindow) -> Command:
    workspace = window.workspace

    def kept() -> bool:
        curve = workspace.selected
        return bool(curve and curve.series and curve.series.best_of_name)

    def offered() -> bool:
        return kept() or bool(workspace.selected and repeats_names(workspace.selected.source))

    def run() -> None:
        data = {curve.source.data for curve in workspace.chosen}
        workspace.edit("choose the rows", keep_best(workspace.document, data, not kept()))

    return Command("Keep each &name's best score", run, (), offered, kept, offered)


def counts_commands(window: PanelWindow) -> tuple[Command, Command]:
    """That for a new table, and that which changes the selected curve's."""
    workspace = window.workspace

    def ask(again: bool) -> None:
        from rocviewer.gui.dialogs.counts import ask_counts

        old = workspace.selected.source.data if again and workspace.selected else None
        ask_counts(workspace, window, old)

    def is_typed() -> object:
        return workspace.selected and typed_counts(workspace.selected.source.data)

    return (
        Command("T&ype counts…", partial(ask, False)),
        Command(
            "Coun&ts…", partial(ask, True), (), is_typed, None, is_typed, also_in=window.lists.menu
        ),
    )
