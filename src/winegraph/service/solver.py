"""The best few wines for several dishes together, and the cheapest bottles of them, by an exact solver."""

from typing import NamedTuple

import numpy as np

from winegraph.errors import BadInput
from winegraph.quantity.sizes import STANDARD
from winegraph.service.problem import Problem
from winegraph.service.programs import ProgramBuilder
from winegraph.service.servings import servings, shortlist, usable, worth_trying
from winegraph.taste import Array

SECONDS = 60
_QUICK_SECONDS = 20

# What a plan gains or loses, in near ties. Each outweighs the next, and the last outweighs the scores.
_PIN = 10_000
_UNFILLED = np.array([1000, 1500, 2000, 2500])
"""For a dish's glasses that lack a wine that suits, quarter by quarter. It rises, so that a shortage is shared."""
_POOR_FILL = 100
_LEFT_OVER = 0.002
"""What a poor match counts for where no limit forces one, so that it takes nothing that a better match wants."""

LEAST_POUR = 0.25
"""The part of a glass below which none is poured."""
_TIE = 1e-3
"""So little that it only ever settles a tie."""


class Plan(NamedTuple):
    fills: Array
    """Groups by dishes by wines: the part of their glasses that the wine fills."""
    counts: dict[int, list[int]]
    """For each of those wines, the bottles from each of its lots."""
    proven: bool


class _Choice(NamedTuple):
    fills: Array
    bottles: Array
    """From each lot, some that would do."""
    worth: float


def solve(problem: Problem) -> Plan:
    """The plan that fills the glasses best with what suits, then has the greatest score; or the best in the time."""
    choice, proven = _choose(problem, worth_trying(problem), SECONDS)
    if not proven:
        quick, _ = _choose(problem, shortlist(problem), _QUICK_SECONDS)
        choice = max(filter(None, [choice, quick]), key=lambda each: each.worth, default=None)
    if choice is None:
        raise BadInput(f"No plan was found in {SECONDS} seconds. Narrow the list with a filter.")
    return Plan(choice.fills, _counts(problem, choice) if choice.fills.any() else {}, proven)


def not_proven() -> str:
    """What to say of a plan when the time ran out."""
    return f"This is the best plan found in {SECONDS} seconds. It is not proven to be the best."


def cost_beyond_budget(problem: Problem) -> int | None:
    """The least that it costs to fill the glasses as far as the stock goes, with any wine, if the budget is less."""
    if problem.budget is None:
        return None
    stock, yields = problem.stock, problem.yields
    counts = np.minimum(stock.counts, np.ceil(usable(problem)[stock.wines] / yields - _TIE))
    demand = min(float(problem.demands.sum()), float(yields @ counts)) - _TIE / STANDARD
    order = np.argsort(stock.prices / yields)
    supplies = (yields * counts)[order]
    taken = np.ceil((demand - (supplies.cumsum() - supplies)) / yields[order]).clip(0, counts[order])
    if taken @ stock.prices[order] <= problem.budget:
        return None
    program = ProgramBuilder()
    bottles = program.unknowns(stock.prices, counts)
    program.add(program.sums(least=demand), bottles, yields)
    status, values = program.minimise(_QUICK_SECONDS)
    cost = round(program.cost(values.round())) if status == "optimal" and values is not None else 0
    return cost if cost > problem.budget else None


