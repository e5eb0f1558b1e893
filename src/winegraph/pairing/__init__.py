"""Rules, ranking, reasons and menu planning."""

from winegraph.pairing.advisor import Advisor
from winegraph.pairing.candidates import Candidates
from winegraph.pairing.filter import Filter
from winegraph.pairing.method import Method, Pairing
from winegraph.pairing.nearest import GraphMethod
from winegraph.pairing.palate import Palate
from winegraph.pairing.paper import PaperMethod
from winegraph.pairing.rules import Rule, load_rules
from winegraph.pairing.sommelier import SommelierMethod
from winegraph.pairing.suggestions import COURSES, Repertoire, Suggestion

__all__ = [
    "COURSES",
    "Advisor",
    "Candidates",
    "Filter",
    "GraphMethod",
    "Method",
    "Pairing",
    "Palate",
    "PaperMethod",
    "Repertoire",
    "Rule",
    "SommelierMethod",
    "Suggestion",
    "load_rules",
]
