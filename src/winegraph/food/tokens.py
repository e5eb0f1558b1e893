"""The words of a dish as the reader takes them, and the way that other languages hand it theirs.

The reader knows English alone. A `Translator` offers it any number of `Rendering`s of a text, each the whole text in
English words and English order. The reader reads each as it would English, adds the rendering's own cost to that of
the reading, and keeps the cheapest, the plain English one included. It calls the translator only if the plain reading
leaves a word unused, mends one or has one of `FOREIGN_JOINTS` or `FALSE_FRIENDS`, so a translator may load its tables
when it is first called.

    "Agneau rôti sans ail" -> Rendering(
        (Token("roast", "roti"), Token("lamb", "agneau"), Token("without", "sans"), Token("garlic", "ail")), 0.1, "fr"
    )
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from winegraph.text import fold

UNKNOWN_COST = 1.0
"""What a reading pays for each word that it cannot use, and the scale of all costs. A mended slip costs 0.6."""

FOREIGN_JOINTS = frozenset("de du la le au aux avec sans et di al alla con senza el y sin mit e".split())
"""The pantry knows these, so a text may seem English and whole though it is neither: "tarte aux prunes" has plums."""
FALSE_FRIENDS = frozenset("asado roti prune prunes raisin raisins torta".split())
"""The pantry knows these in another sense: "poulet rôti" has no flatbread."""

_SEPARATOR = re.compile(r"(?<= )[-/*~]{1,3}(?= )|\|")
"""What menus put between foods in place of a comma."""
_WORD = re.compile(r"[a-z]+|[+,;:()\n]|(?<=[a-z])\.(?= [a-z]{3})")


class Token(NamedTuple):
    """A piece of the text. Neighbours may join in one name: "goat" and "cheese" are read as goat's cheese."""

    english: str
    """One or more words, or a mark such as a comma. A word with no translation stands as it was written, and one that
    says nothing (an article) is left out of the rendering."""
    source: str
    """The user's own words that it came from, to be quoted if the reader cannot use it."""


class Rendering(NamedTuple):
    """One way to put a whole text into English."""

    tokens: tuple[Token, ...]
    cost: float = 0.0
    """How unlikely it is: about 0.1 for a sure translation, and more for each guess. Words left untranslated are not
    counted here, since the reader charges for them."""
    language: str = "en"
    corrections: tuple[tuple[str, str], ...] = ()
    """Each misspelt foreign word, and what it was read as."""
    guesses: tuple[str, ...] = ()
    """A sentence for each dish that is only roughly known."""


Translator = Callable[[str], Iterable[Rendering]]
"""From a text as the user typed it to its renderings: none, if it is in no language that the translator knows."""


def split(text: str) -> list[str]:
    """The words of a text, in lower case and without accents, and the marks that part them. Numbers are dropped."""
    return _WORD.findall(_SEPARATOR.sub(",", fold(text)).replace("&", " and "))


def word_by_word(rendering: Rendering) -> list[Token]:
    """The rendering with a token for each English word or mark."""
    return [Token(word, token.source) for token in rendering.tokens for word in split(token.english)]
