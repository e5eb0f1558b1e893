"""What tells the part that a line plays in a list or a menu, measured against the document's own habits."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median
from typing import Protocol

from winegraph.documents.lines import Span, Style
from winegraph.lists import wording
from winegraph.lists.layout.figures import Parted
from winegraph.quantity.scanner import PRICE, SIZE
from winegraph.quantity.stock import NONE_LEFT, absence_heading
from winegraph.quantity.years import year_in
from winegraph.text import plain

# How much each thing makes text stand out.
_FOR_SIZE = 8.0  # times the logarithm of the size
_FOR_BOLD, _FOR_CAPITALS, _FOR_ITALIC = 1.0, 0.7, -0.7
_FOR_LEVEL = (0.0, 7.0, 6.0, 5.0, 4.0, 3.0, 2.0)
NOTICEABLE = 0.5
"""The least difference in prominence that a reader would take as meant."""

_MOSTLY = 0.7
_FEW = 3  # lines or words
_PHOTO_STEP = 1.3  # Sizes measured in a picture are only known to within this ratio.
_NAMES_ALIKE = 0.6  # the share of the names that stand out equally
_TYPICAL_NAME = 0.75  # Failing that, a name's rank by prominence, as a share of the number of entries.
_LINES_TO_A_PRICE = 8  # With more, prices do not tell how many entries there are.
_WIDER_GAP = 0.25  # in heights of the type
_GAPS_NEAR, _PRICES_NEAR = 3, 6  # how many lines either way a line is compared with
_LONGEST_CARD = 12  # lines
_FULL, _FULL_BEFORE_PRICE = 0.85, 0.6  # of the widest line of its column
_SHORTEST_UNFINISHED, _SHORTEST_WRAPPED, _SHORTEST_PROSE = 12, 24, 45  # characters
_NUMBER_FIRST = re.compile(r"[#('’~]?(?:[A-Z]?\d{1,4}|NV\b)(?![\d%]|[.,]\d)")


class Subject(Protocol):
    """What a kind of document knows of its own words."""

    def heads(self, text: str) -> bool:
        """Whether a text can only be a heading."""

    def may_head(self, text: str) -> bool:
        """Whether a text is as likely to be a heading as a name."""

    def are_rivals(self, one: str, other: str) -> bool:
        """Whether two texts cannot be about the same thing."""

    def prose(self, text: str) -> float:
        """From 0 to 1: how much more a text reads like a description than like a name."""


@dataclass(slots=True)
class Clues:
    """What is known of one line, by itself and beside the others. `features` turns it into the tagger's input."""

    parted: Parted
    words: str
    look: tuple[Style, bool]
    """Its style, and whether it is in capitals."""
    prominence: float
    priced: bool
    has_amount: bool
    """It has a price in figures, and not only something in place of one."""
    dated: bool
    heads: bool
    may_head: bool
    prose: float
    lead: float = 0.0
    """How much more it stands out than the names of entries do."""
    common_look: bool = False
    """Its look is used about once an entry or more, in a document that has other looks."""
    prices_near: float = 0.0
    """From 0 to 1: how surely an entry here would have a price."""
    apart: bool = False
    """There is more space above it than is usual."""
    close: bool = False
    """There is less."""
    in_card: bool = False
    """It and the line above are in a small block that has one price."""
    runs_on: bool = False
    """The line above stops in mid-phrase."""
    after_full: bool = False
    """The line above had no room for its first word."""
    in_paragraph: bool = False
    """It and the line above are prose."""
    rival: bool = False
    """It and the line above look like names, and are about different things."""
    in_series: bool = False
    """It and the line above or below each have words and a price, and they look alike."""
    in_dated_series: bool = False
    """They each have words and a vintage."""
    repeats_price: bool = False
    """Its prices are those of the last priced line of its card, as where a page has them twice."""
    in_like_block: bool = False
    """It and the line above are in a small block that has as many lines as most."""
    usual_lines: int = 0
    """How many lines most often lie from one price of its document to the next, or 0 if that varies."""
    usual_price_line: int = -1
    """How many lines most often lie between a heading and the next price."""
    in_pairs: bool = False
    """In its document, a priced line nearly always has an unpriced one with it."""
    uniform: bool = False
    """Nearly all the lines of its document look alike."""
    look_heads: float = 0.0
    """The share of the other lines with its look whose words can only be a heading."""
    look_priced: float = 0.0
    """The share of them that have a price."""
    numbering: int = 0
    """Where entries start with a number, 1 if it does and -1 if it does not."""
    all_small: bool = False
    """Most lines of its document start with a small letter."""
    is_centred: bool = False
    among_prose: bool = False
    """Its document has no prices, and is mostly prose with names of several words."""

    @property
    def text(self) -> str:
        """All of the line, with its figures."""
        return self.parted.line.text

    @property
    def names_section(self) -> bool:
        """Whether its words are as general as "Reds" or "Starters", so that it may be a heading even with a price."""
        return self.heads and wording.says(self.words, "many wines", "course")

    @property
    def must_head(self) -> bool:
        """Whether it is a heading such as "Wish list" or "Half bottles", which no weight may overrule."""
        if not self.words:
            return self.names_sizes and plain(self.text) in wording.phrases("many bottles")
        return self.heads and not self.priced and bool(absence_heading(self.words))

    @property
    def names_sizes(self) -> bool:
        """Whether it says what sizes the prices below it are for."""
        return not self.priced and not self.dated and bool(self.parted.of_kind(SIZE))


