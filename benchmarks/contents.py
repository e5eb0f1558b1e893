"""How well the contents fit bottles of producers that were held out, and what each catalogue adds.

python benchmarks/contents.py DATA
"""

import sys
import zlib
from itertools import compress
from pathlib import Path

import numpy as np
import polars as pl
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from winegraph.train.contents import Sample, known_contents, learn_contents
from winegraph.train.pipeline import Pipeline
from winegraph.train.settings import Settings
from winegraph.wine.contents import MEASURES, SUGAR, name_words, own_words
from winegraph.wine.words import label_key

HELD_OUT = 4  # one producer in so many
RANKED = {"sugar": "sugar", "acid": "acid", "weight": "body_12", "tannin": "tannin_12"}


def part(sample, kept):
    return Sample(sample.bottles.filter(pl.Series(kept)), list(compress(sample.wines, kept)))


def levels_of(contents, label, wine):
    """With sugar as sweetness, since each family of wine has its own scale of it."""
    shift = contents.shift(wine, own_words(label, name_words(wine)))
    levels = contents.fitted_levels(wine) + np.multiply(shift, contents.steps)
    levels[SUGAR] = contents.with_levels(wine, levels, 0).taste.sweet
    return levels


def figures(contents, test):
    """Spearman's rho within a kind, weighted by its bottles; oaked whites' AUC; the mean error in alcohol."""
    levels = [levels_of(contents, label, wine) for label, wine in zip(test.bottles["wine"], test.wines, strict=True)]
    ours = {f"our_{measure}": column for measure, column in zip(MEASURES, np.array(levels).T, strict=True)}
    table, found = test.bottles.with_columns(**ours), {}
    for measure, column in RANKED.items():
        kinds = table.drop_nulls(column).partition_by("kind")
        kinds = [kind for kind in kinds if kind.height >= 30]
        rhos = [spearmanr(kind[f"our_{measure}"], kind[column]).statistic for kind in kinds]
        found[measure] = np.average(rhos, weights=[kind.height for kind in kinds])
    whites = table.filter(pl.col("oak").is_in(["Oaked", "Unoaked"]), kind="white")
    found["oak"] = roc_auc_score(whites["oak"] == "Oaked", whites["our_oak"])
    found["alcohol"] = ((table["our_alcohol"] * 2).round() / 2 - table["alcohol"]).abs().mean()
    return "  ".join(f"{name} {value:.3f}" for name, value in found.items())


def main(sample):
    makers = sample.bottles.select("producer", "wine").iter_rows()
    held = np.array([zlib.crc32(label_key(producer or wine).encode()) % HELD_OUT == 0 for producer, wine in makers])
    test, catalogues = part(sample, held), sample.bottles["catalogue"].to_numpy()
    print(f"{'no bottles':28}{figures(known_contents(), test)}")
    print(f"{'all':28}{figures(learn_contents(part(sample, ~held)), test)}")
    for name in sorted(set(catalogues)):
        print(f"without {name:20}{figures(learn_contents(part(sample, ~held & (catalogues != name))), test)}")


if __name__ == "__main__":
    main(Pipeline(Path(sys.argv[1]), Settings()).sample.value)
