#!/usr/bin/env python3
"""Run the tests with the lowest version of each library that pyproject.toml allows.

prove_lowest.py FOLDER [PYTEST ARGUMENT...]
"""

import subprocess
import sys
import tomllib
import venv
from pathlib import Path

from build import PYTHON, ROOT, VENV, run


def lowest(requirement: str) -> str:
    """From `name>=1.2,<2` to `name==1.2`."""
    name, limits = requirement.split(">=")
    return f"{name}=={limits.split(',')[0]}"


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    folder = Path(sys.argv[1]).resolve() / "venv"
    python = folder / PYTHON.relative_to(VENV)
    if not python.exists():
        venv.create(folder, with_pip=True)
    floors = [lowest(one) for one in project["dependencies"]]
    print(*floors, flush=True)
    pip = python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"
    run(*pip, "--only-binary", ":all:", *floors, "--editable", ".[test]", cwd=ROOT)
    return subprocess.call([python, "-m", "pytest", *sys.argv[2:]], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
