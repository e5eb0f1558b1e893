"""Reading a label as people write it: collect what it could mean, weigh each reading, and keep the margin as doubt."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

from winegraph import knowledge
from winegraph.text import closest
from winegraph.wine.atlas import Atlas, estate_words, label_numbers, label_words
from winegraph.wine.claims import ALCOHOL_FREE_STYLE, Claims
from winegraph.wine.guessing import DOUBTFUL, Guess, Guesser, Literal, as_written
from winegraph.wine.identity import Identity, Mentions, identify, is_open, shelf_of
from winegraph.wine.names import Bottling, Names
from winegraph.wine.phrases import Phrase, mentions_of, phrases_of, selections
from winegraph.wine.stated import Stated, columns_of, overruled
from winegraph.wine.wine import STYLE_GUESSED

_REMEMBERED = 1 << 14
_MAKERS_REMEMBERED = 1 << 11
"""A maker's wines are many small objects, and keeping more of them slows the garbage collector."""
_MOST_MAKERS, _MOST_SLIPS = 6, 12
"""So many of a label's names, and of its unknown words, are tried."""

# A reading's score is 1 for each phrase of the atlas that it explains, and the belief in its maker's name, which is:
_RARE_WORD, _PLAIN_WORD = 1.2, 0.6
"""For each word of the name, and of a cuvée that the maker is known for."""
_FAME, _RENOWN = 1.0, 0.25
"""For being in knowledge/famous, and for each step in the log of its bottles."""
_WINE_LIKE, _DATED = 0.9, 0.4
"""For a label that is a wine's by its other words, or else has a year."""
_UNKNOWN_COST, _EVERYDAY_COST, _FOOD_COST, _MOST_COST = 0.45, 0.9, 1.6, 1.3
"""Less so much for each word that is left unexplained, and at most so much on a label that is a wine's."""
_BELIEVED = 1.3
"""A name with less belief is taken for chance: there is a winery called almost anything."""
_UNMADE = 0.5
"""The part of the belief that counts if the maker is not known for any such wine."""
_TELLING = 0.5
"""A reading also gains this part of how much it tells."""

_CLEAR_MARGIN = 0.25
"""If a reading as another kind of wine scores within this of the best, the kind is a guess."""
_MENDING_GAIN, _MENDING_COST = 0.2, 0.15
"""How much more a respelt label must tell, and what it loses."""

_LONG_NAME = 10
"""So many letters, one keystroke from a grape or a place, are a slip for it even if some shops spell it so."""
_SHORT_LABEL = 4
"""Such slips are looked for in labels of up to so many words, where little else tells the wine."""

_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_WINE_WORDS = frozenset("celler clos cru cuvee finca herdade quinta vigna vignobles vina vinedos".split())
"""Like the words for an estate, they show that a text is a wine's label."""


class Reading(NamedTuple):
    identity: Identity
    told: float
    """From 0 (a colour) to 1 (grape and place): how much of the identity the label settles."""
    spelling: str = ""
    """The label's own name for the grape."""
    corrections: tuple[tuple[str, str], ...] = ()
    guesses: tuple[str, ...] = ()
    kind_guessed: bool = False
    other_grapes: tuple[str, ...] = ()
    """Those that it names beside the main one."""
    known_alcohol_free: bool = False
    """Whether its maker or its cuvée is known to be."""
    claims: Claims = frozenset()
    hints: Claims = frozenset()


class _Text(NamedTuple):
    """A label, ready to be read."""

    label: str
    words: list[str]
    phrases: tuple[Phrase, ...]
    unknown: dict[int, str]
    """The words that are in no phrase, by position."""
    stated: Stated
    estate: list[str]

    @property
    def has_wine_word(self) -> bool:
        return bool(self.estate) or not _WINE_WORDS.isdisjoint(self.words)

    @property
    def has_year(self) -> bool:
        return bool(_YEAR.search(self.label))


class _Candidate(NamedTuple):
    score: float
    guess: Guess
    phrases: tuple[Phrase, ...]
    unexplained: list[str]
    known_alcohol_free: bool = False


@cache
def _list_words() -> frozenset[str]:
    """The words that any wine list may use of its wines, such as "house" and "organic"."""
    (row,) = (row for row in knowledge.table("layout_words") if row["meaning"] == "no maker")
    return frozenset(label_words(" ".join(knowledge.items(row["phrases"]))))


