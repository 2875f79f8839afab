import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.metrics import roc_auc_score

import rocviewer
from rocviewer.cli.main import main


def table(rows=3000, seed=0, shift=2.0):
    """Made up. The model fails in region r4, and three odd cases have a region to themselves."""
    chance = np.random.default_rng(seed)
    truth, region = chance.integers(0, 2, rows), chance.choice([f"r{n}" for n in range(6)], rows)
    score = (chance.normal(size=rows) + truth * np.where(region == "r4", shift / 2, shift)).round(1)
    truth[:3], score[:3], region[:3] = (1, 0, 0), (0.9, 1.0, 0.5), "r9"
    size = np.where(chance.random(rows) < 0.1, np.nan, chance.gamma(2, 30, rows).round(1))
    names = [f"case{n}" for n in range(rows)]
    columns = {"label": truth, "score": score, "region": region, "size": size, "note": names}
    return pl.DataFrame(columns, nan_to_null=True)


def slices(data, **options):
    return rocviewer.report(data, score="score", slices=True, **options)["slices"]


@pytest.mark.parametrize("weighted", [False, True])
def test_each_slice_has_the_numbers_of_its_own_cases(weighted):
    frame = table().with_columns(w=1 + pl.int_range(3000) % 4 if weighted else 1)
    found = slices(frame, cutoff=1, **({"weight": "w"} if weighted else {}))
    assert {one["column"] for one in found} == {"region", "size"} and len(found) == 12
    frame_rows = pd.DataFrame(frame.to_dict(as_series=False))
    for one in found:
        value, column = one["value"].replace("≤", "<=").replace("≥", ">="), one["column"]
        if column == "size":
            rows = frame_rows.query("size != size" if value == "(blank)" else value)
        else:
            rows = frame_rows[frame_rows["region"] == value]
        called, ill = rows["score"] >= 1, rows["label"] == 1
        assert one["auc"] == pytest.approx(
            roc_auc_score(ill, rows["score"], sample_weight=rows["w"])
        )
        assert one["sensitivity"] == pytest.approx(np.average(called[ill], weights=rows["w"][ill]))
        assert (one["positives"], one["negatives"]) == (ill.sum(), (~ill).sum())


def test_evidence_ranks_a_large_weak_slice_above_a_tiny_bad_one():
    found = slices(table())
    assert min(found, key=lambda one: one["auc"])["value"] == "r9"
    assert [one["value"] for one in found if one["flagged"]] == [found[0]["value"]] == ["r4"]


def test_noise_is_seldom_flagged_even_where_a_good_model_has_wrong_labels():
    def flagged(seed):
        chance = np.random.default_rng(seed)
        truth = chance.random(1500) < 0.15
        score = chance.normal(size=1500) + 3.5 * (truth ^ (chance.random(1500) < 0.02))
        noise = {f"c{n}": chance.choice([f"v{at}" for at in range(n)], 1500) for n in (3, 10, 40)}
        return any(one["flagged"] for one in slices({"label": truth, "score": score, **noise}))

    assert sum(map(flagged, range(30))) <= 3


def test_the_table_and_the_methods(tmp_path, capfd):
    table().write_csv(path := tmp_path / "t.csv")
    command = ["report", str(path), "--score", "score", "--slices"]
    assert main([*command, "--table", "slices"]) == 0
    assert capfd.readouterr().out.splitlines()[2].split()[:3] == ["region", "=", "r4"]
    assert main([*command, "-o", str(tmp_path / "r.html")]) == 0
    assert "with Holm" in (tmp_path / "r.html").read_text("utf-8")
