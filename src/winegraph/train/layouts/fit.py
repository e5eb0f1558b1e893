"""Fitting the table `layout_weights` to invented documents."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path

from winegraph import knowledge
from winegraph.documents import Source
from winegraph.lists.files import sheets_in
from winegraph.lists.layout.dishes import MenuWords
from winegraph.lists.layout.entries import TAGS, clues_and_small_print, possible_runs
from winegraph.lists.layout.labels import WineWords
from winegraph.tagging import Weights
from winegraph.train.layouts.inventing import Invented
from winegraph.train.layouts.truth import agreeing, owners
from winegraph.train.tagger import Example, Examples
from winegraph.wine.atlas import Atlas

_PENALTY = 3.0
_MOST_UNKNOWN = 0.1  # the share of a document's lines that were garbled before they came to the tagger


def fitted_weights(documents: Iterable[Invented], atlas: Atlas) -> Weights:
    return Examples(examples(documents, atlas)).fitted(_PENALTY)


def examples(documents: Iterable[Invented], atlas: Atlas) -> Iterator[Example]:
    """Each document is read as a user's would be, as far as its lines' clues."""
    unweighted, wine_words = Weights({tag: {} for tag in TAGS}), WineWords(atlas)
    for document in documents:
        for sheet in sheets_in(Source(document.name, document.data), {}):
            lines, _ = clues_and_small_print(sheet.as_lines(), MenuWords() if document.is_menu else wine_words)
            owned = owners(lines, document.parts)
            if owned.count(None) < _MOST_UNKNOWN * len(owned):
                runs = list(possible_runs(lines, unweighted))
                yield Example(len(lines), runs, agreeing(runs, owned, document.parts))


def write_weights(weights: Weights, path: Path) -> None:
    """The table, with these weights and the meanings that it has."""
    rows = knowledge.table("layout_weights")
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        for row in rows:
            found = {tag: weights[tag].get(row["feature"]) for tag in TAGS}
            writer.writerow(row | {tag: "" if each is None else f"{each:.2f}" for tag, each in found.items()})
