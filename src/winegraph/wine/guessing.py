"""Filling in what a label leaves out, from its maker's known wines and from its other words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from winegraph.text.doubt import Doubt
from winegraph.wine.atlas import Atlas
from winegraph.wine.identity import BLENDS, Identity, aisle_of, identify, origin_of, says, with_words
from winegraph.wine.literal import DOUBTFUL, Guess, Literal
from winegraph.wine.names import Bottling, Maker, Names
from winegraph.wine.wine import COLOUR_GUESSED, STYLE_GUESSED
from winegraph.wine.words import Label, label_words

CERTAIN = 0.85
"""What has less than this share of the weight is called a guess."""

# A bottling's weight is the root of how often it was seen, times each of these that applies.
_CUVEE_WORD = 30.0
"""For each word of its cuvée that the label has."""
_PLAIN_WORD = 0.4
"""An everyday word counts as this part of one."""
_MISSING_WORD, _MOST_MISSING = 0.5, 2
"""For each word of its cuvée that the label lacks, up to so many."""
_LISTED = 10.0
"""If it is in knowledge/famous, and the label has all of its name."""
_UNSAID = 0.1
"""If the label would have said so: that it is a rosé, or another kind of wine than its grape or place makes."""
_NARROWER = 0.2
"""If it is from a smaller place within the one that is named."""

_BEST_KNOWN = 3.0
"""What a famous name alone means outweighs the rest of its wines so many times."""
_LEAST_BEST_KNOWN = 10.0
"""And it has at least this weight, beside 1 for a bottling seen once."""
_AS_NAMED, _AS_USUAL, _BY_WORDS = 5.0, 0.6, 0.8
"""The weights of the wine that the label names, of the one that it usually means, and of what its words suggest."""
_STILL_SHARE = 0.25
"""Under a colour's heading, a famous name means a still wine if this share of its wines of that colour are."""
_LEAST_CHANCE = 0.55
"""With no maker to go by, the words must make one kind of wine so likely."""
_MOSTLY = 0.7
"""With this share of the weight, a grape or a place is the maker's usual one."""

# The confidence of a reading, by what it rests on.
_KNOWN_BOTTLE, _FAMOUS_MAKER, _MAKER_AND_WORDS, _MAKER_ALONE, _WORDS_ALONE = 0.95, 0.75, 0.7, 0.55, 0.2


class Option(NamedTuple):
    """A wine of the maker that the label may be."""

    weight: float
    wine: Identity
    matched: frozenset[str]
    """The words of its cuvée that are on the label."""
    known: bool
    """Whether they are enough to say that it is this very wine."""


