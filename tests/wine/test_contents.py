"""What is in the bottle: alcohol, fitted tastes, age, and what to ask for."""

from datetime import date

import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st

import winegraph
from winegraph import clock
from winegraph.answers import BottleAnswer
from winegraph.documents import Source
from winegraph.model import parts_of
from winegraph.train.contents import known_contents
from winegraph.wine.contents import name_words, own_words


@pytest.fixture(autouse=True)
def in_2026(monkeypatch):
    monkeypatch.setattr(clock, "today", lambda: date(2026, 6, 1))


def bottles(model, text):
    return model.cellar(Source("cellar.csv", text.encode())).bottles


@pytest.mark.parametrize(
    ("label", "stated"),
    [
        ("Barolo 13.5%", 13.5),
        ("Barolo 14,5 % vol", 14.5),
        ("Barolo 2016, 14%", 14),
        ("alc. 8% Mosel Riesling", 8),
        ("100% Syrah 14.5%", 14.5),
        ("85% Syrah, 15% Merlot, 13%", 13),
        ("Chardonnay 0.0%", 0),
        ("100% Syrah", None),
        ("Syrah with 15% Merlot", None),
        ("Syrah 85%, Merlot 15%", None),
        ("Syrah (84%), Merlot (13%)", None),
        ("Barolo 20% off", None),
        ("Barolo 135%", None),
    ],
)
def test_alcohol_is_the_labels_or_else_an_estimate(tiny, label, stated):
    wine = tiny.wine(label)
    assert wine.alcohol_estimated == (stated is None)
    assert 12 < wine.alcohol < 16 if stated is None else wine.alcohol == stated


@pytest.mark.parametrize(
    ("label", "vintage"),
    [
        ("2016 Barolo", 2016),
        ("Barolo '85", 1985),
        ("Barolo (1961)", 1961),
        ("Grande Cuvée 2012 Champagne", 2012),
        ("1924 Shiraz 2019", 2019),
        ("Barolo 2010, drink 2020-2025", 2010),
        ("Colheita Port 1995, bottled 2015", 1995),
        ("Champagne Cuvée 1522", None),
        ("Champagne Cuvée 1925", None),
        ("Pauillac Grand Cru Classé 1855", None),
        ("Bin 2000 Shiraz", None),
        ("Champagne NV, 2018 base", None),
        ("Barolo $1999", None),
        ("Barolo 2000 ml", None),
        ("Barolo 2031", None),
    ],
)
def test_a_vintage_is_told_from_other_numbers(tiny, label, vintage):
    assert tiny.wine(label).vintage == vintage


def test_measured_bottles_teach_a_kind_of_wine_and_a_brand(tiny):
    """The invented shop has a Kabinett of 8.5%, and a Shiraz with 14 g/l of sugar."""
    assert tiny.wine("Mosel Riesling Kabinett").alcohol < 10
    assert tiny.wine("Jolvane Velvet Fox Shiraz").taste.sweet > tiny.wine("Quillon Shiraz").taste.sweet
    assert "corner_shop.csv" in parts_of(tiny).manifest["inputs"]["bottles"]["credit"]


def test_alcohol_fans_chilli(tiny):
    strong, weak = tiny.score(["thai curry with chili"], ["Shiraz 15%", "Shiraz 12%"])[0]
    assert strong < weak


@given(st.integers(1900, 2026), st.integers(1900, 2026))
def test_an_older_red_is_never_firmer(tiny, one, other):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(clock, "today", lambda: date(2026, 6, 1))
        old, young = (tiny.wine(f"Barolo {year}") for year in sorted([one, other]))
    assert old.taste.bitter <= young.taste.bitter and old.taste.weight <= young.taste.weight
    assert old.vintage <= old.window[0] < old.window[1] and old.kind == young.kind


def test_wines_age_at_their_own_pace(tiny):
    old, young = tiny.wine("Barolo 1985"), tiny.wine("Barolo 2021")
    assert old.taste.bitter < young.taste.bitter - 0.1
    assert "leather" in old.aromas[:3] and old.aromas != young.aromas
    assert "sediment" in old.decant and "ahead" in young.decant and not tiny.wine("Chablis 2021").decant
    assert tiny.wine("Tawny Port 1985").window is None and tiny.wine("Barolo").window is None


def test_a_files_window_outranks_the_estimate(tiny):
    rows = [
        "Barolo,2023,",
        "Barolo,2010,",
        "Côtes de Provence,2016,",
        "Côtes de Provence,2016,2030",
        "Barolo,2010,2020",
    ]
    answers = map(BottleAnswer.of, bottles(tiny, "\n".join(["Wine,Vintage,Drink by", *rows])))
    assert [(each.readiness, each.window_estimated) for each in answers] == [
        ("still young", True),
        ("", True),
        ("past its best", True),
        ("", False),
        ("past its best", False),
    ]


def test_a_column_of_alcohol_is_read_however_it_is_written(tiny):
    read = bottles(tiny, "Wine;ABV\nBarolo;13,5\nBarolo;13.5% vol\nBarolo;0.135\nBarolo;\nBarolo;0\n")
    assert [each.wine.stated_alcohol for each in read] == [13.5, 13.5, 13.5, None, None]


def test_bottles_that_read_alike_share_one_wine(tiny):
    first, second, older = bottles(tiny, "Wine\nQuorl Barolo 2016\nZembly Barolo 2016\nZembly Barolo 1996\n")
    assert first.wine is second.wine and older.wine is not second.wine


def test_a_format_1_model_reads_the_figures_and_keeps_its_tastes():
    model = winegraph.load(ROOT / "tests" / "models/format-1")
    old, young = model.wine("Barolo 1985 14%"), model.wine("Barolo 2021")
    assert (old.vintage, old.alcohol, old.window, old.taste) == (1985, 14, None, young.taste)


@pytest.mark.parametrize(
    ("label", "asked"),
    [
        ("Bordeaux Blanc", "White Bordeaux"),
        ("Sauvignon Blanc, Sancerre", "Sancerre"),
        ("Sancerre Rouge", "Red Sancerre"),
        ("Cava", "Cava"),
        ("Crémant du Jura", "Crémant du Jura"),
        ("Cabernet Sauvignon, Napa Valley", "Napa Valley Cabernet Sauvignon"),
        ("Riesling trocken, Mosel", "Dry Mosel Riesling"),
        ("Spätlese Riesling, Mosel", "Mosel Riesling Spätlese"),
        ("Riesling, Alsace", "Alsace Riesling"),
        ("Barbera d'Asti", "Barbera d'Asti"),
    ],
)
def test_what_to_ask_for(tiny, label, asked):
    assert tiny.wine(label).ask_for == asked


def test_the_catalogue_names_each_wine_once_with_some_producers(tiny):
    assert len({wine.ask_for for wine in tiny.wines}) == len(tiny.wines)
    assert len(tiny.wine("Barolo").producers) == 3


def test_a_great_wine_keeps_longer_but_only_in_its_own_place():
    contents, model = known_contents(), winegraph.load()

    def keeps(label):
        wine = model.wine(label)
        return contents.great_keeps(wine, own_words(label, name_words(wine)))

    assert keeps("Château Musar 1998") > 30 and keeps("Penfolds Grange") > 40
    assert keeps("La Grange Chinon") == keeps("Pauillac 1961") == 0


def test_an_old_vintage_port_is_ready_and_not_immortal():
    wine = winegraph.load().wine("Vintage Port 1977")
    assert wine.window[0] < 2000 and 2020 < wine.window[1] < 2060 and wine.readiness != "past its best"
