"""Which wines may be offered."""

from collections.abc import Sequence
from dataclasses import dataclass

from winegraph.errors import BadInput, NotUnderstood
from winegraph.taste import DESSERT, DRY
from winegraph.text import fold, nearest_names, quoted
from winegraph.wine import Atlas, Wine
from winegraph.wine.atlas import label_key

_STYLES = {
    **dict.fromkeys(("red", "white", "rose"), "colour"),
    **dict.fromkeys(("sparkling", "still"), "bubbles"),
    **dict.fromkeys(("dry", "off-dry", "sweet"), "sweetness"),
    "fortified": "strength",
}

Tag = tuple[str, str]


@dataclass(frozen=True)
class Filter:
    """Each word is a colour, a style (sparkling, still, dry, off-dry, sweet, fortified), a grape, a place or a country.

    Words of one kind to keep are alternatives, and all kinds must hold: red, Italy, Spain.
    """

    keep: Sequence[str] = ()
    leave: Sequence[str] = ()
    min_price: float | None = None
    max_price: float | None = None
    by_the_glass: bool = False
    """Only wines that a list sells by the glass, at that price."""

    def __post_init__(self) -> None:
        if isinstance(self.keep, str) or isinstance(self.leave, str):
            raise BadInput("keep and leave are lists of words.")
        if any(price is not None and not price >= 0 for price in (self.min_price, self.max_price)):
            raise BadInput("A price must be a number, zero or more.")

    def __bool__(self) -> bool:
        return bool(self.keep or self.leave or self.by_the_glass or self.limits_price)

    @property
    def limits_price(self) -> bool:
        return self.min_price is not None or self.max_price is not None

    def passes(self, wines: Sequence[Wine], prices: Sequence[float | None], atlas: Atlas) -> list[bool]:
        """A wine of unknown price does not pass a limit on price."""
        kinds: dict[str, set[Tag]] = {}
        for tags in (_meanings(word, atlas) for word in self.keep):
            kinds.setdefault(tags[0][0], set()).update(tags)
        left = {tag for word in self.leave for tag in _meanings(word, atlas)}

        def allowed(tags: set[Tag]) -> bool:
            return tags.isdisjoint(left) and not any(tags.isdisjoint(wanted) for wanted in kinds.values())

        pairs = zip(wines, prices, strict=True)
        return [self._affordable(price) and (not (kinds or left) or allowed(_tags(wine))) for wine, price in pairs]

    def _affordable(self, price: float | None) -> bool:
        low, high = self.min_price, self.max_price
        if price is None:
            return low is None and high is None
        return (low is None or price >= low) and (high is None or price <= high)


def _meanings(word: str, atlas: Atlas) -> list[Tag]:
    if (style := fold(word).strip()) in _STYLES:
        return [(_STYLES[style], style)]
    tags = [
        ("grape", name) if kind == "grape" else ("origin", atlas.places[name]["name"] if kind == "place" else name)
        for kind, name, *_ in atlas.phrases.get(label_key(word), [])
        if kind != "word"
    ]
    if not tags:
        names = [
            *_STYLES,
            *atlas.grapes,
            *(name for place in atlas.places.values() for name in (place["name"], place["country"])),
        ]
        raise NotUnderstood(
            f"{quoted(word)} is no colour, style, grape or place.", nearest_names(word, sorted(set(names)))
        )
    return tags


def _tags(wine: Wine) -> set[Tag]:
    sweetness = "sweet" if wine.taste.sweet >= DESSERT else "dry" if wine.taste.sweet < DRY else "off-dry"
    styles = [fold(wine.colour), "sparkling" if wine.sparkling else "still", sweetness, *["fortified"] * wine.fortified]
    # A Tawny Port is a Port too, and a Fino Sherry a Sherry.
    places = [wine.country, *wine.places, *(place.split()[-1] for place in wine.places[:1] if wine.fortified)]
    return {
        ("grape", wine.grape),
        *((_STYLES[style], style) for style in styles),
        *(("origin", place) for place in places),
    }
