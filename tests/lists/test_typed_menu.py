"""Dishes that are typed, and not in a file."""

import pytest

from winegraph import NotUnderstood, SeveralDishes
from winegraph.documents import Source


def read(menu):
    return [(each.course.name, each.course.section, each.course.note, bool(each.pairings)) for each in menu.courses]


def test_typed_dishes_are_read_as_a_files_are(model):
    lines = ["Starters", "Oysters", "Mains:", "Lamb, peas, mint (GF)", "Xyzzy", "Sides", "Olives", "Desserts", "Figs"]
    typed = model.menu(lines, 1)
    assert read(typed) == read(model.menu(model.courses(Source("menu.txt", "\n".join(lines).encode())), 1))
    assert [each.course.name for each in typed.courses if each.pairings] == ["Oysters", "Lamb, peas, mint", "Figs"]
    assert typed.courses[-1].course.food.course == "dessert"
    assert any("'Mains'" in note for note in typed.notes)


@pytest.mark.parametrize(
    "dishes",
    [["fish", "cheese", "dessert"], ["tapas", "paella"], ["nibbles", "lamb"], ["Soup", "lamb for 6", "Cake"]],
)
def test_no_typed_dish_is_lost_as_a_heading_or_a_description(model, dishes):
    assert [each.course.name for each in model.menu(dishes, 1).courses if each.pairings] == dishes


def test_a_pasted_menu_keeps_its_descriptions(model):
    menu = model.menu(["Cod £18", "Mussels, saffron, leeks", "Roast lamb £24", "with peas"], 1)
    assert [(each.course.name, each.course.description) for each in menu.courses] == [
        ("Cod", "Mussels, saffron, leeks"),
        ("Roast lamb", "with peas"),
    ]


def test_a_heading_may_share_its_dishs_line(model):
    menu = model.menu(["Main: lamb", "Sides: olives"], 1)
    assert read(menu) == [("lamb", "Main", "", True), ("olives", "Sides", "A side, sauce or extra.", False)]


def test_only_a_menu_with_no_known_dish_is_refused(model):
    assert read(model.menu(["xyzzy", "lamb"], guests=2))[0] == ("xyzzy", "", "Not understood.", False)
    with pytest.raises(NotUnderstood, match=r"xyzzy.*qwrt"):
        model.menu(["Starters", "xyzzy", "qwrt"])


@pytest.mark.parametrize(
    ("line", "apart"),
    [
        ("oysters, roast lamb, tarte tatin", ("oysters", "roast lamb", "tarte tatin")),
        ("steak; salmon", ("steak", "salmon")),
        ("soup then lamb, peas", ("soup", "lamb, peas")),
        ("oysters, fish and chips and trifle", ("oysters", "fish and chips", "trifle")),
    ],
)
def test_several_dishes_on_a_line_are_asked_about(model, line, apart):
    with pytest.raises(SeveralDishes) as asked:
        model.menu([line])
    assert asked.value.dishes == apart
    assert any(f"Is '{line}' {len(apart)} dishes?" in note for note in model.menu([line, "brie"], 1).notes)


@pytest.mark.parametrize(
    "dish",
    ["lamb, peas, mint", "scallops, black pudding, apple", "turbot, chicken jus", "steak; no red", "risotto, prawns"],
)
def test_one_dish_with_commas_stays_one(model, dish):
    menu = model.menu([dish], 1)
    assert len(menu.courses) == 1
    assert not any("dishes?" in note for note in menu.notes)


@pytest.mark.parametrize("nibble", ["gougeres", "olives", "walnuts", "crisps", "canapes"])
def test_nibbles_get_the_aperitif(model, nibble):
    cellar = model.cellar(["Champagne Brut", "Malmsey Madeira", "Côtes du Rhône", "Pauillac"])
    assert model.menu([nibble, "roast lamb"], guests=4, cellar=cellar).courses[0].pairings[0].wine.sparkling
