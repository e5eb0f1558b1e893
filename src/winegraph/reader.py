"""The half of a model that understands: dishes, labels, recipes and people's files."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from winegraph import store
from winegraph.arguments import check_type, check_words
from winegraph.errors import NotUnderstood
from winegraph.food import Course, Food, Order, Pantry, compose, read_dish
from winegraph.lists.lots import Cellar
from winegraph.preferences import Preferences, naming
from winegraph.text import check_length, fold, nearest_names, quoted, words
from winegraph.wine import Atlas, Catalogue, Evidence, Stated, Wine, describe, read_label
from winegraph.wine.note import with_note

if TYPE_CHECKING:
    from winegraph.documents import Source
    from winegraph.lists.headings import Chosen


class Reader:
    """Each part of the model is parsed when it is first needed, and the code for files is imported likewise."""

    def __init__(self, folder: store.Folder, preferences: Preferences) -> None:
        self._folder, self.preferences = folder, preferences
        self._describe = lru_cache(maxsize=8192)(lambda reading: describe(reading, self.atlas, self.evidence))

    def __reduce__(self) -> tuple[type, tuple[store.Folder, Preferences]]:
        """A model goes to another process as its files, without what it has parsed."""
        return type(self), (self._folder, self.preferences)

    def food(self, dish: str, *, taste: Mapping[str, float] | None = None, without: Sequence[str] = ()) -> Food:
        """A dish as people type it. `taste` overrules some of its tastes, and `without` takes ingredients out."""
        check_length(dish, "A dish")
        order = read_dish(dish, self.pantry)
        if not order.plates:
            raise NotUnderstood(f"I know no food in {quoted(dish)}.", nearest_names(dish, self.pantry.names))
        return self._composed(" ".join(dish.split()), order, taste, without)

    def recipe(self, text: str, *, taste: Mapping[str, float] | None = None, without: Sequence[str] = ()) -> Food:
        """From pasted text, or the HTML of a page with schema.org data."""
        from winegraph.food.recipe import order_of
        from winegraph.lists.recipe import read_recipe

        check_type("A recipe", text, str, "text")
        recipe = read_recipe(text)
        return self._composed(recipe.title[:200] or "Your recipe", order_of(recipe, self.pantry), taste, without)

    def wine(self, label: str) -> Wine:
        """A label as people write it."""
        check_length(label, "A wine's label")
        if wine := self._by_name.get(fold(label).strip()) or self._identify(label):
            return wine
        names = [*self.atlas.grapes, *(place["name"] for place in self.atlas.places.values())]
        raise NotUnderstood(f"I know no wine like {quoted(label)}.", nearest_names(label, names))

    def profile(self, text: str) -> Food | Wine:
        """Whichever the text is. Port is a wine before it is an ingredient, and red cabbage is no red wine."""
        food = wine = None
        with suppress(NotUnderstood):
            food = self.food(text)
        with suppress(NotUnderstood):
            wine = self.wine(text)
        doubtful = food and (food.unknown or food.corrections or food.families.get("alcohol", 0) > 0.99)
        if thing := (wine if doubtful and wine and wine.confidence >= 0.3 else food or wine):
            return thing
        names = [*self.pantry.names, *self.atlas.grapes]
        raise NotUnderstood(f"I know no food or wine like {quoted(text)}.", nearest_names(text, names))

    def cellar(self, file: "str | Path | Source", columns: "Chosen | None" = None) -> Cellar:
        """A cellar or a wine list. `columns` overrules the guess, as in {"name": "Wein", "price": 4}."""
        from winegraph.documents import Source
        from winegraph.lists.cellar import read_cellar

        return read_cellar(Source.of(file), self.atlas, cache(self._identify), columns or {})

    def courses(self, file: "str | Path | Source", columns: "Chosen | None" = None) -> list[Course]:
        """The dishes of a menu."""
        from winegraph.documents import Source
        from winegraph.lists.menu import read_menu

        return read_menu(Source.of(file), self.food, columns or {})

    @property
    def wines(self) -> Sequence[Wine]:
        """Those that `pair` chooses from when it is given no cellar."""
        return self.catalogue.shelf.wines

    @property
    def manifest(self) -> Mapping[str, Any]:
        """The settings, and each input's hash, credit and terms."""
        return self._folder.manifest

    @cached_property
    def pantry(self) -> Pantry:
        return self._folder.part("pantry", Pantry)

    @cached_property
    def catalogue(self) -> Catalogue:
        return self._folder.part("catalogue", Catalogue)

    @cached_property
    def atlas(self) -> Atlas:
        return self._folder.part("atlas", Atlas)

    @cached_property
    def evidence(self) -> Evidence:
        return self._folder.part("evidence", Evidence)

    @cached_property
    def _by_name(self) -> dict[str, Wine]:
        return {fold(wine.name): wine for wine in self.wines}

    def _composed(self, name: str, order: Order, taste: Mapping[str, float] | None, without: Sequence[str]) -> Food:
        check_words("without", without)
        rows = [self.pantry.meaning(words(each[:100]) or [""]) for each in without]
        for each, row in zip(without, rows, strict=True):
            if row is None or row < 0:
                raise NotUnderstood(
                    f"I know no ingredient called {quoted(each)}.", nearest_names(each, self.pantry.names)
                )
        left_out = [row for row in rows if row is not None]
        food = compose(name, order.without(left_out), self.pantry)
        return replace(food, taste=food.taste.overruled(taste)) if taste is not None else food

    def _identify(self, label: str, details: str = "", stated: Stated = Stated(), note: str = "") -> Wine | None:
        mine = self.preferences
        if corrected := naming(mine.read_as, label):
            if not (reading := read_label(meant := mine.read_as[max(corrected, key=len)], self.atlas)):
                raise NotUnderstood(f"Your settings read {quoted(label)} as {quoted(meant)}, and I know no such wine.")
        elif not (reading := read_label(f"{label} {details[:300]}", self.atlas, stated)):
            return None
        wine: Wine = self._describe(reading)
        wine = with_note(wine, note, self.evidence) if note else wine
        for name in sorted(naming(mine.tastes, label, wine.name), key=len):
            wine = replace(wine, taste=wine.taste.overruled(mine.tastes[name]))
        return wine
