"""How people spell missing values, numbers and labels."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

DecimalMark = Literal[".", ","]

MISSING = frozenset(
    {"", "na", "nan", "-nan", "n/a", "#n/a", "null", "?", ".", "<na>", "\\n"}
    | {"#null!", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#spill!", "#calc!"}
)
"""In lower case. <NA> is from pandas, \\N from SQL, and the rest are a spreadsheet's errors."""
NONE = "none"
"""Missing among numbers, as Python writes it. Among words it is a grade or a class."""

DASHES = "−–—‐‑‒"
_PLAIN_DASHES = str.maketrans(dict.fromkeys(DASHES, "-"))

# These patterns serve both Python's `re` and polars, so they have no look-around.
_EXPONENT = r"(?:[eE][+-]?[0-9]+)?"
_FIRST_GROUP = r"[1-9][0-9]{0,2}"
WITH_POINT = (
    rf"[+-]?(?:(?:[0-9]+|{_FIRST_GROUP}(?:[, '’][0-9]{{3}})+)(?:\.[0-9]*)?|\.[0-9]+){_EXPONENT}"
)
WITH_COMMA = (
    rf"[+-]?(?:(?:[0-9]+|{_FIRST_GROUP}(?:[. '’][0-9]{{3}})+)(?:,[0-9]+)?|,[0-9]+){_EXPONENT}"
)
_WITH_POINT, _WITH_COMMA = re.compile(WITH_POINT), re.compile(WITH_COMMA)
_NUMBER = re.compile(
    rf"(?:\*|[<>]=? ?|[≤≥] ?)?(?:{WITH_POINT}|{WITH_COMMA}|[+-]?(?i:inf|infinity)|[+-]?∞)(?: ?%)?"
)
_BARE = rf"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+){_EXPONENT}"
WRAPPED = (
    rf"^(?:(?:tensor|array|(?:np|numpy)\.float[0-9]+)\(\[* ?({_BARE}) ?\]*(?:, ?[a-z_]+=.*)?\)|"
    rf'\[+ ?({_BARE}) ?\]+|="({_BARE})")$'
)
"""One number as Python prints an array of it, or as a spreadsheet's formula."""
CURRENCY = "(?:US|[ACR])?[$€£¥₹₩₽₺₪]"
_WRAPPED, _CURRENCY = re.compile(WRAPPED), re.compile(f" ?{CURRENCY} ?")
_LONGEST = 400
_WHOLE = re.compile(rf"[+-]?[0-9]{{1,15}}(?:[.,][0-9]*{_EXPONENT}|[eE][+-]0+)?")
_GENOTYPE = re.compile(r"([a-z])\1", re.IGNORECASE)


def plain(text: str) -> str:
    """Without padding, typographic dashes, full-width letters or no-break spaces."""
    if text.isascii():
        return text.strip()
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_DASHES).strip("\ufeff").strip()


def is_missing(text: str) -> bool:
    return plain(text).lower() in MISSING


def is_number(text: str) -> bool:
    """Includes what stands for a number in a column of them, such as <0.5, 45%, $3 and [0.7]."""
    if len(text) >= _LONGEST:
        return False
    text = plain(text)
    return bool(_NUMBER.fullmatch(text) or _WRAPPED.match(text) or _NUMBER.fullmatch(_amount(text)))


def mostly_numbers(texts: Iterable[str]) -> bool:
    """Counting each different text once, so that "pending" in most rows hides no numbers."""
    different = {text for text in set(texts) if not is_missing(text) and text.lower() != NONE}
    numbers = sum(map(is_number, different))
    return numbers > 2 * (len(different) - numbers)


def _amount(text: str) -> str:
    """Without a currency sign, or the brackets in which accounts put a loss."""
    bare, signs = _CURRENCY.subn("", text, count=1)
    return bare.strip("()") if signs else text


def decimal_marks(texts: Iterable[str]) -> set[DecimalMark]:
    """The marks that some number can only be read with: 0,875 needs a comma, 1,234 does not."""
    marks: set[DecimalMark] = set()
    for text in texts:
        if len(text) >= _LONGEST or ("," not in text and ("." not in text or "." in marks)):
            continue
        number = _amount(plain(text)).strip("*<>=≤≥% ")
        point, comma = _WITH_POINT.fullmatch(number), _WITH_COMMA.fullmatch(number)
        if bool(point) != bool(comma):
            marks.add("." if point else ",")
    return marks


def label_name(text: str) -> str:
    """A label as it is shown: 1.0, +1 and 1.00e+00 are all 1, but 01 and 1.10 stay."""
    name = plain(text)
    if _WHOLE.fullmatch(name) and not name.lstrip("-").isdigit():
        number = float(name.replace(",", "."))
        if number.is_integer() and abs(number) < 1e15:
            return str(int(number))
    return name


def label_key(text: str) -> str:
    """Equal for two spellings of one label. AA, Aa and aa are three genotypes, not spellings."""
    name = label_name(text)
    return name if _GENOTYPE.fullmatch(name) else " ".join(name.casefold().split())


def natural_order(name: str) -> tuple[float, list[tuple[int, str]]]:
    """A sort key: numbers by value, then text with Fold2 before Fold10."""
    if _WITH_POINT.fullmatch(name) or _WITH_COMMA.fullmatch(name):
        try:
            return float(name.replace(",", ".")), []
        except ValueError:
            pass
    pieces = re.split(r"0*([0-9]+)", name.casefold())
    return float("inf"), [(len(piece) * (at % 2), piece) for at, piece in enumerate(pieces)]
