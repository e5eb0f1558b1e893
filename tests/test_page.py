"""The page's journeys in Chromium."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from winegraph import Filter

MARKUP = "<script>alert(1)</script><img src=x>"
CELLAR = f"Wine,Price,Quantity\nChablis 2021,28,2\n2016 Barolo {MARKUP},70,1\nTawny Port,30,1\nSancerre,20,0\n"

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no Chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, server):
    """No journey may raise an error, break the content security policy or ask another host for anything."""
    faults, page = [], browser.new_page(base_url=server)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog))
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message))
    page.on("request", lambda request: request.url.removeprefix("blob:").startswith(server) or faults.append(request))
    page.goto("/")
    yield page
    page.close()
    assert not faults


def give(page, name, text):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": text.encode()})


def expect_wines(page, pairings):
    expect(page.locator(".results .place")).to_have_text([each.wine.name for each in pairings])


def test_a_dish_by_keyboard_with_completion_then_back(page, model):
    page.get_by_role("combobox", name="Dish").press_sequentially("coq a")
    expect(page.get_by_role("option", name="coq au vin")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect_wines(page, pairings := model.pair("coq au vin"))
    expect(page.locator(".card").first).to_contain_text(pairings[0].reasons[0])
    expect(page.locator(".card").first.locator("polygon.dish, polygon.wine")).to_have_count(2)
    page.locator(".card h3 a").first.click()
    expect(page.locator(".card h3 a").nth(1)).to_have_text(model.dishes(pairings[0].wine)[0].name, ignore_case=True)
    page.go_back()
    expect_wines(page, pairings)
    page.go_back()
    expect(page.get_by_role("link", name="oysters")).to_be_visible()


def test_correcting_a_dish_changes_the_list_and_the_address_keeps_it(page, model):
    page.goto("/#pair?dish=steak+and+prawns")
    page.get_by_role("button", name="Remove prawn").click()
    expect_wines(page, model.pair(model.food("steak and prawns", without=["prawn"])))
    page.get_by_label("Heat", exact=True).fill("0.9")
    food = model.food("steak and prawns", without=["prawn"], taste={"piquant": 0.9})
    expect_wines(page, model.pair(food))
    page.get_by_label("White", exact=True).check()
    page.get_by_label("Method").select_option("rules")
    expect_wines(page, pairings := model.pair(food, method="rules", only=Filter(["white"])))
    page.reload()
    expect_wines(page, pairings)
    page.get_by_role("button", name="Undo my changes").click()
    expect_wines(page, model.pair("steak and prawns", method="rules", only=Filter(["white"])))


def test_why_not_this_wine(page):
    page.goto("/#pair?dish=oysters")
    page.get_by_role("combobox", name="Why not this wine?").fill("Barolo")
    page.keyboard.press("Enter")
    expect(page.locator("#judged .verdict")).to_have_text("Poor")


def test_a_pasted_recipe(page, model):
    recipe = "Lamb stew\n1 kg lamb\n2 onions\n1 tsp rosemary\nBraise it for two hours."
    page.goto("/#pair?dish=oysters")
    page.get_by_text("Or paste a recipe").click()
    page.get_by_label("Recipe").fill(recipe)
    page.get_by_role("button", name="Pair this recipe").click()
    expect_wines(page, model.pair(model.recipe(recipe)))


def test_a_cellar_is_remembered_paired_from_and_forgotten(page):
    page.goto("/#cellar")
    give(page, "mine.csv", CELLAR)
    expect(page.get_by_role("status")).to_have_text("From mine.csv: 3 rows read, 1 skipped.")
    expect(page.get_by_role("row", name="Sancerre")).to_contain_text("none in stock")
    give(page, "wrong.csv", "")
    expect(page.get_by_role("status")).to_have_text("wrong.csv is empty.")
    page.reload()
    page.get_by_role("link", name="Pair a dish from it").click()
    expect(page.get_by_label("Choose from mine.csv")).to_be_checked()
    page.get_by_role("combobox", name="Dish").fill(f"steak {MARKUP}")
    page.keyboard.press("Enter")
    expect(page.locator(".card h3 a").first).to_have_text(f"2016 Barolo {MARKUP}")
    expect(page.locator("#reading-title")).to_have_text(f"Steak {MARKUP}")
    page.get_by_role("link", name="Cellar").click()
    page.get_by_role("button", name="Forget it").click()
    expect(page.get_by_role("table")).to_have_count(0)
    page.go_back()
    expect(page.get_by_role("status")).to_contain_text("This browser has no cellar")


def test_a_dinner_is_planned_and_only_its_card_is_printed(page, model):
    page.goto("/#menu")
    page.get_by_label("Dishes, one a line").fill("oysters\nroast lamb")
    page.get_by_label("Guests").fill("6")
    page.get_by_role("button", name="Plan").click()
    for pour in model.menu(["oysters", "roast lamb"], guests=6).pours:
        expect(page.locator(".menu-card")).to_contain_text(f"{pour.count} × {pour.wine.name}")
    page.emulate_media(media="print")
    assert page.inner_text("body").strip() == page.inner_text(".menu-card").strip()


def test_a_menu_file_gives_a_card_and_a_table(page):
    page.goto("/#menu")
    give(page, "menu.csv", "Section,Dish\nMains,Ribeye steak\nSides,Chips\n")
    expect(page.get_by_role("status")).to_have_text("Wines for 1 of 2 dishes.")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as CSV").click()
    assert "Mains,Ribeye steak,1," in download.value.path().read_text("utf-8")


def test_the_map_searches_pans_zooms_and_picks(page, model):
    page.goto("/#map")
    page.get_by_role("combobox").fill("lemon")
    page.keyboard.press("Enter")
    expect(page.locator(".results")).to_contain_text(model.graph.neighbours("lemon", "wine")[0].name)
    canvas = page.locator("canvas[aria-busy=false]")
    box = canvas.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 90, y + 40, steps=4)
    page.mouse.up()
    before = canvas.screenshot()
    page.mouse.wheel(0, -200)
    expect(page.locator("canvas")).to_have_attribute("aria-busy", "false")
    assert canvas.screenshot() != before
    page.mouse.click(x + 90, y + 40)
    expect(page).to_have_url("/#map?node=lemon&kind=ingredient")


def test_errors_are_said_and_can_be_undone(page):
    page.goto("/#pair?dish=laptop")
    expect(page.get_by_role("status")).to_contain_text("Nearest known names")
    page.goto("/#pair?dish=cod")
    page.get_by_role("button", name="Remove cod").click()
    expect(page.get_by_role("status")).to_have_text("That leaves nothing on the plate.")
    page.route("**/api/**", lambda route: route.abort())
    page.get_by_role("button", name="Put back cod").click()
    expect(page.get_by_role("status")).to_contain_text("not answering")


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_every_view_is_accessible_and_fits(page, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.goto("/#cellar")
    give(page, "mine.csv", CELLAR)
    expect(page.get_by_role("table")).to_have_count(2)
    for view in (
        "cellar",
        "pair",
        "wine?wine=Barolo",
        "pair?dish=pizza&own=on&explain=Port",
        "menu?dishes=cod%0Achips&guests=2",
        "map?node=lemon",
    ):
        page.goto(f"/#{view}")
        expect(page.locator("nav [aria-current]")).to_have_attribute("href", f"#{view.partition('?')[0]}")
        expect(page.locator(".results")).to_have_attribute("aria-busy", "false")
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= width
