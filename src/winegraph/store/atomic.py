"""Writing a file so that it is either whole or as it was."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` if all goes well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as staging:
        staged = Path(staging, path.name)
        yield staged
        with staged.open("r+b") as file:
            os.fsync(file.fileno())
        staged.replace(path)
