"""What a wine list lacks for a menu, where it is thin, and what it has that the menu has no use for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from winegraph.errors import BadInput
from winegraph.food import Course, Food
from winegraph.lists.lots import Bottle, only_currency
from winegraph.pairing.candidates import Candidates, Lots, wine_key
from winegraph.pairing.explain import Pairing, explain
from winegraph.pairing.scorers import Scores
from winegraph.quantity.money import written
from winegraph.service.buying import Buyer, Finding, Section
from winegraph.service.meal import Meal
from winegraph.taste import DESSERT, Array
from winegraph.text import counted, listed, some
from winegraph.wine import Wine
from winegraph.wishes.wish import Wish

BOTTLE, GLASS = "bottle", "glass"
_DEAR = 0.6
"""A bottle is dear if it costs more than this share of the list's bottles."""
_THINNEST = 3
"""So many dishes with the fewest good wines are named, if there is nothing worse to tell."""


@dataclass(frozen=True)
class Gap:
    """A dish for which nothing on offer is good."""

    course: Course
    best: Pairing
    """The least bad."""
    listed: Bottle | None = None
    """A good wine that is in the file, but is not on offer."""
    cause: str = ""
    """A sentence on why it is not."""


@dataclass(frozen=True)
class Remedy:
    """A style of wine to add to the list."""

    wine: Wine
    by_the_bottle: tuple[str, ...]
    by_the_glass: tuple[str, ...]
    """The badly served dishes that it is good with."""


@dataclass(frozen=True)
class Gaps:
    by_the_bottle: tuple[Gap, ...]
    by_the_glass: tuple[Gap, ...]
    """Empty if the list sells nothing by the glass."""
    remedies: tuple[Remedy, ...]
    """The one or two styles that mend the most of those for which no good wine is listed."""
    idle: tuple[Bottle, ...]
    """The wines that are good with nothing on the menu."""
    notes: tuple[str, ...]
    sections: tuple[Section, ...]
    """All that there is to tell a buyer, in words."""


class _Choice(NamedTuple):
    food: Food
    good: list[Bottle]
    """A lot of each good wine on offer."""
    filtered: int
    """How many more are listed, but left out by a filter or a wish."""


def gaps(meal: Meal, whole: Candidates, buyer: Buyer) -> Gaps:
    """`whole` is the list before any filter or wish."""
    candidates, scorer = meal.candidates, buyer.scorer
    dishes = [(course, wish) for course, wish in zip(meal.courses, meal.wishes, strict=True) if course.food]
    if not dishes:
        raise BadInput("The menu has no dish that takes a wine.")
    ways = {way: np.array([_is_sold(lots, way) for lots in candidates.lots]) for way in (BOTTLE, GLASS)}
    notes = [*candidates.notes, *(f"It sells no wine by the {way}." for way, sold in ways.items() if not sold.any())]
    if unread := [course.name for course in meal.courses if not course.food]:
        notes.append(
            f"Not judged: {'; '.join(unread)}. Each is a side, is not understood, or asks for what is not listed."
        )
    found, choices = list[tuple[str, Gap]](), list[_Choice]()
    scored = zip(scorer.score(meal.foods, candidates.shelf), scorer.score(meal.foods, whole.shelf), strict=True)
    for (course, wish), (scores, of_whole), allowed in zip(dishes, scored, meal.allowed[0], strict=True):
        good, in_file = good_lots(scores, candidates, allowed), good_lots(of_whole, whole)
        choices.append(_Choice(scores.food, [lots[0] for lots in good], len(in_file) - len(good)))
        for way, sold in ways.items():
            if (offered := sold & allowed).any() and not any(_is_sold(lots, way) for lots in good):
                least_bad = explain(scorer, scores, candidates, int(np.where(offered, scores.total, -np.inf).argmax()))
                found.append((way, _with_cause(Gap(course, least_bad), way, wish, good, in_file)))
    useful = {wine_key(lot) for choice in choices for lot in choice.good}
    idle = tuple(lots[0] for lots in candidates.lots if wine_key(lots[0]) not in useful)
    if any(lot.wine.taste.sweet >= DESSERT for lot in idle) and all(food.course != "dessert" for food in meal.foods):
        notes.append("The menu has no dessert, which leaves sweet wines with little to go with.")
    by_way = {way: tuple(gap for own, gap in found if own == way) for way in ways}
    remedies = remedies_for([(way, gap.course) for way, gap in found if not gap.listed], buyer)
    sections = [
        *(Section(f"Badly served by the {way}", findings_on(each, remedies, buyer)) for way, each in by_way.items()),
        to_add(remedies),
        *_thin(choices, whole, buyer, has_gaps=bool(found)),
        Section("Good with nothing on the menu", [Finding(lot.label, f"A {lot.wine.kind} wine.") for lot in idle]),
    ]
    told = tuple(section for section in sections if section.findings)
    return Gaps(by_way[BOTTLE], by_way[GLASS], remedies, idle, tuple(notes), told)


def good_lots(scores: Scores, candidates: Candidates, allowed: Array | bool = True) -> list[Lots]:
    """Those of each wine that is good with a dish, the best first."""
    assert scores.standing
    good = np.flatnonzero(scores.standing.is_good & allowed)
    return [candidates.lots[at] for at in good[np.argsort(-scores.total[good], kind="stable")]]


