"""What wine to pour with a dish, and why."""

from winegraph.errors import BadInput, BadModel, NotUnderstood, WineGraphError
from winegraph.food import Course, Food
from winegraph.lists.lots import Bottle, Cellar
from winegraph.model import Model, load
from winegraph.pairing.explain import Pairing
from winegraph.pairing.filter import Filter
from winegraph.pairing.recommend import Recommendation
from winegraph.pairing.rules import Rule, load_rules
from winegraph.preferences import Preferences, load_preferences
from winegraph.service.dishes import Suggestion
from winegraph.service.menu import Menu
from winegraph.taste import Taste
from winegraph.wine import Wine

__all__ = [
    "BadInput",
    "BadModel",
    "Bottle",
    "Cellar",
    "Course",
    "Filter",
    "Food",
    "Menu",
    "Model",
    "NotUnderstood",
    "Pairing",
    "Preferences",
    "Recommendation",
    "Rule",
    "Suggestion",
    "Taste",
    "Wine",
    "WineGraphError",
    "load",
    "load_preferences",
    "load_rules",
]
