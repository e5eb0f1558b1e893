"""The one rule for everything that a command saves.

A file is replaced only if it is as WineGraph wrote it, or with `force`. An input is never replaced.
"""

import stat
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import Self

from winegraph.errors import BadInput
from winegraph.store import receipts
from winegraph.store.atomic import real, replacing, try_writing


@dataclass(frozen=True)
class Outputs:
    """What a command may write over. `inputs` are the files that it reads, by any of their names."""

    inputs: Sequence[str | Path] = ()
    force: bool = False

    def reading(self, inputs: Iterable[str | Path]) -> Self:
        """The same rule, with these inputs as well."""
        return replace(self, inputs=(*self.inputs, *inputs))

    def check(self, *paths: Path, is_ours: Callable[[Path], bool] = receipts.is_ours) -> None:
        """Refuse, by name, a path that may not be written. Call it before any long work."""
        for one, other in combinations(paths, 2):
            if _same(one, other) or real(one) in real(other).parents or real(other) in real(one).parents:
                raise BadInput(f"{one} and {other} name the same file. Give each output a name of its own.")
        for path in paths:
            if self.is_input(path):
                raise BadInput(f"{path} is one of the files being read, or your usual cellar. Save under another name.")
            _check_place(path)
        if self.force:
            return
        if theirs := [str(path) for path in paths if _has_contents(real(path)) and not is_ours(real(path))]:
            raise BadInput(
                f"Not replacing {', '.join(theirs)}: WineGraph cannot tell that it wrote what is there now. "
                "Save under another name, or force the save."
            )

    def check_files(self, files: Mapping[Path, bytes]) -> None:
        """As `check`, where the new contents are known: a file that already holds them loses nothing."""
        contents = {real(path): data for path, data in files.items()}
        self.check(*files, is_ours=lambda path: _holds(path, contents[path]) or receipts.is_ours(path))

    def save(self, files: Mapping[Path, bytes]) -> None:
        """Write the files. None is replaced until all have passed the rule and are written out."""
        self.check_files(files)
        in_place = [path for path in files if _is_shared(path)]
        with ExitStack() as staging:
            for path, data in files.items():
                if path not in in_place:
                    staging.enter_context(replacing(path)).write_bytes(data)
                receipts.keep(data)
            for path in in_place:
                path.write_bytes(files[path])

    def is_input(self, path: Path) -> bool:
        return any(_same(path, each) for each in self.inputs)


def _same(one: str | Path, other: str | Path) -> bool:
    try:
        return real(one).samefile(real(other))
    except OSError:
        return real(one) == real(other)


def _check_place(path: Path) -> None:
    target = real(path)
    if target.is_dir() or target.is_block_device() or target.is_symlink():  # Only a loop of links is still a link.
        raise BadInput(f"{path} is not a file. Save under another name.")
    if _is_shared(path):
        return
    try:
        try_writing(path)
    except OSError as error:
        raise BadInput(
            f"{path} cannot be saved: {error.strerror}. Save it in a folder that you may write in."
        ) from None


def _has_contents(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _holds(path: Path, data: bytes) -> bool:
    return path.stat().st_size == len(data) and path.read_bytes() == data


def _is_shared(path: Path) -> bool:
    """Whether a rename would cut it off from others: it is a hard link, a pipe or a device."""
    if not path.exists():
        return False
    status = path.stat()
    return status.st_nlink > 1 or not stat.S_ISREG(status.st_mode)
