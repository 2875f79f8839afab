import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import rocviewer
from rocviewer.tables.conditions import Condition, conditions_text, exclusive, read_condition
from tests.datasets import text_of

CLASSES = {"truth": "diagnosis", "positive": 3, "negative": 1, "score": "a"}


def auc(columns, rows):
    rows = rows & (columns["diagnosis"] != 2)
    return pytest.approx(roc_auc_score(columns["diagnosis"][rows] == 3, columns["a"][rows]))


@pytest.mark.parametrize(
    ("where", "rows"),
    [
        (["age>=55", "age<70"], lambda c: (c["age"] >= 55) & (c["age"] < 70)),
        (["age > 55", "age≤70"], lambda c: (c["age"] > 55) & (c["age"] <= 70)),
        (["stage!=iv", "stage!=II"], lambda c: ~np.isin(c["stage"], ["IV", "II"])),
        (["stage=IA", "stage="], lambda c: np.isin(c["stage"], ["IA", ""])),
        (["sex=F", "a>0.5"], lambda c: (c["sex"] == "F") & (c["a"] > 0.5)),
    ],
)
def test_filters(path, columns, where, rows):
    assert rocviewer.report(path, **CLASSES, where=where)["curves"][0]["auc"] == auc(
        columns, rows(columns)
    )


@pytest.fixture
def sizes(tmp_path):
    def sizes(cells, *where):
        (tmp_path / "x.csv").write_text(text_of(y=[0, 1] * 3, s=range(6), c=cells))
        [curve] = rocviewer.report(tmp_path / "x.csv", truth="y", score="s", where=where)["curves"]
        return curve["negatives"], curve["positives"]

    return sizes


def test_blank_is_every_spelling_of_it(sizes):
    assert sizes(["", "NA", "x", "n/a", "x", "x"], "c=") == (1, 2)
    assert sizes(["", "NA", "x", "n/a", "x", "x"], "c!=") == (2, 1)


def test_a_range_takes_dates_and_values_past_a_limit(sizes):
    assert sizes([f"2024-0{month}-01" for month in range(1, 7)], "c<2024-04-01") == (2, 1)
    assert sizes([">89", 60, 20, 89, "", 30], "c>=60") == (1, 2)


def test_text_in_a_range_is_refused_until_it_is_left_out(sizes):
    with pytest.raises(rocviewer.InputError, match=r'line 4: "old".*not a number'):
        sizes([70, 60, "old", 89, 20, 30], "c>=60")
    assert sizes([70, 60, "old", 89, 20, 30], "c>=60", "c!=old") == (1, 2)


@pytest.mark.parametrize(
    ("where", "cause"), [("stage!=V", "no row has"), ("stage>II", "not a num")]
)
def test_slips_are_refused(path, where, cause):
    with pytest.raises(rocviewer.InputError, match=cause):
        rocviewer.report(path, **CLASSES, where=where)


def test_signs_in_names_and_values_keep_their_meaning():
    assert read_condition("age>65=yes") == Condition("age>65", "=", "yes")
    assert read_condition("level=<0.5") == Condition("level", "=", "<0.5")


def test_conditions_in_words():
    texts = "age<70", "age>=55", "stage=I", "stage=", "site!=B"
    assert (
        conditions_text(map(read_condition, texts)) == "55 ≤ age < 70, stage = I or blank, site ≠ B"
    )


@pytest.mark.parametrize(
    ("ours", "theirs", "apart"),
    [
        ("x<5", "x>=5", True),
        ("x<=5", "x>5", True),
        ("x<=5", "x>=5", False),
        ("x=a", "x!=A", True),
        ("x=a", "x!=b", False),
        ("x=7", "x<5", True),
        ("x!=a", "x!=b", False),
    ],
)
def test_conditions_that_exclude_each_other(ours, theirs, apart):
    assert exclusive([read_condition(ours)], [read_condition(theirs)]) == apart


@pytest.mark.parametrize("control", ["", "none"])
def test_stages_share_the_controls(columns, control):
    stage = np.where(columns["stage"] == "", control, columns["stage"])
    curves = rocviewer.report(columns | {"stage": stage}, **CLASSES, by="stage")["curves"]
    stages = "IA", "IB", "II", "IV"
    assert [one["auc"] for one in curves] == [
        auc(columns, np.isin(stage, [one, control])) for one in stages
    ]


def test_a_value_may_be_only_in_rows_that_another_condition_rejects(sizes):
    assert sizes([*"abcdef"], "s>1", "c!=a", "c!=f") == (2, 1)


VISITS = {
    "patient": [f"P{row // 4}" for row in range(40)],
    "label": [row // 4 % 2 for row in range(40)],
    "score": [row * 7 % 11 + 0.5 for row in range(40)],
}


@pytest.mark.parametrize("where", [["patient!=P9"], [f"patient=P{n}" for n in range(9)]])
def test_rows_of_one_patient_stay_related_when_another_is_left_out(where):
    [ours] = rocviewer.report(VISITS, where=where)["curves"]
    [cut] = rocviewer.report({name: cells[:36] for name, cells in VISITS.items()})["curves"]
    assert (ours["clusters"], ours["auc_ci"]) == (9, cut["auc_ci"])


def test_a_range_of_counts_leaves_them_counts():
    table = {"label": [0, 1, 0, 1, 1], "score": [1, 1, 2, 2, 3], "n": [9, 2, 3, 8, 0]}
    with pytest.raises(rocviewer.InputError, match="--count"):
        rocviewer.report(table, where="n>0")


def test_a_range_gives_its_column_no_curve_unless_it_is_the_only_score():
    aged = VISITS | {"age": [*range(40, 80)]}
    assert [one["score"] for one in rocviewer.report(aged, where="age>=50")["curves"]] == ["score"]
    [curve] = rocviewer.report(VISITS, where=["score>1", "label!="])["curves"]
    assert curve["positives"] + curve["negatives"] == 36
