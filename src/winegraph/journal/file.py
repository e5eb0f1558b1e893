"""A journal as a CSV file: its name, its format, and adding to it without losing an entry."""

import glob
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, fields
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, get_args

from winegraph.documents import Source, decoded, key
from winegraph.documents.delimited import find_layout, split
from winegraph.errors import BadInput
from winegraph.lists.events import Action, Event
from winegraph.quantity.numbers import number
from winegraph.store.atomic import real, replacing
from winegraph.tables import csv_text
from winegraph.text import quoted

FORMAT = 1
ENDING = ".journal.csv"
MAX_EVENTS = 100_000

_FIRST = ("date", "action", "count", "label", "dish", "rating", "note")
_HEADER = list(dict.fromkeys([*_FIRST, *(each.name for each in fields(Event)), "format"]))
_NEEDED = {"id", "action", "label", "format"}
_FIGURES = ("format", "count", "size", "listed", "similar", "rating")
_ID = re.compile(r"e\d{16}-[0-9a-f]{6}")
_OF_ONE_EXPORT = re.compile(r"[ _.-]*(?:\(\d+\)|20\d\d[_.-]?[01]\d(?:[_.-]?[0-3]\d)?(?:[ _T-]?[\d.-]{4,8})?)")
"""What a browser or an app adds to a file's name: "cellar (2)", "cellar-2026-12-31"."""
_GUARD = re.compile(r"^'(?=\s*[=+@-])")  # `csv_text` puts it before what a spreadsheet would take for a formula.
_SECONDS_TO_WAIT = 30

Row = Mapping[str, Any]


def is_journal(path: Path) -> bool:
    return path.name.lower().endswith(ENDING)


def journal_of(cellar: Path) -> Path:
    """The journal beside a cellar's file, which may not exist yet. Names that differ by a date or a "(2)" share one."""
    if is_journal(cellar):
        return cellar
    name = _lasting(cellar.stem)
    journals = sorted(cellar.parent.glob(f"*{glob.escape(ENDING)}"), reverse=True)
    shared = [path for path in journals if _lasting(path.name.removesuffix(ENDING)) == name]
    own = [path for path in shared if path.name == cellar.stem + ENDING]
    return next(iter(own or shared), cellar.with_name(name + ENDING))


def _lasting(stem: str) -> str:
    return _OF_ONE_EXPORT.sub("", stem).strip(" _.-") or stem


def read_events(file: Path | Source) -> list[Event]:
    """Oldest first. A file that does not exist has none."""
    return in_order(_event(row, file.name) for row in _rows(file))


def in_order(events: Iterable[Event]) -> list[Event]:
    """Oldest first, and each once, so that two copies of a journal may be joined."""
    found = sorted({event.id: event for event in events}.values(), key=lambda event: event.id)
    if len(found) > MAX_EVENTS:
        raise BadInput(f"A journal may have at most {MAX_EVENTS:,} entries.")
    for event in found:
        if not _ID.fullmatch(event.id) or min(event.count, event.listed) < 0:
            raise BadInput(f"The journal's entry for {quoted(event.label)} has a wrong id or count.")
    return found


def as_csv(events: Sequence[Event]) -> str:
    return _csv(list(map(_row, events)))


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other commands waiting. The system lets go of the lock if this one is killed."""
    from filelock import FileLock

    target = real(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_name(f".{target.name}.lock"), _SECONDS_TO_WAIT):
        yield


def append(path: Path, event: Event) -> None:
    """While `locked`. The file is replaced whole or not at all, and keeps any columns that its owner has added."""
    text = _csv([*_rows(path), _row(event)])
    with replacing(path) as staged:
        staged.write_bytes(text.encode("utf-8-sig", "replace"))


def _row(event: Event) -> Row:
    return asdict(event) | {"rating": event.rating and f"{event.rating:g}", "format": FORMAT}


def _csv(rows: Sequence[Row]) -> str:
    header = list(dict.fromkeys([*_HEADER, *(name for row in rows for name in row)]))
    return csv_text(header, ([row.get(name) for name in header] for row in rows))


def _rows(file: Path | Source) -> list[Row]:
    """The cells under their headings, as WineGraph wrote them or as a spreadsheet saved them again."""
    if isinstance(file, Path) and not (file.exists() and file.stat().st_size):
        return []
    text = decoded(Source.of(file).data, file.name)
    layout = find_layout(text, lambda cells: len(_NEEDED.intersection(map(key, cells))))
    if not (layout and layout.header and _NEEDED.issubset(map(key, layout.header.cells))):
        raise BadInput(f"{file.name} is not a WineGraph journal: it lacks the columns id, action, label and format.")
    header = [key(cell) if key(cell) in _HEADER else cell for cell in layout.header.cells]
    rows = []
    for _, cells in split(islice(text, layout.header.number, None), layout, file.name, layout.header.number + 1):
        named = enumerate(zip_longest(header, cells, fillvalue=""), 1)
        rows.append({name or f"column {at}": _GUARD.sub("", cell) for at, (name, cell) in named if cell})
    return [row for row in rows if row]


def _event(row: Row, name: str) -> Event:
    entry = f"In {name}, the entry for {quoted(row.get('label', ''))}"
    if lacking := sorted(_NEEDED - row.keys()):
        raise BadInput(f"{name} has a row with no {lacking[0]}: {quoted(' '.join(row.values()))}. Remove that row.")
    figures = {each: number(row[each]) for each in _FIGURES if each in row}
    if (figures.get("format") or 0) > FORMAT:
        raise BadInput(f"{name} was written by a newer WineGraph. Upgrade to read it.")
    if unread := [each for each, value in figures.items() if value is None]:
        raise BadInput(f"{entry} has no number under {unread[0]}.")
    if (action := row["action"].lower()) not in get_args(Action):
        raise BadInput(f"{entry} has the unknown action {quoted(action)}.")
    wholes = {each: int(value or 0) for each, value in figures.items()}
    values = {"date": "", **row, **wholes, "action": action, "id": row["id"].lower(), "rating": figures.get("rating")}
    return Event(**{each.name: values[each.name] for each in fields(Event) if each.name in values})
