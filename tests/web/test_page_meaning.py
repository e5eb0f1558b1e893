"""The page shows what was asked, and loses nothing that was typed or kept. The app's tests run all of these too."""

from contextlib import contextmanager

import pytest
from browsing import PHONE, expect_clear_of_the_bar, expect_wines, field, give, give_list, press, row, visit
from playwright.sync_api import expect
from test_page import WINE_LIST, check_accessible, say_what_it_is

from winegraph import Filter

MINE = "Wine,Quantity\nChablis 2022,3\nBarolo 2016,6\n"
BAR = "Wine,Glass,Bottle,Stock\nSoave 2023,7,28,12\nMalbec 2021,9,36,8\n"
RECIPE = "Lamb stew\n1 kg lamb\n2 onions\n1 tsp rosemary\nBraise it for two hours."
CHANGED = "The form has changed"


def dishes(page):
    return page.get_by_label("Dishes, one a line")


def guests(page):
    return page.get_by_label("Guests", exact=True)


def printed(page):
    page.emulate_media(media="print")
    text = page.inner_text("body")
    page.emulate_media(media="null")
    return text


@contextmanager
def nothing_answering(page):
    """The server is out of reach, and the app's engine lacks a part that it cannot fetch."""
    page.route("**/api/**", lambda route: route.abort())
    page.evaluate("""() => {
      window.realPost = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function () {
        setTimeout(() => this.onmessage({ data: { done: true, problem: "cut" } }));
      };
    }""")
    try:
        yield
    finally:
        page.unroute("**/api/**")
        page.evaluate("void (Worker.prototype.postMessage = window.realPost)")


# What is shown is what was asked.


@pytest.mark.parametrize("plan", ["Dinner", "Flight"])
def test_a_menu_file_is_planned_as_the_form_stands(page, plan):
    page.goto("#menu")
    give_list(page, WINE_LIST)
    if plan == "Flight":
        page.get_by_label(plan).check()
    guests(page).fill("8")
    page.get_by_label("Budget").fill("450")
    give(page, "menu.csv", "Section,Dish\nMains,Ribeye steak\n", "Menu file")
    expect(page.locator(".menu-card")).to_contain_text(f"{plan.lower()} for 8 guests, with a budget of £450")
    expect(page.get_by_label(plan)).to_be_checked()
    guests(page).fill("5")
    page.get_by_label("Each dish").check()
    page.get_by_label(plan).check()
    expect(page.locator(".menu-card")).to_contain_text("for 5 guests")


def test_a_card_is_marked_and_cannot_be_printed_or_saved_once_the_form_differs(page):
    page.set_viewport_size(PHONE)
    page.goto("#menu?plan=dinner&dishes=cod&style=white")
    expect(page.locator(".menu-card")).to_contain_text("for 4 guests")
    assert "Filtered: white" in printed(page)
    guests(page).fill("8")
    for button in ("Print the card", "Save as CSV"):
        expect(page.get_by_role("button", name=button)).to_be_disabled()
    assert CHANGED in printed(page)
    assert "4 guests" not in printed(page)
    check_accessible(page)
    press(page, "Update")
    expect(page.get_by_role("button", name="Print the card")).to_be_enabled()
    assert "for 8 guests" in printed(page)
    assert CHANGED not in printed(page)


