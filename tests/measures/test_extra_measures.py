import numpy as np
import pytest
from scipy.stats import norm

from rocviewer.analysis.cache import Results
from rocviewer.document.extra_measure import ExtraMeasure, read_measure
from rocviewer.figures.layout.deviate_ticks import deviate_ticks
from rocviewer.figures.model.marks import Line
from rocviewer.figures.views.catalogue import VIEWS
from rocviewer.figures.views.scene import Scene
from tests.datasets import dataset, document_of
from tests.gui.window.user import titles

EVERY = "--measure logauc --measure eer --measure ef=5% --measure bedroc=80.5 --measure binormal"


def test_measures_come_in_the_order_asked_each_inside_its_interval(report):
    measures = report(f"study.csv {EVERY}")["curves"][0]["measures"]
    assert [m["name"] for m in measures] == ["logauc", "eer", "ef=0.05", "bedroc=80.5", "binormal"]
    assert all(one["value_ci"][0] <= one["value"] <= one["value_ci"][1] for one in measures)


@pytest.mark.parametrize("kind", ["eer", "ef", "bedroc", "logauc"])
def test_curves_are_compared_by_the_value_that_is_shown(report, kind):
    asked = "--measure ef=0.1" * (kind == "ef")
    found = report(f"study.csv --score new --score poor {asked} --compare {kind} --replicates 400")
    (pair,) = found["comparisons"]
    values = [curve["measures"][0]["value"] for curve in found["curves"]]
    assert [pair["first_value"], pair["second_value"]] == pytest.approx(values)
    low, high = pair["difference_ci"]
    assert pair["p"] < 0.05 and low < pair["difference"] < high and low * high > 0


@pytest.mark.parametrize("text", ["auc", "eer=1", "ef=0", "ef=100", "ef=x%", "ef=", "bedroc=-1"])
def test_a_measure_that_makes_no_sense_is_refused(text):
    with pytest.raises(ValueError, match=r"is not|takes"):
        read_measure(text)


def test_ready_made_points_have_an_equal_error_rate(report, tmp_path):
    (tmp_path / "points.csv").write_text("fpr,tpr\n0,0\n0.2,0.8\n1,1\n")
    eer, bedroc = report("points.csv --measure eer --measure bedroc")["curves"][0]["measures"]
    assert (eer["value"], eer["value_ci"], bedroc["value"]) == (pytest.approx(0.2), None, None)


def test_a_project_keeps_them_and_a_report_explains_them(run, report, tmp_path):
    words = f"study.csv {EVERY} --lr-bands 0,1 --margin 0.1 --cutoff 0.5"
    run(f"report {words} -o a.rocproj")
    assert report("a.rocproj") == report(words)
    run("report a.rocproj --further-view det --further-view enrichment -o a.html")
    page = (tmp_path / "a.html").read_text("utf-8")
    for part in ("Truchon", "Mysinger", "Dorfman", "McNemar", "margin", "trade-off", "screened"):
        assert part in page


def test_the_views_draw_the_rates_of_each_threshold(study):
    truth, scores = study["label"], study["new"]
    scene = Scene(Results(), document_of(dataset(label=truth * 1, new=scores)))
    called = scores >= np.sort(scores)[-50]
    det, gains = (
        next(m.path for m in VIEWS[key].build(scene).first.marks if type(m) is Line and m.handle)
        for key in ("det", "enrichment")
    )
    rates = called[~truth].mean(), 1 - called[truth].mean()
    assert (det.x[50], det.y[50]) == pytest.approx(norm.ppf(rates))
    assert (gains.x[50] / gains.x_unit, gains.y[50] / gains.y_unit) == (0.25, called[truth].mean())


@pytest.mark.parametrize("span", [(-6, 0.5), (-2.4, 2.4), (-1.3, -1.28), (-900, -800), (6.5, 9)])
def test_a_tick_of_deviates_names_its_percentage(span):
    for choice in deviate_ticks(*span):
        for place, name in choice:
            assert 100 * norm.cdf(place) == pytest.approx(float(name.replace("−", "-")), rel=1e-3)


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("--view det", "EER 0."),
        ("--view enrichment --measure bedroc --log-screened", "BEDROC(20) 0."),
        ("--legend-measure logauc --legend-content intervals", "logAUC 0."),
        ("--binormal", "Binormal AUC 0."),
    ],
)
def test_a_figure_file_has_the_measure_in_its_legend(run, tmp_path, words, text):
    assert not run(f"plot study.csv --truth label {words} -o a.svg", remarks=True)
    assert text in (tmp_path / "a.svg").read_text("utf-8")


def test_nothing_shows_in_the_window_until_it_is_asked_for(user, tmp_path):
    user.drop(tmp_path / "study.csv")
    assert not {"det", "enrichment", "measures"} & {*user.plot.tabs.keys, *user.tables.tabs.keys}
    user.menu("View", "Enrichment")
    user.tab(user.plot.tabs, "ROC")
    assert "enrichment" in user.plot.tabs.keys and "DET" not in titles(user.plot.tabs)
    user.menu("Analyse", "Measure", "More measures")
    user.pick(user.choice("In the legend"), "Equal error")
    user.fill("1%; 5%")
    tops = ExtraMeasure("ef", 0.01), ExtraMeasure("ef", 0.05)
    assert user.workspace.document.settings.measures == (ExtraMeasure("eer"), *tops)
    assert user.tables.current == "measures" and "det" in user.plot.tabs.keys
    assert user.legend[0] == f"new EER {user.table[0][1]}"


def test_a_precision_out_of_reach_is_said(run, tmp_path):
    (tmp_path / "a.csv").write_text("label,score\n0,4\n1,3\n0,2\n1,1\n")
    for form in ("text", "json", "csv"):
        said = run(f"report a.csv --cutoff precision=0.9 --format {form}", remarks=form == "csv")
        assert "No threshold reaches a precision of 0.9" in said
