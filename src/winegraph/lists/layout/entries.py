"""Making entries of laid-out lines: each line is weighed as a heading, a note, a name, or more of the entry above.

Every way to cut the document into those has a score, the sum of its lines' scores, and the best one is taken.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from winegraph.documents.lines import Line
from winegraph.lists import wording
from winegraph.lists.layout.clues import NOTICEABLE, Clues, Subject, clues_of, is_further_size
from winegraph.lists.layout.figures import PRICE, Parted, parted, side_by_side
from winegraph.lists.lots import DOUBTFUL, LIKELY, SURE

HEADING, NOTE, ENTRY = "heading", "note", "entry"

# The weight of each clue. A name that has nothing for or against it scores 0.
_AS_HEADING = {
    "always": -1.5,
    "lead": 1.5,
    "heading words": 4.5,
    "place": 2.0,
    "sizes": 3.0,
    "short": 0.5,
    "long": -2.0,
    "a label among prose": 2.5,
    "apart": 0.5,
    "prose": -3.0,
    "dated": -3.0,
    "priced": -6.0,
    "common look": -3.5,
    "runs on": -2.0,
}
_AS_NOTE = {"always": -2.5, "prose": 2.5, "priced": -3.0, "no words": 1.5, "paragraph": 3.0}
_AS_NAME = {
    "priced": 1.0,
    "dated": 1.0,
    "apart": 0.5,
    "out of rank": -1.0,
    "prose": -2.5,
    "heading words": -1.0,
    "no words": -3.0,
    "paragraph": -3.0,
}
_AS_MORE = {
    "only figures": 4.0,
    "plainer": 1.5,
    "a name under a heading": -2.0,
    "grander": -3.0,
    "far grander": -6.0,
    "other face": -1.5,
    "same look": -2.5,
    "in pairs": 3.0,
    "runs on": 4.5,
    "after a full line": 1.5,
    "prose": 3.0,
    "apart": -2.5,
    "close": 0.5,
    "in a card": 3.0,
    "second price": -7.0,
    "in a series": -3.0,
    "second vintage": -3.0,
    "rival": -5.0,
}
_WITHOUT_PRICE = -3.0  # for an entry among priced ones
_HOPELESS = -4.0  # A line that scores less as more of an entry is never tried as that.
_MOST_LEAD = 2.5
_SHORT, _LONG, _PARAGRAPH = 4, 8, 20  # words
_MOST_LINES = 30  # in an entry
_CLEAR_MARGIN = 0.5
_LEGIBLE, _CLEARLY_LEGIBLE = 0.75, 0.95
_MARGIN_TYPE = 1.15  # how much larger a heading beside an entry is, at least
_EDGE = 2  # the lines at the top and at the foot of a page that may be its header or footer

_ONLINE = r"(?i:\w@\w|(?<!\S)@[a-z]|www\.|https?:|©)"
_TELEPHONE = (
    r"(?i:\b(?:tel|t[ée]l[ée]?(?:phone|fono?)|phone)\b\W*[+\d])|\+\d\d ?(?:\(0\) ?)?\d(?: ?\d){8}"
    r"|(?<![\w.,])(?:0\d{2,4} \d{3,4} ?\d{3,4}|0\d(?:[ .]\d\d){4}|\d{3}(?:\) ?|[.-])\d{3}[.-]\d{4})\b"
)
_POSTCODE = r", (?!NV)[A-Z]{2} \d{5}\b|\b[A-Z]{1,2}\d[A-Z\d]? \d(?!ER|CL|ML|OZ|YO|YR|PC)[A-Z]{2}\b"
_ADDRESS = re.compile(f"{_ONLINE}|{_TELEPHONE}|{_POSTCODE}")
_PAGE_NUMBER = re.compile(
    r"(?i)\W*(?:(?:page|p[aá]gina|seite|p\.) ?)?\d{1,3}(?: ?(?:/|of|de|di|von|sur) ?\d{1,3})?[ –—-]*"
)


class Part(NamedTuple):
    """A heading, a note or an entry."""

    role: str
    lines: Sequence[Clues]
    margin: float = _CLEAR_MARGIN
    """By how much its least clear line scored better in its role than in another."""

    @property
    def line(self) -> Line:
        return self.lines[0].parted.line

    @property
    def priced(self) -> bool:
        return any(each.priced for each in self.lines)

    @property
    def reading(self) -> str:
        """SURE, LIKELY or DOUBTFUL: that these lines, as printed, are one entry."""
        legibility = min(each.parted.line.confidence for each in self.lines)
        if legibility < _LEGIBLE or (not self.priced and self.lines[0].prices_near == 1 and self.line.page):
            return DOUBTFUL
        return SURE if legibility >= _CLEARLY_LEGIBLE and self.margin >= _CLEAR_MARGIN else LIKELY


def parts_of(lines: Sequence[Line], subject: Subject) -> tuple[list[Part], list[Line]]:
    """A document's headings, notes and entries in order; and its small print, headers, footers and page numbers."""
    split = [parted(each) for row in lines for line in _off_margin(row, subject) for each in side_by_side(line)]
    around = set(_around_pages(split, subject))
    body, small_print = [], []
    for at, each in enumerate(split):
        if at in around or _is_small_print(each, subject):
            small_print.append(each.line)
        else:
            body.append(each)
    return (_best_cut(clues_of(body, subject)) if body else []), small_print


