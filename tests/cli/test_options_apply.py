"""No option is passed over in silence."""

from pathlib import Path

import pytest

from rocviewer.analysis.cache import Results
from rocviewer.api.choices import has_choices
from rocviewer.api.inputs import read_document
from rocviewer.api.options import COMPUTING, DRAWING
from rocviewer.api.request import Request
from rocviewer.cli.arguments import parse
from rocviewer.document import edits
from rocviewer.document.project import open_project, save_project
from rocviewer.option import by_name

NEED_CASES = [
    *("--ci wald", "--level 90", "--replicates 100", "--at-specificity 0", "--precision-ci"),
    *("--at-sensitivity 0.5", "--proportions exact", "--margin 0.1", "--lr-bands auto"),
    *("--measure bedroc", "--binormal", "--log-screened", "--best-of-name"),
    *("--pairing paired", "--compare auc", "--test delong", "--reference 1", "--cutoff youden"),
    *("--cutoff-from 1", "--honest", "--cost-fp 2", "--cost-fn 0", "--utility 1 0 1 0"),
    *("--prevalence 0.1", "--period day", "--one-vs-one", "--band", "--hull all", "--iso-cost"),
    *("--log-scores", "--rates cost", "--view scores", "--probability p"),
    *("--combine fpr", "--log fpr", "--fit-on fpr=0", "--algorithm x"),
    *("--against best", "--slices", "--cutoff-marks plain"),
]
SUIT_POINTS = ["--partial-fpr 0 0.1", "--partial-tpr 0.9 1", "--log-fpr", "--legend-measure eer"]
CLASSES = "classes.csv --class-score x=x --class-score y=y --class-score z=z --no-softmax"


def test_every_option_is_tried_here():
    tried = {words.split()[0][2:].replace("-", "_") for words in NEED_CASES + SUIT_POINTS}
    assert tried == by_name([*COMPUTING, *DRAWING]).keys()


@pytest.mark.parametrize("words", NEED_CASES)
def test_ready_made_points_name_what_needs_cases_once(run, words):
    flag = words.split()[0]
    refused = flag in (
        "--reference",
        "--cutoff-from",
        "--honest",
        *("--combine", "--log", "--fit-on", "--algorithm"),
        "--period",
        "--view",
        "--probability",
    )
    said = run(f"plot points.csv {words} -o out.svg", code=2 * refused, remarks=True)
    # --combine names columns, so the file is read as cases, and is refused by its name.
    subject = "points.csv" if flag == "--combine" else flag
    assert said.startswith(f"rocviewer: {subject}") and said.count("\n") == 1


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("points.csv --ci wald --cutoff 1 --prevalence 0.1", "--ci, --cutoff and --prevalence"),
        ("a.txt --test permutation", "two curves"),
        ("a.txt points.csv --pairing paired", "two curves"),
        ("risk.csv --score p --fold ward --test bootstrap", "two curves"),
        (f"{CLASSES} --reference 1", "not compared"),
        ("a.txt --one-vs-one", "--class-score"),
        ("risk.csv --positive-column p --negative-column q --truth label", "--truth had no"),
        (f"{CLASSES} --positive x", "--positive had no"),
        ("a.txt --honest --cutoff 14", "--cutoff youden"),
        ("a.txt --cutoff youden --cutoff-from 1", "two curves"),
    ],
)
def test_what_the_data_cannot_use_is_named(run, words, said):
    assert said in run(f"report {words}", remarks=True)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("a.txt --period month", "--time"),
        ("risk.csv --score p --time q --period month", "batches"),
        ("a.txt --honest", "--cutoff"),
        ("risk.csv --lower q --cutoff youden --cutoff-from p", "the other way"),
    ],
)
def test_what_cannot_be_done_is_refused(run, words, said):
    assert said in run(f"report {words}", code=2)


@pytest.mark.parametrize(
    ("words", "unused"),
    [
        ("report a.txt", "--cost-fn 5"),
        ("report a.txt --cutoff youden", "--cost-fn 5"),
        ("report a.txt --cutoff utility --format json", "--cost-fn 5"),
        ("report a.txt --cutoff cost", "--utility 5 0 1 0"),
        ("report a.txt", "--replicates 500"),
        ("report a.txt", "--sheet 2"),
        ("report a.txt --format csv", "--cutoff youden"),
        ("report a.txt b.txt --table summary", "--test permutation"),
        ("report a.txt --table thresholds", "--level 90"),
        ("report a.txt --table summary", "--points"),
        ("report a.txt --format json", "--table summary"),
        ("plot a.txt -o out.svg", "--ci bootstrap"),
        ("plot a.txt -o out.svg", "--log-scores"),
        ("plot a.txt -o out.svg --view scores", "--band"),
    ],
)
def test_what_the_output_does_not_show_is_named(run, words, unused):
    assert run(f"{words} {unused}") == run(words)
    assert f"{unused.split()[0]} had no effect" in run(f"{words} {unused}", remarks=True)


@pytest.mark.parametrize(
    "words",
    [
        *(f"plot points.csv {words} -o out.svg" for words in SUIT_POINTS),
        "report a.txt points.csv --cutoff cost --cost-fn 5 --prevalence 0.1 --ci wald --level 90",
        "report a.txt --separator tab --header-line 1 --encoding utf-8",
        "report a.txt b.txt --test permutation --replicates 100 --points",
        "report a.txt --cutoff youden --cost-fn 5 --format json",
        "report a.txt --replicates 500 --cost-fn 5 --keep-ids -o later.rocproj",
        f"report {CLASSES} --one-vs-one",
        "plot a.txt --truth 2 --ci wald --legend-content intervals --iso-cost --cost-fp 2 --dpi 72"
        " -o a.png",
    ],
)
def test_what_has_an_effect_passes_without_remark(run, words):
    assert run(words, remarks=True) == ""


def test_the_dpi_of_a_vector_file_is_named(run):
    assert "--dpi had no effect" in run("plot a.txt --dpi 300 -o out.svg", remarks=True)


def test_the_window_keeps_settings_for_files_to_come():
    request = Request(*parse(["points.csv", "--prevalence", "0.1"])[1:])
    assert read_document(Results(), request, pytest.fail).settings.stakes.prevalence == 0.1


def test_a_default_that_is_spelt_out_is_applied_to_a_project_in_the_window():
    assert not has_choices(parse(["work.rocproj"])[2])
    for words in ("--level 95", "--ci default", "--test delong", "--at-specificity 0"):
        assert has_choices(parse(["work.rocproj", *words.split()])[2])


def test_pairing_overrides_the_answers_in_a_project(run, report):
    run("report a.txt b.txt -o work.rocproj")
    project = Path("work.rocproj")
    save_project(edits.answer_all_pairings(open_project(project), False), project)
    assert report("work.rocproj")["comparisons"][0]["paired"] is False
    assert report("work.rocproj --pairing paired")["comparisons"][0]["paired"] is True
