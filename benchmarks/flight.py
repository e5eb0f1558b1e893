"""A twelve-course flight from a 1,000-wine list, beside pairing those twelve dishes with that list.

python benchmarks/flight.py
"""

import random
import statistics
import time

import winegraph

DISHES = [
    "oysters",
    "scallop ceviche",
    "asparagus with hollandaise",
    "foie gras",
    "mushroom risotto",
    "lobster with butter",
    "turbot",
    "duck with cherries",
    "roast lamb",
    "blue cheese",
    "lemon tart",
    "chocolate fondant",
]
RUNS = 7


def wine_list(model):
    """Every wine is another, and all are sold by the glass."""
    chance = random.Random(0)
    wines = chance.sample(model.wines, 1000)
    return model.cellar([{"label": wine.name, "glass_price": chance.randint(6, 30)} for wine in wines])


def seconds(job):
    """The median processor time, once all is loaded."""
    job()
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return statistics.median(times)


if __name__ == "__main__":
    model = winegraph.load()
    cellar = wine_list(model)
    pairing = seconds(lambda: [model.pair(dish, cellar=cellar) for dish in DISHES])
    menu = seconds(lambda: model.menu(DISHES, cellar=cellar))
    print(f"pairing the twelve dishes: {pairing:.3f} s one by one, {menu:.3f} s as a menu")
    for budget in (None, 150, 100):
        flight = model.flight(DISHES, cellar, budget=budget)
        taken = seconds(lambda budget=budget: model.flight(DISHES, cellar, budget=budget))
        ratios = f"{taken / pairing:.2f} and {taken / menu:.2f} times"
        print(f"budget {budget}: {taken:.3f} s, {ratios}; costs {flight.cost}, proven: {flight.proven}")