def test_a_dinner_shows_the_occasion_that_it_is_planned_for(page):
    page.goto("#menu?plan=dinner&dishes=roast+lamb")
    give_list(page, "Wine,Price,Quantity\nLynch-Bages 1985,300,2\nRioja Reserva 2018,18,4\nChianti 2021,14,4\n")
    page.get_by_text("Filters", exact=True).click()
    expect(page.locator(".menu-card")).to_contain_text("A dinner for")
    expect(page.get_by_label("Occasion").locator(":checked")).to_contain_text("it may open the best")
    page.get_by_label("Occasion").select_option(label="Everyday: save the best")
    expect(page.locator(".menu-card")).to_contain_text("An everyday dinner")
    expect(page.locator(".menu-card .wine", has_text="Lynch")).to_have_count(0)


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("pair?dish=mussels&style=red&max_price=95&taste=piquant%3D0.9", "red · at most 95 · heat set to 0.9"),
        ("pair?dish=mussels&others=cod&leave=Barolo", "leaving out Barolo"),
        ("menu?plan=gaps&dishes=mussels&style=red", "red"),
        ("tonight?keep=Italy&vegan=on", "only Italy · vegan"),
        ("wine?wine=Rioja&avoid=lamb", "without lamb"),
    ],
)
def test_filters_are_named_beside_the_answer_and_one_tap_clears_them(page, address, words):
    page.set_viewport_size(PHONE)
    give_list(page)
    page.goto(f"#{address}")
    expect(page.locator(".applied span")).to_have_text(f"Filtered: {words}")
    press(page, "Clear the filters")
    expect(page.locator(".results[aria-busy=false] > *").first).to_be_attached()
    expect(page.locator(".applied")).to_have_count(0)


def test_a_diet_goes_with_the_wine_that_is_typed(page, model):
    page.goto("#wine?wine=Barolo")
    expect(page.locator(".status")).to_contain_text("Barolo: ")
    press(page, "Diet")
    field(page, "Wine").fill("Sancerre")
    page.keyboard.press("Escape")
    expect(page.get_by_text(CHANGED)).to_be_visible()
    page.get_by_label("Vegetarian dishes only").check()
    expect(page.locator(".status")).to_contain_text("Sancerre: ")
    first = model.dishes("Sancerre", vegetarian=True)[0]
    expect(page.locator(".cards h3 a").first).to_have_text(first.name, ignore_case=True)


def test_after_back_an_edited_field_is_kept_and_the_answer_says_whose_it_is(page, model):
    page.goto("#pair?dish=cod")
    page.goto("#pair?dish=steak")
    field(page, "Dish").fill("oysters")
    page.go_back()
    expect(page.locator(".status")).to_contain_text("Cod: ")
    expect(page.get_by_text(CHANGED)).to_be_visible()
    press(page, "Update")
    expect_wines(page, model.pair("oysters"))
    expect(page.get_by_text(CHANGED)).to_have_count(0)


def test_a_shared_bottle_is_marked_once_its_table_is_edited(page):
    page.goto("#pair?dish=steak&others=lamb")
    expect(page.locator(".status")).to_contain_text("2 diners")
    press(page, "The other diners")
    page.get_by_label("The others’ dishes").fill("lamb\nduck")
    press(page, "Update")
    expect(page.locator(".status")).to_contain_text("3 diners")
    page.goto("#pair?dish=cod")
    expect(page.get_by_label("The others’ dishes")).to_have_value("lamb\nduck")


def test_a_tables_diners_are_in_sight_and_back_keeps_their_budget(page):
    give_list(page, WINE_LIST)
    page.goto("#pair?dish=sushi")
    press(page, "Add a diner")
    page.get_by_label("The others’ dishes").fill("lamb\nduck")
    page.get_by_label("Budget in all").fill("60")
    press(page, "Find a bottle to share")
    expect(page.locator(".diners")).to_contain_text("With lamb; duck · budget 60")
    press(page, "The other diners")
    page.go_back()
    expect(page.locator(".status").first).to_contain_text("Sushi: ")
    expect(page.get_by_label("Budget in all")).to_have_value("60")
    field(page, "Dish").fill("cod")
    press(page, "Pair")
    expect(page.locator(".diners")).to_contain_text("With lamb; duck · budget 60")
    assert "budget=60" in page.url
    press(page, "Just my dish")
    expect(page.locator(".status").first).to_contain_text("Cod: ")


