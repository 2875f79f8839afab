"""The options of the table for a paper."""

from functools import partial

from rocviewer.document.paper import COLUMN_NAMES
from rocviewer.option import Limits, Option, OptionGroup

_option = partial(Option, shown_by="see --table paper, or -o with a .docx or .html file")

PAPER_TABLE = OptionGroup(
    "the table for a paper",
    (
        _option(
            "table_column",
            "a column, in place of the usual ones",
            "NAME",
            choices={str(key): name for key, name in COLUMN_NAMES.items()},
            repeats=True,
            setting="paper.columns",
        ),
        _option(
            "decimals",
            "of an AUC; a percentage has two fewer (3)",
            "N",
            Limits("a whole number from 2 to 6", 2, 6, whole=True),
            setting="paper.decimals",
        ),
        _option(
            "table_percent",
            "write rates as percentages (the default)",
            negatable=True,
            setting="paper.percent",
        ),
    ),
)
