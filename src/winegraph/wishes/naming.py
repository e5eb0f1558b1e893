"""The wines that a pin, a ban or a house wine's name means."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from winegraph.preferences import naming
from winegraph.wine import Wine
from winegraph.wishes.grammar import wish_of
from winegraph.wishes.terms import Truth
from winegraph.wishes.tokens import tokens_of
from winegraph.wishes.wish import Wish

if TYPE_CHECKING:
    from winegraph.wine.atlas import Atlas

_BETWEEN_NAMES = re.compile(r"\s*[,;]\s*|\s+(?:and|or|&)\s+")


def kind_named(name: str, atlas: "Atlas") -> Wish | None:
    """The kind of wine that a name is, if all its words are colours, styles, likings, grapes and places."""
    tokens = tokens_of(name, lambda: atlas)
    is_kind = any(token.term for token in tokens) and all(token.role in ("term", "wine") for token in tokens)
    return wish_of(name, tokens) if is_kind else None


def named_wines(name: str, wines: Sequence[Wine], labels: Sequence[str], atlas: "Atlas") -> dict[str, list[Truth]]:
    """Whether a name means each wine. One that means none may be several names: "Morgon, Chablis"."""
    whole = _means(name, wines, labels, atlas)
    if any(whole):
        return {name: whole}
    return {part: _means(part, wines, labels, atlas) for part in filter(None, _BETWEEN_NAMES.split(name))} or {
        name: whole
    }


def _means(name: str, wines: Sequence[Wine], labels: Sequence[str], atlas: "Atlas") -> list[Truth]:
    """One word of a filter means what it does there. Any other name also means the wines whose label has its words."""
    kind = kind_named(name, atlas)
    truths: list[Truth] = kind.met_by(wines) if kind else [False] * len(wines)
    if kind and len(kind.kept_terms) == 1:
        return truths
    return [
        bool(naming([name], label, wine.name, wine.ask_for, wine.grape, *wine.places)) or truth
        for wine, label, truth in zip(wines, labels, truths, strict=True)
    ]
