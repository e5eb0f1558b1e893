"""Whatever a list's shape, its entries become lots in the same way."""

import json

import pytest

from winegraph import BadInput
from winegraph.documents import Source


def table(heading, names):
    return "\n".join(["Wine,Price", f"{heading},", *(f"{name},£30" for name in names)])


def lines(heading, names):
    return "\n".join([heading, *(f"{name} £30" for name in names)])


def records(heading, names):
    return json.dumps({"sections": [{"title": heading, "items": [{"name": name, "price": "£30"} for name in names]}]})


def lots(model, shape, heading, *names):
    return model.cellar(Source("list", shape(heading, names).encode())).bottles


@pytest.mark.parametrize("shape", [table, lines, records])
def test_every_shape_gives_the_lots_of_a_plain_list(model, shape):
    def seen(found):
        return [(lot.label, lot.wine.name, lot.size, lot.price, lot.currency, lot.reading) for lot in found]

    names = "Barolo 2016", "Smirnoff Vodka", "Morgon 2020"
    plain = model.cellar([(name, "£30") for name in names]).bottles
    assert len(plain) == 2 and seen(lots(model, shape, "REDS", *names)) == seen(plain)


@pytest.mark.parametrize("shape", [table, lines, records])
def test_a_headings_grape_goes_to_a_brand_and_not_to_an_appellation_of_another(model, shape):
    found = lots(model, shape, "MERLOT", "Zorvath 2019", "Barolo 2016")
    assert [lot.wine.grape for lot in found] == ["Merlot", "Nebbiolo"]


@pytest.mark.parametrize("shape", [table, lines])
def test_a_rose_among_the_whites_is_a_rose(model, shape):
    found = lots(model, shape, "WHITES", "Rioja 2021", "Zorvath Rosé 2022")
    assert [lot.wine.colour for lot in found] == ["white", "rosé"]


@pytest.mark.parametrize("shape", [table, lines])
def test_among_aperitifs_a_colour_makes_no_wine(model, shape):
    found = lots(model, shape, "APERITIFS", "Manzanilla", "Zorvath Blanc", "Prosecco")
    assert [lot.label for lot in found] == ["Manzanilla", "Prosecco"]


def test_a_label_with_an_absurd_size_is_refused(model):
    with pytest.raises(BadInput, match="For Barolo, the size '5 ml'"):
        model.cellar([{"label": "Barolo", "size": 5}])


def test_a_role_may_be_asked_for_by_any_of_its_headings(model):
    cellar = model.cellar(Source("list", b"A,B\nRioja,White\n"), {"vin": "A", "couleur": "B"})
    assert [column.role for column in cellar.columns] == ["name", "type"]
