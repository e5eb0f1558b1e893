"""What a shop calls a wine: "Sancerre" and "White Bordeaux", where its name starts with the grape."""

from functools import cache

from winegraph import knowledge
from winegraph.wine.atlas import Atlas, Place
from winegraph.wine.identity import SPARKLING_BLEND, Identity, group, origin_of, usual_grape
from winegraph.wine.words import has_words, label_words


def shop_name(identity: Identity, atlas: Atlas, grape: str, words: list[str]) -> str:
    """`grape` is spelt as in the wine's name, and `words` are the style words that its name shows."""
    style, place = atlas.places.get(identity.style), atlas.places.get(identity.place)
    if style and not (place and has_words(place["name"], style["name"])):
        place = style
    if place and (identity.style or _names_its_wine(place, identity, atlas)):
        name = _by_place(place, identity)
    else:
        name = _by_grape(place, identity, grape)
    said = label_words(name)
    news = [word for word in words if not set(label_words(word)).issubset(said)]
    last = [word for word in news if word in group("said last")]
    return " ".join([*(word for word in news if word not in last), name, *last])


def _names_its_wine(place: Place, identity: Identity, atlas: Atlas) -> bool:
    """Whether the place alone says what is in the bottle, as Chablis does, and Alsace and Napa do not."""
    origin = origin_of(identity, atlas)
    if place["name"] in _called() or origin is None:
        return False
    if origin["sparkling"] or origin["fortified"] or has_words(place["name"], identity.grape):
        return True
    usual = _is_blend(identity.grape) or identity.grape == usual_grape(origin, identity.colour)
    return usual and (identity.country in atlas.strict_countries or place["name"] in _renamed())


def _by_place(place: Place, identity: Identity) -> str:
    name, colour = _renamed().get(place["name"], place["name"]), identity.colour
    if place["sparkling"] and colour == "white" and (name, identity.grape) in _local_names():
        return f"{_local_names()[name, identity.grape]} {name}"
    if colour == place["colour"] and any(has_words(name, word) for word in group("colour in a name")):
        return f"White {name.removesuffix(' Blanc')}" if name.endswith(" Blanc") else name
    if colour == "rosé":
        return name if place["style"] and place["colour"] == "rosé" else f"{name} Rosé"
    is_understood = colour == place["colour"] and name not in group("said with its colour")
    return name if is_understood else f"{colour.capitalize()} {name}"


def _by_grape(place: Place | None, identity: Identity, grape: str) -> str:
    where = place["name"] if place else identity.country
    where = _called().get(where, where).removesuffix(" Blanc").removesuffix(" Rosé")
    grape = _local_names().get((identity.country, grape), grape)
    if identity.colour == "rosé" and not _is_blend(grape):
        grape += " Rosé"
    elif grape == SPARKLING_BLEND or (_is_blend(grape) and identity.sparkling):
        grape = "Sparkling Rosé" if identity.colour == "rosé" else "Sparkling Wine"
    elif identity.colour == "rosé":
        grape = "Rosé"
    elif _is_blend(grape) and ("-style" not in grape or has_words(grape, where)):
        grape = f"{identity.colour.capitalize()}{'' if place and where in _called().values() else ' Blend'}"
    return grape if has_words(grape, where) else f"{where} {grape}".strip()


def _is_blend(grape: str) -> bool:
    return grape.endswith(("Blend", "Rosé")) or grape.startswith("Portuguese ")


@cache
def _called() -> dict[str, str]:
    """The places and countries whose wines are sold by their grape, and how each is said before it."""
    return {row["place"]: row["before_grape"] for row in knowledge.table("shop_names") if row["before_grape"]}


@cache
def _renamed() -> dict[str, str]:
    """The places that say what their wine is, but under another name."""
    return {row["place"]: row["alone"] for row in knowledge.table("shop_names") if row["alone"]}


@cache
def _local_names() -> dict[tuple[str, str], str]:
    """By a country or a sparkling wine's place, and a grape, what its wine is called there."""
    return {(row["place"], row["grape"]): row["called"] for row in knowledge.table("shop_grapes")}
