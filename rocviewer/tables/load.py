"""From a recipe to what its files mean. A preview and a load differ only in how far they read."""

from contextlib import ExitStack
from functools import partial

from msgspec.structs import replace

from rocviewer.errors import InputError
from rocviewer.progress import Progress, part, unwatched
from rocviewer.tables.assembly import Assembly, Replan
from rocviewer.tables.dataset import Dataset, Points
from rocviewer.tables.decisions import Decision, Question
from rocviewer.tables.dialects.weka import with_weka_score
from rocviewer.tables.interpret.multilabel import with_label_truths
from rocviewer.tables.interpret.plan import MANY_SCORES, Plan, plan
from rocviewer.tables.interpret.truth_column import found_truth, truth_candidates
from rocviewer.tables.interruptible import interruptibly
from rocviewer.tables.opened import Opened, sources_of
from rocviewer.tables.options import FLAG
from rocviewer.tables.readers.rows import RowsRead
from rocviewer.tables.recipe import Layout, Recipe, Roles
from rocviewer.tables.screening.wide import Wide
from rocviewer.tables.shapes.points import read_points
from rocviewer.tables.shapes.rates import rate_columns
from rocviewer.tables.shapes.tallies import check_all_rows, check_first_rows
from rocviewer.tables.table import Table
from rocviewer.tables.values.conventions import is_truth_name, says_true

_ROWS_SHOWN = 100


