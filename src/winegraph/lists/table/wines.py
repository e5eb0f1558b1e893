"""A cellar or a wine list in columns."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import pairwise

from winegraph.documents import Row
from winegraph.lists import goods
from winegraph.lists.bottles import (
    LONGEST_LABEL,
    NO_WINE,
    Holding,
    Identify,
    NoLot,
    by_the_bottle,
    check_is_wine,
    check_size,
    is_heading,
    lots_of,
    skip,
)
from winegraph.lists.lots import STANDARD, Bottle, Column, Skipped
from winegraph.lists.sections import Sections
from winegraph.lists.table.columns import Columns, cell_at, filled
from winegraph.lists.table.holdings import Holdings
from winegraph.lists.table.pricing import Pricing
from winegraph.lists.table.types import colours_among, may_be_of, sole_grape
from winegraph.lists.vocabulary import NONE_LEFT, YES, absence_heading, absence_in, absence_marked, stock_word
from winegraph.quantity import numbers, sizes
from winegraph.text import fold, listed, quoted
from winegraph.wine.atlas import Atlas, label_words
from winegraph.wine.claims import Claims, claims_in_remark
from winegraph.wine.stated import Stated, mentioned

_OF_PRODUCT = ("name", "producer", "vintage", "type", "grape", "place", "country", "note", "tags", "state", "archived")
"""What a shop's export says only in the first row of a product."""
_MAY_STATE_SIZE = ("variant", "left", "quantity", "bought", "cases", "case_size")
_COUNTED_CASE = re.compile(
    r"(?i)\b(?:case|box|caisse|carton|caja|cassa) (?:of|de|da) \d+|\b\d+[- ]?pack\b|\b\d+ ?x ?\d+ ?[cm]l"
)
_FROM_THEN_ON = re.compile(r"(?i)^(?:from|after|ab|desde|dal|d[eè]s|[aà] partir)\b|\+$")
_SAMPLE_ROWS, _SAMPLE_VALUES, _SAMPLE_LENGTH = 50, 3, 60


