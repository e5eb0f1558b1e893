"""The glossary: the tables of knowledge/glossary, and the names and dishes that public lists add to them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import polars as pl

from winegraph import knowledge
from winegraph.food import Pantry
from winegraph.food.languages import Glossary, Translator
from winegraph.food.languages.glossary import LANGUAGES
from winegraph.food.languages.inflection import spelt
from winegraph.food.languages.phrases import Cutter
from winegraph.food.pantry import PROTEINS, Entry
from winegraph.food.tokens import dish_words, line_of
from winegraph.food.vocabulary import tags_for
from winegraph.text import STOP_WORDS, listed, words
from winegraph.train.inputs import Paths
from winegraph.train.inputs.names import read_dish_lists, read_food_names

_AFTER_NAME = re.compile(r"\(| - | Recipe")
_SHORTEST_NAME = 5
"""In letters. A shorter name is too often another word."""
_LONGEST_NAME = 4
"""In words."""
_USUAL = 0.5
"""The share of a dish's versions that must have an ingredient."""
_TELLING = 0.3
"""A less prominent ingredient is a seasoning, and says little about a dish."""
_MAX_INGREDIENTS = 4
_SWEETENERS = frozenset({"sugar", "sweets"})
_VAGUE = frozenset({"meat", "fish", "vegetable", "fruit"})
_UNTOLD = frozenset({"drink", "staple"})

Versions = dict[str, list[list[int]]]
"""Each dish's name, with the pantry's rows for the foods of each version of it."""


def known_glossary() -> Glossary:
    """As the tables give it, with nothing learned."""
    terms = {
        language: {
            _key(row["words"], language): [row["english"], row["role"], row["alone"], row["savoury"]]
            for row in knowledge.table(f"glossary/{name}")
        }
        for language, name in LANGUAGES.items()
    }
    return Glossary(terms, [row["word"] for row in knowledge.table("glossary/homographs")], {})


def learn_glossary(pantry: Pantry, food_names: Paths, dish_lists: Paths) -> Glossary:
    """The tables, and whatever the lists have that neither they nor the pantry can read."""
    glossary = known_glossary()
    lists = read_dish_lists(dish_lists)
    names = pl.concat([read_food_names(food_names), _dish_names(lists)]).filter(pl.col("language").is_in(LANGUAGES))
    glossary = replace(glossary, terms=_with_names(names, _Reader(glossary, pantry)))
    reader = _Reader(glossary, pantry)
    return replace(glossary, dishes=_described(_versions(lists, reader), reader))


class _Reader:
    """Reads names and ingredients by the glossary so far."""

    def __init__(self, glossary: Glossary, pantry: Pantry) -> None:
        self.glossary, self.pantry = glossary, pantry
        self.cutter, self._translator = Cutter(glossary, pantry), Translator(glossary, pantry)
        self.foods = cache(self._foods)

    def _foods(self, text: str, language: str = "en") -> list[int]:
        """The rows of the foods that a text names, in its order."""
        return self.pantry.foods_in(text if language == "en" else self._english(text))

    def _english(self, text: str) -> str:
        renderings = self._translator(line_of(dish_words(text)))
        return next((each.english for each in renderings if not each.doubt.corrections), text)

    def understands(self, english: str) -> bool:
        """Whether the pantry knows every word, and one food at least."""
        spelling = words(english)
        unknown = [spelling[start] for start, _, meaning in self.pantry.matches(spelling) if not meaning]
        return STOP_WORDS.issuperset(unknown) and bool(self.foods(english))

    def is_new(self, name: str) -> bool:
        """Whether a name is short, and has a word that is not ordinary English and that no language knows."""
        spelling = words(name)
        if len(spelling) > _LONGEST_NAME or len(_joined(name)) < _SHORTEST_NAME:
            return False
        unknown = {word for word in spelling if not self.cutter.is_ordinary(word)}
        for language in LANGUAGES:
            if unknown:
                unknown &= {phrase.source for phrase in self.cutter.cut(spelling, language) if phrase.is_unknown}
        return bool(unknown)


