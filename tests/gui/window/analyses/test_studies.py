import numpy as np
from PySide6.QtWidgets import QLineEdit

from rocviewer.figures.model.marks import Dots, Line, Ribbon
from tests.datasets import text_of
from tests.gui.window.user import CTRL, titles
from tests.studies.test_follow_up import followed, slow_auc
from tests.studies.test_readers import TRUTH, long, ratings, slow_p


def set_horizons(user, text):
    user.menu("Analyse", "Horizons")
    user.type(user.dialog.findChild(QLineEdit), text)
    user.button("OK")


def test_times_and_events_are_asked_about_and_then_followed(user, tmp_path):
    table = followed()
    path = tmp_path / "a.csv"
    path.write_text(text_of(years=table["time"], status=table["status"] // 2, a=table["a"]))
    user.drop(path)
    user.button("Yes, “years” is the follow-up time")
    user.button("By 1, 3, 5 years")
    user.click(user.dialog.ok)
    assert user.graph == [f"a.csv: a at {time}" for time in ("1 year", "3 years", "5 years")]
    set_horizons(user, "1,5")
    assert "Put a space" in user.dialog.error.text.text()
    user.button("Cancel")
    set_horizons(user, "8 2.5, 3")
    assert user.graph == [f"a.csv: a at {time} years" for time in (2.5, 3, 8)]
    wanted = [slow_auc(table, "a", time, (0, 1)) for time in (2.5, 3, 8)]
    user.tab(user.plot.tabs, "Over time")
    marks = {type(mark): mark for mark in user.plot.figure.first.marks}
    assert np.allclose(marks[Dots].y, wanted) and len(marks[Ribbon].x) > 10
    time, area = marks[Line].path.x[-1], marks[Line].path.y[-1]
    assert np.isclose(area, slow_auc(table, "a", time, (0, 1)))
    user.select("a.csv: a at 3 years")
    user.press("Ctrl+R", user.lists.graph)
    path.write_text(path.read_text() + "30,0,0.5\n")
    user.window.reloading.reload(user.workspace.document.datasets[0])
    user.settle()
    kept = [(one.series.horizon, one.series.lower) for one in user.workspace.document.curves]
    assert kept == [(2.5, True), (3, True), (8, True)]
    assert "Follow-up" in titles(user.tables.tabs)


def last_p(user):
    user.tab(user.tables.tabs, "Readers")
    columns = {column.key: cells for column, cells in user.tables.view.rows.sheet.by_column()}
    return columns["p"][-1]


def test_a_reader_study_is_asked_about(user, tmp_path):
    (path := tmp_path / "a.csv").write_text(text_of(**long(scores := ratings())))
    user.drop(path)
    user.button("A reader study: average over “reader”")
    user.click(user.dialog.ok)
    assert user.graph[0] == (
        "a.csv: test=0 (5)",
        ["Mean of readers", *(f"Reader {n}" for n in range(4))],
    )
    assert "Obuchowski–Rockette" in user.curve.interval.toolTip()
    assert np.isclose(last_p(user), slow_p(*scores))
    assert sum("Single readers (4)" in str(entry) for entry in user.legend) == 2


def test_a_column_for_each_reader_and_an_algorithm(user, tmp_path):
    scores = ratings()[0]
    columns = dict(zip(("ann", "bo", "cy", "machine"), scores, strict=True))
    (path := tmp_path / "a.csv").write_text(text_of(label=TRUTH, **columns))
    user.drop(path)
    user.select("a.csv: ann")
    for name in ("bo", "cy", "machine"):
        user.select(f"a.csv: {name}", CTRL)
    user.menu("Analyse", "Average as readers")
    user.workspace.select(user.workspace.document.curves[-1].key)
    user.settle()
    user.menu("Analyse", "Set against the other readers")
    assert np.isclose(last_p(user), slow_p(scores[:3], np.tile(scores[3], (3, 1))))


def test_the_examples_open_with_their_studies(user):
    user.menu("File", "Open an example", "Follow-up time")
    set_horizons(user, "2, 4")
    user.press("Ctrl+A", user.lists.graph)
    user.menu("Analyse", "Combine markers")
    user.button("OK")
    curves = user.workspace.document.curves
    assert [curve.series.horizon for curve in curves] == [2, 4] * 3
    assert curves[0].style.colour == curves[1].style.colour != curves[2].style.colour
    user.menu("File", "Open an example", "A panel of markers")
    assert "Cross-validated" in user.question
    user.menu("File", "Open an example", "A reader study")
    assert last_p(user) < 0.05
