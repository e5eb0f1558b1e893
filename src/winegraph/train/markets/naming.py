"""What a market's shelves call a kind of wine, and who makes it for them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from winegraph import knowledge
from winegraph.train.markets.offers import Offer
from winegraph.wine import Wine
from winegraph.wine.atlas import Atlas
from winegraph.wine.identity import UNSPECIFIC, Identity
from winegraph.wine.names import Names
from winegraph.wine.words import has_words, label_key, label_words

_MOST_MAKERS = 6
_USUAL_WORD = 0.5
"""A word is the shelves' own if it is on more than this share of a wine's labels, and on more than one."""
_USUAL_PLACE = 0.3
"""The same for a place that stands in for a grape."""


class Naming:
    """`producers` are names of makers as they should be spelt."""

    def __init__(self, atlas: Atlas, names: Names, producers: Iterable[str], offers: Iterable[Offer]) -> None:
        self._atlas, self._names = atlas, names
        self._spellings = {label_key(name): name for name in producers} | names.famous
        self._synonyms = {
            label_key(word): (word, row["name"])
            for row in (*knowledge.table("grapes"), *knowledge.table("style_words"))
            for word in knowledge.names(row)
        }
        self._maker, self._words = cache(self._maker_on), cache(self._synonyms_on)
        self._grapes = defaultdict[tuple[str, str, str], Counter[str]](Counter)
        """By market, grape, and the wine's country or none, the names that labels give the grape."""
        for offer in offers:
            named = [word for word, meaning in self._words(offer.label) if meaning == offer.wine.grape]
            for country in {"", offer.wine.country}:
                self._grapes[offer.market, offer.wine.grape, country].update(named)

    def called(self, wine: Wine, offers: Sequence[Offer]) -> str:
        """Its `ask_for` in the words of its labels in one market: "Pinot Grigio", "White Rioja (blanco)"."""
        counts = Counter(synonym for offer in offers for synonym in self._words(offer.label))
        called, usual = wine.ask_for, max(_USUAL_WORD * len(offers), 1)
        hints = [
            word.lower()
            for (word, meaning), count in counts.most_common()
            if count > usual
            and meaning in self._atlas.style_words
            and has_words(called, meaning)
            and not has_words(called, word)
        ]
        if offers and wine.grape not in UNSPECIFIC and has_words(called, wine.grape):
            if sum(count for (_, meaning), count in counts.items() if meaning == wine.grape) < usual:
                hints += _sold_as(wine, offers)
            for word, _ in self._grapes[offers[0].market, wine.grape, wine.country].most_common(1):
                called = called if has_words(called, word) else called.replace(wine.grape, word)
        return f"{called} ({', '.join(hints)})" if hints else called

    def makers(self, offers: Sequence[Offer], prices: Sequence[float]) -> dict[str, float]:
        """Those in most shops first, each with its lowest price."""
        shops, lowest = defaultdict[str, set[str]](set), dict[str, float]()
        for price, offer in sorted(zip(prices, offers, strict=True), key=lambda pair: pair[0]):
            if maker := self._maker(offer.label, offer.maker, offer.identity, bool(offer.wine.reviews)):
                shops[maker].add(offer.shop)
                lowest.setdefault(maker, round(price, 2))
        return {maker: lowest[maker] for maker in sorted(shops, key=lambda each: -len(shops[each]))[:_MOST_MAKERS]}

    def _synonyms_on(self, label: str) -> list[tuple[str, str]]:
        """Each name of a grape or a style that a label has, with what it means."""
        return [self._synonyms[key] for key in dict.fromkeys(self._atlas.phrases_in(label)) if key in self._synonyms]

    def _maker_on(self, label: str, stated: str, wine: Identity, is_reviewed: bool) -> str:
        """The first known maker on a label that has a word of its own, and is known for such a wine."""
        found = sorted(self._names.found_in(label_words(f"{stated} {label}")), key=lambda each: (each[0], -each[1]))
        for *_, key in found:
            is_plain = all(word in self._names.plain or word in self._atlas.words for word in key.split())
            is_named = key in self._spellings and (key in self._names.famous or not is_plain)
            if is_named and any(_are_alike(wine, made, is_reviewed) for made in self._names.maker(key).wines):
                return self._spellings[key]
        return ""


def _are_alike(sold: Identity, made: Identity, is_reviewed: bool) -> bool:
    """Nobody is known for a wine that has no reviews, so then its country is enough."""
    is_same_style = (sold.sparkling, sold.fortified) == (made.sparkling, made.fortified)
    is_same_wine = sold.grape == made.grape or bool(sold.place and sold.place == made.place)
    return sold.country in ("", made.country) and is_same_style and (is_same_wine or not is_reviewed)


def _sold_as(wine: Wine, offers: Sequence[Offer]) -> list[str]:
    """For a grape that labels seldom name, what most of its cheaper bottles are called: "such as Chianti"."""
    cheaper = sorted(offers, key=lambda offer: offer.price)[: len(offers) // 2]
    counts = Counter(
        offer.wine.ask_for for offer in cheaper if not has_words(offer.wine.ask_for, offer.spelling or wine.grape)
    )
    return [f"such as {name}" for name, count in counts.most_common(1) if count > max(_USUAL_PLACE * len(cheaper), 1)]
