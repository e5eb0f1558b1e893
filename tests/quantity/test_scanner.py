"""The quantities that a text holds, and what they are worth."""

import pytest

from winegraph import BadInput
from winegraph.quantity.money import currency_named, typed_limit
from winegraph.quantity.numbers import number
from winegraph.quantity.scanner import scan
from winegraph.quantity.strength import alcohol_in
from winegraph.quantity.years import vintage_in


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Rioja 2019 13.5% 75cl £20", [("vintage", 2019), ("strength", 13.5), ("size", 750), ("price", 20)]),
        ("180 (6x75cl)", [("price", 180), ("case", 6), ("size", 750)]),
        ("caja de 5 litros", [("box", 0), ("size", 5000)]),
        ("2019 € 36", [("vintage", 2019), ("price", 36)]),
        ("2019 L'Ermita", [("vintage", 2019)]),
        ("Cab Fr. 2019", [("vintage", 2019)]),
        ("2019 Ft. Ross", [("vintage", 2019)]),
        ("2021 MURGIA", [("vintage", 2021)]),
        ("Silvaner 2019 Franken", [("vintage", 2019)]),
        ("grown at 2000 ft", [("number", 2000)]),
        ("was £30 now £24 +£3", [("aside", 0), ("price", 24), ("aside", 0)]),
        ("92 points, 2021-03-04", [("other", 0), ("other", 0)]),
        ("Brut NV POA", [("vintage", 0), ("blank", 0)]),
    ],
)
def test_each_quantity_has_a_kind_a_value_and_a_place(text, found):
    assert [(each.kind, each.value) for each in scan(text)] == found
    assert all(text[each.start : each.end] == each.text for each in scan(text))


@pytest.mark.parametrize("text", ["Rioja DOP 25", "Sterling 25", "RED 25", "25 pounds of grapes"])
def test_a_word_that_is_also_a_currency_marks_no_price(text):
    assert [each.text for each in scan(text)] == ["25"]


@pytest.mark.parametrize(
    ("text", "mark", "value"),
    [("1,250", "", 1250), ("1,250", ",", 1.25), ("0.375", "", 0.375), ("1.234,5", "", 1234.5), ("1.2.34", "", None)],
)
def test_a_mark_parts_thousands_or_decimals(text, mark, value):
    assert number(text, mark) == value


@pytest.mark.parametrize("label", ["Barolo EUR 2000", "Barolo 2000ml", "Barolo 2021-03-04", "Barolo Bin 2019"])
def test_another_quantity_is_no_vintage(label):
    assert vintage_in(label, 2025) is None


@pytest.mark.parametrize("label", ["Serve at 16°", "Chablis 1° Cru", "Latitude 0°", "Riesling RS 0.5%", "15% Merlot"])
def test_another_quantity_is_no_alcohol(label):
    assert alcohol_in(label) is None


@pytest.mark.parametrize("text", ["", "-5", "£-5", "cheap", "20 or 30", "2o", "nan", "inf", "20 XYZ"])
def test_a_limit_that_is_no_price_is_refused(text):
    with pytest.raises(BadInput, match="not a price"):
        typed_limit(text)


def test_a_currency_has_one_spelling():
    names = ["eur", "Euros", "€", "USD", "US$", "$", "sek", "A$", "nz$", "yen", "brl", "KES"]
    assert list(map(currency_named, names)) == ["€", "€", "€", "$", "$", "$", "SEK", "AUD", "NZD", "¥", "R$", "KES"]
    with pytest.raises(BadInput, match="no currency"):
        currency_named("BTL")
