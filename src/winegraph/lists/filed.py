"""What the headings that a wine is filed under say of it, as far as its own words and its neighbours' allow."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from winegraph.lists import goods, wording
from winegraph.lists.entry import LONGEST_LABEL
from winegraph.lists.own_words import OwnWords
from winegraph.lists.stretches import AGREES, CONTRADICTS, FAINT, SILENT, UNUSUAL, departures
from winegraph.taste import DESSERT
from winegraph.text import quoted
from winegraph.text.doubt import LIKELY, Doubt
from winegraph.wine.atlas import Atlas
from winegraph.wine.identity import UNSPECIFIC, aisle_of, group
from winegraph.wine.literal import DOUBTFUL
from winegraph.wine.names import Names
from winegraph.wine.stated import Stated, columns_of, mentioned
from winegraph.wine.wine import COLOUR_GUESSED, COLOURS, STYLE_GUESSED
from winegraph.wine.words import label_words

_WELL_KNOWN = 30
"""With so many kinds of wine known of a grape or a region, one that is not among them is hardly made."""
_MANY_GRAPES = 7
"""An appellation that is known for so many grapes, as Collio is, does not stand for one of them."""
_RARE = 0.09
"""A shelf with less than this share of a grape's known wines is unusual for it, as rosé is for Merlot."""
_UNDECLARED = 0.6
"""How much a wine that does not say so speaks against being rosé, sparkling or sweet, where the first ones do."""
_NEIGHBOURS = 3
"""So many wines around one, all of a colour, lend it theirs."""
_SAYS_ROSE = re.compile(r"(?i)\bros(?:é|a[dt]o)\b|(?<!la )(?<!^)\brose\s*(?:[(,|–—]|\d{4}|nv\b|$)")
"""As "Rose & Arrow" and "La Rose Figeac" do not."""


class _Scope(NamedTuple):
    """What a heading says of each wine under it."""

    shelves: frozenset[str]
    """Its colour, and "sparkling" or "dessert"."""
    grapes: frozenset[str]
    countries: frozenset[str]


@dataclass
class Filed:
    """The headings that hold for one entry, the nearest first, and the doubt that choosing them leaves."""

    headings: list[str]
    doubt: Doubt = field(default_factory=Doubt)


