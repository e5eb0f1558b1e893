"""From a wine's identity to its name, tastes and aromas: general knowledge, refined by the reviews."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt

import numpy as np

from winegraph.taste import SWEET, TASTES, Array, Taste
from winegraph.text import slug
from winegraph.text.doubt import Doubt
from winegraph.vectors import best
from winegraph.wine.atlas import Atlas, Place
from winegraph.wine.identity import Identity, origin_of, usual_grape
from winegraph.wine.prior import expected
from winegraph.wine.shop import shop_name
from winegraph.wine.wine import Wine, kind_of, standing_at
from winegraph.wine.words import label_key

_AROMAS = 8
"""The aromas that a wine is described by."""
_PRICE = len(TASTES)
"""The column of `Evidence.effects` that has the log of the price."""

# The aromas that general knowledge expects of a wine are added to its reviews', as a part of their total.
_KNOWN_PART, _KNOWN_HALVED_AT = 0.25, 6
"""Their weight is the first number, plus one that is 1 with no reviews and a half with the second number of them."""
_KNOWN_SHARERS = 3
"""They share it as if there were at least so many of them."""
_USAGE_FLOOR, _USAGE_POWER = 0.002, 0.4
"""An aroma is ranked by its share over this power of its share in all reviews, since "fruit" says little."""

# A wine's confidence is how much its label settles, lowered if little backs the profile.
_UNBACKED = 0.6
"""What is left of the confidence with no backing at all."""
_HALF_BACKED_AT = 15
"""So many reviews give a backing of one half."""
_PLACE_BACKING, _GRAPE_BACKING = 0.7, 0.3
"""The least backing of a wine whose place has a profile in knowledge/, and of any other."""

_NOTABLY_SWEETER = 0.17
"""How far from its usual sweetness a wine must be for its name to say Dry or Sweet."""


@dataclass(frozen=True)
class Evidence:
    """What the reviews say, as a sum over the cells that a wine falls in: its kind, its grape, its places.

    Each cell's effect is shrunk towards nothing by how few reviews it has, so a rare wine falls back on the rest.
    """

    cells: list[str]
    reviews: Array
    effects: Array
    """For each cell: the seven tastes, the log of the price, then the aromas in the axes of `basis`."""
    basis: Array
    descriptors: list[str]
    usage: Array
    """Each descriptor's share of all reviews' aromas."""
    vectors: Array
    prior_weight: float
    """How much what general knowledge expects of a wine counts beside its reviews. The paper has 0."""

    def count(self, cell: str) -> int:
        """The number of reviews in a cell."""
        return int(self.reviews[self.rows[cell]]) if cell in self.rows else 0

    @cached_property
    def rows(self) -> dict[str, int]:
        return {cell: row for row, cell in enumerate(self.cells)}

    @cached_property
    def columns(self) -> dict[str, int]:
        return {descriptor: column for column, descriptor in enumerate(self.descriptors)}

    @cached_property
    def basis_32(self) -> Array:
        """`basis` in 32 bits. It is stored in 16, which is slow to multiply."""
        return self.basis.astype(np.float32)

    @cached_property
    def vectors_32(self) -> Array:
        return self.vectors.astype(np.float32)


def cells_of(identity: Identity, kind: str, atlas: Atlas) -> list[str]:
    """The cells that a wine falls in, from that of all wines to that of this grape in this very place."""
    outwards = [identity.style, *atlas.chain(identity.place), identity.country]
    places = [place for place in reversed(outwards) if place]
    alone = [f"{kind}|{each}" for each in (*identity.words, *places)]
    grape = f"{kind}|{identity.grape}"
    return ["", kind, *alone, grape, *(f"{grape}|{place}" for place in places)]


def describe(identity: Identity, atlas: Atlas, evidence: Evidence, spelling: str = "") -> Wine:
    """A kind of wine, with its name, tastes, aromas and usual price. `spelling` is a label's name for the grape."""
    tastes, oak, known_aromas = expected(identity, atlas)
    cells = cells_of(identity, kind_of(identity, tastes[SWEET]), atlas)
    effect = evidence.effects[[evidence.rows[cell] for cell in cells if cell in evidence.rows]].sum(0, np.float32)
    reviews = evidence.count(cells[-1])
    profile = np.maximum(effect[_PRICE + 1 :] @ evidence.basis_32 + evidence.usage, 0)
    known = [evidence.columns[aroma] for aroma in known_aromas if aroma in evidence.columns]
    part = evidence.prior_weight * (_KNOWN_PART + _KNOWN_HALVED_AT / (_KNOWN_HALVED_AT + reviews))
    profile[known] += profile.sum() * part / max(len(known), _KNOWN_SHARERS)
    taste = Taste.of(evidence.prior_weight * tastes + effect[:_PRICE])
    origin = origin_of(identity, atlas)
    telling = profile / (evidence.usage + _USAGE_FLOOR) ** _USAGE_POWER
    price = round(float(np.exp(effect[_PRICE])))
    return Wine(
        id=slug(name_of(identity, atlas)),
        name=name_of(identity, atlas, spelling),
        colour=identity.colour,
        sparkling=identity.sparkling,
        fortified=identity.fortified,
        taste=taste,
        aromas=tuple(evidence.descriptors[column] for column in best(telling, _AROMAS)),
        oak=round(oak, 2),
        grape=identity.grape,
        places=tuple(atlas.places[key]["name"] for key in (identity.style, *atlas.chain(identity.place)) if key),
        country=identity.country,
        serve=_serve(identity, origin, taste),
        price=price,
        standing=standing_at(price),
        reviews=reviews,
        doubt=Doubt(round(backing(identity, reviews, atlas), 2)),
        vector=unit_vector((profile @ evidence.vectors_32).astype(np.float32)),
        style_words=identity.words,
        shop_name=shop_name(identity, atlas, spelling or identity.grape, _style_words(identity, atlas, spelling)),
    )


