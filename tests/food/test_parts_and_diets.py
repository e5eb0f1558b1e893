"""What a dish is made of once the text has had its say. The tiny model has today's tables and the whole glossary."""

import pytest

from winegraph import NotUnderstood


@pytest.mark.parametrize(
    ("dish", "main"),
    [
        ("lentil bolognese", "lentil"),
        ("vegetable fajitas", "vegetable"),
        ("jackfruit rendang", "jackfruit"),
        ("lentil and thyme shepherd's pie (vg)", "lentil"),
        ("ragù of lentils", "lentil"),
        ("green curry with tofu", "tofu"),
        ("tofu sausage", "tofu"),
        ("soy goulash", "soy mince"),
        ("Gemüsemaultaschen", "vegetable"),
        ("Gemüsepaella", "vegetable"),
        ("Linsenbolognese", "lentil"),
        ("Sojageschnetzeltes", "soy mince"),
        ("albóndigas de lentejas", "lentil"),
    ],
)
def test_a_written_food_takes_the_place_of_the_meat(tiny, dish, main):
    food = tiny.food(dish)
    assert food.vegetarian and food.ingredients[0] == main and main in food.written


@pytest.mark.parametrize(
    ("dish", "meat"),
    [
        ("lentils with sausage", "sausage"),
        ("meatballs and peas", "beef"),
        ("peas and shepherd's pie", "lamb"),
        ("steak frites and mushrooms", "steak"),
        ("bacon burger", "beef"),
        ("potato fish cake", "cod"),
        ("soy glazed steak", "steak"),
        ("steak with vegan mayo", "steak"),
        ("burger, vegan option available", "beef"),
        ("burger (v option)", "beef"),
        ("v spicy chicken", "chicken"),
    ],
)
def test_the_meat_stays(tiny, dish, meat):
    food = tiny.food(dish)
    assert meat in food.ingredients and not food.vegetarian


def test_a_written_meat_replaces_an_assumed_one(tiny):
    assert "prawn" in tiny.food("pad thai").assumed
    assert "prawn" not in tiny.food("pad thai with chicken").ingredients


@pytest.mark.parametrize("dish", ["moussaka (v)", "moussaka V GF", "moussaka végé", "fleischlose Moussaka"])
def test_a_vegetarian_dish_keeps_its_dairy(tiny, dish):
    assert tiny.food(dish).vegetarian and not tiny.food(dish).vegan


@pytest.mark.parametrize("dish", ["carbonara (vg)", "plant-based carbonara", "carbonara vegana", "vegane Carbonara"])
def test_a_vegan_dish_has_no_meat_cheese_or_egg(tiny, dish):
    food = tiny.food(dish)
    assert food.vegan and {"guanciale", "pecorino", "egg"}.isdisjoint(food.ingredients)
    assert "dairy substitute" in food.assumed


def test_a_menus_marks_and_headings_reach_its_dishes(tiny, tmp_path):
    menu = tmp_path / "menu.txt"
    menu.write_text("Mains\nMoussaka (v) 14\nLasagne 15\nCarbonara VG GF 13\n\n# Vegan\nGoulash 12\n", "utf-8")
    diets = {each.name: (each.food.vegetarian, each.food.vegan) for each in tiny.courses(menu)}
    assert diets == {
        "Moussaka": (True, False),
        "Lasagne": (False, False),
        "Carbonara": (True, True),
        "Goulash": (True, True),
    }


def test_written_defining_and_assumed_foods_are_told_apart(tiny):
    food = tiny.food("mushroom risotto")
    assert food.written == {"mushroom"} and "rice" in food.defining and "onion" in food.assumed


@pytest.mark.parametrize(
    ("dish", "invented"),
    [("Basque almond cake", "garlic"), ("hamachi crudo", "rocket"), ("tuna carpaccio", "rocket"), ("Thai cod", "rice")],
)
def test_no_ingredient_is_invented(tiny, dish, invented):
    assert invented not in tiny.food(dish).ingredients


