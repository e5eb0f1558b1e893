"""The MCP server: the model as tools for an assistant."""

from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from typing import Annotated, Any, Literal, TypeGuard

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.server.mcpserver.tools import Tool
from mcp.types import ToolAnnotations
from pydantic import BeforeValidator, Field, StrictFloat

from winegraph.answers.dishes import DishesAnswer
from winegraph.answers.gaps import GapsAnswer
from winegraph.answers.journal import HistoryAnswer
from winegraph.answers.menu import MenuAnswer
from winegraph.answers.pair import PairAnswer
from winegraph.answers.staff_card import StaffCardAnswer
from winegraph.answers.table import TableAnswer
from winegraph.answers.tonight import TonightAnswer
from winegraph.arguments import not_boolean
from winegraph.errors import BadInput, WineGraphError
from winegraph.food import Food
from winegraph.journal.keeping import Journal, Recorded
from winegraph.lists.lots import Cellar
from winegraph.model import Model
from winegraph.recipes import is_recipe
from winegraph.schemas import FILTER_WORDS, GuestLimits, House, MarketName, Occasion, Whole, Wines, as_labels
from winegraph.wishes.filter import Filter

Dish = Annotated[
    str | dict[str, Any],
    Field(description="As on a menu ('seared scallops, brown butter', or 'a + b'), or a recipe as text or an object."),
]
Label = Annotated[str, Field(description="A grape, an appellation or a whole label: '2016 Vietti Barolo'.")]
Words = Annotated[tuple[str, ...], Field(description=FILTER_WORDS)]
Top = Annotated[int, Field(ge=1, le=50), BeforeValidator(not_boolean)]
Price = Annotated[
    StrictFloat | str | None,
    Field(description="Text such as '£20', or a number in the cellar's own prices (without a cellar, the market's)."),
]
Currency = Annotated[str, Field(description="Leaves out what is priced in any other, as in 'EUR'.")]
AnyWine = Annotated[bool, Field(description="Look beyond the cellar, for a wine to buy.")]
Day = Annotated[str, Field(description="Such as 2026-12-31. The default is today.")]
Method = Literal["sommelier", "rules", "graph"] | None


