"""Which language a line is in, which of its words are false friends, and how sure its rendering is."""

from collections.abc import Iterator, Sequence

from winegraph.food.languages.glossary import NOUNS, SAVOURY, Glossary, Term
from winegraph.food.languages.phrases import Cutter, Phrase, is_unknown
from winegraph.food.languages.word_order import UNKNOWN, in_english_order
from winegraph.food.pantry import Pantry
from winegraph.food.tokens import Rendering, split
from winegraph.text import quoted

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
_ENGLISH_JOINTS = ("with", "and", "or", "without", "on")


class Translator:
    """Offers the reader of dishes a line's renderings in English, as `food.tokens` describes."""

    def __init__(self, glossary: Glossary, pantry: Pantry) -> None:
        self._glossary, self._pantry, self._cutter = glossary, pantry, Cutter(glossary, pantry)

    def __call__(self, text: str) -> list[Rendering]:
        """The different renderings of the languages that fit the text best."""
        words = split(text)
        cuts = {language: self._cutter.cut(words, language) for language in self._likeliest(words)}
        if not any(map(_foreign, cuts.values())):
            cuts = self._lone_slips(words, cuts)
        best = max(map(_fit, cuts.values()), default=0)
        renderings: dict[str, Rendering] = {}
        for language, phrases in cuts.items():
            if _fit(phrases) == best and _foreign(phrases):
                rendering = _rendering(self._savoury(self._cutter.mend(phrases, language)), language)
                rendering = rendering._replace(cost=rendering.cost + _RUNNER_UP * len(renderings))
                renderings.setdefault(" ".join(token.english for token in rendering.tokens), rendering)
        return list(renderings.values())

    def _likeliest(self, words: Sequence[str]) -> list[str]:
        """The languages that know most of the words. German joins them if it has a compound."""
        lexicons = self._glossary.lexicons
        known = {language: [word for word in words if lexicon.has(word)] for language, lexicon in lexicons.items()}
        ranked = sorted(known, key=lambda language: -len(known[language]))
        most = len(known[ranked[0]])
        likeliest = [each for each in ranked if len(known[each]) == most] if most else ranked[:1]
        likeliest += [each for each in ranked[:_MAX_LANGUAGES] if known[each]]
        if any(word.isalpha() and word not in known[ranked[0]] for word in words):
            likeliest.append("de")
        return list(dict.fromkeys(likeliest))

    def _savoury(self, phrases: list[Phrase]) -> list[Phrase]:
        """The phrases, with the first in its savoury sense if the next food calls for that."""
        first, *others = phrases
        if not (first.term and first.term.savoury):
            return phrases
        english = " ".join(phrase.term.english if phrase.term else phrase.source for phrase in others)
        rows = [row for _, _, row in self._pantry.matches(split(english)) if row is not None and row >= 0]
        if not rows or self._pantry.entries[rows[0]]["group"] not in SAVOURY:
            return phrases
        if self._pantry.meaning(split(f"{self._pantry.names[rows[0]]} {first.term.english}")) is not None:
            return phrases  # A carrot cake is sweet all the same.
        return [first._replace(term=first.term._replace(english=first.term.savoury)), *others]

    def _lone_slips(self, words: Sequence[str], cuts: dict[str, list[Phrase]]) -> dict[str, list[Phrase]]:
        """For a line whose one foreign word is misspelt, its cut in the first language that can mend it."""
        unknown = [phrase.source for phrase in next(iter(cuts.values())) if is_unknown(phrase)]
        if len(unknown) == 1 and len(unknown[0]) >= _SHORTEST_LONE_SLIP:
            for language in self._glossary.lexicons:
                mended = self._cutter.mend(self._cutter.cut(words, language), language)
                if _foreign(mended):
                    return {language: mended}
        return {}


def _fit(phrases: Sequence[Phrase]) -> float:
    """How well a language explains a line: its words that have a term, less its guesses and unknown words."""
    explained = sum(_length(each) * (1 - _GUESSES[each.guess]) for each in phrases if each.term)
    nouns = [each for each in phrases if each.term and each.term.role in NOUNS]
    return explained + _NOUN * len(nouns) - sum(map(is_unknown, phrases))


def _length(phrase: Phrase) -> int:
    return len(phrase.source.split())


def _foreign(phrases: Sequence[Phrase]) -> int:
    """How many words can only be foreign."""
    return sum(_length(each) for each in phrases if each.term and not each.english_role)


def _leaning(phrases: Sequence[Phrase]) -> float:
    """Above 0 if the words are mostly foreign. A food counts half for English, since every language has "chorizo"."""
    english = [each for each in phrases if each.english_role and not each.term and each.source.isalpha()]
    dishes = [each for each in phrases if each.guess == "dish"]
    return _foreign(phrases) - _foreign(dishes) - sum(0.5 if each.english_role == "food" else 1 for each in english)


def _clauses(phrases: Sequence[Phrase]) -> Iterator[list[Phrase]]:
    """A menu changes language at a comma, or at an English word such as "with"."""
    clause: list[Phrase] = []
    for phrase in phrases:
        if clause and (phrase.source in _ENGLISH_JOINTS or not phrase.source[0].isalpha()):
            yield clause
            clause = []
        clause.append(phrase)
    yield clause


def _rendering(phrases: list[Phrase], language: str) -> Rendering:
    """A false friend takes the language of its clause or, where that shows none, of the line."""
    line = _leaning(phrases)
    tokens = []
    for clause in _clauses(phrases):
        leaning = _leaning(clause)
        is_foreign = leaning > 0 or (leaning > -1 and line > 0)
        terms = [(_term(phrase, is_foreign), phrase.source) for phrase in clause]
        tokens += in_english_order(terms, head_first=is_foreign and language != "de")
    foreign = [phrase for phrase in phrases if phrase.term and not phrase.english_role]
    cost = _TRANSLATED + sum(_GUESSES[phrase.guess] for phrase in foreign)
    cost += _LEARNED * any(phrase.term and phrase.term.role == "learned" for phrase in foreign)
    if _is_stray(foreign, phrases):
        cost += _STRAY
    corrections = tuple((phrase.source, phrase.mended) for phrase in phrases if phrase.mended)
    guesses = tuple(
        f"I know {quoted(phrase.source)} only from a list, as {phrase.term.english}, so this is only a rough answer."
        for phrase in phrases
        if phrase.term and phrase.guess == "dish"
    )
    return Rendering(tuple(tokens), cost, language, corrections, guesses)


def _is_stray(foreign: Sequence[Phrase], phrases: Sequence[Phrase]) -> bool:
    """Whether the only foreign word is a short one, with English beside it."""
    has_english = any(phrase.english_role and not phrase.term and phrase.source.isalpha() for phrase in phrases)
    return has_english and len(foreign) == 1 and len(foreign[0].source) <= _SHORT and not foreign[0].guess


def _term(phrase: Phrase, is_foreign: bool) -> Term:
    if phrase.term and (is_foreign or not phrase.english_role):
        return phrase.term
    return Term(phrase.source, phrase.english_role or UNKNOWN)
