"""Keeping Python's garbage collector out of the way of a long list."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_VERY_MANY = 50_000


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
        if gc.get_count()[0] > _VERY_MANY and not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()  # Together they make the new objects old, which spares three searches of them.
        gc.enable()
