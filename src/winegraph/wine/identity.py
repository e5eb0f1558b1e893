"""From what a label mentions to the one wine that it must be."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from winegraph import knowledge
from winegraph.taste import DESSERT
from winegraph.wine.atlas import Atlas, Place, StyleWord

BLENDS = {"red": "Red Blend", "white": "White Blend", "rosé": "Rosé"}
SPARKLING_BLEND = "Sparkling Blend"
ORANGE = "Orange"
UNSPECIFIC = {*BLENDS.values(), SPARKLING_BLEND}
AISLES = ("red", "white", "rosé", "sparkling", "dessert")
"""The broad kinds that a shop sorts wines into, and a guess chooses among. Fortified wines count as dessert."""
_HALF_SWEET = 0.4


class Identity(NamedTuple):
    """All that tells one wine from another. `style` and `place` are keys of the atlas's places, or empty."""

    grape: str
    colour: str
    sparkling: bool
    fortified: bool
    style: str
    place: str
    country: str
    words: tuple[str, ...]


@dataclass
class Mentions:
    """What a label names, in its order. Places of one name come together, as alternatives."""

    grapes: list[str] = field(default_factory=list)
    places: list[list[str]] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    country: str = ""
    colour: str = ""
    """One that the label says plainly, or a file states: it is not part of some name, and overrules the grape."""
    still: bool = False
    """Whether a file lists it by its colour alone, and so as neither sparkling nor sweet."""
    offered: list[list[str]] = field(default_factory=list)
    """The styles of a heading that holds several, such as "Port & Sherry"."""

    @property
    def place_keys(self) -> list[str]:
        """The keys of all its places, with each of the alternatives."""
        return [key for keys in self.places for key in keys]

    def places_in(self, atlas: Atlas) -> list[Place]:
        """The atlas's rows for `place_keys`."""
        return [atlas.places[key] for key in self.place_keys]

    def add(self, meanings: list[list[str]]) -> None:
        """Add the meanings of one phrase of the atlas."""
        self.places += filter(None, [[name for kind, name, *_ in meanings if kind == "place"]])
        self.grapes += [name for kind, name, *_ in meanings if kind == "grape"]
        self.words += [name for kind, name, *_ in meanings if kind == "word"]
        self.country = next((name for kind, name, *_ in meanings if kind == "country"), self.country)


def identify(said: Mentions, atlas: Atlas) -> Identity | None:
    """The wine that has these grapes, places and style words. None if there is no telling even its colour."""
    words = [atlas.style_words[word] for word in said.words]
    grape = min(said.grapes, key=lambda name: name in UNSPECIFIC, default="")
    style = _style(said, atlas)
    place = _place(said, style, atlas)
    grape = "" if _is_styles_own(grape, style, atlas) else grape
    place = _suited(place, grape, atlas)
    if said.colour == "red" and place and atlas.places[place]["sparkling"] and atlas.places[place]["colour"] != "red":
        place = atlas.places[place]["parent"]  # A red from Sussex is still.
    if said.still and place and _is_region_of_fizz(atlas.places[place], atlas) and not says(said, "sparkling", atlas):
        said, place = replace(said, country=atlas.places[place]["country"]), atlas.places[place]["parent"]
    origin = _origin(style, place, atlas)
    traits = [*words, *([origin] if origin else []), *([atlas.grapes[grape]] if grape else [])]
    sparkling, fortified = any(each["sparkling"] for each in traits), any(each["fortified"] for each in traits)
    colour = _colour(said, grape, origin, sparkling, atlas)
    if not colour:
        return None
    grape = _grape(grape, colour, sparkling, origin, atlas)
    country = said.country or (atlas.places[place or style]["country"] if place or style else "")
    return with_words(Identity(grape, colour, sparkling, fortified, style, place, country, ()), said.words, atlas)


def with_words(wine: Identity, words: Collection[str], atlas: Atlas) -> Identity:
    """With those of these style words that change its taste, in order of authority.

    A Port is fortified anyway, and a red wine is made on its skins anyway.
    """
    origin = origin_of(wine, atlas)
    needless = ("Fortified" if origin and origin["fortified"] else "", "" if wine.colour == "white" else ORANGE)
    kept = (name for name, word in atlas.style_words.items() if name in words and _changes_taste(word))
    return wine._replace(words=tuple(name for name in kept if name not in needless))


