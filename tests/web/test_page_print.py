"""The cards on paper, as Chromium prints them from the page and from a saved file."""

from urllib.parse import urlencode

import pypdfium2
import pytest
from browsing import give_list
from playwright.sync_api import expect

from winegraph.answers.gaps import GapsAnswer
from winegraph.answers.menu import MenuAnswer
from winegraph.card import as_html
from winegraph.documents.source import Source

PAPERS = ("A4", "Letter")
FOODS = "lamb beef duck chicken pork venison salmon cod tuna prawns scallops aubergine".split()
DISHES = [f"{method} {food}" for food in FOODS for method in ("Roast", "Grilled", "Braised")]
WINES = (
    "Chablis Sancerre Meursault Soave Champagne Vouvray Morgon Rioja Barolo Margaux Volnay Bandol Chinon Cornas"
).split()
LIST = "Wine,Glass,Bottle\n" + "".join(
    f"Domaine Aldanno {wine} 2021,£{8 + at},£{30 + 9 * at}\n" for at, wine in enumerate(WINES)
)


def printed(page, paper):
    """The text of each sheet."""
    sheets = pypdfium2.PdfDocument(page.pdf(format=paper))
    return [" ".join(sheet.get_textpage().get_text_range().split()) for sheet in sheets]


def plan(page, name, dishes):
    give_list(page, LIST)
    page.goto("#menu?" + urlencode({"plan": name, "dishes": "\n".join(dishes)}))
    expect(page.locator(".menu-card")).to_be_visible(timeout=120_000)


@pytest.fixture(scope="module")
def wine_list(model):
    return model.cellar(Source("list.csv", LIST.encode()))


@pytest.fixture
def blank(browser):
    page = browser.new_page()
    yield page
    page.close()


def test_a_staff_card_of_36_dishes_takes_four_pages_and_leaves_the_reading_on_the_screen(page):
    plan(page, "staff", DISHES)
    expect(page.locator(".results .notes")).to_contain_text("14 rows read")
    for paper in PAPERS:
        sheets = printed(page, paper)
        text = " ".join(sheets)
        assert len(sheets) <= 4 and all(dish in text for dish in DISHES) and "rows read" not in text


def test_sides_are_not_worth_a_check(page):
    plan(page, "menu", ["Roast lamb", "Quorvex", "Sides:", "Chips", "Creamed spinach"])
    expect(page.locator(".check summary")).to_have_text("Worth a check: 1")
    expect(page.locator(".menu-card footer")).to_contain_text("Chips; Creamed spinach")


@pytest.mark.parametrize("courses", [6, 8, 9, 10, 12])
def test_a_flights_total_stays_with_its_glasses(model, wine_list, blank, courses):
    blank.set_content(as_html(MenuAnswer.of(model.flight(DISHES[::3][:courses], wine_list, guests=4))))
    for paper in PAPERS:
        sheets = printed(blank, paper)
        (bill,) = (sheet for sheet in sheets if "In all" in sheet)
        assert bill.count("4 glasses of") >= courses and "Per head" in bill
        assert len(sheets) == 1 or courses > 6


def test_a_dinners_card_gives_sizes_and_tells_a_bottles_price_from_the_total(model, blank):
    cellar = model.cellar(Source("list.csv", "Wine,Size,Price\nRioja,Magnum,£40\n".encode()))
    blank.set_content(as_html(MenuAnswer.of(model.menu(["lamb"], guests=6, budget=100, cellar=cellar))))
    expect(blank.locator("thead th")).to_have_text(["Wine", "A bottle", "Total"])
    expect(blank.locator("tbody td")).to_have_text(["2 × Rioja (1500 ml)", "£40", "£80"])
    (sheet,) = printed(blank, "A4")
    assert "for 6 guests, with a budget of £100" in sheet and "list.csv" not in sheet and "The file" not in sheet


def test_gaps_print_on_one_page(model, wine_list, blank):
    blank.set_content(as_html(GapsAnswer.of(model.gaps(["Roast lamb", "Chocolate tart"], wine_list))))
    (sheet,) = printed(blank, "Letter")
    assert "Chocolate tart" in sheet and "A bottle: " in sheet and "rows read" not in sheet