def _off_margin(line: Line, subject: Subject) -> list[Line]:
    """A heading in the margin, in larger type than the priced entry beside it, as a line of its own."""
    first, others = line.cells[:1], line.cells[1:]
    if len(others) < 2 or first[0].spans[0].style.size <= _MARGIN_TYPE * others[0].spans[0].style.size:
        return [line]
    entry = line._replace(cells=others)
    if subject.heads(first[0].text) and (split := parted(entry)).words and split.priced:
        return [line._replace(cells=first), entry]
    return [line]


def _is_small_print(line: Parted, subject: Subject) -> bool:
    text = line.line.text
    if _ADDRESS.search(text) or not (line.words or line.figures or line.absence):
        return True
    is_entry = line.of_kind(PRICE) and len(line.line.cells) > 1
    return wording.says(text, "small print") and not is_entry and not subject.heads(line.words)


def _around_pages(lines: Sequence[Parted], subject: Subject) -> Iterator[int]:
    """Which lines are page numbers, or come again at the edge of page after page without heading anything."""
    edges: list[int] = []
    pages = 0
    for page, found in groupby(range(len(lines)), key=lambda at: lines[at].line.page):
        if page is None:
            continue
        pages += 1
        down = sorted(found, key=lambda at: lines[at].line.top)
        edges += dict.fromkeys(down[:_EDGE] + down[-_EDGE:])
        for outermost, inner in ((down[0], down[1:2]), (down[-1], down[-2:-1])):
            line = lines[outermost].line
            if _PAGE_NUMBER.fullmatch(line.text) and all(_far_apart(line, lines[at].line) for at in inner):
                yield outermost
    times = Counter(lines[at].words for at in edges)
    for at in edges:
        words = lines[at].words
        if words and times[words] >= max(2, pages / 2) and not (subject.heads(words) or subject.may_head(words)):
            numbers = [figure.text for figure in lines[at].of_kind(PRICE)]
            if all(number.isdigit() and int(number) <= pages + _EDGE for number in numbers):
                yield at


def _far_apart(one: Line, other: Line) -> bool:
    return max(one.top - other.bottom, other.top - one.bottom) > (one.bottom - one.top) * 3 / 4


def _best_cut(lines: list[Clues]) -> list[Part]:
    best = [0.0] + [float("-inf")] * len(lines)  # the score of the best cut of so many lines
    last = [Part(NOTE, ())] * (len(lines) + 1)  # the part that it ends with
    alone = [{HEADING: _as_heading(line), NOTE: _as_note(line), ENTRY: _as_name(line)} for line in lines]
    for start in range(len(lines)):
        ways = [(Part(role, lines[start : start + 1]), alone[start][role]) for role in (HEADING, NOTE)]
        for part, score in (*_entries_from(start, lines, alone), *ways):
            end = start + len(part.lines)
            if best[start] + score > best[end]:
                best[end], last[end] = best[start] + score, part
    parts, end = [], len(lines)
    while end:
        parts.append(last[end])
        end -= len(last[end].lines)
    return parts[::-1]


def _entries_from(start: int, lines: list[Clues], alone: list[dict[str, float]]) -> Iterator[tuple[Part, float]]:
    """Each entry that might start at a line, with its score."""
    first = name = lines[start]
    score, priced, dated = alone[start][ENTRY], first.priced, first.dated
    margin = score - max(alone[start][HEADING], alone[start][NOTE])
    for end in range(start + 1, min(start + _MOST_LINES, len(lines)) + 1):
        if name.words:
            missing = 0 if priced else _WITHOUT_PRICE * first.prices_near
            yield Part(ENTRY, lines[start:end], margin), score + missing
        if end == len(lines):
            return
        line = lines[end]
        if name.words:
            more = _as_more(line, name, priced, dated)
        elif first.apart and line.in_card:  # A card may have its price or its vintage on top.
            name, more = line, alone[end][ENTRY] + _AS_MORE["only figures"] + _AS_MORE["in a card"]
        else:
            return
        if more < _HOPELESS:
            return
        score, priced, dated = score + more, priced or line.priced, dated or line.dated
        margin = min(margin, more - max(alone[end][HEADING], alone[end][ENTRY] + _WITHOUT_PRICE * line.prices_near))


