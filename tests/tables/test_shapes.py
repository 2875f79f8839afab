import pytest

from rocviewer.tables.dataset import Points
from rocviewer.tables.load import load
from rocviewer.tables.recipe import Recipe
from tests.tables.samples import CASES, cases, names, pops

SIDES = {"positive_column": "Ill", "negative_column": "Well"}


@pytest.mark.parametrize(
    "text",
    ["Well,Ill\n1,5\n2,6\n3,\n", "Well\tIll\n1\t5\n2\t6\n3\n", "Well,Ill\n1,\n2,\n3,\n,5\n,6\n"],
)
def test_one_column_a_class(read, text):
    dataset = read(text, **SIDES)
    assert cases(dataset) == [(1, 5), (1, 6), (0, 1), (0, 2), (0, 3)]
    assert (dataset.positive, dataset.negative) == ("Ill", "Well")


def test_a_gap_in_a_class_column_is_missing(read):
    dataset = read("Well;Ill\n1,5;\n2;6\n3;NA\n4;\n", **SIDES, lower=("Ill",))
    assert cases(dataset)[:4] == [(1, None), (1, 6), (1, None), (0, 1.5)]
    assert dataset.lines.tolist() == [2, 3, 4, 2, 3, 4, 5]
    assert dataset.scores[0].lower


def test_spaces_cannot_say_which_class_column_is_short(refused):
    refused("Well Ill\n1 5\n2 6\n4 8\n   7\n", "line 5", **SIDES)


def test_class_columns_are_proposed(refused):
    proposal = refused("Controls,Patients\n1,5\n2,6\n3,\n", "--positive-column").proposal
    assert (proposal.positive_column, proposal.negative_column) == ("Patients", "Controls")


@pytest.mark.parametrize(
    "headers", [("score\n", "score\n"), ("", ""), ("ill\n", "well\n"), ("x\n", "")]
)
def test_one_file_a_class(read, write, headers):
    negatives = write(headers[1] + "0.875\n0.5\n", "n.txt")
    dataset = read(headers[0] + "1,25\n2,5\n", negative_file=negatives)
    assert cases(dataset) == [(1, 1.25), (1, 2.5), (0, 0.875), (0, 0.5)]
    assert (len(dataset.files), dataset.lines.min()) == (2, 2 if all(headers) else 1)


def test_class_files_match_columns_by_name(read, refused, write):
    dataset = read("id,a,b\np,1,2\n", negative_file=write("B;A;id\n4;3;q\n", "n.txt"))
    assert (names(dataset), cases(dataset)) == (["a", "b"], [(1, 1), (0, 3)])
    refused("a\n1\n2\n", "n.txt: line 3", negative_file=write("a\n1\nlost\n3\n", "n.txt"))


def test_labels_are_joined_by_id(read, write):
    labels = write("ID;target;site\n3;0;B\n9;1;A\n1.0;1;A\n2;0;A\n2;0;A\n", "labels.csv")
    dataset = read("id,target\n1,0.9\n2,0.3\n4,0.5\n3,0.1\n", labels_file=labels, by=("site",))
    assert cases(dataset) == [(1, 0.9), (0, 0.3), (-1, 0.5), (0, 0.1)]
    assert (dataset.unmatched_labels, dataset.groups.codes.tolist()) == (1, [0, 0, -1, 1])
    assert "1 row of a.csv and 1 row of labels.csv" in dataset.notices[0]


@pytest.mark.parametrize(
    ("labels", "words"),
    [
        ("id,label\na,1\nb,0\na,0\n", ["labels.csv: line 4", "two ways"]),
        ("id,label\nA1,1\nB1,0\n", ["no id", "A1"]),
        ("id,label\nc,maybe\nb,0\na,1\n", ["labels.csv", "line 2", "maybe"]),
        ("x,label\n1,1\n2,0\n", ["--id"]),
    ],
)
def test_labels_that_do_not_join(refused, write, labels, words):
    refused("id,score\na,1\nb,2\nc,3\n", *words, labels_file=write(labels, "labels.csv"))


@pytest.mark.parametrize(
    "text",
    [
        "fpr,tpr\n0,0\n0,0.5\n0.25,0.75\n1,1\n",
        "threshold,TPR,FPR\n-inf,1,1\n2,0.75,0.25\n3,0.5,0\ninf,0,0\n",
        "Sensitivity;1 - Specificity\n0,5;0\n0,75;0,25\n",
        "cutoff,sensitivity%,specificity%\n<1,50,100\n<2,75,75\n",
    ],
)
def test_ready_made_points(read, text):
    points = read(text)
    assert isinstance(points, Points)
    assert (points.fpr.tolist(), points.tpr.tolist()) == ([0, 0, 0.25, 1], [0, 0.5, 0.75, 1])


def test_points_that_are_not_one_curve(refused, read):
    text = "model,fpr,tpr\na,0.1,0.8\nb,0.2,0.5\n"
    refused(text, "line 3", "--where")
    assert read(text, where=(("model", "b"),)).tpr.tolist() == [0, 0.5, 1]
    refused("fpr,tpr\n0,0\n0.5,80\n1,100\n", "per cent")
    refused("fpr,tpr\n0,0\n1.5,1\n", "line 3", "1.5")


def test_pasted_cells():
    dataset = load(Recipe("Pasted cells", pasted=pops(end="\r\n")))
    assert (cases(dataset), dataset.name, dataset.files) == (CASES, "Pasted cells", ())
    assert cases(load(dataset.recipe)) == CASES


def test_stacked_points_with_no_names(refused):
    refused("fpr,tpr\n0,0\n0.1,0.6\n1,1\n0,0\n0.5,0.95\n1,1\n", "several curves")


def test_counts_and_flags_beside_points_do_not_divide_them(read):
    text = "tp,hull,fpr,tpr\n0,yes,0,0\n0,no,0.1,0\n2,yes,0.1,1\n2,no,0.5,1\n2,yes,1,1\n"
    assert len(read(text).fpr) == 5


@pytest.mark.parametrize("roles", [{"lower": ("fpr",)}, {"count": "tpr"}, {"positive": ("1",)}])
def test_no_role_is_ignored_for_points(refused, roles):
    refused("fpr,tpr\n0.1,0.6\n0.5,0.9\n", f"--{next(iter(roles))}", **roles)


@pytest.mark.parametrize(
    "text", ["FPR (%),TPR (%)\n0.01,60\n0.1,80\n1,95\n", "FPR,TPR\n0.01%,60%\n0.1%,80%\n1%,95%\n"]
)
def test_points_that_say_they_are_in_per_cent(read, text):
    points = read(text)
    assert points.fpr.tolist() == pytest.approx([0, 0.0001, 0.001, 0.01, 1])
    assert points.tpr.tolist() == pytest.approx([0, 0.6, 0.8, 0.95, 1])


def test_a_lone_column_keeps_its_name_before_a_closing_comma(read, write):
    dataset = read("score,\n2.5,\n1.5,\n", negative_file=write("score\n0.5\n", "n.txt"))
    assert dataset.scores[0].values.tolist() == [2.5, 1.5, 0.5]


def test_subgroups_by_an_empty_column_are_refused(refused):
    rows = "".join(f"{n % 2},{n},,{'ab'[n // 4]}\n" for n in range(8))
    refused(f"label,score,site,arm\n{rows}", 'no row has a subgroup in "site"', by=("site",))
