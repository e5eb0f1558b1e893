import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import winegraph
from winegraph import NotUnderstood
from winegraph.documents import Source
from winegraph.model import parts_of
from winegraph.store import Folder
from winegraph.train.names.words import Sighting, learn_label_words
from winegraph.wine.label import LabelReader, read_label
from winegraph.wine.wine import is_kind_guessed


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
    assert all(model.explain("steak", wine, method).reasons for method in parts_of(model).methods)


@given(
    st.lists(words | st.sampled_from(["Krug", "Taylor's", "Jolvane", "Orange", "Château"]), max_size=6).map(" ".join)
)
def test_a_guessed_kind_is_said_and_is_never_likely(tiny, label):
    try:
        wine = tiny.wine(label)
    except NotUnderstood:
        return
    assert not wine.kind_guessed or (wine.guesses and wine.match in ("rough", "colour only"))


@pytest.mark.parametrize(
    ("label", "kind", "named"),
    [
        ("Dom Pérignon", "sparkling white", "Champagne"),
        ("Krug Rosé", "sparkling rosé", "Champagne"),
        ("Mumm Cordon Rouge", "sparkling white", "Champagne"),
        ("Freixenet Cordon Negro", "sparkling white", "Cava"),
        ("Veuve Cliquot", "sparkling white", "Champagne"),
        ("Cheval Blanc 1990", "red", "Saint-Émilion"),
        ("Pavillon Blanc du Château Margaux", "white", "Bordeaux"),
        ("Warre's 1963", "sweet fortified red", "Vintage Port"),
        ("Tio Pepe Sherry", "fortified white", "Fino"),
        ("Velvet Fox", "red", "Barossa"),
        ("Hautmerle Les Silex 2031", "white", "Chablis"),
        ("Port Vieux Bordeaux", "red", "Bordeaux"),
        ("Port Blorf Estate Pinot Noir", "red", "Pinot Noir"),
        ("Mission Oak Winery Cabernet-Sauvignon", "red", "Cabernet Sauvignon"),
        ("Garnatxa blanc", "white", "Grenache Blanc"),
        ("Moscatell dolç", "sweet white", "Moscatell"),
        ("Coteaux Varois rouge", "red", "Red Blend"),
        ("Rkatsiteli orange", "white", "Orange Rkatsiteli"),
        ("Chardonnay, Orange, Australia", "white", "Chardonnay, Orange"),
        ("Chenin pét-nat, Australia", "sparkling white", "Pét-Nat"),
        ("Riesling 0.0%", "white", "Alcohol-Free"),
    ],
)
def test_names_and_words_are_weighed_together(tiny, label, kind, named):
    wine = tiny.wine(label)
    assert wine.kind == kind and named in wine.name


def test_a_producer_alone_is_a_guess_and_a_cuvee_is_none(tiny):
    assert tiny.wine("Krug").guesses == ("Took Krug to mean its best-known wine.",)
    assert tiny.wine("Krug").confidence < tiny.wine("Krug Grande Cuvée").confidence
    assert tiny.wine("Krug Grande Cuvée").guesses == tiny.wine("Barolo").guesses == ()


def test_a_producer_does_not_move_a_grape_to_where_it_is_not_grown(tiny):
    assert (tiny.wine("Isker Ridge Riesling").country, tiny.wine("Isker Ridge Koshu").country) == ("US", "")


def test_a_strong_verdict_on_a_guessed_colour_says_so(tiny):
    pairings = [tiny.explain(dish, "Napa Valley") for dish in ("grilled steak", "oysters", "apple pie", "roast duck")]
    strong = [each for each in pairings if each.verdict in ("excellent", "poor")]
    assert strong and all("which is a guess" in each.reasons[0] for each in strong)
    assert "guess" not in " ".join(tiny.explain("oysters", "Napa Valley Cabernet").reasons)


