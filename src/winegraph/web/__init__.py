"""The web page and the HTTP API."""

from winegraph.web.app import create_app
from winegraph.web.server import serve

__all__ = ["create_app", "serve"]
