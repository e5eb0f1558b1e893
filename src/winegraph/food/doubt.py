"""How much the words that a reading could not use matter, by where they stand."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from winegraph.food.order import Order
from winegraph.food.pantry import Pantry
from winegraph.food.pieces import Piece
from winegraph.food.plates import foods_ahead, role_of
from winegraph.food.spelling import respellings

_DISHES = ("main", "starter", "dessert", "side")
_CARRIERS = ("starch", "sauce", "staple")
"""Like a soup or a stew, these take their taste from the word before them."""
_MAIN = 0.55
"""The prominence of a food that can be what a dish is about."""
_ORIGINS = ("from", "by")
_MOSTLY_STRANGE = 0.5
_SWEET_THINGS = frozenset({"fruit", "sweets", "drink"})


class Gaps(NamedTuple):
    """The unknown words that may matter. A place or a producer before a food does not."""

    main: list[str]
    """Those that the dish seems to be named for."""
    minor: list[str]


def gaps_in(pieces: Sequence[Piece], pantry: Pantry) -> Gaps:
    """Sort the unknown words of a reading."""
    gaps = Gaps([], [])
    if not any(piece.is_unknown for piece in pieces):
        return gaps
    roles = [role_of(piece, pantry) for piece in pieces]
    opening = _opening(pieces, roles)
    foods = _rows(pieces)
    has_main = any(_is_telling(row, pantry) and pantry.entries[row]["prominence"] >= _MAIN for row in foods)
    has_dish = any(pantry.entries[row]["kind"] in _DISHES for row in foods)
    opening_foods = _rows(pieces[:opening])
    for at, piece in enumerate(pieces):
        if not piece.is_unknown or _is_origin(pieces, roles, at):
            continue
        ahead = list(foods_ahead(pieces, at, pantry))
        if any(_is_telling(row, pantry) for row in ahead) or (ahead and at >= opening):
            continue
        if at >= opening or has_dish:
            is_main = False
        elif not opening_foods:  # "Grilled zander with lemon", but not "The Godfather: salami, mozzarella".
            is_main = not has_main
        elif ahead:  # "Egusi soup", but not "winter soup".
            is_main = not pantry.is_ordinary(piece.words) and not any(_is_telling(row, pantry) for row in opening_foods)
        else:  # "Chicken xacuti", but not "chicken tomorrow".
            is_main = not pantry.is_ordinary(piece.words)
        (gaps.main if is_main else gaps.minor).append(piece.words)
    strange = [word for word in gaps.minor if not pantry.is_ordinary(word)]
    if len(strange) > _MOSTLY_STRANGE * (len(strange) + len(foods)):
        return Gaps(gaps.main + strange, [])
    return gaps


def bare_cut(pieces: Sequence[Piece], pantry: Pantry) -> tuple[int, int] | None:
    """The place of a cut whose animal is not named, as in "fillet, peppercorn sauce", and the row of the likeliest."""
    roles = [role_of(piece, pantry) for piece in pieces]
    if "cut" not in roles:
        return None
    at, opening, foods = roles.index("cut"), pieces[: _opening(pieces, roles)], _rows(pieces)
    named = any(piece.is_unknown for piece in opening) or any(_is_telling(row, pantry) for row in _rows(opening))
    if named or at >= len(opening) or not foods or any("protein" in pantry.tags(row) for row in foods):
        return None
    value = pieces[at].value
    row = None if value is None else pantry.modifiers[~value]["alone"]
    return None if row is None else (at, row)


def is_wild_guess(order: Order, written: Sequence[Piece], names: Container[str], pantry: Pantry) -> bool:
    """Whether an order's meat or fish comes only of mending what may be a proper name, as in "cherry heering".

    The slip is none that fingers make, and nothing else in the text speaks for it. `written` is the text unmended, and
    `names` are its words with capitals.
    """
    typed, meant = order.corrections[0]
    if [piece.words for piece in written if piece.is_unknown] != [typed]:
        return False
    others = [pantry.tags(row) for row in _rows(written)]
    has_protein = any("protein" in pantry.tags(item.row) for plate in order.plates for item in plate.items)
    if not has_protein or any("protein" in tags for tags in others):
        return False
    if any(slip.meant == meant and slip.of_fingers for slip in respellings(typed, pantry)):
        return False
    if any(role_of(piece, pantry) in ("method", "cut") for piece in written):
        return False
    among_sweets = bool(others) and all(tags & _SWEET_THINGS and "citrus" not in tags for tags in others)
    return among_sweets or (typed in names and written[0].words not in names)


def _opening(pieces: Sequence[Piece], roles: Sequence[str]) -> int:
    """How many pieces the first clause has, which is where a dish's main thing stands."""
    started = False
    for at, (piece, role) in enumerate(zip(pieces, roles, strict=True)):
        if started and role in ("mark", "with", "without", "instead"):
            return at
        started = started or role in ("food", "cut") or piece.is_unknown
    return len(pieces)


def _is_origin(pieces: Sequence[Piece], roles: Sequence[str], at: int) -> bool:
    """Whether this word is in a phrase such as "from Loch Fyne"."""
    while at >= 0 and roles[at] in ("", "filler"):
        if pieces[at].words in _ORIGINS:
            return True
        at -= 1
    return False


def _is_telling(row: int, pantry: Pantry) -> bool:
    """Whether a food is the same thing whatever unknown word stands before it."""
    entry = pantry.entries[row]
    return entry["kind"] in _DISHES or (entry["kind"] == "ingredient" and entry["group"] not in _CARRIERS)


def _rows(pieces: Sequence[Piece]) -> list[int]:
    return [piece.value for piece in pieces if piece.value is not None and piece.value >= 0]
