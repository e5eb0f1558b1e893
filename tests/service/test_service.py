"""Tonight, occasions, likings, guests' limits, flights, the staff's card and a list's gaps."""

import math
from collections import Counter
from itertools import pairwise, permutations, product

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from winegraph import BadInput, Filter, Guests, Preferences, clock, knowledge, load
from winegraph.documents import Source
from winegraph.service.flight import STEP_BACK, intensity

WINES = ["Chablis", "Barolo", "Rioja", "Champagne", "Sauternes", "Morgon", "Sancerre", "Tavel"]
UNLIKE = ["Chablis", "Barolo", "Champagne", "Sauternes", "Morgon", "Tavel"]
DISHES = ["oysters", "roast lamb", "lemon tart", "roast chicken", "salmon"]


def score(model, dish, lot):
    return model.explain(dish, lot.wine).score


def firsts(pairings):
    return [each.bottle.label for each in pairings]


def test_a_plain_list_of_labels_is_a_cellar(model):
    cellar = model.cellar(["Champagne", ("Chablis", "£30"), {"label": "Barolo", "glass_price": 9}, "xyzzy"])
    assert [(lot.label, lot.price, lot.glass_price, lot.currency) for lot in cellar.bottles] == [
        ("Champagne", None, None, "£"),
        ("Chablis", 30, None, "£"),
        ("Barolo", None, 9, "£"),
    ]
    assert "xyzzy" in " ".join(model.recommend("cod", cellar=cellar).notes)
    for wrong in ([], [7], [("Barolo", -1)], [{"name": "Barolo"}], [{"label": "Barolo", "quantity": 1.5}], ["xyzzy"]):
        with pytest.raises(BadInput):
            model.cellar(wrong)


@pytest.mark.parametrize(
    ("word", "kept"),
    [
        ("light", {"Muscadet", "Beaujolais"}),
        ("full-bodied", {"Napa Cabernet", "Napa Chardonnay"}),
        ("oaky", {"Napa Cabernet", "Napa Chardonnay"}),
        ("tannic", {"Napa Cabernet"}),
        ("crisp", {"Muscadet", "Beaujolais"}),
    ],
)
def test_a_liking_keeps_and_leaves_out_the_same_wines(model, word, kept):
    labels = {"Muscadet", "Beaujolais", "Napa Cabernet", "Napa Chardonnay"}
    cellar = model.cellar(sorted(labels))
    assert set(firsts(model.pair("chicken", cellar=cellar, only=Filter([word])))) == kept
    assert set(firsts(model.pair("chicken", cellar=cellar, only=Filter(leave=[word])))) == labels - kept


@pytest.mark.parametrize(("word", "most"), [("alcohol-free", 0.5), ("low alcohol", 11.5)])
def test_the_shops_have_wines_with_little_or_no_alcohol(model, word, most):
    pairings = model.pair("roast chicken", only=Filter([word]))
    assert len(pairings) == 5 and all(each.wine.alcohol <= most for each in pairings)


def test_orange_is_a_style_and_not_the_australian_town(model):
    assert all(each.wine.name.startswith("Orange ") for each in model.pair("falafel", only=Filter(["orange"])))


def test_a_treasure_waits_for_a_special_occasion_unless_nothing_else_suits(model):
    others = [("Muscadet", 15), ("Soave", 15), ("Cava", 15)]
    cellar = model.cellar([("Brévoul Pauillac", 400), ("Lussot Pauillac", 18), *others])
    assert firsts(model.pair("lamb", 1, cellar=cellar)) == ["Lussot Pauillac"]
    assert firsts(model.pair("lamb", 1, cellar=cellar, occasion="special")) == ["Brévoul Pauillac"]
    assert firsts(model.pair("lamb", 1, cellar=model.cellar([("Brévoul Pauillac", 400), *others]))) == [
        "Brévoul Pauillac"
    ]
    dinner = model.menu(["lamb"], bottles=1, cellar=cellar, occasion="special")
    assert dinner.pours[0].bottle.price == 400


