"""Every shape of table gives the same numbers however it is saved, and survives damage."""

import operator
import random
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from msgspec.structs import replace

import rocviewer
from rocviewer.document.data.columns import column_names, read_columns
from rocviewer.tables.dataset import Dataset
from rocviewer.tables.load import load
from tests.fuzz.draws import condition, seeds
from tests.fuzz.reports import assert_same_numbers, check_report
from tests.tables.test_fuzz import SCRAPS, damaged
from tests.wear.formats import WRITERS
from tests.wear.samples import samples

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

_PACKAGES = ".sav", ".dta", ".sas7bdat", ".xpt"
_IN_ORDER = "in order.npy", "cases in columns.tsv", "by class.csv"
_RESHAPED = *_IN_ORDER, "ratings.csv", "events.csv"
_LIMITS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_FRAMES = (
    dict,
    pd.DataFrame,
    lambda table: pd.DataFrame(table).convert_dtypes(),
    lambda table: pd.DataFrame(table, dtype=object),
    lambda table: pd.DataFrame(table, dtype="category"),
    lambda table: pl.DataFrame(table, strict=False),
    lambda table: {name: np.array(cells) for name, cells in table.items()},
)
_CHOICES = {"cutoff": "youden", "partial_fpr": (0, 0.5), "measure": ["eer"], "replicates": 100}


def report(sample, folder, **more):
    files, options = sample.write(folder)
    print(files, options, more)
    return rocviewer.report(files or None, **options | more)


def some_sample(chance, seed):
    """Each in its turn."""
    known = list(samples(chance).values())
    return known[seed * 5 % len(known)]


def in_any_format(chance, sample):
    """Packages limit the names of columns and the size of numbers. A bare array has no names."""
    plain = all(name.isidentifier() and len(name) <= 8 for name in sample.table)
    plain &= sample.name != "huge.feather"
    suffixes = [one for one in WRITERS if one != ".npy" and (plain or one not in _PACKAGES)]
    return replace(sample, name=Path(sample.name).stem + chance.choice(suffixes))


@pytest.mark.parametrize("seed", seeds(15))
def test_another_format_or_order_of_rows_gives_the_same_numbers(tmp_path, seed):
    chance = random.Random(seed)
    sample = some_sample(chance, seed)
    expected, table = report(sample, tmp_path, **_CHOICES), sample.table
    other = in_any_format(chance, sample)
    assert_same_numbers(report(other, tmp_path / "saved", **_CHOICES), expected)
    # The subgroups of the crowd are paired by the order of their truths.
    if sample.name not in (*_IN_ORDER, "crowd.parts"):
        rows = list(zip(*table.values(), strict=True))
        chance.shuffle(rows)
        shuffled = replace(
            sample, table=dict(zip(table, map(list, zip(*rows, strict=True)), strict=True))
        )
        found = report(shuffled, tmp_path / "shuffled", **_CHOICES)
        assert_same_numbers(found, expected, "files|honest")


@pytest.mark.parametrize("seed", seeds(8))
def test_a_table_in_memory_gives_the_numbers_of_its_file(tmp_path, seed):
    chance = random.Random(seed)
    sample = some_sample(chance, seed)
    files, options = sample.write(tmp_path)
    table = chance.choice(_FRAMES)(sample.table)
    found = rocviewer.report(table if files else None, **options)
    assert_same_numbers(found, report(sample, tmp_path))


@pytest.mark.parametrize("seed", seeds(1))
def test_each_column_of_each_shape_can_be_read_again_alone(tmp_path, seed):
    """As the window does to choose cases by it."""
    chance = random.Random(seed)
    for sample in samples(chance).values():
        data = load(in_any_format(chance, sample).recipe(tmp_path))
        for name in column_names(data)[-4:] if isinstance(data, Dataset) else ():
            assert len(read_columns(data, [name])[name].codes) == len(data.truth), (data.name, name)


