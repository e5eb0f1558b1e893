"""What general knowledge expects of a wine, before any review is read."""

from collections import Counter

import numpy as np

from winegraph.taste import Array
from winegraph.wine.atlas import Atlas, Place
from winegraph.wine.identity import BLENDS, SPARKLING_BLEND, Identity, group, origin_of, usual_grape

_SWEET = 1
"""Its place in a structure, which is weight, sweet, acid, bitter and oak."""


def expected(identity: Identity, atlas: Atlas) -> tuple[Array, float, Counter[str]]:
    """The seven tastes, the oak and the aromas."""
    structure, aromas = _plain(identity, atlas)
    origin = origin_of(identity, atlas)
    for word in (atlas.style_words[name] for name in identity.words):
        if word["fortified"] and origin and origin["fortified"]:
            continue  # A Fino is fortified already, and no sweeter for being called so.
        sweet = word["sweet_if_sparkling"] if identity.sparkling else word["sweet"]
        if sweet is not None and sweet >= 0.5 and origin and _is_sweet(origin) and structure[_SWEET] >= sweet - 0.1:
            continue  # A sweet Sauternes is just a Sauternes.
        if sweet is not None and sweet < 0.2 and structure[_SWEET] >= 0.6 and not identity.fortified:
            structure = np.array(atlas.grapes[identity.grape]["structure"])  # The dry wine of a sweet appellation.
        # Each change fades near the end of the scale, so that a sweet Zinfandel is no heavier than Port.
        change = np.array(word["change"])
        structure += change * np.minimum(1, np.where(change > 0, 1 - structure, structure + 0.3) * 2)
        structure[_SWEET] = structure[_SWEET] if sweet is None else sweet
        aromas.update(word["aromas"])
    weight, sweet, acid, bitter, oak = structure.clip(0, 1)
    is_salty, is_peppery = (not aromas.keys().isdisjoint(group(name)) for name in ("salty", "peppery"))
    salt = 0.08 + 0.3 * is_salty + 0.1 * (acid - 0.5)
    piquant = 0.05 + 0.25 * is_peppery + 0.25 * weight * (1 - sweet) + 0.15 * identity.fortified
    fat = 0.25 + 0.55 * weight * (1 - sweet / 3) + 0.25 * oak - 0.3 * acid
    # Dry wine stands a little above zero, like the savoury food that the paper's rule compares it with.
    sweet = np.interp(sweet, [0, 0.1, 0.3, 1], [0.1, 0.2, 0.3, 1])
    return np.array([weight, sweet, acid, salt, piquant, fat, bitter]), float(oak), aromas


def _is_sweet(place: Place) -> bool:
    return bool(place["structure"]) and place["structure"][_SWEET] >= 0.5


def _plain(identity: Identity, atlas: Atlas) -> tuple[Array, Counter[str]]:
    """Weight, sweet, acid, bitter and oak, and the aromas, before any style word."""

    def structure_of(grape: str) -> Array:
        return np.array(atlas.grapes[grape]["structure"])

    grape, origin = atlas.grapes[identity.grape], origin_of(identity, atlas)
    structure, aromas = structure_of(identity.grape), Counter(grape["aromas"])
    colour, sparkling = grape["colour"], grape["sparkling"]
    if origin and origin["structure"]:
        usual, local = usual_grape(origin), np.array(origin["structure"])
        made_by_method = origin["style"] or origin["sparkling"] or origin["fortified"] or _is_sweet(origin)
        if made_by_method or (
            origin["colour"] == identity.colour and (usual == identity.grape or colour != identity.colour)
        ):
            structure, colour, sparkling = local, origin["colour"], origin["sparkling"]
            own = origin["aromas"] or (atlas.grapes[usual]["aromas"] if colour != grape["colour"] and usual else [])
            aromas = Counter(own) or aromas
        elif origin["colour"] == colour == atlas.grapes[usual or identity.grape]["colour"] and usual:
            structure += 0.7 * (local - structure_of(usual))
    if identity.colour != colour:
        base = BLENDS[identity.colour]
        if sparkling and identity.colour == "rosé":
            structure += [0.05, 0.02, -0.04, 0.08, 0]
        else:
            structure = structure_of(base) + 0.3 * (structure - structure_of(BLENDS[colour]))
        aromas = Counter(atlas.grapes[base]["aromas"])
    if identity.sparkling and not sparkling:
        fizz = structure_of(SPARKLING_BLEND)
        sweetness = max(structure[_SWEET], fizz[_SWEET])
        structure += (0.3 if identity.colour == "red" else 0.65) * (fizz - structure)
        structure[_SWEET] = sweetness
    return structure, aromas
