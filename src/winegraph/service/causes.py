"""Why a dinner's dish did not get more wine, or a better one, of those that its guests may drink."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from winegraph.pairing.candidates import Candidates
from winegraph.service.menu import Cause
from winegraph.service.problem import Problem
from winegraph.service.solver import LEAST_POUR, Plan
from winegraph.taste import Array
from winegraph.text import counted

_A_DROP = 1e-3
"""Of a dish's glasses, less than this is none."""


@dataclass(frozen=True)
class Causes:
    problem: Problem
    plan: Plan
    candidates: Candidates
    saved: Array
    """Groups by dishes by wines: the treasures that an everyday dinner kept back."""

    def of_shortage(self, group: int, dish: int) -> Cause:
        """Why a group's glasses are not full."""
        problem, fills = self.problem, self.plan.fills[group, dish]
        alike = problem.styles[problem.styles[:, fills > 0].all(axis=1)].any(axis=0)
        unused = (self._spare(dish) - self._used[dish]) / self._needs(group, dish)
        is_more = np.where(alike & fills.any(), unused > _A_DROP, unused > max(fills.sum(), LEAST_POUR))
        would_help = (problem.suits[dish] | (fills > 0)) & is_more
        if cause := self._of_limits(group, dish, would_help):
            return cause
        if (problem.pins & (fills > 0)).any() and (would_help & problem.drinks[group, dish]).any():
            return Cause("pin", "The wine is pinned, and there is no more like it.")
        if (for_others := would_help & problem.drinks[:, dish].any(axis=0) & ~problem.drinks[group, dish]).any():
            return self._despite(self._best(dish, for_others), "guests", "their limit rules it out")
        if not (problem.suits[dish] & problem.drinks[group, dish]).any():
            return Cause("not held", "Nothing on offer suits it.")
        if not fills.any():
            return Cause("stock", "What suits it is too little, or is needed for other dishes.")
        return Cause("stock", "There are no more like bottles that suit it.")

    def of_passing_over(self, group: int, dish: int, is_good: Array) -> Cause | None:
        """Why a group has no good wine with a dish, if it may drink one."""
        problem = self.problem
        good = is_good & (problem.drinks[group, dish] | self.saved[group, dish])
        if not good.any():
            return None
        spare = np.where(good, self._spare(dish).clip(max=1), 0) / self._needs(group, dish)
        is_enough = np.maximum(spare, (problem.styles.T * (problem.styles @ spare)).max(axis=1)) > 1 - _A_DROP
        if cause := self._of_limits(group, dish, good & is_enough):
            return cause
        best = self._best(dish, good & is_enough if (good & is_enough).any() else good)
        if (problem.pins & (self.plan.fills[group, dish] > 0)).any():
            return self._despite(best, "pin", "you pinned another")
        if self.candidates.lots and self.candidates.lots[best][0].readiness == "still young" and is_enough[best]:
            return self._despite(best, "young", "is still young")
        if problem.capacities[best] >= self._needs(group, dish)[best] > self._spare(dish)[best]:
            return self._despite(best, "stock", "is needed for other dishes")
        if spare[best] > 1 - _A_DROP:
            return self._despite(best, "occasion", "is less fit for the occasion, or past its best")
        return self._despite(best, "stock", "there is too little of it")

    def _of_limits(self, group: int, dish: int, wanted: Array) -> Cause | None:
        """The limit that keeps all these wines, which are in stock, from a dish."""
        problem, allowed = self.problem, wanted & self.problem.drinks[group, dish]
        if not allowed.any():
            saved = wanted & self.saved[group, dish]
            kept = "is kept for a special occasion"
            return self._despite(self._best(dish, saved), "occasion", kept) if saved.any() else None
        is_open = self.plan.fills[group].any(axis=0)
        is_at_limit = problem.most_wines and is_open.sum() >= problem.most_wines
        affordable = allowed & self._affordable(group, dish)
        if is_at_limit and (affordable & ~is_open).any():
            most = f"the dinner may have only {counted(problem.most_wines or 0, 'wine')}"
            return self._despite(self._best(dish, affordable & ~is_open), "wines", most)
        if problem.budget and not (problem.pins & (self.plan.fills[group, dish] > 0)).any():
            best = self._best(dish, allowed)
            more = "more of " * bool(self.plan.fills[group, dish, best])
            if not affordable.all(where=allowed) or self.plan.fills[group, dish].sum() < 1 - _A_DROP:
                return self._despite(best, "budget", f"the budget does not stretch to {more}it")
        return None

    def _affordable(self, group: int, dish: int) -> Array:
        """For each wine, whether the budget has room for it in place of what only this dish is served."""
        problem, fills = self.problem, self.plan.fills
        if not problem.budget:
            return np.ones(len(problem.lots), bool)
        elsewhere = np.asarray(np.delete(fills, dish, axis=1).any(axis=(0, 1)))
        spent = sum(
            count * (lot.price or 0)
            for wine, counts in self.plan.counts.items()
            if elsewhere[wine] or not fills[group, dish, wine]
            for count, lot in zip(counts, problem.lots[wine], strict=True)
        )
        prices = problem.stock.prices * np.ceil(
            self._needs(group, dish)[problem.stock.wines] / problem.yields - _A_DROP
        )
        return np.isin(np.arange(len(problem.lots)), problem.stock.wines[spent + prices <= problem.budget])

    def _needs(self, group: int, dish: int) -> Array:
        """For each wine, how much would fill the group's glasses, in dishes."""
        return np.asarray(self.problem.shares[group] * self.problem.portions[dish])

    def _spare(self, dish: int) -> Array:
        """For each wine, how many dishes its stock could serve once the other dishes have had theirs."""
        if not self.problem.can_run_out:
            return np.full(len(self.problem.lots), np.inf)
        return np.asarray(self.problem.capacities - self._used.sum(axis=0) + self._used[dish])

    @cached_property
    def _used(self) -> Array:
        """Dishes by wines: how much is poured, in dishes."""
        return np.asarray(np.tensordot(self.problem.shares, self.plan.fills, 1) * self.problem.portions)

    def _best(self, dish: int, among: Array) -> int:
        return int(np.where(among, self.problem.scores[dish], -np.inf).argmax())

    def _despite(self, wine: int, code: str, but: str) -> Cause:
        lots = self.candidates.lots
        return Cause.despite(lots[wine][0].label if lots else self.candidates.shelf.wines[wine].ask_for, code, but)
