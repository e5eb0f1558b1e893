"""The MCP server: the model as tools for an assistant."""

from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from typing import Annotated, Any, Literal

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from winegraph.answers import DishesAnswer, MenuAnswer, PairAnswer
from winegraph.errors import WineGraphError
from winegraph.lists.lots import Cellar
from winegraph.model import Model
from winegraph.pairing import Filter
from winegraph.pairing.recommend import Recommendation

Dish = Annotated[str, Field(description="In English, as on a menu: 'seared scallops, brown butter', or 'a + b'.")]
Label = Annotated[str, Field(description="A grape, an appellation or a whole label: '2016 Vietti Barolo'.")]
Words = Annotated[
    tuple[str, ...], Field(description="Colours, styles (sparkling, still, dry, sweet), grapes, places or countries.")
]
Top = Annotated[int, Field(ge=1, le=50)]
Price = Annotated[float | None, Field(description="In the cellar's own prices, or else in US dollars.")]
AnyWine = Annotated[bool, Field(description="Look beyond the cellar, for a wine to buy.")]
Method = Literal["sommelier", "rules", "graph"] | None


def create_server(model: Model, cellar: Cellar | None = None) -> MCPServer:
    """No tool takes a path or an address: the only file that is read is the cellar named at start-up."""
    stock = f"Wines come from the user's own. {cellar.summary}" if cellar else "The user has named no cellar."
    server = MCPServer(
        "winegraph",
        instructions=f"Pairs wine with food. Verdicts are excellent, good, fair and poor; tastes are 0 to 1. {stock}",
        version=version("winegraph"),
        log_level="WARNING",
    )

    def tool(answer: Callable[..., Any]) -> None:
        @server.tool(annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))
        @wraps(answer)
        def with_message(**arguments: Any) -> Any:
            try:
                return answer(**arguments)
            except WineGraphError as error:
                raise ToolError(str(error)) from None

    @tool
    def pair_dish(
        dish: Dish,
        top: Top = 5,
        only: Words = (),
        leave_out: Words = (),
        max_price: Price = None,
        by_the_glass: bool = False,
        any_wine: AnyWine = False,
        method: Method = None,
    ) -> PairAnswer:
        """The best wines for a dish, each with a verdict and reasons."""
        food, source = model.food(dish), None if any_wine else cellar
        wanted = Filter(only, leave_out, max_price=max_price, by_the_glass=by_the_glass)
        return PairAnswer.of(model.recommend(food, top, method, cellar=source, only=wanted))

    @tool
    def dishes_for_wine(wine: Label, top: Top = 10, vegetarian: bool = False) -> DishesAnswer:
        """The best dishes for a wine, each with a verdict and reasons."""
        bottle = model.wine(wine)
        return DishesAnswer.of(bottle, model.dishes(bottle, top, vegetarian=vegetarian))

    @tool
    def explain_match(dish: Dish, wine: Label, method: Method = None) -> PairAnswer:
        """Why any wine suits a dish, or does not."""
        food = model.food(dish)
        return PairAnswer.of(Recommendation(food, (model.explain(food, wine, method),)))

    @tool
    def plan_menu(
        dishes: list[Dish],
        top: Top = 3,
        bottles: Annotated[int | None, Field(description="The most different wines to open.")] = None,
        budget: Price = None,
        guests: int | None = None,
        only: Words = (),
        leave_out: Words = (),
        any_wine: AnyWine = False,
    ) -> MenuAnswer:
        """Wines for each dish of a menu. With bottles, budget or guests: the best bottles for one dinner, in order."""
        source, wanted = None if any_wine else cellar, Filter(only, leave_out)
        menu = model.menu(dishes, top, bottles=bottles, budget=budget, guests=guests, cellar=source, only=wanted)
        return MenuAnswer.of(menu)

    return server
