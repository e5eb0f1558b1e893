"""The journal in the page: one tap drinks a bottle, and no entry is lost."""

import json

from browsing import MARKUP, PHONE, give, give_list, hold, press, row, visit
from playwright.sync_api import expect
from test_page import WINE_LIST, check_accessible, say_what_it_is
from test_page import photograph as photograph_list
from test_page_backup import FORMAT_1, back_up, changed, restore
from test_page_bottle import READING, photograph

MINE = "Wine,Quantity,Price\nChablis 2022,3,28\nRioja Reserva 2019,1,22\nBarolo 2016,6,70\n"
FULL_DISK = """() => {
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (value, key) {
    if (self.isFull(value)) throw new DOMException("No room", "QuotaExceededError");
    return put.call(this, value, key);
  };
}"""


def open_cellar(page):
    visit(page, "Cellar")
    give_list(page, MINE)
    expect(row(page, "Chablis")).to_contain_text("3 left")


def drink(page, label):
    press(page, f"Drink one: {label}")
    expect(page.get_by_role("button", name="Add a note")).to_be_visible()


def add(page, label):
    page.get_by_label("Its label", exact=True).fill(label)
    press(page, "Add")


def saved(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.suggested_filename, download.value.path().read_text("utf-8-sig")


def test_one_tap_drinks_a_bottle_with_its_dish_and_takes_a_note_or_an_undo(page):
    open_cellar(page)
    visit(page, "Dish")
    page.get_by_role("link", name="oysters").click()
    drink(page, "Chablis 2022")
    expect(card := page.locator(".card", has_text="Chablis 2022")).to_contain_text("2 left")
    press(page, "Add a note")
    expect(page.get_by_role("dialog").get_by_label("Dish")).to_have_value("oysters")
    page.get_by_label("Note", exact=True).fill(f"Flinty {MARKUP}")
    page.get_by_label("Bottles").fill("9")
    press(page, "Save")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Not recorded")
    page.get_by_label("Bottles").fill("2")
    press(page, "Save")
    expect(card).to_contain_text("1 left")
    expect(card).to_contain_text(f"Flinty {MARKUP}")
    drink(page, "Rioja Reserva 2019")
    expect(page.locator(".card")).to_have_count(2)
    press(page, "Undo")
    expect(page.locator(".card")).to_have_count(3)
    visit(page, "Cellar")
    press(page, "History")
    page.locator(".history li", has_text="oysters").get_by_role("button").click()
    expect(row(page, "Chablis")).to_contain_text("3 left")


def test_tonight_keeps_to_the_own_cellar_and_puts_an_opened_bottle_first(page):
    visit(page, "Cellar")
    give_list(page, WINE_LIST, "bistro.csv")
    expect(row(page, "Margaux")).to_be_visible()
    expect(page.get_by_role("button", name="Drink one")).to_have_count(0)
    visit(page, "Tonight")
    expect(page.get_by_role("main")).to_contain_text("bistro.csv is not a cellar of bottles that you hold.")
    expect(page.locator(".card")).to_have_count(0)
    open_cellar(page)
    drink(page, "Barolo 2016")
    press(page, "Add a note")
    page.get_by_label("Only opened").check()
    page.get_by_label("Note", exact=True).fill("Still tight")
    press(page, "Save")
    expect(row(page, "Barolo")).to_contain_text("opened")
    page.get_by_label("Choose from").select_option(label="From bistro.csv")
    expect(row(page, "Margaux")).to_be_visible()
    visit(page, "Tonight")
    expect(page.get_by_role("main")).to_contain_text("so these are from mine.csv")
    for text in ("Barolo 2016", "opened", "Still tight"):
        expect(page.locator(".card").first).to_contain_text(text)
    drink(page, "Barolo 2016")
    expect(page.get_by_text("one opened")).to_have_count(0)
    give(page, "pasted.txt", "Muscadet 2023  £28\nSoave 2022  £30")
    expect(page.get_by_role("main")).to_contain_text("pasted.txt has no counts and may not be your own, so these are")
    page.get_by_label("Choose from").select_option(label="From pasted.txt")
    expect(page.locator(".card", has_text="Muscadet")).to_be_visible()


def test_tonight_learns_which_of_an_earlier_releases_lists_is_held(page):
    restore(page, changed(chosen=json.loads(FORMAT_1)["lists"][1]["id"]))
    expect(page.get_by_text("Restored 2 lists")).to_be_visible()
    visit(page, "Tonight")
    expect(page.get_by_role("main")).to_contain_text("that you hold, so these are from mine.csv")
    expect(page.get_by_role("button", name="Drink one").first).to_be_visible()


def test_a_photographed_cellar_counts_a_bottle_once_though_it_is_read_again(page):
    visit(page, "Cellar")
    photograph_list(page, "Photograph a list", ("Arlenne Chablis 2022", ""), ("Aldanno Barolo 2016", ""))
    expect(row(page, "Aldanno")).to_be_visible(timeout=READING)
    press(page, "Add a bottle")
    add(page, "Aldanno Barolo 2016")
    expect(row(page, "Aldanno")).to_contain_text("2 left")
    say_what_it_is(page, "Arlenne Chablis 2022", "Muscadet")
    expect(row(page, "Arlenne").locator(".place")).to_contain_text("Muscadet", timeout=READING)
    page.reload()
    expect(row(page, "Arlenne")).to_contain_text("You said")
    expect(row(page, "Aldanno")).to_contain_text("2 left")


def test_a_cellar_starts_from_nothing_and_comes_back_from_a_backup(page):
    visit(page, "Cellar")
    press(page, "Start a cellar from nothing")
    page.get_by_label("Bottles").fill("2")
    add(page, "Muga Rioja Reserva 2019")
    expect(row(page, "Muga")).to_contain_text("2 left")
    expect(page.get_by_role("button", name="Misread?")).to_have_count(0)
    earlier = back_up(page)
    visit(page, "Cellar")
    drink(page, "Muga Rioja Reserva 2019")
    later = back_up(page)
    press(page, "Remove everything")
    for backup, said in [(earlier, "Restored 1 list and 1 journal entry."), (later, "Restored 1 journal entry.")]:
        restore(page, backup)
        expect(page.get_by_text(said)).to_be_visible()
    restore(page, earlier)
    expect(page.get_by_text("The backup adds nothing.")).to_be_visible()
    visit(page, "Cellar")
    expect(row(page, "Muga")).to_contain_text("1 left")
    press(page, "Forget it")
    press(page, "Undo")
    expect(row(page, "Muga")).to_contain_text("1 left")


def test_an_added_bottle_joins_a_lot_only_if_the_person_agrees(page):
    visit(page, "Cellar")
    give_list(page, MINE + "Chablis 2020,1,25\n")
    press(page, "Add a bottle")
    add(page, "Chablis")
    page.locator(".receipt .chip", has_text="Chablis 2020").click()
    expect(row(page, "Chablis 2020")).to_contain_text("2 left")
    expect(page.get_by_role("button", name="It is another wine")).to_have_count(0)
    add(page, "Barolo")
    expect(row(page, "Barolo")).to_contain_text("7 left")
    press(page, "It is another wine")
    expect(row(page, "Barolo")).to_contain_text(["6 left", "1 left"])
    add(page, "zzqk")
    expect(page.get_by_role("alert")).to_contain_text("Not recorded")
    expect(page.get_by_label("Its label", exact=True)).to_have_value("zzqk")


def test_a_bottle_is_added_from_its_photo(page):
    page.set_viewport_size(PHONE)
    open_cellar(page)
    press(page, "Add a bottle")
    photograph(page, "Aldanno", "BARBARESCO", "2019", button="Photograph its label")
    expect(page.get_by_label("Its label", exact=True)).to_have_value("Aldanno BARBARESCO 2019", timeout=READING)
    press(page, "Add")
    expect(row(page, "Aldanno")).to_contain_text("1 left")


def test_a_newer_export_keeps_the_journal_and_what_is_assumed_can_be_overruled(page):
    page.set_viewport_size(PHONE)
    open_cellar(page)
    drink(page, "Chablis 2022")
    give(page, "mine.csv", MINE.replace("2022,3", "2022,2"))
    expect(count := page.get_by_label("I have, of Chablis 2022")).to_have_value("2")
    expect(row(page, "Chablis")).to_contain_text("2 left")
    for button in ("History", "Add a bottle", "Add a note"):
        press(page, button)
        expect(page.locator(".waiting")).to_have_count(0)
        check_accessible(page)
    press(page, "Cancel")
    count.fill("1")
    press(page, "Set")
    expect(row(page, "Chablis")).to_contain_text("1 left")


def test_the_command_line_reads_the_pages_journal_and_the_page_reads_it_back(page, run, tmp_path):
    open_cellar(page)
    drink(page, "Barolo 2016")
    press(page, "History")
    assert ",5," in next(line for line in saved(page, "Save the cellar as CSV")[1].splitlines() if "Barolo" in line)
    name, journal = saved(page, "Save the journal")
    (tmp_path / name).write_text(journal, "utf-8")
    (tmp_path / "mine.csv").write_text(MINE, "utf-8")
    run("drink", "Barolo", "--from", tmp_path / "mine.csv")
    page.get_by_label("Open a journal").set_input_files(tmp_path / name)
    expect(page.locator(".receipt")).to_contain_text("1 new entry")
    expect(row(page, "Barolo")).to_contain_text("4 left")
    press(page, "Forget it")
    page.get_by_label("Open a file of wines").set_input_files([tmp_path / name, tmp_path / "mine.csv"])
    expect(page.locator(".receipt")).to_contain_text("2 new entries")
    expect(row(page, "Barolo")).to_contain_text("4 left")


def test_an_entry_outlasts_a_tab_that_is_closed_before_the_answer(page):
    open_cellar(page)
    doomed = page.context.new_page()
    doomed.goto("#cellar")
    hold(doomed, "drink")
    with doomed.expect_request("**/api/drink"):
        press(doomed, "Drink one: Chablis 2022")
    doomed.close()
    for _ in range(2):
        page.reload()
        expect(row(page, "Chablis")).to_contain_text("2 left")
    assert len(json.loads(back_up(page))["lists"][0]["journal"]) == 1


def test_two_tabs_at_once_lose_nothing_and_share_no_last_bottle(page):
    open_cellar(page)
    other = page.context.new_page()
    other.goto("#cellar")
    for label in ("Barolo 2016", "Rioja Reserva 2019"):
        releases = [hold(tab, "drink") for tab in (page, other)]
        for tab in (page, other):
            with tab.expect_request("**/api/drink"):
                press(tab, f"Drink one: {label}")
        releases[0]()
        expect(page.get_by_role("button", name="Add a note")).to_be_visible()
        releases[1]()
        expect(row(page, "Barolo")).to_contain_text("4 left")
    expect(other.get_by_role("alert")).to_contain_text("Not recorded: Rioja")
    assert len(json.loads(back_up(page))["lists"][0]["journal"]) == 3


def test_a_full_disk_is_said_and_nothing_is_shown_as_recorded(page):
    open_cellar(page)
    page.evaluate(FULL_DISK)
    for left, is_full in [(3, "() => true"), (2, "(kept) => kept.lists[0].journal.length > 1")]:
        page.evaluate(f"() => {{ self.isFull = {is_full}; }}")
        press(page, "Drink one: Chablis 2022")
        expect(page.get_by_role("alert")).to_contain_text("This browser could not store that.")
        expect(row(page, "Chablis")).to_contain_text(f"{left} left")
        page.evaluate("() => { self.isFull = () => false; }")
        press(page, "Try again")
        expect(row(page, "Chablis")).to_contain_text(f"{left - 1} left")
    page.reload()
    expect(row(page, "Chablis")).to_contain_text("1 left")


def test_the_browsers_own_quota_is_said_too(page, server):
    limit = {"origin": server, "quotaSize": 1}
    (tools := page.context.new_cdp_session(page)).send("Storage.overrideQuotaForOrigin", limit)
    open_cellar(page)
    press(page, "Drink one: Chablis 2022")
    expect(page.get_by_role("alert")).to_contain_text("This browser could not store that.")
    expect(row(page, "Chablis")).to_contain_text("3 left")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": server})
    press(page, "Try again")
    expect(row(page, "Chablis")).to_contain_text("2 left")
    page.reload()
    expect(row(page, "Chablis")).to_contain_text("2 left")


def test_an_entry_that_the_server_missed_can_be_discarded(page):
    open_cellar(page)
    page.route("**/api/drink", lambda route: route.abort())
    press(page, "Drink one: Chablis 2022")
    press(page, "Discard it")
    page.unroute("**/api/drink")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.reload()
    drink(page, "Barolo 2016")
    expect(row(page, "Barolo")).to_contain_text("5 left")
    expect(row(page, "Chablis")).to_contain_text("3 left")