def test_tonight_names_what_should_not_wait_and_never_what_is_too_young(model):
    year = clock.today().year
    rows = [
        f"Barolo,{year + 3},{year + 20},Rack 1",
        f"Rioja,{year - 2},{year + 9},Rack 2",
        f"Chablis,{year - 5},{year},Fridge",
        f"Morgon,{year - 30},{year - 20},Attic",
    ]
    found = model.tonight(
        model.cellar(Source("c", "\n".join(["Wine,Drink from,Drink by,Location", *rows]).encode())), 9
    )
    assert [(each.bottle.label, each.bottle.location) for each in found.openings] == [
        ("Chablis", "Fridge"),
        ("Rioja", "Rack 2"),
        ("Morgon", "Attic"),
    ]
    chablis, _, morgon = found.openings
    assert "closes this year" in chablis.why and "faded" in morgon.why and "Left to age: 1 wine." in found.notes
    assert "°C" in chablis.serving and len({each.dish.name for each in found.openings}) == 3


@settings(max_examples=40, suppress_health_check=[HealthCheck.filter_too_much])
@given(
    st.lists(st.sampled_from(DISHES), min_size=1, max_size=2),
    st.dictionaries(st.sampled_from(UNLIKE), st.tuples(st.integers(10, 60), st.integers(1, 4)), min_size=3),
    st.integers(1, 2),
    st.none() | st.integers(40, 200),
    st.tuples(st.integers(1, 4), st.integers(1, 3)),
)
def test_a_dinner_with_guests_who_drink_no_red_agrees_with_brute_force(model, dishes, stock, most, budget, heads):
    cellar = model.cellar([{"label": label, "price": price, "quantity": n} for label, (price, n) in stock.items()])
    lots = {lot.label: lot for lot in cellar.bottles}
    scores = {(dish, label): score(model, dish, lot) for dish in dishes for label, lot in lots.items()}
    others = [label for label, lot in lots.items() if lot.wine.colour != "red"]
    suitable = {(dish, label) for dish, label in scores if model.explain(dish, lots[label].wine).verdict != "poor"}

    def counts(plan):
        volumes = Counter()
        for wines, size in zip(plan, heads, strict=True):
            for label in wines:
                volumes[label] += size * (75 if label == "Sauternes" else 450 / len(dishes))
        return {label: math.ceil(volume / 750) for label, volume in volumes.items()}

    def allowed(plan):
        shared = all(own == table or table not in others for table, own in zip(*plan, strict=True))
        in_stock = all(n <= stock[label][1] for label, n in counts(plan).items())
        cost = sum(n * stock[label][0] for label, n in counts(plan).items())
        return shared and in_stock and cost <= (budget or cost) and all(len(set(wines)) <= most for wines in plan)

    def worth(plan):
        return sum(
            size * scores[pair]
            for wines, size in zip(plan, heads, strict=True)
            for pair in zip(dishes, wines, strict=True)
        )

    plans = list(filter(allowed, product(product(lots, repeat=len(dishes)), product(others, repeat=len(dishes)))))
    asked = {"bottles": most, "budget": budget, "guests": sum(heads), "limits": [Guests(heads[1], leave=["red"])]}
    plans = [
        plan for plan in plans if all(pair in suitable for wines in plan for pair in zip(dishes, wines, strict=True))
    ]
    assume(plans)
    dinner = model.menu(dishes, cellar=cellar, **asked)
    table = tuple(each.pairings[0].bottle.label for each in dinner.courses)
    own = tuple(
        (each.own_glasses[0].pairing if each.own_glasses else each.pairings[0]).bottle.label for each in dinner.courses
    )
    assert (table, own) in plans and worth((table, own)) == pytest.approx(max(map(worth, plans)), abs=1e-2)
    assert {pour.bottle.label: pour.count for pour in dinner.pours} == counts((table, own))


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from(DISHES), min_size=1, max_size=3),
    st.dictionaries(st.sampled_from(WINES), st.integers(6, 20), min_size=2),
    st.none() | st.integers(20, 90),
)
def test_a_flight_agrees_with_brute_force(model, dishes, prices, budget):
    cellar = model.cellar([{"label": label, "glass_price": price} for label, price in prices.items()])
    judged = {(dish, lot.label): model.explain(dish, lot.wine) for dish in dishes for lot in cellar.bottles}
    scores = {key: pairing.score for key, pairing in judged.items()}
    good = {key for key, pairing in judged.items() if pairing.verdict in ("good", "excellent")}

    def faults(glasses):
        steps = pairwise(lot.wine.kind for lot in glasses)
        return sum(one == "red" and other not in ("red", "sweet white") for one, other in steps)

    def worth(glasses):
        back = sum(max(intensity(one.wine) - intensity(next_one.wine), 0) for one, next_one in pairwise(glasses))
        return sum(scores[dish, lot.label] for dish, lot in zip(dishes, glasses, strict=True)) - STEP_BACK * back

    flights = [
        each
        for each in permutations(cellar.bottles, len(dishes))
        if 2 * sum(lot.glass_price for lot in each) <= (budget or 999)
    ]
    asked = {"cellar": cellar, "guests": 2, "budget": budget, "only": Filter(by_the_glass=True)}
    if not flights:
        with pytest.raises(BadInput, match=r"as many wines|within the budget"):
            model.menu(dishes, **asked)
        return
    flight = model.menu(dishes, **asked)
    glasses = tuple(pour.bottle for pour in flight.pours)
    first = max(flights, key=worth)
    sound = [
        each
        for each in flights
        if all(new is old or (dish, new.label) in good for dish, new, old in zip(dishes, each, first, strict=True))
    ]
    best = min(sound, key=lambda each: (faults(each), -worth(each)))

    def poured(glasses):
        suitable = [lot for dish, lot in zip(dishes, glasses, strict=True) if judged[dish, lot.label].verdict != "poor"]
        return tuple(suitable) or glasses

    as_good = [each for each in flights if faults(each) == faults(best) and abs(worth(each) - worth(best)) < 1e-3]
    assert glasses in map(poured, as_good)
    assert flight.price_a_head == sum(lot.glass_price for lot in glasses) == flight.cost / 2


