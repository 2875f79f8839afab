"""The smoke test meets a frozen app only at a release, so here it keeps step with the source."""

import contextlib
import importlib
from pathlib import Path
from subprocess import CompletedProcess
from types import SimpleNamespace

from rocviewer.cli.main import main


def run_here(command, cwd, **_options):
    with contextlib.chdir(cwd):
        return CompletedProcess(command, main([str(word) for word in command]), stderr=b"")


def test_the_checks_of_numbers_and_exports_hold(tmp_path, monkeypatch, capsys):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "packaging")
    smoke = importlib.import_module("smoke")
    monkeypatch.setattr(smoke, "subprocess", SimpleNamespace(run=run_here))
    app, table = smoke.App([], tmp_path), smoke.smoke_files.study()
    table.write_csv(source := tmp_path / "study.csv")
    smoke.check_aucs(app, source, table)
    smoke.check_old_excel(app, tmp_path)
    smoke.check_tests(app, source)
    smoke.check_exports(app, source)
    assert "ok: report.docx" in capsys.readouterr().out
