"""A line of any number of vertices."""

from dataclasses import dataclass
from typing import Literal

from rocviewer.stats.sample import Floats


@dataclass(frozen=True, eq=False)
class Polyline:
    """Vertex i lies at (x[i] / x_unit, y[i] / y_unit), so that counts are drawn without a copy.

    x only rises or only falls. Both are finite; the arrays may be strided views.
    Building a long one that is not `rising` may take a pass over it: do so off the GUI thread.
    """

    x: Floats
    y: Floats
    x_unit: float = 1.0
    y_unit: float = 1.0
    rising: bool = False
    """A promise that neither x nor y ever falls."""
    steps: Literal["none", "y-first", "x-first"] = "none"
    """Joins vertices with a vertical and a horizontal stroke, in this order."""
