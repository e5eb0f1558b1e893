"""The lists that the grammar of a dish refers to. They are read when a question is asked."""

from functools import cache

from winegraph import knowledge


@cache
def words_for(meaning: str) -> frozenset[str]:
    """The words of a dish's text that `dish_words.csv` gives this meaning."""
    return frozenset(knowledge.phrases("dish_words", meaning))


@cache
def tags_for(kind: str) -> frozenset[str]:
    """The names, families and groups of the foods that `food_kinds.csv` counts as being of this kind."""
    return frozenset(knowledge.phrases("food_kinds", kind))
