"""The app in Chromium on Linux, beside bare Pyodide and native WineGraph: python benchmarks/app.py SITE"""

import base64
import io
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

import winegraph
from winegraph import host
from winegraph.app import runtime
from winegraph.documents import Source
from winegraph.web import answering
from winegraph.web.questions import PairQuestion

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from hosting import ask, hosted, in_module, until

RUNS = 3
SLIPS = [f"{how} {what}" for how in ("griled", "roastd", "bakd") for what in ("salmn", "chiken", "asparagas", "lobstr")]
BARE = """import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
pyodide.unpackArchive(await (await fetch("numpy.zip")).arrayBuffer(), "zip");
pyodide.runPython("import numpy");
postMessage("");"""
ASK_ALL = """async ({ post }, dishes) => { for (const dish of dishes) await post("pair", { dish }); }"""


def renderers(page):
    """The processor seconds of the browser's tabs and workers, and the megabytes of the largest now and at its peak."""
    session = page.context.browser.new_browser_cdp_session()
    found = [each for each in session.send("SystemInfo.getProcessInfo")["processInfo"] if each["type"] == "renderer"]
    statuses = [Path(f"/proc/{each['id']}/status").read_text() for each in found]
    now, peak = (max(int(re.search(rf"{key}:\s*(\d+)", each)[1]) for each in statuses) for key in ("VmRSS", "VmHWM"))
    return sum(each["cpuTime"] for each in found), now * 1.024e-3, peak * 1.024e-3


def in_app(page, job):
    before = renderers(page)[0]
    job()
    return renderers(page)[0] - before


def natively(job):
    before = time.process_time()
    job()
    return time.process_time() - before


def photo():
    picture = Image.new("L", (3000, 4000), 235)
    for at, name in enumerate(["Chablis", "Sancerre", "Barolo", "Rioja Reserva", "Chianti Classico", "Pauillac"] * 3):
        ImageDraw.Draw(picture).text((250, 250 + 190 * at), f"{name} {2005 + at}", font_size=90)
        ImageDraw.Draw(picture).text((2400, 250 + 190 * at), f"${31 + 7 * at}", font_size=90)
    picture.save(saved := io.BytesIO(), "JPEG")
    return saved.getvalue()


def main(site, work, chromium):
    def opened(address):
        page = chromium.launch_persistent_context(work / "profile", executable_path=shutil.which("chromium")).new_page()
        page.goto(address)
        return page

    def start(address, job):
        page = opened(address)
        job(page)
        seconds = renderers(page)[0]
        page.context.close()
        return seconds

    fetched = runtime.fetched().folder
    shutil.copytree(fetched / "pyodide", work / "bare")
    shutil.make_archive(work / "bare/numpy", "zip", fetched / "wheels", "numpy")
    (work / "bare/worker.js").write_text(BARE)
    bare = "new Promise((done) => (new Worker('worker.js', { type: 'module' }).onmessage = () => done()))"
    served = []
    with hosted(site, served=served) as address, hosted(work / "bare") as peer:
        page = opened(address)
        until(page, "site.offline.state === 'ready'")
        first = "async (the) => (await the.stockOf(await the.pathsIn('start'))).total"
        pages = sum((site / path[1:]).stat().st_size for path in served if "pieces" not in path and "." in path)
        print(f"first download: {(in_module(page, 'pocket/downloads.js', first) + pages) / 1e6:.1f} MB")
        in_module(page, "pocket/site.js", "(site) => site.fetchPhotoReader()")
        page.context.close()
        ours = median(start(address, lambda tab: ask(tab, "POST", "pair", {"dish": "cod"})) for _ in range(RUNS))
        theirs = median(start(peer, lambda tab: tab.evaluate(bare)) for _ in range(RUNS))
        print(f"first answer: {ours:.2f} s, against {theirs:.2f} s: {ours / theirs:.2f}")

        page, model = opened(address), winegraph.load()
        in_module(page, "api.js", ASK_ALL, ["poachd hadock"])
        model.pair("poachd hadock")
        ours = in_app(page, lambda: in_module(page, "api.js", ASK_ALL, SLIPS)) / len(SLIPS)
        theirs = natively(
            lambda: [answering.json_text(answering.pair(model, PairQuestion(dish=each))) for each in SLIPS]
        )
        theirs /= len(SLIPS)
        print(f"a slip: {ours * 1000:.1f} ms, against {theirs * 1000:.1f} ms: {ours / theirs:.1f}")
        print(f"memory after dishes: {renderers(page)[1]:.0f} MB")
        wines = ["Chablis 2021", "Barolo 2016", "Sauternes 2015"]
        ask(page, "POST", "menu", {"dishes": ["cod", "lamb", "lemon tart"], "bottles": 2, "wines": wines})
        print(f"memory after a dinner from a cellar: {renderers(page)[1]:.0f} MB")

        data = photo()
        host.use(host.Host(isolate=host.inline))
        question = {"name": "list.jpg", "data": base64.b64encode(data).decode()}
        ours = in_app(page, lambda: ask(page, "POST", "cellar", question))
        theirs = natively(lambda: model.cellar(Source("list.jpg", data)))
        print(f"a photo: {ours:.1f} s, against {theirs:.1f} s: {ours / theirs:.1f}; peak {renderers(page)[2]:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        main(Path(sys.argv[1]), Path(folder), playwright.chromium)
