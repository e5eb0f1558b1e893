"""What a shop calls a wine: "Sancerre" and "White Bordeaux", where its name starts with the grape."""

from functools import cache

from winegraph import knowledge
from winegraph.wine.atlas import Atlas, Place, label_key, label_words
from winegraph.wine.identity import SPARKLING_BLEND, Identity, origin_of, usual_grape

_COLOUR_WORDS = frozenset(label_words("Blanc Bianco Blanco White Rosso Rouge Rosé Rosato Chiaretto Cerasuolo Sec"))
"""A place with one of these in its name needs no word for its colour."""
_ONE_COLOUR = {"Chardonnay": "Blanc de Blancs", "Pinot Noir": "Blanc de Noirs", "Pinot Meunier": "Blanc de Noirs"}
"""A white Champagne of one grape."""
_IN_ITALIAN = {"Pinot Gris": "Pinot Grigio", "Pinot Blanc": "Pinot Bianco", "Pinot Noir": "Pinot Nero"}
_AFTER = frozenset("Kabinett Spätlese Auslese Beerenauslese Trockenbeerenauslese Ripasso Passito".split()) | {
    "Ice Wine"
}
"""The style words that follow the grape or the place. Others come first."""
_SAID_IN_FULL = frozenset("Burgundy Bordeaux Anjou Arbois Bergerac Etna Gaillac Graves Languedoc Mâcon Saumur".split())
"""Places that are asked for with their colour, even if it is the usual one."""


def shop_name(identity: Identity, atlas: Atlas, grape: str, words: list[str]) -> str:
    """`grape` is spelt as in the wine's name, and `words` are the style words that its name shows."""
    style, place = atlas.places.get(identity.style), atlas.places.get(identity.place)
    if style and not (place and _has_words(place["name"], style["name"])):
        place = style
    if place and (identity.style or _names_its_wine(place, identity, atlas)):
        name = _by_place(place, identity)
    else:
        name = _by_grape(place, identity, grape)
    said = label_words(name)
    news = [word for word in words if not set(label_words(word)).issubset(said)]
    first = [word for word in news if word not in _AFTER]
    return " ".join([*first, name, *(word for word in news if word in _AFTER)])


def _names_its_wine(place: Place, identity: Identity, atlas: Atlas) -> bool:
    """Whether the place alone says what is in the bottle, as Chablis does, and Alsace and Napa do not."""
    origin = origin_of(identity, atlas)
    if place["name"] in _called() or origin is None:
        return False
    if origin["sparkling"] or origin["fortified"] or _has_words(place["name"], identity.grape):
        return True
    usual = _is_blend(identity.grape) or identity.grape == usual_grape(origin, identity.colour)
    return usual and (identity.country in atlas.strict_countries or place["name"] in _renamed())


def _by_place(place: Place, identity: Identity) -> str:
    name, colour = _renamed().get(place["name"], place["name"]), identity.colour
    if place["sparkling"] and colour == "white" and name == "Champagne" and identity.grape in _ONE_COLOUR:
        return f"{_ONE_COLOUR[identity.grape]} {name}"
    if not _COLOUR_WORDS.isdisjoint(label_words(name)) and colour == place["colour"]:
        return f"White {name.removesuffix(' Blanc')}" if name.endswith(" Blanc") else name
    if colour == "rosé":
        return name if place["style"] and place["colour"] == "rosé" else f"{name} Rosé"
    return name if colour == place["colour"] and name not in _SAID_IN_FULL else f"{colour.capitalize()} {name}"


def _by_grape(place: Place | None, identity: Identity, grape: str) -> str:
    where = place["name"] if place else identity.country
    where = _called().get(where, where).removesuffix(" Blanc").removesuffix(" Rosé")
    if identity.country == "Italy":
        grape = _IN_ITALIAN.get(grape, grape)
    if identity.country == "Australia" and grape == "Syrah":
        grape = "Shiraz"
    if identity.colour == "rosé" and not _is_blend(grape):
        grape += " Rosé"
    elif grape == SPARKLING_BLEND or (_is_blend(grape) and identity.sparkling):
        grape = "Sparkling Rosé" if identity.colour == "rosé" else "Sparkling Wine"
    elif identity.colour == "rosé":
        grape = "Rosé"
    elif _is_blend(grape) and ("-style" not in grape or _has_words(grape, where)):
        grape = f"{identity.colour.capitalize()}{'' if place and where in _called().values() else ' Blend'}"
    return grape if _has_words(grape, where) else f"{where} {grape}".strip()


def _is_blend(grape: str) -> bool:
    return grape.endswith(("Blend", "Rosé")) or grape.startswith("Portuguese ")


def _has_words(text: str, part: str) -> bool:
    return bool(part) and f" {label_key(part)} " in f" {label_key(text)} "


@cache
def _called() -> dict[str, str]:
    """The places and countries whose wines are sold by their grape, and how each is said before it."""
    return {row["place"]: row["before_grape"] for row in knowledge.table("shop_names") if row["before_grape"]}


@cache
def _renamed() -> dict[str, str]:
    """The places that say what their wine is, but under another name."""
    return {row["place"]: row["alone"] for row in knowledge.table("shop_names") if row["alone"]}