def aisle_of(wine: Identity, atlas: Atlas) -> str:
    """Which of AISLES a wine stands in."""
    if wine.sparkling:
        return "sparkling"
    if wine.fortified:
        return "dessert"
    for word in reversed(wine.words):
        if (sweet := atlas.style_words[word]["sweet"]) is not None:
            return "dessert" if sweet >= DESSERT else wine.colour
    home = atlas.places.get(wine.style or wine.place)
    return "dessert" if home and home["structure"] and home["structure"][1] >= DESSERT else wine.colour


def is_open(said: Mentions, wine: Identity, atlas: Atlas) -> bool:
    """Whether the colour is only the usual one of a place that makes both red and white."""
    if said.grapes or said.colour or says(said, "colour", atlas) or aisle_of(wine, atlas) != wine.colour:
        return False
    if wine.colour == "white" and any(word in group("ripe") for word in said.words):
        return False  # In a place known for white wine, a Spätlese is a white.
    origin = origin_of(wine, atlas)
    if origin is None or origin["style"] or _is_its_sweet_white(said, origin, atlas):
        return False
    return bool(origin["red"] and origin["white"])


def says(said: Mentions, trait: Literal["colour", "sparkling", "fortified"], atlas: Atlas) -> bool:
    """Whether one of the style words has this trait."""
    return any(atlas.style_words[word][trait] for word in said.words)


def sweetness(words: Iterable[str], atlas: Atlas) -> float:
    """That of the sweetest of these style words, or 0 if none tells any."""
    return max((atlas.style_words[word]["sweet"] or 0 for word in words), default=0)


def group(name: str) -> tuple[str, ...]:
    """The grapes, places, style words or aromas that knowledge/wine_groups.csv has under this name."""
    return knowledge.phrases("wine_groups", name)


def _is_region_of_fizz(place: Place, atlas: Atlas) -> bool:
    """Sussex is known for sparkling wine, but unlike Champagne it is no word for one."""
    return place["sparkling"] and place["country"] not in atlas.strict_countries


def usual_grape(place: Place, colour: str = "") -> str:
    """The grape of a place's wine of that colour, or of its usual wine. Empty where there is none."""
    colour = colour or place["colour"]
    if colour == "rosé":
        return place["red"] if place["colour"] == "rosé" else ""
    return place["red"] if colour == "red" else place["white"] if colour == "white" else ""


def origin_of(identity: Identity, atlas: Atlas) -> Place | None:
    return _origin(identity.style, identity.place, atlas)


def _origin(style: str, place: str, atlas: Atlas) -> Place | None:
    """The style or the nearest place of which something is known."""
    known = (atlas.places[key] for key in [style, *atlas.chain(place)] if key)
    return next((each for each in known if each["colour"] or each["red"] or each["white"]), None)


def _style(said: Mentions, atlas: Atlas) -> str:
    styles = [key for key in said.place_keys if atlas.places[key]["style"]]
    parents = {atlas.places[key]["name"].split()[-1] for key in styles if " " in atlas.places[key]["name"]}
    parents |= {atlas.places[atlas.places[key]["parent"]]["name"] for key in styles if atlas.places[key]["parent"]}
    # "Porto, Tawny" is a Tawny Port, and "Sherry, Fino" a Fino.
    return min(styles, key=lambda key: atlas.places[key]["name"] in parents, default="")


def _place(said: Mentions, style: str, atlas: Atlas) -> str:
    """The place that the rest of the label bears out best; of equals, the one named last, as producers come first."""
    named = [key for keys in said.places for key in reversed(keys) if not atlas.places[key]["style"]]
    home = atlas.places[style]["parent"] if style else ""
    if home and all(atlas.places[key]["country"] in atlas.strict_countries for key in named):
        named.insert(0, home)  # But a Port from California is not from the Douro.
    named = [key for key in named if said.country in ("", atlas.places[key]["country"])]
    named = [key for key in named if not any(_may_hold(key, other, atlas) for other in named)]
    support = {key: (len(set(atlas.chain(key)) & set(named)), bool(atlas.places[key]["colour"])) for key in named}
    return max(reversed(named), key=support.__getitem__, default="")


