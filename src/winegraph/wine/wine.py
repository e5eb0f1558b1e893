"""A wine, a shelf of them, and the model's own catalogue."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from math import log
from typing import TYPE_CHECKING, Any, Self, overload

import numpy as np

from winegraph import clock
from winegraph.taste import DESSERT, DRY, TASTES, Array, Taste, levels_of
from winegraph.text.doubt import Doubt
from winegraph.wine.claims import ALCOHOL_FREE
from winegraph.wine.style import description, style_of

if TYPE_CHECKING:
    from winegraph.wine.identity import Identity

COLOURS = ("red", "white", "rosé")
COLOUR_GUESSED = "Its colour is a guess."
STYLE_GUESSED = "Its colour and style are a guess."
OF_KIND, OF_BOTTLE, UNKNOWN = "kind", "bottle", ""
"""The values of `Wine.price_of`."""
_HUMBLEST, _GRANDEST = 6, 600
"""The prices in US dollars at which a standing is 0 and 1."""
STANDING_SPAN = log(_GRANDEST / _HUMBLEST)
_OF_A_LABEL = (
    *("other_grapes", "claims", "hints", "stated_alcohol", "price_of", "keeps_at_least"),
    *("vintage", "vintage_quality", "window", "closes", "decant"),
)
"""The fields that come from one label, which a wine of the catalogue has no need of."""
_OF_A_MARKET = ("currency", "price_range", "price_year", "price_note", "chance")
_COLOUR_ONLY = 0.3
"""With less confidence than this, a label gave little more than a colour."""
_LISTS = ("aromas", "places", "style_words", "producers")

# The alcohol, in per cent, that general knowledge expects.
_FORTIFIED_ALCOHOL, _SPARKLING_ALCOHOL, _SWEET_SPARKLING_ALCOHOL = 18.0, 12.0, 7.0
_ALCOHOL_BY_BODY, _UNFERMENTED = (11.0, 15.0), 2.5


@dataclass(frozen=True)
class Wine:
    """A kind of wine: a grape, in a style, from a place."""

    id: str
    """The same for every label of this kind of wine, whatever it calls the grape. `Model.wine` takes it."""
    name: str
    colour: str
    sparkling: bool
    fortified: bool
    taste: Taste
    aromas: tuple[str, ...]
    oak: float
    grape: str
    places: tuple[str, ...]
    """From the appellation outwards, without the country."""
    country: str
    serve: int
    """In degrees Celsius."""
    price: float
    """Typical, in a market's currency, or else in US dollars at the time of the reviews."""
    reviews: int
    """Of this grape from this place."""
    doubt: Doubt
    vector: Array = field(repr=False, compare=False)
    """The aroma vector, of length one."""
    other_grapes: tuple[str, ...] = ()
    """Those that its label or its row names beside `grape`."""
    claims: tuple[str, ...] = ()
    """What its label or its row promises, such as "alcohol-free", "organic" and "vegan"."""
    hints: tuple[str, ...] = ()
    """The claims that are mentioned near it, in a notice or a mixed heading, and may not be true of it."""
    ease: float = 0.0
    """For a wine of the catalogue, which a person would have to go and buy: below 0 if it is rare or dear."""
    style_words: tuple[str, ...] = ()
    """Those of its label that change its taste, such as "Gran Reserva", even if its name leaves them out."""
    shop_name: str = ""
    """See `ask_for`."""
    producers: tuple[str, ...] = ()
    """For a wine of the catalogue, up to three that are widely sold."""
    stated_alcohol: float | None = None
    fitted_alcohol: float | None = None
    keeps: int = 0
    """The years for which an ordinary vintage of it is estimated to be good; 0 if unknown, or if it does not age."""
    keeps_at_least: int = 0
    """The years of a famously long-lived wine, whatever it costs; 0 for any other."""
    vintage: int | None = None
    window: tuple[int, int] | None = None
    """An estimate of the first and the last year in which a wine of this vintage is at its best."""
    closes: tuple[int, int] | None = None
    """The spread of the window's last year: one in ten such wines fades before the first, and one after the second."""
    vintage_quality: str = ""
    """For its region, by critics' charts: "excellent", "good", "average" or "poor". Empty if that is not known."""
    standing: float = 0.0
    """From 0 for the humblest wine to 1 for the grandest, in any market. In a cellar, the file's price counts too."""
    price_of: str = OF_KIND
    """Whose price `price` is: its "kind"'s or the "bottle"'s own. If empty, the maker is unknown: show no price."""
    decant: str = ""
    """A sentence of advice, if its age calls for one."""
    currency: str = "$"
    """That of `price`, as it is written."""
    price_range: tuple[float, float] | None = None
    """What most such bottles cost, in a market or if `price` is the bottle's own."""
    price_year: int | None = None
    """That of the market's prices."""
    price_note: str = ""
    """For a label that was priced in a market, a sentence on where that price comes from."""
    chance: float | None = None
    """For a wine of a market's stock, the chance that an ordinary shop there has it within the budget."""

    def changed(self, **changes: Any) -> Self:
        """As `dataclasses.replace`, which is several times slower: a long list makes a wine for each row."""
        wine = object.__new__(type(self))
        values = vars(self) | changes
        values.pop("style", None)
        object.__setattr__(wine, "__dict__", values)
        return wine

    def __hash__(self) -> int:
        return hash((self.id, self.doubt.confidence, self.taste.weight, self.taste.sweet, self.vintage))

    @property
    def ask_for(self) -> str:
        """What a shop calls it: "White Bordeaux", "Sancerre", "Napa Valley Cabernet Sauvignon"."""
        return self.shop_name or self.name

    @property
    def alcohol(self) -> float:
        """In per cent: as its label or its row states, or else an estimate."""
        if self.stated_alcohol is not None:
            return self.stated_alcohol
        if ALCOHOL_FREE in self.claims:
            return 0.0
        return _usual_alcohol(self) if self.fitted_alcohol is None else self.fitted_alcohol

    @property
    def confidence(self) -> float:
        """From 0 to 1: how much the label said, and how much is known of such a wine."""
        return self.doubt.confidence

    @property
    def corrections(self) -> tuple[tuple[str, str], ...]:
        return self.doubt.corrections

    @property
    def guesses(self) -> tuple[str, ...]:
        """A sentence on each thing that the label did not say, and that was guessed."""
        return self.doubt.guesses

    @property
    def readiness(self) -> str:
        """By `window` and `closes`: "still young", "drink soon", "past its best", or nothing."""
        return readiness(*self.window, self.closes[1] if self.closes else None) if self.window else ""

    @property
    def note(self) -> str:
        """Sentences on its estimated window and on its vintage, as far as they are known."""
        if not self.window:
            return ""
        spread = ""
        if self.closes:
            soonest = f"as early as {self.closes[0]} or " if self.closes[0] >= clock.today().year else ""
            spread = f"; it may fade {soonest}as late as {self.closes[1]}"
        window = f"Estimated to be at its best from {self.window[0]} to {self.window[1]}{spread}."
        return f"{window} {self.vintage_note}".strip()

    @property
    def vintage_note(self) -> str:
        """A sentence on `vintage_quality`, or nothing."""
        if not (quality := self.vintage_quality):
            return ""
        article = "an" if quality[0] in "aeiou" else "a"
        return f"By critics' vintage charts, {self.vintage} was {article} {quality} year in its region."

    @property
    def kind_guessed(self) -> bool:
        return is_kind_guessed(self.doubt)

    @property
    def style_guessed(self) -> bool:
        """Whether it is a guess that it is still or sparkling, dry or sweet."""
        return STYLE_GUESSED in self.guesses

    @property
    def alcohol_estimated(self) -> bool:
        return self.stated_alcohol is None

    @property
    def kind(self) -> str:
        """As a wine list would head it: "red", "sparkling rosé", "sweet white"."""
        return kind_of(self, self.taste.sweet)

    @cached_property
    def style(self) -> frozenset[str]:
        """The words that are clearly true of it, such as "dry", "crisp" and "sparkling"."""
        return frozenset({*style_of(self.taste, self.oak, self.alcohol, self.colour), *self.kind.split()})

    @property
    def description(self) -> str:
        """One sentence on what it tastes like."""
        return description(self.style, self.taste, self.aromas)

    @property
    def match(self) -> str:
        """`confidence` in a word."""
        return "colour only" if self.confidence < _COLOUR_ONLY else self.doubt.level()


