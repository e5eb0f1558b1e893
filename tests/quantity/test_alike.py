"""A quantity means the same in a table's cell, in a line of text, on a label and in a typed limit."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from winegraph.documents import Source
from winegraph.quantity.money import typed_limit

seeded = settings(derandomize=True, max_examples=60, deadline=None)

CURRENCIES = {
    "£{}": "£",
    "{} €": "€",
    "{}€": "€",
    "{} euros": "€",
    "CHF {}": "CHF",
    "Fr. {}": "CHF",
    "{} Ft": "HUF",
    "{} Kč": "CZK",
    "{} zł": "PLN",
    "{} lei": "RON",
    "{} kr": "kr",
    "NZ${}": "NZD",
    "${} AUD": "AUD",
    "KES {}": "KES",
}
SIZES = {
    "375ml": 375,
    "37.5cl": 375,
    "37,5 cl": 375,
    "0,375 l": 375,
    "1/2 l": 500,
    "½ l": 500,
    "50 CL": 500,
    "1.5L": 1500,
    "Magnum": 1500,
    "half bottle": 375,
    "½ bottle": 375,
    "(Jéroboam)": 3000,
    "3L box": 3000,
    "5 litres": 5000,
}


@pytest.fixture(scope="module")
def both(model):
    def both(heading, cell, after=""):
        """The lot of a table that has this cell, and that of a line that has it after the name."""
        table = io.StringIO()
        csv.writer(table).writerows([["Wine", heading], ["Barolo", cell]])
        line = f"Barolo {cell} {after}"
        (in_table,) = model.cellar(Source("list.csv", table.getvalue().encode())).bottles
        (in_line,) = model.cellar(Source("list.txt", line.encode())).bottles
        return in_table, in_line

    return both


@seeded
@given(
    st.integers(100, 9_999_999),
    st.booleans(),
    st.sampled_from([",.", ".,", "'.", "\u202f,"]),
    st.sampled_from(list(CURRENCIES)),
)
def test_a_price(both, cents, is_whole, marks, spelling):
    amount = cents // 100 if is_whole else cents / 100
    digits = f"{amount}" if is_whole else f"{amount:,.2f}".translate(str.maketrans(",.", marks))
    if spelling == "Fr. {}" and 1900 <= amount < 2040:  # That is rather a Cabernet Franc's vintage.
        return
    text, expected = spelling.format(digits), (amount, CURRENCIES[spelling])
    assert [(lot.price, lot.currency) for lot in both("Price", text)] == [expected] * 2
    assert typed_limit(text) == expected


@pytest.mark.parametrize(
    ("text", "price"),
    [("9500 Ft", 9500), ("1950 Ft", 1950), ("12 000 Ft", 12000), ("12 500 Ft", 12500), ("HUF 118 900", 118900)],
)
def test_a_price_is_no_part_of_the_name(both, text, price):
    assert [(lot.label, lot.price, lot.currency) for lot in both("Price", text)] == [("Barolo", price, "HUF")] * 2


@pytest.mark.parametrize(
    ("figures", "glass", "bottle"),
    [("2021, 42,50 €", None, 42.5), ("2021, 1950 Ft, 9500 Ft", 1950, 9500), ("2019 2500 Ft / 12 500 Ft", 2500, 12500)],
)
def test_typed_lines_with_no_header(model, figures, glass, bottle):
    text = "".join(f"{name}, {figures}\n" for name in ("Fèvre Chablis", "Vacheron Sancerre", "Vietti Barolo"))
    lots = model.cellar(Source("list.txt", text.encode())).bottles
    assert [(lot.glass_price, lot.price) for lot in lots] == [(glass, bottle)] * 3


@pytest.mark.parametrize(("text", "size"), SIZES.items())
def test_a_size(both, text, size):
    assert [lot.size for lot in both("Size", text, "£40")] == [size] * 2


@seeded
@given(st.integers(30, 300), st.sampled_from(["{ml}ml", "{ml} ml", "{cl}cl", "{cl} CL", "{litres} l", "{litres}L"]))
def test_a_volume(both, centilitres, spelling):
    text = spelling.format(ml=centilitres * 10, cl=centilitres, litres=f"{centilitres / 100:g}")
    assert [lot.size for lot in both("Size", text, "£40")] == [centilitres * 10] * 2


@seeded
@given(st.integers(1900, 2024), st.sampled_from(["{}", "({})", "{}er"]))
def test_a_year(model, both, year, spelling):
    text = spelling.format(year)
    assert [lot.wine.vintage for lot in both("Vintage", text, "£40")] == [year] * 2
    assert model.wine(f"Barolo {text}").vintage == year


@seeded
@given(st.integers(55, 220), st.sampled_from(".,"), st.sampled_from(["{}%", "{} %", "{}% vol", "{}% ABV", "{}°"]))
def test_a_strength(model, both, tenths, mark, spelling):
    text = spelling.format(f"{tenths // 10}{mark}{tenths % 10}")
    assert [lot.wine.alcohol for lot in both("ABV", text, "£40")] == [tenths / 10] * 2
    assert model.wine(f"Barolo {text}").alcohol == tenths / 10


@pytest.mark.parametrize(("prices", "glass"), [("£12 / £40", 12), ("£24 / £40", 24), ("£25 / £40", None)])
def test_a_lower_price_is_a_glasss_only_up_to_three_fifths_of_the_bottles(both, prices, glass):
    assert [(lot.price, lot.glass_price) for lot in both("Price", prices)] == [(40, glass)] * 2
