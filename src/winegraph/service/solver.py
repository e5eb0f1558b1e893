"""The best few wines for several dishes together, and the cheapest bottles of them, by an exact solver."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from winegraph.errors import BadInput
from winegraph.quantity.sizes import STANDARD
from winegraph.service.programs import ProgramBuilder
from winegraph.taste import Array

NO_WINE = -1
SECONDS = 60
_QUICK_SECONDS = 20

_SHORTLIST = 3
"""Wines by each general merit in the quick search that stands behind the full one."""
_TIE = 1e-3
"""Less than the smallest coin, so that it only ever settles a tie."""


class Lot(NamedTuple):
    size: int
    price: float | None
    stock: float
    """In bottles, and perhaps infinite."""


@dataclass(frozen=True)
class Problem:
    scores: Array
    """Dishes by wines."""
    lots: Sequence[Sequence[Lot]]
    """Each wine's, the one to prefer first."""
    thirsts: Array
    """The millilitres of each wine that one dish takes. With 0, one bottle serves all its dishes."""
    most_wines: int
    budget: float | None
    pins: Array
    """Dishes by wines. As many wines as can be are served with a dish for which this is true."""
    shares: Array
    """Of the guests, for each group. The first group's wine is the table's, which the others drink if they can."""
    drinks: Array
    """Groups by dishes by wines: whether that group may drink that wine with that dish."""
    thrift: float = 0
    """The score that a plan loses for each coin that it costs."""

    def of_wines(self, wines: Array) -> Self:
        """The same dinner from only these wines."""
        return replace(
            self,
            scores=self.scores[:, wines],
            lots=[self.lots[wine] for wine in wines.tolist()],
            thirsts=self.thirsts[wines],
            pins=self.pins[:, wines],
            drinks=self.drinks[..., wines],
        )


class Plan(NamedTuple):
    wines: Array
    """Groups by dishes. It is NO_WINE where a group may drink none."""
    counts: dict[int, list[int]]
    """For each of those wines, the bottles from each of its lots."""
    proven: bool


class _Choice(NamedTuple):
    wines: Array
    worth: float


class _Lots(NamedTuple):
    """Every wine's lots, end to end."""

    wines: Array
    sizes: Array
    prices: Array
    """NaN where there is none."""
    stocks: Array

    @classmethod
    def of(cls, problem: Problem) -> Self:
        wines = np.repeat(np.arange(len(problem.lots)), [len(own) for own in problem.lots])
        sizes, prices, stocks = np.array([lot for own in problem.lots for lot in own], float).T
        enough = np.ceil(len(problem.scores) * problem.thirsts[wines] / sizes).clip(1)
        return cls(wines, sizes, prices, np.minimum(stocks, enough))


def solve(problem: Problem) -> Plan | None:
    """The plan with the greatest total score, or the best found in the time. None if there can be no plan."""
    needed = _undominated(problem)
    choice, proven = _choose(problem, needed, SECONDS)
    if not proven:
        quick, _ = _choose(problem, _shortlist(problem), _QUICK_SECONDS)
        choice = max(filter(None, [choice, quick]), key=lambda each: each.worth, default=None)
        if choice is None:
            raise BadInput(f"No plan was found in {SECONDS} seconds. Narrow the list with a filter.")
    return Plan(choice.wines, _counts(problem, choice.wines), proven) if choice else None


def least_cost(problem: Problem) -> tuple[float | None, bool]:
    """What the cheapest plan costs, whatever its scores and the budget, and whether the search ran to its end."""
    blank = np.zeros_like(problem.scores)
    problem = replace(problem, scores=blank, pins=blank.astype(bool), budget=np.inf, thrift=1)
    choice, finished = _choose(problem, _undominated(problem), _QUICK_SECONDS)
    return round(-choice.worth, 2) if choice else None, finished


def _choose(whole: Problem, among: Array, seconds: float) -> tuple[_Choice | None, bool]:
    """The best wine for each dish from `among`, and whether the search ran to its end."""
    problem = whole.of_wines(among)
    (groups, dishes, wines), lots = problem.drinks.shape, _Lots.of(problem)
    shares, prices = problem.shares[:, None, None], np.nan_to_num(lots.prices)
    is_served, is_pinned = np.asarray(whole.drinks.any(axis=2)), np.asarray(problem.pins.any(axis=0))
    pin_worth = dishes * np.ptp(whole.scores) + 1  # More than any difference in the total score.

    program = ProgramBuilder()
    poured = program.unknowns(-shares * problem.scores, problem.drinks)  # groups by dishes by wines
    opened = program.unknowns(np.zeros((groups, wines)))
    pins_met = program.unknowns(np.full(wines, -pin_worth), is_pinned)
    bottles = program.unknowns(problem.thrift * prices, lots.stocks)

    one_wine_a_dish = program.sums(groups, dishes, least=is_served, most=is_served)
    program.add(one_wine_a_dish[..., None], poured)

    tables_wine_if_allowed = program.sums(groups, dishes, wines, most=0)
    program.add(tables_wine_if_allowed, poured[0], problem.drinks)
    program.add(tables_wine_if_allowed, poured, -1)

    opened_if_poured = program.sums(groups, dishes, wines, most=0)
    program.add(opened_if_poured, poured)
    program.add(opened_if_poured, opened[:, None], -1)

    few_wines = program.sums(groups, least=0, most=problem.most_wines)
    program.add(few_wines[:, None], opened)

    met_only_if_poured = program.sums(wines, most=0)
    program.add(met_only_if_poured, pins_met)
    program.add(met_only_if_poured, poured[0], -problem.pins.astype(float))

    a_bottle_if_opened = program.sums(groups, wines, most=0)
    program.add(a_bottle_if_opened, opened)
    program.add(a_bottle_if_opened[:, lots.wines], bottles, -1)

    enough_to_drink = program.sums(wines, most=0)
    program.add(enough_to_drink, poured, shares * problem.thirsts / STANDARD)
    program.add(enough_to_drink[lots.wines], bottles, -lots.sizes / STANDARD)

    within_budget = program.sums(least=0, most=problem.budget or np.inf)
    program.add(within_budget, bottles, prices)

    status, values = program.minimise(seconds)
    finished = status != "stopped"
    if values is None:
        return None, finished
    chosen = among[values[poured].argmax(axis=2)]
    return _Choice(np.where(is_served, chosen, NO_WINE), -program.cost(values)), finished


