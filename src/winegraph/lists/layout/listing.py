"""A wine list or a cellar that is laid out in lines: a PDF, a web page, a photo or plain text."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

from winegraph.documents import Row, Sheet
from winegraph.documents.lines import Line, plain_line
from winegraph.lists import goods
from winegraph.lists.bottles import (
    CASES_ASSUMED,
    NO_WINE,
    Holding,
    Identify,
    NoLot,
    by_the_bottle,
    check_is_wine,
    check_size,
    lots_of,
)
from winegraph.lists.layout import servings
from winegraph.lists.layout.entries import ENTRY, HEADING, Part, parts_of
from winegraph.lists.layout.figures import CASE, PRICE, STRENGTH, Figure, parted, year_in
from winegraph.lists.layout.labels import Label, WineWords, is_maker, with_maker
from winegraph.lists.layout.servings import Above
from winegraph.lists.lots import LIKELY, STANDARD, SURE, Bottle, Pour, Skipped
from winegraph.lists.sections import Section, Sections, Sort, is_beside_wine, served_in
from winegraph.lists.vocabulary import NONE_LEFT, absence_marked
from winegraph.quantity import counts, numbers, sizes
from winegraph.text import quoted
from winegraph.wine import Wine
from winegraph.wine.atlas import Atlas, label_words
from winegraph.wine.names import Names
from winegraph.wine.stated import Stated, mentioned

_SIZES_GUESSED = (
    "Where a wine has several prices and no sizes, the lowest was taken for a glass, the highest for a bottle."
)
_SEVERAL = re.compile(r"[&,/+]|\b(?:and|et|y|e|und|blends?)\b", re.IGNORECASE)
_NUMBERED_SHARE = 0.7  # of the entries, those that start with a number in a list of bins
_SHOWN = 80  # characters of a skipped line


class _Vintage(NamedTuple):
    """One of the years that an entry offers under its name."""

    line: Line
    year: str
    figures: list[Figure]
    absence: str


class Listing:
    """Reads the lines of one sheet into lots."""

    def __init__(
        self, sheet: Sheet, atlas: Atlas, identify: Identify, told: Container[str], names: Callable[[], Names]
    ) -> None:
        self.title, self.atlas, self.identify = sheet.title, atlas, identify
        self._told, self._names = told, names
        self._lines = sheet.as_lines()
        self.rows = [Row(line.number, [line.text]) for line in self._lines]
        self._words = WineWords(atlas)
        self._category = cache(partial(goods.by_category, atlas=atlas))
        self._mentioned = lru_cache(maxsize=4096)(partial(mentioned, atlas=atlas))
        self._promised = goods.promised(sheet.title, atlas)
        self._notes: dict[str, None] = {}
        self._counts: dict[int, str] = {}

    def read(self, rows: Sequence[Row]) -> list[Bottle | Skipped]:
        """What these of its `rows` give, in their order."""
        wanted = {row.number for row in rows}
        lines = [self._without_count(line) for line in self._lines if line.number in wanted]
        parts, small_print = parts_of(lines, self._words)
        read = [*self._read(parts), *(_skip(line, "small print") for line in small_print)]
        return sorted(read, key=lambda each: each.row)

    def notes(self) -> list[str]:
        """What was assumed in the lines read so far."""
        return list(self._notes)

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

    def _read(self, parts: list[Part]) -> Iterator[Bottle | Skipped]:
        entries = [part for part in parts if part.role == ENTRY]
        mark = numbers.decimal_mark(
            figure.text for part in entries for line in part.lines for figure in line.parted.of_kind(PRICE)
        )
        numbered = sum(bool(re.match(r"\d{1,4} ", part.lines[0].words)) for part in entries)
        has_bins = numbered > max(_NUMBERED_SHARE * len(entries), 2) and all(part.priced for part in entries[:3])
        styled = any(part.line.style.size or part.line.style.level for part in parts)
        sections, columns = Sections(self.atlas, styled), _ColumnsAbove()
        page_with_entries = None
        for part in parts:
            line = part.lines[0]
            if part.role == ENTRY:
                sections.fill()
                page_with_entries = part.line.page
                yield from self._entry(part, self._words.label(part.lines, has_bins), sections, columns, mark)
            elif part.role == HEADING:
                found = servings.columns_of(line.parted.figures)
                text = line.words if len(found) > 1 or len(part.line.cells) > 1 else part.line.text
                if line.words or (len(found) == 1 and not re.search(r"\d", text) and len(part.line.cells) == 1):
                    sections.enter(text, line.prominence, tops_page=part.line.page != page_with_entries)
                columns.note(found, text, sections)
                yield _skip(part.line, "a heading")
            else:
                yield _skip(part.line, "prose, not a wine" if line.words else "figures with no wine")

    def _entry(
        self, part: Part, label: Label, sections: Sections, columns: "_ColumnsAbove", mark: str
    ) -> Iterator[Bottle | Skipped]:
        nearest = sections.open[-1] if sections.open else None
        name = label.name
        if nearest and nearest.sort in (Sort.OTHER, Sort.REGION):
            is_known = is_maker(nearest.text, self.atlas, self._names())
            if is_known or nearest.sort == Sort.OTHER:
                name = with_maker(name, nearest.text, is_known)
        for at, vintage in enumerate(_vintages(part)):
            year = vintage.year or year_in(label.details)
            if at and year_in(name):
                name = name.replace(year_in(name), year, 1)
            dated = label._replace(name=name if year in name else f"{name} {year}")
            try:
                yield from self._lots(part, dated, vintage, sections, columns.above(sections), mark)
            except NoLot as error:
                yield Skipped(vintage.line.number, error.reason, dated.name, vintage.line.page)

    def _lots(
        self, part: Part, label: Label, vintage: _Vintage, sections: Sections, above: Above, mark: str
    ) -> list[Bottle]:
        if absence := sections.absence or vintage.absence or absence_marked(f"({label.note})"):
            raise NoLot(absence)
        path = [*sections.path, self.title]
        if label.name not in self._told:
            check_is_wine(label.name, [next(filter(None, map(self._category, path)), "")], self.atlas)
            if is_beside_wine(path[0]) and not self._is_wine_by_itself(label, path[0]):
                raise NoLot(f"not known as a wine, under {quoted(path[0])}")
        strengths = [figure.text for figure in vintage.figures if figure.kind == STRENGTH]
        details = " ".join([label.details, *strengths]).strip()
        wine = self._wine(part, label._replace(details=details), path, sections)
        size = sizes.in_name(label.name)
        count = self._counts.get(part.line.number, "")
        if not count.isdigit() and (counted := sizes.millilitres(count)) not in (None, STANDARD):
            size = counted
        line = vintage.line
        found = servings.priced(vintage.figures, above._replace(size=size or above.size), mark, line.bottom - line.top)
        offers = by_the_bottle(found.offers, self._case_size)
        if not offers or all(offer.is_glass for offer in offers):
            size = size or found.size or (offers[0].size if offers else above.size)
        for stated in (size, *(offer.size for offer in offers)):
            check_size(stated, f"{stated} ml")
        reading = part.reading
        if found.guessed:
            self._notes[_SIZES_GUESSED] = None
            reading = LIKELY if reading == SURE else reading
        glasses = sorted(offer for offer in offers if offer.is_glass)
        lot = Bottle(line.number, label.name, wine, page=line.page, reading=reading)
        offered = [*glasses[:1], *(offer for offer in offers if not offer.is_glass)]
        first, *others = lots_of(lot, size, [Holding(self._quantity(count, vintage.figures))], offered)
        larger = tuple(Pour(offer.size or sizes.GLASS, offer.amount) for offer in glasses[1:])
        return [replace(first, larger_glasses=larger), *others]

    def _is_wine_by_itself(self, label: Label, heading: str) -> bool:
        """Among dishes, beers or mixed drinks, a colour is not enough, nor is the wine that something is made with."""
        if year_in(label.name):
            return True
        if any(word in self._names().edible for word in label_words(label.name) if word not in self.atlas.words):
            return False
        if self._category(heading) == goods.WINE or goods.names_wine(f"{label.name} {label.details}", self.atlas):
            return True
        wine = self.identify(label.name, label.details, Stated(), "")
        return wine is not None and wine.match in ("sure", "likely")

    def _wine(self, part: Part, label: Label, path: list[str], sections: Sections) -> Wine:
        """A heading alone must not turn the odd line under it into a wine, nor a description alone."""
        is_priced = part.priced and part.lines[0].prices_near
        has_money = any(figure.is_money for line in part.lines for figure in line.parted.figures)
        marked = (
            is_priced or has_money or year_in(label.name) or " - " in label.name or part.line.number in self._counts
        )
        if self._colours(label.name)[-1:] == ["rosé"] and self._colours(" ".join(path))[:1] == ["white"]:
            path = ["Rosé", *(heading for heading in path if not self._colours(heading))]  # Lists put the few there.
        grape = "" if self._mentioned(f"{label.name} {label.details}".strip()).grapes else self._grape(path)
        stated = Stated(tuple(path), grape, headed=sections.claims | self._promised)
        wine = None
        if marked or self.identify(label.name, "", Stated(), ""):
            wine = self.identify(label.name, label.details, stated, label.note)
        if is_priced and not wine and (grapes := self._mentioned(label.note).grapes):
            wine = self.identify(label.name, f"{label.details} {grapes[0]}", stated, label.note)
        if not wine:
            raise NoLot(NO_WINE)
        return wine

    def _grape(self, path: Sequence[str]) -> str:
        """That of the nearest heading that names any, if it is about that grape alone."""
        for heading in path:
            if grapes := self._mentioned(heading).grapes:
                is_one = len(grapes) == 1 and grapes[0] != "Rosé" and not _SEVERAL.search(heading)
                return heading if is_one else ""
        return ""

    def _colours(self, text: str) -> list[str]:
        styles = (self.atlas.style_words[word] for word in self._mentioned(text).words)
        return [style["colour"] for style in styles if style["colour"]]

    def _case_size(self) -> int:
        self._notes[CASES_ASSUMED] = None
        return sizes.USUAL_CASE

    def _quantity(self, count: str, figures: Sequence[Figure]) -> int | None:
        if (found := counts.count(count)) is None:
            raise NoLot(f"the count {quoted(count)} cannot be read")
        if found.absence:
            raise NoLot(NONE_LEFT)
        kinds = {figure.kind for figure in figures}
        if PRICE in kinds and CASE not in kinds and sizes.case_in(count) is not None:
            self._notes["A price beside a count of cases was taken as one bottle's."] = None
        return (found.bottles or 0) + int(found.cases * self._case_size()) if found.cases else found.bottles


class _ColumnsAbove:
    """The sizes that head the columns of prices, and the section that they were given in."""

    def __init__(self) -> None:
        self._columns: list[servings.PriceColumn] = []
        self._section: Section | None = None

    def note(self, columns: list[servings.PriceColumn], heading: str, sections: Sections) -> None:
        if columns or served_in(heading):
            self._columns, self._section = columns, sections.open[-1] if sections.open else None

    def above(self, sections: Sections) -> Above:
        return Above(self._columns, self._section is None or self._section in sections.open, sections.size)


def _vintages(entry: Part) -> list[_Vintage]:
    """A line with a year starts another, once the one before has both a year and a price."""
    found = [_Vintage(entry.line, "", [], "")]
    dated = False
    for line in entry.lines:
        split, last = line.parted, found[-1]
        if (
            split.vintage
            and not line.words
            and dated
            and (last.absence or PRICE in {each.kind for each in last.figures})
        ):
            found.append(last := _Vintage(split.line, "", [], ""))
        year = last.year or ("" if line.prose and dated else split.vintage)
        found[-1] = _Vintage(last.line, year, [*last.figures, *split.figures], last.absence or split.absence)
        dated = dated or line.dated
    return found


def _skip(line: Line, reason: str) -> Skipped:
    return Skipped(line.number, reason, line.text[:_SHOWN], line.page)
