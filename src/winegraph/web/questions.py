"""What a request may ask. A file comes as its contents: nothing here is ever a path or an address."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, BeforeValidator, ConfigDict, Field, StrictFloat

from winegraph.arguments import not_boolean
from winegraph.documents import Source
from winegraph.documents.source import MAX_FILES
from winegraph.journal.file import MAX_EVENTS
from winegraph.lists.correction import as_list
from winegraph.lists.events import Event
from winegraph.lists.lots import Origin
from winegraph.schemas import FILTER_WORDS, GuestLimits, House, MarketName, Occasion, Whole, Wines
from winegraph.taste import TASTES
from winegraph.wishes.filter import Filter

MAX_REQUEST = 70_000_000
"""In bytes: room for 50 MB of files in Base64, which is about ten photos from a phone."""

Top = Annotated[int, Field(ge=1, le=100), BeforeValidator(not_boolean)]
Words = Annotated[list[Annotated[str, Field(max_length=100)]], Field(max_length=50)]
Label = Annotated[str, Field(max_length=2000)]
Limit = Annotated[
    StrictFloat | Annotated[str, Field(max_length=50)] | None, Field(description='A number, or text such as "£20".')
]
Level = Annotated[str, Field(pattern=rf"^({'|'.join(TASTES)})=[01]?\.?[0-9]+$", max_length=30)]


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)


class Shopping(Question):
    market: MarketName = None


class Dieting(Question):
    vegetarian: bool = False
    vegan: bool = False
    without: Words = []
    """Foods that no suggested dish may list. It is no guide to allergens."""

    @property
    def diet(self) -> dict[str, Any]:
        return {"vegetarian": self.vegetarian, "vegan": self.vegan, "without": self.without}


class DishesQuestion(Shopping, Dieting):
    wine: str
    top: Top = 10


class ProfileQuestion(Shopping):
    name: str


class NodeQuestion(Question):
    name: str
    kind: Literal["ingredient", "wine", "compound"] | None = None
    top: Top = 8


class SimilarQuestion(Shopping, NodeQuestion):
    other: str | None = None


class CompleteQuestion(Question):
    text: Label
    kind: Literal["dish", "wine"] = "dish"


class RowCorrection(Question):
    """What is not given stays as it was read. A price of null takes that price away."""

    of: Origin | Label
    """A row's `origin`, as `POST /api/cellar` gave it, or a label, which stands for every row that has it."""
    name: Label = ""
    wine: Label = ""
    price: Limit = None
    glass_price: Limit = None
    size: Whole | Annotated[str, Field(max_length=50)] | None = None
    """In millilitres, or text such as "magnum"."""
    leave_out: bool = False


class File(Question):
    name: str = Field("The file", max_length=255)
    """For messages. Its ending, such as .md or .yml, also helps to tell the format."""
    data: Base64Bytes

    @property
    def source(self) -> Source:
        return Source(self.name, self.data)


class PageQuestion(File):
    page: Annotated[int, Field(ge=1, le=10_000), BeforeValidator(not_boolean)] = 1


class Upload(File):
    columns: dict[str, str | Words] = Field({}, max_length=50)
    """Overrules the guess, as in {"name": "Wein", "price": "4"}."""
    corrections: dict[Label, Label] | list[RowCorrection] = Field({}, max_length=5000)
    """Of a cellar's rows, skipped ones too. In short: for some labels, the wine that each is, or "" to leave it out."""

    @property
    def listed_corrections(self) -> list[Mapping[str, Any]]:
        if isinstance(self.corrections, dict):
            return as_list(self.corrections)
        return [{name: getattr(each, name) for name in each.model_fields_set} for each in self.corrections]


Uploads = Upload | Annotated[list[Upload], Field(min_length=1, max_length=MAX_FILES)]
"""One file, or several that are one list or one menu."""


