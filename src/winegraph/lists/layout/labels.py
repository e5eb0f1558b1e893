"""Telling a wine's own words from what a list says about it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from winegraph.lists import goods, wording
from winegraph.lists.entry import LONGEST_LABEL
from winegraph.lists.layout.clues import Clues
from winegraph.lists.layout.prose import Prose
from winegraph.lists.sections import is_beside_wine, is_heading, served_in
from winegraph.quantity.stock import absence_heading
from winegraph.quantity.years import year_in
from winegraph.text import plain
from winegraph.wine.atlas import Atlas
from winegraph.wine.names import Names
from winegraph.wine.stated import mentioned
from winegraph.wine.words import label_words

_BRACKETS = re.compile(r"\([^()]*\)")
_NUMBERING = re.compile(r"^\d{1,4}[.)] +")
_PAUSE = re.compile(r" [-–—|·/] | \(")
_EDGES = " ,;|.–—-…@:·"
_DETAILS_START = ("(", "100%")
_LONGEST_HEADING, _LONGEST_MAKER = 6, 8  # words
_SHORTEST_MAKER, _LONGEST_BIN = 3, 4  # characters
_MOST_NAME_LINES = 3


class WineText(NamedTuple):
    name: str
    details: str
    """Its grapes, its place and whatever else is said of it in no sentence."""
    note: str


class WineWords:
    """What a wine list's words say of the lines that they are on."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._prose = Prose(atlas)

    def heads(self, text: str) -> bool:
        if len(text.split()) > _LONGEST_HEADING:
            return False
        first, _, rest = text.partition(" ")
        if rest and plain(first) in wording.phrases("filler") and is_heading(rest, self._atlas):
            return True
        if is_beside_wine(text) or self._describes_a_group(text):
            return True
        if is_heading(text, self._atlas) or goods.is_category(text) or absence_heading(text):
            return True
        return bool(served_in(text)) and wording.says_only(text, "by the glass", "by the bottle", "drink")

    def _describes_a_group(self, text: str) -> bool:
        """Whether it is like "Big, Bold Reds" or "I nostri bianchi", and not like "Les Cailloux Blancs"."""
        *before, last = plain(text).split() or [""]
        is_bare = wording.phrases("filler").issuperset(before)
        return last in wording.phrases("wines of a colour") or (is_bare and last in wording.phrases("many wines"))

    def may_head(self, text: str) -> bool:
        """Whether a text is a few words, of which most name places, grapes or styles."""
        if "," in text:
            return False
        words = label_words(text)
        known = sum(word in self._atlas.words for word in words)
        return 0 < len(words) <= _LONGEST_HEADING and 2 * known >= len(words)

    def are_rivals(self, one: str, other: str) -> bool:
        """Whether they name places in different countries."""
        ones = self._countries(one)
        others = ones and self._countries(other)
        return bool(others) and ones.isdisjoint(others)

    def _countries(self, text: str) -> set[str]:
        return {self._atlas.places[key]["country"] for keys in mentioned(text, self._atlas).places for key in keys}

    def prose(self, text: str) -> float:
        """1 if a text is a description, else 0. One that starts with a name, as "BAROLO 2016 firm" does, is none."""
        if text.startswith(_DETAILS_START):
            return 1
        if not self._prose.is_prose(text):
            return 0
        name = text[: self._prose.description_start(text)]
        is_two_names = " - " in name and not self._prose.ordinary_words(name)
        has_maker_and_wine = is_two_names and goods.names_grape_or_place(name, self._atlas)
        starts_with_name = name != text and (year_in(name) or name.isupper() or has_maker_and_wine)
        return 0 if starts_with_name else 1

    def label(self, lines: Sequence[Clues], numbered: bool) -> WineText:
        """Sort an entry's words into name, details and note. `numbered` says that entries start with bin numbers."""
        first, *others = [line for line in lines if line.words]
        name, note = self._split(first)
        name = _without_bin(name) if numbered else _NUMBERING.sub("", name)
        names, details, notes = [name], list[str](), [note]
        for line in others:
            words, note = ("", "") if line.prose else self._split(line)
            is_wrapped = line.runs_on or line.after_full
            in_note = bool(notes[-1]) and (is_wrapped or line.words[0].islower())
            if line.prose or in_note or words.islower():
                (details if line.words.startswith(_DETAILS_START) else notes).append(line.words)
                continue
            is_open = len(names) < _MOST_NAME_LINES and not any(notes)
            if line.look == first.look and (is_wrapped or not line.uniform) and not details:
                names[-1] = f"{names[-1]} {words}"
            elif is_open and self._completes(" ".join(names), words, line):
                names.append(words)
            elif is_open and self._completes(" ".join(names), start := _PAUSE.split(words)[0], line):
                names.append(start)
                details.append(words.removeprefix(start))
            else:
                details.append(words)
            notes.append(note)
        note = " ".join(filter(None, notes))
        details += _BRACKETS.findall(note)
        return WineText(", ".join(names)[:LONGEST_LABEL], " ".join(details), note)

    def _completes(self, name: str, more: str, line: Clues) -> bool:
        """Whether a further line is part of the name: its maker, or the wine of a maker who is named alone."""
        words = label_words(more)
        is_field = ": " in more or "%" in more or line.words.startswith(f"{more}:")  # as in "Grape: blend"
        is_sentence = len(words) > _LONGEST_MAKER or more.endswith(".") or self._prose.ordinary_words(more) > 1
        if is_field or is_sentence or len(mentioned(more, self._atlas).grapes) > 1:
            return False
        if any(len(word) >= _SHORTEST_MAKER for word in goods.unknown_words(more, self._atlas)):
            return True
        adds_wine, is_main_line = goods.names_grape_or_place(more, self._atlas), line.dated or line.priced
        if goods.names_grape_or_place(name, self._atlas):
            return adds_wine and is_main_line and self._atlas.knows_every_word(name)
        return adds_wine or is_main_line

    def _split(self, line: Clues) -> tuple[str, str]:
        """A line's name, and the description after it, which may have its own cell or style."""
        text = line.words
        later = [" ".join(span.text.split()) for cell in line.parted.cells for span in cell.spans][1:]
        descriptions = [span for span in later if not span.islower() and self._prose.is_description(span)]
        starts = [text.find(span.strip(_EDGES), 1) for span in descriptions]
        start = min([self._prose.description_start(text), *(at for at in starts if at > 0)])
        return text[:start].strip(_EDGES), text[start:].strip(" –—-:")


