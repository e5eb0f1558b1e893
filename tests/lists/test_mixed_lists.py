"""Lists and menus that also hold other things: a bar's drinks, dishes, addresses and notices."""

import json

import pytest
from fpdf import FPDF

from winegraph.documents import Source

WHITES = ("h2", "White", {"Sancerre 2021": "£48", "Chablis 2020": "£52", "Soave 2022": "£36"})


def page(*sections, foot=""):
    html = ""
    for tag, heading, entries in sections:
        html += f"<{tag}>{heading}</{tag.split()[0]}>"
        for name, price in entries.items():
            html += f"<div class=item><span class=name>{name}</span><span class=price>{price}</span></div>"
    return Source("list.html", f"<html><body>{html}{foot}</body></html>".encode())


def others(cellar):
    return [bottle for bottle in cellar.bottles if bottle.label not in WHITES[2]]


@pytest.mark.parametrize(
    ("heading", "wine", "other"),
    [
        ("On Tap", "Prosecco", "Red Stripe"),
        ("Aperitifs", "Manzanilla", "Lillet Blanc"),
        ("Desserts", "Sauternes", "Pear in Port"),
        ("Starters", "Cava", "Mussels in white wine"),
    ],
)
def test_among_other_things_only_wines_are_offered(model, heading, wine, other):
    cellar = model.cellar(page(WHITES, ("h2", heading, {other: "£7", wine: "£9"})))
    assert [bottle.label for bottle in others(cellar)] == [wine]
    assert other in [each.text for each in cellar.skipped]


@pytest.mark.parametrize(
    "prices", ["G 9 | B 34", "9g/34b", "v. 9 € / b. 34 €", "S 9 M 11 L 13 B 34", "6oz 9 9oz 13 btl 34"]
)
def test_sizes_in_shorthand(model, prices):
    (bottle,) = others(model.cellar(page(WHITES, ("h2", "Red", {"Merlot": prices}))))
    assert (bottle.label, bottle.glass_price, bottle.price) == ("Merlot", 9, 34)


@pytest.mark.parametrize("foot", ["3 Mill Lane | 01632 960 120", "8 Elm St, Troy, NY 12180", "Open daily 5 - 11"])
def test_an_address_is_no_wine(model, foot):
    assert others(model.cellar(page(WHITES, foot=f"<div>{foot}</div>"))) == []


@pytest.mark.parametrize(
    ("tag", "heading", "colour"),
    [
        ("div", "Big, Bold Reds", "red"),
        ("div class=menu-section-title", "Our red picks", "red"),
        ("h2", "Roséweine", "rosé"),
    ],
)
def test_headings_in_a_restaurants_own_words(model, tag, heading, colour):
    cellar = model.cellar(page((tag, *WHITES[1:]), (tag, heading, {"Zorvath": "£30", "Rioja": "£31"})))
    assert [(each.label, each.wine.colour) for each in others(cellar)] == [("Zorvath", colour), ("Rioja", colour)]


def test_a_colour_ends_at_the_next_heading_of_its_rank(model):
    sections = ("h2", "Red", {}), ("h3", "Douro", {"Vallado 2019": "£30"}), ("h2", "From the shop", {"Apron": "£15"})
    assert [bottle.label for bottle in others(model.cellar(page(WHITES, *sections)))] == ["Vallado 2019"]


def test_the_one_priced_stranger_is_offered_as_a_guess(model):
    names = "Barolo Chianti Rioja Merlot Malbec Syrah Fleurie Morgon Pomerol".split()
    first = model.cellar(page(("h2", "Red", {"Zorvath": "£30"} | dict.fromkeys(names, "")))).bottles[0]
    assert (first.label, first.price, first.wine.colour, first.wine.match) == ("Zorvath", 30, "red", "colour only")


