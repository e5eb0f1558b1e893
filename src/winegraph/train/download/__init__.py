"""Fetch the public originals of the training data into a folder that `inputs.find` accepts."""

from winegraph.train.download.folder import download

__all__ = ["download"]
