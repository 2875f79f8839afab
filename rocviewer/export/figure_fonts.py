"""The fonts of a figure file: finding, measuring and embedding them."""

import base64
import io
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from matplotlib import font_manager
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.textpath import text_to_path

_LIKE_ARIAL = "Arial", "Helvetica", "Liberation Sans", "Arimo", "Nimbus Sans"
_BUNDLED = "DejaVu Sans"


@cache
def font_families() -> list[str]:
    """The installed families with an upright face of ordinary weight."""
    # matplotlib's own symbol fonts have other shapes in the places of letters.
    unusable = ".", "cm", "STIXSize", "STIXNon", "Last Resort"
    return sorted(
        {
            entry.name
            for entry in fontManager.ttflist
            if entry.style == "normal"
            and entry.weight in (300, 400, 500, "normal")
            and not entry.name.startswith(unusable)
            and not entry.name.endswith(" Display")
            and "Emoji" not in entry.name
            and Path(entry.fname).exists()
        },
        key=str.casefold,
    )


def usable_family(wanted: str) -> str:
    return next(name for name in (wanted, *_LIKE_ARIAL, _BUNDLED) if name in font_families())


class Typeface:
    """A family, followed by whichever others it takes to draw every character of some text."""

    def __init__(self, wanted: str, text: str) -> None:
        self._characters: dict[str, set[str]] = {}
        missing = set(text) | set("0123456789.,−e…()% andmore")
        for family in usable_family(wanted), _BUNDLED, *font_families():
            if not missing:
                break
            font = font_manager.get_font(_file(family))
            if found := {character for character in missing if font.get_char_index(ord(character))}:
                self._characters[family] = found
                missing -= found
        self._stand_ins = {ord(character): f"[U+{ord(character):04X}]" for character in missing}

    @property
    def is_truetype(self) -> bool:
        return all("glyf" in _opened(family) for family in self._characters)

    def font(self, size: float) -> FontProperties:
        return FontProperties(family=list(self._characters), size=size)

    def drawable(self, text: str) -> str:
        """A character that no installed font has is given by its number, not as an empty box."""
        return text.translate(self._stand_ins)

    def width(self, text: str, size: float) -> float:
        measured = text_to_path.get_text_width_height_descent
        return float(measured(self.drawable(text), self.font(size), False)[0])

    def css(self, used: Iterable[str]) -> str:
        """Rules that carry the glyphs in use inside an SVG file."""
        text = "".join(sorted(set("".join(used))))
        return "".join(_font_face(family, text) for family in self._characters)


@cache
def _file(family: str) -> str:
    return fontManager.findfont(FontProperties(family=[family]))


def _opened(family: str) -> TTFont:
    file = _file(family)
    content = io.BytesIO(Path(file).read_bytes())
    return TTFont(content, fontNumber=getattr(file, "face_index", 0), recalcTimestamp=False)


def _font_face(family: str, text: str) -> str:
    font = _opened(family)
    options = subset.Options(hinting=False, layout_features=["kern", "liga"])
    options.drop_tables += ["FFTM", "MATH", "PfEd", "meta", "feat", "morx"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=text)
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(packed := io.BytesIO())
    source = f"url(data:font/woff;base64,{base64.b64encode(packed.getvalue()).decode()})"
    # The range keeps this subset from hiding the rest of the family in a page that inlines it.
    characters = ",".join(f"U+{ord(character):X}" for character in text)
    return f"@font-face{{font-family:{family!r};src:{source};unicode-range:{characters}}}"
