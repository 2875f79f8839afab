import pytest
from PySide6.QtCore import QPoint

from tests.exploring.test_screen import wide
from tests.gui.window.user import rows, wait_until


@pytest.fixture
def screening(user, tmp_path):
    wide(600).write_csv(tmp_path / "w.csv")
    user.drop(tmp_path / "w.csv")
    user.button("Rank them all, and then graph the best")
    user.button("Open")
    wait_until(lambda: user.dialog and user.dialog.windowTitle() == "Screen")
    return user


def test_a_wide_table_opens_as_a_ranking_whose_best_are_graphed(screening):
    ranking = rows(screening.dialog.view)
    assert len(ranking) == 600 and not screening.workspace.document.curves
    screening.button("Graph the best")
    assert [row[1] for row in screening.table] == [row[3] for row in ranking[:5]]
    marked = [row[1] + " (reversed)" * (row[2] == "lower") for row in ranking[:5]]
    assert [entry.name for entry in screening.plot.figure.first.legend] == marked
    assert "Picked from 600 markers and direction chosen" in screening.notices[0]


def test_the_ranking_is_searched_and_sorted(screening):
    dialog = screening.dialog
    screening.type(dialog.search, "gene59")
    header = dialog.view.horizontalHeader()
    screening.click(header.viewport(), QPoint(header.sectionViewportPosition(1) + 20, 5))
    assert [row[1] for row in rows(dialog.view)] == [
        "gene59",
        *(f"gene{n}" for n in range(590, 600)),
    ]
    screening.click(dialog.view.viewport(), QPoint(20, 5))
    screening.button("Graph the selected")
    assert screening.workspace.selected.series.score_name == "gene59"


def test_a_screen_from_a_curve_keeps_to_its_cases(screening):
    screening.button("Graph the best")
    screening.menu("Analyse", "Split by")
    screening.pick_column("site")
    screening.button("OK")
    name, area = screening.workspace.selected.series.score_name, screening.curve.area.text()
    screening.menu("Analyse", "Screen")
    [row] = [row for row in rows(screening.dialog.view) if row[1] == name]
    assert f"AUC {row[3]}" == area
    screening.button("Graph the best")
    assert "site = A" in screening.question
