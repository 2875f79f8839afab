"""The right columns and rows by default, and a question where the file does not decide."""

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import roc_auc_score

import rocviewer
from rocviewer.cli.main import main
from rocviewer.tables.decisions import Question
from rocviewer.tables.load import load, preview
from rocviewer.tables.recipe import Recipe
from tests.tables.made_up import CALL, COIN, NOT_P, SURE, N, P, Q, Y, text, twice, two, words

AUC, OTHER = roc_auc_score(Y, P), roc_auc_score(Y, Q)
LOGIT = np.log(P / (1 - P))
ROW = np.arange(1, N + 1)
IDS = [f"c{at}" for at in ROW]

ONE_CURVE = {
    "predict_proba": {"y_true": Y, "y_pred": CALL, "0": NOT_P, "1": P},
    "H2O": {"actual": Y, "predict": CALL, "p0": NOT_P, "p1": P},
    "mlr3": {
        "row_ids": ROW,
        "truth": words(Y),
        "response": words(CALL),
        "prob.yes": P,
        "prob.no": NOT_P,
    },
    "tidymodels": {
        ".pred_class": words(CALL),
        ".pred_no": NOT_P,
        ".pred_yes": P,
        ".row": ROW,
        "class": words(Y),
        ".config": ["Model1"] * N,
    },
    "caret": {
        "pred": words(CALL),
        "obs": words(Y),
        "no": NOT_P,
        "yes": P,
        "rowIndex": ROW,
        "mtry": [2] * N,
    },
    "Spark": {
        "label": Y,
        "rawPrediction": [f"[{-x},{x}]" for x in LOGIT],
        "probability": [f"[{a},{b}]" for a, b in zip(NOT_P, P, strict=True)],
        "prediction": CALL * 1.0,
    },
    "numpy rows": {"label": Y, "proba": [f"[{a} {b}]" for a, b in zip(NOT_P, P, strict=True)]},
    "PyTorch": {"label": Y, "output": [f"tensor({x}, device='cuda:0')" for x in P], "pred": CALL},
    "Keras": {"label": Y, "score": [f"[{x}]" for x in P], "prediction": CALL},
    "numpy 2": {"label": Y, "score": [f"np.float32({x})" for x in P]},
    "two logits": {"label": Y, "logit_0": 9 * Q, "logit_1": 9 * Q + LOGIT},
    "log probabilities": {"label": Y, "logp_0": np.log(NOT_P), "logp_1": np.log(P)},
    "per cent": {"label": words(Y), "P(no)": 100 * NOT_P, "P(yes)": 100 * P},
    "numbered classes": {"label": words(Y), "prob_0": NOT_P, "prob_1": P},
    "told by the prediction": {"label": Y, "left": P, "right": NOT_P, "predicted": CALL},
    "confidence": {"true_label": Y, "predicted_label": CALL, "confidence": SURE},
    "confidence in per cent": {
        "label": words(Y),
        "prediction": words(CALL),
        "confidence": np.round(100 * SURE, 1),
    },
    "fastText": {"label": Y, "pred": words(CALL, "__label__0", "__label__1"), "prob": SURE},
    "Teradata": {"prediction": CALL, "confidence_lower": SURE, "confidence_upper": SURE, "y": Y},
    "SAS": {"outcome": Y, "_FROM_": Y, "_INTO_": CALL, "IP_1": NOT_P, "IP_2": P},
    "SAS events": {"outcome": Y, "IP_Event": P, "IP_Nonevent": NOT_P},
    "Azure": {"income": Y, "Scored Labels": CALL, "Scored Probabilities": P},
    "KNIME": {"class": words(Y), "P (class=no)": NOT_P, "P (class=yes)": P},
    "marked right": {"label": Y, "prob": P, "correct": (CALL == Y) * 1},
    "a cut with no name": {"label": Y, "flag": (P > 0.3) * 1, "score": P},
    "money": {"label": Y, "amount": [f"${9000 * x:,.2f}" for x in P]},
    "losses": {"label": Y, "profit": [f"(€{-x:.3f})" if x < 0 else f"€{x:.3f}" for x in LOGIT]},
    "named as true": {
        "age": ["old"] * N,
        "ward": words(COIN, "a", "b"),
        "actual_heart_disease": Y,
        "risk": P,
    },
    "twin truths": {"label": Y, "y_true": Y, "score": P},
    "a truth and its code": {"diagnosis": words(Y, "benign", "malignant"), "code": Y, "score": P},
    "decimals named Sample": {"label": Y, "Sample": P},
    "a weight in kg": {"label": Y, "Weight_(kg)": 50 + 50 * P},
    "a fold change": {"label": Y, "fold": 4 * P},
    "a trait": {"label": Y, "sex": words(COIN, "F", "M"), "score": P},
    **{
        yes: {"label": words(Y, no, yes), "score": P}
        for no, yes in [
            ("No", "Sí"),
            ("não", "sim"),
            ("Нет", "Да"),
            ("否", "是"),
            ("nie", "tak"),
            ("いいえ", "はい"),
        ]
    },
}
SPLIT = {
    "values": {"part": two("train", "test"), "label": twice(Y), "score": twice(Q, P)},
    "name": {"id": twice(IDS), "model": two("b", "a"), "label": twice(Y), "score": twice(Q, P)},
    "flag": {"is_train": two(1, 0), "label": twice(Y), "score": twice(Q, P)},
    "model_id": {"model_id": two("m2", "m1"), "label": twice(Y), "score": twice(Q, P)},
}
ASKED = {
    "unknown models": ({"attempt": two("a", "b"), "label": twice(Y), "s": twice(P, Q)}, "--by"),
    "a grid": ({"obs": twice(Y), "p": twice(P, Q), "mtry": two(2, 5)}, '--by "mtry"'),
    "a grid of fractions": ({"obs": twice(Y), "p": twice(P, Q), "C": two(0.1, 0.5)}, '--by "C"'),
    "epochs": ({"id": twice(IDS), "epoch": two(1, 2), "y": twice(Y), "p": twice(P, Q)}, "--pool"),
    "unknown confidence": (
        {"outcome": Y, "said": CALL, "how_sure": SURE},
        '--confidence-in "said"',
    ),
    "a confidence alone": ({"y": Y, "confidence": SURE}, "--plain-scores"),
    "classes spelt otherwise": ({"y": Y, "pred": words(CALL, "a", "b"), "p": SURE}, "spelt"),
    "PyCaret 1": ({"Purchase": Y, "Label": CALL, "Score": P}, '--truth "Purchase"'),
    "PyCaret 2": ({"Purchase": Y, "Label": CALL, "Score": SURE}, '--truth "Purchase"'),
    "a label alone": ({"id": IDS, "Label": CALL, "Score": P}, "--labels"),
    "a prediction alone": ({"id": IDS, "prediction": CALL, "probability": P}, "--labels"),
    "a bystander": ({"flag": COIN, "biopsy": ["?!"] * 9 + words(Y)[9:], "psa": P}, "biopsy"),
    "a trait alone": ({"smoker": COIN, "age": Q, "psa": P}, "--truth"),
    "two sides": ({"label": Y, "left": P, "right": NOT_P}, '--score "left"'),
    "-1": ({"label": Y, "score": [-1, *P[1:]]}, "--missing -1"),
    "non-detects": ({"label": Y, "Ct": ["Undetermined"] * 40 + list(P[40:])}, "--rank-last"),
}


