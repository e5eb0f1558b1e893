"""The entries of a wine list or a cellar that is laid out in lines: a PDF, a web page, a photo or plain text."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from winegraph.documents import Row, Sheet
from winegraph.documents.lines import Line, plain_line
from winegraph.lists.bottles import CASES_ASSUMED
from winegraph.lists.entry import SHOWN, Entry, Holding
from winegraph.lists.layout import servings
from winegraph.lists.layout.entries import ENTRY, HEADING, Part, cut_into_parts
from winegraph.lists.layout.figures import parted
from winegraph.lists.layout.labels import WineWords, is_maker, with_maker
from winegraph.lists.layout.neighbours import weigh_prices
from winegraph.lists.lots import Pour, Skipped
from winegraph.lists.sections import Section, Sections, Sort, served_in
from winegraph.quantity import counts, numbers, sizes
from winegraph.quantity.scanner import BLANK, CASE, PRICE, STRENGTH, Quantity
from winegraph.quantity.sizes import GLASS, STANDARD
from winegraph.quantity.stock import NONE_LEFT, absence_marked
from winegraph.quantity.years import year_in
from winegraph.text import quoted
from winegraph.text.doubt import LIKELY, ROUGH, SURE
from winegraph.wine.atlas import Atlas
from winegraph.wine.names import Names

_SIZES_GUESSED = (
    "Where a wine has several prices and no sizes, the lowest was taken for a glass, the highest for a bottle."
)
_PRICE_LEFT_OVER = "A wine with two prices for one size is marked as doubtful."
_OF_SECTION = "A wine with no price of its own was given the one in its heading."
_PRICE_OF_ONE = "A price beside a count of cases was taken as one bottle's."
_NUMBERED_SHARE = 0.7  # of the entries, those that start with a number in a list of bins


class _Vintage(NamedTuple):
    """One of the years that an entry offers under its name."""

    line: Line
    year: str
    figures: list[Quantity]
    absence: str


class Listing:
    """Reads the lines of one sheet into entries. `names` loads those of producers."""

    def __init__(self, sheet: Sheet, atlas: Atlas, names: Callable[[], Names]) -> None:
        self._title, self._atlas, self._names = sheet.title, atlas, names
        self._lines = sheet.as_lines()
        self.rows = Sheet.of(self._lines).rows
        self._words = WineWords(atlas)
        self._counts: dict[int, str] = {}

    def entries(self, rows: Sequence[Row]) -> list[Entry | Skipped]:
        """What these of its `rows` give, in their order."""
        wanted = {row.number for row in rows}
        lines = [self._without_count(line) for line in self._lines if line.number in wanted]
        parts, small_print = cut_into_parts(lines, self._words)
        read = list(self._read(parts))
        weigh_prices([each for each in read if isinstance(each, Entry)])
        read += [skip(line, "small print") for line in small_print]
        return sorted(read, key=lambda each: each.row)

    def _without_count(self, line: Line) -> Line:
        """A typed line may count its bottles. On a printed page, "(2)" is as likely to be the mark of a footnote."""
        if line.page:
            return line
        text, count = counts.split_off(line.text)
        if not count and (split := parted(line) if "(" in text else None) and split.of_kind(PRICE):
            count = counts.split_off(split.words)[1]
            text = text.replace(f" ({count})", "", 1)
        if not count or not text.strip():
            return line
        self._counts[line.number] = count
        return line._replace(cells=plain_line(line.number, text, style=line.style).cells)

    def _read(self, parts: list[Part]) -> Iterator[Entry | Skipped]:
        entries = [part for part in parts if part.role == ENTRY]
        numbered = sum(bool(re.match(r"\d{1,4} ", part.lines[0].words)) for part in entries)
        has_bins = numbered > max(_NUMBERED_SHARE * len(entries), 2) and all(part.priced for part in entries[:3])
        styled = any(part.line.style.size or part.line.style.level for part in parts)
        sections = Sections(self._atlas, self._title, styled)
        prices = _Prices(entries, sections)
        page_with_entries = None
        for part in parts:
            line = part.lines[0]
            if part.role == ENTRY:
                page_with_entries = part.line.page
                for entry, vintage in self._by_vintage(part, has_bins, sections):
                    _read_count(entry, self._counts.get(part.line.number, ""), vintage.figures)
                    prices.read(entry, vintage)
                    yield entry
            elif part.role == HEADING:
                columns = servings.columns_of(line.parted.figures)
                is_one_cell = len(part.line.cells) == 1
                text = part.line.text if is_one_cell and len(columns) <= 1 else line.words
                if line.words or (is_one_cell and len(columns) == 1 and text[0].isalpha()):
                    sections.enter(text, line.prominence, tops_page=part.line.page != page_with_entries)
                if columns or served_in(text):
                    prices.head(columns)
                if line.has_amount:
                    prices.head_with_prices(line.parted.figures)
                yield skip(part.line, "a heading")
            else:
                yield skip(part.line, "prose, not a wine" if line.words else "figures with no wine")

    def _by_vintage(self, part: Part, has_bins: bool, sections: Sections) -> Iterator[tuple[Entry, _Vintage]]:
        """An entry for each year that some lines offer, with the figures that are still to be read into it."""
        label = self._words.label(part.lines, has_bins)
        name = self._with_maker(label.name, sections)
        among_prices = part.priced and part.lines[0].prices_near
        has_money = any(figure.is_money for line in part.lines for figure in line.parted.figures)
        is_marked = among_prices or has_money or part.line.number in self._counts
        for at, vintage in enumerate(_vintages(part)):
            year = vintage.year or year_in(label.details)
            if at and year_in(name):
                name = name.replace(year_in(name), year, 1)
            dated = name if year in name else f"{name} {year.replace('~', '’')}"
            strengths = [figure.text for figure in vintage.figures if figure.kind == STRENGTH]
            entry = Entry(
                vintage.line.number,
                dated,
                " ".join([label.details, *strengths]).strip(),
                label.note,
                sections.of_next_entry(),
                page=vintage.line.page,
                outlines=part.outlines(vintage.line.page),
                doubt=part.doubt,
                absence=vintage.absence or absence_marked(f"({label.note})"),
                is_stray=not (is_marked or year_in(dated) or " - " in dated),
                size=sizes.in_name(dated),
            )
            yield entry, vintage

    def _with_maker(self, name: str, sections: Sections) -> str:
        """A name with the producer that the nearest heading names, if it names one."""
        nearest = sections.nearest
        if not nearest or nearest.sort not in (Sort.OTHER, Sort.REGION):
            return name
        is_known = is_maker(nearest.text, self._atlas, self._names())
        return with_maker(name, nearest.text, is_known) if is_known or nearest.sort == Sort.OTHER else name


class _Prices:
    """Reads prices by the document's decimal mark, and by the sizes that head their columns."""

    def __init__(self, entries: Sequence[Part], sections: Sections) -> None:
        prices = (figure.text for part in entries for line in part.lines for figure in line.parted.of_kind(PRICE))
        self._mark, self._sections = numbers.decimal_mark(prices), sections
        self._columns: list[servings.PriceColumn] = []
        self._given_in: Section | None = None
        self._of_sections: dict[Section | None, Sequence[Quantity]] = {}

    def head_with_prices(self, figures: Sequence[Quantity]) -> None:
        """A heading such as "House wines 24" prices the wines directly under it that have no price of their own."""
        self._of_sections[self._sections.nearest] = figures

    def head(self, columns: list[servings.PriceColumn]) -> None:
        self._columns, self._given_in = columns, self._sections.nearest

    def read(self, entry: Entry, vintage: _Vintage) -> None:
        """Give an entry its offers, and the size that they or its section tell of."""
        is_current = self._given_in is None or self._given_in in self._sections.open
        above = servings.SizesAbove(self._columns, is_current, entry.size or entry.above.size)
        figures: Sequence[Quantity] = vintage.figures
        if self._sections.nearest in self._of_sections and not any(each.kind in (PRICE, BLANK) for each in figures):
            figures, entry.doubt = self._of_sections[self._sections.nearest], entry.doubt.at_most(LIKELY, _OF_SECTION)
        found = servings.priced(figures, above, self._mark, vintage.line.bottom - vintage.line.top)
        glasses = sorted(offer for offer in found.offers if offer.is_glass)
        bottles = [offer for offer in found.offers if not offer.is_glass]
        entry.offers = [*glasses[:1], *bottles]
        entry.larger_glasses = tuple(Pour(offer.size or GLASS, offer.amount) for offer in glasses[1:])
        if not bottles:
            entry.size = entry.size or found.size or (found.offers[0].size if glasses else entry.above.size)
        amounts = {offer.amount for offer in bottles if offer.bottles == 1}
        if len(amounts) > len({offer.size or STANDARD for offer in bottles}):
            entry.doubt = entry.doubt.at_most(ROUGH, _PRICE_LEFT_OVER)
        if found.confidence < SURE:
            entry.doubt = entry.doubt.at_most(found.confidence, _SIZES_GUESSED)


