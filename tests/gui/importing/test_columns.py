"""Scores, the other roles, and the rows that are used."""

import pytest
from PySide6.QtCore import Qt

from rocviewer.tables.recipe import Recipe, Roles

STUDY = "outcome,marker,site,round,seen,ward,w\n" + "".join(
    f"{('Good', 'Poor')[n % 2]},{n},{'ABC'[n % 3]},{n // 6},2026-01-{n + 10},{n // 2},{n % 3 + 1}\n"
    for n in range(12)
)


def test_a_class_column_that_came_without_its_partner(user):
    path = user.file("Well,Ill\n1,5\n2,6\n")
    user.importer.open([Recipe(path, roles=Roles(positive_column="Ill"))])
    user.wait()
    assert user.question == "Which column holds the negatives?"
    user.click(user.cards["negative_column"].buttons[0])
    assert user.accept().scores[0].values.tolist() == [5, 6, 1, 2]


def test_a_question_lists_only_the_ends_of_very_many_columns(user):
    rows = [[f"g{at}" for at in range(900)], *([f"{n}.5"] * 900 for n in range(3))]
    user.open_text("".join(",".join(row) + "\n" for row in rows))
    user.choose("A column holds the truth")
    combo = user.cards["truth"].combo
    assert combo.count() == 200 and combo.itemText(199).startswith("g899")


def wide(columns):
    header = "label," + ",".join(f"gene{n}" for n in range(columns))
    return "\n".join([header, *(f"{n % 2}" + f",{n}" * columns for n in range(4))]) + "\n"


def test_families_clusters_and_weights(user):
    user.open_text(STUDY)
    user.choose("Poor")
    uses = {"site": "Subgroup", "round": "Fold", "seen": "Date or batch"}
    uses |= {"ward": "Cluster", "w": "Weight"}
    for column, title in uses.items():
        user.use(column, title)
    assert user.uses == {"outcome": "Truth", "marker": "Score, higher is positive", **uses}
    assert user.status.endswith("1 score; 2 folds; 3 subgroups.")
    data = user.accept()
    assert (data.cluster_column, data.time_column, data.weights.sum()) == ("ward", "seen", 24)


def test_a_role_for_one_column_moves(user):
    user.open_text(STUDY)
    user.use("round", "Fold")
    user.use("ward", "Fold")
    assert (user.uses["round"], user.uses["ward"]) == ("Not used", "Fold")


def test_no_tick_is_no_score_rather_than_all(user):
    user.open_text("outcome,a\nGood,1\nPoor,2\nPoor,3\n")
    user.choose("Poor")
    user.tick_column("a")
    assert user.question == "Which columns are the scores?" and not user.dialog.ok.isEnabled()
    user.tick_column("a")
    assert len(user.accept().scores) == 1


@pytest.mark.parametrize(
    "answer, counts",
    [
        ("How many cases", "15 positive (1) and 20 negative (0); 1 score."),
        ("A score", "2 positive (1) and 1 negative (0); 2 scores."),
        ("Nothing", "2 positive (1) and 1 negative (0); 1 score."),
    ],
)
def test_a_column_named_like_a_count_must_be_settled(user, answer, counts):
    user.open_text("label,score,n\n1,0.9,10\n0,0.2,20\n1,0.3,5\n")
    user.use("score", "Score, lower is positive")
    assert user.question == "What does “n” hold?" and not user.dialog.ok.isEnabled()
    user.choose(answer)
    assert user.status == counts


def test_repeated_ids_can_be_separate_cases(user):
    user.open_text("patient,outcome,a\n1,Good,1\n1,Poor,3\n2,Good,2\n2,Poor,4\n")
    user.choose("Poor")
    assert user.dialog.draft.result.cluster_column == "patient"
    user.choose("No, they are separate")
    assert user.accept().clusters is None


