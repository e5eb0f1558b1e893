import json
import subprocess
import sys
from collections import Counter

import pytest
from conftest import SHARED
from hypothesis import given
from hypothesis import strategies as st

from winegraph import BadInput, Filter, NotUnderstood, knowledge
from winegraph.pairing.palate import GAPS, formula
from winegraph.pairing.traits import food_traits
from winegraph.train.critics import dish_in

DISHES = [row["name"] for row in knowledge.table("dishes") if row["kind"] in ("main", "starter", "dessert")]


def test_no_dish_of_the_table_gets_a_laughable_wine(model):
    for dish in DISHES:
        food = model.food(dish)
        for wine in (pairing.wine for pairing in model.pair(food, top=3)):
            if food.taste.sweet >= 0.7:
                assert wine.taste.sweet >= 0.5, (dish, wine.name)
            savoury = food.course != "dessert" and (food.taste.sweet < 0.4 or not food.vegetarian)
            if savoury and not {"blue cheese", "liver"} & food.families.keys():
                assert wine.taste.sweet < 0.6, (dish, wine.name)
            if food.families.get("white fish", 0) + food.families.get("shellfish", 0) > 0.5:
                assert wine.colour != "red", (dish, wine.name)
            if food.families.get("red meat", 0) > 0.6 and food.taste.piquant < 0.3 and food.taste.weight > 0.6:
                assert wine.colour != "white", (dish, wine.name)


@given(st.sampled_from(DISHES))
def test_the_list_is_led_by_the_best_score_and_is_varied(model, dish):
    pairings = model.pair(dish, top=6)
    assert pairings[0].score == pytest.approx(model.score([dish], [wine.name for wine in model.wines]).max(), abs=1e-4)
    assert max(Counter((pairing.wine.grape, pairing.wine.country) for pairing in pairings).values()) <= 2
    assert [each.wine for each in pairings[:2]] == [each.wine for each in model.pair(dish, top=2)]
    assert all(pairing.reasons and "{" not in "".join(pairing.reasons) for pairing in pairings)


@pytest.mark.parametrize(
    ("dish", "wine", "verdict", "reason"),
    [
        ("oysters", "Muscadet", "excellent", "sea"),
        ("oysters", "Barolo", "poor", "metallic"),
        ("ribeye steak", "Napa Cabernet", "excellent", "tannin"),
        ("ribeye steak", "Sancerre", "poor", "wants a red"),
        ("chocolate cake", "Chablis", "poor", "sweeter than the wine"),
        ("roast chicken", "Sauternes", "poor", "cloy"),
    ],
)
def test_explain_gives_a_verdict_and_its_cause(model, dish, wine, verdict, reason):
    pairing = model.explain(dish, wine)
    assert pairing.verdict == verdict and reason in " ".join(pairing.reasons)
    assert model.explain(dish, wine, "rules").verdict == verdict


def test_an_overruled_taste_changes_the_list(run):
    plain, hot = (json.loads(run("pair", "chicken", "--json", *more)) for more in ([], ["--taste", "piquant=0.9"]))
    assert plain["pairings"][0]["wine"]["taste"]["sweet"] < 0.25 < hot["pairings"][0]["wine"]["taste"]["sweet"]


def test_filters_keep_and_leave_out(model, run):
    only = Filter(keep=["Rosé", "red", "italian", "Spain", "still"], leave=["Garnacha", "Tuscany"], max_price=20)
    wines = [pairing.wine for pairing in model.pair("pizza", top=30, only=only)]
    assert {wine.country for wine in wines} == {"Italy", "Spain"}
    assert all(w.colour != "white" and not w.sparkling and w.price <= 20 for w in wines)
    assert all(wine.grape != "Grenache" and "Tuscany" not in wine.places for wine in wines)
    answer = json.loads(run("pair", "steak", "--sparkling", "--country", "France", "--not", "white", "--json"))
    assert {each["wine"]["kind"] for each in answer["pairings"]} == {"sparkling rosé"}


def test_a_filter_that_cannot_be_met_says_so(model):
    with pytest.raises(BadInput, match="passes all"):
        model.pair("pizza", only=Filter(["Nebbiolo", "Germany"]))
    with pytest.raises(NotUnderstood, match="Italy"):
        model.pair("pizza", only=Filter(["Itly"]))


