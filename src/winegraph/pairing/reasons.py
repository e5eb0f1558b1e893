"""The sommelier's reasons: of all that can truly be said of a wine with a dish, what weighed most in its score."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import log2
from typing import TYPE_CHECKING, NamedTuple

from winegraph.food import Food
from winegraph.pairing.aromas import Wheel, echo
from winegraph.pairing.choices import Choices, Counted, choice_reason, counts_for, wine_names
from winegraph.pairing.palate import Palate
from winegraph.pairing.reason import Reason, Side
from winegraph.pairing.shown import MAIN, Shown, shown
from winegraph.pairing.wording import Fitting, Wording, said
from winegraph.text import listed
from winegraph.wine import Wine
from winegraph.wine.claims import ALCOHOL_FREE

if TYPE_CHECKING:  # The scorers import this module.
    from winegraph.pairing.scorers.scores import Term

_BALANCE: dict[str, dict[Side, int]] = {
    "excellent": {"for": 3},
    "good": {"for": 2, "against": 1},
    "fair": {"against": 2, "for": 1},
    "poor": {"against": 3},
}
"""How many reasons of each side go with a verdict. The first side leads."""
_WORTH_SAYING = 0.1
"""The least that a principle must have moved the score."""
_WORTH_OBJECTING = 0.3
"""The same for an objection to a good wine."""
_ASIDE = 0.05
"""The strength of a true sentence that is no term of the score. Those are said only while reasons are few."""
_LAST_RESORT = 0.01
"""That of an aside which could be said whatever the main food was. It is said only if nothing else can be."""
_FEW = 2
_ECHO, _HOME, _FOR_EACH_DOUBLING = 0.2, 0.45, 0.2
"""The strengths of a shared aroma, of a shared region, and of a count by its lift."""
_MOST_DOUBLINGS = 2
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


class _Dish(NamedTuple):
    """All that can be worked out before the wine is known."""

    food: Food
    shown: Shown
    fitting: list[Fitting]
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
        """Led by those that agree with the verdict, with no two on one topic. `terms` is None for another method."""
        dish = self._dish(food)
        points = [*_sentences(palate, wheel, dish, wine, terms, verdict), *_kinship(palate, wheel, dish, wine)]
        points += _chosen(dish, wine)
        points.sort(key=lambda point: -point.strength)
        reasons, topics = list[Reason](), set[str]()
        for side, most in _BALANCE[verdict].items():
            least = _WORTH_OBJECTING if reasons and side == "against" else 0
            own = list[Reason]()
            for strength, reason, about in points:
                has_room = len(own) < most and _is_wanted(strength, len(reasons) + len(own))
                if reason.side == side and strength > least and has_room and topics.isdisjoint(about):
                    own.append(reason)
                    topics.update(about)
            if not reasons and not own:
                reason, about = _beside_the_best(wine, best_wines(food), side)
                own.append(reason)
                topics.update(about)
            reasons += own
        return reasons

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


def _is_wanted(strength: float, said_so_far: int) -> bool:
    if strength > _ASIDE:
        return True
    return said_so_far < (_FEW if strength > _LAST_RESORT else 1)


def _sentences(
    palate: Palate, wheel: Wheel, dish: _Dish, wine: Wine, terms: "Sequence[Term] | None", verdict: str
) -> Iterator[_Point]:
    """A principle is as strong as its term. If the score has no such term, it speaks only as an aside."""
    values = {term.name: term.value for term in terms or () if term.kind in ("principle", "gap")}
    for reason, sentence in said(dish.fitting, dish.food, wine, wheel, verdict):
        topics, value = sentence["topics"].split("|"), values.get(reason.code, 0.0)
        strength = value if reason.side == "for" else -value
        if strength >= _WORTH_SAYING:
            yield _Point(strength, reason, topics)
        elif strength > 0 or terms is None or reason.code not in palate.names:
            yield _Point(_LAST_RESORT if sentence["foods"] == MAIN else _ASIDE, reason, topics)


def _kinship(palate: Palate, wheel: Wheel, dish: _Dish, wine: Wine) -> Iterator[_Point]:
    if reason := echo(dish.food, dish.shown, wine, wheel):
        yield _Point(_ECHO, reason, ["aroma", "fruit"])
    if (region := palate.origin(dish.food)) in wine.places and dish.food.match != "rough":
        place = f"the {region}" if region.endswith(_WITH_THE) else region
        origin = next(iter(dish.food.named))
        subject = dish.shown.spoken.get(origin, "dish")
        reason = Reason(f"The wine and the {subject} grew up together, in {place}.", "a shared home", "for")
        yield _Point(_HOME, reason, ["home"])


def _chosen(dish: _Dish, wine: Wine) -> Iterator[_Point]:
    """The most particular count, unless another points the other way."""
    counts = [count for name in wine_names(wine) for count in counts_for(name, dish.counts)] if dish.counts else []
    if len({count.lift > 1 for count in counts}) == 1:
        doublings = min(abs(log2(counts[0].lift)), _MOST_DOUBLINGS)
        yield _Point(_FOR_EACH_DOUBLING * doublings, choice_reason(counts[0], wine), ["choice"])


def _beside_the_best(wine: Wine, best: Sequence[Wine], side: Side) -> tuple[Reason, Sequence[str]]:
    """When nothing else agrees with the verdict: how the wine compares with those that the verdict measures it by."""
    others = [each for each in best if each.id != wine.id] or list(best)
    if side == "for":
        alike = next((each for each in others if each.kind == wine.kind and ALCOHOL_FREE not in wine.claims), None)
        text = "It scores close to the best wines for this dish"
        text += f", such as {_short(alike)}, another {wine.kind} wine." if alike else "."
        return Reason(text, "near the best", side), []
    if ALCOHOL_FREE in wine.claims:  # Whoever drinks it has no use for the name of a wine with alcohol.
        return Reason("It is not among the best matches for this dish.", "others suit better", side), []
    model = others[0]
    gaps = {taste: getattr(model.taste, taste) - getattr(wine.taste, taste) for taste in _DIFFERENCES}
    if "red" not in (wine.colour, model.colour):
        del gaps["bitter"]
    widest = sorted(gaps, key=lambda taste: -abs(gaps[taste]))[:_FEW]
    ways = [_DIFFERENCES[taste][gaps[taste] < 0] for taste in widest if abs(gaps[taste]) >= _DIFFERENT]
    if model.kind != wine.kind:
        ways.insert(0, model.kind)
    how = f"which is {listed(ways)}" if ways else f"with its notes of {listed(model.aromas[:_FEW])}"
    reason = Reason(f"{_short(model)}, {how}, suits this dish better.", "others suit better", side)
    return reason, ["colour", "body", "acid", "tannin", "sugar"]


def _short(wine: Wine) -> str:
    """What a shop calls it, or else its grape and its nearest place."""
    return wine.shop_name or " from ".join(wine.name.split(", ")[:2])
