"""Calling a function in another process, under caps on memory and time, so that no input can bring this one down.

The process is a fresh interpreter and not one of `multiprocessing`, which would run the user's script again.
It enforces its own caps, and ends with its parent, even one that is killed. Calls and results cross as pickles.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

from winegraph.errors import WineGraphError
from winegraph.host import Caps, Stopped

T = TypeVar("T")

# Each thread of these libraries reserves address space, which is what Linux caps.
_FRUGAL = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
_WATCH_SECONDS = 0.02


class _Ceiling(NamedTuple):
    memory: int
    deadline: float


_ceilings: list[_Ceiling] = []
"""Those in force in this process, the innermost last. Empty outside a worker's call."""


class Worker:
    """A process that takes one call at a time, and keeps its modules' state between calls."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve({os.getpid()})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _FRUGAL | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(self, job: Callable[[], T], caps: Caps) -> T:
        """Return what the job returns, or raise what it raises."""
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump((job, caps), self._process.stdin)
            self._process.stdin.flush()
            result, error = pickle.load(self._process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.close()
            raise Stopped from None
        except BaseException:
            self.close()  # Half a call may be in the pipe.
            raise
        if error:
            raise error
        return cast(T, result)

    def close(self) -> None:
        """End the process. A call that another thread has under way raises `Stopped`."""
        self._process.kill()
        self._process.wait()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()


def run_isolated(job: Callable[[], T], caps: Caps) -> T:
    """One call in a process of its own. A worker is isolated already, so there it only tightens the caps."""
    if _ceilings:
        with _capped(caps):
            return job()
    with closing(Worker()) as worker:
        return worker.call(job, caps)


def _serve(parent: int) -> None:
    """A worker's life: it answers calls until its input closes."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not get among the answers.
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # Passing a cap must leave no core dump.
    else:
        threading.Thread(target=_watch, args=(parent,), daemon=True).start()
    while True:
        job, caps = pickle.load(sys.stdin.buffer)
        with _ending_with(parent):
            answer = _answer(job, caps)
        answers.write(answer)
        answers.flush()


@contextmanager
def _ending_with(parent: int) -> Iterator[None]:
    """Have Linux end this process if its parent ends, even inside a library that never gives Python a turn.

    Nothing comes down the input during a call, so the signal that it has news means that it was closed.
    """
    if sys.platform != "linux":
        yield
        return
    import fcntl

    flags = fcntl.fcntl(sys.stdin, fcntl.F_GETFL)
    fcntl.fcntl(sys.stdin, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(sys.stdin, fcntl.F_SETFL, flags | os.O_ASYNC)
    if not _is_running(parent):
        os._exit(1)
    yield
    fcntl.fcntl(sys.stdin, fcntl.F_SETFL, flags)


def _is_running(parent: int) -> bool:
    if sys.platform == "win32":
        import psutil

        return bool(psutil.pid_exists(parent))
    return os.getppid() == parent  # An orphan is given another parent.


def _answer(job: Callable[[], object], caps: Caps) -> bytes:
    try:
        with _capped(caps):
            return pickle.dumps((job(), None))
    except MemoryError:
        raise
    except WineGraphError as error:
        return pickle.dumps((None, error))
    except Exception as error:
        error.add_note(traceback.format_exc())
        return pickle.dumps((None, error))


@contextmanager
def _capped(caps: Caps) -> Iterator[None]:
    ceiling = _Ceiling(_memory_in_use() + caps.memory, time.monotonic() + caps.seconds)
    if _ceilings:
        ceiling = _Ceiling(min(ceiling.memory, _ceilings[-1].memory), min(ceiling.deadline, _ceilings[-1].deadline))
    _ceilings.append(ceiling)
    _enforce(ceiling)
    try:
        yield
    finally:
        _ceilings.pop()
        _enforce(_ceilings[-1] if _ceilings else None)


def _enforce(ceiling: _Ceiling | None) -> None:
    if ceiling:
        # This timer is a thread in C, so it ends even a library that never gives Python a turn.
        faulthandler.dump_traceback_later(max(ceiling.deadline - time.monotonic(), _WATCH_SECONDS), exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        soft = ceiling.memory if ceiling else hard
        resource.setrlimit(resource.RLIMIT_AS, (soft if hard == resource.RLIM_INFINITY else min(soft, hard), hard))


def _memory_in_use() -> int:
    if sys.platform == "linux":
        return int(Path("/proc/self/statm").read_text().split()[0]) * os.sysconf("SC_PAGE_SIZE")
    import psutil

    return int(psutil.Process().memory_info().rss)


def _watch(parent: int) -> None:
    """For systems other than Linux: end this process soon after it has taken too much memory, or lost its parent."""
    while _is_running(parent) and not any(_memory_in_use() > ceiling.memory for ceiling in _ceilings[-1:]):
        time.sleep(_WATCH_SECONDS)
    os._exit(1)
