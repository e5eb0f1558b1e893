"""The model's part `names`: producers, brands and cuvées, and what the other words on labels tell."""

from winegraph.train.names.makers import learn_names

__all__ = ["learn_names"]
