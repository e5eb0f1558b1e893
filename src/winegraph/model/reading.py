"""Reading what people bring: dishes, recipes, labels, cellars and menus."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from winegraph.arguments import check_type
from winegraph.errors import BadInput, NotUnderstood
from winegraph.food import Food
from winegraph.lists.lots import Cellar
from winegraph.model.parts import Parts
from winegraph.preferences import naming
from winegraph.text import check_length, nearest_names, quoted
from winegraph.wine import Wine
from winegraph.wishes.in_dish import split_wishes

if TYPE_CHECKING:
    from winegraph.documents import Source
    from winegraph.documents.source import Files
    from winegraph.lists.courses import Courses
    from winegraph.lists.listed import Listed
    from winegraph.lists.table.headings import Chosen

T = TypeVar("T")


class Reading(Parts):
    """The code for files is imported only when one is read."""

    def food(self, dish: str, *, taste: Mapping[str, float] | None = None, without: Sequence[str] = ()) -> Food:
        """A dish as people type it. `taste` overrules some of its tastes, and `without` takes ingredients out."""
        check_length(dish, "A dish")
        text, wishes, allergies = split_wishes(dish, lambda: self.atlas, self._food_reader.is_food)
        food = self._food_reader.dish(text, taste, without)
        if text == dish:
            return food
        return replace(food, name=" ".join(dish.split()), wishes=wishes, allergies=allergies)

    def recipe(
        self,
        recipe: "str | Mapping[str, Any] | Path | Source",
        *,
        taste: Mapping[str, float] | None = None,
        without: Sequence[str] = (),
    ) -> Food:
        """A recipe: text (plain, Cooklang, HTML or JSON), parsed JSON, or a file. A `str` is never a file's name."""
        from winegraph.documents import Source
        from winegraph.recipes import food_of, read_recipe

        check_type("A recipe", recipe, str | Mapping | Path | Source, "text, a dict or a Path")
        read = read_recipe(Source.of(recipe) if isinstance(recipe, Path) else recipe)
        return food_of(read, self._food_reader, taste, without)

    def wine(self, label: str) -> Wine:
        """A label as people write it, or a wine's `name` or `id`."""
        from winegraph.lists.goods import by_name

        check_length(label, "A wine's label")
        if not naming(self.preferences.read_as, label) and (other := by_name(label, self.atlas, listed_as_wine=False)):
            raise NotUnderstood(f"{quoted(label)} is not a wine: it reads as {other}.")
        return self._wine_reader.label(label)

    def profile(self, text: str) -> Food | Wine:
        """Whichever the text is. Port is a wine before it is an ingredient, and red cabbage is no red wine."""
        food, wine = attempt(self.food, text), attempt(self.wine, text)
        if food and wine:
            doubtful = food.unknown or food.corrections or food.families.get("alcohol", 0) > 0.99
            return wine if doubtful and wine.match != "colour only" else food
        if thing := food or wine:
            return thing
        names = [*self.pantry.names, *self.atlas.grapes]
        raise NotUnderstood(f"I know no food or wine like {quoted(text)}.", nearest_names(text, names))

    def cellar(
        self,
        file: "Files | Sequence[Listed]",
        columns: "Chosen | None" = None,
        corrections: Mapping[str, str] | None = None,
    ) -> Cellar:
        """A cellar or a wine list. `columns` overrules the guess, as in {"name": "Wein", "price": 4}.

        Several files are one list. In their place it takes labels, each perhaps with a price:
        ["Barolo", ("Chablis", "£30")]. Texts are files only if every one is the path of a file.
        `corrections` says what wine some labels are, skipped ones too, or with "" leaves their rows out.
        """
        from winegraph.documents import Source
        from winegraph.documents.source import are_files
        from winegraph.lists.bottles import LotMaker
        from winegraph.lists.cellar import read_cellar
        from winegraph.lists.corrections import Corrections
        from winegraph.lists.listed import read_labels

        check_type("columns", columns, Mapping | None, "a dictionary of roles and columns")
        check_type("corrections", corrections, Mapping | None, "a dictionary of labels and wines")
        told = Corrections(corrections or {}, self._wine_reader)
        maker = LotMaker(self._wine_reader, told)
        if isinstance(file, Sequence) and not isinstance(file, str) and not are_files(file):
            if columns:
                raise BadInput("A list of labels has no columns.")
            return told.applied(read_labels(cast("Sequence[Listed]", file), maker))
        return told.applied(read_cellar(Source.all_of(cast("Files", file)), columns or {}, maker))

    def courses(self, file: "Files", columns: "Chosen | None" = None) -> "Courses":
        """The dishes of a menu, in one file or several."""
        from winegraph.documents import Source
        from winegraph.lists.menu import read_menu

        check_type("columns", columns, Mapping | None, "a dictionary of roles and columns")
        return read_menu(Source.all_of(file), self.food, columns or {})

    def _food(self, dish: str | Food) -> Food:
        return dish if isinstance(dish, Food) else self.food(dish)

    def _wine(self, wine: str | Wine) -> Wine:
        return wine if isinstance(wine, Wine) else self.wine(wine)


def attempt(read: Callable[[str], T], text: str) -> T | None:
    """What the text is read as, or None if it is not understood."""
    with suppress(NotUnderstood):
        return read(text)
    return None


def understood(read: Callable[[str], T], texts: Sequence[str]) -> dict[int, T]:
    """By position, what each text is read as, if it can be."""
    found = {text: attempt(read, text) for text in set(texts)}
    return {position: thing for position, text in enumerate(texts) if (thing := found[text]) is not None}
