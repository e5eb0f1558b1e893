"""A cellar or a wine list, in whichever shape it comes."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial

from winegraph import knowledge
from winegraph.documents import Sheet, Source
from winegraph.errors import BadInput
from winegraph.lists import files, goods, other_documents
from winegraph.lists.bottles import LotMaker
from winegraph.lists.entry import SHOWN, Entry
from winegraph.lists.label.telling import Label, is_label
from winegraph.lists.layout.listing import Listing
from winegraph.lists.lots import Bottle, Cellar, Skipped, only_currency
from winegraph.lists.other_goods import NO_WINE
from winegraph.lists.records import saved
from winegraph.lists.records.rows import RecordRules
from winegraph.lists.records.wine_records import completed
from winegraph.lists.sections import is_heading
from winegraph.lists.table.columns import tables_of
from winegraph.lists.table.headings import Chosen, key
from winegraph.lists.table.wines import Table
from winegraph.memory import collector_paused
from winegraph.quantity.stock import ABSENCES, absence_in
from winegraph.text import quoted
from winegraph.wine.atlas import Atlas
from winegraph.wine.stated import mentioned

MAX_LINES = 100_000

_SAMPLE = 1_000
_WINE_COLUMNS = {"grape", "vintage", "place", "producer"}
_OF_AN_INVOICE = 0.25  # the least share of its lines that are surely wines
_NAMED = 0.3  # the confidence of a label that names a wine


class NoRows(BadInput):
    """A file with a header alone, which is an empty cellar if it has a journal."""


@collector_paused()
def read_cellar(sources: Sequence[Source], chosen: Chosen, maker: LotMaker) -> Cellar:
    """Read one or several files as one list. `chosen` has the columns that the user named."""
    name, atlas = files.name_of(sources), maker.atlas
    rules = RecordRules(partial(is_heading, atlas=atlas), partial(completed, atlas=atlas))
    found = [(source.name, sheet) for source in sources for sheet in files.sheets_in(source, chosen)]
    saves = [(file, sheet.tree) for file, sheet in found if saved.is_saved(sheet.tree)]
    others = [files.with_rows(sheet, file, chosen, rules) for file, sheet in found if not saved.is_saved(sheet.tree)]
    others = [sheet._replace(stands_alone=is_label(sheet, atlas, maker.names)) for sheet in others]
    sheets, notes = _in_hand(list(files.joined(others, chosen)), atlas)
    if not (sheets or saves):
        raise BadInput(f"{name} has no sheet of wines in hand. {' '.join(notes)}")
    by_sheet = [_parts(sheet, chosen, maker) for sheet in sheets]
    parts, firsts = [part for each in by_sheet for part in each], [each[0] for each in by_sheet]
    tables = [part for part in parts if isinstance(part, Table)]
    _refuse_other_exports(name, tables)
    _check_sample(name, parts, maker)
    entries: list[Iterable[Entry | Skipped]] = [saved.entries(tree, file, maker.identify) for file, tree in saves]
    for part in parts:
        if isinstance(part, Table) and (header := part.columns.header) and part not in firsts:
            entries.append([Skipped(header.number, "the header of another table", header.text[:SHOWN])])
        entries.append(part.entries(part.rows))
    by_part = [maker.read(part) for part in maker.corrected(entries)]
    read = [each for part in by_part for each in part] + files.struck_out(sheet for _, sheet in found)
    lots = [each for each in read if isinstance(each, Bottle)]
    _refuse_accounts(name, sheets, lots)
    if len(parts) == len(read) == 1 and isinstance(parts[0], Label) and isinstance(bottle := read[0], Skipped):
        raise BadInput(f"{name} seems to be the label of {quoted(bottle.text)}: {bottle.reason}.")
    _check(name, read, tables, maker.unreadable)
    if seems := other_documents.mostly_of(read):
        notes.append(f"{name} seems to be mostly {seems}. Only its wines were kept.")
    notes += [note for sheet in [*(sheet for _, sheet in found), *others] for note in sheet.notes]
    notes += [note for table in tables for note in table.notes()]
    return Cellar(
        name,
        _in_one_currency(lots),
        tuple(each for each in read if isinstance(each, Skipped)),
        scanned=any(table.holdings.scanned for table in tables) or any(saved.were_scanned(tree) for _, tree in saves),
        columns=tuple(column for table in tables for column in table.described()),
        notes=tuple(dict.fromkeys([*notes, *maker.notes])),
        has_counts=any(table.holdings.counted for table in tables),
        extra_lots=len(lots) - sum(len({each.row for each in part if isinstance(each, Bottle)}) for part in by_part),
        pages=_page_counts([sheet for _, sheet in found], sheets) if len(found) == len(sources) else (),
    )


def _page_counts(of_files: Sequence[Sheet], joined: Sequence[Sheet]) -> tuple[int, ...]:
    """The last page of each file's sheet, if their pages were joined in one run, so that no two have one number."""
    counts, runs = ([sheet.lines[-1].page or 0 if sheet.lines else 0 for sheet in each] for each in (of_files, joined))
    return tuple(counts) if [last for last in runs if last] == [sum(counts)] else ()


