"""Choosing which files of a zip archive are the list. An export holds much else, and often its wines twice."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath

from winegraph.documents import HEADER_LINES, Sheet, Source
from winegraph.documents.archives import MAX_UNPACKED, names_in, unzipped
from winegraph.documents.source import MAX_FILES
from winegraph.errors import BadInput
from winegraph.lists.table.headings import known_roles
from winegraph.quantity import patterns
from winegraph.quantity.stock import absence_heading
from winegraph.text import listed, words

_KINDS = (
    (".csv", ".tsv", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".json", ".jsonl", ".yaml", ".yml", ".xml"),
    (".pdf", ".docx", ".rtf", ".html", ".htm", ".md", ".txt"),
    (".jpg", ".jpeg", ".heic", ".png", ".webp", ".avif", ".tif", ".tiff", ".gif", ".bmp"),
)
"""Only the first kind that an archive has is read: pictures beside a table are its labels."""


def sheets_in_zip(source: Source, read: Callable[[Source], list[Sheet]]) -> list[Sheet]:
    """The sheets of the files that are its list, with a note that names the other files."""
    paths = names_in(source)
    chosen = _chosen(paths)
    if not chosen:
        raise BadInput(f"{source.name} is an archive with no list in it. It holds {_named(paths) or 'nothing'}.")
    if len(chosen) > MAX_FILES:
        raise BadInput(f"{source.name} holds more than {MAX_FILES} lists, the most that can be read as one.")
    found, faults = {}, []
    for path, data in zip(chosen, unzipped(source, chosen, MAX_UNPACKED), strict=True):
        try:
            found[path] = read(Source(path, data))
        except BadInput as error:
            faults.append(str(error))
    if not found:
        raise BadInput(f"In {source.name}, {faults[0]}")
    found = {path: sheets for path, sheets in found.items() if any(map(_has_header, sheets))} or found
    first, *others = (sheet for sheets in found.values() for sheet in sheets)
    if unread := [path for path in paths if path not in found]:
        faults.insert(0, f"In {source.name}, I read {_named(list(found))}, and not {_named(unread)}.")
    return [first._replace(notes=(*faults, *first.notes)), *others]


def _chosen(paths: list[str]) -> list[str]:
    """The paths that are the list, in the order of their names, where page 2 comes before page 10."""
    held = [path for path in paths if not _is_beside_the_list(path)]
    kinds = ([path for suffix in kind for path in held if path.lower().endswith(suffix)] for kind in _KINDS)
    readable = next(filter(None, kinds), [])
    stock = [path for path in readable if _subject(PurePosixPath(path).stem) in patterns.words("stock file")]
    # Of one list in several formats, the first is kept. Notion saves a table's view, and all of it as "_all".
    once = {path.rpartition(".")[0].removesuffix("_all"): path for path in reversed(stock or readable)}
    once |= {stem: f"{stem}_all.csv" for stem in once if f"{stem}_all.csv" in readable}
    return sorted(once.values(), key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.lower()))


def _is_beside_the_list(path: str) -> bool:
    subjects = [_subject(part) for part in path.rpartition(".")[0].split("/")]
    return subjects[-1] in patterns.words("covering file") or any(map(absence_heading, subjects))


def _subject(name: str) -> str:
    """A file's name without its filler: "cellar" for "my_cellar_export_2"."""
    return " ".join(word for word in words(name.replace("_", " ")) if word not in patterns.words("file filler"))


def _has_header(sheet: Sheet) -> bool:
    """Whether it is no table, or else one whose header names its wines or dishes and something more."""
    headers = (set(known_roles(row.cells, {})) for row in sheet.rows[:HEADER_LINES])
    return bool(sheet.lines or sheet.tree) or any(len(roles) > 1 and roles & {"name", "producer"} for roles in headers)


def _named(paths: list[str]) -> str:
    more = [f"{len(paths) - MAX_FILES:,} more"] if len(paths) > MAX_FILES else []
    return listed([*paths[:MAX_FILES], *more]) if paths else ""
