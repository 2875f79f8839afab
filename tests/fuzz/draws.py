"""Seeds, and random values for every declared option.

The suite takes a few seeds. `FUZZ_SEEDS=100:2000 pytest tests/fuzz` takes those of a range.
"""

import os

from rocviewer.option import Limits

_SHARES = ["0.05", "0.2", "0.5", "0.8", "0.95"]
_NUMBERS = [*_SHARES, "0", "1", "2", "5", "90", "150", "1e-9", "0.999999999", "1e300", "-1"]
_ODD = ["", " ", "x", "nan", "inf", "=", "$x^$", "<b>&", "é²", "1,5", "\n", "9" * 400]
_MEASURES = ["eer", "ef", "ef=0.2", "ef=1", "bedroc", "bedroc=80.5", "logauc", "binormal"]
_WORDS = {
    "cutoff": [
        *("youden", "corner", "f1", "equal-error", "cost", "utility", "0.5", "2", "1e300"),
        *("sensitivity=0.9", "sensitivity=0", "specificity=1", "precision=0.8", "precision=1"),
    ],
    "measure": _MEASURES,
    "legend_measure": _MEASURES,
    "lr_bands": ["auto", "0", "0,1", "0.3,0.5,20", "1e300"],
    "truth_limit": [">0", ">=1", "<1", "2"],
    "replicates": ["100"],
    "separator": ["comma", "tab", "space", "x"],
    "encoding": ["utf-8", "cp1252", "utf-16"],
    "width": ["89mm", "3in", "30", "180"],
    "height": ["89mm", "3in", "30", "180"],
    "dpi": ["72", "100"],
    "font": ["DejaVu Sans"],
    "algorithm": ["p", "q"],
}


def seeds(quick):
    return range(*map(int, os.environ.get("FUZZ_SEEDS", str(quick)).split(":")))


def draw(chance, options, most, table):
    """Some of `options`, as the Python calls take them. Most values suit the table."""
    chosen = chance.sample(list(options), chance.randint(0, most))
    return {option.name: _value(chance, option, table) for option in chosen}


def words_of(options, known):
    """The same on the command line."""
    words = []
    for name, value in options.items():
        option = known[name]
        if option.is_switch:
            words += [option.flag] if value else [f"--no-{option.flag[2:]}"] * option.negatable
        for texts in () if option.is_switch else option.texts_of(value):
            words += [option.flag, *texts] if texts[1:] else [f"{option.flag}={texts[0]}"]
    return words


def condition(chance, table):
    column = chance.choice(list(table))
    value = chance.choice(table[column])
    signs = ["=", "!="] + ["<", "<=", ">", ">="] * isinstance(value, int | float)
    return f"{column}{chance.choice(signs)}{'' if value is None else value}"


def _value(chance, option, table):
    if option.is_switch:
        return not option.negatable or chance.random() < 0.5

    def use():
        texts = sorted(_text(chance, option, table) for _ in range(option.arity))
        return texts if option.arity > 1 else texts[0]

    least = 2 if option.name == "combine" else 1
    return [use() for _ in range(chance.randint(least, 3))] if option.repeats else use()


def _text(chance, option, table):
    column = chance.choice(list(table))
    cell = str(chance.choice(table[column]))
    if chance.random() < 0.02:
        return chance.choice(_ODD)
    if option.choices or option.name in _WORDS:
        return chance.choice(_WORDS.get(option.name) or list(option.choices))
    if isinstance(option.read, Limits):
        allowed = [text for text in _NUMBERS if _allows(option.read, text)]
        return chance.choice(allowed or _NUMBERS)
    return {
        "COL": column,
        "SCORE": column,
        "CURVE": chance.choice(["1", "2", column]),
        "COL=VALUE": condition(chance, table) if option.name == "where" else f"{column}={cell}",
        "CLASS=COL": f"{chance.choice('abc01')}={column}",
        "SCORE=COL": f"{chance.choice(list(table))}={column}",
        "TEXT": chance.choice([cell, *_ODD]),
        "N": chance.choice("0123"),
    }.get(option.takes, cell)


def _allows(limits, text):
    try:
        limits(text)
    except ValueError:
        return False
    return True