def _in_one_currency(lots: Sequence[Bottle]) -> tuple[Bottle, ...]:
    """If all the prices that name a currency name the same, the bare ones are in it too."""
    if not (currency := only_currency(lots)):
        return tuple(lots)
    return tuple(
        replace(lot, currency=currency) if not lot.currency and (lot.price or lot.glass_price) else lot for lot in lots
    )


def _in_hand(sheets: list[Sheet], atlas: Atlas) -> tuple[list[Sheet], list[str]]:
    """The sheets that may hold wine in hand, and a sentence on each of the others."""
    kept, notes = [], []
    for sheet in sheets:
        cause = "hidden" if sheet.hidden else absence_in(sheet.title)
        if not cause and goods.is_other_goods(sheet.title, atlas):
            cause = "not wine"
        if cause:
            notes.append(f"The sheet {quoted(sheet.title)} was left out: {cause}.")
        else:
            kept.append(sheet)
    return kept, notes


def _parts(sheet: Sheet, chosen: Chosen, maker: LotMaker) -> Sequence[Table | Listing | Label]:
    @cache
    def is_type(cell: str) -> bool:
        return is_heading(cell, maker.atlas) and bool(mentioned(cell, maker.atlas).words)

    if sheet.stands_alone:
        return [Label(sheet, maker.atlas, maker.names())]
    if tables := tables_of(sheet, chosen, is_type):
        return [Table(sheet.title, columns, maker.atlas) for columns in tables]
    if len(sheet.rows) > MAX_LINES:
        raise BadInput(f"A list that is not a table may have at most {MAX_LINES:,} lines. Save it as CSV.")
    return [Listing(sheet, maker.atlas, maker.names)]


def _refuse_other_exports(name: str, tables: list[Table]) -> None:
    """Some programs export several files about wines, of which only one says what is in hand."""
    for export in knowledge.table("refused_exports"):
        has, one_of, lacks = (set(map(key, knowledge.items(export[each]))) for each in ("has", "has_one_of", "lacks"))
        for table in tables:
            titles = {key(table.columns.heading(at)) for at in range(table.columns.width)}
            if has <= titles and titles & one_of and not titles & lacks:
                raise BadInput(f"{name} {export['cause']}")


def _refuse_accounts(name: str, sheets: Sequence[Sheet], lots: Sequence[Bottle]) -> None:
    """A payee may be called anything. But a merchant's invoice for dated or well-named wines is a list of them."""
    named = {lot.row for lot in lots if lot.wine.vintage or lot.wine.match == "sure"}
    rows = [row for sheet in sheets for row in sheet.rows]
    if len(named) < _OF_AN_INVOICE * len(rows) and (seems := other_documents.account_in([row.text for row in rows])):
        raise BadInput(f"{name} does not look like a wine list: it seems to be {seems}.")


def _check_sample(name: str, parts: Sequence[Table | Listing | Label], maker: LotMaker) -> None:
    """Names that are no wines are the slowest to read, so a long file of them is refused on a sample."""
    if (rows := sum(len(part.rows) for part in parts)) > 10 * _SAMPLE:
        chance = random.Random(0)
        samples = [part.entries([row for row in part.rows if chance.random() < _SAMPLE / rows]) for part in parts]
        tables = [part for part in parts if isinstance(part, Table)]
        _check(name, maker.read(each for sample in samples for each in sample), tables, maker.unreadable)


def _check(name: str, read: list[Bottle | Skipped], tables: list[Table], unreadable: list[Skipped]) -> None:
    """Refuse a file that is no list of wines."""
    if not read:
        raise NoRows(f"{name} has a header but no rows.")
    bottles = [each for each in read if isinstance(each, Bottle)]
    reasons = [each.reason for each in read if isinstance(each, Skipped)]
    absent = sum(reason in ABSENCES for reason in reasons)
    if absent and absent + len(bottles) > reasons.count(NO_WINE):
        return  # A cellar may have been drunk dry.
    if unreadable and not bottles:
        bad = unreadable[0]
        raise BadInput(f"{name} has no row that can be read. In row {bad.row}, {quoted(bad.text)}, {bad.reason}.")
    named = len({bottle.row for bottle in bottles if bottle.wine.confidence >= _NAMED})
    wine_columns = any(table.columns.header and len(_WINE_COLUMNS & table.columns.roles.keys()) > 1 for table in tables)
    seems = other_documents.mostly_of(read)
    has_own_section = seems and any(bottle.wine.match == "sure" for bottle in bottles)
    if not bottles or not (wine_columns or has_own_section or 2 * named >= reasons.count(NO_WINE)):
        if seems:
            raise BadInput(f"{name} does not look like a wine list: it seems to be {seems}.")
        raise BadInput(f"{name} does not look like a wine list: {named:,} of the {len(read):,} rows read name a wine.")
