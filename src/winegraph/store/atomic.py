"""Writing a file so that it is either whole or as it was.

Nothing here uses `tempfile` or `os.access`. On Windows the latter ignores access lists, so `tempfile` retries almost
without end in a forbidden folder, and a file that is moved out of a temporary folder stays private to its owner.
"""

import glob
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_HASH = re.compile(r"\.[0-9a-f]{16,}")  # In the names of a model's files and the cache's, and new with each run.
_STAGED = ".writing-{mark}-{name}"
_MARK_BYTES = 8
_ANY_MARK = "[0-9a-f]" * 2 * _MARK_BYTES
_LONGEST_NAME = 50  # In characters of up to four bytes, where a file system allows 255 bytes.


def real(path: str | Path) -> Path:
    """Where a name leads, once `~`, `..` and links are followed."""
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 (Path raises on a name like ~$list.xlsx)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file to write to, beside `path` and with the same ending, which takes its place if all goes well.

    A symbolic link is written through, and a file keeps its mode. Whether it may be replaced is for `Outputs` to say.
    """
    target = real(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    for leftover in target.parent.glob(_STAGED.format(mark=_ANY_MARK, name=glob.escape(_short_name(path)))):
        with suppress(OSError):
            leftover.unlink()
    staged = target.with_name(_staged_name(path))
    try:
        # What replaces a file may be as private as that file, so nobody else may read it meanwhile.
        staged.touch(0o600 if target.exists() else 0o666, exist_ok=False)
        yield staged
        with staged.open("r+b") as file:
            os.fsync(file.fileno())
        if target.exists():
            _copy_access(target, staged)
        staged.replace(target)
    except BaseException as error:
        with suppress(OSError):
            staged.chmod(0o600)  # Windows will not delete a read-only file.
        with suppress(OSError):
            staged.unlink()
        if isinstance(error, OSError) and error.filename == str(staged):
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise


def try_writing(path: Path) -> None:
    """Raise the `OSError` that saving `path` would, by making and removing a file or the first missing folder."""
    target = real(path)
    folder = next(parent for parent in target.parents if parent.exists())
    trial = folder / _staged_name(path)
    if folder == target.parent:
        trial.touch(exist_ok=False)
        trial.unlink(missing_ok=True)
    else:
        trial.mkdir()
        trial.rmdir()


def _staged_name(path: Path) -> str:
    return _STAGED.format(mark=os.urandom(_MARK_BYTES).hex(), name=_short_name(path))


def _short_name(path: Path) -> str:
    return _HASH.sub("", path.name)[-_LONGEST_NAME:]


def _copy_access(old: Path, new: Path) -> None:
    if hasattr(os, "chown"):
        status = old.stat()
        with suppress(OSError):  # Not everybody may give a file away.
            os.chown(new, -1, status.st_gid)
            os.chown(new, status.st_uid, -1)
    shutil.copymode(old, new)
