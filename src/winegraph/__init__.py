"""What wine to pour with a dish, and why.

import winegraph
winegraph.load().pair("burrito + guacamole", top=3)
"""

from winegraph.errors import BadInput, BadModel, NotUnderstood, WineGraphError
from winegraph.food import Food
from winegraph.model import Model, load
from winegraph.pairing import Filter, Pairing, Rule, Suggestion, load_rules
from winegraph.taste import Taste
from winegraph.wine import Wine

__all__ = [
    "BadInput",
    "BadModel",
    "Filter",
    "Food",
    "Model",
    "NotUnderstood",
    "Pairing",
    "Rule",
    "Suggestion",
    "Taste",
    "Wine",
    "WineGraphError",
    "load",
    "load_rules",
]
