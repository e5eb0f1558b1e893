"""The tables of wines and other drinks that people know by name are well formed."""

from collections import Counter

import pytest

from winegraph import knowledge
from winegraph.wine.atlas import label_key

TABLES = {path.stem: knowledge.table(f"famous/{path.stem}") for path in (knowledge.FOLDER / "famous").glob("*.csv")}
WINES = [row for rows in TABLES.values() for row in rows]


def ways_to_name(row):
    """The label keys of a wine's whole name and of its synonyms."""
    names = [f"{row['producer']} {row['name']}", *knowledge.items(row["synonyms"])]
    return {label_key(name) for name in names}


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
