"""Training with ten times the food reviews, made by resampling, beside training as usual.

python benchmarks/scale.py DATA
"""

import sys
import tempfile
from pathlib import Path

from speed import process

from winegraph.train import inputs
from winegraph.train.phrases import food_texts


def resampled(data, folder):
    """A folder like `data`, with the number of food reviews that the full public corpus has."""
    found = inputs.find(data)
    for path in {path for name, paths in found.items() if name != "food_reviews" for path in paths}:
        (link := folder / path.relative_to(data)).parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(path.resolve())
    reviews = inputs.read_food_reviews(found["food_reviews"]).select("text")
    many = reviews.sample(fraction=10, with_replacement=True, seed=0).with_row_index()
    # Numbered, or the reader would drop them as duplicates.
    many.select(text=many["text"] + " " + many["index"].cast(str)).write_csv(folder / "food_reviews.csv")
    return folder


def train(data, scratch):
    found = inputs.find(data)
    wine = inputs.read_wine_reviews(found["wine_reviews"])["description"]
    text = sum(
        each.str.len_chars().sum() for each in (wine, food_texts(found["food_reviews"], found.get("recipes", ())))
    )
    seconds, memory = process(
        "-m", "winegraph", "train", "--data", data, "--out", scratch / "model", "--cache", scratch
    )
    print(f"{text / 1e6:.0f} MB of text: {seconds:.0f} s, {memory:,.0f} MB", flush=True)
    return text, seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        usual = train(Path(sys.argv[1]), Path(name, "usual"))
        large = train(resampled(Path(sys.argv[1]), Path(name, "data")), Path(name, "large"))
    print(f"{large[0] / usual[0]:.2f} times the text takes {large[1] / usual[1]:.2f} times as long")
