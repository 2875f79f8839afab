import csv
import io
import re
import subprocess
import sys

import pytest

from rocviewer.figures.views.catalogue import VIEWS
from tests.datasets import text_of


def test_a_pops_file(report):
    (curve,) = report("a.txt --points")["curves"]
    facts = ("name", "positive", "direction", "positives", "negatives", "excluded", "auc", "grade")
    assert [curve[key] for key in facts] == ["a.txt", "+", "higher", 3, 5, 0, 0.9, "Excellent"]
    assert curve["auc_se"] == pytest.approx(0.12018504251546633)
    assert curve["auc_ci"] == pytest.approx([0.39649510019800654, 0.991954303035466])
    thresholds = [point["threshold"] for point in curve["points"]]
    assert thresholds == [24, 22.375, 20.375, 16.75, 13, 11.75, 4.5, -3]
    assert [point["tp"] for point in curve["points"]] == [0, 1, 2, 2, 3, 3, 3, 3]


def test_two_pops_files_pair_by_site(report):
    (pair,) = report("a.txt b.txt")["comparisons"]
    assert (pair["first"], pair["second"], pair["paired"], pair["cases"]) == (
        "a.txt",
        "b.txt",
        True,
        8,
    )
    assert (pair["statistic"], pair["p"]) == pytest.approx((0.7548294124240688, 0.5025304243410506))
    assert report("a.txt b.txt --pairing unpaired")["comparisons"][0]["paired"] is False


def test_what_cannot_be_estimated_is_null_with_its_reason(report, tmp_path):
    (tmp_path / "odd.csv").write_text("label,s\n1,inf\n0,1\n0,-inf\n")
    (curve,) = report("odd.csv --points --cutoff youden")["curves"]
    assert curve["auc_se"] is None
    assert "one positive" in curve["not_estimable"]["auc_se"]
    assert [point["threshold"] for point in curve["points"]] == [None, 1.5, 0.5, None]
    assert curve["cutoffs"][0]["not_estimable"]["lr_positive"] == "it is infinite"


def test_tied_cutoffs_are_all_listed(report, run, tmp_path):
    (tmp_path / "tie.csv").write_text("label,s\n1,2\n1,4\n0,1\n0,3\n")
    cutoffs = report("tie.csv --cutoff youden")["curves"][0]["cutoffs"]
    assert [one["threshold"] for one in cutoffs] == [3.5, 1.5]
    assert "2 cut-offs tie: 4, 2" in run("report tie.csv --cutoff youden")


def test_a_cutoff_chosen_on_one_curve_is_applied_to_the_other(report):
    first, second = report("a.txt b.txt --cutoff youden --cutoff-from a.txt")["curves"]
    (own,), (borrowed,) = first["cutoffs"], second["cutoffs"]
    assert (own["threshold"], own["origin"]) == (20.375, "chosen on this data")
    assert (borrowed["threshold"], borrowed["origin"]) == (20, "chosen on a.txt")
    assert (borrowed["tp"], borrowed["fp"]) == (0, 0)


def test_the_text_says_where_each_cutoff_came_from(run):
    text = run("report a.txt b.txt --cutoff youden --cutoff-from a.txt")
    assert "Cut-off: ≥ 20 (Youden's J, chosen on this data)." in text
    assert "Cut-off: ≥ 20 (chosen on a.txt)." in text


def test_utilities_choose_what_their_costs_choose(report):
    by_cost, by_utility = (
        report(f"a.txt {words}")["curves"][0]["cutoffs"][0]["threshold"]
        for words in ("--cutoff cost --cost-fn 9", "--cutoff utility --utility 5 0 1 -4")
    )
    assert by_cost == by_utility == 13


def test_folds_and_periods_stand_under_their_curve(report):
    (curve,) = report("risk.csv --score p --fold day")["curves"]
    assert (curve["name"], curve["fold_mean_auc"], len(curve["folds"])) == ("risk.csv", None, 8)
    periods = report("risk.csv --score p --time day --period month --cutoff 0.5")["curves"][0][
        "periods"
    ]
    assert [(one["start"], one["auc"], one["sensitivity"]) for one in periods] == [
        ("2026-01-01", 0.75, 1.0),
        ("2026-02-01", 1.0, 0.5),
    ]


def test_csv_has_full_precision_and_names_the_curve_of_each_point(run):
    (row,) = csv.DictReader(io.StringIO(run("report a.txt --format csv").lstrip("\ufeff")))
    assert float(row["Standard error"]) == pytest.approx(0.12018504251546633, rel=1e-14)
    rows = list(csv.reader(io.StringIO(run("report a.txt b.txt --format csv --points"))))
    assert [row[0] for row in rows[1:]] == ["a.txt"] * 8 + ["b.txt"] * 9


def test_only_a_csv_file_starts_with_a_byte_order_mark(run, tmp_path):
    printed = run("report a.txt b.txt --format csv --points")
    run("report a.txt b.txt --points -o points.csv")
    assert (tmp_path / "points.csv").read_text("utf-8") == f"\ufeff{printed}"


def test_subgroups_are_listed_though_the_first_has_one_class(run, tmp_path):
    table = text_of(site=list("aabbbb"), label=[0, 0, 1, 0, 1, 0], score=[1, 2, 6, 3, 5, 4])
    (tmp_path / "sites.csv").write_text(table)
    shown = run("report sites.csv --by site --cutoff youden --table subgroups")
    assert "site=a" in shown and "site=b" in shown


