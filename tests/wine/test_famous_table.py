"""The tables of wines and other drinks that people know by name are well formed."""

import re
from collections import Counter

import pytest

from winegraph import knowledge
from winegraph.wine.words import label_key

TABLES = {path.stem: knowledge.table(f"famous/{path.stem}") for path in (knowledge.FOLDER / "famous").glob("*.csv")}
WINES = [row for rows in TABLES.values() for row in rows]


def key_of(name):
    """A name's label key with its numbers, which alone tell Bin 389 from Bin 707."""
    return " ".join([label_key(name), *re.findall(r"\d+", name)]).strip()


def ways_to_name(row):
    """The keys of a wine's whole name and of its synonyms."""
    names = [f"{row['producer']} {row['name']}", *knowledge.items(row["synonyms"])]
    return {key_of(name) for name in names}


def repeated(keys):
    return [key for key, count in Counter(keys).items() if count > 1]


@pytest.mark.parametrize("table", sorted(TABLES))
def test_rows_are_well_formed(table):
    assert TABLES[table]
    for row in TABLES[table]:
        assert list(row) == ["producer", "name", "synonyms", "wine", "sold"], row
        assert all(cell == cell.strip() for cell in row.values()), row
        assert row["producer"], row
        assert row["wine"], row
        assert row["sold"] in ("0", "1", "2"), row
        assert "" not in ways_to_name(row), row


def test_a_name_means_one_wine():
    assert repeated(key for row in WINES for key in ways_to_name(row)) == []


def test_every_producer_alone_means_a_wine():
    assert {row["producer"] for row in WINES} == {row["producer"] for row in WINES if not row["name"]}


def test_other_drinks_are_named_once_and_are_no_wines():
    drinks = knowledge.table("other_drinks")
    keys = [key_of(row["name"]) for row in drinks]
    assert repeated(keys) == []
    assert set(keys).isdisjoint(key for row in WINES for key in ways_to_name(row))
    assert {row["kind"] for row in drinks} <= {row["kind"] for row in knowledge.table("not_wine")}


def test_appellations_name_known_grapes_and_regions():
    grapes = {row["name"] for row in knowledge.table("grapes")}
    appellations = knowledge.table("appellations")
    places = [(row["name"], row["country"]) for row in appellations]
    assert repeated(places) == []
    for row in appellations:
        assert {row["red"], row["white"]} <= {"", *grapes}, row
        assert not row["region"] or (row["region"], row["country"]) in places, row
