"""One bottle for a table, and what else the page plans from real cellars."""

from browsing import PHONE, field, give_list, press, visit
from playwright.sync_api import expect
from test_page import WINE_LIST


def test_four_friends_find_a_bottle_from_the_list_within_their_budget(page):
    page.set_viewport_size(PHONE)
    expect(page.get_by_role("button", name="Add a diner")).to_have_count(0)
    give_list(page, WINE_LIST)
    press(page, "Add a diner")
    page.get_by_label("The others’ dishes").fill("2 x roast lamb\noysters")
    page.get_by_label("Budget in all").fill("£60")
    press(page, "Find a bottle to share")
    expect(page.get_by_role("alert")).to_contain_text("Name a dish first")
    field(page, "Dish").fill("steak")
    page.keyboard.press("Enter")
    expect(page.locator(".status")).to_contain_text("4 diners")
    best = page.locator(".share").first
    expect(best.locator("h3")).to_have_text("Rioja Reserva")
    expect(best.locator("h3")).to_be_in_viewport()
    expect(best.locator(".rows > li", has_text="Oysters").last).to_contain_text("Instead: Cha")
    expect(page.locator(".share h3", has_text="Margaux")).to_have_count(0)
    press(page, "The other diners")
    page.get_by_label("Guests’ limits").fill("4: no red")
    press(page, "Find a bottle to share")
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    expect(page.locator(".share h3", has_text="Rioja")).to_have_count(0)
    press(page, "The other diners")
    press(page, "Just my dish")
    expect(page.locator(".status").first).to_contain_text("Steak: 5 wines")


def test_several_dishes_on_one_line_are_asked_about(page):
    visit(page, "Menu")
    page.get_by_label("Dishes, one a line").fill("oysters, roast lamb, lemon tart")
    press(page, "Plan")
    press(page, "Yes, 3 dishes")
    expect(page.locator(".menu-card h3")).to_have_text(["oysters", "roast lamb", "lemon tart"])
    page.goto("#pair?dish=oysters,+roast+lamb,+mushroom+risotto")
    press(page, "Yes, find a bottle to share")
    expect(page.locator(".status")).to_contain_text("3 diners")


def test_a_dinner_shows_like_bottles_and_what_is_short(page):
    page.goto("#menu?plan=dinner&guests=8&dishes=oysters%0Aroast+lamb")
    give_list(page, "Wine,Quantity\nChablis 2021,1\nChablis 2022,1\nRioja Reserva 2018,1\n")
    expect(page.locator(".menu-card section", has_text="oysters").first.locator(".wine")).to_have_count(2)
    expect(page.locator(".status")).to_contain_text("and too little for")
    expect(page.locator(".check li", has_text="Roast lamb")).to_be_visible()


def test_what_to_buy_for_a_cellar_is_printed_and_saved(page):
    visit(page, "Cellar")
    give_list(page, "Wine,Quantity\nChablis 2022,2\nBarolo 2016,6\n")
    press(page, "Drink one: Chablis 2022")
    press(page, "What to buy")
    expect(page.locator(".menu-card")).to_contain_text("Chablis 2022")
    with page.expect_download() as download:
        press(page, "Save as CSV")
    assert "Chablis 2022" in download.value.path().read_text("utf-8")
    page.emulate_media(media="print")
    assert page.inner_text("body").strip() == page.inner_text(".menu-card").strip()
