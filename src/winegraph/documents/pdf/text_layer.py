"""The words that a page of a PDF shows, with their places and styles."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

from winegraph.documents.lines import Outline, Word
from winegraph.documents.pdf.characters import WIDEST_SPACE, Characters
from winegraph.documents.pdf.spacing import Run, respaced

_FIGURE_OR_LEADER = re.compile(r"[\d·_…•£€$]|^\.|\.\.|--")
_PANEL = 40  # With so many words that run another way, they are a panel of a folded page.
# In heights of the type.
_ASCENT, _DESCENT = 0.8, 0.2
_SHADOW = 0.25  # how far from a word its copy may lie
_SPACE = 0.35
_CAPITAL = 0.7  # Letters that take more width than this are spaced out, and so are their words.
_SPACINGS_A_SPACE = 3
_OVER = 3.0  # from the heading of a column to its first figure


def words_of(page: Any) -> list[Word]:
    """The words on one of pypdfium2's pages, turned so that most are upright. Slanted ones are left out."""
    characters = Characters(page)
    by_turn: dict[complex, list[Word]] = defaultdict(list)
    drawn: dict[tuple[float, int], list[Run]] = defaultdict(list)
    outliner = cache(partial(_outliner, page))
    for (turn, base, style), runs in respaced(characters.phrases(), characters.letters_of):
        words, outline = by_turn[turn], outliner(turn)
        top, bottom = base - _ASCENT * style.size, base + _DESCENT * style.size
        for text, left, right in _gathered(_without_shadows(runs, base, style.size, drawn), style.size):
            words.append(Word(text, left, top, right, bottom, style, 1.0, outline(left, top, right, bottom)))
    characters.close()
    usual = max(by_turn, key=lambda turn: word_count(by_turn[turn]), default=1)
    upright = by_turn.pop(usual, [])
    for turn, words in by_turn.items():
        upright += _turned(words, turn / usual, upright) if word_count(words) < _PANEL else _below(words, upright)
    return upright


def _without_shadows(runs: list[Run], base: float, size: float, drawn: dict[tuple[float, int], list[Run]]) -> list[Run]:
    """The runs that are not yet `drawn` there, as a shadow or a false bold is. They are added to `drawn`."""
    near = _SHADOW * size
    band = round(base / (2 * near or 1))
    beside = drawn[size, band] + drawn[size, band + (1 if base > band * 2 * near else -1)]
    start, end = runs[0].left, runs[-1].right
    others = [other for other in beside if other.right > start and other.left < end]
    kept: list[Run] = []
    for run in runs:
        if others or (kept and run.left < kept[-1].right):
            reach = min(near, (run.right - run.left) / 2)
            if any(other.text == run.text and abs(other.left - run.left) < reach for other in (*others, *kept)):
                continue
        kept.append(run)
    drawn[size, band] += kept
    return kept


def _gathered(runs: Iterable[Run], size: float) -> list[tuple[str, float, float]]:
    """The text, start and end of each word. Neighbours with no figures are joined, which is less work to arrange."""
    gathered: list[tuple[str, float, float]] = []
    was_plain, spacing = False, 0.0
    for text, _, _, left, right in runs:
        is_plain = not _FIGURE_OR_LEADER.search(text)
        spacing = max(spacing, (right - left) / len(text) - _CAPITAL * size) if len(text) > 2 else spacing
        if was_plain and is_plain and 0 < left - gathered[-1][2] < _SPACE * size + _SPACINGS_A_SPACE * spacing:
            before, left, _ = gathered.pop()
            text = f"{before} {text}"
        gathered.append((text, left, right))
        was_plain = is_plain
    return gathered


def word_count(words: list[Word]) -> int:
    return sum(word.text.count(" ") + 1 for word in words)


def _below(words: list[Word], others: list[Word]) -> list[Word]:
    shift = max(word.bottom for word in others) - min(word.top for word in words) + _PANEL
    return [word._replace(top=word.top + shift, bottom=word.bottom + shift) for word in words]


def _turned(words: list[Word], turn: complex, upright: list[Word]) -> list[Word]:
    """Each line of the words as one word, in the box that it takes among the `upright` ones.

    One that stands over figures is the heading of their column, and is laid flat.
    """
    phrases = words[:1]
    for word in words[1:]:
        if word.top == phrases[-1].top and 0 <= word.left - phrases[-1].right < WIDEST_SPACE * word.style.size:
            phrases[-1] = phrases[-1].joined(word, " ")
        else:
            phrases.append(word)
    placed = []
    for word in phrases:
        one, other = complex(word.left, word.top) / turn, complex(word.right, word.bottom) / turn
        (left, right), (top, bottom) = sorted((one.real, other.real)), sorted((one.imag, other.imag))
        under = (each for each in upright if 0 < each.bottom - bottom < _OVER * word.style.size)
        if any(each.left < right and each.right > left and each.text[-1].isdigit() for each in under):
            top = bottom - word.style.size
        placed.append(word._replace(left=left, top=top, right=right, bottom=bottom))
    return placed


def _outliner(page: Any, turn: complex) -> Callable[[float, float, float, float], Outline]:
    """What tells where a word that runs in the direction `turn` lies, on the page as it is cropped and rotated."""
    left, bottom, right, top = page.get_bbox()
    middle = complex(left + right, bottom + top) / 2
    rotation: complex = 1j ** (page.get_rotation() // 90)

    def shown(step: complex) -> complex:
        return complex(step.real / (right - left or 1), -step.imag / (top - bottom or 1)) * rotation

    origin, across, down = 0.5 + 0.5j - shown(middle), shown(turn), shown(-1j * turn)

    def outline(left: float, top: float, right: float, bottom: float) -> Outline:
        start, end, above, below = origin + left * across, origin + right * across, top * down, bottom * down
        return start + above, end + above, end + below, start + below

    return outline
