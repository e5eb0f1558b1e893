"""From a wine's identity to its name, tastes and aromas: general knowledge, refined by the reviews."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from winegraph.taste import SWEET, TASTES, Array, Taste
from winegraph.vectors import best, unit
from winegraph.wine.atlas import Atlas, label_key
from winegraph.wine.identity import Identity, origin_of, usual_grape
from winegraph.wine.label import Reading
from winegraph.wine.prior import expected
from winegraph.wine.wine import Wine, kind_of

_AROMAS = 8
_PRICE = len(TASTES)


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
    calibrated: bool
    """Without calibration, as in the paper, the reviews are all there is."""

    def count(self, cell: str) -> int:
        return int(self.reviews[self.rows[cell]]) if cell in self.rows else 0

    @cached_property
    def rows(self) -> dict[str, int]:
        return {cell: row for row, cell in enumerate(self.cells)}

    @cached_property
    def columns(self) -> dict[str, int]:
        return {descriptor: column for column, descriptor in enumerate(self.descriptors)}

    @cached_property
    def wide(self) -> tuple[Array, Array]:
        return self.basis.astype(np.float32), self.vectors.astype(np.float32)


def cells_of(identity: Identity, kind: str, atlas: Atlas) -> list[str]:
    """Ending with the cell of this grape in this very place."""
    outwards = [identity.style, *atlas.chain(identity.place), identity.country]
    places = [place for place in reversed(outwards) if place]
    alone = [f"{kind}|{each}" for each in (*identity.words, *places)]
    grape = f"{kind}|{identity.grape}"
    return ["", kind, *alone, grape, *(f"{grape}|{place}" for place in places)]


def describe(reading: Reading, atlas: Atlas, evidence: Evidence) -> Wine:
    identity = reading.identity
    tastes, oak, known_aromas = expected(identity, atlas)
    cells = cells_of(identity, kind_of(identity, tastes[SWEET]), atlas)
    effect = evidence.effects[[evidence.rows[cell] for cell in cells if cell in evidence.rows]].sum(0, np.float32)
    reviews = evidence.count(cells[-1])
    basis, vectors = evidence.wide
    profile = np.maximum(effect[_PRICE + 1 :] @ basis + evidence.usage, 0)
    if evidence.calibrated:
        tastes = tastes + effect[:_PRICE]
        known = [evidence.columns[aroma] for aroma in known_aromas if aroma in evidence.columns]
        profile[known] += profile.sum() * (0.25 + 6 / (6 + reviews)) / max(len(known), 3)
    else:
        tastes = effect[:_PRICE]
    taste, origin = Taste.of(tastes), origin_of(identity, atlas)
    telling = profile / (evidence.usage + 0.002) ** 0.4  # "Fruit" is in every review, and says little.
    backing = max(reviews / (reviews + 15), 0.7 if origin and origin["structure"] else 0.3)
    return Wine(
        name=name_of(identity, atlas, reading.spelling),
        colour=identity.colour,
        sparkling=identity.sparkling,
        fortified=identity.fortified,
        taste=taste,
        aromas=tuple(evidence.descriptors[column] for column in best(telling, _AROMAS)),
        oak=round(oak, 2),
        grape=identity.grape,
        places=tuple(atlas.places[key]["name"] for key in (identity.style, *atlas.chain(identity.place)) if key),
        country=identity.country,
        serve=(origin["serve"] if origin and origin["colour"] == identity.colour else 0) or _serve(identity, taste),
        price=round(float(np.exp(effect[_PRICE]))),
        reviews=reviews,
        confidence=round(reading.told * (0.6 + 0.4 * backing), 2),
        vector=unit(profile @ vectors),
        corrections=reading.corrections,
    )


def name_of(identity: Identity, atlas: Atlas, spelling: str = "") -> str:
    """As in the paper: the grape with any style words, then the place."""
    grape, origin = atlas.grapes[identity.grape], origin_of(identity, atlas)
    chain = [atlas.places[key]["name"] for key in atlas.chain(identity.place)]
    head = spelling if spelling and spelling not in chain else identity.grape
    places = [*chain[:1], *chain[1:][-1:], identity.country]
    if identity.style:
        style = atlas.places[identity.style]["name"]
        if label_key(head) in label_key(style) or atlas.places[identity.style]["fortified"]:
            head = style
        else:
            places.insert(0, style)
    said = " ".join([head, *places])
    usual_sweet = (origin["structure"] if origin and origin["structure"] else grape["structure"])[1]
    words = [word for word in identity.words if _is_news(word, usual_sweet, said, identity, atlas)]
    if identity.sparkling and not grape["sparkling"] and not (origin and origin["sparkling"]):
        words.append("Sparkling")
    if identity.colour == "white" != grape["colour"] and not identity.sparkling and not identity.style:
        words.append("White")
    if (
        identity.colour == "rosé"
        and "Rosé" not in head
        and not (identity.style and origin and usual_grape(origin, "rosé"))
    ):
        head += " Rosé"
    return ", ".join([" ".join([*words, head]), *filter(None, dict.fromkeys(places))])


def _is_news(name: str, usual_sweet: float, said: str, identity: Identity, atlas: Atlas) -> bool:
    """Nobody says "Dry Chablis" or "Sweet Sauternes"."""
    word = atlas.style_words[name]
    sweet = word["sweet_if_sparkling"] if identity.sparkling else word["sweet"]
    if name in ("Dry", "Sweet"):
        return sweet is not None and abs(sweet - usual_sweet) > 0.17
    return word["shown"] and name not in said


def _serve(identity: Identity, taste: Taste) -> int:
    if identity.sparkling:
        return 10 if identity.colour == "red" else 7
    return (
        round(10 + 9 * taste.weight)
        if identity.colour == "red"
        else round(6 + 7 * taste.weight * (1 - taste.sweet / 2))
    )
