"""Telling a photo of one bottle from one of a list, and making one entry of it."""

from collections import Counter
from collections.abc import Callable, Sequence

from winegraph.documents import Sheet
from winegraph.documents.lines import Line
from winegraph.documents.sheets import Row
from winegraph.lists.entry import Entry
from winegraph.lists.goods import unknown_words
from winegraph.lists.label import words
from winegraph.lists.label.figures import strengths, vintages
from winegraph.lists.label.pieces import (
    APPELLATION,
    BOTTLER,
    NAME,
    ORIGIN,
    PROSE,
    SMALL_PRINT,
    Piece,
    in_the_middle,
    is_sentence,
    pieces_of,
)
from winegraph.lists.label.reading import COLOURS, BottleReader, are_related
from winegraph.lists.lots import Skipped
from winegraph.quantity.scanner import PRICE, scan
from winegraph.text.doubt import LIKELY, Doubt
from winegraph.wine.atlas import Atlas
from winegraph.wine.names import Names
from winegraph.wine.stated import mentioned
from winegraph.wine.words import label_words, split_label

_COLOUR_UNTOLD = "The label does not tell the colour, so that is a guess."

_MOST_BOXES = 80
_MOST_PRICED = 2  # lines, such as a shelf's tickets
_LONGEST_PRICE = 7  # characters
_MOST_NAMES = 10  # pieces of a label with no small print. Each kind of that allows so many more.
_BESIDE_A_FIGURE = 3  # words, as in "alcohol 12% by volume"
_EDGE = 0.4  # of the picture's width, from its centre
_MOST_FOODS = 1  # pieces that name one, on a label with no small print


class Label:
    """A sheet that is one bottle's label. It gives its entry as a table gives its own."""

    def __init__(self, sheet: Sheet, atlas: Atlas, names: Names) -> None:
        self.rows, self._read = sheet.rows[:1], BottleReader(atlas, names).read(sheet.boxes)

    def entries(self, rows: Sequence[Row]) -> list[Entry | Skipped]:
        read = self._read
        doubt = Doubt(LIKELY, () if read.tells_colour else (_COLOUR_UNTOLD,))
        return [Entry(row.number, read.name, read.strength, page=1, doubt=doubt, size=read.size) for row in rows]


def is_label(sheet: Sheet, atlas: Atlas, load_names: Callable[[], Names]) -> bool:
    """Whether a photo is of one bottle. A list has prices, or several wines in like type, and no legal small print."""
    if not 0 < len(sheet.boxes) <= _MOST_BOXES or len(priced := list(filter(_is_priced, sheet.lines))) > _MOST_PRICED:
        return False
    names = load_names()
    seen = pieces_of(sheet.boxes, BottleReader(atlas, names).proofreader)
    pieces = in_the_middle(seen)
    if not (marks := _marks(pieces, atlas)):  # What stands beside the middle may then be a list's other column.
        pieces = [each for each in seen if (each.off_centre or 0) < _EDGE]
    if len(priced) > marks or sum(bool(mentioned(line.text, atlas).places) for line in priced) > 1:
        return False
    prose = [each for each in pieces if each.role == PROSE]
    titles = [each for each in pieces if each.role == NAME]
    if not marks:  # A list's long entries pass for prose.
        titles += [each for each in prose if not is_sentence(each.text)]
        foods = sum(not names.edible.isdisjoint(unknown_words(each.text, atlas)) for each in titles)
        is_headed = any(words.found(each.text, "list") for each in pieces if not is_sentence(each.text))
        if foods > _MOST_FOODS or is_headed or _count_places(prose, atlas) > 1:
            return False
    wines = max((_count_wines(list(filter(each.is_like, titles)), atlas) for each in titles), default=0)
    appellations = _count_places([each for each in pieces if each.role == APPELLATION], atlas)
    return wines <= 1 + marks and appellations <= 1 + (marks > 1) and len(titles) <= _MOST_NAMES * (1 + marks)


def _is_priced(line: Line) -> bool:
    """Whether it has money, or words and then a number that stands apart."""
    last = line.cells[-1].text
    stands_apart = len(last) <= _LONGEST_PRICE and [(each.kind, each.text) for each in scan(last)] == [(PRICE, last)]
    has_words = any(map(str.isalpha, line.cells[0].text)) and not words.found(line.text, *SMALL_PRINT, "vintage")
    return (stands_apart and has_words) or any(each.has_currency for each in scan(line.text))


def _marks(pieces: Sequence[Piece], atlas: Atlas) -> int:
    """How many signs of a label there are: an appellation, an origin, a bottler, one strength and one vintage."""
    texts = [each.text for each in pieces if each.role != PROSE]
    marks = sum(any(words.found(text, kind) for text in texts) for kind in (APPELLATION, ORIGIN, BOTTLER))
    for found in (list(filter(strengths, texts)), [piece.text for piece, _ in vintages(pieces)]):
        marks += len(found) == 1 and not atlas.phrases_in(found[0]) and len(label_words(found[0])) <= _BESIDE_A_FIGURE
    return marks


def _count_places(pieces: Sequence[Piece], atlas: Atlas) -> int:
    """How many places are named that do not lie within one another. A style, such as Crémant, is none."""
    places: list[list[str]] = []
    for piece in pieces:
        here = [key for key in mentioned(piece.text, atlas).place_keys if not atlas.places[key]["style"]]
        if here and not any(are_related(here, there, atlas) for there in places):
            places.append(here)
    return len(places)


def _count_wines(pieces: Sequence[Piece], atlas: Atlas) -> int:
    """The fewest wines that these pieces can name: each has one place, one year, one estate and one line of grapes."""
    said = [mentioned(each.text, atlas) for each in pieces]
    named = [piece for piece, each in zip(pieces, said, strict=True) if each.grapes or each.places]
    return max(
        _count_places(pieces, atlas),
        max(Counter(key for each in said for key in {keys[0] for keys in each.places}).values(), default=0),
        sum(bool(each.grapes) for each in said),
        sum(bool(unknown_words(each.text, atlas)) for each in named),
        len({word for each in said for word in each.words if word in COLOURS}),
        len({year for _, year in vintages(pieces)}),
        sum(bool(split_label(each.text).estate and unknown_words(each.text, atlas)) for each in pieces),
    )
