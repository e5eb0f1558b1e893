"""Words that look like a producer, a wine or a food and are none, and what must be said of a stand-in or a gap."""

import json

import pytest
from fpdf import FPDF
from PIL import Image

from winegraph.documents import Source
from winegraph.errors import BadInput


def source(*lines):
    return Source("list.csv", "\n".join(lines).encode())


def grapes(model, *lines):
    return [lot.wine.name.partition(",")[0] for lot in model.cellar(source(*lines)).bottles]


@pytest.mark.parametrize(
    "label", ["House Red Merlot", "House White Pinot Grigio", "House Red", "Organic Merlot", "Cuvée Maison Merlot"]
)
def test_a_lists_own_words_name_no_producer(model, label):
    assert not model.wine(label).places


def test_a_brand_of_plain_english_is_still_a_producer(model):
    assert "California" in model.wine("Barefoot Merlot").name


@pytest.mark.parametrize(("red", "white"), [("Rot", "Weiß"), ("Rood", "Wit"), ("R", "W")])
def test_a_colour_cell_settles_the_colour(model, red, white):
    assert grapes(model, "Wine;Colour", f"Sancerre;{red}", f"Rioja;{white}") == ["Pinot Noir", "Viura"]


def test_letters_of_some_code_are_no_colours(model):
    assert grapes(model, "Wine;Category", "Sancerre;R", "Rioja;A") == ["Sauvignon Blanc", "Tempranillo"]


def test_a_wine_is_of_the_grape_that_it_is_filed_under_unless_it_says_otherwise(model):
    rows = ["Joel Gott,Chardonnay", "Meiomi Pinot Noir,Merlot", "Barolo,Merlot"]
    assert grapes(model, "Name,Category", *rows) == ["Chardonnay", "Pinot Noir", "Nebbiolo"]
    rows = ["Chardonnay,", "Joel Gott,20", "Merlot,", "Decoy,30", "Malbec,", "Chablis,25"]
    assert grapes(model, "Name,Price", *rows) == ["Chardonnay", "Merlot", "Malbec", "Chardonnay"]


@pytest.mark.parametrize("kind", ["", "Mains"])
def test_a_table_of_dishes_is_no_wine_list(model, kind):
    with pytest.raises(BadInput, match="does not look like a wine list"):
        model.cellar(source("Name,Type,Price", f"Roast lamb,{kind},20", f"Red cabbage,{kind},6"))


@pytest.mark.parametrize(
    ("dish", "has", "lacks"),
    [
        ("Mrs. Lamb's lemon tart", "lemon", "lamb"),
        ("Lamb's lemon tart", "lemon", "lamb"),
        ("Chef Bacon's soup", "stock", "bacon"),
        ("Goat's cheese tart", "goat cheese", "goat"),
        ("halloumi skewers", "halloumi", "lamb"),
        ("skewer of halloumi", "halloumi", "lamb"),
        ("brochette de fromage", "cheese", "lamb"),
        ("halloumi burger", "halloumi", "beef"),
        ("blue cheese burger", "beef", "lamb"),
        ("kebab and feta", "lamb", "beef"),
        ("coffee and truffles", "ganache", "truffle"),
        ("vanilla ice cream with truffles", "ganache", "truffle"),
        ("brie with truffle and honey", "truffle", "ganache"),
        ("beetroot Wellington", "puff pastry", "prosciutto"),
        ("festive Wellington", "puff pastry", "lamb"),
    ],
)
def test_a_word_takes_its_sense_from_its_company(model, dish, has, lacks):
    foods = model.food(dish).shares
    assert has in foods
    assert lacks not in foods


@pytest.mark.parametrize(
    ("dish", "match"), [("cherry heering", "rough"), ("Cherry Heering", "rough"), ("smoked heering", "likely")]
)
def test_a_name_mended_into_a_fish_is_a_rough_reading(model, dish, match):
    assert model.food(dish).match == match


def test_snails_are_not_called_shellfish(model):
    reasons = [str(reason) for each in model.pair("snails", top=30) for reason in each.reasons]
    assert reasons
    assert not [reason for reason in reasons if "shellfish" in reason]


def test_a_node_that_stands_in_says_so(run):
    assert "is a stand-in for it" in run("similar", "burger")
    assert json.loads(run("similar", "lemon", "--json"))["notes"] == []


def test_a_scanned_page_among_pages_of_text_is_named(model):
    pdf = FPDF()
    pdf.set_font("Helvetica")
    for is_scan in (False, True, False):
        pdf.add_page()
        if is_scan:
            pdf.image(Image.new("L", (50, 50), 128))
            continue
        for at, line in enumerate(["Chablis 2020 30", "Barolo 2016 60", "Roast lamb 25", "Fish pie 20"]):
            pdf.text(20, 20 + 10 * at, line)
    file = Source("list.pdf", bytes(pdf.output()))
    for read in (model.cellar(file), model.courses(file)):
        assert any("did not read page 2," in note for note in read.notes)
