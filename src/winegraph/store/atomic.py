"""Writing a file so that it is either whole or as it was."""

import glob
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_HASH = re.compile(r"\.[0-9a-f]{16,}")  # In the names of a model's files and the cache's, and new with each run.


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` if all goes well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    prefix = f".writing-{_HASH.sub('', path.name)[-100:]}."
    for leftover in path.parent.glob(f"{glob.escape(prefix)}*"):  # Of a run that was killed.
        shutil.rmtree(leftover, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=prefix) as staging:
        staged = Path(staging, path.name)
        yield staged
        with staged.open("r+b") as file:
            os.fsync(file.fileno())
        staged.replace(path)
