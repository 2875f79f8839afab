"""Labels as a matrix with a 1 in the column of each case's class, as Keras has them."""

from contextlib import closing

import numpy as np
import polars as pl

from rocviewer.errors import InputError
from rocviewer.tables.table import Batch, Batches, Column, Reshaped, Table, Wanted
from rocviewer.tables.values.spelling import label_name


def is_one_hot(table: Table) -> bool:
    width = len(table.columns)
    if width < 2 or list(table.named) != [str(at) for at in range(width)]:
        return False
    one = ["0"] * (width - 1) + ["1"]
    return all(sorted(map(label_name, row)) == one for row in table.first_rows())


class OneHot(Reshaped):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        classes = [str([*map(label_name, row)].index("1")) for row in table.first_rows()]
        self.columns = [Column("column 1", classes)]

    def batches(self, wanted: Wanted, *, padded: bool = False) -> Batches:
        with closing(self.inner.batches(dict.fromkeys(self.inner.named, pl.Float64()))) as read:
            for batch in read:
                grid = batch.frame.cast(pl.Float64, strict=False).to_numpy()
                wrong = (np.count_nonzero(grid, axis=1) != 1) | (grid.sum(axis=1) != 1)
                if wrong.any():
                    file, line = self.inner.place("", int(batch.lines[np.argmax(wrong)]))
                    raise InputError(file, f"{line} does not mark exactly one class with a 1")
                classes = pl.DataFrame({self.columns[0].name: grid.argmax(axis=1)})
                yield Batch(classes, batch.lines, batch.done)
