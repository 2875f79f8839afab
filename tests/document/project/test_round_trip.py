import typing

import numpy as np
import polars as pl
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from msgspec import Struct
from msgspec.structs import fields, replace

from rocviewer.document import edits
from rocviewer.document.curve import Curve
from rocviewer.document.cutoff import Cutoff
from rocviewer.document.document import Document
from rocviewer.document.extra_measure import read_measure
from rocviewer.document.figure_options import DPIS, FONT_SIZES, SIZES_MM, FigureOptions
from rocviewer.document.figures import Annotation, FigurePanel, NamedFigure
from rocviewer.document.project import open_project, save_project
from rocviewer.document.settings import Settings
from rocviewer.progress import Cancelled
from rocviewer.safe_write import WriteError
from rocviewer.stats.auc.partial import PartialRange
from rocviewer.tables.dataset import Dataset, Score
from tests.made_up_projects import document_of, flattened, made_up

SHARE = st.floats(0.001, 0.999)
MEASURES = st.sampled_from(["eer", "ef=0.05", "bedroc", "logauc", "binormal"]).map(read_measure)
LIMITED = {
    "level": st.floats(0.5, 1, exclude_max=True),
    "replicates": st.integers(100, 10**6),
    "prevalence": st.none() | SHARE,
    **dict.fromkeys(["cost_fp", "cost_fn", "utility_tp", "utility_tn"], st.floats(1e-9, 1e9)),
    **dict.fromkeys(["utility_fp", "utility_fn"], st.floats(-1e9, 0)),
    "partial": st.none() | st.builds(PartialRange, low=st.just(0.0), high=SHARE),
    **dict.fromkeys(["at_specificity", "at_sensitivity"], st.lists(SHARE, max_size=3).map(tuple)),
    "reference": st.none(),
    "decimals": st.integers(2, 3),
    "margin": st.none() | SHARE,
    "measures": st.lists(MEASURES, max_size=3).map(tuple),
    "legend_measure": st.none() | MEASURES,
    "band_limits": st.none() | st.sets(SHARE, max_size=3).map(sorted).map(tuple),
    **dict.fromkeys(["width_mm", "height_mm"], st.floats(*SIZES_MM)),
    "dpi": st.integers(*DPIS),
    "font_size": st.floats(*FONT_SIZES),
    "colour": st.integers(0, 2**24 - 1).map("#{:06x}".format),
    **dict.fromkeys(["width", "marker_size", "opacity", "value"], SHARE),
    "separator": st.sampled_from([None, "\t", ";"]),
}


def anything(kind):
    """Values made from the types alone, so that a new field is tested as soon as it exists."""
    if isinstance(kind, type) and issubclass(kind, Struct):
        return st.builds(kind, **{name: field(kind, name) for name in typing.get_type_hints(kind)})
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin is tuple:
        if parts[-1] is ...:
            return st.lists(anything(parts[0]), max_size=2).map(tuple)
        return st.tuples(*map(anything, parts))
    if parts and origin is not typing.Literal:
        return st.one_of(*map(anything, parts))
    plain = {int: st.integers(0, 10**5), float: st.floats(-1e300, 1e300), str: st.text(max_size=5)}
    return plain[kind] if kind in plain else st.from_type(kind)


def field(kind, name):
    return LIMITED[name] if name in LIMITED else anything(typing.get_type_hints(kind)[name])


@st.composite
def datasets(draw, folder):
    rows = draw(st.integers(1, 8))

    def column(dtype, elements):
        return arrays(dtype, rows, elements=elements)

    def categories(kind):
        names = st.lists(st.text(max_size=3), min_size=3, max_size=3).map(tuple)
        return st.builds(kind, st.text(max_size=3), names, column(np.int32, st.integers(0, 2)))

    def ids(elements, dtype):
        values = st.lists(st.none() | elements, min_size=rows, max_size=rows)
        return values.map(lambda some: pl.Series(some, dtype=dtype))

    base = made_up(folder, rows=rows)
    types = typing.get_type_hints(Dataset)
    split = st.none() | categories(typing.get_args(types["folds"])[0])
    score = st.builds(Score, st.text(max_size=3), column(float, st.floats()), st.booleans())
    awkward = st.text('a,"\n\r\0 \ufeff#é', max_size=4)
    special = {
        "recipe": anything(types["recipe"]).map(
            lambda one: replace(
                one,
                file=base.recipe.file,
                negative_file=None,
                labels_file=None,
                positive_list=None,
                pasted=None,
            )
        ),
        "files": st.just(base.files),
        "lines": column(np.int32, st.integers(1, 2**31 - 1)),
        "truth": column(np.int8, st.integers(-2, 1)),
        "scores": st.lists(score, min_size=1, max_size=3).map(tuple),
        "ids": st.none()
        | ids(awkward, pl.String)
        | ids(st.integers(-(2**63), 2**63 - 1), pl.Int64),
        "counts": st.none() | column(float, st.integers(0, 10**12)),
        "weights": st.none() | column(float, st.floats(0, 1e90)),
        "clusters": st.none() | column(np.int32, st.integers(0, rows - 1)),
        "days": st.none() | column("M8[D]", st.dates().map(np.datetime64)),
        **dict.fromkeys(["folds", "groups", "classes", "batches"], split),
        # These must agree with the other columns. tests/studies saves and opens them.
        **dict.fromkeys(["follow_up", "readers", "markers"], st.none()),
    }
    data = Dataset(
        **{name: draw(special[name] if name in special else field(Dataset, name)) for name in types}
    )
    timed = data.batches or data.days is not None
    days = None if data.batches else data.days
    return replace(data, days=days, time_column=(data.time_column or "") if timed else None)


