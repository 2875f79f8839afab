"""Where the frozen app starts."""

import os
import sys
from pathlib import Path

from rocviewer.cli.main import main

# A windowed program on Windows has neither stream, and a library that writes to one would fail.
for name in "stdout", "stderr":
    if getattr(sys, name) is None:
        setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115

sys.exit(main())
