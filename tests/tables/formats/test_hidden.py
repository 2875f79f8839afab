"""What workbooks hide, and their cells that cannot be read."""

import io
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from rocviewer.tables.formats.workbook import book, hidden, inspection
from tests.tables.samples import cases, names

ROWS = [["label", "score", "old"], [1, 0.9, 1], [0, 0.8, 2], [1, 0.7, 3], [0, 0.1, 4]]
EVERY = [(1, 0.9), (0, 0.8), (1, 0.7), (0, 0.1)]


def xlsx(rows=ROWS, hide_rows=(), hide_columns=(), corner=(0, 0), other=None):
    with xlsxwriter.Workbook(file := io.BytesIO()) as written:
        for name in ["Data", "R&D"] if other else ["Data"]:
            sheet = written.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(corner[0] + at, corner[1], row)
            for at in hide_rows:
                sheet.set_row(corner[0] + at, options={"hidden": True})
            for at in hide_columns:
                sheet.set_column(corner[1] + at, corner[1] + at, options={"hidden": True})
        if other:
            getattr(sheet, other)()
    return file.getvalue()


def ods():
    def cell(value):
        kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
        text = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="{kind}">{text}</table:table-cell>'

    rows = '<table:table-column table:number-columns-repeated="2"/>'
    rows += '<table:table-column table:visibility="collapse"/>'
    rows += '<table:table-row table:number-rows-repeated="3"><table:table-cell/></table:table-row>'
    for at, row in enumerate(ROWS):
        filtered = ' table:visibility="filter"' * (at == 2)
        rows += f"<table:table-row{filtered}>{''.join(map(cell, row))}</table:table-row>"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        sheet = f'<table:table table:name="Data">{rows}</table:table>'
        archive.writestr("content.xml", f"<office:spreadsheet>{sheet}</office:spreadsheet>")
    return file.getvalue()


def edited(content, old, new):
    with (
        zipfile.ZipFile(io.BytesIO(content)) as given,
        zipfile.ZipFile(file := io.BytesIO(), "w") as copy,
    ):
        assert any(old in given.read(name) for name in given.namelist())
        for name in given.namelist():
            copy.writestr(name, given.read(name).replace(old, new))
    return file.getvalue()


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx(hide_rows=[2], hide_columns=[2]),
        lambda: xlsx(hide_rows=[2], hide_columns=[2], corner=(3, 2)),
        lambda: edited(xlsx(hide_rows=[2], hide_columns=[2]), b'hidden="1"', b"hidden='true'"),
        ods,
        Path(__file__).with_name("made-up-hidden.xls").read_bytes,  # written by xlwt
        Path(__file__).with_name("made-up-hidden.xlsb").read_bytes,  # written by SheetJS
    ],
)
def test_hidden_rows_are_asked_and_hidden_columns_are_no_scores(read, refused, make):
    content = make()
    refused(content, "1 of its 4 rows", "--hidden-rows skip", "--hidden-rows use")
    assert cases(read(content, hidden_rows="use")) == EVERY
    dataset = read(content, hidden_rows="skip")
    assert (cases(dataset), names(dataset)) == ([EVERY[0], *EVERY[2:]], ["score"])
    assert (dataset.lines - dataset.lines[0]).tolist() == [0, 2, 3]
    assert names(read(content, hidden_rows="use", scores=("old",))) == ["old"]


@pytest.mark.parametrize("piece", [1, 50, 333, 10**6])
@pytest.mark.parametrize("numbered", [True, False])
def test_hidden_rows_are_found_wherever_the_sheet_is_cut(monkeypatch, piece, numbered):
    monkeypatch.setattr(inspection, "_PIECE", piece)
    content = xlsx([[at, at] for at in range(40)], hide_rows=[0, 7, 8, 39], hide_columns=[1])
    for row in () if numbered else range(1, 41):
        content = edited(content, b'<row r="%d"' % row, b"<row")
    same, found = inspection.inspected("a.xlsx", content)
    runs = [range(at, at + 1) for at in (0, 7, 8, 39)]
    assert (same, found) == (content, {"Data": hidden.Hidden(runs, [range(1, 2)])})


def test_letters_are_whole_wherever_the_sheet_is_cut(read, monkeypatch):
    monkeypatch.setattr(inspection, "_PIECE", 3)
    assert names(read(xlsx([["label", "Größe µ€", "äö"], *ROWS[1:]]))) == ["Größe µ€", "äö"]


def test_a_workbook_is_read_again_only_when_it_differs(read, monkeypatch):
    passes, as_text = [], book.as_text
    monkeypatch.setattr(book, "as_text", lambda *given: passes.append(1) or as_text(*given))
    book.book_of.cache_clear()
    content = xlsx(hide_rows=[2])
    assert cases(read(content, hidden_rows="skip")) == [EVERY[0], *EVERY[2:]]
    assert (cases(read(content, hidden_rows="use")), len(passes)) == (EVERY, 1)
    assert cases(read(edited(content, b">0.9<", b">0.3<"), hidden_rows="use"))[0] == (1, 0.3)


def test_hidden_rows_that_are_no_cases_ask_nothing(read):
    rows = [["Study"], *ROWS[:3], [], *ROWS[3:], ["Mean", 0.625, 2.5]]
    assert cases(read(xlsx(rows, hide_rows=[0, 1, 4, 7, 20]))) == EVERY


def test_a_hidden_truth_still_serves(read):
    assert cases(read(xlsx(hide_columns=[0]))) == EVERY


def test_a_hidden_column_is_no_rival_of_the_truth(read):
    rows = [["ill", "score", "draft"], *([y, x, 1 - y] for y, x in EVERY)]
    assert cases(read(xlsx(rows, hide_columns=[2]))) == EVERY


def test_hidden_cases_of_a_transposed_sheet(read, refused):
    content = xlsx(list(zip(*ROWS, strict=True)), hide_rows=[2], hide_columns=[2])
    refused(content, "1 of its 4 columns", transpose=True)
    dataset = read(content, transpose=True, hidden_rows="skip")
    assert (cases(dataset), names(dataset)) == ([EVERY[0], *EVERY[2:]], ["score"])


@pytest.mark.parametrize("how", ["hide", "very_hidden"])
def test_a_hidden_sheet_is_read_only_by_name(read, how):
    content = xlsx(other=how)
    assert read(content).recipe.layout.sheet == "Data"
    assert read(content, sheet="R&D").recipe.layout.sheet == "R&D"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"><v>4</v>", b' t="e"><v>#SPILL!</v>'),
        (b"><v>4</v>", b' t="e"><f>A1:A9</f><v>#GETTING_DATA</v>'),
        (b"><v>4</v>", b' t="d"><v>2020-13-45</v>'),
        (b">old<", b">\xe9old<"),
    ],
)
def test_one_bad_cell_does_not_spoil_a_sheet(read, old, new):
    assert cases(read(edited(xlsx(), old, new), scores=("score",))) == EVERY
