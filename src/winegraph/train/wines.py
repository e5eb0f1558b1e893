"""Section 3.1, last step for wine: which wines there are."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from winegraph import knowledge
from winegraph.errors import BadInput
from winegraph.taste import SWEET
from winegraph.train.atlas.known import known_atlas
from winegraph.train.atlas.reviews import review_identities
from winegraph.train.corpus import Corpus
from winegraph.train.evidence import Reviewed
from winegraph.train.settings import WineSettings
from winegraph.wine import Catalogue, Wine
from winegraph.wine.atlas import Atlas
from winegraph.wine.contents import Contents
from winegraph.wine.describe import Evidence, describe, name_of
from winegraph.wine.identity import BLENDS, Identity, Mentions, identify, origin_of, usual_grape
from winegraph.wine.prior import expected

MIN_WINES = 2
_SAME_SWEETNESS = 0.2
"""Wines that differ in sweetness by more than this are not pooled."""

# A wine's ease is the score that it loses for being obscure or dear.
_OBSCURITY = 1.8
"""What a wine with no fame at all loses."""
_DEAR, _DEARNESS, _DEAREST = 35, 0.6, 10
"""Above this many dollars a wine loses so much for each step in the log of its price, up to so many times it."""
_BY_PLACE, _BY_REVIEWS = 0.6, 0.4
"""The parts of fame that come from the place's name, and from counting reviews."""
_TOP_FAME = 2
"""The highest `fame` in knowledge/appellations.csv."""
_SECOND_COLOUR_REVIEWS = 100
"""With so many reviews, a place is known for its wine of another colour too."""
_HALF_FAME_REVIEWS = 200
"""With so many reviews, an untypical wine has half of its place's fame."""
_WINE_REVIEWS, _GRAPE_REVIEWS = (2.5, 6.5), (3, 7)
"""The logs of the counts of reviews between which a wine, and its grape, go from unknown to well known."""


Offered = dict[Identity, list[int]]
"""The wines that a model offers, each with the rows of its reviews."""


def read_labels(reviews: pl.DataFrame, text: tuple[Corpus, Corpus]) -> Reviewed:
    """Which wine each review is of, by an atlas that has the reviews' own places too."""
    atlas = known_atlas()
    identities, spellings = review_identities(reviews, atlas)
    return Reviewed(*text, atlas, identities, spellings, reviews["price"].fill_null(0).to_numpy())


def as_sold(catalogue: Catalogue, contents: Contents, producers: Mapping[str, tuple[str, ...]]) -> Catalogue:
    """The catalogue with what is in each wine, and who makes it. Of wines that a shop calls alike, the first stays."""
    sold: dict[str, Wine] = {}
    for wine in catalogue.shelf.wines:
        sold.setdefault(wine.ask_for, replace(contents.fitted(wine), producers=producers.get(wine.id, ())))
    return Catalogue.of(sold.values(), catalogue.wheel)


def offered_wines(reviewed: Reviewed, settings: WineSettings) -> Offered:
    """Those with enough reviews, and those that the settings name."""
    offered = _offered(reviewed.identities, reviewed.atlas, settings)
    if len(offered) < MIN_WINES:
        raise BadInput(
            f"The wine reviews are too few to learn from: at least {MIN_WINES} wines need "
            f"{settings.min_reviews} reviews each, and {len(offered)} have."
        )
    for key in settings.always_offered:
        if not (key in reviewed.atlas.places and (identity := identify(Mentions(places=[[key]]), reviewed.atlas))):
            raise BadInput(f"wines.always_offered has {key!r}, which is no appellation with its country.")
        offered.setdefault(identity, [])
    return offered


def catalogued(offered: Offered, reviewed: Reviewed, evidence: Evidence) -> Catalogue:
    """The offered wines, named and described by the evidence, the most reviewed first."""
    atlas = reviewed.atlas
    wines: dict[str, Wine] = {}
    for identity, rows in sorted(offered.items(), key=lambda item: -len(item[1])):
        spelling = Counter(reviewed.spellings[row] for row in rows).most_common(1)[0][0] if rows else ""
        wine = describe(identity, atlas, evidence, spelling)
        wines.setdefault(wine.name, replace(wine, reviews=len(rows), ease=_ease(identity, wine, atlas, evidence)))
    wheel = {row["descriptor"]: [row["category"], row["family"]] for row in knowledge.table("wheel")}
    return Catalogue.of(wines.values(), wheel)


