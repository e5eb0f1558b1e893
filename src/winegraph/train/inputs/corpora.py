"""The three bodies of text: wine reviews, food reviews and recipes."""

import html
import io
import json
import logging
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from winegraph.errors import BadInput
from winegraph.tables import left_out, opened, opened_text
from winegraph.train.inputs.numbers import numbers
from winegraph.train.inputs.table import frame, keep, read_table

WINEMAG = ("description", "variety", "country", "province", "region_1")
SCHURING = ("description", "variety", "country", "province", "region", "subregion")
WINE_EXTRAS = ("region_2", "winery", "designation", "title", "name", "category", "price")
SNAP_TEXT = "review/text: "
TAG = re.compile(r"</?[a-zA-Z][^<>]*>")  # not "<3", nor "< 5 g"


def read_wine_reviews(paths: Sequence[Path]) -> pl.DataFrame:
    """description, variety, country, province, region, district, winery, designation, title, category, price."""
    return _distinct(pl.concat(map(_wine_reviews, paths)), "description", paths)


def read_food_reviews(paths: Sequence[Path]) -> pl.DataFrame:
    """text, without HTML."""
    texts = ((_without_html(text),) for path in paths for text in _food_texts(path))
    return _distinct(frame(texts, {"text": pl.String()}), "text", paths)


def read_recipes(paths: Sequence[Path]) -> pl.DataFrame:
    """title, ingredients, directions, tags."""
    text, texts = pl.String(), pl.List(pl.String)
    schema = {"title": text, "ingredients": texts, "directions": text, "tags": texts}
    return frame((recipe for path in paths for recipe in _recipes(path)), schema)


def _wine_reviews(path: Path) -> pl.DataFrame:
    table = read_table(path, WINEMAG, SCHURING, optional=WINE_EXTRAS)
    if "subregion" in table.columns:
        finer = pl.col("subregion") != ""
        table = table.with_columns(
            region_1=pl.when(finer).then("subregion").otherwise("region"),
            region_2=pl.when(finer).then("region").otherwise(pl.lit("")),
            title="name",
        )
    table = table.with_columns(
        region="region_1", district="region_2", price=numbers(table, "price", path, lenient=True)
    )
    return table.select(*WINEMAG[:4], "region", "district", "winery", "designation", "title", "category", "price")


def _food_texts(path: Path) -> Iterator[str]:
    if ".txt" not in path.name.lower():
        yield from read_table(path, ["Text"])["Text"]
        return
    found = False
    with opened(path) as stream:
        for line in io.TextIOWrapper(stream, "latin-1"):  # type: ignore[type-var]
            if line.startswith(SNAP_TEXT):
                found = True
                yield line.removeprefix(SNAP_TEXT)
    if not found:
        raise BadInput(f"{path} has no line that starts with {SNAP_TEXT!r}.")


def _without_html(text: str) -> str:
    return " ".join(html.unescape(TAG.sub(" ", text)).split())


def _distinct(table: pl.DataFrame, column: str, paths: Sequence[Path]) -> pl.DataFrame:
    source = paths[0] if len(paths) == 1 else paths[0].parent
    table = keep(table, pl.col(column) != "", source, f"with no {column}")
    if table.is_empty():
        raise BadInput(f"{source} has no row with a {column}.")
    return keep(table, pl.col(column).is_first_distinct(), source, f"with a duplicate {column}", logging.INFO)


def _recipes(path: Path) -> Iterator[tuple[str, list[str], str, list[str]]]:
    read, malformed = 0, []
    with opened_text(path) as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                recipe = _recipe(line)
            except (ValueError, TypeError, AttributeError, RecursionError) as error:
                if isinstance(error, json.JSONDecodeError) and read and not line.endswith(("\n", "\r")):
                    raise BadInput(f"{path} is truncated: line {number} stops in the middle of a recipe.") from None
                malformed.append(number)
            else:
                read += 1
                yield recipe
    if not read:
        raise BadInput(f"{path} holds no recipe: each line must be a JSON object with a title and ingredients.")
    if malformed:
        left_out(path, len(malformed), f"with no readable title and ingredients (the first at line {malformed[0]})")


def _recipe(line: str) -> tuple[str, list[str], str, list[str]]:
    fields = {name.lower(): value for name, value in json.loads(line).items()}
    title, ingredients, directions, tags = (
        _texts(fields.get(name)) for name in ("title", "ingredients", "directions", "tags")
    )
    if not title or not ingredients:
        raise ValueError("a recipe needs a title and ingredients")
    return " ".join(title), ingredients, " ".join(directions), tags


def _texts(value: str | list[str] | None) -> list[str]:
    texts = value.splitlines() if isinstance(value, str) else value or []
    # Half of a surrogate pair is valid JSON, but not text that a frame can hold.
    return [text.strip().encode(errors="ignore").decode() for text in texts if text and text.strip()]
