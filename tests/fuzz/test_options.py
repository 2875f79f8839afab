"""Options in any combination give a sound result or a refusal, by every way in."""

import logging
import math
import random
import re
import shlex
import warnings
from pathlib import Path

import numpy as np
import pytest

import rocviewer
from rocviewer.api.options import COMPUTING, DRAWING, GATES, LAYING_OUT, REPORTING, TABLE
from rocviewer.cli.main import main
from rocviewer.document.options.planning import PLANNING
from rocviewer.option import OptionGroup, by_name
from rocviewer.tables.options import READING
from tests.fuzz.draws import draw, seeds, words_of
from tests.fuzz.reports import assert_same_numbers, check_report, strict_json
from tests.wear.samples import samples
from tests.wear.situations import SITUATIONS

READ, COMPUTED = by_name(READING), by_name(COMPUTING)
WRITTEN = by_name([*REPORTING, GATES, OptionGroup("", (TABLE,))])
DRAWN, PLANNED = by_name([*DRAWING, *LAYING_OUT]), by_name(PLANNING)
KNOWN = READ | COMPUTED | WRITTEN | DRAWN
_NEED_OTHERS = "combine", "log", "fit_on", "algorithm", "period", "probability"
_OF_ANY_TYPE = (
    *(True, False, 0, -1, 2, 10**400, 0.5, math.nan, math.inf, "", "\0", "\ud800", b"x", object()),
    *([], [[]], [None], [1, "x"], (0.1, 0.2), {}, {"first": 1}, {0.5}, range(2), Path("x")),
    *(np.float32(0.5), np.array(1), np.array([]), np.array([0.1, 0.9]), np.eye(2)),
)
_LEAKED = re.compile(r"\b(nan|None|NotEstimable|object at)\b")


