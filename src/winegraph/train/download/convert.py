"""Turn each optional original into the layout that `inputs` reads.

A converter takes the originals' paths and returns the new file's bytes. It raises BadInput, or one of DAMAGED, for
an original that is not what it should be.
"""

import base64
import csv
import gzip
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from winegraph.errors import BadInput
from winegraph.tables import left_out, opened
from winegraph.train.inputs import read_nodes
from winegraph.train.inputs.flavorgraph import FINGERPRINT_BITS
from winegraph.train.inputs.foods import NUTRIENTS
from winegraph.train.inputs.numbers import identifiers, numbers
from winegraph.train.inputs.table import keep, read_table

DAMAGED = (ValueError, LookupError, TypeError, EOFError, csv.Error, zipfile.BadZipFile, zlib.error)
LARGEST_DOCUMENT = 50_000_000  # bytes; a recipe or a FlavorDB entity is far smaller

USDA_NUMBERS = {
    "255": "water",
    "208": "energy",
    "203": "protein",
    "204": "fat",
    "205": "carbohydrate",
    "291": "fibre",
    "269": "sugar",
    "307": "sodium",
    "401": "vitamin_c",
}
PANEL_MEANS = {"sweet": "m_sweet", "acid": "m_sour", "salt": "m_salt", "fat": "m_fat", "bitter": "m_bitter"}
WINE_ENTITIES = {32, 34, 35, 38, 39, 40, 42, 43, 45, 182, 459, 764, 765}  # FlavorDB's wines and grapes


def recipes(archive: Path) -> bytes:
    """A file for each recipe becomes a line for each."""
    lines = "".join(json.dumps(recipe) + "\n" for recipe in _documents(archive, r"index/.*\.json"))
    return gzip.compress(lines.encode(), compresslevel=6, mtime=0)


def nutrients(descriptions: Path, amounts: Path) -> bytes:
    """A row for each food and nutrient becomes a row for each food."""
    foods = {row[0]: {"NDB_No": row[0], "Long_Desc": row[2]} for row in _usda_rows(descriptions)}
    measured = set()
    for food, number, amount, *_ in _usda_rows(amounts):
        measured.add(food)
        if food in foods and number in USDA_NUMBERS:
            foods[food][NUTRIENTS[USDA_NUMBERS[number]]] = amount
    # These files have no checksum, so a copy that was cut short shows only as a mismatch with the other.
    if not foods or len(measured ^ foods.keys()) > len(foods) / 100:
        raise BadInput(f"{descriptions} and {amounts} do not list the same foods: one is truncated or is not USDA's.")
    left_out(amounts, len(measured - foods.keys()), "for foods with no description")
    schema = dict.fromkeys(["NDB_No", "Long_Desc", *NUTRIENTS.values()], pl.String)
    return _csv(pl.DataFrame(list(foods.values()), schema=schema))


def panel(database: Path) -> bytes:
    """Mean ratings out of 100 become 0 to 1, averaged over the brands of a food."""
    table = read_table(database, ["Product_description_EN", *PANEL_MEANS.values()])
    ratings = {taste: numbers(table, mean, database) / 100 for taste, mean in PANEL_MEANS.items()}
    table = table.select(food="Product_description_EN", **ratings)
    rated = (pl.col("food") != "") & pl.all_horizontal(pl.all().is_not_null())
    table = keep(table, rated, database, "with no English name or a missing rating")
    return _csv(table.group_by("food").agg(pl.all().mean().round(4)).sort("food"))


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
    return _csv(pl.DataFrame(rows, ["language", "english", "name", "synonyms"], orient="row"))


def fingerprints(answers: Path, nodes: Path) -> bytes:
    """PubChem's base64 becomes a string of bits for each compound node."""
    table = read_table(answers, ["CID", "Fingerprint2D"])
    table = table.filter(pl.col("CID") != "CID", pl.col("Fingerprint2D") != "")  # each batch brings its own header
    bits = pl.Series([_bits(text) for text in table["Fingerprint2D"]], dtype=pl.String)
    known = pl.DataFrame({"cid": identifiers(table, "CID", answers), "bits": bits}).unique("cid", keep="first")
    table = compounds(nodes).join(known, on="cid", how="left", maintain_order="left")
    return _csv(keep(table, pl.col("bits").is_not_null(), nodes, "for compounds with no fingerprint in PubChem"))


def flavour_words(archive: Path, nodes: Path) -> bytes:
    """FlavorDB's flavour profile of each compound node."""
    profiles = _molecules(archive).unique("cid", keep="first").select("cid", "flavor_profile")
    return _csv(compounds(nodes).join(profiles, on="cid", how="left", maintain_order="left"))


def wine_compounds(archive: Path, nodes: Path) -> bytes:
    """The compounds that FlavorDB lists for wines and grapes, with their nodes."""
    wines = _molecules(archive).filter(pl.col("flavordb_entity_id").is_in(WINE_ENTITIES))
    return _csv(wines.join(compounds(nodes), on="cid", how="left", maintain_order="left_right"))


def compounds(nodes: Path) -> pl.DataFrame:
    """node_id and cid of each node that PubChem knows."""
    return read_nodes([nodes]).drop_nulls("cid").select("node_id", "cid")


def _csv(table: pl.DataFrame) -> bytes:
    return table.write_csv().encode()


def _bits(text: str) -> str:
    data = base64.b64decode(text, validate=True)
    if int.from_bytes(data[:4]) != FINGERPRINT_BITS:
        raise ValueError(f"a fingerprint is not {FINGERPRINT_BITS} bits long")
    return "".join(f"{byte:08b}" for byte in data[4:])[:FINGERPRINT_BITS]


def _usda_rows(path: Path) -> Iterator[list[str]]:
    with opened(path) as stream:
        rows = csv.reader((line.decode("latin-1") for line in stream), delimiter="^", quotechar="~")
        # Blank lines and DOS's end-of-file mark have one cell at most.
        yield from (row for row in rows if len(row) > 1)


def _molecules(archive: Path) -> pl.DataFrame:
    rows = [
        (entity["entity_id"], entity["entity_alias_readable"], m["pubchem_id"], m["common_name"], m["flavor_profile"])
        for entity in _documents(archive, r"data/flavordb/\d+\.json")
        for m in entity["molecules"]
    ]
    schema = {"flavordb_entity_id": int, "entity": str, "cid": int, "compound": str, "flavor_profile": str}
    return pl.DataFrame(rows, schema=schema, orient="row", strict=False)


def _documents(archive: Path, pattern: str) -> Iterator[Any]:
    """The JSON files of a GitHub archive, read in place: no member's name ever becomes a path."""
    with zipfile.ZipFile(archive) as members:
        names = sorted(name for name in members.namelist() if re.fullmatch(f"(?:[^/]+/)?{pattern}", name))
        if not names:
            raise BadInput(f"{archive} does not hold the expected JSON files.")
        unreadable = 0
        for name in names:
            if members.getinfo(name).file_size > LARGEST_DOCUMENT:
                raise BadInput(f"{archive} holds a file of more than {LARGEST_DOCUMENT:,} bytes, {name}.")
            try:
                yield json.loads(members.read(name))
            except ValueError:
                unreadable += 1
    left_out(archive, unreadable, "whose file is not JSON")
