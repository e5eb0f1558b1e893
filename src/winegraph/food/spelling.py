"""Mending the way that a dish is written: slips of the pen, lost spaces, and a catalogue's word order."""

from collections.abc import Iterable

from winegraph.food.pantry import Pantry
from winegraph.text import STOP_WORDS, Match, closest, stem

_MAX_SLIPS = 12


def unknown_words(tokens: list[str], matches: Iterable[Match[int]]) -> list[str]:
    left = (tokens[start] for start, _, value in matches if value is None)
    return list(dict.fromkeys(word for word in left if word.isalpha() and word not in STOP_WORDS))


def uninverted(tokens: list[str], pantry: Pantry) -> list[str]:
    """A shop's "oil olive" is olive oil, but "chicken fried rice" is no fried chicken."""
    if len(tokens) < 2 or pantry.meaning(tokens[1::-1]) is None:
        return tokens
    apart = [match.stop for match in pantry.matches(tokens[:7])][:2] == [1, 2]
    return [*tokens[1::-1], *tokens[2:]] if apart else tokens


def mended(tokens: list[str], pantry: Pantry) -> tuple[list[str], dict[str, str]]:
    """The tokens with their slips corrected, and each slip with its correction."""
    matches = list(pantry.matches(tokens))
    # A short word is one keystroke from too many foods, unless the rest of the text shows that it is a dish.
    shortest = 4 if any(match.value is not None for match in matches) else 5
    odd = [word for word in unknown_words(tokens, matches) if stem(word) not in pantry.spelt_right][:_MAX_SLIPS]
    slips = {word: right for word in odd if (right := _correction(word, pantry, shortest)) and right != word}
    if slips:
        tried = _replaced(tokens, slips)
        useless = unknown_words(tried, pantry.matches(tried))
        slips = {word: right for word, right in slips.items() if right not in useless}
    return _replaced(tokens, slips), slips


def _correction(word: str, pantry: Pantry, shortest: int) -> str | None:
    for cut in range(3, min(len(word) - 2, 20)):
        halves = [word[:cut], word[cut:]]
        if pantry.meaning(halves) is not None or all(pantry.meaning([half]) is not None for half in halves):
            return " ".join(halves)
    return closest(word, pantry.spellings, shortest) or closest(word.removesuffix("s"), pantry.spellings, 6)


def _replaced(tokens: list[str], slips: dict[str, str]) -> list[str]:
    return [part for token in tokens for part in slips.get(token, token).split(" ")]
