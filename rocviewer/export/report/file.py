"""Writing a report."""

from collections.abc import Iterable
from pathlib import Path

from rocviewer.analysis.cache import Results
from rocviewer.document.document import Document
from rocviewer.export.report.html import report_html
from rocviewer.safe_write import WriteError, replacing

REPORT_KINDS = {".docx": "Word document", ".html": "Web page"}


def write_report(
    results: Results, document: Document, path: Path, sources: Iterable[Path] = ()
) -> None:
    """Of the graphed curves. Neither `sources` nor the document's own are overwritten."""
    if not document.graphed:
        raise WriteError(f"{path.name} was not written: no curve is in Graph.")
    if path.suffix.lower() == ".docx":
        from rocviewer.export.report.word import report_docx

        content = report_docx(results, document)
    else:
        content = report_html(results, document).encode(errors="replace")
    with replacing(path, [*document.source_paths, *sources]) as file:
        file.write(content)