def areas(path, **options):
    return [curve["auc"] for curve in rocviewer.report(path, **options)["curves"]]


@pytest.mark.parametrize("name", ONE_CURVE)
def test_one_right_curve_with_no_question(read, write, name):
    assert len(read(text(ONE_CURVE[name])).scores) == 1
    assert areas(write(text(ONE_CURVE[name]))) == pytest.approx([AUC])


@pytest.mark.parametrize("name", SPLIT)
def test_splits_and_models_get_a_curve_each_unless_pooled(read, write, name):
    path = write(text(SPLIT[name]))
    assert "split by" in read(text(SPLIT[name])).notices[-1]
    assert areas(path) == pytest.approx([AUC, OTHER])
    assert areas(path, pool=True) == pytest.approx([roc_auc_score(twice(Y), twice(P, Q))])


@pytest.mark.parametrize("name", ASKED)
def test_a_doubt_is_asked_and_each_answer_settles_it(refused, recipe, name):
    columns, word = ASKED[name]
    question, asked = refused(text(columns), word), recipe(text(columns))
    for choice in question.decision.alternatives if question.decision else ():
        answered = question.decision.answered(asked, choice)
        assert question.decision.choice(answered) is choice
        assert meaning(answered) != question.topic


def meaning(recipe):
    try:
        data = load(recipe)
    except Question as question:
        return question.topic
    scores = [np.sort(score.values).round(9).tolist() for score in data.scores]
    return data.recipe.roles, scores


