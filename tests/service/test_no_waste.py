"""Nothing is opened that a sommelier would leave shut, and nobody's line is misread in silence."""

import pytest

from winegraph.answers.menu import MenuAnswer
from winegraph.documents import Source


def listed(model, text):
    return model.cellar(Source("list.csv", text.encode()))


@pytest.mark.parametrize("limits", [{}, {"budget": 500}, {"bottles": 1}])
def test_a_dinner_opens_nothing_for_a_dish_that_nothing_suits(model, limits):
    cellar = listed(model, "Wine,Qty,Price\nBarolo 2013,6,£60\n")
    steak, pudding = model.menu(["ribeye steak", "sticky toffee pudding"], guests=4, cellar=cellar, **limits).courses
    assert [pour.count for pour in steak.pours] == [2]
    assert not pudding.pairings and pudding.buy.taste.sweet > 0.6 and pudding.short[0].millilitres == 300


def test_a_flight_pours_no_poor_glass_and_names_the_listed_bottle(model):
    cellar = listed(model, "Wine,Price,Glass\nChablis,£48,\nMalbec,£37,£9\nBarossa Shiraz,£40,£10\n")
    answer = MenuAnswer.of(model.flight(["oysters", "steak"], cellar))
    oysters = answer.courses[0]
    assert (oysters.pairings, oysters.buy, oysters.cause, len(answer.bottles)) == ([], None, "sold", 1)


def test_a_table_buys_the_bottle_where_its_glasses_would_cost_more(model):
    cellar = listed(model, "Wine,Price,Glass\nMuscadet,£30,\nMalbec,£37,£9\n")
    options = model.table(["6 x oysters", "6 x ribeye steak"], cellar=cellar).options
    assert {sum(pour.cost for pour in (*each.bottles, *each.extras)) for each in options} == {67}


@pytest.mark.parametrize(("dish", "is_asked"), [("two steaks", True), ("3 steaks", True), ("four cheese pizza", False)])
def test_a_number_before_a_dish_is_not_passed_over(model, dish, is_asked):
    assert any("as one diner's" in note for note in model.table([dish, "scallops"]).notes) == is_asked


def test_a_heading_with_its_own_dishes_is_for_that_line_alone(model):
    menu = model.menu(["Mains", "roast turkey", "Sides: sprouts", "stilton", "Pudding", "crème brûlée"])
    served = [each.course.name for each in menu.courses if each.pairings]
    assert served == ["roast turkey", "stilton", "crème brûlée"]


def test_pair_says_when_it_takes_several_dishes_for_one(run):
    assert "Taken as one plate" in run("pair", "oysters, roast lamb, tarte tatin")
