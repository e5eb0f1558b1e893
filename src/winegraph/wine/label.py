"""Reading a label as people write it: collect what it could mean, weigh each reading, and keep the margin as doubt."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache, partial
from operator import attrgetter
from typing import NamedTuple

from winegraph import clock
from winegraph.quantity import sizes
from winegraph.quantity.years import vintage_in
from winegraph.text.doubt import Doubt
from winegraph.wine.atlas import Atlas, Phrase
from winegraph.wine.guessing import Guesser
from winegraph.wine.identity import Identity, aisle_of
from winegraph.wine.literal import DOUBTFUL, Guess, Literal
from winegraph.wine.names import Maker, Names
from winegraph.wine.phrases import mentions_of, plain_colour, selections
from winegraph.wine.spelling import LabelSpeller
from winegraph.wine.stated import Stated, columns_of, is_mixed_heading, overruled
from winegraph.wine.wine import STYLE_GUESSED, is_kind_guessed
from winegraph.wine.words import Label, split_label, word_list, words_of_any_list

_REMEMBERED = 1 << 15
_BOTTLE_SIZES = (187, 375, 750, 1500)
_MOST_MAKERS = 6
"""So many of a label's names are tried."""

# A reading's score is 1 for each phrase of the atlas that it explains, and the belief in its maker's name, which is:
_RARE_WORD, _PLAIN_WORD = 1.2, 0.6
"""For each word of the name, and of a cuvée that the maker is known for."""
_FAME, _RENOWN = 1.0, 0.25
"""For being in knowledge/famous, and for each step in the log of its bottles."""
_WINE_LIKE, _DATED = 0.9, 0.4
"""For a label that is a wine's by its other words, or else has a year."""
_UNKNOWN_COST, _EVERYDAY_COST, _FOOD_COST, _MOST_COST = 0.45, 0.9, 1.6, 1.3
"""Taken off for each unexplained word, by its sort. A label that is clearly a wine's loses at most the last."""
_BELIEVED = 1.3
"""A name with less belief is taken for chance: there is a winery called almost anything."""
_UNMADE = 0.5
"""The part of the belief that counts if the maker is not known for any such wine."""
_CONFIDENT = 0.5
"""A reading also gains this part of its confidence."""

_CLEAR_MARGIN = 0.25
"""If a reading as another kind of wine scores within this of the best, the kind is a guess."""
_MENDING_GAIN, _MENDING_COST = 0.2, 0.15
"""How much more confidence a respelt label must have, and what it loses."""


class Interpretation(NamedTuple):
    """The wine that a label was taken for."""

    identity: Identity
    doubt: Doubt
    """Its confidence is how much of the identity the label settles, from 0 (a colour) to 1 (grape and place)."""
    spelling: str = ""
    """The label's own name for the grape."""
    other_grapes: tuple[str, ...] = ()
    """Those that it names beside the main one."""
    known_alcohol_free: bool = False
    """Whether its maker or its cuvée is known to be."""


class _Selection(NamedTuple):
    """Some of a label's phrases, taken as meant. The others are then part of a name."""

    worth: float
    phrases: tuple[Phrase, ...]
    literal: Literal


class _Text(NamedTuple):
    """A label, with the atlas's phrases found in it."""

    label: Label
    stated: Stated
    phrases: tuple[Phrase, ...]
    unknown: dict[int, str]
    """The words that are in no phrase, by position."""
    qualifiers: tuple[str, ...]
    """Words that narrow a style wherever they stand, as "Ruby" does a Port."""
    selections: list[_Selection]
    """The first has all the phrases."""

    @property
    def has_wine_word(self) -> bool:
        return bool(self.label.estate) or not word_list("in a wine's name").isdisjoint(self.label.words)

    @property
    def is_from_a_shop(self) -> bool:
        """Whether it starts with a word for wine, or gives a wine bottle's size, as a shop does and a menu does not."""
        starts_as_wine = self.label.words[0] in word_list("wine") | word_list("heading of wine")
        return starts_as_wine or sizes.in_name(self.label.text.lower()) in _BOTTLE_SIZES

    @property
    def has_year(self) -> bool:
        return vintage_in(self.label.text, clock.today().year) is not None


