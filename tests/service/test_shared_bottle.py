"""One bottle for a table."""

import random
from dataclasses import replace
from decimal import Decimal
from functools import cache
from itertools import product

import pytest
from documents.pictures.test_photos import drawn

from winegraph import BadInput, Filter
from winegraph.answers.table import TableAnswer
from winegraph.documents import Source
from winegraph.lists.lots import DOUBTFUL, LEVELS

WINES = ["Chablis", "Sancerre", "Mosel Riesling Kabinett", "Provence Rosé", "Morgon", "Rioja", "Malbec", "Sauternes"]
DISHES = ["steak", "oysters", "salmon", "roast chicken", "thai green curry", "roast lamb", "tarte tatin"]
LIST = "Wine,Bottle,Glass\nMendoza Malbec,£26.10,£6.50\nChablis,£40,£8.20\nRioja Reserva,£30,\nPauillac,£34,\n"


def listed(model, text):
    return model.cellar(Source("list.csv", text.encode()))


def order(share):
    return [(pour.count, pour.bottle.label, pour.by_the_glass) for pour in (*share.bottles, *share.extras)]


def drunk(plate):
    return plate.pairing if plate.shares else plate.instead


def worth(pairings):
    """Of what each diner drinks, as the manual gives it. Nothing is worse than any wine."""
    return sum(each.score - 2 * (each.verdict == "fair") if each else -1000 for each in pairings)


def best_around(bottle, lots, diners, match, budget):
    """By trying everything: the diners served, whether all share it and half like it, and the worth."""
    left = [diner for diner in diners if not match(diner, bottle)]
    poured = [[lot for lot in lots if lot.glass_price and match(diner, lot)] for diner in left]
    rest, found = [diner for diner, own in zip(left, poured, strict=True) if not own], []
    for second, *glasses in product([None, *lots], *([None, *own] for own in poured if own)):
        prices = [bottle.price, *([second.price] if second else []), *(lot.glass_price for lot in glasses if lot)]
        if sum(Decimal(str(price)) for price in prices) <= budget:
            drinkers = [*(diner for diner in left if diner not in rest), *rest]
            wines = [*glasses, *[second] * len(rest)]
            own = [lot and match(diner, lot) for diner, lot in zip(drinkers, wines, strict=True)]
            shared = [match(diner, bottle) for diner in diners if diner not in left]
            is_for_all = not left and 2 * sum(each.verdict != "fair" for each in shared) >= len(diners)
            apart = sum(map(bool, own))
            found.append((len(shared) + apart, is_for_all, worth(shared + own) - 2 * apart - 3 * bool(second)))
    return max(found)


def test_the_table_is_served_as_brute_force_would_serve_it(model):
    """The bottles' prices lie close together, so that none is kept back for a special occasion."""
    chance, seen = random.Random(0), set()

    @cache
    def match(diner, lot):
        dish, _, wish = diner.partition(", ")
        found = model.explain(dish, lot.wine)
        return None if found.verdict == "poor" or (wish and lot.wine.colour == "red") else found

    for _ in range(20):
        rows = [
            f"{wine},{chance.randint(300, 350) / 10},{chance.choice(['', 6.1, 8.2, 11.3])}"
            for wine in chance.sample(WINES, 5)
        ]
        cellar = listed(model, "\n".join(["Wine,Price,Glass price", *rows]))
        diners = [
            dish + ", no red" * (chance.random() < 0.15) for dish in chance.choices(DISHES, k=chance.randint(2, 6))
        ]
        lots, budget = (
            cellar.bottles,
            Decimal(str(cellar.bottles[0].price)) + Decimal(chance.choice(["6.1", "14.3", "45"])),
        )
        suited = {lot: sum(bool(match(diner, lot)) for diner in diners) for lot in lots}
        if not any(suited.values()):
            continue
        enough = min(len(diners) / 2, max(suited.values()))
        best = {lot.label: best_around(lot, lots, diners, match, budget) for lot in lots if suited[lot] >= enough}

        table = model.table(diners, cellar=cellar, budget=float(budget))

        assert best[table.options[0].bottles[0].bottle.label] == max(best.values())
        for share in table.options:
            apart = sum(bool(plate.instead) for plate in share.plates)
            second = any(not pour.by_the_glass for pour in share.extras)
            got = worth(map(drunk, share.plates)) - 2 * apart - 3 * second
            assert got == pytest.approx(best[share.bottles[0].bottle.label][2], abs=1e-3)
            seen |= {pour.by_the_glass for pour in share.extras}
        for share in filter(None, [*table.options, table.red_and_white]):
            assert sum(Decimal(str(pour.cost)) for pour in (*share.bottles, *share.extras)) <= budget
            assert all(
                match(diner, drunk(plate).bottle)
                for diner, plate in zip(diners, share.plates, strict=True)
                if drunk(plate)
            )
        if two := table.red_and_white:
            seen.add("two")
            worths = []
            for pair in product(*([lot for lot in lots if lot.wine.colour == each] for each in ("red", "white"))):
                each = [[worth([match(diner, lot)]) for lot in pair] for diner in diners]
                is_both_drunk = {row.index(max(row)) for row in each if max(row) > -1000} == {0, 1}
                if is_both_drunk and sum(Decimal(str(lot.price)) for lot in pair) <= budget:
                    worths.append(sum(map(max, each)))
            got = worth(plate.shares and plate.pairing for plate in two.plates)
            assert got == pytest.approx(max(worths), abs=1e-3)
    assert seen == {True, False, "two"}


