"""From a file's bytes to rows of text. Nothing here knows of wine or food."""

from winegraph.documents.source import Source

__all__ = ["Source"]
