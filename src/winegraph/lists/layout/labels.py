"""Telling a wine's own words from what a list says about it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from winegraph.lists import goods, wording
from winegraph.lists.bottles import LONGEST_LABEL, is_heading
from winegraph.lists.layout.clues import Clues
from winegraph.lists.layout.figures import year_in
from winegraph.lists.sections import is_beside_wine, served_in
from winegraph.lists.vocabulary import absence_heading
from winegraph.text import STOP_WORDS, plain
from winegraph.wine.atlas import Atlas, label_words
from winegraph.wine.names import Names
from winegraph.wine.stated import mentioned

_WORD = re.compile(r"[^\W\d_]{2,}")
_BRACKETS = re.compile(r"\([^()]*\)")
_REMARK = re.compile(r"(?: [-–—] |: )(?=[a-z])")
_NUMBERING = re.compile(r"^\d{1,4}[.)] +")
_BIN = re.compile(r"^\d{1,4} +(?=[^\W\d]|\d{4} )")
_EDGES = " ,;|.–—-…@:·"
_FEWEST_SMALL_WORDS = 3  # in a description
_SMALL_SHARE = 0.6
_LONGEST_HEADING, _LONGEST_MAKER = 6, 8  # words
_LONGEST_NAME = 400
_MOST_NAME_LINES = 3


class Label(NamedTuple):
    name: str
    details: str
    """Its grapes, its place and whatever else is said of it in no sentence."""
    note: str


class WineWords:
    """What a wine list's words say of the lines that they are on."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._is_small = lru_cache(maxsize=65_536)(self._is_small_word)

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
        """Such as "Big, Bold Reds" or "I nostri bianchi", but not "Les Cailloux Blancs"."""
        *before, last = plain(text).split() or [""]
        is_bare = wording.phrases("filler").issuperset(before)
        return last in ("whites", "reds") or (is_bare and last in wording.phrases("many wines"))

    def may_head(self, text: str) -> bool:
        """Whether a text is a few words, of which most name places, grapes or styles."""
        words = label_words(text)
        known = sum(word in self._atlas.words for word in words)
        return 0 < len(words) <= _LONGEST_HEADING and 2 * known >= len(words) and "," not in text

    def are_rivals(self, one: str, other: str) -> bool:
        """Whether they name places in different countries."""
        ones, others = (
            {self._atlas.places[key]["country"] for keys in mentioned(text, self._atlas).places for key in keys}
            for text in (one, other)
        )
        return bool(ones and others) and ones.isdisjoint(others)

    def prose(self, text: str) -> float:
        """A line that starts with a name, such as "BAROLO 2016 firm and scented", is none."""
        if not text:
            return 0
        if text.startswith(("(", "100%")):
            return 1
        name = text[: self._note_start(text)]
        words = _WORD.findall(name)
        if name != text and (year_in(name) or (len(words) > 1 and self._is_named(name)) or name.isupper()):
            return 0
        return 1 if self._is_prose(text) else 0

    def label(self, lines: Sequence[Clues], numbered: bool) -> Label:
        """Of an entry. `numbered` says that the list's entries start with the numbers of their bins."""
        first, *others = [line for line in lines if line.words]
        name, note = self._split(first)
        name = (_BIN if numbered and not year_in(name[:5]) else _NUMBERING).sub("", name)
        names, details, notes = [name], list[str](), [note]
        for line in others:
            words, note = self._split(line)
            in_note = bool(notes[-1]) and (line.runs_on or line.after_full or line.words[0].islower())
            if line.prose or in_note or words.islower():
                (details if line.words.startswith(("(", "100%")) else notes).append(line.words)
                continue
            if line.look == first.look and (line.runs_on or line.after_full) and not details:
                names[-1] = f"{names[-1]} {words}"
            elif len(names) < _MOST_NAME_LINES and not any(notes) and self._completes(" ".join(names), words, line):
                names.append(words)
            else:
                details.append(words)
            notes.append(note)
        note = " ".join(filter(None, notes))
        details += _BRACKETS.findall(note)
        return Label(", ".join(names)[:LONGEST_LABEL], " ".join(details), note)

    def _completes(self, name: str, more: str, line: Clues) -> bool:
        """Whether a further line is part of the name: its maker, or the wine of a maker who is named alone."""
        words = label_words(more)
        if len(words) > _LONGEST_MAKER or more.endswith(".") or re.search(r"\w: |%", more):
            return False
        if line.words.startswith(f"{more}:"):  # The name of a field, as in "Grape: blend".
            return False
        if len(mentioned(more, self._atlas).grapes) > 1 or sum(map(self._is_small, _WORD.findall(more))) > 1:
            return False
        if any(word not in self._atlas.words and len(word) > _FEWEST_SMALL_WORDS for word in words):
            return True
        said = mentioned(name, self._atlas)
        return (wording.says(name, "maker") or line.dated or line.priced) and not (said.places or said.grapes)

    def _split(self, line: Clues) -> tuple[str, str]:
        """A line's name, and the description after it, which may have its own cell or style."""
        text = line.words
        later = [" ".join(span.text.split()) for cell in line.parted.cells for span in cell.spans][1:]
        starts = [
            text.find(span.strip(_EDGES), 1) for span in later if not span.islower() and self._reads_as_note(span)
        ]
        start = min([self._note_start(text), *(at for at in starts if at > 0)])
        return text[:start].strip(_EDGES), text[start:].strip(" –—-:")

    def _reads_as_note(self, text: str) -> bool:
        words = _WORD.findall(text)
        return self._is_prose(text) and sum(map(str.islower, words)) >= _SMALL_SHARE * len(words) and not year_in(text)

    def _note_start(self, text: str) -> int:
        """Where a description starts after a name, or else the end of the text."""
        if text.islower():
            return len(text)
        blanked = _BRACKETS.sub(lambda found: " " * len(found[0]), text[:_LONGEST_NAME])
        words = list(_WORD.finditer(blanked))
        for at, word in enumerate(words[1:], 1):
            if not word[0].islower() or blanked[word.start() - 1] not in ' “"':
                continue
            rest = [each[0] for each in words[at:]]
            if sum(map(str.islower, rest)) < _SMALL_SHARE * len(rest):
                continue
            marked = _REMARK.search(text, max(word.start() - 3, 0), word.start() + 1)
            after_name = re.search(r"(?:\d{4}|[A-ZÉ]{3})\W* $", text[: word.start()])
            small = sum(map(self._is_small, rest))
            if (
                marked
                or (after_name and (small > 1 or len(rest) > _FEWEST_SMALL_WORDS))
                or (small >= _FEWEST_SMALL_WORDS and self._is_small(word[0]))
            ):
                capital = max((before for before in range(at) if not words[before][0].islower()), default=at - 1)
                return self._sentence_start(text, words[capital], word.start())
        return len(text)

    def _sentence_start(self, text: str, before: re.Match[str], start: int) -> int:
        """A description may start with a capital, after a dash, a full stop or the vintage."""
        set_off = re.search(r"(?:[-–—:.|]|\d{4}) $", text[: before.start()])
        if set_off and before[0].istitle() and not re.search(r"[\d(–—:]| - ", text[before.end() : start]):
            return before.start()
        return start

    def _is_named(self, text: str) -> bool:
        """Whether a text is in capitals as names are, and names a grape or a place."""
        said = mentioned(text, self._atlas)
        words = _WORD.findall(text)
        return bool(said.grapes or said.places) and not any(map(self._is_small, words)) and " - " in text

    def _is_prose(self, text: str) -> bool:
        """Names have capitals. In a list typed without any, it is the small words that give a sentence away."""
        words = _WORD.findall(text)
        small = sum(map(self._is_small, words))
        if len(text) >= _LONGEST_NAME or (text.endswith(":") and len(words) > _FEWEST_SMALL_WORDS + 1):
            return True
        if text.islower():
            return (
                sum(word in STOP_WORDS for word in words) >= 2 + ("the" in words) or small > 2 * _FEWEST_SMALL_WORDS - 1
            )
        if text.count(",") > 1 and small and text[1:].islower():  # "Elegant, nutty, floral"
            said = mentioned(text, self._atlas)
            return small >= _FEWEST_SMALL_WORDS or not (said.grapes or said.places)
        return small >= (_FEWEST_SMALL_WORDS - 1 if text.endswith(".") else _FEWEST_SMALL_WORDS)

    def _is_small_word(self, word: str) -> bool:
        """Whether a word is in lower case, and is neither a wine's word nor one that joins the parts of a name."""
        if not word.islower() or (plain(word) in wording.phrases("joining") and word not in ("and", "with", "und")):
            return False
        keys = label_words(word)
        return bool(keys) and keys[0] not in self._atlas.words


def is_maker(heading: str, atlas: Atlas, names: Names) -> bool:
    """Whether a heading is a known producer's name, and could be nothing else."""
    words = label_words(heading)
    has_own_word = any(word not in atlas.words and word not in names.everyday for word in words)
    return has_own_word and " ".join(words) in names.makers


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
