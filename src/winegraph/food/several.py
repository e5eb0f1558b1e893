"""Whether one line names several dishes, as "oysters, roast lamb" does and "lamb, peas, mint" does not."""

import re
from collections.abc import Callable

from winegraph.errors import NotUnderstood
from winegraph.food.course import is_nibble
from winegraph.food.food import Food
from winegraph.food.pantry import CENTREPIECE, Pantry
from winegraph.food.vocabulary import tags_for, words_for
from winegraph.text import words

_THEN = re.compile(r"(?i)(→| -?> |[,;]? (?:and )?(?:then|followed by) )")
_BREAK = re.compile(r"([;|]| / )")
_COMMA = re.compile(r"(?i)(,(?: and )?| and (?=[^,]*$)| & (?=[^,]*$))")
_MOST_PIECES = 30
_NO_DISH, _TRIMMING, _LIGHT, _NIBBLE = "no dish", "trimming", "light", "nibble"
_DESSERT, _SEAFOOD, _COOKED, _BASE = "dessert", "seafood", "cooked", "base"
"""The sorts of thing that a piece of a line may name. Each meat is a sort too."""


def several_dishes(text: str, understand: Callable[[str], Food], pantry: Pantry) -> list[str]:
    """The dishes of a line that seems to have several, or else nothing. "Then" parts any two foods."""
    for joints in (_THEN, _BREAK, _COMMA):
        pieces = joints.split(text)
        if not 1 < len(pieces) < 2 * _MOST_PIECES:
            continue
        sorts = [_sort_of(piece, understand, pantry) for piece in pieces[::2]]
        are_dishes = [sort != _NO_DISH and (sort != _TRIMMING or joints is _THEN) for sort in sorts]
        if sum(are_dishes) > 1 and (joints is not _COMMA or _are_unlike(sorts, has_commas="," in text)):
            dishes = [pieces[0]]
            for joint, piece, is_dish in zip(pieces[1::2], pieces[2::2], are_dishes[1:], strict=True):
                dishes[-1:] = [dishes[-1], piece] if is_dish else [dishes[-1] + joint + piece]
            apart = (several_dishes(dish, understand, pantry) or [dish.strip()] for dish in dishes if dish.strip())
            return [dish for each in apart for dish in each]
    return []


def _are_unlike(sorts: list[str], *, has_commas: bool) -> bool:
    """Whether they would not share a plate. A menu names a plate's main food first, and has commas before the rest."""
    mains = [sort for sort in sorts if sort not in (_NO_DISH, _TRIMMING, _LIGHT, _NIBBLE, _DESSERT)]
    if mains and _DESSERT in sorts[1:]:
        return True
    is_topped = sorts[0] == _BASE and {*sorts[1:]} <= {_SEAFOOD, _LIGHT, "poultry"}  # as in "risotto, prawns"
    if not has_commas or _TRIMMING in sorts or is_topped:
        return False
    is_a_course_ahead = sorts[0] in (_NIBBLE, _LIGHT, _COOKED, _BASE) and sorts[1] in mains
    return is_a_course_ahead or len(set(mains) - {_COOKED, _BASE}) > 1 or (len(mains) > 2 and len(set(mains)) > 1)


def _sort_of(piece: str, understand: Callable[[str], Food], pantry: Pantry) -> str:
    """By its leading food. What is usually served beside a dish is a trimming."""
    try:
        food = understand(piece)
    except NotUnderstood:
        return _NO_DISH
    row = pantry.food(words(max(food.named, key=food.named.__getitem__)))
    if is_nibble(food):
        return _NIBBLE
    if row is None or food.course == "side" or piece.lower().rstrip().endswith(tuple(words_for("ends a trimming"))):
        return _TRIMMING
    entry = pantry.entries[row]
    if food.course == "dessert" and entry["kind"] != "ingredient":
        return _DESSERT
    if pantry.is_a(row, "never a side") or entry["name"].endswith(tuple(words_for("takes a topping"))):
        return _BASE
    if entry["kind"] != "ingredient":
        return _COOKED
    if entry["prominence"] >= CENTREPIECE and not pantry.is_a(row, "light course"):
        return _SEAFOOD if entry["group"] in ("fish", *tags_for("seafood")) else entry["family"]
    return _LIGHT if pantry.is_a(row, "light course") or pantry.is_protein(row) else _TRIMMING