def test_whoever_is_left_out_gets_a_glass_within_an_exact_budget(model):
    cellar, dishes = listed(model, LIST), ["3 x steak", "oysters"]
    (share, *_) = model.table(dishes, cellar=cellar, budget="£34.30").options
    assert order(share) == [(1, "Mendoza Malbec", False), (1, "Chablis", True)]
    assert [plate.shares for plate in share.plates] == [True, True, True, False]
    (share, *_) = model.table(dishes, cellar=cellar, budget="£34.29").options
    assert not share.extras and "The budget leaves too little" in share.plates[3].note
    with pytest.raises(BadInput, match=r"the cheapest comes to £26\.10"):
        model.table(dishes, cellar=cellar, budget=26)


def test_with_no_glass_a_half_bottle_comes_before_a_whole_one(model):
    cellar = listed(model, "Wine,Price,Size\nMalbec,30,750ml\nChablis,30,750ml\nMuscadet,18,375ml\n")
    assert order(model.table(["steak x3", "oysters"], cellar=cellar).options[0])[1:] == [(1, "Muscadet", False)]


def test_a_larger_table_is_offered_a_red_and_a_white(model):
    cellar, dishes = listed(model, LIST), ["7 × steak", "2x oysters"]
    answer = TableAnswer.of(model.table(dishes, cellar=cellar))
    assert answer.question == "One bottle for 9 diners (7 × steak; 2 × oysters), from list.csv."
    assert [(pour.wine.colour, pour.count, pour.dishes) for pour in answer.red_and_white.bottles] == [
        ("red", 2, ("steak",) * 7),
        ("white", 1, ("oysters",) * 2),
    ]
    assert [(pour.amount, pour.total) for pour in answer.options[0].extras] == [("2 glasses", "£16.40")]
    assert model.table(dishes, cellar=cellar, bottles=1).red_and_white is None
    assert model.table(["6 x steak"], cellar=cellar).red_and_white is None


def test_a_limit_binds_only_those_who_have_it(model):
    cellar = listed(model, LIST)
    table = model.table(["2 x steak", "roast lamb", "roast chicken"], cellar=cellar, limits=["1: no red"])
    assert [drunk(plate).wine.colour for plate in table.options[0].plates] == ["red", "red", "red", "white"]
    assert any(note.startswith("Guessed that the 1 guest (no red) ordered roast chicken.") for note in table.notes)
    table = model.table(["steak", "cod"], cellar=cellar, limits=["1 teetotal"])
    assert any(note.startswith("No wine on offer is for the 1 guest (no alcohol)") for note in table.notes)
    with pytest.raises(BadInput, match="No bottle on offer meets the wishes"):
        model.table(["steak", "cod"], cellar=cellar, limits=["2 teetotal"])


def test_no_more_is_opened_than_is_in_stock(model):
    cellar = listed(model, "Wine,Quantity\nRioja Reserva,1\nPauillac,1\n")
    (share,) = model.table(["roast lamb"], guests=8, cellar=cellar).options
    assert sorted(order(share)) == [(1, "Pauillac", False), (1, "Rioja Reserva", False)]
    assert all(map(drunk, share.plates)) and len(share.plates) == 8


def test_an_open_bottle_is_not_counted_as_a_full_one(model):
    cellar = listed(model, "Wine,Quantity\nRioja Reserva,1\nMorgon,1\n")
    cellar = replace(cellar, bottles=(replace(cellar.bottles[0], opened="yes"), cellar.bottles[1]))
    table = model.table(["4 x roast lamb"], cellar=cellar)
    assert list(map(order, table.options)) == [[(1, "Morgon", False)]]
    assert "An open bottle is not counted on, of 1 wine: Rioja Reserva." in table.notes


def test_the_shops_give_three_unlike_wines_within_the_filters(model):
    table = model.table(["steak", "salmon", "roast chicken"], market="GB", budget=25, only=Filter(["red"]))
    wines = [share.bottles[0].wine for share in table.options]
    assert len({wine.grape for wine in wines}) == 3
    assert all((wine.colour, wine.currency) == ("red", "£") and wine.price <= 25 for wine in wines)


def test_a_wine_with_no_price_is_named_and_does_not_pass_a_budget(model):
    table = model.table(["steak", "lamb"], cellar=listed(model, f"{LIST}Barolo,,\n"), budget=100, top=9)
    assert "Barolo" not in {share.bottles[0].bottle.label for share in table.options}
    assert any("for having no price: Barolo" in note for note in table.notes)


def test_doubts_are_carried_into_the_answer(model):
    cellar = listed(model, LIST)
    misread = replace(cellar, bottles=(replace(cellar.bottles[0], doubt=LEVELS[DOUBTFUL]), *cellar.bottles[1:]))
    table = model.table(["stek", "lamb", "zzqx", "2 steaks"], cellar=misread, budget=100, top=9)
    assert "Mendoza Malbec" not in {label for share in table.options for _, label, _ in order(share)}
    for said in ("may be misread: Mendoza Malbec", "'stek' as 'steak'", "'zzqx' is not counted", "'2 steaks' as one"):
        assert any(said in note for note in table.notes)


def test_it_works_from_a_photo(run, tmp_path):
    drawn().save(photo := tmp_path / "photo.jpg")
    first = run("table", "oysters", "sole", "--from", photo).partition(" 1. ")[2].splitlines()[0]
    assert "1 bottle of" in first and "Chablis" in first


@pytest.mark.parametrize(
    ("dishes", "others", "said"),
    [
        (["25 x steak"], {}, "1 to 24 diners"),
        (["9999 x steak"], {}, "1 to 24 diners"),
        (["steak", "cod"], {"guests": 1}, "Each dish is one diner's"),
        (["steak"], {"only": Filter(by_the_glass=True)}, "shares a bottle"),
    ],
)
def test_what_is_no_table_is_refused(model, dishes, others, said):
    with pytest.raises(BadInput, match=said):
        model.table(dishes, **others)
