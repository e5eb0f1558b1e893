"""Keeping Python's garbage collector out of the way of a long list."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes very many objects and no cycles, which the collector would search again and again in vain.

    Only the thread that paused it starts it again, so it ends up as it was found.
    """
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
