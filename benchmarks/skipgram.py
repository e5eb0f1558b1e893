"""Our skip-gram beside gensim's, on the same walks, settings and threads.

python benchmarks/skipgram.py DATA
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

from winegraph.evaluate.clustering import Categories, Spread
from winegraph.train import inputs, load_settings
from winegraph.train.graph.embed import read_fingerprints, walks_of
from winegraph.train.graph.network import COMPOUND, read_network
from winegraph.train.graph.skipgram import skip_gram

SEEDS = 5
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
        start = time.perf_counter()
        model.train(corpus_file=str(file), total_words=model.corpus_total_words, epochs=settings.epochs)
        seconds = time.perf_counter() - start
    vectors = np.zeros((nodes, settings.dimensions))
    vectors[list(map(int, model.wv.index_to_key))] = model.wv.vectors
    return seconds, vectors


def main(data):
    found, paper, threads = inputs.find(data), load_settings("paper"), os.cpu_count()
    network = read_network(found["nodes"], found["edges"])
    fingerprints = read_fingerprints(network, found.get("fingerprints", ()))
    categories = Categories.read(found["hub_categories"], network.names, network.kinds != COMPOUND)
    settings = paper.skip_gram.model_copy(update={"epochs": EPOCHS})
    runs = {"ours": [], "gensim": []}
    for seed in range(SEEDS):
        walks = walks_of(network, paper.walks, seed)
        skip_gram(walks[:1], fingerprints, len(network), settings, seed, threads)  # Compile first.
        start = time.perf_counter()
        vectors = skip_gram(walks, fingerprints, len(network), settings, seed, threads)
        runs["ours"].append((time.perf_counter() - start, categories.nmi(vectors).mean))
        seconds, vectors = with_gensim(walks, len(network), settings, seed, threads)
        runs["gensim"].append((seconds, categories.nmi(vectors).mean))
    medians = {name: np.median([seconds for seconds, _ in results]) for name, results in runs.items()}
    for name, results in runs.items():
        print(f"{name:8}{medians[name]:6.1f} s   NMI {Spread.of([nmi for _, nmi in results])}")
    print(f"ours is {medians['gensim'] / medians['ours']:.1f} times as fast, on {threads} threads")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
