"""Controls for Table 4.

Its rows with wine walk along seven metapaths and its row without along three, so they also train for longer. A control
trains for just as long without knowing which wine goes with which food.
"""

import math

import numpy as np
import polars as pl

from winegraph.taste import Array
from winegraph.train.graph.embed import walks_of
from winegraph.train.graph.factorise import Embedding
from winegraph.train.graph.network import Network
from winegraph.train.graph.skipgram import make_task, skip_gram
from winegraph.train.graph.wines import PAIRING
from winegraph.train.settings import SkipGramSettings, WalkSettings


def shuffled(network: Network, seed: int) -> Network:
    """The network with each food's wines dealt to a random food, among those that have wines.

    The wines keep their number of edges and their company, so only the meaning of the edges is lost.
    """
    foods = network.edges.filter(kind=PAIRING)["source"].unique().sort().to_numpy()
    dealt = pl.col("source").replace(foods, np.random.default_rng(seed).permutation(foods))
    return Network(
        network.nodes, network.edges.with_columns(source=pl.when(kind=PAIRING).then(dealt).otherwise("source"))
    )


def updates(trails: Array, settings: SkipGramSettings) -> Array:
    """The gradient steps that each walk is expected to give in an epoch: one for each node that subsampling keeps."""
    keep = make_task(trails, {}, int(trails.max()) + 1, settings).keep.clip(max=1)
    return np.asarray(np.where(trails >= 0, keep[trails], 0).sum(axis=1))


def equal_walks(
    network: Network, reference: Network, walks: WalkSettings, settings: SkipGramSettings, seed: int
) -> Array:
    """As many walks through `network` as give the updates that the usual walks through `reference` do."""
    wanted = updates(walks_of(reference, walks, seed), settings).sum()
    usual = updates(walks_of(network, walks, seed), settings).sum()
    # One more than enough, since duplicates are removed. Walks come in random order, so any can be left off the end.
    count = math.ceil(walks.count * wanted / usual) + 1
    trails = walks_of(network, walks.model_copy(update={"count": count}), seed)
    return np.asarray(trails[updates(trails, settings).cumsum() <= wanted])


def control(
    network: Network,
    reference: Network,
    fingerprints: dict[int, Array],
    walks: WalkSettings,
    settings: SkipGramSettings,
    seed: int,
    threads: int,
) -> Embedding:
    """The embedding of `network` with any wine edges shuffled, after as many updates as `reference` would get."""
    trails = equal_walks(shuffled(network, seed), reference, walks, settings, seed)
    return Embedding(skip_gram(trails, fingerprints, len(network), settings, seed, threads), settings.dimensions)
