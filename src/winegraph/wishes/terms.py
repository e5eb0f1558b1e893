"""The things that a wish can say of a wine, and whether each is true of one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import TYPE_CHECKING

from winegraph import knowledge
from winegraph.taste import DESSERT, DRY
from winegraph.text import plain
from winegraph.wine import Wine
from winegraph.wine.claims import ALCOHOL_FREE, claim_names
from winegraph.wine.style import MEDIUM_SWEET
from winegraph.wishes.likings import likings

if TYPE_CHECKING:
    from winegraph.wine.atlas import Atlas

Truth = bool | None
"""None where what is known of a wine does not settle it."""

_ANY_GRAPES = {"Red Blend": "red", "White Blend": "white", "Sparkling Blend": "white"}
"""The blends that may hold any grape of a colour."""


@dataclass(frozen=True)
class Term:
    """One word of a wish, such as red, oaky, Merlot or Italy."""

    name: str
    facet: str
    """What it is about. Terms of one facet are alternatives, as red and white are."""
    holds: Callable[[Wine], Truth] = field(compare=False, repr=False)
    describes: bool = False
    """Whether it describes a wine, as light and Italian do, where red and Merlot name one."""
    examples: tuple[str, ...] = ()
    """Labels of such wines, if a catalogue is likely to have none."""

    @property
    def is_claim(self) -> bool:
        """Whether only a person's own file can tell it, as with vegan."""
        return self.facet in claim_names()

    def negated(self, prefix: str) -> "Term":
        """Its opposite, with a name such as "non-sparkling"."""
        name = prefix + self.name
        return Term(name, name, lambda wine: _not(self.holds(wine)), describes=True)


def all_of(truths: Iterable[Truth]) -> Truth:
    found = set(truths)
    return False if False in found else None if None in found else True


def none_of(truths: Iterable[Truth]) -> Truth:
    return all_of(map(_not, truths))


def one_of(truths: Iterable[Truth]) -> Truth:
    return _not(none_of(truths))


def _not(truth: Truth) -> Truth:
    return None if truth is None else not truth


@cache
def common_terms() -> dict[str, Term]:
    """By its plain spelling, each term that needs no atlas: colours, styles, likings and claims."""
    terms: dict[str, Term] = {}
    for row in knowledge.table("claims"):
        if row["name"] != ALCOHOL_FREE:
            claim = Term(row["name"], row["name"], partial(_is_claimed, row["name"]), describes=True)
            terms |= dict.fromkeys(map(plain, knowledge.names(row)), claim)
    for spelling, liking in likings().items():
        holds = partial(_is_claimed, ALCOHOL_FREE) if liking.word == ALCOHOL_FREE else liking.holds
        terms[spelling] = Term(liking.word, liking.kind, holds, liking.kind != "colour", tuple(liking.examples))
    for row in knowledge.table("wine_kinds"):
        kind = Term(
            row["name"], row["facet"], partial(_is_kind, row["name"], row["facet"]), row["facet"] == "sweetness"
        )
        terms |= dict.fromkeys(map(plain, knowledge.names(row)), kind)
    return terms


def named_term(phrase: str, atlas: "Atlas") -> Term | None:
    """The grape, place or style that a phrase names, if it names one."""
    from winegraph.wine.words import label_key

    if group := _country_groups().get(phrase):
        countries = knowledge.items(group["countries"])
        return Term(group["name"], "origin", partial(_is_from_country, countries, atlas), describes=True)
    first, _, last = phrase.rpartition(" ")
    if last in common_terms() and any(kind == "country" for kind, *_ in atlas.phrases.get(label_key(first), ())):
        return None  # Reviews call a grape "Portuguese Red", and people mean a colour and a country.
    terms = [_meant(kind, name, atlas) for kind, name, *_ in atlas.phrases.get(label_key(phrase), ())]
    meanings = [term for term in terms if term]
    if len(meanings) < 2:
        return next(iter(meanings), None)
    return replace(meanings[0], holds=lambda wine: one_of(term.holds(wine) for term in meanings))


def known_names(atlas: "Atlas") -> list[str]:
    """Of every term, to suggest in place of an unknown word."""
    origins = (name for place in atlas.places.values() for name in (place["name"], place["country"]))
    return sorted({*(term.name for term in common_terms().values()), *atlas.grapes, *origins})


def _meant(kind: str, name: str, atlas: "Atlas") -> Term | None:
    """One meaning of a phrase of the atlas."""
    if kind == "grape":
        return Term(name, "grape", partial(_has_grape, name, atlas.grapes[name]["colour"]))
    if kind == "country":
        return Term(name, "origin", partial(_is_from_country, [name], atlas), describes=True)
    if kind == "place":
        return Term(atlas.places[name]["name"], "origin", partial(_is_from_place, atlas.places[name]["name"]))
    if plain(name) in common_terms() or not atlas.style_words[name]["shown"]:
        return common_terms().get(plain(name))
    return Term(name, "style", lambda wine: name in wine.style_words)


def _is_kind(name: str, facet: str, wine: Wine) -> Truth:
    """A guessed colour settles no colour. A hint of oak is neither oak nor none, and so for a medium-sweet wine."""
    if facet == "contains":
        return _not(_is_claimed(ALCOHOL_FREE, wine))
    if facet == "oak":
        return True if likings()["oaky"].holds(wine) else False if likings()["unoaked"].holds(wine) else None
    if wine.kind_guessed and (facet == "colour" or wine.style_guessed):
        return None
    if name == "sweet" and MEDIUM_SWEET <= wine.taste.sweet < DESSERT:
        return None
    sweetness = "sweet" if wine.taste.sweet >= DESSERT else "dry" if wine.taste.sweet < DRY else "off-dry"
    return name in (wine.colour, "sparkling" if wine.sparkling else "still", sweetness, "fortified" * wine.fortified)


def _is_claimed(claim: str, wine: Wine) -> Truth:
    return None if claim in wine.hints else claim in wine.claims


def _has_grape(grape: str, colour: str, wine: Wine) -> Truth:
    """A blend that has some of the grape, or may have, is neither a wine of that grape nor free of it."""
    if grape == wine.grape:
        return True
    named = (wine.grape, *wine.other_grapes)
    is_blended = any(grape == each or grape in _blends().get(each, ()) for each in named)
    is_unknown = _ANY_GRAPES.get(wine.grape) == colour and not (wine.places or wine.other_grapes)
    return None if is_blended or is_unknown else False


def _is_from_country(countries: list[str], atlas: "Atlas", wine: Wine) -> Truth:
    """A wine that names no country may well be from its grape's."""
    if wine.country:
        return wine.country in countries
    return None if atlas.grapes[wine.grape]["country"] in ("", *countries) else False


def _is_from_place(place: str, wine: Wine) -> Truth:
    is_sort_of = wine.fortified and any(each.split()[-1] == place for each in wine.places[:1])  # Tawny Port is Port.
    return place in wine.places or is_sort_of


@cache
def _blends() -> dict[str, list[str]]:
    return {row["name"]: knowledge.items(row["grapes"]) for row in knowledge.table("blends")}


@cache
def _country_groups() -> dict[str, knowledge.Row]:
    return {plain(name): row for row in knowledge.table("country_groups") for name in knowledge.names(row)}
