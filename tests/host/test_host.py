"""Answering as in a browser: without the libraries that it lacks, and with a host's own three functions."""

import json
import subprocess
import sys

from documents.test_documents import HEADER, xlsx
from fpdf import FPDF
from PIL import Image

LACKING = ["lxml", "bs4", "scipy", "safetensors", "Stemmer", "PIL", "psutil", "rapidocr", "subprocess", "highspy"]

GUEST = """
import json, sys
import ctypes.util  # pypdfium2 needs it, and on Linux it imports subprocess.
from winegraph.host.highs import solve  # It stands in for the host's own solver.

sys.modules.update(dict.fromkeys(json.loads(sys.argv[1])))
import winegraph
from winegraph import host

calls = []

def isolate(job, caps):
    calls.append("isolate")
    return job()

def ocr(picture, name):
    calls.append("bytes" if isinstance(picture, bytes) else f"pixels {picture.dtype} {picture.shape[2]}")
    return [
        host.Box(text, (y, 300 + y, 300 + y + 20j, y + 20j), 0.99)
        for text, y in [("Chablis 2022 30", 0j), ("Barolo 2016 60", 40j)]
    ]

host.use(host.Host(isolate, ocr, lambda program: calls.append("solve") or solve(program)))
model = winegraph.load()
print(json.dumps({
    "pairings": len(model.pair("roastted chicken", 3)),
    "prices": {file: [lot.price for lot in model.cellar(file).bottles] for file in sys.argv[2:]},
    "dinner": [pour.wine.colour for pour in model.menu(["oysters", "roast lamb"], bottles=2, guests=4).pours],
    "calls": sorted(set(calls)),
}))
"""


def test_every_kind_of_question_is_answered(tmp_path):
    rows = [["Chablis 2022", 30], ["Barolo 2016", 60]]
    printed, scanned = FPDF(), FPDF()
    printed.add_page()
    printed.set_font("helvetica")
    printed.multi_cell(0, text="\n".join(f"{name} ........ {price}" for name, price in rows))
    scanned.add_page()
    scanned.image(Image.new("L", (4, 4)))
    elements = "".join(f"<wine><name>{name}</name><price>{price}</price></wine>" for name, price in rows)
    files = {
        "list.csv": "".join(f"{name},{price}\n" for name, price in [HEADER, *rows]).encode(),
        "list.html": "".join(f"<p>{name} <b>{price}</b>" for name, price in rows).encode(),
        "list.xml": f"<wines>{elements}</wines>".encode(),
        "list.xlsx": xlsx([HEADER, *rows]),
        "list.pdf": printed.output(),
        "scan.pdf": scanned.output(),
        "photo.jpg": b"\xff\xd8\xff",
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    command = [sys.executable, "-c", GUEST, json.dumps(LACKING), *files]
    assert json.loads(subprocess.check_output(command, cwd=tmp_path)) == {
        "pairings": 3,
        "prices": {name: [30, 60] for name in files},
        "dinner": ["white", "red"],
        "calls": ["bytes", "isolate", "pixels uint8 3", "solve"],
    }
