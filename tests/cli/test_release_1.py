"""Scripts for release 1.1 keep their options, JSON keys and estimates."""

import json
import re
from pathlib import Path

import pytest

_, *_BLOCKS = Path(__file__).with_name("release-1.txt").read_text("utf-8").split("\n\n")
PRINTED = {command: lines for command, *lines in map(str.splitlines, _BLOCKS)}


@pytest.mark.parametrize("words", [words for words in PRINTED if "--help" not in words])
def test_its_reports_hold_the_same(report, words):
    now = report(words)
    for route, old in (line.split(" ", 1) for line in PRINTED[words]):
        record = now
        for step in filter(None, route.split("/")):
            record = record[int(step) if isinstance(record, list) else step]
        for key, value in json.loads(old).items():
            found = record[int(key) if isinstance(record, list) else key]
            assert found == (pytest.approx(value) if isinstance(value, float) else value), key


@pytest.mark.parametrize("words", ["report --help", "plot --help"])
def test_its_options_are_still_there(run, words):
    assert set(" ".join(PRINTED[words]).split()) <= set(re.findall(r"--[a-z-]+", run(words)))
