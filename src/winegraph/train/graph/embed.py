"""From a network and its settings to the model's graph."""

from collections.abc import Callable

import numpy as np
import polars as pl
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from winegraph.errors import BadInput
from winegraph.food import Pantry
from winegraph.graph import KINDS, Graph
from winegraph.taste import Array
from winegraph.train import inputs
from winegraph.train.corpus import Corpus
from winegraph.train.graph.factorise import Embedding, factorise
from winegraph.train.graph.foods import stand_ins
from winegraph.train.graph.network import COMPOUND, Network
from winegraph.train.graph.skipgram import skip_gram
from winegraph.train.graph.walks import cycle_of, metapath_walks, node2vec_walks
from winegraph.train.inputs import Paths
from winegraph.train.settings import SkipGramSettings, WalkSettings
from winegraph.vectors import unit

_LINKS = {"ingredient": 12, "wine": 5, "compound": 40}
"""The most links to each kind of node that a model keeps for a node."""
_MAP_AXES = 50
"""The principal axes that t-SNE is given."""
_PERPLEXITY = 25
"""About how many neighbours of a node t-SNE keeps near it."""
_MAP_STEPS, _MAP_ANGLE = 500, 0.8
"""Fewer steps and a coarser tree than scikit-learn's defaults, since the map is only a picture."""


def read_fingerprints(network: Network, paths: Paths) -> dict[int, Array]:
    """The PubChem bits of each compound that has them, by its row in the network."""
    rows = inputs.read_fingerprints(paths).rows() if paths else []
    if strangers := [node_id for node_id, _ in rows if node_id not in network.rows]:
        raise BadInput(f"{paths[0]} has a fingerprint for node {strangers[0]}, and there is no such node.")
    return {network.rows[node_id]: np.frombuffer(bits.encode(), np.uint8) - ord("0") for node_id, bits in rows}


def check_metapaths(flavorgraph: Network, settings: WalkSettings) -> None:
    """Refuse what is already impossible before there is any wine."""
    for metapath in settings.metapaths:
        if "W" not in metapath and not settings.node2vec:
            cycle_of(metapath, flavorgraph)


def walks_of(network: Network, settings: WalkSettings, seed: int) -> Array:
    """The walks that the settings ask for. In a network without wine, the metapaths through wine are left out."""
    if settings.node2vec:
        return node2vec_walks(network, settings.p, settings.q, settings.count, settings.length, seed)
    wine = "wine" in network.nodes["kind"]
    if not (metapaths := {path: times for path, times in settings.metapaths.items() if wine or "W" not in path}):
        raise BadInput("At least one metapath must keep to foods and compounds.")
    return metapath_walks(network, metapaths, settings.count, settings.length, seed)


def metapath2vec(
    network: Network,
    fingerprints: dict[int, Array],
    walks: WalkSettings,
    settings: SkipGramSettings,
    seed: int,
    threads: int,
    advance: Callable[[float], None],
) -> Embedding:
    """The paper's embedding: a skip-gram over walks through the network."""
    vectors = skip_gram(walks_of(network, walks, seed), fingerprints, len(network), settings, seed, threads, advance)
    return Embedding(vectors, settings.dimensions)


def food_space(
    network: Network,
    corpus: Corpus,
    fingerprints: dict[int, Array],
    nutrients: Paths,
    walks: WalkSettings,
    settings: SkipGramSettings,
    seed: int,
) -> Embedding:
    """Vectors for foods and compounds, factorised from walks, text, chemistry and nutrients."""
    measured = inputs.read_nutrients(nutrients) if nutrients else None
    trails = walks_of(network, walks, seed)
    return factorise(network, trails, corpus, fingerprints, measured, settings.dimensions, settings.window)


def flat_map(embedding: Embedding, seed: int) -> Array:
    """A point in the unit square for each node, by t-SNE, as in the paper's Figure 1."""
    vectors = unit(embedding.vectors)
    tsne = TSNE(perplexity=min(_PERPLEXITY, len(vectors) / 3), max_iter=_MAP_STEPS, angle=_MAP_ANGLE, random_state=seed)
    points = tsne.fit_transform(PCA(min(_MAP_AXES, *vectors.shape), random_state=seed).fit_transform(vectors))
    return np.asarray((points - points.min(axis=0)) / np.ptp(points, axis=0).max(), np.float32)


def graph_of(network: Network, embedding: Embedding, positions: Array, pantry: Pantry) -> Graph:
    """What a model keeps of the network: every node with its vector, and the strongest links."""
    links = _strongest_links(network)
    return Graph(
        names=network.names,
        kinds=network.nodes["kind"].replace_strict(KINDS, range(len(KINDS))).to_numpy().astype(np.int8),
        vectors=embedding.vectors.astype(np.float16),
        structural=embedding.structural,
        link_starts=np.r_[0, np.bincount(links["source"], minlength=len(network)).cumsum()].astype(np.int32),
        link_ends=links["target"].to_numpy().astype(np.int32),
        positions=positions,
        foods=stand_ins(network, pantry),
    )


def _strongest_links(network: Network) -> pl.DataFrame:
    """Edges to compounds have no scores, so a food's strongest are to the rarest of those that some wine has too."""
    source, target = network.arcs["source"].to_numpy(), network.arcs["target"].to_numpy()
    kinds, degree = network.nodes["kind"].to_numpy(), np.bincount(source, minlength=len(network))
    in_wine = np.isin(target, target[kinds[source] == "wine"]) & (network.kinds[target] == COMPOUND)
    arcs = network.arcs.with_columns(to=pl.Series(kinds[target].tolist()), in_wine=in_wine, degree=degree[target])
    # Between ingredients, the highest scores go to oddities that met twice.
    between = pl.col("kind") == "ingr-ingr"
    arcs = arcs.with_columns(score=pl.when(between).then(pl.col("score") * pl.col("degree").log1p()).otherwise("score"))
    arcs = arcs.sort("source", "in_wine", "score", "degree", "target", descending=[False, True, True, False, False])
    return arcs.filter(pl.int_range(pl.len()).over("source", "to") < pl.col("to").replace_strict(_LINKS))
