"""Cutting a wish into its terms, its sums of money, and the words that join them, from knowledge/wish_words.csv."""

from collections.abc import Callable, Container
from contextlib import suppress
from functools import cache
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from winegraph import knowledge
from winegraph.errors import BadInput
from winegraph.quantity.money import Money, currency_in, typed_limit
from winegraph.text import longest_matches
from winegraph.text.tokens import Token as TextToken
from winegraph.text.tokens import tokens
from winegraph.wishes.terms import Term, common_terms, named_term

if TYPE_CHECKING:
    from winegraph.wine.atlas import Atlas

_SILENT = frozenset("\"'’“”=")
_MARKS = frozenset(",;:.!?()[]|—\n")
_LONGEST_SUM = 4
"""In words, with its currency."""
_SHORTEST_SLIP = 6
"""In letters. A shorter word is one keystroke from too many others."""


class Token(NamedTuple):
    role: str
    """One of the table's, or "term", "number", "mark" or "unknown"."""
    start: int
    stop: int
    """Its place in the text."""
    term: Term | None = None
    money: Money | None = None
    """For a number, which may also count guests."""

    def words(self, text: str) -> str:
        """As they stand in the text, in lower case."""
        return text[self.start : self.stop].lower()


def tokens_of(text: str, atlas: "Callable[[], Atlas] | None", *, mend: bool = False) -> list[Token]:
    """Without an `atlas`, grapes and places are unknown words. `mend` allows a slip of the pen in one."""
    words = _words(text)

    def look_up(start: int, stop: int) -> Token | None:
        phrase, place = " ".join(word.text for word in words[start:stop]), (words[start].start, words[stop - 1].stop)
        if term := common_terms().get(phrase):
            return Token("term", *place, term)
        if role := _roles().get(phrase):
            return Token(role, *place)
        if money := _money(text[place[0] : place[1]], [word.text for word in words[start:stop]]):
            return Token("number", *place, money=money)
        if not atlas or not _may_be_a_name([word.text for word in words[start:stop]]):
            return None
        term = named_term(phrase, atlas()) or named_term(phrase.removesuffix("s"), atlas())
        if not term and mend and len(letters := phrase.replace(" ", "")) >= _SHORTEST_SLIP:
            term = named_term(atlas().nearly_named(letters) or "", atlas())
        return Token("term", *place, term) if term else None

    return [
        token or Token("mark" if words[start].text in _MARKS else "unknown", words[start].start, words[start].stop)
        for start, _, token in longest_matches(len(words), look_up)
    ]


def has_role(text: str, roles: Container[str]) -> bool:
    """Whether a text has a word with one of these roles. It is quicker than `tokens_of`, and loads nothing."""
    words = [word.text for word in _words(text)]

    def look_up(start: int, stop: int) -> str | None:
        phrase = " ".join(words[start:stop])
        return "term" if phrase in common_terms() else _roles().get(phrase)

    return any(match.value in roles for match in longest_matches(len(words), look_up) if match.value)


def _words(text: str) -> list[TextToken]:
    """Without quotation marks, or the hyphens within words. "12%" and "12s" are each one word, and no number."""
    kept: list[TextToken] = []
    for token in tokens(text):
        is_attached = bool(kept) and kept[-1].stop == token.start
        if kept and kept[-1].kind == "number" and (token.text == "%" or (is_attached and token.text == "s")):
            kept[-1] = kept[-1]._replace(text=kept[-1].text + token.text, stop=token.stop)
        elif token.text not in _SILENT and not (token.text == "-" and is_attached and text[token.stop :][:1].isalpha()):
            kept.append(token)
    return kept


def _may_be_a_name(words: list[str]) -> bool:
    """A name may hold small words, as Côtes du Rhône does, but it holds no cue and ends in none."""
    is_joined = all(word.isalpha() and _roles().get(word, "padding") == "padding" for word in words)
    return is_joined and words[0] not in _roles() and words[-1] not in _roles()


def _money(typed: str, words: list[str]) -> Money | None:
    """The number that these words are, with a currency before or after it."""
    if len(words) > _LONGEST_SUM:
        return None
    spelt = list(takewhile(_numbers().__contains__, words))
    figures = [word for word in words if word[0].isdigit()]
    if spelt and not figures and (len(spelt) == 1 or _numbers()[spelt[0]] % 10 == 0):  # "Twenty-five dollars"
        number, before, after = str(sum(map(_numbers().__getitem__, spelt))), "", " ".join(words[len(spelt) :])
    elif len(figures) == 1 and figures[0][-1].isdigit():
        before, number, after = typed.partition(figures[0])
    else:
        return None
    name = (before + after).strip()
    currency = currency_in(name) if name and name.lower() not in _roles() else ""
    if (name and not currency) or (before and after):
        return None
    with suppress(BadInput):
        return Money(typed_limit(number).amount, currency)
    return None


@cache
def _numbers() -> dict[str, int]:
    return {
        word: int(row["number"]) for row in knowledge.table("number_words") for word in knowledge.items(row["words"])
    }


@cache
def _roles() -> dict[str, str]:
    rows = knowledge.table("wish_words")
    return {phrase: row["role"] for row in rows for phrase in knowledge.items(row["phrases"])}
