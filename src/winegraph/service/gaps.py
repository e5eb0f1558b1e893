"""What a wine list lacks for a menu, and what it has that the menu has no use for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from winegraph.errors import BadInput
from winegraph.food import Course, Food
from winegraph.lists.lots import Bottle
from winegraph.pairing.explain import Pairing, explain
from winegraph.pairing.scorers import SommelierScorer
from winegraph.service.meal import Meal
from winegraph.taste import DESSERT, Array
from winegraph.wine import Shelf, Wine


@dataclass(frozen=True)
class Gap:
    """A dish for which nothing is good."""

    course: Course
    best: Pairing
    """The least bad."""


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
    """The one or two styles that mend the most of them."""
    idle: tuple[Bottle, ...]
    """The wines that are good with nothing on the menu."""
    notes: tuple[str, ...]


def gaps(meal: Meal, shops: Shelf, scorer: SommelierScorer, may_buy: Callable[[Food], Array]) -> Gaps:
    """`shops` has the wines that could be added, and `may_buy` says which of them meet a dish's own wish."""
    courses, candidates = meal.courses, meal.candidates
    dishes = [(course, course.food) for course in courses if course.food]
    if not dishes:
        raise BadInput("The menu has no dish that takes a wine.")
    ways = {
        "bottle": np.array([any(lot.as_bottle for lot in lots) for lots in candidates.lots]),
        "glass": np.array([any(lot.as_glass for lot in lots) for lots in candidates.lots]),
    }
    notes = [*candidates.notes, *(f"It sells no wine by the {way}." for way, sold in ways.items() if not sold.any())]
    if unread := [course.name for course in courses if not course.food]:
        notes.append(f"Not judged, as sides, not understood or with a wish that nothing meets: {'; '.join(unread)}.")
    found, useful = list[tuple[str, Gap]](), np.zeros(len(candidates.shelf), bool)
    scored = scorer.score(meal.foods, candidates.shelf)
    for (course, _), scores, allowed in zip(dishes, scored, meal.allowed[0], strict=True):
        assert scores.standing
        useful |= scores.standing.is_good & allowed
        for way, sold in ways.items():
            if (offered := sold & allowed).any() and not (offered & scores.standing.is_good).any():
                least_bad = int(np.where(offered, scores.total, -np.inf).argmax())
                found.append((way, Gap(course, explain(scorer, scores, candidates, least_bad))))
    by_the_bottle, by_the_glass = (tuple(gap for own, gap in found if own == way) for way in ways)
    idle = tuple(lots[0] for lots, is_useful in zip(candidates.lots, useful, strict=True) if not is_useful)
    if any(lot.wine.taste.sweet >= DESSERT for lot in idle) and not any(food.course == "dessert" for _, food in dishes):
        notes.append("The menu has no dessert, which leaves sweet wines with little to go with.")
    return Gaps(by_the_bottle, by_the_glass, _remedies(found, shops, scorer, may_buy), idle, tuple(notes))


def _remedies(
    found: Sequence[tuple[str, Gap]], shops: Shelf, scorer: SommelierScorer, may_buy: Callable[[Food], Array]
) -> tuple[Remedy, ...]:
    if not found or not len(shops):
        return ()
    scored = list(scorer.score([gap.course.food for _, gap in found if gap.course.food], shops))
    mends = np.array([scores.standing.is_good & may_buy(scores.food) for scores in scored if scores.standing]).T
    merits = (mends * np.exp([scores.total for scores in scored]).T).sum(axis=1)
    remedies = []
    for wine in _best_cover(mends, merits):
        mended = [each for each, does in zip(found, mends[wine], strict=True) if does]
        bottle, glass = (tuple(gap.course.name for own, gap in mended if own == way) for way in ("bottle", "glass"))
        remedies.append(Remedy(shops.wines[wine], bottle, glass))
    return tuple(remedies)


def _best_cover(mends: Array, merits: Array) -> list[int]:
    """The two wines that mend the most gaps, or one that mends as many. `mends` is wines by gaps. Merit breaks ties."""
    counts, table = mends.sum(axis=1), mends.astype(np.float32)
    together = counts[:, None] + counts - table @ table.T
    tie_breaks = merits / (2 * merits.max() + 1)
    if counts.max() == together.max():
        return [int((counts + tie_breaks).argmax())] if counts.max() else []
    pair = divmod(int((together + tie_breaks[:, None] + tie_breaks).argmax()), len(mends))
    return sorted(pair, key=lambda wine: -counts[wine])
