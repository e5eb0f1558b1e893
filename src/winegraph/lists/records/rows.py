"""The wines or dishes of a data file, however they are nested, as the rows of one table."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from winegraph.documents import Row, Sheet
from winegraph.documents.data import Tree
from winegraph.documents.sheets import MAX_CELLS, Tally, too_many
from winegraph.errors import BadInput
from winegraph.lists.records.fields import (
    PRICES,
    Fields,
    fields_of,
    in_one_language,
    means,
    name_in,
    role_of,
    roles_of,
    spelt,
    variants_of,
)
from winegraph.lists.table.headings import Chosen
from winegraph.quantity import numbers, prices
from winegraph.quantity.stock import absence_heading
from winegraph.text import quoted, some

MAX_KEYS = 2_000

_INHERITED = {"producer", "place", "country", "grape", "type", "currency", "size", "location", "state"}
_ATTRIBUTES = {"producer", "place", "country", "grape", "type", "note", "location"}
_HOLDERS = ("container", "grouping", "makers")


class _Above(NamedTuple):
    """What holds for all the records in a part of the file."""

    sections: tuple[str, ...] = ()
    """The nearest first."""
    fields: tuple[tuple[str, str], ...] = ()

    def under(self, title: str) -> "_Above":
        return self._replace(sections=(title, *self.sections)) if title else self


class RecordRules(NamedTuple):
    """What differs between a wine list and a menu."""

    is_title: Callable[[str], bool]
    """Tells a section's title from a restaurant's name."""
    completed: Callable[[Fields], Fields] = dict


def sheet_of(tree: Tree, name: str, chosen: Chosen, rules: RecordRules) -> Sheet:
    """A row for each record, numbered from 1."""
    tree = in_one_language(tree)
    finder = _Finder(rules.is_title, str(chosen.get("name", chosen.get("dish", ""))))
    records = [rules.completed(finder.resolved(each)) for each in list(finder.records(tree, "", _Above()))]
    if not records:
        rows = [Row(number, [text]) for number, text in enumerate(_lines(tree), 1)]
        if not rows:
            raise BadInput(f"{name} has no records with a name. Call its key 'name', or say which key holds it.")
        return Sheet("", Tally(name).filled(rows))
    notes = _note_on_uncounted(records)
    header = list(Counter(heading for record in records for heading in record))
    if len(header) > MAX_KEYS:
        raise too_many(name, MAX_KEYS, "different keys")
    if len(header) * len(records) > MAX_CELLS:
        raise too_many(name, MAX_CELLS, "cells")
    body = (Row(number, [record.get(key, "") for key in header]) for number, record in enumerate(records, 1))
    return Sheet("", Tally(name).filled([Row(0, header), *body]), notes=notes)


def _note_on_uncounted(records: list[Fields]) -> tuple[str, ...]:
    """A part of the file that counts nothing, beside one that does, may be a log under a name that is not known."""
    counted: dict[str, bool] = {}
    for record in records:
        if not absence_heading(record.get("status", "")):
            title = record.get("section (1)", "")
            counted[title] = counted.get(title) or not roles_of(record).isdisjoint({"quantity", "left"})
    titles = [quoted(title) for title, is_counted in counted.items() if title and not is_counted]
    if not titles or not any(counted.values()):
        return ()
    return (f"Nothing under {some(titles)} has a count. I took it to be in hand, like the rest.",)


class _Finder:
    """Walks a tree for its records, and notes the names of the things that they refer to by id."""

    def __init__(self, is_title: Callable[[str], bool], name_key: str) -> None:
        self._is_title, self._name_key = is_title, spelt(name_key)
        self._names: dict[tuple[str, str], str] = {}

    def records(self, node: Tree, key: str, above: _Above, listed: bool = False) -> Iterator[Fields]:
        """`key` is the one that the node, or the list that it is `listed` in, stands under."""
        if isinstance(node, list):
            for each in node:
                yield from self.records(each, key, above, listed=True)
        elif isinstance(node, dict):
            node = _with_named_cells(node)
            children = {name: value for name, value in node.items() if self._holds_records(name, value)}
            if children:
                children = _without_details(node, children)
            own = {name: value for name, value in node.items() if name not in children}
            if children:
                told = {name: value for name, value in own.items() if isinstance(value, str) or role_of(spelt(name))}
                yield from self._section(children, fields_of(told), key, above, listed)
            elif _is_price_list(node):
                yield from (_row({"name": name, "price": str(price)}, above) for name, price in node.items())
            else:
                yield from self._record(own, key, above, listed)

    def resolved(self, record: Fields) -> Fields:
        """The record with each reference, such as {"categoryId": 3}, as the name of what it refers to."""
        found = {}
        for heading, text in record.items():
            start, _, last = heading.rpartition(" ")
            stem = start if start and means(last, "reference") else heading
            name = self._names.get((_kind(stem), text)) if self._names else None
            found[stem if name else heading] = name or text
        return found

    def _record(self, node: dict[str, Tree], key: str, above: _Above, listed: bool) -> Iterator[Fields]:
        fields, variants = fields_of(node), variants_of(node)
        roles = roles_of(fields)
        if means(key, "grouping", "makers") and roles.isdisjoint(PRICES | {"vintage"}) and not variants:
            self._names |= {(_kind(key), reference): name_in(fields) for reference in _references(fields)}
            return
        if not listed and above.sections[:1] == (_title(key),):  # The key is the record's name or id, and no section.
            above = above._replace(sections=above.sections[1:])
            if "name" not in roles and self._name_key not in fields:
                fields = {"name": key, **fields}
        if self._is_named(fields) or (listed and roles & {"grape", *PRICES}):
            yield from (_row(fields | variant, above) for variant in variants or [{}])

    def _is_named(self, fields: Fields) -> bool:
        return self._name_key in fields or not roles_of(fields).isdisjoint({"name", "producer"})

    def _section(
        self, children: dict[str, Tree], fields: Fields, key: str, above: _Above, listed: bool
    ) -> Iterator[Fields]:
        title = name_in(fields)
        wraps_one = not title and all(isinstance(each, dict) for each in children.values()) and listed
        passed = {name: text for name, text in fields.items() if wraps_one or role_of(name) in _INHERITED}
        is_part = listed or means(key, "grouping", "makers") or bool(_title(key))
        if not is_part:  # The whole file's country is the restaurant's.
            passed = {name: text for name, text in passed.items() if role_of(name) in ("currency", "type")}
        if title and (means(key, "makers") or role_of(spelt(key)) == "producer"):
            passed["producer"] = title
        elif title and (is_part or self._is_title(title)):
            above = above.under(title)
        for name in [name for name in passed if role_of(name) == "type" and not wraps_one]:
            above = above.under(passed.pop(name))
        above = above._replace(fields=(*above.fields, *passed.items()))
        for name, child in children.items():
            yield from self.records(child, name, above.under(_title(name)))

    def _holds_records(self, key: str, value: Tree) -> bool:
        """Whether a member is more than something that is said of its owner, such as its sizes or its grapes."""
        if isinstance(value, str):
            return False
        members = [
            _with_named_cells(each) if isinstance(each, dict) else each
            for each in (value if isinstance(value, list) else [value])
            if not isinstance(each, str)
        ]
        if means(key, "variants") or (role_of(spelt(key)) in PRICES - {"glass"} and not means(key, "container")):
            return any(self._is_wine_or_dish(each) for each in members if isinstance(each, dict))
        is_detail = means(key, "aside") or (role_of(spelt(key)) in _ATTRIBUTES and not means(key, "container"))
        for each in members:
            if isinstance(each, list):
                inside: dict[str, Tree] = {key: each}
            elif not means(key, "aside") and self._is_record(each, key, is_detail, isinstance(value, list)):
                return True
            else:
                inside = {name: part for name, part in each.items() if not is_detail or means(name, *_HOLDERS)}
            if any(self._holds_records(name, part) for name, part in inside.items()):
                return True
        return False

    def _is_wine_or_dish(self, node: dict[str, Tree]) -> bool:
        """Under a key such as "options", what has a name and a maker or a grape is no mere size."""
        roles = roles_of(fields_of(node))
        return "name" in roles and not roles.isdisjoint({"producer", "grape", "place"})

    def _is_record(self, node: dict[str, Tree], key: str, is_detail: bool, listed: bool) -> bool:
        fields = fields_of(node)
        roles = roles_of(fields)
        is_named = self._is_named(fields)
        is_stocked = "vintage" in roles and not roles.isdisjoint({"quantity", "left"})
        if not roles.isdisjoint(PRICES) or is_stocked or variants_of(node):
            return is_named or "grape" in roles or (bool(_title(key)) and not role_of(spelt(key)))
        if listed and is_named and means(key, "grouping", "makers"):
            return bool(_references(fields)) or len(roles) > 1
        if is_detail:
            return False
        if is_named:
            return listed or means(key, "container") or len(roles) > 1
        return _is_price_list(node) and (means(key, "container") or not role_of(spelt(key)))


def _without_details(node: dict[str, Tree], children: dict[str, Tree]) -> dict[str, Tree]:
    """The children that may hold records. Inside a wine, what looks like one is a score, a shop or a tasting."""
    own: dict[str, Tree] = {key: value for key, value in node.items() if isinstance(value, str)}
    roles = roles_of(fields_of(own))
    is_held = not roles.isdisjoint({"quantity", "left", "value", *PRICES})
    is_particular = not roles.isdisjoint({"vintage", "producer", "grape"})
    if not (is_held or is_particular):
        return children
    is_wine = "name" in roles and ((is_held and is_particular) or {"vintage", "producer"} <= roles or "wine" in own)
    return {
        key: value
        for key, value in children.items()
        if means(key, *_HOLDERS) or not (is_wine or (isinstance(value, dict) and _are_scores(value)))
    }


def _are_scores(node: dict[str, Tree]) -> bool:
    """Whether it is like {"WA": 94, "JS": "91-93"}."""
    return all(isinstance(value, str) and re.fullmatch(r"(?:[89]\d|100)(?:\D.*)?", value) for value in node.values())


def _with_named_cells(node: dict[str, Tree]) -> dict[str, Tree]:
    """The node with the rows of {"columns": ["Wine", "Price"], "rows": [["Soave", 30]]} as records."""
    key = next((key for key in node if means(key, "columns")), "")
    header = node.get(key)
    if not isinstance(header, list) or not all(isinstance(each, str) for each in header):
        return node

    def named(row: Tree) -> Tree:
        return dict(zip(map(str, header), row, strict=False)) if isinstance(row, list) else row

    others = {name: value for name, value in node.items() if name != key}
    return {name: list(map(named, value)) if isinstance(value, list) else value for name, value in others.items()}


def _references(fields: Fields) -> list[str]:
    """The ids by which other records may refer to one."""
    return [text for key, text in fields.items() if means(key, "reference")]


def _kind(key: str) -> str:
    """What "categories" and "category" have in common."""
    return key.lower()[:5]


def _title(key: str) -> str:
    """The section that a key such as "red_wines" names, if it is more than a word such as "items"."""
    is_plain = means(key, "container", "grouping", "makers", "aside") or not re.search(r"[^\W\d_]{3}", key)
    return "" if is_plain else spelt(key)


def _is_price_list(node: dict[str, Tree]) -> bool:
    """Whether it is like {"Barolo 2016": 58, "Chablis": "9/36"}."""
    return bool(node) and all(
        isinstance(price, str)
        and name[:1].isupper()
        and name.lower() not in ("name", "price")
        and (numbers.number(price) is not None or (len(price) < 20 and prices.offers(price) and not price[0].isalpha()))
        for name, price in node.items()
    )


def _row(fields: Fields, above: _Above) -> Fields:
    sections = {f"section ({level})": title for level, title in enumerate(above.sections, 1)}
    if absence := next(filter(None, map(absence_heading, above.sections)), ""):
        sections["status"] = absence
    return fields | {name: text for name, text in reversed(above.fields) if name not in fields} | sections


def _lines(tree: Tree, listed: bool = False) -> Iterator[str]:
    """A file that only lists texts, as those texts under their keys."""
    if isinstance(tree, str):
        if listed and tree:
            yield " ".join(tree.split())
    elif isinstance(tree, list):
        for each in tree:
            yield from _lines(each, listed=True)
    else:
        for key, value in tree.items():
            holds_names = means(key, "container") or role_of(key) == "name"
            if not means(key, "aside") and (lines := list(_lines(value, holds_names))):
                yield from filter(None, [_title(key).upper(), *lines])
