"""Converting Open Food Facts' taxonomies to the layout that training reads."""

import json
from pathlib import Path

import polars as pl

from winegraph.errors import BadInput
from winegraph.tables import opened


def food_names(*taxonomies: Path) -> bytes:
    """A row for each language of each entry that has an English name in Open Food Facts' taxonomies."""
    rows = []
    for path in taxonomies:
        with opened(path) as stream:
            try:
                for entry in json.load(stream).values():
                    names, synonyms = entry.get("name", {}), entry.get("synonyms", {})
                    if "en" in names:
                        rows += [(code, names["en"], names[code], "|".join(synonyms.get(code, []))) for code in names]
            except (AttributeError, TypeError, ValueError) as error:
                raise BadInput(f"{path} is not one of Open Food Facts' taxonomies.") from error
    return pl.DataFrame(rows, ["language", "english", "name", "synonyms"], orient="row").write_csv().encode()
