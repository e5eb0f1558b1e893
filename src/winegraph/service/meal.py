"""Several dishes with the wines that each may have, once the wishes of the dishes and the guests are taken in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from winegraph.food import Course, Food
from winegraph.pairing.candidates import Candidates
from winegraph.pairing.pool import pooled
from winegraph.taste import Array
from winegraph.wishes.guests import Group
from winegraph.wishes.wish import Wish


@dataclass(frozen=True)
class Meal:
    asked: Sequence[Course]
    wishes: Sequence[Wish]
    """All that is asked of each course's wine, whoever drinks it."""
    groups: Sequence[Group]
    """Of guests. The first is the table."""
    candidates: Candidates
    meets: Array
    """Groups by courses by candidates: whether the wine meets the wishes of both."""
    notes: Sequence[str]
    """Sentences on how the dishes were read."""

    @classmethod
    def of(
        cls,
        courses: Sequence[Course],
        wishes: Sequence[Wish],
        groups: Sequence[Group],
        choose: Callable[[Wish], Candidates],
        notes: Sequence[str],
    ) -> Self:
        """A group for which there is no wine at all goes last, so that it is not the table."""
        candidates, rows = pooled([wish & group.wish for group in groups for wish in wishes], choose)
        meets = rows.reshape(len(groups), len(courses), len(candidates.shelf))
        order = np.argsort(~meets.any(axis=(1, 2)), kind="stable")
        return cls(courses, wishes, [groups[at] for at in order], candidates, meets[order], notes)

    @cached_property
    def courses(self) -> list[Course]:
        """Those that were asked for. One for which the table has no wine loses its food, and says why."""
        courses = list(self.asked)
        for at, (course, wish) in enumerate(zip(self.asked, self.wishes, strict=True)):
            if course.food and len(self.candidates.shelf) and not self.meets[0, at].any():
                courses[at] = replace(course, food=None, note=f"Nothing on offer meets its wish ({wish}).")
        return courses

    @cached_property
    def foods(self) -> list[Food]:
        """Of the courses that take a wine."""
        return [course.food for course in self.courses if course.food]

    @cached_property
    def allowed(self) -> Array:
        """As `meets`, for `foods`."""
        return self.meets[:, [course.food is not None for course in self.courses]]

    @cached_property
    def currencies(self) -> set[str]:
        return {lot.currency for lots in self.candidates.lots for lot in lots}
