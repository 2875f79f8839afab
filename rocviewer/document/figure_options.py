"""How figure files are laid out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FigureOptions:
    width_mm: float = 89.0
    height_mm: float = 89.0
    dpi: int = 600
