"""What to open tonight: the bottles of a cellar that should not wait, or are at their best."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np

from winegraph import clock
from winegraph.lists.lots import Bottle
from winegraph.pairing.candidates import Candidates
from winegraph.service.dishes import Suggestion
from winegraph.text import counted
from winegraph.wine import Wine

_CLOSING, _JUST_PAST, _LONG_PAST, _AT_BEST, _UNKNOWN = 2.0, 1.7, 0.7, 1.0, 0.5
"""How much a bottle asks to be opened, by where this year falls in its window."""
_OPENED = 10.0
"""More than any other bottle can gain."""
_DAYS_FRESH, _DAYS_FRESH_IF_FORTIFIED = 4, 30
_THROUGH_WINDOW = 0.6
"""What one at its best gains between the start of its window and the end."""
_YEARS_JUST_PAST = 3
_TREASURE = {"everyday": -0.8, "special": 2.0}
"""What a treasure gains on each occasion. On a special one it comes before a plain bottle that should not wait."""
_CALLED_TREASURE = 0.7
_PINNED = 1.0
_SAME_WINE, _SAME_KIND = 0.6, 0.35
"""What a bottle gives up for each one above it of its own wine, or of its colour and style."""


@dataclass(frozen=True)
class Opening:
    """A bottle to open."""

    bottle: Bottle
    """The lot to take it from, with its location."""
    why: str
    code: str
    """The same for a `why`, whatever its wording."""
    serving: str
    dish: Suggestion | None
    """Something to cook. None if the model has no sommelier."""


@dataclass(frozen=True)
class Tonight:
    openings: tuple[Opening, ...]
    notes: tuple[str, ...]


class _Urgency(NamedTuple):
    """How much a bottle that is not too young asks to be opened, and why."""

    level: float
    code: str
    why: str


def tonight(
    candidates: Candidates, top: int, occasion: str | None, dishes_for: Callable[[Wine], Sequence[Suggestion]]
) -> Tonight:
    """A few unlike bottles, each with another dish. One that is still young is never named."""
    ready = [(at, lot) for at, lots in enumerate(candidates.lots) for lot in _ready(lots)[:1]]
    lots, notes = [lot for _, lot in ready], list(candidates.notes)
    if young := len(candidates.lots) - len(ready):
        notes.append(f"Left to age: {counted(young, 'wine')}.")
    if not lots:
        return Tonight((), (*notes, "Nothing there is ready to drink."))
    worth = np.array([_urgency(lot).level + (_PINNED if at in candidates.pinned else 0) for at, lot in ready])
    treasured = np.array([candidates.treasures[at] for at, _ in ready])
    sound = np.array([_urgency(lot).code not in ("long past", "opened") for lot in lots])
    worth += _TREASURE[occasion or "everyday"] * np.where(sound, treasured, 0)
    ids, kinds = np.array([lot.wine.id for lot in lots]), np.array([lot.wine.kind for lot in lots])
    openings, cooked = [], Counter[str]()
    for _ in range(min(top, len(lots))):
        pick = int(worth.argmax())
        lot, worth[pick] = lots[pick], -np.inf
        worth -= _SAME_WINE * (ids == ids[pick]) + _SAME_KIND * (kinds == kinds[pick])
        dish = min(dishes_for(lot.wine), key=lambda dish: cooked[dish.name], default=None)
        cooked.update([dish.name] if dish else [])
        urgency, serving = _urgency(lot), f"Serve at {lot.wine.serve} °C."
        why, serving = urgency.why, serving if lot.opened else f"{serving} {lot.wine.decant}".strip()
        if treasured[pick] >= _CALLED_TREASURE and sound[pick]:
            why += " It is one of the cellar's treasures, so make an occasion of it."
        openings.append(Opening(lot, why, urgency.code, serving, dish))
    return Tonight(tuple(openings), tuple(notes))


def _ready(lots: Sequence[Bottle]) -> list[Bottle]:
    """Those that are open or not too young, the most urgent first."""
    ready = (lot for lot in lots if lot.opened or lot.readiness != "still young")
    return sorted(ready, key=lambda lot: -_urgency(lot).level)


def _of_opened(lot: Bottle) -> _Urgency:
    try:
        days = (clock.today() - date.fromisoformat(lot.opened)).days
    except ValueError:
        return _Urgency(_OPENED, "opened", "It is already open, so finish it first.")
    when = "today" if days < 1 else "yesterday" if days == 1 else f"{days:,} days ago"
    if days > (_DAYS_FRESH_IF_FORTIFIED if lot.wine.fortified else _DAYS_FRESH):
        return _Urgency(_OPENED, "opened", f"It was opened {when}, so taste it first. If it is gone, mark it as drunk.")
    return _Urgency(_OPENED + 1, "opened", f"It was opened {when}, so finish it first.")


def _urgency(lot: Bottle) -> _Urgency:
    if lot.opened:
        return _of_opened(lot)
    (first, last), year = lot.window, clock.today().year
    window = "Its estimated window" if lot.window_estimated else "Its window"
    if last is None:
        if first:
            return _Urgency(_AT_BEST, "open", f"{window} opened in {first}.")
        if lot.wine.vintage:
            return _Urgency(_UNKNOWN, "no window", "No drinking window is known for it.")
        return _Urgency(_UNKNOWN, "no window", "It has no vintage, and such wine is usually sold ready to drink.")
    closes = lot.wine.closes if lot.window_estimated else None
    if closes and last < year <= closes[1]:
        why = f"{window} ran to {last}, though it may last until {closes[1]}, so it should not wait."
        return _Urgency(_JUST_PAST, "just past", why)
    if year > (closes[1] if closes else last + _YEARS_JUST_PAST):
        why = f"{window} closed in {last}, so it may have faded: have another bottle to hand."
        return _Urgency(_LONG_PAST, "long past", why)
    if year > last:
        return _Urgency(_JUST_PAST, "just past", f"{window} closed in {last}, so it should not wait.")
    if lot.readiness == "drink soon" or year == last:
        when = "this year" if last == year else f"in {last}"
        spread = f", though it may last until {closes[1]}" if closes else ""
        return _Urgency(_CLOSING, "closing", f"{window} closes {when}{spread}.")
    if first is None:
        return _Urgency(_AT_BEST, "open", f"{window} is open until {last}.")
    gone = (year - first) / (last - first)
    why = f"{window} is {first} to {last}: it is at its best."
    if closes:
        why = f"{window} is {first} to {last}, and may close as early as {closes[0]} or as late as {closes[1]}."
    return _Urgency(_AT_BEST + _THROUGH_WINDOW * gone, "open", why)
