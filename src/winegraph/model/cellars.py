"""Reading somebody's own wines, and the journal that goes with them, from the parts of a model."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from os import PathLike
from os.path import expanduser
from pathlib import Path
from typing import TypeAlias, cast

from winegraph.arguments import check_list, check_type
from winegraph.documents import Source
from winegraph.documents.source import Files, are_files
from winegraph.errors import BadInput
from winegraph.journal.file import is_journal, journal_of, read_events
from winegraph.journal.keeping import Journal
from winegraph.lists.bottles import LotMaker
from winegraph.lists.cellar import NoRows, read_cellar
from winegraph.lists.correction import Given
from winegraph.lists.corrections import Corrections
from winegraph.lists.events import Event
from winegraph.lists.listed import Listed, read_labels
from winegraph.lists.lots import Bottle, Cellar
from winegraph.lists.standing import with_standings
from winegraph.lists.table.headings import Chosen
from winegraph.model.parts import Parts
from winegraph.model.reading import read_photo
from winegraph.preferences import first_journal

Wines: TypeAlias = "Files | Sequence[Listed]"
Events: TypeAlias = Sequence[Event] | Path | Source | None


def cellar_of(parts: Parts, file: Wines, columns: "Chosen | None", corrections: "Given | None") -> Cellar:
    """With the journal beside its file, if there is one."""
    if (path := _path_of(file)) and journal_of(path).exists():
        return open_journal(parts, file, columns, corrections, None).cellar
    return _read(parts, file, columns, corrections)


def open_journal(
    parts: Parts, file: "Wines | None", columns: "Chosen | None", corrections: "Given | None", events: Events
) -> Journal:
    if isinstance(file, Cellar):
        raise BadInput("A journal takes the cellar's file or its list of labels, and not what `cellar` made of them.")
    if file is None and events is None:
        file = parts.preferences.cellar or first_journal()
    path = _path_of(file)
    kept = read_events(events) if isinstance(events, Source) else events
    if kept is None:
        kept = journal_of(path) if path else []
    elif not isinstance(kept, Path):
        check_list("events", kept, Event, "events")
    listed = Cellar(path.name if path else "your cellar", (), ())
    if path and (is_journal(path) or not path.exists()):  # A cellar that was started from nothing.
        if any(event.listed for event in read_events(journal_of(path))):
            raise BadInput(
                f"{journal_of(path).name} needs the cellar's own file. Keep both in one folder, and name that."
            )
    elif file is not None:
        with suppress(NoRows):
            listed = _read(parts, file, columns, corrections)
    return Journal(listed, kept, partial(_lot, parts), lambda photo: read_photo(parts, Source.of(photo)).text)


def _path_of(file: object) -> Path | None:
    """Of a cellar's first file, if it is on the disk."""
    first = file[0] if isinstance(file, list | tuple) and are_files(file) else file
    return Path(expanduser(first)) if isinstance(first, str | PathLike) else None  # noqa: PTH111 (Path raises on ~$a.xlsx)


def _read(parts: Parts, file: Wines, columns: "Chosen | None", corrections: "Given | None") -> Cellar:
    check_type("columns", columns, Mapping | None, "a dictionary of roles and columns")
    check_type("corrections", corrections, Mapping | list | tuple | None, "a list, or a dictionary of labels")
    told = Corrections(corrections or {}, parts.wine_reader)
    maker = LotMaker(parts.wine_reader, told)
    if isinstance(file, Sequence) and not isinstance(file, str) and not are_files(file):
        if columns:
            raise BadInput("A list of labels has no columns.")
        cellar = read_labels(cast("Sequence[Listed]", file), maker)
    else:
        cellar = read_cellar(Source.all_of(cast("Files", file)), columns or {}, maker)
    return with_standings(told.applied(cellar), parts.wine_reader.worth)


def _lot(parts: Parts, label: str, kind: str, size: int) -> Bottle | None:
    """A label of the journal's. Its kind is added only where the label alone gives another."""
    lot = None
    for text in dict.fromkeys([label, f"{label} {kind}".strip()]):
        with suppress(BadInput):
            lot = replace(
                _read(parts, [{"label": text, "size": size, "quantity": 1}], None, None).bottles[0], label=label
            )
            if lot.wine.kind == kind:
                break
    return lot