def read_label(label: str, atlas: Atlas, stated: Stated = Stated()) -> Reading | None:
    """One label, by the atlas alone."""
    return LabelReader(atlas).read(label, stated)


class LabelReader:
    """`load_names` is called only for a label with a word that the atlas lacks. `mend` allows respelling."""

    def __init__(self, atlas: Atlas, load_names: Callable[[], Names] = Names, *, mend: bool = True) -> None:
        self.atlas, self._load_names, self._mend = atlas, load_names, mend
        remembered = lru_cache(_REMEMBERED)
        self._literal = remembered(self._take_literally)
        self._columns = remembered(partial(columns_of, atlas=atlas))
        self._selections = remembered(lambda phrases: selections(phrases, atlas, self.names.namelike))
        self._bottlings = lru_cache(_MAKERS_REMEMBERED)(lambda maker: self.names.bottlings(maker))
        self._respelt = remembered(self._respell)

    @cached_property
    def names(self) -> Names:
        return self._load_names()

    def read(self, label: str, stated: Stated = Stated()) -> Reading | None:
        """None if there is no telling even the wine's colour."""
        words = label_words(label)
        text = self._text(label, words, stated)
        reading, unexplained = self._weighed(text)
        if self._mend and (mended := self._with_name_mended(text, reading, unexplained)):
            return mended
        if (reading and reading.told == 1) or not unexplained or not self._mend or self._is_dish(text):
            return reading
        slips = {word: right for word in unexplained[:_MOST_SLIPS] if (right := self._respelt(word))}
        if not slips:
            return reading
        mended, left = self._weighed(self._text(label, [slips.get(word, word) for word in words], stated))
        corrections = tuple((word, right) for word, right in slips.items() if right not in left)
        if not mended or not corrections:
            return reading
        # Among many unknown words, one that resembles a grape is more likely some name.
        if mended.told > reading.told + _MENDING_GAIN if reading else len(left) <= len(corrections):
            return mended._replace(told=mended.told - _MENDING_COST, corrections=corrections)
        return reading

    def _with_name_mended(self, text: _Text, reading: Reading | None, unexplained: list[str]) -> Reading | None:
        """The reading with a long name put right, as in "pino grigio" and "Gewurtztraminer", if it has such a slip."""
        words, is_doubtful = text.words, reading is None or reading.told <= DOUBTFUL
        if len(words) > _SHORT_LABEL:
            return None
        suspects = {at for at, word in text.unknown.items() if is_doubtful or word in unexplained}
        for length in (2, 1):
            for start in range(len(words) - length + 1):
                run = words[start : start + length]
                if suspects.isdisjoint(range(start, start + length)) or len("".join(run)) < _LONG_NAME:
                    continue
                right = self.atlas.nearly_named("".join(run))
                if (
                    not right
                    or right in run
                    or self.names.everyday.issuperset(run)
                    or " ".join(run) in self.names.famous
                ):
                    continue
                respelt = [*words[:start], *right.split(), *words[start + length :]]
                mended, _ = self._weighed(self._text(text.label, respelt, text.stated))
                if mended and not (reading and mended.identity == reading.identity):
                    return mended._replace(told=mended.told - _MENDING_COST, corrections=((" ".join(run), right),))
        return None

    def _text(self, label: str, words: list[str], stated: Stated) -> _Text:
        phrases, unknown = tuple(phrases_of(words, self.atlas)), dict(enumerate(words))
        for phrase in phrases:
            for at in range(phrase.start, phrase.stop):
                del unknown[at]
        return _Text(label, words, phrases, unknown, stated, estate_words(label))

    def _weighed(self, text: _Text) -> tuple[Reading | None, list[str]]:
        """The best reading, and the words that it leaves unexplained."""
        candidates = sorted(self._candidates(text), key=lambda each: -each.score)
        if not candidates:
            return None, list(text.unknown.values())
        best, *worse = candidates
        wine, told, guesses, kind_guessed = best.guess
        rivals = (each.guess.identity for each in worse if each.score > best.score - _CLEAR_MARGIN)
        if not kind_guessed and any(shelf_of(each, self.atlas) != shelf_of(wine, self.atlas) for each in rivals):
            told, guesses, kind_guessed = min(told, DOUBTFUL), (*guesses, STYLE_GUESSED), True
        meanings = (meaning for phrase in best.phrases for meaning in self.atlas.phrases[phrase.key])
        spelling = next((spelt[0] for kind, name, *spelt in meanings if (kind, name) == ("grape", wine.grape)), "")
        others = tuple(sorted({*self._literal_of(text, best.phrases).said.grapes} - {wine.grape}))
        reading = Reading(wine, told, spelling, (), guesses, kind_guessed, others, best.known_alcohol_free)
        return reading, best.unexplained

    def _candidates(self, text: _Text) -> Iterator[_Candidate]:
        if not text.unknown:
            if guess := as_written(self._literal_of(text, text.phrases), self.atlas):
                yield _Candidate(0, guess, text.phrases, [])
            return
        words = frozenset((*text.words, *text.estate, *label_numbers(text.label)))
        for worth, kept in self._selections(text.phrases):
            if guess := self._without_maker(text, Guesser(self.atlas, self.names, self._literal_of(text, kept), words)):
                yield _Candidate(worth + _TELLING * guess.told, guess, kept, list(text.unknown.values()))
        for start, stop, maker in self._makers(text):
            outside = tuple(each for each in text.phrases if each.stop <= start or each.start >= stop)
            worth, kept = max(self._selections(outside))
            guesser = Guesser(self.atlas, self.names, self._literal_of(text, kept), words)
            others = [word for at, word in text.unknown.items() if not start <= at < stop]
            if found := self._with_maker(text, guesser, maker, others):
                if maker in self.names.famous:
                    worth += len(text.phrases) - len(outside)  # They are known to belong in its name.
                yield found._replace(score=found.score + worth, phrases=kept)

    def _without_maker(self, text: _Text, guesser: Guesser) -> Guess | None:
        said, names = guesser.literal.said, self.names
        if self._is_dish(text):
            return None
        if said.places or text.has_wine_word:
            return guesser.by_words(is_wine=True)
        strange = [word for word in text.unknown.values() if word not in names.everyday]
        is_hinted = said.words or (text.has_year and (said.country or any(map(names.is_real, strange))))
        mostly_strange = 2 * len(strange) > len(text.unknown)
        return guesser.by_words(is_wine=bool(is_hinted and mostly_strange))

    def _is_dish(self, text: _Text) -> bool:
        """Such as "red cabbage" or "chicken and leeks in Riesling". A grape or an appellation outweighs one food."""
        foods = sum(word in self.names.edible for word in text.unknown.values())
        if not foods or text.has_wine_word or text.has_year or self._is_stated_a_wine(text):
            return False
        literal = self._literal_of(text, text.phrases)
        if not literal.names_grape and literal.told < 1:
            return True
        return foods > 1 and 2 * foods >= len(text.unknown)

    def _is_stated_a_wine(self, text: _Text) -> bool:
        """Whether its row's columns or headings say something of wine, as "Mains" and "Sheet1" do not."""
        types, grapes, where = self._columns(text.stated)
        return bool(grapes) or any(said.words or said.places or said.country for said in (*types, where))

    def _is_a_wines_row(self, text: _Text) -> bool:
        """Whether it comes from a list, and is more than the lone or everyday words of a list of anything."""
        if not any(text.stated):
            return False
        is_bare = len(text.words) == 1 or self.names.everyday.issuperset(text.words)
        return not is_bare or text.has_year or self._is_stated_a_wine(text)

    def _is_no_name(self, maker: str, cuvee: frozenset[str]) -> bool:
        """Whether a maker's name is a list's own words, or one everyday word that no known cuvée bears out."""
        own = [word for word in maker.split() if word not in self.atlas.phrases]
        if maker in self.names.famous or not cuvee <= _list_words():
            return False
        if own and _list_words().issuperset(own):
            return True
        return maker in self.names.everyday

    def _makers(self, text: _Text) -> list[tuple[int, int, str]]:
        """The names on a label that have a word of their own and cut no phrase in two, the longest first."""
        inner = {at for phrase in text.phrases for at in range(phrase.start + 1, phrase.stop)}
        found = [
            (start, stop, maker)
            for start, stop, maker in self.names.found_in(text.words)
            if start not in inner and stop not in inner and any(at in text.unknown for at in range(start, stop))
        ]
        return sorted(found, key=lambda each: each[0] - each[1])[:_MOST_MAKERS]

    def _with_maker(self, text: _Text, guesser: Guesser, maker: str, others: list[str]) -> _Candidate | None:
        """The reading as a wine of this maker, if it is to be believed. `others` are the other unknown words."""
        names, said = self.names, guesser.literal.said
        bottlings = self._bottlings(maker)
        options = guesser.options(bottlings)
        cuvee = max((each.matched for each in options if each.known), key=len, default=frozenset[str]())
        if self._is_no_name(maker, cuvee):
            return None
        explained = [*maker.split(), *(word for word in others if word in cuvee)]
        unexplained = [word for word in others if word not in cuvee]
        belief = sum(_PLAIN_WORD if word in names.plain else _RARE_WORD for word in explained)
        belief += _RENOWN * math.log(sum(each.seen for each in bottlings)) + _FAME * (maker in names.famous)
        cost = sum(map(self._cost, unexplained))
        if said.grapes or said.places or text.has_wine_word or self._is_a_wines_row(text):
            support = _WINE_LIKE - min(cost, _MOST_COST)
        elif names.edible.issuperset(explained) and maker not in names.famous:
            return None  # Cherry Pie is a winery, but more often a dish.
        else:
            support = _DATED * bool(said.words or text.has_year) - cost
        is_alone = names.plain.issuperset(unexplained)
        if belief + support < _BELIEVED or not (guess := guesser.by_maker(maker, bottlings, options, is_alone)):
            return None
        is_free = _is_alcohol_free(bottlings, frozenset(others), names_place=bool(said.places))
        score = belief * (1 if options else _UNMADE) + _TELLING * guess.told
        return _Candidate(score, guess, (), unexplained, is_free)

    def _cost(self, word: str) -> float:
        if word in self.names.edible:
            return _FOOD_COST
        return _EVERYDAY_COST if word in self.names.everyday else _UNKNOWN_COST

    def _literal_of(self, text: _Text, phrases: Sequence[Phrase]) -> Literal:
        is_last = bool(phrases) and phrases[-1].stop == len(text.words)
        qualifiers = tuple(filter(self.atlas.qualifiers.__contains__, text.words))
        return self._literal(tuple(phrase.key for phrase in phrases), is_last, qualifiers, text.stated)

    def _take_literally(
        self, keys: tuple[str, ...], is_last: bool, qualifiers: tuple[str, ...], stated: Stated
    ) -> Literal:
        said = mentions_of(keys, is_last, self.atlas)
        if any(stated):
            said = overruled(said, self._columns(stated), self.atlas)
        said.places += self.atlas.narrower_styles([key for keys in said.places for key in keys], qualifiers)
        identity = identify(said, self.atlas)
        if identity is None or (said.offered and not (said.grapes or said.places)):
            return Literal(said, None, 0.0, True)
        return Literal(said, identity, _told(said, identity, self.atlas), is_open(said, identity, self.atlas))

    def _respell(self, word: str) -> str | None:
        """The known word that a word is a slip of the pen for."""
        if word in self.atlas.words or self.names.is_real(word):
            return None
        return self.atlas.respelt(word) or closest(word, self.names.famous_words)


def _is_alcohol_free(bottlings: Sequence[Bottling], words: frozenset[str], *, names_place: bool) -> bool:
    """Whether knowledge/famous has these words as a maker's alcohol-free range, or knows it for nothing else."""
    listed = [each for each in bottlings if each.is_listed]
    free = [each for each in listed if ALCOHOL_FREE_STYLE in each.wine.words]
    makes_no_other = free == listed and not words and not names_place
    return any(each.cuvee <= words if each.cuvee else makes_no_other for each in free)


def _told(said: Mentions, identity: Identity, atlas: Atlas) -> float:
    if identity.style or (said.grapes and identity.place):
        return 1.0
    if identity.place:
        return 1.0 if identity.country in atlas.strict_countries else 0.6
    return 0.65 if said.grapes else 0.3 if identity.country or identity.words else 0.1
