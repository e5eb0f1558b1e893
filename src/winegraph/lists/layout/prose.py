"""Telling a wine's description from its name. Names have capitals, and a description has ordinary words without."""

from collections.abc import Sequence
from functools import lru_cache

from winegraph.lists import wording
from winegraph.lists.goods import names_grape_or_place
from winegraph.quantity.years import year_in
from winegraph.text import STOP_WORDS, plain
from winegraph.text.tokens import Token, tokens
from winegraph.wine.atlas import Atlas
from winegraph.wine.words import label_words

_SENTENCE = 3  # the ordinary words that make one
_MOSTLY = 0.6
_LONGEST_NAME = 400  # characters
_REMARK_MARKS = (" - ", " – ", " — ", ": ")


class Prose:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._is_ordinary = lru_cache(maxsize=65_536)(self._is_ordinary_word)

    def ordinary_words(self, text: str) -> int:
        """How many of a text's words are in lower case, and neither a wine's word nor a joint of its name."""
        return sum(self._is_ordinary(word.text) for word in _written_words(text))

    def is_prose(self, text: str) -> bool:
        introduces_something = text.endswith(":") and len(_written_words(text)) > _SENTENCE + 1
        if len(text) >= _LONGEST_NAME or introduces_something:
            return True
        if text.istitle():
            return False
        words, ordinary = _written_words(text), self.ordinary_words(text)
        if text.islower():  # In a list typed without capitals, it takes more to tell.
            stop_words = [word.text for word in words if word.text in STOP_WORDS]
            return len(stop_words) >= 2 + ("the" in stop_words) or ordinary >= 2 * _SENTENCE
        if ordinary and text.count(",") > 1 and text[1:].islower():  # "Elegant, nutty, floral"
            return ordinary >= _SENTENCE or not names_grape_or_place(text, self._atlas)
        return ordinary + text.endswith(".") >= _SENTENCE

    def is_description(self, text: str) -> bool:
        """Whether a text is prose throughout, with no name in it."""
        return self.is_prose(text) and _mostly_lower(_written_words(text)) and not year_in(text)

    def description_start(self, text: str) -> int:
        """Where a description starts after a name, or else the end of the text."""
        if text.islower() or text.istitle():
            return len(text)
        words = [word for word in _written_words(text) if not _in_brackets(word, text)]
        for at, word in enumerate(words[1:], 1):
            if not word.text.islower() or text[word.start - 1] not in ' “"' or not _mostly_lower(words[at:]):
                continue
            before, ordinary = text[: word.start], sum(self._is_ordinary(each.text) for each in words[at:])
            follows_name = _ends_like_name(before) and (ordinary > 1 or len(words) - at > _SENTENCE)
            starts_sentence = ordinary >= _SENTENCE and self._is_ordinary(word.text)
            if before.endswith(_REMARK_MARKS) or follows_name or starts_sentence:
                return _with_first_word(text, words[:at], word.start)
        return len(text)

    def _is_ordinary_word(self, word: str) -> bool:
        if not word.islower():
            return False
        if plain(word) in wording.phrases("joining") and word not in wording.phrases("joining in prose"):
            return False
        keys = label_words(word)
        return bool(keys) and keys[0] not in self._atlas.words


@lru_cache(maxsize=256)
def _written_words(text: str) -> tuple[Token, ...]:
    """The words of two letters or more, with their capitals and accents."""
    places = dict.fromkeys((each.start, each.stop) for each in tokens(text[:_LONGEST_NAME]) if each.kind == "word")
    return tuple(Token(text[start:stop], "word", start, stop) for start, stop in places if stop - start > 1)


def _mostly_lower(words: Sequence[Token]) -> bool:
    return sum(word.text.islower() for word in words) >= _MOSTLY * len(words)


def _in_brackets(word: Token, text: str) -> bool:
    return text.rfind("(", 0, word.start) > text.rfind(")", 0, word.start) and ")" in text[word.stop :]


def _ends_like_name(text: str) -> bool:
    """Whether a text ends in a vintage, or in a word in capitals."""
    last = text.rstrip(" ,;.:|)'’”\"·–—-").rpartition(" ")[2]
    return bool(year_in(last)) or (len(last) > 2 and last[-3:].isalpha() and last[-3:].isupper())


def _with_first_word(text: str, words_before: Sequence[Token], start: int) -> int:
    """The start of a description, moved back to its capital if that follows a dash, a full stop or the vintage."""
    capital = next((word for word in reversed(words_before) if not word.text.islower()), words_before[-1])
    before, between = text[: capital.start], text[capital.stop : start]
    is_set_off = before.endswith(("- ", "– ", "— ", ": ", ". ", "| ")) or bool(year_in(before[-len("2016 ") :]))
    is_cut_off = " - " in between or any(each.isdigit() or each in "(–—:" for each in between)
    is_capitalised = capital.text[0].isupper() and capital.text[1:].islower()
    return capital.start if is_capitalised and is_set_off and not is_cut_off else start
