"""The sommelier's terms in words.

A term speaks for a wine by lifting it above the usual wine, and against by leaving it behind the good ones.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from winegraph import knowledge
from winegraph.food import Food
from winegraph.pairing.aromas import Wheel, echo, shared_aromas
from winegraph.pairing.conditions import condition, fact_name
from winegraph.pairing.palate import Palate
from winegraph.pairing.scorers.scores import LEARNED, Term
from winegraph.wine import Wine

_WORTH_SAYING = 0.12
"""The least that a reason for a wine must have moved its score. One against must have moved it twice as far."""
_BALANCE = {"excellent": (3, 0), "good": (2, 1), "fair": (1, 2), "poor": (0, 3)}
"""How many reasons for and against go with each verdict."""
_WITH_THE = ("Valley", "Country", "Jura", "Veneto", "Minho", "Alentejo", "Dão")
_COUNTED = {"oyster", "mussel", "clam", "scallop", "prawn", "mushroom", "bean", "lentil", "vegetable", "olive", "nut"}

_Reason = tuple[float, str]
"""How far something moved the score, and the sentence that says it."""


def reasons(palate: Palate, wheel: Wheel, food: Food, wine: Wine, terms: Sequence[Term], verdict: str) -> list[str]:
    """The strongest reasons for and against a wine, led by those that agree with its verdict."""
    found: defaultdict[str, float] = defaultdict(float)
    kinship = _kinship(palate, wheel, food, wine, terms)
    for amount, text in (*_principles(palate, food, terms), *kinship, _critics(food, wine, terms)):
        found[text] += amount
    ranked = sorted(found, key=lambda text: -found[text])
    most_for, most_against = _BALANCE[verdict]
    for_it = [text for text in ranked if found[text] > _WORTH_SAYING][:most_for]
    against = [text for text in reversed(ranked) if found[text] < -2 * _WORTH_SAYING][:most_against]
    if verdict in ("excellent", "good"):
        return [*(for_it or ["Nothing in it clashes with the dish."]), *against]
    return [*(against or ["Nothing clashes, but other wines have far more to offer this dish."]), *for_it]


def _moved(term: Term) -> float:
    ahead = term.value - term.usual
    return ahead if ahead > _WORTH_SAYING else min(ahead, term.value - term.among_best)


def _principles(palate: Palate, food: Food, terms: Sequence[Term]) -> Iterator[_Reason]:
    principles = [(term, palate.principle_named[term.name]) for term in terms if term.kind in ("principle", "gap")]
    for term, principle in principles:
        moved, reason = _moved(term), _wording().get(term.name)
        if reason and moved * term.value > 0:
            yield moved, reason.replace("{food}", _subject(food, condition(principle["food"]).asserted))


@cache
def _wording() -> dict[str, str]:
    """Each principle's sentence. One that has none is silent."""
    return {row["name"]: row["text"] for row in knowledge.table("wording")}


def _kinship(palate: Palate, wheel: Wheel, food: Food, wine: Wine, terms: Sequence[Term]) -> Iterator[_Reason]:
    moved = {term.kind: _moved(term) for term in terms if term.kind in ("aroma", "home")}
    if moved["aroma"] > 0 and (shared := shared_aromas(food, wine, wheel)):
        yield moved["aroma"], echo(shared)
    if moved["home"] <= 0:
        return
    if (region := palate.origin(food)) in wine.places:
        place = f"the {region}" if region.endswith(_WITH_THE) else region
        yield moved["home"] / 2, f"The wine and the dish grew up together, in {place}."
    else:  # True, but a sommelier would speak of taste first.
        yield min(moved["home"], 2 * _WORTH_SAYING), f"It comes from {wine.country}, as the dish does."


def _critics(food: Food, wine: Wine, terms: Sequence[Term]) -> _Reason:
    pulls: defaultdict[str, float] = defaultdict(float)
    for term in terms:
        if term.kind in LEARNED:
            pulls[term.about] += term.value - term.usual
    total = sum(pulls.values())
    shown = {fact_name(name) for name in (*food.shares, *food.families)}
    causes = [trait for trait, pull in pulls.items() if pull * total > 0 and fact_name(trait) in shown]
    about = _subject(food, [max(causes, key=lambda trait: abs(pulls[trait]))]) if causes else "food like this"
    if total < 0:
        return total, f"Critics seldom choose such a wine for {about}."
    by_name = sum(term.value for term in terms if term.kind == "grape") > _WORTH_SAYING
    what = wine.name.partition(",")[0] if by_name and "Blend" not in wine.grape else "wines like this"
    return total, f"Critics often choose {what} for {about}."


def _subject(food: Food, traits: Sequence[str]) -> str:
    """The dish's own ingredient for the strongest of these traits."""
    shares = {**food.shares, **food.families}
    names = {fact_name(name): name for name in shares}
    present = [names[fact_name(trait)] for trait in traits if fact_name(trait) in names]
    if not present:
        return "dish"
    strongest = max(present, key=shares.__getitem__)
    name = food.examples.get(strongest, strongest)
    name = food.own_words.get(name, name)
    return f"{name}s" if name in _COUNTED else name
