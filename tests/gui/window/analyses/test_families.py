import pytest

from rocviewer.tables.recipe import Recipe, Roles
from tests.gui.window.user import titles

# The parts have an AUC of 1, of 1/4, and none.
ROWS = (
    "label,score,part,date\n"
    "1,8,x,2026-01-05\n1,7,x,2026-01-05\n0,2,x,2026-01-20\n0,1,x,2026-01-20\n"
    "1,5,y,2026-02-05\n1,3,y,2026-02-05\n0,6,y,2026-02-20\n0,4,y,2026-02-20\n"
    "0,0,z,2026-03-25\n"
)


@pytest.fixture
def split(user, write):
    def split(**roles):
        path = write("d.csv", ROWS)
        user.window.opening.open_recipes([Recipe(str(path), roles=Roles("label", **roles))])
        user.settle()
        return user

    return split


def test_a_family_is_one_entry_whose_members_move_alone(split):
    user = split(by=("part",))
    assert user.graph == [("d.csv (3)", ["part=x", "part=y", "part=z"])]
    assert user.legend == ["part=x AUC 1.000", "part=y AUC 0.250", "part=z no AUC"]
    user.select("part=y")
    user.button(">>")
    assert user.dont_graph == [("d.csv (1)", ["part=y"])]
    user.select("d.csv (2)")
    user.button(">>")
    assert not user.graph and len(user.dont_graph[0][1]) == 3
    user.select("d.csv (3)")
    user.button("<<")
    assert len(user.legend) == 3


def test_a_group_of_one_class_has_no_auc_and_no_cut_off(split):
    user = split(by=("part",))
    user.select("part=z")
    assert (
        user.curve.area.text() == "No AUC"
        and "no positive cases" in user.curve.notices.small_print.text()
    )
    assert user.cutoff.lack.isVisible()


def test_subgroups_share_one_cut_off(split):
    user = split(by=("part",))
    user.tab(user.tables.tabs, "Subgroups")
    assert "Choose a cut-off" in user.tables.note.text()
    user.pick(user.cutoff.rule, "Youden")
    assert user.cutoff.threshold.text() == "5"
    user.tab(user.tables.tabs, "Subgroups")
    assert [(row[0], row[1], row[3]) for row in user.table] == [
        ("part=x", "1.000", "1.000"),
        ("part=y", "0.500", "0.500"),
        ("part=z", "not estimable", "1.000"),
    ]


def test_folds_show_the_pooled_and_the_mean_auc(split):
    user = split(fold="part")
    assert "Pooled AUC 0.850. Mean AUC of folds 0.625." in user.curve.notices.small_print.text()
    user.select("Mean of folds")
    assert "no confidence interval" in user.question and user.cutoff.lack.isVisible()


def test_many_classes_name_their_average(user):
    user.example("Many classes")
    *classes, macro = user.table
    assert macro[0] == "Macro average, one-vs-rest"
    assert float(macro[1]) == pytest.approx(sum(float(row[1]) for row in classes) / 4, abs=1e-3)


def test_a_period_is_shown_against_the_baseline(split):
    user = split(time="date")
    user.menu("View", "Show", "By month")
    assert [row[:2] for row in user.table] == [
        *(["2026-01", "1.000"], ["2026-02", "0.250"], ["2026-03", "not estimable"])
    ]
    february = next(mark for mark in user.plot.figure.first.marks if getattr(mark, "handle", None))
    user.drag((february.path.x[1], 0.25))
    drawn = user.tables.period.canvas
    assert drawn.isVisible()
    assert not any(
        user.window.commands[t].isEnabled() for t in ("Copy table", "Export this table…")
    )
    assert "2026-02 AUC 0.250. 2026-01 (baseline) AUC 1.000" in drawn.accessibleDescription()
    user.button("Add to Graph")
    assert user.graph[1] == ("d.csv by period (2)", ["2026-02", "2026-01"])
    user.tab(user.plot.tabs, "Monitoring")
    assert titles(user.tables.tabs)[-1] == "Period's curve"
    user.button("Make it the baseline")
    drawn = user.tables.period.canvas
    assert drawn.accessibleDescription().endswith("2026-02 (baseline) AUC 0.250")