@pytest.mark.parametrize(
    ("heading", "label", "kind"),
    [
        ("Port & Sherry", "Blorf Reserva", "sweet fortified red"),
        ("Port & Sherry", "Blorf Douro", "sweet fortified red"),
        ("Port & Sherry", "Blorf Fino", "fortified white"),
        ("White Wines", "Lurmont", "white"),
        ("White Wines", "Blorf Sussex", "white"),
        ("White Wines", "Blorf Brut", "sparkling white"),
    ],
)
def test_a_heading_counts(tiny, heading, label, kind):
    (bottle,) = tiny.cellar(Source("list.csv", f"Wine,Section,Price\n{label},{heading},30\n".encode())).bottles
    assert bottle.wine.kind == kind


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ("Grappa di Barolo", "not a wine: it reads as spirits"),
        ("red cabbage", "Add its grape"),
        ("chicken and leeks in Riesling", "Add its grape"),
        ("qzxv wkjj", "'red'.$"),
        ("Kruk", "'red'.$"),
        ("Ghablis", "Nearest known names: Chablis, Chablais.$"),
    ],
)
def test_a_refusal_says_why_and_suggests_only_what_is_near(tiny, label, message):
    with pytest.raises(NotUnderstood, match=message):
        tiny.wine(label)


def test_words_of_unseen_names_hint_at_a_colour_and_are_not_respelt(tiny):
    planted = {"Hillfire": "Barolo", "Seafoam": "Chablis", "Cordon": "Cava"}
    sightings = [
        Sighting(producer + word.lower(), word, read_label(wine, parts_of(tiny).atlas).identity, 1, ())
        for word, wine in planted.items()
        for producer in "abcdefgh"
    ]
    names = learn_label_words(sightings, parts_of(tiny).atlas, pl.Series(["some prose"]))
    reader = LabelReader(parts_of(tiny).atlas, lambda: names)
    readings = [reader.read(f"Domaine Blorf {word}") for word in ("Hillfire", "Seafoam")]
    assert [(each.identity.colour, is_kind_guessed(each.doubt)) for each in readings] == [
        ("red", True),
        ("white", True),
    ]
    assert reader.read("Domaine Blorf") is None
    assert reader.read("Cordon") is None and reader.read("Cortom").doubt.corrections == (("cortom", "corton"),)


def test_the_names_are_loaded_only_for_a_label_that_needs_them(tiny_folder, monkeypatch):
    loaded, part = [], Folder.part
    monkeypatch.setattr(Folder, "part", lambda self, name, kind: loaded.append(name) or part(self, name, kind))
    model = winegraph.load(tiny_folder)
    model.pair("roast chicken")
    model.wine("Barolo 2016")
    assert "names" not in loaded
    model.wine("Krug")
    assert "names" in loaded


@pytest.mark.parametrize(
    ("label", "grape", "kind"),
    [
        ("pino grigio", "Pinot Gris", "white"),
        ("gewurtztraminer alsace", "Gewürztraminer", "white"),
        ("sauvignonblanc", "Sauvignon Blanc", "white"),
        ("chateau neuf du pape", "Rhône-style Red Blend", "red"),
        ("Eiswein Burgenland", "White Blend", "sweet white"),
        ("Zweigelt Eiswein", "Zweigelt", "sweet red"),
        ("Barolo Coste di Rose", "Nebbiolo", "red"),
        ("Y d'Yquem", "Bordeaux-style White Blend", "white"),
        ("Château d'Yquem 'Y' 2019", "Bordeaux-style White Blend", "white"),
        ("Château d'Yquem 2019", "Bordeaux-style White Blend", "sweet white"),
    ],
)
def test_names_that_are_split_misspelt_or_misleading(label, grape, kind):
    wine = winegraph.load().wine(label)
    assert (wine.grape, wine.kind) == (grape, kind)


def test_a_ripeness_in_a_place_of_white_wine_leaves_no_doubt_of_the_colour(tiny):
    assert tiny.wine("Mosel Kabinett").guesses == ()
