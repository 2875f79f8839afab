import math
import os

import numpy as np
import pytest
from msgspec.structs import replace
from sklearn.metrics import roc_auc_score

from rocviewer.analysis.cache import Results
from rocviewer.analysis.comparing.comparisons import comparisons
from rocviewer.analysis.exploring import offshoots, values
from rocviewer.analysis.measures.areas import area_of
from rocviewer.document import edits
from rocviewer.document.cutoff import Cutoff
from rocviewer.document.data.columns import contrast_of, read_columns
from rocviewer.document.data.replacing import replace_data
from rocviewer.document.data.rereading import chosen_in, found_again
from rocviewer.document.project import open_project, save_project
from rocviewer.errors import InputError
from rocviewer.progress import unwatched
from rocviewer.tables.conditions import read_condition
from rocviewer.tables.load import load
from rocviewer.tables.recipe import Recipe
from tests.datasets import document_of, text_of

STAGES = {"IA": "I", "IB": "I", "II": "II"}


def column(data, name):
    return read_columns(data, [name])[name]


def chosen(document, *texts):
    conditions = tuple(map(read_condition, texts))
    chosen = [(column(document.datasets[0], conditions[0].column), conditions)]
    return offshoots.add_offshoots(document, offshoots.of_cases(document.curves, chosen, "x"))[0]


def split(document, name, parts):
    made = offshoots.of_subgroups(document.curves, column(document.datasets[0], name), parts)
    return offshoots.add_offshoots(document, made)[0]


def against_benign(document):
    sides = (values.among("diagnosis", [value]) for value in "32")
    contrast = contrast_of(column(document.datasets[0], "diagnosis"), *sides, ("PDAC", "benign"))
    return offshoots.add_offshoots(document, offshoots.of_classes(document.curves, contrast))[0]


def areas(document):
    return [area_of(Results(), curve.source).auc for curve in document.curves]


def auc(columns, rows, score="a", negative=1):
    rows = rows & np.isin(columns["diagnosis"], [3, negative])
    return pytest.approx(roc_auc_score(columns["diagnosis"][rows] == 3, columns[score][rows]))


def pairs(document):
    found, labels = comparisons(Results(), document), document.labels()
    return {(labels[one.first.key], labels[one.second.key]): one.outcome for one in found.pairs}


def test_chosen_cases_are_new_curves_that_take_over_the_cutoff(data, columns):
    before = edits.change(document_of(data), [1], cutoff=Cutoff("youden"))
    after = chosen(before, "age>=55")
    assert after.curves[:2] == before.curves
    assert areas(after)[2:] == [auc(columns, columns["age"] >= 55, score) for score in "ab"]
    assert [curve.cutoff for curve in after.curves[2:]] == [Cutoff("youden"), None]
    assert chosen(after, "age>=55") == after
    assert {pair: one.paired for pair, one in pairs(after).items()} == {
        ("a", "b"): True,
        ("a, x", "b, x"): True,
    }


def test_a_column_of_one_class_leaves_the_other_whole(data, columns):
    document = against_benign(chosen(document_of(data), "stage=IA", "stage=IB"))
    early = np.isin(columns["stage"], ["IA", "IB", ""])
    assert areas(document)[2] == auc(columns, early)
    assert areas(document)[6] == auc(columns, early, negative=2)


def test_other_rows_of_a_filtered_file_line_up(recipe, columns):
    data = load(replace(recipe, roles=replace(recipe.roles, where=(("sex", "F"),))))
    rows = (columns["sex"] == "F") & (columns["age"] < 60)
    assert areas(chosen(document_of(data), "age<60"))[2] == auc(columns, rows)


def test_bands(data, columns):
    document = split(document_of(data), "age", values.bands("age", "70, 55"))
    assert [one.name for one in document.curves[2:5]] == ["age < 55", "55 ≤ age < 70", "age ≥ 70"]
    band = np.digitize(columns["age"], [55, 70])
    assert areas(document)[2:5] == [auc(columns, band == at) for at in range(3)]
    for text in ("", "old", "55,70"):
        with pytest.raises(ValueError, match="Type"):
            values.bands("age", text)


