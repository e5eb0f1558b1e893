"""What a model knows of other languages, and of dishes that its pantry lacks."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from winegraph.food.languages.inflection import Lexicon

LANGUAGES = {"fr": "french", "it": "italian", "es": "spanish", "de": "german", "pt": "portuguese"}
"""Each language's code and the name of its table. Where the words fit two equally, the earlier is taken."""

NOUNS = ("food", "form", "cut", "learned")
ROLES = (*NOUNS, "adjective", "style", "of", "flavoured", "joint", "nothing")
"""What a term does in a line, which docs/contributing.md explains."""


class Term(NamedTuple):
    """The meaning of a word or a phrase."""

    english: str
    role: str
    alone: str = ""
    """What a cut means when no animal is named: a gigot is lamb."""
    savoury: str = ""
    """What a form means if it opens a line and is made of something savoury: a crema de calabaza is a soup."""


@dataclass(frozen=True)
class Glossary:
    """Words are stored as `inflection.spelt` gives them."""

    terms: dict[str, dict[str, list[str]]]
    """By language, each word or phrase with the fields of its `Term`."""
    homographs: list[str]
    """Foreign words that are English too, and so are no sign of a language: "bar", "pain", "sale"."""
    dishes: dict[str, str]
    """Dishes learned from lists, each by its name without spaces, with an English description."""

    def term(self, language: str, key: str) -> Term:
        """The meaning of a key of the language's lexicon."""
        return Term(*self.terms[language][key])

    @cached_property
    def lexicons(self) -> dict[str, Lexicon]:
        """For each language, the index that finds its terms in any number and gender."""
        return {language: Lexicon(language, terms) for language, terms in self.terms.items()}

    @cached_property
    def english_too(self) -> frozenset[str]:
        """The homographs, and their plurals."""
        return frozenset(word + ending for word in self.homographs for ending in ("", "s"))
