"""A dinner from a real cellar, which holds one or two of each wine."""

import csv
import io
import math
import random
from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

import winegraph
from winegraph import BadInput, Filter, Preferences, card, clock
from winegraph.answers.menu import MenuAnswer
from winegraph.cli.views.menu import menu_view
from winegraph.documents import Source

STYLES = {"Fèvre Chablis": 0, "Michel Chablis": 0, "Sancerre": 0, "Muga Rioja": 1, "Cune Rioja": 1, "Pauillac": 1}
DISHES = ["oysters", "cod", "roast chicken", "roast lamb", "steak"]
QUARTERS_LACKING = [0, 2, 5, 9, 14]


def cellar_of(model, *rows, header="Wine,Qty,Price"):
    return model.cellar(Source("cellar", "\n".join([header, *rows]).encode()))


def dinner(model, dishes, *rows, **asked):
    return MenuAnswer.of(model.menu(dishes, cellar=cellar_of(model, *rows), **asked))


def labels(course):
    return {each.bottle.label for each in course.pairings}


@pytest.mark.parametrize("seed", range(20))
def test_the_planner_agrees_with_brute_force(model, seed):
    """Ten guests drink two bottles with each of three dishes, so every plan can be counted in half bottles."""
    chance = random.Random(seed)
    dishes, most, budget = chance.sample(DISHES, 3), chance.choice([None, None, 4]), chance.choice([None, 130, 170])
    stock = {label: (chance.choice([1, 1, 2]), chance.randint(10, 30)) for label in chance.sample(list(STYLES), 5)}
    cellar = cellar_of(model, *(f"{label},{count},£{price}" for label, (count, price) in stock.items()))
    pairs = {(dish, lot.label): model.explain(dish, lot.wine) for dish in dishes for lot in cellar.bottles}

    def servings(dish):
        suitable = [label for label in stock if pairs[dish, label].verdict != "poor"]
        for halves in (each for count in range(5) for each in combinations_with_replacement(suitable, count)):
            if len({STYLES[label] for label in halves}) <= 1 and all(
                halves.count(x) <= 2 * stock[x][0] for x in halves
            ):
                names = {pairs[dish, label].wine.name for label in halves}
                penalty = 0 if len(set(halves)) <= 1 else 1 if len(names) == 1 else 1.5
                best = max(pairs[dish, label].score for label in stock)
                score = sum(pairs[dish, label].score - best for label in halves) / 4 - penalty
                yield halves, score - 125 * QUARTERS_LACKING[4 - len(halves)]

    def is_possible(plan):
        bottles = {label: math.ceil(n / 2) for label, n in Counter(x for halves, _ in plan for x in halves).items()}
        cost = sum(count * stock[label][1] for label, count in bottles.items())
        in_stock = all(count <= stock[label][0] for label, count in bottles.items())
        return in_stock and cost <= (budget or cost) and len(bottles) <= (most or 9)

    cheapest = sum(sorted(price for count, price in stock.values() for _ in range(count))[:6])
    if cheapest > (budget or cheapest):
        with pytest.raises(BadInput, match=f"cost £{cheapest}"):
            model.menu(dishes, cellar=cellar, guests=10, bottles=most, budget=budget)
        return
    plans = sorted(product(*map(servings, dishes)), key=lambda plan: -sum(worth for _, worth in plan))
    menu = model.menu(dishes, cellar=cellar, guests=10, bottles=most, budget=budget)
    told = []
    for served in menu.courses:
        wines = {each.bottle.label for each in served.pairings if each.verdict != "poor"}
        told.append((wines, (4 - sum(each.millilitres for each in served.short) / 375) if wines else 0))
    best = next(filter(is_possible, plans))
    ours = next(
        each for each in plans if [({*halves}, len(halves)) for halves, _ in each] == told and is_possible(each)
    )
    assert sum(worth for _, worth in ours) == pytest.approx(sum(worth for _, worth in best), abs=0.2)
    assert all(pour.count <= stock[pour.bottle.label][0] for pour in menu.pours) and menu.cost <= (budget or math.inf)


