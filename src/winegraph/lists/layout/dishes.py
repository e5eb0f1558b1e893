"""The entries of a menu that is laid out in lines."""

import re
from collections.abc import Iterator, Sequence

from winegraph.documents.lines import Line
from winegraph.lists import wording
from winegraph.lists.courses import A_HEADING, ADD_ONS, DRINKS, NOTICES
from winegraph.lists.entry import LONGEST_LABEL, Above, Entry
from winegraph.lists.layout.clues import NOTICEABLE, Clues, first_words, prominence
from winegraph.lists.layout.entries import ENTRY, HEADING, Part, cut_into_parts
from winegraph.lists.layout.listing import skip
from winegraph.lists.lots import Skipped
from winegraph.lists.menu_sections import SECTIONS, heads_drinks, is_drinks, is_section, is_without_wine
from winegraph.quantity import sizes
from winegraph.quantity.scanner import SIZE
from winegraph.text import plain

_MARKS = re.compile(r"(?:\s*(?:[(\[][\w ,/+.]{1,24}[)\]]|\b[A-Z]{1,5}\b,?|[*†]))+$")
_MARK = re.compile(r"[(\[].*?[)\]]|\w+|[*†]+")
_DASH = re.compile(r" [–—-] |: ")
_LONGEST_NAME = 9  # words; a longer line reads like a description


class MenuWords:
    """What a menu's words say of the lines that they are on."""

    def heads(self, text: str) -> bool:
        return is_section(text)

    def may_head(self, text: str) -> bool:
        return wording.says(text, *SECTIONS) and len(text.split()) < _LONGEST_NAME / 2

    def are_rivals(self, one: str, other: str) -> bool:
        return False  # A description may name any food.

    def prose(self, text: str) -> float:
        if not text or text.split()[0].isupper():
            return 0
        signs = (text[0].islower() or text[0] == "(", text.endswith("."), len(text.split()) > _LONGEST_NAME)
        return sum(signs) / len(signs)


def dishes_in(lines: Sequence[Line]) -> Iterator[Entry | Skipped]:
    """The dishes of a menu. In a printed one, unlike a typed one, drinks, extras and notices are skipped."""
    printed = any(line.page or line.style.level or line.style.face not in ("", "indented") for line in lines)
    parts, small_print = cut_into_parts(lines, MenuWords())
    yield from (skip(line, "small print") for line in small_print)
    priced_looks = {_font(part) for part in parts if part.role == ENTRY and part.priced}
    headings: list[Clues] = []
    filled = True
    extras_look = None
    for part in parts:
        first = part.lines[0]
        if part.role == HEADING and first.words:
            is_subtitle = not filled and not first.heads and first.prominence < headings[-1].prominence + NOTICEABLE
            if not is_subtitle:
                outer = [each for each in headings if each.prominence >= first.prominence + NOTICEABLE]
                headings = [*(outer if printed else ()), first]
            filled = False
        if part.role != ENTRY:
            yield skip(part.line, A_HEADING if part.role == HEADING else NOTICES)
            continue
        filled = True
        dish = dish_of(part, _section(headings))
        stray = printed and not part.priced and bool(priced_looks)
        if dish.absence or not printed:
            yield dish
        elif first.lead <= -NOTICEABLE and (first.look == extras_look or wording.starts_with(dish.name, "add-on")):
            extras_look = first.look
            yield dish.skipped(ADD_ONS)
        elif cause := _why_no_dish(dish, part, headings):
            yield dish.skipped(cause)
        elif stray and _font(part) not in priced_looks:
            yield dish.skipped(NOTICES)
        else:
            dish.is_stray = stray and not is_section(dish.above.headings[0])
            yield dish


def _font(part: Part) -> tuple[str, bool, bool]:
    style = next(first_words(line.parted).style for line in part.lines if line.words)
    return style.face, style.bold, style.italic


def _section(headings: Sequence[Clues]) -> str:
    """The nearest heading, unless it only divides the sides or the desserts."""
    named = [each.words for each in headings if is_section(each.words) and not wording.says(each.words, "time")]
    if named and is_without_wine(named[-1]):
        return named[-1]
    return headings[-1].words if headings else ""


def _why_no_dish(dish: Entry, part: Part, headings: Sequence[Clues]) -> str:
    """The cause of leaving a printed entry out, if there is one."""
    above = [each.words for each in headings[-2:]]
    is_poured = any(map(sizes.in_figures, part.lines[0].parted.of_kind(SIZE))) and "oz" not in part.line.text.lower()
    if is_poured or is_drinks(dish.name) or any(map(is_drinks, above)) or any(map(heads_drinks, above[-1:])):
        return DRINKS
    if wording.starts_with(dish.name, "add-on"):
        return ADD_ONS
    is_about_the_house = any(wording.says_only(heading, "no dishes") for heading in above)
    return NOTICES if is_about_the_house or _is_notice(dish) else ""


def _is_notice(dish: Entry) -> bool:
    is_time = wording.says(dish.name, "time") and (not dish.note or dish.name[0].isdigit())
    is_offer = is_time or wording.says_only(dish.name, "time") or bool(re.match(r"\d courses", dish.note))
    return is_offer or is_section(dish.name) or wording.starts_with(dish.name, "charge")


def dish_of(part: Part, section: str) -> Entry:
    first, *others = [line for line in part.lines if line.words]
    name, description = _name_and_rest(first)
    for line in others:
        if not description and line.look == first.look and (line.runs_on or line.after_full):
            more, description = _name_and_rest(line)
            name = f"{name} {more}"
        else:
            description += f" {line.words}" if line.runs_on or line.words[0].islower() else f", {line.words}"
    bare = _unmarked(name)
    numbering = r"^\d{1,3}[.)]? +" if first.numbering > 0 else r"^\d{1,3}[.)] +"
    return Entry(
        part.line.number,
        re.sub(numbering, "", bare)[:LONGEST_LABEL],
        note=description.strip(" ,"),
        marks=name.removeprefix(bare)[:LONGEST_LABEL],
        above=Above((section,)),
        page=part.line.page,
        doubt=part.doubt,
        absence=next(filter(None, (line.parted.absence for line in part.lines)), ""),
    )


def _name_and_rest(line: Clues) -> tuple[str, str]:
    """A name ends with its cell, or where the type gets plainer."""
    cell, *others = line.parted.cells
    own = prominence(first_words(line.parted))
    name, rest = "", ""
    for span in cell.spans:
        is_plainer = prominence(span) <= own - NOTICEABLE and len(span.text.split()) > 1
        if rest or (name.strip() and is_plainer):
            rest += span.text
        else:
            name += span.text
    rest = " ".join([rest, *(each.text for each in others)])
    name = " ".join(name.split()).strip(" .,|–—-:·" if not line.text.endswith(",") else " ")
    if not rest.strip() and len(name.split()) > _LONGEST_NAME and line.priced:
        name, *after = _DASH.split(name, maxsplit=1)
        rest = "".join(after)
    return name, " ".join(rest.split()).strip(" ,|–—-:·")


def _unmarked(name: str) -> str:
    """A name without the marks of diets and allergens at its end, such as "(v)", "GF" or "(1, 3, 7)"."""
    if not (found := _MARKS.search(name[:LONGEST_LABEL])):
        return name
    diets = wording.phrases("diet")
    for mark in reversed(list(_MARK.finditer(name, found.start()))):
        is_diet = all(word in diets or word.isdigit() or len(word) == 1 for word in plain(mark[0]).split())
        if not (mark.start() and is_diet):
            break
        name = name[: mark.start()].rstrip(" ,")
    return name