@pytest.mark.parametrize("budget", [None, 16, 22])
def test_a_flight_from_a_long_list_agrees_with_brute_force(model, budget):
    listed = [{"label": wine.name, "glass_price": 6 + at % 11} for at, wine in enumerate(model.wines[::5][:150])]
    cellar, dishes = model.cellar(listed), ["roast lamb", "salmon"]
    scores = {(dish, lot.row): score(model, dish, lot) for dish in dishes for lot in cellar.bottles}

    def worth(first, second):
        back = max(intensity(first.wine) - intensity(second.wine), 0)
        return scores[dishes[0], first.row] + scores[dishes[1], second.row] - STEP_BACK * back

    pairs = permutations(cellar.bottles, 2)
    best = max(worth(*pair) for pair in pairs if sum(lot.glass_price for lot in pair) <= (budget or 99))
    flight = model.flight(dishes, cellar, budget=budget)
    assert worth(*(pour.bottle for pour in flight.pours)) == pytest.approx(best, abs=1e-3)


@pytest.fixture
def wine_list(model):
    reds = ["Rioja", "Mendoza Malbec", "Cahors", "Médoc", "Chianti", "Barolo", "Pauillac", "Napa Cabernet", "Hermitage"]
    prices = [25, 28, 30, 32, 50, 90, 100, 110, 120]
    listed = [{"label": label, "price": price} for label, price in zip(reds, prices, strict=True)]
    return model.cellar(
        [*listed, {"label": "Douro Red", "price": 40, "glass_price": 8}, ("Muscadet", 26), ("Asti", 45)]
    )