def _read_count(entry: Entry, text: str, figures: Sequence[Quantity]) -> None:
    """Give an entry the bottles that a text such as "2 magnums" counts, and their size."""
    if (count := counts.count(text)) is None:
        entry.fault = f"the count {quoted(text)} cannot be read"
        return
    if count.absence:
        entry.absence = entry.absence or NONE_LEFT
    if not text.isdigit() and (size := sizes.millilitres(text)) not in (None, STANDARD):
        entry.size = size
    kinds = {figure.kind for figure in figures}
    if PRICE in kinds and CASE not in kinds and sizes.case_in(text) is not None:
        entry.doubt = entry.doubt.at_most(SURE, _PRICE_OF_ONE)
    bottles = count.bottles
    if count.cases:
        bottles = (bottles or 0) + int(count.cases * sizes.USUAL_CASE)
        entry.doubt = entry.doubt.at_most(SURE, CASES_ASSUMED)
    entry.holdings = [Holding(bottles)]


def _vintages(entry: Part) -> list[_Vintage]:
    """A line with a year starts another, once the one before has both a year and a price."""
    found = [_Vintage(entry.line, "", [], "")]
    dated = False
    for line in entry.lines:
        split, last = line.parted, found[-1]
        is_complete = dated and (last.absence or any(each.kind == PRICE for each in last.figures))
        if is_complete and split.vintage and not line.words:
            found.append(last := _Vintage(split.line, "", [], ""))
        year = last.year or ("" if line.prose and dated else split.vintage)
        found[-1] = _Vintage(last.line, year, [*last.figures, *split.figures], last.absence or split.absence)
        dated = dated or line.dated
    return found


def skip(line: Line, reason: str) -> Skipped:
    return Skipped(line.number, reason, line.text[:SHOWN], line.page)
