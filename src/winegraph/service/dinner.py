"""A dinner: the best few wines for all its dishes together, and the bottles to open."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, floor, inf

import numpy as np

from winegraph.arguments import check_count
from winegraph.errors import BadInput
from winegraph.food import Course, Food
from winegraph.lists.lots import Bottle
from winegraph.pairing.candidates import Candidates
from winegraph.pairing.explain import Pairing, explain
from winegraph.pairing.occasion import unreadiness
from winegraph.pairing.recommend import GOOD
from winegraph.pairing.scorers import Scorer, Scores
from winegraph.pairing.unpriced import unpriced
from winegraph.quantity.money import Money, coins, written
from winegraph.quantity.sizes import STANDARD
from winegraph.service import solver
from winegraph.service.causes import Causes
from winegraph.service.meal import Meal
from winegraph.service.menu import Cause, Menu, OwnGlass, Pour, Served, Short
from winegraph.service.problem import Lot, Problem
from winegraph.service.servings import styles_of, usable
from winegraph.taste import DESSERT, Array
from winegraph.text import counted, listed, some
from winegraph.text.notes import ReadingNote
from winegraph.wishes.guests import MAX_GUESTS, Group
from winegraph.wishes.wish import PriceRange, Wish

MAX_DINNER = 60
MAX_LIMITS = 5

_GLASS, _APERITIF, _SMALL_GLASS = 150, 90, 75
"""In millilitres."""
_GLASSES_A_MEAL = 3
_LEAST_OF_STOCK = 0.25
"""A dinner is refused if its whole stock fills less of the glasses."""
_LOST_PART, _LOST_DISHES = 0.4, 3
"""The same if its limit on wines leaves more of the table's glasses empty, as a part of them or in dishes."""
_FULL = 0.995
"""Glasses that are filled this far are not called short."""
_TREASURE = 0.7
"""How much of a treasure a wine must be for an everyday dinner to save it."""


