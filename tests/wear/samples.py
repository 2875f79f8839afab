"""Small made-up tables of every shape and in every format, each with the options that open it."""

import datetime
import math
import random

from msgspec import Struct

from rocviewer.api.options import ALL, read_options
from rocviewer.tables.options import recipes
from tests.wear.formats import rows_of, save

BAD = {
    "empty.csv": "",
    "words.txt": "There is no table in here.\n",
    "broken.txt": "CleavageSite TrueCleavage? PoPSScore\nArg1-Ser2 + 3\nArg2-Ser3 -\nx y z 1 2\n",
    "question.csv": "grade,score\n" + "".join(f"{1 + n % 2},{n}\n" for n in range(8)),
    "damaged.rocproj": "not a project",
}


class Sample(Struct, frozen=True):
    name: str
    table: dict
    options: dict = {}
    """As `rocviewer.report` takes them. A table among them stands for a second file."""

    def write(self, folder):
        """The file, and the options with the paths of their files."""
        folder.mkdir(exist_ok=True)
        path, options = folder / self.name, dict(self.options)
        for name, value in self.options.items():
            if isinstance(value, dict):
                options[name] = str(save(value, path.with_stem(f"{path.stem} {name}")))
        if "negative_file" in options:
            return [], options | {"positive_file": str(save(self.table, path))}
        return [str(save(self.table, path))], options

    def recipe(self, folder):
        files, options = self.write(folder)
        [recipe] = recipes(files, read_options(ALL, options))
        return recipe


class _Cases:
    """Columns about one set of cases."""

    def __init__(self, chance):
        self.chance = chance
        self.truth = [
            *[1, 0] * 10,
            *(int(chance.random() < 0.4) for _ in range(chance.randint(10, 28))),
        ]
        self.rows = range(len(self.truth))
        self.ids = [f"P{row:02}" for row in self.rows]

    def scores(self, shift=1.0, digits=2):
        return [round(self.chance.gauss(shift * one, 1), digits) for one in self.truth]

    def risks(self):
        return [min(max(round(0.4 + one / 4, 2), 0.0), 1.0) for one in self.scores()]

    def amounts(self):
        return [round(20 * math.exp(1.5 * one), 1) + 1 for one in self.scores()]

    def some(self, *values):
        return [self.chance.choice(values) for _ in self.rows]

    def parts(self, *names):
        """The last holds one class only."""
        return [self.chance.choice(names[: len(names) - one]) for one in self.truth]

    def of_class(self, values, truth):
        return [value for value, own in zip(values, self.truth, strict=True) if own == truth]


def samples(chance: random.Random):
    """By name. Each call gives other numbers, as if the files had been written again."""
    cases = _Cases(chance)
    kinds = _plain, _awkward, _families, _predictions, _studies, _shapes
    return {one.name: one for kind in kinds for one in kind(cases)}


def _one(name, cases, options=None, **columns):
    table = {"label": cases.truth, "score": cases.scores()} | columns
    return Sample(name, table, {"truth": "label", "score": ["score"]} | (options or {}))


def _plain(cases):
    yield Sample(
        "plain.csv", {"label": cases.truth, "first": cases.scores(), "prob": cases.risks()}
    )
    yield Sample("x&y.csv", {"label": cases.truth, "score": cases.scores(-1)})
    for name in "AB":
        table = {
            "CleavageSite": [f"Arg{n}-Ser{n + 1}" for n in range(24)],
            "TrueCleavage?": ["-+"[n % 3 == 0] for n in range(24)],
            "PoPSScore": [cases.chance.randint(0, 30) for _ in range(24)],
        }
        yield Sample(f"pops {name}.txt", table)
    yield Sample("sorted.gz", {"label": sorted(cases.truth), "score": cases.scores()})
    yield Sample("units.dat", {"label": cases.truth, "CRP (mg/L)": cases.amounts()})