def _ease(identity: Identity, wine: Wine, atlas: Atlas, evidence: Evidence) -> float:
    """How easy a wine is to find and to afford: 0 for a famous and cheap one, and below 0 for the rest."""
    dearness = np.log(np.clip(wine.price / _DEAR, 1, _DEAREST))
    return round(float(_OBSCURITY * (_fame(identity, wine, atlas, evidence) - 1) - _DEARNESS * dearness), 3)


def _fame(identity: Identity, wine: Wine, atlas: Atlas, evidence: Evidence) -> float:
    """From 0 to 1, how well known a wine is. A place's fame belongs to the wines that it is known for."""
    of_place, usual = 0.0, False
    if place := atlas.places.get(identity.style or identity.place):
        usual = wine.grape == usual_grape(place, wine.colour) and wine.sparkling == place["sparkling"]
        known_colour = wine.colour == place["colour"] or wine.reviews >= _SECOND_COLOUR_REVIEWS
        of_place = place["fame"] / _TOP_FAME
        if identity.words or not (usual and known_colour):
            of_place *= wine.reviews / (wine.reviews + _HALF_FAME_REVIEWS)
    if wine.grape in (BLENDS["red"], BLENDS["white"]) and not usual:
        return 0.0  # Nobody can ask a shop for it.
    of_wine = np.interp(np.log1p(wine.reviews), _WINE_REVIEWS, [0, 0.5])
    of_grape = np.interp(np.log1p(evidence.count(f"{wine.kind}|{wine.grape}")), _GRAPE_REVIEWS, [0, 0.5])
    return float(_BY_PLACE * of_place + _BY_REVIEWS * (of_wine + of_grape))


def _offered(identities: Sequence[Identity | None], atlas: Atlas, settings: WineSettings) -> Offered:
    """The wines with enough reviews, and those reviews. A wine with too few counts towards the place around it."""
    groups: defaultdict[Identity, list[int]] = defaultdict(list)
    plainer = {identity: without_frills(identity, atlas) for identity in set(identities) if identity}
    for row, identity in enumerate(identities):
        if identity:
            groups[plainer[identity]].append(row)
    classics = {identify(Mentions(places=[[key]]), atlas) for key, place in atlas.places.items() if place["structure"]}
    offered = {}
    for depth in range(max((len(atlas.chain(each.place)) for each in groups), default=0), -1, -1):
        for identity in [each for each in groups if len(atlas.chain(each.place)) == depth]:
            classic = identity in classics
            if len(groups[identity]) >= (settings.min_reviews_classic if classic else settings.min_reviews):
                needs_place = identity.country in atlas.strict_countries
                if identity.country and (identity.place or identity.style or not needs_place):
                    offered[identity] = groups[identity]
            elif depth > 1:
                outer = identity._replace(place=atlas.chain(identity.place)[1])
                if _same_kind(identity, outer, atlas):
                    groups[outer] += groups[identity]
    return offered


def _same_kind(one: Identity, other: Identity, atlas: Atlas) -> bool:
    """A rare Barsac does not count as dry Bordeaux, nor a rare fortified wine as its region's table wine."""
    if one.fortified:
        return False
    return bool(abs(expected(one, atlas)[0][SWEET] - expected(other, atlas)[0][SWEET]) < _SAME_SWEETNESS)


def without_frills(identity: Identity, atlas: Atlas) -> Identity:
    """With only the style words that make it another wine. A Banyuls is a Banyuls, whatever its grapes."""
    origin = origin_of(identity, atlas)
    if origin and origin["colour"] == identity.colour and (origin["fortified"] or origin["style"]):
        return identify(Mentions(places=[[f"{origin['name']}, {origin['country']}"]]), atlas) or identity
    shown = name_of(identity, atlas).partition(",")[0]
    return identity._replace(words=tuple(word for word in identity.words if f"{word} " in shown))