def _without_bin(name: str) -> str:
    """A name without the number at its start, unless that is its vintage or one of several numbers."""
    number, _, rest = name.partition(" ")
    is_bin = number.isdigit() and len(number) <= _LONGEST_BIN and not year_in(number)
    return rest if is_bin and (rest[:1].isalpha() or year_in(rest.partition(" ")[0])) else name


def is_maker(heading: str, atlas: Atlas, names: Names) -> bool:
    """Whether a heading is a known producer's name, and could be nothing else."""
    has_own_word = not names.everyday.issuperset(goods.unknown_words(heading, atlas))
    return has_own_word and " ".join(label_words(heading)) in names.makers


def with_maker(name: str, heading: str, is_known: bool) -> str:
    """A name with its estate, if the heading above names one and the name leaves it out.

    `is_known` says that the heading is a producer's name. Otherwise it needs a word such as "Domaine".
    """
    estate = heading.strip("* ").split()
    while estate and estate[-1].islower():
        estate.pop()
    kind, *own = plain(" ".join(estate)).split() or [""]
    if is_known and plain(heading) not in plain(name) and kind not in wording.phrases("maker"):
        return f"{heading} {name}"
    is_named = wording.says(name, "maker") or not set(own).isdisjoint(plain(name).split())
    return " ".join([*estate, name]) if kind in wording.phrases("maker") and own and not is_named else name
