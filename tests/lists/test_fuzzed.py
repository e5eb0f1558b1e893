"""Small inputs of each kind that once crashed or hung a reader. benchmarks/fuzz.py looks for more."""

import io

import openpyxl
import pytest

from winegraph import BadInput, load_preferences
from winegraph.documents import Source


def page_of(*rows):
    cells = "".join(f"<tr><td>Red</td><td>{name}</td><td>{figures}</td></tr>" for name, figures in rows)
    return Source("list.html", f"<html><table>{cells}</table></html>".encode())


@pytest.mark.parametrize("cell", ["36 / 36 (750ml)", "36 (75cl) / 36"])
def test_one_price_given_with_and_without_its_size_is_one_lot(model, cell):
    (lot,) = model.cellar(Source("list.csv", f"Wine,Price\nBarolo,{cell}\n".encode())).bottles
    assert (lot.price, lot.size, lot.glass_price) == (36, 750, None)


def test_a_page_of_stock_with_no_header_has_counts_and_no_prices(model):
    cellar = model.cellar(page_of(("2016 Barolo", "3 (750ml)"), ("2019 Morgon", "1 (1.5L)"), ("Rioja", "0+2 (750ml)")))
    lots = [(lot.label, lot.quantity, lot.size, lot.price) for lot in cellar.bottles]
    assert lots == [("2016 Barolo", 3, 750, None), ("2019 Morgon", 1, 1500, None)]
    assert [each.reason for each in cellar.skipped] == ["not yet delivered"]


def test_a_page_of_prices_with_sizes_has_no_counts(model):
    cellar = model.cellar(page_of(("2016 Barolo", "90 (750ml)"), ("2019 Morgon", "110 (1.5L)")))
    assert [(lot.quantity, lot.price) for lot in cellar.bottles] == [(None, 90), (None, 110)]


@pytest.mark.parametrize("control", ["\x0c", "\x1c", "&#1;", "\uffff"], ids=ascii)
def test_a_control_character_does_not_stop_a_page(model, control):
    page = f"<html><p>{control}</p><p>Barolo £90</p>{control}<p>Chablis £40</p></html>"
    assert [lot.price for lot in model.cellar(Source("list.html", page.encode())).bottles] == [90, 40]


def test_a_number_too_large_for_its_format_is_named_as_the_cause(model):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Wine", "Barcode"])
    book.active.append(["Barolo", 8001234567890])
    book.active["B2"].number_format = "[h]:mm"
    book.save(data)
    with pytest.raises(BadInput, match="formatted as a time"):
        model.cellar(Source("list.xlsx", data.getvalue()))


def test_a_run_of_stars_inside_a_dish_is_read(model):
    menu = f"Oysters £14\nRoast {'*' * 60} lamb £28\nLemon tart ** £9\n"
    oysters, lamb, tart = (course.name for course in model.courses(Source("menu.txt", menu.encode())))
    assert (oysters, lamb[-4:], tart) == ("Oysters", "lamb", "Lemon tart")


def test_a_name_that_starts_with_a_tilde_need_not_be_a_home(model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~$list.csv").write_text("Wine,Price\nBarolo,36\n")
    assert [lot.price for lot in model.cellar("./~$list.csv").bottles] == [36]


@pytest.mark.parametrize("text", ["pin = " + "[" * 2000, "pin = " + "9" * 5000])
def test_settings_beyond_what_can_be_parsed_are_refused(tmp_path, text):
    (tmp_path / "settings.toml").write_text(text)
    with pytest.raises(BadInput, match=r"settings\.toml"):
        load_preferences(tmp_path / "settings.toml")
