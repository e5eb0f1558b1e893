"""The wines that people know by name alone, from knowledge/famous."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from winegraph import knowledge
from winegraph.knowledge import Row, items
from winegraph.train.names.cuvees import cuvee_of, own_runs
from winegraph.wine.atlas import Atlas
from winegraph.wine.identity import Identity
from winegraph.wine.label import read_label
from winegraph.wine.names import Bottling
from winegraph.wine.words import label_key, label_words, split_label

_SEEN = 16
"""A row counts as so many sightings."""


@dataclass
class Famous:
    spelling: str = ""
    """Empty if the name alone means no wine in particular."""
    bottlings: list[Bottling] = field(default_factory=list)
    """What the name alone means comes first."""


def famous_names(atlas: Atlas) -> dict[str, Famous]:
    """By label key. Where a producer and another's wine share a name, the name alone means the producer."""
    by_producer: defaultdict[str, list[Row]] = defaultdict(list)
    for row in knowledge.famous_rows():
        by_producer[row["producer"]].append(row)
    found: defaultdict[str, Famous] = defaultdict(Famous)
    for producer, rows in by_producer.items():
        rows.sort(key=lambda row: bool(row["name"]))
        means_a_wine = not rows[0]["name"]
        spellings = [producer, *items(rows[0]["synonyms"])] if means_a_wine else [producer]
        bottlings = [_bottling(row, atlas) for row in rows]
        for key, spelling in {label_key(each): each for each in reversed(spellings)}.items():
            if means_a_wine:
                found[key] = Famous(spelling, bottlings + found[key].bottlings)
            else:
                found[key].bottlings += bottlings
        for row, bottling in zip(rows, bottlings, strict=True):
            for name in _own_names(row, bottling, spellings, atlas):
                entry = found[label_key(name)]
                entry.spelling = entry.spelling or name
                entry.bottlings.append(
                    bottling._replace(cuvee=frozenset([*label_words(name), *split_label(name).numbers]))
                )
    return found


def _bottling(row: Row, atlas: Atlas) -> Bottling:
    runs = own_runs(row["name"], label_key(row["producer"]), atlas)
    return Bottling(_wine(row, atlas), _SEEN, True, cuvee_of(row["name"], runs))


def _wine(row: Row, atlas: Atlas) -> Identity:
    if not (reading := read_label(row["wine"], atlas)):
        raise ValueError(f"knowledge/famous gives {row['producer']} the wine {row['wine']!r}, which the atlas lacks.")
    return reading.identity


def _own_names(row: Row, bottling: Bottling, producers: list[str], atlas: Atlas) -> Iterator[str]:
    """The whole names of one wine. Cordon Rouge must be matched whole, or its words would be read as the atlas's."""
    if row["name"]:
        yield from items(row["synonyms"])
    if bottling.cuvee and atlas.phrases_in(row["name"]):
        for producer in producers:
            yield from (f"{producer} {row['name']}", f"{row['name']} {producer}")
