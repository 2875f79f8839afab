"""A list of scores in a cell gives a column for each place, however it is spelt."""

import json

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rocviewer.tables.formats.frames import cell_text
from rocviewer.tables.readers.vectors import _split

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
