import base64
import re
from html.parser import HTMLParser
from importlib import resources

import pytest
from msgspec.structs import astuple, replace

from rocviewer import __version__
from rocviewer.analysis.cache import Results
from rocviewer.analysis.catalogue import TABLES, report_sheets
from rocviewer.analysis.words import by_method
from rocviewer.document import edits
from rocviewer.document.curve import Notes
from rocviewer.document.cutoff import Cutoff
from rocviewer.document.document import Document
from rocviewer.export.report.contents import contents_of, further_views
from rocviewer.export.report.figures import exhibits
from rocviewer.export.report.file import write_report
from rocviewer.progress import Cancelled
from rocviewer.safe_write import WriteError
from rocviewer.stats.core.estimate import Interval
from rocviewer.stats.resampling.kept_points import PartialRange
from rocviewer.tables.dataset import Score
from rocviewer.tables.load import load
from rocviewer.tables.recipe import Recipe
from tests import datasets
from tests.made_up_projects import document_of, made_up, sample

AWKWARD = '<script>"=1+1" $x$ &amp;'
METHOD_WORDS = {
    *("DeLong", "Newcombe", "Obuchowski", "Wilson", "Mercaldo", "log method", "McClish", "Holm"),
    *(
        "bootstrap",
        "permutation",
        "Hotelling",
        "MOVER",
        "Youden",
        "Brier",
        "Net benefit",
        "weights",
        "unpaired",
    ),
    *("one-vs-rest", "one-vs-one", "macro", "micro", "vertical average", "month", "out-of-bag"),
}


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text("utf-8"))
        self.text = "|".join(self.texts)

    def handle_starttag(self, name, attributes):
        self.tags.append((name, dict(attributes)))

    def handle_data(self, text):
        self.texts.append(text)


def written(document, folder):
    write_report(Results(), with_every_view(document), folder / "report.html")
    return Page(folder / "report.html")


def with_every_view(document):
    return edits.configure_part(document, "paper", further_views=("all",))


def methods_named(document):
    paragraph = contents_of(Results(), with_every_view(document), details=True).methods
    return {word for word in METHOD_WORDS if word in paragraph}


def only(name):
    document = sample("/data")
    data = next(data for data in document.datasets if name in data.name)
    return document_of(data)


def quick(document, **settings):
    fewer = edits.configure_part(document, "uncertainty", replicates=100)
    return edits.configure(fewer, **settings)


@pytest.fixture(scope="module")
def models():
    examples = resources.files("rocviewer.resources") / "examples"
    return document_of(*(load(Recipe(str(examples / f"made-up-model-{one}.txt"))) for one in "AB"))


def test_it_records_where_each_curve_came_from(tmp_path, models):
    notes = Notes("A cleavage score", "model 2.1", "data 12")
    document = edits.change(models, [1], cutoff=Cutoff("threshold", 30.0), notes=notes)
    text, file = written(edits.reverse(document, 2), tmp_path).text, models.datasets[0].files[0]
    for fact in (
        "made-up-model-A.txt",
        file.sha256,
        "truth “TrueCleavage?”",
        "“PoPSScore”; higher means positive",
        "“PoPSScore”; lower means positive",
        "56 positive (“+”)",
        "No rows left out",
        "≥ 30 (chosen on this data)",
        *astuple(notes),
        f"ROC Viewer {__version__}",
        "The AUC is below 0.5 for made-up-model-B.txt",
        "|0.860|0.789–0.909|",
    ):
        assert fact in text
    assert file.path not in text


def test_it_needs_nothing_outside_itself_and_names_stay_text(tmp_path):
    data = made_up(tmp_path, AWKWARD, scores=[AWKWARD], positive=AWKWARD, notices=(AWKWARD,))
    document = edits.change(document_of(data), [1], notes=Notes(AWKWARD), cutoff=Cutoff("youden"))
    page = written(document, tmp_path)
    assert page.text.count(AWKWARD) > 8
    assert not {name for name, _ in page.tags} & {"script", "link", "a", "iframe"}
    images = [attributes["src"] for _, attributes in page.tags if "src" in attributes]
    assert len(images) == 4 and all(one.startswith("data:image/svg+xml;base64,") for one in images)
    assert b"&lt;script&gt;" in base64.b64decode(images[0].partition(",")[2])


def test_every_kind_of_curve_and_setting_reaches_it(tmp_path):
    document = quick(sample(tmp_path))
    text = written(document, tmp_path).text
    assert all(f"|{document.labels()[curve.key]}|" in text for curve in document.graphed)
    assert "Micro average" not in text
    for title in ("Partial AUC", "Performance by period", "Decision curves", "Pasted from"):
        assert title in text
    for kind in ("Figure", "Table"):
        numbers = [int(number) for number in re.findall(rf"\|{kind} (\d+)\.\|", text)]
        assert numbers == list(range(1, len(numbers) + 1)) and len(numbers) > 7


