"""Cutting a line into the phrases of one language, among which English and other languages' foods may stand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from winegraph.food.languages.glossary import NOUNS, Glossary, Term
from winegraph.food.pantry import Pantry
from winegraph.food.tokens import FOREIGN_JOINTS, split
from winegraph.text import STOP_WORDS

_LONGEST_PHRASE = 6
_SHORTEST_BORROWED = 5
_SHORTEST_COMPOUND = 7
_SHORTEST_HEAD = 5
"""Of a compound whose first part is unknown."""
_MAX_SLIPS = 2
"""A line with more unknown words than this is prose that the tables do not cover, and has no slips."""


class Phrase(NamedTuple):
    """Some words of a line, with what they mean in the language at hand and whether they are English."""

    source: str
    term: Term | None = None
    english_role: str = ""
    """Empty unless the words can be read as English: then "food", or "joint" for any other word or a mark."""
    guess: str = ""
    """How the term was come by, unless from the language's own table: "borrowed", "mended" or "dish"."""
    mended: str = ""


@dataclass(frozen=True)
class Cutter:
    """Cuts lines by a glossary. The pantry says what is English, and keeps whole the names it knows: "coq au vin"."""

    glossary: Glossary
    pantry: Pantry

    def cut(self, words: Sequence[str], language: str) -> list[Phrase]:
        """The longest phrases, from left to right."""
        phrases: list[Phrase] = []
        start = 0
        while start < len(words):
            ahead = list(words[start : start + _LONGEST_PHRASE])
            phrases.append(self._phrase(ahead, language))
            start += phrases[-1].source.count(" ") + 1
        return [part for phrase in self._with_dishes(phrases) for part in self._guessed(phrase, language)]

    def mend(self, phrases: list[Phrase], language: str) -> list[Phrase]:
        """The phrases cut again, if correcting slips of the pen makes terms of any unknown words."""
        odd = [each.source for each in phrases if is_unknown(each) and not self.is_ordinary(each.source)]
        lexicon = self.glossary.lexicons[language]
        if len(odd) > _MAX_SLIPS:
            return phrases
        slips = {word: right for word in odd if (right := lexicon.meant(word))}
        if not slips:
            return phrases
        written = [word for phrase in phrases for word in phrase.source.split(" ")]
        rights = {right: word for word, right in slips.items()}
        mended = []
        for phrase in self.cut([slips.get(word, word) for word in written], language):
            source = " ".join(rights.get(word, word) for word in phrase.source.split(" "))
            if source == phrase.source:
                mended.append(phrase)
            elif phrase.term and phrase.term.english:
                mended.append(Phrase(source, phrase.term, guess="mended", mended=phrase.source))
            elif phrase.english_role == "food":
                mended.append(Phrase(source, Term(phrase.source, "food"), guess="mended", mended=phrase.source))
            else:
                mended.append(Phrase(source))
        return mended

    def is_ordinary(self, word: str) -> bool:
        """Whether a word is too common in English to be a slip, a compound or the name of a rare dish."""
        return word in STOP_WORDS or word in self.glossary.english_too or self.pantry.is_ordinary(word)

    def _phrase(self, words: list[str], language: str) -> Phrase:
        if not words[0].isalpha():
            return Phrase(words[0], english_role="joint")
        count, key = self.glossary.lexicons[language].longest(words)
        for length in range(len(words), max(count, 1) - 1, -1):
            if (row := self.pantry.meaning(words[:length])) is None:
                continue
            source = " ".join(words[:length])
            term = self.glossary.term(language, key) if length == count else None
            if term and (not FOREIGN_JOINTS.isdisjoint(words[:length]) or self._is_loan(source, term, row)):
                return Phrase(source, term)
            return Phrase(source, term, "food" if row >= 0 else "joint")
        source = " ".join(words[: max(count, 1)])
        is_english = source in STOP_WORDS or source in self.glossary.english_too
        term = self.glossary.term(language, key) if count else None
        if term and term.role in NOUNS and count == 1 and key not in (source, source.removesuffix("s")):
            is_english = is_english or self.is_ordinary(source)  # "Code" is no plural of the Italian "coda".
        return Phrase(source, term, "joint" if is_english else "")

    def _is_loan(self, source: str, term: Term, row: int) -> bool:
        """Whether the pantry knows the words only as a foreign name for what the term says: "poulet" for chicken."""
        english = split(term.english)
        return bool(english) and english != source.split() and self.pantry.meaning(english) == row

    def _with_dishes(self, phrases: list[Phrase]) -> Iterator[Phrase]:
        """Join the phrases that name a learned dish. It must explain an unknown word to be preferred to them."""
        start = 0
        while start < len(phrases):
            found, length = phrases[start], 1
            for stop in range(start + 1, min(start + _LONGEST_PHRASE, len(phrases)) + 1):
                if any(map(is_unknown, phrases[start:stop])):
                    source = " ".join(phrase.source for phrase in phrases[start:stop])
                    name = source.replace(" ", "")
                    english = self.glossary.dishes.get(name) or self.glossary.dishes.get(name.removesuffix("s"))
                    if english and not all(map(self.is_ordinary, source.split())):
                        found, length = Phrase(source, Term(english, "food"), guess="dish"), stop - start
            yield self._borrowed(found) or found
            start += length

    def _borrowed(self, phrase: Phrase) -> Phrase | None:
        """A food of another language's table, as when a German menu has "burrata con pomodori"."""
        word = phrase.source
        if phrase.english_role or (phrase.term and not phrase.guess) or " " in word or len(word) < _SHORTEST_BORROWED:
            return None
        for language, lexicon in self.glossary.lexicons.items():
            count, key = lexicon.longest([word])
            if count and (key == word or not self.is_ordinary(word)):
                term = self.glossary.term(language, key)
                if term.english:
                    return Phrase(word, term, guess="borrowed")
        return None

    def _guessed(self, phrase: Phrase, language: str) -> list[Phrase]:
        """An unknown word as a compound of known ones, or of an unknown one and a known noun."""
        word = phrase.source
        if language != "de" or not is_unknown(phrase) or len(word) < _SHORTEST_COMPOUND or self.is_ordinary(word):
            return [phrase]
        if term := self._compound(word):
            return [Phrase(word, term)]
        for cut in range(_SHORTEST_HEAD - 1, len(word) - _SHORTEST_HEAD + 1):
            count, key = self.glossary.lexicons[language].longest([word[cut:]])
            if count and len(key) >= _SHORTEST_HEAD and (head := self.glossary.term(language, key)).role in NOUNS:
                first = word[:cut]
                role = "" if self.pantry.meaning([first]) is None else "food"
                return [Phrase(first, english_role=role), Phrase(word[cut:], head)]
        return [phrase]

    def _compound(self, word: str) -> Term | None:
        terms = [self.glossary.term("de", key) for key in self.glossary.lexicons["de"].parts(word)]
        if not terms or any(term.role in ("of", "flavoured", "joint") for term in terms):
            return None
        english = " ".join(term.english for term in terms if term.english)
        if any(term.role == "food" for term in terms):
            return Term(english, "food")
        last = terms[-1]
        return Term(
            english, last.role if english else "nothing", last.alone and english.replace(last.english, last.alone)
        )


def is_unknown(phrase: Phrase) -> bool:
    """Whether the words mean nothing in English or in the language at hand."""
    return phrase.term is None and not phrase.english_role
