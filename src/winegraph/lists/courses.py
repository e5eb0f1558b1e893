"""The dishes of a menu, with the lines that gave none."""

from collections.abc import Iterable

from winegraph.food import Course
from winegraph.lists.lots import Skipped
from winegraph.text import counted

A_HEADING, DRINKS, NOTICES, ADD_ONS, SOLD_OUT = "a heading", "drinks", "notices", "add-ons", "sold out"
"""Causes of leaving a line out."""
_MOST_SHOWN = 10  # lines for each cause


class Courses(list[Course]):
    """A list of dishes that also tells what else was on the menu. `remarks` are sentences on how it was read."""

    def __init__(
        self, courses: Iterable[Course] = (), skipped: Iterable[Skipped] = (), remarks: Iterable[str] = ()
    ) -> None:
        super().__init__(courses)
        self.skipped = tuple(skipped)
        self._remarks = tuple(remarks)

    @property
    def notes(self) -> tuple[str, ...]:
        """A sentence for each cause of leaving lines out, headings apart."""
        by_cause: dict[str, list[str]] = {}
        for each in self.skipped:
            if each.reason != A_HEADING:
                by_cause.setdefault(each.reason, []).append(each.text)
        return (*self._remarks, *(_sentence(cause, texts) for cause, texts in by_cause.items()))


def _sentence(cause: str, texts: list[str]) -> str:
    shown = list(dict.fromkeys(text.rstrip(".") for text in texts))
    if len(shown) > _MOST_SHOWN:
        shown[_MOST_SHOWN:] = [f"and {len(shown) - _MOST_SHOWN:,} more"]
    return f"Left out of the menu as {cause}, {counted(len(texts), 'line')}: {'; '.join(shown)}."
