"""Filling in what a label leaves out, from its maker's known wines and from its other words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from winegraph.wine.atlas import Atlas
from winegraph.wine.identity import BLENDS, UNSPECIFIC, Identity, Mentions, identify, origin_of, shelf_of, with_words
from winegraph.wine.names import Bottling, Names
from winegraph.wine.wine import COLOUR_GUESSED, STYLE_GUESSED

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

# How much a reading tells, from 0 to 1, by what it rests on.
_KNOWN_BOTTLE, _FAMOUS_MAKER, _MAKER_AND_WORDS, _MAKER_ALONE, _WORDS_ALONE = 0.95, 0.75, 0.7, 0.55, 0.2
DOUBTFUL = 0.55
"""The most that a reading tells when the kind of wine is a guess."""


class Literal(NamedTuple):
    """What a label's grapes, places and style words say, taken as they stand."""

    said: Mentions
    identity: Identity | None
    told: float
    is_open: bool
    """Whether they leave the colour unsettled."""

    @property
    def names_grape(self) -> bool:
        return not UNSPECIFIC.issuperset(self.said.grapes)

    @property
    def settles_kind(self) -> bool:
        """Whether they name a wine, as "Chablis" does. "Rosé" does not: it may yet be a Champagne."""
        return self.identity is not None and not self.is_open and bool(self.names_grape or self.said.places)


class Guess(NamedTuple):
    identity: Identity
    told: float
    sentences: tuple[str, ...] = ()
    kind_guessed: bool = False


class Option(NamedTuple):
    """A wine of the maker that the label may be."""

    weight: float
    wine: Identity
    matched: frozenset[str]
    """The words of its cuvée that are on the label."""
    known: bool
    """Whether they are enough to say that it is this very wine."""


