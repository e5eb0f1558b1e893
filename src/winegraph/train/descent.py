"""What the two kinds of word2vec share: CBOW over the texts, and skip-gram over the graph's walks.

Nothing here is compiled, because Numba's cache would not notice a change to a function from another file.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from winegraph.taste import Array

_LANES = 32
"""The numbers in a row come in multiples of this."""
_FLATTENING = 0.75
"""Word2vec draws a negative in proportion to its count to this power."""


def padded(rows: int, size: int) -> Array:
    """Zeros in rows that fill whole vector registers and start on a cache line. The padding stays zero as it learns."""
    width = -(-size // _LANES) * _LANES
    memory = np.zeros(rows * width + _LANES, np.float32)
    start = -memory.ctypes.data // memory.itemsize % _LANES
    return memory[start : start + rows * width].reshape(rows, width)


def survival(counts: Array, subsampling: float) -> Array:
    """Each item's chance to survive word2vec's subsampling, which thins out the common ones. It may be over 1."""
    if not subsampling:
        return np.ones(len(counts))
    rarity = subsampling * counts.sum() / np.maximum(counts, 1)
    return np.asarray(np.sqrt(rarity) + rarity)


def noise_table(counts: Array, length: int) -> Array:
    """The items' numbers, each as often as that item should be drawn as a negative."""
    total = np.cumsum(counts**_FLATTENING)
    return np.asarray(np.searchsorted(total, (np.arange(length) + 0.5) * total[-1] / length), np.int32)


def learn_in_threads(
    learn: Callable[[Array, np.float32, np.random.Generator], None],
    chunks: Sequence[Array],
    rate: float,
    random: np.random.Generator,
    threads: int,
    advance: Callable[[float], None],
) -> None:
    """Call `learn` on each chunk with a generator of its own, and a learning rate that falls from `rate` to nothing."""
    rates = np.linspace(rate, 0, len(chunks), endpoint=False, dtype=np.float32)
    pool = ThreadPoolExecutor(threads)
    try:
        for _ in pool.map(learn, chunks, rates, random.spawn(len(chunks))):
            advance(1 / len(chunks))
    finally:
        pool.shutdown(cancel_futures=True)