def test_the_staff_card_offers_each_dish_three_prices_and_like_dishes_alike(model, wine_list):
    dishes = ["fillet steak 275g", "ribeye", "fillet steak 350g", "sirloin", "rump steak", "lamb chops", "oysters"]
    card = model.staff_card(dishes, wine_list).dishes
    offers = [{offer.role: offer.pairing.bottle for offer in dish.offers} for dish in card]
    assert offers[0] == offers[2] and list(offers[-1]) == ["modest"]
    assert all(
        each["glass"].glass_price and each["modest"].price <= 32 and each["splurge"].price >= 90 for each in offers[:-1]
    )
    assert len({each["splurge"].label for each in offers[:-1]}) > 1
    assert all(offer.pairing.verdict != "poor" and offer.line for dish in card for offer in dish.offers)


def test_a_house_wine_is_favoured(model):
    cellar = model.cellar([("Brévoul Rioja", 25), ("Lussot Rioja", 25), ("Barolo", 90)])
    for name in ("Brévoul", "Lussot"):
        modest = model.staff_card(["lamb chops"], cellar, house=[name]).dishes[0].offers[0]
        assert modest.house and modest.pairing.bottle.label == f"{name} Rioja"
    with pytest.raises(BadInput, match="house wine"):
        model.staff_card(["lamb chops"], cellar, house=["Xyzzy"])


def test_the_gaps_of_a_list_and_what_mends_them(model, wine_list):
    found = model.gaps(["ribeye", "oysters", "chocolate cake"], wine_list)
    assert [gap.course.name for gap in found.by_the_bottle] == ["chocolate cake"]
    assert [gap.course.name for gap in found.by_the_glass] == ["oysters", "chocolate cake"]
    assert [(each.by_the_bottle, each.by_the_glass) for each in found.remedies] == [
        (("chocolate cake",), ("chocolate cake",))
    ]
    assert found.by_the_glass[0].listed.label == "Muscadet" and "pouring by the glass" in found.by_the_glass[0].cause
    assert "Asti" in [lot.label for lot in found.idle] and "Muscadet" not in [lot.label for lot in found.idle]


@pytest.mark.parametrize(
    ("label", "house"),
    [
        ("House Rioja", True),
        ("Rioja (house)", True),
        ("The Crown House Red", True),
        ("Rioja, tinto de la casa", True),
        ("Beach House Merlot", False),
        ("House of Arras Merlot", False),
    ],
)
def test_a_label_can_say_that_it_is_a_house_wine(model, label, house):
    (dish,) = model.staff_card(["roast lamb"], model.cellar([(label, 25)])).dishes
    assert [offer.house for offer in dish.offers] == [house]


def test_a_magnum_is_no_splurge(model):
    magnum = {"label": "Pauillac", "price": 100, "size": 1500}
    cellar = model.cellar([("Rioja", 25), ("Chablis", 30), magnum, ("Barolo", 120), ("Meursault", 120)])
    (dish,) = model.staff_card(["roast lamb"], cellar).dishes
    assert [offer.pairing.bottle.label for offer in dish.offers] == ["Rioja", "Barolo"]


def test_no_wine_carries_a_card_that_others_could_share(model, wine_list):
    meats = ["ribeye", "sirloin", "lamb chops", "venison", "beef stew", "burger", "brisket", "oxtail", "roast beef"]
    card = model.staff_card([*meats, "roast lamb", "lamb shank", "short ribs"], wine_list)
    uses = Counter(offer.pairing.bottle.label for dish in card.dishes for offer in dish.offers if offer.role != "glass")
    assert max(uses.values()) < 10


def test_the_settings_ban_a_liking():
    model = load(preferences=Preferences(ban=["tannic"]))
    assert firsts(model.pair("lamb", cellar=model.cellar(["Barolo", "Beaujolais"]))) == ["Beaujolais"]


