"""The report as a Word file, in the form that goes into a manuscript."""

import io
from datetime import UTC, datetime
from typing import Any

import docx
from docx.document import Document as WordFile
from docx.enum.section import WD_ORIENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph
from msgspec.structs import replace

from rocviewer.analysis.cache import Results
from rocviewer.analysis.catalogue import TABLES
from rocviewer.analysis.sheets.text_table import text_table
from rocviewer.document.document import Document
from rocviewer.document.figure_options import FigureOptions
from rocviewer.export.figure.file import rendered
from rocviewer.export.figure.page import dpi_within
from rocviewer.export.report.contents import contents_of
from rocviewer.export.report.figures import Exhibit
from rocviewer.export.report.tables import table_caption, table_notes
from rocviewer.export.report.word_tables import add_table, printable, width_mm
from rocviewer.progress import Progress, in_turn, part
from rocviewer.version import __version__

_A4_MM, _MARGIN_MM = (210, 297), 18
_DPI = 600
_MOST_PIXELS = 13_000_000
"""A full page still has over 450 dpi."""


def report_docx(results: Results, document: Document) -> bytes:
    contents = contents_of(results.during(0, 0.7), document, details=False)
    tables = [("summary", contents.table)]
    for sheet in contents.sheets:
        caption, notes = table_caption(sheet, contents.subject), " ".join(table_notes(sheet))
        tables.append((sheet.key, replace(text_table(sheet), caption=caption, footnote=notes)))
    # The main table turns the page to keep its intervals on one line; others only if they must.
    upright = _A4_MM[0] - 2 * _MARGIN_MM
    wide = [width_mm(table, broken=at > 0) > upright for at, (_, table) in enumerate(tables)]
    steps = in_turn(part(results.progress, 0.7, 1), len(tables) + len(contents.figures))
    file = _blank(contents.subject)
    width = _set_page(file, landscape=wide[0])
    for number, (key, table) in enumerate(tables, 1):
        if number > 1 and wide[number - 1] != wide[number - 2]:
            width = _set_page(file, landscape=wide[number - 1], new=True)
        _caption(
            file, f"Table {number}.", f"{table.caption}."
        ).paragraph_format.keep_with_next = True
        add_table(file, table, width, next(steps))
        for note in (table.footnote, *TABLES[key].remarks(results, document)):
            file.add_paragraph(printable(note), "Note")
    if wide[-1]:
        width = _set_page(file, landscape=False, new=True)
    for number, exhibit in enumerate(contents.figures, 1):
        _add_figure(file, exhibit, width, next(steps))
        _caption(file, f"Figure {number}.", exhibit.caption)
    file.add_heading("Statistical methods", 2)
    file.add_paragraph(printable(contents.methods))
    if contents.references:
        file.add_heading("References", 2)
    for reference in contents.references:
        file.add_paragraph(printable(reference), "List Number")
    file.save(packed := io.BytesIO())
    return packed.getvalue()


def _blank(subject: str) -> WordFile:
    """The library's template has coloured headings, and its author's name."""
    file, now = docx.Document(), datetime.now(UTC)
    about = file.core_properties
    about.title = printable(f"ROC analysis of {subject}")[:255]
    about.author = about.last_modified_by = ""
    about.comments, about.created, about.modified = f"ROC Viewer {__version__}", now, now
    styles: Any = file.styles
    styles.add_style("Note", 1).base_style = styles.add_style("Table Text", 1).base_style = styles[
        "Normal"
    ]
    for name, size, before, after in (
        ("Normal", 10, 0, 6),
        ("Heading 2", 11, 14, 4),
        ("Caption", 10, 12, 4),
        ("List Number", 9, 0, 2),
        ("Note", 8, 4, 2),
        ("Table Text", 8, 1.5, 1.5),
    ):
        style = styles[name]
        style.font.name, style.font.size, style.font.color.rgb = (
            "Arial",
            Pt(size),
            RGBColor(0, 0, 0),
        )
        style.element.rPr.rFonts.attrib.clear()  # a theme's font would overrule ours
        for script in ("w:ascii", "w:hAnsi"):
            style.element.rPr.rFonts.set(qn(script), "Arial")
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1.0
    styles["Caption"].font.bold = False
    return file


def _set_page(file: WordFile, landscape: bool, new: bool = False) -> float:
    """Gives the width between the margins."""
    section = file.add_section() if new else file.sections[0]
    width, height = _A4_MM[::-1] if landscape else _A4_MM
    section.orientation = WD_ORIENT.LANDSCAPE if landscape else WD_ORIENT.PORTRAIT
    section.page_width, section.page_height = Mm(width), Mm(height)
    section.left_margin = section.right_margin = Mm(_MARGIN_MM)
    section.top_margin = section.bottom_margin = Mm(_MARGIN_MM)
    return width - 2 * _MARGIN_MM


def _caption(file: WordFile, label: str, text: str) -> Paragraph:
    paragraph = file.add_paragraph(style="Caption")
    paragraph.add_run(label).bold = True
    paragraph.add_run(printable(f" {text}"))
    return paragraph


def _add_figure(file: WordFile, exhibit: Exhibit, room_mm: float, progress: Progress) -> None:
    """At its own size, so that its text is as large as was asked, unless the page is too small."""

    def scale(size: FigureOptions) -> float:
        return min(1, room_mm / size.width_mm, (_A4_MM[1] - 4 * _MARGIN_MM) / size.height_mm)

    def dpi_for(size: FigureOptions) -> int:
        return dpi_within(_MOST_PIXELS, replace(size, dpi=round(_DPI * scale(size))))

    drawn = rendered(exhibit.figure, "png", exhibit.options, progress, dpi_for)
    paragraph = file.add_paragraph()
    paragraph.alignment, paragraph.paragraph_format.keep_with_next = WD_ALIGN_PARAGRAPH.CENTER, True
    paragraph.paragraph_format.space_before = Pt(14)
    paragraph.add_run().add_picture(
        io.BytesIO(drawn.content), Mm(drawn.options.width_mm * scale(drawn.options))
    )
