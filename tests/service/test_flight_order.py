"""The order of a flight's glasses, its aperitif and its money."""

from itertools import pairwise

import pytest

from winegraph import BadInput

LABELS = ["Champagne", "Crémant de Bourgogne", "Chablis", "Meursault", "Bourgogne Pinot Noir", "Sancerre", "Pauillac"]


@pytest.fixture
def glasses(model):
    return model.cellar([{"label": label, "glass_price": 8 + at} for at, label in enumerate(LABELS)])


@pytest.mark.parametrize("dishes", [["gougeres", "caviar", "lamb"], ["oysters", "mushroom risotto", "sole", "lamb"]])
def test_a_flight_has_no_white_after_red_and_no_second_sparkling_wine_without_need(model, glasses, dishes):
    flight = model.flight(dishes, glasses)
    for one, other in pairwise(pour.wine for pour in flight.pours):
        assert not (one.sparkling and other.sparkling) and (one.colour, other.colour) != ("red", "white")
    assert {each.pairings[0].verdict for each in flight.courses} <= {"good", "excellent"}


def test_a_flight_goes_back_for_a_dish_that_needs_it_and_says_so(model, glasses):
    flight = model.flight(["ribeye steak", "oysters"], glasses)
    assert [pour.wine.colour for pour in flight.pours] == ["red", "white"]
    assert any("follows Pauillac" in note for note in flight.notes)


def test_nibbles_in_a_row_share_the_aperitif(model, glasses):
    flight = model.flight(["olives", "canapes", "lamb"], glasses)
    assert [(pour.wine.sparkling, pour.dishes) for pour in flight.pours] == [
        (True, ("olives", "canapes")),
        (False, ("lamb",)),
    ]


def test_a_flight_at_just_its_budget_passes(model):
    cellar = model.cellar([{"label": "Chablis", "glass_price": 12.80}])
    assert model.flight(["oysters"], cellar, guests=3, budget=38.40).cost == 38.40
    with pytest.raises(BadInput, match=r"38\.40 for 3 guests"):
        model.flight(["oysters"], cellar, guests=3, budget=38.39)


def test_the_cheapest_flight_keeps_to_the_dishes_wishes(model, glasses):
    with pytest.raises(BadInput, match="cheapest costs 26 a head"):
        model.flight(["steak, red only", "lamb, red only"], glasses, budget=20)
