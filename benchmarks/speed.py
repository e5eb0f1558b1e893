"""The speed of answering and of reading the corpora, each beside a baseline in the same run.

python benchmarks/speed.py [DATA]

It needs Linux or macOS. Without DATA it leaves out the corpora, and without wrk, the server.
"""

import os
import random
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.parse import quote

import numpy as np

import winegraph
from winegraph.cli.terminal import table
from winegraph.model import parts_of

RUNS = 20
# A child's peak memory starts from its parent's, so a small parent does the measuring.
MEASURE = """import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - start, peak / (1e6 if sys.platform == "darwin" else 1e3))"""
EMPTY_APP = """import sys, fastapi, uvicorn
app = fastapi.FastAPI()
@app.get("/api/pair")
async def pair(dish: str): return {}
uvicorn.run(app, port=int(sys.argv[-1]), log_level="warning")"""


def process(*arguments):
    """The seconds and megabytes that Python takes with these arguments."""
    measured = subprocess.check_output([sys.executable, "-c", MEASURE, sys.executable, *map(str, arguments)])
    return list(map(float, measured.split()))


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def new_dishes(model, count):
    chance, entries = random.Random(0), parts_of(model).pantry.entries
    mains = [entry["name"] for entry in entries if entry["kind"] == "main"]
    others = [entry["name"] for entry in entries if entry["kind"] == "ingredient"]
    return [f"{chance.choice(mains)} with {' and '.join(chance.sample(others, 2))}" for _ in range(count)]


def start_up():
    commands = (("-m", "winegraph", "pair", "roast chicken"), ("-c", "import numpy"))
    ours, theirs = np.median([[process(*command) for command in commands] for _ in range(RUNS)], axis=0)
    yield "pair, the whole process", ours[0], "s", theirs[0], "import numpy"
    yield "its memory", ours[1], "MB", theirs[1], "import numpy"


def answering():
    model, chance = winegraph.load(), random.Random(0)
    dishes, vectors = new_dishes(model, 1000), parts_of(model).catalogue.shelf.vectors
    model.pair("oysters")
    nearest = median(seconds(lambda row: np.argsort(vectors @ vectors[row]), row) for row in range(1000))
    warm = median(seconds(model.pair, dish) for dish in dishes)
    yield "a warm pair of a new dish", 1000 * warm, "ms", 1000 * nearest, "sorting the wines by one cosine"

    producers = sorted(parts_of(model).names.makers)
    labels = [f"{chance.choice(producers)} 2019 {wine.name}" for wine in chance.sample(list(model.wines), 1000)]
    fresh = winegraph.load()
    whole = seconds(fresh.score, dishes, labels)
    apart = sum(seconds(fresh.score, [dish], [label]) for dish, label in zip(dishes, labels, strict=True))
    yield "score, 1,000 by 1,000", whole, "s", apart, "only its diagonal, a call each"


def serving():
    def rate(*arguments):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        with subprocess.Popen([sys.executable, *arguments, str(port)], stderr=subprocess.DEVNULL) as server:
            time.sleep(4)
            load = ["wrk", "-t1", "-c32", "-d10s", "-s", script, f"http://127.0.0.1:{port}"]
            report = subprocess.run(load, capture_output=True, text=True).stdout
            server.terminate()
        if "Requests/sec" not in report or "Non-2xx" in report or "errors" in report:
            sys.exit(f"Some requests failed.\n{report}")
        return float(re.search(r"Requests/sec: +(\S+)", report)[1])

    paths = ",".join(f'"/api/pair?dish={quote(dish)}"' for dish in new_dishes(winegraph.load(), 10_000))
    with tempfile.TemporaryDirectory() as scratch:
        script = Path(scratch, "dishes.lua")
        script.write_text(
            f"p = {{{paths}}}; n = 0; request = function() n = n % #p + 1; return wrk.format(nil, p[n]) end"
        )
        ours, empty = rate("-m", "winegraph", "serve", "--port"), rate("-c", EMPTY_APP)
    yield "/api/pair, 32 connections", ours, "a second", empty, "an empty FastAPI route"


def corpora(data):
    import Stemmer
    from gensim.models.phrases import Phrases

    from winegraph.text import STOP_WORDS
    from winegraph.train import Settings, inputs, phrases
    from winegraph.train.corpus import Corpus

    found, settings = inputs.find(data), Settings().text
    wine = inputs.read_wine_reviews(found["wine_reviews"])["description"]
    food = phrases.food_texts(found["food_reviews"], found.get("recipes", ()))

    def ours():
        for texts, known in ((wine, phrases.wheel_phrases()), (food, phrases.food_phrases())):
            phrases.with_phrases(Corpus.of(texts), known, settings)

    def plain():
        stem, word = Stemmer.Stemmer("english").stemWords, re.compile("[a-z]+")
        for texts in (wine, food):
            lines = [stem([each for each in word.findall(text.lower()) if each not in STOP_WORDS]) for text in texts]
            for _ in range(2):
                lines = list(Phrases(lines, min_count=settings.phrase_min_count).freeze()[lines])

    yield "tokens and phrases", seconds(ours), "s", seconds(plain), "a Python loop with gensim's Phrases"


if __name__ == "__main__":
    parts = [start_up(), answering(), serving() if shutil.which("wrk") else (), *map(corpora, map(Path, sys.argv[1:]))]
    rows = [
        (what, f"{ours:.3g} {unit}", f"{theirs:.3g}", f"{ours / theirs:.2f}", baseline)
        for part in parts
        for what, ours, unit, theirs, baseline in part
    ]
    print(table([f"On {os.cpu_count()} cores", "WineGraph", "Baseline", "Ratio", "The baseline is"], rows))
