"""The grammar of a dish: from its pieces to the foods on each plate, how much each counts, and how they are changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf

from winegraph.food.dessert import with_sweet_truffles
from winegraph.food.order import Item, Plate
from winegraph.food.pantry import PROTEINS, Modifier, Pantry
from winegraph.food.pieces import WRAPPINGS, Piece

# Weights, where a meat has 1.
_GARNISH = 0.55
"""What follows "with" or a comma counts for this much."""
_LATE_MAIN = 0.8
"""A steak is the main thing on a plate wherever the menu lists it, and then counts for this much."""
_CENTREPIECE, _MAIN = 0.9, 0.7
"""The prominence of a food that can be a late main thing, and of one that makes the plate need no other."""
_SAUCE, _SAUCE_GAIN = 0.45, 3
_TRACE = 0.08
"""The duck in duck-fat potatoes."""
_MANNER = 0.6
"""The part of its weight that beef Wellington has in a salmon Wellington."""
_FILLING = 0.5
"""The least that the garlic weighs in a garlic soup, and the onion in an onion tart."""
_FILLINGS = ("vegetable", "pulse", "cheese", "potato", "corn")
_BESIDE_THE_LEAD = 0.8
"""The most that a garnish weighs, as a part of the food that it is served with."""
_LEAST_LEAD = 0.3
_LEADS = ("vegetable", "pulse", "cheese", "egg", "fungus", "charcuterie", "fish")
"""Foods that may weigh little and still be what a plate is about, as a starch never is."""
_DEGREES = {"more": 1.5, "less": 0.5, "hardly": 0.5}
_CHANGES = ("method", "taste", "meatless")
_JUICES = ("stock", "brown sauce")
_DENIALS = ("not", "non")
"""These deny the very next word. The other words for "without" reach past it: "without fried onions"."""
_CLAUSE_ENDS = ("mark", "plus", "with", "or", "without", "instead", "and")
_LONGEST_CLAUSE = 8
_LONGEST_LIST = 30


def role_of(piece: Piece, pantry: Pantry) -> str:
    """A modifier's role, or one of "food", "plus", "mark" and "and". It is empty for any other word."""
    if piece.value is not None:
        return "food" if piece.value >= 0 else pantry.modifiers[~piece.value]["role"]
    if piece.words.isalpha():
        return "and" if piece.words == "and" else ""
    return "plus" if piece.words == "+" else "mark"


def foods_ahead(pieces: Sequence[Piece], at: int, pantry: Pantry) -> Iterator[int]:
    """The rows of the foods that the piece at this place stands before, in its own clause."""
    for piece in pieces[at + 1 : at + _LONGEST_CLAUSE]:
        if role_of(piece, pantry) in _CLAUSE_ENDS:
            return
        if piece.value is not None and piece.value >= 0:
            yield piece.value


def plates_of(pieces: Sequence[Piece], pantry: Pantry) -> list[Plate]:
    """The plates that the pieces describe. One that names no food has no items."""
    pieces = _fillings_first(pieces, pantry)
    waiter = _Waiter([_before_food(pieces, at, pantry) for at in range(len(pieces))], pantry)
    for at in range(len(pieces)):
        waiter.hear(at)
    return [_in_company(with_sweet_truffles(plate, pantry), pantry) for plate in waiter.plates]


def implied(plate: Plate) -> Plate:
    """ "Something spicy" and "a roast" name no food, and still say enough."""
    for position, (modifier, strength) in enumerate(plate.changes):
        if modifier["alone"] is not None and strength > 0:
            others = plate.changes[:position] + plate.changes[position + 1 :]
            return Plate([Item(modifier["alone"], 1.0)], others, plate.without)
    return plate


