"""Tables as people lay them out in a sheet, and as other programs print them."""

import pytest

from tests.tables.samples import cases, column, values

CASES = [(1, 0.9), (0, 0.2), (1, 0.7)]
RULE = "+-----+-----+\n"


@pytest.mark.parametrize(
    "text",
    [
        "| label | score |\n|---:|:----|\n| 1 | 0.9 |\n| 0 | 0.2 |\n| 1 | 0.7 |\n",
        f"{RULE}|label|score|\n{RULE}|  1.0|  0.9|\n|  0.0|  0.2|\n|  1.0|  0.7|\n{RULE}",
        " label | score\n-------+------\n t | 0.9\n f | 0.2\n t | 0.7\n(3 rows)\n",
        'label,Q1\nIll?,How bad?\n"{""ImportId"":""QID1""}",x\n1,0.9\n0,0.2\n1,0.7\n',
        "label,score\nclass,pM\n1,0.9\n0,0.2\n1,0.7\n",
    ],
    ids=["Markdown", "Spark", "psql", "Qualtrics", "units"],
)
def test_rules_and_further_headers(read, text):
    assert cases(read(text)) == CASES


@pytest.mark.parametrize(
    "pair",
    ["1 = Yes/0 = No", "0 = Yes/1 = No", "1. Yes/2. No", "Checked/Unchecked", "WAHR/FALSCH"],
)
def test_more_conventional_pairs(read, pair):
    yes, no = pair.split("/")
    assert cases(read(f"label,score\n{yes},0.9\n{no},0.2\n{yes},0.7\n")) == CASES


def test_class_columns_with_their_sizes(read, refused):
    text = "Controls (n=1),Patients (n=2)\n0.2,0.9\n,0.7\n"
    assert refused(text).proposal.positive_column == "Patients (n=2)"
    dataset = read(text, positive_column="Patients", negative_column="Controls")
    assert sorted(cases(dataset)) == sorted(CASES)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("label,score\nCase,5\n,6\n,7\nControl,1\n,2\n", "merged cells"),
        ("Controls,1,2,3,4,5,6\nPatients,4,5,6,7,8,9\n", "--positive-column"),
        ("label,score\n1,5\n0,2\n1,4\n0,1\nlabel,score\n1,6\n0,3\n", "header seems to be repeated"),
        ("label,score\n+,---\n+,5\n-,2\n-,1\n", 'line 2: "---"'),
        ('# run 3\n{"label": 1, "score": 2}\n', "line 1 is not one whole JSON object"),
        ("id,label,crp\n1,1,\n1,,5\n2,0,\n2,,3\n", "no row has both"),
    ],
)
def test_layouts_that_cannot_be_read_are_named(refused, text, words):
    refused(text, words)


def test_a_wide_table_is_not_taken_to_be_transposed(refused):
    rows = (f"{group},1.5,2.5,3.5,4.5,5.5,6.5\n" for group in ("disease", "healthy") * 2)
    assert refused("group,a,b,c,d,e,f\n" + "".join(rows)).topic == "truth"


def test_what_spss_writes_for_missing(read):
    assert values(read(column(3, 1, "#NULL!"))) == [3, 1, None]


@pytest.mark.parametrize(("code", "top"), [(-99, 500), (-9, 500), (999, 40), (99, 10)])
def test_a_code_for_missing_is_asked_about(read, refused, code, top):
    text = column(*range(9), top, code, code)
    refused(text, f"has {code} in 2 rows", f"--missing {code}", f"--not-missing {code}")
    assert values(read(text, missing=(str(code),)))[-3:] == [top, None, None]
    assert values(read(text, not_missing=(str(code),)))[-3:] == [top, code, code]


def test_such_numbers_among_their_like_are_not(read):
    assert read(column(*range(-20, 120))).notices == ()


@pytest.mark.parametrize("separator", "\t ;")
@pytest.mark.parametrize("usual", [7, 210])
@pytest.mark.parametrize("cell", ["1.900", "1,900"])
@pytest.mark.parametrize("row", [3, 900])
def test_where_a_thousands_mark_sits_does_not_matter(refused, row, cell, usual, separator):
    cells = [usual] * 1000
    cells[row] = cell
    assert refused(column(*cells, separator=separator), f"line {row + 2}").topic == "decimal"
