"""The entries of a cellar or a wine list in columns."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import pairwise

from winegraph.documents import Row
from winegraph.lists import filed, goods, wording
from winegraph.lists.bottles import check_size
from winegraph.lists.entry import LONGEST_LABEL, SHOWN, Above, Entry, Holding, NoLot
from winegraph.lists.lots import Column, Skipped
from winegraph.lists.other_goods import NO_WINE
from winegraph.lists.sections import Sections, is_heading
from winegraph.lists.table.columns import Cells, Columns, cell_at, filled
from winegraph.lists.table.crosses import with_crosses_spelt
from winegraph.lists.table.holdings import Holdings
from winegraph.lists.table.pricing import Pricing
from winegraph.quantity import numbers, sizes
from winegraph.quantity.patterns import pattern
from winegraph.quantity.prices import Offer
from winegraph.quantity.scanner import CASE, scan
from winegraph.quantity.sizes import STANDARD
from winegraph.quantity.stock import NONE_LEFT, YES, absence_heading, absence_in, absence_marked, answer_in
from winegraph.quantity.strength import alcohol_in_cell
from winegraph.quantity.years import years_in
from winegraph.text import fold, listed, plain, quoted, some, words
from winegraph.wine.atlas import Atlas
from winegraph.wine.claims import Claims, claims_in_remark
from winegraph.wine.stated import Stated, mentioned
from winegraph.wine.words import label_words

_OF_PRODUCT = ("name", "producer", "vintage", "type", "grape", "place", "country", "note", "tags", "state", "archived")
"""What a shop's export says only in the first row of a product."""
_MAY_STATE_SIZE = ("variant", "left", "quantity", "bought", "cases", "case_size")
_TICKS = "✓✔✅☑\N{VARIATION SELECTOR-16} "
_TAG = re.compile(r"<[^<>]*>")