@pytest.mark.parametrize("seed", seeds(30))
def test_odd_cells_or_bytes_give_a_sound_report_or_a_refusal(tmp_path, seed):
    chance = random.Random(seed)
    sample = some_sample(chance, seed)
    table = {name: list(cells) for name, cells in sample.table.items()}
    for _ in range(chance.choice((0, 1, 1, 3))):
        cells, start = chance.choice(list(table.values())), chance.choice((0, 1, 3))
        odd = chance.choice([None, 0, -1, 1e300, cells[0], chance.choice(SCRAPS)])
        stop = chance.choice((start + 1, start + 1, len(cells)))
        cells[start:stop] = [odd] * len(cells[start:stop])
    if chance.random() < 0.2:
        rows = chance.choice((1, 2, 3, 5))
        table = {name: cells[:rows] for name, cells in table.items()}
    if table != sample.table:
        suffix = chance.choice([".csv", ".csv", ".json", ".xlsx", ".parquet", ".jsonl", ".dat"])
        sample = replace(sample, name=Path(sample.name).stem + suffix)
    files, options = replace(sample, table=table).write(tmp_path)
    victim = chance.choice(sorted(path for path in tmp_path.rglob("*") if path.is_file()))
    if chance.random() < 0.4:
        victim.write_bytes(damaged(chance, victim.read_bytes()))
    print(files, options)
    data = chance.choice((files, files, files, table)) if files else None
    for given in (options, {name: options[name] for name in options if "file" in name}):
        try:
            check_report(rocviewer.report(data, **given, **_CHOICES, slices=True))
        except rocviewer.InputError as error:
            assert str(error).strip() and "\n" not in str(error)


@pytest.mark.parametrize("seed", seeds(15))
def test_conditions_choose_the_rows_that_python_would(tmp_path, seed):
    chance = random.Random(seed)
    sample = samples(chance)["markers.csv"]
    table = sample.table | {"dose": [chance.choice([None, -1.5, 0, 2]) for _ in sample.table["id"]]}
    where = [condition(chance, table) for _ in range(chance.randint(1, 3))]
    rows = [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]
    kept = [row for row in rows if _meets(row, where)]
    try:
        found = report(in_any_format(chance, replace(sample, table=table)), tmp_path, where=where)
    except rocviewer.InputError:
        assert len({row["label"] for row in kept}) < 2 or _names_no_row(rows, where)
        return
    chosen = replace(sample, table={name: [row[name] for row in kept] for name in table})
    assert_same_numbers(found, report(chosen, tmp_path), "files|honest")


@pytest.mark.parametrize("seed", seeds(15))
def test_a_condition_that_every_row_meets_changes_no_number(tmp_path, seed):
    chance = random.Random(seed)
    sample = some_sample(chance, seed)
    expected = report(sample, tmp_path)
    # A column that chooses rows is no score unasked, if there are others.
    scores = {curve.get("score") for curve in expected.get("curves", expected.get("screen"))}
    spared = scores if len(scores) > 1 and "score" not in sample.options else ()
    full = [name for name, cells in sample.table.items() if None not in cells]
    for name in [name for name in full if name not in spared][:6]:
        try:
            assert_same_numbers(report(sample, tmp_path, where=f"{name}!="), expected)
        except rocviewer.InputError as error:
            assert "there is no column" in str(error) and sample.name in _RESHAPED


def _parts(text):
    sign = next(one for one in ("!=", "<=", ">=", "=", "<", ">") if one in text)
    return text.partition(sign)


def _names_no_row(rows, where):
    equal = [text for text in where if _parts(text)[1] == "="]
    return any(not any(_meets(row, [text]) for row in rows) for text in equal)


def _meets(row, where):
    """Those with = on one column are alternatives."""
    equal, others = {}, []
    for column, sign, text in map(_parts, where):
        cell = row[column]
        value = text if isinstance(cell, str) else float(text) if text else None
        if sign == "=":
            equal.setdefault(column, []).append(cell == value)
        elif sign == "!=" or cell is None:
            others.append(sign == "!=" and cell != value)
        else:
            others.append(_LIMITS[sign](cell, value))
    return all(others) and all(map(any, equal.values()))
