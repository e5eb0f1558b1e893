"""Which language a line is in, which of its words are false friends, and how sure its rendering is."""

from collections.abc import Iterator, Sequence

from winegraph.food.languages.glossary import NOUNS, Glossary, Term
from winegraph.food.languages.phrases import Cutter, Phrase
from winegraph.food.languages.word_order import UNKNOWN, in_english_order
from winegraph.food.pantry import Pantry
from winegraph.food.tokens import Rendering
from winegraph.food.vocabulary import tags_for, words_for
from winegraph.text import quoted, words
from winegraph.text.doubt import LIKELY, ROUGH, SURE, Doubt

# Costs, where a word left unknown has 1 and a slip mended in English 0.6.
_TRANSLATED = 0.1
_GUESSES = {"": 0.0, "borrowed": 0.15, "dish": 0.55, "mended": 0.6}
_LEARNED = 0.55
"""Like a learned dish, a learned name yields to a slip for a food of the pantry, which is far commoner."""
_STRAY = 0.55
"""For a short foreign word among English ones, which is as likely a slip: "pata with pesto"."""
_SHORT = 6
_RUNNER_UP = 0.15

_NOUN = 0.1
"""What a noun adds to a language's fit: a menu's "caldo" is a Spanish soup before it is Italian for warm."""
_MAX_LANGUAGES = 2
_SHORTEST_LONE_SLIP = 7
"""With no other sign of a language, a shorter word is one keystroke from too many."""


class Translator:
    """Offers the reader of dishes a line's renderings in English, as `food.tokens` describes."""

    def __init__(self, glossary: Glossary, pantry: Pantry) -> None:
        self._glossary, self._pantry, self._cutter = glossary, pantry, Cutter(glossary, pantry)

    def __call__(self, line: str) -> list[Rendering]:
        """The different renderings of the languages that fit a line best."""
        written = line.split(" ") if line else []
        cuts = {language: self._cutter.cut(written, language) for language in self._likeliest(written)}
        if not any(map(_foreign, cuts.values())):
            cuts = self._lone_slip(written, cuts)
        best = max(map(_fit, cuts.values()), default=0)
        renderings: dict[str, Rendering] = {}
        for language, phrases in cuts.items():
            if _fit(phrases) == best and _foreign(phrases):
                mended = self._savoury(self._cutter.mend(phrases, language))
                rendering = _rendering(mended, language, _RUNNER_UP * len(renderings))
                renderings.setdefault(rendering.english, rendering)
        return list(renderings.values())

    def _likeliest(self, written: Sequence[str]) -> list[str]:
        """The languages that know most of the words. German joins them if a word may be a compound."""
        known = {language: sum(map(lexicon.has, written)) for language, lexicon in self._glossary.lexicons.items()}
        ranked = sorted(known, key=lambda language: -known[language])
        likeliest = [ranked[0], *(each for each in ranked[:_MAX_LANGUAGES] if known[each])]
        likeliest += [each for each in ranked if known[each] == known[ranked[0]] > 0]
        if sum(map(str.isalpha, written)) > known[ranked[0]]:
            likeliest.append("de")
        return list(dict.fromkeys(likeliest))

    def _savoury(self, phrases: list[Phrase]) -> list[Phrase]:
        """The phrases, with the first in its savoury sense if the next food calls for that."""
        first, *others = phrases
        if not (first.term and first.term.savoury):
            return phrases
        english = " ".join(phrase.term.english if phrase.term else phrase.source for phrase in others)
        rows = self._pantry.foods_in(english)
        if not rows or self._pantry.entries[rows[0]]["group"] not in tags_for("savoury"):
            return phrases
        if self._pantry.meaning(words(f"{self._pantry.names[rows[0]]} {first.term.english}")):
            return phrases  # A carrot cake is sweet all the same.
        return [first._replace(term=first.term._replace(english=first.term.savoury)), *others]

    def _lone_slip(self, written: Sequence[str], cuts: dict[str, list[Phrase]]) -> dict[str, list[Phrase]]:
        """For a line whose one foreign word is misspelt, its cut in the first language that can mend it."""
        unknown = [phrase.source for phrase in next(iter(cuts.values())) if phrase.is_unknown]
        if len(unknown) == 1 and len(unknown[0]) >= _SHORTEST_LONE_SLIP:
            for language in self._glossary.lexicons:
                mended = self._cutter.mend(self._cutter.cut(written, language), language)
                if _foreign(mended):
                    return {language: mended}
        return {}


def _fit(phrases: Sequence[Phrase]) -> float:
    """How well a language explains a line: its words that have a term, less its guesses and unknown words."""
    explained = sum(each.length * (1 - _GUESSES[each.guess]) for each in phrases if each.term)
    nouns = [each for each in phrases if each.term and each.term.role in NOUNS]
    return explained + _NOUN * len(nouns) - sum(each.is_unknown for each in phrases)


def _foreign(phrases: Sequence[Phrase]) -> int:
    """How many words can only be foreign."""
    return sum(each.length for each in phrases if each.is_foreign)


def _leaning(phrases: Sequence[Phrase]) -> float:
    """Above 0 if the words are mostly foreign. A food counts half for English, since every language has "chorizo"."""
    english = [each for each in phrases if each.is_english]
    dishes = [each for each in phrases if each.guess == "dish"]
    return _foreign(phrases) - _foreign(dishes) - sum(0.5 if each.english_role == "food" else 1 for each in english)


def _clauses(phrases: Sequence[Phrase]) -> Iterator[list[Phrase]]:
    """A menu changes language at a comma, or at an English word such as "with"."""
    clause: list[Phrase] = []
    for phrase in phrases:
        if clause and (phrase.source in words_for("english joint") or not phrase.source[0].isalpha()):
            yield clause
            clause = []
        clause.append(phrase)
    yield clause


def _rendering(phrases: list[Phrase], language: str, cost: float) -> Rendering:
    """A false friend takes the language of its clause or, where that shows none, of the line. `cost` is added."""
    line = _leaning(phrases)
    english = []
    for clause in _clauses(phrases):
        leaning = _leaning(clause)
        is_foreign = leaning > 0 or (leaning > -1 and line > 0)
        terms = [(_term(phrase, is_foreign), phrase.source) for phrase in clause]
        english += in_english_order(terms, head_first=is_foreign and language != "de")
    foreign = [phrase for phrase in phrases if phrase.is_foreign]
    is_lone_short_word = len(foreign) == 1 and len(foreign[0].source) <= _SHORT and not foreign[0].guess
    cost += _TRANSLATED + sum(_GUESSES[phrase.guess] for phrase in foreign)
    cost += _LEARNED * any(phrase.term and phrase.term.role == "learned" for phrase in foreign)
    cost += _STRAY * (is_lone_short_word and any(phrase.is_english for phrase in phrases))
    corrections = tuple((phrase.source, phrase.mended) for phrase in phrases if phrase.mended)
    guesses = tuple(
        f"I know {quoted(phrase.source)} only from a list, as {phrase.term.english}, so this is only a rough answer."
        for phrase in phrases
        if phrase.term and phrase.guess == "dish"
    )
    confidence = ROUGH if guesses else LIKELY if corrections else SURE
    return Rendering(tuple(english), cost, Doubt(confidence, guesses, corrections))


def _term(phrase: Phrase, is_foreign: bool) -> Term:
    if phrase.term and (is_foreign or not phrase.english_role):
        return phrase.term
    return Term(phrase.source, phrase.english_role or UNKNOWN)
