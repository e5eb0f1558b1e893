"""The page loses nothing and has no dead end, whatever is pressed, dropped or switched off."""

import pytest
from browsing import CELLAR, PHONE, expect_clear_of_the_bar, expect_wines, field, give, give_list, hold, press, visit
from playwright.sync_api import expect

from winegraph import Filter

MENU = "Section,Dish\nMains,Ribeye steak\n"


@pytest.fixture
def phone(browser, server):
    page = browser.new_page(base_url=server, viewport=PHONE, has_touch=True, is_mobile=True)
    yield page
    page.close()


# What is typed.


def test_typed_text_outlasts_other_questions_and_a_reload(page, model):
    page.goto("/#pair?dish=oysters")
    press(page, "Recipe")
    page.get_by_role("textbox", name="Recipe").fill("half a recipe")
    field(page, "Why not this wine?").fill("Baro")
    page.keyboard.press("Escape")
    page.get_by_label("White", exact=True).check()
    press(page, "More wines")
    expect_wines(page, model.pair("oysters", 10, only=Filter(["white"])))
    for _ in range(2):
        expect(page.get_by_role("textbox", name="Recipe")).to_have_value("half a recipe")
        expect(field(page, "Why not this wine?")).to_have_value("Baro")
        page.reload()


def test_a_typed_menu_and_an_answer_outlast_a_visit_to_another_view(page, model):
    page.get_by_role("link", name="oysters").click()
    visit(page, "Menu")
    page.get_by_label("Dishes, one a line").fill("cod\nlamb")
    visit(page, "Wine")
    page.go_back()
    expect(page.get_by_label("Dishes, one a line")).to_have_value("cod\nlamb")
    visit(page, "Dish")
    expect_wines(page, model.pair("oysters"))


def test_text_that_is_typed_while_an_answer_comes_stays(page, model):
    release = hold(page, "pair")
    page.get_by_role("link", name="oysters").click()
    field(page, "Dish").fill("roast chi")
    release()
    expect_wines(page, model.pair("oysters"))
    expect(field(page, "Dish")).to_have_value("roast chi")


def test_the_click_after_typing_a_price_counts(page, model):
    page.goto("/#pair?dish=steak+and+prawns")
    page.get_by_label("Highest price").fill("20")
    page.get_by_role("button", name="Remove prawn").click(delay=300)
    expect_wines(page, model.pair(model.food("steak and prawns", without=["prawn"]), only=Filter(max_price=20)))


@pytest.mark.parametrize(
    ("address", "button", "answer"),
    [("pair?dish=cod", "Show the wines", ".card .title"), ("menu?dishes=cod", "Plan", ".menu-card .wine")],
)
def test_no_button_moves_from_under_the_press_that_ends_typing(phone, address, button, answer):
    phone.goto(f"/#{address}")
    expect(phone.locator(answer).first).to_be_visible()
    phone.get_by_text("Filters", exact=True).first.click()
    phone.get_by_label("Highest price").fill("40")
    phone.get_by_role("button", name=button, exact=True).click(delay=300)
    expect(phone.get_by_text("Filters · 1")).to_be_visible()
    expect_clear_of_the_bar(phone, phone.locator(answer).first)


def test_a_filter_goes_with_the_dish_that_is_typed(page, model):
    page.goto("/#pair?dish=oysters")
    press(page, "Recipe")
    page.get_by_role("textbox", name="Recipe").fill("half a recipe")
    field(page, "Dish").fill("lamb chops")
    page.keyboard.press("Escape")
    page.get_by_label("Red", exact=True).check()
    expect_wines(page, model.pair("lamb chops", only=Filter(["red"])))
    expect(page.get_by_role("textbox", name="Recipe")).to_have_value("half a recipe")
    page.go_back()
    expect_wines(page, model.pair("oysters"))


def test_a_filter_or_a_plan_goes_with_the_menu_that_is_typed(page):
    page.goto("/#menu?plan=dinner&dishes=oysters")
    page.get_by_text("Filters", exact=True).click()
    for dish, choice in [("Steak", "Red"), ("Duck", "Each dish")]:
        page.get_by_label("Dishes, one a line").fill(dish)
        page.get_by_label(choice, exact=True).check()
        expect(page.locator(".menu-card")).to_contain_text(dish)


def test_the_focus_never_falls_to_the_top(page):
    page.goto("/#pair?dish=steak+and+prawns")
    press(page, "More wines")
    expect(page.locator(".card h3 a").nth(5)).to_be_focused()
    press(page, "Remove prawn")
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    expect(page.get_by_role("button", name="Put back prawn")).to_be_focused()
    press(page, "Undo my changes")
    expect(page.locator(".side :focus")).to_contain_text("prawn")


# Files.


def test_an_example_is_paired_from_the_chosen_list(page):
    give_list(page)
    page.get_by_role("link", name="oysters").click()
    expect(page.locator(".card h3").first).to_have_text("Chablis 2021")


