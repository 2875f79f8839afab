"""Under the Compare table: the selected pair in a sentence, its pairing, and the test."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from rocviewer.analysis.cache import ready
from rocviewer.analysis.comparing.comparisons import (
    MOST_CURVES_IN_ALL_PAIRS,
    candidates,
    comparisons,
    procedure_of,
)
from rocviewer.analysis.comparing.verdicts import pairing_text, verdict
from rocviewer.analysis.measures.catalogue import COMPARABLE
from rocviewer.document import edits
from rocviewer.document.options.binding import OPTIONS
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.widgets import Choice, Text, button, column, holding, row


class ComparePanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._keys: tuple[int, int] | None = None
        self.verdict, self.pairing = Text(wrap=True), Text(wrap=True, muted=True)
        self.same = button("Same cases", partial(self._answer, True), "Use a paired test")
        self.different = button("Different cases", partial(self._answer, False), "An unpaired test")
        self.change, menu = QPushButton("Pairing"), QMenu(self)
        self.change.setMenu(menu)
        for text, paired in (("Paired", True), ("Unpaired", False), ("As the data say", None)):
            menu.addAction(text, partial(self._answer, paired))
        menu.addSeparator()
        for text, paired in (("All paired", True), ("All unpaired", False)):
            menu.addAction(text, partial(self._answer_all, paired))
        menu.addAction("All as the data say", partial(self._answer_all, None))
        self.measure = Choice("What is compared")
        self.test = Choice("The test")
        self.reference = Choice("Which curves are compared")
        self.reference.setMaximumWidth(200)
        answers = self.same, self.different, self.change
        self._pairing = holding(row(self.pairing, *answers, grow=self.pairing))
        self._against = Text("with")
        test = row(Text("Compare"), self.measure, Text("by"), self.test, self._against)
        self.setLayout(column(self.verdict, self._pairing, row(test, self.reference, None)))
        self.measure.picked.connect(lambda measure: self._configure(measure=measure))
        self.test.picked.connect(lambda test: self._configure(test=test))
        self.reference.picked.connect(self._compare_with)

    def show_pair(self, place: int | None) -> None:
        document = self._workspace.document
        found, labels = ready(comparisons, self._workspace.results, document), document.labels()
        pair = found.pairs[place] if found and place is not None else None
        self._keys = (pair.first.key, pair.second.key) if pair else None
        self.verdict.say(verdict(found, pair, labels) if found and pair else "")
        self._pairing.setVisible(pair is not None)
        settled = pair is None or pair.outcome.paired is not None
        self.pairing.setText(f"{pairing_text(pair)}." if pair and settled else "")
        self.same.setVisible(not settled)
        self.different.setVisible(not settled)
        procedure, curves = procedure_of(document.settings), candidates(document)
        usable = (one for one in COMPARABLE.values() if one.statistic(document.settings))
        self.measure.offer({one.key: one.name for one in usable})
        self.measure.show_value(procedure.measure)
        by_formula = {"delong": "MOVER"} if procedure.statistic.linearisation else {}
        self.test.offer({**OPTIONS["test"].choices, **by_formula})
        self.test.show_value(procedure.test)
        self.test.setEnabled(not procedure.statistic.stepped)
        ways = dict(OPTIONS["against"].choices)
        if len(curves) > MOST_CURVES_IN_ALL_PAIRS:
            del ways["pairs"]
        self.reference.offer(ways | {one.key: labels[one.key] for one in curves})
        if found:
            chosen = found.reference.key if found.reference else "pairs"
            self.reference.show_value("best" if found.unseen_pairs else chosen)
        for part in (self._against, self.reference):
            part.setVisible(len(curves) > 2)

    def _configure(self, **fields: object) -> None:
        document = edits.configure_part(self._workspace.document, "comparing", **fields)
        self._workspace.edit("change the comparison", document)

    def _compare_with(self, way: str | int) -> None:
        fields = {"against": way, "reference": None} if isinstance(way, str) else {"reference": way}
        self._configure(**fields)

    def _answer(self, paired: bool | None) -> None:
        if self._keys:
            answered = edits.answer_pairing(self._workspace.document, *self._keys, paired)
            self._workspace.edit("change the pairing", answered)

    def _answer_all(self, paired: bool | None) -> None:
        answered = edits.answer_all_pairings(self._workspace.document, paired)
        self._workspace.edit("change the pairing", answered)