def create_server(model: Model, cellar: Cellar | Journal | None = None) -> MCPServer:
    """No tool takes a path or an address: the only files are the cellar named at start-up, and its journal."""

    def own() -> Cellar | None:
        found = cellar.cellar if isinstance(cellar, Journal) else cellar
        return found if found and (found.bottles or found.skipped) else None

    stock = f"Wines come from the user's own. {held.summary}" if (held := own()) else "The user has named no cellar."

    def on_offer(wines: Wines, any_wine: bool = False) -> Cellar | None:
        if wines is None:
            return None if any_wine else own()
        if any_wine:
            raise BadInput("Give wines or any_wine, but not both.")
        return model.cellar(as_labels(wines))

    def needed(wines: Wines) -> Cellar:
        if (source := on_offer(wines)) is None:
            raise BadInput("The user has named no cellar, so give their wines.")
        return source

    def pair_dish(
        dish: Dish,
        wines: Wines = None,
        top: Top = 5,
        only: Words = (),
        leave_out: Words = (),
        min_price: Price = None,
        max_price: Price = None,
        by_the_glass: bool = False,
        currency: Currency = "",
        any_wine: AnyWine = False,
        method: Method = None,
        occasion: Occasion = None,
        market: MarketName = None,
    ) -> PairAnswer:
        """The best wines for a dish, each with a verdict and reasons."""
        food, source = _food(model, dish), on_offer(wines, any_wine)
        wanted = Filter(only, leave_out, min_price, max_price, by_the_glass, currency)
        found = model.recommend(food, top, method, cellar=source, only=wanted, occasion=occasion, market=market)
        return PairAnswer.of(found)

    def dishes_for_wine(
        wine: Label,
        top: Top = 10,
        vegetarian: bool = False,
        market: MarketName = None,
        vegan: bool = False,
        without: Words = (),
    ) -> DishesAnswer:
        """The best dishes for a wine, each with a verdict and reasons. `without` names foods: no guide to allergens."""
        bottle = model.wine(wine, market=market)
        dishes = model.dishes(bottle, top, vegetarian=vegetarian, vegan=vegan, without=without)
        return DishesAnswer.of(bottle, dishes)

    def explain_match(dish: Dish, wine: Label, method: Method = None, market: MarketName = None) -> PairAnswer:
        """Why any wine suits a dish, or does not."""
        food = _food(model, dish)
        return PairAnswer.explaining(food, model.explain(food, wine, method, market=market))

    def plan_menu(
        dishes: list[Dish],
        wines: Wines = None,
        top: Top = 3,
        bottles: Annotated[Whole | None, Field(description="The most different wines to open.")] = None,
        budget: Price = None,
        guests: Whole | None = None,
        only: Words = (),
        leave_out: Words = (),
        min_price: Price = None,
        max_price: Price = None,
        by_the_glass: bool = False,
        currency: Currency = "",
        any_wine: AnyWine = False,
        method: Method = None,
        limits: GuestLimits = (),
        occasion: Occasion = None,
        market: MarketName = None,
    ) -> MenuAnswer:
        """Wines for each dish of a menu. With bottles, budget or guests: the best bottles for one dinner, in order."""
        source = on_offer(wines, any_wine)
        wanted = Filter(only, leave_out, min_price, max_price, by_the_glass, currency)
        menu = model.menu(
            _courses(model, dishes),
            top,
            method,
            bottles=bottles,
            budget=budget,
            guests=guests,
            cellar=source,
            only=wanted,
            limits=limits,
            occasion=occasion,
            market=market,
        )
        return MenuAnswer.of(menu)

    def share_bottle(
        dishes: Annotated[list[Dish], Field(description="One for each diner: 'salmon, no red', or '2 x steak'.")],
        wines: Wines = None,
        top: Top = 3,
        budget: Price = None,
        guests: Whole | None = None,
        limits: GuestLimits = (),
        only: Words = (),
        leave_out: Words = (),
        min_price: Price = None,
        max_price: Price = None,
        currency: Currency = "",
        any_wine: AnyWine = False,
        occasion: Occasion = None,
        market: MarketName = None,
    ) -> TableAnswer:
        """One bottle for a table where each has a different dish, with a glass for whoever is left out.

        A larger table is also offered a red and a white. The budget is for the whole table.
        """
        found = model.table(
            _courses(model, dishes),
            top,
            budget=budget,
            guests=guests,
            cellar=on_offer(wines, any_wine),
            only=Filter(only, leave_out, min_price, max_price, currency=currency),
            limits=limits,
            occasion=occasion,
            market=market,
        )
        return TableAnswer.of(found)

    def open_tonight(
        wines: Wines = None,
        top: Top = 3,
        only: Words = (),
        leave_out: Words = (),
        max_price: Price = None,
        occasion: Occasion = None,
        vegetarian: bool = False,
        vegan: bool = False,
        without: Words = (),
    ) -> TonightAnswer:
        """A few bottles that should be opened soon or are at their best, each with something to cook.

        `vegetarian`, `vegan` and `without` limit the dishes, and are no guide to allergens.
        """
        wanted = Filter(only, leave_out, max_price=max_price)
        found = model.tonight(
            needed(wines), top, only=wanted, occasion=occasion, vegetarian=vegetarian, vegan=vegan, without=without
        )
        return TonightAnswer.of(found)

    def plan_flight(
        dishes: list[Dish],
        wines: Wines = None,
        budget: Price = None,
        guests: Whole | None = None,
        only: Words = (),
        leave_out: Words = (),
        currency: Currency = "",
        market: MarketName = None,
    ) -> MenuAnswer:
        """One glass a course, no wine twice, of the wines with a glass_price. The budget is for all the guests."""
        courses, wanted = _courses(model, dishes), Filter(only, leave_out, currency=currency)
        flight = model.flight(courses, needed(wines), budget=budget, guests=guests, only=wanted, market=market)
        return MenuAnswer.of(flight)

    def staff_card(
        dishes: list[Dish],
        wines: Wines = None,
        house: House = (),
        only: Words = (),
        leave_out: Words = (),
        currency: Currency = "",
    ) -> StaffCardAnswer:
        """For each dish a glass, a modest bottle and a splurge from a priced list, each with a line for a waiter."""
        courses, wanted = _courses(model, dishes), Filter(only, leave_out, currency=currency)
        return StaffCardAnswer.of(model.staff_card(courses, needed(wines), house=house, only=wanted))

    def list_gaps(
        dishes: list[Dish] | None = None,
        wines: Wines = None,
        only: Words = (),
        leave_out: Words = (),
        market: MarketName = None,
    ) -> GapsAnswer:
        """The dishes that a wine list serves badly or thinly, what would mend that, and its wines that suit none.

        With no dishes, what to buy for the user's cellar: what is running out, soon past, or missing for their cooking.
        """
        courses, wanted = _courses(model, dishes) if dishes else None, Filter(only, leave_out)
        return GapsAnswer.of(model.gaps(courses, needed(wines), only=wanted, market=market))

    answers = (
        pair_dish,
        dishes_for_wine,
        explain_match,
        plan_menu,
        open_tonight,
        plan_flight,
        staff_card,
        list_gaps,
        share_bottle,
    )
    return MCPServer(
        "winegraph",
        instructions="Pairs wine with food. Verdicts are excellent, good, fair and poor; tastes are 0 to 1. "
        f"Pass a dish's doubts on to the person, above all if its match is rough. "
        f"If you know the country where they buy wine, give it as market. "
        f"If you have read a wine list, pass all of it as wines and ask once. {stock}",
        version=version("winegraph"),
        log_level="WARNING",
        tools=[_tool(answer) for answer in answers] + (_journal_tools(cellar) if isinstance(cellar, Journal) else []),
    )