def _dish_names(lists: pl.DataFrame) -> pl.DataFrame:
    """language, name, english: for the dishes that share an `id` with an English one."""
    named = lists.filter(pl.col("id") != "")
    english = named.filter(pl.col("language") == "en").select("id", english="dish")
    return named.join(english, on="id", maintain_order="left").select("language", name="dish", english="english")


def _with_names(names: pl.DataFrame, reader: _Reader) -> dict[str, dict[str, list[str]]]:
    """The terms, with each new name of a food under the shortest of its English names that the pantry understands."""
    terms = {language: dict(known) for language, known in reader.glossary.terms.items()}
    for language, name, english in sorted(names.iter_rows(), key=lambda row: (len(row[2]), row)):
        is_plain = not any(letter.isdigit() for letter in name)
        if is_plain and reader.understands(english) and reader.is_new(name):
            terms[language].setdefault(_key(name, language), [" ".join(words(english)), "learned"])
    return terms


def _versions(table: pl.DataFrame, reader: _Reader) -> Versions:
    """A dish with an `id` has the ingredients of its English row, in whatever language it is named."""
    table = table.filter(pl.col("language").is_in(["en", *LANGUAGES]))
    in_english = dict(table.filter(pl.col("language") == "en", pl.col("id") != "").select("id", "ingredients").rows())
    versions: Versions = defaultdict(list)
    for row in table.iter_rows(named=True):
        name, language, ingredients = _AFTER_NAME.split(row["dish"])[0], row["language"], row["ingredients"]
        if row["id"] in in_english:
            language, ingredients = "en", in_english[row["id"]]
        if not reader.is_new(name):
            continue
        foods = [*reader.foods(row["finer_kind"]), *reader.foods(row["description"].partition(".")[0])]
        for line in ingredients.split(","):
            foods += reader.foods(line.strip(), language)[:1]
        if row["course"] == "dessert":
            foods += reader.foods("sugar")
        versions[_joined(name)].append(list(dict.fromkeys(foods)))
    return versions


def _described(versions: Versions, reader: _Reader) -> dict[str, str]:
    descriptions = {name: _description(list(_usual(each)), reader.pantry) for name, each in versions.items()}
    return {name: description for name, description in descriptions.items() if description}


def _usual(versions: list[list[int]]) -> Iterator[int]:
    counts = Counter(row for version in versions for row in version)
    return (row for row, count in counts.items() if count >= _USUAL * len(versions))


def _description(rows: list[int], pantry: Pantry) -> str:
    """Such as "beef soup with tomato and chilli". It is empty if the foods say too little."""
    entries = [pantry.entries[row] for row in rows]
    groups = {entry["group"] for entry in entries}
    forms = [entry["name"] for entry in entries if entry["kind"] in ("form", "dessert")][:1]
    foods = [
        entry
        for entry in entries
        if entry["kind"] == "ingredient" and entry["group"] not in _UNTOLD and entry["prominence"] >= _TELLING
    ]
    foods.sort(key=lambda entry: -entry["prominence"])
    names = _one_of_each_kind(foods)[:_MAX_INGREDIENTS]
    if groups & _SWEETENERS and not groups & tags_for("savoury"):
        lead, others = "dessert", names
    elif len(names) + len(forms) > 1 or groups & PROTEINS:
        lead, others = " ".join([*names[:1], *forms]), names[1:]
    else:
        return ""
    if any(entry["family"] == "chilli" for entry in entries):
        others = list(dict.fromkeys([*others, "chilli"]))
    return f"{lead} with {listed(others)}" if others else lead


def _one_of_each_kind(foods: list[Entry]) -> list[str]:
    """The first name in each family, and no "meat" beside the beef."""
    firsts = {entry["family"]: entry["name"] for entry in reversed(foods)}
    names = [entry["name"] for entry in foods if firsts[entry["family"]] == entry["name"]]
    return names[:1] + [name for name in names[1:] if name not in _VAGUE]


def _key(name: str, language: str) -> str:
    return " ".join(spelt(word, language) for word in words(name))


def _joined(name: str) -> str:
    return "".join(words(name))