def test_a_bottle_goes_to_the_list_that_it_was_begun_for(page):
    visit(page, "Cellar")
    give_list(page, BAR, "bar.csv")
    give_list(page, MINE)
    press(page, "Add a bottle")
    page.get_by_label("Its label", exact=True).fill("Morgon 2022")
    with page.context.new_page() as other:
        other.goto("#cellar")
        other.get_by_label("Choose from").select_option(label="From bar.csv")
        expect(page.get_by_text("You began this bottle for mine.csv")).to_be_visible()
    page.get_by_label("Bottles").fill("2")
    press(page, "Add")
    expect(page.locator(".receipt")).to_contain_text("mine.csv: Added 2 x Morgon")
    page.get_by_label("Its label", exact=True).fill("Fleurie 2022")
    page.get_by_label("Choose from").select_option(label="From mine.csv")
    expect(row(page, "Morgon")).to_contain_text("2 left")
    expect(row(page, "Morgon")).not_to_contain_text("row 0")
    press(page, "Use mine.csv")
    press(page, "Add")
    expect(row(page, "Fleurie")).to_be_visible()


def test_tonight_passes_over_a_list_with_glasses_though_it_has_counts(page):
    give_list(page, MINE)
    give_list(page, BAR, "bar.csv")
    visit(page, "Tonight")
    expect(page.locator(".status")).to_contain_text("from mine.csv")
    expect(page.get_by_label("Choose from").locator("option")).to_have_text(["From mine.csv"])


# What is typed or kept is not lost.


def test_a_newer_export_takes_its_cellars_place_until_that_is_undone(page):
    visit(page, "Cellar")
    give_list(page, MINE)
    give_list(page, MINE + "Soave 2023,1\n", "mine (2).csv")
    expect(lists := page.get_by_label("Choose from").locator("option")).to_have_text(
        ["Choose a list", "From mine (2).csv"]
    )
    press(page, "Drink one: Barolo 2016")
    expect(row(page, "Barolo")).to_contain_text("5 left")
    page.locator(".removed").get_by_role("button", name="Undo").click()
    expect(lists).to_have_text(["Choose a list", "From mine.csv"])
    expect(row(page, "Soave")).to_have_count(0)
    expect(row(page, "Barolo")).to_contain_text("5 left")


def test_back_closes_a_note_which_can_still_be_saved_and_is_one_entry(page):
    visit(page, "Cellar")
    give_list(page, MINE)
    press(page, "Drink one: Chablis 2022")
    press(page, "Add a note")
    page.get_by_label("Note", exact=True).fill("Flinty")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Add a note")
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)
    visit(page, "Cellar")
    press(page, "History")
    expect(page.locator(".history li")).to_have_count(1)
    expect(page.locator(".history li")).to_contain_text("Flinty")


def test_a_suggested_spelling_goes_to_the_field_that_it_is_for(page, model):
    page.goto("#pair?dish=mussels&leave=Chardny")
    press(page, "Chardonnay")
    expect_wines(page, model.pair("mussels", only=Filter(leave=["Chardonnay"])))
    expect(field(page, "Dish")).to_have_value("mussels")
    page.goto("#menu?plan=dinner&dishes=cod&keep=no+Chardny")
    press(page, "Chardonnay")
    expect(page.get_by_label("Grapes or places to keep")).to_have_value("no Chardonnay")
    page.goto("#wine?wine=Barolo&avoid=porkk+zz")
    press(page, "pork")
    expect(page.locator(".applied")).to_contain_text("without pork")
    expect(field(page, "Wine")).to_have_value("Barolo")


def test_back_leads_to_the_form_as_it_was_and_no_example_overwrites_it(page):
    page.goto("#menu")
    expect(example := page.get_by_role("link", name="four courses")).to_be_visible()
    dishes(page).fill("cod")
    guests(page).fill("6")
    expect(example).to_have_count(0)
    press(page, "Plan")
    expect(page.locator(".menu-card")).to_be_visible()
    for _ in range(2):
        page.go_back()
        expect(page.locator(".menu-card")).to_have_count(0)
        expect(dishes(page)).to_have_value("cod")
        expect(guests(page)).to_have_value("6")
        page.go_forward()
        expect(page.get_by_role("button", name="Print the card")).to_be_enabled()


