"""The Cut-off tab, where the cut-off of the curve in the headline is chosen."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton, QWidget

from rocviewer.analysis import words
from rocviewer.analysis.cases import Counted
from rocviewer.analysis.cutoffs.operating import Chosen, cutoff_at, shows_out_of_bag
from rocviewer.analysis.cutoffs.rules import RULES
from rocviewer.analysis.written import ordinal_word, units_of
from rocviewer.document import edits
from rocviewer.document.curve import Curve
from rocviewer.document.cutoff import RULES_WITH_TARGET, Cutoff, RuleKey
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs.settings import ask_stakes
from rocviewer.gui.elided_text import ElidedText
from rocviewer.gui.panels.tables.performance_panel import PerformancePanel
from rocviewer.gui.widgets import Choice, NumberField, Text, button, column, holding, menu_text, row
from rocviewer.stats.core.estimate import NotEstimable

_USUAL_TARGET = 0.9
_MOST_TIES, _MOST_BORROWERS = 200, 25
_NO_CURVE_TO_CLICK = ("forest", "monitoring")


class CutoffPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        names = {key: rule.name for key, rule in RULES.items()}
        self.rule = Choice("Cut-off rule", {None: "None", **names})
        self.target = NumberField("The target", rate=True, letters=5)
        self.sign, self.threshold = Text(), NumberField("The threshold", letters=12)
        self.hint = Text("Choose a rule, or click the curve.", muted=True)
        self.ties = Choice("Tied cut-offs")
        self.origin = Text(wrap=True)
        self.fixed = QCheckBox("Fixed beforehand")
        self.fixed.setToolTip("The threshold was set before this data was seen")
        self.estimate = button(
            "Estimate fairly", self._estimate, "Bootstrap the rule, and test it out of bag"
        )
        self.unlock = button("Unlock", self._unlock)
        self.lend = QPushButton("Apply to")
        self.lend.setToolTip("Use this rule, or this threshold, on other curves")
        self.borrowers = QMenu(self)
        self._strangers = QMenu("This number on a different marker", self)
        self.lend.setMenu(self.borrowers)
        self.performance = PerformancePanel(workspace)
        self.units = ElidedText()
        choice = row(Text("Rule"), self.rule, self.target, self.hint, self.ties, None)
        value = row(self.sign, self.threshold, self.units, self.lend)
        origin = row(self.origin, self.estimate, self.fixed, self.unlock, grow=self.origin)
        self._origin = holding(column(value, origin, spacing=4))
        self._controls = holding(column(choice, self._origin, self.performance, spacing=4))
        self.lack = Text("A cut-off needs a graphed curve with cases of both classes.", muted=True)
        self.setLayout(column(self._controls, self.lack, None, margins=(0, 8, 2, 0)))
        self.rule.picked.connect(self._pick_rule)
        self.target.entered.connect(lambda value: self._amend(value=value, tie=0))
        self.threshold.entered.connect(self._type_threshold)
        for field in (self.target, self.threshold):
            field.editingFinished.connect(workspace.refresh)
        self.ties.picked.connect(lambda tie: self._amend(tie=tie))
        self.fixed.clicked.connect(lambda fixed: self._amend(prespecified=fixed))
        self.borrowers.aboutToShow.connect(self._offer_borrowers)

    def _cases(self) -> Counted | NotEstimable | None:
        return self._workspace.scene.cases(self._workspace.described)

    def refresh(self) -> None:
        curve = self._workspace.described
        usable = bool(curve and curve.series) and not isinstance(self._cases(), NotEstimable)
        self._controls.setVisible(usable)
        self.lack.setVisible(not usable)
        if not (usable and curve and curve.series):
            return
        cutoff, chosen = curve.cutoff, self._workspace.operating_point
        self.rule.show_value(cutoff and cutoff.rule)
        in_reach = self._workspace.view not in _NO_CURVE_TO_CLICK
        self.hint.setVisible(cutoff is None and in_reach)
        self.target.setVisible(cutoff is not None and cutoff.rule in RULES_WITH_TARGET)
        self.sign.setText(f"Positive if score {words.comparison_sign(curve.series.lower)}")
        numberless = chosen is not None and chosen.is_typed_result and not curve.locked
        self._origin.setVisible(cutoff is not None and not numberless)
        for control in (self.rule, self.threshold):
            control.setEnabled(not curve.locked)
        self.performance.setVisible(bool(cutoff))
        self._show_ties(chosen)
        if cutoff is None:
            return
        self.target.show_text(f"{cutoff.value:.10g}")
        self.threshold.show_text(chosen.threshold_text if chosen else "")
        shown = chosen.shown_threshold if chosen else None
        word = "" if shown is None else ordinal_word(curve.series, shown)
        self.units.setText(f"({word})" if word else units_of(curve))
        self.fixed.setVisible(cutoff.rule == "threshold" and not curve.locked)
        self.fixed.setChecked(cutoff.prespecified)
        unasked = chosen is None or shows_out_of_bag(chosen, self._workspace.document.settings)
        self.estimate.setVisible(cutoff.rule != "threshold" and not unasked)
        self.unlock.setVisible(curve.locked)
        self.lend.setVisible(
            not curve.locked and bool(self._borrowers(curve) or self._ruled(curve))
        )
        self.lend.setEnabled(chosen is not None and chosen.threshold is not None)
        self.origin.setText((chosen and chosen.shortfall) or _origin(cutoff))
        self.performance.show_point(chosen)

    def _show_ties(self, chosen: Chosen | None) -> None:
        self.ties.setVisible(chosen is not None and len(chosen.tied) > 1)
        if chosen and len(chosen.tied) > 1:
            count, texts = len(chosen.tied), enumerate(chosen.tie_texts(_MOST_TIES))
            self.ties.offer({tie: f"Tie {tie + 1}/{count:,}: {text}" for tie, text in texts})
            self.ties.show_value(min(chosen.cutoff.tie, count - 1))

    def _selected(self) -> list[Curve]:
        """The curves that go along with the one in the headline."""
        chosen = self._workspace.chosen
        return chosen if self._workspace.described in chosen else []

    def _set(self, cutoff: Cutoff | None) -> None:
        if curve := self._workspace.described:
            document = edits.set_cutoffs(self._workspace.document, curve, self._selected(), cutoff)
            self._workspace.edit("set the cut-off", document)

    def _amend(self, **fields: object) -> None:
        """Also on the selected curves that have the same cut-off. A tie is one curve's own."""
        if (curve := self._workspace.described) and (old := curve.cutoff):
            alike = [
                one.key
                for one in ([] if fields.keys() == {"tie"} else self._selected())
                if one.cutoff and replace(one.cutoff, tie=old.tie) == old
            ]
            new = replace(old, **fields)
            document = edits.change(self._workspace.document, [curve.key, *alike], cutoff=new)
            self._workspace.edit("set the cut-off", document)

    def _pick_rule(self, rule: RuleKey | None) -> None:
        workspace, curve = self._workspace, self._workspace.described
        if curve is None or curve.series is None:
            return
        if curve.cutoff and rule == curve.cutoff.rule:
            others = [one for one in self._selected() if not one.cutoff or one.cutoff.rule != rule]
            if others and rule != "threshold":
                self._give_rule(others)
            return
        if rule == "threshold":
            self._set(self._first_threshold())
        else:
            self._set(rule and Cutoff(rule, _USUAL_TARGET if rule in RULES_WITH_TARGET else 0.0))
        if rule and RULES[rule].priced:
            ask_stakes(workspace, self)

    def _first_threshold(self) -> Cutoff:
        """Where the rule had put it, or else half way along the curve."""
        chosen, cases = self._workspace.operating_point, self._cases()
        if not isinstance(cases, Counted):
            return Cutoff("threshold")
        point = chosen.point if chosen else len(cases.tally.tp) // 2
        return cutoff_at(cases, point) or Cutoff("threshold")

    def _type_threshold(self, value: float) -> None:
        self._set(Cutoff("threshold", value))

    def _estimate(self) -> None:
        self._workspace.configure("bootstrap the cut-off", honest_cutoffs=True)

    def _unlock(self) -> None:
        self._amend(borrowed_from=None)

    def _borrowers(self, lender: Curve) -> list[Curve]:
        return [one for one in edits.borrowers(self._workspace.document, lender) if not one.is_fold]

    def _ruled(self, lead: Curve) -> list[Curve]:
        """The graphed curves that could follow its rule."""
        if lead.cutoff is None or lead.cutoff.rule == "threshold":
            return []
        curves = self._workspace.document.graphed
        return [one for one in curves if one.series and one.key != lead.key and not one.is_fold]

    def _give_rule(self, others: list[Curve] | None = None) -> None:
        """To these curves, or else to all that could follow it."""
        if (lead := self._workspace.described) and lead.cutoff:
            document = self._workspace.document
            others = self._ruled(lead) if others is None else others
            document = edits.set_cutoffs(document, lead, others, replace(lead.cutoff, tie=0))
            self._workspace.edit(
                "set the cut-off", edits.change(document, [lead.key], cutoff=lead.cutoff)
            )

    def _offer_borrowers(self) -> None:
        """One marker's number goes to another only by name, and from a menu that says so."""
        menu, lender = self.borrowers, self._workspace.described
        menu.clear()
        self._strangers.clear()
        if lender is None:
            return
        if self._ruled(lender):
            menu.addAction("This rule on all graphed curves", lambda: self._give_rule())
            menu.addSeparator()
        curves = self._borrowers(lender)
        alike = [one for one in curves if edits.same_marker(lender, one)]
        for target, some in (
            (menu, alike),
            (self._strangers, [c for c in curves if c not in alike]),
        ):
            for one in some[:_MOST_BORROWERS]:
                target.addAction(menu_text(one.full_name), partial(self._lend_to, [one.key]))
        if len(keys := [one.key for one in alike if one.graphed]) > 1:
            menu.addAction("All other graphed curves of this marker", partial(self._lend_to, keys))
        if self._strangers.actions():
            menu.addMenu(self._strangers)

    def _lend_to(self, keys: list[int]) -> None:
        lender, chosen = self._workspace.described, self._workspace.operating_point
        if lender and chosen and (threshold := chosen.shown_threshold) is not None:
            lent = edits.lend_cutoff(self._workspace.document, lender, threshold, keys)
            self._workspace.edit("apply the cut-off", lent)


def _origin(cutoff: Cutoff) -> str:
    if cutoff.borrowed_from is not None:
        return f"Chosen on {cutoff.borrowed_from}, and locked."
    return "" if cutoff.prespecified else "Chosen on this data, which flatters it."
