"""Spreadsheets: xlsx, xlsb, xls and ods."""

import io
import zipfile
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from winegraph.documents.sheets import Row, Sheet, Tally, is_struck
from winegraph.documents.source import Source
from winegraph.documents.workbooks.markup import Markup, Merge, Place
from winegraph.documents.workbooks.ods import is_ods, ods_markup
from winegraph.documents.workbooks.xlsx import xlsx_markup
from winegraph.errors import BadInput
from winegraph.text import quoted, some

_DAMAGED = (
    *(CalamineError, zipfile.BadZipFile, zlib.error, ParseError),
    *(OSError, RuntimeError, EOFError, ValueError, LookupError),
)


def read_workbook(source: Source) -> list[Sheet]:
    try:
        return list(_sheets(source))
    except BadInput:
        raise
    except OverflowError:
        raise BadInput(
            f"{source.name} has a cell that is formatted as a time, and whose number is too large for one. "
            "Format it as a number, or save the list as CSV."
        ) from None
    except _DAMAGED:
        raise BadInput(
            f"{source.name} is no spreadsheet that can be read: it is damaged, locked or of another kind, "
            "or unpacks to more cells than can be read, as when one lies far from the rest."
        ) from None


def _sheets(source: Source) -> Iterator[Sheet]:
    book, tally = CalamineWorkbook.from_filelike(io.BytesIO(source.data)), Tally(source.name)
    is_open_document, markups = False, {}
    if source.data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            is_open_document = is_ods(archive)
            markups = ods_markup(archive) if is_open_document else xlsx_markup(archive)
    for about in book.sheets_metadata:
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=not is_open_document)
        markup = markups.get(about.name, Markup())
        rows = tally.filled(_rows(sheet, markup.currencies))
        for merge in markup.merges if is_open_document else sheet.merged_cell_ranges:
            _fill_down(rows, merge)
        read = Sheet(about.name, rows, hidden=about.visible != SheetVisibleEnum.Visible)
        yield _amended(read, markup) if markup.unstruck or markup.uncalculated else read


def _amended(sheet: Sheet, markup: Markup) -> Sheet:
    """The sheet without struck text and formulas that have no value, and with a note on each."""
    rows, struck, amended = [], [], []
    uncalculated = dict.fromkeys(markup.uncalculated, "")
    for row in sheet.rows:
        places = [(row.number - 1, column) for column in range(len(row.cells))]
        whole = Row(row.number, [uncalculated.get(at, cell) for at, cell in zip(places, row.cells, strict=True)])
        kept = Row(row.number, [markup.unstruck.get(at, cell) for at, cell in zip(places, whole.cells, strict=True)])
        if kept != whole and is_struck(whole, kept):
            struck.append(whole)
            continue
        if kept != whole:
            amended.append(row.number)
        if any(kept.cells):
            rows.append(kept)
    notes = [f"Text that is struck through was not read, in {_named(amended, sheet)}."] if amended else []
    if uncalculated:
        notes.append(
            f"Formulas have no saved value in {_named([row + 1 for row, _ in uncalculated], sheet)}, so those cells "
            "were read as empty. Open the file in a spreadsheet program, and save it again."
        )
    return sheet._replace(rows=rows, struck=struck, notes=tuple(notes))


def _named(numbers: list[int], sheet: Sheet) -> str:
    rows = [str(number) for number in dict.fromkeys(numbers)]
    return f"{'rows' if rows[1:] else 'row'} {some(rows)} of {quoted(sheet.title)}"


def _rows(sheet: CalamineSheet, currencies: Mapping[Place, str]) -> Iterator[Row]:
    for row, values in enumerate(sheet.to_python(skip_empty_area=False)):
        if values.count("") < len(values):
            cells = [_text(value, currencies.get((row, column), "")) for column, value in enumerate(values)]
            yield Row(row + 1, cells)


def _text(value: object, currency: str) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value).strip()
    digits = f"{value:.15g}"  # A spreadsheet keeps 15 digits, and the rest is the noise of binary fractions.
    return f"{currency} {digits}" if currency[-1:].isalpha() else currency + digits


def _fill_down(rows: list[Row], merge: Merge) -> None:
    """Give a merged cell's text to each of its rows, in its first column only. Blank rows stay out."""
    (top, column), (bottom, _) = merge
    start = bisect_left(rows, top + 1, key=lambda row: row.number)
    end = bisect_right(rows, bottom + 1, key=lambda row: row.number)
    if start < end and rows[start].number == top + 1 and column < len(rows[start].cells):
        for row in rows[start + 1 : end]:
            row.cells[column] = rows[start].cells[column]
