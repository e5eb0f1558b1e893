"""What wine to pour with a dish, and why.

Each name is imported when it is first used, so that a question pays only for the code that answers it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from winegraph.errors import (
        BadInput,
        BadModel,
        NotUnderstood,
        SeveralDishes,
        SeveralLots,
        SeveralRecipes,
        WineGraphError,
    )
    from winegraph.food import Course, Food
    from winegraph.journal.keeping import Journal
    from winegraph.lists.courses import Courses
    from winegraph.lists.events import Event
    from winegraph.lists.lots import Bottle, Cellar
    from winegraph.model import Model, load
    from winegraph.pairing.explain import Pairing
    from winegraph.pairing.reason import Reason
    from winegraph.pairing.recommend import Recommendation
    from winegraph.pairing.rules import Rule, load_rules
    from winegraph.preferences import Preferences, load_preferences
    from winegraph.service.dishes import Suggestion
    from winegraph.service.menu import Menu
    from winegraph.taste import Taste
    from winegraph.wine import Wine
    from winegraph.wishes.filter import Filter
    from winegraph.wishes.guests import Guests

__all__ = [
    "BadInput",
    "BadModel",
    "Bottle",
    "Cellar",
    "Course",
    "Courses",
    "Event",
    "Filter",
    "Food",
    "Guests",
    "Journal",
    "Menu",
    "Model",
    "NotUnderstood",
    "Pairing",
    "Preferences",
    "Reason",
    "Recommendation",
    "Rule",
    "SeveralDishes",
    "SeveralLots",
    "SeveralRecipes",
    "Suggestion",
    "Taste",
    "Wine",
    "WineGraphError",
    "load",
    "load_preferences",
    "load_rules",
]

_MODULES = {
    "errors": (
        "BadInput",
        "BadModel",
        "NotUnderstood",
        "SeveralDishes",
        "SeveralLots",
        "SeveralRecipes",
        "WineGraphError",
    ),
    "food": ("Course", "Food"),
    "journal.keeping": ("Journal",),
    "lists.courses": ("Courses",),
    "lists.events": ("Event",),
    "lists.lots": ("Bottle", "Cellar"),
    "model": ("Model", "load"),
    "pairing.explain": ("Pairing",),
    "wishes.filter": ("Filter",),
    "pairing.reason": ("Reason",),
    "pairing.recommend": ("Recommendation",),
    "pairing.rules": ("Rule", "load_rules"),
    "preferences": ("Preferences", "load_preferences"),
    "wishes.guests": ("Guests",),
    "service.dishes": ("Suggestion",),
    "service.menu": ("Menu",),
    "taste": ("Taste",),
    "wine": ("Wine",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
