"""What becomes of rows that a sheet hides, or that SPSS filters out."""

from rocviewer.tables.decisions import Alternative, Decision
from rocviewer.tables.table import Table


def note_hidden_rows(
    table: Table, evidence: str, given: str | None, shown: int, every: int
) -> None:
    """People hide rows to leave them out, and also just to look at the others."""
    alternatives = (
        Alternative(f"Only the {shown:,} that are not hidden", {"hidden_rows": "skip"}),
        Alternative(f"All {every:,}", {"hidden_rows": "use"}),
    )
    decision = Decision("hidden rows", "Which rows count?", evidence, alternatives, both_files=True)
    if given is None:
        table.question = table.question or decision.question(table.name)
    else:
        table.decisions.append(decision)
        fate = "They were left out." if given == "skip" else "They were used all the same."
        table.notices.append(f"{evidence[0].upper()}{evidence[1:]}. {fate}")
