"""A recipe, from a page with schema.org data or from pasted text."""

import re
from typing import Any

from winegraph.documents.source import is_html
from winegraph.errors import BadInput
from winegraph.food.recipe import Recipe
from winegraph.text import check_length

MAX_PAGE = 5_000_000
MAX_PASTED = 50_000

_INGREDIENTS = re.compile(r"\W*(ingredients?|you will need|what you need)\b.{0,30}", re.IGNORECASE)
_METHOD = re.compile(r"\W*(method|directions?|instructions?|preparation|steps?)\W*", re.IGNORECASE)
_STEP = re.compile(r"(step )?\d{1,2}[.):] ", re.IGNORECASE)


def read_recipe(text: str) -> Recipe:
    return _page(text) if is_html(text) else _pasted(text)


def _page(text: str) -> Recipe:
    check_length(text, "A recipe's page", MAX_PAGE)
    from recipe_scrapers import scrape_html

    try:
        page: Any = scrape_html(text, org_url="https://recipe.invalid/", supported_only=False)
        schema = page.schema
        return Recipe(str(schema.data.get("name") or ""), tuple(page.ingredients()), schema.instructions() or "")
    except Exception:  # The library lets through whatever odd data makes it raise.
        raise BadInput(
            "That page has no schema.org recipe that can be read. Paste the recipe's text instead."
        ) from None


def _pasted(text: str) -> Recipe:
    """A title, if the first line has no quantity; then ingredients, until a heading or sentence starts the method."""
    check_length(text, "A recipe", MAX_PASTED)
    lines = [line.strip(" \t#*•·▢-") for line in text.splitlines() if line.strip()]
    titled = bool(lines) and not lines[0][:1].isnumeric() and not _INGREDIENTS.fullmatch(lines[0]) and len(lines) > 1
    title, body = (lines[0], lines[1:]) if titled else ("", lines)
    heading = next((at for at, line in enumerate(body) if _INGREDIENTS.fullmatch(line) and ":" not in line[:-1]), -1)
    ingredients, directions, in_method = list[str](), list[str](), False
    for line in body[heading + 1 :]:
        in_method = in_method or bool(_METHOD.fullmatch(line))
        sentence = _STEP.match(line) or (not line[:1].isnumeric() and line.endswith(".") and len(line.split()) > 3)
        if in_method or sentence:
            directions.append(line)
        else:
            ingredients += re.split(r",\s*(?=\d)|;", line) if len(body) < 3 else [line]
    return Recipe(title, tuple(ingredients), " ".join(directions))