def figures(keys):
    label = st.builds(Annotation, st.just("text"), text=st.text(max_size=5), x=SHARE, y=SHARE)
    panel = st.builds(
        FigurePanel,
        view=st.sampled_from(["roc", "forest"]),
        curves=st.just(tuple(keys[:2])),
        annotations=st.lists(label, max_size=2).map(tuple),
    )
    panels = st.lists(panel, min_size=1, max_size=3).map(tuple)
    figure = st.builds(NamedFigure, st.text("abc", min_size=1), panels, anything(FigureOptions))
    return st.lists(figure, max_size=2 * bool(keys), unique_by=lambda one: one.name).map(tuple)


@st.composite
def documents(draw, folder):
    document = document_of(*draw(st.lists(datasets(folder), max_size=2)))
    free = [one.name for one in fields(Curve) if one.name not in ("key", "source", "family")]
    for curve in document.curves[:2]:
        chosen = {name: draw(field(Curve, name)) for name in free}
        document = edits.change(document, [curve.key], **chosen)
    if len(document.curves) > 1:
        first, *_, last = (curve.key for curve in document.curves)
        document = edits.answer_pairing(document, first, last, draw(st.none() | st.booleans()))
        document = edits.reverse(document, last)
    document = replace(document, keep_names=True)
    document = replace(document, figures=draw(figures([one.key for one in document.curves])))
    done = "curves", "pairings", "keep_names", "figures"
    rest = [one.name for one in fields(Document) if one.name not in done]
    return replace(document, **{name: draw(field(Document, name)) for name in rest})


@settings(max_examples=80, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(st.data())
def test_any_document_comes_back_the_same(tmp_path, data):
    document = data.draw(documents(tmp_path))
    save_project(document, tmp_path / "p.rocproj")
    assert flattened(open_project(tmp_path / "p.rocproj")) == flattened(document)


def test_columns_longer_than_a_block_come_back_the_same(tmp_path):
    rows = 600_000
    ids = pl.Series(np.arange(rows)).cast(pl.String).scatter([0, rows - 1], None)
    strided = Score("a", np.random.default_rng(0).random((rows, 2))[:, 0])
    document = document_of(replace(made_up(tmp_path, rows=rows, ids=ids), scores=(strided,)))
    document = replace(document, keep_names=True)
    saving, opening = [], []
    save_project(document, tmp_path / "p.rocproj", saving.append)
    assert flattened(open_project(tmp_path / "p.rocproj", opening.append)) == flattened(document)
    for fractions in (saving, opening):
        assert fractions == sorted(fractions) and len(fractions) > 5 and fractions[-1] == 1


@pytest.mark.parametrize("value", [np.float64(0.1) + 0.2, 5e-324, -1.7976931348623157e308])
def test_a_threshold_keeps_every_bit(tmp_path, value):
    document = edits.change(document_of(made_up(tmp_path)), [1], cutoff=Cutoff("threshold", value))
    save_project(document, tmp_path / "p.rocproj")
    assert open_project(tmp_path / "p.rocproj").curves[0].cutoff.value == value


def test_what_would_not_open_again_does_not_replace_a_good_project(tmp_path):
    path = tmp_path / "p.rocproj"
    path.write_text("old")
    with pytest.raises(WriteError, match="at specificity” is out of range"):
        save_project(Document(settings=Settings(at_specificity=(2.0,))), path)
    assert path.read_text("utf-8") == "old"


def test_a_cancelled_save_leaves_the_old_project(tmp_path):
    def cancel(fraction):
        if fraction > 0.9:
            raise Cancelled

    (tmp_path / "p.rocproj").write_text("old")
    with pytest.raises(Cancelled):
        save_project(document_of(made_up(tmp_path)), tmp_path / "p.rocproj", cancel)
    assert [file.read_text("utf-8") for file in tmp_path.iterdir()] == ["old"]
