"""The page's journeys in Chromium."""

import io
from base64 import b64encode

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import CELLAR, MARKUP, PHONE, expect_wines, field, give, give_list, press, row, visit
from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import expect

from winegraph import Filter
from winegraph.model import parts_of

WINE_LIST = (
    "Wine,Glass,Bottle\nChablis,£9,£38\nChampagne,£14,£70\nRioja Reserva,£10,£40\nBarolo,,£90\nMargaux,,£120\n"
    f"Sauternes {MARKUP},£12,£60\n"
)
JPEG = '"data":"/9j/'
"""How such a picture starts in a question."""
TOO_SMALL = """[...document.querySelectorAll(
    "button, select, summary, textarea, input:not(.unseen), .button, .chip, header.masthead a, h3 a")]
  .filter((each) => each.checkVisibility())
  .filter((each) => each.offsetHeight < 44 || each.offsetWidth < 44)
  .map((each) => each.outerHTML)"""


def photograph(page, button, *lines):
    """Each line is some words, and a price or nothing."""
    picture = Image.new("RGB", (760, 500), "white")
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(28)
    for at, (words, price) in enumerate(lines):
        pen.text((60, 80 + 70 * at), words, "black", font)
        pen.text((700, 80 + 70 * at), price, "black", font, anchor="ra")
    picture.save(stream := io.BytesIO(), "JPEG")
    photo = {"name": "image.jpg", "mimeType": "image/jpeg", "buffer": stream.getvalue()}
    page.get_by_label(button).set_input_files(photo)


def say_what_it_is(page, label, wine):
    press(page, f"Misread? {label}")
    page.keyboard.type(wine)
    page.keyboard.press("Enter")


def check_accessible(page):
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    if page.viewport_size == PHONE:
        assert not page.evaluate(TOO_SMALL)


