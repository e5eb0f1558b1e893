"""Every question that can be asked, by its method and path. The server and the app both answer from this table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self

from winegraph import card
from winegraph.errors import SeveralDishes, SeveralRecipes
from winegraph.model import Model
from winegraph.web import answering, cellars

JSON, CSV, HTML = "application/json", "text/csv", "text/html"
_LAYOUTS: dict[str, tuple[Callable[[Any], str], str]] = {
    JSON: (answering.json_text, "utf-8"),
    CSV: (card.as_csv, "utf-8-sig"),
    HTML: (card.as_html, "utf-8"),
}
"""For each media type, what writes an answer in it, and its encoding."""


class Route(NamedTuple):
    method: Literal["GET", "POST"]
    path: str
    name: str
    answer: Callable[[Model, Any], object]
    """Its annotations give the question's type, as `asked`, and the answer's. Its docstring describes the route."""
    media_type: str = JSON

    @property
    def question(self) -> Any:
        return self.answer.__annotations__["asked"]

    def body(self, asked: object, model: Model) -> bytes:
        write, encoding = _LAYOUTS[self.media_type]
        answer = self.answer(model, asked)
        return (answer if isinstance(answer, str) else write(answer)).encode(encoding, "replace")


ROUTES = (
    Route("GET", "pair", "pair", answering.pair),
    Route("POST", "pair", "pair_own", answering.pair_own),
    Route("POST", "recipes", "recipes", answering.recipes),
    Route("GET", "dishes", "dishes", answering.dishes),
    Route("GET", "profile", "profile", answering.profile),
    Route("POST", "label", "label", answering.label),
    Route("POST", "cellar", "cellar", answering.cellar),
    Route("POST", "cellar.csv", "cellar_table", cellars.cellar_table, CSV),
    Route("POST", "drink", "drink", cellars.drink),
    Route("POST", "add", "add", cellars.add),
    Route("POST", "count", "count", cellars.count),
    Route("POST", "undo", "undo", cellars.undo),
    Route("POST", "history", "history", cellars.history),
    Route("POST", "history.csv", "journal_table", cellars.journal_table, CSV),
    Route("POST", "page", "drawn_page", answering.page),
    Route("POST", "tonight", "tonight", answering.tonight),
    Route("POST", "menu", "menu", answering.menu),
    Route("POST", "menu.csv", "menu_table", answering.menu, CSV),
    Route("POST", "menu.html", "menu_page", answering.menu, HTML),
    Route("POST", "table", "table", answering.table),
    Route("POST", "flight", "flight", answering.flight),
    Route("POST", "card", "staff_card", answering.staff_card),
    Route("POST", "card.csv", "staff_table", answering.staff_card, CSV),
    Route("POST", "card.html", "staff_page", answering.staff_card, HTML),
    Route("POST", "gaps", "gaps", answering.gaps),
    Route("POST", "gaps.csv", "gaps_table", answering.gaps, CSV),
    Route("POST", "gaps.html", "gaps_page", answering.gaps, HTML),
    Route("GET", "similar", "similar", answering.similar),
    Route("GET", "map", "whole_map", answering.whole_map),
    Route("GET", "map/node", "node", answering.node),
    Route("GET", "complete", "complete", answering.complete),
    Route("GET", "markets", "markets", answering.markets),
    Route("GET", "model", "about", answering.about),
)


@dataclass(frozen=True)
class Refusal:
    message: str
    nearest: tuple[str, ...] = ()
    """Known names that look like the one that was not understood, or the lots that a label could mean."""
    recipes: tuple[str, ...] = ()
    """The titles of the recipes to choose from with `which`, if there are several."""
    dishes: tuple[str, ...] = ()
    """The dishes to ask about in place of one line that seems to name them all."""

    @classmethod
    def of(cls, error: Exception) -> Self:
        if isinstance(error, SeveralRecipes):
            return cls(str(error), recipes=error.titles)
        if isinstance(error, SeveralDishes):
            return cls(str(error), dishes=error.dishes)
        return cls(str(error), getattr(error, "nearest", ()))

    @classmethod
    def of_argument(cls, place: Sequence[str | int], fault: str) -> Self:
        return cls(f"{'.'.join(map(str, place))}: {fault}.")