@dataclass(frozen=True)
class Party:
    """What a dinner has to keep to. Each may be None."""

    most_wines: int | None
    budget: Money | None
    guests: int | None
    limits: Sequence[Group] = ()

    def __post_init__(self) -> None:
        if self.most_wines is not None:
            check_count("bottles", self.most_wines)
        if self.guests is not None:
            check_count("guests", self.guests, MAX_GUESTS)
        if len({replace(group.wish, unused=()) for group in self.limits}) > MAX_LIMITS:
            raise BadInput(f"A dinner may have at most {MAX_LIMITS} groups of guests with a limit.")
        limited = sum(each.heads for each in self.limits)
        if limited > (self.guests or 0):
            raise BadInput(f"Give the number of guests in all, counting those with a limit: at least {limited}.")
        if self.budget and self.budget.amount <= 0:
            raise BadInput("A dinner needs a budget above 0.")

    @property
    def groups(self) -> list[Group]:
        """The guests who have no limit come first, or else the largest group. Their wine is the table's."""
        heads = Counter[Wish]()
        for group in self.limits:
            heads[replace(group.wish, unused=())] += group.heads
        limited = [Group(count, wish) for wish, count in heads.most_common() if wish]
        free = (self.guests or 1) - sum(group.heads for group in limited)
        return [Group(free, Wish()), *limited] if free else limited

    def narrowed(self, wish: Wish) -> Wish:
        """With what the budget asks of each bottle: a price, in its currency."""
        if wish.by_the_glass and (self.most_wines or self.limits):
            raise BadInput(
                "A flight has one glass a course, so it takes neither a number of bottles nor guests' limits."
            )
        return wish & Wish(prices=PriceRange(0, None, self.budget.currency)) if self.budget else wish

    def bottles_share(self, dishes: int) -> Wish:
        """The budget's share for each of the fewest bottles that so many dishes could take."""
        if not self.budget:
            return Wish()
        poured = (self.guests or 0) * _GLASS * max(dishes, _GLASSES_A_MEAL)
        bottles = ceil(poured / STANDARD) or min(self.most_wines or dishes, dishes) or 1
        return Wish(prices=PriceRange(None, coins(self.budget.amount) // bottles / 100))


def foods_of(meal: Meal) -> list[Food]:
    """Of the courses that take a wine."""
    if not 1 <= len(meal.foods) <= MAX_DINNER:
        raise BadInput(f"A dinner needs 1 to {MAX_DINNER} dishes other than sides, and this has {len(meal.foods)}.")
    return meal.foods


def dinner(meal: Meal, scorer: Scorer, party: Party, *, has_counts: bool, occasion: str | None) -> Menu:
    """`has_counts` is whether the cellar says how many bottles it has.

    A dinner is taken as neither an everyday nor a special occasion, unless one is named.
    """
    foods, candidates = foods_of(meal), meal.candidates
    left_out = unpriced(foods, candidates, scorer)
    scored = list(scorer.score(foods, candidates.shelf))
    problem = _problem(meal, scored, scorer.near_tie, party, has_counts, occasion)
    saved = _saved(problem, candidates) if occasion == "everyday" else np.zeros_like(problem.drinks)
    problem = replace(problem, drinks=problem.drinks & ~saved)
    if candidates.lots:
        problem = _without_hopeless_dishes(problem)
    obstacle = _obstacle(problem, candidates, party)
    plan = None if obstacle else solver.solve(problem)
    if not (plan and plan.counts):
        notes = [*candidates.notes[1:], *_opened(candidates), *([left_out.note] if left_out else [])]
        obstacle = obstacle or f": too little of what suits it is {'within the budget' if party.budget else 'in stock'}"
        raise BadInput(" ".join([f"No choice of bottles serves that dinner{obstacle}.", *notes]))

    courses = _Courses(meal, scorer, scored, Causes(problem, plan, candidates, saved), party.guests or 0)
    menu = Menu(courses.served(), left_out, proven=plan.proven, guests=party.guests, occasion=occasion)
    remarks = [*_cautions(menu, candidates, plan), *_assumptions(menu, candidates, has_counts)]
    return replace(menu, remarks=(*candidates.notes, *_opened(candidates), *remarks))


def _problem(
    meal: Meal, scored: Sequence[Scores], near_tie: float, party: Party, has_counts: bool, occasion: str | None
) -> Problem:
    candidates, wines, lots = meal.candidates, meal.candidates.shelf.wines, _lots(meal.candidates, has_counts)
    scores = np.array([each.total for each in scored], float) / near_tie
    if candidates.lots:
        firsts = [own[0] for own in candidates.lots]
        scores -= candidates.handicaps(occasion) if occasion else unreadiness(firsts).clip(0)
    is_nibble, glasses = _nibbles(meal), _glasses(meal)
    if is_nibble.any():  # They share a glass.
        scores[is_nibble] = scores[is_nibble].mean(axis=0)
    return Problem(
        scores=scores - scores.max(axis=1, keepdims=True),
        suits=np.array([~each.standing.is_poor if each.standing else [True] * len(wines) for each in scored]),
        lots=lots,
        thirsts=(party.guests or 0) * glasses.max(axis=0),
        portions=glasses / glasses.max(axis=0),
        names=np.unique([f"{wine.kind} {wine.name}" for wine in wines], return_inverse=True)[1],
        styles=styles_of(wines),
        most_wines=party.most_wines,
        budget=floor(round(100 * party.budget.amount, 4)) or 1 if party.budget else None,
        pins=np.isin(np.arange(len(wines)), candidates.pinned),
        shares=np.array([group.heads for group in meal.groups]) / (party.guests or 1),
        drinks=meal.allowed & [any(lot.stock for lot in own) for own in lots],
    )


def _saved(problem: Problem, candidates: Candidates) -> Array:
    """Groups by dishes by wines: the treasures, unless they are pinned or no other wine will do for the dish."""
    is_treasure = (np.array(candidates.treasures) >= _TREASURE) & ~problem.pins
    others = problem.drinks & ~is_treasure
    is_spare = (others & problem.suits).any(axis=2, keepdims=True) | ~problem.suits & others.any(axis=2, keepdims=True)
    return np.asarray(problem.drinks & is_treasure & is_spare)


def _without_hopeless_dishes(problem: Problem) -> Problem:
    """No bottle of a cellar is opened for a dish that none suits, unless that would leave the whole dinner with none.

    Those who have ruled out what suits their dish still get the best of what they drink.
    """
    drinks = problem.drinks & problem.suits.any(axis=1, keepdims=True)
    return replace(problem, drinks=drinks) if drinks.any() else problem


def _obstacle(problem: Problem, candidates: Candidates, party: Party) -> str:
    """The end of a sentence on a limit that leaves a dinner with no plan, whatever suits it; or nothing."""
    supplies, stock = np.sort(usable(problem))[::-1].cumsum(), problem.stock
    if not problem.drinks.any():
        return ": there is no full bottle for it"
    if problem.capacities.sum() < _LEAST_OF_STOCK * problem.demands.sum():
        held, needed = stock.sizes @ stock.counts / 1000, problem.demands.sum() * problem.thirsts.max() / 1000
        return f": the stock is too small. It needs {needed:,.1f} litres, and there are {held:,.1f}"
    if cost := solver.cost_beyond_budget(problem):
        currency = candidates.lots[0][0].currency if candidates.lots else candidates.shelf.wines[0].currency
        return f" within the budget: the cheapest cost {written(cost / 100, currency)}, and may suit it badly"
    fillable = min(problem.demands[0], supplies[-1])
    missing = fillable - supplies[: party.most_wines][-1]
    if missing > min(_LOST_PART * fillable, _LOST_DISHES):
        fewest = np.searchsorted(supplies.round(6), round(fillable, 6)) + 1
        return f": the stock is too small for so few different wines. To fill the glasses, allow at least {fewest}"
    return ""


def _lots(candidates: Candidates, has_counts: bool) -> list[list[Lot]]:
    """Each wine's, as the solver takes them. The shops never run out."""
    if not candidates.lots:
        return [[Lot(STANDARD, coins(wine.price), inf)] for wine in candidates.shelf.wines]

    def own_lots(lots: Sequence[Bottle]) -> list[Lot]:
        comparable = len({lot.currency for lot in lots if lot.price}) == 1
        return [
            Lot(lot.size, coins(lot.price) if lot.price and comparable else None, lot.full_bottles(has_counts))
            for lot in lots
        ]

    return [own_lots(lots) for lots in candidates.lots]


class _Courses:
    """A plan, told course by course."""

    def __init__(self, meal: Meal, scorer: Scorer, scored: Sequence[Scores], causes: Causes, guests: int) -> None:
        self._meal, self._scorer, self._scored, self._causes, self._guests = meal, scorer, scored, causes, guests
        self._fills, self._pours = causes.plan.fills, {}
        for wine, counts in causes.plan.counts.items():
            dishes = tuple(food.name for at, food in enumerate(meal.foods) if self._fills[:, at, wine].any())
            self._pours[wine] = _pours(meal.candidates, wine, counts, dishes)
        self._unopened = dict(self._pours)

    def served(self) -> tuple[Served, ...]:
        dishes = iter(range(len(self._scored)))
        return tuple(self._dish(each, next(dishes)) if each.food else Served(each) for each in self._meal.courses)

    def _dish(self, course: Course, dish: int) -> Served:
        meal, fills = self._meal, self._fills[:, dish]
        tables = self._wines(0, dish)
        pairings = tuple(self._pairing(dish, wine) for wine in tables)
        pours = tuple(pour for wine in tables for pour in self._unopened.pop(wine, ()))
        at_table, own, short = [0], list[OwnGlass](), list[Short]()
        for group in range(1, len(fills)):
            wines, who = self._wines(group, dish), str(meal.groups[group])
            if meal.allowed[group, dish, tables].all() and {*wines} <= {*tables} and bool(wines) == bool(tables):
                at_table.append(group)
            else:
                own += [self._own_glass(group, dish, wine) for wine in wines]
                short += self._short([group], dish, who)
        short = [*self._short(at_table, dish, ""), *short]
        cause = self._cause(dish, pairings)
        return Served(course, pairings, pours=pours, own_glasses=tuple(own), cause=cause, short=tuple(short))

    def _cause(self, dish: int, pairings: Sequence[Pairing]) -> Cause | None:
        """Why the table's wine is not good; or why it is poor, if the best that is held is fair."""
        standing, verdicts = self._scored[dish].standing, {each.verdict for each in pairings}
        if not (standing and verdicts) or verdicts & {*GOOD}:
            return None
        cause = self._causes.of_passing_over(0, dish, standing.is_good)
        return cause or (self._causes.of_passing_over(0, dish, ~standing.is_poor) if "poor" in verdicts else None)

    def _own_glass(self, group: int, dish: int, wine: int) -> OwnGlass:
        pairing, note = self._pairing(dish, wine), ""
        if pairing.verdict == "poor":
            cause = self._causes.of_passing_over(group, dish, self._causes.problem.suits[dish])
            note = cause.note if cause else "Nothing on offer within their limit suits it."
        return OwnGlass(str(self._meal.groups[group]), pairing, self._unopened.pop(wine, ()), note)

    def _wines(self, group: int, dish: int) -> list[int]:
        """The best first."""
        wines = np.flatnonzero(self._fills[group, dish]).tolist()
        return sorted(wines, key=lambda wine: -self._scored[dish].total[wine])

    def _pairing(self, dish: int, wine: int) -> Pairing:
        lots = tuple(pour.bottle for pour in self._pours[wine] if pour.bottle)
        return replace(explain(self._scorer, self._scored[dish], self._meal.candidates, wine), lots=lots)

    def _short(self, groups: list[int], dish: int, who: str) -> list[Short]:
        """What these groups lack together, if anything. Those for whom nothing is on offer are told elsewhere."""
        problem = self._causes.problem
        groups = [group for group in groups if self._meal.allowed[group, dish].any()]
        if not groups:
            return []
        shares = problem.shares[groups]
        fills = shares @ self._fills[groups, dish] / shares.sum()
        if fills.sum() > _FULL:
            return []
        wine = fills.argmax() if fills.any() else problem.scores[dish].argmax()
        is_dry_dessert = not fills.any() and self._meal.foods[dish].course == "dessert"
        wanted = _SMALL_GLASS if is_dry_dessert else float(_glasses(self._meal)[dish, wine])
        each, cause = wanted * fills.sum(), self._causes.of_shortage(groups[0], dish)
        missing = round((wanted - each) * self._guests * shares.sum()) if self._guests else STANDARD
        bottles = ceil(missing / STANDARD)
        gets = f"each guest gets {each:.0f} ml, not {wanted:.0f}" if each else "there is no wine for it"
        note = f"Short by {missing:,} ml ({counted(bottles, 'bottle')}){f' for {who}' * bool(who)}: {gets}."
        return [Short(who, missing, bottles, round(each), round(wanted), cause.code, f"{note} {cause.note}")]


def _pours(candidates: Candidates, at: int, counts: Sequence[int], dishes: tuple[str, ...]) -> tuple[Pour, ...]:
    """The bottles of one wine, given how many come from each of its lots."""
    wine = candidates.shelf.wines[at]
    if not candidates.lots:
        return (Pour(wine, None, counts[0], counts[0] * coins(wine.price) / 100, dishes),)
    return tuple(
        Pour(wine, lot, count, count * coins(lot.price) / 100 if lot.price else None, dishes)
        for lot, count in zip(candidates.lots[at], counts, strict=True)
        if count
    )


def _assumptions(menu: Menu, candidates: Candidates, has_counts: bool) -> list[str]:
    notes: list[str] = []
    blanks = [pour.bottle.label for pour in menu.pours if pour.bottle and pour.bottle.quantity is None]
    if candidates.lots and not has_counts:
        notes.append(ReadingNote("The file gives no counts, so the plan assumed enough stock."))
    elif blanks:
        notes.append(f"The file gives no count for {listed(list(dict.fromkeys(blanks)))}, so one bottle was assumed.")
    if len(menu.totals) > 1:
        notes.append("The prices are in unlike currencies, which cannot be added.")
    if not menu.proven:
        notes.append(solver.not_proven())
    return notes


def _opened(candidates: Candidates) -> list[str]:
    labels = list(dict.fromkeys(lot.label for lots in candidates.lots for lot in lots if lot.opened))
    return [f"Not counted, as it is no longer full: the opened bottle of {listed(labels)}."] if labels else []


def _cautions(menu: Menu, candidates: Candidates, plan: solver.Plan) -> list[str]:
    """Sentences on the dishes that are short, and on bottles that the host might rather not open."""
    notes = []
    if short := [served.course.name for served in menu.courses if served.short]:
        missing = sum(each.millilitres for served in menu.courses for each in served.short)
        notes.append(f"The dinner is short by {missing:,} ml, for {some(short)}.")
    for lot in (pour.bottle for pour in menu.pours if pour.bottle):
        is_said = "is estimated to be" if lot.window_estimated else "is"
        if lot.readiness == "still young":
            notes.append(f"{lot.label} {is_said} still young: it will be at its best from {lot.window[0]}.")
        elif lot.readiness == "past its best":
            notes.append(f"{lot.label} {is_said} past its best, so taste it first.")
    if menu.occasion == "everyday":
        treasures = [wine for wine in plan.counts if candidates.treasures[wine] >= _TREASURE]
        if labels := [candidates.lots[wine][0].label for wine in treasures if wine not in candidates.pinned]:
            notes.append(f"Opened though a treasure, as nothing else suits its dish: {listed(labels)}.")
    return list(dict.fromkeys(notes))


def _nibbles(meal: Meal) -> Array:
    """For each dish, whether it only takes the aperitif. Where there is nothing else, nibbles are the meal."""
    is_nibble = np.array([course.takes_aperitif for course in meal.courses if course.food])
    return np.asarray(is_nibble & ~is_nibble.all())


def _glasses(meal: Meal) -> Array:
    """Dishes by wines: the millilitres for one guest.

    That is a glass, and at least three over the meal; or a small one of a sweet or strong wine. Nibbles share one more.
    """
    is_nibble = _nibbles(meal)
    is_small = [wine.fortified or wine.taste.sweet >= DESSERT for wine in meal.candidates.shelf.wines]
    for_course = np.where(is_small, _SMALL_GLASS, _GLASS * max(1, _GLASSES_A_MEAL / np.sum(~is_nibble)))
    for_nibble = np.where(is_small, _SMALL_GLASS, _APERITIF) / max(is_nibble.sum(), 1)
    return np.where(is_nibble[:, None], for_nibble, for_course)
