"""What tells the part that a line plays in a list or a menu, measured against the document's own habits."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median
from typing import Protocol

from winegraph.documents.lines import Span, Style
from winegraph.lists import wording
from winegraph.lists.layout.figures import PRICE, SIZE, Parted, year_in
from winegraph.lists.vocabulary import NONE_LEFT, absence_heading
from winegraph.text import plain

# How much each thing makes text stand out.
_FOR_SIZE = 8.0  # times the logarithm of the size
_FOR_BOLD, _FOR_CAPITALS, _FOR_ITALIC = 1.0, 0.7, -0.7
_FOR_LEVEL = (0.0, 7.0, 6.0, 5.0, 4.0, 3.0, 2.0)
NOTICEABLE = 0.5
"""The least difference in prominence that a reader would take as meant."""

_MOSTLY = 0.7
_PHOTO_STEP = 1.3  # Sizes measured in a picture are only known to within this ratio.
_NAMES_AMONG_PRICES = 0.75  # Of as many of the most prominent lines as there are prices, how far down a name is sure.
_NAMES_ALIKE = 0.6  # the share of the names that stand out equally
_FEW_PRICES = 8  # With fewer than one priced line in so many, prices do not tell how many entries there are.
_WIDER_GAP = 0.25  # in heights of the type
_NEAR = 3  # lines either way, among which a gap is wide or narrow
_AROUND = 6  # lines either way, among which prices are expected or not
_LONGEST_CARD = 8
_FULL, _FULL_BEFORE_PRICE = 0.85, 0.6  # of the widest line of its column
_SHORTEST_WRAPPED, _SHORTEST_PROSE = 24, 45  # characters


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
    """Of one line."""

    parted: Parted
    look: tuple[Style, bool]
    """Its style, and whether it is in capitals."""
    prominence: float
    priced: bool
    dated: bool
    heads: bool
    may_head: bool
    prose: float
    lead: float = 0.0
    """How much more it stands out than the names of entries do."""
    common: bool = False
    """Its look is used about once an entry or more, in a document that has other looks."""
    apart: bool = False
    """There is more space above it than is usual."""
    close: bool = False
    """There is less."""
    in_card: bool = False
    """It and the line above are in a small block that has one price."""
    runs_on: bool = False
    """The line above stops in mid-phrase."""
    rival: bool = False
    """It looks like the line above, and is about something else."""
    in_paragraph: bool = False
    """It and the line above are prose."""
    among_prose: bool = False
    """Its document has no prices and is much prose, among which names of several words stand out."""
    after_full: bool = False
    """The line above had no room for its first word."""
    in_series: bool = False
    """It and the line below each have words and a price, and they look alike."""
    prices_near: float = 0.0
    """From 0 to 1: how surely an entry here would have a price."""
    in_pairs: bool = False
    """In its document, a priced line nearly always has an unpriced one with it."""
    uniform: bool = False
    """Nearly all the lines of its document look alike."""

    @property
    def words(self) -> str:
        return self.parted.words

    @property
    def has_amount(self) -> bool:
        return self.priced and bool(self.parted.of_kind(PRICE))

    @property
    def names_sizes(self) -> bool:
        """Whether it says what sizes the prices below it are for."""
        return bool(self.parted.of_kind(SIZE)) and not self.priced and not self.dated


def in_capitals(text: str) -> bool:
    letters = sum(map(str.isalpha, text))
    return letters > 1 and sum(map(str.isupper, text)) >= _MOSTLY * letters


def prominence(span: Span) -> float:
    """How much some text stands out. Only the difference between two texts of a document has a meaning."""
    style = span.style
    total = _FOR_LEVEL[style.level] + (_FOR_SIZE * math.log(style.size) if style.size > 0 else 0)
    weights = ((style.bold, _FOR_BOLD), (style.italic, _FOR_ITALIC), (in_capitals(span.text), _FOR_CAPITALS))
    return total + sum(weight for holds, weight in weights if holds)


def first_words(parted: Parted) -> Span:
    spans = [span for cell in parted.cells or parted.line.cells for span in cell.spans]
    return next((span for span in spans if any(map(str.isalpha, span.text))), spans[0])


def clues_of(lines: Sequence[Parted], subject: Subject) -> list[Clues]:
    usual_size = median(first_words(line).style.size for line in lines)
    clues = [_own(line, subject, usual_size) for line in lines]
    for above, line in pairwise(clues):
        _note_prose(above, line)
    _note_habits(clues)
    _note_prices(clues)
    _note_spacing(clues)
    for above, line in pairwise(clues):
        _note_sold_out(above, line)
    for _, block in groupby(clues, key=lambda each: each.parted.line.block):
        _note_block(list(block), is_all=lines[0].line.block == lines[-1].line.block and len(lines) <= _LONGEST_CARD)
    for above, line in pairwise(clues):
        above.in_series = all(each.priced and each.words for each in (above, line)) and above.look == line.look
        if above.look == line.look and not (line.prose or above.priced) and line.priced:
            line.rival = subject.are_rivals(above.words, line.words)
        line.runs_on = _stops_short(above.parted)
    return clues


def _own(line: Parted, subject: Subject, usual_size: float) -> Clues:
    span = first_words(line)
    size = span.style.size
    if line.line.confidence < 1 and size > 0 and usual_size > 0:
        size = usual_size * _PHOTO_STEP ** round(math.log(size / usual_size, _PHOTO_STEP))
    span = span._replace(style=span.style._replace(size=round(size * 2) / 2))
    dated = bool(line.vintage or year_in(line.words))
    may_be_heading = bool(line.words) and (not dated or bool(absence_heading(line.line.text)))
    heads = may_be_heading and subject.heads(line.words)
    may_head = may_be_heading and not line.priced and subject.may_head(line.words)
    look = (span.style, in_capitals(span.text))
    return Clues(line, look, prominence(span), line.priced, dated, heads, may_head, subject.prose(line.words))


def _note_prose(above: Clues, line: Clues) -> None:
    """A sentence that fills its line goes on in the next, unless that has the marks of an entry."""
    if above.prose < 1 or above.priced or above.parted.line.block != line.parted.line.block:
        return
    unfinished = len(above.words) > _SHORTEST_PROSE and not above.parted.line.text.endswith((".", "!", ")", '"'))
    marked = line.priced or line.dated or line.heads or " - " in line.words
    if unfinished and line.words and not marked and abs(line.prominence - above.prominence) < NOTICEABLE:
        line.prose = 1
    line.in_paragraph = line.prose == 1


def _note_sold_out(above: Clues, line: Clues) -> None:
    """On a line of its own, "Sold out" is about the entry above, unless it looks like the heading of a section."""
    if not line.heads or line.lead >= NOTICEABLE or absence_heading(line.words) != NONE_LEFT:
        return
    in_same_block = above.parted.line.block == line.parted.line.block
    if not line.uniform or (in_same_block and line.in_pairs):
        line.parted = line.parted._replace(cells=(), words="", absence=NONE_LEFT)
        line.priced, line.heads = True, False


def _note_prices(clues: list[Clues]) -> None:
    """Where prices are to be expected. A section with none, such as a set menu's, lacks none."""
    starts = [at for at, each in enumerate(clues) if each.heads and not each.common]
    for start, end in pairwise([0, *starts, len(clues)]):
        is_unpriced = end - start > _NEAR + 1 and not any(each.priced for each in clues[start:end])
        for at in range(start, end):
            around = clues[max(at - _AROUND, 0) : at + _AROUND + 1]
            clues[at].prices_near *= 0 if is_unpriced else min(sum(other.priced for other in around) / 2, 1)


