"""The grapes, places and style words of knowledge/."""

from collections import defaultdict

from rapidfuzz import fuzz

from winegraph import knowledge
from winegraph.knowledge import Row, items, names
from winegraph.wine.atlas import Atlas, Grape, Place, StyleWord
from winegraph.wine.words import label_key

_STRUCTURE = ("weight", "sweet", "acid", "bitter", "oak")


def known_atlas() -> Atlas:
    """From knowledge/ alone."""
    grapes, places, words, countries = map(knowledge.table, ("grapes", "appellations", "style_words", "countries"))
    atlas = Atlas(
        grapes={row["name"]: _grape(row) for row in grapes},
        places={place_key(row["name"], row["country"]): place_of(row) for row in places},
        style_words={row["name"]: _style_word(row) for row in words},
        strict_countries=[row["name"] for row in countries if row["place_implies_grape"]],
        phrases={},
        producers={},
        made=[],
    )
    for row in grapes:
        for name in names(row):
            add_meaning(atlas, name, "grape", row["name"], name if _is_own_spelling(name, row) else row["name"])
    for row in places:
        for name in names(row):
            add_meaning(atlas, name, "place", place_key(row["name"], row["country"]))
    for kind, rows in (("word", words), ("country", countries)):
        for row in rows:
            for name in names(row):
                add_meaning(atlas, name, kind, row["name"])
    _add_white_forms(atlas, grapes, words)
    return atlas


def _add_white_forms(atlas: Atlas, grapes: list[Row], words: list[Row]) -> None:
    """Any name of Grenache, with any language's word for white, is Grenache Blanc."""
    whites = next(names(row) for row in words if row["name"] == "White")
    for row in grapes:
        for white in (f"{row['name']} {word}" for word in whites):
            if row["colour"] == "red" and white in atlas.grapes:
                for key in (label_key(f"{name} {word}") for name in names(row) for word in whites):
                    atlas.phrases.setdefault(key, [["grape", white, white]])


def add_meaning(atlas: Atlas, name: str, *meaning: str) -> None:
    meanings = atlas.phrases.setdefault(key, []) if (key := label_key(name)) else []
    if not any(other[:2] == list(meaning[:2]) for other in meanings):
        meanings.append(list(meaning))


def place_key(name: str, country: str) -> str:
    return f"{name}, {country}"


def _is_own_spelling(name: str, row: Row) -> bool:
    """Shiraz is worth keeping in a wine's name; an abbreviation, a respelling or another word for a blend is not."""
    short = any(word.startswith(label_key(name)) for word in label_key(row["name"]).split()) or name.startswith("Cab")
    slip = fuzz.ratio(name, row["name"]) >= 80
    return not short and not slip and not any(word in name + row["name"] for word in ("Blend", "Rosé", "Rondinella"))


def _structure(row: Row) -> list[float]:
    return [int(row.get(column) or 0) / 100 for column in _STRUCTURE]


def _grape(row: Row) -> Grape:
    return Grape(
        colour=row["colour"],
        country=row["country"],
        sparkling=bool(row["sparkling"]),
        fortified=bool(row["fortified"]),
        structure=_structure(row),
        aromas=items(row["aromas"]),
    )


def place_of(given: Row) -> Place:
    row = defaultdict(str, given)
    return Place(
        name=row["name"],
        style=bool(row["style"]),
        parent=place_key(row["region"], row["country"]) if row["region"] else "",
        country=row["country"],
        colour=row["colour"],
        red=row["red"],
        white=row["white"],
        sparkling=bool(row["sparkling"]),
        fortified=bool(row["fortified"]),
        structure=_structure(row) if row["weight"] else [],
        serve=int(row["serve"] or 0),
        area=bool(row["area"]),
        fame=int(row["fame"] or 0),
        aromas=items(row["aromas"]),
    )


def _style_word(row: Row) -> StyleWord:
    return StyleWord(
        shown=bool(row["shown"]),
        colour=row["colour"],
        sparkling=bool(row["sparkling"]),
        fortified=bool(row["fortified"]),
        sweet=int(row["sweet"]) / 100 if row["sweet"] else None,
        sweet_if_sparkling=int(row["sweet_if_sparkling"]) / 100 if row["sweet_if_sparkling"] else None,
        change=_structure(row | {"sweet": ""}),
        aromas=items(row["aromas"]),
    )
