"""Columns that are not taken for scores, and what is said of them."""

import numpy as np
import pytest

from tests.tables.samples import names, values

RANDOM = np.random.default_rng(0)
TRUTH = RANDOM.integers(0, 2, 60).tolist()
GRADES = RANDOM.binomial(6, 0.4, 60).tolist()
RESTARTS = [*range(20), *range(25), *range(15)]


def beside(name, cells, truth=TRUTH):
    rows = (f"{y},{at / 7},{cell}\n" for at, (y, cell) in enumerate(zip(truth, cells, strict=True)))
    return f"label,s,{name}\n" + "".join(rows)


@pytest.mark.parametrize("name", ["Index", "index", "IDX", ""])
def test_a_clinical_index_is_a_score(read, name):
    assert values(read(beside(name, GRADES)), 1) == GRADES
    assert values(read(beside(name, map(float, GRADES))), 1) == GRADES


@pytest.mark.parametrize("cells", [sorted(GRADES), sorted(GRADES)[::-1]])
def test_a_sorted_index_is_a_score(read, cells):
    assert values(read(beside("Index", cells)), 1) == cells


@pytest.mark.parametrize(
    "cells",
    [
        RANDOM.permutation(200)[:60].tolist(),
        sorted(RANDOM.permutation(200)[:60].tolist()),
        RESTARTS,
        [n for n in [*range(9)] * 12 if RANDOM.random() < 0.7][:60],
        sorted(RANDOM.integers(0, 20, 60).tolist()),
    ],
    ids=["shuffled", "filtered", "restarting", "restarting and filtered", "exploded"],
)
def test_the_indices_of_pandas_are_row_numbers(read, cells):
    dataset = read(beside("index", cells))
    assert (names(dataset), dataset.notices) == (["s"], ())


@pytest.mark.parametrize(
    ("name", "cells"),
    [("index", RESTARTS), ("index", [*range(6)] * 10), ("Index", range(100, 160))],
)
def test_doubtful_row_numbers_get_a_notice(read, name, cells):
    dataset = read(beside(name, RANDOM.permutation(cells)))
    assert names(dataset) == ["s"]
    assert f'row numbers, not for scores: "{name}"' in dataset.notices[0]


def test_cases_that_are_drawn_again_and_again_are_row_numbers(read):
    drawn = np.random.default_rng(1).integers(0, 20, 60)
    assert names(read(beside("index", drawn, drawn % 2))) == ["s"]


@pytest.mark.parametrize("name", ["S.No", "Sl. No.", "Study No", "Hospital Number", "Record"])
def test_more_names_for_cases(read, name):
    assert names(read(beside(name, range(60)))) == ["s"]


@pytest.mark.parametrize("name", ["Copy number", "SNO", "PT", "Update", "Seed mass"])
def test_measurements_with_like_names(read, name):
    assert names(read(beside(name, GRADES))) == ["s", name]


@pytest.mark.parametrize(
    "name", ["labs_complete", "redcap_repeat_instance", "filter_$", "seed", "Visit date"]
)
def test_bookkeeping(read, name):
    dataset = read(beside(name, GRADES))
    assert (names(dataset), name in dataset.notices[0]) == (["s"], True)
    assert names(read(beside(name, GRADES), scores=(name,))) == [name]


@pytest.mark.parametrize("header", [",,", ",Mean,0.4"])
def test_sums_at_the_side_of_a_sheet(read, header):
    assert names(read(beside(header, [",SD,0.2", ",p,0.03", *[",,"] * 58]))) == ["s"]


def test_a_flag_named_rep_is_no_repeat(read, refused):
    dataset = read(beside("rep", [grade % 2 for grade in GRADES]))
    assert (names(dataset), dataset.clusters, '"rep"' in dataset.notices[0]) == (["s"], None, True)
    refused(beside("rep", [0] * 30 + [1] * 30, TRUTH[:30] * 2), "2 repeats")


@pytest.mark.parametrize("form", ["{}.5 ng/ml", "1:{}"])
def test_text_around_numbers_is_named(read, refused, form):
    cells = [form.format(at) for at in range(60)]
    assert "text around its numbers" in read(beside("x", cells)).notices[0]
    rows = (f"{y},{cell}\n" for y, cell in zip(TRUTH, cells, strict=True))
    refused("label,x\n" + "".join(rows), '"x" has text around its numbers', cells[0])


def test_a_list_that_is_no_score_is_named(read):
    assert "has a list" in read(beside("box", ['"[25,75]"'] * 60)).notices[0]
