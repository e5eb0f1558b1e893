"""What gaps tells a restaurant's buyer, and a person with a cellar."""

import csv

import pytest

from winegraph import Filter, clock
from winegraph.documents import Source

YEAR = clock.today().year


def told(gaps):
    return {title: {each.subject: each for each in findings} for title, findings in gaps.sections}


def bought(gaps):
    return [each.ask_for or each.buy.ask_for for _, findings in gaps.sections for each in findings if each.buy]


def journal_of(model, *rows):
    return model.journal(Source("c.csv", "\n".join(["Wine,Quantity,Drink by", *rows]).encode()), events=[])


@pytest.mark.parametrize(
    ("only", "cause"),
    [
        (None, "only needs pouring by the glass"),
        (Filter(by_the_glass=True), "by the glass"),
        (Filter(max_price=40), "40"),
    ],
)
def test_a_listed_wine_is_named_and_not_bought_again(model, only, cause):
    wines = model.cellar([("Chablis", 50), {"label": "Barossa Shiraz", "price": 30, "glass_price": 8}])
    found = model.gaps(["oysters"], wines, only=only)
    gap = [*found.by_the_bottle, *found.by_the_glass][0]
    assert gap.listed.label == "Chablis" and cause in gap.cause
    assert not found.remedies and not any("Chablis" in each for each in bought(found))


def test_a_list_with_no_gap_still_tells_its_buyer_something(model):
    wines = model.cellar([("Chablis", 30), ("Muscadet", 25), ("Sancerre", 32), ("Pauillac", 120)])
    thin = told(model.gaps(["oysters", "ribeye"], wines))
    assert list(thin["Resting on a single wine"]) == list(thin["Resting on dear wines"]) == ["ribeye"]
    assert thin["Resting on dear wines"]["ribeye"].buy.colour == "red"
    assert "3 wines" in told(model.gaps(["oysters"], wines))["Well served, but with the least choice"]["oysters"].text


def test_a_cellar_is_restocked_with_what_was_liked_and_for_what_is_cooked(model):
    journal = journal_of(model, "Muga Rioja,2,", "Fèvre Chablis,1,", "Vietti Barolo,12,", f"Morgon,6,{YEAR}")
    journal.drink("Muga", rating=5, dish="roast lamb")
    journal.drink("Chablis", rating=1, dish="oysters")
    journal.drink("Barolo", dish="xyzzy")
    found = model.gaps(journal.cellar, market="GB")
    sections = told(found)
    assert list(sections["Running out"]) == ["Muga Rioja"] and list(sections["Soon past"]) == ["Morgon"]
    assert sections["Running out"]["Muga Rioja"].buy.currency == "£"
    assert [each.by_the_bottle for each in found.remedies] == [("oysters",)]
    assert not any("Chablis" in each for each in bought(found))
    assert "Not understood: xyzzy." in found.notes


def test_a_cellar_with_nothing_left_still_gets_advice(model):
    journal = journal_of(model, "Muga Rioja,1,")
    journal.drink("Muga")
    found = model.gaps(journal.cellar)
    assert list(told(found)) == ["Running out", "To add"] and any("common dishes" in note for note in found.notes)


def test_gaps_are_saved_as_a_table_and_a_page(run, tmp_path):
    (cellar := tmp_path / "cellar.csv").write_text("Wine,Quantity\nBrévoul <b>Sauternes,1\n", "utf-8")
    run("gaps", "--from", cellar, "--csv", table := tmp_path / "buy.csv", "--html", page := tmp_path / "buy.html")
    first = next(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert first["section"] == "Running out" and "Sauternes" in first["ask_for"] and "$" in first["prices"]
    assert "Running out" in (html := page.read_text("utf-8")) and "<b>" not in html
