"""Bringing the parts of an older model up to today's layout as they are read. The files are never changed."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from winegraph.store.layout import FORMAT
from winegraph.text import slug

Fields = dict[str, Any]

_FORMAT_1 = Path(__file__).parent / "format_1.json"
"""The traits and numbers that the score of a format 1 model rests on, which were in the code that wrote it."""
_FORMAT_1_PRINCIPLES = Path(__file__).parent / "format_1_principles.json"
"""Today's name for each principle that format 1 came with, by its two conditions. A name leads to the wording."""


def migrated(part: str, fields: Fields, written_as: int) -> Fields:
    """The fields of a part in today's format."""
    for old in range(written_as, FORMAT):
        if step := _STEPS[old].get(part):
            fields = step(fields)
    return fields


def _catalogue_with_ids(fields: Fields) -> Fields:
    return fields | {"rows": [row | {"id": slug(row["name"])} for row in fields["rows"]]}


def _evidence_with_prior_weight(fields: Fields) -> Fields:
    return fields | {"prior_weight": 1.0 if fields["calibrated"] else 0.0}


def _pantry_with_anchors_only_if_used(fields: Fields) -> Fields:
    """Format 1 gave every pantry the paper's anchors, and a calibrated one never used them."""
    return fields | {"anchors": np.zeros(0), "extremes": []} if fields["calibrated"] else fields


def _sommelier_with_traits(fields: Fields) -> Fields:
    names = json.loads(_FORMAT_1_PRINCIPLES.read_bytes())
    principles = [_principle(row, names) for row in fields["principles"]]
    traits: Fields = json.loads(_FORMAT_1.read_bytes())
    no_graph = {"graph_foods": [], "food_vectors": np.zeros((0, 0)), "wine_vectors": np.zeros((0, 0))}
    return fields | traits | no_graph | {"principles": principles, "catalogue_table": np.zeros(0)}


def _principle(row: Fields, names: dict[str, str]) -> Fields:
    """Format 1 wrote a gap in a taste as that taste and "less" or "more", and allowed 0.08 for free."""
    conditions = f"{row['food']}, with {row['wine']}"
    row = row | {"name": names.get(conditions, conditions)}
    if row["wine"] not in ("less", "more"):
        return row | {"food": _condition(row["food"]), "wine": _condition(row["wine"]), "both": ""}
    food, wine = f"food.{row['food']}", "wine.body" if row["food"] == "weight" else f"wine.{row['food']}"
    gap = f"{food} - {wine}" if row["wine"] == "less" else f"{wine} - {food}"
    return row | {"food": "", "wine": "", "both": f"ramp({gap}, 0.08, 1.08)"}


def _condition(formula: str) -> str:
    """Format 1's `a | b & !c d` is `(a or b) and not c_d`."""
    groups = formula.split("&")
    choices = []
    for group in groups:
        traits = [re.sub(r"[^\w!]", "_", trait.strip()).replace("!", "not ") for trait in group.split("|")]
        choices.append(f"({' or '.join(traits)})" if len(traits) > 1 and len(groups) > 1 else " or ".join(traits))
    return " and ".join(choices)


_STEPS: dict[int, dict[str, Callable[[Fields], Fields]]] = {
    1: {
        "evidence": _evidence_with_prior_weight,
        "pantry": _pantry_with_anchors_only_if_used,
        "catalogue": _catalogue_with_ids,
        "sommelier": _sommelier_with_traits,
    },
    2: {},  # Format 3 has the same fields, and compresses its files.
}
"""From each format to the next, by part."""