EVERY = ONE_CURVE | SPLIT | {name: columns for name, (columns, _) in ASKED.items()}


@pytest.mark.parametrize("name", EVERY)
def test_the_order_of_rows_the_preview_and_the_format_change_nothing(write, tmp_path, name):
    header, *rows = text(EVERY[name]).splitlines(keepends=True)
    first = Recipe(write(header + "".join(rows)))
    expected, seen = meaning(first), preview(first)
    assert expected == (seen.problem.topic if seen.problem else (seen.roles, expected[1]))
    pl.read_csv(first.file, infer_schema_length=None).write_parquet(tmp_path / "a.parquet")
    assert meaning(Recipe(str(tmp_path / "a.parquet"))) == expected
    for order in (sorted(rows), np.random.default_rng(len(name)).permutation(rows)):
        assert meaning(Recipe(write(header + "".join(order)))) == expected


def test_what_comes_late_in_a_long_file_counts(read, refused, small_blocks):
    early = "".join(f"train,{at % 2},{at % 7},pending\n" for at in range(900))
    late = "".join(f"test,{y},{q},{p}\n" for y, p, q in zip(Y, P, Q, strict=True))
    content = "set,label,a,b\n" + early + late
    refused(content, '"pending" in column "b"')
    for answer in ({"other_text": "omit"}, {"missing": ("pending",)}):
        dataset = read(content, **answer)
        assert dataset.groups.names == ("set=test", "set=train")
        assert dataset.scores[1].values[900:].tolist() == P.tolist()


def test_twin_truths_that_differ_far_down_are_asked_about(refused, small_blocks):
    rows = (f"{at % 2},{at % 2 if at < 900 else 1},{at % 97}\n" for at in range(1000))
    refused("label,truth,s\n" + "".join(rows), "differ", '--truth "truth"')


def test_a_row_may_stop_short_of_a_column_that_is_only_watched(read):
    rows = (f"{y},{p}{',checked' * c}\n" for y, p, c in zip(Y, P, COIN, strict=True))
    assert len(read("label,score,note\n" + "".join(rows)).truth) == N


def test_a_balanced_design_and_repeated_cases_are_not_models(read):
    assert not read(text({"sex": two("F", "M"), "label": twice(Y), "s": twice(P, Q)})).groups
    named = {"id": range(2 * N), "diet": two("a", "b"), "label": twice(Y), "s": twice(P, Q)}
    assert not read(text(named)).groups
    assert not read(text({"method": words(Y, "follow-up", "biopsy"), "label": Y, "s": P})).groups


def test_scores_that_were_named_all_stay(read):
    dataset = read(text(ONE_CURVE["H2O"]), scores=("predict", "p0", "p1"))
    assert [score.name for score in dataset.scores] == ["predict", "p0", "p1"]
    assert len(read(text(ONE_CURVE["Spark"]), scores=("probability",)).scores) == 1


def test_a_confidence_is_turned_only_for_its_own_prediction(read):
    columns = {"label": Y, "age": 50 * Q, "a_pred": CALL, "a_conf": SURE}
    columns |= {"b_pred": (Q > 0.5) * 1, "b_conf": np.maximum(Q, 1 - Q).round(3)}
    age, a, b = (score.values for score in read(text(columns)).scores)
    np.testing.assert_allclose([age, a, b], [50 * Q, P, Q])
    plain = read(text(ONE_CURVE["confidence"]), plain_scores=True)
    assert plain.scores[0].values.tolist() == SURE.tolist()