def test_a_dish_by_keyboard_with_completion_then_back(page, model):
    field(page, "Dish").press_sequentially("coq a")
    expect(page.get_by_role("option", name="coq au vin")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect_wines(page, pairings := model.pair("coq au vin"))
    first, wine = page.locator(".card").first, pairings[0].wine
    for text in (wine.ask_for, wine.description, *wine.producers, pairings[0].reasons[0]):
        expect(first).to_contain_text(text)
    expect(first.locator("polygon.dish, polygon.wine")).to_have_count(2)
    first.get_by_role("link").click()
    expect(page.locator(".card h3 a").nth(1)).to_have_text(model.dishes(wine)[0].name, ignore_case=True)
    page.go_back()
    expect_wines(page, pairings)
    page.go_back()
    expect(page.get_by_role("link", name="oysters")).to_be_visible()


def test_correcting_a_dish_changes_the_list_and_the_address_keeps_it(page, model):
    page.goto("#pair?dish=steak+and+prawns")
    press(page, "Remove prawn")
    expect_wines(page, model.pair(model.food("steak and prawns", without=["prawn"])))
    page.get_by_label("Heat", exact=True).fill("0.9")
    food = model.food("steak and prawns", without=["prawn"], taste={"piquant": 0.9})
    expect_wines(page, model.pair(food))
    page.get_by_label("White", exact=True).check()
    page.get_by_label("Method").select_option("rules")
    expect_wines(page, pairings := model.pair(food, method="rules", only=Filter(["white"])))
    page.reload()
    expect_wines(page, pairings)
    press(page, "Undo my changes")
    page.get_by_label("Crisp").check()
    expect_wines(page, model.pair("steak and prawns", method="rules", only=Filter(["white", "crisp"])))


def test_doubt_and_reasons_against_stand_out(page, model):
    page.goto("#pair?dish=zorblax+with+chips")
    expect(page.locator(".doubt.grave")).to_contain_text(model.food("zorblax with chips").doubts[0])
    page.goto("#pair?dish=oysters")
    field(page, "Why not this wine?").fill("Barolo")
    page.keyboard.press("Enter")
    expect(page.locator(".why .verdict")).to_have_text("Poor")
    expect(page.locator(".why .against").first).to_contain_text(model.explain("oysters", "Barolo").reasons[0])


def test_a_nearest_name_can_be_picked(page, model):
    page.goto("#pair?dish=cod")
    expect(page.get_by_role("button", name="Remove cod")).to_be_visible()
    field(page, "Dish").fill("laptop")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Remove cod")).to_have_count(0)
    name = (chip := page.locator(".problem .chip").first).inner_text()
    chip.click()
    expect(field(page, "Dish")).to_have_value(name)
    expect_wines(page, model.pair(name))


def test_a_pasted_recipe(page, model):
    recipe = "Lamb stew\n1 kg lamb\n2 onions\n1 tsp rosemary\nBraise it for two hours."
    press(page, "Paste a recipe")
    page.get_by_label("Recipe").fill(recipe)
    press(page, "Pair this recipe")
    expect_wines(page, model.pair(model.recipe(recipe)))


def test_a_file_of_recipes_offers_a_choice_and_its_text(page, model):
    recipes = "Lamb stew\n1 kg lamb\n2 onions\n\nBaked cod\n500 g cod\n2 lemons"
    press(page, "Paste a recipe")
    page.get_by_label("Open a file", exact=True).set_input_files(
        {"name": "two.txt", "mimeType": "text/plain", "buffer": recipes.encode()}
    )
    press(page, "Baked cod")
    press(page, "Pair this recipe")
    expect_wines(page, model.pair(model.recipe(recipes, which=2)))
    press(page, "Recipe")
    page.get_by_label("Recipe").fill(recipes)
    press(page, "Pair this recipe")
    press(page, "Lamb stew")
    expect_wines(page, model.pair(model.recipe(recipes, which=1)))


def test_a_cellar_is_remembered_and_paired_from_and_its_text_stays_text(page):
    page.goto("#cellar")
    give_list(page)
    expect(page.locator(".status")).to_have_text("From mine.csv: 3 rows read, 1 skipped.")
    expect(row(page, "Sancerre")).to_contain_text("none in stock")
    page.reload()
    page.get_by_role("link", name="Pair a dish from it").click()
    field(page, "Dish").fill(f"steak {MARKUP}")
    page.keyboard.press("Enter")
    expect(page.locator(".card h3 a").first).to_have_text(f"2016 Barolo {MARKUP}")
    expect(page.get_by_role("status").first).to_contain_text(f"Steak {MARKUP}")


def test_photos_of_a_list_are_read_once_while_the_dish_is_typed(page):
    questions = []
    page.on("request", lambda sent: sent.method == "POST" and questions.append(sent.post_data))
    photograph(page, "Photograph a list", ("Arlenne Chablis 2022", "9 / 36"), ("Perrault Sancerre 2019", "44"))
    photograph(page, "Photograph a list", ("Aldanno Barolo 2016", "80"), ("Lucero Malbec 2021", "32"))
    field(page, "Dish").fill("oysters")
    page.keyboard.press("Enter")
    expect(page.locator(".card")).to_have_count(4, timeout=120_000)
    expect(page.locator(".card", has_text="Chablis 2022")).to_contain_text("36 a bottle, 9 a glass")
    assert [JPEG in question for question in questions[-2:]] == [True, False]
    say_what_it_is(page, "Lucero Malbec 2021", "Muscadet")
    expect(page.locator(".card", has_text="Lucero").locator(".place")).to_contain_text("Muscadet", timeout=120_000)


def test_a_photo_of_a_menu_is_read_once(page):
    page.goto("#menu")
    with page.expect_request("**/api/menu.html", timeout=120_000) as asked:
        photograph(page, "Menu photo", ("Roast lamb", "24"), ("Grilled sea bass", "22"), ("Lemon tart", "9"))
    expect(page.locator(".menu-card h3")).to_have_text(["Roast lamb", "Grilled sea bass", "Lemon tart"])
    assert JPEG not in asked.value.post_data


def test_a_pasted_list_is_kept_beside_the_cellar(page):
    page.goto("#cellar")
    give_list(page)
    press(page, "Paste a list")
    page.get_by_label("Wines, one a line").fill("Muscadet 2023  £28\nRioja Reserva  £36")
    press(page, "Read this list")
    expect(row(page, "Muscadet")).to_contain_text("£28")
    page.get_by_label("Choose from").select_option(label="From mine.csv")
    expect(row(page, "Chablis")).to_be_visible()


def test_a_pasted_menu_is_read_as_a_menu(page):
    page.goto("#menu")
    press(page, "Paste a menu")
    page.get_by_label("The menu’s text").fill("MAINS\nRoast lamb  £24\nGrilled sea bass  £22")
    press(page, "Read this menu")
    expect(page.locator(".menu-card h3")).to_have_text(["Roast lamb", "Grilled sea bass"])
    expect(page.get_by_label("The menu’s text")).to_have_count(0)


def test_corrections_outlast_a_reload_and_a_newer_export(page):
    page.goto("#cellar")
    give_list(page, "Wine,Price,Zzz\nChablis,28,Hall\nBarolo,70,Attic\nUncle Qwx 2019,12,Attic\n")
    say_what_it_is(page, "Uncle Qwx 2019", "Morgun zzqk")
    field(page, "What wine is Uncle Qwx 2019?").fill("Morgon")
    page.keyboard.press("Enter")
    expect(row(page, "Uncle Qwx")).to_contain_text("Gamay")
    page.get_by_text("Columns: ").click()
    expect(row(page, "Zzz")).to_contain_text("Hall · Attic")
    page.get_by_label("What Zzz holds").select_option("location")
    expect(row(page, "Uncle Qwx")).to_contain_text("12 a bottle · in Attic")
    page.reload()
    give_list(page, "Zzz,Wine,Price\nShed,Soave,9\nHall,Chablis,28\nLoft,Uncle Qwx 2019,13\n", "mine (1).csv")
    expect(row(page, "Uncle Qwx")).to_contain_text("Gamay")
    expect(row(page, "Uncle Qwx")).to_contain_text("13 a bottle · in Loft")
    visit(page, "Kept here")
    press(page, "Remove Uncle Qwx 2019, in mine (1).csv")
    visit(page, "Cellar")
    expect(row(page, "Soave")).to_be_visible()
    expect(row(page, "Uncle Qwx")).not_to_contain_text("Gamay")


def test_a_wine_is_corrected_on_its_card(page):
    give_list(page)
    page.get_by_role("link", name="oysters").click()
    expect(page.locator(".card h3 a").first).to_have_text("Chablis 2021")
    say_what_it_is(page, "Chablis 2021", "Muscadet")
    expect(page.locator(".card .place").first).to_contain_text("Muscadet")


def test_what_the_first_release_kept_is_still_there(page):
    cellar = {"name": "old.csv", "data": b64encode(CELLAR.encode()).decode(), "columns": {"ignore": "Price"}}
    page.evaluate(
        """(cellar) => new Promise((done) => {
          indexedDB.open("winegraph").onsuccess = ({ target }) => {
            const files = target.result.transaction("files", "readwrite").objectStore("files");
            files.put(cellar, "cellar").onsuccess = done;
          };
        })""",
        cellar,
    )
    page.goto("#cellar")
    page.reload()
    expect(row(page, "Chablis")).to_contain_text("2 left")
    expect(row(page, "Chablis")).not_to_contain_text("28")


def test_tonight(page):
    page.goto("#tonight")
    give_list(page)
    expect(page.locator(".card", has_text="Chablis 2021")).to_contain_text("To cook")
    page.get_by_label("Red", exact=True).check()
    expect(page.locator(".card h3")).to_have_text([f"2016 Barolo {MARKUP}", "Tawny Port"])


def test_dishes_are_kept_to_a_diet(page, model):
    page.goto("#wine?wine=Rioja")
    press(page, "Diet")
    page.get_by_text("Vegan dishes only").click()
    page.get_by_label("Foods to leave out").fill("chickpea, bean")
    page.keyboard.press("Enter")
    first = model.dishes("Rioja", vegan=True, without=["chickpea", "bean"])[0]
    expect(page.locator(".cards h3 a").first).to_have_text(first.name, ignore_case=True)


def test_a_wine_gives_dishes_and_the_map_its_neighbours(page, model):
    visit(page, "Wine")
    page.get_by_role("link", name="Barolo").click()
    expect(page.locator(".cards h3 a").first).to_have_text(model.dishes("Barolo")[0].name, ignore_case=True)
    visit(page, "Map")
    field(page, "Food, wine or compound").fill("lemon")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Wines for it").click()
    expect_wines(page, model.pair("lemon"))


def test_the_footer_has_the_models_terms_and_credits(page, model):
    manifest = parts_of(model).manifest
    page.get_by_text("Learned from public reviews").click()
    for text in (manifest["terms"], *(each["credit"] for each in manifest["inputs"].values())):
        expect(page.get_by_role("contentinfo")).to_contain_text(text)


def test_a_dinner_is_planned_and_only_its_card_is_printed(page, model):
    page.goto("#menu")
    page.get_by_label("Dishes, one a line").fill("oysters\nroast lamb")
    page.get_by_label("Guests", exact=True).fill("6")
    page.get_by_label("Guests’ limits").fill("2: no red")
    press(page, "Plan")
    for pour in model.menu(["oysters", "roast lamb"], guests=6, limits=["2: no red"]).pours:
        expect(page.locator(".menu-card")).to_contain_text(f"{pour.count} × {pour.wine.ask_for}")
    page.emulate_media(media="print")
    assert page.inner_text("body").strip() == page.inner_text(".menu-card").strip()


def test_a_menu_file_gives_a_card_and_a_table(page):
    page.goto("#menu?plan=menu")
    give(page, "menu.csv", "Section,Dish\nMains,Ribeye steak\nSides,Chips\n", "Menu file")
    expect(page.locator(".status")).to_have_text("Wines for 1 of 2 dishes.")
    with page.expect_download() as download:
        press(page, "Save as CSV")
    assert "Mains,Ribeye steak,1," in download.value.path().read_text("utf-8")


def test_a_flight_a_staff_card_and_the_gaps_of_a_list(page):
    page.goto("#menu?plan=flight&dishes=oysters%0Aroast+lamb%0Alemon+tart")
    expect(page.get_by_role("alert")).to_contain_text("needs a wine list")
    give_list(page, WINE_LIST)
    expect(page.locator(".menu-card")).to_contain_text(f"4 glasses of Sauternes {MARKUP}")
    page.get_by_label("Staff card").check()
    expect(page.locator(".menu-card .offer", has_text="Rioja Reserva").first).to_contain_text("£40, £10 a glass")
    page.get_by_label("Dishes, one a line").fill("oysters")
    page.get_by_label("Gaps").check()
    press(page, "Plan")
    expect(page.locator("h2:has-text('Good with nothing') ~ section", has_text="Barolo")).to_be_visible()


@pytest.mark.parametrize(("size", "scheme"), [({"width": 1280, "height": 800}, "light"), (PHONE, "dark")])
def test_every_view_is_accessible_and_fits(page, size, scheme):
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=scheme)
    give_list(page)
    give_list(page, WINE_LIST, "bistro.csv")
    for view in (
        "pair",
        "cellar",
        "wine?wine=Barolo",
        "pair?dish=zorblax+pizza&explain=Port",
        "pair?dish=laptop",
        "pair?dish=steak&others=oysters%0Acod%0A2+x+lamb",
        "tonight",
        "menu?dishes=cod%0Achips&guests=2",
        "menu?dishes=cod&plan=staff",
        "kept",
    ):
        page.goto(f"#{view}")
        expect(page.locator("header [aria-current]")).to_have_attribute("href", f"#{view}")
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        page.evaluate("document.querySelectorAll('.folded').forEach((each) => each.classList.remove('folded'))")
        check_accessible(page)