def test_a_day_that_was_chosen_by_its_midnight_is_still_found(tmp_path):
    days = ["2026-03-01"] * 4 + ["2026-03-02"] * 4
    (path := tmp_path / "a.csv").write_text(text_of(label=[0, 1] * 4, a=range(8), day=days))
    day = column(load(Recipe(str(path))), "day")
    assert day.meeting([read_condition("day!=2026-03-01 00:00:00")]).tolist() == [
        *[False] * 4,
        *[True] * 4,
    ]


def test_nothing_is_compared_across_both_model_and_subgroup(data, recipe):
    document = split(document_of(data), "sex", values.merged("sex", {"F": "F", "M": "M"}))
    assert {pair: one.paired for pair, one in pairs(document).items()} == {
        ("a", "b"): True,
        ("a by sex: F", "a by sex: M"): False,
        ("a by sex: F", "b by sex: F"): True,
        ("a by sex: M", "b by sex: M"): True,
        ("b by sex: F", "b by sex: M"): False,
    }
    on_loading = load(replace(recipe, roles=replace(recipe.roles, by=("sex",))))
    assert len(pairs(document_of(on_loading))) == 4


def test_stages_are_tested_with_their_controls_in_common(data, columns):
    document = split(document_of(data), "stage", values.merged("stage", STAGES))
    result = pairs(document)["a by stage: I", "a by stage: II"].result
    controls = columns["a"][columns["diagnosis"] == 1]
    wins = [
        (np.sign(columns["a"][np.isin(columns["stage"], own)][:, None] - controls) + 1) / 2
        for own in (["IA", "IB"], ["II"])
    ]
    parts = [wins[0].mean(1), wins[1].mean(1), wins[0].mean(0) - wins[1].mean(0)]
    error = math.sqrt(sum(part.var(ddof=1) / len(part) for part in parts))
    assert result.statistic == pytest.approx((wins[0].mean() - wins[1].mean()) / error)
    assert "shared negatives" in result.method.name


def test_saving_and_reloading(data, recipe, path, columns, tmp_path):
    document = against_benign(split(document_of(data), "stage", values.merged("stage", STAGES)))
    save_project(document, tmp_path / "p.rocproj")
    opened = open_project(tmp_path / "p.rocproj")
    assert areas(opened) == areas(document)
    assert pairs(opened).keys() == pairs(document).keys()

    later = {name: cells[:30:-1] for name, cells in columns.items()}
    path.write_text(text_of(**later))
    old, new = opened.datasets[0], load(recipe)
    again = found_again(chosen_in(opened, old), new, unwatched)
    reloaded = replace_data(opened, old, new, chosen=again)
    assert [one.full_name for one in reloaded.curves] == [one.full_name for one in opened.curves]
    assert areas(reloaded)[-1] == auc(later, np.isin(later["stage"], ["II", ""]), "b", 2)


def test_adding_a_subgroup_role_keeps_the_overall_curves(data, recipe):
    before = edits.change(document_of(data), [1], name="Mine", cutoff=Cutoff("youden"))
    new = load(replace(recipe, roles=replace(recipe.roles, by=("sex",))))
    after = replace_data(before, data, new, revised=True)
    assert (after.curves[0].name, after.curves[0].cutoff) == ("Mine", Cutoff("youden"))
    assert len(after.curves) == 6


def test_a_source_that_has_changed_or_is_gone_is_named(data, path):
    os.utime(path, (1, 1))
    assert column(data, "sex").categories.names == ("F", "M")
    path.write_text(path.read_text("utf-8").replace("F", "M"))
    with pytest.raises(InputError, match="changed since it was loaded"):
        column(data, "sex")
    path.unlink()
    with pytest.raises(InputError, match="no longer at"):
        column(data, "sex")
