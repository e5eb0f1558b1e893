"""Which wines may be offered."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from winegraph.arguments import check_type, check_words, is_number
from winegraph.errors import BadInput, NotUnderstood
from winegraph.lists.money import Money, currency_named, typed_limit
from winegraph.preferences import naming
from winegraph.taste import DESSERT, DRY
from winegraph.text import fold, listed, nearest_names, quoted
from winegraph.wine import Wine

if TYPE_CHECKING:
    from winegraph.pairing.likings import Liking
    from winegraph.wine.atlas import Atlas

_STYLES = {
    **dict.fromkeys(("red", "white", "rose"), "colour"),
    **dict.fromkeys(("sparkling", "still"), "bubbles"),
    **dict.fromkeys(("dry", "off-dry", "sweet"), "sweetness"),
    "fortified": "strength",
}

Tag = tuple[str, str]
"""A kind of fact about a wine and its value, such as ("grape", "Syrah")."""

Limit = float | str | None
"""A sum of money: a number, or text as people type it, such as "£20"."""


class PriceRange(NamedTuple):
    low: float | None
    high: float | None
    currency: str
    """Empty if none was named."""

    @property
    def is_limited(self) -> bool:
        return self.low is not None or self.high is not None

    def holds(self, price: float) -> bool:
        return (self.low is None or price >= self.low) and (self.high is None or price <= self.high)


@dataclass(frozen=True)
class Filter:
    """Each word is a colour, a style such as sparkling or dry, a liking such as light or oaky, a grape or a place.

    Words of one kind to keep are alternatives, and all kinds must hold: red, Italy, Spain.
    """

    keep: Sequence[str] = ()
    leave: Sequence[str] = ()
    min_price: Limit = None
    max_price: Limit = None
    by_the_glass: bool = False
    """Only wines that a list sells by the glass, at that price."""
    currency: str = ""
    """Leaves out what is priced in any other. A limit such as "£20" names one too."""

    def __post_init__(self) -> None:
        check_words("keep", self.keep)
        check_words("leave", self.leave)
        check_type("by_the_glass", self.by_the_glass, bool, "True or False")
        check_type("currency", self.currency, str, "text")
        low, high, _ = self.prices
        if low is not None and high is not None and low > high:
            raise BadInput("The lowest price is above the highest.")

    def __bool__(self) -> bool:
        return bool(self.keep or self.leave or self.by_the_glass or self.prices.is_limited or self.currency)

    @cached_property
    def prices(self) -> PriceRange:
        limits = [money_of("min_price", self.min_price), money_of("max_price", self.max_price)]
        chosen = currency_named(self.currency) if self.currency else ""
        low, high = (limit.amount if limit else None for limit in limits)
        return PriceRange(low, high, one_currency([chosen, *(limit.currency for limit in limits if limit)]))

    @property
    def examples(self) -> list[str]:
        """Labels of the wines that were asked for and that a catalogue is likely to lack, such as alcohol-free ones."""
        return list(dict.fromkeys(label for each in _likings_among(self.keep) for label in each.examples))

    def passes(self, wines: Sequence[Wine], atlas: "Atlas") -> list[bool]:
        """Whether each wine is of a kind that was asked for, whatever its price."""
        wanted: dict[str, set[Tag]] = {}
        for word in self.keep:
            tags = _known_meanings(word, atlas)
            kind, _ = tags[0]
            wanted.setdefault(kind, set()).update(tags)
        unwanted = {tag for word in self.leave for tag in _known_meanings(word, atlas)}
        if not (wanted or unwanted):
            return [True] * len(wines)
        return [
            tags.isdisjoint(unwanted) and all(tags & choices for choices in wanted.values())
            for tags in _tags_of(wines, [*self.keep, *self.leave])
        ]


def money_of(name: str, limit: Limit) -> Money | None:
    """The sum that the argument called `name` sets, if it sets one."""
    if limit is None:
        return None
    if isinstance(limit, str):
        return typed_limit(limit)
    if not is_number(limit) or limit < 0:
        raise BadInput(f"{name} must be a price, zero or more, not {limit!r}.")
    return Money(float(limit))


def one_currency(currencies: Iterable[str]) -> str:
    """The currency that the limits of one question share."""
    named = sorted(set(currencies) - {""})
    if len(named) > 1:
        raise BadInput(f"The limits are in {listed(named)}, which cannot be compared. Use one currency.")
    return named[0] if named else ""


def named_by(names: Sequence[str], wines: Sequence[Wine], labels: Sequence[str], atlas: "Atlas") -> list[bool]:
    """Whether any of the names of a pin or a ban means each wine.

    A word that a filter takes means what it does there. Any other name means the wines whose label has its words.
    """
    if not names:
        return [False] * len(wines)
    meanings = {name: _meanings(name, atlas) for name in names}
    tags = {tag for each in meanings.values() for tag in each}
    others = [name for name in names if not meanings[name]]
    return [
        bool(tags & own or naming(others, label, wine.name, wine.ask_for, wine.grape, *wine.places))
        for wine, own, label in zip(wines, _tags_of(wines, names), labels, strict=True)
    ]


def _meanings(word: str, atlas: "Atlas") -> list[Tag]:
    from winegraph.wine.atlas import label_key

    if (style := fold(word).strip()) in _STYLES:
        return [(_STYLES[style], style)]
    if liked := _likings_among([word]):
        return [(each.kind, each.word) for each in liked]
    tags = []
    for kind, name, *_ in atlas.phrases.get(label_key(word), []):
        if kind == "grape":
            tags.append(("grape", name))
        elif kind == "place":
            tags.append(("origin", atlas.places[name]["name"]))
        elif kind == "country":
            tags.append(("origin", name))
    return tags


def _known_meanings(word: str, atlas: "Atlas") -> list[Tag]:
    if tags := _meanings(word, atlas):
        return tags
    from winegraph.pairing.likings import likings

    origins = (name for place in atlas.places.values() for name in (place["name"], place["country"]))
    names = sorted({*_STYLES, *likings(), *atlas.grapes, *origins})
    raise NotUnderstood(f"{quoted(word)} is no colour, style, grape or place.", nearest_names(word, names))


def _likings_among(words: Sequence[str]) -> "list[Liking]":
    if not words:
        return []
    from winegraph.pairing.likings import liking

    return [each for each in map(liking, words) if each]


def _tags_of(wines: Sequence[Wine], words: Sequence[str]) -> list[set[Tag]]:
    """Each wine's tags, with those of the likings among `words` that hold of it."""
    liked = _likings_among(words)
    distinct = {id(wine): wine for wine in wines}
    tags = {
        key: _tags(wine) | {(each.kind, each.word) for each in liked if each.holds(wine)}
        for key, wine in distinct.items()
    }
    return [tags[id(wine)] for wine in wines]


def _tags(wine: Wine) -> set[Tag]:
    sweetness = "sweet" if wine.taste.sweet >= DESSERT else "dry" if wine.taste.sweet < DRY else "off-dry"
    styles = [fold(wine.colour), "sparkling" if wine.sparkling else "still", sweetness]
    places = [wine.country, *wine.places]
    if wine.fortified:
        styles.append("fortified")
        places += [place.split()[-1] for place in wine.places[:1]]  # A Tawny Port is a Port too.
    return {
        ("grape", wine.grape),
        *((_STYLES[style], style) for style in styles),
        *(("origin", place) for place in places),
    }