class Guesser(NamedTuple):
    """Guesses for one label."""

    atlas: Atlas
    names: Names
    literal: Literal
    words: frozenset[str]
    """All the label's words and numbers."""

    def options(self, bottlings: Sequence[Bottling]) -> list[Option]:
        """Those of a maker's wines that agree with the label, in their order."""
        said, plain = self.literal.said, self.literal.identity
        # The quickest tests come first, since a long list has very many wines to try.
        if country := (plain.country if plain and plain.place else said.country):
            bottlings = [each for each in bottlings if each.wine.country == country]
        if plain and self.literal.names_grape and not plain.style:
            bottlings = [each for each in bottlings if each.wine.grape == plain.grape]
        return [self._option(bottling) for bottling in bottlings if self._agrees(bottling.wine)]

    def by_words(self, *, is_wine: bool) -> Guess | None:
        """With no maker to go by. `is_wine` is whether the label may be taken for a wine's though it names none."""
        plain = self.literal.identity
        if self.literal.said.offered or (plain and not self.literal.is_open):
            return as_written(self.literal, self.atlas)
        votes = self._votes([])
        if not votes or not (plain or is_wine):
            return None
        shelf, share = _leader(votes)
        if not plain and share < _LEAST_CHANCE:
            return None
        wine = self._on_shelf(shelf)
        if wine is None:
            return None
        if wine == plain and share >= CERTAIN:
            return Guess(plain, self.literal.told)
        sentence = COLOUR_GUESSED if plain and shelf == wine.colour else STYLE_GUESSED
        return Guess(wine, min(max(self.literal.told, _WORDS_ALONE), DOUBTFUL), (sentence,), True)

    def by_maker(
        self, maker: str, bottlings: Sequence[Bottling], options: list[Option], is_alone: bool
    ) -> Guess | None:
        """The wine that the label most likely is, given its maker's wines and the options among them.

        `is_alone` is whether the label has no strange word left over, which would name some other wine of the maker.
        """
        said, plain = self.literal.said, self.literal.identity
        if said.still and maker not in self.names.famous:
            options = [each for each in options if self._is_still(each.wine)]
        if not options:
            guess = self.by_words(is_wine=True)
            return guess and self._at_home(guess, bottlings)
        best_known = is_alone and self._best_known(maker, bottlings, options)
        if best_known:
            weight = max(_BEST_KNOWN * sum(each.weight for each in options), _LEAST_BEST_KNOWN)
            options = [options[0]._replace(weight=weight), *options[1:]]
        shelf, share = _leader(self._votes(options))
        options = [each for each in options if shelf_of(each.wine, self.atlas) == shelf]
        is_other_colour = plain and said.places and shelf != shelf_of(plain, self.atlas) and shelf in BLENDS
        if not options or (is_other_colour and not any(each.known for each in options)):
            wine = self._on_shelf(shelf)
            guess = wine and self._at_home(Guess(wine, max(self.literal.told, _WORDS_ALONE)), bottlings)
            return guess and self._doubted(guess, share, shelf)
        weights: dict[Identity, float] = defaultdict(float)
        for each in options:
            weights[each.wine._replace(words=())] += each.weight
        likeliest = max(weights, key=weights.__getitem__)
        best = max(
            (each for each in options if each.wine._replace(words=()) == likeliest), key=lambda each: each.weight
        )
        if plain and shelf == shelf_of(plain, self.atlas) and (self.literal.names_grape or plain.place or plain.style):
            guess = self._refined(plain, best, weights)
        else:
            guess = self._adopted(best, weights, self.names.famous[maker] if best_known else "")
        return self._doubted(guess, share, shelf)

    def _agrees(self, wine: Identity) -> bool:
        """Whether a wine has the place, style and colour that the label names."""
        said, plain = self.literal.said, self.literal.identity
        if plain is None:
            return wine.fortified or not any(self.atlas.style_words[word]["fortified"] for word in said.words)
        if (plain.sparkling and not wine.sparkling) or (plain.fortified and not wine.fortified):
            return False
        if shelf_of(plain, self.atlas) == "dessert" and shelf_of(wine, self.atlas) not in ("dessert", "sparkling"):
            return False
        if plain.place and plain.place not in self.atlas.chain(wine.place):
            return False
        if plain.style and not _is_within(wine.style, plain.style, self.atlas):
            return False
        says_colour = said.colour or any(self.atlas.style_words[word]["colour"] for word in said.words)
        return wine.colour == plain.colour or not says_colour

    def _option(self, bottling: Bottling) -> Option:
        said, plain, wine = self.literal.said, self.literal.identity, bottling.wine
        matched = bottling.cuvee & self.words
        worth = sum(_PLAIN_WORD if word in self.names.plain else 1 for word in matched)
        missing = len(bottling.cuvee) - len(matched)
        known = bool(matched) and (not missing or (worth >= 1 and missing <= len(matched)))
        weight = bottling.seen**0.5 * _CUVEE_WORD**worth * _MISSING_WORD ** min(missing, _MOST_MISSING)
        says_which = matched or self.literal.names_grape or (said.colour and not said.still)
        if bottling.is_listed and says_which and not missing:
            weight, known = weight * _LISTED, True
        unsaid_rose = wine.colour == "rosé" and not (plain and plain.colour == "rosé")
        is_named = self.literal.settles_kind or (said.places and not known)
        another_kind = plain and is_named and shelf_of(wine, self.atlas) != shelf_of(plain, self.atlas)
        for is_unsaid in (unsaid_rose and not known, another_kind, said.still and not self._is_still(wine)):
            if is_unsaid:
                weight *= _UNSAID
        if plain and plain.place and wine.place != plain.place and not known:
            weight *= _NARROWER
        return Option(weight, wine, matched, known)

    def _is_still(self, wine: Identity) -> bool:
        """Whether a wine is dry and still, or else of the kind that the label's own words say."""
        shelf, plain = shelf_of(wine, self.atlas), self.literal.identity
        return shelf == wine.colour or (plain is not None and shelf == shelf_of(plain, self.atlas))

    def _best_known(self, maker: str, bottlings: Sequence[Bottling], options: Sequence[Option]) -> bool:
        """Whether the label is to be taken for what a famous name alone means."""
        said = self.literal.said
        if (
            maker not in self.names.famous
            or self.literal.names_grape
            or said.places
            or options[0].wine != bottlings[0].wine
        ):
            return False
        if said.still and not self._is_still(options[0].wine):
            still = sum(self._is_still(each.wine) for each in options)
            if still >= _STILL_SHARE * len(options):
                return False
        return options[0].known or not any(each.known for each in options)

    def _votes(self, options: Sequence[Option]) -> dict[str, float]:
        """The weight of each shelf."""
        votes: dict[str, float] = {}
        cast = [(shelf_of(each.wine, self.atlas), each.weight) for each in options]
        if plain := self.literal.identity:
            cast.append((shelf_of(plain, self.atlas), _AS_NAMED if self.literal.settles_kind else _AS_USUAL))
        if self.literal.is_open and self.names.words:
            chances = self.names.chances(self.words).items()
            cast += [(shelf, _BY_WORDS * chance) for shelf, chance in chances if self._may_be(shelf)]
        for shelf, weight in cast:
            votes[shelf] = votes.get(shelf, 0) + weight
        return votes

    def _may_be(self, shelf: str) -> bool:
        return not self.literal.said.still or shelf not in ("sparkling", "dessert")

    def _on_shelf(self, shelf: str) -> Identity | None:
        """The wine that the label would be if it had the word for this shelf."""
        said, plain = self.literal.said, self.literal.identity
        if plain and shelf_of(plain, self.atlas) == shelf:
            return plain
        if word := {"sparkling": "Sparkling", "dessert": "Sweet"}.get(shelf):
            return identify(replace(said, words=[*said.words, word]), self.atlas)
        return identify(replace(said, colour=shelf), self.atlas)

    def _refined(self, plain: Identity, best: Option, weights: dict[Identity, float]) -> Guess:
        """The label names the kind of wine. Its maker may add where it is from, and a known cuvée may add more."""
        told, wine = self.literal.told, best.wine
        is_usual = weights[wine._replace(words=())] >= _MOSTLY * sum(weights.values())
        if best.known and is_usual and wine.colour == plain.colour:
            return Guess(self._with_words(wine), max(told, _KNOWN_BOTTLE))
        if plain.style or wine.style or (told == 1 and not is_usual):
            return Guess(plain, told)
        grape = plain.grape if self.literal.names_grape or wine.colour != plain.colour else wine.grape
        refined = plain._replace(grape=grape, place=wine.place, country=wine.country)
        if told == 1 and (self.literal.said.grapes or not self.literal.is_open):
            refined = plain
        sentences = () if refined == plain else (_from_maker(refined.grape != plain.grape and not is_usual),)
        return Guess(refined, max(told, _MAKER_AND_WORDS), sentences)

    def _adopted(self, best: Option, weights: dict[Identity, float], famous: str) -> Guess:
        """The label does not name the kind of wine, so it is the maker's likeliest."""
        wine = best.wine
        of_grape = sum(weight for each, weight in weights.items() if each.grape == wine.grape)
        if best.known and of_grape >= _MOSTLY * sum(weights.values()):
            return Guess(self._with_words(wine), _KNOWN_BOTTLE)
        if best.known:
            return Guess(self._with_words(wine), _MAKER_AND_WORDS, ("Its grape is a guess.",))
        if famous:
            return Guess(self._with_words(wine), _FAMOUS_MAKER, (f"Took {famous} to mean its best-known wine.",))
        if shelf_of(wine, self.atlas) != "dessert":
            wine = wine._replace(words=())
        return Guess(self._with_words(wine), _MAKER_ALONE, ("Took it for its maker's best-known wine of the kind.",))

    def _with_words(self, wine: Identity) -> Identity:
        """With the label's style words. Where they tell the sweetness, the wine's own do not."""
        styles, said = self.atlas.style_words, self.literal.said.words
        sweetness = {name for name, word in styles.items() if word["sweet"] or word["sweet_if_sparkling"]}
        own = wine.words if sweetness.isdisjoint(said) else set(wine.words) - sweetness
        return with_words(wine, [*own, *said], self.atlas)

    def _at_home(self, guess: Guess, bottlings: Sequence[Bottling]) -> Guess:
        """Of a wine that it is not known to make, a maker still tells the region, if the grape grows there."""
        wine = guess.identity
        home = next((each.wine for each in bottlings if each.wine.country), None)
        if home is None or wine.place or wine.style or wine.country not in ("", home.country):
            return guess
        if (wine.grape, home.country) not in self.names.grown:
            return guess
        region = self.atlas.chain(home.place)[-1] if home.place else ""
        placed = wine._replace(place=region, country=home.country)
        origin = origin_of(placed, self.atlas)
        if origin and (origin["sparkling"] or origin["fortified"] or shelf_of(placed, self.atlas) == "dessert"):
            placed = wine._replace(country=home.country)
        if placed == wine:
            return guess
        told = max(guess.told, _MAKER_AND_WORDS if self.literal.said.grapes else DOUBTFUL)
        return Guess(placed, told, (*guess.sentences, _from_maker(False)), guess.kind_guessed)

    def _doubted(self, guess: Guess, share: float, shelf: str) -> Guess:
        """Marked as a guess at the kind of wine, if that has too small a share of the weight."""
        plain = self.literal.identity
        as_said = plain and not self.literal.is_open and shelf == shelf_of(plain, self.atlas)
        if share >= CERTAIN or as_said:
            return guess
        sentence = COLOUR_GUESSED if shelf == guess.identity.colour else STYLE_GUESSED
        return Guess(guess.identity, min(guess.told, DOUBTFUL), (*guess.sentences, sentence), True)


