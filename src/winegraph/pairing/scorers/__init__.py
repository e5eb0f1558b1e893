"""The methods of pairing. Each scores wines for dishes, and can itemise any score as named terms.

The default is here. `graph` and `rules` are imported when they are asked for.
"""

from winegraph.pairing.scorers.scores import Scorer, Scores, Term, totals
from winegraph.pairing.scorers.sommelier import Judged, SommelierScorer

__all__ = ["Judged", "Scorer", "Scores", "SommelierScorer", "Term", "totals"]