@dataclass
class _Waiter:
    """Takes an order down, piece by piece."""

    pieces: list[Piece]
    pantry: Pantry
    plates: list[Plate] = field(default_factory=lambda: [Plate()])
    clause: float = 1.0
    """How much a food counts here."""
    degree: str = ""
    """The role of a word such as "extra" that awaits its food or taste."""
    negation: int | None = None
    """The place of the "without" that is in force."""
    previous: str = ""
    """What the last piece did: "added" or "left out" a food, "changed" the plate, or nothing."""
    previous_tags: frozenset[str] = frozenset()

    @property
    def plate(self) -> Plate:
        return self.plates[-1]

    def hear(self, at: int) -> None:
        piece = self.pieces[at]
        role = role_of(piece, self.pantry)
        done, tags = "", frozenset[str]()
        if piece.value is not None and role == "food":
            done = self._food(piece, piece.value)
            if done == "added":
                tags = self.pantry.tags(self.plate.items[-1].row)
        elif piece.value is not None and role in _CHANGES:
            modifier = self.pantry.modifiers[~piece.value]
            self._change(modifier, at)
            done, tags = "changed", frozenset({modifier["name"]})
        elif role in ("free", "sauce", "trace"):
            if self.previous == "added":
                self._revise(role)
        else:
            self._join(role, at)
        self.previous, self.previous_tags = done, tags

    def _join(self, role: str, at: int) -> None:
        """A word or mark that says how what follows stands to what went before."""
        choice = role == "or" and self.negation is None and self.clause == 1 and bool(self.plate.items)
        if role == "plus" or choice:
            self.plates.append(Plate())
            self.clause, self.negation = 1.0, None
        elif role in ("mark", "with"):
            self.clause, self.degree = _GARNISH if self.plate.items else 1.0, ""
            if not self._list_goes_on(at):
                self.negation = None
        elif role in ("without", "instead"):
            self.negation = at
            if role == "instead" and self.plate.items:
                row = self.plate.items[-1].row
                self.plate.items[-1] = Item(row, self.pantry.entries[row]["prominence"])
        elif role in _DEGREES:
            self.degree = role
        elif self.pieces[at].words in ("for", "but"):
            self.negation = None

    def _list_goes_on(self, at: int) -> bool:
        """Whether this is a comma inside "without cheese, bacon or onion", and not that of "steak, no sauce, chips"."""
        if self.negation is None or self.pieces[at].words != "," or not self.plate.without:
            return False
        if self.negation > 0 and self.pieces[self.negation - 1].words != ",":
            return True
        for piece in self.pieces[at + 1 : at + _LONGEST_LIST]:
            role = role_of(piece, self.pantry)
            if role in _CLAUSE_ENDS and piece.words != ",":
                return role == "or"
        return False

    def _food(self, piece: Piece, row: int) -> str:
        degree, self.degree = _DEGREES.get(self.degree, 1.0), ""
        if self.previous == "left out":  # "Non-dairy cream" is still cream.
            self.negation = None
        if self.negation is not None:
            self.plate.without.append(row)
            return "left out"
        meant = _after(row, self.previous_tags, self.pantry)
        if meant is None:
            return ""
        entry = self.pantry.entries[meant]
        if entry["family"] in _JUICES and "protein" in self.previous_tags and self._has_main(self.plate.items[:-1]):
            self._revise("trace")
        if piece.words in WRAPPINGS and self._is_meatless_filling():
            self.plate.without += [part for part, _ in entry["parts"] if "protein" in self.pantry.tags(part)]
        late = self.clause < 1 and entry["prominence"] >= _CENTREPIECE and not self._has_main(self.plate.items)
        weight = (_LATE_MAIN if late else self.clause) * degree * (_MANNER if piece.manner else 1)
        if self.clause == 1 and entry["kind"] == "form" and not self._has_main(self.plate.items):
            self.plate.items = [self._as_filling(item) for item in self.plate.items]
        most = self._most_for_garnish() if self.clause < 1 and not late and entry["group"] not in PROTEINS else inf
        for each in [*self.pantry.forgotten(meant), meant]:
            self.plate.items.append(Item(each, min(self.pantry.entries[each]["prominence"] * weight, most * degree)))
        self.plate.called.setdefault(meant, piece.words)
        return "added"

    def _is_meatless_filling(self) -> bool:
        """Whether the last word named a vegetable or the like, and no meat came before it."""
        has_meat = any("protein" in self.pantry.tags(item.row) for item in self.plate.items)
        return not has_meat and not self.previous_tags.isdisjoint({*_FILLINGS, "fungus", "nut"})

    def _as_filling(self, item: Item) -> Item:
        """A food named before a soup or a tart is what that is made of, and no seasoning."""
        if self.pantry.tags(item.row).isdisjoint(_FILLINGS):
            return item
        return Item(item.row, max(item.weight, _FILLING))

    def _most_for_garnish(self) -> float:
        """The quince beside a cheese never outweighs it."""
        if not self.plate.items or self.pantry.tags(self.plate.items[0].row).isdisjoint(_LEADS):
            return inf
        return _BESIDE_THE_LEAD * max(_LEAST_LEAD, *(item.weight for item in self.plate.items))

    def _has_main(self, items: Sequence[Item]) -> bool:
        return any(self.pantry.entries[item.row]["prominence"] >= _MAIN for item in items)

    def _change(self, modifier: Modifier, at: int) -> None:
        degree, self.degree = self.degree, ""
        food = next(foods_ahead(self.pieces, at, self.pantry), None)
        if self.negation is not None:
            if food is not None and self.plate.items and self.pieces[self.negation].words not in _DENIALS:
                return
            strength, self.negation = -1.0, None
        elif degree == "hardly":
            strength = -_DEGREES[degree]
        else:
            strength = self.clause * _DEGREES.get(degree, 1.0)
            if food is not None and self.clause < 1 and self._has_main(self.plate.items):
                # Crispy shallots do not make a fried dish.
                strength *= min(self.pantry.entries[food]["prominence"] / _MAIN, 1)
        self.plate.changes.append((modifier, strength))

    def _revise(self, role: str) -> None:
        """The food just named turns out to be absent ("nut-free"), a sauce, or a trace."""
        row, weight = self.plate.items.pop()
        entry = self.pantry.entries[row]
        if role == "free":
            self.plate.without.append(row)
        elif role == "trace":
            self.plate.items.append(Item(row, min(weight, _TRACE) if self._is_aside() else weight))
        elif entry["group"] in PROTEINS:
            # In a sauce, lobster counts for less than as a lobster, and mustard for more than as a garnish.
            self.plate.items.append(Item(row, min(weight, _SAUCE)))
        else:
            self.plate.items.append(Item(row, max(weight, min(_SAUCE, _SAUCE_GAIN * entry["prominence"]))))

    def _is_aside(self) -> bool:
        """Whether the text names another food, beside which this one can be a trace."""
        return len({piece.value for piece in self.pieces if piece.value is not None and piece.value >= 0}) > 1


