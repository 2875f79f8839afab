"""A list of scores in a cell gives a column for each place, however it is spelt."""

import json

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rocviewer.cli.main import main
from rocviewer.tables.formats.frames import cell_text
from rocviewer.tables.readers.vectors import _parts, _split
from rocviewer.tables.table import Column

NUMBERS = st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=4)
WRAPPINGS = ["[{}]", "({})", " [[ {} ]] ", "array([{}], dtype=float32)", "DenseVector([{}])"]


@settings(max_examples=100, deadline=None)
@given(NUMBERS, st.sampled_from(WRAPPINGS), st.sampled_from([",", ", ", " ", "  ", "\n ", " , "]))
def test_every_spelling_gives_the_numbers(numbers, wrapping, gap):
    cell = wrapping.format(gap.join(map(str, numbers)))
    assert [float(place[0]) for place in _split(pl.Series([cell]), len(numbers))] == numbers


@pytest.mark.parametrize(
    "cell", ["[1,2,3]", "[1]", "1,2", "[1,2", "[1,x]", "[1,2] or so", "", None]
)
def test_what_is_no_list_of_two_numbers_stays_whole(cell):
    assert [place[0] for place in _split(pl.Series([cell]), 2)] == [cell, cell]


@settings(max_examples=100, deadline=None)
@given(NUMBERS, st.sampled_from([list, tuple, np.array, lambda cell: list(np.array(cell))]))
def test_a_list_in_memory_keeps_every_digit(numbers, held):
    assert json.loads(cell_text(held(numbers))) == numbers


def test_a_list_that_is_refused_is_quoted_as_python_shows_it():
    assert cell_text([np.nan, -np.inf, 0.5]) == "[nan,-inf,0.5]"


@pytest.mark.parametrize("row", [0, 5])
@pytest.mark.parametrize("failed", ["[nan,nan]", "[null,0.5]", "[-inf,0]", "timed out"])
def test_a_failed_row_is_named_and_no_other_column_takes_over(tmp_path, capsys, row, failed):
    rng = np.random.default_rng(0)
    lists = [f"[{1 - p},{p}]" for p in rng.random(40)]
    lists[row] = failed
    path = tmp_path / "model.csv"
    columns = {"label": [0, 1] * 20, "other_score": rng.random(40), "probability": lists}
    pl.DataFrame(columns).write_csv(path)
    assert main(["report", str(path)]) != 0
    assert f'line {row + 2}: "{failed}"' in capsys.readouterr().err


@pytest.mark.parametrize("row", [0, 5])
def test_one_pair_among_numbers_makes_no_column_of_lists(row):
    cells = [f"0.{digit}" for digit in range(10)]
    cells[row] = "(0.3, 0.7)"
    assert _parts(Column("score", cells)) == []
