"""The manual hangs together, in Help and on a code host."""

import re
import runpy
from pathlib import Path

import pytest

from rocviewer.gui.manual import pages

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
TEXTS = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]


def prose(path):
    return re.sub(r"```.*?```", "", path.read_text("utf-8"), flags=re.DOTALL)


def links(path):
    return re.findall(r"\]\(([^)\s]+)\)", prose(path))


@pytest.mark.parametrize("page", TEXTS, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for link in links(page):
        file, _, anchor = link.partition("#")
        target = (page.parent / file).resolve() if file else page
        assert target.is_file(), link
        # Help carries docs/ alone.
        assert page.parent == ROOT or target.is_relative_to(DOCS.resolve()), link
        if anchor:
            headings = re.findall(r"^#+ (.+)", prose(target), re.MULTILINE)
            assert anchor in map(pages.anchor, headings), link


def test_the_front_page_lists_every_page_once():
    assert sorted(page.file for page in pages.contents()) == sorted(
        path.name for path in DOCS.glob("*.md")
    )


def test_a_wheel_carries_the_manual_where_help_looks(monkeypatch, tmp_path):
    setuptools, given = pytest.importorskip("setuptools"), {}
    monkeypatch.setattr(setuptools, "setup", given.update)
    monkeypatch.chdir(ROOT)
    runpy.run_path("setup.py")
    [(package, source)] = given["package_dir"].items()
    assert package in given["packages"] and ROOT / source == DOCS
    installed = tmp_path.joinpath(*package.split("."))
    installed.mkdir(parents=True)
    monkeypatch.setattr(pages.resources, "files", lambda name: tmp_path.joinpath(*name.split(".")))
    assert pages.folder() == installed
