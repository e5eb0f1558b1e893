"""The tokens of a dish that its reader uses, and the way in which other languages hand it theirs.

The reader knows English alone. A `Translator` offers it any number of `Rendering`s of a line, each the whole line in
English words and English order. The reader reads each as it would English, and keeps the cheapest reading.

    "agneau sans ail" -> Rendering((Word("lamb", "agneau"), Word("without", "sans"), Word("garlic", "ail")), cost=0.1)
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from winegraph.text import fold, words
from winegraph.text.doubt import Doubt
from winegraph.text.tokens import Token, tokens

_PUNCTUATION = frozenset("+,;:()\n")
_SHORTEST_AFTER_A_FULL_STOP = 3
"""In letters. Before a shorter word, a full stop ends an abbreviation: "c. à soupe"."""
_LONGEST_DASH = 3


class Word(NamedTuple):
    text: str
    """A word in plain letters, or a mark. In a rendering it may be several English words."""
    source: str
    """What the user wrote for it."""


class Rendering(NamedTuple):
    """One way to put a whole line into English. A word with no translation stands as it was written."""

    words: tuple[Word, ...]
    cost: float = 0.0
    """About 0.1 for a sure translation, and more for each guess. The reader adds 1 for each word that it cannot use."""
    doubt: Doubt = Doubt()

    @property
    def english(self) -> str:
        return line_of(self.words)


Translator = Callable[[str], Iterable[Rendering]]
"""From a line, as `line_of` gives it, to its renderings. It has none if it is in no language that is known."""


def dish_words(text: str) -> list[Word]:
    """The words of a text and the marks that part them. A menu's dash or bar is a comma, and numbers are dropped."""
    found = []
    for token in tokens(text):
        if token.kind == "word":
            found.append(Word(token.text, text[token.start : token.stop]))
        elif token.kind == "mark":
            found += [Word(meant, token.text) for meant in _mark(token, text)]
    return found


def line_of(found: Iterable[Word]) -> str:
    """The words and marks with one space between them."""
    return " ".join(word.text for word in found)


def as_prose(line: str) -> str:
    """A line without the spaces around its marks that nobody would write."""
    for mark in ",;:.)":
        line = line.replace(f" {mark}", mark)
    return line.replace("( ", "(")


def _mark(token: Token, text: str) -> list[str]:
    """What a mark stands for, which is nothing for most. An emoji stands for its name."""
    mark, before = fold(token.text), text[token.start - 1 : token.start]
    after = fold(text[token.stop : token.stop + _LONGEST_DASH + 1])
    if mark in _PUNCTUATION:
        return [mark]
    if mark == "&":
        return ["and"]
    if mark == ".":
        is_full_stop = after[:1] == " " and after[1:].isalpha() and len(after) > _SHORTEST_AFTER_A_FULL_STOP
        return [mark] if is_full_stop and before.isalpha() else []
    is_dash = mark[:1] in tuple("-/*~") and before.isspace() and after.lstrip("-/*~").startswith(" ")
    if is_dash or mark == "|":
        return [","]
    return [":", *words(mark), ":"] if mark.startswith(":") else []
