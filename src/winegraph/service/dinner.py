"""A dinner: the best few wines for all its dishes together, and the bottles to open."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Self

import numpy as np

from winegraph.arguments import check_count
from winegraph.errors import BadInput
from winegraph.food import Course, Food
from winegraph.lists.lots import STANDARD, Bottle
from winegraph.lists.money import Money, written
from winegraph.pairing.candidates import Candidates
from winegraph.pairing.explain import Pairing, explain
from winegraph.pairing.filter import Filter, one_currency
from winegraph.pairing.likings import liking
from winegraph.pairing.scorers import Scorer, Scores
from winegraph.pairing.unpriced import unpriced
from winegraph.service import solver
from winegraph.service.menu import Menu, OwnGlass, Pour, Served
from winegraph.service.solver import Lot, Problem
from winegraph.taste import DESSERT, Array
from winegraph.text import counted, listed, quoted
from winegraph.wine import Wine
from winegraph.wine.atlas import Atlas

MAX_DINNER = 60
MAX_GUESTS = 1_000
MAX_LIMITS = 5

_GLASS, _SMALL_GLASS = 150, 75
"""In millilitres."""
_GLASSES_A_MEAL = 3


@dataclass(frozen=True)
class Guests:
    """Some of a dinner's guests, who have a limit of their own. The words are those of a `Filter`."""

    count: int
    keep: Sequence[str] = ()
    leave: Sequence[str] = ()

    def __post_init__(self) -> None:
        check_count("The number of guests with a limit", self.count, MAX_GUESTS)
        if not Filter(self.keep, self.leave):
            raise BadInput("Say what those guests drink only, or do not drink.")

    @classmethod
    def parse(cls, text: str) -> Self:
        """From text such as "2: no red", "2: white only" or "only sparkling, no sweet", which is one guest."""
        found = re.fullmatch(r"(?:(\d{1,4})\b(?:\s+guests?\b)?[\s:=]*)?([^\W\d].*)", text.strip())
        if not found:
            raise BadInput(f'Write a guests\' limit like "2: no red" or "1: only white", not {quoted(text)}.')
        keep, leave, wanted = list[str](), list[str](), True
        for part in re.split(r"\s*,\s*|\s+(?:n?or|and|but)\s+", found[2]):
            first, _, rest = part.partition(" ")
            if first.lower() == "no" and liking(part):  # "No alcohol" is a kind of wine to ask for.
                wanted = True
            elif first.lower() in ("no", "not", "nothing", "only"):
                wanted, part = first.lower() == "only", rest
            elif part.lower().endswith(" only"):
                wanted, part = True, part.rpartition(" ")[0]
            (keep if wanted else leave).append(_plain(part))
        return cls(int(found[1] or 1), tuple(keep), tuple(leave))

    def __str__(self) -> str:
        kept = (word if word.lower().startswith("no ") else f"only {word}" for word in self.keep)
        return f"{counted(self.count, 'guest')} ({', '.join([*kept, *(f'no {word}' for word in self.leave)])})"


def _plain(words: str) -> str:
    """As a filter takes them: "red" for "red wine" or "reds"."""
    return re.sub(r"(?i)\s+wines?$|(?:(?<=^red)|(?<=^white)|(?<=^ros[eé]))s$", "", words)


