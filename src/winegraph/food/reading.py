"""Reading a dish as people type it: which foods it names, how much each counts, and how they are changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from winegraph.errors import BadInput
from winegraph.food.pantry import PROTEINS, Modifier, Pantry
from winegraph.food.spelling import mended, uninverted, unknown_words
from winegraph.food.tokens import UNKNOWN_COST, Translator, split, word_by_word
from winegraph.text import Match

_GARNISH = 0.55  # What follows "with" or a comma counts for this much.
_SAUCE = 0.45
_SLIP_COST = 0.6
_DEGREES = {"more": 1.5, "less": 0.5}
_LEFT_OUT = frozenset({"left out"})


class Item(NamedTuple):
    row: int
    weight: float


@dataclass
class Plate:
    items: list[Item] = field(default_factory=list)
    changes: list[tuple[Modifier, float]] = field(default_factory=list)
    """Each with its strength, which is negative for "not spicy"."""
    without: list[int] = field(default_factory=list)
    listed: bool = False
    """Whether the items are all that is in it, as a recipe's are, so that no dish needs expanding."""


@dataclass
class Order:
    """All that a text asks for. `a + b` is two plates."""

    plates: list[Plate]
    unknown: tuple[str, ...] = ()
    corrections: tuple[tuple[str, str], ...] = ()

    def without(self, rows: Sequence[int]) -> Self:
        plates = [
            replace(
                plate, items=[item for item in plate.items if item.row not in rows], without=[*plate.without, *rows]
            )
            for plate in self.plates
        ]
        if not any(plate.items for plate in plates):
            raise BadInput("That leaves nothing on the plate.")
        return replace(self, plates=[plate for plate in plates if plate.items])


def read_dish(text: str, pantry: Pantry, *, mend: bool = True, translator: Translator | None = None) -> Order:
    """The order has no plates if the text names no food. `mend` corrects slips of the pen."""
    plain = _read(split(text), pantry, mend)
    if translator is None or (plain.plates and not _cost(plain)):
        return plain
    readings = [(_cost(plain), plain)]
    for rendering in translator(text):
        order = _read([token.english for token in word_by_word(rendering)], pantry, mend=False)
        readings.append((rendering.cost + _cost(order), order))
    return min(readings, key=lambda reading: (not reading[1].plates, reading[0]))[1]


def _cost(order: Order) -> float:
    return UNKNOWN_COST * len(order.unknown) + _SLIP_COST * len(order.corrections)


def _read(tokens: list[str], pantry: Pantry, mend: bool) -> Order:
    tokens, slips = mended(uninverted(tokens, pantry), pantry) if mend else (tokens, {})
    matches = list(pantry.matches(tokens))
    unknown = unknown_words(tokens, matches)
    plates = list(_plates(tokens, matches, pantry))
    if not unknown and not any(plate.items for plate in plates):
        plates = [_implied(plate) for plate in plates]
    return Order([plate for plate in plates if plate.items], tuple(unknown), tuple(slips.items()))


def _plates(tokens: list[str], matches: list[Match[int]], pantry: Pantry) -> Iterator[Plate]:
    plate, clause, degree, negated = Plate(), 1.0, 1.0, False
    before: frozenset[str] = frozenset()  # The tags of the word just before, if it is a food or a change.
    for start, _, value in matches:
        modifier = pantry.modifiers[~value] if value is not None and value < 0 else None
        role = modifier["role"] if modifier else "" if value is None else "food"
        mark = tokens[start] if value is None and not tokens[start].isalpha() else ""
        tags: frozenset[str] = frozenset()
        # "Without chilli or garlic" leaves out both, but "non-dairy cream" is still cream.
        negated = negated and not (before == _LEFT_OUT and role == "food")
        if mark == "+" or (role == "or" and not negated and clause == 1 and plate.items):
            yield _in_company(plate, pantry)
            plate, clause, negated = Plate(), 1.0, False
        elif mark or role == "with":
            clause, negated = _GARNISH if plate.items else 1.0, False
        elif role == "without":
            negated = True
        elif role in _DEGREES:
            degree = _DEGREES[role]
        elif role == "free" and before and plate.items and before == pantry.tags(plate.items[-1].row):
            plate.without.append(plate.items.pop().row)
        elif role == "sauce" and before and plate.items and before == pantry.tags(plate.items[-1].row):
            plate.items[-1] = _as_sauce(plate.items[-1], pantry)
        elif modifier and role in ("method", "taste", "meatless"):
            plate.changes.append((modifier, -1 if negated else clause * degree))
            tags, degree, negated = frozenset({modifier["name"]}), 1.0, False
        elif value is not None and role == "food":
            if negated:
                plate.without.append(value)
                tags = _LEFT_OUT
            elif (row := _after(value, before, pantry)) is not None:
                # A steak is the main thing on a plate wherever the menu lists it.
                lead = clause < 1 and pantry.entries[row]["prominence"] >= 0.9 and _has_no_main(plate, pantry)
                plate.items.append(Item(row, pantry.entries[row]["prominence"] * (0.8 if lead else clause) * degree))
                tags = pantry.tags(row)
            degree = 1.0
        before = tags
    yield _in_company(plate, pantry)


def _has_no_main(plate: Plate, pantry: Pantry) -> bool:
    return all(pantry.entries[item.row]["prominence"] < 0.7 for item in plate.items)


def _as_sauce(item: Item, pantry: Pantry) -> Item:
    """In a sauce, mustard counts for more than as a garnish, and lobster for less than as a lobster."""
    entry = pantry.entries[item.row]
    if entry["group"] in PROTEINS:
        return Item(item.row, min(item.weight, _SAUCE))
    return Item(item.row, max(item.weight, min(_SAUCE, 3 * entry["prominence"])))


def _after(row: int, before: frozenset[str], pantry: Pantry) -> int | None:
    """What a food means straight after another word. None where it is only a cut, as in "tuna steak"."""
    if before:
        for sense in pantry.senses:
            if pantry.entries[row]["name"] in sense["foods"] and not before.isdisjoint(sense["after"]):
                return sense["becomes"]
    return row


def _in_company(plate: Plate, pantry: Pantry) -> Plate:
    """With each food in the sense that the rest of the plate gives it: beside cherries, a pie is sweet."""
    company = frozenset().union(*(pantry.tags(item.row) for item in plate.items))
    for sense in pantry.senses:
        becomes = sense["becomes"]
        if becomes is not None and not company.isdisjoint(sense["beside"]) and company.isdisjoint(sense["unless"]):
            changed = Item(becomes, pantry.entries[becomes]["prominence"])
            plate.items = [changed if pantry.names[item.row] in sense["foods"] else item for item in plate.items]
    return plate


def _implied(plate: Plate) -> Plate:
    """ "Something spicy" and "a roast" name no food, and still say enough."""
    for position, (modifier, strength) in enumerate(plate.changes):
        if modifier["alone"] is not None and strength > 0:
            others = plate.changes[:position] + plate.changes[position + 1 :]
            return Plate([Item(modifier["alone"], 1.0)], others, plate.without)
    return plate
