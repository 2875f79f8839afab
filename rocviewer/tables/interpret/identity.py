"""Which column names the cases, and which rows belong together."""

from functools import cached_property

import numpy as np
import polars as pl
from msgspec import Struct
from numpy.typing import NDArray

from rocviewer.progress import Progress
from rocviewer.tables.dataset import Categories
from rocviewer.tables.decisions import Alternative, Decision, listable
from rocviewer.tables.dialects.pops import is_site_name
from rocviewer.tables.interpret.plan import FEW_CLUSTERS, Plan
from rocviewer.tables.options import FLAG
from rocviewer.tables.readers.ids import Ids, repeats
from rocviewer.tables.readers.rows import RowsRead
from rocviewer.tables.values.conventions import REPEAT_IN_FOLD, is_person_name
from rocviewer.wording import counted, listed, named, quoted

_FEW_ROWS_EACH = 3
_RELATED = Alternative("Yes, allow for it in the intervals")
_SAME_ID = Decision(
    "repeats",
    "Are rows with the same id related?",
    "",
    (_RELATED, Alternative("No, they are separate cases", {"independent": True})),
    _RELATED,
)


class Known(Struct, frozen=True, eq=False):
    """What has been read of each row already."""

    truth: NDArray[np.int8] | NDArray[np.int32]
    """Below 0 where there is none."""
    folds: Categories | None
    groups: Categories | None


