"""Putting into words the terms that moved a wine's score."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from winegraph.food import Food
from winegraph.pairing.aromas import echo
from winegraph.pairing.palate import GAPS, Bottles, Dishes, Palate, formula
from winegraph.taste import Array
from winegraph.wine import Wine

_WORTH_SAYING = 0.12
# How many reasons for and against go with each verdict.
_BALANCE = {"excellent": (3, 0), "good": (2, 1), "fair": (1, 2), "poor": (0, 3)}
_MATCHED = {
    "weight": "It has the right body for the dish.",
    "acid": "It has acidity enough for the dish.",
}

_WITH_THE = ("Valley", "Country", "Jura", "Veneto", "Minho", "Alentejo", "Dão")
_COUNTED = {"oyster", "mussel", "clam", "scallop", "prawn", "mushroom", "bean", "lentil", "vegetable", "olive", "nut"}

Reason = tuple[float, str]


@dataclass(frozen=True)
class Reasoner:
    """A term speaks for a wine by lifting it above the run of wines, and against by leaving it behind the good ones."""

    palate: Palate
    food: Food
    dish: Dishes
    bottles: Bottles
    run: Bottles
    run_scores: Array
    run_features: Array
    """Their mean."""

    def reasons(self, at: int, wine: Wine, shared: Mapping[str, str], verdict: str) -> tuple[str, ...]:
        found: dict[str, float] = {}
        for amount, text in (*self._principles(at), *self._kinship(at, wine, shared), self._critics(at, wine)):
            found[text] = found.get(text, 0) + amount
        ranked = sorted(found, key=lambda text: -found[text])
        most_for, most_against = _BALANCE[verdict]
        for_it = [text for text in ranked if found[text] > _WORTH_SAYING][:most_for]
        against = [text for text in reversed(ranked) if found[text] < -2 * _WORTH_SAYING][:most_against]
        if verdict in ("excellent", "good"):
            return (*(for_it or ["Nothing in it clashes with the dish."]), *against)
        return (*(against or ["Nothing clashes, but other wines have far more to offer this dish."]), *for_it)

    def _principles(self, at: int) -> Iterator[Reason]:
        moved, terms = self._moved[at].tolist(), self._terms[at]
        for term in np.flatnonzero(np.abs(self._moved[at, :-2]) > _WORTH_SAYING / 2).tolist():
            principle = self.palate.principles[term]
            if principle["wine"] in GAPS and moved[term] > 0:
                # A fault avoided is worth half a virtue, and is no match if the wine errs the other way.
                faults = [each for each, row in enumerate(self.palate.principles) if row["food"] == principle["food"]]
                if principle["food"] in _MATCHED and terms[faults].sum() > -_WORTH_SAYING:
                    yield moved[term] / 2, _MATCHED[principle["food"]]
            elif moved[term] * self.palate.weights[term] > 0:
                reason = principle["reason"]
                if "{food}" in reason:
                    traits = [trait for choice in formula(principle["food"]) for trait in choice]
                    reason = reason.replace("{food}", self._subject(traits))
                yield moved[term], reason

    def _kinship(self, at: int, wine: Wine, shared: Mapping[str, str]) -> Iterator[Reason]:
        aroma, home = self._moved[at, -2:].tolist()
        if shared and aroma > 0:
            yield aroma, echo(shared)
        if (region := self.palate.origin(self.food)) in wine.places and home > 0:
            yield home / 2, f"The wine and the dish grew up together, in {'the ' * region.endswith(_WITH_THE)}{region}."
        elif home > 0:  # True, but a sommelier would speak of taste first.
            yield min(home, 2 * _WORTH_SAYING), f"It comes from {wine.country}, as the dish does."

    def _critics(self, at: int, wine: Wine) -> Reason:
        palate = self.palate
        present = np.flatnonzero(self.dish.features[0])
        affinity = self.dish.features[0, present, None] * palate.affinity[present]
        pulls = (affinity @ (self.bottles.features[at] - self.run_features)).tolist()
        total = sum(pulls)
        strongest = sorted(zip(pulls, present.tolist(), strict=True), key=lambda pull: -pull[0] * total)
        traits = [palate.food_features[each] for pull, each in strongest if pull * total > 0]
        subject = next((name for name in traits if name in self.food.shares or name in self.food.families), None)
        about = "food like this" if subject is None else self._subject([subject])
        if total < 0:
            return total, f"Critics seldom choose such a wine for {about}."
        own = len(palate.wine_traits) + palate.grapes.index(wine.grape) if wine.grape in palate.grapes else None
        by_name = own is not None and affinity[:, own].sum() > _WORTH_SAYING
        what = wine.name.partition(",")[0] if by_name and "Blend" not in wine.grape else "wines like this"
        return total, f"Critics often choose {what} for {about}."

    def _subject(self, traits: list[str]) -> str:
        """The dish's own ingredient for the strongest of these traits."""
        shares = {**self.food.shares, **self.food.families}
        trait = max(traits, key=lambda name: shares.get(name, 0))
        name = self.food.examples.get(trait, trait) if trait in shares else "dish"
        return f"{name}s" if name in _COUNTED else name

    @cached_property
    def _terms(self) -> Array:
        return self.palate.terms(self.dish, self.bottles)

    @cached_property
    def _moved(self) -> Array:
        every, odds = self.palate.terms(self.dish, self.run), np.exp(self.run_scores - self.run_scores.max())
        ahead, behind = (self._terms - shares @ every / shares.sum() for shares in (np.ones_like(odds), odds))
        return np.asarray(np.where(ahead > _WORTH_SAYING, ahead, np.minimum(ahead, behind)))
