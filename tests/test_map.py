"""The map through the API, and what `serve` says of itself."""

import asyncio
from ipaddress import ip_address

import httpx
import pytest
import segno

from winegraph.graph import Graph, spoken
from winegraph.web import create_app, phone
from winegraph.web.server import greeting


@pytest.fixture(scope="module")
def ask(model):
    """The responses to some GET requests, each a path and a query, from an app in this process."""
    transport = httpx.ASGITransport(create_app(model))

    async def each(requests):
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return [await client.get(path, params=query) for path, query in requests]

    return lambda *requests: asyncio.run(each(requests))


def test_every_node_opens_itself(ask, model, monkeypatch):
    # Finding neighbours takes most of the time, and has no part in which node opens.
    monkeypatch.setattr(Graph, "nearest", lambda *_: [])
    monkeypatch.setattr("winegraph.web.map.Map._dish", lambda *_: None)
    whole = ask(("/api/map", {}))[0].json()
    nodes = list(zip(whole["names"], whole["kinds"], strict=True))
    assert len(set(nodes)) == len(model.graph.names)
    requests = [("/api/map/node", {"name": spoken(name), "kind": kind}) for name, kind in nodes]
    answers = [each.json() for each in ask(*requests)]
    assert [(answer["name"], answer["kind"]) for answer in answers] == nodes


@pytest.mark.parametrize(
    ("food", "dish"),
    [("goat_cheese", "goat cheese"), ("iodized_salt", "salt"), ("wooden_stick", None), ("cherry_heering", "cherry")],
)
def test_a_food_is_paired_as_itself_or_as_one_like_it_or_not_at_all(ask, food, dish):
    found = ask(("/api/map/node", {"name": food}))[0].json()["dish"]
    assert found == dish
    if found:
        assert ask(("/api/pair", {"dish": found}))[0].is_success


@pytest.mark.parametrize(
    ("text", "kind"),
    [("san marzano tomato", "ingredient"), ("corn kernel", "ingredient"), ("merlot", "wine"), ("Chablis", "wine")],
)
def test_a_food_that_only_shares_a_word_with_a_wine_stays_a_food(model, text, kind):
    assert model.graph.kind(model.node(text)) == kind


def test_an_unknown_path_gets_a_page_unless_it_is_the_apis(ask):
    for response in ask(("/menu", {}), ("/static/none.js", {}), ("/apiary/bees", {})):
        assert response.status_code == 404 and "<h1>No such page</h1>" in response.text
    for response in ask(("/api/none", {}), ("/api", {})):
        assert response.status_code == 404 and response.json()["message"]


def greet(monkeypatch, host, *own):
    """What `serve` would print on a machine with these addresses. Nothing listens."""
    monkeypatch.setattr(phone, "own_addresses", lambda: [ip_address(each) for each in own])
    return greeting(host, ip_address(host), 8000)


def test_a_phone_is_given_the_likeliest_address_and_its_code(monkeypatch):
    here, phones, *code, others = greet(monkeypatch, "0.0.0.0", "127.0.0.1", "172.17.0.1", "fd00::5", "192.168.1.5")
    assert "http://localhost:8000" in here and "http://192.168.1.5:8000" in phones
    assert others.endswith("try http://172.17.0.1:8000")
    upper_halves = [[block in " ▄" for block in line] for line in code]
    modules = [[bool(dark) for dark in row] for row in segno.make_qr("http://192.168.1.5:8000").matrix_iter()]
    assert upper_halves == modules[::2]


@pytest.mark.parametrize(
    ("host", "own", "said"),
    [
        ("10.0.0.7", ["192.168.1.5", "10.0.0.7"], "open http://10.0.0.7:8000 "),
        ("::", ["::1", "fe80::1", "192.168.1.5", "fd00::5"], "open http://[fd00::5]:8000 "),
        ("0.0.0.0", ["127.0.0.1", "169.254.3.4"], "on no network"),
    ],
)
def test_only_an_address_that_a_phone_can_reach_is_offered(monkeypatch, host, own, said):
    assert said in greet(monkeypatch, host, *own)[1]


def test_the_loopback_invites_no_phone(monkeypatch):
    assert greet(monkeypatch, "127.0.0.1", "192.168.1.5") == ["WineGraph is at http://127.0.0.1:8000. Ctrl+C stops it."]


def test_the_machines_own_addresses_are_listed():
    assert ip_address("127.0.0.1") in phone.own_addresses()
