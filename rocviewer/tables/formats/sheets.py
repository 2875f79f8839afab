"""Which of a file's several tables is read."""

from collections.abc import Callable, Collection, Sequence

from rocviewer.errors import InputError
from rocviewer.tables.decisions import Alternative, Decision, Question
from rocviewer.tables.interpret.truth_column import truth_candidates
from rocviewer.tables.options import FLAG
from rocviewer.tables.recipe import Roles
from rocviewer.tables.shapes.rates import rate_columns
from rocviewer.tables.table import Table
from rocviewer.wording import listed, quoted


def chosen_sheet(
    file: str,
    sheets: Sequence[str],
    opened: Callable[[str], Table],
    given: str | None,
    roles: Roles,
    hidden: Collection[str] = (),
) -> Table:
    """A `hidden` sheet is read unasked only where none of the others holds numbers."""
    tables: list[Table] = []
    faults = []
    tried = [_named(file, sheets, given)] if given is not None else sheets
    for sheet in sorted(tried, key=lambda sheet: sheet in hidden):
        if sheet in hidden and any(_has_numbers(t) for t in tables if t.layout.sheet not in hidden):
            break
        try:
            tables.append(opened(sheet))
        except InputError as fault:
            faults.append(fault)
    if not tables:
        raise faults[0] if faults else InputError(file, "the workbook has no sheet")
    likely = tables
    if len(tables) > 1:
        likely = [table for table in tables if _has_numbers(table)] or tables
        likely = [table for table in likely if _suits(table, roles)] or likely
    table = likely[0]
    table.sheets, name = tuple(sheets), quoted(str(table.layout.sheet))
    if len(likely) > 1:
        names = [str(table.layout.sheet) for table in likely]
        cause = f"more than one sheet could hold the data: {listed(names)}"
        table.question = _which_sheet(file, cause, f"Choose with {FLAG['sheet']} NAME.", names)
    elif given is None and table.layout.sheet in hidden:
        table.notices.append(f"The data was read from sheet {name}, which is hidden.")
    elif len(tables) > 1:
        table.notices.append(f"The data was read from sheet {name}.")
    return table


def _named(file: str, sheets: Sequence[str], given: str) -> str:
    known = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    known |= {sheet.strip().casefold(): sheet for sheet in sheets}
    if sheet := given if given in sheets else known.get(given.strip().casefold()):
        return sheet
    cause = f"there is no sheet {quoted(given)}; the sheets are {listed(sheets)}"
    raise _which_sheet(file, cause, f"Correct {FLAG['sheet']}.", sheets)


def _which_sheet(file: str, cause: str, remedy: str, sheets: Sequence[str]) -> Question:
    choices = tuple(Alternative(sheet, {"sheet": sheet}) for sheet in sheets)
    decision = Decision("sheet", "Which sheet holds the data?", cause, choices)
    return decision.question(file, remedy, values=sheets)


def _has_numbers(table: Table) -> bool:
    return any(column.kind == "number" and len(column.filled) > 1 for column in table.columns)


def _suits(table: Table, roles: Roles) -> bool:
    named = [name for name in (roles.truth, roles.positive_column, *roles.scores) if name]
    try:
        columns = [table.find(name) for name in named]
    except Question:
        return False
    return bool(columns or truth_candidates(table, Roles()) or rate_columns(table, roles))
