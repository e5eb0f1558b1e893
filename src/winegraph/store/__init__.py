"""The model folder's format, and the bundled model."""

from winegraph.store.atomic import replacing
from winegraph.store.folder import BUNDLED, FORMAT, Folder, check_target, write

__all__ = ["BUNDLED", "FORMAT", "Folder", "check_target", "replacing", "write"]
