"""A restaurant's menu: a table of dishes, or one dish a line."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from winegraph.documents import Sheet
from winegraph.documents.source import Source
from winegraph.errors import BadInput, NotUnderstood
from winegraph.food import Course, Food
from winegraph.food.course import APERITIF, MAX_DISHES, SIDE, is_nibble, with_aperitif
from winegraph.food.dessert import as_dessert, could_be_dessert
from winegraph.food.diet import diet_marked
from winegraph.food.pantry import PROTEINS, Pantry
from winegraph.food.several import several_dishes
from winegraph.lists import files, other_documents, wording
from winegraph.lists.courses import NOTICES, SOLD_OUT, Courses
from winegraph.lists.entry import Entry
from winegraph.lists.layout.dishes import dishes_in
from winegraph.lists.lots import DOUBTFUL, Skipped
from winegraph.lists.menu_sections import is_section, is_without_wine
from winegraph.lists.records.rows import RecordRules
from winegraph.lists.table.columns import is_laid_out, tables_in
from winegraph.lists.table.dishes import dishes_of_table
from winegraph.lists.table.headings import Chosen
from winegraph.text import fold, listed, quoted
from winegraph.text.normalise import MAX_TEXT
from winegraph.wine.atlas import Atlas

_SWEET_GROUPS = ("fruit", "sweets")
_CHEESE = 0.5
"""With a greater share of cheese, a dish is the cheese course wherever it stands."""
_SHORTEST_MENU = 3
"""With fewer dishes, the last need not be a dessert."""
STRANGE = "Not understood."


def read_menu(
    sources: Sequence[Source],
    understand: Callable[[str], Food],
    pantry: Pantry,
    chosen: Chosen,
    atlas: Callable[[], Atlas],
) -> Courses:
    """The files are one menu. `atlas` is loaded only if they may be a wine list."""
    name = files.name_of(sources)
    found = [
        files.with_rows(sheet, source.name, chosen, RecordRules(is_section))
        for source in sources
        for sheet in files.sheets_in(source, chosen)
        if not sheet.hidden
    ]
    sheets = list(files.joined(found, chosen))
    if sum(len(sheet.rows) for sheet in sheets) > MAX_DISHES:
        raise BadInput(f"{name} has more than {MAX_DISHES:,} rows, the most that a menu may have.")
    entries = [each for sheet in sheets for each in _entries(sheet, chosen)]
    read = [each if isinstance(each, Skipped) else course_of(each, understand) for each in entries]
    courses = [each for each in read if isinstance(each, Course)]
    skipped = [each for each in read if isinstance(each, Skipped)] + files.struck_out(found)
    if seems := other_documents.instead_of_menu(courses, skipped, atlas):
        raise BadInput(f"{name} does not look like a menu: it seems to be {seems}.")
    if not courses:
        cause = "no dishes that can be read" if any(sheet.lines for sheet in sheets) else "a header but no rows"
        raise BadInput(f"{name} has {cause}.")
    foods = sum(each.food is not None and each.food.families.get("drink", 0) < 0.5 for each in courses)
    if foods <= sum(each.note == STRANGE for each in courses) / 2:
        raise BadInput(f"{name} does not look like a menu: {foods} of its {len(courses)} rows name a dish.")
    unread = [note for sheet in found for note in sheet.notes]
    return Courses(in_their_places(courses), skipped, [*unread, *questions_on(courses, understand, pantry)])


def questions_on(courses: Sequence[Course], understand: Callable[[str], Food], pantry: Pantry) -> Iterator[str]:
    """One for each line that seems to name several dishes. A printed line, or one with a description, is one."""
    for course in courses:
        is_bare = course.food and not (course.page or course.description)
        if is_bare and (dishes := several_dishes(course.name, understand, pantry)):
            yield f"{question_on(course.name, dishes)} It was taken as one."


def question_on(line: str, dishes: Sequence[str]) -> str:
    apart = listed([quoted(dish) for dish in dishes])
    return f"Is {quoted(line)} {len(dishes)} dishes? If so, give each on its own: {apart}."


def _entries(sheet: Sheet, chosen: Chosen) -> Iterator[Entry | Skipped]:
    tables = tables_in(sheet.rows, chosen, is_type=lambda cell: False)
    if is_laid_out(sheet, tables, chosen):
        yield from dishes_in(sheet.as_lines())
    else:
        for columns in tables:
            yield from dishes_of_table(sheet.title, columns)


def course_of(entry: Entry, understand: Callable[[str], Food]) -> Course | Skipped:
    if entry.absence:
        return entry.skipped(SOLD_OUT)
    (section,) = entry.above.headings
    food = None if is_without_wine(section) else _food(entry, section, understand)
    is_side = is_without_wine(section) or bool(food and not section and food.course == "side" and not is_nibble(food))
    if is_side:
        food = None
    if entry.is_stray and not food:
        return entry.skipped(NOTICES)
    note = SIDE if is_side else "" if food else STRANGE
    reading = entry.doubt.level(DOUBTFUL)
    return Course(entry.name, food, section, note, page=entry.page, reading=reading, description=entry.note)


def _food(entry: Entry, section: str, understand: Callable[[str], Food]) -> Food | None:
    """By the first that is understood of its name, its name with its heading, and its description."""
    # Under "Steaks", a "Fillet (275g)" needs its heading.
    names_a_kind = any(kind in fold(section) for kind in wording.phrases("kind of dish"))
    diet = diet_marked(f"({entry.marks})") or diet_marked(section)
    name = APERITIF if wording.says_only(entry.name, "nibbles") else entry.name
    for whole in (name, f"{entry.name} {section}" if names_a_kind else "", entry.note):
        with suppress(NotUnderstood):
            food = understand(text := whole[: MAX_TEXT // 2 if diet or entry.note else MAX_TEXT])
            description = entry.note[: MAX_TEXT // 3]
            if more := [each for each in (diet, description) if each not in ("", text)]:
                food = understand(", ".join([text, *more]))
            return replace(food, name=entry.name)
    return None


def in_their_places(courses: list[Course]) -> list[Course]:
    """With what each dish's place on the menu says of it. Nibbles take the aperitif, unless they follow a dessert."""
    placed = _with_desserts(courses)
    for at, course in enumerate(placed):
        if (food := course.food) and food.course == "dessert":
            break
        is_headed_so = wording.says_only(course.section, "nibbles")
        if food and (is_nibble(food) or (is_headed_so and PROTEINS.isdisjoint(food.families))):
            placed[at] = replace(course, food=with_aperitif(food))
    return placed


def _with_desserts(courses: list[Course]) -> list[Course]:
    """Rhubarb with yoghurt is a dessert under that heading or, where there is none, at the end of the menu."""
    placed = list(courses)
    at_end = len(courses) >= _SHORTEST_MENU
    for at, course in reversed(list(enumerate(courses))):
        if (food := course.food) is None or food.course == "dessert" or food.families.get("cheese", 0) > _CHEESE:
            continue
        is_sweet = could_be_dessert(food) and any(group in food.families for group in _SWEET_GROUPS)
        at_end = at_end and is_sweet and at > 0
        if wording.says(course.section, "dessert"):
            is_dessert = is_sweet or food.families.keys().isdisjoint({*PROTEINS, "cheese"})
        else:
            is_dessert = at_end and not course.section
        if is_dessert:
            placed[at] = replace(course, food=as_dessert(food))
    return placed