def as_written(literal: Literal, atlas: Atlas) -> Guess | None:
    """The wine that a label names, with no names to go by. An appellation alone is its usual wine."""
    said, wine = literal.said, literal.identity
    if wine is None:
        # A heading such as "Port & Sherry" is taken for its first style.
        first = identify(Mentions(places=said.offered[:1]), atlas)
        return first and Guess(first, DOUBTFUL, (STYLE_GUESSED,), True)
    says_colour = said.grapes or said.places or any(atlas.style_words[word]["colour"] for word in said.words)
    if (literal.is_open and literal.told < 1) or not (says_colour or wine.sparkling):
        return Guess(wine, min(literal.told, DOUBTFUL), (COLOUR_GUESSED,), True)
    return Guess(wine, literal.told)


def _leader(votes: dict[str, float]) -> tuple[str, float]:
    """The shelf with the most weight, and its share."""
    shelf = max(votes, key=votes.__getitem__)
    return shelf, votes[shelf] / sum(votes.values())


def _is_within(style: str, other: str, atlas: Atlas) -> bool:
    """Whether a style is the other, or a sort of it as Tawny Port is of Port."""
    return bool(style) and atlas.places[other]["name"] in atlas.places[style]["name"]


def _from_maker(with_grape: bool) -> str:
    return f"Took its {'grape and place' if with_grape else 'place'} from its maker's other wines."