def _fillings_first(pieces: Sequence[Piece], pantry: Pantry) -> list[Piece]:
    """With "skewer of halloumi" as "halloumi skewer"."""
    turned = list(pieces)
    for at in reversed(range(len(pieces) - 2)):
        form, joint, filling = pieces[at : at + 3]
        if joint.words not in ("of", "de", "di") or form.value is None or filling.value is None:
            continue
        are_foods = form.value >= 0 and filling.value >= 0
        if are_foods and pantry.entries[form.value]["kind"] == "form" and "cheese" in pantry.tags(filling.value):
            turned[at : at + 3] = [filling, form]
    return turned


def _before_food(pieces: Sequence[Piece], at: int, pantry: Pantry) -> Piece:
    """What a word means before another food: "Irish" is only where oysters are from, and goat's curd has no goat."""
    piece = pieces[at]
    for sense in pantry.senses_before.get(piece.words, ()):
        food = next(foods_ahead(pieces, at, pantry), None)
        if food is not None and not pantry.tags(food).isdisjoint(sense.get("before", ())):
            return Piece(sense["becomes"], piece.words.replace(" ", ""))
    return piece


def _after(row: int, before: frozenset[str], pantry: Pantry) -> int | None:
    """What a food means straight after another word. None where it is only a cut, as in "tuna steak"."""
    if before:
        for sense in pantry.senses:
            if pantry.names[row] in sense["foods"] and not before.isdisjoint(sense["after"]):
                return sense["becomes"]
    return row


def _in_company(plate: Plate, pantry: Pantry) -> Plate:
    """With each food in the sense that the rest of the plate gives it: beside cherries, a pie is sweet."""
    company = frozenset().union(*(pantry.tags(item.row) for item in plate.items))
    for sense in pantry.senses:
        becomes = sense["becomes"]
        if becomes is not None and not company.isdisjoint(sense["beside"]) and company.isdisjoint(sense["unless"]):
            for position, (row, _) in enumerate(plate.items):
                if pantry.names[row] in sense["foods"] or plate.called.get(row) in sense["foods"]:
                    plate.items[position] = Item(becomes, pantry.entries[becomes]["prominence"])
    return plate
