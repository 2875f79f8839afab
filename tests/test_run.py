"""run.py in a folder of its own, with the programs that it starts replaced by a log."""

import ast
import importlib.util
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "run.py"


class Machine:
    def __init__(self, folder, monkeypatch):
        shutil.copy(SCRIPT, folder)
        (folder / "pyproject.toml").write_text("first")
        spec = importlib.util.spec_from_file_location("run", folder / "run.py")
        self.run = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(self.run)
        self.commands, self.failing, self.interrupted, self.lacking = [], None, None, {}
        self.find_lacking = self.run.lacking_for_qt
        monkeypatch.setattr(self.run, "lacking_for_qt", lambda: self.lacking)
        monkeypatch.setattr(self.run, "is_debian", lambda: True)
        monkeypatch.setattr("os.geteuid", lambda: 0, raising=False)
        monkeypatch.setattr("os.execv", lambda path, command: None)
        monkeypatch.setattr("subprocess.call", self.call)

    def call(self, command, **options):
        words = [Path(command[0]).stem, *command[1:]]
        self.commands.append(" ".join(words))
        if self.interrupted in words:
            raise KeyboardInterrupt
        if "venv" in words:
            self.run.PROGRAMS.mkdir(exist_ok=True)
            for name in ("python", "pip"):
                Path(self.run.program(name)).touch()
        return int(self.failing in words)

    def start(self, *arguments):
        self.commands.clear()
        self.status = self.run.main(list(arguments))
        return self.commands

    def ran(self, text):
        return any(text in command for command in self.commands)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    return Machine(tmp_path, monkeypatch)


def test_only_the_first_start_installs(machine, capsys):
    machine.start("a.txt")
    assert machine.ran("-m venv") and machine.ran("pip install") and not machine.ran("[test]")
    assert capsys.readouterr().out == ""
    assert machine.start("a.txt", "--lower", "x") == ["rocviewer a.txt --lower x"]


def test_a_changed_pyproject_installs_again(machine):
    machine.start()
    (machine.run.ROOT / "pyproject.toml").write_text("second")
    machine.start()
    assert machine.ran("pip install") and not machine.ran("--ignore-installed")


def test_an_interrupted_set_up_trusts_nothing_that_it_left(machine):
    machine.interrupted = "pip"
    with pytest.raises(KeyboardInterrupt):
        machine.start()
    machine.interrupted = None
    machine.start()
    assert machine.ran("--ignore-installed")
    assert machine.start() == ["rocviewer"]


def test_a_moved_folder_is_set_up_again(machine, tmp_path_factory, monkeypatch):
    machine.start()
    elsewhere = tmp_path_factory.mktemp("moved")
    shutil.copytree(machine.run.ROOT, elsewhere, dirs_exist_ok=True)
    moved = Machine(elsewhere, monkeypatch)
    moved.start()
    assert moved.ran("--ignore-installed")


def test_failing_to_get_the_test_tools_leaves_the_app_ready(machine):
    machine.start()
    machine.failing = "pip"
    with pytest.raises(SystemExit, match="Could not install"):
        machine.start("test")
    assert machine.start() == ["rocviewer"]


def test_a_start_during_the_set_up_waits_for_it(machine):
    second = threading.Thread(target=machine.start)
    with machine.run.only_installer():
        second.start()
        second.join(0.1)
        assert second.is_alive() and not machine.commands
        machine.run.install(testing=False)
    second.join()
    assert sum("pip install" in command for command in machine.commands) == 1


def test_every_check_runs_and_one_failure_fails_the_whole(machine):
    machine.start("test")
    assert machine.ran(".[test]") and machine.status == 0
    machine.failing = "mypy"
    checks = ["ruff check", "ruff format --check", "mypy", "lint-imports", "pytest"]
    assert machine.start("test") == checks
    assert machine.status == 1
    assert machine.start("test", "-k", "x") == ["pytest -k x"]
    assert machine.start() == ["rocviewer"]


@pytest.mark.parametrize("user, prefix", [(0, "env"), (1000, "sudo env")])
def test_debian_gets_what_qt_lacks(machine, monkeypatch, capsys, user, prefix):
    monkeypatch.setattr("os.geteuid", lambda: user)
    monkeypatch.setattr("shutil.which", lambda name: name)
    machine.lacking = {"libEGL.so.1": "libegl1"}
    install = machine.start()[1]
    assert install.startswith(prefix) and "apt-get" in install and install.endswith(" libegl1")
    assert "libegl1" in capsys.readouterr().err


def test_without_sudo_the_command_is_named(machine, monkeypatch, capsys):
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    monkeypatch.setattr("shutil.which", lambda name: None)
    machine.lacking = {"libEGL.so.1": "libegl1"}
    machine.start()
    assert not machine.ran("apt-get")
    assert "apt-get install libegl1" in capsys.readouterr().err


def test_other_systems_are_told_what_is_lacking(machine, monkeypatch, capsys):
    monkeypatch.setattr(machine.run, "is_debian", lambda: False)
    machine.lacking = {"libEGL.so.1": "libegl1"}
    machine.start()
    assert not machine.ran("apt-get")
    assert "libEGL.so.1" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["report", "plot"])
def test_commands_without_a_window_need_no_system_libraries(machine, command):
    machine.lacking = {"libEGL.so.1": "libegl1"}
    assert machine.start(command, "a.txt")[-1] == f"rocviewer {command} a.txt"
    assert not machine.ran("apt-get")


def test_a_python_without_ensurepip_gets_its_venv_package(machine, monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    machine.start("report")
    assert machine.ran(f"python3.{sys.version_info.minor}-venv")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lacks libraries")
def test_absent_libraries_and_fonts_are_found(machine, monkeypatch, tmp_path):
    monkeypatch.setattr(machine.run, "QT_LIBRARIES", {"libm.so.6": "libc6", "libno.so.1": "libno"})
    monkeypatch.setattr(machine.run, "FONT_FOLDERS", [tmp_path])
    assert machine.find_lacking() == {"libno.so.1": "libno", "a font": "fonts-dejavu-core"}
    (tmp_path / "Sans.ttf").touch()
    assert machine.find_lacking() == {"libno.so.1": "libno"}


def test_an_old_python_gets_one_clear_line(tmp_path):
    ast.parse(SCRIPT.read_text("utf-8"), feature_version=(3, 6))
    script = shutil.copy(SCRIPT, tmp_path)
    old = f"import runpy, sys; sys.version_info = (3, 10, 0); runpy.run_path({script!r})"
    result = subprocess.run([sys.executable, "-c", old], capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("ROC Viewer needs Python 3.11 or newer")
    assert result.stderr.count("\n") == 1
