"""Words, limits, dates and layouts that a file leaves open."""

import io

import numpy as np
import pytest
import xlsxwriter
from PySide6.QtCore import Qt

LIMITS = "label,crp\n1,9\n0,0.5\n0,<0.5\n1,7\n0,2\n1,lost\n"
WORDS = "label,risk\n1,high\n0,low\n1,medium\n0,low\n0,unsure\n"


def test_text_among_numbers_is_shown_and_then_ranked_or_left_out(user):
    user.open_text(LIMITS)
    assert list(user.cards) == ["other text", "positive"]
    assert "“<0.5”, “lost”" in user.cards["other text"].note.text()
    assert not user.dialog.ok.isEnabled()
    user.choose("Leave it all out")
    assert user.status.endswith("Left out: 2 with no score.")
    user.choose("Rank")
    values = user.accept().scores[0].values
    assert 0.49 < values[2] < values[1] == 0.5 and np.isnan(values[5])


def test_words_become_a_score_once_they_are_ordered(user):
    user.open_text(WORDS)
    assert list(user.cards) == ["scores", "shape"]
    user.tick_column("risk")
    card = user.cards["order"]
    assert card.words.values() == ("low", "medium", "high", "unsure")
    user.tick(card.words, 3)
    assert not user.dialog.ok.isEnabled()
    user.click(card.confirm)
    data = user.accept()
    np.testing.assert_array_equal(data.scores[0].values, [3, 1, 2, 1, np.nan])

    user.importer.revise(data)
    user.wait()
    user.click(user.cards["order"].down)
    user.accept()
    assert user.revised[0][1].recipe.roles.order == ("medium", "low", "high")


def test_a_second_column_of_words_keeps_the_order_of_the_first(user):
    user.open_text("label,a,b\n1,high,high\n0,low,none\n1,high,low\n0,low,low\n")
    user.tick_column("a")
    card = user.cards["order"]
    user.click(card.down)
    user.click(card.confirm)
    user.tick_column("b")
    assert card.waiting and card.words.values() == ("high", "low", "none")


def test_text_around_numbers_is_explained(user):
    user.open_text("label,conc\n" + "".join(f"{at % 2},{at} ng/ml\n" for at in range(6)))
    assert "“conc” has text around its numbers" in user.cards["scores"].note.text()


def test_a_fault_that_no_answer_mends_is_stated(user):
    user.open_text("label,x\n,5\n,2\n")
    assert "no row has a truth" in user.cards["problem"].note.text()
    assert not user.dialog.ok.isEnabled()


@pytest.mark.parametrize("answer, first", [("Day", "2026-04-03"), ("Month", "2026-03-04")])
def test_day_or_month_first(user, answer, first):
    user.open_text("outcome,a,seen\nGood,1,03/04/2026\nPoor,2,05/04/2026\nPoor,3,06/04/2026\n")
    user.choose("Poor")
    user.use("seen", "Date or batch")
    assert user.question == "Do dates start with the day or the month?"
    user.choose(answer)
    assert str(user.accept().days[0]) == first


@pytest.mark.parametrize("answer, first", [("Comma", 1.234), ("Point", 1234)])
def test_the_decimal_mark(user, answer, first):
    user.open_text("label\tscore\n1\t1,234\n0\t1,100\n1\t2,500\n")
    assert user.question == "Which is the decimal mark?"
    user.choose(answer)
    assert user.accept().scores[0].values[0] == first


def test_another_separator_gives_other_columns_and_new_roles(user):
    user.open_text("outcome:a\nGood:1\nPoor:2\nPoor:3\n")
    user.click(user.dialog.layout_button)
    user.select(user.cards["layout"].combos["separator"], "Colon")
    assert user.uses == {"outcome": "Truth", "a": "Score, higher is positive"}
    assert user.question == "Which value of “outcome” is positive?"


def test_the_header_row_can_be_corrected_by_typing(user):
    user.open_text("x,y1\noutcome,a\nGood,1\nPoor,2\nPoor,3\n")
    user.click(user.dialog.layout_button)
    header = user.cards["layout"].header
    for line, columns in (("0", ["column 1", "column 2"]), ("2", ["outcome", "a"])):
        header.setFocus()
        header.selectAll()
        user.type(header, line)
        user.qtbot.keyClick(header, Qt.Key.Key_Return)
        user.wait()
        assert list(user.uses) == columns


def test_a_layout_that_gives_no_table_can_be_undone(user):
    user.open_text("outcome,a\nGood,1\nPoor,2\nPoor,3\n")
    user.choose("Poor")
    user.click(user.dialog.layout_button)
    user.select(user.cards["layout"].combos["encoding"], "UTF-16")
    assert not user.dialog.ok.isEnabled() and not user.uses
    user.select(user.cards["layout"].combos["encoding"], "Automatic")
    assert user.accept().positive == "Poor"


def test_another_encoding_respells_the_classes(user):
    user.open_text("outcome,a\nздоров,1\nболен,2\nболен,3\n".encode("cp1251"))
    user.click(user.cards["positive"].buttons[0])
    user.click(user.dialog.layout_button)
    user.select(user.cards["layout"].combos["encoding"], "Cyrillic")
    assert [button.text().split()[0] for button in user.cards["positive"].buttons] == [
        "болен",
        "здоров",
    ]
    user.choose("болен")
    assert user.accept().positive == "болен"


def test_the_sheet_is_asked_first(user):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        for name, top in (("Pilot", 3), ("Trial", 9)):
            sheet = book.add_worksheet(name)
            for at, row in enumerate([("outcome", name), ("Good", 1), ("Poor", 2), ("Poor", top)]):
                sheet.write_row(at, 0, row)
    user.open(user.file(content.getvalue(), "book.xlsx"))
    assert list(user.cards) == ["sheet"]
    user.choose("Trial")
    user.choose("Poor")
    assert user.accept().scores[0].values.max() == 9
