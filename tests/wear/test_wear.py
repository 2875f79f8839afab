import pytest
from PySide6.QtCore import QSettings

from rocviewer.analysis.catalogue import TABLES
from rocviewer.gui.window.theme import apply_theme
from tests.wear.commands import commands_of
from tests.wear.driver import Driver
from tests.wear.tour import on_offer, stages


@pytest.fixture
def driver(qtbot, tmp_path):
    with Driver(tmp_path, seed=0) as driver:
        yield driver
    QSettings().clear()
    apply_theme()


def test_a_short_random_session(driver):
    driver.run(100)
    assert driver.checks["settled"] and len(driver.done) > 15


def test_the_tour_comes_past_every_command_view_table_and_kind_of_curve(driver):
    """Where this fails, add a situation. The benchmark takes the tour, and gives each command."""
    driver.user.drop(driver.recipe("plain.csv").file)
    for _ in stages(driver):
        for name in on_offer(driver):
            driver.reach.note("command", name)
        for key in TABLES.keys() & driver.user.tables.tabs.keys | {"cutoff"}:
            driver.reach.note("table", key)
    names = [one.name for one in commands_of(driver.user.window) if "recent" not in one.name]
    assert len(set(names)) == len(names) > 100
    missed = driver.reach.missed(driver.user.window, ())
    assert [one for one in missed if not one.startswith("dialog")] == []
