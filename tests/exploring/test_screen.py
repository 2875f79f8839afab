import json
from unittest.mock import patch

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import false_discovery_control

import rocviewer
from rocviewer.cli.main import main
from rocviewer.stats.auc.inference import auc_inference
from rocviewer.stats.auc.screen import benjamini_hochberg, delong_moments, far_tail_p, marker_areas
from rocviewer.stats.core.sample import Sample
from rocviewer.stats.core.tally import tally

CELLS = st.sampled_from([np.nan, -np.inf, np.inf, 0, 1, 2, 3]) | st.floats(-5, 5)


@pytest.mark.parametrize("long", [1, 1000])
@settings(max_examples=60, deadline=None)
@given(arrays(float, (4, 30), elements=CELLS, fill=st.nothing()), st.integers(1, 29))
def test_many_markers_at_once_are_each_marker_alone(long, scores, positives):
    truth = np.arange(30) < positives
    with patch("rocviewer.stats.auc.screen._LONG", long):
        found = marker_areas(delong_moments(scores, truth), 0.9)
    for at, own in enumerate(scores):
        sample = Sample(own[~np.isnan(own)], truth[~np.isnan(own)])
        shown = found.auc[at], found.low[at], found.high[at], found.p[at]
        if len(set(sample.positive)) < 2:
            assert np.isnan(shown).all()
            continue
        one = auc_inference(sample, tally(sample), 0.9)
        wanted = one.auc, one.interval.low, one.interval.high, one.p_chance
        assert shown == pytest.approx(wanted, abs=1e-9)


def test_q_is_benjamini_and_hochbergs():
    p = np.random.default_rng(0).random(50) ** 3
    q = benjamini_hochberg(np.r_[np.nan, p])
    assert np.isnan(q[0]) and q[1:] == pytest.approx(false_discovery_control(p))


@pytest.mark.parametrize("weighted", [False, True])
def test_q_finds_nothing_where_a_small_class_is_merely_the_more_spread(weighted):
    truth = np.arange(208) < 8
    values = np.random.default_rng(3).normal(size=(400, 208)) * np.where(truth, 2, 1)
    values[0] += 12 * truth
    frame = {f"gene{at}": own for at, own in enumerate(values)} | {"label": truth * 1}
    design = {"weight": "w"} if weighted else {}
    frame |= {"w": np.full(208, 2.0)} if weighted else {}
    ranking = rocviewer.report(frame, screen=True, **design)["screen"]
    assert sum(benjamini_hochberg(np.array([one["p"] for one in ranking])) < 0.05) > 1
    assert [one["score"] for one in ranking if one["q"] < 0.05] == ["gene0"]


@pytest.mark.parametrize(
    ("m", "n", "markers", "plain"),
    [
        (20, 40, 30, True),
        (20, 41, 3, False),
        (30, 120, 30, True),
        (30, 121, 20, True),
        (30, 121, 21, False),
    ],
)
def test_q_is_plain_unless_a_small_class_faces_a_far_larger(m, n, markers, plain):
    truth = np.arange(m + n) < m
    values = np.random.default_rng(0).normal(size=(markers, m + n)) + 0.5 * truth
    areas = marker_areas(delong_moments(values, truth), 0.95)
    assert np.array_equal(far_tail_p(areas), areas.p) == plain


def wide(markers=260, rows=80):
    chance, truth = np.random.default_rng(1), np.arange(rows) % 2
    values = chance.normal(size=(markers, rows)) + chance.normal(size=(markers, 1)) * truth
    genes = {f"gene{at}": own.round(2) for at, own in enumerate(values)}
    frame = pl.DataFrame({"sample_id": [f"s{at}" for at in range(rows)], **genes, "label": truth})
    row = pl.int_range(pl.len())
    return frame.with_columns(
        pl.when(row % 7 > 0).then("gene130").alias("gene130"),
        pl.when(pl.col("label") == 1).then("gene131").alias("gene131"),
        site=pl.when(row % 3 == 0).then(pl.lit("A")).otherwise(pl.lit("B")),
    )