class _Candidate(NamedTuple):
    score: float
    guess: Guess
    literal: Literal
    unexplained: list[str]
    known_alcohol_free: bool = False


class LabelReader:
    """Tells which wine a label means.

    `load_names` is called only for a label with a word that the atlas lacks. `mend` allows respelling.
    """

    def __init__(self, atlas: Atlas, load_names: Callable[[], Names] = Names, *, mend: bool = True) -> None:
        self.atlas, self._load_names, self._mend = atlas, load_names, mend
        remembered = lru_cache(_REMEMBERED)
        self._literal, self._selections = remembered(self._take_literally), remembered(self._select)
        self._columns = remembered(partial(columns_of, atlas=atlas))
        self._is_mixed_heading = remembered(partial(is_mixed_heading, atlas=atlas))
        self._maker = remembered(lambda key: self.names.maker(key))

    @cached_property
    def names(self) -> Names:
        return self._load_names()

    @cached_property
    def speller(self) -> LabelSpeller:
        return LabelSpeller(self.atlas, self.names)

    def read(self, label: str, stated: Stated = Stated()) -> Interpretation | None:
        """None if there is no telling even the wine's colour."""
        name, _, ending = label.rpartition(",")
        if name and self._is_mixed_heading(ending):
            label, stated = name, stated._replace(types=(*stated.types, ending))
        text = self._text(split_label(label), stated)
        found, unexplained = self._weighed(text)
        return (self._mend and text.unknown and self._mended(text, found, unexplained)) or found

    def _mended(self, text: _Text, found: Interpretation | None, unexplained: list[str]) -> Interpretation | None:
        """The label with its slips of the pen put right, if that makes a better reading than what was found."""
        confidence = found.doubt.confidence if found else 0
        suspects = unexplained if confidence > DOUBTFUL else list(text.unknown.values())
        for written, right in self.speller.long_names(text.label.words, suspects):
            mended, _ = self._respelt(text, {written: right})
            if mended and not (found and mended.identity == found.identity):
                return _corrected(mended, ((written, right),))
        if confidence == 1 or self._is_dish(text) or not (slips := self.speller.strange_words(unexplained)):
            return None
        mended, left = self._respelt(text, slips)
        corrections = tuple((word, right) for word, right in slips.items() if right not in left)
        if not mended or not corrections:
            return None
        # Among many unknown words, one that resembles a grape is more likely some name.
        is_better = mended.doubt.confidence > confidence + _MENDING_GAIN if found else len(left) <= len(corrections)
        return _corrected(mended, corrections) if is_better else None

    def _respelt(self, text: _Text, slips: Mapping[str, str]) -> tuple[Interpretation | None, list[str]]:
        key = f" {' '.join(text.label.words)} "
        for written, right in slips.items():
            key = key.replace(f" {written} ", f" {right} ")
        return self._weighed(self._text(text.label._replace(words=tuple(key.split())), text.stated))

    def _text(self, label: Label, stated: Stated) -> _Text:
        phrases, unknown = self.atlas.phrases_among(label.words), dict(enumerate(label.words))
        for phrase in phrases:
            for at in range(phrase.start, phrase.stop):
                del unknown[at]
        qualifiers = tuple(filter(self.atlas.qualifiers.__contains__, label.words))
        return _Text(label, stated, phrases, unknown, qualifiers, self._selections(phrases, qualifiers, stated))

    def _weighed(self, text: _Text) -> tuple[Interpretation | None, list[str]]:
        """The best reading, and the words that it leaves unexplained."""
        candidates = list(self._candidates(text))
        if not candidates:
            return None, list(text.unknown.values())
        best = max(candidates, key=attrgetter("score"))
        wine, doubt = best.guess
        for rival in candidates:
            is_close = rival.score > best.score - _CLEAR_MARGIN and rival.guess.identity != wine
            if is_close and aisle_of(rival.guess.identity, self.atlas) != aisle_of(wine, self.atlas):
                doubt = doubt if is_kind_guessed(doubt) else doubt.at_most(DOUBTFUL, STYLE_GUESSED)
        spelling = best.literal.spellings.get(wine.grape, "")
        others = tuple(sorted({*best.literal.said.grapes} - {wine.grape}))
        return Interpretation(wine, doubt, spelling, others, best.known_alcohol_free), best.unexplained

    def _candidates(self, text: _Text) -> Iterator[_Candidate]:
        """The label as a wine of no known maker, and as one of each maker whose name is on it."""
        if not text.unknown:
            literal = text.selections[0].literal
            if literal.guess:
                yield _Candidate(0, literal.guess, literal, [])
            return
        for worth, _, literal in () if self._is_dish(text) else text.selections:
            if guess := self._without_maker(text, literal):
                yield _Candidate(worth + _CONFIDENT * guess.doubt.confidence, guess, literal, [*text.unknown.values()])
        for start, stop, key in self._makers(text):
            if candidate := self._with_maker(text, start, stop, self._maker(key)):
                yield candidate

    def _without_maker(self, text: _Text, literal: Literal) -> Guess | None:
        if not literal.is_open:
            return literal.guess
        said, names = literal.said, self.names
        strange = [word for word in text.unknown.values() if word not in names.everyday]
        is_hinted = said.words or (text.has_year and (said.country or any(map(names.is_real, strange))))
        mostly_strange = 2 * len(strange) > len(text.unknown)
        is_wine = said.places or text.has_wine_word or (is_hinted and mostly_strange)
        return Guesser(self.atlas, names, literal, text.label).by_words(is_wine=bool(is_wine))

    def _makers(self, text: _Text) -> list[tuple[int, int, str]]:
        """The names on a label that have a word of their own and cut no phrase in two, the longest first."""
        inner = [at for phrase in text.phrases for at in range(phrase.start + 1, phrase.stop)]
        found = [
            (start, stop, key)
            for start, stop, key in self.names.found_in(text.label.words)
            if start not in inner and stop not in inner and not text.unknown.keys().isdisjoint(range(start, stop))
        ]
        return sorted(found, key=lambda each: each[0] - each[1])[:_MOST_MAKERS]

    def _with_maker(self, text: _Text, start: int, stop: int, maker: Maker) -> _Candidate | None:
        """The label as a wine of the maker whose name is at these words, if that is to be believed."""
        names = self.names
        outside = tuple(each for each in text.phrases if each.stop <= start or each.start >= stop)
        inside = len(text.phrases) - len(outside)
        worth, _, literal = max(self._selections(outside, text.qualifiers, text.stated) if inside else text.selections)
        guesser = Guesser(self.atlas, names, literal, text.label)
        options = guesser.options(maker)
        cuvee = max([each.matched for each in options if each.known], key=len, default=frozenset())
        if self._is_no_name(maker, cuvee):
            return None
        others = [word for at, word in text.unknown.items() if not start <= at < stop]
        explained = [*text.label.words[start:stop], *filter(cuvee.__contains__, others)]
        unexplained = [word for word in others if word not in cuvee]
        belief = sum([_PLAIN_WORD if word in names.plain else _RARE_WORD for word in explained])
        belief += _RENOWN * math.log(maker.seen) + _FAME * bool(maker.famous)
        cost = sum(map(self._cost, unexplained))
        if literal.said.grapes or literal.said.places or text.has_wine_word or self._is_a_wines_row(text):
            support = _WINE_LIKE - min(cost, _MOST_COST)
        elif names.edible.issuperset(explained) and not maker.famous:
            return None  # Cherry Pie is a winery, but more often a dish.
        else:
            support = _DATED * bool(literal.said.words or text.has_year) - cost
        is_alone = names.plain.issuperset(unexplained)
        if belief + support < _BELIEVED or not (guess := guesser.by_maker(maker, options, is_alone)):
            return None
        if maker.famous:
            worth += inside  # Those phrases are known to belong in its name.
        score = belief * (1 if options else _UNMADE) + _CONFIDENT * guess.doubt.confidence + worth
        is_free = maker.is_alcohol_free(others, names_place=bool(literal.said.places))
        return _Candidate(score, guess, literal, unexplained, is_free)

    def _cost(self, word: str) -> float:
        if word in self.names.edible:
            return _FOOD_COST
        return _EVERYDAY_COST if word in self.names.everyday else _UNKNOWN_COST

    def _is_no_name(self, maker: Maker, cuvee: frozenset[str]) -> bool:
        """Whether a maker's name is a list's own words, or one everyday word that no known cuvée bears out."""
        if maker.famous or not cuvee <= words_of_any_list():
            return False
        own = [word for word in maker.key.split() if word not in self.atlas.phrases]
        return maker.key in self.names.everyday or (bool(own) and words_of_any_list().issuperset(own))

    def _is_dish(self, text: _Text) -> bool:
        """Whether it is a dish, as "red cabbage" is. A grape or an appellation outweighs one food, but not two."""
        foods = sum(map(self.names.edible.__contains__, text.unknown.values()))
        if not foods or self._is_stated_a_wine(text) or text.has_wine_word or text.has_year or text.is_from_a_shop:
            return False
        literal = text.selections[0].literal
        if literal.names_grape and literal.said.country:
            return False
        names_wine = literal.names_grape or literal.confidence == 1
        return not names_wine or (foods > 1 and 2 * foods >= len(text.unknown))

    def _is_stated_a_wine(self, text: _Text) -> bool:
        """Whether its row's columns or headings say something of wine, as "Mains" and "Sheet1" do not."""
        types, grapes, where = self._columns(text.stated)
        return bool(grapes) or any(said.words or said.places or said.country for said in (*types, where))

    def _is_a_wines_row(self, text: _Text) -> bool:
        """Whether it comes from a list, and is more than the lone or everyday words of a list of anything."""
        is_bare = len(text.label.words) == 1 or self.names.everyday.issuperset(text.label.words)
        return any(text.stated) and (not is_bare or text.has_year or self._is_stated_a_wine(text))

    def _select(self, phrases: tuple[Phrase, ...], qualifiers: tuple[str, ...], stated: Stated) -> list[_Selection]:
        namelike = self.names.namelike if any(phrase.before_unknown for phrase in phrases) else {}
        found = []
        for worth, kept in selections(phrases, self.atlas, namelike):
            keys, colour = tuple(phrase.key for phrase in kept), plain_colour(kept, self.atlas)
            found.append(_Selection(worth, kept, self._literal(keys, colour, qualifiers, stated)))
        return found

    def _take_literally(
        self, keys: tuple[str, ...], colour: str, qualifiers: tuple[str, ...], stated: Stated
    ) -> Literal:
        said = mentions_of(keys, colour, self.atlas)
        if any(stated):
            said = overruled(said, self._columns(stated), self.atlas)
        said.places += self.atlas.narrower_styles(said.place_keys, qualifiers)
        return Literal(said, keys, self.atlas)


def read_label(label: str, atlas: Atlas, stated: Stated = Stated()) -> Interpretation | None:
    """One label, by the atlas alone."""
    return LabelReader(atlas).read(label, stated)


def _corrected(mended: Interpretation, corrections: tuple[tuple[str, str], ...]) -> Interpretation:
    return mended._replace(doubt=Doubt(mended.doubt.confidence - _MENDING_COST, mended.doubt.guesses, corrections))
