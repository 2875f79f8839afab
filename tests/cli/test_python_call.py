"""`rocviewer.report` gives what the command line prints."""

import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import rocviewer


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        ("a.txt", {}, "a.txt"),
        (
            [Path("a.txt"), "b.txt"],
            {"cutoff": "youden", "level": 90},
            "a.txt b.txt --cutoff youden --level 90",
        ),
        ("a.txt", {"points": True, "cutoff": 14, "honest": False}, "a.txt --points --cutoff 14"),
        ("points.csv", {"points": True, "ci": None}, "points.csv --points"),
        (
            "risk.csv",
            {"score": ["p", "q"], "partial_fpr": (0, 0.2), "precision_ci": True},
            "risk.csv --score p --score q --partial-fpr 0 0.2 --precision-ci",
        ),
        ("risk.csv", {"score": "p", "where": {"ward": "A"}}, "risk.csv --score p --where ward=A"),
    ],
)
def test_files_give_the_json_of_the_command(report, data, options, words):
    assert rocviewer.report(data, **options) == report(words)


@pytest.mark.parametrize("kind", [dict, pd.DataFrame, pl.DataFrame])
def test_a_table_in_memory_gives_the_numbers_of_its_file(report, kind):
    table = kind(pl.read_csv("risk.csv").to_dict(as_series=False))
    found, wanted = (
        rocviewer.report(table, score=["p", "q"]),
        report("risk.csv --score p --score q"),
    )
    for ours, theirs in zip(found["curves"], wanted["curves"], strict=True):
        assert ours == theirs | {"name": f"data: {theirs['score']}", "files": []}
    assert found["comparisons"][0]["p"] == wanted["comparisons"][0]["p"]


@pytest.mark.parametrize(
    ("data", "options", "said"),
    [
        ("none.csv", {}, "no such file"),
        ([], {}, "no file"),
        (5, {}, "data"),
        ("a.txt", {"levl": 0.9}, "no such option"),
        ("a.txt", {"level": 5}, "not a level"),
        ("a.txt", {"partial_fpr": 0.2}, "expected 2"),
        ("a.txt", {"ci": "exact"}, "invalid choice"),
        ("a.txt", {"honest": "yes"}, "True or False"),
        ("a.txt", {"score": "none"}, "none"),
    ],
)
def test_bad_input_raises_one_exception(data, options, said):
    with pytest.raises(rocviewer.InputError, match=said):
        rocviewer.report(data, **options)


def test_an_option_with_no_effect_is_a_warning():
    with pytest.warns(UserWarning, match="--replicates had no effect"):
        rocviewer.report("a.txt", replicates=500)


def test_it_loads_no_qt_and_importing_the_package_loads_nothing_slow():
    code = (
        "import sys, rocviewer; assert 'numpy' not in sys.modules; rocviewer.report('a.txt'); "
        "assert not {'PySide6', 'matplotlib', 'pandas'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_examples_of_the_manual_run(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    page = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")
    examples, names = re.findall(r"```python\n(.*?)```", page, re.S), {}
    for example in examples:
        exec(example, names)
    assert len(examples) > 5 and Path("precision.pdf").read_bytes().startswith(b"%PDF")
    assert names["window"].wait(30) is not None


def test_a_figure_is_the_file_of_the_command_and_a_notebook_can_show_it(run):
    run("plot a.txt b.txt --band --no-grid -o command.svg")
    figure = rocviewer.plot(["a.txt", "b.txt"], "call.svg", band=True, grid=False)
    assert Path("call.svg").read_bytes() == Path("command.svg").read_bytes()
    picture, size = figure._repr_png_()
    assert picture.startswith(b"\x89PNG") and 300 < size["width"] < 600
    with pytest.raises(rocviewer.InputError, match=r"must end in \.pdf"):
        figure.save("figure.gif")


def test_the_message_is_that_of_the_command(run):
    with pytest.raises(rocviewer.InputError) as refusal:
        rocviewer.report("a.txt", period="month")
    assert run("report a.txt --period month", code=2) == f"rocviewer: {refusal.value}\n"


def test_the_window_gets_the_table_and_the_options_and_no_file(monkeypatch, tmp_path):
    """`report` stands in for the window, which reads its arguments in the same way."""
    start, before = subprocess.Popen, set(tmp_path.rglob("*"))
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setenv("TMPDIR", str(tmp_path))

    def reporting(words, **options):
        words = [*words[:4], "report", *words[4:], "--format=json"]
        return start(words, stdout=subprocess.PIPE, **options)

    table = pd.read_csv("risk.csv")
    options = {"score": ["p", "q"], "partial_fpr": (0, 0.5), "cutoff": -1e-3, "precision_ci": True}
    wanted = rocviewer.report(table, **options)
    monkeypatch.setattr(subprocess, "Popen", reporting)
    with rocviewer.show(table, **options).stdout as printed:
        assert json.load(printed) == wanted
    assert set(tmp_path.rglob("*")) == before


def test_the_window_does_not_open_for_bad_input(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    with pytest.raises(rocviewer.InputError, match="no such file"):
        rocviewer.show("none.csv")


@pytest.mark.parametrize(
    "words",
    [
        "--truth label --truth ward",
        "--level 90 --level 95",
        "--positive-file a.txt --positive-file b.txt --negative-file b.txt",
    ],
)
def test_an_option_of_one_value_is_not_given_two(run, words):
    assert "more than once" in run(f"report risk.csv {words}", code=2)


def test_an_array_of_no_dimension_is_one_value():
    assert rocviewer.report("a.txt", level=np.array(0.9))["level"] == 0.9


def test_a_frame_with_labels_in_a_file_has_its_other_columns():
    Path("labels.csv").write_text("id,label\n" + "".join(f"P{n},{n % 2}\n" for n in range(40)))
    table = {"id": [f"P{n}" for n in range(40)], "score": range(40), "site": [*"aabb"] * 10}
    found = rocviewer.report(table, labels="labels.csv", slices=True)
    assert {(one["column"], one["value"]) for one in found["slices"]} == {
        ("site", "a"),
        ("site", "b"),
    }


def test_what_pads_the_shorter_class_is_no_missing_score():
    frame = pd.DataFrame({"ill": [1.0, 2, 3, 4.5], "well": [0.5, 2.5, None, None]})
    [curve] = rocviewer.report(frame, positive_column="ill", negative_column="well")["curves"]
    assert (curve["negatives"], curve["excluded"]) == (2, 0)
