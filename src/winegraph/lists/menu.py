"""A restaurant's menu: a table of dishes, or one dish a line."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from winegraph.documents import Sheet
from winegraph.documents.source import Source
from winegraph.errors import BadInput, NotUnderstood
from winegraph.food import Course, Food
from winegraph.food.course import MAX_DISHES, SIDE
from winegraph.food.dessert import as_dessert, could_be_dessert
from winegraph.food.pantry import PROTEINS
from winegraph.lists import files, wording
from winegraph.lists.courses import A_HEADING, Courses
from winegraph.lists.layout.dishes import (
    DRINKS,
    NOTICES,
    SOLD_OUT,
    Dish,
    dishes_in,
    is_drinks,
    is_section,
    is_without_wine,
)
from winegraph.lists.lots import Skipped
from winegraph.lists.records.rows import Reading
from winegraph.lists.table.columns import Columns, is_laid_out, tables_in
from winegraph.lists.table.headings import Chosen
from winegraph.lists.vocabulary import YES, absence_in, stock_word
from winegraph.quantity import prices
from winegraph.text import fold
from winegraph.text.normalise import MAX_TEXT

_KINDS = re.compile(r"steak|salad|soup|dessert|pudding|pizza|pasta|burger|curr|sushi|cheese|fish|seafood|grill")
_DESSERTS = re.compile(r"\b(?:desserts?|puddings?|sweets?|afters|dolci|postres?|sobremesas?|nachspeisen?|nachtisch)\b")
_SWEET_GROUPS = ("fruit", "sweets")
_CHEESE = 0.5
"""With a greater share of cheese, a dish is the cheese course wherever it stands."""
_SHORTEST_MENU = 3
"""With fewer dishes, the last need not be a dessert."""
_STRANGE = "Not understood."


def read_menu(sources: Sequence[Source], understand: Callable[[str], Food], chosen: Chosen) -> Courses:
    """The files are one menu."""
    name = files.name_of(sources)
    found = [
        files.with_rows(sheet, source.name, chosen, Reading(is_section))
        for source in sources
        for sheet in files.sheets_in(source, chosen)
        if not sheet.hidden
    ]
    sheets = list(files.joined(found, chosen))
    if sum(len(sheet.rows) for sheet in sheets) > MAX_DISHES:
        raise BadInput(f"{name} has more than {MAX_DISHES:,} rows, the most that a menu may have.")
    read = [_read(each, understand) for sheet in sheets for each in _dishes(sheet, chosen)]
    courses = [each for each in read if isinstance(each, Course)]
    if not courses:
        cause = "no dishes that can be read" if any(sheet.lines for sheet in sheets) else "a header but no rows"
        raise BadInput(f"{name} has {cause}.")
    foods = sum(each.food is not None and each.food.families.get("drink", 0) < 0.5 for each in courses)
    if foods <= sum(each.note == _STRANGE for each in courses) / 2:
        raise BadInput(f"{name} does not look like a menu: {foods} of its {len(courses)} rows name a dish.")
    skipped = [each for each in read if isinstance(each, Skipped)]
    return Courses(_with_desserts(courses), skipped, [note for sheet in found for note in sheet.notes])


def _read(found: Dish | Skipped, understand: Callable[[str], Food]) -> Course | Skipped:
    if isinstance(found, Skipped):
        return found
    course = _course(found, understand)
    if found.stray and not course.food:
        return found.skipped(NOTICES)
    return replace(course, page=found.page, reading=found.reading, description=found.description)


def _with_desserts(courses: list[Course]) -> list[Course]:
    """Rhubarb with yoghurt is a dessert under that heading or, where there is none, at the end of the menu."""
    placed = list(courses)
    at_end = len(courses) >= _SHORTEST_MENU
    for at, course in reversed(list(enumerate(courses))):
        if (food := course.food) is None or food.course == "dessert" or food.families.get("cheese", 0) > _CHEESE:
            continue
        is_sweet = could_be_dessert(food) and any(group in food.families for group in _SWEET_GROUPS)
        at_end = at_end and is_sweet and at > 0
        if _DESSERTS.search(fold(course.section)):
            is_dessert = is_sweet or food.families.keys().isdisjoint({*PROTEINS, "cheese"})
        else:
            is_dessert = at_end and not course.section
        if is_dessert:
            placed[at] = replace(course, food=as_dessert(food))
    return placed


def _course(dish: Dish, understand: Callable[[str], Food]) -> Course:
    name, description, section = dish.name, dish.description, dish.section
    if is_without_wine(section):
        return Course(name, None, section, SIDE)
    # Under "Steaks", a "Fillet (275g)" needs its heading.
    headed = f"{name} {section}" if _KINDS.search(fold(section)) else ""
    for text in (name, headed, description):
        with suppress(NotUnderstood):
            understand(text[: MAX_TEXT // 2])
            food = understand(
                ", ".join(dict.fromkeys(filter(None, [text[: MAX_TEXT // 2], description[: MAX_TEXT // 3]])))
            )
            return Course(name, replace(food, name=name), section) if section else Course.of(replace(food, name=name))
    return Course(name, None, section, _STRANGE)


def _dishes(sheet: Sheet, chosen: Chosen) -> Iterator[Dish | Skipped]:
    tables = tables_in(sheet.rows, chosen, is_type=lambda cell: False)
    if is_laid_out(sheet, tables, chosen):
        yield from dishes_in(sheet.as_lines())
    else:
        for columns in tables:
            yield from _dishes_of_table(sheet.title, columns)


def _dishes_of_table(title: str, columns: Columns) -> Iterator[Dish | Skipped]:
    header, section = columns.header, title if is_section(title) else ""
    wide = bool(header) and len(columns.roles) > 1
    for row in columns.rows:
        name, *details = columns.all(row, "name") or [""]
        alone = sum(map(bool, row.cells)) == 1
        if alone and (is_section(row.text) or (wide and not name)):
            section = row.text
            yield Skipped(row.number, A_HEADING, row.text)
        elif absence_in(columns.first(row, "state")) or stock_word(columns.first(row, "archived")) == YES:
            yield Skipped(row.number, SOLD_OUT, name)
        elif is_drinks(columns.first(row, "type")):
            yield Skipped(row.number, DRINKS, name)
        elif not header or (row.number > header.number and row.cells != header.cells):
            description = ", ".join([*details, *columns.all(row, "note")])
            yield Dish(_without_price(name) or row.text[:80], description, columns.first(row, "type") or section)


def _without_price(name: str) -> str:
    name = " ".join(name.split())[:300]
    words, _ = prices.split_off(name)
    return name if wording.ends_in_limit(words) else words.rstrip(" .,|–—-")