def backing(identity: Identity, reviews: int, atlas: Atlas) -> float:
    """The part of a label's confidence that is left, given how much is known of such a wine."""
    origin = origin_of(identity, atlas)
    least = _PLACE_BACKING if origin and origin["structure"] else _GRAPE_BACKING
    return _UNBACKED + (1 - _UNBACKED) * max(reviews / (reviews + _HALF_BACKED_AT), least)


def unit_vector(vector: Array) -> Array:
    """As `vectors.unit`, which is several times slower for one vector."""
    return vector / (sqrt(vector.dot(vector)) or 1)


def name_of(identity: Identity, atlas: Atlas, spelling: str = "") -> str:
    """As in the paper: the grape with any style words, then the place."""
    origin, words = origin_of(identity, atlas), _style_words(identity, atlas, spelling)
    head, places = _grape_and_places(identity, atlas, spelling)
    pink_by_style = identity.style and origin and usual_grape(origin, "rosé")
    if identity.colour == "rosé" and "Rosé" not in head and not pink_by_style:
        head += " Rosé"
    return ", ".join([" ".join([*words, head]), *filter(None, dict.fromkeys(places))])


def _grape_and_places(identity: Identity, atlas: Atlas, spelling: str) -> tuple[str, list[str]]:
    """A style stands for its grape if it says the grape, and is left out if the place says the style."""
    chain = [atlas.places[key]["name"] for key in atlas.chain(identity.place)]
    head = spelling if spelling and spelling not in chain else identity.grape
    places = [*chain[:1], *chain[1:][-1:], identity.country]
    if not identity.style:
        return head, places
    style = atlas.places[identity.style]["name"]
    if label_key(head) in label_key(style) or atlas.places[identity.style]["fortified"]:
        return style, places
    return head, places if label_key(style) in label_key(places[0]) else [style, *places]


def _style_words(identity: Identity, atlas: Atlas, spelling: str) -> list[str]:
    """The style words that belong in a wine's name."""
    grape, origin = atlas.grapes[identity.grape], origin_of(identity, atlas)
    head, places = _grape_and_places(identity, atlas, spelling)
    said = " ".join([head, *places])
    _, usual_sweet, *_ = origin["structure"] if origin and origin["structure"] else grape["structure"]
    words = [word for word in identity.words if _belongs_in_name(word, usual_sweet, said, identity, atlas)]
    if identity.sparkling and not grape["sparkling"] and not (origin and origin["sparkling"]):
        words.append("Sparkling")
    if identity.colour == "white" and grape["colour"] != "white" and not identity.sparkling and not identity.style:
        words.append("White")
    return words


def _belongs_in_name(name: str, usual_sweet: float, said: str, identity: Identity, atlas: Atlas) -> bool:
    """Whether a style word belongs in a wine's name. Nobody says "Dry Chablis" or "Sweet Sauternes"."""
    word = atlas.style_words[name]
    sweet = word["sweet_if_sparkling"] if identity.sparkling else word["sweet"]
    if name in ("Dry", "Sweet"):
        return sweet is not None and abs(sweet - usual_sweet) > _NOTABLY_SWEETER
    return word["shown"] and name not in said


def _serve(identity: Identity, origin: Place | None, taste: Taste) -> int:
    """The temperature to serve at, in °C: its place's custom, or else warmer the fuller and the drier it is."""
    if origin and origin["colour"] == identity.colour and origin["serve"]:
        return origin["serve"]
    if identity.sparkling:
        return 10 if identity.colour == "red" else 7
    if identity.colour == "red":
        return round(10 + 9 * taste.weight)
    return round(6 + 7 * taste.weight * (1 - taste.sweet / 2))
