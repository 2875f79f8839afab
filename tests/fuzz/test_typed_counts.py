"""A grid of counts gives the area of the numbers that were typed or pasted, or a refusal."""

import random

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication
from sklearn.metrics import roc_auc_score

from rocviewer.document.data.typed_counts import (
    MOST_IN_A_CELL,
    MOST_RATINGS,
    TypedCounts,
    dataset_of,
    typed_counts,
)
from rocviewer.document.project import open_project
from rocviewer.gui.dialogs.counts import CountsGrid
from tests.datasets import document_of
from tests.fuzz.draws import seeds
from tests.fuzz.reports import check_report, use

_COUNTS = {"": 0, "0": 0, "7": 7, " 30 ": 30, "1,200": 1200, "1 200": 1200, "007": 7}
_NO_COUNTS = "-1", "1.5", "1,5", "1.200", "x", "1e3", "12%", "²", "9" * 11


@pytest.mark.parametrize("seed", seeds(6))
def test_typed_counts_give_their_area_and_come_back(tmp_path, seed):
    chance = random.Random(seed)
    cells = [0, 0, 1, 2, 30, 999, chance.choice((7, MOST_IN_A_CELL))]
    size = chance.choice((2, 2, 3, 5, MOST_RATINGS))
    typed = TypedCounts("Typed", tuple(tuple(chance.choices(cells, k=2)) for _ in range(size)))
    counts = np.array(typed.rows)
    if not counts.sum(axis=0).all():
        with pytest.raises(ValueError, match="at least one row"):
            dataset_of(typed)
        return
    report = use(document_of(dataset_of(typed)), path := tmp_path / "p.rocproj")
    check_report(report)
    area = roc_auc_score([1, 0] * size, np.arange(size).repeat(2), sample_weight=counts.ravel())
    assert report["curves"][0]["auc"] == pytest.approx(area)
    assert typed_counts(open_project(path).datasets[0]) == typed


@pytest.mark.parametrize("seed", seeds(10))
def test_a_pasted_block_gives_its_counts_or_is_refused(qtbot, seed):
    chance = random.Random(seed)
    size, width = chance.choice((3, 5, MOST_RATINGS, MOST_RATINGS + 1)), chance.choice((2, 2, 2, 3))
    block = [["5", *chance.choices(list(_COUNTS), k=width - 1)] for _ in range(size)]
    if spoilt := chance.random() < 0.3:
        chance.choice(block)[chance.randrange(2)] = chance.choice(_NO_COUNTS)
    end = chance.choice(("\n", "\r\n"))
    QApplication.clipboard().setText("".join("\t".join(row) + end for row in block))
    qtbot.addWidget(grid := CountsGrid(()))
    grid.cells[0].paste()
    if spoilt or size > MOST_RATINGS or width > 2:
        with pytest.raises(ValueError, match="takes a whole number"):
            grid.rows()
    else:
        assert grid.rows() == tuple((5, _COUNTS[row[1]]) for row in block)
