"""The atlas: the tables of grapes and appellations, with the places and producers that the reviews add."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

import polars as pl
from rapidfuzz import fuzz

from winegraph import knowledge
from winegraph.knowledge import Row, items, names
from winegraph.text import STOP_WORDS
from winegraph.train.settings import WineSettings
from winegraph.wine import Atlas, Identity
from winegraph.wine.atlas import Grape, Place, StyleWord, label_key, label_words
from winegraph.wine.identity import Mentions, identify

_STRUCTURE = ("weight", "sweet", "acid", "bitter", "oak")
_MIN_PLACE_REVIEWS = 3
_FAMOUS_PRICE = 80
_MIN_BRAND_REVIEWS = 2
_BRAND_WORDS = ("vina", "vigna", "finca", "quinta", "clos", "casa", "villa", "castello", "castillo", "marques")
"""A wine whose own name starts so is often sold under that alone: Viña Ardanza, Clos du Marquis."""


def known_atlas() -> Atlas:
    """From knowledge/ alone."""
    grapes, places, words, countries = map(knowledge.table, ("grapes", "appellations", "style_words", "countries"))
    atlas = Atlas(
        grapes={row["name"]: _grape(row) for row in grapes},
        places={_key(row["name"], row["country"]): _place(row) for row in places},
        style_words={row["name"]: _style_word(row) for row in words},
        strict_countries=[row["name"] for row in countries if row["place_implies_grape"]],
        phrases={},
        producers={},
        made=[],
    )
    for row in grapes:
        for name in names(row):
            _mean(atlas, name, "grape", row["name"], name if _is_own_spelling(name, row) else row["name"])
    for row in places:
        for name in names(row):
            _mean(atlas, name, "place", _key(row["name"], row["country"]))
    for kind, rows in (("word", words), ("country", countries)):
        for row in rows:
            for name in names(row):
                if name != "Orange":  # Alone, it is a place in Australia or part of a name.
                    _mean(atlas, name, kind, row["name"])
    return atlas


def identify_reviews(reviews: pl.DataFrame, settings: WineSettings) -> tuple[Atlas, list[Identity | None], list[str]]:
    """The whole atlas, each review's wine, and how the review spells its grape."""
    atlas = known_atlas()
    identities, spellings = review_identities(reviews, atlas)
    return _with_producers(atlas, reviews, identities, settings), identities, spellings


def review_identities(reviews: pl.DataFrame, atlas: Atlas) -> tuple[list[Identity | None], list[str]]:
    """Adds the reviews' places to the atlas as it goes."""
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
    for kind, name, *_ in (
        *_meanings(atlas, variety),
        *_meanings(atlas, f"{designation} {category.replace('/', ' ')}"),
    ):
        if kind == "word":
            said.words.append(name)
        elif kind == "place" and atlas.places[name]["style"] and _may_be(atlas, name, said):
            said.places.append([name])
    said.places += atlas.narrower_styles([key for keys in said.places for key in keys], label_words(designation))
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
            _mean(atlas, land, "country", land)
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
                known = [_key(part, land)]
                parent = next((key for key in reversed(found) if not atlas.places[key]["style"]), "")
                atlas.places[known[0]] = _place({"name": part, "country": land}) | {"parent": parent}
                _mean(atlas, part, "place", known[0])
            found += known[:1]
        # The finest place stands for those around it, unless the table knows better where it lies.
        finest = [key for key in found if not atlas.places[key]["style"]][-1:]
        homes[country, *parts] = finest + [key for key in found if atlas.places[key]["style"]]
    return homes


def _is_place(name: str, country: str) -> bool:
    """Not one of the reviews' own groupings, such as "Southern Italy", "France Other" or "Sicily & Sardinia"."""
    return bool(country and label_key(name)) and not any(part in name for part in ("Other", " & ", country))


def _with_producers(
    atlas: Atlas, reviews: pl.DataFrame, identities: list[Identity | None], settings: WineSettings
) -> Atlas:
    wineries: defaultdict[str, Counter[Identity]] = defaultdict(Counter)
    bottlings: defaultdict[tuple[str, str], Counter[Identity]] = defaultdict(Counter)
    brands: defaultdict[str, dict[str, Counter[Identity]]] = defaultdict(dict)
    prices: defaultdict[tuple[str, str], float] = defaultdict(float)
    for (winery, designation, price), identity in zip(
        reviews.select("winery", "designation", "price").rows(), identities, strict=True
    ):
        if identity and (winery := label_key(winery)):
            wineries[winery][identity._replace(words=())] += 1
            if own_name := label_key(designation):
                if (
                    len(brand := own_name.split()[:2]) == 2
                    and brand[0] in _BRAND_WORDS
                    and brand[1] not in atlas.phrases
                ):
                    brands[" ".join(brand)].setdefault(winery, Counter())[identity._replace(words=())] += 1
                bottlings[winery, own_name][identity] += 1
                prices[winery, own_name] = max(prices[winery, own_name], price or 0)
    makers = {name: made for name, made in wineries.items() if made.total() >= settings.min_reviews_producer}
    for name, owners in brands.items():
        if len(owners) == 1 and (made := next(iter(owners.values()))).total() >= _MIN_BRAND_REVIEWS:
            makers.setdefault(name, made)
    shared_names = Counter(own_name for _, own_name in bottlings)
    for (winery, own_name), made in bottlings.items():
        if winery in wineries and made.total() >= 2 and not atlas.phrases_in(own_name):
            famous = prices[winery, own_name] >= _FAMOUS_PRICE and shared_names[own_name] == 1
            if famous:
                makers.setdefault(own_name, made)
            if made.total() >= 3 and made.most_common(1)[0][0][:3] != wineries[winery].most_common(1)[0][0][:3]:
                makers[f"{winery} {own_name}"] = made
    rows: dict[Identity, int] = {}
    producers = {
        name: [rows.setdefault(identity, len(rows)) for identity, _ in made.most_common(8)]
        for name, made in sorted(makers.items())
        if _may_name_producer(name, atlas)
    }
    return replace(atlas, producers=producers, made=[list(identity) for identity in rows])


def _may_name_producer(name: str, atlas: Atlas) -> bool:
    """A producer's name hides the words in it, so it must not hide what a label would mean by them."""
    covered = sum(len(phrase.split()) for phrase in atlas.phrases_in(name))
    return len(name) > 2 and name not in STOP_WORDS and covered < len(name.split())


def _mean(atlas: Atlas, name: str, *meaning: str) -> None:
    meanings = atlas.phrases.setdefault(key, []) if (key := label_key(name)) else []
    if not any(other[:2] == list(meaning[:2]) for other in meanings):
        meanings.append(list(meaning))


def _is_own_spelling(name: str, row: Row) -> bool:
    """Shiraz is worth keeping in a wine's name; an abbreviation, a respelling or another word for a blend is not."""
    short = any(word.startswith(label_key(name)) for word in label_key(row["name"]).split()) or name.startswith("Cab")
    slip = fuzz.ratio(name, row["name"]) >= 80
    return not short and not slip and not any(word in name + row["name"] for word in ("Blend", "Rosé", "Rondinella"))


def _key(name: str, country: str) -> str:
    return f"{name}, {country}"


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


def _place(given: Row) -> Place:
    row = defaultdict(str, given)
    return Place(
        name=row["name"],
        style=bool(row["style"]),
        parent=_key(row["region"], row["country"]) if row["region"] else "",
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
