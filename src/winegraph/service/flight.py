"""A flight: one glass for each course of a tasting menu, no wine twice, building as far as the courses allow."""

from dataclasses import replace

import numpy as np

from winegraph.errors import BadInput
from winegraph.pairing.explain import explain
from winegraph.pairing.scorers import Scorer
from winegraph.pairing.unpriced import unpriced
from winegraph.quantity.money import written
from winegraph.service import solver
from winegraph.service.dinner import Party, foods_of
from winegraph.service.meal import Meal
from winegraph.service.menu import Menu, Pour, Served
from winegraph.service.programs import ProgramBuilder
from winegraph.taste import DESSERT, Array
from winegraph.text import counted
from winegraph.wine import Wine

STEP_BACK = 1.5
"""The near ties that a flight gives up to avoid going back by a whole unit of `intensity`."""

_COLOUR = {"white": 0.0, "rosé": 0.1, "red": 0.25}
_SPARKLING, _SWEET = -0.2, 0.6
_PIN = 1.0
"""The near ties that a pinned wine gains."""
_RIVALS = (100, 500)
"""Round by round, so many of a dish's best remaining wines are tried as reasons to rule others out."""


def intensity(wine: Wine) -> float:
    """What a flight should rise in: bubbles before still, white before red, light before full, dry before sweet."""
    if wine.taste.sweet >= DESSERT:
        return wine.taste.weight + _SWEET
    return wine.taste.weight + _COLOUR[wine.colour] + (_SPARKLING if wine.sparkling else 0)


def flight(meal: Meal, scorer: Scorer, party: Party) -> Menu:
    """The glasses with the greatest total score, less their steps back. The budget is for all the guests."""
    foods, guests, candidates = foods_of(meal), party.guests or 1, meal.candidates
    left_out = unpriced(foods, candidates, scorer)
    notes = (*candidates.notes[1:], left_out.note) if left_out else candidates.notes[1:]
    if len(candidates.shelf) < len(foods):
        offered = counted(len(candidates.shelf), "wine")
        few = f"A flight needs as many wines as its {counted(len(foods), 'course')}, and has {offered} by the glass."
        raise BadInput(" ".join([few, *notes]))
    glasses = [lots[0] for lots in candidates.lots]
    prices = np.array([glass.glass_price or 0 for glass in glasses])
    a_head = party.budget.amount / guests if party.budget else np.inf
    if (cheapest := round(float(np.sort(prices)[: len(foods)].sum()), 2)) > a_head:
        each, total = (written(round(cheapest * heads, 2), glasses[0].currency) for heads in (1, guests))
        for_all = f", or {total} for {guests} guests" if guests > 1 else ""
        dear = f"No flight is within the budget: the cheapest costs {each} a head{for_all}."
        raise BadInput(" ".join([dear, *notes]))

    scored = list(scorer.score(foods, candidates.shelf))
    worth = np.array([scores.total for scores in scored]) / scorer.near_tie
    worth[:, list(candidates.pinned)] += _PIN
    chosen, proven = _choose(
        np.where(meal.allowed[0], worth, -np.inf),
        np.array([intensity(wine) for wine in candidates.shelf.wines]),
        prices,
        a_head,
    )
    served, choices = [], zip(scored, chosen, strict=True)
    for course in meal.courses:
        if course.food is None:
            served.append(Served(course))
            continue
        scores, wine = next(choices)
        glass = glasses[wine]
        cost = round(guests * glass.glass_price, 2) if glass.glass_price else None
        pour = Pour(glass.wine, glass, guests, cost, (course.name,), by_the_glass=True)
        served.append(
            Served(course, (replace(explain(scorer, scores, candidates, wine), lots=(glass,)),), pours=(pour,))
        )
    remarks = candidates.notes if proven else (*candidates.notes, solver.not_proven())
    return Menu(tuple(served), left_out, remarks, proven, guests=guests)


def _choose(worth: Array, intensities: Array, prices: Array, budget: float) -> tuple[list[int], bool]:
    """The wine for each course, and whether that is proven to be the best. `worth` is courses by wines."""
    count = len(worth)
    courses, wines = np.nonzero([_needed(row, intensities, prices, budget, count) for row in worth])
    program = ProgramBuilder()
    poured = program.unknowns(-worth[courses, wines])
    steps_back = program.unknowns(np.full(count - 1, STEP_BACK), np.inf, whole=False)

    one_wine_a_course = program.sums(count, least=1, most=1)
    program.add(one_wine_a_course[courses], poured)

    distinct, which = np.unique(wines, return_inverse=True)
    no_wine_twice = program.sums(len(distinct), least=0, most=1)
    program.add(no_wine_twice[which], poured)

    levels = (courses == np.arange(count)[:, None]) * intensities[wines]
    any_fall_is_a_step_back = program.sums(count - 1, most=0)
    program.add(any_fall_is_a_step_back[:, None], poured, levels[:-1] - levels[1:])
    program.add(any_fall_is_a_step_back, steps_back, -1)

    within_budget = program.sums(least=0, most=budget)
    program.add(within_budget, poured, prices[wines])

    status, values = program.minimise(solver.SECONDS)
    if status == "infeasible":
        raise BadInput("No flight meets the dishes' own wishes within the budget and with no wine twice.")
    if values is None:
        raise BadInput(f"No flight was found in {solver.SECONDS} seconds. Narrow the list with a filter.")
    return wines[values[poured].round() == 1].tolist(), status == "optimal"


def _needed(worth: Array, intensities: Array, prices: Array, budget: float, courses: int) -> Array:
    """For one course, whether a best flight may need each wine.

    It does not if there are more wines than the other courses can use up that are no dearer, and are better by more
    than they could lose in steps back. A change of intensity can lengthen the step on one side of a course only.
    """
    left = np.argsort(-worth, kind="stable")[: np.isfinite(worth).sum()]
    for count in _RIVALS:
        rivals = left[:count, None]
        beats = worth[rivals] - STEP_BACK * np.abs(intensities[rivals] - intensities[left]) >= worth[left]
        beats &= np.arange(len(rivals))[:, None] < np.arange(len(left))
        if np.isfinite(budget):
            beats &= prices[rivals] <= prices[left]
        left = left[beats.sum(axis=0) < courses]
    return np.isin(np.arange(len(worth)), left)
