import numpy as np
import pytest

from rocviewer.tables.dataset import OTHER_CLASS
from rocviewer.tables.decisions import Question
from rocviewer.tables.load import load
from tests.tables.samples import cases, names, pops, values


@pytest.mark.parametrize(
    ("positive", "negative"),
    [
        ("1", "0"),
        ("+1", "-1"),
        ("1.0", "0.0"),
        ("TRUE", "false"),
        ("Yes ", " no"),
        ("case", "Control"),
        ("malignant", "benign"),
        ("active", "decoy"),
        ("target", "nontarget"),
    ],
)
def test_conventional_pairs(read, positive, negative):
    assert cases(read(f"x,state\n1,{negative}\n2,{positive}\n3,{negative}\n")) == [
        (0, 1),
        (1, 2),
        (0, 3),
    ]


@pytest.mark.parametrize("pair", [("1", "2"), ("Good", "Poor"), ("-1", "0"), ("no", "positive")])
def test_other_pairs_are_asked(refused, read, pair):
    text = f"outcome,x\n{pair[0]},1\n{pair[1]},2\n{pair[1]},3\n"
    question = refused(text, *pair, "--positive")
    assert (question.topic, question.values, question.counts) == ("classes", pair, (1, 2))
    assert read(text, positive=pair[1:]).truth.tolist() == [0, 1, 1]
    assert read(text, negative=pair[1:]).truth.tolist() == [1, 0, 0]


def test_spellings_of_a_class_are_one(read):
    assert read("disease,x\nYes,1\nYES ,2\n no,3\nNo,4\n").truth.tolist() == [1, 1, 0, 0]


def test_a_slip_in_the_truth_does_not_make_another_column_the_truth(refused):
    refused("diagnosis,sex,x\nyes,0,4\nyse,1,3\nno,1,1\nno,0,2\n", "yse", "line 3")


def test_a_third_value_is_not_negative_unless_told(read, refused):
    text = "result,x\ncase,4\ncontrol,1\nunclear,9\n"
    refused(text, "unclear", truth="result", positive=("case",))
    dataset = read(text, truth="result", positive=("case",), negative=("control",))
    assert dataset.truth.tolist() == [1, 0, OTHER_CLASS]


def test_several_positives(read):
    dataset = read(
        "stage,x\nIV,4\nIII,3\nII,1\nI,2\n", truth="1", positive=("III", "IV"), negative=("I", "II")
    )
    assert (dataset.truth.tolist(), dataset.positive) == ([1, 1, 0, 0], "III, IV")


def test_a_class_that_no_row_has(refused):
    refused("label,x\n1,1\n0,2\n", '"2"', "--positive", positive=("2",))


@pytest.mark.parametrize(
    ("limit", "truth", "positive"),
    [
        (">=6.5", [0, 1, 1, -1], "≥ 6.5"),
        (">6,5", [0, 0, 1, -1], "> 6.5"),
        ("<6.5", [1, 0, 0, -1], "< 6.5"),
    ],
)
def test_a_limit_cuts_a_numeric_truth(read, limit, truth, positive):
    dataset = read("hba1c,x\n5.1,1\n6.5,2\n8,3\n,4\n", truth="HbA1c", truth_limit=limit)
    assert (dataset.truth.tolist(), dataset.positive) == (truth, positive)


def test_a_truth_of_measurements_needs_a_limit(refused):
    text = "y,x\n" + "".join(f"{at / 8},{at}\n" for at in range(200))
    assert refused(text, "--truth-limit").topic == "classes"


def test_one_class_is_refused_by_name(refused):
    refused("label,x\n1,1\n1,2\n1,3\n", "negative")
    refused("label,x\n0,1\n0,2\n0,3\n", "positive")
    refused("label,x,y2\n1,1,\n0,2,5\n0,3,6\n", "positive", "y2")
    refused("label,x,w\n1,1,0\n0,2,5\n", "positive", weight="w")


def test_an_unnamed_truth_needs_a_narrow_or_headless_table(read, refused):
    assert refused("a,b,c,d\n1,5,6,7\n0,4,3,2\n0,1,1,1\n", "--truth").values == ("a",)
    assert len(read("1,5,6,7\n0,4,3,2\n0,1,1,1\n").scores) == 3
    refused("ill,sex,x\n1,0,6\n0,1,3\n0,1,1\n", "ill", "sex")


