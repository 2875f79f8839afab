"""The window. The only home of Qt."""

# PySide6 walks sys.modules as it starts, and aborts if another thread imports anything meanwhile.
# So it comes before all else here, such as reading a file while the rest of Qt is imported.
import PySide6  # noqa: F401

from rocviewer.runtime import load_system_icu, unhook_imports

unhook_imports()
load_system_icu()