class Table:
    """Reads the rows of one table into lots."""

    def __init__(self, title: str, columns: Columns, atlas: Atlas, identify: Identify, told: Container[str]) -> None:
        self.title, self.columns, self.atlas, self.identify = title, columns, atlas, identify
        self._told = told
        self.rows = _with_products(columns) if "handle" in columns.roles else columns.rows
        self.holdings = Holdings(columns)
        # A workbook's numbers always come with a decimal point.
        self.pricing = Pricing(columns, "." if title else "")
        self.unreadable: list[Skipped] = []
        self._wide = any(filled(row) > 1 for row in self.rows)
        self._category = cache(partial(goods.by_category, atlas=atlas))
        self._promised = cache(partial(goods.promised, atlas=atlas))
        self._sole_grape = cache(partial(sole_grape, atlas=atlas))
        self._colours = colours_among(cell_at(row, at) for at in columns.roles.get("type", ()) for row in self.rows)
        self._grape_headings = self._headings_by_grape()
        self._units = {
            at: sizes.unit_of(columns.heading(at), (cell_at(row, at) for row in self.rows))
            for at in columns.roles.get("size", ())
        }

    def read(self, rows: Sequence[Row]) -> Iterator[Bottle | Skipped]:
        header, sections = self.columns.header, Sections(self.atlas)
        for row in rows:
            if self._is_section(row):
                sections.enter(row.text)
                yield skip(row, "a heading")
            elif header and row.number < header.number:
                yield skip(row, "above the header")
            elif header and row.cells == header.cells:
                yield skip(row, "the header again")
            elif header and any(row.cells[len(header.cells) :]):
                yield skip(row, "more cells than the header, so its columns cannot be told")
            else:
                label = self._label(row)
                sections.fill()
                try:
                    yield from self._lots(row, label, sections)
                except NoLot as error:
                    skipped = skip(row, error.reason, label)
                    if error.unreadable:
                        self.unreadable.append(skipped)
                    yield skipped

    def described(self) -> list[Column]:
        """Every column, with its role."""
        roles = {at: role for role, columns in self.columns.roles.items() for at in columns}
        roles |= dict.fromkeys(self.pricing.unused, "")
        columns = range(self.columns.width)
        body = self.columns.body()[:_SAMPLE_ROWS]
        return [
            Column(self.title, at + 1, self.columns.heading(at), roles.get(at, ""), _some_values(body, at))
            for at in columns
        ]

    def notes(self) -> list[str]:
        """What was guessed or assumed in the rows read so far."""
        guesses = [
            f"{quoted(each.heading) if each.heading else f'column {each.number}'} as the {each.role}"
            for each in self.described()
            if each.number - 1 in self.columns.guessed and each.role
        ]
        guessed = [f"Going by their values alone, I read {listed(guesses)}."] if guesses else []
        return [*guessed, *self._unused_without_header(), *self.holdings.notes, *self.pricing.notes]

    def _unused_without_header(self) -> list[str]:
        if self.columns.header:
            return []
        unused = [each.number for each in self.described() if not each.role]
        named = [f"column {at}" for at in unused if any(cell_at(row, at - 1) for row in self.rows)]
        if not named:
            return []
        counts = "" if self.holdings.counted else ", and the counts are unknown"
        return [f"With no header, I did not use {listed(named)}{counts}. Name a column with --columns."]

    def _is_section(self, row: Row) -> bool:
        if filled(row) > 1 or not any(map(str.isalpha, text := row.text)):
            return False
        if is_heading(text, self.atlas) or goods.is_category(text) or absence_heading(text):
            return True
        if row.number in self._grape_headings:
            return True
        # Alone in the name's column, "Barolo" is a wine with no price, and "BLANCOS" is not.
        return self._wide and (not self.columns.first(row, "name") or text.isupper())

    def _headings_by_grape(self) -> set[int]:
        """The numbers of the rows that are a grape alone, over a full row that names that grape or only a brand.

        If no brand needs its heading, they are as likely to be wines with empty cells.
        """
        headings, is_needed = set(), False
        for row, below in pairwise(self.rows):
            if filled(row) > 1 or filled(below) <= 1 or not (grape := self._sole_grape(row.text)):
                continue
            said = mentioned(below.text[:LONGEST_LABEL], self.atlas)
            is_brand = not (said.grapes or said.places or said.words)
            if is_brand or said.grapes == mentioned(grape, self.atlas).grapes:
                headings.add(row.number)
                is_needed = is_needed or is_brand
        return headings if is_needed else set()

    def _grape(self, row: Row, label: str, types: Sequence[str]) -> str:
        """That of the row's own column, or else the one that it is filed under."""
        if own := self.columns.all(row, "grape"):
            return " ".join(own)
        grape = next(filter(None, map(self._sole_grape, types)), "")
        named = " ".join([label, *self.columns.all(row, "place")])
        return grape if grape and may_be_of(grape, named, types, self.atlas) else ""

    def _label(self, row: Row) -> str:
        cell = partial(self.columns.first, row)
        name = cell("name").partition("\n")[0]
        if not name and cell("producer"):
            name = " ".join(self.columns.all(row, "place")[-1:])  # A maker's wines differ by their appellations.
        vintage = cell("vintage")
        for variant in self.columns.all(row, "variant"):
            vintage = vintage or sizes.removed(variant)
            if _names_a_wine(variant) and variant not in name:
                name = f"{name} {variant}"
        if not name and not cell("producer"):
            name = " ".join([cell("grape"), *self.columns.all(row, "place")[-1:]]).strip()
        return _label(vintage, cell("producer"), name)

    def _lots(self, row: Row, label: str, sections: Sections) -> list[Bottle]:
        cell, cells = partial(self.columns.first, row), partial(self.columns.all, row)
        above = sections.path or [self.title]
        types = [*(self._colours.get(each, each) for each in cells("type")), *sections.path] or above
        if absence := sections.absence or absence_marked(cell("name") or label):
            raise NoLot(absence)
        offers = self.pricing.of(row)
        if "handle" in self.columns.roles and "variant" in self.columns.roles and not (offers or cells("variant")):
            raise NoLot("only another picture of the product")
        if label not in self._told:
            kinds = list(map(self._category, cells("type"))) or [self._nearest_category(above)]
            check_is_wine(label, kinds, self.atlas)
        holdings = self.holdings.of(row)
        if not offers and absence_in(cell("price")) == NONE_LEFT:
            raise NoLot(NONE_LEFT)
        details = [*self._figures(row), *[line for each in cells("name") for line in each.splitlines()][1:]]
        place, headed = ", ".join([*cells("place"), cell("country")]), sections.claims | self._promised(self.title)
        stated = Stated(tuple(types), self._grape(row, label, types), place, self._claims(row), headed)
        note = re.sub(r"<[^<>]*>", " ", cell("note"))
        if not (wine := label and self.identify(label, " ".join([*details, *cells("details")]), stated, note)):
            raise NoLot(NO_WINE)
        if (case := self._case(row, label)) > 1:
            holdings = [self._unpacked(row, each, case) for each in holdings]
            offers = [each._replace(bottles=case) if each.bottles < 2 else each for each in offers]
        elif (priced_by := sizes.case_in(cell("price_unit"))) is not None:
            offers = [each._replace(bottles=priced_by) if each.bottles == 1 else each for each in offers]
        drink_from, drink_by = self._window(row)
        lot = Bottle(row.number, label, wine, drink_from=drink_from, drink_by=drink_by, location=self._location(row))
        offers = by_the_bottle(offers, partial(self.holdings.case_size, row))
        if all(offer.is_glass for offer in offers):
            others = self.pricing.failing_that(row, partial(self._paid_for, row, case), case)
            offers += by_the_bottle(others, partial(self.holdings.case_size, row))
        for offer in offers:
            check_size(offer.size, f"{offer.size} ml")
        return lots_of(lot, self._size(row, f"{label} {' '.join(types)} {above[0]}"), holdings, offers)

    def _claims(self, row: Row) -> Claims:
        """What the row's type and tags promise. A yes under a heading such as "Vegan" promises that."""
        claims = frozenset[str]().union(*map(self._promised, self.columns.all(row, "type")))
        for at in self.columns.roles.get("tags", ()):
            cell = cell_at(row, at)
            is_yes = stock_word(cell) == YES or cell == "1"
            claims |= self._promised(self.columns.heading(at)) if is_yes else claims_in_remark(cell, self.atlas)
        return claims

    def _nearest_category(self, headings: Sequence[str]) -> str:
        return next(filter(None, map(self._category, headings)), "")

    def _figures(self, row: Row) -> list[str]:
        """The row's alcohol as a label would write it, and its vintage if no name carries that."""
        cell, figures = partial(self.columns.first, row), []
        if (alcohol := numbers.alcohol(cell("alcohol"))) is not None:
            figures.append(f"{alcohol:.1f}% vol")
        if not (cell("name") or cell("producer")):
            figures += map(str, numbers.years(cell("vintage"))[:1])
        return figures

    def _size(self, row: Row, name: str) -> int | None:
        for at, unit in self._units.items():
            text = cell_at(row, at)
            if numbers.is_blank(text) or numbers.number(text) == 0:
                continue
            size = sizes.millilitres(text, unit)
            if size is None and re.search(r"\d", sizes.removed(text)):
                size = 0
            check_size(size, text)
            if size:
                return size
        cells = partial(self.columns.all, row)
        worded = [text for role in _MAY_STATE_SIZE for text in cells(role) if re.search("[A-Za-z×]", text)]
        stated = [size for text in worded if (size := sizes.millilitres(text))]
        size = stated[0] if stated and stated[0] != STANDARD else sizes.in_name(name) or next(iter(stated), None)
        check_size(size, f"{size} ml")
        return size

    def _case(self, row: Row, label: str) -> int:
        """How many bottles the row's item is. Its count and its price are then those of such cases."""
        named = _COUNTED_CASE.findall(label)
        for text in (*self.columns.all(row, "size"), *self.columns.all(row, "variant"), *named):
            if (case := sizes.case_in(text)) is not None:
                return case or self.holdings.case_size(row)
        return 1

    def _unpacked(self, row: Row, holding: Holding, case: int) -> Holding:
        """A count is of the row's cases, unless its cell or its heading says what it counts."""
        columns = [at for role in ("left", "quantity", "cases") for at in self.columns.roles.get(role, ())]
        said = " ".join(f"{self.columns.heading(at)} {cell_at(row, at)}" for at in columns)
        if holding.quantity is None or sizes.removed(said) != fold(said):
            return holding
        return holding._replace(quantity=holding.quantity * case)

    def _paid_for(self, row: Row, case: int) -> int | None:
        return self._unpacked(row, Holding(self.holdings.paid_for(row)), case).quantity

    def _window(self, row: Row) -> tuple[int | None, int | None]:
        if self.columns.roles.keys().isdisjoint(("window", "from", "to")):
            return None, None
        cell = partial(self.columns.first, row)
        window = numbers.years(text := cell("window"))
        starts, ends = (window, []) if len(window) == 1 and _FROM_THEN_ON.search(text) else (window[:-1], window[-1:])
        starts, ends = numbers.years(cell("from")) or starts, numbers.years(cell("to")) or ends
        return min(starts, default=None), max(ends, default=None)

    def _location(self, row: Row) -> str:
        """Such as "Cellar, Bin 12": a bare number needs its heading."""
        if "location" not in self.columns.roles:
            return ""
        cells = ((at, cell_at(row, at)) for at in self.columns.roles.get("location", ()))
        parts = [
            f"{self.columns.heading(at).removesuffix(' ID')} {cell}" if cell.isdigit() else cell
            for at, cell in cells
            if not numbers.is_blank(cell) and cell != "-"
        ]
        return " ".join(", ".join(parts).split())[:LONGEST_LABEL]