def test_the_only_two_valued_column_of_a_sorted_file(read, small_blocks):
    rows = (f"{int(at > 700)},{at // 100},{at}\n" for at in range(1200))
    assert read("a,b,c\n" + "".join(rows)).truth_column == "a"


@pytest.mark.parametrize("name", ["", "index", "Row", "rownames", "inst#", "Unnamed: 0"])
def test_row_numbers_are_neither_scores_nor_ids(read, name):
    dataset = read(f"{name},y_true,y_score\n0,True,0.9\n1,False,0.2\n")
    assert (names(dataset), dataset.ids) == (["y_score"], None)


@pytest.mark.parametrize("name", ["id", "dude_id", "Patient", "Subject No", "case", "SampleID"])
def test_ids_go_by_name(read, name):
    dataset = read(f"{name},label,lipid\n7,1,0.9\n8,0,0.2\n")
    assert (names(dataset), dataset.id_column, dataset.clusters) == (["lipid"], name, None)


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        (("9007199254740993", "9007199254740992"), [2**53 + 1, 2**53]),
        (("123456789012345678901234", "1"), ["123456789012345678901234", "1"]),
        (("007", "7"), ["007", "7"]),
        (("7.0", "8.0"), [7, 8]),
    ],
)
def test_ids_lose_nothing(read, ids, expected):
    assert read(f"id,label,x\n{ids[0]},1,2\n{ids[1]},0,1\n").ids.to_list() == expected


def test_the_row_numbers_of_sas(read):
    assert names(read("Obs,disease,x\n1,1,5\n2,0,3\n3,0,4\n")) == ["x"]


def test_an_id_that_repeats_is_a_cluster(read):
    text = "patient,label,x\np,1,1\nq,0,2\np,0,3\n,1,4\n,0,5\n"
    assert read(text).clusters.tolist() == [0, 1, 0, 2, 3]
    assert read(text, independent=True).clusters is None


def test_samples_within_patients(read):
    dataset = read("site_id,patient_id,sample_id,label,x\n1,p,a,1,1\n1,p,b,0,2\n2,q,c,0,3\n")
    assert (dataset.id_column, dataset.cluster_column) == ("sample_id", "patient_id")


def test_cleavage_sites_are_never_clusters_unasked(read):
    text = pops() + "Arg12-Ser13\t+\t4\n"
    assert read(text).clusters is None
    assert read(text, cluster="CleavageSite").clusters.tolist() == [0, 1, 2, 3, 4, 5, 0]


def test_text_that_repeats_late_is_not_an_id(read, small_blocks):
    rows = (f"gene{at % 1100},{at % 2},{at}\n" for at in range(1200))
    dataset = read("name,label,x\n" + "".join(rows))
    assert (dataset.ids, dataset.clusters) == (None, None)


@pytest.mark.parametrize(("name", "role"), [("n", "count"), ("Weight", "weight"), ("fold", "fold")])
def test_a_column_named_like_a_role_is_asked(refused, read, name, role):
    text = f"label,x,{name}\n1,3,60\n0,2,25\n"
    question = refused(text, f"--{role}")
    assert (question.topic, question.column) == ("role", name)
    assert names(read(text, **{role: name})) == ["x"]
    assert names(read(text, scores=(name,))) == [name]


def test_counts_and_weights(read, refused):
    dataset = read("label,x,n,w\n1,2,6000000000,0.5\n0,1,3,2\n0,3,0,0\n", count="n", weight="w")
    assert (dataset.counts.tolist(), dataset.weights.tolist()) == ([6e9, 3, 0], [0.5, 2, 0])
    for wrong in ("-1", "1.5", "", "inf", "many"):
        refused(f"label,x,n\n1,2,6\n0,1,{wrong}\n", "line 3", count="n")
    refused("label,x,n\n1,2,6\n0,1,1e16\n", "limit", count="n")


def test_filters(read, refused):
    text = "split,site,label,x\nTest,1,1,4\ntrain,1,maybe,lost\ntest,2,0,1\ntest,3,0,2\n"
    dataset = read(text, where=(("split", "test"), ("site", "1"), ("site", "3")))
    assert (cases(dataset), dataset.lines.tolist()) == ([(1, 4), (0, 2)], [2, 5])
    assert refused(text, "tset", "train", where=(("split", "tset"),)).topic == "filter"


