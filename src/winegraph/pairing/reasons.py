"""The sommelier's reasons: of all that can truly be said of a wine with a dish, what most sets the two apart."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from winegraph.food import Food
from winegraph.pairing.aromas import Wheel, echo
from winegraph.pairing.choices import Choices, Counted, choice_reason, counts_for, wine_names
from winegraph.pairing.palate import Palate, has_sauces_colour
from winegraph.pairing.reason import Reason, Side
from winegraph.pairing.shown import NAMELESS, Shown, shown
from winegraph.pairing.wording import GENERAL, Fitting, Wording, said
from winegraph.text import fold, listed
from winegraph.wine import Wine
from winegraph.wine.claims import ALCOHOL_FREE

if TYPE_CHECKING:  # The scorers import this module.
    from winegraph.pairing.scorers.scores import Term

_BALANCE: dict[str, dict[Side, int]] = {
    "excellent": {"for": 2},
    "good": {"for": 2, "against": 1},
    "fair": {"against": 1, "for": 1},
    "poor": {"against": 2},
}
"""The most reasons of each side that go with a verdict. The first side leads."""
_WORTH_ADDING: dict[Side, float] = {"for": 9.0, "against": 0.3}
"""The strength that a reason needs unless it is the first: in bits if for the wine, and in score if against it."""
_BITS_FOR_A_LEAD, _LONGEST_LEAD = 2.0, 1.5
"""What a sentence gains for each point by which its term favours the wine over others of its colour, up to so many."""
_ECHO, _HOME, _SAUCE = 6.0, _WORTH_ADDING["for"], 15.0
"""The strengths of a shared aroma, of a shared region, and of being the very wine that the dish is made with."""
_GENERAL_COST = 100.0
"""More than any sentence is worth."""
_ASIDE = 0.05
"""That of a true objection which is no term of the score."""
_FEW = 2
_WITH_THE = ("Valley", "Country", "Jura", "Veneto", "Minho", "Alentejo", "Dão", "Marche", "Pfalz", "Cape")
_DIFFERENCES = {
    "sweet": ("sweeter", "drier"),
    "weight": ("fuller", "lighter"),
    "acid": ("higher in acidity", "lower in acidity"),
    "bitter": ("more tannic", "less tannic"),
}
_DIFFERENT = 0.08
"""By how much a taste of the best wines must differ from a wine's to be mentioned."""


class _Point(NamedTuple):
    strength: float
    reason: Reason
    topics: Sequence[str]
    """What it speaks of, in the wine and in the dish."""


class _Dish(NamedTuple):
    """All that can be worked out before the wine is known."""

    food: Food
    shown: Shown
    fitting: dict[Side, list[Fitting]]
    counts: Counted


@dataclass
class ReasonWriter:
    """What a model has to speak with. Without `choices` it makes no claim about what people choose."""

    wording: Wording = field(default_factory=Wording.of_knowledge)
    choices: Choices | None = None
    _last: _Dish | None = field(default=None, init=False, repr=False)

    def reasons(
        self,
        palate: Palate,
        wheel: Wheel,
        food: Food,
        wine: Wine,
        terms: "Sequence[Term] | None",
        verdict: str,
        best_wines: Callable[[Food], Sequence[Wine]],
    ) -> list[Reason]:
        """Led by one that agrees with the verdict, with no two on one topic. `terms` is None for another method.

        Last comes a count of recorded pairings, if there is one to quote.
        """
        dish = self._dish(food)
        points = _praise(dish, wine, terms or (), wheel)
        points += _objections(palate, wheel, dish, wine, terms, verdict)
        points.sort(key=lambda point: -point.strength)
        points += _home(palate, dish, wine)  # Last, for it does not say how the two meet.
        reasons, topics = list[Reason](), set[str]()
        for side, most in _BALANCE[verdict].items():
            room = len(reasons) + most
            for strength, reason, about in points:
                is_wanted = not reasons or (len(reasons) < room and strength >= _WORTH_ADDING[side])
                if reason.side == side and is_wanted and topics.isdisjoint(about):
                    reasons.append(reason)
                    topics.update(about)
            if not reasons and side == "for":
                reasons.append(_unexplained(dish, terms or ()))
            elif not reasons:
                reasons.append(_beside_the_best(wine, best_wines(food)))
                topics.update(("colour", "body", "acid", "tannin", "sugar"))
        return [*reasons, *_chosen(dish, wine)]

    def patter(self, food: Food, wine: Wine, terms: "Sequence[Term]", wheel: Wheel) -> list[str]:
        """All that speaks for a wine and names no food but those in the dish's own text, the best first."""
        seen = shown(food, printed=True)
        points = _praise(_Dish(food, seen, self.wording.fitting(seen), []), wine, terms, wheel)
        return [point.reason.text for point in sorted(points, key=lambda point: -point.strength)]

    def _dish(self, food: Food) -> _Dish:
        """The last one is kept, since a dish's wines are explained one after another."""
        dish = self._last
        if dish is None or dish.food is not food:
            seen = shown(food)
            counts = self.choices.of_food(food, seen) if self.choices else []
            dish = self._last = _Dish(food, seen, self.wording.fitting(seen), counts)
        return dish