class Filing:
    """Weighs the headings of one list against its wines. `names` loads the wines that are known to be made."""

    def __init__(self, atlas: Atlas, names: Callable[[], Names]) -> None:
        self._atlas, self._names = atlas, names
        self._scope, self._choices = cache(self._scope_of), cache(self._choices_in)
        self._grape_of, self._shelves = cache(lambda types: grape_of(types, atlas)), cache(self._shelves_of)

    def of(self, wines: Sequence[OwnWords]) -> list[Filed]:
        """A wine's own words outrank a heading, and several wines that contradict one show that it has ended."""
        filed = [Filed(list(own.headings)) for own in wines]
        for heading, run in _runs(wines):
            if choices := self._choices(heading):
                self._weigh(heading, choices, [wines[at] for at in run], [filed[at] for at in run])
        for _, section in groupby(zip(wines, filed, strict=True), key=lambda pair: pair[0].headings):
            self._lend_colours([(own, its) for own, its in section if own.is_placed])
        return filed

    def stated(self, own: OwnWords, filed: Filed) -> Stated:
        """All that an entry's columns and the headings that hold for it state."""
        stated = own.entry.stated
        types = (*stated.types, *filed.headings)
        grape = stated.grape or self._grape_of(types)
        if grape != stated.grape and not self._may_be_of(grape, own, types):
            grape = ""
        if not (grape or stated.types):
            types += self._colour_of_grapes(own, types)
        place = stated.place or self._country(own, filed.headings)
        return Stated(types, grape, place, stated.claims, own.entry.above.claims)

    def _country(self, own: OwnWords, headings: Sequence[str]) -> str:
        """The country of the nearest heading that has one, if that names no smaller place and the wine names none."""
        heading = next((each for each in headings if self._scope(each).countries), "")
        if not heading or not own.is_placed or own.said.places or own.said.country:
            return ""
        said = mentioned(heading, self._atlas)
        is_known = own.wine and own.wine.country and own.wine.match in ("sure", "likely")
        return "" if said.places or is_known else said.country

    def _weigh(self, heading: str, choices: Sequence[str], wines: list[OwnWords], filed: list[Filed]) -> None:
        """Leave each wine under a heading with the part of it that is its own, or with none."""
        weights = [{choice: self._against(choice, own) for choice in choices} for own in wines]
        against = [min(each.values()) for each in weights]
        if self._scope(choices[0]).shelves - {"red", "white"} and AGREES in against[:2]:
            is_named = [bool(own.grapes or own.place) for own in wines]
            against = [
                _UNDECLARED if each == FAINT and named else each for each, named in zip(against, is_named, strict=True)
            ]
        first = AGREES if against[0] < CONTRADICTS else against[0]  # A heading is there for some wine.
        is_proven = False
        for own, its, each, has_ended in zip(wines, filed, weights, departures([first, *against[1:]]), strict=True):
            if heading not in its.headings:
                continue
            best, *others = sorted(choices, key=each.__getitem__)
            at, shelves = its.headings.index(heading), self._scope(best).shelves
            is_nearest = not any(self._scope(nearer).shelves for nearer in its.headings[:at])
            is_proven = has_ended and (is_proven or each[best] >= UNUSUAL)
            guess = COLOUR_GUESSED if all(self._scope(one).shelves <= {*COLOURS} for one in choices) else STYLE_GUESSED
            if has_ended and own.is_placed:
                del its.headings[at]
                if shelves and is_nearest and not is_proven:
                    its.doubt = its.doubt.at_most(DOUBTFUL, guess)
            elif each[best] >= CONTRADICTS and shelves:
                del its.headings[at]
                if is_nearest and "rosé" not in own.colours:  # Lists put their few rosés among the others.
                    sentence = f"It is listed under {quoted(heading)}, but its own words say otherwise."
                    its.doubt = its.doubt.at_most(LIKELY, sentence)
            else:
                its.headings[at] = best
                if others and each[best] > AGREES and each[others[0]] < UNUSUAL:
                    its.doubt = its.doubt.at_most(DOUBTFUL, guess)

    def _lend_colours(self, section: list[tuple[OwnWords, Filed]]) -> None:
        """Give a wine whose colour neither it nor a heading tells that of the wines around it, as a guess."""
        open_ones = [at for at, (_, its) in enumerate(section) if not any(map(self._tells_kind, its.headings))]
        colours = [(at, wine.colour) for at in open_ones if (wine := section[at][0].settled)]
        before = 0
        for at in open_ones:
            own, its = section[at]
            if own.settled:
                before += 1
                continue
            around = colours[max(before - _NEIGHBOURS, 0) : before + _NEIGHBOURS]
            has_ended = any(map(self._tells_kind, own.headings))
            if has_ended:
                around = colours[max(before - 1, 0) : max(before, 1)]
            elif not (len(around) >= _NEIGHBOURS if own.wine else own.is_like_a_wine):
                continue
            if len({colour for _, colour in around}) == 1 and not (own.wine and own.wine.sparkling):
                its.headings.append(around[0][1])
                its.doubt = its.doubt.at_most(DOUBTFUL, COLOUR_GUESSED)

    def _tells_kind(self, heading: str) -> bool:
        return bool(self._scope(heading).shelves or self._scope(heading).grapes)

    def _choices_in(self, heading: str) -> tuple[str, ...]:
        """The kinds that a heading such as "Sparkling & Rosé" offers; or itself, if it says anything of its wines."""
        parts = [part.strip() for part in goods.alternatives(heading[:LONGEST_LABEL])]
        kinds = [part for part in parts if self._scope(part).shelves]
        if len(kinds) > 1 and not frozenset.intersection(*(self._scope(kind).shelves for kind in kinds)):
            return tuple(kinds)
        if kinds and (general := [part for part in parts if wording.says_only(part, "any wine")]):
            return (general[0],)
        is_no_origin = wording.says(heading, "in the manner of") or wording.starts_with(heading, "maker")
        if is_no_origin and not kinds and mentioned(heading, self._atlas).places:
            return ("Wine",)  # "Bordeaux varietals" come from anywhere, and so may the wines of "Château Margaux".
        return (heading,) if any(self._scope(heading)) else ()

    def _scope_of(self, heading: str) -> _Scope:
        atlas = self._atlas
        (said,) = columns_of(Stated((heading[:LONGEST_LABEL],)), atlas).types
        words = [atlas.style_words[word] for word in said.words]
        places = [atlas.places[key] for key in said.place_keys]
        shelves = {said.colour} - {""}
        is_sweet = any(word["fortified"] or (word["sweet"] or 0) >= DESSERT for word in words)
        if any(word["sparkling"] for word in words):
            shelves.add("sparkling")
        elif is_sweet or any(place["fortified"] for place in places):
            shelves.add("dessert")
        whole = mentioned(heading[:LONGEST_LABEL], atlas)
        is_one = len(goods.alternatives(heading[:LONGEST_LABEL])) == 1
        countries = {whole.country, *(place["country"] for place in places)} - {""} if is_one else ()
        return _Scope(frozenset(shelves), frozenset(whole.grapes) - UNSPECIFIC, frozenset(countries))

    def _against(self, heading: str, own: OwnWords) -> float:
        """How much a wine speaks against a heading: by its kind, or else its grape, or else its country."""
        shelves, grapes, countries = self._scope(heading)
        if own.entry.stated.types or not (shelves or grapes or countries):
            return SILENT
        if shelves:
            is_fizz = any("sparkling" in self._scope(each).shelves for each in own.headings)
            unsure = {"white"} if is_fizz and own.grapes and not own.colours else set()  # It may be of red grapes.
            return max((self._against_shelf(shelf, own) for shelf in shelves - unsure), default=SILENT)
        if (grapes and own.wine and own.wine.grape in grapes) or not grapes.isdisjoint(own.grapes):
            return AGREES
        if grapes:
            is_other = self._grape_of((heading,)) and not self._may_be_of(heading, own, ())
            return CONTRADICTS if is_other else SILENT
        if not (own.wine and own.wine.country):
            return SILENT
        if own.wine.country in countries:
            return AGREES
        return CONTRADICTS if own.place or own.said.country else UNUSUAL if own.settled else FAINT

    def _against_shelf(self, shelf: str, own: OwnWords) -> float:
        """How much a wine speaks against a colour or a style. No Barolo is white, but a Sancerre may be red."""
        if shelf in own.colours:
            return AGREES
        if not (wine := own.settled):
            return SILENT
        is_dessert = wine.fortified or wine.taste.sweet >= DESSERT
        if shelf in (wine.colour, "sparkling" * wine.sparkling, "dessert" * is_dessert):
            return AGREES
        if shelf in COLOURS and self._says_colour(own, wine.colour, shelf):
            return CONTRADICTS
        if wine.sparkling:
            return CONTRADICTS if shelf == "red" and "red" not in self._skins(own) else FAINT
        return max(self._against_grapes(shelf, own), self._against_place(shelf, own))

    def _skins(self, own: OwnWords) -> set[str]:
        return {self._atlas.grapes[grape]["colour"] for grape in own.grapes}

    def _says_colour(self, own: OwnWords, colour: str, shelf: str) -> bool:
        """Whether a word for a colour is the wine's own, as in "Sancerre Rouge" and not in "Cheval Blanc"."""
        if own.colours[-1:] != [colour]:
            return False
        if colour == "rosé":
            return shelf == "white" or bool(_SAYS_ROSE.search(own.entry.name))
        atlas, name = self._atlas, own.entry.name
        if atlas.knows_every_word(wording.pattern("no maker").sub("", name.lower())):
            return True
        return any(
            first.stop == second.start
            and atlas.phrases[first.key][0][0] in ("place", "grape")
            and atlas.phrases[second.key][0][:2] == ["word", colour.capitalize()]
            for first, second in pairwise(atlas.phrases_among(label_words(name)))
        )

    def _against_grapes(self, shelf: str, own: OwnWords) -> float:
        grapes = self._atlas.grapes
        if not own.wine or own.wine.grape not in own.grapes:
            return FAINT
        skins = self._skins(own)
        if shelf == "white" and "white" not in skins:
            return FAINT if f"{own.wine.grape} Blanc" in grapes else CONTRADICTS
        if shelf == "red" and "red" not in skins:
            return CONTRADICTS
        if shelf == "rosé" and skins == {"white"} and set(own.grapes).isdisjoint(group("pink-skinned")):
            return UNUSUAL if own.said.words else CONTRADICTS
        known = self._shelves(own.wine.grape)
        return UNUSUAL if len(known) >= _WELL_KNOWN and known.count(shelf) < _RARE * len(known) else FAINT

    def _against_place(self, shelf: str, own: OwnWords) -> float:
        """How much a wine's appellation speaks against a colour or a style. One known exception may be a mistake."""
        if not own.place or not self._is_appellation(own.place):
            return FAINT
        place, known = self._atlas.places[own.place], self._shelves(own.place)
        if any(self._atlas.places[key]["colour"] == shelf for key in own.said.place_keys if self._is_appellation(key)):
            return FAINT  # The Domaine de la Romanée-Conti makes a Montrachet.
        if known.count(shelf) > 1 or not (place["red"] or place["white"]):
            return FAINT
        if shelf in ("red", "white"):
            is_made = place["red"] if shelf == "red" else place["white"]
            return FAINT if is_made or place["fortified"] else CONTRADICTS
        if not place["fame"] or not known:
            return FAINT
        return UNUSUAL if shelf in known else CONTRADICTS

    def _may_be_of(self, heading: str, own: OwnWords, types: Sequence[str]) -> bool:
        """Whether a wine that is filed under a grape can be made of it: it names no other, nor a place of others."""
        grape = min(self._scope(heading).grapes)
        if own.grapes:
            return False
        if self._atlas.grapes[grape]["colour"] == "red" and any("white" in self._scope(each).shelves for each in types):
            return False
        return not (own.said.places and own.place and self._rules_out(own.place, grape))

    def _rules_out(self, key: str, grape: str) -> bool:
        place = self._atlas.places[key]
        if grape in (place["red"], place["white"]):
            return False
        if place["country"] not in self._atlas.strict_countries and not place["style"]:
            return False
        known = [wine.grape for wine in self._names().made(key)]
        if self._is_appellation(key):
            return grape not in known or len(set(known)) < _MANY_GRAPES
        return len(known) >= _WELL_KNOWN and grape not in known

    def _colour_of_grapes(self, own: OwnWords, types: Sequence[str]) -> tuple[str, ...]:
        """The colour that a heading's grapes give a wine: under "Sauvignon Blanc", a Graves is white."""
        scopes = [self._scope(each) for each in types]
        grapes = next((scope.grapes for scope in scopes if scope.grapes), frozenset())
        colours = {self._atlas.grapes[grape]["colour"] for grape in grapes}
        if len(colours) != 1 or any(scope.shelves for scope in scopes) or own.grapes or own.colours:
            return ()
        is_special = own.settled and own.settled.kind not in ("red", "white")
        return () if is_special or self._against_shelf(min(colours), own) >= UNUSUAL else tuple(colours)

    def _is_appellation(self, key: str) -> bool:
        place = self._atlas.places[key]
        return bool(place["style"] or (place["country"] in self._atlas.strict_countries and place["parent"]))

    def _shelves_of(self, name: str) -> list[str]:
        """The shelf of each kind of wine that is known of a grape or from a place."""
        return [aisle_of(wine, self._atlas) for wine in self._names().made(name)]


def _runs(wines: Sequence[OwnWords]) -> Iterator[tuple[str, range]]:
    """Each heading with the positions of the wines under it, the inner before the outer."""
    starts: dict[str, int] = {}
    for at, headings in enumerate([*(own.headings for own in wines), ()]):
        for heading in [each for each in reversed(starts) if each not in headings]:
            yield heading, range(starts.pop(heading), at)
        for heading in reversed(headings):
            starts.setdefault(heading, at)


def grape_of(types: Sequence[str], atlas: Atlas) -> str:
    """The nearest type that names a grape, as "Reds > Merlot" does, unless it allows others: "Merlot & Friends"."""
    for text in types:
        level = text[:LONGEST_LABEL].rpartition(">")[2].strip()
        if grapes := set(mentioned(level, atlas).grapes) - UNSPECIFIC:
            is_one = all(mentioned(part, atlas).grapes for part in goods.alternatives(level.replace(",", "&")))
            return level if len(grapes) == 1 and is_one and not wording.says(level, "several") else ""
    return ""
