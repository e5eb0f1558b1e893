"""What a dish is made of on one plate: its usual ingredients, less those that the text names others for."""

from collections.abc import Sequence
from itertools import dropwhile

from winegraph.food.order import Item, Plate
from winegraph.food.pantry import SETTINGS, Pantry
from winegraph.food.vocabulary import tags_for

_LEADING = 0.7
"""With this part of its usual weight, a food leads the plate and is no garnish."""
_IN_ITS_PLACE = 0.5
"""With this weight, a written meat takes the place of a dish's usual one: "fesenjan with duck"."""


def parts_of(item: Item, items: Sequence[Item], plate: Plate, pantry: Pantry) -> list[tuple[int, float]]:
    """The row and the weight of each ingredient of one of a plate's `items`. There is no beef in a turkey burger."""
    parts = pantry.entries[item.row]["parts"]
    if not parts:
        return [item]
    others = [other for other in items if other != item]
    gone = _displaced(item.row, others, plate, pantry)
    if (meatless := meatless_main(item.row, plate, pantry)) is not None:
        main = pantry.main(item.row)
        parts = [(meatless if row == main else row, share) for row, share in parts]
        gone = (gone | {row for row, _ in parts if pantry.entries[row]["animal"]}) - {meatless}
    return [(row, share * item.weight) for row, share in parts if row not in gone]


def meatless_main(dish: int, plate: Plate, pantry: Pantry) -> int | None:
    """The written food that takes the place of a dish's meat or fish, as the lentils of a lentil bolognese do."""
    main, before = pantry.main(dish), plate.named_before.get(dish, [])
    if main is None or any(map(pantry.is_meat_or_fish, before)):
        return None
    rows = [item.row for item in plate.items]
    own = pantry.defining(dish)
    later = list(dropwhile(lambda row: row != dish, rows))[1:]
    after = [row for row in later if row not in own and pantry.entries[row]["kind"] not in SETTINGS]
    candidates = [row for row in before if _is_a(row, "stands for meat", pantry)]
    if not _names_meat(plate.called.get(dish, ""), pantry):
        is_assumed = main not in pantry.defining(dish)
        candidates += [row for row in before if _is_filling(row, dish, is_assumed, pantry)]
        candidates += [row for row in after if pantry.is_a(row, "meat substitute")]
        no_topping = [row for row in after[:1] if is_assumed and pantry.entries[row]["group"] != "cheese"]
        served_with = after if plate.diet else no_topping
        candidates += [
            row for row in served_with if _is_a(row, "meatless main", pantry) or pantry.is_a(row, "stuffing")
        ]
    return next(iter(candidates), None)


def _is_filling(row: int, dish: int, is_assumed: bool, pantry: Pantry) -> bool:
    """Whether a dish is made of a food named before it, as a halloumi burger is and a cheese burger is not."""
    if "cheese" in pantry.tags(row) and pantry.entries[dish]["kind"] == "form":
        return not pantry.is_a(dish, "topped with cheese") or _is_a(row, "meatless main", pantry)
    is_plain = _is_a(row, "meatless main", pantry) or pantry.is_a(row, "replaces meat")
    return is_plain or (is_assumed and pantry.is_a(row, "replaces assumed meat"))


def _displaced(dish: int, others: Sequence[Item], plate: Plate, pantry: Pantry) -> set[int]:
    """The ingredients of a dish that give way to the plate's other foods. None that its name has in it does."""
    entry, defining = pantry.entries[dish], pantry.defining(dish)
    parts = {part for part, _ in entry["parts"]}
    leading = [other.row for other in others if other.weight >= _LEADING * pantry.prominence(other.row)]
    kinds = {pantry.entries[row]["kind"] for row in leading} - SETTINGS
    meats = {part for part in parts if pantry.is_meat_or_fish(part)}
    extras = {part for part in parts - meats if part not in defining and not pantry.is_a(part, "seasoning")}
    gone = set()
    if any(pantry.entries[row]["group"] == "fruit" for row in leading):
        gone |= {part for part in parts if pantry.entries[part]["group"] == "fruit"}
    if any(pantry.is_meat_or_fish(row) and not pantry.is_a(row, "seasons meat") for row in leading):
        gone |= {part for part in meats if entry["kind"] != "main" or "charcuterie" not in pantry.tags(part)}
    if pantry.main(dish) not in defining and any(pantry.is_meat_or_fish(other.row) for other in others):
        gone |= meats.difference(defining)
    if any(pantry.is_a(other.row, "fresh meat") for other in others if other.weight >= _IN_ITS_PLACE):
        gone |= {part for part in meats if part == pantry.main(dish) and pantry.is_a(part, "fresh meat")}
    if entry["kind"] == "form" and "ingredient" in kinds:
        gone |= extras
    elif entry["kind"] == "occasion" and kinds:
        gone |= meats
    elif entry["kind"] == "cuisine" and any(pantry.entries[other.row]["kind"] not in SETTINGS for other in others):
        gone |= {part for part in parts if pantry.entries[part]["animal"]}
        if kinds:  # It seasons a plain food, and adds nothing to a named dish.
            gone |= extras if kinds <= {"ingredient", "form"} else parts
    return gone.difference(pantry.spelt_out(dish, plate.called.get(dish, "")))


def _names_meat(name: str, pantry: Pantry) -> bool:
    return any((row := pantry.food([word])) is not None and pantry.is_meat_or_fish(row) for word in name.split())


def _is_a(row: int, kind: str, pantry: Pantry) -> bool:
    """By a food's name or family alone, for a kind that lists "vegetable" and does not mean the whole group."""
    return not tags_for(kind).isdisjoint((pantry.names[row], pantry.entries[row]["family"]))
