"""A cellar or a wine list, in whichever shape it comes."""

import random
from functools import partial

from winegraph.documents import HEADER_LINES, Sheet, read_sheets
from winegraph.documents.source import Source
from winegraph.errors import BadInput
from winegraph.lists.bottles import NO_WINE, OUT_OF_STOCK, Identify
from winegraph.lists.columns import Chosen, Columns, known_headings
from winegraph.lists.lines import from_lines
from winegraph.lists.lots import Bottle, Cellar, Skipped
from winegraph.lists.table import Table, guess_role
from winegraph.wine import Atlas

_SAMPLE = 1_000
_WINE_COLUMNS = {"grape", "vintage", "place", "producer"}


def read_cellar(source: Source, atlas: Atlas, identify: Identify, chosen: Chosen) -> Cellar:
    sheets = read_sheets(source, partial(known_headings, chosen=chosen))
    if (rows := sum(len(sheet.rows) for sheet in sheets)) > 10 * _SAMPLE:
        # Names that are no wines are the slowest to read, so a long file of them is turned down on a sample.
        _read(source, [_sample(sheet, _SAMPLE / rows) for sheet in sheets], atlas, identify, chosen)
    return _read(source, sheets, atlas, identify, chosen)


def _sample(sheet: Sheet, share: float) -> Sheet:
    chance = random.Random(0)
    return sheet._replace(
        rows=[row for at, row in enumerate(sheet.rows) if at < HEADER_LINES or chance.random() < share]
    )


def _read(source: Source, sheets: list[Sheet], atlas: Atlas, identify: Identify, chosen: Chosen) -> Cellar:
    read: list[Bottle | Skipped] = []
    scanned = wine_columns = False
    for sheet in sheets:
        columns = Columns.of(sheet.rows, chosen, partial(guess_role, atlas))
        if columns.header is None and all(len(row.cells) == 1 for row in sheet.rows):
            read += from_lines(sheet, atlas, identify)
        else:
            table = Table(sheet, columns, atlas, identify)
            read += table.read()
            scanned |= table.scanned
            wine_columns |= columns.header is not None and len(_WINE_COLUMNS & columns.roles.keys()) > 1
    bottles = tuple(each for each in read if isinstance(each, Bottle))
    skipped = tuple(each for each in read if isinstance(each, Skipped))
    strange = sum(each.reason == NO_WINE for each in skipped)
    named = sum(bottle.wine.confidence >= 0.3 for bottle in bottles)
    if not read:
        raise BadInput(f"{source.name} has a header but no rows.")
    if not any(each.reason in OUT_OF_STOCK for each in skipped) and not (
        bottles and (wine_columns or 2 * named >= strange)
    ):
        raise BadInput(
            f"{source.name} does not look like a wine list: {named:,} of the {len(read):,} rows read name a wine."
        )
    return Cellar(source.name, bottles, skipped, scanned)