def _some_values(rows: Sequence[Row], column: int) -> tuple[str, ...]:
    values = dict.fromkeys(cell[:_SAMPLE_LENGTH] for row in rows if (cell := cell_at(row, column)))
    return tuple(values)[:_SAMPLE_VALUES]


def _with_products(columns: Columns) -> list[Row]:
    """The rows, each with what the first row of its product says of the whole product."""
    shared = {at for role in _OF_PRODUCT for at in columns.roles.get(role, ())}
    firsts: dict[str, Row] = {}
    rows = []
    for row in columns.rows:
        handle = columns.first(row, "handle")
        first = firsts.setdefault(handle, row) if handle else row
        cells = [*row.cells, *[""] * (len(first.cells) - len(row.cells))]
        rows.append(
            Row(row.number, [cell or (cell_at(first, at) if at in shared else "") for at, cell in enumerate(cells)])
        )
    return rows


def _names_a_wine(variant: str) -> bool:
    """Whether a product's variant is more than a size, a case, a year or a shop's word for having none."""
    words = set(re.findall("[a-z]{2,}", sizes.removed(variant)))
    return not words <= {"default", "title", "single", "small", "medium", "large", "by", "the", "of", "nv"}


@lru_cache(maxsize=4096)
def _maker_words(producer: str) -> frozenset[str]:
    return frozenset(label_words(producer.partition("(")[0]))


def _label(vintage: str, producer: str, name: str) -> str:
    year = [str(year) for year in numbers.years(vintage)[:1] if str(year) not in name and (producer or name)]
    in_name = not producer or _maker_words(producer).issubset(label_words(name))
    return " ".join(" ".join([*year, "" if in_name else producer, name]).split())[:LONGEST_LABEL]
