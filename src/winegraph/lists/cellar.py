"""A cellar or a wine list, in whichever shape it comes."""

import random
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from functools import cache, partial

from winegraph.documents import Sheet, Source
from winegraph.errors import BadInput
from winegraph.lists import files, goods
from winegraph.lists.bottles import NO_WINE, Identify, is_heading, skip
from winegraph.lists.layout.bottle_label import as_one_wine
from winegraph.lists.layout.listing import Listing
from winegraph.lists.lots import Bottle, Cellar, Skipped
from winegraph.lists.records import saved
from winegraph.lists.records.rows import Reading
from winegraph.lists.records.wine_records import completed
from winegraph.lists.table.columns import is_laid_out, tables_in
from winegraph.lists.table.headings import Chosen, key
from winegraph.lists.table.wines import Table
from winegraph.lists.vocabulary import ABSENCES, absence_in
from winegraph.memory import collector_paused
from winegraph.text import quoted
from winegraph.wine.atlas import Atlas
from winegraph.wine.names import Names
from winegraph.wine.stated import mentioned

MAX_LINES = 100_000

_SAMPLE = 1_000
_WINE_COLUMNS = {"grape", "vintage", "place", "producer"}
_NAMED = 0.3  # the confidence of a label that names a wine


def read_cellar(
    sources: Sequence[Source],
    atlas: Atlas,
    identify: Identify,
    chosen: Chosen,
    told: Container[str],
    names: Callable[[], Names],
) -> Cellar:
    """The files are one list. `told` has the labels that are wines whatever they look like.

    `names` loads those of producers and foods.
    """
    name = files.name_of(sources)
    reading = Reading(partial(is_heading, atlas=atlas), partial(completed, atlas=atlas))
    found = [(source.name, sheet) for source in sources for sheet in files.sheets_in(source, chosen)]
    own = [(file, sheet.tree) for file, sheet in found if saved.is_saved(sheet.tree)]
    others = [files.with_rows(sheet, file, chosen, reading) for file, sheet in found if not saved.is_saved(sheet.tree)]
    sheets, notes = _in_hand(list(files.joined([as_one_wine(sheet, atlas) for sheet in others], chosen)), atlas)
    if not (sheets or own):
        raise BadInput(f"{name} has no sheet of wines in hand. {' '.join(notes)}")
    notes += [note for _, sheet in found for note in sheet.notes]
    by_sheet = [_parts(sheet, atlas, identify, chosen, told, names) for sheet in sheets]
    parts, firsts = [part for each in by_sheet for part in each], [each[0] for each in by_sheet]
    tables = [part for part in parts if isinstance(part, Table)]
    _refuse_ploc_logs(name, tables)
    if (rows := sum(len(part.rows) for part in parts)) > 10 * _SAMPLE:
        # Names that are no wines are the slowest to read, so a long file of them is turned down on a sample.
        chance = random.Random(0)
        samples = [part.read([row for row in part.rows if chance.random() < _SAMPLE / rows]) for part in parts]
        _check(name, [each for sample in samples for each in sample], tables)
    read = [each for file, tree in own for each in saved.saved_lots(tree, file, identify)]
    extra_lots = len(read) - len({each.row for each in read})
    for part in parts:
        if isinstance(part, Table) and part.columns.header and part not in firsts:
            read.append(skip(part.columns.header, "the header of another table"))
        with collector_paused():
            entries = list(part.read(part.rows))
        lots = [each.row for each in entries if isinstance(each, Bottle)]
        extra_lots += len(lots) - len(set(lots))
        read += entries
    _check(name, read, tables)
    return Cellar(
        name,
        _in_one_currency([each for each in read if isinstance(each, Bottle)]),
        tuple(each for each in read if isinstance(each, Skipped)),
        scanned=any(table.holdings.scanned for table in tables) or any(saved.were_scanned(tree) for _, tree in own),
        columns=tuple(column for table in tables for column in table.described()),
        notes=tuple(dict.fromkeys([*notes, *(note for part in parts for note in part.notes())])),
        has_counts=any(table.holdings.counted for table in tables),
        extra_lots=extra_lots,
    )


def _in_hand(sheets: list[Sheet], atlas: Atlas) -> tuple[list[Sheet], list[str]]:
    """The sheets that may hold wine in hand, and a sentence on each of the others."""
    kept, notes = [], []
    for sheet in sheets:
        kind = goods.by_category(sheet.title, atlas)
        cause = "hidden" if sheet.hidden else absence_in(sheet.title)
        if not cause and kind not in ("", goods.WINE, goods.ALCOHOL_FREE):
            cause = "not wine"
        if cause:
            notes.append(f"The sheet {quoted(sheet.title)} was left out: {cause}.")
        else:
            kept.append(sheet)
    return kept, notes


def _parts(
    sheet: Sheet, atlas: Atlas, identify: Identify, chosen: Chosen, told: Container[str], names: Callable[[], Names]
) -> Sequence[Table | Listing]:
    @cache
    def is_type(cell: str) -> bool:
        return is_heading(cell, atlas) and bool(mentioned(cell, atlas).words)

    tables = tables_in(sheet.rows, chosen, is_type)
    if is_laid_out(sheet, tables, chosen):
        if len(sheet.rows) > MAX_LINES:
            raise BadInput(f"A list that is not a table may have at most {MAX_LINES:,} lines. Save it as CSV.")
        return [Listing(sheet, atlas, identify, told, names)]
    return [Table(sheet.title, columns, atlas, identify, told) for columns in tables]


def _refuse_ploc_logs(name: str, tables: list[Table]) -> None:
    """Ploc exports several files, which all have the column IdVin. Only the one of wines says what is in hand."""
    for table in tables:
        titles = {key(column.heading) for column in table.described()}
        if "idvin" in titles and titles & {"conso", "consumption", "colonne", "column"} and "stock" not in titles:
            raise BadInput(f"{name} is Ploc's list of slots or of movements. Its stock is in Vins.csv.")


def _check(name: str, read: list[Bottle | Skipped], tables: list[Table]) -> None:
    """Refuse a file that is no list of wines."""
    if not read:
        raise BadInput(f"{name} has a header but no rows.")
    bottles = [each for each in read if isinstance(each, Bottle)]
    reasons = [each.reason for each in read if isinstance(each, Skipped)]
    absent = sum(reason in ABSENCES for reason in reasons)
    if absent and absent + len(bottles) > reasons.count(NO_WINE):
        return  # A cellar may have been drunk dry.
    if not bottles and (bad := next((each for table in tables for each in table.unreadable), None)):
        raise BadInput(f"{name} has no row that can be read. In row {bad.row}, {quoted(bad.text)}, {bad.reason}.")
    named = len({bottle.row for bottle in bottles if bottle.wine.confidence >= _NAMED})
    wine_columns = any(table.columns.header and len(_WINE_COLUMNS & table.columns.roles.keys()) > 1 for table in tables)
    if not bottles or not (wine_columns or 2 * named >= reasons.count(NO_WINE)):
        raise BadInput(f"{name} does not look like a wine list: {named:,} of the {len(read):,} rows read name a wine.")


def _in_one_currency(bottles: list[Bottle]) -> tuple[Bottle, ...]:
    """If all the prices that name a currency name the same, the bare ones are in it too."""
    named = {bottle.currency for bottle in bottles} - {""}
    if len(named) != 1:
        return tuple(bottles)
    (currency,) = named
    return tuple(
        replace(each, currency=currency) if not each.currency and (each.price or each.glass_price) else each
        for each in bottles
    )
