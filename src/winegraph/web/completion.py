"""Finishing a name as it is typed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from winegraph.model import Model, parts_of
from winegraph.text import fold

_MOST = 8
_LAST_FOOD = re.compile(r"(.*(?:[+,;]|\bwith\b|\band\b)\s*)?(.*)", re.DOTALL)


@dataclass(frozen=True)
class Completer:
    model: Model

    def dish(self, text: str) -> list[str]:
        """The whole text if it starts a name, as "fish and ch" does; or else its last food."""
        before, last = _LAST_FOOD.findall(text)[0]
        return _finished(text, self._foods) or [before + name for name in _finished(last, self._foods)]

    def wine(self, text: str) -> list[str]:
        return _finished(text, self._wines)

    @cached_property
    def _foods(self) -> dict[str, str]:
        pantry = parts_of(self.model).pantry
        entries = sorted(pantry.entries, key=lambda entry: (-entry["standing"], len(entry["name"])))
        synonyms = sorted(pantry.food_phrases, key=len)
        return _keyed([*(entry["name"] for entry in entries), *synonyms])

    @cached_property
    def _wines(self) -> dict[str, str]:
        wines, atlas = sorted(self.model.wines, key=lambda wine: -wine.reviews), parts_of(self.model).atlas
        known = (name for wine in wines for name in (wine.grape, *wine.places[:1]))
        places = (place["name"] for place in atlas.places.values())
        return _keyed([*known, *atlas.grapes, *places, *(wine.name for wine in wines)])


def _key(name: str) -> str:
    return " " + " ".join(re.findall(r"\w+", fold(name)))


def _keyed(names: Iterable[str]) -> dict[str, str]:
    keyed: dict[str, str] = {}
    for name in names:
        keyed.setdefault(_key(name), name)
    return keyed


def _finished(text: str, names: dict[str, str]) -> list[str]:
    """Names that start so, then names with a later word that does."""
    start = _key(text)
    found = [key for key in names if start in key] if len(start) > 2 else []
    return [names[key] for key in sorted(found, key=lambda key: not key.startswith(start))[:_MOST]]