def is_kind_guessed(doubt: Doubt) -> bool:
    """Whether a wine's colour or its style is among the guesses."""
    return COLOUR_GUESSED in doubt.guesses or STYLE_GUESSED in doubt.guesses


def standing_at(dollars: float) -> float:
    """The standing of a wine at this price, on the scale of the reviews' prices."""
    return round(min(log(max(dollars / _HUMBLEST, 1)) / STANDING_SPAN, 1), 2)


def readiness(first: int | None, last: int | None, latest: int | None = None) -> str:
    """Where this year falls in a drinking window: "still young", "drink soon", "past its best", or nothing.

    If the `last` year is an estimate, the wine is not past its best until the `latest` that it may last to.
    """
    year = clock.today().year
    if last and year > (latest or last):
        return "past its best"
    if last and year >= last - 1:
        return "drink soon"
    return "still young" if first and year < first else ""


def _usual_alcohol(wine: Wine) -> float:
    """A still wine has more the fuller it is, and less for sugar that was left unfermented."""
    if wine.fortified:
        return _FORTIFIED_ALCOHOL
    if wine.sparkling:
        return _SWEET_SPARKLING_ALCOHOL if wine.taste.sweet >= DESSERT else _SPARKLING_ALCOHOL
    by_body = np.interp(wine.taste.weight, (0, 1), _ALCOHOL_BY_BODY)
    return round(float(by_body - np.interp(wine.taste.sweet, (DRY, DESSERT), (0, _UNFERMENTED))), 1)


def kind_of(wine: "Wine | Identity", sweet: float) -> str:
    """As `Wine.kind`, given its sweetness."""
    styles = "sparkling " * wine.sparkling + "fortified " * wine.fortified
    return f"sweet {styles}{wine.colour}" if sweet >= DESSERT else styles + wine.colour