def test_scores_keep_the_given_order_and_direction(read, refused):
    text = "label,a,b\n1,1,2\n0,3,4\n"
    dataset = read(text, scores=("b", "2"), lower=("A",))
    assert [(score.name, score.lower) for score in dataset.scores] == [("b", False), ("a", True)]
    assert values(dataset) == [2, 4]
    refused(text, '"c"', '"a", "b"', scores=("c",))
    refused(text, "direction", scores=("a",), lower=("b",))


def test_many_scores_are_asked_only_in_the_window(recipe):
    wide = recipe("label," + ",".join("abcdefghi") + "\n1" + ",2" * 9 + "\n0" + ",1" * 9 + "\n")
    assert len(load(wide).scores) == 9
    with pytest.raises(Question) as caught:
        load(wide, ask_when_many=True)
    assert (caught.value.topic, len(caught.value.values)) == ("scores", 9)


def test_folds_and_subgroups_are_in_natural_order(read):
    text = "label,x,f,site,sex\n1,1,Fold10,10,M\n0,2,Fold2,9,f\n1,3,fold2,9,m\n0,4,Fold2,,M\n"
    dataset = read(text, fold="f", by=("site", "sex"))
    assert (dataset.folds.names, dataset.folds.codes.tolist()) == (
        ("Fold2", "Fold10"),
        [1, 0, 0, 0],
    )
    assert dataset.groups.names == ("site=9, sex=f", "site=9, sex=M", "site=10, sex=M")
    assert dataset.groups.codes.tolist() == [2, 0, 1, -1]
    assert dataset.groups.codes.dtype == np.int32


@pytest.mark.parametrize("groups", [("AA", "Aa", "aa"), ("1.1", "1.10", "1.2")])
def test_groups_that_only_look_alike_stay_apart(read, groups):
    text = "label,x,g\n" + "".join(f"{at % 2},{at},{name}\n" for at, name in enumerate(groups))
    assert len(read(text, by=("g",)).groups.names) == 3


@pytest.mark.parametrize(
    "text",
    [
        "sex,group,score\n1,case,4\n0,control,1\n1,contrl,2\n0,case,5\n",
        "status,flag,score\n1,1,4\n0,0,1\n9,1,2\n1,0,5\n0,0,3\n",
    ],
)
def test_a_stray_value_does_not_hand_the_truth_to_another_column(refused, text):
    assert refused(text, "--truth").values == tuple(text.split(",")[:2])


def test_a_stray_value_far_down(refused, small_blocks):
    rows = (f"{9 if at == 1100 else at % 2},{at // 2 % 2},{at}\n" for at in range(1200))
    assert refused("status,flag,score\n" + "".join(rows)).values == ("status", "flag")


def test_a_rating_that_is_rarely_given_is_no_stray_value(read):
    assert names(read("ill,rating\n1,3\n1,2\n0,2\n0,1\n0,1\n")) == ["rating"]


def test_the_odd_label_is_the_one_blamed(refused):
    refused("label,x\n1,4\n-,3\n1,2\n0,1\n", '"-" on line 3')


def test_a_filter_on_the_truth(read):
    dataset = read("label,x\n1,4\n2,3\n0,1\n", where=(("label", "1"), ("label", "0")))
    assert cases(dataset) == [(1, 4), (0, 1)]


@pytest.mark.parametrize("header", ["Disease,Healthy", "Disease,Others"])
def test_class_columns_with_the_name_of_a_truth(refused, header):
    refused(f"{header}\n5,1\n6,2\n3,4\n7,\n", "--positive-column")


@pytest.mark.parametrize("roles", [{}, {"scores": ("prediction",)}])
def test_the_default_output_of_weka_is_a_confidence(read, roles):
    rows = "1,1:well,1:well,,0.9\n2,2:sick,2:sick,,0.8\n3,2:sick,1:well,+,0.6\n"
    text = "inst#,actual,predicted,error,prediction\n" + rows
    assert read(text, positive=("2:sick",), **roles).scores[0].values.tolist() == [0.1, 0.8, 0.4]


@pytest.mark.parametrize(("positive", "scores"), [("1:well", [0.9, 0.3]), ("2:sick", [0.1, 0.7])])
def test_wekas_distribution_gives_the_score_of_the_positive_class(read, positive, scores):
    rows = "1,1:well,1:well,,*0.9,0.1\n2,2:sick,2:sick,,0.3,*0.7\n"
    dataset = read("inst#,actual,predicted,error,distribution,\n" + rows, positive=(positive,))
    assert (len(dataset.scores), values(dataset)) == (1, scores)
