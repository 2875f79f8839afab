"""A recipe's files, opened as one table whatever their shape."""

from collections.abc import Callable
from functools import partial

import numpy as np
from msgspec.structs import replace

from rocviewer.errors import InputError
from rocviewer.progress import Progress, unwatched
from rocviewer.tables.dataset import Dataset
from rocviewer.tables.decisions import Alternative, Decision
from rocviewer.tables.formats.detection import open_pasted, open_source
from rocviewer.tables.formats.frames import open_frame
from rocviewer.tables.formats.source import InputFile
from rocviewer.tables.interpret.plan import resolved
from rocviewer.tables.readers.vectors import unpacked
from rocviewer.tables.recipe import Layout, Recipe, Roles
from rocviewer.tables.shapes.by_class import ClassColumns, ClassFiles, with_sides
from rocviewer.tables.shapes.counts import ClassCounts, with_counts
from rocviewer.tables.shapes.joined import Joined
from rocviewer.tables.shapes.keys import Keyed, likely_ids
from rocviewer.tables.shapes.listed import Listed
from rocviewer.tables.shapes.one_hot import OneHot, is_one_hot
from rocviewer.tables.shapes.rates import rate_columns
from rocviewer.tables.table import Table
from rocviewer.tables.text.delimited import Delimited
from rocviewer.tables.text.transposed import TRANSPOSED, turned
from rocviewer.wording import named, quoted

_FEWEST_SAMPLES = 4


def sources_of(
    recipe: Recipe, data: object = None, progress: Progress = unwatched
) -> list[InputFile]:
    seconds = [recipe.negative_file, recipe.labels_file, recipe.positive_list]
    if len(seconds) - seconds.count(None) > 1:
        cause = "the truth can come from only one of a file of labels, a list of the positives"
        raise InputError(recipe.file, f"{cause}, and one file a class")
    paths = (recipe.file if recipe.pasted is None and data is None else None, recipe.second_file)
    return [InputFile(path, progress) for path in paths if path is not None]


