"""JSON, YAML and XML as one kind of tree, whose leaves are all text."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from winegraph.documents.source import NOISE, Source, is_html
from winegraph.errors import BadInput

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

Tree: TypeAlias = "str | list[Tree] | dict[str, Tree]"

TEXT = "#text"
"""The key of an XML element's own text, if it has attributes or children too."""
MAX_DEPTH = 40

_GROWTH, _ANY_FILE = 20, 100_000  # A tree may have so many characters for each byte of its file, and so many more.
_START = 4_000  # the characters that tell a format
_JSON = re.compile(r'\s*(?:\[\s*)*(?:\{\s*["}]|\[\s*"[^"]*"\s*[,\]])')
_XML = re.compile(r"\s*(?:<!--.*?-->\s*)?<(?:\?xml|!DOCTYPE (?!html)|[\w:-]+[^<>]*>\s*<)", re.DOTALL)
_PAGE = re.compile(r"<(?:!doctype html|html|body|div|td|br|li|span|p|h[1-6])[\s/>]", re.IGNORECASE)
_YAML_KEY = re.compile(r"^[ -]*(\w[\w ]{0,30}):(?: |$)", re.MULTILINE)
_YAML_ITEM = re.compile(r"^ *-\s+\w+:.*\n +\w+:", re.MULTILINE)
_NULLS = ("null", "Null", "NULL", "~")
_SPACE = re.compile(r"\s*")


def data_format(name: str, text: str) -> str:
    """JSON, YAML or XML, or nothing for any other text."""
    start, suffix = text[:_START].replace("\r", ""), name.lower().rpartition(".")[2]
    if _JSON.match(start) or (suffix in ("json", "jsonl") and start.lstrip().startswith(("[", "{", "/", "#", "`"))):
        return "JSON"
    if _XML.match(start) and not _PAGE.search(start):
        is_declared = suffix == "xml" or start.lstrip().startswith(("<?xml", "<!DOCTYPE"))
        return "XML" if is_declared or not is_html(start) else ""
    keys = Counter(_YAML_KEY.findall(start))
    is_keyed = _YAML_ITEM.search(start) and 2 * keys.total() > start.count("\n") and max(keys.values()) > 1
    return "YAML" if suffix in ("yml", "yaml") or is_keyed else ""


def parse(form: str, source: Source) -> Tree:
    """A file in the format that `data_format` named. Nothing that it refers to is opened or run."""
    try:
        return _Copier(source).copy(_PARSERS[form](source.text()))
    except RecursionError:
        raise _too_deep(source) from None
    except _Malformed as error:
        raise BadInput(f"{source.name} cannot be read as {form}: {error}.") from None


class _Malformed(Exception):
    """What is wrong with a file, and where."""


def _json(text: str) -> object:
    """One value, or one after another as in JSON Lines."""
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: "", strict=False)
    values, at, text = [], 0, text.strip()
    while at < len(text):
        try:
            value, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise _Malformed(f"it is damaged or cut short at line {error.lineno}") from None
        values.append(value)
        at = space.end() if (space := _SPACE.match(text, at)) else at
    return values[0] if len(values) == 1 else values


def _yaml(text: str) -> object:
    import yaml

    try:
        # The base loader builds only text, lists and mappings, whatever a tag asks for.
        values = [each for each in yaml.load_all(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)) if each]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise _Malformed(f"it is damaged at line {mark.line + 1}" if mark else "it is damaged") from None
    return values[0] if len(values) == 1 else values


def _xml(text: str) -> object:
    from xml.etree import ElementTree

    if "<!ENTITY" in text:
        raise _Malformed("it defines entities, which may expand or name other files")
    try:
        return _element(ElementTree.fromstring(text.strip()))
    except ElementTree.ParseError as error:
        raise _Malformed(f"it is damaged or cut short at line {error.position[0]}") from None


def _element(element: "Element") -> object:
    """Its attributes and children by name. A child's language goes into its name, as in "title en"."""
    found: dict[str, list[object]] = {}
    for name, value in _members(element):
        found.setdefault(name, []).append(value)
    text = (element.text or "").strip()
    if not found:
        return text
    members = {name: values[0] if len(values) == 1 else values for name, values in found.items()}
    return members | {TEXT: text} if text else members


def _members(element: "Element") -> Iterator[tuple[str, object]]:
    for name, value in element.attrib.items():
        if _local(name) != "lang":
            yield _local(name), value
    for child in element:
        languages = [value for name, value in child.attrib.items() if _local(name) == "lang"]
        yield " ".join([_local(child.tag), *languages]), _element(child)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


_PARSERS: dict[str, Callable[[str], object]] = {"JSON": _json, "YAML": _yaml, "XML": _xml}


class _Copier:
    """Writes out what YAML's aliases only point to, and refuses the file as soon as that is too much."""

    def __init__(self, source: Source) -> None:
        self._source, self._room = source, _ANY_FILE + _GROWTH * len(source.data)

    def copy(self, value: object, depth: int = 0) -> Tree:
        self._room -= 1 + (len(value) if isinstance(value, str) else 0)
        if self._room < 0:
            raise BadInput(f"{self._source.name} expands to over {_GROWTH} times its size, the most that can be read.")
        if depth > MAX_DEPTH:
            raise _too_deep(self._source)
        if isinstance(value, list):
            return [self.copy(each, depth + 1) for each in value]
        if isinstance(value, dict):
            members = {str(self.copy(key)): self.copy(each, depth + 1) for key, each in value.items()}
            merged = members.pop("<<", [])
            for defaults in merged if isinstance(merged, list) else [merged]:
                if isinstance(defaults, dict):
                    members |= {key: each for key, each in defaults.items() if key not in members}
            return members
        if isinstance(value, bool):
            return str(value).lower()
        if value is None or value in _NULLS:
            return ""
        text = NOISE.sub("", str(value)).strip()
        return text.encode(errors="replace").decode()  # JSON can spell half of a character.


def _too_deep(source: Source) -> BadInput:
    return BadInput(f"{source.name} is nested more than {MAX_DEPTH} deep, the most that can be read.")
