"""The tables of foods, checked without a trained model."""

from collections import Counter

import pytest

from winegraph import knowledge
from winegraph.taste import TASTES
from winegraph.text import words
from winegraph.train.pantry import known_pantry

INGREDIENTS, DISHES = knowledge.table("ingredients"), knowledge.table("dishes")


@pytest.mark.parametrize("rows", [INGREDIENTS, DISHES], ids=["ingredients", "dishes"])
def test_no_phrase_stands_twice_in_a_table(rows):
    phrases = Counter(" ".join(words(name)) for row in rows for name in knowledge.names(row))
    assert [phrase for phrase, count in phrases.items() if count > 1] == []


def test_every_name_is_matched_whole():
    pantry = known_pantry()
    for row in INGREDIENTS + DISHES:
        for name in knowledge.names(row):
            assert len(list(pantry.matches(words(name)))) == 1, name


def test_tastes_methods_and_cuisines_are_on_their_scales_and_lists():
    cuisines = {row["cuisine"] for row in DISHES if row["kind"] == "cuisine"}
    methods = {row["name"] for row in knowledge.table("modifiers") if row["role"] == "method"}
    for row in INGREDIENTS + DISHES:
        assert all(0 <= int(row[taste]) <= 100 for taste in TASTES), row["name"]
        assert row["cuisine"] in {"", *cuisines} and row.get("method", "") in {"", *methods}, row["name"]


def test_kinds_and_senses_refer_to_foods_that_there_are():
    pantry = known_pantry()
    tags = {tag for row, entry in enumerate(pantry.entries) for tag in (*pantry.tags(row), entry["kind"])}
    for row in knowledge.table("food_kinds"):
        assert set(knowledge.items(row["phrases"])) <= tags, row["meaning"]
    for row in knowledge.table("dish_senses"):
        sense = pantry.sense(row)
        assert {*sense["beside"], *sense["unless"]} <= tags
        assert (sense["becomes"] is not None) == bool(row["becomes"])  # With none, the food is only a name for a cut.