class Table:
    """Reads the rows of one table into entries."""

    def __init__(self, title: str, columns: Columns, atlas: Atlas) -> None:
        columns = with_crosses_spelt(columns)
        self.title, self.columns, self.atlas = title, columns, atlas
        self.rows = _with_products(columns) if "handle" in columns.roles else columns.rows
        self.holdings = Holdings(columns)
        # A workbook's numbers always come with a decimal point.
        self.pricing = Pricing(columns, "." if title else "")
        self._wide = any(filled(row) > 1 for row in self.rows)
        self._promised = cache(partial(goods.promised, atlas=atlas))
        self._colours = _colours({cell_at(row, at) for at in columns.roles.get("type", ()) for row in self.rows})
        self._typed = cache(self._read_types)
        self._grape_headings = self._headings_by_grape()
        self._stating_size = [role for role in _MAY_STATE_SIZE if role in columns.roles]
        later_sizes = sorted(set(columns.sized_by.values()))[1:]
        self._units = {at: unit for at, unit in columns.units.items() if at not in later_sizes}

    def entries(self, rows: Sequence[Row]) -> Iterator[Entry | Skipped]:
        """What these of its `rows` give, in their order."""
        sections = Sections(self.atlas, self.title)
        for row in rows:
            if self._is_section(row):
                sections.enter(row.text)
                yield Skipped(row.number, "a heading", row.text[:SHOWN])
            elif reason := self.columns.why_no_entry(row):
                yield Skipped(row.number, reason, row.text[:SHOWN])
            else:
                yield from self._of_row(row, sections.of_next_entry())

    def described(self) -> list[Column]:
        """Every column, with its role."""
        return self.columns.described(self.title, unused=self.pricing.unused)

    def notes(self) -> list[str]:
        """What was guessed or assumed in the rows read so far."""
        columns, notes = self.described(), []
        if guesses := [
            f"{quoted(each.heading) if each.heading else f'column {each.number}'} as the {each.role}"
            for each in columns
            if each.number - 1 in self.columns.guessed and each.role
        ]:
            notes.append(f"Going by their values alone, I read {listed(guesses)}.")
        unused = [] if self.columns.header else [each.number for each in columns if not each.role]
        if named := [f"column {at}" for at in unused if any(cell_at(row, at - 1) for row in self.rows)]:
            counts = "" if self.holdings.counted else ", and the counts are unknown"
            notes.append(f"With no header, I did not use {listed(named)}{counts}. Say what each column holds.")
        if unread := [f"{quoted(cell)} in row {row}" for row, cell in sorted(self.pricing.unread.items())]:
            notes.append(f"I could not be sure what a bottle costs from {some(unread)}, so took no price from there.")
        return [*notes, *self.holdings.notes, *self.pricing.notes]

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
            if filled(row) > 1 or filled(below) <= 1 or not (grape := filed.grape_of([row.text], self.atlas)):
                continue
            if not self.atlas.knows_every_word(grape):
                continue
            said = mentioned(below.text[:LONGEST_LABEL], self.atlas)
            is_brand = not (said.grapes or said.places or said.words)
            if is_brand or said.grapes == mentioned(grape, self.atlas).grapes:
                headings.add(row.number)
                is_needed = is_needed or is_brand
        return headings if is_needed else set()

    def _of_row(self, row: Row, above: Above) -> Iterator[Entry | Skipped]:
        """One entry, or one for each location if any has its own price."""
        entry = self._entry(row, above, offers := self.pricing.of(row))
        own = self.pricing.by_location(row) if self.columns.locations else {}
        if not own or isinstance(entry, Skipped) or entry.absence or entry.fault:
            yield entry
            return
        for holding in entry.holdings:
            for location in [holding.location] if holding.location else self.holdings.locations(row):
                there = self._entry(row, above, own.get(location, offers))
                if isinstance(there, Entry):
                    there.holdings = [holding._replace(location=location)]
                yield there

    def _entry(self, row: Row, above: Above, offers: list[Offer]) -> Entry | Skipped:
        cells = self.columns.cells(row)
        label = _label(cells)
        if "handle" in self.columns.roles and "variant" in self.columns.roles and not (offers or cells.all["variant"]):
            return Skipped(row.number, "only another picture of the product", label or row.text[:SHOWN])
        types, claims = self._typed(cells.all["type"])
        place = ", ".join([*cells.all["place"], cells.first["country"]])
        entry = Entry(
            row.number,
            label,
            _details(cells),
            _TAG.sub(" ", cells.first["note"]),
            above,
            Stated(types, " ".join(cells.all["grape"]), place, claims | self._tagged(row)),
            absence=absence_marked(cells.first["name"] or label),
            offers=offers,
            window=_window(cells),
            location=self._location(row) if cells.first["location"] else "",
            opened=_opened(cells.first["opened"]),
            text=row.text,
        )
        try:
            entry.holdings = self.holdings.of(row)
            if not offers and absence_in(cells.first["price"]) == NONE_LEFT:
                raise NoLot(NONE_LEFT)
            if self.columns.sized_by:
                entry.offers = [each for each in offers if each.size not in self.holdings.sizes_run_out(row)]
            self._read_cases(entry, row, cells)
            entry.size = self._size(row) or self._size_in_words(entry, cells)
        except NoLot as error:
            if error.unreadable:
                entry.fault = error.reason
            else:
                entry.absence = entry.absence or error.reason
        if not label:
            return Skipped(row.number, above.absence or entry.absence or NO_WINE, row.text[:SHOWN])
        return entry

    def _read_types(self, cells: tuple[str, ...]) -> tuple[tuple[str, ...], Claims]:
        """A row's types as a label would say them, and what they promise."""
        types = tuple(self._colours.get(cell, cell) for cell in cells)
        return types, frozenset().union(*map(self._promised, cells))

    def _tagged(self, row: Row) -> Claims:
        """What the row's tags promise. A yes under a heading such as "Vegan" promises that."""
        claims: Claims = frozenset()
        for at in self.columns.roles.get("tags", ()):
            cell = cell_at(row, at)
            is_yes = answer_in(cell) == YES
            claims |= self._promised(self.columns.heading(at)) if is_yes else claims_in_remark(cell, self.atlas)
        return claims

    def _read_cases(self, entry: Entry, row: Row, cells: Cells) -> None:
        """Where a row's item is a case, its count and its price are those of such cases."""
        cases = [case for text in cells.all["size"] + cells.all["variant"] if (case := sizes.case_in(text)) is not None]
        cases += _cases_in_name(entry.name)
        case = (cases[0] or self.holdings.case_size(row)) if cases else 1
        if case > 1:
            entry.holdings = [self._unpacked(row, each, case) for each in entry.holdings]
            entry.offers = [each._replace(bottles=case) if each.bottles < 2 else each for each in entry.offers]
        elif (priced_by := sizes.case_in(cells.first["price_unit"])) is not None:
            entry.offers = [each._replace(bottles=priced_by) if each.bottles == 1 else each for each in entry.offers]
        if all(offer.is_glass for offer in entry.offers):
            entry.offers = [*entry.offers, *self.pricing.from_totals(row, partial(self._paid_for, row, case), case)]
        if not all(offer.bottles for offer in entry.offers):
            is_box = any(sizes.is_box(cells.first[role]) for role in ("size", "name", "variant"))
            entry.case_size = self.holdings.case_size(row) if is_box or cells.first["case_size"] else None

    def _unpacked(self, row: Row, holding: Holding, case: int) -> Holding:
        """A count is of the row's cases, unless its cell or its heading says what it counts."""
        columns = [at for role in ("left", "quantity", "cases") for at in self.columns.roles.get(role, ())]
        said = " ".join(f"{self.columns.heading(at)} {cell_at(row, at)}" for at in columns)
        if holding.quantity is None or sizes.removed(said) != fold(said):
            return holding
        return holding._replace(quantity=holding.quantity * case)

    def _paid_for(self, row: Row, case: int) -> int | None:
        return self._unpacked(row, Holding(self.holdings.paid_for(row)), case).quantity

    def _size(self, row: Row) -> int | None:
        """The size that a row's column of sizes gives."""
        for at, unit in self._units.items():
            text = cell_at(row, at)
            if numbers.is_blank(text) or numbers.number(text) == 0:
                continue
            size = sizes.millilitres(text, unit)
            if size is None and any(map(str.isdigit, sizes.removed(text))):
                size = 0
            check_size(size, text)
            if size:
                return size
        return None

    def _size_in_words(self, entry: Entry, cells: Cells) -> int | None:
        """The size in a count such as "2 magnums", in the name, or in what the wine is filed under."""
        worded = [text for role in self._stating_size for text in cells.all[role] if numbers.number(text) is None]
        counted = next(filter(None, map(sizes.millilitres, worded)), None) if worded else None
        if counted and counted != STANDARD:
            return counted
        filed_under = (*entry.stated.types, *(entry.above.headings or [self.title]))
        return sizes.in_name(entry.name) or _size_under(filed_under) or counted

    def _location(self, row: Row) -> str:
        """Where a row is kept, such as "Cellar, Bin 12". A bare number gets its column's heading."""
        cells = ((at, cell_at(row, at)) for at in self.columns.roles["location"])
        parts = [
            f"{self.columns.heading(at).removesuffix(' ID')} {cell}" if cell.isdigit() else cell
            for at, cell in cells
            if not numbers.is_blank(cell) and cell != "-"
        ]
        return " ".join(", ".join(parts).split())[:LONGEST_LABEL]


