"""Training, one module a stage. It needs the `train` extra."""

from winegraph.train.pipeline import train
from winegraph.train.settings import Settings, load_settings

__all__ = ["Settings", "load_settings", "train"]
