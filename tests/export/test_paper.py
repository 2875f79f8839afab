"""The table for a paper, and the files and copies that hold it."""

import re
import zipfile

import docx
import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from rocviewer.analysis.cache import Results
from rocviewer.analysis.catalogue import sheets_of
from rocviewer.analysis.exploring import offshoots, values
from rocviewer.analysis.paper.cells import written
from rocviewer.analysis.paper.table import paper_table
from rocviewer.analysis.sheets.text_table import RowBlock, TextTable
from rocviewer.document import edits
from rocviewer.document.cutoff import Cutoff
from rocviewer.document.data.columns import read_columns
from rocviewer.document.data.loading import add_data
from rocviewer.document.paper import PaperOptions
from rocviewer.export.report.file import write_report
from rocviewer.export.report.html import report_html
from rocviewer.export.tables.file import write_table
from rocviewer.export.tables.formatted import for_pasting
from rocviewer.tables.load import load
from rocviewer.tables.recipe import Recipe
from tests.datasets import dataset, document_of, text_of

RANDOM = np.random.default_rng(2)
TRUTH = np.tile([1, 0], 40)
COLUMNS = {
    "label": TRUTH,
    "CRP": (RANDOM.normal(10, 2, 80) + 3 * TRUTH).round(1),
    "IL6": (RANDOM.normal(5, 2, 80) + 2 * TRUTH).round(1),
    "site": np.repeat(["north", "south"], 40),
}


def study(name="a.csv", cutoff=12.0, **roles):
    document = document_of(dataset(name, {"scores": ("CRP", "IL6"), **roles}, **COLUMNS))
    return edits.change(
        document, range(100), cutoff=cutoff and Cutoff("threshold", cutoff, prespecified=True)
    )


def cells(document, **options):
    table = paper_table(Results(), edits.configure_part(document, "paper", **options))
    return dict(zip(table.heads, table.rows[0], strict=True))


def test_a_row_has_the_numbers_of_its_marker():
    row, called = cells(study()), COLUMNS["CRP"] >= 12
    tp, fp = called[TRUTH == 1].sum(), called[TRUTH == 0].sum()
    assert (row["Marker"], row["Positive / negative"], row["Cut-off"]) == ("CRP", "40 / 40", "≥ 12")
    wanted = {
        "AUC (95% CI)": f"{roc_auc_score(TRUTH, COLUMNS['CRP']):.3f}",
        "Sensitivity, % (95% CI)": f"{100 * tp / 40:.1f}",
        "Specificity, % (95% CI)": f"{100 - 100 * fp / 40:.1f}",
        "PPV, % (95% CI)": f"{100 * tp / (tp + fp):.1f}",
        "LR+ (95% CI)": f"{tp / fp:.2f}",
    }
    for head, value in wanted.items():
        low, high = re.fullmatch(rf"{value} \(([\d.]+)–([\d.]+)\)", row[head]).groups()
        assert float(low) < float(value) < float(high)


def test_the_user_chooses_columns_decimals_and_per_cent():
    row = cells(study(), columns=("sensitivity", "outcomes"), decimals=2, percent=False)
    assert list(row) == ["Marker", "Sensitivity (95% CI)", "TP / FP / TN / FN"]
    assert re.fullmatch(r"0\.\d\d \(0\.\d\d–0\.\d\d\)", row["Sensitivity (95% CI)"])


def test_without_cutoffs_their_columns_and_notes_are_left_out():
    table = paper_table(Results(), study(cutoff=None))
    assert table.heads == ["Marker", "Positive / negative", "AUC (95% CI)", "p"]
    assert "DeLong" in table.footnote and "Wilson" not in table.footnote


@pytest.mark.parametrize(
    ("value", "key", "text"),
    [
        (0.99996, "specificity", "99.996"),
        (1.0, "specificity", "100.0"),
        (0.0002, "ppv", "0.02"),
        (0.9998, "auc", "0.9998"),
        (0.999, "lr-negative", "1.00"),
        (0.003, "lr-negative", "0.003"),
        (np.inf, "lr-positive", "∞"),
    ],
)
def test_rounding_never_makes_a_test_look_perfect(value, key, text):
    assert written(value, key, PaperOptions()) == text


