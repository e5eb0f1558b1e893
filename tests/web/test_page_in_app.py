"""The page as the app: what only that shows, and the main journeys once more. They share one tab and its engine."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import PHONE, expect_wines, press, row, visit, watched
from hosting import hosted, in_module
from playwright.sync_api import expect
from test_page import (  # noqa: F401
    TOO_SMALL,
    photograph,
    test_a_cellar_is_remembered_and_paired_from_and_its_text_stays_text,
    test_a_dinner_is_planned_and_only_its_card_is_printed,
    test_a_dish_by_keyboard_with_completion_then_back,
    test_a_flight_a_staff_card_and_the_gaps_of_a_list,
    test_a_menu_file_gives_a_card_and_a_table,
    test_a_pasted_recipe,
    test_a_wine_gives_dishes_and_the_map_its_neighbours,
    test_the_footer_has_the_models_terms_and_credits,
    test_tonight,
)
from test_page_backup import (  # noqa: F401
    test_a_backup_is_restored_whole_and_only_once,
    test_todays_backup_brings_back_what_was_removed,
)
from test_page_checking import (  # noqa: F401
    mend,
    strip_of,
    test_a_price_a_size_and_a_name_are_mended_on_a_card_and_undone,
    test_a_wine_of_any_file_and_page_has_its_own_strip_which_fits_a_phone,
)
from test_page_journal import (  # noqa: F401
    test_a_cellar_starts_from_nothing_and_comes_back_from_a_backup,
    test_one_tap_drinks_a_bottle_with_its_dish_and_takes_a_note_or_an_undo,
    test_the_command_line_reads_the_pages_journal_and_the_page_reads_it_back,
)
from test_page_meaning import *  # noqa: F403
from test_page_print import (  # noqa: F401
    test_a_staff_card_of_36_dishes_takes_four_pages_and_leaves_the_reading_on_the_screen,
    test_sides_are_not_worth_a_check,
)
from test_page_table import (  # noqa: F401
    test_four_friends_find_a_bottle_from_the_list_within_their_budget,
    test_what_to_buy_for_a_cellar_is_printed_and_saved,
)

LONG = 180_000
"""Milliseconds, for whatever starts the engine or fetches much."""


@pytest.fixture(scope="module")
def refused():
    """Parts of the paths that the host refuses, for as long as they are in this list."""
    return []


@pytest.fixture(scope="module")
def tab(browser, site, refused):
    with (
        hosted(site, refuses=lambda path: any(part in path for part in refused)) as home,
        watched(browser, home) as tab,
    ):
        expect(tab.get_by_text("Ready to use offline")).to_be_visible(timeout=LONG)
        yield tab


@pytest.fixture
def page(tab):
    """The tab with nothing kept, typed or asked."""
    size = tab.viewport_size
    yield tab
    tab.set_viewport_size(size)
    tab.emulate_media(media="null")
    visit(tab, "Kept here")
    in_module(tab, "kept.js", "({ forgetEverything }) => forgetEverything()")
    in_module(tab, "removing.js", "({ dismissRemovals }) => dismissRemovals()")
    visit(tab, "Dish")


def test_a_question_waits_while_the_engine_starts_and_nothing_moves(page, model):
    page.reload()
    expect(page.get_by_role("progressbar", name="Starting")).to_be_visible()
    place = page.get_by_role("main").bounding_box()["y"]
    page.get_by_role("link", name="oysters").click()
    expect(page.get_by_text("Ready to use offline")).to_be_visible(timeout=LONG)
    expect_wines(page, model.pair("oysters"))
    assert page.get_by_role("main").bounding_box()["y"] + page.evaluate("scrollY") == place


def test_the_footer_leads_to_the_licences(page):
    page.get_by_text("Learned from public reviews").click()
    expect(page.get_by_role("link", name="The API")).to_have_count(0)
    assert page.request.get(page.get_by_role("link", name="Licences").get_attribute("href")).ok
    page.get_by_text("Learned from public reviews").click()


def test_a_photo_waits_for_its_reader_and_is_then_read_by_itself(page, refused):
    photograph(page, "Photograph a list", ("Arlenne Chablis 2022", "9 / 36"), ("Aldanno Barolo 2016", "80"))
    fetch = page.get_by_role("button", name="Get the photo reader")
    expect(fetch).to_contain_text("MB")
    expect(page.get_by_role("button", name="Paste its text")).to_be_visible()
    refused.append("pieces")
    fetch.click()
    expect(page.get_by_text("did not all arrive")).to_be_visible()
    refused.clear()
    visit(page, "Cellar")
    fetch.click()
    expect(page.locator(".intake progress[value^='0.']")).to_be_visible(timeout=LONG)
    expect(page.get_by_text("Aldanno Barolo 2016")).to_be_visible(timeout=LONG)
    strip_of(row(page, "Aldanno"))
    readers = []
    page.on("worker", lambda worker: readers.append(worker))
    mend(row(page, "Aldanno"), Bottle="85")
    expect(row(page, "Aldanno")).to_contain_text("85 a bottle · page 1")
    assert not readers  # The photo was not read again.
    visit(page, "Kept here")
    expect(page.get_by_role("main")).to_contain_text("The photo reader is here")


def test_what_the_app_says_of_itself_is_accessible_and_fits_a_phone(page):
    page.set_viewport_size(PHONE)
    visit(page, "Kept here")
    expect(page.get_by_role("main")).not_to_contain_text("server")
    tell = "({ tell }, news) => tell(news)"
    before = in_module(page, "pocket/site.js", "({ site }) => site")
    part = {"done": 3e6, "total": 14e6}
    for news, said in [
        ({"engine": "starting", "loading": part}, "Starting: you can ask already · 3 of 14 MB"),
        ({"offline": {"state": "fetching", **part}}, "Fetching the rest, for use offline · 3 of 14 MB"),
        ({"offline": {"state": "stalled", **part}}, "the download stalled"),
        ({"engine": "failed", "problem": "It needs an https address."}, "It needs an https address."),
        ({"update": True}, "A new version is ready."),
    ]:
        in_module(page, "pocket/site.js", tell, before | news)
        expect(page.get_by_text(said).first).to_be_visible()
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()
        assert page.locator(".readiness").evaluate("(line) => line.scrollWidth") <= PHONE["width"]
        assert not page.evaluate(TOO_SMALL)
    press(page, "Later")
    expect(page.get_by_text("A new version is ready.")).to_have_count(0)
    expect(page.get_by_role("button", name="Restart with the new version")).to_be_visible()
    in_module(page, "pocket/site.js", tell, before)