def test_scores_on_different_scales_share_a_figure(tmp_path):
    data = made_up(tmp_path)
    large = Score("large", 1e6 + 1e4 * data.scores[0].values)
    document = document_of(replace(data, scores=(*data.scores, large)))
    views = [
        exhibit.view
        for exhibit in exhibits(Results(), document, further_views(with_every_view(document)))
    ]
    assert views.count("scores") == views.count("cutoffs") == 1


def test_the_methods_are_those_used_and_no_others(models):
    assert methods_named(models) == {"DeLong"}
    assert methods_named(only("points")) == set()
    assert methods_named(edits.configure_part(models, "comparing", paired=False)) == {
        "DeLong",
        "unpaired",
    }
    permuted = edits.configure_part(quick(models), "comparing", test="permutation")
    assert methods_named(permuted) == {"DeLong", "permutation"}
    partial = quick(models, partial=PartialRange("fpr", 0, 0.2))
    assert methods_named(partial) == {"DeLong", "McClish"}
    resampled = edits.configure(partial, interval="bootstrap")
    assert methods_named(resampled) == {"DeLong", "McClish", "bootstrap"}
    three = document_of(made_up("/data", rows=300, scores="abc"))
    assert methods_named(three) == {"DeLong", "Holm", "Hotelling"}
    assert methods_named(document_of(made_up("/data", rows=8))) == {"DeLong", "Newcombe"}


def test_the_methods_follow_the_cutoff(models):
    usual = {"DeLong", "Wilson", "log method"}
    assert methods_named(edits.change(models, [1], cutoff=Cutoff("threshold", 30))) == {
        "DeLong",
        "Wilson",
        "MOVER",
    }
    youden = edits.change(models, [1], cutoff=Cutoff("youden"))
    usual |= {"Youden", "bootstrap", "out-of-bag"}
    stated = edits.configure_part(youden, "stakes", prevalence=0.01)
    assert methods_named(stated) == {*usual, "Mercaldo"}
    honest = quick(youden, honest_cutoffs=True)
    assert methods_named(honest) == usual


def test_the_methods_follow_the_family():
    intervals = {"DeLong", "Newcombe", "Obuchowski"}
    animals = only("animals")
    risks = {"Brier", "Wilson", "Net benefit", "one-vs-rest", "macro"}
    assert methods_named(animals) - intervals == risks
    everything = edits.move(animals, [curve.key for curve in animals.curves], graphed=True)
    assert methods_named(everything) - intervals == {*risks, "one-vs-one", "micro"}
    assert methods_named(only("folds")) - intervals == {"vertical average"}
    monthly = edits.configure(only("sites"), period="month")
    assert methods_named(monthly) - intervals == {"weights", "unpaired", "month"}


def test_every_method_that_a_result_names_is_spelt_out():
    document = quick(sample("/data"))
    document = edits.change(document, [one.key for one in document.curves], cutoff=Cutoff("youden"))
    by_default = edits.configure(
        Document(document.curves), uncertainty=document.settings.uncertainty
    )
    methods = {
        cell.method
        for one in (document, by_default)
        for sheet in report_sheets(Results(), one)
        for cells in sheet.block(0, sheet.length)
        for cell in cells
        if isinstance(cell, Interval)
    }
    assert len(methods) > 12
    assert [one for one in methods if one.phrase == one.name or "bootstrap," in one.phrase] == []


def test_where_methods_differ_each_says_what_it_was_for():
    assert by_method([("new", "a"), ("new", "b")]) == "new"
    assert by_method([("new", "a"), ("old", "b"), ("new", "c")]) == "new for a and c, and old for b"


def test_nothing_is_written_without_curves_over_a_source_or_when_cancelled(tmp_path):
    def cancel(fraction):
        if fraction > 0.5:
            raise Cancelled

    (tmp_path / "data.html").write_text("data")
    document = document_of(made_up(tmp_path, "data.html"))
    with pytest.raises(WriteError, match="no curve"):
        write_report(Results(), Document(), tmp_path / "report.html")
    with pytest.raises(WriteError, match="source"):
        write_report(Results(), document, tmp_path / "data.html")
    with pytest.raises(Cancelled):
        write_report(Results(progress=cancel), document, tmp_path / "report.html")
    assert [file.read_text("utf-8") for file in tmp_path.iterdir()] == ["data"]


def test_no_output_depends_on_the_wording_of_a_title(monkeypatch, tmp_path):
    for key, table in TABLES.items():
        monkeypatch.setitem(TABLES, key, replace(table, title=f"Reworded {key}", caption=""))
    document = datasets.document_of(
        datasets.dataset(label=[1, 0, 1, 0], a=[4, 3, 2, 1], b=[4, 1, 3, 2])
    )
    write_report(Results(), document, tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "Reworded compare" in page and "Differences in AUC" in page
