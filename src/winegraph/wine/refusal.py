"""What to tell a person whose label cannot be placed."""

from winegraph.errors import NotUnderstood
from winegraph.text import fold, quoted
from winegraph.wine.label import LabelReader

_NEAR, _MOST_SUGGESTIONS = 80, 3
"""A suggestion is at least so like the label, out of 100."""


def refusal(label: str, reader: LabelReader) -> NotUnderstood:
    """It says what to add, and suggests only names that are really near."""
    from rapidfuzz import fuzz, process  # Imported late: a label that is understood has no need of it.

    atlas = reader.atlas
    known = [*atlas.grapes, *(place["name"] for place in atlas.places.values()), *reader.names.famous.values()]
    text = "".join(letter for letter in label if not letter.isdigit()).strip()
    near = process.extract(
        text, dict.fromkeys(known).keys(), scorer=fuzz.ratio, processor=fold, score_cutoff=_NEAR, limit=None
    )
    suggestions = [name for name, _, _ in near if fold(name) != fold(text)][:_MOST_SUGGESTIONS]
    advice = "Add its grape, its appellation or its colour, as in 'Malbec', 'Chablis' or 'red'."
    return NotUnderstood(f"I know no wine like {quoted(label)}. {advice}", suggestions)