def clues_of(lines: Sequence[Parted], subject: Subject) -> list[Clues]:
    spans = [first_words(line) for line in lines]
    usual_size = median(span.style.size for span in spans)
    clues = [_own_clues(line, span, subject, usual_size) for line, span in zip(lines, spans, strict=True)]
    for above, line in pairwise(clues):
        _note_paragraph(above, line)
    _note_habits(clues)
    _note_gaps(clues)
    for above, line in pairwise(clues):
        _note_sold_out(above, line)
    blocks = [list(group) for _, group in groupby(clues, key=lambda each: each.parted.line.block)]
    usual_block = _usual([len(block) for block in blocks if len(block) > 1])
    for block in blocks:
        for each in block[1:]:
            each.in_like_block = len(block) == usual_block <= _LONGEST_CARD
        if block[0].parted.line.bottom != block[0].parted.line.top:
            _note_full_lines(block)
        else:
            _note_card(block, is_whole_document=len(block) == len(clues))
    for above, line in pairwise(clues):
        _note_neighbours(above, line, subject)
    return clues


def first_words(parted: Parted) -> Span:
    spans = [span for cell in parted.cells or parted.line.cells for span in cell.spans]
    return next((span for span in spans if any(map(str.isalpha, span.text))), spans[0])


def prominence(span: Span) -> float:
    """How much some text stands out. Only the difference between two texts of a document has a meaning."""
    style = span.style
    by_size = _FOR_LEVEL[style.level] + (_FOR_SIZE * math.log(style.size) if style.size > 0 else 0)
    return by_size + (_FOR_BOLD * style.bold + _FOR_ITALIC * style.italic + _FOR_CAPITALS * _in_capitals(span.text))


def is_further_size(line: Clues, above: Clues) -> bool:
    """Whether a line that is plainer than one above it gives the price of another size."""
    if line.prominence > above.prominence - NOTICEABLE:
        return False
    own, others = ({figure.text for figure in each.parted.of_kind(SIZE)} for each in (line, above))
    return bool(own and others) and own.isdisjoint(others)


def _in_capitals(text: str) -> bool:
    letters = sum(map(str.isalpha, text))
    return letters > 1 and sum(map(str.isupper, text)) >= _MOSTLY * letters


def _own_clues(line: Parted, span: Span, subject: Subject, usual_size: float) -> Clues:
    """What a line tells by itself. `span` has its first words."""
    size, words, has_amount = span.style.size, line.words, bool(line.of_kind(PRICE))
    priced = has_amount or line.priced
    if line.line.confidence < 1 and size > 0 and usual_size > 0:
        size = usual_size * _PHOTO_STEP ** round(math.log(size / usual_size, _PHOTO_STEP))
    if (rounded := round(size * 2) / 2) != span.style.size:
        span = span._replace(style=span.style._replace(size=rounded))
    dated = bool(line.vintage or year_in(words))
    may_be_heading = bool(words) and (not dated or bool(absence_heading(line.line.text)))
    heads = may_be_heading and subject.heads(words)
    may_head = may_be_heading and not priced and subject.may_head(words)
    look = (span.style, _in_capitals(span.text))
    return Clues(line, words, look, prominence(span), priced, has_amount, dated, heads, may_head, subject.prose(words))