def as_curves(source, ranking, **options):
    """The same markers as curves have the same numbers."""
    lower = [one["score"] for one in ranking if one["direction"] == "lower"]
    names = [one["score"] for one in ranking]
    curves = rocviewer.report(source, score=names, lower=lower or None, **options)["curves"]
    for one, curve in zip(ranking, curves, strict=True):
        assert [one["auc"], *one["auc_ci"], one["p"], one["positives"]] == pytest.approx(
            [curve["auc"], *curve["auc_ci"], curve["p_chance"], curve["positives"]]
        )


WRITERS = {
    "plain.csv": lambda frame, path: frame.write_csv(path, null_value="NA"),
    "quoted.csv": lambda frame, path: frame.write_csv(path, quote_style="always"),
    "tabs.txt": lambda frame, path: frame.write_csv(path, separator="\t", line_terminator="\r\n"),
    "comma.csv": lambda frame, path: frame.write_csv(path, separator=";", decimal_comma=True),
    "typed.parquet": lambda frame, path: frame.write_parquet(path),
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_wide_file_however_it_is_saved(tmp_path, name):
    WRITERS[name](wide(), path := tmp_path / name)
    ranking = rocviewer.report(path, screen=True, where="site=B")["screen"]
    *usable, last = ranking
    assert len(ranking) == 260 and (last["score"], last["auc"]) == ("gene131", None)
    areas = [round(one["auc"], 9) for one in usable]
    assert areas == sorted(areas, reverse=True) and areas[-1] >= 0.5
    tried = [one for one in usable if one["score"] in ("gene0", "gene129", "gene130", "gene259")]
    as_curves(path, tried, where="site=B")


@pytest.mark.parametrize(
    ("cell", "answer"), [("<0.1", {"other_text": "rank"}), ("-999", {"missing": -999})]
)
def test_an_odd_cell_among_the_markers_is_read_as_in_a_curve(tmp_path, cell, answer):
    frame = wide().with_columns(pl.col("gene140").cast(pl.String))
    frame[50, "gene140"] = cell
    frame.write_csv(path := tmp_path / "w.csv")
    with pytest.raises(rocviewer.InputError, match="gene140"):
        rocviewer.report(path, screen=True)
    ranking = rocviewer.report(path, screen=True, **answer)["screen"]
    as_curves(path, [one for one in ranking if one["score"] == "gene140"], **answer)


def test_weights_and_clusters_hold():
    frame = wide(132).select("label", "gene1", "gene130", w=1 + pl.int_range(80) % 3)
    frame = frame.with_columns(ward=pl.int_range(80) // 4)
    options = {"weight": "w", "cluster": "ward"}
    as_curves(frame, rocviewer.report(frame, screen=True, **options)["screen"], **options)


def test_the_command_writes_the_ranking_or_graphs_the_best(tmp_path, capfd):
    wide().write_csv(path := tmp_path / "w.csv")
    for name in ("r.json", "r.csv", "r.txt", "r.xlsx", "r.html"):
        assert main(["report", str(path), "--screen", "-o", str(tmp_path / name)]) == 0
    first = json.loads((tmp_path / "r.json").read_text("utf-8"))["screen"][0]["score"]
    assert pl.read_csv(tmp_path / "r.csv", infer_schema=False)["Marker"][0] == first
    assert first in (tmp_path / "r.txt").read_text("utf-8").splitlines()[2]
    assert "A screen of 260 markers on the same data" in (tmp_path / "r.html").read_text("utf-8")
    assert main(["report", str(path), "--screen", "--by", "site"]) == 2
    assert "--where" in capfd.readouterr().err


def test_the_best_of_a_frame_are_plotted(tmp_path):
    best = rocviewer.report(wide(132), screen=True)["screen"][0]["score"]
    with pytest.warns(UserWarning, match="flatters the AUC"):
        rocviewer.plot(wide(132), output=tmp_path / "f.svg", screen=True)
    assert best in (tmp_path / "f.svg").read_text("utf-8")
