"""What the headings of a menu say of the dishes under them."""

import re

from winegraph.lists import wording

SECTIONS = ("course", "side", "drink", "no dishes")
"""The meanings of the phrases that name a part of a menu."""


def is_section(text: str) -> bool:
    """Whether a text is nothing but the name of a part of a menu."""
    return wording.says_only(_without_asides(text) if "(" in text else text, *SECTIONS) or is_drinks(text)


def is_drinks(text: str) -> bool:
    """Whether a text names drinks and nothing else, as "House cocktails" does and "Prawn cocktail" does not."""
    drinks = ("drink", "drink if alone")
    return wording.says(text, *drinks) and wording.says_only(text, *drinks, "sort of drink")


def heads_drinks(heading: str) -> bool:
    """Whether every part of a heading ends in a word for drinks, as in "Dessert wines" and not "Cakes & coffee"."""
    parts = _parts(heading)
    return bool(parts) and all(wording.ends_with(part, "drink", "drink if alone") for part in parts)


def _parts(heading: str) -> list[str]:
    split = wording.pattern("several").sub("&", _without_asides(heading))
    return [part for part in re.split("[&,/+]", split) if part.strip()]


def is_without_wine(section: str) -> bool:
    """Whether a section has only sides or drinks. "Pasta & Sauces" and "Steaks (with two sides)" have dishes."""
    parts = _parts(section)
    return bool(parts) and all(
        wording.says(part, "side", "drink") and not wording.says(re.sub("dishes|menu", "", part), "course")
        for part in parts
    )


def _without_asides(text: str) -> str:
    """A heading in lower case, without what is in brackets and what the dishes are served with."""
    return wording.pattern("served with").split(re.sub(r"\(.*?\)", " ", text.lower()), maxsplit=1)[0]
