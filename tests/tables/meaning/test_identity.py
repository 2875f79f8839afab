"""Ids, clusters and the repeats of cross-validation."""

import pytest

from tests.tables.samples import names

TRUTH = [1, 0, 0, 1, 1, 0, 1, 0, 0, 0, 1, 1]


def table(header, rows):
    return header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def repeated(header, cells):
    """Twelve cases in three folds, twice over."""
    rows = (
        (*cells(case + 1, (case + rep) % 3 + 1, rep), truth, case / 7)
        for rep in (1, 2)
        for case, truth in enumerate(TRUTH)
    )
    return table(f"{header},label,s", rows)


@pytest.mark.parametrize("name", ["rowIndex", ".row", "index", ""])
@pytest.mark.parametrize("roles", [{"fold": "Resample"}, {}])
def test_a_row_number_in_several_folds_is_a_cluster(read, name, roles):
    text = repeated(f"{name},Resample", lambda case, fold, rep: (case, f"Fold{fold}.Rep{rep}"))
    dataset = read(text, **roles)
    assert (dataset.clusters.tolist(), dataset.ids) == ([*range(12)] * 2, None)
    assert read(text, independent=True, **roles).clusters is None


@pytest.mark.parametrize("truth", [TRUTH, [1, 0] * 6])
def test_an_index_that_restarts_in_each_fold_is_not(read, truth):
    rows = ((at % 4, at // 4, label, at) for at, label in enumerate(truth))
    assert read(table("index,fold,label,s", rows), fold="fold").clusters is None


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("fold,who", lambda case, fold, rep: (f"Fold{fold}.Rep{rep}", f"c{case}")),
        ("fold,repeat,who", lambda case, fold, rep: (fold, rep, f"c{case}")),
        ("fold,rep,who", lambda case, fold, rep: (fold, rep - 1, f"c{case}")),
    ],
)
def test_repeats_with_nothing_to_name_the_cases_are_asked(refused, read, header, cells):
    text = repeated(header, cells)
    assert refused(text, "2 repeats", "--cluster", "--independent", fold="fold").topic == "repeats"
    assert read(text, fold="fold", cluster="who").clusters.max() == 11
    assert names(read(text, fold="fold", independent=True)) == ["s"]


def test_one_repeat_asks_nothing(read):
    text = repeated("fold,repeat", lambda case, fold, rep: (fold, rep))
    assert read(text, fold="fold", where=(("repeat", "2"),)).clusters is None
    assert read(text, fold="fold", by=("repeat",)).clusters is None
    assert names(read("label,repeat\n1,44\n0,17\n0,17\n")) == ["repeat"]


def test_the_folds_of_tidymodels(refused, read):
    text = table("id,.row,label,s", ((f"Fold{at % 3}", at, y, at) for at, y in enumerate(TRUTH)))
    assert refused(text, '--fold "id"').column == "id"
    for roles in ({"fold": "id"}, {"scores": ("s",)}):
        dataset = read(text, **roles)
        assert (dataset.clusters, dataset.ids) == (None, None)
    text = repeated("id,id2,.row", lambda case, fold, rep: (f"Repeat{rep}", f"Fold{fold}", case))
    assert refused(text, '--fold "id2"').column == "id2"
    for roles in ({"fold": "id2"}, {"scores": ("s",)}):
        assert read(text, **roles).cluster_column == ".row"


@pytest.mark.parametrize("step", [1, -1])
def test_the_cluster_does_not_depend_on_the_order_of_columns(read, step):
    rows = ((*(at // 12, at // 2)[::step], at % 2, at) for at in range(24))
    dataset = read(table(",".join(["site_id", "eye_id"][::step]) + ",label,s", rows))
    assert (dataset.cluster_column, dataset.id_column) == ("eye_id", "eye_id")


@pytest.mark.parametrize(("name", "kinds"), [("sample", ("serum", "plasma")), ("site_id", (1, 2))])
def test_a_handful_of_clusters_is_asked(refused, read, name, kinds):
    text = table(f"{name},label,s", ((kinds[at % 2], y, at) for at, y in enumerate(TRUTH)))
    assert refused(text, "--cluster", "--independent").column == name
    assert read(text, cluster=name).clusters.max() == 1
    assert read(text, independent=True).clusters is None


def test_eight_patients_of_three_rows_are_clusters_unasked(read):
    text = table("patient,label,s", ((at // 3, at % 2, at) for at in range(24)))
    assert read(text).clusters.max() == 7


def test_row_names_that_are_text_are_ids(read):
    text = '"","label","s"\n"{}",1,3\n"{}",0,1\n"{}",0,2\n'
    assert read(text.format("Ann", "Bob", "Cy")).ids.to_list() == ["Ann", "Bob", "Cy"]
    assert read(text.format(1, 2, 3)).ids is None
    assert read(text.format("Row0", "Row1", "Row2")).ids is None


def test_text_that_is_unique_in_each_subgroup_is_the_id(read):
    people = [("Ann", 1), ("Bob", 0), ("Cy", 0)]
    rows = [(name, "a", y, 1) for name, y in people] + [(n, "b", y, 2) for n, y in people[::-1]]
    text = table("name,model,label,s", rows)
    assert read(text, by=("model",)).id_column == "name"
    assert read(text, where=(("model", "b"),)).ids.to_list() == ["Cy", "Bob", "Ann"]
    assert (read(text).id_column, read(text, pool=True).ids) == ("name", None)


def test_decimals_under_a_blank_name_are_a_score(read):
    assert names(read("label,,s\n1,0.3,1\n0,0.1,2\n1,0.4,5\n")) == ["column 2", "s"]


def test_names_can_be_left_out(read, write):
    dataset = read("patient,label,s\nAnn,1,3\nAnn,1,4\nBob,0,1\n", no_id=True)
    assert (dataset.ids, dataset.id_column, dataset.clusters.tolist()) == (None, None, [0, 0, 1])
    labels = write("id,label\nBob,0\nAnn,1\n", "labels.csv")
    joined = read("id,s\nAnn,3\nBob,1\n", labels_file=labels, no_id=True)
    assert (joined.ids, joined.truth.tolist()) == (None, [1, 0])


@pytest.mark.parametrize("name", ["...1", "X", "level_0", "SUBJID", "USUBJID", "rowIndex"])
def test_more_columns_that_are_no_scores(read, name):
    assert names(read(f"{name},label,s\n1,1,5\n2,0,3\n3,0,4\n")) == ["s"]


@pytest.mark.parametrize("name", ["Index", "X", "...3"])
def test_scores_named_like_row_numbers(read, name):
    assert names(read(f"label,s,{name}\n1,5,1.5\n0,3,0.2\n0,4,1\n")) == ["s", name]
