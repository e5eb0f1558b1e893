import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import platformdirs
import pytest
import tiny_data
from filelock import FileLock
from hypothesis import settings

import winegraph
from winegraph.train import load_settings, train

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # For every process that a test starts, however it imports ONNX Runtime.

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
APP_CACHE = platformdirs.user_cache_dir("winegraph")  # The app's runtime is slow to fetch, so it outlasts a run.
TINY_SETTINGS = Path(__file__).parent / "tiny.toml"


def missing(reason):
    """Skip a test for something that the machine lacks. In CI, fail it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """No test reads the user's settings or fills their cache."""
    os.environ["WINEGRAPH_STATE"] = str(tmp_path_factory.mktemp("state"))
    os.environ["WINEGRAPH_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    settings_file = tmp_path_factory.mktemp("settings") / "settings.toml"
    settings_file.touch()
    os.environ["WINEGRAPH_SETTINGS"] = str(settings_file)


@pytest.fixture(scope="session")
def model():
    return winegraph.load()


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    return tiny_data.write(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def tiny_settings():
    return load_settings(file=TINY_SETTINGS)


@pytest.fixture(scope="session")
def tiny_folder(data, tiny_settings, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    train(data, folder, tiny_settings)
    return folder


@pytest.fixture(scope="session")
def tiny(tiny_folder):
    return winegraph.load(tiny_folder)


@pytest.fixture(scope="session")
def run():
    """Run the command line. It must succeed, or with `fails` give one message and no result."""

    def run(*arguments, fails=False, **options):
        command = [sys.executable, "-m", "winegraph", *map(str, arguments)]
        environment = os.environ | {"COLUMNS": "200", "PYTHONUTF8": "1"}
        done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert bool(done.returncode) == fails, done.stderr
        if fails:
            assert done.stdout == ""
        return done.stderr if fails else done.stdout

    return run


def nearly(printed):
    """A command's JSON, to compare with a server's. The number of threads can change a score's last digit."""
    return json.loads(printed, parse_float=lambda text: pytest.approx(float(text), abs=2e-4))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def serving(*options):
    """The address of `winegraph serve` on a free port of the loopback."""
    port = free_port()
    with subprocess.Popen(
        [sys.executable, "-m", "winegraph", "serve", "--port", str(port), *map(str, options)]
    ) as child:
        try:
            while not answers(address := f"http://127.0.0.1:{port}"):
                assert child.poll() is None
                time.sleep(0.1)
            yield address
        finally:
            child.terminate()


def answers(address):
    with suppress(httpx.TransportError):
        return httpx.get(address, trust_env=False)


@pytest.fixture(scope="session")
def server():
    with serving() as address:
        yield address


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The app's folder, built once for all the tests' processes."""
    if not shutil.which("node"):
        missing("There is no Node on the PATH.")
    shared = tmp_path_factory.getbasetemp() if worker_id == "master" else tmp_path_factory.getbasetemp().parent
    with FileLock(shared / "site.lock"):
        if not (shared / "site").exists():
            command = [sys.executable, "-m", "winegraph", "app", "--out", shared / "site"]
            subprocess.run(command, check=True, env=os.environ | {"WINEGRAPH_CACHE": APP_CACHE})
    return shared / "site"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)):
        missing("There is no Chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, server):
    from browsing import watched

    with watched(browser, f"{server}/") as page:
        yield page