def test_a_role_that_cannot_work_says_why(user):
    user.open_text("outcome,a,b\nGood,1,0.5\nPoor,3,2\nPoor,4,1\n")
    user.choose("Poor")
    user.use("b", "Count")
    assert "it must be a whole number" in user.status and not user.dialog.ok.isEnabled()
    user.use("b", "Not used")
    assert user.dialog.ok.isEnabled()


@pytest.mark.parametrize(
    "roles",
    [
        Roles(scores=("a", "gone")),
        Roles(truth="gone"),
        Roles(lower=("gone",)),
        Roles(where=(("gone", "1"),)),
    ],
)
def test_a_named_column_that_the_file_lacks_can_be_done_without(user, roles):
    user.importer.open([Recipe(user.file("label,a\n0,1\n1,2\n1,3\n"), roles=roles)])
    user.wait()
    assert user.question == "The file has no column “gone”"
    user.choose("Go on without it")
    assert user.status == "2 positive (1) and 1 negative (0); 1 score."


def test_a_weight_does_not_also_become_a_class_score(user):
    user.open_text("label,p_1,p_2,p_3,n\n1,.6,.2,.2,1\n2,.1,.6,.3,1\n3,.1,.2,.7,1\n")
    user.use("p_3", "Weight")
    user.choose("Some values")
    user.choose("Each value is a class")
    assert user.uses["p_3"] == "Weight" and user.uses["p_2"] == "Score of class 2"


def test_many_scores_are_proposed_and_can_be_narrowed(user):
    user.open_text(wide(12))
    table = user.dialog.table
    assert user.status.endswith("12 scores.") and "12 columns" in user.cards["scores"].note.text()
    user.click(table.none)
    user.type(table.search, "GENE1")
    user.click(table.all)
    assert [score.name for score in user.accept().scores] == ["gene1", "gene10", "gene11"]


def test_more_columns_than_curves_start_with_none_ticked(user):
    user.open_text(wide(2000))
    assert user.question == "Which columns are the scores?"
    user.click(user.dialog.table.all)
    assert "The limit is 500 curves" in user.status and not user.dialog.ok.isEnabled()
    user.click(user.dialog.table.none)
    user.tick_column("gene1999")
    assert [score.name for score in user.accept().scores] == ["gene1999"]


def test_a_role_goes_to_all_selected_columns(user):
    user.open_text(STUDY)
    table = user.dialog.table
    table.columns.selectRow(5)
    user.qtbot.keyClick(table.columns, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    user.qtbot.keyClick(table.columns, Qt.Key.Key_F2)
    assert "Truth" not in [action.text() for action in table.menu.actions()]
    user.click(table.menu, table.menu.actionGeometry(table.menu.actions()[1]).center())
    assert user.uses["ward"] == user.uses["w"] == "Score, lower is positive"


def test_rows_are_filtered_by_two_columns_until_the_filter_is_closed(user):
    user.open_text(STUDY)
    user.choose("Poor")
    user.click(user.dialog.filter_button)
    card = user.cards["filter"]
    user.select(card.column, "site")
    user.tick(card.values, 0)
    user.tick(card.values, 1)
    user.select(card.column, "round")
    user.tick(card.values, 1)
    assert card.note.text() == "Only those where “site” is “A” or “B”, and “round” is “1”."
    assert user.status.startswith("2 positive (Poor) and 2 negative")
    user.click(user.dialog.filter_button)
    assert user.status.startswith("6 positive") and "filter" not in user.cards


def test_a_value_beyond_the_first_rows_can_be_typed(user):
    rows = "Good,1,train\nPoor,2,train\n" * 400 + "Good,1,test\nPoor,5,test\n"
    user.open_text("outcome,a,split\n" + rows)
    user.choose("Poor")
    user.click(user.dialog.filter_button)
    card = user.cards["filter"]
    user.select(card.column, "split")
    card.other.setFocus()
    user.type(card.other, "test")
    user.qtbot.keyClick(card.other, Qt.Key.Key_Return)
    user.wait()
    assert user.status.startswith("1 positive (Poor) and 1 negative")
    assert len(user.accept().truth) == 2
