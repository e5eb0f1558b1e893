"""The recipe on a web page, by recipe-scrapers, which has a reader for each of many sites and one for schema.org."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bs4 import BeautifulSoup
from bs4.filter import SoupStrainer

from winegraph.errors import BadInput
from winegraph.recipes.recipe import Recipe
from winegraph.recipes.records import read_record

_NO_SITE = "https://recipe.invalid/"


def read_page(page: str, address: str = "") -> Recipe:
    """A site's own reader is chosen by the address, and schema.org is tried if that finds nothing."""
    from recipe_scrapers import scrape_html

    for site in dict.fromkeys(filter(None, (address, _own_address(page), _NO_SITE))):
        scraper = _attempt(scrape_html, page, site, supported_only=False)
        if scraper and (ingredients := _attempt(scraper.ingredients)):
            recipe = read_record({"name": _attempt(scraper.title), "recipeIngredient": ingredients})
            return replace(recipe, directions=str(_attempt(scraper.instructions) or ""))
    raise BadInput("That page has no schema.org recipe that can be read. Paste the recipe's text instead.")


def _own_address(page: str) -> str:
    tags = BeautifulSoup(page, "lxml", parse_only=SoupStrainer(["link", "meta"]))
    if link := tags.select_one("link[rel~=canonical][href]"):
        return str(link["href"])
    meta = tags.select_one('meta[property="og:url"][content]')
    return str(meta["content"]) if meta else ""


def _attempt(read: Callable[..., Any], *arguments: str, **options: bool) -> Any:
    """None if it fails: the library lets through whatever odd data makes it raise."""
    try:
        return read(*arguments, **options)
    except Exception:
        return None
