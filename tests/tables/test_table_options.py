import argparse

import pytest
from msgspec.structs import fields

from rocviewer.cli.table_options import add_table_options, recipes
from rocviewer.tables.problems import InputError
from rocviewer.tables.recipe import Layout, Recipe, Roles


def parsed(line, files=("a",)):
    parser = argparse.ArgumentParser()
    add_table_options(parser)
    return recipes(list(files), parser.parse_args(line.split()))


def test_no_options_leave_everything_open():
    assert parsed("", ["a", "b"]) == [Recipe("a"), Recipe("b")]


def test_every_field_has_an_option():
    (recipe,) = parsed(
        "--truth t --positive + --negative - --truth-limit >1 --score a --score b --lower b "
        "--positive-column p --negative-column q --id i --count n --weight w --cluster c "
        "--independent --fold f --by g --time d --month-first --where s=a=b --class-score cat=p "
        "--other-text rank --order low --labels y.csv --no-id "
        "--sheet 2 --separator tab --decimal comma --header-line 0 --encoding cp1252"
    )
    unset = [f.name for f in fields(Roles) if getattr(recipe.roles, f.name) == f.default]
    assert unset == ["year_first"]  # which cannot go with --month-first
    assert parsed("--year-first")[0].roles == Roles(year_first=True)
    assert parsed("--year-last")[0].roles == Roles(year_first=False)
    assert (recipe.roles.scores, recipe.roles.where) == (("a", "b"), (("s", "a=b"),))
    assert (recipe.layout, recipe.labels_file) == (Layout("\t", ",", 0, "cp1252", "2"), "y.csv")


def test_hash_rows_apply_to_the_labels_too():
    (recipe,) = parsed("--hash-rows data --labels y.csv")
    assert recipe.layout == recipe.second_layout == Layout(hash_rows="data")


def test_class_files():
    assert parsed("--positive-file p --negative-file n", []) == [Recipe("p", negative_file="n")]
    with pytest.raises(InputError, match="other class"):
        parsed("--positive-file p")


@pytest.mark.parametrize("line", ["--where split", "--separator ::", "--header-line x"])
def test_malformed_values(line):
    with pytest.raises(SystemExit):
        parsed(line)
