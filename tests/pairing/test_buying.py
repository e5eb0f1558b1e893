"""Choosing from a market's shops. The tiny model's are in tiny_data.SHOPS and ON_SALE."""

import asyncio
import csv
import io
import json

import pytest
from conftest import ROOT
from fastapi.testclient import TestClient
from mcp import Client

import winegraph
from winegraph import BadInput, Filter, Preferences
from winegraph.answers import WineAnswer
from winegraph.answers.menu import MenuAnswer
from winegraph.answers.staff_card import StaffCardAnswer
from winegraph.card import as_csv, as_html
from winegraph.mcp import create_server
from winegraph.web import create_app

BRITAIN = "Wines and prices are those of shops in the United Kingdom, as of 2025."


def wines(pairings):
    return [each.wine for each in pairings]


def is_offered(name, pairings):
    return any(name in wine.name for wine in wines(pairings))


def test_a_bare_limit_is_in_the_markets_currency_and_is_kept(tiny):
    found = tiny.recommend("steak", 20, market="GB", only=Filter(max_price=9))
    assert {wine.currency for wine in wines(found.pairings)} == {"£"}
    assert all(wine.price <= wine.price_range[1] <= 9 for wine in wines(found.pairings))
    assert BRITAIN in found.notes
    assert not is_offered("Barolo", found.pairings)
    assert is_offered("Barolo", tiny.pair("steak", 20, market="GB"))


def test_each_market_has_its_own_shelves_and_prices(tiny):
    assert is_offered("Dornfelder", tiny.pair("steak", 30, market="Germany"))
    assert not is_offered("Dornfelder", tiny.pair("steak", 30, market="uk"))
    british, spanish = (tiny.wine("Chablis", market=code) for code in ("GB", "ES"))
    assert (british.currency, spanish.currency) == ("£", "€")
    assert british.price > 1.5 * spanish.price


def test_a_limit_implies_its_market(tiny):
    named = wines(tiny.pair("steak", market="GB", only=Filter(max_price=9)))
    assert wines(tiny.pair("steak", only=Filter(max_price="£9"))) == named
    assert wines(tiny.pair("steak under £9")) == named
    assert {wine.price_year for wine in wines(tiny.pair("steak under $30"))} == {None}


def test_borrowing_is_said(tiny):
    assert any("No country was named" in note for note in tiny.recommend("steak under €6").notes)
    assert any("Portugal" in note and "borrow" in note for note in tiny.recommend("steak", market="PT").notes)
    assert "borrow" in tiny.wine("Chablis", market="PT").price_note


@pytest.mark.parametrize(
    ("dish", "market", "message"),
    [
        ("steak under €6", "GB", "are in £, which cannot be compared with €"),
        ("steak under $6", "GB", r"cannot be compared with \$"),
        ("steak under 1", "GB", "seldom have a wine .* up to £1"),
        ("steak", "Narnia", "no market called"),
        ("steak", 44, "market"),
    ],
)
def test_what_a_market_cannot_meet_is_refused(tiny, dish, market, message):
    with pytest.raises(BadInput, match=message):
        tiny.pair(dish, market=market)


def test_a_kind_that_is_not_stocked_is_offered_only_without_a_limit(tiny):
    found = tiny.recommend("steak", market="GB", only=Filter(["Pinot Noir"]))
    assert {(wine.grape, wine.currency) for wine in wines(found.pairings)} == {("Pinot Noir", "£")}
    assert any("hard to find" in note for note in found.notes)
    with pytest.raises(BadInput, match="seldom"):
        tiny.pair("steak", market="GB", only=Filter(["Pinot Noir"], max_price=500))


def test_a_better_wine_that_costs_more_is_named(tiny):
    found = tiny.recommend("chocolate cake", market="GB", only=Filter(max_price=9))
    assert "Port" in found.best_match.wine.ask_for
    assert "costs more: about £12" in found.best_match.note
    assert found.best_match.note in found.notes
    assert tiny.recommend("chocolate cake", market="GB").best_match is None
    menu = MenuAnswer.of(tiny.menu(["chocolate cake under £9"]))
    assert menu.courses[0].note == found.best_match.note


def test_the_setting_is_the_market_unless_one_is_named(tiny_folder):
    model = winegraph.load(tiny_folder, Preferences(market="DE"))
    assert model.pair("steak")[0].wine.currency == "€"
    assert model.pair("steak", market="GB")[0].wine.currency == "£"