class Opened:
    def __init__(self, recipe: Recipe, sources: list[InputFile], data: object = None) -> None:
        roles, one_class = recipe.roles, recipe.negative_file is not None

        def open_first(layout: Layout) -> Table:
            if data is not None:
                table = turned(open_frame(recipe.file, data), layout)
            elif recipe.pasted is not None:
                table = open_pasted(recipe.file, recipe.pasted, layout)
            else:
                table = open_source(sources[0], layout, roles, one_class=one_class)
            return unpacked(table)

        self.recipe = recipe
        """With absolute paths. Its first layout is still only what the user gave."""
        if data is None and recipe.pasted is None:
            self.recipe = replace(recipe, file=str(sources[0].path))
        self.shown: Table = open_first(recipe.layout)
        """The table as the user knows it."""
        self.decisions = self.shown.decisions
        if recipe.second_file is not None:
            self._add_second(sources[-1], open_first)

    def _add_second(self, source: InputFile, open_first: Callable[[Layout], Table]) -> None:
        recipe, first, path = self.recipe, self.shown, str(source.path)
        open_second = partial(open_source, source, roles=Roles())
        if recipe.negative_file is not None:
            second = open_second(recipe.second_layout, roles=recipe.roles, one_class=True)
            self.shown, recipe = (
                ClassFiles(first, unpacked(second)),
                replace(recipe, negative_file=path),
            )
        else:
            listing = recipe.positive_list is not None
            layout = _list_layout(first, recipe.second_layout) if listing else recipe.second_layout
            second = open_second(layout)
            if recipe.layout.transpose is None and _names_columns(second, first):
                first = open_first(replace(recipe.layout, transpose=True))
                first.note(TRANSPOSED)
            second = OneHot(second) if not listing and is_one_hot(second) else second
            self.shown = (Listed if listing else Joined)(first, second, recipe.roles)
            recipe = replace(recipe, roles=self.shown.roles)
            recipe = replace(recipe, **{"positive_list" if listing else "labels_file": path})
        self.decisions = [*first.decisions, *second.decisions]
        self.recipe = replace(recipe, second_layout=second.layout)

    def cases(self) -> tuple[Table, Roles]:
        """A table with one row a case, and the user's roles in its terms."""
        table, roles = self.shown, self.recipe.roles
        if isinstance(table, ClassFiles | Listed):
            roles = with_sides(roles)
        elif roles.positive_column is not None or roles.negative_column is not None:
            table = ClassColumns(table, roles)
            score = (table.score,)
            roles = replace(with_sides(roles), scores=score, lower=score if roles.lower else ())
        elif not (isinstance(table, Joined) or rate_columns(table, roles)):
            roles = with_counts(table, roles)
        if roles.counts_classes:
            table = ClassCounts(table, roles)
            roles = table.roles
        elif not isinstance(table, ClassColumns):
            roles = self._weighted(table, roles)
        if roles.more_ids:
            table = Keyed(table, roles.ids)
            roles = roles.with_ids([table.key])
        return table, resolved(table, roles)

    def _weighted(self, table: Table, roles: Roles) -> Roles:
        """SPSS's WEIGHT BY holds unless the user says otherwise."""
        if not table.weighting:
            return roles
        role, name = table.weighting
        ways = {
            "count": Alternative("How many cases each row stands for", {"count": name}),
            "weight": Alternative("Sampling weights", {"weight": name}),
            "": Alternative("Nothing: each row is one case", {"no_count": True}),
        }
        evidence = f"the file is weighted by {quoted(name)}"
        title = f"What does {named(name)} hold?"
        self.decisions.append(Decision("weighting", title, evidence, (*ways.values(),), ways[role]))
        if not (roles.count or roles.weight or roles.no_count or name in roles.columns()):
            roles = replace(roles, **{role: name})
        if getattr(roles, role) == name:
            what = "how many cases each row stands for" if role == "count" else "sampling weights"
            table.note(f"The file is weighted by {quoted(name)}, which was read as {what}.")
        return roles

    def own_terms(self, table: Table, roles: Roles) -> Roles:
        """The way back from `cases`: roles as a recipe holds them."""
        if isinstance(table, Keyed):
            roles, table = roles.with_ids(table.parts), table.inner
        if isinstance(table, ClassFiles | ClassColumns | ClassCounts | Listed):
            roles = replace(roles, truth=None, positive=(), negative=())
        if isinstance(table, ClassCounts):
            roles = table.own_terms(roles)
        if isinstance(table, ClassColumns):
            positive, negative = table.sides
            roles = replace(roles, positive_column=positive, negative_column=negative)
            roles = replace(roles, scores=(), lower=(positive,) if roles.lower else ())
        return roles

    def completed(self, table: Table, dataset: Dataset) -> Dataset:
        recipe = replace(dataset.recipe, roles=self.own_terms(table, dataset.recipe.roles))
        if isinstance(self.shown, ClassFiles):
            return replace(dataset, recipe=recipe, lines=np.abs(dataset.lines))
        unmatched = self.shown.unmatched_labels if isinstance(self.shown, Joined | Listed) else 0
        return replace(dataset, recipe=recipe, unmatched_labels=unmatched)


def _list_layout(scores: Table, given: Layout) -> Layout:
    """Every line of a list may be an id, and a mark within the ids separates nothing."""
    ids = "".join(cell for column in likely_ids(scores) for cell in column.cells)
    separator = given.separator or ("\t" if any(mark in ids for mark in " ,;|") else None)
    return replace(given, separator=separator, header_line=given.header_line or 0, transpose=False)


def _names_columns(labels: Table, scores: Table) -> bool:
    """Whether the ids of the labels are the names of the columns, as with a gene table."""
    if len(scores.columns) <= _FEWEST_SAMPLES:
        return False
    unique = [c for c in labels.columns[:5] if c.kind == "text" and len(c.values) == len(c.cells)]
    ids = {cell for column in unique for cell in column.cells}
    if any(len(ids & {*column.cells}) > 1 for column in likely_ids(scores)):
        return False
    top = [scores.named, *(scores.top_rows[:100] if isinstance(scores, Delimited) else ())]
    found = max((len({*row} & {*column.cells}) for row in top for column in unique), default=0)
    return found >= max(_FEWEST_SAMPLES, min(len(scores.columns), len(labels.columns[0].cells)) / 2)
