"""Saving files, the model folder's format, and the bundled model."""

from winegraph.store.atomic import real, replacing
from winegraph.store.folder import BUNDLED, Folder, check_target, model_files, write
from winegraph.store.layout import FORMAT
from winegraph.store.outputs import Outputs

__all__ = ["BUNDLED", "FORMAT", "Folder", "Outputs", "check_target", "model_files", "real", "replacing", "write"]
