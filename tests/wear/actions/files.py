"""Loading, reloading, saving and opening."""

from rocviewer.document import edits
from rocviewer.document.settings import Uncertainty
from tests.wear.actions.weights import is_full, often
from tests.wear.samples import BAD


@often(9)
def load(driver, user, chance):
    """With the answers that a file needs, or dropped as it is, which may ask for them."""
    if is_full(user):
        return False
    if user.workspace.document.settings.uncertainty == Uncertainty():
        quick = edits.configure(user.workspace.document, uncertainty=Uncertainty(0.95, 100))
        user.workspace.edit_lightly("change the intervals", quick)
    names = chance.sample(list(driver.samples), chance.choice((1, 1, 2)))
    recipes = [driver.recipe(name) for name in names]
    if chance.random() < 0.75:
        user.window.opening.open_recipes(recipes)
    else:
        user.drop(*(recipe.file for recipe in recipes))


@often(1)
def bad_load(driver, user, chance):
    bad = chance.choice((*BAD, "absent.csv", "."))
    good = chance.sample(list(driver.samples)[:4], chance.randint(0, 1))
    user.drop(driver.folder / bad, *(driver.recipe(name).file for name in good))


@often(1.5)
def reload(driver, user, chance):
    data = [one for one in user.workspace.document.datasets if one.name in driver.samples]
    if not data:
        return False
    driver.write_again((data := chance.choice(data)).name)
    user.window.reloading.reload(data)


@often(1)
def save(driver, user, chance):
    if not user.workspace.document.curves:
        return False
    user.press("Ctrl+S", user.lists.graph)


@often(0.6)
def reopen(driver, user, chance):
    if not driver.project.exists():
        return False
    user.drop(driver.project)
