"""What a table's type columns and headings say of a wine in their own way: a colour in short, or a grape."""

from collections.abc import Iterable, Sequence

from winegraph.lists import wording
from winegraph.lists.bottles import LONGEST_LABEL
from winegraph.text import plain
from winegraph.wine.atlas import Atlas, Place, label_words
from winegraph.wine.identity import UNSPECIFIC
from winegraph.wine.stated import mentioned

_INITIALS = {"r": "Red", "w": "White"}


def colours_among(cells: Iterable[str]) -> dict[str, str]:
    """The colour that each of these type cells means, where no label would say it so: "Rood", "W".

    Initials are colours only if no other letter is used, which would make them some code.
    """
    spelt = {cell: plain(cell) for cell in set(cells)}
    meanings = dict.fromkeys(wording.phrases("red type"), "Red") | dict.fromkeys(wording.phrases("white type"), "White")
    if all(text in _INITIALS for text in spelt.values() if len(text) == 1):
        meanings |= _INITIALS
    return {cell: meanings[text] for cell, text in spelt.items() if text in meanings}


def sole_grape(text: str, atlas: Atlas) -> str:
    """The grape of a type such as "Chardonnay" or "Reds > Merlot", and nothing for "Merlot & Friends"."""
    level = text[:LONGEST_LABEL].rpartition(">")[2]
    grapes = set(mentioned(level, atlas).grapes)
    if len(grapes) != 1 or not grapes.isdisjoint(UNSPECIFIC):
        return ""
    is_all = "&" not in level and all(word in atlas.words for word in label_words(level))
    return level.strip() if is_all else ""


def may_be_of(grape: str, label: str, types: Sequence[str], atlas: Atlas) -> bool:
    """Whether a wine that is filed under a grape can be made of it: it names no other, nor an appellation of others."""
    said, (name, *_) = mentioned(label, atlas), mentioned(grape, atlas).grapes
    if not UNSPECIFIC.issuperset(said.grapes):
        return False
    words = [word for text in types for word in mentioned(text, atlas).words]
    if atlas.grapes[name]["colour"] == "red" and "White" in words:
        return False
    return not any(all(_rules_out(atlas.places[key], name, atlas) for key in keys) for keys in said.places)


def _rules_out(place: Place, grape: str, atlas: Atlas) -> bool:
    is_strict = place["style"] or (place["country"] in atlas.strict_countries and place["parent"])
    return bool(is_strict) and grape not in (place["red"], place["white"])