@pytest.mark.parametrize("dish", ["chicken butter", "hispi cabbage, chicken butter"])
def test_a_meat_before_butter_only_flavours_it(tiny, dish):
    assert tiny.food(dish).ingredients[-1] == "chicken"


@pytest.mark.parametrize(
    ("dish", "wine", "kind"),
    [
        ("turbot, sauce au vin jaune", "Vin Jaune", "vin jaune"),
        ("turbot, sauce au vin blanc", "white wine", "white"),
        ("coq au vin", "red wine", "red"),
        ("risotto al Barolo", "Barolo", "red"),
        ("Zander in Rieslingsauce", "Riesling", "white"),
        ("zabaglione", "Marsala", "marsala"),
        ("beef, sherry vinegar, red wine jus", "red wine", "red"),
        ("tomato with sherry vinegar", "", ""),
        ("ragù", "", ""),
    ],
)
def test_the_wine_in_the_sauce(tiny, dish, wine, kind):
    assert (tiny.food(dish).sauce_wine, tiny.food(dish).sauce_wine_kind) == (wine, kind)


def test_a_dropped_or_guessed_main_word_is_rough(model):
    assert (model.food("stake and chips").match, model.food("stake and chips").ingredients[0]) == ("rough", "steak")
    assert model.food("zorblat and chips").match == "rough"


@pytest.mark.parametrize(
    ("typed", "meant"), [("spagetti carbonarra", "spaghetti carbonara"), ("beaf welington", "beef wellington")]
)
def test_two_slips_are_both_mended(tiny, typed, meant):
    assert tiny.food(typed).named == tiny.food(meant).named and len(tiny.food(typed).corrections) == 2


def test_an_eggs_whites_are_no_wish(tiny):
    assert not tiny.food("omelette, whites only").wishes and tiny.food("steak, whites only").wishes


def test_suggested_dishes_fit_a_diet(model, tmp_path):
    assert not all(each.dish.vegan for each in model.dishes("Rioja", vegetarian=True))
    vegan = [each.dish for each in model.dishes("Rioja", vegan=True)]
    assert vegan and all({"cheese", "dairy", "egg", "red meat"}.isdisjoint(each.families) for each in vegan)
    dishes = model.dishes("Rioja", 30, without=["pork, lamb"])
    assert all({"pork", "lamb", "chorizo"}.isdisjoint(each.dish.families | each.dish.shares) for each in dishes)
    with pytest.raises(NotUnderstood):
        model.dishes("Rioja", without=["zorblat"])
    (cellar := tmp_path / "cellar.txt").write_text("Rioja Crianza\nSancerre\n", "utf-8")
    openings = model.tonight(model.cellar(cellar), vegan=True).openings
    assert openings and all(each.dish.dish.vegan for each in openings)


def test_a_plural_in_eys_is_known(model):
    assert model.food("kidneys in sherry sauce").ingredients[0] == "kidney"


def test_a_red_wine_by_its_name_is_the_wine_in_the_sauce(model):
    assert model.food("eggs poached in red Burgundy").sauce_wine_kind == "red"


@pytest.mark.parametrize("dish", ["carrot lox", "jackfruit pulled pork", "mushroom pulled pork"])
def test_a_plant_that_imitates_a_meat_or_fish_replaces_it(model, dish):
    food = model.food(dish)
    assert food.vegetarian and not {"pulled pork", "smoked salmon"} & set(food.named)


@pytest.mark.parametrize("dish", ["nan's roast lamb", "gran's roast lamb", "mum's roast lamb"])
def test_a_relatives_possessive_is_no_slip(model, dish):
    assert model.food(dish).ingredients == model.food("roast lamb").ingredients


def test_a_written_meat_replaces_the_usual_one_but_a_trace_does_not(model):
    assert {"duck", "chicken"} & set(model.food("fesenjan with duck").ingredients) == {"duck"}
    assert "chicken" in model.food("fesenjan with duck fat potatoes").ingredients
