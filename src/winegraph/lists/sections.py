"""The headings of a wine list, and how they nest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from math import inf

from winegraph.lists import goods, wording
from winegraph.lists.entry import LONGEST_LABEL, Above
from winegraph.lists.layout.clues import NOTICEABLE
from winegraph.quantity import sizes
from winegraph.quantity.sizes import STANDARD
from winegraph.quantity.stock import absence_heading
from winegraph.quantity.years import years_in
from winegraph.text import plain
from winegraph.wine.atlas import Atlas
from winegraph.wine.claims import Claims, claims_named, without_claims
from winegraph.wine.stated import mentioned
from winegraph.wine.words import label_words

_COMPOUND = re.compile(r"(?i)(?<=ros[eé])(?=weine?\b)")
_PLURAL = re.compile(r"(?i)\b\w{4,}s\b")
_KINDS = ("Sparkling", "Red", "White", "Rosé")
_BESIDE = ("beside wine", "shelf of food")


class Sort(IntEnum):
    """What a heading divides a list by. Among headings that look alike, the earlier sort holds the later."""

    STOCK = 0
    SERVING = 1
    KIND = 2
    COUNTRY = 3
    REGION = 4
    OTHER = 5


@dataclass(eq=False)
class Section:
    text: str
    sort: Sort
    prominence: float
    colour: bool
    """Whether it names one."""
    claims: Claims
    """What it promises of the wines that surely stand under it."""
    countries: frozenset[str]
    """Those that it names, or names a place in."""
    filled: bool = False
    """Whether entries stand directly under it, or headings in plainer type."""
    reach: float = -inf
    """The prominence of the places that it was seen to be divided into, which may be in larger type than it is."""

    def holds(self, other: "Section") -> bool:
        """Whether a heading is one more of the places that this one is divided into."""
        is_place = other.sort in (Sort.COUNTRY, Sort.REGION)
        is_like_them = self.sort == Sort.KIND and self.prominence + NOTICEABLE <= other.prominence
        return (is_place or (other.sort == Sort.OTHER and is_like_them)) and other.prominence < self.reach + NOTICEABLE

    def excludes(self, other: "Section") -> bool:
        """Whether no wine could stand under both, as under "Germany" and "Rioja", or by the glass and the bottle."""
        if self.sort == Sort.SERVING and served_in(self.text) == sizes.GLASS:
            return wording.says(other.text, "by the bottle") and not wording.says(other.text, "by the glass")
        return bool(self.countries and other.countries) and self.countries.isdisjoint(other.countries)


class Sections:
    """The headings above the entry that is being read, the outermost first."""

    def __init__(self, atlas: Atlas, title: str, styled: bool = False) -> None:
        """`styled` says that headings differ by more than their capitals, so that their looks can be trusted."""
        self.open: list[Section] = []
        self._atlas, self._styled = atlas, styled
        self._just_opened = False
        self._announced: Section | None = None
        """The heading of a kind or a grape that has come, or come again, since the last entry."""
        self._kinds_in_a_row = 0
        """How many such have come since then. Several may be only a table of contents."""
        self._sheet = self._above = Above(title=title, claims=goods.promised(title, atlas))

    @property
    def nearest(self) -> Section | None:
        return self.open[-1] if self.open else None

    def of_next_entry(self) -> Above:
        """What stands above an entry that comes now."""
        self._announced, self._kinds_in_a_row = None, 0
        if self._just_opened:
            self._just_opened, self.open[-1].filled = False, True
            headings = tuple(section.text for section in reversed(self.open))
            self._above = self._sheet._replace(
                headings=headings,
                absence=next(filter(None, map(absence_heading, headings)), ""),
                size=next(filter(None, map(served_in, headings)), None),
                claims=self._sheet.claims.union(*(section.claims for section in self.open)),
            )
        return self._above

    def enter(self, text: str, prominence: float = 0.0, tops_page: bool = False) -> None:
        """Open a heading, and close those that it ends. One that only comes again on a new page changes nothing."""
        text = _in_known_words(text, self._atlas)
        words = [word for word in plain(text).split() if word not in wording.phrases("continued")]
        if repeated := [section for section in self.open if tops_page and plain(section.text).split() == words]:
            self._announced = repeated[0] if repeated[0].sort == Sort.KIND else self._announced
            return
        new = self._section(text, prominence)
        outer, is_place = self._announced, new.sort in (Sort.COUNTRY, Sort.REGION)
        if outer and (is_place or (new.sort == Sort.OTHER and outer.colour and outer is self.nearest)):
            is_believed = tops_page or self._kinds_in_a_row == 1 or prominence < outer.prominence + NOTICEABLE
            outer.reach = max(outer.reach, prominence if is_believed else -inf)
        kept = max((at + 1 for at, section in enumerate(self.open) if section.holds(new)), default=0)
        while len(self.open) > kept and self.open[-1].prominence <= prominence - NOTICEABLE:
            self.open.pop()
            if self.open and self._styled and new.sort in (Sort.KIND, Sort.OTHER):
                self.open[-1].filled = True
        del self.open[max(self._ended_by(new), kept) :]
        self.open[:] = [section for section in self.open if not section.excludes(new)]
        if new.sort == Sort.KIND or mentioned(text, self._atlas).grapes:
            self._announced, self._kinds_in_a_row = new, self._kinds_in_a_row + 1
        for section in self.open:
            is_plainly_above = self._styled and section.prominence >= prominence + NOTICEABLE
            if not (self._just_opened or is_plainly_above):
                section.claims = frozenset()  # It may have ended here, and a promise needs more than that.
        self.open.append(new)
        self._just_opened = True

    def _section(self, text: str, prominence: float) -> Section:
        atlas, sort = self._atlas, self._sort(text)
        said = mentioned(text, atlas)
        colour = any(atlas.style_words[word]["colour"] for word in said.words)
        countries = {said.country, *(atlas.places[key]["country"] for key in said.place_keys)} - {""}
        is_one_place = sort in (Sort.COUNTRY, Sort.REGION) and len(goods.alternatives(text)) == 1
        claims = goods.promised(text, atlas)
        return Section(text, sort, prominence, colour, claims, frozenset(countries if is_one_place else ()))

    def _ended_by(self, new: Section) -> int:
        """The first of the open sections that a new one ends, though it does not stand out more than they do."""
        peers = [at for at, each in enumerate(self.open) if each.prominence < new.prominence + NOTICEABLE]
        if new.sort == Sort.KIND and not self._styled:
            peers = sorted({*peers, *(at for at, each in enumerate(self.open) if each.colour and each.filled)})
        if self._just_opened and self.open and not self.open[-1].filled:
            if self.open[-1].sort != new.sort or self.open[-1].colour != new.colour or new.sort == Sort.OTHER:
                return len(self.open)
            return min(peers[-1:], default=len(self.open))
        if alike := [at for at in peers if self.open[at].sort == new.sort]:
            siblings = [at for at in alike if self.open[at].colour == new.colour]
            return (siblings or alike)[-1]
        for at in peers:
            section = self.open[at]
            if section.sort == Sort.STOCK and new.sort == Sort.OTHER:
                return at
            holds_others = section.sort in (Sort.KIND, Sort.COUNTRY) and new.sort in (Sort.COUNTRY, Sort.REGION)
            if (section.filled and not holds_others) or new.sort < min(section.sort, Sort.KIND + 1):
                return at
        return len(self.open)

    def _sort(self, text: str) -> Sort:
        if absence_heading(text):
            return Sort.STOCK
        said = mentioned(text, self._atlas)
        styles = [self._atlas.style_words[word] for word in said.words]
        places = [self._atlas.places[key] for key in said.place_keys]
        is_kind = any(each["colour"] or each["sparkling"] or each["fortified"] or each["sweet"] for each in styles)
        if is_kind or any(place["sparkling"] or place["fortified"] for place in places):
            return Sort.KIND
        if goods.by_category(text, self._atlas) not in ("", goods.WINE) or is_beside_wine(text):
            return Sort.KIND
        if served_in(text):
            return Sort.SERVING
        if wording.says(text, "in the manner of"):
            return Sort.OTHER
        if places:
            return Sort.REGION
        return Sort.COUNTRY if said.country else Sort.OTHER


def _in_known_words(heading: str, atlas: Atlas) -> str:
    """A heading as the atlas can read it: "Champagnes" in the singular, and "Witte wijnen" with its colour."""

    def singular(word: re.Match[str]) -> str:
        one = re.sub("(?i)ies$", "y", word[0]) if word[0].lower().endswith("ies") else word[0][:-1]
        return one if not atlas.knows_every_word(word[0]) and atlas.phrases_in(one) else word[0]

    heading = _PLURAL.sub(singular, heading)
    if not mentioned(heading, atlas).words:
        heading = _COMPOUND.sub(" ", heading)
    said = mentioned(heading, atlas).words
    kinds = [kind for kind in _KINDS if kind not in said and wording.says(heading, f"heads {kind}")]
    return f"{heading} ({' '.join(kinds)})" if kinds else heading


def house_name(above: Sequence[tuple[str, ...]], atlas: Atlas) -> str:
    """The outermost heading of a list's first entry, if it is a name: not all at "The White Lion" is white.

    `above` has the headings of each entry.
    """
    if not above or not above[0]:
        return ""
    title = above[0][-1]
    if wording.says(title, "venue") and not wording.says(title, "any wine", "many wines"):
        return title
    rest = wording.pattern("course", "filler", "in a heading").sub(" ", plain(title))
    if atlas.knows_every_word(rest) or goods.is_category(rest.strip()) or wording.says(title, "any wine", "many wines"):
        return ""
    is_over_all = all(len(headings) > 1 and headings[-1] == title for headings in above)
    return title if is_over_all else ""


def is_heading(text: str, atlas: Atlas) -> bool:
    """Whether a text names kinds of wine and no wine in particular, as "Champagne & Sparkling" does."""
    claims, heading_words = claims_named(text), wording.phrases("in a heading")
    words = label_words(without_claims(text) if claims else text[:LONGEST_LABEL])
    if any(word not in atlas.words and word not in heading_words for word in words) or years_in(text):
        return False
    said = mentioned(text[:LONGEST_LABEL], atlas)
    is_particular = [grape for grape in said.grapes if grape != "Rosé" and "Blend" not in grape] or said.places
    is_general = claims or said.words or said.country or not heading_words.isdisjoint(words)
    return bool(" & " in text or " and " in text or (is_general and not is_particular))


@lru_cache(maxsize=4096)
def is_beside_wine(heading: str) -> bool:
    """Whether a heading, such as "Aperitifs", "On tap" or "Desserts", may have wines among other things."""
    return wording.says(heading, *_BESIDE) and wording.says_only(heading, *_BESIDE, "course")


@lru_cache(maxsize=4096)
def served_in(heading: str) -> int | None:
    """The size that a heading such as "By the glass", "Magnums" or "Bottles" gives to the wines under it."""
    if size := sizes.in_name(heading):
        return size
    size = sizes.millilitres(text := plain(heading))
    if size and not plain(sizes.removed(text)):
        return size
    if wording.says(heading, "by the glass"):
        return STANDARD if wording.says(heading, "by the bottle") else sizes.GLASS
    if wording.says(heading, "by the bottle"):
        return size or STANDARD
    return None
