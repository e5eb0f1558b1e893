"""The kinds of wine that a shopper can ask for, and the bottles that answer to each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from winegraph.train.evidence import describer
from winegraph.train.markets.offers import Offer
from winegraph.wine import Wine
from winegraph.wine.atlas import Atlas
from winegraph.wine.describe import Evidence
from winegraph.wine.identity import BLENDS, SPARKLING_BLEND, Identity, origin_of, usual_grape

_FEWEST = 3
"""Bottles in all the lists, since fewer may be misread."""
_DRY_FIZZ = ("sparkling white", "sparkling rosé")
"""Where no appellation settles the grape, these are asked for by their country alone: English sparkling wine."""


class Kind(NamedTuple):
    wine: Wine
    offers: list[int]
    """The positions of its bottles, and of those of its narrower kinds."""


def kinds_of(offers: Sequence[Offer], atlas: Atlas, evidence: Evidence) -> list[Kind]:
    """A Chianti Classico is also a Tuscan Sangiovese, an Italian one, and a Sangiovese."""
    described = describer(atlas, evidence)

    @cache
    def answered(identity: Identity, spelling: str) -> list[Wine]:
        own = described(identity, spelling)
        wines = (described(each, spelling) for each in _widened(identity, atlas) if _can_be_asked_for(each, atlas))
        found = {wine.name: wine for wine in wines if is_within(own, wine)}
        if own.kind in _DRY_FIZZ and identity.country not in ("", *atlas.strict_countries) and not identity.style:
            fizz = described(identity._replace(grape=SPARKLING_BLEND, place="", words=("Brut",)), "")
            found[fizz.name] = fizz
        return list(found.values())

    wines, members = dict[tuple[str, str], Wine](), defaultdict[tuple[str, str], list[int]](list)
    for at, offer in enumerate(offers):
        for wine in answered(offer.identity, offer.spelling) if offer.is_sure else ():
            wines.setdefault((wine.name, wine.kind), wine)
            members[wine.name, wine.kind].append(at)
    most_first = sorted(members, key=lambda key: -len(members[key]))
    kinds = (Kind(wines[key], members[key]) for key in most_first)
    return [kind for kind in kinds if _is_borne_out(kind, offers)]


def _is_borne_out(kind: Kind, offers: Sequence[Offer]) -> bool:
    """One misread brand makes several bottles of a "Douro Shiraz", so an unreviewed kind needs several names too."""
    names = {offers[at].label.split()[0].lower() for at in kind.offers}
    is_real = len(names) >= _FEWEST or kind.wine.reviews >= _FEWEST or not kind.wine.places
    return len(kind.offers) >= _FEWEST and is_real


def is_within(narrow: Wine, broad: Wine) -> bool:
    """Whether a bottle of the first will do for somebody who asks for the second."""
    return narrow.kind == broad.kind and set(narrow.name.split(", ")).issuperset(broad.name.split(", "))


def _widened(wine: Identity, atlas: Atlas) -> Iterator[Identity]:
    yield wine
    if not (wine.style or wine.fortified):
        yield from (wine._replace(place=place) for place in [*atlas.chain(wine.place)[1:], ""])
        yield wine._replace(place="", country="")


def _can_be_asked_for(wine: Identity, atlas: Atlas) -> bool:
    """Nobody can ask for a blend, unless it is what its place is known for, or a country's rosé or sparkling wine."""
    if not (wine.grape.endswith("Blend") or wine.grape in BLENDS.values()) or wine.style:
        return True
    if wine.sparkling or wine.colour == "rosé":
        return bool(wine.country)
    origin = origin_of(wine, atlas)
    return origin is not None and wine.grape == usual_grape(origin, wine.colour)
