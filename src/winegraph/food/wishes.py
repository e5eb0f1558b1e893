"""What a person says about the wine while naming a dish: "steak, but I don't like red"."""

import re
from functools import cache

from winegraph.food.food import Wish
from winegraph.text import fold, words

_STYLES = {
    "red": "red",
    "white": "white",
    "rose": "rose",
    "pink": "rose",
    "sparkling": "sparkling",
    "fizz": "sparkling",
    "bubbles": "sparkling",
    "bubbly": "sparkling",
    "fortified": "fortified",
    "dry": "dry",
    "sweet": "sweet",
}
_HINT = re.compile(r"\b(?:wine|red|white|rose|pink|sparkling|fizz|bubbl|under|below|budget)")
_QUESTION = re.compile(r"(?:(?:what|which|best|an?|good) )*wines? .*", re.IGNORECASE)
"""Asking which wine goes with a dish is no wish."""
_AGAINST = r"no|not|\w+n['’]t|never|hates?|dislikes?|avoid|cannot|anything but|except"
_FOR = r"prefer\w*|only|wants?|fancy|likes?|loves?|drinks?|ideally|rather|must be"
_PADDING = r"i|we|d|m|am|but|do|does|would|really|to|have|stand|keen on|a fan of|a|an|any|some|too|nice|good"
# "Dry" and "sweet" are as often said of the food, so they count only before "wine" or a colour.
_WINE = (
    r"(?:(?:dry|sweet|fortified|cheap|light|oaky|oaked|sparkling|red|white|ros[eé]) (?:or |and )?){0,3}"
    r"(?:(?:red|white|ros[eé]|pink)s?(?: wines?)?|sparkling|fizz|bubbles|bubbly|wines?)"
)
_END = r"(?: please| thanks)?(?= ?(?:$|[,;.!?)]|with\b|for\b|but\b))"
_WISHES = (
    rf"\b(?:(?:{_PADDING})[ '’]){{0,4}}(?:{_AGAINST}|{_FOR}) (?:(?:{_PADDING}|{_FOR}) ){{0,4}}{_WINE}{_END}",
    rf"(?<=[,;(] ){_WINE} (?:only|please|preferred)\b",
    rf"^(?:(?:what|which|best|{_PADDING}) ){{0,3}}{_WINE} (?:for|(?:to |that )?(?:go|goes|pair|pairs|drink) with)\b",
    r"\b(?:under|below|budget(?: of)?) [$£€]? ?\d+(?: ?(?:dollars|pounds|euros|quid))?(?= ?(?:$|[,;.)]))",
)


def split_wishes(text: str) -> tuple[str, tuple[Wish, ...]]:
    """The text without its wishes about the wine, and those wishes."""
    if not _HINT.search(fold(text)):
        return text, ()
    said = [found[0] for found in _pattern().finditer(text)]
    wishes = tuple(_wish(each) for each in said if not _QUESTION.fullmatch(each))
    return _pattern().sub(",", text), wishes


def _wish(text: str) -> Wish:
    said = words(text)
    styles = tuple(style for word in said if (style := _STYLES.get(word) or _STYLES.get(word.removesuffix("s"))))
    if not re.search(rf"\b(?:{_AGAINST})\b", fold(text)):
        return Wish(text, keep=styles)
    # A filter cannot leave out "sweet white" wines and keep the dry ones.
    is_plain = len(styles) == 1 or "or" in said or "and" in said
    return Wish(text, leave=styles if is_plain else ())


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile("|".join(_WISHES), re.IGNORECASE)
