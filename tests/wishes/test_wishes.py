"""One grammar for wishes: in a filter, a guest's limit and a dish's text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from winegraph import BadInput, Filter, Guests, NotUnderstood, WineGraphError
from winegraph.documents import Source

LIST = [
    ("Barolo", 80, 15),
    ("Chianti", 14, 5),
    ("Napa Merlot", 40, 9),
    ("Napa Chardonnay", 45, 10),
    ("Chablis", 30, 8),
    ("Soave", 12, 4),
    ("Tavel", 20, 6),
    ("Champagne", 60, 12),
    ("Sauternes", 35, 9),
    ("Alcohol-free Riesling", 13, 4),
]
RULED_OUT = {
    "red": {"Barolo", "Chianti", "Napa Merlot"},
    "rosé": {"Tavel"},
    "bubbles": {"Champagne"},
    "sweet wine": {"Sauternes"},
    "Merlot": {"Napa Merlot"},
    "Chardonnay": {"Napa Chardonnay", "Chablis", "Champagne"},
    "oak": {"Barolo", "Napa Merlot", "Napa Chardonnay"},
    "Italian wine": {"Barolo", "Chianti", "Soave"},
    "alcohol": {label for label, *_ in LIST[:-1]},
}


@pytest.fixture(scope="module")
def wines(model):
    return model.cellar([{"label": label, "price": bottle, "glass_price": glass} for label, bottle, glass in LIST])


def labels(pairings):
    return {each.bottle.label for each in pairings}


@pytest.mark.parametrize(
    ("text", "taken"),
    [
        ("no oak or red", "no oak, no red"),
        ("no alcohol or red", "no alcohol, no red"),
        ("neither red nor rosé", "no red, no rosé"),
        ("doesn't drink", "no alcohol"),
        ("doesn't drink red", "no red"),
        ("red wine gives me headaches", "no red"),
        ("anything but red", "no red"),
        ("nothing but white", "only white"),
        ("any white but Chardonnay", "only white, no Chardonnay"),
        ("white but dry", "only white, only dry"),
        ("no red except Nebbiolo", "no red except Nebbiolo"),
        ("no red only white", "only white, no red"),
        ("no red, white is fine", "no red"),
        ("only white, rosé or sparkling", "only white, rosé or sparkling"),
        ("red, Italy, France", "only red, only Italy or France"),
        ("Italian red or French white", "only red from Italy or white from France"),
        ("non-sparkling whites", "only non-sparkling white"),
        ("not a fan of oaky chardonay", "no oaky Chardonnay"),
        ("no New World", "no New World"),
        ("under $20", "up to $20"),
        ("nothing over 30 quid", "up to £30"),
        ("no red, between 20 and 40", "no red, at least 20, up to 40"),
        ("15 or less", "up to 15"),
        ("no more than twenty-five dollars", "up to $25"),
        ("no red or anything over 35", "no red, up to 35"),
        ("reds from Italy or France", "only red from Italy or red from France"),
        ("red or white from Italy", "only red from Italy or white from Italy"),
        ("oak-free Chardonnay", "only Chardonnay, no oak"),
        ("white, no oak, French", "only white, only France, no oak"),
        ("red is a no-go", "no red"),
        ("not driving, just no red", "no red"),
        ("never drinks anything but Champagne", "only Champagne"),
    ],
)
def test_a_wish_is_taken_alike_wherever_it_is_written(model, wines, text, taken):
    assert f"Took the filters as: {taken}." in model.recommend("cod", cellar=wines, only=Filter([text])).notes
    dinner = model.menu(["cod"], guests=3, limits=[f"2: {text}"], cellar=wines)
    assert dinner.notes[0].endswith(f" as: 2 guests ({taken}).")


@pytest.mark.parametrize(
    ("text", "taken"),
    [
        ("two no red", "2 guests (no red)"),
        ("2 no red and 1 teetotal", "2 guests (no red); 1 guest (no alcohol)"),
        ("2: no red, 1: not drinking", "2 guests (no red); 1 guest (no alcohol)"),
        ("no red for 2, pregnant x1", "2 guests (no red); 1 guest (no alcohol)"),
        ("3 of us don't drink red", "3 guests (no red)"),
        ("two under 18", "2 guests (no alcohol)"),
        ("Sam and Alex: no red, Priya is driving", "2 guests (no red); 1 guest (no alcohol)"),
        ("Anna is 6 months pregnant", "1 guest (no alcohol)"),
        ("three no red, one of them no oak", "2 guests (no red); 1 guest (no red, no oak)"),
        ("2 under 20", "2 guests (up to 20)"),
        ("no red wine", "1 guest (no red)"),
        ("1 only sparkling or white, no sweet", "1 guest (only sparkling or white, no sweet)"),
        ("2 guests: whites only, nothing sweet", "2 guests (only white, no sweet)"),
    ],
)
def test_guests_are_counted_as_typed(model, wines, text, taken):
    assert model.menu(["cod"], guests=6, limits=[text], cellar=wines).notes[0].endswith(f" as: {taken}.")


def test_what_cannot_be_used_is_named_and_never_turned_round(model, wines):
    notes = model.menu(["cod"], guests=2, limits=["1: rarely drinks red"], cellar=wines).notes
    assert notes[:2] == ("Took '1: rarely drinks red' as: 1 guest.", "Not used: 'rarely drinks red'.")
    assert "Not used: 'plonk'." in model.recommend("cod", only=Filter(leave=["red or plonk"])).notes
    assert "Took the filters as: up to 35." in model.recommend("cod", only=Filter(leave=["over 35"])).notes
    with pytest.raises(NotUnderstood, match="Italy"):
        model.pair("cod", only=Filter(["Itly"]))
    with pytest.raises(BadInput, match="Write a guests' limit"):
        model.menu(["cod"], guests=2, limits=["2"])


phrases = st.sampled_from(
    [
        *RULED_OUT,
        *(f"{cue} {word}" for cue in ("no", "only", "likes", "anything but", "except") for word in RULED_OUT),
        *("under 50", "white is fine", "red please", "xyzzy", "not", "light", "nothing", "but"),
    ]
)
joints = st.sampled_from([", ", " and ", " or ", "; ", " but ", " "])
wishes = st.lists(st.tuples(joints, phrases), max_size=4).map(lambda parts: "".join(sum(parts, ())).strip(" ,;"))


@settings(max_examples=300)
@given(wish=wishes, joint=st.sampled_from([", ", " and ", "; ", " but "]), word=st.sampled_from(list(RULED_OUT)))
def test_adding_a_no_never_lets_such_a_wine_through(model, wines, wish, joint, word):
    for only in (Filter([f"{wish}{joint}no {word}"]), Filter([wish, f"no {word}"]), Filter([wish], [word])):
        try:
            offered = labels(model.pair("roast chicken", 20, cellar=wines, only=only))
        except WineGraphError:
            continue
        assert not offered & RULED_OUT[word]


@settings(max_examples=60)
@given(wish=wishes, words=st.lists(st.sampled_from(list(RULED_OUT)), min_size=1, max_size=3))
def test_a_no_in_a_dish_or_from_a_guest_holds_beside_any_filter(model, wines, wish, words):
    no, ruled_out = "no " + " or ".join(words), set().union(*map(RULED_OUT.get, words))
    try:
        offered = labels(model.pair(f"steak, {no}", 20, cellar=wines, only=Filter([wish])))
        (served,) = model.menu(["steak"], guests=2, limits=[f"2: {no}"], cellar=wines, only=Filter([wish])).courses
    except WineGraphError:
        return
    assert not (offered | labels(served.pairings)) & ruled_out


@pytest.mark.parametrize(
    ("dish", "food", "taken"),
    [
        ("steak, no red", "steak", "no red"),
        ("steak no Merlot with chips", "steak with chips", "no Merlot"),
        ("lasagne, under 15", "lasagne", "up to 15"),
        ("salmon (white, under $40)", "salmon", "only white, up to $40"),
        ("a white to go with cod", "cod", "only white"),
        ("lamb, Italian red", "lamb", "only red from Italy"),
        ("a cheap red for cod", "cod", "only red"),
        ("curry, nothing too sweet", "curry", "no sweet"),
        ("chicken, I'm not drinking", "chicken", "no alcohol"),
        ("mussels, dry white wine, no red", "mussels, dry white wine", "no red"),
    ],
)
def test_a_dish_may_hold_a_wish(model, wines, dish, food, taken):
    found = model.recommend(dish, cellar=wines)
    assert found.notes[0].endswith(f" as: {taken}.") and not found.food.doubts
    assert found.food.ingredients == model.food(food).ingredients


@pytest.mark.parametrize(
    "dish",
    [
        "burger, no red onion",
        "steak, no red wine sauce",
        "lamb in red wine",
        "veal, Marsala wine, sage",
        "risotto, no wine",
        "curry, not too sweet",
        "sandwich, no turkey",
        "salad, no melon",
        "lasagne, vegan",
        "soup under 500 calories",
        "fish fingers for under 12s",
        "something light",
        "what wine goes with lamb?",
    ],
)
def test_words_about_the_food_are_no_wish(model, dish):
    assert not model.food(dish).wishes


@pytest.mark.parametrize(
    "dish",
    ["walnut pasta for a friend with a nut allergy", "pasta, allergic to nuts", "pasta, I have an egg and nut allergy"],
)
def test_an_allergy_is_no_ingredient(model, dish):
    food = model.food(dish)
    assert "pasta" in food.ingredients and not {"nut", "egg"} & set(food.families)
    assert "no guide to allergens" in food.doubts[0] and food.doubts[0] in model.menu([dish]).notes


def test_each_dish_of_a_menu_keeps_its_own_wish(model, wines):
    dishes = ["steak, no red", "lasagne, under 15", "roast lamb"]
    plans = [
        model.menu(dishes, cellar=wines).courses,
        model.menu(dishes, cellar=wines, guests=4).courses,
        model.menu(model.courses(Source("menu.txt", "\n".join(dishes).encode())), cellar=wines).courses,
        model.menu(
            model.courses(Source("m.csv", "\n".join(["Dish", *map('"{}"'.format, dishes)]).encode())), cellar=wines
        ).courses,
    ]
    for steak, lasagne, lamb in plans:
        assert steak.pairings and not labels(steak.pairings) & RULED_OUT["red"]
        assert lasagne.pairings and labels(lasagne.pairings) <= {"Chianti", "Soave"}
        assert lamb.pairings[0].wine.colour == "red"
    assert model.flight(dishes[::2], wines).pours[0].wine.colour != "red"
    assert {offer.pairing.bottle.label for offer in model.staff_card(dishes, wines).dishes[1].offers} == {"Chianti"}
    assert [gap.course.name for gap in model.gaps(dishes, wines).by_the_bottle] == dishes[:1]


def test_a_dish_whose_wish_nothing_meets_says_so_and_leaves_the_rest(model):
    cellar = model.cellar([("Barolo", 80), ("Chablis", 30)])
    lasagne, cod = model.menu(["lasagne, under 20", "cod"], cellar=cellar, guests=2).courses
    assert not lasagne.pairings and "Nothing on offer meets its wish (up to 20). To buy: " in lasagne.course.note
    assert lasagne.buy.price <= 20 and labels(cod.pairings) == {"Chablis"}


def test_a_guest_may_have_a_price_of_their_own(model, wines):
    (lamb,) = model.menu(["roast lamb"], guests=4, limits=[Guests(1, ["under 15"])], cellar=wines).courses
    assert lamb.pairings[0].bottle.price > 15 >= lamb.own_glasses[0].pairing.bottle.price


def test_several_house_wines_may_be_named_in_one_text(model, wines):
    card = model.staff_card(["lasagne", "cod"], wines, house=["Chianti, Soave"])
    assert {offer.pairing.bottle.label for dish in card.dishes for offer in dish.offers if offer.house} == {
        "Chianti",
        "Soave",
    }
