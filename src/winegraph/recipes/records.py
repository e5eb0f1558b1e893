"""A recipe as JSON: schema.org's, and that of Mealie, Tandoor and Paprika."""

import html
import re
from collections.abc import Iterator, Mapping
from typing import Any

from winegraph.arguments import LARGEST
from winegraph.errors import BadInput
from winegraph.recipes.recipe import Recipe
from winegraph.recipes.text import is_part_heading, split_list

_INGREDIENTS = ("recipeIngredient", "recipe_ingredient", "ingredients")
_DIRECTIONS = ("recipeInstructions", "recipe_instructions", "directions", "instructions", "steps")
_STEP = ("text", "instruction", "itemListElement")
_HOLDERS = ("@graph", "mainEntity", "recipe", "recipes", "items", "results")
_DEEPEST = 12
_LONGEST_TEXT = 50_000
_BREAK = re.compile(r"<(?:br|/li|/p)\b[^<>]*>")
_TAG = re.compile(r"</?[a-z][^<>]*>")


def read_record(data: Any) -> Recipe:
    """The one recipe in some parsed JSON."""
    records = list(_records(data))
    if len(records) > 1:
        raise BadInput(f"That JSON holds {len(records):,} recipes. Give one at a time.")
    texts = [text for record in records for text in _ingredients(record) if text]
    lines = [line.strip() for text in texts for line in text.splitlines() if line.strip()]
    if not lines:
        raise BadInput("That JSON has no recipe with ingredients, as schema.org, Mealie, Tandoor or Paprika write one.")
    if len(lines) == 1:
        lines = split_list(lines[0])
    record = records[0]
    steps = [_first(step, _STEP) if isinstance(step, Mapping) else step for step in _flat(_first(record, _DIRECTIONS))]
    return Recipe(
        title=" ".join(_text(_first(record, ("name", "title", "headline"))).split()),
        ingredients=tuple(line for line in lines if not is_part_heading(line)),
        directions=" ".join(map(_text, steps)),
    )


def _records(data: Any, depth: int = 0) -> Iterator[Mapping[str, Any]]:
    for each in _flat(data):
        if isinstance(each, Mapping) and depth < _DEEPEST:
            if _first(each, (*_INGREDIENTS, "steps")):
                yield each
            else:
                yield from _records([each.get(key) for key in _HOLDERS], depth + 1)


def _ingredients(record: Mapping[str, Any]) -> Iterator[str]:
    """Tandoor lists them under each step."""
    steps = [step for step in _flat(record.get("steps")) if isinstance(step, Mapping)]
    for each in _flat(_first(record, _INGREDIENTS) or [step.get("ingredients") for step in steps]):
        yield _line(each) if isinstance(each, Mapping) else _text(each)
    for step in steps:
        if isinstance(part := step.get("step_recipe_data"), Mapping):
            yield _text(part.get("name"))


def _line(ingredient: Mapping[str, Any]) -> str:
    """An ingredient that an app has parsed, written out again. One that it has not parsed is in its note."""
    if ingredient.get("is_header"):
        return ""
    food = _text(_first(ingredient, ("food", "name", "item", "referencedRecipe")))
    if not food:
        return _text(_first(ingredient, ("display", "originalText", "original_text", "note", "text", "value")))
    amount = _text(_first(ingredient, ("quantity", "amount", "value")))
    if ingredient.get("no_amount") or not amount.strip("0."):
        return food
    return " ".join(f"{amount} {_text(_first(ingredient, ('unit', 'unitText')))} {food}".split())


def _flat(value: Any, depth: int = 0) -> Iterator[Any]:
    """The members of nested lists, schema.org's sections among them. Anything else is its own one member."""
    if depth > _DEEPEST:
        raise BadInput("That recipe's JSON is nested too deeply.")
    if isinstance(value, list | tuple):
        for each in value:
            yield from _flat(each, depth + 1)
    elif isinstance(value, Mapping) and "itemListElement" in value:
        yield from _flat(value["itemListElement"], depth + 1)
    elif value is not None:
        yield value


def _first(record: Mapping[str, Any], keys: tuple[str, ...]) -> Any:
    return next((record[key] for key in keys if record.get(key)), None)


def _text(value: Any) -> str:
    """A text without its markup, a number, or the name of an object such as a food or a unit."""
    if isinstance(value, Mapping):
        value = _first(value, ("name", "@value"))
    if isinstance(value, int) and abs(value) > LARGEST:
        raise BadInput(f"A number in a recipe may be at most {LARGEST:,}.")
    if isinstance(value, float):
        return f"{value:.4f}".rstrip("0").removesuffix(".")
    text = str(value) if isinstance(value, str | int) else ""
    if len(text) > _LONGEST_TEXT:
        raise BadInput(f"A text in a recipe may be at most {_LONGEST_TEXT:,} characters long.")
    return _TAG.sub("", _BREAK.sub("\n", html.unescape(text)))
