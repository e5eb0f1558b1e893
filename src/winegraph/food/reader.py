"""From what a person gives, a dish's name or a recipe, to a `Food`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from winegraph.arguments import check_words
from winegraph.errors import NotUnderstood
from winegraph.food.compose import compose
from winegraph.food.food import Food
from winegraph.food.order import Order
from winegraph.food.pantry import Pantry
from winegraph.food.reading import read_dish
from winegraph.food.tokens import Translator
from winegraph.text import check_length, nearest_names, quoted, words

if TYPE_CHECKING:
    from winegraph.food.recipe import Recipe

_LONGEST_TITLE = 200
_LONGEST_INGREDIENT = 100


@dataclass(frozen=True)
class FoodReader:
    """In both methods, `taste` overrules some of the dish's tastes, and `without` takes ingredients out."""

    pantry: Pantry
    translator: Translator | None = None

    def dish(self, text: str, taste: Mapping[str, float] | None = None, without: Sequence[str] = ()) -> Food:
        check_length(text, "A dish")
        order = read_dish(text, self.pantry, translator=self.translator)
        if not order.plates:
            raise NotUnderstood(f"I know no food in {quoted(text)}.", self._nearest(text, order))
        return self._composed(" ".join(text.split()), order, taste, without)

    def is_food(self, name: str) -> bool:
        """Whether some words are the name of something to eat, as against a drink."""
        row = self.pantry.meaning(words(name) or [""])
        return row is not None and row >= 0 and self.pantry.entries[row]["family"] != "alcohol"

    def recipe(self, recipe: "Recipe", taste: Mapping[str, float] | None = None, without: Sequence[str] = ()) -> Food:
        from winegraph.food.recipe import order_of

        name = recipe.title[:_LONGEST_TITLE] or "Your recipe"
        return self._composed(name, order_of(recipe, self.pantry, self.translator), taste, without)

    def _composed(self, name: str, order: Order, taste: Mapping[str, float] | None, without: Sequence[str]) -> Food:
        check_words("without", without)
        food = compose(name, order.without([self._ingredient(each) for each in without], self.pantry), self.pantry)
        return food if taste is None else replace(food, taste=food.taste.overruled(taste))

    def _nearest(self, text: str, order: Order) -> list[str]:
        return list(dict.fromkeys([*order.alternatives, *nearest_names(text, self.pantry.names)]))

    def _ingredient(self, name: str) -> int:
        row = self.pantry.meaning(words(name[:_LONGEST_INGREDIENT]) or [""])
        if row is None or row < 0:
            raise NotUnderstood(f"I know no ingredient called {quoted(name)}.", nearest_names(name, self.pantry.names))
        return row
