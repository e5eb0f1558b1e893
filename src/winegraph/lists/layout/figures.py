"""Parting a laid-out line into its words and its figures: prices, sizes and a vintage."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from winegraph import knowledge
from winegraph.documents.lines import Cell, Line, Span
from winegraph.lists import wording
from winegraph.quantity import prices, sizes
from winegraph.quantity.patterns import pattern
from winegraph.quantity.scanner import BLANK, BOX, CASE, NUMBER, OTHER, PRICE, SIZE, STRENGTH, VINTAGE, Quantity, scan
from winegraph.quantity.stock import absence_heading, absence_marked
from winegraph.quantity.years import year_in

_LONGEST = 600
_MOST_TASTES = 2 * prices.MOST_GLASSES  # A dear wine may be poured by the half glass.
_LONGEST_BARE_PRICE = 7  # characters
_MOST_PAIRS = 6  # of a name and a price, side by side
_WHOLE = 100  # per cent, as in "100% Merlot"
_BARE_SIZES = {"0.1", "0.2", "0.25", "0.375", "0.5", "0.7", "0.75", "1.5", "375", "750", "1500"}
"""Sizes that a column may give with no unit."""
_BIN = r"(?:bin |no\.? ?|nr\.? ?|#)?[a-z]?\d{1,5}[a-z.)]?"
_LETTERS = r"[^\W\d_]{2}|(?-i:[A-Z]\.[A-Z]\.[A-Z])"
_EDGES = " \t,;|–—-…@:/·•=+`*_("


class Parted(NamedTuple):
    """A line, with its figures taken out of its words."""

    line: Line
    cells: tuple[Cell, ...]
    words: str
    figures: tuple[Quantity, ...]
    absence: str
    """One of ABSENCES, if the line is marked so."""

    def of_kind(self, *kinds: str) -> list[Quantity]:
        return [figure for figure in self.figures if figure.kind in kinds]

    @property
    def priced(self) -> bool:
        """Whether it has a price, or something in place of one."""
        return bool(self.of_kind(PRICE, BLANK) or self.absence)

    @property
    def vintage(self) -> str:
        """The one among its figures."""
        return next((figure.text for figure in self.of_kind(VINTAGE)), "")


def side_by_side(line: Line) -> list[Line]:
    """A row of a name and its price, then another name and its price, as a line for each."""
    names, sums, pairs = line.cells[::2], line.cells[1::2], len(line.cells) / 2
    if not (1 < pairs == len(sums) <= _MOST_PAIRS and all(map(_starts_with_money, sums))):
        return [line]
    if any(_starts_with_money(cell) or [each.text for each in scan(cell.text)] == [cell.text] for cell in names):
        return [line]
    return [line._replace(cells=line.cells[at : at + 2]) for at in range(0, len(line.cells), 2)]


def _starts_with_money(cell: Cell) -> bool:
    return any(each.has_currency and not each.start for each in scan(cell.text))


def has_letters(text: str) -> bool:
    return bool(pattern(_LETTERS).search(text))


def parted(line: Line, has_prices: bool = True) -> Parted:
    """Part a line into words and figures. A number that may be in a name, as in "Bin 389", stays among the words."""
    cells = [_with_sizes_spelt(cell) for cell in line.cells if cell.text]
    if len(cells) > 1 and _is_bin(cells[0].text) and has_letters(cells[1].text):
        cells = cells[1:]
    absence = absence_marked(" | ".join(span.text for cell in cells for span in cell.spans).removesuffix(":"))
    if absence:
        cells = [cell for cell in cells if not absence_heading(cell.text)]
    text = ""
    placed: list[list[tuple[int, Span]]] = []  # for each cell, its spans and where they start
    for cell in cells:
        placed.append([])
        for span in cell.spans:
            placed[-1].append((len(text), span))
            text += span.text
        text += "\t"
    text = text[:_LONGEST].rstrip()
    spans = [each for cell in placed for each in cell]
    found = [each._replace(x=_place_across(each, spans)) for each in scan(text) if each.kind not in (NUMBER, OTHER)]
    found = _with_bare_sizes([each for each in found if has_prices or each.kind != PRICE])
    after = text[found[-1].end :].strip(_EDGES + ")") if found else ""
    gone = absence_marked(f"({after})")
    figured = text[: found[-1].end] if gone else text
    runs = [run for each in _runs(found, figured) if (run := _set_off(each, figured))]
    cuts = [*(_extent(run, figured) for run in runs), (len(figured), len(text))]
    kept = tuple(filter(None, (_without(each, cuts) for each in placed)))
    words = " ".join(cell.text for cell in kept).lstrip(_EDGES.replace("(", "")).rstrip(_EDGES)
    figures = _with_year_as_price([figure for run in runs for figure in run], words)
    if not has_letters(words):
        kept, words = (), ""
    return Parted(line, kept, words, tuple(figures), absence or gone or absence_marked(words))


def _with_sizes_spelt(cell: Cell) -> Cell:
    *others, last = cell.spans
    return Cell((*others, last._replace(text=prices.with_sizes_spelt(last.text))))


def _with_bare_sizes(found: list[Quantity]) -> list[Quantity]:
    """The 0,75 of "0,75  36" is a size, and so is the 750 of "750  36"."""
    for at, (one, other) in enumerate(pairwise(found)):
        size = sizes.millilitres(one.text) if one.text.replace(",", ".") in _BARE_SIZES else None
        if size and other.kind in (PRICE, VINTAGE) and (one.value != size or other.value < size):
            found[at] = one._replace(kind=SIZE, value=size)
    return found


def _is_bin(cell: str) -> bool:
    return bool(pattern(_BIN).fullmatch(cell)) and not year_in(cell)


def _place_across(found: Quantity, spans: Sequence[tuple[int, Span]]) -> float:
    middle = (found.start + found.end) / 2
    start, span = next(each for each in reversed(spans) if each[0] <= middle)
    return span.left + (span.right - span.left) * (middle - start) / max(len(span.text), 1)


def _runs(figures: list[Quantity], text: str) -> Iterator[list[Quantity]]:
    """Group the figures that follow one another with no word between."""
    run: list[Quantity] = []
    for figure in figures:
        if _is_only_a_number(figure, text[: figure.start], text[figure.end :]):
            continue
        if run and not pattern(prices.GAP).fullmatch(text, run[-1].end, figure.start):
            yield run
            run = []
        run.append(figure)
    if run:
        yield run


def _is_only_a_number(figure: Quantity, before: str, after: str) -> bool:
    """Whether it is part of the words wherever it stands, as in "Bin 389", "(1, 7)", "under £15" and "$30 & less"."""
    if figure.kind != PRICE:
        return figure.kind == STRENGTH and figure.value >= _WHOLE
    if wording.ends_in_limit(before) or (after and wording.starts_with(after, "after a limit")):
        return True
    if figure.is_money:
        return False
    if not before and after.startswith((". ", ") ")):
        return True
    is_code = figure.text.startswith("0") or len(figure.text) > _LONGEST_BARE_PRICE
    return is_code or prices.is_numbering(before) or bool(re.search(r"\([\d, ]*$", before[-20:]))


def _set_off(run: list[Quantity], text: str) -> list[Quantity]:
    """The figures of a run that are no part of the name: they end the line, have a currency or have their own cell."""
    last = run[-1]
    after = text[last.end :]
    ends_line = pattern(prices.GAP).fullmatch(after) or re.fullmatch(r"(?: ?\(\D{1,12}\))+", after)
    has_currency = any(figure.has_currency for figure in run)
    if not (ends_line or has_currency):
        if not re.match(r"\W*\t", after) and not last.is_money:
            run = [figure for figure in run if "\t" in text[figure.end : last.start]]
        while run and not (_starts_cell(run[0], text) or (run[0].is_money and re.match(r" ?[-–—|\t]", after))):
            run = run[1:]
        return run
    while run and not _starts_cell(run[0], text) and _belongs_to_name(run, text):
        run = run[1:]
    if run and run[0].start == 0 and not ends_line and not run[0].is_money:
        return []
    return run


def _starts_cell(figure: Quantity, text: str) -> bool:
    before = text[: figure.start].rstrip(" `(")
    return not before or before.endswith("\t")


def _belongs_to_name(run: list[Quantity], text: str) -> bool:
    """Whether the first figure of a run, which stands right after some words, is one of them."""
    first, *rest = run
    if first.kind == SIZE:
        is_sure = first.text[0].isnumeric() or any(
            stem in first.text.lower() for stem in knowledge.phrases("quantity_words", "sure size")
        )
        return not is_sure and not text[: first.start].endswith("(")
    if first.kind in (CASE, BOX):
        is_word = first.text.isalpha() and not first.text.islower()
        return is_word or not any(figure.kind == PRICE for figure in rest)
    if first.kind != PRICE or first.is_money or not rest:
        return False
    if any(figure.kind == VINTAGE for figure in rest[:1]) and not re.match(r" ?[(/|]", text[first.end :]):
        return len(rest) > 1 or int(re.sub(r"\D", "", first.text)) < 1000
    gap = text[first.end : rest[0].start]
    if rest[0].kind != PRICE or re.search("[/|]", gap):
        return "\t" in gap
    if "\t" in gap or rest[0].has_currency:
        return True
    return first.text.isdigit() and rest[0].text.isdigit() and int(first.text) > int(rest[0].text)


def _with_year_as_price(figures: list[Quantity], words: str) -> list[Quantity]:
    """A number like a year is a price if it comes last, where the wine has its vintage and no price but a glass's."""
    if not figures or figures[-1].kind != VINTAGE or not figures[-1].text.isdigit():
        return figures
    *before, last = figures
    dated = bool(year_in(words)) or any(figure.kind == VINTAGE for figure in before)
    amounts = [figure.value for figure in before if figure.kind == PRICE and figure.value]
    if amounts:
        is_price = (dated or not words) and max(amounts) * _MOST_TASTES > last.value
    elif words:
        is_price = dated and (bool(before) or not words.endswith(year_in(words)) or bool(last.x))
    else:
        is_price = bool(before)
    return [*before, last._replace(kind=PRICE)] if is_price else figures


def _extent(run: list[Quantity], text: str) -> tuple[int, int]:
    """Where a run starts and ends, with what trails a price in its cell: a closing bracket, or a short code."""
    trailing = re.match(r"\)|[^\t]{1,6}(?=\t|$)" if run[-1].kind == PRICE else r"\)", text[run[-1].end :])
    return run[0].start, run[-1].end + (trailing.end() if trailing else 0)


def _without(spans: Sequence[tuple[int, Span]], cuts: Sequence[tuple[int, int]]) -> Cell | None:
    """What is left of a cell, whose spans are given with where each starts in the line."""
    kept = []
    for start, span in spans:
        text = span.text[: max(_LONGEST - start, 0)]
        for first, end in reversed(cuts):
            if max(first, start) < min(end, start + len(span.text)):
                text = f"{text[: max(first - start, 0)].rstrip(_EDGES)} {text[end - start :]}"
        share = len(text.rstrip()) / max(len(span.text), 1)
        kept.append(span._replace(text=text, right=span.left + share * (span.right - span.left)))
    cell = Cell(tuple(kept))
    return cell if any(map(str.isalnum, cell.text)) else None
