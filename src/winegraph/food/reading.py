"""Reading a dish as people type it: collect whole readings, keep the cheapest, and let the margin be the doubt."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from winegraph.food.doubt import bare_cut, gaps_in, is_wild_guess
from winegraph.food.food import Match
from winegraph.food.order import Order
from winegraph.food.owners import split_owners
from winegraph.food.pantry import Pantry
from winegraph.food.pieces import Cut, Lattice, Piece, like_names, uninverted
from winegraph.food.plates import implied, plates_of
from winegraph.food.tokens import (
    FALSE_FRIENDS,
    FOREIGN_JOINTS,
    UNKNOWN_COST,
    Rendering,
    Translator,
    split,
    word_by_word,
)
from winegraph.text import listed, quoted

_CLOSE = 0.12
"""A reading that costs less than this above the best is as good a guess."""
_WORTH_ASKING = 0.2
"""If the main word is unknown, a mending that costs less than this above the best reading is offered."""
_SLIP = 0.6
"""What a mended word costs when readings in different languages are compared."""
_PLAIN_SLIP = 0.04
"""The same for a plain slip with no unknown word beside it: less than any translation, so "pata primavera" is pasta."""
_FOREIGN_SIGNS = FOREIGN_JOINTS | FALSE_FRIENDS
_LOOKS_FOREIGN = 0.45
"""What it costs to read as English a text with one of those words."""
_SURE_RENDERING = 0.5
_MAX_ALTERNATIVES = 3


class _Reading(NamedTuple):
    order: Order
    cost: float
    english: str


def read_dish(text: str, pantry: Pantry, *, mend: bool = True, translator: Translator | None = None) -> Order:
    """The order has no plates if the text names no food. `mend` corrects slips."""
    if not mend:
        return _order(Lattice(split(text), pantry, mend=False).best, pantry)
    text, owners = split_owners(text, pantry)
    names = like_names(text)
    order = _in_any_language(text, names, pantry, translator)
    if order.corrections and order.match != "rough":
        order = _as_if_spelt_right(order, _in_any_language(_corrected(text, order), names, pantry, translator))
        if is_wild_guess(order, Lattice(split(text), pantry, mend=False).best.pieces, names, pantry):
            order = replace(order, match="rough", guesses=(*order.guesses, _guessed_at(order.corrections[0][0])))
    return replace(order, unknown=(*owners, *order.unknown))


def _in_any_language(text: str, names: dict[str, float], pantry: Pantry, translator: Translator | None) -> Order:
    readings = [_read(Lattice(uninverted(split(text), pantry), pantry, mend=True, names=names), pantry)]
    if translator is not None and (readings[0].cost > _PLAIN_SLIP or not readings[0].order.plates):
        readings += [_read_rendering(rendering, pantry) for rendering in translator(text)]
    return _best(readings)


def _guessed_at(word: str) -> str:
    return f"I had to guess at {quoted(word)}, so this is only a rough answer."


def _corrected(text: str, order: Order) -> str:
    """The text with its slips put right."""
    text = " ".join(split(text))
    for typed, meant in order.corrections:
        text = re.sub(rf"\b{re.escape(typed)}\b", meant, text)
    return text


def _as_if_spelt_right(mended: Order, reread: Order) -> Order:
    """A mended word may complete a longer name or show the line's language, so the corrected text's reading is kept."""
    if not reread.plates or len(reread.unknown) > len(mended.unknown):
        return mended
    return replace(
        reread,
        corrections=tuple(dict.fromkeys([*mended.corrections, *reread.corrections])),
        match="rough" if reread.match == "rough" else "likely",
        alternatives=_few([*mended.alternatives, *reread.alternatives]),
    )


def _read(lattice: Lattice, pantry: Pantry) -> _Reading:
    """The best cut of some words, with what its unknown words and its rivals say of how sure it is."""
    best = lattice.best
    order, gaps = _order(best, pantry), gaps_in(best.pieces, pantry)
    guesses, alternatives, is_rough = [], [], bool(gaps.main)
    if gaps.main:
        unknown = listed([quoted(word) for word in dict.fromkeys(gaps.main)], "or")
        guesses.append(f"I do not know {unknown}, which may be the main thing, so this is only a rough answer.")
    elif cut := bare_cut(pieces := best.pieces, pantry):
        at, row = cut
        guesses.append(f"I took {quoted(pieces[at].words)} to be {pantry.names[row]}, so this is only a rough answer.")
        pieces[at] = Piece(row, pantry.names[row])
        order, is_rough = replace(order, plates=[plate for plate in plates_of(pieces, pantry) if plate.items]), True
    for step, rival in lattice.rivals():
        margin = rival.cost - best.cost
        if step.slip and margin < _CLOSE and _foods(_order(rival, pantry)) != _foods(order):
            if not is_rough and _lead(order) in (piece.value for piece in step.pieces):
                is_rough = True
                guesses.append(_guessed_at(step.slip[0]))
            alternatives += _mended(rival, best)
        elif step.pieces[0].words in gaps.main and margin < _WORTH_ASKING:
            alternatives += _mended(rival, best)
    manners = list(_manners(best, pantry))
    match: Match = "sure"
    if is_rough:
        match = "rough"
    elif gaps.minor or order.corrections or manners:
        match = "likely"
    order = replace(order, match=match, guesses=(*guesses, *manners), alternatives=_few(alternatives))
    is_plain = not order.unknown and len(order.corrections) == 1 and any(step.is_plain_slip for step in best.steps)
    cost = _PLAIN_SLIP if is_plain else UNKNOWN_COST * len(order.unknown) + _SLIP * len(order.corrections)
    if any(piece.words in _FOREIGN_SIGNS for piece in best.pieces):
        cost += _LOOKS_FOREIGN
    return _Reading(order, cost, _spoken(best))


def _read_rendering(rendering: Rendering, pantry: Pantry) -> _Reading:
    tokens = word_by_word(rendering)
    order, cost, english = _read(Lattice([token.english for token in tokens], pantry, mend=False), pantry)
    sources = dict(reversed(tokens))
    order = replace(order, unknown=tuple(dict.fromkeys(sources.get(word) or word for word in order.unknown)))
    order = replace(order, corrections=rendering.corrections, guesses=(*rendering.guesses, *order.guesses))
    if rendering.guesses:
        order = replace(order, match="rough")
    elif order.match == "sure" and rendering.cost > _SURE_RENDERING:
        order = replace(order, match="likely")
    return _Reading(order, cost + rendering.cost, english)


def _best(readings: list[_Reading]) -> Order:
    """The cheapest that names a food. Another that is as cheap and has another main thing is offered with it."""
    best, *others = sorted(readings, key=lambda reading: (not reading.order.plates, reading.cost))
    close = [each for each in others if each.order.plates and each.cost - best.cost < _CLOSE]
    rivals = [each.english for each in close if _lead(each.order) != _lead(best.order)]
    if not rivals:
        return best.order
    match: Match = "likely" if best.order.match == "sure" else best.order.match
    return replace(best.order, match=match, alternatives=_few([*best.order.alternatives, *rivals]))


def _order(cut: Cut, pantry: Pantry) -> Order:
    pieces = cut.pieces
    unknown = tuple(dict.fromkeys(piece.words for piece in pieces if piece.is_unknown))
    plates = plates_of(pieces, pantry)
    if not unknown and not any(plate.items for plate in plates):
        plates = [implied(plate) for plate in plates]
    slips = tuple(dict.fromkeys(step.slip for step in cut.steps if step.slip))
    return Order([plate for plate in plates if plate.items], unknown, slips)


def _manners(cut: Cut, pantry: Pantry) -> Iterator[str]:
    for piece in cut.pieces:
        if piece.manner and piece.value is not None:
            yield f"Read {quoted(piece.words)} as in {pantry.names[piece.value]}."


def _mended(rival: Cut, best: Cut) -> list[str]:
    """The rival as a text to offer, if it mends a word in a way that the best cut does not."""
    is_new = any(step.slip and step not in best.steps for step in rival.steps)
    return [_spoken(rival)] if is_new else []


def _spoken(cut: Cut) -> str:
    return re.sub(r" (?=[,;:.)])|(?<=\() ", "", " ".join(piece.words for piece in cut.pieces))


def _few(alternatives: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(alternatives))[:_MAX_ALTERNATIVES]


def _foods(order: Order) -> set[int]:
    return {item.row for plate in order.plates for item in plate.items}


def _lead(order: Order) -> int | None:
    """The row of the food that counts most."""
    items = [item for plate in order.plates for item in plate.items]
    return max(items, key=lambda item: item.weight).row if items else None
