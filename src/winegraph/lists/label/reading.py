"""From the print on a bottle to its wine's name, as a person would type it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from winegraph.host import Box
from winegraph.lists.entry import LONGEST_LABEL
from winegraph.lists.goods import names_grape_or_place
from winegraph.lists.label import figures, words
from winegraph.lists.label.pieces import (
    APPELLATION,
    BOTTLER,
    IMPORTER,
    NAME,
    ORIGIN,
    PROSE,
    SMALL_PRINT,
    Piece,
    in_the_middle,
    pieces_of,
)
from winegraph.quantity.years import vintage_in
from winegraph.text.tokens import plain
from winegraph.wine.atlas import Atlas
from winegraph.wine.identity import Mentions, identify, is_open, usual_grape
from winegraph.wine.misprints import Proofreader
from winegraph.wine.names import Names
from winegraph.wine.stated import mentioned
from winegraph.wine.words import label_key, label_words, split_label

COLOURS = ("Red", "White", "Rosé")
"""These are style words, and meanings in `bottle_words`. The countries are meanings there too."""
_COUNTRIES = ("France", "Italy", "Spain", "Portugal")

_MARKS = re.compile(r"[·•|\"]")
_SENTENCE_END = re.compile(r"(?<=[.!])\s")
_LEGIBLE = 0.7  # Print with less confidence is kept only if it names something.
_SHORTEST_WORD = 2  # letters


class BottleLabel(NamedTuple):
    """What was read off a photo of one bottle."""

    name: str
    """With its vintage."""
    strength: str
    size: int | None
    """In millilitres."""
    tells_colour: bool
    """Whether it has a colour, a grape, or a place that makes only one colour."""

    @property
    def text(self) -> str:
        return f"{self.name} {self.strength}".strip()


def are_related(one: Sequence[str], other: Sequence[str], atlas: Atlas) -> bool:
    """Whether one of these places lies within one of those, or the other way round."""
    return any(here in atlas.chain(there) or there in atlas.chain(here) for here in one for there in other)


class BottleReader:
    def __init__(self, atlas: Atlas, names: Names) -> None:
        self.atlas, self.names = atlas, names
        self.proofreader = Proofreader(atlas, names, words.phrases(*SMALL_PRINT, *COLOURS, "vintage"))

    def read(self, boxes: Sequence[Box]) -> BottleLabel:
        """Read the bottle in the middle. Print at the sides counts only if that names no grape and no place."""
        pieces = pieces_of(boxes, self.proofreader)
        own = [each._replace(text=figures.with_years_mended(each.text)) for each in in_the_middle(pieces)]
        titles, prose = self._titles(own), _description(own)
        if not self._names_wine(titles):
            titles = self._titles([self._guessed(each, own) for each in own])
        if not self._names_wine(titles) and not prose and self._names_wine(wider := self._titles(pieces)):
            titles = wider
        name = _as_one_text(titles)[:LONGEST_LABEL]
        parts = [name, *self._from_prose(name, prose)]
        parts += [self._country(" ".join(parts), own), self._colour(titles, own, prose)]
        name = " ".join(filter(None, parts))
        for _, year in figures.vintages(own)[:1]:  # After a word such as "by", it would not be read as one.
            name = f"{name} {year}" if vintage_in(f"{name} {year}", year) else f"{year} {name}"
        return BottleLabel(name.strip(), figures.strength(own), figures.size(own), self._tells_colour(name))

    def _tells_colour(self, name: str) -> bool:
        said = mentioned(name, self.atlas)
        wine = identify(said, self.atlas)
        return wine is not None and not is_open(said, wine, self.atlas)

    def _guessed(self, piece: Piece, pieces: Sequence[Piece]) -> Piece:
        """A piece respelt as the name that it is most like, unless that is not from the label's country."""
        if piece.role not in (NAME, APPELLATION):
            return piece
        guess = piece._replace(text=self.proofreader.guessed(_bare(piece.text)))
        country = self._country("", pieces)
        is_abroad = country and any(self.atlas.places[key]["country"] != country for key in self._places(guess))
        return piece if is_abroad else guess

    def _names_wine(self, titles: Sequence[Piece]) -> bool:
        return names_grape_or_place(" ".join(each.text for each in titles), self.atlas)

    def _places(self, piece: Piece) -> list[str]:
        return mentioned(piece.text, self.atlas).place_keys

    def _is_only_a_place(self, piece: Piece) -> bool:
        said = mentioned(piece.text, self.atlas)
        is_more = said.grapes or said.words or split_label(piece.text).estate
        return bool(said.places) and not is_more and self.atlas.knows_every_word(piece.text)

    def _titles(self, pieces: Sequence[Piece]) -> list[Piece]:
        """The pieces that name the wine, each once. The appellation comes last, where it counts most."""
        titles = []
        for piece in pieces:
            piece = piece._replace(text=_bare(piece.text))
            if self._is_title(piece) and plain(piece.text) not in words.phrases("vintage", *figures.NO_VINTAGE):
                titles.append(piece)
        titles.sort(key=lambda each: each.role == APPELLATION)
        last = {label_key(each.text) or each.text: each for each in titles}.values()
        return [each for each in titles if each in last and not self._is_outranked(each, titles)]

    def _is_title(self, piece: Piece) -> bool:
        said = mentioned(piece.text, self.atlas)
        if said.grapes or said.places or said.words:
            return piece.role in (NAME, APPELLATION, ORIGIN)
        is_worded = sum(map(str.isalpha, piece.text)) >= max(_SHORTEST_WORD, sum(map(str.isdigit, piece.text)))
        return piece.role == NAME and is_worded and piece.box.confidence >= _LEGIBLE

    def _is_outranked(self, piece: Piece, titles: Sequence[Piece]) -> bool:
        """Whether it is the maker's town, or a region that says less than the appellation does."""
        if piece.role == APPELLATION or not self._is_only_a_place(piece):
            return False
        here = self._places(piece)
        for other in titles:
            if not (there := self._places(other)) or any(self.atlas.places[key]["style"] for key in (*here, *there)):
                continue
            if are_related(here, there, self.atlas):
                if piece.role == ORIGIN and any(set(here) & set(self.atlas.chain(key)[1:]) for key in there):
                    return True
            elif other.role == APPELLATION or (self._is_only_a_place(other) and not piece.is_as_large(other)):
                return True
        return False

    def _from_prose(self, name: str, prose: str) -> Iterator[str]:
        """The grape and the place that a description gives, where the name lacks them. Melon is an aroma there."""
        named = mentioned(name, self.atlas)
        keys = [key for key in self.atlas.phrases_in(prose) if not self.names.everyday.issuperset(key.split())]
        said = mentioned(", ".join(keys), self.atlas)
        usual = [self.atlas.places[keys[0]] for keys in named.places]
        if not named.grapes and len({self.atlas.grapes[grape]["colour"] for grape in said.grapes}) == 1:
            colour = self.atlas.grapes[said.grapes[0]]["colour"]
            if all(place["colour"] != "rosé" and usual_grape(place, colour) for place in usual):
                yield said.grapes[0]
        if not named.places:
            capitals = label_words(" ".join(word for word in re.split(r"\W", prose) if word[:1].isupper()))
            places = (self.atlas.places[keys[0]] for keys in said.places)
            proper = (each for each in places if label_words(each["name"])[-1] in capitals)
            yield next((each["name"] for each in proper if named.country in ("", each["country"])), "")

    def _country(self, name: str, pieces: Sequence[Piece]) -> str:
        """The country to add to a name: the one that the small print names, or whose law it quotes."""
        named = mentioned(name, self.atlas)
        legal = mentioned(" ".join(each.text for each in pieces if each.role in (ORIGIN, APPELLATION)), self.atlas)
        country = legal.country or next(iter(self._countries(legal)), "")
        if not (country or named.places or named.country):
            texts = " | ".join(each.text for each in pieces if each.role != IMPORTER)
            bottler = mentioned(" ".join(each.text for each in pieces if each.role == BOTTLER), self.atlas)
            country = next((each for each in _COUNTRIES if words.found(texts, each)), bottler.country)
        return "" if {*self._countries(named), named.country} - {""} == {country} else country

    def _countries(self, said: Mentions) -> list[str]:
        return [self.atlas.places[key]["country"] for key in said.place_keys]

    def _colour(self, titles: Sequence[Piece], pieces: Sequence[Piece], prose: str) -> str:
        """The colour to add to a name: the one stated, or the appellation's if the name misleads: "Cheval Blanc"."""
        named = [word for each in titles for word in mentioned(each.text, self.atlas).words if word in COLOURS]
        printed = " | ".join(each.text for each in pieces if each.role != PROSE)
        for text in (printed, "" if named else prose):
            if len(stated := [colour for colour in COLOURS if words.found(text, colour)]) == 1:
                return "" if set(named) == set(stated) else stated[0]
        places = [self.atlas.places[self._places(each)[-1]] for each in titles if self._is_only_a_place(each)]
        if places and (place := places[-1])["country"] == "France" and not (place["sparkling"] or place["fortified"]):
            if named == ["White"] and place["colour"] == "red" and not place["white"]:
                return "Red"
            if named == ["Red"] and place["colour"] == "white" and not place["red"]:
                return "White"
        return ""


def _bare(text: str) -> str:
    """A text without its figures, set phrases and stray letters, so that a lone U is not read as the U.S."""
    written = _MARKS.sub(" ", words.without(figures.without(text), *SMALL_PRINT)).split()
    return " ".join(word for word in written if len(word) > 1 or not label_words(word)).strip(" -–,.:")


def _as_one_text(titles: Sequence[Piece]) -> str:
    """The titles joined, without any that only repeats the words before it."""
    name = ""
    for piece in titles:
        if not f" {plain(name)}".endswith(f" {plain(piece.text)}"):
            name = f"{name} {piece.text}".strip()
    return name


def _description(pieces: Sequence[Piece]) -> str:
    """The prose, where each sentence stops short of its advice on food."""
    sentences = _SENTENCE_END.split(" ".join(each.text for each in pieces if each.role == PROSE))
    return " ".join(each[: min((at.start() for at in words.found(each, "food")), default=None)] for each in sentences)
