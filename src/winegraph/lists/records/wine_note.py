"""A note about one wine, as Obsidian and Logseq keep it: its properties are a record, and its prose is not read."""

import re
from contextlib import suppress
from pathlib import PurePosixPath

from winegraph.documents import Sheet, Source
from winegraph.documents.data import Tree, parse
from winegraph.errors import BadInput
from winegraph.lists.records.fields import fields_of, roles_of

_LONGEST = 20_000  # bytes
_FRONT_MATTER = re.compile(r"---\n(.*?)\n---", re.DOTALL)
_PROPERTY = re.compile(r"^[-* ]*(\w[\w -]{0,30})\**:: *(.*)", re.MULTILINE)
_PICTURE, _LINK = re.compile(r"!\[[^\n]*"), re.compile(r"\[\[(?:[^][|]*\|)?([^][]*)\]\]")
_OF_ONE_WINE = {"vintage", "producer", "grape", "left", "quantity", "price"}


def as_record(source: Source) -> Sheet | None:
    """A Markdown note on one wine as a sheet. None for any other file, such as a list with only a title above it."""
    if len(source.data) > _LONGEST or not source.name.lower().endswith((".md", ".markdown")):
        return None
    text = _LINK.sub(r"\1", _PICTURE.sub("", source.text().replace("\r\n", "\n")))
    properties = _PROPERTY.findall(text)
    record: dict[str, Tree] = {key: value.strip() for key, value in properties}
    if len(record) < len(properties):
        return None
    with suppress(BadInput):
        front = _FRONT_MATTER.match(text)
        if front and isinstance(tree := parse("YAML", Source(source.name, front[1].encode())), dict):
            record |= tree
    roles = roles_of(fields_of(record))
    if len(roles & _OF_ONE_WINE) < 2:
        return None
    if "name" not in roles:
        heading = re.search(r"^# (.+)", text, re.MULTILINE)
        record["name"] = heading[1] if heading else PurePosixPath(source.name).stem
    return Sheet("", [], tree=[record], notes=("A note with a wine's properties is one wine. Its prose was not read.",))
