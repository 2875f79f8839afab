"""Each walkthrough works as it is written, and its numbers are those that the window shows."""

import re

import pytest

from tests.manual.reader import DOCS, Reader
from tests.manual.walkthroughs import WALKTHROUGHS


@pytest.fixture
def reader(new_user, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield (one := Reader())
    one.leave()


@pytest.mark.parametrize("page", WALKTHROUGHS)
def test_a_walkthrough_holds(reader, page):
    text = (DOCS / page).read_text("utf-8")
    prose = unchecked = " ".join(re.sub(r"```.*?```", "", text, flags=re.DOTALL).split())
    for words in WALKTHROUGHS[page](reader):
        assert words in prose
        unchecked = unchecked.replace(words, "")
    assert not re.findall(r"\d\d+", unchecked)
    assert set(re.findall(r"\*\*(.+?)\*\*", prose)) - reader.seen == set()
    assert set(re.findall(r"pictures/(.+?)\.png", prose)) == set(reader.pictures)