def test_a_menu_says_what_it_left_out(model):
    links = "<div><a href=/>Home</a> <a href=/book>Book</a> <a href=/gifts>Gifts from £50</a></div>"
    mains = {"Roast chicken": "£19", "Add bacon": "£2", "Lamb shank": "£22", "Turbot (sold out)": "£30"}
    sections = ("h2", "Mains", mains), ("h2", "Beer &amp; Cider", {"Stout": "£6", "Apple cider": "£5"})
    courses = model.courses(page(*sections, foot=f"<p>Prices include VAT</p>{links}"))
    assert [course.name for course in courses] == ["Roast chicken", "Lamb shank"]
    assert {each.reason for each in courses.skipped} == {"a heading", "add-ons", "drinks", "sold out", "small print"}
    note = "Left out of the menu as drinks, 2 lines: Stout; Apple cider."
    cellar = model.cellar(page(WHITES))
    for answer in (model.menu(courses), model.staff_card(courses, cellar), model.gaps(courses, cellar)):
        assert note in answer.notes


def test_a_drink_in_a_restaurants_name_leaves_its_dishes_their_wine(model):
    courses = model.courses(page(("h1", "The Wine Barn", {"Roast chicken": "£19", "Beer battered cod": "£17"})))
    assert [course.food is not None for course in courses] == [True, True]


def test_a_tab_heads_what_it_shows_and_raised_digits_are_cents(model):
    tabs = "<ul><li><a href=#a>White</a><li><a href=#b>Red</a><li><a href=#c>Rosé</a></ul>"
    panes = "".join(
        f"<div class=tab-pane id={key}><p>Rioja 2021 <span>£24<sup>50</sup></span></p></div>" for key in "abc"
    )
    bottles = model.cellar(page(foot=tabs + panes)).bottles
    assert [(each.wine.colour, each.price) for each in bottles] == [("white", 24.5), ("red", 24.5), ("rosé", 24.5)]


def test_a_heading_in_the_margin(model):
    pdf = FPDF(unit="pt")
    pdf.add_page()
    for row, (heading, name) in enumerate([("WHITE", "Rioja"), ("", "Douro"), ("RED", "Sancerre"), ("", "Rully")]):
        for x, size, text in ((40, 14, heading), (150, 10, f"{name} 2020"), (500, 10, "45")):
            pdf.set_font("Times", "", size)
            pdf.text(x, 60 + 18 * row, text)
    bottles = model.cellar(Source("list.pdf", bytes(pdf.output()))).bottles
    assert [each.wine.colour for each in bottles] == ["white", "white", "red", "red"]
    assert bottles[0].label == "Rioja 2020"


def test_a_known_producer_as_a_heading_joins_the_labels(model):
    cellar = model.cellar(page(WHITES, ("h2", "Red", {}), ("h3", "Vietti", {"Barolo 2018": "£85"})))
    assert [bottle.label for bottle in others(cellar)] == ["Vietti Barolo 2018"]


@pytest.mark.parametrize(
    "wines",
    [
        [{"name": "Sancerre", "type": "red", "byGlass": 9, "byBottle": 36}],
        [{"name": "Sancerre", "type": "red", "gl": 9, "btl": 36}],
        [{"name": "Sancerre", "type": "red", "price1": 9, "price2": 36}],
        [{"name": "Sancerre", "category": "redWines", "prices": [9, 36]}],
        {"sections": [{"title": "Red", "columns": ["Wine", "175ml", "Bottle"], "rows": [["Sancerre", 9, 36]]}]},
    ],
)
def test_prices_as_sites_keep_them(model, wines):
    (bottle,) = model.cellar(Source("wines.json", json.dumps(wines).encode())).bottles
    assert (bottle.wine.colour, bottle.glass_price, bottle.price) == ("red", 9, 36)


@pytest.mark.parametrize(
    ("wine", "drink"), [("Kir-Yianni Paranga", "Kir Royale"), ("Suntory Tomi no Oka", "Suntory Toki")]
)
def test_a_famous_producer_outranks_a_drink_of_the_same_name(model, wine, drink):
    cellar = model.cellar([wine, drink])
    assert [bottle.label for bottle in cellar.bottles] == [wine]
    assert cellar.skipped[0].reason.startswith("not a wine")