def test_a_recipe_pasted_as_a_dish_is_a_recipe_and_outlasts_any_links(page, model):
    field(page, "Dish").evaluate(
        """(input, text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
        }""",
        RECIPE,
    )
    press(page, "Pair this recipe")
    expect_wines(page, model.pair(model.recipe(RECIPE)))
    page.locator(".ranked h3 a").first.click()
    expect(page.locator(".status")).to_contain_text("dishes")
    page.locator(".cards h3 a").first.click()
    press(page, "Recipe")
    expect(page.get_by_role("textbox", name="Recipe")).to_have_value(RECIPE)
    expect(page.get_by_text(CHANGED)).to_have_count(0)


def test_a_long_dish_leaves_room_for_its_wines(page):
    page.set_viewport_size(PHONE)
    field(page, "Dish").fill(RECIPE.replace("\n", " ") * 12)
    page.keyboard.press("Enter")
    expect(page.locator(".status")).to_contain_text("…: 5 wines")
    expect(page.locator(".status")).to_be_in_viewport(ratio=1)
    expect_clear_of_the_bar(page, page.locator(".card .title").first)


def test_every_removal_can_be_undone_the_latest_first(page):
    visit(page, "Cellar")
    give_list(page, WINE_LIST, "bistro.csv")
    give_list(page)
    say_what_it_is(page, "Tawny Port", "Madeira")
    expect(row(page, "Tawny Port")).to_contain_text("You said")
    press(page, "Drink one: Chablis 2021")
    expect(row(page, "Chablis")).to_contain_text("1 left")
    visit(page, "Menu")
    dishes(page).fill("half a menu")
    visit(page, "Kept here")
    press(page, "Remove Tawny Port, in mine.csv")
    expect(page.locator(".removed")).to_contain_text("Tawny Port")
    visit(page, "Cellar")
    press(page, "Forget it")
    expect(page.locator(".removed")).to_contain_text("Removed: mine.csv")
    visit(page, "Kept here")
    press(page, "Remove everything")
    expect(page.get_by_role("status")).to_have_text("Nothing is kept.")
    for kept in ("bistro.csv", "mine.csv", "Tawny Port"):
        press(page, "Undo")
        expect(row(page, kept)).to_be_visible()
    visit(page, "Menu")
    expect(dishes(page)).to_have_value("half a menu")
    visit(page, "Cellar")
    expect(row(page, "Chablis")).to_contain_text("1 left")
    expect(row(page, "Tawny Port").locator(".place")).to_contain_text("Madeira")


def test_a_note_outlasts_the_closing_of_its_dialog(page):
    visit(page, "Cellar")
    give_list(page)
    press(page, "Drink one: Chablis 2021")
    press(page, "Add a note")
    page.get_by_label("Note", exact=True).fill("Flinty")
    page.keyboard.press("Escape")
    press(page, "Add a note")
    expect(page.get_by_label("Note", exact=True)).to_have_value("Flinty")
    press(page, "Cancel")


# Smaller things.


def test_no_message_names_an_option_of_the_command_line(page):
    give(page, "odd.csv", "Aaa,Bbb\n1,2\n3,4\n")
    expect(page.get_by_role("alert")).to_contain_text("odd.csv")
    expect(page.get_by_role("main")).not_to_contain_text("--")
    press(page, "Dismiss")
    give_list(page, "Wine,Price\nChablis 2021,£28\nBarolo 2016,€70\n")
    for question in ("budget=100", "bottles=0", "max_price=50"):
        page.goto(f"#menu?plan=dinner&dishes=cod%0Alamb&{question}")
        expect(page.locator(".outcome:not(.stale)").locator(".problem, .menu-card")).to_be_visible()
        expect(page.get_by_role("main")).not_to_contain_text("--")