def with_verdict(own: Sequence[Reason], cause: Reason) -> list[Reason]:
    """Another method's reasons, with the cause of the sommelier's verdict second, unless they already speak to it."""
    objects = any(reason.side == "against" for reason in own)
    if objects or cause in own:
        return list(own)
    return [own[0], cause, *own[1:]]


def _praise(dish: _Dish, wine: Wine, terms: "Sequence[Term]", wheel: Wheel) -> list[_Point]:
    """A sentence is as strong as it is particular, and stronger if its term sets the wine apart within its colour."""
    leads = {term.name: min(term.value - term.usual, _LONGEST_LEAD) for term in terms if term.kind == "principle"}
    points = []
    for reason, fitting in said(dish.fitting["for"], dish.food, dish.shown, wine, wheel):
        topics = [*fitting.sentence["topics"].split("|"), fitting.subject]
        if fitting.sentence["aromas"]:
            topics.append("aroma")
        strength = fitting.particularity(wine.colour) + _BITS_FOR_A_LEAD * max(leads.get(reason.code, 0), 0)
        points.append(_Point(strength - _GENERAL_COST * (GENERAL in topics), reason, topics))
    if echoed := echo(dish.food, dish.shown, wine, wheel):
        points.append(_Point(_ECHO, echoed, ["aroma"]))
    sauce = dish.food.sauce_wine
    if (
        sauce[:1].isupper()
        and has_sauces_colour(dish.food.sauce_wine_kind, wine.colour)
        and fold(sauce) in fold(dish.food.name)
        and fold(sauce) in fold(f"{wine.name} {wine.shop_name}")
    ):
        text = f"The dish is made with {sauce}, so the same wine in the glass carries on its flavour."
        points.append(_Point(_SAUCE, Reason(text, "the wine in the sauce", "for"), ["sauce"]))
    return points


def _objections(
    palate: Palate, wheel: Wheel, dish: _Dish, wine: Wine, terms: "Sequence[Term] | None", verdict: str
) -> Iterator[_Point]:
    """Each is as strong as its term, even if the wine's whole colour shares it. With no such term it is an aside."""
    costs = {term.name: -term.value for term in terms or () if term.kind in ("principle", "gap")}
    for reason, fitting in said(dish.fitting["against"], dish.food, dish.shown, wine, wheel, verdict):
        cost = costs.get(reason.code, 0.0)
        if cost > 0 or terms is None or reason.code not in palate.names:
            yield _Point(max(cost, _ASIDE), reason, fitting.sentence["topics"].split("|"))


def _home(palate: Palate, dish: _Dish, wine: Wine) -> Iterator[_Point]:
    subject = dish.shown.spoken.get(next(iter(dish.food.named)), dish.shown.name)
    if (region := palate.origin(dish.food)) in wine.places and dish.food.match != "rough" and subject != NAMELESS:
        place = f"the {region}" if region.endswith(_WITH_THE) else region
        reason = Reason(f"The wine and the {subject} grew up together, in {place}.", "a shared home", "for")
        yield _Point(_HOME, reason, ["home"])


def _chosen(dish: _Dish, wine: Wine) -> Iterator[Reason]:
    """The most particular count, unless another points the other way."""
    counts = [count for name in wine_names(wine) for count in counts_for(name, dish.counts)] if dish.counts else []
    if len({count.lift > 1 for count in counts}) == 1:
        yield choice_reason(counts[0], wine)


def _unexplained(dish: _Dish, terms: "Sequence[Term]") -> Reason:
    """When no sentence speaks for a good wine: whether people's choices favour it, or only its score."""
    learned = [term for term in terms if term.kind in ("trait", "graph") and term.about in dish.shown.spoken]
    if any(term.value > 0 for term in learned):
        text = "No rule singles it out, but people choose wines like it for dishes like this."
    else:
        text = f"No rule singles it out, but it scores close to the best wines for the {dish.shown.name}."
    return Reason(text, "near the best", "for")


def _beside_the_best(wine: Wine, best: Sequence[Wine]) -> Reason:
    """When no sentence speaks against a lesser wine: how it differs from those that the verdict measures it by."""
    if ALCOHOL_FREE in wine.claims:  # Whoever drinks it has no use for the name of a wine with alcohol.
        return Reason("It is not among the best matches for this dish.", "others suit better", "against")
    model = next((each for each in best if each.id != wine.id), best[0])
    gaps = {taste: getattr(model.taste, taste) - getattr(wine.taste, taste) for taste in _DIFFERENCES}
    if "red" not in (wine.colour, model.colour):
        del gaps["bitter"]
    widest = sorted(gaps, key=lambda taste: -abs(gaps[taste]))[:_FEW]
    ways = [_DIFFERENCES[taste][gaps[taste] < 0] for taste in widest if abs(gaps[taste]) >= _DIFFERENT]
    if model.kind != wine.kind:
        ways.insert(0, model.kind)
    how = f"which is {listed(ways)}" if ways else f"with its notes of {listed(model.aromas[:_FEW])}"
    return Reason(f"{_short(model)}, {how}, suits this dish better.", "others suit better", "against")


def _short(wine: Wine) -> str:
    """What a shop calls it, or else its grape and its nearest place."""
    return wine.shop_name or " from ".join(wine.name.split(", ")[:2])
