"""What a file's columns state about a wine, which outranks a guess from its name."""

import re
from functools import cache
from typing import NamedTuple

from winegraph.taste import DESSERT
from winegraph.text import any_of
from winegraph.wine.atlas import Atlas, Place
from winegraph.wine.claims import ALCOHOL_FREE_STYLE, Claims
from winegraph.wine.identity import Mentions, group, says, sweetness
from winegraph.wine.words import word_list


class Stated(NamedTuple):
    types: tuple[str, ...] = ()
    """Such as "White - Off-dry", or a section's heading."""
    grape: str = ""
    place: str = ""
    """With the country."""
    claims: Claims = frozenset()
    """What the row's own cells promise."""
    headed: Claims = frozenset()
    """What its heading promises of all the wines under it."""


class Columns(NamedTuple):
    """What the fields of a `Stated` name."""

    types: list[Mentions]
    grapes: list[str]
    where: Mentions


def columns_of(stated: Stated, atlas: Atlas) -> Columns:
    types = [_type(text, atlas) for text in stated.types]
    return Columns(types, mentioned(stated.grape, atlas).grapes, mentioned(stated.place, atlas))


def overruled(named: Mentions, columns: Columns, atlas: Atlas) -> Mentions:
    """What a label names, together with its row's columns and heading, which have the last word."""
    types, grapes, where = columns
    offered, country = [keys for each in types for keys in each.offered], where.country or named.country
    places = _places(named, where, atlas)
    places += _borne_out(offered, places, country, atlas)
    return Mentions(
        grapes=grapes + named.grapes,
        places=places or [keys for each in types for keys in each.places],
        words=_style_words(named.words, types, Mentions(places=places).places_in(atlas), atlas),
        country=country or next((each.country for each in types if each.country and not places), ""),
        colour=next((each.colour for each in types if each.colour), named.colour),
        still=any(each.colour for each in types) and all(_is_still(each, atlas) for each in types),
        offered=offered,
    )


def _places(named: Mentions, where: Mentions, atlas: Atlas) -> list[list[str]]:
    """The label's places that agree with the columns', and then the columns'."""
    within = {atlas.places[key]["parent"]: key for key in named.place_keys}

    def narrowed(key: str) -> str:
        """An area such as the Northern Rhône gives way to a place within it that the name has."""
        place = atlas.places[key]
        return within.get(place["parent"], key) if place["area"] and place["parent"] else key

    stated = [[narrowed(key) for key in keys] for keys in where.places]
    own = [key for keys in stated for key in keys]

    def fits(key: str) -> bool:
        """A name may be more exact than the columns, but may not move the wine."""
        related = any(key in atlas.chain(other) or other in atlas.chain(key) for other in own)
        country = where.country or next((atlas.places[other]["country"] for other in own), "")
        return related or (atlas.places[key]["style"] and country in ("", atlas.places[key]["country"])) or not own

    return [*filter(None, ([key for key in keys if fits(key)] for keys in named.places)), *stated]


def _style_words(named: list[str], types: list[Mentions], places: list[Place], atlas: Atlas) -> list[str]:
    """The label's and then the types', without those that tell the sweetness less well than another does."""
    stated = [word for each in types for word in each.words if word != ALCOHOL_FREE_STYLE]
    of_sugar = {word for word in stated if atlas.style_words[word]["sweet"] is not None}
    is_fortified = any(place["style"] and place["fortified"] for place in places)
    is_sparkling = "Sparkling" in stated or any(place["sparkling"] for place in places)
    if is_fortified or ("Fortified" in stated and any(each.offered for each in types)):
        stated = [word for word in stated if word not in of_sugar or word == "Fortified"]  # A Fino is always dry.
    elif "Dry" in stated and (len(of_sugar) > 1 or is_sparkling):
        stated = [word for word in stated if word != "Dry"]  # It is then a shop's word for "not a dessert wine".
    elif of_sugar and "Sweet" not in of_sugar:
        named = [word for word in named if atlas.style_words[word]["sweet"] is None or word in group("ripe")]
    if "Sweet" in stated and sweetness(named, atlas) >= DESSERT:
        stated = [word for word in stated if word != "Sweet"]  # The name says how sweet.
    elif "Sweet" in stated:
        named = [word for word in named if word != "Dry"]
    return named + stated


def _borne_out(offered: list[list[str]], places: list[list[str]], country: str, atlas: Atlas) -> list[list[str]]:
    """Under "Port & Sherry", a wine from Portugal that names no style is a Port."""
    named = [atlas.places[key] for keys in places for key in keys]
    if any(place["style"] or place["fortified"] or place["sparkling"] for place in named):
        return []
    countries = {country, *(place["country"] for place in named)}
    return [keys for keys in offered if atlas.places[keys[0]]["country"] in countries][:1]


def _is_still(said: Mentions, atlas: Atlas) -> bool:
    """Whether a type has no word for a sparkling, sweet or fortified wine."""
    return not said.offered and not says(said, "sparkling", atlas) and sweetness(said.words, atlas) < DESSERT


def mentioned(text: str, atlas: Atlas) -> Mentions:
    said = Mentions()
    for phrase in atlas.phrases_in(text):
        said.add(atlas.phrases[phrase])
    return said


def is_mixed_heading(text: str, atlas: Atlas) -> bool:
    """Whether it is a shop's name for several kinds of wine, as "Sparkling wine & Champagne" is."""

    def is_a_kind(said: Mentions) -> bool:
        places = said.places_in(atlas)
        return not _is_still(said, atlas) or any(place["sparkling"] or place["fortified"] for place in places)

    parts = _between_parts().split(text)
    return (
        len(parts) > 1 and all(is_a_kind(mentioned(part, atlas)) for part in parts) and bool(_type(text, atlas).words)
    )


def _type(text: str, atlas: Atlas) -> Mentions:
    """Of a heading such as "Champagne & Sparkling", only what holds for each of its parts."""
    parts = [said for part in _between_parts().split(text) if (said := mentioned(part, atlas)).words or said.places]
    for said in parts:
        if "Orange" in said.words:
            said.places = []  # As a type, it is not the place in Australia.
        named = said.places_in(atlas)
        if any(place["sparkling"] for place in named):
            said.words.append("Sparkling")
        if len(parts) > 1 and any(place["fortified"] for place in named):
            said.words.append("Fortified")
        if len(parts) > 1 and sweetness(said.words, atlas) >= DESSERT:
            said.words.append("Sweet")
    colours = {colour for said in parts for word in said.words if (colour := atlas.style_words[word]["colour"])}
    if "," in text and len(colours) == 1:  # "White, dry" describes one wine.
        parts = [mentioned(text, atlas)]
    words = [word for word in parts[0].words if all(word in said.words for said in parts)] if parts else []
    colours = {atlas.style_words[word]["colour"] for word in words} - {""}
    places, country = (parts[0].places, parts[0].country) if len(parts) == 1 else ([], "")
    offered = [keys for said in parts for keys in said.places] if len(parts) > 1 and "Fortified" in words else []
    colour = colours.pop() if len(colours) == 1 else ""
    return Mentions(words=words, places=places, country=country, colour=colour, offered=offered)


@cache
def _between_parts() -> re.Pattern[str]:
    return re.compile(rf"[&,+]|\b(?:or|{any_of(word_list('and'))})\b", re.IGNORECASE)