def not_proven() -> str:
    """What to say of a plan when the time ran out."""
    return f"This is the best plan found in {SECONDS} seconds. It is not proven to be the best."


def _counts(whole: Problem, chosen: Array) -> dict[int, list[int]]:
    """The cheapest bottles that fill the glasses; or, with no guests to count, the size nearest to a standard one."""
    wines = np.unique(chosen[chosen != NO_WINE])
    dishes = np.array([whole.shares @ (chosen == wine).sum(axis=1) for wine in wines])
    problem = whole.of_wines(wines)
    lots = _Lots.of(problem)
    lots_of = lots.wines == np.arange(len(wines))[:, None]
    # A bottle with no price is taken to be as dear, by volume, as the dearest of its wine.
    dearest = (lots_of * np.nan_to_num(lots.prices / lots.sizes)).max(axis=1)
    costs = np.where(np.isnan(lots.prices), dearest[lots.wines] * lots.sizes, lots.prices)
    if not problem.thirsts.any():
        costs = costs + np.abs(lots.sizes - STANDARD) * (costs.sum() + 1)
    turns = np.concatenate([np.linspace(0, 1, len(own)) for own in problem.lots])
    program = ProgramBuilder()
    bottles = program.unknowns(costs + _TIE * (lots.sizes / STANDARD + turns / 10), lots.stocks)
    program.add(program.sums(len(wines), least=1)[lots.wines], bottles)
    program.add(program.sums(len(wines), least=dishes * problem.thirsts - _TIE)[lots.wines], bottles, lots.sizes)
    program.add(program.sums(least=0, most=problem.budget or np.inf), bottles, np.nan_to_num(lots.prices))
    values = program.minimise().values
    assert values is not None  # The wines were chosen together with bottles that would do.
    counts = values.round().astype(int)
    return {wine: counts[own].tolist() for wine, own in zip(wines.tolist(), lots_of, strict=True)}


def _capacities(problem: Problem, lots: _Lots) -> Array:
    """How many of the dishes each wine's stock could serve."""
    volumes = np.bincount(lots.wines, lots.sizes * lots.stocks)
    return np.asarray(np.minimum(volumes / problem.thirsts.clip(_TIE), len(problem.scores)))


def _undominated(problem: Problem) -> Array:
    """The wines that a best plan may need. One is not needed if enough others are as good in every way."""
    lots = _Lots.of(problem)
    drinks = np.unique(problem.drinks.reshape(-1, len(problem.lots)), axis=0)
    merits = [*problem.scores, _capacities(problem, lots), *drinks, *~drinks]
    incomparable = set(np.flatnonzero(problem.pins.any(axis=0)).tolist())
    if problem.budget:
        sizes, prices, _ = np.array([own[0] for own in problem.lots], float).T
        merits += [-prices, -problem.thirsts / sizes]
        incomparable |= {
            wine for wine, own in enumerate(problem.lots) if len({(lot.size, lot.price) for lot in own}) > 1
        }
    table = np.array(merits).T
    # Where stock can run out, each of the better wines may be in use already.
    enough = problem.most_wines * len(problem.shares) if problem.thirsts.any() else 1
    better, needed = np.empty(table.shape), list[int]()
    for wine in np.argsort(-table.sum(axis=1), kind="stable").tolist():
        if wine not in incomparable and (better[: len(needed)] >= table[wine]).all(axis=1).sum() < enough:
            better[len(needed)] = table[wine]
            needed.append(wine)
    return np.array([*needed, *sorted(incomparable)])


def _shortlist(problem: Problem) -> Array:
    """Few enough wines to search at once: the best for each dish and for all, the cheapest and the most plentiful."""
    lots = _Lots.of(problem)
    cheapest = np.full(len(problem.lots), np.inf)
    np.fmin.at(cheapest, lots.wines, lots.prices * problem.thirsts[lots.wines].clip(1) / lots.sizes)
    for_dishes = np.where(problem.drinks, problem.scores, -np.inf).argmax(axis=2).ravel()
    merits = np.array([problem.scores.sum(axis=0), -cheapest, _capacities(problem, lots), problem.pins.sum(axis=0)])
    general = np.argsort(-merits, axis=1, kind="stable")[:, : max(_SHORTLIST, problem.most_wines)]
    return np.unique(np.r_[for_dishes, general.ravel()])
