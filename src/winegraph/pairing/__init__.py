"""Rules, ranking and reasons."""

from winegraph.pairing.filter import Filter
from winegraph.pairing.method import Method, Pairing
from winegraph.pairing.nearest import GraphMethod
from winegraph.pairing.palate import Palate
from winegraph.pairing.paper import PaperMethod
from winegraph.pairing.rules import Rule, load_rules
from winegraph.pairing.sommelier import SommelierMethod, verdict
from winegraph.pairing.suggestions import COURSES, Suggestion, suggest

__all__ = [
    "COURSES",
    "Filter",
    "GraphMethod",
    "Method",
    "Pairing",
    "Palate",
    "PaperMethod",
    "Rule",
    "SommelierMethod",
    "Suggestion",
    "load_rules",
    "suggest",
    "verdict",
]