def _may_hold(outer: str, inner: str, atlas: Atlas) -> bool:
    """Whether one place is an area such as the Côte de Beaune, and the other is a smaller place in its region."""
    area = atlas.places[outer]
    return area["area"] and not atlas.places[inner]["area"] and area["parent"] in atlas.chain(inner)[1:]


def _is_styles_own(grape: str, style: str, atlas: Atlas) -> bool:
    """Port and Sherry are listed as grapes, but White Port and Cream Sherry have their own."""
    return bool(grape and style) and grape in atlas.places[style]["name"].split() and atlas.grapes[grape]["fortified"]


def _suited(place: str, grape: str, atlas: Atlas) -> str:
    """A Barbera from Asti is not the sweet fizz called Asti: leave an appellation that has no such wine."""
    if not place or not grape or grape in UNSPECIFIC:
        return place
    row = atlas.places[place]
    special = row["sparkling"] or row["fortified"] or (row["structure"] and row["structure"][1] >= 0.5)
    colour = atlas.grapes[grape]["colour"]
    return row["parent"] if special and colour != "rosé" and not usual_grape(row, colour) else place


def _colour(said: Mentions, grape: str, origin: Place | None, sparkling: bool, atlas: Atlas) -> str:
    stated = [colour for word in said.words if (colour := atlas.style_words[word]["colour"])]
    if ORANGE in said.words and ("red" in stated or (origin and origin["red"] and not origin["white"])):
        stated = [colour for colour in stated if colour != "white"]  # Reds are made in qvevri too.
    skin = atlas.grapes[grape]["colour"] if grape else ""
    if said.colour:
        return said.colour
    if "rosé" in (*stated, skin) and (skin != "white" or sparkling or grape in (*group("pink-skinned"), *UNSPECIFIC)):
        return "rosé"
    if origin and origin["colour"] == "rosé" and (origin["style"] or not origin["white"]):
        return "rosé"
    if origin and origin["sparkling"] and not origin["style"] and origin["colour"] == "white":
        return "white"  # Cordon Rouge is no red Champagne.
    if sparkling and stated:
        return stated[-1]
    if origin and origin["sparkling"]:
        return origin["colour"]
    if sparkling and (not skin or grape in group("white when sparkling")):
        return "white"
    is_noble = any(word in group("noble") for word in said.words)
    if not skin and not stated and (is_noble or (origin and _is_its_sweet_white(said, origin, atlas))):
        return "white"
    # A grape outranks a colour word, which is as often part of a name: White Oak's Merlot is red.
    by_sweetness = "white" if sweetness(said.words, atlas) >= 0.5 else ""
    return skin or next(reversed(stated), "") or (origin["colour"] if origin else "") or by_sweetness


def _is_its_sweet_white(said: Mentions, origin: Place, atlas: Atlas) -> bool:
    """Where a place makes both, its sweet wine is the white one. In France so is one that is only half sweet."""
    if not origin["white"] or origin["fortified"] or says(said, "fortified", atlas):
        return False
    return sweetness(said.words, atlas) >= (_HALF_SWEET if origin["country"] == "France" else DESSERT)


def _grape(grape: str, colour: str, sparkling: bool, origin: Place | None, atlas: Atlas) -> str:
    if grape and colour == "red" and atlas.grapes[grape]["colour"] != "red":
        grape = ""
    usual = (usual_grape(origin) if origin["sparkling"] else usual_grape(origin, colour)) if origin else ""
    if origin and ((origin["fortified"] and colour == "rosé") or (origin["sparkling"] and colour == "red")):
        usual = origin["red"]
    if usual and atlas.grapes[usual]["colour"] == "rosé" and colour != "rosé":
        usual = ""
    settled = origin is not None and (
        origin["style"] or origin["sparkling"] or (origin["country"] in atlas.strict_countries and origin["parent"])
    )
    if grape and not (grape in UNSPECIFIC and settled and usual):
        return grape
    if sparkling and not (origin and origin["sparkling"] and usual):
        return SPARKLING_BLEND
    return usual or BLENDS[colour]


def _changes_taste(word: StyleWord) -> bool:
    return any(word["change"]) or word["sweet"] is not None or word["sweet_if_sparkling"] is not None
