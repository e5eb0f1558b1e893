"""The words that tell one of a producer's wines from the others."""

from winegraph.wine.atlas import Atlas
from winegraph.wine.words import label_words, split_label

_LONGEST_CUVEE = 4
"""In words."""


def own_runs(name: str, producer: str, atlas: Atlas) -> list[list[str]]:
    """The stretches of a wine's name that are neither the atlas's nor its producer's."""
    words, own = label_words(name), set(producer.split())
    taken = {at for phrase in atlas.phrases_among(words) for at in range(phrase.start, phrase.stop)}
    runs: list[list[str]] = [[]]
    for at, word in enumerate(words):
        if at in taken or word in own or len(word) == 1:
            runs.append([])
        else:
            runs[-1].append(word)
    return [run for run in runs if run]


def cuvee_of(name: str, runs: list[list[str]]) -> frozenset[str]:
    """The first words of a name's own runs, and its number."""
    words = [word for run in runs for word in run]
    return frozenset([*words[:_LONGEST_CUVEE], *split_label(name).numbers[:1]])
