"""Cutting a sequence into tagged runs: features -> weights -> the best path, with marginals.

The model is a semi-Markov conditional random field. Its user lists the possible runs, each with its features. A path is
a series of runs that covers the sequence, and its probability is in proportion to exp(the sum of their scores).
"""

from winegraph.tagging.lattice import Lattice, Run
from winegraph.tagging.weights import Evidence, Features, Weights

__all__ = ["Evidence", "Features", "Lattice", "Run", "Weights"]
