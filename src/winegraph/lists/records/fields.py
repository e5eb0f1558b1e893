"""The fields of one record of a data file, as cells under headings such as a table has."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from winegraph import knowledge
from winegraph.documents.data import TEXT, Tree
from winegraph.lists import wording
from winegraph.lists.table import headings
from winegraph.quantity import sizes
from winegraph.quantity.stock import ARCHIVED, NO, NONE_LEFT, YES, absence_heading, absence_in, answer_in
from winegraph.quantity.years import years_in
from winegraph.text import plain

Fields = dict[str, str]

PRICES = frozenset({"price", "glass", "case_price", "cost"})
_OF_A_WINE = ("country", "place", "grape", "type", "vintage", "producer", "alcohol")
_RENAMED = {"title": "name", "section": "section", "place": "origin"}
_STATES = {("sold out", YES): "sold out", ("on sale", NO): "sold out", ("withdrawn", YES): ARCHIVED}
_STATES |= {("shown", NO): ARCHIVED}
_FLAGS = ("sold out", "on sale", "withdrawn", "shown", "style")
_LONGEST_KEY = 100


@cache
def _keys(meaning: str) -> frozenset[str]:
    (row,) = (row for row in knowledge.table("record_keys") if row["meaning"] == meaning)
    return frozenset(knowledge.items(row["keys"]))


@lru_cache(maxsize=4096)
def spelt(key: str) -> str:
    """A key as words: "glass price" for "glassPrice" or "glass_price"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[a-z]{2})(?=\d)|_|(?<=[a-z])-", " ", key[:_LONGEST_KEY])
    return " ".join(spaced.split())


@lru_cache(maxsize=16_384)
def means(key: str, *meanings: str) -> bool:
    """Whether a key has any of these meanings in knowledge/record_keys.csv."""
    words = plain(spelt(key)).removeprefix("is ")
    return any(words in _keys(meaning) for meaning in meanings)


@lru_cache(maxsize=4096)
def _first_meaning(key: str, *meanings: str) -> str:
    return next((meaning for meaning in meanings if means(key, meaning)), "")


@lru_cache(maxsize=4096)
def role_of(heading: str) -> str:
    """The role that a heading most likely has. Only one that says so outright is the name's."""
    matches = [match for match in headings.matches(heading) if match.sure or match.role != "name"]
    best = max(matches, key=lambda match: (match.sure, match.words, match.role in PRICES), default=None)
    return best.role if best else ""


def roles_of(fields: Fields) -> set[str]:
    return {role_of(heading) for heading in fields} - {"", headings.IGNORE}


def name_in(fields: Fields) -> str:
    return next((text for heading, text in fields.items() if role_of(heading) == "name"), "")


def in_one_language(tree: Tree, key: str = "") -> Tree:
    """The tree with English for whatever is given in several languages. A name keeps its first language too."""
    if isinstance(tree, str):
        return tree
    if isinstance(tree, list):
        return [in_one_language(each, key) for each in tree]
    members: dict[str, Tree] = {}
    versions: dict[str, dict[str, Tree]] = {}
    for name, value in tree.items():
        stem, language = _without_language(name)
        if not stem and role_of(name) in PRICES and isinstance(value, str) and not value[:1].isalpha():
            members[name] = value  # "gl" is a glass more often than Galician.
        elif language and value:
            versions.setdefault(stem, {"": tree.get(stem, "")})[language] = value
        elif not language:
            members[name] = in_one_language(value, name)
    for stem, given in versions.items():
        chosen = in_one_language(_chosen(given, stem or key), stem or key)
        if stem or (members and not isinstance(chosen, dict)):
            members[stem or "name"] = chosen
        elif isinstance(chosen, dict):
            members = chosen | members
        else:
            return chosen
    for name in [name for name in members if means(name, "translations")]:
        if isinstance(translated := members.pop(name), dict):
            members = translated | members
    return members


@lru_cache(maxsize=4096)
def _without_language(key: str) -> tuple[str, str]:
    stem, _, last = re.sub(r"^([a-z]{2})[ -][A-Z]{2}$", r"\1", spelt(key)).rpartition(" ")
    return (stem, last) if last.lower() in _keys("language") else (key, "")


def _chosen(versions: dict[str, Tree], key: str) -> Tree:
    first = next(filter(None, versions.values()))
    english = next((value for language, value in versions.items() if means(language, "english")), first)
    if isinstance(first, str) and isinstance(english, str) and role_of(spelt(key)) == "name":
        return english if plain(first) in plain(english) else f"{first} / {english}"
    return english


def fields_of(record: dict[str, Tree]) -> Fields:
    """A record's own fields. Variants that differ by more than their price are left to `variants_of`."""
    fields: Fields = {}
    for key, value in _with_prices_together(record).items():
        if not means(key, "aside") or (means(key, "title") and isinstance(value, str)):
            for heading, text in _cells(spelt(key), value):
                if text and heading == "status" and absence_in(text):
                    fields[heading] = text
                elif text:
                    fields.setdefault(heading, text)
    if TEXT in fields and not name_in(fields):
        fields["name"] = fields.pop(TEXT)
    return fields


def _with_prices_together(record: dict[str, Tree]) -> dict[str, Tree]:
    """The record with "price1" and "price2" as one list of prices."""
    numbered = [key for key in record if means(key.rstrip("1234"), "price") and isinstance(record[key], str)]
    has_sizes = any(key.endswith("2") and role_of(spelt(key)) == "size" for key in record)
    if has_sizes or all(key.isalpha() for key in numbered):
        return record
    others = {key: value for key, value in record.items() if key not in numbered}
    return others | {"price": [record[key] for key in numbered]}