def test_one_wine_comes_before_two_of_a_name_and_those_before_near_kin(model):
    singles = "Fèvre Chablis,1,£20", "Sancerre,1,£20", "Sauternes,1,£20"
    for more, wines in [
        ([], {"Fèvre Chablis", "Sancerre"}),
        (["Michel Chablis,1,£20"], {"Fèvre Chablis", "Michel Chablis"}),
        (["Michel Chablis,1,£20", "Muscadet,2,£20"], {"Muscadet"}),
    ]:
        answer = dinner(model, ["oysters"], *singles, *more, guests=3)
        assert labels(answer.courses[0]) == wines and not answer.courses[0].short
        rows = csv.DictReader(io.StringIO(card.as_csv(answer)))
        assert {row["bottle"]: int(row["bottles"]) for row in rows} == dict.fromkeys(wines, 2 // len(wines))
        assert all(f"× {label} (750 ml)" in card.as_html(answer) for label in wines)


def test_small_glasses_of_what_suits_come_before_a_sweet_wine_that_goes_further(model):
    answer = dinner(model, ["oysters", "lamb", "steak"], "Chablis,1,£20", "Rioja,4,£20", "Sauternes,6,£20", guests=8)
    (short,) = answer.courses[0].short
    assert [labels(course) for course in answer.courses] == [{"Chablis"}, {"Rioja"}, {"Rioja"}]
    assert (short.millilitres, short.each, short.wanted, short.cause) == (450, 94, 150, "stock")
    assert "Short by 450 ml" in card.as_html(answer) and "Short by 450 ml" in " ".join(map(str, menu_view(answer)))


def test_nibbles_share_one_glass_before_the_meal(model):
    rows = "Champagne,1,£40", "Chablis,2,£20", "Rioja,6,£20"
    answer = dinner(model, ["gougères", "salted almonds", "roast lamb"], *rows, guests=5)
    assert [(pour.bottle.label, pour.count) for pour in answer.bottles] == [("Champagne", 1), ("Rioja", 3)]
    assert not any(course.short for course in answer.courses)


def test_a_large_cellar_of_single_bottles_fills_a_large_table(model):
    kinds = ["Chablis", "Champagne", "Barolo", "Rioja"]
    rows = [f"Aldanno {letter}{letter}o {kind},1,£20" for kind in kinds for letter in "bdfglmnprstv"]
    answer = dinner(model, ["oysters", "cod", "lamb"], *rows, guests=40)
    assert [len(course.bottles) for course in answer.courses] == [8, 8, 8]
    assert all(each.verdict != "poor" for course in answer.courses for each in course.pairings)


@pytest.mark.parametrize(
    ("barolo", "asked", "cause", "words"),
    [
        ("Barolo,2,£90", {"budget": 50}, "budget", "the budget does not stretch"),
        ("Barolo,2,", {"budget": 50}, "budget", "no sure price"),
        ("Barolo,2,£90", {"bottles": 1}, "wines", "only 1 wine"),
        ("Barolo,2,£90", {"limits": ["2: no red"]}, "guests", "not for the 2 guests (no red)"),
        ("Barolo,2,£90", {"only": Filter(max_price=30)}, "wishes", "a filter"),
        ("Soave,2,£90", {}, "not held", "To buy"),
    ],
)
def test_advice_names_the_true_cause(model, barolo, asked, cause, words):
    steak = dinner(model, ["oysters", "cod", "steak"], "Chablis,6,£10", barolo, guests=2, **asked).courses[2]
    assert steak.cause == cause and words in steak.note and "--" not in steak.note
    assert "would mend" not in steak.note and not (steak.buy and cause in ("budget", "wines"))


def test_a_budget_with_room_is_not_blamed_for_what_other_guests_drink(model):
    (cod,) = dinner(model, ["cod"], "Chablis,1,£10", guests=3, budget=500, limits=["1: no red"]).courses
    assert [(each.who, each.millilitres, each.cause) for each in cod.short] == [("", 600, "stock")]


def test_a_long_dinner_is_refused_if_so_few_wines_leave_many_dishes_dry(model):
    with pytest.raises(BadInput, match=r"so few different wines.*at least 3"):
        dinner(model, ["lamb"] * 15, "Rioja,5,£10", "Barolo,5,£10", "Pauillac,5,£10", guests=5, bottles=2)


def test_a_plan_at_just_its_budget_passes(model):
    rows = "Chablis,3,£12.80", "Rioja,3,£10.10"
    answer = dinner(model, ["oysters", "lamb"], *rows, guests=10, budget=68.7)
    assert answer.cost == 68.7 and not any(course.short for course in answer.courses)
    with pytest.raises(BadInput, match=r"cost £68\.70"):
        dinner(model, ["oysters", "lamb"], *rows, guests=10, budget=68.69)


def test_the_card_says_what_the_dinner_was_planned_for(model):
    answer = dinner(model, ["cod"], "Chablis 1.5l,3,£40", guests=3, budget=90, bottles=2, limits=["1: no red"])
    heading = "A dinner for 3 guests, with a budget of £90 and at most 2 wines. Limits: 1 guest (no red)."
    assert answer.heading == heading and heading in card.as_html(answer) and answer.bottles[0].size == 1500


def test_a_pinned_single_bottle_is_poured_in_small_glasses():
    model = winegraph.load(preferences=Preferences(pin=["Champagne"]))
    (oysters,) = dinner(model, ["oysters"], "Champagne,1,£40", "Chablis,6,£20", guests=2).courses
    assert labels(oysters) == {"Champagne"} and oysters.cause == "pin"


def test_a_young_bottle_is_poured_only_with_a_word(model):
    year = clock.today().year
    cellar = cellar_of(model, f"Barolo,2,{year + 4}", header="Wine,Qty,Drink from")
    assert (
        f"Barolo is still young: it will be at its best from {year + 4}."
        in model.menu(["steak"], guests=2, cellar=cellar).notes
    )


def test_an_everyday_dinner_saves_the_treasures_unless_nothing_else_suits(model):
    rows = "1985 Lynch-Bages Pauillac,2,£250", "Chablis,6,£15", "Morgon,1,£15"
    (lamb,) = dinner(model, ["roast lamb"], *rows, guests=3, occasion="everyday").courses
    assert labels(lamb) == {"Morgon"} and "kept for a special occasion" in lamb.note
    assert labels(dinner(model, ["roast lamb"], *rows, guests=3).courses[0]) == {"1985 Lynch-Bages Pauillac"}
    assert "though a treasure" in " ".join(dinner(model, ["steak"], *rows[:2], guests=3, occasion="everyday").notes)


def test_an_opened_bottle_is_not_counted(model):
    cellar = cellar_of(model, "Chablis,2,2026-12-30", "Sancerre,1,2026-12-30", header="Wine,Quantity,openedAt")
    menu = model.menu(["oysters"], guests=3, cellar=cellar)
    assert [(pour.bottle.label, pour.count) for pour in menu.pours] == [("Chablis", 1)]
    assert menu.courses[0].short and "the opened bottle of" in " ".join(menu.notes)
