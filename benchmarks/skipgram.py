"""Our skip-gram beside gensim's, on the same walks, settings and threads.

python benchmarks/skipgram.py DATA

Ours does fewer updates, because a window shares one draw of negatives. So the two are also compared at equal updates:
with more negatives for ours, and with fewer for gensim. Times are processor time, summed over the threads.
"""

import os
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

from winegraph.evaluate.clustering import Categories, Spread
from winegraph.train import inputs, load_settings
from winegraph.train.graph.embed import read_fingerprints, walks_of
from winegraph.train.graph.network import COMPOUND, read_network
from winegraph.train.graph.skipgram import skip_gram

SEEDS = 3
EPOCHS = 5


def with_gensim(walks, nodes, settings, seed, threads):
    """Only the training is timed: not writing the file, nor counting its words."""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "walks.txt")
        file.write_text("\n".join(" ".join(map(str, walk[walk >= 0])) for walk in walks))
        model = Word2Vec(
            vector_size=settings.dimensions,
            window=settings.window,
            negative=settings.negatives,
            sample=settings.subsampling,
            alpha=settings.rate,
            sg=1,
            min_count=1,
            workers=threads,
            seed=seed,
        )
        model.build_vocab(corpus_file=str(file))
        start = time.process_time()
        model.train(corpus_file=str(file), total_words=model.corpus_total_words, epochs=settings.epochs)
        seconds = time.process_time() - start
    vectors = np.zeros((nodes, settings.dimensions))
    vectors[list(map(int, model.wv.index_to_key))] = model.wv.vectors
    return seconds, vectors


def with_ours(walks, fingerprints, nodes, settings, seed, threads):
    skip_gram(walks[:1], fingerprints, nodes, settings, seed, threads)  # Compile first.
    start = time.process_time()
    vectors = skip_gram(walks, fingerprints, nodes, settings, seed, threads)
    return time.process_time() - start, vectors


def main(data):
    found, paper, threads = inputs.find(data), load_settings("paper"), os.cpu_count()
    network = read_network(found["nodes"], found["edges"])
    fingerprints = read_fingerprints(network, found.get("fingerprints", ()))
    categories = Categories.read(found["hub_categories"], network.names, network.kinds != COMPOUND)
    settings = paper.skip_gram.model_copy(update={"epochs": EPOCHS})
    # For each node, ours updates `contexts + negatives` output vectors, and gensim `contexts * (1 + negatives)`.
    contexts = settings.window + 1  # On average, since the reach to each side is drawn from 1 to `window`.
    more = settings.model_copy(update={"negatives": settings.negatives * contexts, "chemistry": 0.0})
    fewer = settings.model_copy(update={"negatives": round(settings.negatives / contexts)})
    seconds, nmi = defaultdict(list), defaultdict(list)
    for seed in range(SEEDS):
        walks, nodes = walks_of(network, paper.walks, seed), len(network)
        runs = {
            "ours": with_ours(walks, fingerprints, nodes, settings, seed, threads),
            "ours, more": with_ours(walks, fingerprints, nodes, more, seed, threads),
            "gensim": with_gensim(walks, nodes, settings, seed, threads),
            "gensim, fewer": with_gensim(walks, nodes, fewer, seed, threads),
        }
        for name, (taken, vectors) in runs.items():
            seconds[name].append(taken)
            nmi[name].append(categories.nmi(vectors).mean)
    medians = {name: np.median(times) for name, times in seconds.items()}
    for name, median in medians.items():
        print(f"{name:14}{median:6.1f} s   NMI {Spread.of(nmi[name])}")
    for ours, gensim in [("ours", "gensim"), ("ours, more", "gensim"), ("ours", "gensim, fewer")]:
        print(f"{ours} is {medians[gensim] / medians[ours]:.1f} times as fast as {gensim}, on {threads} threads")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