def test_a_cutoff_that_cannot_be_resampled_says_why(run, tmp_path):
    (tmp_path / "two.csv").write_text("label,score\n1,0.9\n0,0.1\n")
    words = "report two.csv --cutoff youden --honest --replicates 100 --table cutoffs --format csv"
    titles, cells = csv.reader(io.StringIO(run(words)))
    column = next(at for at, title in enumerate(titles) if re.match("Threshold.*CI low", title))
    assert cells[column].startswith("not estimable: ")


def test_a_narrow_partial_range_is_named_with_its_digits(run):
    words = "--partial-tpr 0.9999999 1 --compare partial --replicates 100 --table compare"
    assert "0.9999999–1" in run(f"report a.txt b.txt {words}")


def test_no_two_columns_of_a_csv_table_have_one_title(run):
    table = run("report risk.csv --score p --by ward --cutoff 0.5 --format csv --table subgroups")
    assert table.startswith("Cut-off of,Curve,")


def test_the_points_of_a_long_curve_are_all_in_the_json(report, tmp_path):
    rows = "".join(f"{row % 2},{row},{-row}\n" for row in range(70_000))
    (tmp_path / "long.csv").write_text(f'label,"""points"": []",q\n{rows}')
    first, second = report("long.csv --points")["curves"]
    assert [point["tp"] + point["fp"] for point in first["points"]] == list(range(70_001))
    assert (first["score"], second["points"][1]["threshold"]) == ('"points": []', -0.5)


def test_a_project_reports_what_its_files_did_and_needs_them_no_more(run, report, tmp_path):
    words = "a.txt b.txt --cutoff youden --level 90 --partial-fpr 0 0.4 --replicates 200"
    direct = report(words)
    run(f"report {words} -o work.rocproj")
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).unlink()
    assert report("work.rocproj") == direct
    assert report("work.rocproj --level 0.95")["level"] == 0.95
    assert "already have their roles" in run("report work.rocproj --lower PoPSScore", code=2)


@pytest.mark.parametrize(
    ("name", "start"),
    [("r.html", b"<!"), ("r.xlsx", b"PK"), ("r.json", b"{"), ("r.txt", b"a.txt")],
)
def test_the_suffix_chooses_the_format(run, tmp_path, name, start):
    run(f"report a.txt -o {name}")
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize("view", sorted(VIEWS.keys() - {"over-time"}))  # tests/studies plots it
def test_every_view_is_plotted(run, tmp_path, view):
    followed = "--truth label --follow-up q --horizon 0.5" if view == "over-time" else "--time day"
    run(f"plot risk.csv {followed} --cutoff youden --view {view} -o out.svg")
    # The follow-up time takes the second score, and a lone curve is named with its file.
    label = r">risk\.csv: p\b" if view == "over-time" else r">p\b"
    assert re.search(label, (tmp_path / "out.svg").read_text("utf-8"))


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("report gone.csv", "gone.csv"),
        ("report", "FILE"),
        ("report a.txt -o a.txt", "source"),
        ("report a.txt -o r.doc", ".xlsx"),
        ("report a.txt --format json -o r.xlsx", "Leave out --format"),
        ("report a.txt --partial-fpr 0.5 0.1", "--partial-fpr"),
        ("report a.txt --prevalence 5", "between 0 and 1"),
        ("report a.txt --cutoff best", "a rule or a number"),
        ("report a.txt --cutoff nan", "a rule or a number"),
        ("report a.txt --cost-fp -1", "not negative"),
        ("report a.txt --replicates 3", "100 to"),
        ("report a.txt b.txt --reference c.txt", "a.txt"),
        ("report a.txt b.txt --compare partial", "--partial-fpr"),
        ("report a.txt b.txt --compare sensitivity", "--at-specificity"),
        ("report a.txt b.txt --cutoff-from 1", "--cutoff"),
        ("report a.txt --table periods", "does not apply"),
        ("plot a.txt -o out.bmp", ".pdf"),
        ("plot a.txt --view calibration -o out.png", "0 to 1"),
    ],
)
def test_refusals_name_the_cause(run, words, said):
    assert said in run(words, code=2)


def test_a_notice_about_one_score_stands_beside_that_curve_alone(report, tmp_path):
    (tmp_path / "two.csv").write_text("label,p,q\n1,3,3\n0,1,1\n1,4,4\n0,n.d.,2\n0,2,0\n")
    first, second = report("two.csv --other-text omit")["curves"]
    assert (len(first["notices"]), second["notices"]) == (1, [])


def test_the_question_about_text_covers_every_score(run, tmp_path):
    (tmp_path / "two.csv").write_text("label,p,q\n1,3,3\n0,1,<0.5\n1,4,4\n0,n.d.,2\n0,2,1\n")
    said = run("report two.csv", code=2)
    assert all(text in said for text in ("line 5", "n.d.", '"q"', "<0.5", "--other-text"))


def test_a_name_cannot_steer_the_terminal(run, tmp_path):
    (tmp_path / "odd.csv").write_text('label,"\x9b2Jp",q\n1,2,2\n0,1,1\n', "utf-8")
    assert "\x9b" not in run("report odd.csv")


@pytest.mark.parametrize("words", ["report a.txt b.txt", "plot a.txt -o out.pdf"])
def test_qt_is_never_imported(words):
    code = (
        f"import sys; from rocviewer.cli.main import main; assert main({words.split()}) == 0; "
        "assert not {'PySide6', 'pyqtgraph'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
