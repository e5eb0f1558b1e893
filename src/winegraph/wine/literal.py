"""What a label's grapes, places and style words say when they are taken as they stand, with no maker to go by."""

from collections.abc import Sequence
from typing import NamedTuple

from winegraph.text.doubt import Doubt
from winegraph.wine.atlas import Atlas
from winegraph.wine.identity import UNSPECIFIC, Identity, Mentions, aisle_of, group, identify, is_open, says
from winegraph.wine.wine import COLOUR_GUESSED, STYLE_GUESSED

# The confidence of a reading, by what the label names.
_GRAPE_ALONE, _REGION_ALONE, _COUNTRY_OR_STYLE, _COLOUR_ALONE = 0.65, 0.6, 0.3, 0.1
DOUBTFUL = 0.55
"""The most confidence that a reading has when the kind of wine is a guess."""


class Guess(NamedTuple):
    identity: Identity
    doubt: Doubt


class Literal:
    """What follows from a label's phrases alone. Many labels have the same phrases, so it is worked out once."""

    def __init__(self, said: Mentions, keys: Sequence[str], atlas: Atlas) -> None:
        wine = None if said.offered and not (said.grapes or said.places) else identify(said, atlas)
        self.said, self.identity = said, wine
        self.aisle = aisle_of(wine, atlas) if wine else ""
        self.confidence = _confidence(said, wine, atlas) if wine else 0.0
        self.is_open = wine is None or is_open(said, wine, atlas)
        """Whether the colour is unsettled."""
        place = atlas.places[wine.place]["name"] if wine and wine.place else ""
        self.place_of_either_colour = place if self.is_open and place in group("either colour") else ""
        """Its place, if that makes so much of each colour that the usual one is only a guess."""
        self.names_grape = not UNSPECIFIC.issuperset(said.grapes)
        self.names_colour = bool(said.colour) or says(said, "colour", atlas)
        self.settles_kind = not self.is_open and bool(self.names_grape or said.places)
        """Whether it names a wine, as "Chablis" does. "Rosé" does not: it may yet be a Champagne."""
        meanings = reversed([meaning for key in keys for meaning in atlas.phrases[key]])
        self.spellings = {name: spelt[0] for kind, name, *spelt in meanings if kind == "grape"}
        """The label's own name for each grape."""
        self.guess = self._as_written(atlas)

    def _as_written(self, atlas: Atlas) -> Guess | None:
        """An appellation alone is its usual wine, and a heading such as "Port & Sherry" its first style."""
        said, wine, doubt = self.said, self.identity, Doubt(self.confidence)
        if wine is None:
            first = identify(Mentions(places=said.offered[:1]), atlas)
            return first and Guess(first, Doubt(DOUBTFUL, (STYLE_GUESSED,)))
        has_colour = said.grapes or said.places or says(said, "colour", atlas) or wine.sparkling
        if (self.is_open and self.confidence < 1) or self.place_of_either_colour or not has_colour:
            doubt = doubt.at_most(DOUBTFUL, COLOUR_GUESSED)
        return Guess(wine, doubt)


def _confidence(said: Mentions, wine: Identity, atlas: Atlas) -> float:
    if wine.style or (wine.place and (said.grapes or wine.country in atlas.strict_countries)):
        return 1.0
    if wine.place:
        return _REGION_ALONE
    return _GRAPE_ALONE if said.grapes else _COUNTRY_OR_STYLE if wine.country or wine.words else _COLOUR_ALONE