def _journal_tools(journal: Journal) -> list[Tool]:
    def drink_bottle(
        label: Label,
        count: Whole = 1,
        date: Day = "",
        dish: str = "",
        note: str = "",
        rating: Annotated[StrictFloat | None, Field(description="From 1 to 5.")] = None,
        opened: Annotated[bool, Field(description="It is open, and some is left.")] = False,
    ) -> Recorded:
        """Record that the user drank a bottle of their cellar. If the label could mean several, ask them which."""
        return journal.drink(label, count, date=date, dish=dish, note=note, rating=rating, opened=opened)

    def add_bottle(
        label: Label,
        count: Whole = 1,
        price: Price = None,
        size: Annotated[Whole | None, Field(description="In millilitres.")] = None,
        location: str | None = None,
        date: Day = "",
        note: str = "",
        new: Annotated[bool, Field(description="It is not the wine of a similar label in the cellar.")] = False,
    ) -> Recorded:
        """Record bottles that the user has put in their cellar. With no cellar yet, this starts one."""
        return journal.add(label, count, price=price, size=size, location=location, date=date, note=note, new=new)

    def count_bottles(label: Label, count: Whole) -> Recorded:
        """Record how many bottles of a wine the user really has."""
        return journal.count(label, count)

    def undo_entry(id: str | None = None) -> Recorded:
        """Take back the last entry of the cellar's journal, or the one with this id."""
        return journal.undo(id)

    def cellar_history() -> HistoryAnswer:
        """What the user has drunk and added, and what was assumed of a newer export of their cellar."""
        return HistoryAnswer.of(journal)

    writers = (drink_bottle, add_bottle, count_bottles, undo_entry)
    return [*(_tool(each, read_only=False) for each in writers), _tool(cellar_history)]


def _is_name(dish: str | dict[str, Any]) -> TypeGuard[str]:
    return isinstance(dish, str) and not is_recipe(dish)


def _food(model: Model, dish: str | dict[str, Any]) -> Food:
    return model.food(dish) if _is_name(dish) else model.recipe(dish)


def _courses(model: Model, dishes: list[Dish]) -> list[str | Food]:
    return [dish if _is_name(dish) else model.recipe(dish) for dish in dishes]


def _tool(answer: Callable[..., Any], read_only: bool = True) -> Tool:
    """A tool that gives a refusal's message, and refuses the unknown arguments that the library would drop."""

    @wraps(answer)
    def with_message(**arguments: Any) -> Any:
        try:
            return answer(**arguments)
        except (WineGraphError, OSError) as error:
            raise ToolError(str(error)) from None

    hints = ToolAnnotations(read_only_hint=read_only, destructive_hint=False, open_world_hint=False)
    tool = Tool.from_function(with_message, annotations=hints)
    arguments = tool.fn_metadata.arg_model
    arguments.model_config["extra"] = "forbid"
    arguments.model_rebuild(force=True)
    tool.parameters["additionalProperties"] = False
    return tool
