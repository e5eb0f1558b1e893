"""Section 3.1, last step for wine: which wines there are."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl

from winegraph import knowledge
from winegraph.errors import BadInput
from winegraph.taste import SWEET
from winegraph.train.atlas import identify_reviews
from winegraph.train.corpus import Corpus
from winegraph.train.evidence import Reviewed, learn_evidence
from winegraph.train.settings import WineSettings
from winegraph.train.words import Words
from winegraph.wine import Atlas, Catalogue, Evidence, Identity, Reading, Wine, describe
from winegraph.wine.describe import name_of
from winegraph.wine.identity import BLENDS, Mentions, identify, origin_of, usual_grape
from winegraph.wine.prior import expected

MIN_WINES = 2
_FAME = 1.2
_DEAR, _DEARNESS = 35, 0.45


class Wines(NamedTuple):
    evidence: Evidence
    catalogue: Catalogue


def read_labels(reviews: pl.DataFrame, text: tuple[Corpus, Corpus], settings: WineSettings) -> Reviewed:
    atlas, identities, spellings = identify_reviews(reviews, settings)
    return Reviewed(*text, atlas, identities, spellings, reviews["price"].fill_null(0).to_numpy())


def learn_wines(reviewed: Reviewed, words: Words, settings: WineSettings, calibrated: bool) -> Wines:
    atlas = reviewed.atlas
    offered = _offered(reviewed.identities, atlas, settings)
    if len(offered) < MIN_WINES:
        raise BadInput(
            f"The wine reviews are too few to learn from: at least {MIN_WINES} wines need "
            f"{settings.min_reviews} reviews each, and {len(offered)} have."
        )
    evidence = learn_evidence(reviewed, list(offered.values()), words, settings.shrinkage, calibrated)
    wines: dict[str, Wine] = {}
    for identity, rows in sorted(offered.items(), key=lambda item: -len(item[1])):
        spelling = Counter(reviewed.spellings[row] for row in rows).most_common(1)[0][0] if rows else ""
        wine = describe(Reading(identity, 1.0, spelling), atlas, evidence)
        wines.setdefault(wine.name, replace(wine, reviews=len(rows), ease=_ease(identity, wine, atlas, evidence)))
    wheel = {row["descriptor"]: [row["category"], row["family"]] for row in knowledge.table("wheel")}
    return Wines(evidence, Catalogue.of(wines.values(), wheel))


def _ease(identity: Identity, wine: Wine, atlas: Atlas, evidence: Evidence) -> float:
    """Mostly from the place, whose fame belongs to the wines that it is known for; the rest from counting reviews."""
    named, usual = 0.0, False
    if place := atlas.places.get(identity.style or identity.place):
        usual = (wine.grape, wine.sparkling) == (usual_grape(place, wine.colour), place["sparkling"])
        typical = usual and not identity.words and (wine.colour == place["colour"] or wine.reviews >= 100)
        named = place["fame"] / 2 * (1 if typical else wine.reviews / (wine.reviews + 200))
    of_grape = evidence.count(f"{wine.kind}|{wine.grape}")
    counted = np.interp(np.log1p(wine.reviews), [2.5, 6.5], [0, 0.5]) + np.interp(np.log1p(of_grape), [3, 7], [0, 0.5])
    vague = wine.grape in (BLENDS["red"], BLENDS["white"]) and not usual  # Nobody can ask a shop for it.
    fame = (0.6 * named + 0.4 * counted) * (not vague)
    return round(float(_FAME * (fame - 1) - _DEARNESS * np.log(np.clip(wine.price / _DEAR, 1, 10))), 3)


def _offered(identities: Sequence[Identity | None], atlas: Atlas, settings: WineSettings) -> dict[Identity, list[int]]:
    """The wines with enough reviews, and those reviews. A wine with too few counts towards the place around it."""
    groups: defaultdict[Identity, list[int]] = defaultdict(list)
    plainer = {identity: _without_frills(identity, atlas) for identity in set(identities) if identity}
    for row, identity in enumerate(identities):
        if identity:
            groups[plainer[identity]].append(row)
    classics = {identify(Mentions(places=[[key]]), atlas) for key, place in atlas.places.items() if place["structure"]}
    offered = {}
    for depth in range(max((len(atlas.chain(each.place)) for each in groups), default=0), -1, -1):
        for identity in [each for each in groups if len(atlas.chain(each.place)) == depth]:
            classic = identity in classics
            if len(groups[identity]) >= (settings.min_reviews_classic if classic else settings.min_reviews):
                if identity.country and (identity.place or identity.style or not _has_regions(identity, atlas)):
                    offered[identity] = groups[identity]
            elif depth > 1 and _same_kind(
                identity, outer := identity._replace(place=atlas.chain(identity.place)[1]), atlas
            ):
                groups[outer] += groups[identity]
    return offered


def _has_regions(identity: Identity, atlas: Atlas) -> bool:
    return identity.country in atlas.strict_countries


def _same_kind(one: Identity, other: Identity, atlas: Atlas) -> bool:
    """A rare Barsac does not count as dry Bordeaux, nor a rare fortified wine as its region's table wine."""
    return not one.fortified and abs(expected(one, atlas)[0][SWEET] - expected(other, atlas)[0][SWEET]) < 0.2


def _without_frills(identity: Identity, atlas: Atlas) -> Identity:
    """With only the style words that make it another wine. A Banyuls is a Banyuls, whatever its grapes."""
    origin = origin_of(identity, atlas)
    if origin and origin["colour"] == identity.colour and (origin["fortified"] or origin["style"]):
        return identify(Mentions(places=[[f"{origin['name']}, {origin['country']}"]]), atlas) or identity
    shown = name_of(identity, atlas).partition(",")[0]
    return identity._replace(words=tuple(word for word in identity.words if f"{word} " in shown))
