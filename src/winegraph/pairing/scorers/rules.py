"""The `rules` method, which is the paper's section 3.2: eliminate, find congruent and contrasting wines, sort by aroma.

score = the aromas' cosine + a step for breaking no rule + a step for then meeting a pairing rule
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np

from winegraph.food import Food
from winegraph.pairing.aromas import Wheel, echo
from winegraph.pairing.reason import Reason
from winegraph.pairing.rules import Rule, applying, strongest
from winegraph.pairing.scorers.scores import Scores, Term
from winegraph.pairing.shown import shown
from winegraph.taste import TASTES, Array
from winegraph.text import listed
from winegraph.wine import Shelf, Wine

_TOO_FEW = 5
"""An elimination rule that would leave no more wines than this is skipped."""
_MANY_WINES = 100
"""Among fewer, as in a cellar, one bottle that suits is enough."""
_STEP = 2.0
"""Wider than the range of a cosine, so that no aroma makes up for a rule."""
_GREATEST_COSINE = 0.999
_NOUNS = {"sweet": "sweetness", "acid": "acidity", "piquant": "heat", "fat": "richness", "bitter": "bitterness"}


@dataclass(frozen=True)
class RulesScorer:
    near_tie: ClassVar[float] = 0.05
    spreads: ClassVar[bool] = False

    rules: Sequence[Rule]
    on_offer: Shelf
    """The wines that decide whether a rule leaves too few."""
    wheel: Wheel

    def score(self, foods: Sequence[Food], shelf: Shelf) -> Iterator[Scores]:
        eliminates = np.array([rule.kind == "eliminate" for rule in self.rules])
        for food in foods:
            applies = to_offer = applying(self.rules, food.taste, shelf.tastes)
            if shelf is not self.on_offer:
                to_offer = applying(self.rules, food.taste, self.on_offer.tastes)
            skipped = self._skipped(to_offer)
            passes = ~applies[eliminates & ~skipped].any(axis=0)
            pairs = passes & applies[~eliminates].any(axis=0)
            aroma = (shelf.vectors @ food.vector)[shelf.originals].clip(-_GREATEST_COSINE, _GREATEST_COSINE)
            total = aroma + _STEP * passes + _STEP * pairs
            yield Scores(food, total, partial(self._terms, aroma, applies, skipped), eligible=passes)

    def reasons(self, food: Food, wine: Wine, terms: Sequence[Term], verdict: str) -> list[Reason]:
        rules = {rule.name: rule for rule in self.rules}
        broken, met, skipped = (
            [rules[term.about] for term in terms if term.kind == kind] for kind in ("broken", "met", "skipped")
        )
        reasons = [_objection(rule) for rule in broken]
        reasons += [Reason(_pairing_reason(food, rule), rule.name, "for") for rule in met]
        reasons = reasons or [Reason("It passes, but is neither congruent nor contrasting.", "no rule met", "note")]
        if shared := echo(food, shown(food), wine, self.wheel):
            reasons.append(shared)
        if skipped:
            which = f"{listed([rule.name for rule in skipped])} {'rules' if len(skipped) > 1 else 'rule'}"
            reasons.append(Reason(f"Skipped the {which}, which would have left too few wines.", "skipped", "note"))
        return reasons

    def _skipped(self, applies: Array) -> Array:
        """For each rule, whether it would eliminate too many of the wines that the rules before it have left."""
        too_few = _TOO_FEW if len(self.on_offer) >= _MANY_WINES else 0
        left, skipped = np.ones(len(self.on_offer), bool), np.zeros(len(self.rules), bool)
        for at, rule in enumerate(self.rules):
            if rule.kind == "eliminate":
                skipped[at] = (left & ~applies[at]).sum() <= too_few
                left = left if skipped[at] else left & ~applies[at]
        return skipped

    def _terms(self, aroma: Array, applies: Array, skipped: Array, wine: int) -> list[Term]:
        """The rules that a wine breaks share the loss of one step, and those that it meets share the gain of one."""
        applied = [rule for rule, does in zip(self.rules, applies[:, wine] & ~skipped, strict=True) if does]
        terms = [Term("aroma", float(aroma[wine]), "aroma"), Term("on offer", _STEP, "base")]
        if broken := [rule.name for rule in applied if rule.kind == "eliminate"]:
            terms += [Term(f"breaks {name}", -_STEP / len(broken), "broken", name) for name in broken]
        else:
            terms += [Term(f"meets {rule.name}", _STEP / len(applied), "met", rule.name) for rule in applied]
        names = [rule.name for rule, is_skipped in zip(self.rules, skipped, strict=True) if is_skipped]
        return [*terms, *(Term(f"skips {name}", 0.0, "skipped", name) for name in names)]


def _objection(rule: Rule) -> Reason:
    return Reason(f"Turned down by the {rule.name} rule: {rule.reason}.", rule.name, "against")


def _pairing_reason(food: Food, rule: Rule) -> str:
    taste = TASTES[strongest(food.taste.array())]
    which = rule.kind.capitalize() if rule.name == rule.kind else f"{rule.kind.capitalize()}, by the {rule.name} rule"
    return f"{which}: {rule.reason}.".replace("strongest taste.", f"strongest taste, {_NOUNS.get(taste, taste)}.")
