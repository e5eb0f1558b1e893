"""Answering uses no network and leaves only what the manual says. It is tested where nothing can get out."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import click
import pytest
from conftest import ROOT, missing
from documents.pictures.test_photos import drawn
from fpdf import FPDF

from winegraph.cli import app

NAMESPACE = ("unshare", "--map-root-user", "--net")
SILENCE = {"packets": 0, "asked": []}

COMMANDS = [
    "cellar photo.jpg scan.pdf",
    "pair steak --from list.pdf --plot tastes.png",
    "pair --recipe recipe.html",
    "dishes Barolo",
    "profile Port",
    "similar Sancerre",
    "menu cod lamb --guests 4 --from list.pdf --csv menu.csv --html menu.html",
    "tonight --from examples/cellar.csv",
    "table cod lamb --from examples/wine-list.csv",
    "flight cod lamb --from examples/wine-list.csv",
    "card cod --from examples/wine-list.csv",
    "gaps cod --from examples/wine-list.csv",
    "add Fleurie 2022 --count 3",
    "drink Fleurie",
    "count Fleurie 1",
    "undo",
    "history",
]
NOT_ANSWERING = {"app", "data", "train", "evaluate", "reproduce", "export"}
RECIPE = """<html><script type="application/ld+json">
{"@context": "https://schema.org", "@type": "Recipe", "name": "Stew", "recipeIngredient": ["1 kg beef", "2 leeks"]}
</script></html>"""
SERVERS = """
import asyncio, base64, pathlib, time, mcp, starlette.testclient, winegraph, winegraph.mcp, winegraph.web.app

model, photo = winegraph.load(), base64.b64encode(pathlib.Path("photo.jpg").read_bytes()).decode()
with starlette.testclient.TestClient(winegraph.web.app.create_app(model), "http://localhost") as client:
    assert "Chablis" in client.post("/api/cellar", json={"data": photo}).text
    time.sleep(12)  # The server keeps its worker, and ONNX Runtime first calls out after some nine seconds.

async def ask():
    async with mcp.Client(winegraph.mcp.create_server(model)) as client:
        assert not (await client.call_tool("pair_dish", {"dish": "cod"})).is_error

asyncio.run(ask())
"""


@pytest.fixture
def cut_off(tmp_path):
    """Runs Python commands in a network namespace of their own, with a fresh home that holds the temporary folder."""
    if not shutil.which("unshare") or subprocess.run([*NAMESPACE, "true"], capture_output=True).returncode:
        missing("No network namespace can be made here.")
    (temporary := tmp_path / "home/tmp").mkdir(parents=True)
    # Little is inherited: ONNX Runtime keeps quiet by itself if it sees CI, which would hide a leak.
    environment = {name: os.environ[name] for name in ("PATH", "PYTHONPATH", "LD_LIBRARY_PATH") if name in os.environ}
    environment |= {"HOME": str(temporary.parent), "TMPDIR": str(temporary), "ORT_DISABLE_TELEMETRY": "0"}

    def run(*commands):
        command = [*NAMESPACE, sys.executable, ROOT / "tests/offline.py", json.dumps(commands)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def test_answering_sends_nothing_and_leaves_only_what_is_documented(cut_off, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "recipe.html").write_text(RECIPE)
    for name in ("photo.jpg", "scan.pdf"):
        drawn().save(tmp_path / name)
    printed = FPDF()
    printed.add_page()
    printed.set_font("Times")
    printed.multi_cell(0, 10, "Chablis 2021   30\nBarolo 2016   70\nRioja Reserva 2018   40")
    printed.output(tmp_path / "list.pdf")
    commands = [shlex.split(command) for command in COMMANDS]
    assert set(app.list_commands(click.Context(app))) - NOT_ANSWERING == {"serve", "mcp", *(c[0] for c in commands)}

    attempts = cut_off(*(["-m", "winegraph", *command] for command in commands), ["-c", SERVERS])

    home, manual = tmp_path / "home", (ROOT / "docs/privacy.md").read_text("utf-8")
    documented = [home / folder for folder in re.findall(r"(?m)^\| `~/(\S+)`", manual)]
    files = [path for path in home.rglob("*") if path.is_file()]
    undocumented = [str(path.relative_to(home)) for path in files if not any(map(path.is_relative_to, documented))]
    assert (attempts, undocumented) == (SILENCE, [])


def test_a_connection_would_be_noticed(cut_off):
    """To the mock proxy, which is all that there is in the namespace."""
    connect = (
        "import os, socket; port = int(os.environ['http_proxy'].rpartition(':')[2]);"
        "link = socket.create_connection(('127.0.0.1', port)); link.sendall(b'hello\\n'); link.recv(1)"
    )
    attempts = cut_off(["-c", connect])
    assert attempts["packets"] > 0 and attempts["asked"] == ["hello"]