@dataclass(frozen=True, eq=False)
class Shelf:
    """Wines to choose from, with their numbers side by side."""

    wines: Sequence[Wine]
    tastes: Array
    vectors: Array
    origin: "tuple[Shelf, Array] | None" = None
    """The shelf that this is a part of, and its positions there."""

    @classmethod
    def of(cls, wines: Sequence[Wine]) -> Self:
        tastes = np.array([levels_of(wine.taste) for wine in wines]).reshape(-1, len(TASTES))
        return cls(wines, tastes, np.array([wine.vector for wine in wines], np.float32))

    def __len__(self) -> int:
        return len(self.wines)

    @cached_property
    def eases(self) -> Array:
        return np.array(self._each("ease"))

    @cached_property
    def originals(self) -> Array:
        """For each wine, the first position that holds the very same one.

        Rounding differs from one position to the next. Scores read through this tie exactly, so order can settle it.
        """
        if isinstance(self.wines, _StoredWines):
            return np.arange(len(self))
        first: dict[int, int] = {}
        return np.array([first.setdefault(id(wine), position) for position, wine in enumerate(self.wines)], int)

    @cached_property
    def positions(self) -> dict[str, int]:
        """By name."""
        return {name: position for position, name in enumerate(self._each("name"))}

    @cached_property
    def names(self) -> Array:
        return np.array(self._each("name"), object)

    @cached_property
    def colours(self) -> Array:
        return np.array(self._each("colour"))

    @cached_property
    def grapes(self) -> Array:
        return np.array(self._each("grape"))

    @cached_property
    def countries(self) -> Array:
        return np.array(self._each("country"))

    @cached_property
    def numbered(self) -> list[Array]:
        """Each wine's grape, place and country as numbers, which are quicker to compare."""
        origins = zip(self._each("places"), self._each("country"), strict=True)
        places = np.array([places[0] if places else country for places, country in origins])
        return [np.unique(names, return_inverse=True)[1] for names in (self.grapes, places, self.countries)]

    def where(self, kept: Sequence[bool]) -> Self:
        """The part of the shelf for which `kept` is true."""
        return self.part(np.flatnonzero(kept))

    def part(self, positions: Sequence[int] | Array) -> Self:
        rows = np.asarray(positions, int)
        wines = [self.wines[row] for row in rows.tolist()]
        return type(self)(wines, self.tastes[rows], self.vectors[rows], (self, rows))

    def _each(self, name: str) -> list[Any]:
        """One field of every wine."""
        if isinstance(self.wines, _StoredWines):
            return self.wines.column(name)
        return [getattr(wine, name) for wine in self.wines]


class _StoredWines(Sequence[Wine]):
    """A catalogue's wines, each made when it is first asked for, since an answer shows only a few."""

    def __init__(self, rows: list[dict[str, Any]], tastes: Array, vectors: Array) -> None:
        self._rows, self._tastes, self._vectors = rows, tastes, vectors
        self._made: dict[int, Wine] = {}

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, at: int) -> Wine: ...
    @overload
    def __getitem__(self, at: slice) -> list[Wine]: ...
    def __getitem__(self, at: int | slice) -> Wine | list[Wine]:
        positions = range(len(self))
        return [self._wine(each) for each in positions[at]] if isinstance(at, slice) else self._wine(positions[at])

    def __iter__(self) -> Iterator[Wine]:
        return map(self._wine, range(len(self)))

    def column(self, name: str) -> list[Any]:
        """One field of every wine, without making them. An older model may leave a field to its default."""
        return [row[name] if name in row else getattr(Wine, name) for row in self._rows]

    def _wine(self, at: int) -> Wine:
        if at not in self._made:
            row = {"standing": standing_at(self._rows[at]["price"]), **self._rows[at]}
            row.update({key: tuple(row.get(key, ())) for key in _LISTS}, doubt=Doubt(row.pop("confidence")))
            self._made.setdefault(at, Wine(**row, taste=Taste(*self._tastes[at].tolist()), vector=self._vectors[at]))
        return self._made[at]


@dataclass(frozen=True)
class Catalogue:
    """The wines that the model offers when it is given no cellar."""

    rows: list[dict[str, Any]]
    tastes: Array
    vectors: Array
    wheel: dict[str, list[str]]
    """Each aroma descriptor's category and family."""

    @classmethod
    def of(cls, wines: Iterable[Wine], wheel: dict[str, list[str]]) -> Self:
        shelf = Shelf.of(list(wines))
        unstored = ("taste", "vector", *_OF_A_LABEL, *_OF_A_MARKET)
        plain = [each.name for each in fields(Wine) if each.name not in unstored]
        plain[plain.index("doubt")] = "confidence"
        rows = [{name: getattr(wine, name) for name in plain} for wine in shelf.wines]
        return cls(rows, shelf.tastes, shelf.vectors.astype(np.float16), wheel)

    @cached_property
    def shelf(self) -> Shelf:
        vectors = self.vectors.astype(np.float32)
        return Shelf(_StoredWines(self.rows, self.tastes, vectors), self.tastes, vectors)
