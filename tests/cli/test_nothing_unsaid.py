"""Every output says what the truth is, passes on the notices, and fails without a traceback."""

import csv
import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import fastexcel
import pytest

from rocviewer.analysis.monitoring import periods
from rocviewer.cli.main import main
from tests.datasets import text_of

TWO_VALUES = "has only two values"
BOTH = "n.csv --score fine --score coarse"
CLASSES = "--class-score x=x --class-score y=y --class-score z=z --no-softmax"


@pytest.fixture(autouse=True)
def noticed():
    table = text_of(
        outcome=[1, 0] * 4, fine=[9, 1, 8, 2, 3, 4, 7, 5], coarse=[2, 1, 2, 1, 1, 1, 2, 2]
    )
    Path("n.csv").write_text(table)


def notes():
    return fastexcel.read_excel("t.xlsx").load_sheet("Notes").to_polars().rows()


def test_summary_names_the_truth_and_marks_the_row_with_a_notice(run):
    fine, coarse = csv.DictReader(io.StringIO(run(f"report {BOTH} --format csv")))
    assert fine["Truth column"] == coarse["Truth column"] == "outcome"
    assert fine["Notice"] == "" and TWO_VALUES in coarse["Notice"]
    rows = run(f"report {BOTH} --table summary").splitlines()[2:4]
    assert [row.endswith("!") for row in rows] == [False, True]
    assert "Notice" not in run("report a.txt")


@pytest.mark.parametrize(
    "command",
    [
        "report --format csv",
        "report -o t.csv",
        "report -o t.xlsx",
        "report --table compare",
        "plot -o f.svg",
    ],
)
def test_notices_reach_standard_error_once(run, command):
    assert run(f"{command} {BOTH}", remarks=True).count(TWO_VALUES) == 1
    assert "below 0.5" in run(f"{command} {BOTH} --lower fine", remarks=True)


@pytest.mark.parametrize(
    "command", ["report --format csv --points", "report --table summary", "plot -o out.svg"]
)
def test_an_output_with_no_room_for_the_truth_says_which_it_took(run, command):
    assert "The truth is column “TrueCleavage?”" in run(f"{command} a.txt", remarks=True)
    assert run(f"{command} a.txt --truth 2", remarks=True) == ""


@pytest.mark.parametrize("table", ["", "--table compare"])
def test_the_notes_sheet_has_the_truth_and_the_notices(run, table):
    run(f"report {BOTH} {table} -o t.xlsx")
    rows = notes()
    truth, notice = (note for about, note in rows if about == "n.csv")
    assert "“outcome”" in truth and TWO_VALUES in notice


@pytest.mark.parametrize(("name", "doubted"), [("swab", False), ("predicted", True)])
def test_a_yes_no_test_in_words_is_not_taken_for_a_predicted_class(run, name, doubted):
    Path("w.csv").write_text(text_of(outcome=[1, 1, 0] * 4, **{name: ["pos", "neg", "neg"] * 4}))
    said = run(f"report w.csv --score {name} --order neg --order pos --format csv", remarks=True)
    assert (TWO_VALUES in said) == doubted


def test_text_and_json_name_the_truth_of_every_curve(run, report):
    assert "“outcome”" in run(f"report {BOTH}")
    assert {
        curve["truth"] for curve in report("classes.csv --truth label " + CLASSES)["curves"]
    } == {"label"}


def test_too_many_periods_are_never_dropped_unsaid(run, report, monkeypatch):
    monkeypatch.setattr(periods, "MOST_PERIODS", 3)
    asked, why = "risk.csv --score p --time day --period day", "there are 8 periods"
    assert why in run(f"report {asked}") and why in run(f"report {asked} --table periods", 2)
    assert why in report(asked)["curves"][0]["not_estimable"]["periods"]
    assert why in run(f"report {asked} -o t.xlsx", remarks=True)
    assert why in str(notes())
    run(f"report {asked} -o r.html")
    page = Path("r.html").read_text("utf-8")
    assert why in page and "followed by day" not in page


class Failing(io.RawIOBase):
    def __init__(self, code):
        self.code = code

    def writable(self):
        return True

    def write(self, content):
        if code := self.code:
            self.code = 0
            raise OSError(code, os.strerror(code))
        return len(content)


@pytest.mark.parametrize(
    ("fault", "code"), [(errno.EPIPE, 0), (errno.EINVAL, 0), (errno.ENOSPC, 2)]
)
@pytest.mark.parametrize("form", ["text", "json", "csv"])
def test_standard_output_may_be_closed_or_full(capsys, monkeypatch, fault, code, form):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Failing(fault)))
    assert main(["report", "a.txt", "--format", form]) == code
    assert ("not written in full" in capsys.readouterr().err) == bool(code)


@pytest.mark.parametrize("line", ["report a.txt", "plan --auc 0.8", "report --help", "--version"])
def test_no_command_minds_a_reader_that_has_gone(line):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "rocviewer", *line.split()]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a device that is always full")
def test_a_full_disk_gets_one_line_even_as_python_exits():
    with Path("/dev/full").open("wb") as full:
        command = [sys.executable, "-m", "rocviewer", "report", "a.txt"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and len(done.stderr.splitlines()) == 1


def test_wildcards_are_expanded_where_the_shell_leaves_them(run, report):
    Path("[1]").mkdir()
    for name in ("b.txt", "A.txt", "~$A.txt"):
        Path("[1]", name).write_text(Path("a.txt").read_text("utf-8"))
    assert [curve["name"] for curve in report("[1]/*.txt")["curves"]] == ["A.txt", "b.txt"]
    assert "*.tsv: no file has such a name" in run("report *.tsv", 2)
