"""The `winegraph` command."""

import gc

_OBJECTS_BETWEEN_COLLECTIONS = 200_000
"""Importing and loading make many objects and no garbage. At Python's own pace, looking for some slows the start."""


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from winegraph import cli

    try:
        cli.main()
    finally:
        gc.freeze()  # Nor is it worth looking on the way out.


if __name__ == "__main__":
    main()
