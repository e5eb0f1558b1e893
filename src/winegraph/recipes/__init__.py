"""A recipe, however it is kept: as text, Cooklang, a web page, JSON, an app's export, a PDF or a photo."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from winegraph.documents.containers import DOCX, RTF, container_of
from winegraph.documents.formats import is_pdf
from winegraph.documents.pictures.reading import is_picture
from winegraph.documents.source import Source, is_html
from winegraph.errors import BadInput
from winegraph.food import Food
from winegraph.food.reader import FoodReader
from winegraph.recipes.archive import MAX_UNPACKED, is_archive, unpacked
from winegraph.recipes.choice import chosen
from winegraph.recipes.collection import recipes_in
from winegraph.recipes.cooklang import is_cooklang, read_cooklang
from winegraph.recipes.measuring import has_weight, starts_with_amount
from winegraph.recipes.page import read_page
from winegraph.recipes.plate import order_of
from winegraph.recipes.recipe import Recipe
from winegraph.recipes.records import read_records
from winegraph.recipes.text import read_text
from winegraph.text import check_length, listed
from winegraph.text.doubt import SURE
from winegraph.text.normalise import MAX_TEXT

MAX_PAGE = 5_000_000
MAX_PASTED = 50_000

_LONGEST_TITLE = 200
_LONGEST_PREAMBLE = 5_000
_MOST_UNREAD = 10
_PAGE = re.compile(r"""\A[\s"']*<[a-z]|<!doctype html|<html\b|<script\b""", re.IGNORECASE)
_COMMENTS = re.compile(r"(?:(?://|#|/\*).*\n)+")
_FENCED = re.compile(r"```\w*\s*\n(.*)```", re.DOTALL)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]|\s*\[\s*\]')
_FEWEST_AMOUNTS = 2
"""Text with fewer is no recipe, unless the user says so: it may be a dish, or a server's "Please accept cookies"."""


def read_recipes(given: str | Mapping[str, Any] | Source) -> list[Recipe]:
    """All that it holds. The kind is told from the contents. A `Source` that was fetched has its address for a name."""
    if isinstance(given, Source):
        return _file(given)
    if isinstance(given, Mapping):
        return read_records(given)
    return _any_text(given.removeprefix("\ufeff"))


def read_recipe(given: str | Mapping[str, Any] | Source, which: str | int | None = None) -> Recipe:
    """Its one recipe, or the one with this number or title."""
    return chosen(read_recipes(given), which)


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


def _file(source: Source) -> list[Recipe]:
    if container_of(source) in (DOCX, RTF) or is_picture(source.data) or is_pdf(source.data):
        from winegraph.recipes.printed import printed_text

        text, doubt = printed_text(source)
        recipes = _typed(text)
        if not any(map(_has_amounts, recipes)):
            raise BadInput(f"I found no recipe in {source.name}: it has no list of ingredients with their amounts.")
        return [replace(recipe, doubt=doubt) for recipe in recipes]
    if is_archive(source):
        return _export(source)
    if len(source.data) > MAX_UNPACKED:
        raise BadInput(
            f"{source.name} holds more than {MAX_UNPACKED // 1_000_000} MB, the most that a recipe's file may."
        )
    if not source.name.lower().startswith(("http://", "https://")):
        return _text_file(source)
    recipes = _any_text(text := source.text(), source.name)
    if not (_is_page(text) or _JSON.match(text) or any(map(_has_amounts, recipes))):
        raise BadInput(f"{source.name} did not answer with a recipe. Paste the recipe's text into a file.")
    return recipes


def _export(source: Source) -> list[Recipe]:
    """The recipes in an archive. Each names the files beside it that could not be read."""
    recipes: list[Recipe] = []
    unread: dict[str, BadInput] = {}
    for file in unpacked(source):
        try:
            recipes += _text_file(file)
        except BadInput as error:
            unread[file.name] = error
    if not recipes:
        raise BadInput(" ".join([f"{source.name} is an archive with no recipe in it.", *map(str, unread.values())][:2]))
    notes = [f"I found no recipe in {listed(list(unread)[:_MOST_UNREAD])}."] if unread else []
    return [replace(recipe, doubt=recipe.doubt.at_most(SURE, *notes)) for recipe in recipes]


def _text_file(source: Source) -> list[Recipe]:
    first, *others = _any_text(source.text())
    if not first.title and source.name.endswith(".cook"):  # Cooklang names a recipe by its file.
        first = replace(first, title=PurePath(source.name).stem)
    return [first, *others]


def _any_text(text: str, address: str = "") -> list[Recipe]:
    text = _unwrapped(text)
    if _JSON.match(text):
        return read_records(_parsed(text))
    if _is_page(text):
        check_length(text, "A recipe's page", MAX_PAGE)
        return read_page(text, address)
    if re.fullmatch(r"\s*https?://\S+\s*", text):
        raise BadInput("That is an address. Paste the recipe itself.")
    return _typed(text)


def _typed(text: str) -> list[Recipe]:
    check_length(text, "A recipe", MAX_PASTED)
    return read_cooklang(text) if is_cooklang(text) else list(map(read_text, recipes_in(text)))


def _unwrapped(text: str) -> str:
    """What a program saved as one string of JSON, or under a comment, or what a chat put in a block of code."""
    if (comments := _COMMENTS.match(text)) and _JSON.match(text, comments.end()):
        return text[comments.end() :]
    if fenced := _FENCED.fullmatch(text.strip()):
        return fenced[1]
    if text.lstrip().startswith('"'):
        with suppress(ValueError):
            return str(json.loads(text, strict=False))
    return text


def _has_amounts(recipe: Recipe) -> bool:
    return sum(has_weight(line) or starts_with_amount(line) for line in recipe.ingredients) >= _FEWEST_AMOUNTS


def _is_page(text: str) -> bool:
    """A page may have something before it, such as a quotation mark, a server's headers or its warning."""
    return is_html(text) or _PAGE.search(text, 0, _LONGEST_PREAMBLE) is not None


def _parsed(text: str) -> Any:
    """Its value, or the value of each line if it is JSON Lines."""
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        with suppress(ValueError, RecursionError):
            return [json.loads(line) for line in text.splitlines() if line.strip()]
        raise BadInput(f"That recipe looks like JSON, but cannot be read as JSON: {error}.") from None