def test_a_dinner_keeps_to_its_budget_and_to_each_dishs_limit(tiny):
    dinner = tiny.menu(["steak", "oysters under £7"], guests=4, budget="£30")
    assert list(dinner.totals) == ["£"]
    assert dinner.cost <= 30
    assert all(pour.wine.price_range[1] <= 10 for pour in dinner.pours)
    assert dinner.courses[1].pairings[0].wine.price_range[1] <= 7
    answer = MenuAnswer.of(dinner)
    assert answer.bottles[0].prices in as_html(answer)
    assert all(
        row["currency"] == "£" and "2025" in row["prices"] for row in csv.DictReader(io.StringIO(as_csv(answer)))
    )


def test_a_file_keeps_its_prices_and_advice_comes_from_the_market(tiny):
    cellar = tiny.cellar([("Chablis", "€20")])
    found = tiny.recommend("chocolate cake", cellar=cellar, market="GB", only=Filter(max_price="€25"))
    assert (found.pairings[0].bottle.price, found.pairings[0].bottle.currency) == (20, "€")
    assert found.buy.currency == "£"
    assert BRITAIN in found.notes
    assert tiny.gaps(["chocolate cake"], cellar, market="GB").remedies[0].wine.currency == "£"
    assert tiny.recommend("chocolate cake", cellar=cellar, only=Filter(max_price=25)).buy.currency == "€"
    assert tiny.recommend("chocolate cake", cellar=cellar).buy.currency == "$"


def test_an_older_model_answers_as_before_and_says_why():
    old = winegraph.load(ROOT / "tests" / "models" / "format-2")
    found = old.recommend("steak", market="GB")
    assert wines(found.pairings) == wines(old.pair("steak"))
    assert "knows no markets" in found.notes[0]
    with pytest.raises(BadInput, match="knows no markets"):
        old.pair("steak under £9")


def test_the_command_the_api_and_an_assistant_agree(tiny, tiny_folder, run):
    async def by_assistant():
        async with Client(create_server(tiny)) as client:
            return await client.call_tool("pair_dish", {"dish": "steak", "max_price": 9, "market": "GB"})

    answer = json.loads(run("pair", "steak", "--max-price=9", "--market=UK", "--json", "--model", tiny_folder))
    assert answer["pairings"][0]["wine"]["prices"].endswith(" in 2025")
    assert asyncio.run(by_assistant()).structured_content == answer
    api = TestClient(create_app(tiny), base_url="http://localhost/api/")
    assert api.get("pair?dish=steak&max_price=9&market=GB").json() == answer
    assert api.get("profile?name=Chablis&market=GB").json()["currency"] == "£"
    near = api.get("similar?name=Barolo&kind=wine&top=50&market=GB").json()["nearest"]["wine"]
    stocked = {wine.name for wine in wines(tiny.pair("steak", 50, market="GB"))}
    assert set() < {each["name"] for each in near} <= stocked


def test_a_bottles_own_price_or_none_is_shown(tiny):
    wine = tiny.wine("Barolo")
    assert WineAnswer.of(wine).prices == f"about ${wine.price:g}"
    own = wine.changed(price_of="bottle", price=90, price_range=(55, 150))
    assert WineAnswer.of(own).prices == "roughly $90 ($55 to $150)"
    assert WineAnswer.of(wine.changed(price_of="")).prices == ""


def test_a_bottles_window_is_on_the_cards(tiny):
    cellar = tiny.cellar([("Barolo 2016", "£40")])
    dinner = MenuAnswer.of(tiny.menu(["steak"], guests=2, cellar=cellar))
    staff = StaffCardAnswer.of(tiny.staff_card(["steak"], cellar))
    assert "Estimated to be at its best" in as_html(dinner)
    assert "~{}–{}".format(*cellar.bottles[0].window) in as_html(staff)
    for card in (dinner, staff):
        assert "Estimated to be at its best" in as_csv(card)


def test_a_limit_in_rand_implies_its_market(model):
    assert {(each.wine.currency, each.wine.price <= 100) for each in model.pair("steak under R100")} == {("ZAR", True)}


def test_a_cheap_bottle_that_is_called_champagne_is_none(model):
    assert all("Champagne" not in each.wine.name for each in model.pair("oysters under R$50"))
