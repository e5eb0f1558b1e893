"""The web page and the HTTP API. FastAPI is imported only with `create_app`, since the app answers without it."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from winegraph.web.app import create_app

__all__ = ["STATIC", "create_app"]

STATIC = Path(__file__).parent / "static"

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name != "create_app":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from winegraph.web.app import create_app

        return create_app