def _note_paragraph(above: Clues, line: Clues) -> None:
    """A sentence that fills its line goes on in the next, unless that has the marks of an entry."""
    if above.prose < 1 or above.priced or above.parted.line.block != line.parted.line.block:
        return
    unfinished = len(above.words) > _SHORTEST_PROSE and not above.text.endswith((".", "!", ")", '"'))
    marked = line.priced or line.dated or line.heads or " - " in line.words
    if unfinished and line.words and not marked and abs(line.prominence - above.prominence) < NOTICEABLE:
        line.prose = 1
    line.in_paragraph = line.prose == 1


def _note_habits(clues: list[Clues]) -> None:
    """What the whole document tells: how its names look, how many lines an entry takes, and where prices are due."""
    worded = [each for each in clues if each.words]
    if not worded:
        return
    prices = clues[0].priced + sum(_is_another_price(above, line) for above, line in pairwise(clues))
    has_prices = prices * _LINES_TO_A_PRICE >= len(worded)
    possible_names = [each.prominence for each in worded if each.priced or not (each.heads or each.prose)] or [0.0]
    entries = prices if has_prices else len(possible_names) / 2
    of_names = _prominence_of_names(possible_names, entries)

    looks = Counter(each.look for each in worded)
    uniform = max(looks.values()) >= _MOSTLY * sum(not each.heads for each in worded)
    unpriced_lines = sum(not (each.priced or each.heads or (uniform and each.prose == 1)) for each in worded)
    in_pairs = has_prices and prices > 1 and unpriced_lines >= _MOSTLY * prices
    long_names = sum(not each.prose and len(each.words.split()) > _FEW for each in worded)
    prose_lines = sum(each.prose == 1 for each in worded)
    mostly_prose = prose_lines > long_names >= _FEW
    for each in clues:
        each.lead = each.prominence - of_names
        is_common = looks[each.look] >= max(_MOSTLY * entries, _FEW)
        each.common_look = is_common and not uniform and each.lead < NOTICEABLE
        each.uniform, each.in_pairs, each.among_prose = uniform, in_pairs, mostly_prose and not has_prices
    if has_prices:
        _note_prices_near(clues)
        _note_rhythm(clues)
    _note_looks(worded)
    _note_starts(worded, entries)


def _usual(values: Sequence[int], otherwise: int = 0) -> int:
    """The value that most of them have, if one does."""
    value, times = Counter(values).most_common(1)[0] if values else (0, 0)
    return value if times > max(len(values) / 2, 1) else otherwise


def _note_rhythm(clues: list[Clues]) -> None:
    prices = [at for at, pair in enumerate(pairwise(clues), 1) if _is_another_price(*pair)]
    lines = _usual([sum(not each.heads for each in clues[before:after]) for before, after in pairwise(prices)])
    headings = [at for at, each in enumerate(clues) if each.heads and not each.priced and prices and at < prices[-1]]
    price_line = _usual([prices[bisect_right(prices, at)] - at - 1 for at in headings], otherwise=-1)
    for each in clues:
        each.usual_lines, each.usual_price_line = lines, price_line


def _note_looks(lines: list[Clues]) -> None:
    looks = Counter(each.look for each in lines)
    heading = Counter(each.look for each in lines if each.heads and not each.priced)
    priced = Counter(each.look for each in lines if each.priced)
    for each in lines:
        each.look_heads = math.sqrt((heading[each.look] - (each.heads and not each.priced)) / looks[each.look])
        each.look_priced = 0 if each.uniform else priced[each.look] / looks[each.look]


def _note_starts(lines: list[Clues], entries: float) -> None:
    numbered = [bool(_NUMBER_FIRST.match(each.text)) for each in lines]
    are_numbered = sum(numbered) >= max(_MOSTLY * entries, _FEW)
    all_small = sum(each.words[0].islower() for each in lines) > _MOSTLY * len(lines)
    for each, has_number in zip(lines, numbered, strict=True):
        each.numbering, each.all_small = are_numbered * (1 if has_number else -1), all_small


def _is_another_price(above: Clues, line: Clues) -> bool:
    """Whether a line has a price that is likely to be of another entry than the line above."""
    of_same_entry = above.priced and (not line.words or is_further_size(line, above))
    return line.priced and not of_same_entry


