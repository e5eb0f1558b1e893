"""What a named bottle is worth, and when to drink it. The tiny model's critics and prices are invented."""

from datetime import date

import pytest
from conftest import ROOT

import winegraph
from winegraph import clock
from winegraph.documents import Source

MAKERS = "Quorl Zembly Vrask Plonth Drubb Skorn Thrupp Gwemb".split()


@pytest.fixture(autouse=True)
def in_2026(monkeypatch):
    monkeypatch.setattr(clock, "today", lambda: date(2026, 6, 1))


def lots(model, *rows, header="Wine,Price,Quantity"):
    return model.cellar(Source("cellar.csv", "\n".join([header, *rows]).encode())).bottles


def test_a_named_bottle_has_its_own_price_or_none(tiny):
    kind, great, unknown = map(tiny.wine, ["Barolo 2016", "Giacomo Conterno Monfortino Barolo", "Zembly Barolo"])
    assert (kind.price_of, kind.price) == ("kind", tiny.wine("Barolo").price)
    assert great.price_of == "bottle" and 4 * kind.price < great.price_range[0] < great.price < great.price_range[1]
    assert (unknown.price_of, unknown.price_range) == ("", None)
    assert 0 < kind.standing < great.standing <= 1
    assert tiny.wine("Romanée-Conti").price > 1000


def test_the_catalogue_has_standings_in_any_model(tiny):
    for model in (tiny, winegraph.load(ROOT / "tests/models/format-2")):
        by_price = sorted(model.wines, key=lambda wine: wine.price)
        assert by_price[0].standing < by_price[-1].standing


def test_a_window_follows_the_critics_and_the_vintage(tiny):
    poor, usual, great = (tiny.wine(f"Barolo {year}") for year in (2014, 2015, 2016))
    assert [each.vintage_quality for each in (poor, usual, great)] == ["poor", "average", "excellent"]
    assert poor.window[1] - 2014 < usual.window[1] - 2015 < great.window[1] - 2016
    assert usual.window == pytest.approx((2022, 2040), abs=2)
    assert "2014 was a poor year" in poor.note and f"as late as {poor.closes[1]}" in poor.note


def test_a_great_red_is_not_ready_for_years(model):
    for label in ("Château Latour 2020", "Penfolds Grange 2020", "Vega Sicilia Único 2020"):
        assert 2029 <= model.wine(label).window[0] <= 2034
    assert model.wine("Côtes du Rhône 2020").window[0] <= 2022


@pytest.mark.parametrize("label", ["Barolo 2021", "Chablis 2016"])
def test_nothing_is_said_of_a_year_that_no_chart_covers(tiny, label):
    wine = tiny.wine(label)
    assert wine.vintage_quality == "" and "charts" not in wine.note and wine.note


def test_past_its_best_waits_for_the_end_of_the_spread(tiny, monkeypatch):
    wine = tiny.wine("Barolo 2010")
    assert wine.closes[0] < wine.window[1] < wine.closes[1]
    for year, readiness, code in [(0, "drink soon", "just past"), (1, "past its best", "long past")]:
        monkeypatch.setattr(clock, "today", lambda year=year: date(wine.closes[1] + year, 6, 1))
        (opening,) = tiny.tonight(tiny.cellar(["Barolo 2010"])).openings
        assert (opening.bottle.readiness, opening.bottle.wine.readiness, opening.code) == (readiness, readiness, code)


def test_a_files_window_rules_and_has_no_spread(tiny):
    (lot,) = lots(tiny, "Barolo 2016,2025", header="Wine,Drink by")
    assert lot.readiness == "past its best" and "Estimated" not in lot.note and "excellent" in lot.note


def test_a_files_price_moves_the_standing_by_its_currency_and_size(tiny):
    rows = ["£9,750", "£220,750", "220 SEK,750", "£440,1500"]
    read = lots(tiny, *(f"Zembly Shiraz 2017,{row},1" for row in rows), header="Wine,Price,Size,Quantity")
    cheap, dear, in_kronor, magnum = (lot.wine for lot in read)
    assert cheap.standing < in_kronor.standing < dear.standing == magnum.standing
    assert cheap.window[1] < dear.window[1]


@pytest.mark.parametrize("price", ["£{}", "{}00"])
def test_a_mark_up_or_an_unnamed_currency_makes_no_wine_grand(tiny, price):
    usual = tiny.wine("Zembly Barolo 2016")
    labels = [f"{maker} Barolo {year}" for maker in MAKERS for year in (2015, 2016, 2017)]
    listed = tiny.cellar([(label, price.format(3 * usual.price)) for label in labels]).bottles
    assert listed[0].wine.standing == pytest.approx(usual.standing, abs=0.05)


def test_a_special_occasion_does_not_open_a_treasure_that_is_too_young(tiny):
    rows = ["Quorl Barolo,£300,2030,2050", "Zembly Barolo,£30,2020,2040", "Chablis,£30,,", "Champagne,£30,,"]
    cellar = tiny.cellar(Source("c.csv", "\n".join(["Wine,Price,Drink from,Drink by", *rows]).encode()))
    assert tiny.pair("beef", 1, cellar=cellar, occasion="special")[0].bottle.label == "Zembly Barolo"


def test_a_great_wine_is_a_treasure_whatever_was_paid_for_it(tiny):
    labels = ["Zembly Barolo", "Giacomo Conterno Monfortino Barolo", "Chablis", "Champagne"]
    cellar = tiny.cellar([(label, "£40") for label in labels])
    for occasion, first in [("everyday", labels[0]), ("special", labels[1])]:
        assert tiny.pair("beef", 1, cellar=cellar, occasion=occasion)[0].bottle.label == first


def test_an_older_model_answers_as_before():
    model = winegraph.load(ROOT / "tests/models/format-2")
    wine = model.wine("Zembly Barolo 2016")
    assert (wine.price, wine.closes, wine.window[1]) == (model.wine("Barolo").price, None, 2016 + wine.keeps)
