"""A long wine list against a 200-dish menu, beside the same with a tenth of the rows.

python benchmarks/lists.py [ROWS]
"""

import random
import sys
import time

import winegraph
from winegraph.documents import Source
from winegraph.model import parts_of
from winegraph.tables import csv_text


def wine_list(model, rows):
    """Every label is different, and one row in five has a tasting note."""
    chance, producers = random.Random(0), sorted(parts_of(model).names.makers)

    def row(number):
        wine, year = chance.choice(model.wines), chance.randint(1990, 2024)
        note = f"Full-bodied, with {' and '.join(chance.sample(wine.aromas, 2))}." * (number % 5 == 0)
        name = f"{wine.name.partition(',')[0]} Lot {number}"
        return [
            chance.choice(producers),
            name,
            year,
            wine.colour,
            ", ".join(wine.places),
            chance.randint(20, 300),
            note,
        ]

    header = ["Producer", "Wine", "Vintage", "Colour", "Region", "Price", "Notes"]
    return Source("list.csv", csv_text(header, map(row, range(rows))).encode())


def seconds(rows):
    model = winegraph.load()
    source = wine_list(model, rows)
    dishes = [entry["name"] for entry in parts_of(model).pantry.entries if entry["kind"] == "main"][:200]
    start = time.perf_counter()
    cellar = model.cellar(source)
    read = time.perf_counter() - start
    model.menu(dishes, cellar=cellar)
    whole = time.perf_counter() - start
    print(f"{rows:>8,} rows: {whole:5.1f} s, of which {read:.1f} s to read them")
    return whole


if __name__ == "__main__":
    most = int(sys.argv[1]) if sys.argv[1:] else 50_000
    tenth = seconds(most // 10)
    print(f"ten times the rows take {seconds(most) / tenth:.1f} times as long")
