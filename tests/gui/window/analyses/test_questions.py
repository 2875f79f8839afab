import numpy as np
import pytest
from PySide6.QtCore import Qt
from sklearn.metrics import roc_auc_score

from rocviewer.export.report.file import write_report
from rocviewer.progress import unwatched
from tests.datasets import text_of
from tests.exploring.conftest import columns, path, recipe  # noqa: F401
from tests.gui.window.user import entries


@pytest.fixture
def study(user, recipe):  # noqa: F811
    user.window.opening.open_recipes([recipe])
    user.settle()
    user.press("Ctrl+A", user.lists.graph)
    return user


@pytest.fixture
def table(columns):  # noqa: F811
    return columns


@pytest.fixture
def file(path):  # noqa: F811
    return path


def untick(user, *names):
    for name in names:
        [item] = user.dialog.values.findItems(name, Qt.MatchFlag.MatchExactly)
        user.dialog.values.setCurrentItem(item)
        user.press("Space", user.dialog.values)


def auc(table, rows, negative=1):
    rows = rows & np.isin(table["diagnosis"], [3, negative])
    return f"AUC {roc_auc_score(table['diagnosis'][rows] == 3, table['a'][rows]):.3f}"


def test_choosing_cases_by_two_columns_is_one_step(study, table, tmp_path):
    study.menu_of(study.curve.change, "Choose cases")
    study.pick_column("stage")
    assert "all the negative cases are kept" in study.dialog.note.text()
    untick(study, "IV")
    study.pick_column("age")
    study.fill("40", "80")
    rows = (table["stage"] != "IV") & (table["age"] >= 40) & (table["age"] < 80)
    assert study.curve.area.text() == auc(table, rows)
    assert study.graph[2:] == [f"study.csv: {one}, stage ≠ IV, 40 ≤ age < 80" for one in "ab"]
    assert "stage ≠ IV with all negatives, 40 ≤ age < 80" in study.question
    results = study.workspace.patient_results(unwatched)
    write_report(results, study.workspace.document, tmp_path / "r.html", sources=[])
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "only cases with stage ≠ IV, 40 ≤ age &lt; 80 were used" in page
    assert "stage ≠ IV with all negatives" in page
    study.press("Ctrl+Z", study.lists.graph)
    assert len(study.graph) == 2


def test_splitting_merges_values_and_survives_a_reload(study, table, file):
    study.select("study.csv: a")
    study.menu("Analyse", "Split by a column")
    study.pick_column("stage")
    for row in (0, 1):
        study.dialog.cell(row, 3).setText("I")
    study.button("OK")
    assert study.graph[2] == ("study.csv: a by stage (3)", ["I", "II", "IV"])
    assert study.curve.area.text() == auc(table, np.isin(table["stage"], ["IA", "IB", ""]))

    later = {name: np.r_[cells[100:], cells] for name, cells in table.items()}
    file.write_text(text_of(**later))
    study.menu("Analyse", "Choose cases")
    assert "Reload it first" in study.window.banner.text.text()
    study.window.reloading.reload(study.workspace.document.datasets[0])
    study.settle()
    assert study.curve.area.text() == auc(later, np.isin(later["stage"], ["IA", "IB", ""]))


def test_other_classes_and_their_names(study, table):
    study.menu("Analyse", "Compare other classes")
    study.fill("PDAC", "control")
    assert len(study.graph) == 2
    assert "(“PDAC”)" in study.question
    study.menu("Analyse", "Compare other classes")
    study.pick(study.dialog.sides["1"], "Left out")
    study.pick(study.dialog.sides["2"], "Negative")
    study.fill(None, "benign")
    assert study.graph[2:] == ["study.csv: a, PDAC vs benign", "study.csv: b, PDAC vs benign"]
    assert study.curve.area.text() == auc(table, True, negative=2)


def test_a_choice_that_makes_no_sense_keeps_the_dialog_open(study):
    assert not any("overall" in text for text in entries(study.lists.menu))
    study.menu("Analyse", "Choose cases")
    study.pick_column("sex")
    study.button("None")
    study.button("OK")
    assert study.dialog.error.text.text() == "Tick at least one value of sex."
    study.button("Cancel")


def test_a_reload_without_the_column_says_which_curves_went(study, table, file):
    study.menu("Analyse", "Split by a column")
    study.pick_column("sex")
    study.button("OK")
    file.write_text(text_of(**{name: table[name] for name in table if name != "sex"}))
    study.window.reloading.reload(study.workspace.document.datasets[0])
    study.settle()
    assert len(study.graph) == 2 and 'no longer has "sex"' in study.window.banner.text.text()


def test_no_dialog_opens_for_a_curve_that_went_while_its_columns_were_read(study):
    study.window.questions.split()
    study.workspace.undo()
    study.settle()
    assert study.dialog is None