@lru_cache(maxsize=4096)
def _size_under(headings: tuple[str, ...]) -> int | None:
    return sizes.in_name(" ".join(headings))


def _cases_in_name(name: str) -> list[int]:
    """The sizes of the cases that a name states, as "case of 6" does. "Box" or "Dozen" alone may be only a name."""
    if not pattern(r"\b{case}\b|\d ?(?:[x*]|pack|pk)").search(name):  # This is quicker than a scan.
        return []
    return [int(each.value) for each in scan(name) if each.kind == CASE and any(map(str.isdigit, each.text))]


def _colours(types: set[str]) -> dict[str, str]:
    """The colour that each of these type cells means, where no label would say it so: "Rood", "W".

    Initials are colours only if no other letter is used, which would make them some code.
    """
    spelt = {cell: plain(cell) for cell in types}
    letters = {text for text in spelt.values() if len(text) == 1}
    meanings = dict.fromkeys(wording.phrases("red type"), "Red") | dict.fromkeys(wording.phrases("white type"), "White")
    if letters <= wording.phrases("red initial", "white initial"):
        meanings |= {letter: "Red" if letter in wording.phrases("red initial") else "White" for letter in letters}
    return {cell: meanings[text] for cell, text in spelt.items() if text in meanings}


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


def _label(cells: Cells) -> str:
    """The vintage, the producer and the name, with nothing said twice."""
    producer, vintage = cells.first["producer"], cells.first["vintage"]
    name = cells.first["name"].partition("\n")[0].strip(_TICKS)
    if not name and producer:
        name = " ".join(cells.all["place"][-1:])  # A maker's wines differ by their appellations.
    for variant in cells.all["variant"]:
        vintage = vintage or sizes.removed(variant)
        if _names_a_wine(variant) and variant not in name:
            name = f"{name} {variant}"
    if not (name or producer):
        name = " ".join([cells.first["grape"], *cells.all["place"][-1:]]).strip()
    year = _year(vintage) if producer or name else ""
    if producer and _maker_words(producer).issubset(label_words(name)):
        producer = ""
    return " ".join(f"{'' if year in name else year} {producer} {name}".split())[:LONGEST_LABEL]


