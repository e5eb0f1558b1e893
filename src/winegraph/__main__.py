"""The `winegraph` command."""

import gc
import os
import sys

_OBJECTS_BETWEEN_COLLECTIONS = 200_000
"""Importing and loading make many objects and no garbage. At Python's own pace, looking for some slows the start."""
_BRIEF_COMMANDS = {"pair", "dishes", "profile"}
"""Their sums are over sooner than NumPy could start its threads."""


def main() -> None:
    if _BRIEF_COMMANDS.intersection(sys.argv[1:2]):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from winegraph import cli

    try:
        cli.main()
    finally:
        gc.freeze()  # Nor is it worth looking on the way out.


if __name__ == "__main__":
    main()
