"""Feeds the batches of a table to the readers of its columns, through any filter."""

from collections.abc import Sequence
from contextlib import closing

import polars as pl

from rocviewer.errors import InputError
from rocviewer.progress import Progress
from rocviewer.tables import limits
from rocviewer.tables.conditions import by_column
from rocviewer.tables.readers.filtering import Filter
from rocviewer.tables.readers.rows import ColumnReader, RowsRead
from rocviewer.tables.recipe import Roles


def gather(
    rows: RowsRead,
    readers: Sequence[ColumnReader],
    where: Sequence[tuple[str, str]],
    progress: Progress,
    *,
    glance: bool = False,
    padded: bool = False,
) -> None:
    """Feeds the readers every row that passes the filter; at a `glance`, only the first batch."""
    table = rows.table
    conditions = Roles(where=tuple(where), conditions=rows.conditions).filter
    filters = [Filter(rows, own) for own in by_column(conditions).values()]
    wanted: dict[str, pl.DataType] = {}
    for name, dtype in [(r.name, r.dtype) for r in readers] + [(f.name, f.dtype) for f in filters]:
        wanted[name] = pl.String() if name in wanted else dtype
    seen, done = 0, 0.0
    with closing(table.batches(wanted, padded=padded)) as batches:
        for batch in batches:
            progress(done := batch.done)
            frame, lines = batch.frame, batch.lines
            seen += len(lines)
            limits.check_size(table.name, rows=seen)
            for each in filters[1:]:
                each.look_through(frame.get_column(each.name))
            for each in filters:
                passing = each.passing(frame.get_column(each.name), lines)
                frame, lines = frame.filter(pl.Series(passing)), lines[passing]
            expected = int((rows.lines.size + len(lines)) * 1.25 / max(done, 1e-3))
            expected = 0 if glance or done == 1 else min(expected, limits.ROWS)
            rows.lines.extend(lines, expected)
            for reader in readers if len(lines) else ():
                reader.add(frame.get_column(reader.name), expected)
            if glance and not table.complete:
                return
    for each in filters:
        each.check()
    rows.filtered_out = seen - rows.lines.size
    if not rows.lines.size:
        raise InputError(table.name, "no row passes the filter" if seen else "there is no data")
