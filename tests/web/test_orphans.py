"""Killing a process leaves none of those that it started."""

import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import httpx
import pytest
from conftest import answers, free_port
from faults import needs_posix

from winegraph.host import Caps
from winegraph.host.processes import Worker

pytestmark = needs_posix

PATIENCE = 60  # Seconds after which a process is taken to be staying for good.
NEVER_YIELDING = "import re; re.match('(a+)+b', 'a' * 100)"


@contextmanager
def family(*arguments, **options):
    """A process, whose group is cleared away afterwards in case the test fails."""
    with subprocess.Popen([sys.executable, *arguments], start_new_session=True, **options) as parent:
        try:
            yield parent
        finally:
            with suppress(ProcessLookupError):
                os.killpg(parent.pid, signal.SIGKILL)


def living(parent):
    rows = map(str.split, subprocess.check_output(["ps", "-Ao", "pgid=,pid=,stat="], text=True).splitlines())
    return [pid for group, pid, state in rows if int(group) == parent.pid and not state.startswith("Z")]


def wait_until(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM"])
def test_a_servers_workers_end_with_it(name):
    port = free_port()
    with family("-m", "winegraph", "serve", "--workers=2", f"--port={port}") as parent:
        wait_until(lambda: answers(f"http://127.0.0.1:{port}"))
        reply = httpx.post(f"http://127.0.0.1:{port}/api/menu", json={"dishes": ["cod"]}, trust_env=False, timeout=None)
        assert reply.is_success and len(living(parent)) >= 4  # itself, two that answer, and one that planned the menu
        parent.send_signal(signal.Signals[name])
        wait_until(lambda: not living(parent))
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", port))


def test_a_busy_reader_ends_with_its_parent(tmp_path):
    work = NEVER_YIELDING if sys.platform == "linux" else "import time; time.sleep(3600)"
    job = f"open('busy', 'w'); {work}"
    imports = "from functools import partial; from winegraph.host import Caps, Host"
    script = f"{imports}; Host().isolate(partial(exec, {job!r}), Caps(10**9, 3600))"
    with family("-c", script, cwd=tmp_path) as parent:
        wait_until((tmp_path / "busy").exists)
        assert len(living(parent)) == 2
        parent.kill()
        wait_until(lambda: not living(parent))


def test_a_worker_outlives_the_thread_that_started_it():
    def start():
        worker = Worker()
        return worker, worker.call(os.getpid, caps)

    caps = Caps(10**9, PATIENCE)
    with ThreadPoolExecutor(1) as thread:
        worker, pid = thread.submit(start).result()
    with closing(worker):
        assert worker.call(os.getpid, caps) == pid
