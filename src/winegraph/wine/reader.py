"""From a label to a `Wine`, with a person's own corrections."""

from dataclasses import replace
from functools import cached_property

from winegraph.errors import NotUnderstood
from winegraph.preferences import Preferences, naming
from winegraph.quantity.strength import MOST_ALCOHOL, alcohol_in
from winegraph.text import check_length, quoted, slug
from winegraph.wine.bottling import Bottler
from winegraph.wine.claims import (
    ALCOHOL_FREE,
    ALCOHOL_FREE_STYLE,
    Claims,
    claims_in_name,
    claims_in_remark,
    claims_named,
    may_claim,
)
from winegraph.wine.contents import Contents
from winegraph.wine.describe import Evidence
from winegraph.wine.identity import with_words
from winegraph.wine.label import Interpretation, LabelReader
from winegraph.wine.note import with_note
from winegraph.wine.stated import Stated, mentioned
from winegraph.wine.wine import Catalogue, Wine
from winegraph.wine.words import label_words
from winegraph.wine.worth import Worth

_ADVICE = "Add its grape, its appellation or its colour, as in 'Malbec', 'Chablis' or 'red'."
_LONGEST_DETAILS = 300
_NO_CLAIMS: Claims = frozenset()


class WineReader:
    """Reads a label with `LabelReader`, adds what is claimed of it, and has `Bottler` make the wine."""

    def __init__(
        self,
        labels: LabelReader,
        evidence: Evidence,
        catalogue: Catalogue,
        preferences: Preferences,
        contents: Contents | None,
        worth: Worth | None = None,
    ) -> None:
        atlas, self.labels = labels.atlas, labels
        self.atlas, self.evidence, self.catalogue, self.preferences = atlas, evidence, catalogue, preferences
        self.worth, self._bottler = worth, Bottler(atlas, evidence, contents, worth)

    def label(self, label: str) -> Wine:
        """A label, or a wine's name or id.

        One that names a kind of wine and no particular bottle, as "Barolo" does, is the catalogue's wine of that kind.
        """
        check_length(label, "A wine's label")
        known = None if naming(self.preferences.read_as, label) else self._by_slug.get(slug(label))
        wine = known or self._read(label, "", Stated(), "")
        if wine is None:
            raise NotUnderstood(
                f"I know no wine like {quoted(label)}. {_ADVICE}", self.labels.speller.suggestions(label)
            )
        if self._names_only_a_kind(label):
            listed = self._by_slug.get(wine.id) or self._by_slug.get(slug(wine.name), wine)
            wine = listed.changed(doubt=wine.doubt) if wine.guesses else listed
        return with_own_tastes(wine, label, self.preferences)

    def row(self, label: str, details: str = "", stated: Stated = Stated(), note: str = "") -> Wine | None:
        """A row of somebody's file: its label, other words about it, what its columns state, and a tasting note."""
        wine = self._read(label, details[:_LONGEST_DETAILS], stated, note)
        if wine and note:
            wine = with_note(wine, note, self.evidence)
        return wine and with_own_tastes(wine, label, self.preferences)

    def _read(self, label: str, details: str, stated: Stated, note: str) -> Wine | None:
        meant = ""
        if corrected := naming(self.preferences.read_as, label):
            meant = self.preferences.read_as[max(corrected, key=len)]
            if not (found := self.labels.read(meant)):
                raise NotUnderstood(f"Your settings read {quoted(label)} as {quoted(meant)}, and I know no such wine.")
        elif not (found := self.labels.read(f"{label} {details}" if details else label, stated)):
            return None
        alcohol = alcohol_in(details) if details else None
        alcohol = alcohol_in(label) if alcohol is None else alcohol
        claims, hints = self._claims(found, meant or label, (details, note), stated, alcohol)
        wine = found.identity
        if (ALCOHOL_FREE in claims) != (ALCOHOL_FREE_STYLE in wine.words):
            found = found._replace(identity=with_words(wine, {*wine.words} ^ {ALCOHOL_FREE_STYLE}, self.atlas))
        if note and (grapes := mentioned(note, self.atlas).grapes):
            found = found._replace(other_grapes=tuple(sorted({*found.other_grapes, *grapes} - {wine.grape})))
        return self._bottler.bottle(found, label, details, alcohol, claims, hints)

    def _claims(
        self, found: Interpretation, label: str, remarks: tuple[str, ...], stated: Stated, alcohol: float | None
    ) -> tuple[Claims, Claims]:
        """What is promised of the wine, and what is only hinted.

        A stated strength settles whether it is alcohol-free. No heading makes an appellation's wine so:
        a Barolo is under that heading because the next one was missed.
        """
        wine = found.identity
        claims, hints, texts = stated.claims, _NO_CLAIMS, (label, *remarks, *stated.types)
        if may_claim(" ".join(texts)):
            claims = claims.union(claims_in_name(label), *(claims_in_remark(each, self.atlas) for each in remarks))
            hints = hints.union(*map(claims_named, texts))
        if found.known_alcohol_free:
            claims |= {ALCOHOL_FREE}
        has_appellation = wine.style or (wine.place and wine.country in self.atlas.strict_countries)
        claims |= stated.headed - {ALCOHOL_FREE} if has_appellation else stated.headed
        if alcohol is not None:
            claims = claims | {ALCOHOL_FREE} if alcohol <= MOST_ALCOHOL else claims - {ALCOHOL_FREE}
        if alcohol is not None or has_appellation:
            hints -= {ALCOHOL_FREE}
        return claims, hints - claims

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


def with_own_tastes(wine: Wine, label: str, preferences: Preferences) -> Wine:
    """With the tastes that the person's settings give it, where the longest name has the last word."""
    if not preferences.tastes:
        return wine
    for name in sorted(naming(preferences.tastes, label, wine.name, wine.ask_for), key=len):
        wine = replace(wine, taste=wine.taste.overruled(preferences.tastes[name]))
    return wine