class Identity:
    def __init__(self, plan: Plan, rows: RowsRead) -> None:
        self._plan, self._roles, self._table, self._rows = plan, plan.roles, rows.table, rows
        resampling, roles = plan.resampling, plan.roles
        names = [roles.id, roles.cluster, *plan.ids, plan.unique_text]
        if roles.cluster is None and not roles.independent:
            names += [*resampling.case_numbers, resampling.repeat, resampling.fold]
        self.readers = {name: Ids(rows.table.named[name], rows) for name in names if name}

    @cached_property
    def cells(self) -> dict[str, pl.Series]:
        """Once the rows have been read."""
        return {name: reader.finish() for name, reader in self.readers.items()}

    def find(self, known: Known, progress: Progress) -> tuple[str | None, str | None]:
        """The id, which is the column that best tells cases apart, and the cluster column."""
        roles, plan = self._roles, self._plan
        cells = self.cells
        filled = [name for name in (roles.id, *plan.ids) if name and cells[name].count()]
        # A value that every row shares names the run, not the cases.
        filled = [n for n in filled if n == roles.id or cells[n].min() != cells[n].max()]
        tried = [*filled, *filter(None, [plan.unique_text])]
        unique = []
        for at, name in enumerate(tried):
            progress(at / len(tried))
            if not repeats(cells[name]):
                unique.append(name)
        text = plan.unique_text
        if text and text not in unique and not _repeats_in_a_curve(cells[text], known):
            filled.append(text)
        shared = self._ranked([name for name in filled if name not in unique])
        given = roles.cluster
        naming = None if given is None or self._table.named[given].is_row_number else given
        own = roles.id or next(iter([*unique, *shared, naming]))
        if roles.independent and not given:
            self._rows.note(_SAME_ID)
        if given or roles.independent:
            return own, given
        shared = [name for name in shared if not is_site_name(name)]
        shared += [name for name in plan.resampling.case_numbers if self._names_cases(name, known)]
        cluster = next(iter(self._ranked(shared)), None)
        if cluster:
            self._check_enough(cluster, known)
            self._rows.note(_SAME_ID)
        else:
            self._check_no_repeats(known, has_id=own is not None)
        return own, cluster

    def _ranked(self, names: list[str]) -> list[str]:
        """People first, then whatever comes closest to naming single cases."""
        if len(names) < 2:
            return names
        return sorted(names, key=lambda n: (not is_person_name(n), -self.cells[n].n_unique(), n))

    def _names_cases(self, name: str, known: Known) -> bool:
        """Whether a row number that recurs is one case again, and not a count that restarts."""
        numbers, resampling = self.cells[name], self._plan.resampling
        if not _repeats_in_a_curve(numbers, known):
            return False
        fold = known.folds.codes if known.folds else self.cells[str(resampling.divider)]
        rows = pl.DataFrame({"number": numbers, "fold": fold, "truth": known.truth})
        rows, number, truth = rows.drop_nulls("number"), pl.col("number"), pl.col("truth")
        truths = rows.filter(truth >= 0).group_by(number).agg(truth.min() != truth.max())
        if truths["truth"].any():
            return False
        if numbers.dtype != pl.Int64:
            return True
        counts_up = (number.min() <= 1) & (number.max() - number.min() + 1 == number.n_unique())
        return not rows.group_by("fold").agg(counts_up)["number"].all()

    def _check_enough(self, name: str, known: Known) -> None:
        """Serum and plasma, or two sites, are kinds of case, and too few to give an interval."""
        cells = self.cells[name].drop_nulls()
        if cells.head(1000).n_unique() > FEW_CLUSTERS or (size := cells.n_unique()) > FEW_CLUSTERS:
            return
        if len(cells) > _FEW_ROWS_EACH * size and _repeats_in_a_curve(self.cells[name], known):
            values = listed(cells.unique().sort().cast(pl.String))
            cause = (
                f"column {quoted(name)} has only {counted(size, 'value')} in {len(cells):,} rows "
                f"({values}), so it is not clear whether rows that share one are related"
            )
            remedy = (
                f"If they are, add {FLAG['cluster']} {quoted(name)}; if not, "
                f"add {FLAG['independent']}."
            )
            raise _related_rows(cause, [name]).question(self._table.name, remedy, column=name)

    def _check_no_repeats(self, known: Known, *, has_id: bool) -> None:
        """Repeats that pass for new cases would narrow every interval."""
        resampling = self._plan.resampling
        signs = {name: self.cells[name] for name in (resampling.repeat, resampling.fold) if name}
        if known.folds:
            signs[known.folds.column] = pl.Series(known.folds.names, dtype=pl.String)
        if not (known.folds or resampling.fold) and (has_id or self._repeat_is_flag(known)):
            return  # named replicates, or none
        for name, cells in signs.items():
            rounds = cells.drop_nulls().unique().cast(pl.String)
            if name != resampling.repeat:
                rounds = rounds.str.extract(REPEAT_IN_FOLD).drop_nulls().unique()
            if len(rounds) > 1:
                cause = (
                    f"column {quoted(name)} shows {len(rounds):,} repeats, "
                    "but no column says which rows are the same case"
                )
                remedy = (
                    f"Name one with {FLAG['cluster']} COLUMN, keep one repeat with "
                    f"{FLAG['where']}, "
                    f"or add {FLAG['independent']} if every row is a separate case."
                )
                roles = self._roles
                others = roles.scores if len(roles.scores) > 1 else ()
                taken = {name, *roles.columns()} - {roles.id, *others}
                free = listable([column for column in self._table.named if column not in taken])
                raise _related_rows(cause, free).question(self._table.name, remedy)

    def _repeat_is_flag(self, known: Known) -> bool:
        """Repeats 0 and 1 would hold the same cases, and so as many of each class."""
        cells = self.cells.get(self._plan.resampling.repeat or "")
        if cells is None or cells.dtype != pl.Int64 or (cells.min(), cells.max()) != (0, 1):
            return False
        first, second = (np.sort(known.truth[cells.eq_missing(n).to_numpy()]) for n in (0, 1))
        return not np.array_equal(first, second)


def _related_rows(evidence: str, columns: list[str]) -> Decision:
    ways = [Alternative(f"Those with the same {named(c)}", {"cluster": c}) for c in columns]
    ways.append(Alternative("None: each is a separate case", {"independent": True}))
    return Decision("repeats", "Which rows are related?", evidence, tuple(ways))


def _repeats_in_a_curve(ids: pl.Series, known: Known) -> bool:
    if known.groups is None:
        return repeats(ids)
    rows = pl.DataFrame({"id": ids, "group": known.groups.codes}).drop_nulls()
    return rows.n_unique() < rows.height
