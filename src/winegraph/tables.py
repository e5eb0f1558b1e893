"""Tables whose columns are known by name, such as training inputs and rules: reading them row by row, and writing."""

import csv
import gzip
import io
import logging
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from winegraph.documents import HEADER_LINES, Row, decoded, key
from winegraph.documents.delimited import Layout, find_layout, split
from winegraph.errors import BadInput

log = logging.getLogger("winegraph")

_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
_CHUNK = 1_000_000
_ANY_FILE = 50_000_000  # The bytes that any file may unpack to.
_MOST_PACKING = 100  # Real tables pack to a fifth or so.


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedIOBase]:
    """The bytes of a plain or gzipped file. Whatever goes wrong while reading them becomes a BadInput."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            if not stream.peek(1):
                raise BadInput(f"{path} is empty.")
            yield stream
    except EOFError:
        raise BadInput(f"{path} is truncated: its compressed data ends early.") from None
    except (OSError, zlib.error, UnicodeError) as error:
        raise BadInput(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from None


@contextmanager
def opened_text(path: Path) -> Iterator[io.TextIOWrapper]:
    """A file's lines, decoded as they are needed so that a large file is held once only."""
    with opened(path) as stream:
        data, most = io.BytesIO(), _ANY_FILE + _MOST_PACKING * path.stat().st_size
        while chunk := stream.read(_CHUNK):
            data.write(chunk)
            if data.tell() > most:
                raise BadInput(
                    f"{path} unpacks to over {_MOST_PACKING} times its size. If it is sound, unpack it first."
                )
        yield decoded(data.getvalue(), path)


def records(
    path: Path, *layouts: Sequence[str], optional: Sequence[str] = (), whole: bool = False
) -> Iterator[dict[str, str]]:
    """Each row's "line" and its trimmed cells, under the names of the first layout that the file has.

    An optional column that the file lacks is filled with "". A file with no rows is refused. A row with more cells than
    the header is left out with a warning, or refused if the table is of no use unless it is `whole`.
    """
    with opened_text(path) as text:
        layout = find_layout(text, lambda cells: max(len(names) - len(_absent(names, cells)) for names in layouts))
        if not layout or not layout.header:
            layout = _one_column(path, text, layouts)
        assert layout.header
        header = [key(cell) for cell in layout.header.cells]
        names = min(layouts, key=lambda names: len(_absent(names, header)))
        if absent := _absent(names, header):
            raise BadInput(f"{path} has no column named {', '.join(absent)}.")
        blank = dict.fromkeys(("line", *names, *optional), "")
        places = {name: header.index(key(name)) for name in (*names, *optional) if key(name) in header}
        for name in places:
            if header.count(key(name)) > 1:
                raise BadInput(f"{path} has more than one column named {name}.")
        line = 0
        for line, cells in _rows(path, text, layout, layout.header, whole):
            record = blank.copy()
            record["line"] = str(line)
            for name, place in places.items():
                record[name] = cells[place]
            yield record
    if not line:
        raise BadInput(f"{path} has a header but no rows.")


def _absent(names: Sequence[str], cells: Iterable[str]) -> list[str]:
    headings = set(map(key, cells))
    return [name for name in names if key(name) not in headings]


def _one_column(path: Path, text: io.TextIOWrapper, layouts: Sequence[Sequence[str]]) -> Layout:
    """The layout of a file whose header is a single name, and so shows no separator."""
    top = [Row(number, [line]) for number, line in enumerate(islice(text, HEADER_LINES), 1) if line.strip()]
    text.seek(0)
    if not top:
        raise BadInput(f"{path} is empty.")
    headers = (row for row in top if any(not _absent(names, row.cells) for names in layouts))
    return Layout(",", quoted=True, header=next(headers, top[0]))


def _rows(path: Path, text: Iterable[str], layout: Layout, header: Row, whole: bool) -> Iterator[tuple[int, list[str]]]:
    """Each row below the header that is not blank, with the line it starts on, padded to the header's width."""
    last = ""
    lines = ((last := line) for line in islice(text, header.number, None))
    width = max(place for place, heading in enumerate(header.cells, 1) if key(heading))
    malformed = []
    for number, cells in split(lines, layout, path, header.number + 1):
        if not any(cells):
            continue
        if len(cells) < width and not last.endswith(("\n", "\r")):
            raise BadInput(f"{path} is truncated: line {number} has {len(cells)} of {width} cells.")
        if not any(cells[len(header.cells) :]):
            yield number, cells + [""] * (width - len(cells))
        elif whole:
            raise BadInput(
                f"{path}, line {number} has more cells than the header. "
                f"Put quotation marks round a cell with {layout.separator!r} in it."
            )
        else:
            malformed.append(number)
    if malformed:
        left_out(path, len(malformed), f"with more cells than the header (the first at line {malformed[0]})")


def left_out(source: object, count: int, why: str, level: int = logging.WARNING) -> None:
    """Say how many rows were not used."""
    if count:
        log.log(level, "%s: left out %s %s %s.", source, f"{count:,}", "row" if count == 1 else "rows", why)


def csv_text(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """A table in which no text is taken for a formula when a spreadsheet opens it."""
    text = io.StringIO()
    safe = ([f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows)
    csv.writer(text).writerows([header, *safe])
    return text.getvalue()