def names(document):
    table = paper_table(Results(), document)
    return {block.title: [row[0] for row in block.rows] for block in table.blocks}


def test_subgroups_and_cohorts_become_blocks():
    markers = ["CRP", "IL6"]
    assert names(study(by=("site",))) == {"site=north": markers, "site=south": markers}
    cohorts = add_data(study(), study("b.csv").datasets[0])
    assert names(cohorts) == {"a.csv": markers, "b.csv": markers}


@pytest.mark.parametrize("whole_too", [True, False])
def test_a_marker_keeps_its_name_when_it_is_split_later(tmp_path, whole_too):
    (path := tmp_path / "a.csv").write_text(text_of(**COLUMNS))
    whole = document_of(data := load(Recipe(str(path))))
    sites = values.merged("site", {"north": "N", "south": "S"})
    made = offshoots.of_subgroups(whole.curves, read_columns(data, ["site"])["site"], sites)
    split = offshoots.add_offshoots(whole, made)[0]
    found = names(edits.change(split, [one.key for one in whole.curves], graphed=whole_too))
    titles = ["all cases"] * whole_too + ["site = north", "site = south"]
    assert found == {title: ["CRP", "IL6"] for title in titles}


def test_models_in_files_of_their_own_are_rows():
    files = (dataset(name, {"scores": ("CRP",)}, **COLUMNS) for name in ("a.csv", "b.csv"))
    assert names(document_of(*files)) == {"": ["a.csv", "b.csv"]}


def test_a_word_file_has_the_table_the_comparisons_the_figure_and_cited_methods(tmp_path):
    document = edits.change(study(), [1], name="<b>&\x01 CRP")
    write_report(Results(), document, tmp_path / "paper.docx")
    file = docx.Document(tmp_path / "paper.docx")
    first, second = ([[cell.text for cell in row.cells] for row in one.rows] for one in file.tables)
    assert first[1][0] == "<b>&  CRP"
    assert first[1][2].replace("\n", " ") == cells(document)["AUC (95% CI)"]
    assert second[1][:2] == ["<b>&  CRP", "IL6"]
    assert len(file.inline_shapes) == 1 and file.core_properties.author == ""
    text = "\n".join(one.text for one in file.paragraphs)
    references = [one.text for one in file.paragraphs if one.style.name == "List Number"]
    cited = {int(n) for found in re.findall(r" \[([\d, ]+)\]", text) for n in found.split(",")}
    assert cited == set(range(1, len(references) + 1)) and references[0].startswith("DeLong")
    assert "Figure 1." in text


def test_a_page_leads_with_the_table_and_has_only_the_views_that_were_asked_for():
    page = report_html(Results(), study())
    assert page.index("Diagnostic performance") < page.index("<img") and page.count("<img") == 1
    asked = edits.configure_part(study(), "paper", further_views=("forest", "precision-recall"))
    assert report_html(Results(), asked).count("<img") == 3


def test_a_copy_is_a_table_for_word_and_numbers_for_a_spreadsheet():
    rows = [["=HYPERLINK(1)<i>", "1,234", "−0.25", "3 / 12"]]
    table = TextTable("t", list("abcd"), [False, True, True, True], [RowBlock("", rows)], "Note.")
    page, text = for_pasting(table, decimal_comma=True)
    assert text == "a\tb\tc\td\n'=HYPERLINK(1)<i>\t1234\t-0,25\t3 / 12\n"
    assert "<table" in page and "<i>" not in page and "Note." in page


def test_a_workbook_keeps_every_digit_and_shows_three(tmp_path):
    document = study()
    write_table(sheets_of(Results(), document, "cutoffs"), tmp_path / "t.xlsx")
    with zipfile.ZipFile(tmp_path / "t.xlsx") as book:
        assert b'formatCode="0.000"' in book.read("xl/styles.xml")
        assert re.search(rb's="\d+"><v>0\.\d{15,}</v>', book.read("xl/worksheets/sheet1.xml"))


def test_the_footnote_says_when_a_marker_was_picked_on_the_same_data():
    picked = edits.change(study(), [1], picked_from=500)
    assert "A screen of 500 markers" in paper_table(Results(), picked).footnote
