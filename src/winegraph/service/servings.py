"""The ways to fill a dinner's glasses that are worth the solver's time: one wine, or several like ones."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from winegraph.service.problem import Problem
from winegraph.taste import DRY, Array
from winegraph.wine import Wine

_SAME_NAME, _NEAR_KIN = 1.0, 1.5
"""The near ties that a dish gives up for several wines of one name, and for several of one style."""
_BODIES = ((0, 0.5), (0.35, 0.7), (0.55, 1))
"""Light, medium and full. They overlap, so that no line parts two wines that are much alike."""
_LEAST_BAD = 1.0
"""Where nothing suits a dish, the near ties by which a wine may trail the best and still be poured."""
_FEW = 30
"""From so few wines that can run out, all are tried."""
_QUICK = 3
"""The wines by each general merit in a quick search."""


class Serving(NamedTuple):
    dish: int
    groups: Array
    """For each group of guests, whether it has this."""
    wines: Array
    """Any of them may be poured."""
    penalty: float
    suits: bool


def styles_of(wines: Sequence[Wine]) -> Array:
    """Styles by wines. A style is one kind, such as sparkling rosé, that is dry or not, and of one body."""
    kinds = np.array([f"{wine.kind}, {wine.taste.sweet < DRY}" for wine in wines])
    weights = np.array([wine.taste.weight for wine in wines])
    return np.array(
        [(kinds == kind) & (low <= weights) & (weights <= high) for kind in np.unique(kinds) for low, high in _BODIES]
    )


def servings(problem: Problem, among: Array) -> list[Serving]:
    """From those wines for which `among`, groups by dishes by wines, is true.

    A group shares the table's serving if it may drink all of it, unless that is poor and it could have better.
    """
    found, has_better = [], np.asarray((problem.drinks & problem.suits).any(axis=2))
    for group, dish in np.ndindex(among.shape[:2]):
        for suits in (True, False):
            for wines, penalty in _alike(problem, among[group, dish] & (problem.suits[dish] == suits), kin=suits):
                groups = np.arange(len(among)) == group
                if group == 0:
                    groups |= problem.drinks[:, dish, wines].all(axis=1) & (suits | ~has_better[:, dish])
                found.append(Serving(dish, groups, wines, penalty, suits))
    return found


def _alike(problem: Problem, among: Array, *, kin: bool) -> Iterator[tuple[Array, float]]:
    """Each wine alone, then the sets that may be poured side by side, with what that costs."""
    wines = np.flatnonzero(among)
    yield from ((wine, 0.0) for wine in wines[:, None])
    if problem.can_run_out:
        names = problem.names[wines]
        sets = {tuple(wines[style]): _NEAR_KIN for style in problem.styles[:, wines] if kin}
        sets |= {tuple(wines[names == name]): _SAME_NAME for name in np.unique(names)}
        yield from ((np.array(own), penalty) for own, penalty in sets.items() if len(own) > 1)


def worth_trying(problem: Problem) -> Array:
    """Groups by dishes by wines: those that may be poured, less those that enough others are as good as."""
    tried = _pourable(problem)
    if not problem.can_run_out:
        return np.asarray(tried & _for_all_dishes(problem, np.arange(len(problem.lots))))
    if len(problem.lots) <= _FEW:
        return tried
    needed = np.zeros_like(tried)
    if problem.most_wines:
        needed |= _for_all_dishes(problem, np.flatnonzero(problem.capacities > problem.shares.min()))
    for group, dish in np.ndindex(tried.shape[:2]):
        needed[group, dish, _for_one_dish(problem, dish, np.flatnonzero(tried[group, dish]))] = True
    return np.asarray(tried & (needed | problem.pins))


def usable(problem: Problem) -> Array:
    """How many dishes each wine could serve, by its stock and by those that it may be poured with."""
    return np.asarray(np.minimum(problem.capacities, _pourable(problem).any(axis=0).sum(axis=0)))


def _pourable(problem: Problem) -> Array:
    """A poor match is, only if nothing suits the dish or a limit may force it; and never for going further."""

    def best(among: Array) -> Array:
        return np.asarray(np.where(among, problem.scores, -np.inf).max(axis=2, keepdims=True))

    suitable = problem.drinks & problem.suits
    if problem.is_limited:
        in_full_glasses = problem.thirsts == problem.thirsts.max()
        tolerable = in_full_glasses | (problem.scores >= best(problem.drinks & ~suitable & in_full_glasses))
    else:
        tolerable = ~suitable.any(axis=2, keepdims=True) & (problem.scores >= best(problem.drinks) - _LEAST_BAD)
    return np.asarray(suitable | (problem.drinks & tolerable))


def _for_all_dishes(problem: Problem, among: Array) -> Array:
    """For each wine, whether it is among these and too few others are as good in every way."""
    drinks = np.unique(problem.drinks.reshape(-1, len(problem.lots)), axis=0)
    merits = [*problem.scores, *problem.suits, problem.capacities, *drinks, *~drinks]
    needed = problem.pins.copy()
    if problem.budget:
        sizes, prices, _ = np.array([own[0] for own in problem.lots], float).T
        merits += [-prices, -problem.thirsts / sizes]
        needed |= [len({(lot.size, lot.price) for lot in own}) > 1 for own in problem.lots]
    # Where stock can run out, each of the better wines may be in use already.
    enough = (problem.most_wines or 1) * len(problem.shares) if problem.can_run_out else 1
    among = among[~needed[among]]
    needed[among[_unbeaten(np.array(merits).T[among], np.ones((len(among), 1)), enough)]] = True
    return needed


def _for_one_dish(problem: Problem, dish: int, among: Array) -> Array:
    """Those of these wines that no style beats with enough stock for this dish and all that might take it too."""
    capacities = problem.capacities[among]
    of_name = np.bincount(problem.names[among], capacities)[problem.names[among]]
    merits = [problem.scores[dish, among], problem.suits[dish, among], capacities.clip(max=1), of_name.clip(max=1)]
    if problem.budget:
        merits.append(-problem.costs[among])
    supplies = problem.styles.T[among] * np.where(capacities < 1, capacities, np.floor(capacities))[:, None]
    rivals = np.max(problem.styles[:, None] & problem.suits, axis=2).sum(axis=1).clip(1)
    return np.asarray(among[_unbeaten(np.array(merits).T, supplies, rivals)])


def _unbeaten(merits: Array, supplies: Array, enough: Array | int) -> list[int]:
    """The rows of `merits` to keep. One goes if those that are as good in all supply `enough` in any one column."""
    left, kept = np.argsort(-merits.sum(axis=1), kind="stable"), list[int]()
    supplied = np.zeros(supplies.shape)
    while len(left):
        best, left = left[0], left[1:]
        kept.append(best)
        is_beaten = (merits[best] >= merits[left]).all(axis=1)
        supplied[left[is_beaten]] += supplies[best]
        left = left[~is_beaten | (supplied[left] < enough).all(axis=1)]
    return kept


def shortlist(problem: Problem) -> Array:
    """As `worth_trying`, but few enough to search at once: the best and the cheapest that are left for each dish."""
    tried, capacities = _pourable(problem), problem.capacities
    merits = np.array([problem.scores.sum(axis=0), problem.suits.sum(axis=0), -problem.costs, capacities])
    general = np.argsort(-merits, axis=1, kind="stable")[:, : max(_QUICK, problem.most_wines or 0)]
    needed = np.zeros_like(tried) | problem.pins
    needed[..., general] = True
    for merit in (problem.scores, np.where(problem.suits, -problem.costs, -np.inf))[: 2 if problem.budget else 1]:
        left = capacities.copy()
        for group, dish in np.ndindex(tried.shape[:2]):
            wines = np.flatnonzero(tried[group, dish] & (left > 0))
            wines = wines[np.argsort(-merit[dish, wines], kind="stable")]
            if len(wines):
                wines = wines[problem.styles[problem.styles[:, wines[0]].argmax(), wines]]
            wanted = (problem.shares[group] - (left[wines].cumsum() - left[wines])).clip(0)
            needed[group, dish, wines[wanted > 0]] = True
            left[wines] -= wanted
    return np.asarray(tried & needed)
