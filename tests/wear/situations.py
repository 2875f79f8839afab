"""States of the window that chance seldom brings about. Between them they offer every command."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from rocviewer.analysis.cache import Results
from rocviewer.api.inputs import Request, read_document
from rocviewer.api.options import ALL, read_options
from rocviewer.document import edits
from rocviewer.document.data.columns import contrast_of, read_columns
from rocviewer.document.data.loading import add_data, add_periods
from rocviewer.document.data.typed_counts import TypedCounts, dataset_of
from rocviewer.progress import unwatched
from rocviewer.tables.conditions import Condition


class Situation(Struct, frozen=True):
    samples: tuple[str, ...]
    """Those after the first are read with its options."""
    options: dict = {}
    selected: tuple[int, ...] = (0,)
    """Places among the curves."""
    then: Callable = lambda document: document
    """An edit that no option makes."""
    lived_in: bool = False
    """There is something to undo and to redo, and the file has changed since."""

    def document(self, samples, folder):
        written = [samples[name].write(folder) for name in self.samples]
        given = read_options(ALL, written[0][1] | {"replicates": 100} | self.options)
        files = [file for some, _ in written for file in some]
        return self.then(read_document(Results(), Request(files, given), lambda remark: None))


def _with_typed_counts(document):
    document = add_data(document, dataset_of(TypedCounts("Typed", ((3, 40), (22, 5)))))
    return edits.move(document, [document.curves[-1].key], False)


def _all_graphed(document):
    return edits.move(document, [curve.key for curve in document.curves], True)


def _with_january(document):
    curve = document.curves[0]
    return add_periods(document, curve, {"January": replace(curve.series, period=(20454, 20485))})


def _by_sex(document):
    last = document.curves[-1]
    column = read_columns(last.series.dataset, ["sex"], unwatched)["sex"]
    women, men = ([Condition("sex", "=", one)] for one in "FM")
    contrast = contrast_of(column, women, men, ("Women", "Men"))
    return edits.change(document, [last.key], source=replace(last.series, contrast=contrast))


_MEASURES = {
    "partial_fpr": (0, 0.3),
    "at_specificity": [0.8, 0.9],
    "at_sensitivity": [0.9],
    "precision_ci": True,
    "measure": ["eer", "ef=0.1", "bedroc", "logauc", "binormal"],
    "lr_bands": "auto",
    "margin": 0.1,
}
_PANEL = {"combine": ["first", "second", "sex"], "log": ["second"]}
SITUATIONS = (
    Situation(("markers.csv",), {"cutoff": "youden", "slices": True}, (1, 2), lived_in=True),
    Situation(("markers.csv",), then=_by_sex, selected=(2,)),
    Situation(("pops A.txt",), then=_with_typed_counts, selected=(1,)),
    Situation(("dates.csv",), then=_with_january),
    Situation(("plain.csv",), _MEASURES | {"cutoff": "f1"}, (1,)),
    Situation(("markers.csv", "more markers.xlsx"), _PANEL),
    Situation(("markers.csv",), _PANEL | {"fit_on": "cohort=a", "cutoff": "youden"}),
    Situation(("followed.csv",), {"cutoff": "equal-error"}),
    Situation(("readers.csv",), selected=(1,)),
    Situation(("poses.csv",), {"best_of_name": True}),
    Situation(("dated groups.tsv",), {"cutoff": "0.5"}),
    Situation(("stages.csv",), {"cutoff": "precision=0.5"}),
    Situation(("classes.csv",), {"one_vs_one": True}),
    Situation(("folds.arrow",)),
    Situation(("labels.ndjson",), then=_all_graphed),
    Situation(("points.csv",)),
    Situation(("crowd.parts",)),
)