@pytest.mark.parametrize("limits", [["1: no alcohol"], ["3: only red", "1: no alcohol"]])
def test_a_guest_for_whom_there_is_no_wine_does_not_stop_the_dinner(model, limits):
    cellar = model.cellar([("Rioja", 20), ("Chablis", 30)])
    dinner = model.menu(["roast lamb"], guests=4, limits=limits, cellar=cellar)
    assert [(pour.bottle.label, pour.count) for pour in dinner.pours] == [("Rioja", 2)] and dinner.cost == 40
    assert "No wine on offer is for the 1 guest (no alcohol), so nothing is counted for them." in dinner.notes
    with pytest.raises(BadInput, match="passes all those filters: no alcohol"):
        model.menu(["roast lamb"], guests=1, limits=limits[-1:], cellar=cellar)


def test_a_flight_over_budget_gives_the_cost_for_the_table(model):
    cellar = model.cellar([{"label": label, "glass_price": 6} for label in WINES])
    with pytest.raises(BadInput, match="12 a head, or 48 for 4 guests"):
        model.flight(["oysters", "roast lamb"], cellar, guests=4, budget=20)


def test_on_a_special_night_a_treasure_comes_before_a_plain_bottle_that_should_not_wait(model):
    year = clock.today().year
    rows = [f"Rioja,15,{year - 4},{year}", f"Soave,15,{year - 4},{year - 1}", f"Pauillac,400,{year - 2},{year + 30}"]
    cellar = model.cellar(Source("c", "\n".join(["Wine,Price,Drink from,Drink by", *rows]).encode()))
    assert firsts(model.tonight(cellar, 1).openings) == ["Rioja"]
    assert firsts(model.tonight(cellar, 1, occasion="special").openings) == ["Pauillac"]


@pytest.mark.parametrize("wine", ["Pinot Noir", "Sauvignon Blanc", "Champagne", "Barolo", "Sauternes"])
def test_the_first_dishes_for_a_wine_are_favourites_that_it_suits(model, wine):
    favourites = {row["dish"].lower() for row in knowledge.table("favourites")}
    for each in model.dishes(wine, 3):
        assert each.name.lower() in favourites and each.verdict in ("excellent", "good")


def test_every_favourite_is_read_surely(model):
    assert [row["dish"] for row in knowledge.table("favourites") if model.food(row["dish"]).match != "sure"] == []


def test_a_waiters_lines_are_short_and_quote_no_counts(model):
    cellar = model.cellar([{"label": label, "price": 20 + 9 * at, "glass_price": 8} for at, label in enumerate(WINES)])
    card = model.staff_card([*DISHES, "mushroom risotto", "green curry", "goat's cheese salad"], cellar)
    for offer in (offer for dish in card.dishes for offer in dish.offers):
        sketch, why = offer.line.split(". ")
        assert offer.pairing.wine.colour in sketch and len(offer.line.split()) <= 30
        assert "recorded" not in why and "{" not in why
    assert "oysters" in card.dishes[0].offers[0].line


def test_a_waiter_names_only_what_the_menu_prints_and_aromas_that_sell(model):
    labels = ["Fleurie", "Red Burgundy", "Barbera d'Asti", "Chianti"]
    cellar = model.cellar([{"label": label, "price": 20 + 9 * at, "glass_price": 8} for at, label in enumerate(labels)])
    card = model.staff_card(["coq au vin", "toad in the hole", "lasagne", "charcuterie"], cellar)
    offers = [(dish.course.food, offer) for dish in card.dishes for offer in dish.offers]
    assert any("Fleurie" in offer.pairing.wine.name for _, offer in offers)
    for food, offer in offers:
        assert "banana" not in offer.line
        assert not [name for name in food.defining | food.assumed if f"the {name}" in offer.line], offer.line


def test_a_dish_gets_another_grape_where_one_suits_as_well(model):
    cabernets = [("Napa Cabernet", 30), ("Coonawarra Cabernet", 100)]
    others = [("Barossa Shiraz", 30), ("Hermitage", 100), ("Soave", 60), ("Cava", 60)]
    cellar = model.cellar([{"label": "Maipo Cabernet", "glass_price": 9}, *cabernets, *others])
    (dish,) = model.staff_card(["ribeye steak"], cellar).dishes
    assert len(dish.offers) == 3 and len({offer.pairing.wine.grape for offer in dish.offers}) > 1
