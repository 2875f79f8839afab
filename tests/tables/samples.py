"""Made-up tables, and a plain view of what was read from them."""

import math

SITES = [
    ("Arg12-Ser13", "-", "8.25"),
    ("Lys33-Gly34", "+", "19.5"),
    ("Arg58-Ala59", "-", "-1.75"),
    ("Arg71-Val72", "+", "12"),
    ("Lys96-Thr97", "-", "12"),
    ("Arg140-Leu141", "+", "30.125"),
]
HEADER = ("CleavageSite", "TrueCleavage?", "PoPSScore")
CASES = [(int(truth == "+"), float(score)) for _, truth, score in SITES]


def pops(separator="\t", end="\n", header=HEADER):
    return "".join(separator.join(row) + end for row in ([header] if header else []) + SITES)


def values(dataset, score=0):
    return [None if math.isnan(x) else x for x in dataset.scores[score].values.tolist()]


def cases(dataset, score=0):
    return list(zip(dataset.truth.tolist(), values(dataset, score), strict=True))


def names(dataset):
    return [score.name for score in dataset.scores]


def column(*cells, separator=";"):
    """A table whose scores are these cells, and whose classes alternate from positive."""
    rows = (f"{1 - at % 2}{separator}{cell}\n" for at, cell in enumerate(cells))
    return f"label{separator}score\n" + "".join(rows)


def long_table(rows=1200):
    return "label,score\n" + "".join(f"{at % 2},{at}\n" for at in range(rows))