def test_a_dish_waits_for_the_list_that_is_being_read_in_any_view(page):
    release = hold(page, "cellar")
    page.goto("/#cellar")
    give(page, "mine.csv", CELLAR)
    visit(page, "Dish")
    page.get_by_role("link", name="oysters").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_text("Waiting for your list")).to_be_visible()
    release()
    expect(page.locator(".card h3").first).to_have_text("Chablis 2021")


def test_a_reading_that_a_reload_cut_short_is_said(page):
    hold(page, "cellar")
    give(page, "mine.csv", CELLAR)
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("mine.csv was not kept.")


def test_a_refused_list_leaves_the_good_one_named(page):
    page.goto("/#cellar")
    give_list(page)
    give(page, "wrong.csv", "")
    expect(page.locator(".problem")).to_contain_text("wrong.csv is empty.You still have mine.csv.")
    expect(page.locator(".status")).to_contain_text("From mine.csv")


def test_a_refusal_stays_behind_unless_another_try_may_mend_it(page):
    give(page, "wrong.csv", "")
    expect(page.get_by_role("alert")).to_contain_text("wrong.csv is empty.")
    visit(page, "Cellar")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.route("**/api/cellar", lambda route: route.abort())
    give(page, "mine.csv", CELLAR)
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    visit(page, "Dish")
    page.unroute("**/api/cellar")
    press(page, "Try again")
    expect(page.get_by_label("Choose from")).to_contain_text("mine.csv")


def test_a_refused_menu_is_not_kept_and_a_good_one_can_be_removed(page):
    page.goto("/#menu")
    give(page, "good.csv", MENU, "Menu file")
    expect(page.locator(".menu-card")).to_contain_text("Ribeye")
    give(page, "wrong.csv", "", "Menu file")
    expect(page.get_by_role("alert")).to_contain_text("wrong.csv is empty.")
    page.reload()
    expect(page.locator(".menu-card")).to_contain_text("Ribeye")
    press(page, "Remove good.csv")
    expect(page.locator(".menu-card")).to_have_count(0)
    page.reload()
    visit(page, "Kept here")
    expect(page.get_by_role("main")).not_to_contain_text(".csv")


def test_what_is_removed_goes_from_every_tab(page):
    page.goto("/#menu?dishes=oysters")
    give_list(page)
    expect(page.locator(".menu-card")).to_contain_text("Chablis 2021")
    page.get_by_label("Dishes, one a line").fill("a private dish")
    other = page.context.new_page()
    other.goto("/#kept")
    press(other, "Remove everything")
    expect(other.get_by_role("status")).to_have_text("Nothing is kept.")
    expect(page.get_by_label("Dishes, one a line")).to_have_value("oysters")
    expect(page.locator(".menu-card")).not_to_contain_text("Chablis 2021")
    with page.expect_download() as download:
        press(page, "Save as CSV")
    assert "Chablis 2021" not in download.value.path().read_text("utf-8")


# Dead ends.


def test_an_only_ingredient_can_be_put_back_after_a_reload(page, model):
    page.goto("/#pair?dish=cod")
    press(page, "Remove cod")
    page.reload()
    expect(page.get_by_role("alert")).to_have_text("That leaves nothing on the plate.")
    press(page, "Put back cod")
    expect_wines(page, model.pair("cod"))


def test_a_wine_is_judged_when_none_passes_the_filters(page, model):
    page.goto("/#pair?dish=oysters&max_price=1")
    expect(page.get_by_role("alert")).to_be_visible()
    field(page, "Why not this wine?").fill("Barolo")
    press(page, "Judge it")
    expect(page.locator(".why .verdict")).to_have_text("Poor")
    page.locator(".problem").get_by_role("button", name="Clear the filters").click()
    expect_wines(page, model.pair("oysters"))


@pytest.mark.parametrize(("view", "button"), [("pair", "Pair"), ("wine", "Find"), ("menu", "Plan")])
def test_asking_nothing_says_what_is_needed(page, view, button):
    page.goto(f"/#{view}")
    press(page, button)
    expect(page.get_by_role("alert")).to_contain_text("first")
    expect(page.locator("input:focus, textarea:focus")).to_be_visible()


def test_by_the_glass_is_there_with_a_list_and_counts_only_while_it_is(page):
    page.goto("/#menu?plan=menu")
    give_list(page, "Wine,Glass,Bottle\nChablis,9,38\nBarolo,,90\n")
    page.get_by_text("Filters", exact=True).click()
    page.get_by_label("By the glass").check()
    expect(page.get_by_text("Filters · 1")).to_be_visible()
    page.get_by_label("Choose from").select_option("")
    page.get_by_label("Dishes, one a line").fill("steak")
    press(page, "Plan")
    expect(page.locator(".status")).to_have_text("Wines for 1 of 1 dish.")


def test_pasting_is_the_way_out_when_a_photo_fails(page):
    photo = {"name": "image.jpg", "mimeType": "image/jpeg", "buffer": b""}
    page.get_by_label("Photograph a list").set_input_files(photo)
    press(page, "Paste its text")
    page.get_by_label("Wines, one a line").fill("Muscadet 2023  £28\nRioja Reserva  £36")
    press(page, "Read this list")
    page.get_by_role("link", name="oysters").click()
    expect(page.locator(".card h3").first).to_have_text("Muscadet 2023")
    expect(page.get_by_role("alert")).to_have_count(0)