def _awkward(cases):
    truth, scores = cases.truth, cases.scores
    yield Sample("tiny.csv", {"label": [1, 0], "score": [0.9, 0.1]})
    yield Sample("ties.npz", {"label": truth, "score": scores(digits=0)})
    yield _one("constant.csv", cases, score=cases.some(3))
    yield _one("infinite.csv", cases, score=["inf", "-inf", "-inf", "inf", *scores()[4:]])
    yield _one("huge.feather", cases, score=[one * 1e300 for one in scores()])
    gaps = [*cases.risks()[:-3], None, None, 0.5]
    yield Sample("gaps.jsonl", {"label": [*truth[:-1], None], "risk": gaps})
    yield _one("codes.xpt", cases, {"missing": ["999"]}, score=[999, *scores()[1:]])
    undetected = [*cases.amounts()[:-3], "ND", "ND", "ND"]
    yield _one("undetected.xlsx", cases, {"rank_last": ["ND"]}, score=undetected)
    grades = ["low", "mid", "high"]
    yield _one("grades.csv", cases, {"order": grades}, score=[*grades, *cases.some(*grades)[3:]])
    yield _one("yes or no.csv", cases, score=[int(one > 0.5) for one in scores()])


def _families(cases):
    some, parts, risks = cases.some, cases.parts, cases.risks
    yield _one("counts.sav", cases, {"count": "n"}, score=cases.scores(digits=0), n=some(1, 3, 40))
    weights = [1.0, 1.0, *some(0.0, 0.5, 2.25)[2:]]
    yield _one("weights.dta", cases, {"weight": "weight"}, score=risks(), weight=weights)
    yield _one("clusters.sas7bdat", cases, {"cluster": "protein"}, protein=some(*"pqrstu"))
    yield _one("folds.arrow", cases, {"fold": "fold"}, score=risks(), fold=parts(1, 2, 3))
    yield _one("groups.ods", cases, {"by": ["site"]}, site=parts("=1+1", "a&b", "<i>"))
    stages = [
        stage if one else None for stage, one in zip(some("I", "II"), cases.truth, strict=True)
    ]
    yield _one("stages.csv", cases, {"by": ["stage"]}, stage=stages)
    crowd = {
        "label": [row % 2 for row in range(300)],
        "score": [round(cases.chance.random(), 2) for _ in range(300)],
        "site": [row // 6 for row in range(300)],
    }
    yield _one("crowd.parts", cases, {"by": ["site"]}, **crowd)
    days = [str(datetime.date(2026, 1, 1) + datetime.timedelta(n)) for n in parts(0, 31, 62, 93)]
    yield _one("dates.csv", cases, {"time": "date"}, score=risks(), date=days)
    dated = {"time": "date", "by": ["site"]}
    yield _one("dated groups.tsv", cases, dated, date=days, site=parts(*"xyz"))


def _predictions(cases):
    truth, risks = cases.truth, cases.risks
    classes = [*"abc", *cases.some(*"abc")[3:]]
    options = {"class_score": [f"{one}=p_{one}" for one in "abc"], "softmax": False}
    yield Sample("classes.csv", {"label": classes} | {f"p_{c}": risks() for c in "abc"}, options)
    yield Sample("logits.json", {"label": classes} | {f"logit_{c}": cases.scores() for c in "abc"})
    labels = {"toxic_true": truth, "toxic_pred": risks()}
    labels |= {"spam_true": [0, 1, *cases.some(0, 1)[2:]], "spam_pred": risks()}
    yield Sample("labels.ndjson", labels)
    chances = risks()
    both = {"p0": [round(1 - one, 2) for one in chances], "p1": chances}
    yield Sample("both classes.parquet", {"label": truth} | both)
    calls = {"prediction": [int(one > 0.5) for one in chances]}
    calls["confidence"] = list(map(max, *both.values()))
    yield Sample("confidence.csv", {"label": truth} | calls)
    splits = ["train"] * 8 + ["test"] * (len(truth) - 8)
    yield Sample("splits.csv", {"label": truth, "prob": risks(), "split": splits})
    poses = {"ligand": [f"L{row}" for row in cases.rows] * 2, "label": truth * 2}
    poses["score"] = cases.scores(-1) + cases.scores(-1)
    yield Sample("poses.csv", poses, {"lower": ["score"]})


def _studies(cases):
    truth, scores, some = cases.truth, cases.scores, cases.some
    markers = {"first": scores(), "second": cases.amounts(), "third": scores(0)}
    traits = {"sex": some(*"FM"), "age": some(40, 55, 70), "cohort": [*"aabb" * 20][: len(truth)]}
    options = {"truth": "label", "score": list(markers)}
    for name in ("markers.csv", "more markers.xlsx"):
        ids = [f"{name[1]}{one}" for one in cases.ids]
        yield Sample(name, {"id": ids, "label": truth} | markers | traits, options)
        markers = markers | {"first": scores()}
    options = {"positive": [1], "negative": [0], "competing": [2]}
    options |= {"follow_up": "years", "horizon": [2, 5, 9]}
    yield _one("followed.csv", cases, options, label=[*truth[:-2], 2, 2], years=some(*range(10)))
    ratings = {
        "label": truth * 6,
        "score": [one for _ in range(6) for one in scores(digits=0)],
        "case": [*cases.rows] * 6,
        "reader": [one for one in "pqrpqr" for _ in cases.rows],
        "test": [one for one in "aaabbb" for _ in cases.rows],
    }
    options = {"id": ["case"], "reader": "reader", "by": ["test"]}
    yield _one("readers.csv", cases, options, **ratings)
    wide = {f"gene{number}": scores(number % 3 - 1) for number in range(12)}
    yield Sample("wide.csv", {"label": truth} | wide, {"screen": True})


def _shapes(cases):
    truth, scores, chance = cases.truth, cases.scores, cases.chance
    ill, well = (cases.of_class(scores(), one) for one in (1, 0))
    longest = max(len(ill), len(well))
    padded = {
        "ill": [*ill, *[None] * longest][:longest],
        "well": [*well, *[None] * longest][:longest],
    }
    yield Sample("by class.csv", padded, {"positive_column": "ill", "negative_column": "well"})
    yield Sample("two files.csv", {"score": ill}, {"negative_file": {"score": well}})
    named = {"id": cases.ids, "score": scores()}
    yield Sample("joined.csv", named, {"labels": {"id": cases.ids[::-1], "label": truth[::-1]}})
    yield Sample("listed.csv", named, {"positive_list": {"id": cases.of_class(cases.ids, 1)}})
    keys = {"patient": [f"P{row // 2}" for row in cases.rows], "visit": [*"ab" * 30][: len(truth)]}
    options = {"id": list(keys), "labels": keys | {"label": truth}}
    yield Sample("two keys.csv", keys | {"score": scores()}, options)
    yield Sample("in order.npy", {"score": scores()}, {"labels": {"label": truth}})
    genes = {"gene": cases.ids, "label": truth, "TP53": scores(), "MYC": scores()}
    turned = {row[0]: row[1:] for row in rows_of(genes)}
    yield Sample("cases in columns.tsv", turned, {"transpose": True})
    normal, abnormal = ([chance.randint(1, 40) for _ in range(5)] for _ in range(2))
    yield Sample("ratings.csv", {"rating": [1, 2, 3, 4, 5], "normal": normal, "abnormal": abnormal})
    totals = list(map(sum, zip(normal, abnormal, strict=True)))
    yield Sample("events.csv", {"dose": [1, 2, 4, 8, 16], "events": abnormal, "total": totals})
    points = {
        "fpr": [0.0, 0.1, 0.5, 1.0],
        "tpr": [0.0, round(chance.uniform(0.2, 0.8), 3), 0.9, 1.0],
    }
    yield Sample("points.csv", points)
    twice = {name: values * 2 for name, values in points.items()}
    yield Sample("models.csv", twice | {"model": [*"aaaabbbb"]})
    tallies = {"TP": [0, 3, 7, 9], "FN": [9, 6, 2, 0], "TN": [8, 7, 4, 0], "FP": [0, 1, 4, 8]}
    yield Sample("tallies.csv", tallies)
