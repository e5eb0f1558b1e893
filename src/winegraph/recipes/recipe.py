"""A recipe, whatever it was kept as."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    title: str
    ingredients: tuple[str, ...]
    directions: str
    mentions: tuple[str, ...] = ()
    """For a recipe in prose, its phrases without an amount. They add the foods that `ingredients` lack."""
    unused: tuple[str, ...] = ()
    """The lines that were set aside, such as an introduction or notes."""
