"""A flight: one glass for each course of a tasting menu, no wine twice, building as far as the courses allow."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from winegraph.errors import BadInput
from winegraph.pairing.explain import explain
from winegraph.pairing.scorers import Scorer
from winegraph.pairing.unpriced import unpriced
from winegraph.quantity.money import coins, written
from winegraph.quantity.sizes import GLASS
from winegraph.service import solver
from winegraph.service.dinner import Party, foods_of
from winegraph.service.meal import Meal
from winegraph.service.menu import Menu, Pour, Served, Short
from winegraph.service.programs import ProgramBuilder
from winegraph.taste import DESSERT, Array
from winegraph.text import counted
from winegraph.wine import Wine

STEP_BACK = 1.5
"""The near ties that a flight gives up to avoid going back by a whole unit of `intensity`."""

_COLOUR = {"white": 0.0, "rosé": 0.1, "red": 0.25}
_SPARKLING, _SWEET = -0.2, 0.6
_BUBBLES, _PALE, _RED, _DESSERT_WINE = range(4)
_FAULTS = (((_RED,), (_BUBBLES, _PALE)), ((_BUBBLES,), (_BUBBLES,)))
"""Kinds of wine, and those that should not come straight after them."""
_FAULT = 100.0
"""The near ties that a flight gives up to avoid one, which is more than lie between any two good wines."""
_PIN = 1.0
"""The near ties that a pinned wine gains."""
_RIVALS = (100, 500)
"""Round by round, so many of a dish's best remaining wines are tried as reasons to rule others out."""


class _Glasses(NamedTuple):
    """For each wine on offer."""

    intensities: Array
    kinds: Array
    prices: Array
    """In coins."""


def intensity(wine: Wine) -> float:
    """What a flight should rise in: bubbles before still, white before red, light before full, dry before sweet."""
    if wine.taste.sweet >= DESSERT:
        return wine.taste.weight + _SWEET
    return wine.taste.weight + _COLOUR[wine.colour] + (_SPARKLING if wine.sparkling else 0)


def _kind(wine: Wine) -> int:
    if wine.taste.sweet >= DESSERT:
        return _DESSERT_WINE
    return _BUBBLES if wine.sparkling else _RED if wine.colour == "red" else _PALE


def flight(meal: Meal, scorer: Scorer, party: Party) -> Menu:
    """The glasses with the greatest total score, less their steps back. The budget is for all the guests.

    If that has a white after a red, or two sparkling wines running, any flight with fewer such faults is preferred, as
    long as the wines that it changes to are good. Nibbles in a row share one glass. A course whose glass
    would be a poor match gets none.
    """
    foods, guests, candidates = foods_of(meal), party.guests or 1, meal.candidates
    left_out = unpriced(foods, candidates, scorer)
    notes = (*candidates.notes[1:], left_out.note) if left_out else candidates.notes[1:]
    starts = _first_of_each_glass(meal)
    if len(candidates.shelf) < len(starts):
        offered = counted(len(candidates.shelf), "wine")
        few = f"A flight needs as many wines as its {counted(len(starts), 'course')}, and has {offered} by the glass."
        raise BadInput(" ".join([few, *notes]))
    lots, wines, allowed = [lots[0] for lots in candidates.lots], candidates.shelf.wines, meal.allowed[0][starts]
    prices = np.array([coins(lot.glass_price or 0) for lot in lots])
    glasses = _Glasses(np.array([intensity(wine) for wine in wines]), np.array([_kind(wine) for wine in wines]), prices)
    a_head = coins(party.budget.amount) // guests if party.budget else np.inf
    if party.budget and (cheapest := _least_cost(allowed, glasses)) > a_head:
        each, total = (written(cheapest * heads / 100, lots[0].currency) for heads in (1, guests))
        for_all = f", or {total} for {guests} guests" if guests > 1 else ""
        dear = f"No flight is within the budget: the cheapest costs {each} a head{for_all}."
        raise BadInput(" ".join([dear, *notes]))

    scored = list(scorer.score(foods, candidates.shelf))
    worth = np.add.reduceat([scores.total for scores in scored], starts) / scorer.near_tie
    worth[:, list(candidates.pinned)] += _PIN
    worth[~allowed] = -np.inf
    chosen, proven = _choose(worth, glasses, a_head)
    if proven and _faults(glasses.kinds[chosen]) and scored[0].standing:
        may_pour = np.logical_and.reduceat([scores.standing.is_good for scores in scored if scores.standing], starts)
        may_pour[np.arange(len(chosen)), chosen] = True
        chosen, proven = _choose(np.where(may_pour, worth, -np.inf), glasses, a_head, _FAULT)

    poured: list[Served] = []
    dishes = [course for course in meal.courses if course.food]
    for (start, stop), wine in zip(pairwise([*starts, len(dishes)]), chosen, strict=True):
        lot, names = lots[wine], tuple(course.name for course in dishes[start:stop])
        cost = round(guests * lot.glass_price, 2) if lot.glass_price else None
        pour = Pour(lot.wine, lot, guests, cost, names, by_the_glass=True)
        for at in range(start, stop):
            pairing = replace(explain(scorer, scored[at], candidates, wine), lots=(lot,))
            poured.append(Served(dishes[at], (pairing,), pours=(pour,) if at == start else ()))
    if any(each.pairings[0].verdict != "poor" for each in poured):
        has_wish = ~meal.allowed[0].all(axis=1)  # Whoever rules out what suits a dish still gets a glass.
        poured = [
            _unpoured(each, guests) if _is_wasted(each) and not has_wish[at] else each for at, each in enumerate(poured)
        ]
    in_turn = iter(poured)
    served = tuple(next(in_turn) if course.food else Served(course) for course in meal.courses)
    remarks = [
        f"{lots[chosen[at + 1]].label} follows {lots[chosen[at]].label}, since the courses keep their order and "
        f"no other good glasses{' within the budget' * bool(party.budget)} avoid that."
        for at in _faults(glasses.kinds[chosen])
        if proven and scored[0].standing
    ]
    unproven = [] if proven else [solver.not_proven()]
    return Menu(served, left_out, (*candidates.notes, *remarks, *unproven), proven, guests=guests)


