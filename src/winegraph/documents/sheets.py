"""From a file of any kind to sheets of numbered rows of text."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from winegraph.documents.source import Source, is_html
from winegraph.errors import BadInput
from winegraph.tables import HEADER_LINES, SEPARATORS

MAX_ROWS = 600_000
_MAX_COLUMNS = 20_000
_MAX_CELLS = 60_000_000
_MAX_UNPACKED = 1_000_000_000
_BLOCKS = ("p", "div", "li", "br", "h1", "h2", "h3", "h4", "h5", "h6", "dt", "dd", "section", "article")


class Row(NamedTuple):
    number: int
    cells: list[str]

    @property
    def text(self) -> str:
        return " ".join(" ".join(self.cells).split())


class Sheet(NamedTuple):
    """Without blank rows. Plain text is a sheet of one column, and a gap in its numbers is a blank line."""

    title: str
    rows: list[Row]
    hidden: bool = False


def read_sheets(source: Source, headings: Callable[[list[str]], int]) -> list[Sheet]:
    """`headings` counts the known headings in a row, which tells the separator better than any statistic."""
    if source.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        found = _workbook(source)
    elif is_html(text := source.text()):
        found = [("", _page(text, source.name), False)]
    else:
        found = [("", _delimited(text, source.name, headings), False)]
    sheets, room = [], MAX_ROWS
    for title, rows, hidden in found:
        kept = list(islice((row for row in rows if any(row.cells)), room + 1))
        if (room := room - len(kept)) < 0:
            raise BadInput(f"{source.name} has more than {MAX_ROWS:,} rows, the most that can be read.")
        if any(len(row.cells) > _MAX_COLUMNS for row in kept):
            raise BadInput(f"{source.name} has more than {_MAX_COLUMNS:,} columns, the most that can be read.")
        sheets += [Sheet(title, kept, hidden)] * bool(kept)
    if not sheets:
        raise BadInput(f"{source.name} is empty: it has no rows of text.")
    return sheets


def _delimited(text: str, name: str, headings: Callable[[list[str]], int]) -> Iterator[Row]:
    if text.count("\n") > 2 * MAX_ROWS:
        raise BadInput(f"{name} has more than {MAX_ROWS:,} rows, the most that can be read.")
    start = [line[:20_000] for line in islice(filter(str.strip, io.StringIO(text, newline=None)), HEADER_LINES)]
    split = {
        mark: [next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for line in start] for mark in SEPARATORS
    }

    def merit(mark: str) -> tuple[int, bool]:
        known = max((headings(cells) for cells in split[mark] if len(cells) > 1), default=0)
        widths = [len(cells) for cells in split[mark] if len(cells) > 1]
        # Without a header, commas are as likely to be punctuation.
        regular = len(widths) > 0.6 * len(start) and len(set(widths)) == 1 and (mark != "," or widths[0] > 2)
        return known, regular

    if not any(merit(mark := max(SEPARATORS, key=merit))):
        lines = (line.strip() for line in io.StringIO(text, newline=None))
        yield from (
            Row(number, [line[1:-1] if re.fullmatch(r'"[^"]*"', line) else line])
            for number, line in enumerate(lines, 1)
        )
        return
    # CellarTracker's tab-separated files quote nothing, so there a quotation mark is only text.
    stray = mark == "\t" and re.search(r'(?m)(?:^|\t)"(?:[^"\t\n]|"")*+(?:"[^\t\r\n]|\t|\Z)', text)
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=mark,
        skipinitialspace=True,
        quoting=csv.QUOTE_NONE if stray else csv.QUOTE_MINIMAL,
        strict=True,
    )
    number = 1
    try:
        for cells in reader:
            yield Row(number, [cell.strip() for cell in cells])
            number = reader.line_num + 1
    except csv.Error:
        raise BadInput(f"{name} is cut short or has a stray quotation mark, at line {number}.") from None


def _workbook(source: Source) -> list[tuple[str, Iterable[Row], bool]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    def text(cell: object) -> str:
        return f"{cell:.15g}" if isinstance(cell, float) else str(cell).strip()

    try:
        if source.data.startswith(b"PK"):
            _check_unpacked(source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        tables = [
            (title, book.get_sheet_by_name(title, load_merged_cells=False).to_python(skip_empty_area=False))
            for title in book.sheet_names
        ]
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, RuntimeError, EOFError, UnicodeError):
        raise BadInput(
            f"{source.name} is no spreadsheet that can be read: it is damaged, locked or of another kind."
        ) from None
    hidden = {each.name for each in book.sheets_metadata if each.visible != SheetVisibleEnum.Visible}
    return [
        (title, [Row(number, list(map(text, cells))) for number, cells in enumerate(table, 1)], title in hidden)
        for title, table in tables
    ]


def _check_unpacked(source: Source) -> None:
    """A small file can unpack to a huge one, or have one far cell that makes a huge sheet."""
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        too_large = sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED
        for part in () if too_large else (name for name in archive.namelist() if "worksheets/" in name):
            xml = archive.read(part)
            letters = max(set(re.findall(rb" r=[\"']([A-Z]+)", xml)), key=lambda each: (len(each), each), default=b"A")
            columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters[:4])))
            rows = max((int(found[1]) for found in re.finditer(rb" r=[\"'][A-Z]+(\d{1,9})", xml)), default=0)
            too_large |= columns * rows > _MAX_CELLS
    if too_large:
        raise BadInput(f"{source.name} unpacks to more than can be read. Save the list alone as a new file.")


def _page(text: str, name: str) -> Iterator[Row]:
    """The rows of a page's tables, with the headings between them; or its lines, if it has no table."""
    from lxml import html

    try:
        page = html.document_fromstring(text.encode(), html.HTMLParser(encoding="utf-8"))
    except html.etree.ParserError:
        return
    for hidden in page.xpath("//script|//style|//head|//nav|//footer|//noscript|//select"):
        hidden.drop_tree()
    for block in page.iter(*_BLOCKS):
        block.text, block.tail = f"\n{block.text or ''}", f"\n{block.tail or ''}"

    def lines(element: html.HtmlElement) -> list[str]:
        return [" ".join(line.split()) for line in element.text_content().splitlines() if line.strip()]

    rows = page.xpath("//tr[not(.//tr)]")
    asks = page.xpath("//input[@type='password']") or re.search(
        r"(?i)\b(log(ged)?|sign(ed)?)[ -]?in(to)?\b", page.text_content()
    )
    if asks and len(rows) < 4 and len(lines(page)) < 40:
        raise BadInput(f"{name} is a sign-in page and not your list. Sign in to the site, then export again.")
    if len(rows) < 2:
        yield from (Row(2 * number - 1, [line]) for number, line in enumerate(lines(page), 1))
        return
    for number, row in enumerate(
        page.xpath("//tr[not(.//tr)] | //*[self::h2 or self::h3 or self::h4 or self::caption][not(ancestor::tr)]"), 1
    ):
        yield Row(number, ["\n".join(lines(cell)) for cell in row.xpath("td|th") or [row]])
