"""From a file's bytes to rows of text. Nothing here knows of wine or food."""

from winegraph.documents.sheets import Row, Sheet, read_sheets
from winegraph.documents.source import Source, is_html
from winegraph.tables import HEADER_LINES, key

__all__ = ["HEADER_LINES", "Row", "Sheet", "Source", "is_html", "key", "read_sheets"]
