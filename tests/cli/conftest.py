import json

import pytest

from rocviewer.cli.main import main
from tests.datasets import text_of

SITES = [f"Arg{number}-Gly{number + 1}" for number in (18, 40, 77, 90, 120, 150, 201, 260)]
TRUTH = list("-+-+--+-")
FIRST, SECOND = [11.5, 21.25, 19.5, 14, 12, 14, 23.5, -2.5], [13, 12, 15, 18, 9, 4, 14, 16]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, scores, way in (("a.txt", FIRST, 1), ("b.txt", SECOND, -1)):
        rows = [f"{site}\t{y}\t{s}" for site, y, s in zip(SITES, TRUTH, scores, strict=True)]
        lines = ["CleavageSite\tTrueCleavage?\tPoPSScore", *rows[::way]]
        (tmp_path / name).write_text("\n".join(lines))
    risks = [0.9, 0.2, 0.6, 0.7, 0.4, 0.1, 0.8, 0.3]
    days = [f"2026-0{1 + row // 4}-1{row}" for row in range(8)]
    table = text_of(day=days, ward=list("AABBAABB"), label=[1, 0] * 4, p=risks, q=risks[::-1])
    (tmp_path / "risk.csv").write_text(table)
    (tmp_path / "points.csv").write_text("fpr,tpr\n0,0\n0.2,0.7\n1,1\n")
    classes = text_of(label=list("xyzxyzxy"), x=risks, y=risks[::-1], z=FIRST)
    (tmp_path / "classes.csv").write_text(classes)


@pytest.fixture
def run(capfd):
    def run(words, code=0, remarks=False):
        try:
            assert main(words.split()) == code
        except SystemExit as stop:
            assert stop.code == code
        out, err = capfd.readouterr()
        return err if code or remarks else out

    return run


@pytest.fixture
def report(run):
    def refuse(constant):
        raise AssertionError(constant)

    return lambda words: json.loads(run(f"report {words} --format json"), parse_constant=refuse)