# Stopping.


def test_a_slow_question_is_stopped_and_tried_again_with_nothing_lost(page):
    give_list(page)
    hold(page, "pair")
    page.get_by_role("link", name="oysters").click()
    field(page, "Why not this wine?").fill("Baro")
    with page.expect_event("requestfailed"):
        press(page, "Stop")
    expect(page.get_by_role("alert")).to_have_text("That was stopped.")
    page.unroute_all(behavior="ignoreErrors")
    press(page, "Try again")
    expect(page.locator(".card h3").first).to_have_text("Chablis 2021")
    expect(field(page, "Why not this wine?")).to_have_value("Baro")


def test_a_stopped_file_need_not_be_given_again(page):
    hold(page, "cellar")
    with page.expect_request("**/api/cellar"):
        give(page, "mine.csv", CELLAR)
    with page.expect_event("requestfailed"):
        press(page, "Stop")
    page.unroute_all(behavior="ignoreErrors")
    press(page, "Try again")
    expect(page.get_by_label("Choose from")).to_contain_text("mine.csv")


def test_a_list_that_is_given_while_another_is_read_loses_neither(page):
    release = hold(page, "cellar")
    give(page, "first.csv", CELLAR)
    give(page, "second.csv", "Wine,Price\nSoave 2023,28\n")
    release()
    for name in ("first.csv", "second.csv"):
        expect(page.get_by_label("Choose from")).to_contain_text(name)


def test_a_slow_download_is_stopped(page):
    page.goto("/#menu?dishes=cod")
    hold(page, "menu.csv")
    page.get_by_role("button", name="Save as CSV").click()
    press(page, "Stop")
    expect(page.get_by_role("alert")).to_have_text("That was stopped.")


# With the server down.


def test_a_failure_comes_into_view_and_goes_on_a_second_try(phone):
    phone.goto("/#menu?dishes=cod%0Alamb%0Aoysters")
    expect(phone.locator(".menu-card")).to_be_visible()
    phone.route("**/api/**", lambda route: route.abort())
    press(phone, "Save as CSV")
    expect(phone.get_by_role("alert")).to_contain_text("not answering")
    expect_clear_of_the_bar(phone, phone.get_by_role("button", name="Try again"))
    phone.unroute("**/api/**")
    with phone.expect_download():
        press(phone, "Try again")
    expect(phone.get_by_role("alert")).to_have_count(0)


def test_a_silent_server_has_a_time_limit(page, model):
    page.clock.install()
    hold(page, "pair")
    with page.expect_request("**/api/pair"):
        page.get_by_role("link", name="oysters").click()
    page.clock.fast_forward(21_000)
    expect(page.get_by_role("alert")).to_have_text("WineGraph did not answer within 20 seconds.")
    page.unroute_all(behavior="ignoreErrors")
    press(page, "Try again")
    expect_wines(page, model.pair("oysters"))


# On a phone.


def test_the_first_wine_or_the_reason_for_none_is_in_view(phone):
    phone.goto("/")
    for example in phone.locator(".examples a").all_inner_texts():
        phone.get_by_role("link", name=example).tap()
        expect_clear_of_the_bar(phone, phone.locator(".card .title").first)
        phone.go_back()
    phone.goto("/#pair?dish=cod")
    press(phone, "Filters")
    phone.get_by_label("Unoaked").tap()
    press(phone, "Show the wines")
    expect(phone.locator("[aria-busy=true]")).to_have_count(0)
    expect_clear_of_the_bar(phone, phone.locator(".card .title").first)
    press(phone, "Filters · 1")
    phone.get_by_label("Highest price").fill("1")
    phone.keyboard.press("Enter")
    expect_clear_of_the_bar(phone, phone.locator(".problem"))
    phone.goto("/#menu")
    phone.get_by_label("Dishes, one a line").fill("oysters")
    press(phone, "Plan")
    expect_clear_of_the_bar(phone, phone.locator(".menu-card .wine").first)


def test_no_placeholder_or_choice_is_cut_off(phone):
    phone.goto("/")
    give_list(phone)
    for view in ("wine", "menu", "pair?dish=cod"):
        phone.goto(f"/#{view}")
        expect(phone.locator("header [aria-current]")).to_have_attribute("href", f"#{view}")
        if view.startswith("pair"):
            press(phone, "Filters")
        assert not phone.evaluate("""() => {
          const pen = document.createElement("canvas").getContext("2d");
          const isShown = (each) => each.checkVisibility({ opacityProperty: true });
          const shown = [...document.querySelectorAll("input, select")].filter(isShown);
          return shown.flatMap((each) => {
            pen.font = getComputedStyle(each).font;
            const texts = each.options ? [...each.options].map(({ text }) => text) : [each.placeholder];
            const room = each.clientWidth - (each.options ? 44 : 24);
            return texts.filter((text) => text && pen.measureText(text).width > room);
          });
        }""")