def _is_wasted(served: Served) -> bool:
    """Whether a glass is poured for this course alone, and is a poor match."""
    return served.pairings[0].verdict == "poor" and any(len(pour.dishes) == 1 for pour in served.pours)


def _unpoured(served: Served, guests: int) -> Served:
    note = "It gets no glass, as none that the flight can spare suits it."
    return Served(served.course, short=(Short("", guests * GLASS, 1, 0, GLASS, "not held", note),))


def _first_of_each_glass(meal: Meal) -> list[int]:
    """The positions among the meal's foods at which a glass is poured."""
    nibbles, allowed = [course.takes_aperitif for course in meal.courses if course.food], meal.allowed[0]
    shares = [at > 0 and nibbles[at - 1] and (allowed[at] == allowed[at - 1]).all() for at in range(len(nibbles))]
    return [at for at, is_nibble in enumerate(nibbles) if not (is_nibble and shares[at])]


def _faults(kinds: Array) -> list[int]:
    """The positions of the glasses that the next should not follow."""
    steps = enumerate(pairwise(kinds))
    return [at for at, (one, other) in steps if any(one in firsts and other in nexts for firsts, nexts in _FAULTS)]


def _least_cost(allowed: Array, glasses: _Glasses) -> float:
    """Of any flight, in coins. `allowed` is courses by wines."""
    if allowed.all():
        return float(np.sort(glasses.prices)[: len(allowed)].sum())
    level = glasses._replace(intensities=np.zeros(len(glasses.prices)))
    return float(glasses.prices[_choose(np.where(allowed, -glasses.prices, -np.inf), level, np.inf)[0]].sum())


def _choose(worth: Array, glasses: _Glasses, budget: float, fault: float = 0) -> tuple[list[int], bool]:
    """The wine for each course, and whether that is proven to be the best. `worth` is courses by wines."""
    count, (intensities, kinds, prices) = len(worth), glasses
    courses, wines = np.nonzero([_needed(row, glasses, budget, count, by_kind=fault > 0) for row in worth])
    program = ProgramBuilder()
    poured = program.unknowns(-worth[courses, wines])
    steps_back = program.unknowns(np.full(count - 1, STEP_BACK), np.inf, whole=False)

    one_wine_a_course = program.sums(count, least=1, most=1)
    program.add(one_wine_a_course[courses], poured)

    distinct, which = np.unique(wines, return_inverse=True)
    no_wine_twice = program.sums(len(distinct), least=0, most=1)
    program.add(no_wine_twice[which], poured)

    in_course = courses == np.arange(count)[:, None]
    levels = in_course * intensities[wines]
    any_fall_is_a_step_back = program.sums(count - 1, most=0)
    program.add(any_fall_is_a_step_back[:, None], poured, levels[:-1] - levels[1:])
    program.add(any_fall_is_a_step_back, steps_back, -1)

    for firsts, nexts in _FAULTS if fault else ():
        both = in_course[:-1] * np.isin(kinds[wines], firsts) + in_course[1:] * np.isin(kinds[wines], nexts)
        both_make_a_fault = program.sums(count - 1, most=1)
        program.add(both_make_a_fault[:, None], poured, both)
        program.add(both_make_a_fault, program.unknowns(np.full(count - 1, fault), whole=False), -1)

    within_budget = program.sums(least=0, most=budget + 0.5)
    program.add(within_budget, poured, prices[wines])

    status, values = program.minimise(solver.SECONDS)
    if status == "infeasible":
        raise BadInput("No flight meets the dishes' own wishes with no wine twice.")
    if values is None:
        raise BadInput(f"No flight was found in {solver.SECONDS} seconds. Narrow the list with a filter.")
    return wines[values[poured].round() == 1].tolist(), status == "optimal"


def _needed(worth: Array, glasses: _Glasses, budget: float, courses: int, *, by_kind: bool) -> Array:
    """For one course, whether a best flight may need each wine.

    It does not if there are more wines than the other courses can use up that are no dearer, and are better by more
    than they could lose in steps back. A change of intensity can lengthen the step on one side of a course only.
    """
    intensities, kinds, prices = glasses
    left = np.argsort(-worth, kind="stable")[: np.isfinite(worth).sum()]
    for count in _RIVALS:
        rivals = left[:count, None]
        beats = worth[rivals] - STEP_BACK * np.abs(intensities[rivals] - intensities[left]) >= worth[left]
        beats &= np.arange(len(rivals))[:, None] < np.arange(len(left))
        if np.isfinite(budget):
            beats &= prices[rivals] <= prices[left]
        if by_kind:
            beats &= kinds[rivals] == kinds[left]
        left = left[beats.sum(axis=0) < courses]
    return np.isin(np.arange(len(worth)), left)
