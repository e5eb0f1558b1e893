"""Which entries of a list are no wines: by their headings, their own words, and the entries around them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby

from winegraph.lists import goods, wording
from winegraph.lists.entry import LONGEST_LABEL
from winegraph.lists.own_words import OwnWords
from winegraph.lists.sections import is_beside_wine
from winegraph.lists.stretches import AGREES, CONTRADICTS, FAINT, SILENT, UNUSUAL, departures
from winegraph.taste import DESSERT
from winegraph.text import plain, quoted
from winegraph.wine.atlas import Atlas
from winegraph.wine.names import Names
from winegraph.wine.stated import mentioned
from winegraph.wine.wine import COLOURS

NOT_A_WINE, NOT_KNOWN = "not a wine: ", "not known as a wine"
"""How the reasons start."""
NO_WINE, ABOUT_WINES = "no wine recognised", "a heading or a notice"
FOOD = "food"

_HINTED = 1.5
"""How much an entry speaks against being a wine if it reads like a dish, or its description names other drinks."""
_NAMED = 0.5
"""How much a grape or a place with no vintage speaks for a wine among spirits, which are called after them too."""
_FEW = 0.25
"""Where fewer entries seem to be wines than this for each that is none, nothing is taken for a wine on a guess."""


class OtherGoods:
    """Sorts the entries of one list. `names` loads the words for foods."""

    def __init__(self, atlas: Atlas, names: Callable[[], Names]) -> None:
        self._atlas, self._names = atlas, names
        self._kind = cache(lambda text: goods.by_category(text, atlas))

    def reasons(self, entries: Sequence[OwnWords]) -> list[str]:
        """Why each entry is no wine, or nothing if it may be one."""
        reasons: list[str] = []
        for (is_placed, _), run in groupby(entries, key=lambda own: (own.is_placed, own.headings)):
            section = list(run)
            reasons += self._in_section(section) if is_placed else map(self._reason_of_row, section)
        is_priced = 2 * sum(bool(own.entry.offers) for own in entries) > len(entries)
        for at, own in enumerate(entries):
            if own.is_placed and not reasons[at] and self._is_about_wines(own, is_priced):
                reasons[at] = ABOUT_WINES
        for at in self._unlikely(entries, reasons):
            reasons[at] = f"{NOT_KNOWN}, among other things" if entries[at].wine else NO_WINE
        return reasons

    def _unlikely(self, entries: Sequence[OwnWords], reasons: Sequence[str]) -> list[int]:
        """The positions of those that are wines only on a guess, if the list is mostly of other things."""
        placed = [at for at, own in enumerate(entries) if own.is_placed]
        guessed = [at for at in placed if not reasons[at] and not self._seems_wine(entries[at])]
        wines = sum(not reasons[at] for at in placed) - len(guessed)
        if wines >= _FEW * len(placed):
            return []
        others = sum(bool(reasons[at]) or not entries[at].wine for at in placed)
        return guessed if wines < _FEW * others and 2 * others > len(guessed) else []

    def _is_about_wines(self, own: OwnWords, is_priced: bool) -> bool:
        """Whether a line only speaks of wines: "Reds at 30 or less", or "Tuscany" with no price where most have one."""
        name, atlas = own.entry.name, self._atlas
        if own.is_dated or own.grapes:
            return False
        if wording.says(name, "many wines") and not own.said.places and not wording.says(name, "no maker"):
            words = goods.unknown_words(name, atlas)
            if words and self._names().everyday.issuperset(words) and not own.names_wine:
                return True
        if not (is_priced and own.entry.is_stray and own.wine):
            return False
        if atlas.knows_every_word(name):
            return not (own.place and (atlas.places[own.place]["style"] or atlas.places[own.place]["parent"]))
        return not (own.settled or own.place or wording.says(name, "maker"))

    def _seems_wine(self, own: OwnWords) -> bool:
        nearest = goods.alternatives(own.headings[0]) if own.headings else []
        if goods.WINE in (self._nearest_category(own.headings)[1], *map(self._kind, nearest)):
            return True
        if not own.wine or self._is_dish(own):
            return False
        is_named = own.wine.sparkling or goods.names_grape_or_appellation(own.entry.name, self._atlas)
        return own.is_dated or (own.names_wine and is_named)

    def _nearest_category(self, headings: Sequence[str]) -> tuple[str, str]:
        """The nearest heading that tells what it holds, and what that is."""
        return next(((heading, kind) for heading in headings if (kind := self._kind(heading))), ("", ""))

    def _reason_of_row(self, own: OwnWords) -> str:
        """Why a table's row is no wine, by its types or else its sheet's title, and then by its name."""
        types = own.entry.stated.types
        kinds = {text: kind for text in types or self._nearest_category(own.headings)[:1] if (kind := self._kind(text))}
        others = (kind for text, kind in kinds.items() if kind != goods.WINE and not self._belongs_too(own, text))
        if kind := next(others, "") or goods.by_name(own.entry.name, self._atlas, goods.WINE in kinds.values()):
            return NOT_A_WINE + kind
        beside = [text for text in types or own.headings[:1] if is_beside_wine(text)]
        is_typed_wine = any(kind == goods.WINE and text not in beside for text, kind in kinds.items() if types)
        return self._beside_wine(own, beside[0]) if beside and not is_typed_wine else ""

    def _beside_wine(self, own: OwnWords, heading: str) -> str:
        return "" if self._is_wine_by_itself(own, heading) else f"{NOT_KNOWN}, under {quoted(heading)}"

    def _in_section(self, section: list[OwnWords]) -> Iterator[str]:
        headings = section[0].headings
        heading, kind = self._nearest_category(headings)
        named = [self._by_name(own, kind == goods.WINE) for own in section]
        if kind == goods.WINE and not goods.says_wine(heading, self._atlas):
            outer, its_kind = self._nearest_category(headings[headings.index(heading) + 1 :][:1])
            if its_kind not in ("", goods.WINE, goods.ALCOHOL_FREE) and not any(own.names_wine for own in section):
                heading, kind = outer, its_kind  # A tequila is Blanco, and a vermouth Rosso.
        if kind not in ("", goods.WINE):
            yield from self._among_other_goods(section, named, heading)
        elif headings and is_beside_wine(headings[0]):
            for own, other in zip(section, named, strict=True):
                yield NOT_A_WINE + other if other else self._beside_wine(own, headings[0])
        else:
            yield from self._among_wines(section, named, is_headed=bool(kind))

    def _by_name(self, own: OwnWords, is_headed: bool) -> str:
        """A heading of wines may have ended unseen, so it vouches only for a name that has some mark of a wine."""
        name = own.entry.name
        kind = goods.by_name(name, self._atlas, listed_as_wine=False)
        if kind and is_headed and (own.is_dated or own.grapes or goods.names_grape_or_appellation(name, self._atlas)):
            return goods.by_name(name, self._atlas, listed_as_wine=True)
        return kind

    def _among_other_goods(self, section: list[OwnWords], named: list[str], heading: str) -> Iterator[str]:
        """The reasons under a heading of other goods. Wines that come in a run show that the heading has ended."""
        kind, is_nearest = self._kind(heading), heading == section[0].headings[0]

        def against(own: OwnWords, other: str) -> float:
            if other or not own.names_wine or self._is_dish(own):
                return AGREES if other else -FAINT
            return CONTRADICTS if own.is_dated or not is_nearest or kind not in (*goods.DRINKS, FOOD) else _NAMED

        ended = departures(list(map(against, section, named))) if kind != goods.ALCOHOL_FREE else [False] * len(named)
        for own, other, has_ended in zip(section, named, ended, strict=True):
            if has_ended or self._belongs_too(own, heading):
                yield other and NOT_A_WINE + other
            else:
                yield NOT_A_WINE + (other or kind)

    def _belongs_too(self, own: OwnWords, heading: str) -> bool:
        """Whether an entry is such a wine as lists put with other goods: a Port among the digestifs."""
        if self._kind(heading) == goods.ALCOHOL_FREE:
            return goods.names_wine(own.entry.name, self._atlas)
        if not wording.says(heading, "with sweet wines") or wording.says(own.entry.name, "of a spirit"):
            return False
        wine = own.settled if own.names_wine or (own.wine and own.wine.match == "likely") else None
        return wine is not None and (wine.fortified or wine.taste.sweet >= DESSERT) and not self._is_dish(own)

    def _among_wines(self, section: list[OwnWords], named: list[str], is_headed: bool) -> Iterator[str]:
        """The reasons among wines. In a run of other goods whose heading was missed, what names no wine is none."""
        hinted = [other or self._hinted(own) for own, other in zip(section, named, strict=True)]
        if not any(hinted):
            yield from hinted
            return
        against = []
        for own, other, hint in zip(section, named, hinted, strict=True):
            if hint:
                against.append(CONTRADICTS if other else UNUSUAL if is_headed and hint == FOOD else _HINTED)
            else:
                against.append(AGREES if self._has_mark_of_wine(own) else -FAINT if is_headed else SILENT)
        for has_ended, run in groupby(enumerate(departures(against)), key=lambda pair: pair[1]):
            kind = ""
            for at, _ in run:
                kind = hinted[at] or kind
                is_in_run = has_ended and against[at] > AGREES
                has_only_hint = hinted[at] and not (is_headed or section[at].wine)
                other = named[at] or (kind if is_in_run or has_only_hint else "")
                yield other and NOT_A_WINE + other

    def _has_mark_of_wine(self, own: OwnWords) -> bool:
        is_house = bool(own.colours) and wording.says(own.entry.name, "no maker", "any wine")
        return own.is_dated or own.names_wine or is_house

    def _hinted(self, own: OwnWords) -> str:
        """The kind of other goods that an entry reads like, if any."""
        if not (own.is_dated or goods.names_grape_or_appellation(own.entry.name, self._atlas)):
            description = f"{own.entry.details} {own.entry.note}"[:LONGEST_LABEL]
            if kind := goods.by_name(description, self._atlas, listed_as_wine=False):
                return kind
        return FOOD if self._is_dish(own) and not own.grapes and (own.place or not own.names_wine) else ""

    def _is_wine_by_itself(self, own: OwnWords, heading: str) -> bool:
        """Among dishes, beers or mixed drinks, a colour is not enough, nor is the wine that something is made with."""
        if own.is_dated:
            return True
        if self._is_dish(own) or self._hinted(own):
            return False
        is_table_wine = own.wine and own.wine.kind in COLOURS and not own.grapes
        if is_table_wine and wording.says(heading, "course") and own.entry.note:
            return self._atlas.knows_every_word(own.entry.name)  # Many a dish is called after a place.
        if goods.names_wine(f"{own.entry.name} {own.entry.details}", self._atlas):
            return True
        if self._kind(heading) == goods.WINE:
            return own.wine is not None
        return own.wine is not None and own.wine.match in ("sure", "likely")

    def _is_dish(self, own: OwnWords) -> bool:
        """Whether a name is mostly of foods, or of something cooked in a wine: "Brasato al Barolo"."""
        if own.is_dated:
            return False
        words = goods.unknown_words(own.entry.name, self._atlas)
        foods = sum(word in self._names().edible for word in words)
        before, *after = re.split(wording.pattern("made with"), plain(own.entry.name), maxsplit=1)
        is_cooked = bool(before.strip() and after) and self._atlas.knows_every_word(after[0])
        is_cooked = is_cooked and not self._atlas.phrases_in(before) and bool(mentioned(after[0], self._atlas).places)
        return is_cooked or foods > 1 or 0 < len(words) <= 2 * foods