def _is_sold(lots: Lots, way: str) -> bool:
    return any(lot.as_glass if way == GLASS else lot.as_bottle for lot in lots)


def _with_cause(gap: Gap, way: str, wish: Wish, on_offer: Sequence[Lots], in_file: Sequence[Lots]) -> Gap:
    """`on_offer` and `in_file` are the good wines. Of those that could be poured, the cheapest is named."""
    if filtered := [lots[0] for lots in in_file if _is_sold(lots, way)]:
        asked = f"what was asked for ({wish})" if str(wish) else "the filter"
        cause = f"{filtered[0].label} is listed and is good with it, but {asked} leaves it out."
        return replace(gap, listed=filtered[0], cause=cause)
    if not in_file:
        return gap
    lot = min((lots[0] for lots in on_offer or in_file), key=lambda lot: lot.price or np.inf)
    needs = "pouring by the glass" if way == GLASS else "selling by the bottle"
    if on_offer or not str(replace(wish, by_the_glass=False)):
        return replace(gap, listed=lot, cause=f"{lot.label} is listed and is good with it, and only needs {needs}.")
    cause = f"{lot.label} is listed and is good with it, but needs {needs}, and must meet the wish ({wish})."
    return replace(gap, listed=lot, cause=cause)


def remedies_for(unserved: Sequence[tuple[str, Course]], buyer: Buyer) -> tuple[Remedy, ...]:
    """Each dish comes with the way of selling by which it is badly served."""
    remedies = []
    for wine, mends in buyer.for_most([course.food for _, course in unserved if course.food]):
        mended = [each for each, does in zip(unserved, mends, strict=True) if does]
        bottle, glass = (tuple(course.name for own, course in mended if own == way) for way in (BOTTLE, GLASS))
        remedies.append(Remedy(wine, bottle, glass))
    return tuple(remedies)


def findings_on(found: Sequence[Gap], remedies: Sequence[Remedy], buyer: Buyer) -> list[Finding]:
    """A dish that neither a listed wine nor a remedy would mend gets a wine of its own to buy."""
    mended = {dish for remedy in remedies for dish in (*remedy.by_the_bottle, *remedy.by_the_glass)}
    left = {gap.course.name: gap.course.food for gap in found if gap.course.food and not gap.listed}
    left = {name: food for name, food in left.items() if name not in mended}
    buys = dict(zip(left, buyer.for_each(list(left.values())), strict=True))
    texts = (f"{gap.best.lots[0].label} comes closest, and is {gap.best.verdict} at best. {gap.cause}" for gap in found)
    return [
        Finding(gap.course.name, text.strip(), buys.get(gap.course.name))
        for gap, text in zip(found, texts, strict=True)
    ]


def to_add(remedies: Sequence[Remedy], *, is_sold: bool = True) -> Section:
    findings = []
    for remedy in remedies:
        ways = ((BOTTLE, remedy.by_the_bottle), (GLASS, remedy.by_the_glass))
        uses = [f"{f'By the {way}, for' if is_sold else 'For'} {listed(dishes)}." for way, dishes in ways if dishes]
        findings.append(Finding(remedy.wine.ask_for, " ".join(uses), remedy.wine))
    return Section("To add", findings)


def _thin(choices: Sequence[_Choice], whole: Candidates, buyer: Buyer, *, has_gaps: bool) -> Iterator[Section]:
    def section(title: str, told: Sequence[tuple[_Choice, str]], *, cheap: bool = False) -> Section:
        buys = buyer.for_each([choice.food for choice, _ in told], cheap=cheap)
        findings = [
            Finding(food.name, f"{text} The list has {filtered:,} more, which a filter or a wish leaves out.")
            if filtered > 0
            else Finding(food.name, text, buy)
            for ((food, _, filtered), text), buy in zip(told, buys, strict=True)
        ]
        return Section(title, findings)

    single = [(each, f"Only {each.good[0].label} is good with it.") for each in choices if len(each.good) == 1]
    dear = list(_only_dear(choices, [lots[0] for lots in whole.lots]))
    yield section("Resting on a single wine", single)
    yield section("Resting on dear wines", dear, cheap=True)
    if not (has_gaps or single or dear):
        thinnest = [
            (each, f"{counted(len(each.good), 'wine')} are good with it: {some([lot.label for lot in each.good])}.")
            for each in sorted(choices, key=lambda each: len(each.good))[:_THINNEST]
        ]
        yield section("Well served, but with the least choice", thinnest)


def _only_dear(choices: Sequence[_Choice], lots: Sequence[Bottle]) -> Iterator[tuple[_Choice, str]]:
    """The dishes whose good wines all have a high price. Prices in unlike currencies cannot be compared."""
    prices = [lot.price for lot in lots if lot.price]
    if len({lot.currency for lot in lots if lot.price}) != 1:
        return
    dear, usual = np.quantile(prices, _DEAR), written(round(float(np.median(prices)), 2), only_currency(lots))
    for choice in choices:
        lot = min(choice.good, key=lambda lot: lot.price or 0, default=None)
        if lot and lot.price and lot.price > dear:
            price = written(lot.price, lot.currency)
            yield choice, f"Its cheapest good bottle is {lot.label} at {price}, and the list's median is {usual}."