def test_a_currency_can_be_chosen_where_a_message_asks_for_one(page):
    page.goto("#menu?plan=staff&dishes=lamb")
    give_list(page, "Wine,Price\nBarolo 2016,£60\nRioja Reserva 2018,€30\n")
    expect(page.get_by_role("alert")).to_contain_text("Choose one currency")
    page.get_by_text("Filters", exact=True).click()
    page.get_by_label("Currency").fill("EUR")
    press(page, "Plan")
    expect(page.locator(".menu-card .offer")).to_contain_text("Rioja")
    expect(page.locator(".applied")).to_contain_text("priced in EUR")


def test_a_wines_card_has_its_label_and_says_that_it_is_young(page):
    page.set_viewport_size(PHONE)
    page.goto("#wine?wine=Château+Lynch-Bages+2025")
    expect(page.locator(".side h3")).to_have_text("Château Lynch-Bages 2025")
    expect(page.get_by_text("This year: still young")).to_be_visible()


def test_a_dish_that_is_out_of_order_says_why(page, model):
    placings = {wine: [each.placing for each in model.dishes(wine, 10)] for wine in ("Barolo", "Sancerre", "Rioja")}
    wine, at = next((wine, at) for wine, each in placings.items() for at, placing in enumerate(each) if placing)
    page.goto(f"#wine?wine={wine}")
    expect(page.locator(".cards .card").nth(at)).to_contain_text(placings[wine][at])


def test_a_failure_keeps_the_wines_shown_and_one_press_tries_every_part_again(page, model):
    page.goto("#pair?dish=roast+duck")
    expect_wines(page, model.pair("roast duck"))
    with nothing_answering(page):
        press(page, "More wines")
        field(page, "Why not this wine?").fill("Soave")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_have_count(2)
        expect_wines(page, model.pair("roast duck"))
    page.get_by_role("button", name="Try again").first.click()
    expect_wines(page, model.pair("roast duck", 10))
    expect(page.locator(".why .verdict")).to_be_visible()


def test_the_maps_try_again_is_clear_of_the_bar(page):
    page.set_viewport_size(PHONE)
    with nothing_answering(page):
        visit(page, "Map")
        expect_clear_of_the_bar(page, page.get_by_role("button", name="Try again"))


def test_why_not_is_on_the_first_screen_and_its_suggestions_follow_the_keys(page):
    page.set_viewport_size(PHONE)
    page.goto("#pair?dish=cod")
    expect_clear_of_the_bar(page, page.get_by_role("button", name="Why not another wine?"))
    press(page, "Why not another wine?")
    expect(field(page, "Why not this wine?")).to_be_focused()
    page.set_viewport_size({**PHONE, "height": 420})
    page.keyboard.type("ch")
    expect(page.get_by_role("listbox").get_by_role("option").nth(4)).to_be_attached()
    page.keyboard.press("ArrowUp")
    expect_clear_of_the_bar(page, page.get_by_role("listbox").get_by_role("option").last)
    page.keyboard.press("Enter")
    expect(page.locator(".why .status")).to_contain_text("with cod")


def test_one_back_undoes_all_the_steps_of_a_slider(page):
    page.goto("#pair?dish=cod")
    for _ in range(3):
        page.get_by_label("Heat", exact=True).press("ArrowRight")
    expect(page.locator(".applied")).to_contain_text("heat set to")
    page.go_back()
    expect(page.locator(".applied")).to_have_count(0)
    expect(field(page, "Dish")).to_have_value("cod")


def test_the_search_for_a_row_stays_with_its_file(page):
    visit(page, "Cellar")
    give_list(page, "Wine\n" + "".join(f"Barolo {year}\n" for year in range(2010, 2020)))
    page.get_by_label("Find a row").fill("Barolo 2012")
    give_list(page, "Wine\n" + "".join(f"Soave {year}\n" for year in range(2010, 2020)), "other.csv")
    expect(row(page, "Soave")).to_have_count(10)
    expect(page.get_by_label("Find a row")).to_have_value("")