class Guesser(NamedTuple):
    """Guesses for one label. In its methods, `written` is the wine that the label's phrases alone would mean."""

    atlas: Atlas
    names: Names
    literal: Literal
    label: Label

    @property
    def words(self) -> frozenset[str]:
        """All the label's words and numbers."""
        return frozenset((*self.label.words, *self.label.estate, *self.label.numbers))

    def options(self, maker: Maker) -> list[Option]:
        """Those of a maker's wines that agree with the label, in their order."""
        said, written = self.literal.said, self.literal.identity
        country = written.country if written and written.place else said.country
        grape = written.grape if written and self.literal.names_grape and not written.style else ""
        agreeing = [
            maker.bottling(at)
            for at, wine in enumerate(maker.wines)
            if (not grape or wine.grape == grape) and (not country or wine.country == country) and self._agrees(wine)
        ]
        words = self.words
        return [self._option(bottling, bottling.cuvee & words) for bottling in agreeing]

    def by_words(self, *, is_wine: bool) -> Guess | None:
        """The likeliest wine by the label's words, with no maker to go by.

        `is_wine` is whether the text may be taken for a wine's label even though it names no wine.
        """
        literal, written = self.literal, self.literal.identity
        if literal.said.offered or not literal.is_open:
            return literal.guess
        if not (written or is_wine) or not (votes := self._votes([])):
            return None
        aisle, share = _leader(votes)
        if (not written and share < _LEAST_CHANCE) or not (wine := self._in_aisle(aisle)):
            return None
        if wine == written and share >= CERTAIN and not literal.place_of_either_colour:
            return Guess(written, Doubt(literal.confidence))
        sentence = COLOUR_GUESSED if written and aisle == wine.colour else STYLE_GUESSED
        return Guess(wine, self._at_least(_WORDS_ALONE).at_most(DOUBTFUL, sentence))

    def by_maker(self, maker: Maker, options: list[Option], is_alone: bool) -> Guess | None:
        """The wine that the label most likely is, given the options among its maker's wines.

        `is_alone` is whether the label has no strange word left over, which would name some other wine of the maker.
        """
        said, written = self.literal.said, self.literal.identity
        if said.still and not maker.famous:
            options = [each for each in options if self._is_still(each.wine)]
        if not options:
            guess = self.by_words(is_wine=True)
            return guess and self._in_makers_region(guess, maker)
        best_known = is_alone and self._means_best_known(maker, options)
        if best_known:
            weight = max(_BEST_KNOWN * sum(each.weight for each in options), _LEAST_BEST_KNOWN)
            options = [options[0]._replace(weight=weight), *options[1:]]
        aisle, share = _leader(self._votes(options))
        options = [each for each in options if aisle_of(each.wine, self.atlas) == aisle]
        is_other_colour = written and said.places and aisle != self.literal.aisle and aisle in BLENDS
        if not options or (is_other_colour and not any(each.known for each in options)):
            wine = self._in_aisle(aisle)
            guess = wine and self._in_makers_region(Guess(wine, self._at_least(_WORDS_ALONE)), maker)
            return guess and self._doubted(guess, share, aisle)
        weights: dict[Identity, float] = defaultdict(float)
        for each in options:
            weights[each.wine._replace(words=())] += each.weight
        likeliest = max(weights, key=weights.__getitem__)
        best = max(
            (each for each in options if each.wine._replace(words=()) == likeliest), key=lambda each: each.weight
        )
        if written and aisle == self.literal.aisle and (self.literal.names_grape or written.place or written.style):
            guess = self._refined(written, best, weights)
        else:
            guess = self._as_makers_likeliest(best, weights, maker.famous if best_known else "")
        return self._doubted(guess, share, aisle)

    def _agrees(self, wine: Identity) -> bool:
        """Whether a wine has the place, style and colour that the label names."""
        said, written = self.literal.said, self.literal.identity
        if written is None:  # Pays d'Oc tells no colour, but no wine of Bordeaux is one.
            regions = {region for key in said.place_keys for region in self.atlas.chain(key)[1:]}
            is_near = not (regions and wine.place) or not regions.isdisjoint(self.atlas.chain(wine.place))
            return is_near and (wine.fortified or not says(said, "fortified", self.atlas))
        if (written.sparkling and not wine.sparkling) or (written.fortified and not wine.fortified):
            return False
        if self.literal.aisle == "dessert" and aisle_of(wine, self.atlas) not in ("dessert", "sparkling"):
            return False
        if written.place and written.place not in self.atlas.chain(wine.place):
            return False
        if written.style and not _is_within(wine.style, written.style, self.atlas):
            return False
        return wine.colour == written.colour or not self.literal.names_colour

    def _option(self, bottling: Bottling, matched: frozenset[str]) -> Option:
        said, written, wine = self.literal.said, self.literal.identity, bottling.wine
        worth = sum(_PLAIN_WORD if word in self.names.plain else 1 for word in matched)
        missing = len(bottling.cuvee) - len(matched)
        known = bool(matched) and (not missing or (worth >= 1 and missing <= len(matched)))
        weight = bottling.seen**0.5 * _CUVEE_WORD**worth * _MISSING_WORD ** min(missing, _MOST_MISSING)
        says_which = matched or self.literal.names_grape or (said.colour and not said.still)
        if bottling.is_listed and says_which and not missing:
            weight, known = weight * _LISTED, True
        unsaid_rose = wine.colour == "rosé" and not (written and written.colour == "rosé")
        is_named = self.literal.settles_kind or (said.places and not known and not self.literal.place_of_either_colour)
        another_kind = written and is_named and aisle_of(wine, self.atlas) != self.literal.aisle
        for is_unsaid in (unsaid_rose and not known, another_kind, said.still and not self._is_still(wine)):
            if is_unsaid:
                weight *= _UNSAID
        if written and written.place and wine.place != written.place and not known:
            weight *= _NARROWER
        return Option(weight, wine, matched, known)

    def _is_still(self, wine: Identity) -> bool:
        """Whether a wine is dry and still, or else of the kind that the label's own words say."""
        return aisle_of(wine, self.atlas) in (wine.colour, self.literal.aisle)

    def _means_best_known(self, maker: Maker, options: Sequence[Option]) -> bool:
        """Whether the label is to be taken for what a famous name alone means."""
        said = self.literal.said
        if not maker.famous or self.literal.names_grape or said.places or options[0].wine != maker.wines[0]:
            return False
        if said.still and not self._is_still(options[0].wine):
            still = sum(self._is_still(each.wine) for each in options)
            if still >= _STILL_SHARE * len(options):
                return False
        return options[0].known or not any(each.known for each in options)

    def _votes(self, options: Sequence[Option]) -> dict[str, float]:
        """The weight of each aisle."""
        literal, votes = self.literal, defaultdict[str, float](float)
        for each in options:
            votes[aisle_of(each.wine, self.atlas)] += each.weight
        if literal.aisle:
            votes[literal.aisle] += _AS_NAMED if literal.settles_kind else _AS_USUAL
        if literal.is_open and self.names.words:
            # The word "Mâcon" leans to white only through Mâcon-Villages, which this is not.
            for aisle, chance in self.names.chances(
                self.words.difference(label_words(literal.place_of_either_colour))
            ).items():
                if aisle in BLENDS or not literal.said.still:
                    votes[aisle] += _BY_WORDS * chance
        return votes

    def _in_aisle(self, aisle: str) -> Identity | None:
        """The wine that the label would be if it had the word for this aisle."""
        said, written = self.literal.said, self.literal.identity
        if aisle == self.literal.aisle:
            return written
        if word := {"sparkling": "Sparkling", "dessert": "Sweet"}.get(aisle):
            return identify(replace(said, words=[*said.words, word]), self.atlas)
        return identify(replace(said, colour=aisle), self.atlas)

    def _refined(self, written: Identity, best: Option, weights: dict[Identity, float]) -> Guess:
        """The label names the kind of wine. Its maker may add where it is from, and a known cuvée may add more."""
        is_whole, wine = self.literal.confidence == 1, best.wine
        is_usual = weights[wine._replace(words=())] >= _MOSTLY * sum(weights.values())
        if best.known and is_usual and wine.colour == written.colour:
            return Guess(self._with_words(wine), self._at_least(_KNOWN_BOTTLE))
        if written.style or wine.style or (is_whole and not is_usual):
            return Guess(written, Doubt(self.literal.confidence))
        grape = written.grape if self.literal.names_grape or wine.colour != written.colour else wine.grape
        refined = written._replace(grape=grape, place=wine.place, country=wine.country)
        if is_whole and (self.literal.said.grapes or not self.literal.is_open):
            refined = written
        sentences = () if refined == written else (_from_maker(refined.grape != written.grape and not is_usual),)
        return Guess(refined, self._at_least(_MAKER_AND_WORDS, *sentences))

    def _as_makers_likeliest(self, best: Option, weights: dict[Identity, float], famous: str) -> Guess:
        """The label does not name the kind of wine, so it is the maker's likeliest."""
        wine = best.wine
        of_grape = sum(weight for each, weight in weights.items() if each.grape == wine.grape)
        if best.known and of_grape >= _MOSTLY * sum(weights.values()):
            doubt = Doubt(_KNOWN_BOTTLE)
        elif best.known:
            doubt = Doubt(_MAKER_AND_WORDS, ("Its grape is a guess.",))
        elif famous:
            doubt = Doubt(_FAMOUS_MAKER, (f"Took {famous} to mean its best-known wine.",))
        else:
            doubt = Doubt(_MAKER_ALONE, ("Took it for its maker's best-known wine of the kind.",))
            wine = wine if aisle_of(wine, self.atlas) == "dessert" else wine._replace(words=())
        return Guess(self._with_words(wine), doubt)

    def _at_least(self, confidence: float, *guesses: str) -> Doubt:
        """As sure as the label's own words make it, or as this."""
        return Doubt(max(self.literal.confidence, confidence), guesses)

    def _with_words(self, wine: Identity) -> Identity:
        """With the label's style words. Where they tell the sweetness, the wine's own do not."""
        styles, said = self.atlas.style_words, self.literal.said.words
        sweetness = {name for name, word in styles.items() if word["sweet"] or word["sweet_if_sparkling"]}
        own = wine.words if sweetness.isdisjoint(said) else set(wine.words) - sweetness
        return with_words(wine, [*own, *said], self.atlas)

    def _in_makers_region(self, guess: Guess, maker: Maker) -> Guess:
        """Of a wine that it is not known to make, a maker still tells the region, if the grape grows there."""
        wine, doubt = guess
        home = None if wine.place or wine.style else next((each for each in maker.wines if each.country), None)
        if home is None or wine.country not in ("", home.country):
            return guess
        if (wine.grape, home.country) not in self.names.grown:
            return guess
        region = self.atlas.chain(home.place)[-1] if home.place else ""
        placed = wine._replace(place=region, country=home.country)
        origin = origin_of(placed, self.atlas)
        if origin and (origin["sparkling"] or origin["fortified"] or aisle_of(placed, self.atlas) == "dessert"):
            placed = wine._replace(country=home.country)
        if placed == wine:
            return guess
        confidence = max(doubt.confidence, _MAKER_AND_WORDS if self.literal.said.grapes else DOUBTFUL)
        return Guess(placed, Doubt(confidence, (*doubt.guesses, _from_maker(False))))

    def _doubted(self, guess: Guess, share: float, aisle: str) -> Guess:
        """Marked as a guess at the kind of wine, if that has too small a share of the weight."""
        if share >= CERTAIN or (not self.literal.is_open and aisle == self.literal.aisle):
            return guess
        sentence = COLOUR_GUESSED if aisle == guess.identity.colour else STYLE_GUESSED
        return Guess(guess.identity, guess.doubt.at_most(DOUBTFUL, sentence))


def _leader(votes: dict[str, float]) -> tuple[str, float]:
    """The aisle with the most weight, and its share."""
    aisle = max(votes, key=votes.__getitem__)
    return aisle, votes[aisle] / sum(votes.values())


def _is_within(style: str, other: str, atlas: Atlas) -> bool:
    """Whether a style is the other, or a sort of it as Tawny Port is of Port."""
    return bool(style) and atlas.places[other]["name"] in atlas.places[style]["name"]


def _from_maker(with_grape: bool) -> str:
    return f"Took its {'grape and place' if with_grape else 'place'} from its maker's other wines."
