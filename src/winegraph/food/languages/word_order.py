"""From a language's word order to English: "tarte aux pommes" is apple tart, and "caldo de pollo" chicken soup."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from winegraph.food.languages.glossary import NOUNS, Term
from winegraph.food.tokens import Word

UNKNOWN = "unknown"
"""The role of a word with no translation. It is taken for an adjective after a noun, and for a noun elsewhere."""


@dataclass
class _Group:
    """A noun with its adjectives and the word that links it to what went before, or any other word by itself."""

    term: Term
    source: str
    link: str = ""
    adjectives: list[Word] = field(default_factory=list)

    @property
    def is_noun(self) -> bool:
        return self.term.role in NOUNS or self.term.role == UNKNOWN


def in_english_order(terms: Sequence[tuple[Term, str]], *, head_first: bool) -> list[Word]:
    """The English for some terms, each given with its source. German is not `head_first`, but has "Filet vom Rind"."""
    chains: list[list[_Group]] = []
    for group in _groups(terms, head_first):
        if chains and _qualifies(group, chains[-1], head_first):
            chains[-1].append(group)
        else:
            chains.append([group])
    words: list[Word] = []
    for before, chain in zip([None, *chains], chains, strict=False):
        if before and before[-1].is_noun and _is_side(chain[0], head_first):
            words.append(Word("with", ""))
        for group in reversed(chain):
            stands_alone = len(chain) == 1 and (head_first or not before or not before[-1].is_noun)
            english = group.term.alone if stands_alone and group.term.alone else group.term.english
            words += [*group.adjectives, Word(english, group.source)]
    return [word for word in words if word.text]


def _groups(terms: Sequence[tuple[Term, str]], head_first: bool) -> list[_Group]:
    groups: list[_Group] = []
    link = ""
    for term, source in terms:
        if term.role in ("of", "flavoured"):
            link = term.role
            continue
        if term.role == "nothing" or not term.english:
            continue
        describes = term.role == "adjective" or (term.role == UNKNOWN and not link)
        if describes and head_first and groups and groups[-1].is_noun:
            groups[-1].adjectives.insert(0, Word(term.english, source))
        else:
            groups.append(_Group(term, source, link))
        link = ""
    return groups


def _qualifies(group: _Group, chain: list[_Group], head_first: bool) -> bool:
    """Whether a noun says what kind of thing the nouns before it are, and so goes before them in English."""
    last = chain[-1]
    if not (group.is_noun and last.is_noun):
        return False
    if group.link == "flavoured":  # "Tarte au citron" is a lemon tart, but "poulet au citron" is chicken with lemon.
        return last.term.role == "form" and group.term.role != UNKNOWN
    if group.link == "of":
        return True
    return head_first and last.term.role in ("form", "cut") and group.term.role != "form"  # "Sauce moutarde".


def _is_side(group: _Group, head_first: bool) -> bool:
    """Whether a noun straight after another is served with it: "canard aux cerises", "onglet sauce moutarde"."""
    return group.is_noun and (group.link == "flavoured" or (head_first and group.term.role == "form"))
