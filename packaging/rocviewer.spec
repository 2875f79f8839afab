"""The frozen app of every system. build.py runs this, with the wheel installed."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.append(SPECPATH)

import contents
import notices
from rocviewer.version import __version__

HERE = Path(SPECPATH)
ICON = str(HERE.parent / "rocviewer" / "resources" / "icons" / "rocviewer.png")

analysis = Analysis(
    [str(HERE / "frozen_main.py")],
    datas=[*collect_data_files("rocviewer.resources"), *collect_data_files("docx")],
    hiddenimports=[one for name in contents.HIDDEN_PACKAGES for one in collect_submodules(name)],
    excludes=contents.EXCLUDED_MODULES,
    hooksconfig={"matplotlib": {"backends": ["Agg", "PDF", "SVG"]}},
)
files = contents.kept(
    [*analysis.binaries, *analysis.datas], lambda path: [name for name, _ in get_imports(path)]
)
licences = Path(workpath) / notices.FILE_NAME
notices.write(licences, [source for _, source, _ in [*files, *analysis.pure]])
files.add((licences.name, str(licences), "DATA"))

modules = PYZ(analysis.pure)
scripts = [script for script in analysis.scripts if script[0] not in contents.EXCLUDED_START_HOOKS]


def program(name, console):
    icon = ICON if sys.platform == "win32" else None
    return EXE(modules, scripts, exclude_binaries=True, name=name, console=console, icon=icon)


programs = [program("rocviewer", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("ROC Viewer", console=False))
# It stays in PyInstaller's work folder. The proofs copy it beside an installed app.
hooks = [script for script in scripts if script[0] != "frozen_main"]
tour = [*hooks, ("tour", str(HERE / "tour.py"), "PYSOURCE")]
EXE(modules, tour, exclude_binaries=True, name="tour")
folder = COLLECT(*programs, sorted(files), name="rocviewer")

if sys.platform == "darwin":
    project_type = "org.rocviewer.project"
    BUNDLE(
        folder,
        name="ROC Viewer.app",
        icon=ICON,
        bundle_identifier="org.rocviewer.app",
        version=__version__,
        info_plist={
            "LSMinimumSystemVersion": "14.4",  # that of Qt
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "ROC Viewer project",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [project_type],
                },
                # A table's format is told from its content, so Finder may offer any file.
                {
                    "CFBundleTypeName": "Data file",
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Alternate",
                    "LSItemContentTypes": ["public.data"],
                },
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": project_type,
                    "UTTypeDescription": "ROC Viewer project",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["rocproj"]},
                }
            ],
        },
    )