@dataclass(frozen=True)
class Party:
    """What a dinner has to keep to. Each may be None."""

    most_wines: int | None
    budget: Money | None
    guests: int | None
    limits: Sequence[Guests] = ()

    def __post_init__(self) -> None:
        if self.most_wines is not None:
            check_count("bottles", self.most_wines)
        if self.guests is not None:
            check_count("guests", self.guests, MAX_GUESTS)
        if len(self.limits) > MAX_LIMITS:
            raise BadInput(f"A dinner may have at most {MAX_LIMITS} groups of guests with a limit.")
        limited = sum(each.count for each in self.limits)
        if limited > (self.guests or 0):
            raise BadInput(f"Give the number of guests in all, counting those with a limit: at least {limited}.")
        if self.budget and self.budget.amount <= 0:
            raise BadInput("A dinner needs a budget above 0.")

    @property
    def groups(self) -> list[tuple[int, Guests | None]]:
        """How many guests share each limit, or have none. The first group's wine is the table's."""
        free = (self.guests or 1) - sum(each.count for each in self.limits)
        limited: list[tuple[int, Guests | None]] = [(each.count, each) for each in self.limits]
        return [(free, None), *limited] if free else sorted(limited, key=lambda group: -group[0])

    def drinks(self, wines: Sequence[Wine], atlas: Callable[[], Atlas]) -> Array:
        """Groups by wines: whether that group drinks that wine. `atlas` is called only if a group has a limit."""
        rows = []
        for _, limit in self.groups:
            rows.append(Filter(limit.keep, limit.leave).passes(wines, atlas()) if limit else [True] * len(wines))
        if wines and not any(map(any, rows)):
            raise BadInput(f"No wine on offer is for the {listed([str(each) for each in self.limits], 'or')}.")
        return np.array(rows, bool)

    def narrowed(self, only: Filter) -> Filter:
        """The filter, with what the budget asks of each bottle: a price, in its currency."""
        if only.by_the_glass and (self.most_wines or self.limits):
            raise BadInput(
                "A flight has one glass a course, so it takes neither a number of bottles nor guests' limits."
            )
        if not self.budget:
            return only
        low, high, currency = only.prices
        currency = one_currency([currency, self.budget.currency])
        return replace(only, min_price=low or 0, max_price=high, currency=currency)


def foods_of(courses: Sequence[Course]) -> list[Food]:
    """Of the courses that take a wine."""
    foods = [course.food for course in courses if course.food]
    if not 1 <= len(foods) <= MAX_DINNER:
        raise BadInput(f"A dinner needs 1 to {MAX_DINNER} dishes other than sides, and this has {len(foods)}.")
    return foods


def dinner(
    courses: Sequence[Course],
    candidates: Candidates,
    scorer: Scorer,
    party: Party,
    *,
    drinks: Array,
    has_counts: bool,
    occasion: str | None,
) -> Menu:
    """`drinks` is what `Party.drinks` gives, and `has_counts` whether the cellar says how many bottles it has.

    A dinner is taken as neither an everyday nor a special occasion, unless one is named.
    """
    foods = foods_of(courses)
    groups = [group for group, row in zip(party.groups, drinks, strict=True) if row.any()]
    unserved = [
        f"No wine on offer is for the {limit}, so nothing is counted for them."
        for (_, limit), row in zip(party.groups, drinks, strict=True)
        if not row.any()
    ]
    left_out = unpriced(foods, candidates, scorer)
    scored = list(scorer.score(foods, candidates.shelf))
    handicaps = candidates.handicaps(occasion) * scorer.near_tie if occasion else 0
    problem = Problem(
        scores=np.array([scores.total - handicaps for scores in scored]),
        lots=_lots(candidates, has_counts),
        thirsts=np.array([(party.guests or 0) * _millilitres(wine, len(foods)) for wine in candidates.shelf.wines]),
        most_wines=min(party.most_wines or len(foods), len(foods)),
        budget=party.budget.amount if party.budget else None,
        pins=_pins(scored, candidates),
        shares=np.array([count for count, _ in groups]) / (party.guests or 1),
        drinks=drinks[drinks.any(axis=1)],
    )
    plan = solver.solve(problem)
    if plan is None:
        notes = [*candidates.notes[1:], left_out.note] if left_out else candidates.notes[1:]
        cause = _obstacle(problem, candidates)
        raise BadInput(" ".join([f"No choice of bottles serves that dinner{cause}.", *notes]))

    pours = {}
    for wine, counts in plan.counts.items():
        dishes = tuple(food.name for food, own in zip(foods, plan.wines.T, strict=True) if wine in own)
        pours[wine] = _pours(candidates, wine, counts, dishes)

    def pairing(scores: Scores, wine: int) -> Pairing:
        lots = tuple(pour.bottle for pour in pours[wine] if pour.bottle)
        return replace(explain(scorer, scores, candidates, wine), lots=lots)

    served, unopened, choices = [], dict(pours), zip(scored, plan.wines.T.tolist(), strict=True)
    for course in courses:
        if course.food is None:
            served.append(Served(course))
            continue
        scores, wines = next(choices)
        opened = unopened.pop(wines[0], ())
        own = tuple(
            OwnGlass(str(limit), pairing(scores, wine), unopened.pop(wine, ()))
            for (_, limit), wine in zip(groups, wines, strict=True)
            if wine != wines[0]
        )
        served.append(Served(course, (pairing(scores, wines[0]),), pours=opened, own_glasses=own))
    menu = Menu(tuple(served), left_out, proven=plan.proven, guests=party.guests)
    return replace(menu, remarks=(*candidates.notes, *unserved, *_assumptions(menu, candidates, has_counts)))


