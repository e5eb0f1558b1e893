import pytest
from hypothesis import given
from hypothesis import strategies as st

from winegraph import NotUnderstood


@pytest.mark.parametrize(
    ("label", "grape", "kind"),
    [
        ("2016 Vietti Barolo", "Nebbiolo", "red"),
        ("Chablis 1er Cru", "Chardonnay", "white"),
        ("sancerre", "Sauvignon Blanc", "white"),
        ("Sancerre Rouge", "Pinot Noir", "red"),
        ("Rioja Reserva", "Tempranillo", "red"),
        ("Garnacha rosado, Navarra", "Grenache", "rosé"),
        ("Spaetburgunder trocken", "Pinot Noir", "red"),
        ("Barossa Shiraz", "Syrah", "red"),
        ("Mosel Riesling Auslese", "Riesling", "sweet white"),
        ("Riesling Auslese trocken", "Riesling", "white"),
        ("Cava Brut Rosado", "Sparkling Blend", "sparkling rosé"),
        ("Banyuls", "Grenache", "sweet fortified red"),
        ("Pinot Noir, Sussex, Red", "Pinot Noir", "red"),
        ("Barbera d'Asti", "Barbera", "red"),
        ("Cabernet Savignon", "Cabernet Sauvignon", "red"),
        ("Silver Oak", "Cabernet Sauvignon", "red"),
    ],
)
def test_a_label_gives_its_grape_and_kind(model, label, grape, kind):
    assert (model.wine(label).grape, model.wine(label).kind) == (grape, kind)


def test_a_name_has_the_grape_with_its_style_and_then_the_place(model):
    assert model.wine("Barolo").name == "Nebbiolo, Barolo, Piedmont, Italy"
    assert model.wine("Washington late harvest riesling").name == "Late Harvest Riesling, Washington, US"
    assert model.wine("Warre's Ruby Porto").name.startswith("Ruby Port")


def test_the_style_makes_the_wine(model):
    assert model.wine("Fino").taste.sweet < 0.3 and model.wine("Cream Sherry").taste.sweet > 0.6
    assert model.wine("Champagne demi-sec").taste.sweet > model.wine("Champagne brut").taste.sweet + 0.2
    assert model.wine("Barolo").serve > model.wine("Beaujolais").serve > model.wine("Champagne").serve


def test_ripe_fruit_is_not_sugar(model):
    assert max(model.wine(label).taste.sweet for label in ("Napa Cabernet", "Barossa Shiraz", "Lodi Zinfandel")) < 0.3


def test_the_match_says_how_sure_it_is(model):
    levels = [model.wine(label).confidence for label in ("Barolo", "Nebbiolo", "Italian red", "red")]
    assert levels == sorted(levels, reverse=True) and model.wine("Barolo").match == "sure"


@pytest.mark.parametrize("label", ["", "2019", "invoice 2024", "laptop charger"])
def test_what_is_no_wine_is_refused(model, label):
    with pytest.raises(NotUnderstood):
        model.wine(label)


words = st.sampled_from(
    """Chablis Port Tawny Sherry Champagne Asti Barbera Riesling Merlot rosé red white dry sweet brut passito Italy US
    Sauternes Tavel Vietti Lambrusco blend 2016 xyzzy""".split()
)


@given(st.lists(words, max_size=6).map(" ".join) | st.text(max_size=40))
def test_any_label_is_a_wine_or_is_refused(model, label):
    try:
        wine = model.wine(label)
    except NotUnderstood:
        return
    assert wine.colour in ("red", "white", "rosé") and all(0 <= level <= 1 for level in wine.taste.array())
    assert all(model.explain("steak", wine, method).reasons for method in model.methods)
