"""Analyse ▸ Horizons: the times by which the event counts."""

import re

from PySide6.QtWidgets import QLineEdit, QWidget

from rocviewer.analysis.studies.horizons import horizons_of, with_horizons
from rocviewer.errors import InputError
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs.form import FormDialog
from rocviewer.tables.dataset import Dataset
from rocviewer.tables.options import HORIZON
from rocviewer.tables.values.horizons import time_text


def followed_data(workspace: Workspace) -> Dataset | None:
    """That of the selected curve, or else the first with follow-up times."""
    sources = (one.source.data for one in (*workspace.chosen, *workspace.document.curves))
    return next((data for data in sources if isinstance(data, Dataset) and data.follow_up), None)


def ask_horizons(workspace: Workspace, parent: QWidget) -> None:
    data = followed_data(workspace)
    assert data and data.follow_up
    field = QLineEdit(", ".join(map(time_text, horizons_of(workspace.document, data))))
    field.setAccessibleName("Horizons")
    field.selectAll()

    def apply() -> None:
        try:
            changed = with_horizons(workspace.document, data, _horizons(field.text()))
        except InputError as error:
            raise ValueError(f"{error.cause.capitalize()}.") from None
        workspace.edit("change the horizons", changed)

    intro = (
        f"Each score gets a curve for each time, in the unit of “{data.follow_up.column}”. "
        "A case is positive if it had the event by then."
    )
    FormDialog(parent, "Horizons", [("&Times", field)], apply, intro).open()


def _horizons(text: str) -> list[float]:
    """Raises ValueError with a sentence."""
    # "1,5" and "1,825" could each be one number or two, but "1,3,5" is a list.
    if re.fullmatch(r"\s*\d+,\d+\s*", text) or re.search(r"\d,\d.*[ ;]\d|\d[,;]? .*\d,\d", text):
        raise ValueError(
            "Put a space between times, and write decimals with a point: 0.5, 1, 1825."
        )
    try:
        times = sorted({HORIZON(word) for word in re.split(r"[\s,;]+", text) if word})
    except ValueError as error:
        raise ValueError(f"{error}.") from None
    if not times:
        raise ValueError("Give at least one time.")
    return times
