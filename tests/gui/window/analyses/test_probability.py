from tests.gui.window.user import titles


def test_calibration_appears_once_the_user_says_that_the_score_is_a_probability(user, write):
    user.drop(write("a.csv", "label,troponin\n1,0.9\n0,0.8\n1,0.7\n0,0.2\n1,0.3\n0,0.1\n"))
    assert not {"Calibration", "Net benefit"} & set(titles(user.plot.tabs))
    user.menu("Analyse", "Score is a probability")
    user.settle()
    assert user.workspace.view == "calibration" and "Brier" in str(user.legend)
    user.menu("Analyse", "Score is a probability")
    user.settle()
    assert user.workspace.view == "roc" and "Calibration" not in titles(user.plot.tabs)
