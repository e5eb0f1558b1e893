"""Telling whoever waits for a slow file how far its reading has come."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str, int, int], None]
"""Takes a file's name, the pages that are done, and all its pages."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def counted(name: str, pages: list[int]) -> Iterator[int]:
    """The pages of a file. Each is reported as done when the next is asked for."""
    report = _watcher.get() or (lambda *_: None)
    for done, page in enumerate(pages):
        report(name, done, len(pages))
        yield page
    report(name, len(pages), len(pages))