def variants_of(record: dict[str, Tree]) -> list[Fields]:
    """Its sizes or vintages, if they have their own years, counts or states."""
    found = [each for key, value in record.items() for each in _variants(key, value)]
    if not any(map(_is_a_lot, found)):
        return []
    return [{"variant" if role_of(key) == "name" else key: text for key, text in each.items()} for each in found]


def _variants(key: str, value: Tree) -> list[Fields]:
    if not means(key, "variants") and role_of(spelt(key)) not in PRICES:
        return []
    if isinstance(value, dict) and len(value) == 1 and means(inner := next(iter(value)), "variants"):
        value = value[inner]  # XML's <sizes><size>
    members = value if isinstance(value, list) else []
    return [
        fields_of({"price" if means(key, "amount") else key: part for key, part in each.items()})
        for each in members
        if isinstance(each, dict)
    ]


def _is_a_lot(variant: Fields) -> bool:
    is_dated = bool(years_in(name_in(variant)))
    return is_dated or not roles_of(variant).isdisjoint({"vintage", "left", "quantity", "state"})


def _cells(heading: str, value: Tree) -> Iterator[tuple[str, str]]:
    if means(heading, "prices") and not isinstance(value, dict):
        heading = "price"
    if isinstance(value, str):
        yield _cell(heading, value)
    elif variants := _variants(heading, value):
        if not any(map(_is_a_lot, variants)):
            yield from (cell for each in variants for cell in _priced(each))
    elif isinstance(value, list):
        texts = [
            each if isinstance(each, str) else name_in(fields_of(each)) for each in value if not isinstance(each, list)
        ]
        yield _cell(heading, (" / " if role_of(heading) in PRICES else ", ").join(filter(None, texts)))
    elif means(heading, "variants") or role_of(heading) in PRICES:
        yield from _prices(heading, value)
    else:
        for key, text in fields_of(value).items():
            if role_of(key) == "name" or means(key, "amount"):
                yield _cell(heading, text)
            else:
                yield key if _holds_for_record(heading, key) else f"{heading} {key}", text


def _holds_for_record(outer: str, inner: str) -> bool:
    """Whether a nested key is about the record itself, as the country of its producer is."""
    if role_of(outer) in ("", "producer", "place") and role_of(inner) in _OF_A_WINE:
        return True
    return inner == "status" or means(outer, "container") or role_of(inner) in ("left", "quantity")


def _prices(heading: str, value: dict[str, Tree]) -> Iterator[tuple[str, str]]:
    """The cells of prices such as {"glass": 9, "bottle": {"amount": 36, "currency": "EUR"}}."""
    stem = heading if role_of(heading) in PRICES else "price"
    if role_of(heading) == "size" and any(role_of(key) == "size" for key in value if not sizes.millilitres(key)):
        yield heading, " ".join(each for each in value.values() if isinstance(each, str))  # {"value": 75, "unit": "cl"}
    elif any(means(key, "amount") and isinstance(each, str) for key, each in value.items()):
        for key, text in _priced(_variants("prices", [value])[0]):
            in_cents = "money" in heading and key != "currency"  # as Square's `price_money` is
            yield _cell(key.replace("price", stem, 1) + " cents" * in_cents, text)
    else:
        for key, each in value.items():
            if role_of(spelt(key)) == "currency":
                yield from _cells("currency", each)
            else:
                yield from _cells(f"{stem} {spelt(key)}", each)


def _priced(variant: Fields) -> Iterator[tuple[str, str]]:
    """A price under a heading that names its size, as "price 175ml" does."""
    others = {key: text for key, text in variant.items() if role_of(key) not in (*PRICES, "currency", headings.IGNORE)}
    labels = [
        f"{text} {key.rpartition(' ')[2]}" if key.endswith(("ml", "cl")) else text for key, text in others.items()
    ]
    label = " ".join(each for each in labels if sizes.millilitres(each) or sizes.case_in(each) is not None)
    for key, text in variant.items():
        if role_of(key) == "currency":
            yield "currency", text
        elif role_of(key) in PRICES:
            yield f"{key} {label}".strip(), text


def _cell(heading: str, text: str) -> tuple[str, str]:
    """A flag becomes a word, cents become a price, and a key gets the heading that a table would have."""
    answer = answer_in(text[:_LONGEST_KEY].rpartition("/")[2])
    flag = _first_meaning(heading, *_FLAGS)
    if flag == "style":
        return f"style ({heading})", heading.split()[-1] if answer == YES else ""
    if flag == "on sale" and answer == NONE_LEFT:
        answer = NO
    if flag and answer in (YES, NO) and not (flag == "on sale" and text == "1"):
        return "status", _STATES.get((flag, answer), "")
    if text == "true" and absence_heading(heading.removeprefix("is ")):
        return "status", absence_heading(heading.removeprefix("is "))
    if text in ("true", "false") or heading.startswith("@") or (flag == "on sale" and text == "1"):
        return heading, ""
    if wording.says(heading, "cents") and text.isdecimal() and len(text) < _LONGEST_KEY:
        return wording.pattern("cents").sub("", heading.lower()).strip(), f"{int(text) / 100:.2f}"
    if role_of(heading) == "type" and re.fullmatch(r"[a-z]+(?:[A-Z][a-z]+)+", text):
        text = spelt(text)
    renamed = _RENAMED.get(_first_meaning(heading, *_RENAMED))
    if renamed == "section":
        return f"section ({heading})", text
    return renamed or heading, text
