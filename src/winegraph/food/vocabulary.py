"""The lists that the grammar of a dish refers to. They are read when a question is asked."""

from functools import cache

from winegraph import knowledge


def words_for(meaning: str) -> frozenset[str]:
    """The words of a dish's text that `dish_words.csv` gives this meaning."""
    return _lists("dish_words")[meaning]


def tags_for(kind: str) -> frozenset[str]:
    """The names, families and groups of the foods that `food_kinds.csv` counts as being of this kind."""
    return _lists("food_kinds")[kind]


@cache
def _lists(table: str) -> dict[str, frozenset[str]]:
    return {row["meaning"]: frozenset(knowledge.items(row["phrases"])) for row in knowledge.table(table)}
