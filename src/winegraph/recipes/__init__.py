"""A recipe, however it is kept: as text, Cooklang, a web page, JSON, or an app's export."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from winegraph.documents.source import Source, is_html
from winegraph.errors import BadInput
from winegraph.food import Food
from winegraph.food.reader import FoodReader
from winegraph.recipes.archive import unpacked
from winegraph.recipes.cooklang import is_cooklang, read_cooklang
from winegraph.recipes.measuring import starts_with_amount
from winegraph.recipes.page import read_page
from winegraph.recipes.plate import order_of
from winegraph.recipes.recipe import Recipe
from winegraph.recipes.records import read_record
from winegraph.recipes.text import read_text
from winegraph.text import check_length
from winegraph.text.normalise import MAX_TEXT

MAX_PAGE = 5_000_000
MAX_PASTED = 50_000

_LONGEST_TITLE = 200
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]|\s*\[\s*\]')
_FEWEST_AMOUNTS = 2
"""Text with fewer is no recipe, unless the user says so: it may be a dish, or a server's "Please accept cookies"."""


def read_recipe(recipe: str | Mapping[str, Any] | Source) -> Recipe:
    """The kind is told from the contents. A `Source` that was fetched has its address for a name."""
    if isinstance(recipe, Source):
        return _file(recipe)
    if isinstance(recipe, Mapping):
        return read_record(recipe)
    return _any_text(recipe.removeprefix("\ufeff"))


def food_of(
    recipe: Recipe, reader: FoodReader, taste: Mapping[str, float] | None = None, without: Sequence[str] = ()
) -> Food:
    """The food that a recipe makes. `taste` overrules some of its tastes, and `without` takes ingredients out."""
    name = recipe.title[:_LONGEST_TITLE] or "Your recipe"
    return reader.cook(name, order_of(recipe, reader.pantry, reader.translator), taste, without)


def is_recipe(text: str) -> bool:
    """Whether a text is a recipe, and not a dish's name with perhaps its description and weight."""
    if _JSON.match(text) or _is_page(text) or len(text) > MAX_TEXT or is_cooklang(text):
        return True
    lines = read_text(text).ingredients
    amounts = sum(map(starts_with_amount, lines))
    return amounts > _FEWEST_AMOUNTS or (amounts == _FEWEST_AMOUNTS and "\n" in text.strip())


def _file(source: Source) -> Recipe:
    text = unpacked(source).text()
    if not source.name.lower().startswith(("http://", "https://")):
        recipe = _any_text(text)
        if not recipe.title and source.name.endswith(".cook"):  # Cooklang names a recipe by its file.
            return replace(recipe, title=PurePath(source.name).stem)
        return recipe
    recipe = _any_text(text, source.name)
    is_plain = not (_is_page(text) or _JSON.match(text))
    if is_plain and sum(map(starts_with_amount, recipe.ingredients)) < _FEWEST_AMOUNTS:
        raise BadInput(f"{source.name} did not answer with a recipe. Paste the recipe's text into a file.")
    return recipe


def _any_text(text: str, address: str = "") -> Recipe:
    if _JSON.match(text):
        return read_record(_parsed(text))
    if _is_page(text):
        check_length(text, "A recipe's page", MAX_PAGE)
        return read_page(text, address)
    check_length(text, "A recipe", MAX_PASTED)
    if re.fullmatch(r"\s*https?://\S+\s*", text):
        raise BadInput("That is an address. Paste the recipe itself, or give the address to `winegraph pair --recipe`.")
    return read_cooklang(text) if is_cooklang(text) else read_text(text)


def _is_page(text: str) -> bool:
    return is_html(text) or re.match(r"\s*<[a-zA-Z]", text) is not None


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"That recipe looks like JSON, but cannot be read as JSON: {error}.") from None
