"""Which wine each review is of, and the places that the reviews add."""

from collections.abc import Iterator

import polars as pl

from winegraph.train.atlas.known import add_meaning, place_key, place_of
from winegraph.wine.atlas import Atlas
from winegraph.wine.identity import Identity, Mentions, identify
from winegraph.wine.words import label_key, label_words

_MIN_PLACE_REVIEWS = 3


def review_identities(reviews: pl.DataFrame, atlas: Atlas) -> tuple[list[Identity | None], list[str]]:
    """Each review's wine, and how the review spells its grape. It adds the reviews' places to the atlas."""
    homes = _add_places(atlas, reviews)
    columns = ("variety", "designation", "category", "country", "province", "district", "region")
    rows = reviews.select(columns).rows()
    read = {row: _identify(atlas, homes[row[3:]], *row[:4]) for row in dict.fromkeys(rows)}
    return [read[row][0] for row in rows], [read[row][1] for row in rows]


def _identify(
    atlas: Atlas, places: list[str], variety: str, designation: str, category: str, country: str
) -> tuple[Identity | None, str]:
    said, spelling = Mentions(places=[[place] for place in places], country=_country(atlas, country)), ""
    for kind, name, *spelt in _meanings(atlas, variety):
        if kind == "grape":
            said.grapes.append(name)
            spelling = spelling or spelt[0]
    rest = f"{designation} {category.replace('/', ' ')}"
    for kind, name, *_ in (*_meanings(atlas, variety), *_meanings(atlas, rest)):
        if kind == "word":
            said.words.append(name)
        elif kind == "place" and atlas.places[name]["style"] and _may_be(atlas, name, said):
            said.places.append([name])
    said.places += atlas.narrower_styles(said.place_keys, label_words(designation))
    identity = identify(said, atlas) if said.grapes else None
    return identity, spelling if identity and identity.grape == said.grapes[0] else ""


def _may_be(atlas: Atlas, style: str, said: Mentions) -> bool:
    """Whether a style in a wine's own name is meant: a Californian "Fino" vineyard makes no Sherry."""
    place = atlas.places[style]
    return place["country"] == said.country or any(grape in place["name"].split() for grape in said.grapes)


def _meanings(atlas: Atlas, text: str) -> Iterator[list[str]]:
    for phrase in atlas.phrases_in(text):
        yield from atlas.phrases[phrase]


def _country(atlas: Atlas, name: str) -> str:
    return next((meaning[1] for meaning in atlas.phrases.get(label_key(name), []) if meaning[0] == "country"), name)


def _add_places(atlas: Atlas, reviews: pl.DataFrame) -> dict[tuple[str, ...], list[str]]:
    """Add the reviews' places that knowledge/ lacks. Gives the places of each (country, province, district, region)."""
    homes = {}
    counted = reviews.group_by("country", "province", "district", "region").len()
    for country, *parts, count in counted.sort(pl.all()).sort("len", descending=True, maintain_order=True).rows():
        land, found = _country(atlas, country), list[str]()
        if land and label_key(land) not in atlas.phrases:
            add_meaning(atlas, land, "country", land)
        for part in parts:
            meanings = atlas.phrases.get(label_key(part), [])
            known = [key for kind, key, *_ in meanings if kind == "place" and atlas.places[key]["country"] == land]
            # "Chianti Classico Riserva" is near enough to Chianti Classico to be read as it.
            known = known or [
                key
                for kind, key, *_ in _meanings(atlas, part)
                if kind == "place" and atlas.places[key]["country"] == land and land in atlas.strict_countries
            ][:1] * (part is parts[-1])
            if not known and not meanings and count >= _MIN_PLACE_REVIEWS and _is_place(part, land):
                known = [place_key(part, land)]
                parent = next((key for key in reversed(found) if not atlas.places[key]["style"]), "")
                atlas.places[known[0]] = place_of({"name": part, "country": land}) | {"parent": parent}
                add_meaning(atlas, part, "place", known[0])
            found += known[:1]
        # The finest place stands for those around it, unless the table knows better where it lies.
        finest = [key for key in found if not atlas.places[key]["style"]][-1:]
        homes[country, *parts] = finest + [key for key in found if atlas.places[key]["style"]]
    return homes


def _is_place(name: str, country: str) -> bool:
    """Not one of the reviews' own groupings, such as "Southern Italy", "France Other" or "Sicily & Sardinia"."""
    return bool(country and label_key(name)) and not any(part in name for part in ("Other", " & ", country))
