"""The dishes of a menu that is laid out in lines, and what its headings say of them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from winegraph.documents.lines import Line
from winegraph.lists import wording
from winegraph.lists.courses import A_HEADING
from winegraph.lists.layout.clues import NOTICEABLE, Clues, first_words, prominence
from winegraph.lists.layout.entries import ENTRY, HEADING, Part, parts_of
from winegraph.lists.lots import SURE, Skipped
from winegraph.text import plain

_SECTIONS = ("course", "side", "drink", "no dishes")
_ASIDE = re.compile(r"\(.*?\)|\b(?:served|with|avec|con|mit)\b.*", re.IGNORECASE)
_EXTRA = re.compile(r"(?i)\W*(?:add|sub|extra|upgrade|or|choose|suppl[eé]ment\w*|aufpreis)\b")
_MARKS = re.compile(r"(?:\s*(?:[(\[][\w ,/+.]{1,24}[)\]]|\b[A-Z]{1,5}\b|[*†]))+$")
_MARK = re.compile(r"[(\[].*?[)\]]|\w+|[*†]+")
_DASH = re.compile(r" [–—-] |: ")
_LONGEST_NAME = 9  # words; a longer line reads like a description
_LONGEST = 300
_SHOWN = 80  # characters of a skipped line

DRINKS, NOTICES, SOLD_OUT, _ADD_ONS = "drinks", "notices", "sold out", "add-ons"


class Dish(NamedTuple):
    name: str
    description: str = ""
    """With its name in another language, if it has one."""
    section: str = ""
    page: int | None = None
    reading: str = SURE
    stray: bool = False
    """It has no price where others have, so it is a dish only if it is understood."""
    row: int = 0

    def skipped(self, cause: str) -> Skipped:
        return Skipped(self.row, cause, self.name[:_SHOWN], self.page)


def is_section(text: str) -> bool:
    """Whether a text is nothing but the name of a part of a menu."""
    return wording.says_only(_ASIDE.sub(" ", text) if "(" in text else text, *_SECTIONS) or is_drinks(text)


def is_drinks(text: str) -> bool:
    """Whether a text names drinks and nothing else, as "House cocktails" does and "Prawn cocktail" does not."""
    drinks = ("drink", "drink if alone")
    return wording.says(text, *drinks) and wording.says_only(text, *drinks, "sort of drink")


def is_without_wine(section: str) -> bool:
    """Whether a section has only sides or drinks. "Pasta & Sauces" and "Steaks (with two sides)" have dishes."""
    parts = [
        part for part in re.split(r"[&,/+]|\b(?:and|et|y|e|und)\b", _ASIDE.sub(" ", section.lower())) if part.strip()
    ]
    return bool(parts) and all(
        wording.says(part, "side", "drink") and not wording.says(re.sub("dishes|menu", "", part), "course")
        for part in parts
    )


class MenuWords:
    """What a menu's words say of the lines that they are on."""

    def heads(self, text: str) -> bool:
        return is_section(text)

    def may_head(self, text: str) -> bool:
        return wording.says(text, *_SECTIONS) and len(text.split()) < _LONGEST_NAME / 2

    def are_rivals(self, one: str, other: str) -> bool:
        return False  # A description may name any food.

    def prose(self, text: str) -> float:
        if not text or text.split()[0].isupper():
            return 0
        signs = (text[0].islower() or text[0] == "(", text.endswith("."), len(text.split()) > _LONGEST_NAME)
        return sum(signs) / len(signs)


def dishes_in(lines: Sequence[Line]) -> Iterator[Dish | Skipped]:
    """A typed menu may list whatever its author likes. A printed one's drinks, extras and notices are no dishes."""
    printed = any(line.page or line.style.level or line.style.face not in ("", "indented") for line in lines)
    parts, small_print = parts_of(lines, MenuWords())
    yield from (_skip(line, "small print") for line in small_print)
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
            yield _skip(part.line, A_HEADING if part.role == HEADING else NOTICES)
            continue
        filled = True
        dish = _dish(part, _section(headings))
        stray = printed and not part.priced and bool(priced_looks)
        if any(line.parted.absence for line in part.lines):
            yield dish.skipped(SOLD_OUT)
        elif not printed:
            yield dish
        elif first.lead <= -NOTICEABLE and (first.look == extras_look or _EXTRA.match(dish.name)):
            extras_look = first.look
            yield dish.skipped(_ADD_ONS)
        elif cause := _why_no_dish(dish, headings):
            yield dish.skipped(cause)
        elif stray and _font(part) not in priced_looks:
            yield dish.skipped(NOTICES)
        else:
            yield dish._replace(stray=stray and not is_section(dish.section))


def _skip(line: Line, cause: str) -> Skipped:
    return Skipped(line.number, cause, line.text[:_SHOWN], line.page)


def _font(entry: Part) -> tuple[str, bool, bool]:
    style = next(first_words(line.parted).style for line in entry.lines if line.words)
    return style.face, style.bold, style.italic


def _section(headings: Sequence[Clues]) -> str:
    """The nearest heading, unless it only divides the sides or the desserts."""
    named = [each.words for each in headings if is_section(each.words) and not wording.says(each.words, "time")]
    if named and is_without_wine(named[-1]):
        return named[-1]
    return headings[-1].words if headings else ""


def _why_no_dish(dish: Dish, headings: Sequence[Clues]) -> str:
    """The cause of leaving a printed entry out, if there is one."""
    above = [each.words for each in headings[-2:]]
    if any(map(is_drinks, [dish.name, *above])):
        return DRINKS
    if _EXTRA.match(dish.name):
        return _ADD_ONS
    is_about_the_house = any(wording.says_only(heading, "no dishes") for heading in above)
    return NOTICES if is_about_the_house or _is_notice(dish) else ""


def _is_notice(dish: Dish) -> bool:
    is_offer = wording.says(dish.name, "time") and (not dish.description or dish.name[0].isdigit())
    is_offer = is_offer or wording.says_only(dish.name, "time")
    is_offer = is_offer or bool(re.match(r"\d courses", dish.description))
    return is_offer or is_section(dish.name)


def _dish(entry: Part, section: str) -> Dish:
    first, *others = [line for line in entry.lines if line.words]
    name, description = _name_and_rest(first)
    for line in others:
        if not description and line.look == first.look and (line.runs_on or line.after_full):
            more, description = _name_and_rest(line)
            name = f"{name} {more}"
        else:
            description += f" {line.words}" if line.runs_on or line.words[0].islower() else f", {line.words}"
    name = re.sub(r"^\d{1,3}[.)] +", "", _unmarked(name))[:_LONGEST]
    return Dish(name, description.strip(" ,"), section, entry.line.page, entry.reading, row=entry.line.number)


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
    name = " ".join(name.split()).strip(" .,|–—-:·" if not line.parted.line.text.endswith(",") else " ")
    if not rest.strip() and len(name.split()) > _LONGEST_NAME and line.priced:
        name, *after = _DASH.split(name, maxsplit=1)
        rest = "".join(after)
    return name, " ".join(rest.split()).strip(" ,|–—-:·")


def _unmarked(name: str) -> str:
    """Without the marks of diets and allergens at its end, such as "(v)", "GF" or "(1, 3, 7)"."""
    if not (found := _MARKS.search(name[:_LONGEST])):
        return name
    for mark in reversed(list(_MARK.finditer(name, found.start()))):
        words = plain(mark[0]).split()
        if not mark.start() or not all(word in wording.phrases("diet") or word.isdigit() for word in words):
            break
        name = name[: mark.start()].rstrip()
    return name
