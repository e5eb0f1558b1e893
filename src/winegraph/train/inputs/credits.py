"""Who made each input, and on what terms. A trained model carries these."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from winegraph.train.inputs.folder import table_name


@dataclass(frozen=True)
class Credit:
    """The makers of a data set, and its terms of use."""

    credit: str
    terms: str


def credit_for(name: str, paths: Sequence[Path]) -> Credit:
    """Of an input's files, by credits.csv. It has a row for the whole input, or one for each table of a collection."""
    with (Path(__file__).parent / "credits.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["input"] == name]
    known = {row["name"]: Credit(row["credit"], row["terms"]) for row in rows}
    if "" in known:
        return known[""]
    own = [
        known.get(table_name(path), Credit(f"{path.name}, from whoever trained the model", "Not stated"))
        for path in paths
    ]
    return Credit("; ".join(each.credit for each in own), ". ".join(dict.fromkeys(each.terms for each in own)))
