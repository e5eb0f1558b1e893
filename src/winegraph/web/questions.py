"""What a request may ask. A file comes as its contents: nothing here is ever a path or an address."""

from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, BeforeValidator, ConfigDict, Field, StrictFloat

from winegraph.arguments import not_boolean
from winegraph.documents import Source
from winegraph.pairing.filter import Filter
from winegraph.taste import TASTES

MAX_REQUEST = 42_000_000
"""In bytes: room for 30 MB of files in Base64."""

Whole = Annotated[int, BeforeValidator(not_boolean)]
Top = Annotated[int, Field(ge=1, le=100), BeforeValidator(not_boolean)]
Words = Annotated[list[Annotated[str, Field(max_length=100)]], Field(max_length=50)]
Limit = Annotated[
    StrictFloat | Annotated[str, Field(max_length=50)] | None, Field(description='A number, or text such as "£20".')
]
Level = Annotated[str, Field(pattern=rf"^({'|'.join(TASTES)})=[01]?\.?[0-9]+$", max_length=30)]


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)


class Upload(Question):
    name: str = Field("The file", max_length=255)
    """Only for messages."""
    data: Base64Bytes
    columns: dict[str, str] = Field({}, max_length=50)
    """Overrules the guess, as in {"name": "Wein", "price": "4"}."""

    @property
    def source(self) -> Source:
        return Source(self.name, self.data)


class Choosing(Question):
    method: Literal["sommelier", "rules", "graph"] | None = None
    only: Words = []
    """Colours, styles, grapes, places or countries to keep."""
    leave_out: Words = []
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
        given = self.model_dump(include=set(Choosing.model_fields) - {"method"}, exclude_defaults=True)
        return list(given)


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


class OwnPairQuestion(PairQuestion):
    dish: str = ""
    recipe: str | dict[str, Any] = ""
    """In place of a dish: text (plain, Cooklang, HTML or JSON), or an object such as Mealie's or Tandoor's."""
    cellar: Upload | None = None


class MenuQuestion(Choosing):
    dishes: list[str] | Upload
    top: Annotated[int, Field(ge=1, le=10), BeforeValidator(not_boolean)] = 3
    bottles: Whole | None = None
    """This, `budget` or `guests` makes it a dinner."""
    budget: Limit = None
    guests: Whole | None = None
    cellar: Upload | None = None
