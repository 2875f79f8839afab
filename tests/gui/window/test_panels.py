import pytest
from sklearn.metrics import roc_auc_score

from rocviewer.tables.recipe import Recipe, Roles
from tests.datasets import text_of
from tests.gui.window.user import titles
from tests.studies.test_panels import design, markers, peer

PANEL = "a.csv: Panel of 3, cross-validated"


def load(user, path, table, **roles):
    path.write_text(text_of(**table))
    user.window.opening.open_recipes([Recipe(str(path), roles=Roles(scores=("a", "b"), **roles))])
    user.settle()


def tick(user, name, column=0):
    table = user.dialog.columns
    names = [table.item(row, 0).text() for row in range(table.rowCount())]
    table.setCurrentCell(names.index(name), column)
    user.press("Space", table)


@pytest.fixture
def combining(user, tmp_path):
    """The dialog is open, with a, the log of b, and sex."""
    load(user, tmp_path / "a.csv", markers())
    user.press("Ctrl+A", user.lists.graph)
    user.menu("Analyse", "Combine markers")
    tick(user, "sex")
    tick(user, "b", 1)
    return user


def coefficients(user):
    user.tab(user.tables.tabs, "Model")
    return user.tables.view.rows.sheet.block(0, 5)[1]


def test_a_panel_is_one_step_and_is_fitted_again_on_a_reload(combining, tmp_path):
    user = combining
    assert user.dialog.count.text().startswith("240 of 240 rows have every")
    assert user.dialog.columns.item(1, 1).text() == "skewed"
    assert "Model" not in titles(user.tables.tabs)
    user.button("OK")
    assert user.graph[-1] == PANEL and "apparent AUC" in user.question
    a, b, _, sex, _ = coefficients(user)
    assert [a, b, sex] == pytest.approx(peer(markers()).coef_[0])
    assert "beats its best marker" in user.tables.note.text()
    user.press("Ctrl+R", user.lists.graph)
    assert not user.workspace.selected.series.lower
    (tmp_path / "a.csv").write_text(text_of(**(other := markers(300, 5))))
    user.window.reloading.reload(user.workspace.document.datasets[0])
    user.settle()
    assert coefficients(user)[3] == pytest.approx(peer(other).coef_[0, 2])
    user.press("Ctrl+Z", user.lists.graph)
    user.press("Ctrl+Z", user.lists.graph)
    assert PANEL not in user.graph


def test_one_column_is_no_panel(combining):
    tick(combining, "a")
    tick(combining, "b")
    combining.button("OK")
    assert "at least two" in combining.dialog.error.text.text()
    combining.button("Cancel")


def test_fitting_on_one_cohort_freezes_the_model_and_its_cutoff(combining):
    user, table = combining, markers()
    user.pick(user.dialog.cohort, "cohort = one")
    user.button("OK")
    scores = peer(table, slice(160)).decision_function(design(table))[160:]
    assert user.curve.area.text() == f"AUC {roc_auc_score(table['label'][160:], scores):.3f}"
    assert user.workspace.selected.locked
    assert user.dont_graph == ["a.csv: a", "a.csv: b", f"{PANEL}, cohort = one"]
    assert user.graph[1:] == [f"a.csv: {name}, cohort ≠ one" for name in "ab"]
    user.tab(user.tables.tabs, "Compare")
    assert user.tables.view.rows.sheet.length == 3
    user.select(user.graph[0])
    # Offered all rows, the model still scores none that fitted it.
    area = user.curve.area.text()
    user.menu("Analyse", "Test the panel")
    user.button("OK")
    assert (
        user.curve.area.text() == area and "160 rows left out (fitted the panel)" in user.question
    )


def test_a_second_file_tests_it(combining, tmp_path):
    user = combining
    user.button("OK")
    load(user, tmp_path / "b.csv", other := markers(80, 2))
    user.select(PANEL)
    user.menu("Analyse", "Test the panel")
    user.button("OK")
    wanted = roc_auc_score(other["label"], peer(markers()).decision_function(design(other)))
    assert user.curve.area.text() == f"AUC {wanted:.3f}"
    assert "Frozen as fitted on a.csv" in user.question


def test_the_summary_of_two_cohorts_gives_its_room_to_the_names(combining, tmp_path):
    user = combining
    user.button("OK")
    view = user.tables.view

    def shown():
        stacks = enumerate(view.rows.stacks)
        return {stack.title.strip() for at, stack in stacks if not view.isColumnHidden(at)}

    other = markers(80, 2)
    gaps = {"a": ["", *-other["a"][1:]]}
    load(user, tmp_path / "the second cohort.csv", other | gaps)
    assert shown() == {"Curve", "AUC", "95% CI", "p", "Pos.", "Neg.", "Left out", "!"}
    assert view.horizontalScrollBar().maximum() == 0
    assert view.columnWidth(0) > view.fontMetrics().horizontalAdvance("the second cohort.csv: a")


def test_a_code_for_missing_never_enters_as_a_covariate(user, tmp_path):
    ages = [40 + row % 31 for row in range(236)]
    table = markers() | {"age": [-99] * 4 + ages, "bmi": [*ages, *[999] * 4]}
    load(user, tmp_path / "a.csv", table, missing=("-99",))
    user.menu("Analyse", "Combine markers")
    tick(user, "age")
    assert user.dialog.count.text().startswith("236 of 240")
    last = user.dialog.columns.rowCount() - 1
    assert user.dialog.columns.item(last, 1).text().startswith("999 may mean missing")
    assert not user.dialog.columns.item(last, 0).flags()
    user.button("OK")
    assert "4 rows left out" in user.question
