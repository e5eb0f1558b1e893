"""Rules, ranking and reasons."""

from winegraph.pairing.method import Method, Pairing
from winegraph.pairing.nearest import GraphMethod
from winegraph.pairing.paper import PaperMethod
from winegraph.pairing.rules import Rule, load_rules

__all__ = ["GraphMethod", "Method", "Pairing", "PaperMethod", "Rule", "load_rules"]
