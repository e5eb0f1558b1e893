"""When a bottle is at its best, as fitted to the windows that critics, merchants and collectors gave."""

from dataclasses import dataclass
from math import ceil, exp, log

from winegraph.wine.standing import groups_of
from winegraph.wine.wine import STANDING_SPAN, Wine, standing_at

_TYPICAL_KEEPS = 15
_EVERYDAY, _ORDINARY, _FINE = standing_at(18), standing_at(33), standing_at(75)
_HINDSIGHT = (2005, 1985)
"""Fine wines of the years from the first back to the second were given ever longer windows, once they had lasted."""
_STRETCH = 3.0
"""An everyday wine keeps no longer than keeping.csv says. The log of that limit changes so steeply with standing."""
_HUMBLEST_RED = 3.3
"""For a red that is made to keep, the limit is so many years at no standing, and grows in step with the price."""
SLACK = 3
"""Years added to a life before its spread is applied, since a short life is the less sure in proportion."""
_NEVER_LASTS = 2
"""No wine lasts so many times its estimate. The spread is fitted to fine wines, and is too wide for a rosé."""
_READY_AT_ONCE = 4
"""A wine is ready by the middle of the years that it keeps beyond so many."""
_KEEPS_WITHOUT_WAIT, _WAIT, _LONGEST_WAIT = 8, 1 / 3, 12
"""A red that keeps for more than so many years needs this part of the rest to be ready, up to so many years."""


@dataclass(frozen=True, eq=False)
class Windows:
    """Two regressions on `cells_of_kind` and `cells_of_bottle`."""

    lasts: dict[str, float]
    """For the log of the years from the harvest to the last year, beyond those of keeping.csv."""
    firsts: dict[str, float]
    """For the log of the years to the first year."""
    spread: list[float]
    """Eight in ten windows of unseen producers lasted between these multiples of the estimate, both with SLACK."""

    def closes(self, keeps: int) -> tuple[int, int]:
        """The fewest and the most years that a wine may well last, if it is estimated to last so many."""
        soonest, latest = (times * (keeps + SLACK) - SLACK for times in self.spread)
        return max(round(soonest), 1), min(ceil(latest), _NEVER_LASTS * keeps - 1)

    def effects(self, cells: dict[str, float]) -> tuple[float, float]:
        """What these cells add to the first year's regression, and to the last year's."""
        first = sum([self.firsts.get(name, 0) * value for name, value in cells.items()])
        return first, sum([self.lasts.get(name, 0) * value for name, value in cells.items()])


def cells_of_kind(wine: Wine, usual: float) -> dict[str, float]:
    """`usual` is the years that keeping.csv gives such a wine."""
    return groups_of(wine) | {f"{wine.kind}*usual": log(usual / _TYPICAL_KEEPS)}


def cells_of_bottle(standing: float, vintage: int | None, quality: float | None) -> dict[str, float]:
    newest, oldest = _HINDSIGHT
    hindsight = min(max((newest - (vintage or newest)) / (newest - oldest), 0), 1)
    return {
        "standing": standing - _ORDINARY,
        "fine": max(standing - _FINE, 0),
        "old and fine": hindsight * max(min(standing, _FINE) - _EVERYDAY, 0),
        "vintage": quality or 0,
    }


def years(first: float, last: float, wine: Wine, usual: float, standing: float) -> tuple[int, int]:
    """From the harvest to a window's first year and to its last, given the sums of the regressions' effects."""
    if wine.kind == "red" and usual > _READY_AT_ONCE:
        limit = _HUMBLEST_RED * exp(STANDING_SPAN * standing)
    else:
        limit = usual * exp(_STRETCH * (standing - _EVERYDAY))
    keeps = max(round(min(usual * exp(last), limit)), 1)
    return min(round(exp(first)), max(keeps - _READY_AT_ONCE, 0) // 2), keeps


def least_wait(wine: Wine, keeps: int) -> int:
    """The years until a wine that keeps so long can be ready. The regression alone opens a great red too early."""
    return min(round((keeps - _KEEPS_WITHOUT_WAIT) * _WAIT), _LONGEST_WAIT) if wine.colour == "red" else 0
