"""From a label to a `Wine`, with a person's own corrections."""

from dataclasses import replace
from functools import cached_property, lru_cache

from winegraph.errors import NotUnderstood
from winegraph.preferences import Preferences, naming
from winegraph.text import check_length, quoted, slug
from winegraph.wine.atlas import label_words
from winegraph.wine.bottling import Bottler
from winegraph.wine.contents import Contents
from winegraph.wine.describe import Evidence, describe
from winegraph.wine.label import LabelReader
from winegraph.wine.note import with_note
from winegraph.wine.refusal import refusal
from winegraph.wine.stated import Stated
from winegraph.wine.wine import Catalogue, Wine

_REMEMBERED = 8192
"""Readings whose description is kept, so that the bottles of one kind of wine share one `Wine`."""
_LONGEST_DETAILS = 300


class WineReader:
    def __init__(
        self,
        labels: LabelReader,
        evidence: Evidence,
        catalogue: Catalogue,
        preferences: Preferences,
        contents: Contents | None,
    ) -> None:
        atlas, self.labels = labels.atlas, labels
        self.atlas, self.evidence, self.catalogue, self.preferences = atlas, evidence, catalogue, preferences
        self._bottler = Bottler(contents, evidence)
        self._describe = lru_cache(_REMEMBERED)(lambda reading: describe(reading, atlas, evidence))

    def label(self, label: str) -> Wine:
        """A label, or a wine's name or id.

        One that names a kind of wine and no particular bottle, as "Barolo" does, is the catalogue's wine of that kind.
        """
        check_length(label, "A wine's label")
        known = None if naming(self.preferences.read_as, label) else self._by_slug.get(slug(label))
        wine = known or self._read(label, "", Stated())
        if wine is None:
            raise refusal(label, self.labels)
        if self._names_only_a_kind(label):
            listed = self._by_slug.get(wine.id) or self._by_slug.get(slug(wine.name), wine)
            wine = _as_doubtful_as(listed, wine) if wine.guesses else listed
        return with_own_tastes(wine, label, self.preferences)

    def row(self, label: str, details: str = "", stated: Stated = Stated(), note: str = "") -> Wine | None:
        """A row of somebody's file: its label, other words about it, what its columns state, and a tasting note."""
        wine = self._read(label, details, stated)
        if wine and note:
            wine = with_note(wine, note, self.evidence)
        return wine and with_own_tastes(wine, label, self.preferences)

    def _read(self, label: str, details: str, stated: Stated) -> Wine | None:
        if corrected := naming(self.preferences.read_as, label):
            meant = self.preferences.read_as[max(corrected, key=len)]
            if not (reading := self.labels.read(meant)):
                raise NotUnderstood(f"Your settings read {quoted(label)} as {quoted(meant)}, and I know no such wine.")
        else:
            reading = self.labels.read(f"{label} {details[:_LONGEST_DETAILS]}", stated)
        return self._bottler.bottle(self._describe(reading), label, details[:_LONGEST_DETAILS]) if reading else None

    def _names_only_a_kind(self, label: str) -> bool:
        """Whether all its words are grapes, places and styles, with no producer and no year."""
        known = [word for phrase in self.atlas.phrases_in(label) for word in phrase.split()]
        return known == label_words(label) and not any(map(str.isdigit, label))

    @cached_property
    def _by_slug(self) -> dict[str, Wine]:
        """The catalogue's wines by id, by name and by what a shop calls them, where the most reviewed wins a tie."""
        wines = self.catalogue.shelf.wines
        in_shops = {slug(wine.ask_for): wine for wine in reversed(wines)}
        return in_shops | {key: wine for wine in wines for key in (wine.id, slug(wine.name))}


def _as_doubtful_as(wine: Wine, read: Wine) -> Wine:
    return replace(wine, confidence=read.confidence, guesses=read.guesses, kind_guessed=read.kind_guessed)


def with_own_tastes(wine: Wine, label: str, preferences: Preferences) -> Wine:
    """With the tastes that the person's settings give it, where the longest name has the last word."""
    for name in sorted(naming(preferences.tastes, label, wine.name, wine.ask_for), key=len):
        wine = replace(wine, taste=wine.taste.overruled(preferences.tastes[name]))
    return wine
