"""A wine of one vintage: its drinking window, how age has changed it, and whether to decant it."""

from functools import lru_cache
from math import exp, tanh

from winegraph.taste import Array, Taste
from winegraph.wine.contents import Contents
from winegraph.wine.describe import Evidence, unit_vector
from winegraph.wine.wine import Wine

_REMEMBERED = 1 << 13
_LONGEST_WAIT = 14
"""In years. A wine that keeps very long stays at its best for longer, and is not much later in getting there."""
_FOR_AIR = "Decant it an hour or two ahead, to soften its tannin."
_FOR_SEDIMENT = "Stand it upright for a day, and decant it off its sediment just before serving."


class Ageing:
    """How wines age, by a model's numbers."""

    def __init__(self, contents: Contents, evidence: Evidence) -> None:
        self._numbers = contents.numbers
        self._aromas = {
            colour: [aroma for aroma in aromas if aroma in evidence.columns]
            for colour, aromas in contents.mature_aromas.items()
        }
        self._stage = lru_cache(_REMEMBERED)(self._stage_of)
        self._vectors = {
            colour: unit_vector(evidence.vectors_32[[evidence.columns[aroma] for aroma in aromas]].sum(axis=0))
            for colour, aromas in self._aromas.items()
        }

    def aged(self, wine: Wine, vintage: int, this_year: int) -> Wine:
        """The wine as that vintage is this year. One that does not age in bottle, as a Madeira, stays as it is."""
        if not wine.keeps:
            return wine
        numbers, age = self._numbers, this_year - vintage
        wait, faded, savour = self._stage(wine.colour, wine.keeps, age)
        window = wine.window or (vintage + wait, vintage + wine.keeps)  # An older model fits no windows.
        return wine.changed(
            window=window,
            decant=self._decant(wine, age, window[0] - vintage),
            taste=self._softened(wine, faded),
            oak=round(wine.oak * (1 - numbers["oak lost"] * faded), 2),
            aromas=self._matured(wine, faded),
            vector=unit_vector(wine.vector + savour),
        )

    def _stage_of(self, colour: str, keeps: int, age: int) -> tuple[int, float, Array]:
        """The years until it is ready, how far it has faded from 0 to 1, and what that adds to its aroma vector."""
        numbers = self._numbers
        in_proportion = max(keeps - numbers["ready at once"], 0) * numbers["wait"]
        wait = round(_LONGEST_WAIT * tanh(in_proportion / _LONGEST_WAIT))
        faded = 1 - exp(-numbers["pace"] * max(age / keeps - numbers["young"], 0))
        return wait, faded, numbers["savoury vector"] * faded * self._vectors[colour]

    def _decant(self, wine: Wine, age: int, wait: int) -> str:
        if wine.colour != "red" or wine.sparkling:
            return ""
        if min(age, wine.keeps) >= self._numbers["sediment"] and age > wait:
            return _FOR_SEDIMENT
        young = wait and age <= wine.keeps * self._numbers["young"]
        return _FOR_AIR if young and wine.taste.bitter >= self._numbers["firm"] else ""

    def _softened(self, wine: Wine, faded: float) -> Taste:
        """With less body and, if it is red, less tannin. `faded` runs from 0 to 1."""
        old, tannin_lost = wine.taste, self._numbers["tannin lost"] if wine.colour == "red" else 0
        weight = round(old.weight * (1 - self._numbers["weight lost"] * faded), 3)
        bitter = round(old.bitter * (1 - tannin_lost * faded), 3)
        return Taste(weight, old.sweet, old.acid, old.salt, old.piquant, old.fat, bitter)

    def _matured(self, wine: Wine, faded: float) -> tuple[str, ...]:
        """The more it has faded, the more aromas of age it has, and the fewer of its own come before them."""
        grown = self._aromas[wine.colour][: round(self._numbers["savoury aromas"] * faded)]
        if not grown:
            return wine.aromas
        ahead = round(len(grown) * (1 - faded))
        return tuple(dict.fromkeys([*wine.aromas[:ahead], *grown, *wine.aromas]))[: len(wine.aromas)]