def _note_habits(clues: list[Clues]) -> None:
    """What the whole document tells: how its names look, and how many lines an entry takes."""
    worded = [each for each in clues if each.words]
    if not worded:
        return
    prices = sum(map(_is_another_price, [None, *clues], clues))
    has_prices = prices * _FEW_PRICES >= len(worded)
    candidates = [each.prominence for each in worded if each.priced or not (each.heads or each.prose)] or [0.0]
    entries = prices if has_prices else len(candidates) / 2
    of_names = _prominence_of_names(candidates, entries)
    looks = Counter(each.look for each in worded)
    uniform = max(looks.values()) >= _MOSTLY * sum(not each.heads for each in worded)
    companions = sum(not (each.priced or each.heads or (uniform and each.prose == 1)) for each in worded)
    long_names = sum(not each.prose and len(each.words.split()) > _NEAR for each in worded)
    among_prose = not has_prices and long_names >= _NEAR and sum(each.prose == 1 for each in worded) > long_names
    for each in clues:
        each.lead, each.uniform = each.prominence - of_names, uniform
        each.common = not uniform and looks[each.look] >= max(_MOSTLY * entries, _NEAR) and each.lead < NOTICEABLE
        each.in_pairs = prices > 1 and has_prices and companions >= _MOSTLY * prices
        each.prices_near = 1 if has_prices else 0
        each.among_prose = among_prose