def test_dishes_answers_the_other_way_round(model, run):
    assert all(
        each.dish.course == "dessert" or "foie" in str(each.dish.shares) for each in model.dishes("Tawny Port", 5)
    )
    assert all({"fish", "shellfish"} & each.dish.families.keys() for each in model.dishes("Muscadet", 3))
    assert all(each.dish.vegetarian for each in model.dishes("Barolo", vegetarian=True))
    assert len(json.loads(run("dishes", "Barolo", "--json"))["dishes"]) == 10


def test_every_principle_names_traits_that_exist(model):
    known = {trait for name in model.pantry.names for trait in food_traits(model.food(name))}
    known |= {row["name"] for row in knowledge.table("modifiers")}
    for row in knowledge.table("principles"):
        if row["wine"] not in GAPS:
            assert {trait.lstrip("!") for choice in formula(row["food"]) for trait in choice} <= known, row


@pytest.mark.parametrize(
    ("sentence", "foods"),
    [
        ("pour it soon, and pair it with grilled lamb or duck", {"lamb", "duck"}),
        ("a fine choice for mussels rather than for dessert", {"mussel"}),
        ("a great nose, with bacon and chocolate notes", None),
        ("best after a few years, for it is tart", None),
        ("it drinks well for an italian", None),
    ],
)
def test_a_food_counts_only_where_the_critic_recommends_it(model, sentence, foods):
    food = dish_in(sentence, model.pantry)
    assert (food and set(food.named)) == foods


def test_the_sommelier_learns_what_critics_choose(run, tiny_folder, data):
    figures = json.loads(run("evaluate", "--model", tiny_folder, "--data", data, "--json"))["pairing"]
    sommelier, rules, _ = figures
    assert sommelier["auc"]["low"] < sommelier["auc"]["value"] < sommelier["auc"]["high"]
    assert sommelier["auc"]["value"] > max(0.85, rules["auc"]["value"])


def test_evaluate_takes_a_file_of_ones_own_pairings(run, tmp_path):
    right, wrong = tmp_path / "right.csv", tmp_path / "wrong.csv"
    right.write_text("Dish;Wine\noysters;Chablis\nsteak;Malbec\nchocolate cake;Port\n")
    wrong.write_text("dish,wine\noysters,Malbec\nsteak,Chablis\n")
    figures = [json.loads(run("evaluate", "--pairings", path, "--json"))["pairing"] for path in (right, wrong)]
    assert [each[0]["auc"]["value"] for each in figures] == [1, 0]
    assert [each["method"] for each in figures[0]] == ["sommelier", "rules", "graph"]


@pytest.mark.skipif(not (SHARED / "judge.py").exists(), reason="People's judgements are not beside this checkout.")
def test_the_bundled_model_keeps_its_figures():
    figures = json.loads(subprocess.check_output([sys.executable, SHARED / "judge.py", "--json"]))
    least = {
        "pairing_auc": 0.75,
        "same_colour_auc": 0.63,
        "understood": 0.99,
        "classic_hit_at_1": 0.85,
        "classic_hit_at_3": 1,
        "plain_facts": 1,
        "wine_taste_rho": 0.58,
        "food_taste_rho": 0.86,
        "nmi_160": 0.65,  # k-means moves by about 0.03 between seeds.
        "nmi_609": 0.48,
    }
    assert {name: figures[name] for name in least if figures[name] < least[name]} == {}
    assert figures["classic_blunders"] == 0 and figures["most_repeated_grape"] <= 0.2


@pytest.mark.parametrize(
    ("dish", "colours"),
    [
        ("sardines", {"white", "rosé"}),
        ("monkfish", {"white", "rosé"}),
        ("tonkotsu ramen", {"white", "rosé"}),
        ("raclette", {"white"}),
        ("coq au vin", {"red"}),
    ],
)
def test_the_colour_is_one_that_a_sommelier_would_pour(model, dish, colours):
    assert {pairing.wine.colour for pairing in model.pair(dish, top=3)} <= colours


def test_a_wine_from_the_dishs_own_region_gains_and_says_so(model):
    assert "grew up together, in Savoie." in " ".join(model.explain("tartiflette", "Savoie").reasons)
    regions = {place for wine in model.wines for place in wine.places}
    for row in knowledge.table("origins"):
        assert row["region"] in regions and set(knowledge.items(row["foods"])) <= set(model.pantry.names)
