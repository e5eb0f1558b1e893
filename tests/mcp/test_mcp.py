import asyncio
import json
import os
import sys

from conftest import ROOT, nearly
from mcp import Client, StdioServerParameters

JOURNAL_TOOLS = {"drink_bottle", "add_bottle", "count_bottles", "undo_entry", "cellar_history"}


def test_an_assistant_gets_the_command_lines_answers(run, tmp_path):
    (cellar := tmp_path / "cellar.csv").write_text(
        "Wine,Price,Glass,Stock\nChablis,GBP 28,GBP 7,6\nBarolo,GBP 70,GBP 15,6\nTawny Port,GBP 30,,6\n"
    )
    stew, fish = (ROOT / "examples" / name for name in ("stew.txt", "mealie.json"))
    calls = [
        ("pair_dish", {"dish": "steak"}, ["pair", "steak", "--from", cellar]),
        ("pair_dish", {"dish": stew.read_text()}, ["pair", "--recipe", stew, "--from", cellar]),
        ("pair_dish", {"dish": json.loads(fish.read_text())}, ["pair", "--recipe", fish, "--from", cellar]),
        ("pair_dish", {"dish": "cod", "any_wine": True, "only": ["Spain"]}, ["pair", "cod", "--only", "Spain"]),
        (
            "pair_dish",
            {"dish": "steak", "min_price": "£29", "max_price": 50, "currency": "GBP"},
            ["pair", "steak", "--from", cellar, "--min-price=£29", "--max-price=50", "--currency=GBP"],
        ),
        (
            "plan_menu",
            {"dishes": ["lamb"], "max_price": 29, "budget": "£100", "method": "graph"},
            ["menu", "lamb", "--max-price=29", "--budget=£100", "--method=graph", "--from", cellar],
        ),
        ("dishes_for_wine", {"wine": "Barolo", "top": 2}, ["dishes", "Barolo", "--top", 2]),
        ("explain_match", {"dish": "oysters", "wine": "Barolo"}, ["pair", "oysters", "--explain", "Barolo"]),
        (
            "plan_menu",
            {"dishes": ["cod", "lamb"], "guests": 4},
            ["menu", "cod", "lamb", "--guests=4", "--from", cellar],
        ),
        (
            "plan_menu",
            {"dishes": ["lamb"], "guests": 4, "limits": ["1: no red"], "occasion": "special"},
            ["menu", "lamb", "--guests=4", "--guest=1: no red", "--occasion=special", "--from", cellar],
        ),
        ("open_tonight", {"top": 2}, ["tonight", "-n2", "--from", cellar]),
        ("share_bottle", {"dishes": ["cod", "2 x lamb"]}, ["table", "cod", "2 x lamb", "--from", cellar]),
        ("plan_flight", {"dishes": ["cod", "lamb"]}, ["flight", "cod", "lamb", "--from", cellar]),
        ("staff_card", {"dishes": ["cod"], "house": ["Barolo"]}, ["card", "cod", "--house=Barolo", "--from", cellar]),
        ("list_gaps", {"dishes": ["lemon tart"]}, ["gaps", "lemon tart", "--from", cellar]),
    ]

    async def talk():
        arguments = ["-m", "winegraph", "mcp", "--from", str(cellar)]
        async with Client(
            StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        ) as client:
            tools = (await client.list_tools()).tools
            assert {tool.name for tool in tools} == {name for name, _, _ in calls} | JOURNAL_TOOLS
            assert all(tool.description and tool.output_schema for tool in tools)
            assert all(tool.input_schema["additionalProperties"] is False for tool in tools)
            for name, given, _ in calls:
                refusal = await client.call_tool(name, given | {"colour": "red"})
                assert refusal.is_error and "colour" in refusal.content[0].text
            for name in ("top", "bottles", "guests", "budget"):
                refusal = await client.call_tool("plan_menu", {"dishes": ["cod"], name: True})
                assert refusal.is_error and name in refusal.content[0].text
            refusal = await client.call_tool("pair_dish", {"dish": "laptop"})
            assert refusal.is_error and "Nearest known names" in refusal.content[0].text
            choosing = {tool.name for tool in tools if "wines" in tool.input_schema["properties"]}
            assert {tool.name for tool in tools} - choosing == {"dishes_for_wine", "explain_match", *JOURNAL_TOOLS}
            wines = ["Sancerre", {"label": "Rioja", "price": "£20"}]
            own = (await client.call_tool("pair_dish", {"dish": "lamb", "wines": wines})).structured_content
            assert [each["bottle"]["prices"] for each in own["pairings"]] == ["£20", ""]
            return [(await client.call_tool(name, given)).structured_content for name, given, _ in calls]

    assert asyncio.run(talk()) == [nearly(run(*command, "--json")) for _, _, command in calls]


def test_a_cellar_that_cannot_be_read_stops_it_at_once(run):
    assert "missing.csv" in run("mcp", "--from", "missing.csv", fails=True)