def _obstacle(problem: Problem, candidates: Candidates) -> str:
    """The end of a sentence on which limit leaves a dinner with no plan."""
    if problem.budget:
        cost, finished = solver.least_cost(problem)
        if cost is not None:
            currency = candidates.lots[0][0].currency if candidates.lots else "$"
            cheapest = "the cheapest" if finished else "the cheapest found"
            return f" within the budget: {cheapest} costs {written(cost, currency)}"
        if not finished:
            return " within the budget and the stock"
    dishes = len(problem.scores)
    if problem.most_wines < dishes and solver.least_cost(replace(problem, most_wines=dishes))[0] is not None:
        return ": the stock is too small for so few different wines. Allow more with --bottles"
    return ": the stock is too small"


def _lots(candidates: Candidates, has_counts: bool) -> list[list[Lot]]:
    """In a file with counts, a lot whose count is blank is good for one bottle. The shops and a list never run out."""
    if not candidates.lots:
        return [[Lot(STANDARD, wine.price, inf)] for wine in candidates.shelf.wines]

    def own_lots(lots: Sequence[Bottle]) -> list[Lot]:
        comparable = len({lot.currency for lot in lots if lot.price}) == 1
        return [
            Lot(lot.size, lot.price if comparable else None, lot.quantity or (1 if has_counts else inf)) for lot in lots
        ]

    return [own_lots(lots) for lots in candidates.lots]


def _pins(scored: Sequence[Scores], candidates: Candidates) -> Array:
    """Dishes by wines: whether the wine is pinned, and no poor match for the dish."""
    pinned = np.isin(np.arange(len(candidates.shelf)), candidates.pinned)
    return np.array([pinned & ~scores.standing.is_poor if scores.standing else pinned for scores in scored])


def _pours(candidates: Candidates, at: int, counts: Sequence[int], dishes: tuple[str, ...]) -> tuple[Pour, ...]:
    """The bottles of one wine, given how many come from each of its lots."""
    wine = candidates.shelf.wines[at]
    if not candidates.lots:
        return (Pour(wine, None, counts[0], float(counts[0] * wine.price), dishes),)
    return tuple(
        Pour(wine, lot, count, round(count * lot.price, 2) if lot.price else None, dishes)
        for lot, count in zip(candidates.lots[at], counts, strict=True)
        if count
    )


def _assumptions(menu: Menu, candidates: Candidates, has_counts: bool) -> list[str]:
    notes = []
    blanks = [pour.bottle.label for pour in menu.pours if pour.bottle and pour.bottle.quantity is None]
    if candidates.lots and not has_counts:
        notes.append("The file gives no counts, so the plan assumed enough stock.")
    elif blanks:
        notes.append(f"The file gives no count for {listed(list(dict.fromkeys(blanks)))}, so one bottle was assumed.")
    if len(menu.totals) > 1:
        notes.append("The prices are in unlike currencies, which cannot be added. Choose one with --currency.")
    if not menu.proven:
        notes.append(solver.not_proven())
    return notes


def _millilitres(wine: Wine, dishes: int) -> float:
    """For one guest and dish: a glass, and at least three over the meal; or a small one of a sweet or strong wine."""
    return _SMALL_GLASS if wine.fortified or wine.taste.sweet >= DESSERT else _GLASS * max(1, _GLASSES_A_MEAL / dishes)
