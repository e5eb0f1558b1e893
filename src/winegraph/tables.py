"""Reading a table however it was saved, and writing one."""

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

from winegraph.errors import BadInput

log = logging.getLogger("winegraph")

SEPARATORS = ",;\t|"
_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
HEADER_LINES = 50  # how far down a header is looked for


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
        yield decoded(stream.read(), path)


def decoded(data: bytes, name: object) -> io.TextIOWrapper:
    from charset_normalizer import from_bytes  # here, so that answers that read no file start quickly

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise BadInput(f"{name} is not text in UTF-8, UTF-16 or Windows-1252.")
    return io.TextIOWrapper(io.BytesIO(data), "utf_8_sig" if match.encoding == "utf_8" else match.encoding, newline="")


def key(heading: str) -> str:
    """A column's name without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, heading)).lower()


def records(path: Path, *layouts: Sequence[str], optional: Sequence[str] = ()) -> Iterator[dict[str, str]]:
    """Each row's "line" and its trimmed cells, under the names of the first layout that the file has.

    An optional column that the file lacks is filled with "". A file with no rows is refused.
    """
    with opened_text(path) as text:
        skip, separator, header, layout = _header(path, list(islice(text, HEADER_LINES)), layouts)
        text.seek(0)
        blank = dict.fromkeys(("line", *layout, *optional), "")
        places = {name: header.index(key(name)) for name in (*layout, *optional) if key(name) in header}
        for name in places:
            if header.count(key(name)) > 1:
                raise BadInput(f"{path} has more than one column named {name}.")
        line = 0
        for line, cells in _rows(path, islice(text, skip, None), skip, separator, header):
            yield blank | {name: cells[place].strip() for name, place in places.items()} | {"line": str(line)}
    if not line:
        raise BadInput(f"{path} has a header but no rows.")


def _header(
    path: Path, lines: list[str], layouts: Sequence[Sequence[str]]
) -> tuple[int, str, list[str], Sequence[str]]:
    """The line, separator, headings and layout that fit best: a header is known by the columns that it names."""
    if not any(line.strip() for line in lines):
        raise BadInput(f"{path} is empty.")
    found, missing = 0, list(layouts[0])
    for number, line in enumerate(lines, 1):
        for separator in SEPARATORS:
            header = [key(cell) for cell in next(csv.reader([line[:10_000]], delimiter=separator), [])]
            for layout in layouts:
                absent = [name for name in layout if key(name) not in header]
                if not absent:
                    return number, separator, header, layout
                if len(layout) - len(absent) > found:
                    found, missing = len(layout) - len(absent), absent
    raise BadInput(f"{path} has no column named {', '.join(missing)}.")


def _rows(
    path: Path, lines: Iterable[str], skipped: int, separator: str, header: list[str]
) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with the line it starts on, padded to the header's width."""
    last = ""
    reader = csv.reader(((last := line) for line in lines), delimiter=separator, skipinitialspace=True, strict=True)
    width = max(place for place, heading in enumerate(header, 1) if heading)
    malformed, start = [], skipped + 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                if len(cells) < width and not last.endswith(("\n", "\r")):
                    raise BadInput(f"{path} is truncated: line {start} has {len(cells)} of {width} cells.")
                if any(map(str.strip, cells[len(header) :])):
                    malformed.append(start)
                else:
                    yield start, cells + [""] * (width - len(cells))
            start = skipped + reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"{path} is truncated or has a stray quotation mark at line {start} ({error}).") from None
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