def _choose(whole: Problem, among: Array, seconds: float) -> tuple[_Choice | None, bool]:
    """The best serving for each group and dish from `among`, and whether the search ran to its end."""
    is_tried = np.asarray(among.any(axis=(0, 1)))
    problem = whole.of_wines(is_tried)
    (groups, dishes, wines), stock = problem.drinks.shape, problem.stock
    options = servings(problem, among[..., is_tried])
    dish_of, has, suits = (np.array([getattr(each, name) for each in options]) for name in ("dish", "groups", "suits"))
    share = has @ problem.shares
    # A pour is one wine of one serving, and a glass is a pour for one group.
    serving = np.repeat(np.arange(len(options)), [len(each.wines) for each in options])
    wine, dish = np.concatenate([each.wines for each in options]), dish_of[serving]
    pour, group = np.nonzero(has[serving])
    glasses = group, dish[pour], wine[pour]
    portion = problem.portions[dish, wine]
    reach = (problem.capacities[wine] / share[serving] / portion).clip(max=1)
    worth = problem.scores[dish, wine] + _POOR_FILL * ~suits[serving] - _TIE * wine / wines
    weights = share * np.where(suits | problem.is_limited, 1, _LEFT_OVER)

    program = ProgramBuilder()
    served = program.unknowns(weights * [each.penalty for each in options])
    poured = program.unknowns(-weights[serving] * worth, whole=False)
    quarters = np.broadcast_to(problem.shares[:, None, None] * _UNFILLED, (groups, dishes, len(_UNFILLED)))
    unfilled = program.unknowns(quarters, 1 / len(_UNFILLED), whole=False)
    opened = program.unknowns(np.zeros((groups, wines)), whole=bool(problem.most_wines))
    pins_met = program.unknowns(np.full(wines, -_PIN), problem.pins)
    bottles = program.unknowns(np.zeros(len(stock.wines)), stock.counts, bool(problem.budget))

    one_serving_a_dish = program.sums(groups, dishes, most=1)
    program.add(one_serving_a_dish[:, dish_of], served, has.T)

    for bounds, part in (({"most": 0}, 1), ({"least": 0}, LEAST_POUR if problem.thirsts.any() else 1)):
        poured_if_served = program.sums(len(options), **bounds)
        program.add(poured_if_served[serving], poured)
        program.add(poured_if_served, served, -part)

    within_reach = program.sums(int(np.sum(reach < 1)), most=0)  # The stock implies it, but this is quicker.
    program.add(within_reach, poured[reach < 1])
    program.add(within_reach, served[serving[reach < 1]], -reach[reach < 1])

    filled_or_not = program.sums(groups, dishes, least=1, most=1)
    program.add(filled_or_not[glasses[:2]], poured[pour], suits[serving[pour]])
    program.add(filled_or_not[..., None], unfilled)

    distinct, which = np.unique(glasses, axis=1, return_inverse=True)
    opened_if_poured = program.sums(distinct.shape[1], most=0)
    program.add(opened_if_poured[which], poured[pour], 1 / reach[pour])
    program.add(opened_if_poured, opened[distinct[0], distinct[2]], -1)

    if problem.most_wines:  # Implied too, and quicker.
        no_more_than_opened = program.sums(groups, wines, most=0)
        program.add(no_more_than_opened[group, wine[pour]], poured[pour], problem.shares[group] * portion[pour])
        program.add(no_more_than_opened, opened, -problem.capacities)

    few_wines = program.sums(groups, most=problem.most_wines or np.inf)
    program.add(few_wines[:, None], opened)

    met_only_if_poured = program.sums(wines, most=0)
    program.add(met_only_if_poured, pins_met)
    program.add(met_only_if_poured[wine], poured, -((has[serving, 0] & suits[serving]) / reach))

    a_bottle_if_opened = program.sums(groups, wines, most=0)
    program.add(a_bottle_if_opened, opened)
    program.add(a_bottle_if_opened[:, stock.wines], bottles, -1)

    enough_to_drink = program.sums(wines, most=0)
    program.add(enough_to_drink[wine], poured, share[serving] * portion * problem.thirsts[wine] / STANDARD)
    program.add(enough_to_drink[stock.wines], bottles, -stock.sizes / STANDARD)

    program.add(program.sums(most=problem.budget or np.inf), bottles, np.nan_to_num(stock.prices))

    status, values = program.minimise(seconds)
    if values is None:
        return None, False
    fills, counts = np.zeros(whole.drinks.shape), whole.stock.counts.copy()
    parts = np.where(values[poured] > _TIE / 10, values[poured], 0)
    np.add.at(fills, (group, dish[pour], np.flatnonzero(is_tried)[wine[pour]]), parts[pour])
    if problem.budget:
        counts[is_tried[whole.stock.wines]] = values[bottles].round()
    return _Choice(fills, counts, -program.cost(values)), status == "optimal"


def _counts(problem: Problem, choice: _Choice) -> dict[int, list[int]]:
    """The cheapest bottles that fill the glasses; or, with no guests to count, the size nearest to a standard one."""
    wines = np.flatnonzero(choice.fills.any(axis=(0, 1)))
    is_used = np.isin(problem.stock.wines, wines)
    owners, sizes, prices, counts = (each[is_used] for each in problem.stock)
    lots_of = owners == wines[:, None]
    volumes = (problem.shares @ (choice.fills * problem.portions).sum(axis=1) * problem.thirsts)[wines]
    volumes = np.minimum(volumes, lots_of @ (sizes * choice.bottles[is_used])) - 100 * _TIE
    # A bottle with no price is taken to be as dear, by volume, as the dearest of its wine.
    dearest = (lots_of * np.nan_to_num(prices / sizes)).max(axis=1)
    costs = np.where(np.isnan(prices), dearest @ lots_of * sizes, prices)
    if not problem.thirsts.any():
        costs = costs + np.abs(sizes - STANDARD) * (costs.sum() + 1)
    turns = np.concatenate([np.linspace(0, 1, len(problem.lots[wine])) for wine in wines.tolist()])
    program = ProgramBuilder()
    bottles = program.unknowns(costs + _TIE * (sizes / STANDARD + turns / 10), counts)
    program.add(program.sums(len(wines), least=1)[:, None], bottles, lots_of)
    program.add(program.sums(len(wines), least=volumes)[:, None], bottles, lots_of * sizes)
    program.add(program.sums(most=problem.budget or np.inf), bottles, np.nan_to_num(prices))
    values = program.minimise().values
    assert values is not None  # The wines were chosen together with bottles that would do.
    return {wine: values[own].round().astype(int).tolist() for wine, own in zip(wines.tolist(), lots_of, strict=True)}
