"""Takes the random user past every command, view, table, file and export once."""

from functools import partial

from rocviewer.document.document import Document
from rocviewer.figures.views.catalogue import VIEWS
from tests.wear.commands import commands_of
from tests.wear.situations import SITUATIONS, Situation

_ASKED_FOR = ["disagreement", *(key for key, view in VIEWS.items() if view.on_request)]
_REPORTS = {".docx": "Save for Word…", ".html": "Save as web page…"}


def tour(driver):
    for name in driver.samples:
        driver.perform(partial(_load, driver, name))
    for situation, view in stages(driver):
        for table in driver.user.tables.tabs.keys:
            if not (driver.reach.counts["table", table] and driver.reach.counts["view", view]):
                driver.perform(partial(driver.user.tables.show_table, table))
        for name in on_offer(driver):
            if not driver.reach.counts["command", name]:
                driver.enter(situation, view)
                driver.perform(partial(_give, driver, name))
    for suffix in (*_REPORTS, ".pdf", ".svg", ".png", ".tiff"):
        driver.enter(Situation(("plain.csv",)))
        driver.perform(partial(_export, driver.user, driver.folder / f"toured{suffix}"))


def stages(driver):
    """Brings about each situation, in each view that it has a tab for."""
    met = set()
    for situation in SITUATIONS:
        driver.enter(situation)
        others = [key for key in (*driver.user.plot.tabs.keys, *_ASKED_FOR) if key not in met]
        for view in dict.fromkeys(["roc", *others]):
            met.add(view)
            driver.enter(situation, view)
            driver.reach.look_at(driver.user)
            yield situation, view


def on_offer(driver):
    return [one.name for one in commands_of(driver.user.window) if one.on_offer]


def _load(driver, name):
    driver.user.workspace.start_over(Document(), None)
    driver.user.window.opening.open_recipes([driver.recipe(name)])


def _export(user, path):
    user.menu("File", "Table and report" if path.suffix in _REPORTS else "Export figure")
    user.button(_REPORTS.get(path.suffix, "Save…"))
    user.choose(path)
    assert path.exists()


def _give(driver, name):
    for command in commands_of(driver.user.window):
        if command.name == name and command.on_offer:
            return driver.give(command)
    return None
