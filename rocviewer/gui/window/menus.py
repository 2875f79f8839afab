"""The table of commands."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from rocviewer.analysis.failures.disagreement import QUADRANTS, Quadrant, quadrant_name
from rocviewer.document import edits
from rocviewer.document.case_names import with_ids
from rocviewer.figures.views.catalogue import VIEWS
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs import settings
from rocviewer.gui.dialogs.help import show_about, show_guide, show_manual
from rocviewer.gui.files.examples import EXAMPLES
from rocviewer.gui.files.figure_commands import copy_figure, export_figure
from rocviewer.gui.widgets import menu_text
from rocviewer.gui.window.actions import Command, Menu
from rocviewer.gui.window.measure_commands import (
    best_of_name_command,
    counts_commands,
    margin_command,
    measure_commands,
    plan_command,
)
from rocviewer.gui.window.option_commands import option_commands
from rocviewer.gui.window.panel_window import PanelWindow
from rocviewer.gui.window.probability import probability_command
from rocviewer.gui.window.study_commands import study_commands
from rocviewer.gui.window.theme import THEMES, choose_theme, chosen_theme

_Key = QKeySequence.StandardKey


def menus(window: PanelWindow) -> list[Menu]:
    help_menu = [
        Command("&Manual", partial(show_manual, window), ("F1", _Key.HelpContents)),
        Command("&Guide to ROC curves", partial(show_guide, window)),
        Command("&About ROC Viewer", partial(show_about, window)),
    ]
    return [_file(window), _edit(window), _view(window), _analyse(window), Menu("&Help", help_menu)]


def _file(window: PanelWindow) -> Menu:
    workspace, opening, projects = window.workspace, window.opening, window.projects
    loaded, drawn = window.has_curves, window.has_graphed
    recent = QMenu("Open &recent", window)
    recent.aboutToShow.connect(partial(projects.fill_recent_menu, recent))

    def reload() -> None:
        for data in workspace.outdated:
            window.reloading.reload(data)

    def figure() -> None:
        export_figure(workspace, window.plot.viewport, window.exporting.protected, window)

    def paper() -> None:
        from rocviewer.gui.files.paper_dialog import PaperDialog

        PaperDialog(workspace, window, window.exporting.export_report).open()

    examples = [Command(one.title, partial(opening.open_example, one)) for one in EXAMPLES]
    return Menu(
        "&File",
        [
            Command("&Load a data file…", opening.choose_files, (_Key.Open,)),
            Command("Load t&wo files as one…", lambda: opening.importer.combine(workspace.folder)),
            Command("Load a Parquet fol&der…", opening.choose_folder),
            counts_commands(window)[0],
            Menu("Open an e&xample", examples),
            recent,
            Command("Reload &changed files", reload, ("F5",), lambda: workspace.outdated),
            None,
            Command("&New project", projects.new, (_Key.New,), loaded),
            Command("&Open project…", projects.open, ("Ctrl+Shift+O",)),
            Command("&Save project", projects.save, (_Key.Save,), loaded),
            Command("Save project &as…", projects.save_as, ("Ctrl+Shift+S",), loaded),
            Command(
                "&Keep case names in the project",
                projects.naming.toggle,
                checked=lambda: bool(workspace.document.keep_names),
                visible=lambda: any(with_ids(workspace.document)),
            ),
            None,
            Command("Export &figure…", figure, ("Ctrl+E",), drawn),
            Command("Export this &table…", window.export_table, (), window.has_rows),
            Command("Export all ta&bles…", window.exporting.export_tables, (), drawn),
            Command("Table and re&port…", paper, ("Ctrl+Shift+E",), drawn),
            None,
            Command("&Quit", window.close, ("Ctrl+Q", _Key.Quit)),
        ],
    )


def _edit(window: PanelWindow) -> Menu:
    workspace, lists, copy = window.workspace, window.lists, window.side.tables.view.copy

    def of_curve(
        text: str,
        run: Callable[[], object],
        key: str = "",
        when: Callable[[], object] | None = None,
    ) -> Command:
        enabled = when or (lambda: workspace.selected)
        return Command(text, run, (key,) if key else (), enabled, also_in=lists.menu)

    def step(text: str, run: Callable[[], None], label: str, *keys: str | _Key) -> Command:
        def name() -> str:
            return getattr(workspace.history, label) or ""

        return Command(text, run, keys, name, wording=lambda: f"{text} {menu_text(name())}".strip())

    def has_source() -> object:
        data = workspace.selected.source.data if workspace.selected else None
        return data and (data.files or data.recipe.pasted)

    def figure() -> None:
        copy_figure(workspace, window.plot.viewport)

    return Menu(
        "&Edit",
        [
            step("&Undo", workspace.undo, "undo_label", _Key.Undo),
            step("&Redo", workspace.redo, "redo_label", "Ctrl+Shift+Z", "Ctrl+Y", _Key.Redo),
            None,
            Command("Cop&y figure", figure, ("Ctrl+Shift+C",), window.has_graphed),
            Command("&Copy table", copy, (_Key.Copy,), window.has_rows),
            Command(
                "Copy table with every d&igit", partial(copy, in_full=True), (), window.has_rows
            ),
            Command("&Paste data", window.opening.paste, (_Key.Paste,)),
            None,
            Command("&Find a curve", lists.search.setFocus, (_Key.Find,), lists.search.isVisible),
            None,
            of_curve("&Style…", lists.restyle, "F2"),
            of_curve("Columns and r&oles…", window.opening.revise, when=has_source),
            counts_commands(window)[1],
            of_curve("&Notes…", partial(settings.ask_notes, workspace, window)),
            of_curve(
                "Re&verse direction",
                window.side.curve.reverse,
                "Ctrl+R",
                lambda: any(one.series and not one.series.panel for one in workspace.chosen),
            ),
            Command("Reverse &all below 0.5", window.questions.reverse_low, (), window.has_curves),
            None,
            of_curve("&Graph", partial(lists.send, True), "Ctrl+G", partial(lists.movable, True)),
            of_curve(
                "&Don't Graph", partial(lists.send, False), "Ctrl+D", partial(lists.movable, False)
            ),
            of_curve("Mov&e up", partial(lists.shift, -1), "Alt+Up", partial(lists.can_shift, -1)),
            of_curve(
                "Move do&wn", partial(lists.shift, 1), "Alt+Down", partial(lists.can_shift, 1)
            ),
            of_curve("Re&move", lists.remove, "Del"),
        ],
    )


def _view(window: PanelWindow) -> Menu:
    workspace, canvas, loaded = window.workspace, window.plot.canvas, window.has_curves

    tabs = window.plot.tabs

    def tab(number: int, key: str) -> Command:
        return Command(
            VIEWS[key].title,
            partial(workspace.show_view, key),
            (f"Ctrl+{number}",) if number < 10 else (),
            loaded,
            checked=lambda: workspace.view == key,
            visible=lambda: key in tabs.keys or (VIEWS[key].on_request and window.has_graphed()),
            group="view",
        )

    def shown(name: str) -> list[Command]:
        def visible() -> bool:
            return name in VIEWS[workspace.view].menu

        return [
            replace(one, visible=visible, also_in=window.plot.options)
            for one in option_commands(workspace, name, "change the view")
        ]

    def listing(text: str, field: str) -> Command:
        def checked() -> bool:
            return bool(getattr(workspace.document.settings.listing, field))

        def run() -> None:
            changed = edits.configure_part(workspace.document, "listing", **{field: not checked()})
            workspace.edit("change the Summary", changed)
            window.side.tables.show_table("summary")

        return Command(text, run, checked=checked, also_in=window.side.tables.summary_menu)

    def theme(name: str) -> Command:
        run = partial(choose_theme, name)
        return Command(THEMES[name], run, checked=lambda: chosen_theme() == name, group="theme")

    options = dict.fromkeys(name for view in VIEWS.values() for name in view.menu)
    return Menu(
        "&View",
        [
            *(tab(number, key) for number, key in enumerate(VIEWS, 1)),
            None,
            Menu(
                "S&how",
                [command for name in options for command in shown(name)],
                lambda: loaded() and VIEWS[workspace.view].menu,
            ),
            Command("Zoom &in", canvas.zoom_in, (_Key.ZoomIn, "Ctrl+="), loaded),
            Command("Zoom &out", canvas.zoom_out, (_Key.ZoomOut,), loaded),
            Command("&Fit", canvas.fit, ("Ctrl+0",), loaded),
            None,
            Command(
                "&Statistics",
                lambda: window.show_statistics(not window.statistics_wanted),
                ("Ctrl+T",),
                loaded,
                checked=lambda: window.statistics_wanted,
            ),
            Menu(
                "Summar&y",
                [
                    listing("&Ungraphed curves too", "ungraphed"),
                    listing("Average &precision and Brier score", "precision_and_brier"),
                ],
                loaded,
            ),
            Menu("&Theme", [theme(name) for name in THEMES]),
        ],
    )


def _questions(window: PanelWindow) -> list[Command]:
    questions = window.questions

    def asking(text: str, run: Callable[[], None], *keys: str) -> Command:
        return Command(text, run, keys, questions.curves, also_in=window.lists.menu)

    return [
        asking("C&hoose cases…", questions.choose_cases, "Ctrl+K"),
        asking("Sp&lit by a column…", questions.split, "Ctrl+L"),
        asking("Compa&re other classes…", questions.other_classes),
        Command("&Screen all markers…", questions.screen, (), questions.curves),
        Command("Add the o&verall curve", questions.add_overall, visible=questions.lacks_overall),
    ]


def _failures(window: PanelWindow) -> list[Command | Menu]:
    workspace, plot = window.workspace, window.plot
    (slices,) = option_commands(workspace, "slices", "show the slices")

    def quadrant(calls: Quadrant) -> Command:
        text = quadrant_name(calls, "the curve along x", "the curve along y")
        return Command(
            f"List the cases {text[0].lower()}{text[1:]}",
            lambda: plot.list_quadrant(plot.quadrant(calls)),
            visible=partial(plot.quadrant, calls),
            also_in=plot.options,
        )

    def two() -> bool:
        return sum(curve.series is not None for curve in workspace.document.graphed) > 1

    return [
        replace(slices, enabled=window.has_graphed),
        Command(
            "Disagreement of two c&urves", partial(workspace.show_view, "disagreement"), (), two
        ),
        *map(quadrant, QUADRANTS),
    ]


def _analyse(window: PanelWindow) -> Menu:
    workspace, drawn = window.workspace, window.has_graphed
    (honest,) = option_commands(workspace, "honest", "bootstrap the cut-off")

    def asking(text: str, ask: Callable[[Workspace, QWidget], None]) -> Command:
        return Command(text, partial(ask, workspace, window), (), drawn)

    measures = [
        asking("&Partial AUC…", settings.ask_partial),
        asking("&Sensitivity at a specificity, or the reverse…", settings.ask_fixed_rates),
        *measure_commands(window),
    ]
    return Menu(
        "&Analyse",
        [
            *_questions(window),
            best_of_name_command(window),
            *study_commands(workspace, window),
            None,
            *_failures(window),
            None,
            Command(
                "Co&mpare curves", partial(window.side.tables.show_table, "compare"), (), drawn
            ),
            margin_command(window),
            Menu("M&easure", measures, drawn),
            None,
            asking("&Intervals…", settings.ask_intervals),
            asking("Prevalence and &costs…", settings.ask_stakes),
            replace(honest, enabled=drawn),
            probability_command(workspace),
            None,
            plan_command(window),
        ],
    )