def _names_a_wine(variant: str) -> bool:
    """Whether a product's variant is more than a size, a case, a year or a shop's word for having none."""
    return any(len(word) > 1 and word not in wording.phrases("no variant") for word in words(sizes.removed(variant)))


@lru_cache(maxsize=4096)
def _year(vintage: str) -> str:
    return next(map(str, years_in(vintage)), "")


@lru_cache(maxsize=16_384)
def _maker_words(producer: str) -> frozenset[str]:
    return frozenset(label_words(producer.partition("(")[0]))


def _details(cells: Cells) -> str:
    """The alcohol as a label would write it, the vintage if no name carries it, and what follows the name."""
    details = []
    if cells.first["alcohol"] and (alcohol := alcohol_in_cell(cells.first["alcohol"])) is not None:
        details.append(f"{alcohol:.1f}% vol")
    if not (cells.first["name"] or cells.first["producer"]) and (year := _year(cells.first["vintage"])):
        details.append(year)
    return " ".join([*details, *"\n".join(cells.all["name"]).splitlines()[1:], *cells.all["details"]])


def _window(cells: Cells) -> tuple[int | None, int | None]:
    """The first and the last year to drink it in. A lone year is the last, unless it is like "from 2030" or "2030+"."""
    text, start, end = cells.first["window"], cells.first["from"], cells.first["to"]
    if not (text or start or end):
        return None, None
    years = years_in(text)
    is_start = len(years) == 1 and (text.endswith("+") or wording.starts_with(text, "from then on"))
    starts, ends = (years, []) if is_start else (years[:-1], years[-1:])
    return min(years_in(start) or starts, default=None), max(years_in(end) or ends, default=None)


def _opened(cell: str) -> str:
    """The date in a cell that says when a bottle was opened, "yes" for a mark or a date in another form, or nothing."""
    if found := re.match(r"\d{4}-\d\d-\d\d", cell):
        return found[0]
    return "yes" if answer_in(cell) == YES or re.match(r"\d+[./]\d+[./]\d+", cell) else ""
