"""Running a command so that it is killed at some moment, or finds the disk full."""

import multiprocessing
import os
import signal
import sys
from itertools import count

import pytest

from winegraph.cli import main

needs_posix = pytest.mark.skipif(os.name != "posix", reason="It takes SIGKILL and a limit on the size of files.")


def exit_status(*arguments, folder, killed_at=None, room=None):
    """`killed_at` counts the operations on files in `folder`, and `room` is the bytes that a file may have."""
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload(["winegraph.train", "winegraph.train.download"])
    child = processes.Process(
        target=_run, args=(list(map(str, arguments)), str(folder), killed_at, room, {**os.environ})
    )
    child.start()
    child.join()
    return child.exitcode


def kills(*arguments, folder, step=1):
    """Yields after killing the command at each later moment in turn, until it gets to its end."""
    for moment in count(1, step):
        if (status := exit_status(*arguments, folder=folder, killed_at=moment)) != -signal.SIGKILL:
            assert status == 0 and moment > 3 * step
            return
        yield


def _run(arguments, folder, killed_at, room, environment):
    import resource

    moments = count(1)

    def watch(event, details):
        if event.startswith(("open", "os.")) and details and folder in str(details[0]) and next(moments) == killed_at:
            os.kill(os.getpid(), signal.SIGKILL)

    if room is not None:
        sys.dont_write_bytecode = True  # A cached module that is cut short would break every later import.
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    os.environ.update(environment)
    sys.addaudithook(watch)
    sys.argv[1:] = arguments
    try:
        main()
    except Exception:
        os._exit(99)  # A traceback, where a message would have given 1.
