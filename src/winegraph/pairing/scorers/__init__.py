"""The methods of pairing. Each scores wines for dishes, and can itemise any score as named terms."""

from winegraph.pairing.scorers.graph import GraphScorer
from winegraph.pairing.scorers.rules import RulesScorer
from winegraph.pairing.scorers.scores import Scorer, Scores, Term, totals
from winegraph.pairing.scorers.sommelier import Judged, SommelierScorer

__all__ = ["GraphScorer", "Judged", "RulesScorer", "Scorer", "Scores", "SommelierScorer", "Term", "totals"]
