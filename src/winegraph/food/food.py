"""A dish, as the model understood it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from winegraph.taste import Array, Taste


@dataclass(frozen=True)
class Food:
    name: str
    taste: Taste
    named: Mapping[str, float]
    """The known foods that the text names, and the share of each."""
    shares: Mapping[str, float] = field(repr=False)
    """The same with every dish expanded to its ingredients, the largest first."""
    families: Mapping[str, float] = field(repr=False)
    """The shares added up by family (beef, mollusc, citrus) and by group (red meat, shellfish, fruit)."""
    examples: Mapping[str, str] = field(repr=False)
    """For each of those, its main ingredient."""
    methods: Mapping[str, float]
    """How it is cooked. The main ingredient's method has the weight 1."""
    cuisine: str
    course: str
    """Starter, main, dessert or side."""
    vegetarian: bool
    aromas: Mapping[str, str] = field(repr=False)
    """Descriptors of the aroma wheel, each with the ingredient that brings it."""
    vector: Array = field(repr=False, compare=False)
    """The aroma vector, of length one."""
    unknown: tuple[str, ...] = ()
    """The words that could not be used."""
    corrections: tuple[tuple[str, str], ...] = ()
    """Each misspelt word, and what it was read as."""

    @property
    def ingredients(self) -> tuple[str, ...]:
        return tuple(self.shares)
