"""The sheets of one or several files that together are one list or one menu."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from winegraph.documents import Sheet, Source, read_sheets
from winegraph.documents.archives import GZIP, MAX_UNPACKED, gunzipped
from winegraph.documents.containers import ARCHIVE, container_of
from winegraph.documents.lines import Line
from winegraph.lists.entry import SHOWN
from winegraph.lists.lots import Skipped
from winegraph.lists.records.rows import RecordRules, sheet_of
from winegraph.lists.records.wine_note import as_record
from winegraph.lists.table.columns import tables_of
from winegraph.lists.table.headings import Chosen, known_headings
from winegraph.lists.zipped import sheets_in_zip
from winegraph.quantity.printed import PrintedPrices
from winegraph.quantity.stock import STRUCK
from winegraph.text import listed

_MOST_NAMED = 3


def name_of(sources: Sequence[Source]) -> str:
    names = [source.name for source in sources]
    return listed(names) if len(names) <= _MOST_NAMED else f"{names[0]} and {len(names) - 1} more files"


def sheets_in(source: Source, chosen: Chosen) -> list[Sheet]:
    """The sheets of a file, or of the list in an archive."""

    def read(file: Source) -> list[Sheet]:
        if note := as_record(file):
            return [note]
        return read_sheets(file, partial(known_headings, chosen=chosen), PrintedPrices())

    if source.data.startswith(GZIP):
        source = gunzipped(source, MAX_UNPACKED)
    return sheets_in_zip(source, read) if container_of(source) == ARCHIVE else read(source)


def struck_out(sheets: Iterable[Sheet]) -> list[Skipped]:
    return [Skipped(row.number, STRUCK, row.text[:SHOWN]) for sheet in sheets for row in sheet.struck]


def with_rows(sheet: Sheet, name: str, chosen: Chosen, rules: RecordRules) -> Sheet:
    """A data file's sheet with its records as rows, and any other as it is."""
    return sheet_of(sheet.tree, name, chosen, rules) if sheet.tree else sheet


def joined(sheets: Sequence[Sheet], chosen: Chosen) -> Iterator[Sheet]:
    """The sheets with each run of laid-out documents as one, so that a heading holds from one file to the next."""

    def runs_on(sheet: Sheet) -> bool:
        if len(sheets) == 1 or sheet.title or sheet.stands_alone:
            return False
        return not tables_of(sheet, chosen, is_type=lambda cell: False)

    for (is_run, _), run in groupby(sheets, key=lambda sheet: (runs_on(sheet), sheet.has_pages)):
        members = list(run)
        yield from [Sheet.of(_numbered_through(members))] if is_run else members


def _numbered_through(sheets: Sequence[Sheet]) -> list[Line]:
    lines: list[Line] = []
    number = pages = block = 0
    for sheet in sheets:
        lines += [
            line._replace(number=number + line.number, page=line.page and pages + line.page, block=block + line.block)
            for line in sheet.as_lines()
        ]
        number, pages, block = lines[-1].number, lines[-1].page or 0, lines[-1].block + 1
    return lines
