"""Huge numbers and deep nesting, in each place of the API, the MCP server and Python that takes a number or a tree."""

import asyncio
import json

import httpx
import pytest
from mcp import Client

from winegraph import Filter, Guests, WineGraphError
from winegraph.arguments import LARGEST
from winegraph.documents import Source
from winegraph.mcp import create_server

HERE = "<here>"
WINE = {"label": "Barolo", "price": 50, "glass_price": 10, "quantity": 3, "size": 750}
WINES = [WINE, WINE | {"label": "Chablis"}]
MEAL = {"dishes": ["lamb", "cod"], "wines": WINES}
DINNER = MEAL | {"guests": 2, "budget": 500}
RECIPE = {"name": "Stew", "ingredients": [{"food": "beef", "quantity": 1, "unit": "kg"}, "2 leeks"], "more": 1}
PRICES = {"min_price": 1, "max_price": 100}

QUESTIONS = [
    ("pair", "pair_dish", {"dish": "lamb", "wines": WINES, "top": 2, **PRICES}),
    ("pair", None, {"recipe": RECIPE}),
    (None, "pair_dish", {"dish": RECIPE}),
    (None, "dishes_for_wine", {"wine": "Barolo", "top": 2}),
    ("cellar", None, {"wines": WINES}),
    ("menu", "plan_menu", DINNER | {"bottles": 2, "top": 2, **PRICES}),
    ("menu.csv", None, DINNER),
    ("menu.html", None, DINNER),
    ("table", "share_bottle", DINNER),
    ("flight", "plan_flight", DINNER),
    ("tonight", "open_tonight", {"wines": WINES, "top": 2, "max_price": 100}),
    ("card", "staff_card", MEAL),
    ("gaps", "list_gaps", MEAL),
]
NUMBERS = [LARGEST, 2**63, 10**400, -(10**400), 1e308, 5e-324, "9" * 30]


def nested(depth, wrap):
    value = 1
    for _ in range(depth):
        value = wrap(value)
    return value


def variants(value, odd):
    """Copies of a question, in each of which one number has given way to `odd`. Of a list, only the first member's."""
    if isinstance(value, dict):
        for key, member in value.items():
            yield from (value | {key: each} for each in variants(member, odd))
    elif isinstance(value, list):
        yield from ([each, *value[1:]] for each in variants(value[0], odd))
    elif isinstance(value, int | float):
        yield odd


def not_json(constant):
    raise AssertionError(f"{constant} is not JSON.")


@pytest.mark.parametrize(("route", "question"), [(route, question) for route, _, question in QUESTIONS if route])
def test_the_api_answers_or_refuses(server, route, question):
    deep = ['{"a":' * depth + "1" + "}" * depth for depth in (900, 100_000)]
    with httpx.Client(base_url=f"{server}/api", trust_env=False, timeout=60) as api:
        for odd in (*map(json.dumps, NUMBERS), "9" * 5000, "1e999", "NaN", *deep):
            for asked in variants(question, HERE):
                body = json.dumps(asked).replace(f'"{HERE}"', odd)
                reply = api.post(route, content=body, headers={"content-type": "application/json"})
                assert reply.status_code < 500, (asked, odd[:20])
                if "." not in route:
                    reply.json(parse_constant=not_json)
        assert api.post(route, json=question).is_success


@pytest.mark.parametrize(
    "address",
    ["pair?dish=cod&top", "pair?dish=cod&max_price", "dishes?wine=Port&top", "similar?name=cod&top"],
)
def test_a_huge_number_in_an_address_is_refused(server, address):
    for digits in (30, 400, 5000):
        assert httpx.get(f"{server}/api/{address}={'9' * digits}", trust_env=False).is_client_error


def test_an_assistant_gets_an_answer_or_a_reason(model):
    async def ask():
        async with Client(create_server(model)) as client:
            for _, tool, question in (each for each in QUESTIONS if each[1]):
                assert not (await client.call_tool(tool, question)).is_error
                for odd in (*NUMBERS, nested(50, lambda value: [value])):
                    for asked in variants(question, odd):
                        reply = await client.call_tool(tool, asked)
                        # A crash is reported by the tool's name alone.
                        assert not reply.content[0].text.endswith(f"tool {tool}"), asked

    asyncio.run(ask())


def in_python(model):
    def dinner(wines, **options):
        return model.menu(["lamb", "cod"], cellar=model.cellar(wines), **options)

    return {
        "dinner": (dinner, {"wines": WINES, "top": 2, "bottles": 2, "guests": 2}),
        "budget": (dinner, {"wines": [{"label": "Barolo", "price": "50"}], "budget": 500}),
        "prices": (lambda **limits: model.pair("cod", only=Filter(**limits)), PRICES),
        "pair": (lambda top: model.pair("cod", top), {"top": 2}),
        "dishes": (lambda top: model.dishes("Port", top), {"top": 2}),
        "tonight": (lambda top: model.tonight(model.cellar(WINES), top), {"top": 2}),
        "guests": (lambda count: Guests(count, ["red"]), {"count": 2}),
        "taste": (lambda **taste: model.food("cod", taste=taste), {"salt": 1}),
        "recipe": (lambda **recipe: model.pair(model.recipe(recipe)), RECIPE),
        "columns": (lambda **columns: model.cellar(Source("list", b"Wine,Price\nBarolo,5"), columns), {"price": 2}),
    }


@pytest.mark.parametrize("name", in_python(None))
def test_python_answers_or_refuses_briefly(model, name):
    call, arguments = in_python(model)[name]
    assert call(**arguments)
    deep = nested(5000, lambda value: [value]), nested(5000, lambda value: {"name": value})
    for odd in (*NUMBERS, 10**5000, -(10**5000), float("inf"), float("nan"), *deep):
        for asked in variants(arguments, odd):
            try:
                call(**asked)
            except WineGraphError as error:
                assert len(str(error)) < 300
