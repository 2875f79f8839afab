"""Actions on the window as a whole."""

from tests.gui.window.user import plain, wait_until
from tests.wear.actions.weights import is_full, often
from tests.wear.commands import commands_of
from tests.wear.controls import click_one, pick_one
from tests.wear.situations import SITUATIONS


@often(3)
def cancel_or_resume(driver, user, chance):
    """Cancel shows only once work has taken a while, which small files never do."""
    workspace = user.workspace
    if workspace.results.stopped:
        workspace.resume()
    elif workspace.jobs.running:
        workspace.cancel()
    else:
        return False


@often(0.6)
def start_afresh(driver, user, chance):
    user.press("Ctrl+N", user.lists.graph)


@often(0.3)
def change_the_window(driver, user, chance):
    user.window.resize(chance.randint(900, 1500), chance.randint(560, 900))
    user.menu("View", "Theme", chance.choice)


@often(0.5)
def edit_a_figure(driver, user, chance):
    user.press("Ctrl+E", user.lists.graph)
    if hasattr(dialog := user.dialog, "add_panel"):
        click_one(user, chance, [dialog.add_panel])
        pick_one(user, chance, [dialog.panels.view, dialog.choice])


@often(0.3)
def close_in_mid_job(driver, user, chance):
    user.window.opening.open_recipes([driver.recipe(name) for name in list(driver.samples)[:3]])
    user.window.close()
    if user.dialog and "Don't save" in [plain(one.text()) for one in user.dialog.buttons()]:
        user.patient = False
        user.button("Don't save")
        wait_until(lambda: not user.window.isVisible())


@often(16)
def give_a_command(driver, user, chance):
    """One of those that are on offer, and mostly one that has been given least."""
    offered = [one for one in commands_of(user.window) if one.on_offer]
    if chance.random() < 0.5:
        least = min(driver.reach.counts["command", one.name] for one in offered)
        offered = [one for one in offered if driver.reach.counts["command", one.name] == least]
    command = chance.choice(offered)
    if is_full(user) and "example" in command.name:
        return False
    return driver.give(command)


@often(1.5)
def enter_a_situation(driver, user, chance):
    driver.enter(chance.choice(SITUATIONS))
