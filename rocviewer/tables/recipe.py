"""All that it takes to turn files into a dataset. What is left unset is worked out or asked."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rocviewer.tables.conditions import Condition
from rocviewer.tables.roles import SINGLE_ROLES


class Layout(Struct, frozen=True):
    """How a file's bytes become a table."""

    separator: str | None = None
    """One character; a space stands for runs of spaces and tabs."""
    decimal: Literal[".", ","] | None = None
    header_line: int | None = None
    """Counted from 1; 0 says that there is no header."""
    encoding: str | None = None
    sheet: str | None = None
    hash_rows: Literal["data", "comments"] | None = None
    """What a line is that starts with # and would otherwise be a row of the table."""
    hidden_rows: Literal["use", "skip"] | None = None
    """What becomes of rows that a workbook hides, or that SPSS filters out."""
    transpose: bool | None = None
    """Each case is a column."""


class Roles(Struct, frozen=True):
    """What the columns mean. A column is given by its name or its number from 1."""

    truth: str | None = None
    positive: tuple[str, ...] = ()
    negative: tuple[str, ...] = ()
    truth_limit: str | None = None
    """Cuts a numeric truth: ">=6.5" makes 6.5 and above positive."""
    scores: tuple[str, ...] = ()
    lower: tuple[str, ...] = ()
    positive_column: str | None = None
    negative_column: str | None = None
    id: str | None = None
    count: str | None = None
    weight: str | None = None
    cluster: str | None = None
    independent: bool = False
    """Rows that repeat an id are separate cases, not a cluster."""
    fold: str | None = None
    by: tuple[str, ...] = ()
    time: str | None = None
    day_first: bool | None = None
    where: tuple[tuple[str, str], ...] = ()
    """Pairs of column and value."""
    class_scores: tuple[tuple[str, str], ...] = ()
    """Pairs of class and column."""
    other_text: Literal["refuse", "omit", "rank"] = "refuse"
    """What becomes of text among the scores; "rank" puts <0.5 just beyond 0.5."""
    order: tuple[str, ...] = ()
    """Ordinal words, lowest first."""
    no_id: bool = False
    """The names of the cases are not kept. They still join a file of labels, and make clusters."""
    year_first: bool | None = None
    """Where a year of two digits stands: first as in 24-01-15, or last as in Jan-24."""
    screen: bool = False
    """The scores are ranked, and get no curves."""
    conditions: tuple[Condition, ...] = ()
    """The rest of the filter: ranges, and values to leave out."""
    more_ids: tuple[str, ...] = ()
    """Columns that name a case together with `id`."""
    row_order: bool = False
    """A file of labels has its rows in the order of the scores."""
    positive_count: str | None = None
    negative_count: str | None = None
    total_count: str | None = None
    no_count: bool = False
    """Each row is one case, whatever the file suggests."""
    curve: str | None = None
    """Which of a table's several ready-made curves."""
    missing: tuple[str, ...] = ()
    """Numbers or words that stand for no value: "-99" in every score, or "crp=999" in one."""
    not_missing: tuple[str, ...] = ()
    """Numbers that are real values, though they look like such codes."""
    rank_last: tuple[str, ...] = ()
    """Words, such as Undetermined, that rank as less positive than every number."""
    confidence_in: tuple[str, ...] = ()
    """Columns of predicted classes, each with a score that is the confidence in that class."""
    plain_scores: bool = False
    """No score is such a confidence, whatever it looks like."""
    softmax: bool | None = None
    """Whether scores that are one a class are logits, to be turned into probabilities."""
    pool: bool = False
    """Rows stay in one curve, though a column names splits or models."""
    score_truths: tuple[tuple[str, str], ...] = ()
    """Pairs of score and truth, where each label has its own. `truth` is the first of them."""
    follow_up: str | None = None
    horizons: tuple[float, ...] = ()
    competing: tuple[str, ...] = ()
    """Values of the truth that are events of another kind. `negative` is then censoring."""
    reader: str | None = None

    @property
    def filter(self) -> tuple[Condition, ...]:
        """All that a row must meet."""
        return (*(Condition(name, "=", value) for name, value in self.where), *self.conditions)

    @property
    def narrowed(self) -> tuple[str, ...]:
        """The columns that have a range, or a value left out."""
        return tuple(dict.fromkeys(one.column for one in self.conditions))

    @property
    def ids(self) -> tuple[str, ...]:
        return () if self.id is None else (self.id, *self.more_ids)

    def with_ids(self, ids: Sequence[str]) -> "Roles":
        return replace(self, id=ids[0] if ids else None, more_ids=tuple(ids[1:]))

    @property
    def counts_classes(self) -> bool:
        return bool(self.positive_count or self.negative_count or self.total_count)

    def columns(self) -> set[str]:
        """Those that have a role. One that is only `narrowed` may still get any."""
        single = (getattr(self, role) for role in SINGLE_ROLES)
        return {
            *(name for name in single if name is not None),
            *self.scores,
            *self.by,
            *(name for name, _ in self.where),
            *self.confidence_in,
            *(name for pair in self.score_truths for name in pair),
            *(name for _, name in self.class_scores),
        }


class Recipe(Struct, frozen=True):
    file: str
    """A path, or the name given to pasted cells."""
    layout: Layout = field(default_factory=Layout)
    roles: Roles = field(default_factory=Roles)
    negative_file: str | None = None
    """With one file a class, `file` holds the positives and this the negatives."""
    labels_file: str | None = None
    """Holds the truth, joined to `file` by ids or row by row."""
    pasted: str | None = None
    """The text itself, where it came from the clipboard."""
    second_layout: Layout = field(default_factory=Layout)
    """The layout of the `second_file`."""
    positive_list: str | None = None
    """Holds the ids of the positive cases."""

    @property
    def makes_truth(self) -> bool:
        """No column holds the truth: it follows from which file a case is in."""
        return self.negative_file is not None or self.positive_list is not None

    @property
    def second_file(self) -> str | None:
        files = (self.negative_file, self.labels_file, self.positive_list)
        return next((file for file in files if file is not None), None)
