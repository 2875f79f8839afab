"""The manual hangs together, in Help and on a code host."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from rocviewer.cli.arguments import _COMMANDS, parse
from rocviewer.gui.manual import pages
from tests.gui.window.user import plain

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


def test_every_picture_is_shown():
    shown = {(page.parent / link).resolve() for page in TEXTS for link in links(page)}
    assert set(DOCS.resolve().glob("pictures/*")) - shown == set()


def test_every_menu_path_is_in_the_window(user):
    def paths(menu):
        for action in menu.actions():
            yield (name := plain(action.text()).strip("… "))
            if action.menu():
                yield from (f"{name} ▸ {below}" for below in paths(action.menu()))

    real = list(paths(user.window.menuBar()))
    for page in TEXTS:
        for bold in re.findall(r"\*\*(.+?)\*\*", " ".join(prose(page).split())):
            assert "▸" not in bold or any(one.startswith(bold) for one in real), (page.name, bold)


def test_the_options_are_those_of_the_command_line():
    def flags(page):
        return set(re.findall(r"(?<![\w-])--[a-z][\w-]*", page.read_text("utf-8")))

    groups = [group for name in ("", "report", "plot") for group in _COMMANDS[name][1]]
    options = [option for group in groups for option in group.options]
    real = {one.flag for one in options} | {
        f"--no{one.flag[1:]}" for one in options if one.negatable
    }
    assert flags(DOCS / "command-line.md") == real | {"--help"}


@pytest.mark.parametrize("page", TEXTS, ids=lambda page: str(page.relative_to(ROOT)))
def test_example_commands_parse_and_mean_the_same_in_cmd(page):
    text = page.read_text("utf-8")
    commands = re.findall(r"^rocviewer .+", text, re.MULTILINE)
    for command in [*commands, *re.findall(r"`(--[\w-]+ [^`]+)`", text)]:
        bare = re.sub(r'"[^"%]*"|\\\|', "", command)
        assert not re.search(r"['<>%#^&\\]", bare), command
    for command in commands:
        parse(shlex.split(command)[1:])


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
