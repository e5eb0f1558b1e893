import pytest
from hypothesis import given
from hypothesis import strategies as st

from winegraph import BadInput, NotUnderstood


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Crème Brûlée", "creme brulee"),
        ("OYSTERS!", "oyster"),
        ("aubergine and prawns", "eggplant & shrimp"),
        ("anchovies, tomatoes, chillies", "anchovy, tomato, chili"),
        ("Oil olive", "olive oil"),
        ("goatcheese", "goat's cheese"),
        ("grilled salmom", "grilled salmon"),
    ],
)
def test_spelling_makes_no_difference(model, typed, plain):
    assert (model.food(typed).named, model.food(typed).taste) == (model.food(plain).named, model.food(plain).taste)


def test_corrections_and_unknown_words_are_kept(model):
    food = model.food("roast chiken with xyzzy")
    assert (food.corrections, food.unknown) == ((("chiken", "chicken"),), ("xyzzy",))


@pytest.mark.parametrize(
    "text",
    ["", " + ", "laptop charger", "washing machine", "grilled laptop", "years after", "whites", "tartness", "寿"],
)
def test_what_is_no_food_is_refused(model, text):
    with pytest.raises(NotUnderstood):
        model.food(text)


def test_a_refusal_has_the_nearest_names(model):
    with pytest.raises(NotUnderstood) as refusal:
        model.food("bwlabaisse")
    assert "bouillabaisse" in refusal.value.nearest


@pytest.mark.parametrize(
    "dish", ["crab cake", "salmon mousse", "sweetbreads", "onion tart", "venison with chocolate sauce"]
)
def test_a_savoury_compound_is_no_dessert(model, dish):
    assert model.food(dish).taste.sweet < 0.4 and model.food(dish).course != "dessert"


@pytest.mark.parametrize("dish", ["blueberry pie", "chocolate soufflé", "apple crisp", "pancakes with maple syrup"])
def test_a_sweet_filling_makes_a_dessert(model, dish):
    assert model.food(dish).course == "dessert"


@pytest.mark.parametrize(
    "dish", ["tuna steak", "turkey burger", "mushroom burger", "cauliflower steak", "vegan lasagne"]
)
def test_there_is_no_beef_in_it(model, dish):
    assert "beef" not in model.food(dish).families


def test_a_name_expands_to_its_ingredients(model):
    assert {"chicken", "red wine", "mushroom"} <= set(model.food("coq au vin").ingredients)
    assert model.food("seared scallops, brown butter, capers").ingredients == ("scallop", "brown butter", "caper")


def test_words_for_heat_do_what_they_say(model):
    dishes = (
        "chicken curry without chilli",
        "mild chicken curry",
        "chicken curry",
        "spicy chicken curry",
        "extra spicy chicken curry",
    )
    none, mild, plain, spicy, extra = (model.food(dish).taste.piquant for dish in dishes)
    assert max(none, mild) < 0.2 < plain < spicy < extra
    assert "chilli" not in model.food("pad thai without chilli or peanuts").families
    assert model.food("non-dairy cream").ingredients == ("cream",)


def test_the_cooking_method_counts(model):
    poached, fried, smoked, grilled = (
        model.food(f"{way} cod").taste for way in ("poached", "fried", "smoked", "grilled")
    )
    assert poached.weight < grilled.weight and fried.fat > poached.fat + 0.25 and smoked.salt > poached.salt + 0.15


def test_the_scale_is_a_cooks(model):
    assert (
        min(model.food("cake").taste.sweet, model.food("ceviche").taste.acid, model.food("anchovies").taste.salt) > 0.75
    )


def test_a_taste_can_be_overruled(model):
    assert model.food("pad thai", taste={"piquant": 0.9}).taste.piquant == 0.9
    for wrong in ({"umami": 0.5}, {"salt": 2}, {"salt": float("nan")}):
        with pytest.raises(BadInput):
            model.food("pad thai", taste=wrong)


def test_every_food_in_the_tables_is_understood_whole(model):
    for entry in model.pantry.entries:
        if entry["standing"] > 0:
            assert not model.food(entry["name"]).unknown, entry["name"]


words = st.sampled_from(
    """steak cake pie chilli lemon salad vegan thai dessert without no free with + , or and extra mild fried sauce roast
    sweet juice cheese pepper xyzzy 🍕 ( 3""".split()
)


@given(st.lists(words, max_size=9).map(" ".join) | st.text(max_size=40))
def test_any_text_is_a_food_or_is_refused(model, text):
    try:
        food = model.food(text)
    except NotUnderstood:
        return
    assert all(0 <= level <= 1 for level in food.taste.array())
    assert sum(food.shares.values()) == pytest.approx(1)
    assert model.pair(food, top=1)
