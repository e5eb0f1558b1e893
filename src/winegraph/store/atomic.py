"""Writing a file so that it is either whole or as it was."""

import glob
import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_HASH = re.compile(r"\.[0-9a-f]{16,}")  # In the names of a model's files and the cache's, and new with each run.
_RANDOM = "[a-z0-9_]" * 8  # How the name of a temporary folder ends.


def real(path: str | Path) -> Path:
    """Where a name leads, once `~`, `..` and links are followed."""
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 (Path raises on a name like ~$list.xlsx)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` if all goes well.

    A symbolic link is written through, and a file keeps its mode. Whether it may be replaced is for `Outputs` to say.
    """
    target, name = real(path), _HASH.sub("", path.name)
    target.parent.mkdir(parents=True, exist_ok=True)
    prefix = f".writing-{name[-100:]}."
    for leftover in target.parent.glob(glob.escape(prefix) + _RANDOM):
        clear_leftover(leftover, [name])
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=prefix) as staging:
        staged = Path(staging, path.name)
        yield staged
        with staged.open("r+b") as file:
            os.fsync(file.fileno())
        if target.exists():
            _copy_access(target, staged)
        staged.replace(target)


def clear_leftover(staging: Path, names: Collection[str]) -> None:
    """Remove the staging folder of a run that was killed, unless it holds more than one file of these names."""
    with suppress(OSError):
        held = [_HASH.sub("", file.name) for file in staging.iterdir() if file.is_file()]
        if len(held) == len(list(staging.iterdir())) and len(held) <= 1 and set(held).issubset(names):
            shutil.rmtree(staging)  # It refuses a link.


def _copy_access(old: Path, new: Path) -> None:
    if hasattr(os, "chown"):
        status = old.stat()
        with suppress(OSError):  # Not everybody may give a file away.
            os.chown(new, -1, status.st_gid)
            os.chown(new, status.st_uid, -1)
    shutil.copymode(old, new)