def test_a_confidence_among_three_classes_is_refused(refused):
    columns = {"label": words(Y), "predicted": ["maybe", *words(CALL)[1:]], "confidence": SURE}
    refused(text(columns), "other classes")


def test_codes_and_words_for_missing(read):
    cells = ["None", "#DIV/0!", "-99", "lost", *P[4:]]
    dataset = read(text({"label": [*Y[:-1], 9], "a": cells}), missing=("-99", "LOST", "9"))
    assert np.isnan(dataset.scores[0].values).sum() == 4 and dataset.truth[-1] == -1
    both = read(text({"label": Y, "a": [99, *P[1:]], "b": 99 - ROW % 50}), missing=("a=99",))
    assert [np.isnan(score.values).sum() for score in both.scores] == [1, 0]
    assert read(text({"label": 2 * Y - 1, "a": P}), missing=("-1",)).negative == "-1"


@pytest.mark.parametrize(("lower", "auc"), [(["Ct"], 2 / 3), ([], 2 / 3)])
def test_non_detects_rank_last_in_either_direction(write, lower, auc):
    sign = 1 if lower else -1
    cells = [22 * sign, 30 * sign, "ND", 28 * sign, "nd", "ND"]
    path = write(text({"label": [1, 1, 1, 0, 0, 0], "Ct": cells}))
    assert areas(path, rank_last="ND", lower=lower) == pytest.approx([auc])


def test_logits_of_several_classes(write, refused):
    rng = np.random.default_rng(1)
    truth = np.arange(N) % 3
    logits = rng.normal(0, 1, (N, 3)) + np.eye(3)[truth] + rng.normal(0, 3, (N, 1))
    shares = np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)

    def table(prefix):
        return text({"label": truth} | {f"{prefix}_{at}": logits[:, at] for at in range(3)})

    right = [roc_auc_score(truth == at, shares[:, at]) for at in range(3)]
    raw = [roc_auc_score(truth == at, logits[:, at]) for at in range(3)]
    assert areas(write(table("logit")))[:3] == pytest.approx(right)
    assert areas(write(table("logit")), softmax=False)[:3] == pytest.approx(raw)
    refused(table("score"), "--softmax", "--no-softmax")
    assert areas(write(table("score")), softmax=True)[:3] == pytest.approx(right)


@pytest.mark.parametrize(
    "names", ["a_true a_pred b_true b_pred", "a a_prob b b_prob", "y_a p_a y_b p_b"]
)
def test_one_truth_a_label(write, read, names):
    names = names.split()
    content = text(dict(zip(names, [Y, P, words(COIN), Q], strict=True)))
    truths, scores = np.array([Y, COIN]).T, np.array([P, Q]).T
    expected = [*roc_auc_score(truths, scores, average=None)]
    expected += [roc_auc_score(truths, scores, average=kind) for kind in ("macro", "micro")]
    report = rocviewer.report(write(content))
    assert [curve["auc"] for curve in report["curves"]] == pytest.approx(expected)
    assert [curve["truth"] for curve in report["curves"][:2]] == names[::2]
    assert not report.get("comparisons")
    assert areas(write(content), truth=names[2]) == pytest.approx(expected[1:2])
    assert areas(write(content), score=names[3]) == pytest.approx(expected[1:2])
    assert read(content).recipe.roles.score_truths[1] == (names[3], names[2])


def test_every_column_of_numbers_that_is_no_score_has_a_stated_fate(recipe):
    seen = preview(recipe(text(ONE_CURVE["caret"] | {"call": CALL, "k": [1] * N})))
    assert seen.unused.keys() == {"no", "rowIndex", "mtry", "call", "k"}


def test_labels_keep_their_truths_in_a_project(write, tmp_path):
    path = write(text({"a_true": Y, "a_pred": P, "b_true": COIN, "b_pred": Q}))
    assert main(["report", path, "-o", str(tmp_path / "a.rocproj")]) == 0
    assert areas(str(tmp_path / "a.rocproj"))[:3] == areas(path)[:3]


def test_a_setting_whose_other_values_come_late(refused):
    columns = {"y": [*Y] * 40, "p": np.linspace(0, 1, 40 * N), "C": [1] * 1200 + [2] * 1200}
    refused(text(columns), '--by "C"')