def _prominence_of_names(prominences: list[float], entries: float) -> float:
    """How much names stand out: the greatest prominence that about as many lines have as there are entries."""
    ranked = sorted(prominences, reverse=True)
    enough = max(round(_NAMES_ALIKE * entries), 2 if entries >= 2 else 1)
    for first, last in zip(ranked, ranked[enough - 1 :], strict=False):
        if first - last < NOTICEABLE and (enough > 1 or first == ranked[len(ranked) // 2]):
            return last
    return ranked[min(int(_TYPICAL_NAME * entries), len(ranked) - 1)]


def _note_prices_near(clues: list[Clues]) -> None:
    """Two prices near a line make one due. A section with none, such as a set menu's, lacks none."""
    priced = [each.priced for each in clues]
    sections = [at for at, each in enumerate(clues) if each.heads and not each.common_look]
    for start, stop in pairwise([0, *sections, len(clues)]):
        if stop - start <= _FEW + 1 or any(priced[start:stop]):
            for at in range(start, stop):
                clues[at].prices_near = min(sum(priced[max(at - _PRICES_NEAR, 0) : at + _PRICES_NEAR + 1]) / 2, 1)


def _note_gaps(clues: list[Clues]) -> None:
    lines = [each.parted.line for each in clues]
    gaps = {
        at: line.top - above.bottom
        for at, (above, line) in enumerate(pairwise(lines), 1)
        if line.bottom != line.top and line.block == above.block
    }
    for at, gap in gaps.items():
        widest_near = max(gaps.get(other, gap) for other in range(at - _GAPS_NEAR, at + _GAPS_NEAR + 1))
        narrowest_beside = min(gaps.get(at - 1, gap), gaps.get(at + 1, gap))
        margin = _WIDER_GAP * (lines[at].bottom - lines[at].top)
        clues[at].apart = gap > narrowest_beside + margin
        clues[at].close = gap < widest_near - margin and not clues[at].apart


def _note_sold_out(above: Clues, line: Clues) -> None:
    """On a line of its own, "Sold out" is about the entry above, unless it looks like the heading of a section."""
    if not line.heads or line.lead >= NOTICEABLE or absence_heading(line.words) != NONE_LEFT:
        return
    in_same_block = above.parted.line.block == line.parted.line.block
    ends_entry = in_same_block and (line.in_pairs or above.has_amount) and not line.text.endswith(":")
    if ends_entry or not line.uniform:
        line.parted = line.parted._replace(cells=(), words="", absence=NONE_LEFT)
        line.words, line.priced, line.heads = "", True, False


def _note_full_lines(column: list[Clues]) -> None:
    widths = [each.parted.cells[0].right - each.parted.cells[0].left if each.words else 0 for each in column]
    widest = max(widths)
    lefts = Counter(round(each.parted.line.cells[0].left) for each in column)
    for each in column:
        each.is_centred = len(lefts) > _MOSTLY * len(column)
    for (above, line), width in zip(pairwise(column), widths, strict=False):
        if len(above.words) >= _SHORTEST_WRAPPED and not above.priced:
            next_word = width * (len(line.words.partition(" ")[0]) + 1) / len(above.words)
            line.after_full = width + next_word > (_FULL_BEFORE_PRICE if line.priced else _FULL) * widest


def _note_card(block: list[Clues], is_whole_document: bool) -> None:
    """Note whether a paragraph or a web page's block, whose lines have no positions, is one entry's card."""
    block[0].apart = True
    is_small = len(block) <= _LONGEST_CARD and not is_whole_document
    priced = [each for each in block if each.priced]
    for above, line in pairwise(priced if is_small else ()):
        line.repeats_price = _amounts(line) == _amounts(above) and not line.words
    if is_small and priced and sum(bool(each.words) for each in priced) <= 1:
        for each in block[1:]:
            each.in_card = True


def _amounts(line: Clues) -> list[float]:
    return [figure.value for figure in line.parted.of_kind(PRICE)]


def _note_neighbours(above: Clues, line: Clues, subject: Subject) -> None:
    line.runs_on = _stops_in_mid_phrase(above)
    if above.look != line.look or not (above.words and line.words):
        return
    if above.priced and line.priced:
        above.in_series = line.in_series = True
    if above.dated and line.dated and not (above.prose or line.prose):
        above.in_dated_series = line.in_dated_series = True
    if not (above.priced or above.prose or line.prose):
        line.rival = subject.are_rivals(above.words, line.words)


def _stops_in_mid_phrase(line: Clues) -> bool:
    text = line.text
    if line.has_amount:
        return text.endswith(("|", "/"))
    last = text.rpartition(" ")[2]
    is_word = last.isalpha() and (len(last) > 1 or last.islower())
    ends_in_joining_word = is_word and plain(last) in wording.phrases("joining")
    return text.endswith((",", "&", " -", " –")) or (ends_in_joining_word and len(text) >= _SHORTEST_UNFINISHED)