def _is_another_price(above: Clues | None, line: Clues) -> bool:
    """Whether a line has a price that is likely to be of another entry than the line above."""
    return line.priced and not (above and above.priced and (not line.words or is_further_size(line, above)))


def is_further_size(line: Clues, above: Clues) -> bool:
    """Whether a line that is plainer than one above it gives the price of another size."""
    own, others = ({figure.text for figure in each.parted.of_kind(SIZE)} for each in (line, above))
    return bool(own and others) and own.isdisjoint(others) and line.prominence <= above.prominence - NOTICEABLE


def _prominence_of_names(prominences: list[float], entries: float) -> float:
    """The greatest that about as many lines have as there are entries."""
    ranked = sorted(prominences, reverse=True)
    enough = max(round(_NAMES_ALIKE * entries), 2 if entries >= 2 else 1)
    for first, last in zip(ranked, ranked[enough - 1 :], strict=False):
        if first - last < NOTICEABLE and (enough > 1 or first == ranked[len(ranked) // 2]):
            return last
    return ranked[min(int(_NAMES_AMONG_PRICES * entries), len(ranked) - 1)]


def _note_spacing(clues: list[Clues]) -> None:
    lines = [each.parted.line for each in clues]
    gaps = {
        at: line.top - above.bottom
        for at, (above, line) in enumerate(pairwise(lines), 1)
        if line.bottom != line.top and line.block == above.block
    }
    for at, gap in gaps.items():
        near = [gaps[other] for other in range(at - _NEAR, at + _NEAR + 1) if other in gaps]
        margin = _WIDER_GAP * (lines[at].bottom - lines[at].top)
        clues[at].apart = gap > min(near) + margin and gap > min(gaps.get(at - 1, gap), gaps.get(at + 1, gap)) + margin
        clues[at].close = not clues[at].apart and gap < max(near) - margin


def _note_block(block: list[Clues], is_all: bool) -> None:
    line = block[0].parted.line
    if line.bottom != line.top:
        widths = [each.parted.cells[0].right - each.parted.cells[0].left if each.words else 0 for each in block]
        widest = max(widths)
        for (above, each), width in zip(pairwise(block), widths, strict=False):
            if len(above.words) >= _SHORTEST_WRAPPED and not above.priced:
                next_word = width * (len(each.words.partition(" ")[0]) + 1) / len(above.words)
                each.after_full = width + next_word > (_FULL_BEFORE_PRICE if each.priced else _FULL) * widest
        return
    block[0].apart = True
    named_prices = sum(each.priced and bool(each.words) for each in block)
    if len(block) <= _LONGEST_CARD and not is_all and named_prices <= 1 and any(each.priced for each in block):
        for each in block[1:]:
            each.in_card = True


def _stops_short(line: Parted) -> bool:
    text = line.line.text
    if line.of_kind(PRICE):
        return text.endswith(("|", "/"))
    last = plain(text.rpartition(" ")[2])
    return text.endswith((",", "&", " -", " –")) or (
        bool(re.search(r" [^\W\d]+$", text))
        and last in wording.phrases("joining")
        and len(text) >= _SHORTEST_WRAPPED / 2
    )
