"""Dinners for eight from 500 single bottles, beside the same from 500 lots of six with another checkout's code.

python benchmarks/dinner.py OTHER/src

It fails if any takes more than twice as long.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

DISHES = ["oysters", "mushroom risotto", "roast lamb", "blue cheese", "tarte tatin"]
DINNERS = {
    "three courses": (3, {}),
    "five courses": (5, {}),
    "three courses for 150": (3, {"budget": 150}),
    "five courses for 300": (5, {"budget": 300}),
    "three courses, six wines": (3, {"bottles": 6}),
    "three courses, two drink no red": (3, {"limits": ["2: no red"]}),
}
RUNS, MOST = 5, 2


def timings(quantity):
    """The median processor time of each dinner, once all is loaded."""
    import winegraph

    model, chance = winegraph.load(), random.Random(0)
    labels = [f"{wine.name} {chance.randint(2015, 2024)}" for wine in chance.sample(model.wines, 500)]
    cellar = model.cellar([{"label": each, "price": chance.randint(10, 90), "quantity": quantity} for each in labels])
    model.menu(DISHES, guests=2, cellar=cellar)

    def seconds(courses, asked):
        start = time.process_time()
        assert model.menu(DISHES[:courses], guests=8, cellar=cellar, **asked).proven
        return time.process_time() - start

    return [statistics.median(seconds(*dinner) for _ in range(RUNS)) for dinner in DINNERS.values()]


def timings_of(source, quantity):
    command = [sys.executable, __file__, "--time", str(quantity)]
    return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(source)}))


if __name__ == "__main__":
    if sys.argv[1] == "--time":
        print(json.dumps(timings(int(sys.argv[2]))))
    else:
        ours, theirs = timings_of(Path(__file__).parents[1] / "src", 1), timings_of(sys.argv[1], 6)
        for name, own, other in zip(DINNERS, ours, theirs, strict=True):
            print(f"{name}: {own:.2f} s beside {other:.2f} s, {own / other:.2f} times")
        sys.exit(any(own > MOST * other for own, other in zip(ours, theirs, strict=True)))
