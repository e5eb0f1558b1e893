"""A menu that is typed and not in a file. No line is taken for a notice, or for more of a dish, by its looks alone."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from winegraph.documents.typed import typed_lines
from winegraph.errors import BadInput, NotUnderstood, SeveralDishes
from winegraph.food import Course, Food
from winegraph.food.course import MAX_DISHES
from winegraph.food.pantry import Pantry
from winegraph.food.several import several_dishes
from winegraph.lists import wording
from winegraph.lists.courses import A_HEADING, Courses
from winegraph.lists.entry import LONGEST_LABEL, Above, Entry
from winegraph.lists.layout.clues import Clues, clues_of
from winegraph.lists.layout.dishes import MenuWords, dish_of
from winegraph.lists.layout.entries import ENTRY, Part
from winegraph.lists.layout.habits import all_parted
from winegraph.lists.lots import Skipped
from winegraph.lists.menu import STRANGE, course_of, in_their_places, question_on, questions_on
from winegraph.lists.menu_sections import is_section
from winegraph.text import check_length, listed, plain, quoted

Understand = Callable[[str], Food]

_MOSTLY = 0.5
"""The share of a dish that puts it under a heading such as "Fish"."""


def read_typed(given: Sequence[str | Food | Course], understand: Understand, pantry: Pantry) -> Courses:
    """A food or a course among the texts is not read again. With no dish that is understood, it is a refusal."""
    items, under_own_heading = list[str | Food | Course](), set[int]()
    for line in (line for each in given for line in (_lines(each) if isinstance(each, str) else [[each]])):
        items += line
        under_own_heading |= {len(items) - 1} if len(line) > 1 else set()
    if not 1 <= len(items) <= MAX_DISHES:
        raise BadInput(f"A menu is a list of 1 to {MAX_DISHES:,} dishes.")
    texts = {at: item for at, item in enumerate(items) if isinstance(item, str)}
    clues = _clues(texts)
    headings = _headings(items, clues, understand)
    names = {at: line for at, line in clues.items() if at not in headings}
    descriptions = _descriptions(names)
    is_priced = sum(each.priced for each in names.values()) > max(1, (len(names) - len(descriptions)) / 2)
    read, section = list[Course | Skipped](), ""
    for at, item in enumerate(items):
        if isinstance(item, Course):
            read.append(item)
        elif isinstance(item, Food):
            read.append(course_of(Entry(at + 1, item.name, above=Above((section,))), _giving(item)))
        elif at in headings:
            section = clues[at].words.strip(" :")
            read.append(Skipped(at + 1, A_HEADING, section))
        elif at not in descriptions:
            entry = Entry(at + 1, " ".join(item.split()), above=Above((section,)))
            if at in clues and _may_be_cut(item, clues[at], understand, is_priced=is_priced):
                entry = dish_of(Part(ENTRY, [clues[at]]), section)
            entry.note = f"{entry.note} {texts[at + 1]}".strip() if at + 1 in descriptions else entry.note
            read.append(course_of(entry, understand))
        if at in under_own_heading:
            section = ""
    courses = [each for each in read if isinstance(each, Course)]
    skipped = [each for each in read if isinstance(each, Skipped)]
    if texts:
        _check(courses, understand, pantry)
    named = listed([quoted(each.text) for each in skipped if each.reason == A_HEADING])
    remarks = [f"Taken as headings: {named}."] if named else []
    return Courses(in_their_places(courses), skipped, [*remarks, *questions_on(courses, understand, pantry)])


def _giving(food: Food) -> Understand:
    return lambda text: food


def _check(courses: Sequence[Course], understand: Understand, pantry: Pantry) -> None:
    if not courses:
        raise BadInput("That names no dish, only headings or what is sold out.")
    if all(course.note == STRANGE for course in courses):
        understand(", ".join(course.name for course in courses)[:LONGEST_LABEL])  # It refuses, with the nearest names.
    if len(courses) == 1 and (dishes := several_dishes(courses[0].name, understand, pantry)):
        question = question_on(courses[0].name, dishes)
        raise SeveralDishes(f'{question} If it is one dish, join its parts by "with".', dishes)


def _lines(text: str) -> Iterator[Sequence[str | Food | Course]]:
    """The parts of each line that is not blank. "Starter: oysters" has two, and its heading is for that line alone."""
    check_length(text, "A dish")
    for line in filter(str.strip, text.splitlines()):
        heading, _, dish = line.partition(":")
        yield (f"{heading}:", dish.strip()) if dish.strip() and is_section(heading) else (line.strip(),)


def _clues(texts: dict[int, str]) -> dict[int, Clues]:
    """By position, for the texts that have words."""
    lines = {at: line for at, text in texts.items() for line in typed_lines(text)}
    found = clues_of(all_parted(list(lines.values())), MenuWords()) if lines else []
    return {at: each for at, each in zip(lines, found, strict=True) if each.words}


def _headings(items: Sequence[str | Food | Course], clues: dict[int, Clues], understand: Understand) -> set[int]:
    """Their positions. A word such as "tapas" or "dessert" is one only above a dish, in a menu that has others."""
    sure, possible = set(), set()
    for at, line in clues.items():
        food, below = _read(items[at], understand), _read(items[at + 1], understand) if at + 1 < len(items) else None
        is_marked = line.parted.line.style.level or re.search(r":\W*$", line.parted.line.text)
        is_only_heading = line.heads and (not food or wording.says_only(line.words, "heading if alone"))
        if is_marked or (is_only_heading and not wording.says_only(line.words, "nibbles")):
            sure.add(at)
        elif at + 1 < len(items) and (line.heads or (below and _heads_kind(line.words, below))):
            possible.add(at)
    return sure | {at for at in possible if at + 1 not in sure} if sure else set()


def _descriptions(lines: dict[int, Clues]) -> set[int]:
    """The positions of those that go on from the dish above: "with peas", or prose under one of several prices."""
    has_prices, found = sum(line.priced for line in lines.values()) > 1, set[int]()
    for at, line in lines.items():
        if at - 1 in lines and at - 1 not in found and not line.priced:
            is_prose = has_prices and lines[at - 1].priced and (line.prose > lines[at - 1].prose or "," in line.words)
            if is_prose or wording.starts_with(line.words, "served with"):
                found.add(at)
    return found


def _heads_kind(text: str, below: Food) -> bool:
    """Whether this is "Fish" above a sole, or "Cheese" above a Stilton."""
    kinds = [family for family, share in below.families.items() if share > _MOSTLY]
    return wording.says_only(text, "heads its kind") and any(plain(text).rstrip("s") in kind for kind in kinds)


def _may_be_cut(text: str, line: Clues, understand: Understand, *, is_priced: bool) -> bool:
    """Whether it can lose its marks, and in a priced menu its figures. Those of "lamb, $40 budget" are a wish."""
    if not (is_priced or line.parted.absence) and (line.priced or line.parted.figures):
        return False
    food = _read(text, understand)
    return len(text) <= LONGEST_LABEL and not (food and food.wishes)


def _read(item: str | Food | Course, understand: Understand) -> Food | None:
    with suppress(NotUnderstood):
        return understand(item) if isinstance(item, str) else item if isinstance(item, Food) else item.food
    return None
