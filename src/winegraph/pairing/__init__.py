"""Rules, ranking, reasons and menu planning."""

from winegraph.pairing.advisor import Advisor
from winegraph.pairing.filter import Filter
from winegraph.pairing.menu import Menu, Pour, Served, dinner, wine_list
from winegraph.pairing.method import Method, Pairing
from winegraph.pairing.nearest import GraphMethod
from winegraph.pairing.palate import Palate
from winegraph.pairing.paper import PaperMethod
from winegraph.pairing.rules import Rule, load_rules
from winegraph.pairing.sommelier import SommelierMethod
from winegraph.pairing.stock import Stock
from winegraph.pairing.suggestions import COURSES, Repertoire, Suggestion

__all__ = [
    "COURSES",
    "Advisor",
    "Filter",
    "GraphMethod",
    "Menu",
    "Method",
    "Pairing",
    "Palate",
    "PaperMethod",
    "Pour",
    "Repertoire",
    "Rule",
    "Served",
    "SommelierMethod",
    "Stock",
    "Suggestion",
    "dinner",
    "load_rules",
    "wine_list",
]