class Reading:
    """Reads all rows, or at a `glance` only the first. Raises InputError if there is no table.

    With `ask_when_many`, a table with many columns that could be scores is a question.
    `frame` is a data frame or a dict of columns to read in place of the recipe's first file.
    """

    def __init__(
        self,
        recipe: Recipe,
        progress: Progress,
        *,
        glance: bool = False,
        ask_when_many: bool = False,
        frame: object = None,
    ) -> None:
        self._glance, self._ask_when_many = glance, ask_when_many
        self.data: Dataset | Points | None = None
        self.problem: InputError | None = None
        """What stands in the way of the data."""
        self.unused: dict[str, str] = {}
        """By column, why it has no role, where there is more to say than that it is text."""
        self.points = False
        """The table holds ready-made points, which need no roles."""
        sources = sources_of(recipe, frame, progress)
        try:
            with ExitStack() as stack:
                hashed = [] if glance else [each for each in sources if each.piped is None]
                records = [stack.enter_context(source.fingerprinted()) for source in hashed]
                self._opened = opened = Opened(recipe, sources, frame)
                self.table, self._rows = opened.shown, RowsRead(opened.shown)
                self.roles = opened.recipe.roles
                """The given roles, with as much added as could be worked out."""
                try:
                    if data := self._read(progress):
                        files = tuple(each.result(unwatched) for each in records)
                        self.data = replace(data, files=files)
                except InputError as problem:
                    self.problem = problem
        except MemoryError:
            name = sources[0].name if sources else recipe.file
            remedy = f"Read less of it with {FLAG['score']} or {FLAG['where']}."
            raise InputError(name, "there is not enough memory for it", remedy) from None
        self.problem = self.table.question or self.problem
        self.rows = self.table.first_rows()[:_ROWS_SHOWN] if glance else []

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """Those that are settled. An open one is the `problem`."""
        return *self._opened.decisions, *self._rows.decisions.values()

    @property
    def filtered_out(self) -> int:
        """How many rows the filter rejected."""
        return self._rows.filtered_out

    @property
    def layout(self) -> Layout:
        """As worked out. What does not apply to the format, or is not settled, is None."""
        unsettled = isinstance(self.problem, Question) and self.problem.topic == "decimal"
        return replace(self.table.layout, decimal=None) if unsettled else self.table.layout

    def result(self) -> Dataset | Points:
        if self.data is None:
            raise self.problem or LookupError("a glance gives no data")
        return self.data

    def _read(self, progress: Progress) -> Dataset | Points | None:
        opened, glance = self._opened, self._glance
        if self.table.question and not glance:
            return None
        table, given = opened.cases()
        self._rows = RowsRead(table, given.conditions)
        if rates := rate_columns(table, given):
            self.points, self.roles, recipe = True, given, replace(opened.recipe, roles=given)
            return None if glance else read_points(self._rows, recipe, rates, progress)
        if given.screen:
            return self._screened(Wide(table, given), given, progress)
        planned = self._plan(table, given, part(progress, 0, 0.05))
        return self._as_planned(table, given, planned, progress)

    def _screened(self, table: Wide, given: Roles, progress: Progress) -> Dataset | None:
        self._ask_when_many = False
        planned = table.narrowed(self._plan(table, table.roles, part(progress, 0, 0.05)))
        try:
            data = self._as_planned(table, table.roles, planned, part(progress, 0, 0.8))
        finally:
            self.roles = replace(self.roles, scores=given.scores, lower=given.lower)
        return data and table.with_markers(data, part(progress, 0.8, 1))

    def _as_planned(
        self, table: Table, given: Roles, planned: Plan, progress: Progress
    ) -> Dataset | None:
        opened, glance = self._opened, self._glance
        self.roles, self.problem = opened.own_terms(table, planned.roles), planned.question
        given = replace(given, truth=planned.roles.truth)
        check_first_rows(table, given)
        if not self.problem or (glance and planned.roles.truth and planned.roles.scores):
            while True:
                self.unused, self._rows = planned.unused, RowsRead(table, given.conditions)
                try:
                    return self._assemble(table, given, planned, part(progress, 0.05, 1))
                except Replan as again:
                    planned = again.plan
        return None

    def _plan(self, table: Table, given: Roles, progress: Progress) -> Plan:
        roles = with_label_truths(table, with_weka_score(table, given))
        twins: tuple[str, ...] = ()
        if roles.truth is None:
            twins = tuple(column.name for column in truth_candidates(table, roles)[1:])
            truth = found_truth(table, roles, None if self._glance else progress)
            roles = replace(roles, truth=truth)
        named = self._opened.recipe.roles.scores
        return replace(
            plan(table, roles, ask_when_many=self._ask_when_many),
            truth_named=given.truth is not None,
            twins=tuple(name for name in twins if is_truth_name(name) or says_true(name)),
            named_scores=tuple(n for n in roles.scores if n in named or not table.named[n].part_of),
        )

    def _assemble(
        self, table: Table, given: Roles, planned: Plan, progress: Progress
    ) -> Dataset | None:
        opened, roles = self._opened, planned.roles
        if many := planned.question and len(roles.scores) > MANY_SCORES:
            # One score is enough to learn the classes and the id.
            planned = replace(planned, roles=replace(roles, scores=roles.scores[:1]))
        assembly = Assembly(self._rows, opened.recipe, planned)
        try:
            data = assembly.read(progress, glance=self._glance)
            self.unused = planned.unused | self._rows.unused
            if not self._glance:
                check_all_rows(table, given, data)
                return opened.completed(table, data)
        except InputError as problem:
            if not self._glance:
                raise
            if not self.problem and _is_certain(problem, roles, complete=table.complete):
                self.problem = problem
        found = replace(assembly.roles, scores=roles.scores) if many else assembly.roles
        if not table.complete:
            found = replace(found, id=roles.id)  # which column is unique cannot be known yet
            if not (found.positive and found.negative):
                found = replace(found, positive=roles.positive, negative=roles.negative)
        self.roles = opened.own_terms(table, found)
        return None


def _is_certain(problem: InputError, given: Roles, *, complete: bool) -> bool:
    """The start of a long file may lack a class, a value to filter on, or a telling date."""
    if not isinstance(problem, Question):
        return False
    classes = problem.topic == "classes" and len(problem.values) > 1 and not given.positive
    return complete or classes or problem.topic in ("other text", "layout", "hash rows")


def load(
    recipe: Recipe,
    progress: Progress = unwatched,
    *,
    ask_when_many: bool = False,
    data: object = None,
) -> Dataset | Points:
    """Raises InputError, or Question where the import dialog could settle it. See `Reading`."""
    read = partial(Reading, recipe, ask_when_many=ask_when_many, frame=data)
    return interruptibly(read, progress).result()


def preview(recipe: Recipe, progress: Progress = unwatched) -> Reading:
    """What the import dialog shows. `load` finds the faults further on."""
    return interruptibly(partial(Reading, recipe, glance=True, ask_when_many=True), progress)
