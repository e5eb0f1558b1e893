"""Prices whose sizes are single letters, as in "G 9 | B 34", "8g/30b" and "S 5.5 M 7 L 9 B 26"."""

import re

from winegraph.documents.lines import Cell
from winegraph.quantity import currencies

# Glass, verre, copa or calice; small, medium and large; bottle.
_SIZES = {"g": "glass", "v": "glass", "c": "glass", "s": "125ml", "m": "175ml", "l": "250ml", "b": "bottle"}
_AMOUNT = rf"(?:{currencies.SIGN} ?)?\d{{1,4}}(?:[.,]\d\d?)?(?: ?{currencies.SIGN})?"
_GAP = r"[ /|·•,–-]{1,4}"
_LETTER_FIRST = rf"(?:[gvcsml][.:]? ?{_AMOUNT}{_GAP}){{1,3}}b[.:]? ?{_AMOUNT}"
_LETTER_LAST = rf"(?:{_AMOUNT} ?[gvc]\.?{_GAP}){_AMOUNT} ?b\.?"
_SHORTHAND = re.compile(rf"(?i)(?<![\w.,])(?:{_LETTER_FIRST}|{_LETTER_LAST})\s*$")
_LETTER = re.compile(r"(?i)([a-z])[.:]?")


def spelt_out(cell: Cell) -> Cell:
    """A letter alone may mean anything, so only a glass's followed by a bottle's is read, at the end of a cell."""
    *others, last = cell.spans
    if not (found := _SHORTHAND.search(last.text)):
        return cell
    prices = _LETTER.sub(lambda letter: f" {_SIZES.get(letter[1].lower(), letter[1])} ", found[0])
    return Cell((*others, last._replace(text=last.text[: found.start()] + " ".join(prices.split()))))