def _weighed(weights: dict[str, float], clues: dict[str, float]) -> float:
    return sum(weights[clue] * strength for clue, strength in clues.items())


def _as_heading(line: Clues) -> float:
    if not line.words:
        return _AS_HEADING["sizes"] + _AS_HEADING["heading words"] if line.names_sizes else float("-inf")
    words = len(line.words.split())
    stands_out = line.lead >= NOTICEABLE
    clues = {
        "always": 1,
        "lead": max(-1, min(line.lead, _MOST_LEAD)),
        "heading words": line.heads and (stands_out or not line.priced),
        "place": line.may_head and not line.heads and (stands_out or (line.prices_near == 1 and not line.in_pairs)),
        "sizes": len(line.parted.figures) > 1 and line.names_sizes,
        "short": words <= _SHORT,
        "long": words > _LONG,
        "a label among prose": line.among_prose and words < _SHORT - 1,
        "apart": line.apart,
        "prose": 0 if stands_out and words <= _LONG else line.prose,
        "dated": line.dated,
        "priced": bool(line.parted.of_kind(PRICE)),
        "common look": line.common,
        "runs on": line.runs_on and not stands_out,
    }
    return _weighed(_AS_HEADING, clues)


def _is_paragraph(line: Clues) -> bool:
    """Whether a line is long prose from its first word, and no name with a description after it."""
    cells = line.parted.cells
    return bool(line.prose and not line.dated and len(cells[0].spans[0].text.split()) > _PARAGRAPH)


def _as_note(line: Clues) -> float:
    clues = {
        "always": 1,
        "prose": line.prose,
        "priced": line.priced and bool(line.words),
        "no words": not line.words,
        "paragraph": _is_paragraph(line),
    }
    return _weighed(_AS_NOTE, clues)


def _as_name(line: Clues) -> float:
    out_of_rank = max(-line.lead, 0) if line.priced else abs(line.lead)
    clues = {
        "priced": line.priced,
        "dated": line.dated and not line.prose,
        "apart": line.apart,
        "out of rank": min(out_of_rank, _MOST_LEAD) if line.words else 0,
        "prose": line.prose,
        "heading words": line.heads and not line.priced,
        "no words": not line.words,
        "paragraph": _is_paragraph(line),
    }
    return _weighed(_AS_NAME, clues)


def _as_more(line: Clues, name: Clues, priced: bool, dated: bool) -> float:
    """As more of the entry that starts with `name`, and that has a price or a vintage already or not."""
    if not line.words:
        return _weighed(_AS_MORE, {"only figures": 1, "apart": line.apart and priced, "in a card": line.in_card})
    if line.in_paragraph and not line.priced:  # Else a long text would draw any line above it into an entry.
        return _as_note(line) + _weighed(_AS_MORE, {"close": 1, "apart": line.apart})
    fall = name.prominence - line.prominence
    level = abs(fall) < NOTICEABLE
    same_look = line.look == name.look
    is_plainer = fall >= NOTICEABLE and (line.in_pairs or not line.uniform)
    like_a_name = line.lead > -NOTICEABLE and not line.prose
    clues = {
        "plainer": is_plainer and name.lead < NOTICEABLE,
        "a name under a heading": name.lead >= NOTICEABLE and like_a_name,
        "grander": fall <= -NOTICEABLE,
        "far grander": priced and fall <= -_MOST_LEAD,
        "other face": level and not same_look,
        "same look": same_look or (fall >= NOTICEABLE and not is_plainer),
        "in pairs": level and line.in_pairs and (line.uniform or not same_look),
        "runs on": line.runs_on,
        "after a full line": line.after_full and not line.runs_on,
        "prose": line.prose if line.uniform or not same_look else 0,
        "apart": line.apart,
        "close": line.close,
        "in a card": line.in_card,
        "second price": priced and bool(line.parted.of_kind(PRICE)) and not is_further_size(line, name),
        "in a series": line.in_series and not line.runs_on,
        "rival": line.rival,
        "second vintage": dated and line.dated and not line.prose,
    }
    return _weighed(_AS_MORE, clues)