@pytest.fixture
def run(capfd, tmp_path, monkeypatch):
    """What was printed, or None after a refusal."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        try:
            code = main(words)
        except SystemExit as stop:
            code = stop.code
        out, err = capfd.readouterr()
        logging.warning("rocviewer %s\n%s", shlex.join(words), err[-300:])
        assert code in (0, 1, 2) and (err.strip() or not code)
        return None if code == 2 else out

    return run


def request(chance, folder):
    """Files, the options that read them, and others. Those that are mostly refused come seldom."""
    known, situation = samples(chance), chance.choice(SITUATIONS)
    if chance.random() < 0.5:
        sample, computing = chance.choice(list(known.values())), {}
    else:
        sample, computing = known[situation.samples[0]], situation.options
    files, reading = sample.write(folder)
    if files and chance.random() < 0.25:
        files += samples(chance)[sample.name].write(folder / "other")[0]
    if chance.random() < 0.3:
        reading |= draw(chance, READ.values(), 2, sample.table)
    usual = [one for name, one in COMPUTED.items() if name not in _NEED_OTHERS]
    options = COMPUTED.values() if chance.random() < 0.3 else usual
    computing = computing | {"replicates": 100} | draw(chance, options, 5, sample.table)
    return files, reading, computing, sample.table


@pytest.mark.parametrize("seed", seeds(20))
def test_the_command_the_call_and_a_saved_project_agree(run, tmp_path, seed):
    files, reading, computing, _ = request(random.Random(seed), tmp_path)
    words = "report", *files, *words_of(reading | computing, KNOWN)
    printed = run(*words, "--format", "json")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        try:
            called = rocviewer.report(files or None, **reading, **computing)
        except rocviewer.InputError:
            called = None
    assert called == (printed and strict_json(printed))
    check_report(called)
    if called and "curves" in called:
        assert run(*words, "-o", "p.rocproj") is not None
        reopened = strict_json(run("report", "p.rocproj", "--format", "json"))
        # A new report graphs every average, and compares all pairs however many there are.
        names = [curve["name"] for curve in reopened["curves"]]
        kept = [curve for curve in called["curves"] if curve["name"] in names]
        assert_same_numbers(reopened["curves"], kept)
        if len(called["curves"]) < 5:
            assert_same_numbers(reopened["comparisons"], called["comparisons"])


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", seeds(10))
def test_a_call_refuses_or_uses_a_value_of_any_type(tmp_path, monkeypatch, seed):
    monkeypatch.chdir(tmp_path)
    chance = random.Random(f"call {seed}")
    table = samples(chance)["plain.csv"].table
    for _ in range(8):
        call, known = chance.choice([(rocviewer.report, READ | COMPUTED), (rocviewer.plot, DRAWN)])
        options = {chance.choice(list(known)): chance.choice(_OF_ANY_TYPE)}
        data = chance.choice(_OF_ANY_TYPE) if chance.random() < 0.1 else table
        print(call.__name__, type(data), options)
        try:
            assert call(data, **{"replicates": 100} | options)
        except rocviewer.InputError as error:
            assert str(error).strip()


@pytest.mark.parametrize("seed", seeds(8))
def test_every_output_is_written_or_refused(run, tmp_path, seed):
    chance = random.Random(f"output {seed}")
    files, reading, computing, table = request(chance, tmp_path)
    options = reading | computing | draw(chance, WRITTEN.values(), 2, table)
    name = (
        f"out.{chance.choice(['txt', 'txt', 'txt', 'csv', 'csv', 'xlsx', 'xlsx', 'html', 'docx'])}"
    )
    words = [*words_of(options, KNOWN), *["--points"] * (chance.random() < 0.2)]
    written = run("report", *files, *words, "-o", name) is not None
    assert written == (tmp_path / name).exists()
    if written and name.endswith(("txt", "csv")) and not _LEAKED.search(" ".join(words)):
        text = (tmp_path / name).read_text("utf-8")
        assert not _LEAKED.search(text.replace(str(tmp_path), "")), text


@pytest.mark.parametrize("seed", seeds(5))
def test_a_figure_is_drawn_or_refused(run, tmp_path, seed):
    chance = random.Random(f"figure {seed}")
    files, reading, computing, table = request(chance, tmp_path)
    options = reading | computing | {"dpi": 72} | draw(chance, [DRAWN["view"]], 1, table)
    options |= draw(chance, [one for one in DRAWN.values() if one.name != "figure"], 5, table)
    path = tmp_path / f"out.{chance.choice(['svg', 'svg', 'pdf', 'png', 'tiff'])}"
    if seed % 2:
        run("plot", *files, *words_of(options, KNOWN), "-o", path.name)
    else:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)
            print(files, options)
            try:
                rocviewer.plot(files or None, path, **options)
            except rocviewer.InputError:
                assert not path.exists()
    assert not path.exists() or path.stat().st_size > 500


@pytest.mark.parametrize("seed", seeds(12))
def test_a_plan_reaches_its_aim_or_is_refused(run, tmp_path, seed):
    chance = random.Random(f"plan {seed}")
    aims, design = (group.options for group in PLANNING)
    table, options, words = {"x": [0]}, {}, []
    if chance.random() < 0.4:
        sample = chance.choice(list(samples(chance).values()))
        files, reading = sample.write(tmp_path)
        other = samples(chance)[sample.name].write(tmp_path / "other")[0]
        words = [*files, *other[: chance.randint(0, 3)], *words_of(reading, READ)]
        options = draw(chance, [PLANNED["difference"]], 1, table)
    while not (words or options):
        options = draw(chance, aims, 1, table)
    options |= draw(chance, design, 3, table)
    words = "plan", *words, *words_of(options, PLANNED)
    text, printed = run(*words), run(*words, "--format", "json")
    assert (text is None) == (printed is None)
    if printed:
        plan = strict_json(printed)
        assert not _LEAKED.search(text) and (plan["positives"] or plan["negatives"]) >= 1
        if "power" in plan:
            assert PLANNED["power"].value_of(options.get("power", "0.8")) <= plan["power"] <= 1
