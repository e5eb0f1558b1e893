"""A dinner adds up: each plan is worked out again from the file's own rows."""

import csv
import io
import json
import math
from collections import Counter
from functools import cache, partial
from itertools import product

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from lxml import html

import winegraph
from winegraph import Preferences, card
from winegraph.answers.menu import MenuAnswer
from winegraph.documents import Source
from winegraph.service import solver

WINES = ["Chablis", "Barolo", "Morgon", "Champagne", "Sauternes"]  # No two are alike.
DISHES = ["oysters", "roast lamb", "lemon tart", "roast chicken", "salmon"]

lots = st.tuples(
    st.sampled_from(WINES), st.sampled_from([375, 750, 1500]), st.none() | st.integers(10, 60), st.integers(1, 3)
)


def cellar_of(model, text):
    return model.cellar(Source("list", text.encode()))


def cheapest(rows, millilitres):
    """The least that these lots cost to fill that much, with a bottle at least. Infinite if they cannot."""
    costs = [math.inf]
    for counts in product(*(range(stock + 1) for *_, stock in rows)):
        if any(counts) and sum(n * size for n, (_, size, _, _) in zip(counts, rows, strict=True)) >= millilitres:
            costs.append(sum(n * (price or 0) for n, (_, _, price, _) in zip(counts, rows, strict=True)))
    return min(costs)


@cache
def suits(model, dish, label):
    return model.explain(dish, label).verdict != "poor"


@settings(max_examples=60, suppress_health_check=[HealthCheck.filter_too_much])
@given(
    st.lists(st.sampled_from(DISHES), min_size=1, max_size=3),
    st.lists(lots, min_size=2, max_size=7),
    st.integers(1, 3),
    st.none() | st.integers(20, 250),
    st.none() | st.integers(1, 9),
)
def test_a_plan_is_the_best_and_adds_up_from_the_files_own_rows(model, dishes, rows, most, budget, guests):
    lines = [f"{label},{size} ml,{price or ''},{stock}" for label, size, price, stock in rows]
    cellar = cellar_of(model, "\n".join(["Wine,Size,Price,Quantity", *lines]))
    usable = [row for row in rows if row[2] or not budget]
    scores = model.score(dishes, [f"Aldanno {label}" for label in WINES])

    def thirst(label, served):
        return (guests or 0) * served * (75 if label == "Sauternes" else 150 * 3 / len(dishes))

    def cost_of(plan):
        wines = Counter(plan).items()
        return sum(cheapest([row for row in usable if row[0] == label], thirst(label, n)) for label, n in wines)

    def worth(plan):
        return sum(scores[dish, WINES.index(label)] for dish, label in enumerate(plan))

    plans = [plan for plan in product(WINES, repeat=len(dishes)) if len(set(plan)) <= most]
    plans = [
        plan for plan in plans if cost_of(plan) <= (budget or 1e9) and all(map(partial(suits, model), dishes, plan))
    ]
    assume(plans)
    dinner = model.menu(dishes, bottles=most, budget=budget, guests=guests, cellar=cellar)
    plan = tuple(served.pairings[0].bottle.label for served in dinner.courses)
    assert plan in plans and dinner.proven
    assert not any(served.short or served.pairings[1:] for served in dinner.courses)
    assert worth(plan) == pytest.approx(max(map(worth, plans)), abs=1e-2)

    held, poured, volumes = Counter(), Counter(), Counter()
    for label, size, price, stock in usable:
        held[label, size, price] += stock
    for pour in dinner.pours:
        poured[pour.bottle.label, pour.bottle.size, pour.bottle.price] += pour.count
        volumes[pour.bottle.label] += pour.count * pour.bottle.size
    assert poured <= held and list(volumes) == list(dict.fromkeys(plan))
    assert all(volumes[label] >= thirst(label, n) for label, n in Counter(plan).items())
    cost = sum(count * (price or 0) for (_, _, price), count in poured.items())
    assert cost <= (budget or cost) and dinner.cost == (cost if all(price for *_, price in poured) else None)
    if guests and all(price for _, _, price, _ in usable):
        assert cost == cost_of(plan)
    table = list(csv.DictReader(io.StringIO(card.as_csv(MenuAnswer.of(dinner)))))
    assert sum(int(row["bottles"]) for row in table) == poured.total()
    assert sum(float(row["cost"] or 0) for row in table) == cost


def test_the_serving_order_follows_the_courses(run):
    answer = json.loads(run("menu", "foie gras", "roast lamb", "oysters", "--bottles", 3, "--guests", 6, "--json"))
    assert [(each["wine"]["kind"], each["count"]) for each in answer["bottles"]] == [
        ("sweet white", 1),
        ("red", 2),
        ("white", 2),
    ]
    assert answer["cost"] == sum(each["count"] * each["wine"]["price"] for each in answer["bottles"])


def test_unlike_currencies_are_totalled_apart(model):
    cellar = cellar_of(model, "Wine,Qty,Price\nBarolo,6,EUR 60\nChablis,6,SEK 300\n")
    answer = MenuAnswer.of(model.menu(["oysters", "lamb"], guests=2, cellar=cellar))
    assert (answer.cost, answer.total) == (None, "SEK 300 and €60")


def test_a_list_has_endless_stock_and_a_blank_count_has_not(model):
    listed = model.menu(["lamb"], guests=20, cellar=cellar_of(model, "Wine,Price\nBarolo,60\n"))
    assert listed.pours[0].count == 12 and "assumed enough stock" in listed.notes[-1]
    blank = cellar_of(model, "Wine,Qty\nBarolo,\nChablis,1\n")
    assert "one bottle was assumed" in model.menu(["lamb"], guests=1, cellar=blank).notes[-1]
    (lamb,) = model.menu(["lamb"], guests=4, cellar=blank).courses
    assert [pour.count for pour in lamb.pours] == [1] and lamb.short[0].millilitres == 1050


def test_every_dish_on_the_card_has_its_bottles_or_says_that_it_has_none(model):
    cellar = cellar_of(model, "Wine,Qty\nBarolo,9\n")
    answer = MenuAnswer.of(model.menu(["oysters", "chips", "lamb"], guests=4, cellar=cellar))
    parts = html.fromstring(card.as_html(answer)).iter("section", "footer")
    oysters, lamb, foot = (each.text_content() for each in parts)
    assert "Barolo" not in oysters and "Nothing on offer suits it. To buy:" in oysters
    assert "no wine of their own: chips" in foot and "2 × Barolo" in lamb


def test_a_pinned_wine_is_poured_unless_it_is_a_poor_match():
    model = winegraph.load(preferences=Preferences(pin=["Morgon"]))
    cellar = cellar_of(model, "Wine\nBarolo\nMorgon\nChablis\n")

    def poured(*dishes):
        return [pour.bottle.label for pour in model.menu(dishes, bottles=2, cellar=cellar).pours]

    assert poured("oysters", "lamb chops") == ["Chablis", "Morgon"]
    assert poured("oysters") == ["Chablis"]


def test_at_the_time_limit_there_is_still_a_plan(model, monkeypatch):
    monkeypatch.setattr(solver, "SECONDS", 0)
    dinner = model.menu(DISHES, bottles=2, guests=6, budget=90)
    assert not dinner.proven and "not proven" in dinner.notes[-1]
    assert len(dinner.pours) <= 2 and dinner.cost <= 90 and all(served.pairings for served in dinner.courses)
