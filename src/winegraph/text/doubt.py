"""How sure a reading is, and what it guessed: the same for a dish, a label and an entry of a list."""

from typing import NamedTuple

SURE, LIKELY, ROUGH = 1.0, 0.7, 0.4
"""The confidence of a reading that is plainly of each level."""

_LEAST_SURE, _LEAST_LIKELY = 0.8, 0.6


class Doubt(NamedTuple):
    confidence: float = SURE
    """From 0 to 1."""
    guesses: tuple[str, ...] = ()
    """A sentence on each thing that was assumed, the gravest first."""
    corrections: tuple[tuple[str, str], ...] = ()
    """Each misspelt word, and what it was read as."""

    @property
    def is_rough(self) -> bool:
        """Whether the reading may well be wrong in its main thing."""
        return self.confidence < _LEAST_LIKELY

    def level(self, rough: str = "rough") -> str:
        """The confidence in a word: "sure", "likely", or the one that is given for the rest."""
        return rough if self.is_rough else "sure" if self.confidence >= _LEAST_SURE else "likely"

    def at_most(self, confidence: float, *guesses: str) -> "Doubt":
        """No surer than this, and with these guesses too."""
        return self.joined(Doubt(confidence, guesses))

    def joined(self, other: "Doubt") -> "Doubt":
        """Of what rests on both readings, which is no surer than either."""
        return Doubt(
            min(self.confidence, other.confidence),
            tuple(dict.fromkeys([*self.guesses, *other.guesses])),
            tuple(dict.fromkeys([*self.corrections, *other.corrections])),
        )
