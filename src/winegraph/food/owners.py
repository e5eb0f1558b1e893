"""Telling the people whom a dish is named for from its foods: there is no lamb in Mrs. Lamb's lemon tart."""

from collections.abc import Sequence

from winegraph.food.pantry import LONGEST_NAME, Pantry
from winegraph.food.tokens import Word, as_prose
from winegraph.food.vocabulary import words_for


def split_owners(words: Sequence[Word], pantry: Pantry) -> tuple[list[Word], list[str]]:
    """The words without the people whose names are also foods, and those names as they were written."""
    kept: list[Word] = []
    owners = []
    for at, word in enumerate(words):
        kept.append(word)
        if word.source.lower().endswith(("'s", "’s")):
            before = [each.text for each in kept[-3:-1]]
            has_stop = before[-1:] == ["."]
            is_titled = len(before) > has_stop and before[-1 - has_stop] in words_for("title")
            if _is_person(word, [each.text for each in words[at + 1 : at + 1 + LONGEST_NAME]], is_titled, pantry):
                start = -2 - has_stop if is_titled else -1
                owners.append(as_prose(" ".join(each.source for each in kept[start:])))
                del kept[start:]
    return kept, owners


def _is_person(owner: Word, after: list[str], is_titled: bool, pantry: Pantry) -> bool:
    """Whether a possessive is a person's, as those of "Lamb's lettuce" and "Lamb's kidneys" are not."""
    openings = [after[:stop] for stop in range(len(after), 0, -1)]
    if not after or pantry.food([owner.text[:-1]]) is None:
        return False
    if any(pantry.meaning([owner.text, *opening]) for opening in openings):
        return False
    if is_titled:
        return True
    if not owner.source[0].isupper() or owner.text in pantry.phrases:
        return False
    owned = next((row for opening in openings if (row := pantry.food(opening)) is not None), None)
    return owned is not None and not pantry.is_a(owned, "owned by an animal")
