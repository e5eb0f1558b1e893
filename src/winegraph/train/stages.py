"""Running a stage of training once: with a progress bar, and its result kept for as long as it holds."""

import hashlib
import os
import pickle
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from rich.progress import Progress

from winegraph.store import replacing
from winegraph.tables import log

T = TypeVar("T")

PACKAGE = Path(__file__).parent.parent
_KEPT = 3
"""Results of one stage that stay in the cache: enough to go back and forth between presets."""


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@dataclass
class Stage(Generic[T]):
    """A result that is read from the cache or worked out when it is first asked for."""

    key: str
    get: Callable[[], T]

    @cached_property
    def value(self) -> T:
        return self.get()


@dataclass
class Stages:
    """The cache is the user's own and never shared, which is why it may hold pickles where a model may not."""

    cache: Path
    progress: Progress
    _tasks: list[Any] = field(default_factory=list)

    def stage(self, name: str, work: Callable[..., T], *needs: Any, code: Iterable[str] = ()) -> Stage[T]:
        """`work(*needs)`, where a need is another stage, input files or a setting.

        `code` has patterns for the package's files, tables included, whose change outdates the result.
        """
        sources = sorted(path for pattern in code for path in PACKAGE.glob(pattern))
        key = hashlib.sha256(repr([name, *map(_fingerprint, (*needs, tuple(sources)))]).encode()).hexdigest()[:24]
        return Stage(key, lambda: self._result(name, key, work, needs))

    def advance(self, part: float) -> None:
        """Report that this part of the running stage is done."""
        self.progress.update(self._tasks[-1], total=1, advance=part)

    def _result(self, name: str, key: str, work: Callable[..., T], needs: tuple[Any, ...]) -> T:
        prefix = "-".join(re.findall(r"\w+", name.lower()))
        file = self.cache / f"{prefix}.{key}.pickle"
        try:
            with file.open("rb") as stream:
                result: T = pickle.load(stream)
        except (OSError, EOFError, pickle.UnpicklingError):
            values = [need.value if isinstance(need, Stage) else need for need in needs]
            self._tasks.append(self.progress.add_task(name, total=None))
            result = work(*values)
            self.progress.update(self._tasks.pop(), total=1, completed=1)
            self._keep(result, file, prefix)
        else:
            file.touch()
            self.progress.add_task(f"{name} (cached)", total=1, completed=1)
        return result

    def _keep(self, result: object, file: Path, prefix: str) -> None:
        try:
            self.cache.mkdir(parents=True, exist_ok=True, mode=0o700)
            with replacing(file) as staged, staged.open("wb") as stream:
                pickle.dump(result, stream, pickle.HIGHEST_PROTOCOL)
                stream.write(_signature(file))
            results = filter(_is_signed, self.cache.glob(f"{prefix}.*.pickle"))
            for old in sorted(results, key=lambda path: -path.stat().st_mtime)[_KEPT:]:
                old.unlink()
        except OSError as error:
            log.warning("A finished stage could not be cached in %s: %s.", self.cache, error.strerror)


def _signature(file: Path) -> bytes:
    """What follows the pickle in a cached result. It tells the clean-up our files from others, and from copies."""
    return b"WineGraph " + os.fsencode(file.name)


def _is_signed(file: Path) -> bool:
    signature = _signature(file)
    try:
        with file.open("rb") as stream:
            stream.seek(-len(signature), os.SEEK_END)
            return stream.read() == signature
    except OSError:
        return False


def _fingerprint(need: Any) -> Any:
    if isinstance(need, Stage):
        return need.key
    if isinstance(need, tuple):
        return [_fingerprint(each) for each in need]
    return file_hash(need) if isinstance(need, Path) else repr(need)