class Stocked(Question):
    """A question that may bring its own wines: as a file, or as a plain list."""

    cellar: Uploads | None = None
    wines: Wines = None
    journal: Annotated[list[Event], Field(max_length=MAX_EVENTS)] | File | None = None
    """The events that the server gave for this cellar, or a journal's file. With no cellar, it starts from nothing."""

    @property
    def stock_given(self) -> list[str]:
        return [name for name in Stocked.model_fields if getattr(self, name) is not None]


class CountQuestion(Stocked):
    label: Label
    count: Whole


class _EventQuestion(Stocked):
    count: Whole = 1
    date: Label = ""
    """Such as 2026-12-31. The default is the server's today."""
    note: Label = ""


class DrinkQuestion(_EventQuestion):
    label: Label
    dish: Label = ""
    rating: StrictFloat | None = None
    """From 1 to 5."""
    opened: bool = False


class AddQuestion(_EventQuestion):
    label: Label | File
    """Text, or a photo of the bottle."""
    price: Limit = None
    size: Whole | Label | None = None
    location: Label | None = None
    new: bool = False
    """It is not the wine of a similar label in the cellar."""


class UndoQuestion(Stocked):
    id: Label | None = None
    """The default is the last event that stands."""


class Filtering(Question):
    only: Words = Field([], description=f"What to keep. {FILTER_WORDS}")
    leave_out: Words = Field([], description="It takes the words of `only`.")
    min_price: Limit = None
    max_price: Limit = None
    by_the_glass: bool = False
    currency: str = Field("", max_length=20)
    """Leaves out what is priced in any other, as in EUR."""

    @property
    def filter(self) -> Filter:
        return Filter(self.only, self.leave_out, self.min_price, self.max_price, self.by_the_glass, self.currency)

    @property
    def filters_given(self) -> list[str]:
        """The names of those that are not at their defaults."""
        given = self.model_dump(include={*Filtering.model_fields, "occasion"}, exclude_defaults=True)
        return list(given)


class Choosing(Shopping, Filtering):
    method: Literal["sommelier", "rules", "graph"] | None = None


class PairQuestion(Choosing):
    dish: str
    top: Top = 5
    taste: list[Level] = Field([], max_length=len(TASTES))
    """Overrules a taste, as in piquant=0.9."""
    without: Words = []
    """Ingredients to take out."""
    explain: str | None = None
    """A wine to judge, in place of a list. It takes no filter and no cellar."""

    @property
    def tastes(self) -> dict[str, float]:
        return {name: float(level) for name, level in (each.split("=") for each in self.taste)}


class OwnPairQuestion(Stocked, PairQuestion):
    dish: str = ""
    recipe: str | File | dict[str, Any] = Field("", union_mode="left_to_right")
    """In place of a dish: text (plain, Cooklang, HTML or JSON), a file such as a PDF or a photo, or an app's object."""
    which: Label | Whole | None = None
    """Of several recipes, the one with this title, or this number from 1."""
    occasion: Occasion = None

    @property
    def is_plain(self) -> bool:
        """Whether it brings nothing to read."""
        return not (self.recipe or self.stock_given)


class TonightQuestion(Stocked, Filtering, Dieting):
    top: Top = 3
    occasion: Occasion = None


class GapsQuestion(Stocked, Shopping, Filtering):
    dishes: list[str] | Uploads = []
    """With none, the answer is what to buy for the cellar."""


class CardQuestion(Stocked, Filtering):
    dishes: list[str] | Uploads
    house: House = ()


class FlightQuestion(Stocked, Choosing):
    dishes: list[str] | Uploads
    budget: Limit = None
    """For all the guests together."""
    guests: Whole | None = None


class MenuQuestion(FlightQuestion):
    top: Annotated[int, Field(ge=1, le=10), BeforeValidator(not_boolean)] = 3
    bottles: Whole | None = None
    """This, `budget` or `guests` makes it a dinner. With `by_the_glass`, the other two make it a flight."""
    limits: GuestLimits = ()
    occasion: Occasion = None
