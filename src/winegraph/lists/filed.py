"""What the type or the heading that a wine is filed under says of its grape and its colour."""

from collections.abc import Sequence

from winegraph.lists import wording
from winegraph.lists.entry import LONGEST_LABEL
from winegraph.wine.atlas import Atlas, Place
from winegraph.wine.identity import UNSPECIFIC
from winegraph.wine.stated import mentioned


def grape_of(types: Sequence[str], atlas: Atlas) -> str:
    """The nearest that names a grape, as "Reds > Merlot" does, unless it has room for others: "Merlot & Friends"."""
    for text in types:
        level = text[:LONGEST_LABEL].rpartition(">")[2].strip()
        if grapes := set(mentioned(level, atlas).grapes) - UNSPECIFIC:
            is_several = len(grapes) > 1 or not set(level).isdisjoint("&,/+") or wording.says(level, "several")
            return "" if is_several else level
    return ""


def may_be_of(grape: str, label: str, types: Sequence[str], atlas: Atlas) -> bool:
    """Whether a wine that is filed under a grape can be made of it: it names no other, nor an appellation of others."""
    said, (name, *_) = mentioned(label, atlas), mentioned(grape, atlas).grapes
    if not UNSPECIFIC.issuperset(said.grapes):
        return False
    if atlas.grapes[name]["colour"] == "red" and "white" in _colours(" ".join(types), atlas):
        return False
    return not any(all(_rules_out(atlas.places[key], name, atlas) for key in keys) for keys in said.places)


def _rules_out(place: Place, grape: str, atlas: Atlas) -> bool:
    is_strict = place["style"] or (place["country"] in atlas.strict_countries and place["parent"])
    return bool(is_strict) and grape not in (place["red"], place["white"])


def with_rose(name: str, headings: tuple[str, ...], atlas: Atlas) -> tuple[str, ...]:
    """The headings that hold for a name. Lists put their few rosés among the whites."""
    if headings and _colours(" ".join(headings), atlas)[:1] == ["white"] and _colours(name, atlas)[-1:] == ["rosé"]:
        return ("Rosé", *(heading for heading in headings if not _colours(heading, atlas)))
    return headings


def _colours(text: str, atlas: Atlas) -> list[str]:
    return [colour for word in mentioned(text, atlas).words if (colour := atlas.style_words[word]["colour"])]
