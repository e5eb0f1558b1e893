"""The many ways in which people write down what they hold, in five languages."""

import pytest

from winegraph import BadInput
from winegraph.documents import Source


@pytest.fixture(scope="module")
def read(model):
    return lambda *rows, **options: model.cellar(Source("list", "\n".join(rows).encode()), **options)


def lots(cellar, *names):
    return [tuple(getattr(lot, name) for name in names) for lot in cellar.bottles]


def labels(cellar):
    return [lot.label for lot in cellar.bottles]


@pytest.mark.parametrize(
    "size",
    ["5L bag-in-box", "5 l box", "Box (5L)", "BIB 5 l", "cubi 5L", "caja de 5 litros", "Karton 5 l", "500cl box"],
)
@pytest.mark.parametrize("count", ["2", "2 boxes"])
def test_a_box_of_wine_is_no_case(read, size, count):
    cellar = read("Wine;Qty;Price;Size", f"Merlot;{count};30;{size}")
    assert lots(cellar, "quantity", "size", "price") == [(2, 5000, 30)]


def test_a_box_may_be_in_the_name_or_the_price_and_a_box_of_bottles_is_a_case(read):
    cellar = read("Wine;Price;Size", "Merlot 3L box;30;", "Malbec;£30 / 3L box;", "Rioja;60;1.5L box of 6")
    assert lots(cellar, "size", "price") == [(3000, 30), (3000, 30), (1500, 10)]


@pytest.mark.parametrize(
    ("cell", "bottles"),
    [
        *[(half, 6) for half in ("half a case", "1/2 case", "une demi-caisse", "media caja", "mezza cassa")],
        ("eine halbe Kiste", 6),
        ("half a dozen", 6),
        ("2 and a half cases", 30),
        ("2 (+6 on order)", 2),
        ("2 (+6)", 2),
        ("2 + 6 bestellt", 2),
        ("2, 6 en commande", 2),
        ("2 (+12 in arrivo)", 2),
        ("1 case + 3 (2 drunk)", 13),
        *[(f"{sign}5", 5) for sign in ("n. ", "n° ", "nº ", "Nr. ", "qty: ")],
        ("1 case (6 bottles)", 6),
        ("3 Kisten (6 Fl.)", 18),
        ("2 cajas (24 botellas)", 24),
    ],
)
def test_counts(read, cell, bottles):
    assert lots(read("Wine;Qty", f"Rioja;{cell}"), "quantity", "size") == [(bottles, 750)]


def test_what_is_awaited_or_ambiguous_is_not_counted(read):
    cellar = read("Wine;Qty", "Rioja;0 (+6 on order)", "Barolo;2 cases (12 bottles)", "Chablis;1")
    assert [each.reason[:17] for each in cellar.skipped] == ["not yet delivered", "the count '2 case"]


@pytest.mark.parametrize("case", ["3x150cl", "3 × 1,5 l", "3x150", "3 magnums"])
def test_a_case_size_gives_the_size_of_its_bottles(read, case):
    cellar = read("Wine;Case size;Cases;Case price", f"Rioja;{case};2;90")
    assert lots(cellar, "quantity", "size", "price") == [(6, 1500, 30)]


@pytest.mark.parametrize(
    ("unit", "cell"), [("Cl", "70"), ("ml", "700"), ("L", "0,7"), ("Litri", "0,7"), ("Vol. (cl)", "70")]
)
def test_a_unit_heads_a_column_of_sizes(read, unit, cell):
    assert lots(read(f"Wine;Qty;{unit}", f"Rioja;2;{cell}"), "size") == [(700,)]


@pytest.mark.parametrize("total", ["Total paid", "Prix total", "Importe total", "Costo totale", "Gesamtpreis", "Total"])
def test_a_total_is_shared_among_the_bottles_bought(read, total):
    cellar = read(f"Wine;Qty;Drunk;{total}", "Rioja;6;2;€90")
    assert lots(cellar, "quantity", "price", "currency") == [(4, 15, "€")]
    assert any("divided" in note for note in cellar.notes)


def test_a_total_yields_to_a_price_and_is_not_shared_among_what_is_left(read):
    assert lots(read("Wine;Qty;Price;Total paid", "Rioja;6;20;90"), "price") == [(20,)]
    cellar = read("Wine;Left;Total paid", "Rioja;2;90")
    assert lots(cellar, "price") == [(None,)] and "how many were bought" in cellar.notes[0]


def test_a_valuation_in_place_of_a_price_is_noted(read):
    cellar = read("Wine;Price;Value", "Rioja;0;25", "Barolo;40;70")
    assert lots(cellar, "price") == [(25,), (40,)] and "valuation" in cellar.notes[0]
    assert not read("Wine;Price;Value", "Barolo;40;70").notes


@pytest.mark.parametrize("kind", ["Non-alcoholic", "Sans alcool", "Sin alcohol", "Analcolici", "Alkoholfreie Getränke"])
def test_of_alcohol_free_drinks_the_wines_are_kept(read, kind):
    drinks = ["Leitz Riesling", "Red Bull", "Orange juice", "Rose lemonade", "Merlot juice", "Pale ale", "Evian"]
    assert labels(read("Wine;Type", *(f"{name};{kind}" for name in drinks), "Rioja;Red")) == ["Leitz Riesling", "Rioja"]


@pytest.mark.parametrize(
    "title",
    [
        "Wish list",
        "WISH-LIST:",
        "My wish  list 2027",
        "Liste d'envies",
        "Lista de deseos",
        "Lista dei desideri",
        "Wunsch Liste",
    ],
)
def test_a_wish_list_is_not_stock(read, title):
    assert labels(read("Wine;Qty", "Rioja;1", "", title, "Barolo;6")) == ["Rioja"]
    assert labels(read("Rioja 2019", "", title, "Barolo 2016")) == ["Rioja 2019"]


@pytest.mark.parametrize("mark", ["(sold out)", "[épuisé]", "- agotado", "*esaurito*", "AUSVERKAUFT"])
def test_a_name_may_say_that_it_is_gone(read, mark):
    kept = ["Long Gone Shiraz", "Shiraz (Aus)"]
    assert labels(read("Wine;Price", f"Barolo {mark};30", *(f"{name};20" for name in kept))) == kept
    assert labels(read(f"Barolo {mark} £30", "Rioja £20")) == ["Rioja"]


@pytest.mark.parametrize(
    "left", ["Date removed", "Date de sortie", "Fecha de salida", "Data di uscita", "Entnahmedatum"]
)
def test_a_date_of_leaving_makes_each_row_a_bottle(read, left):
    cellar = read(f"Wine;{left}", "Rioja;05/06/24", "Rioja;", "Barolo;2024-06-05")
    assert lots(cellar, "label", "quantity") == [("Rioja", 1)] and cellar.counted


@pytest.mark.parametrize(
    ("line", "quantity", "size"),
    [
        ("Rioja 2019 x3 £20", 3, 750),
        ("Rioja 2019 (x3) £20", 3, 750),
        ("3 bottles of Rioja 2019 @ £20", 3, 750),
        ("trois bouteilles de Rioja 2019 20 €", 3, 750),
        ("3 botellas de Rioja 2019 20 €", 3, 750),
        ("Rioja 2019 - 3 bottiglie - 20 €", 3, 750),
        ("3 Fl. Rioja 2019 20 €", 3, 750),
        ("1 magnum Rioja 2019 £20", 1, 1500),
        ("2 half bottles of Rioja 2019 £20", 2, 375),
        ("2 cases of 6 Rioja 2019 £20", 12, 750),
        ("Rioja 2019 (3 left) £20", 3, 750),
        ("Rioja 2019 £20 (quedan 3)", 3, 750),
        ("Rioja 2019 £20 bottle", None, 750),
    ],
)
def test_a_line_of_text_may_count_its_wine(read, line, quantity, size):
    assert lots(read(line), "label", "quantity", "size", "price") == [("Rioja 2019", quantity, size, 20)]


@pytest.mark.parametrize(
    "header", ["Wine;Score;Hall;Shed;Total", "Vino;Voto;Hall;Shed;Totale", "Wein;Jury;Hall;Shed;Anzahl"]
)
def test_counts_that_add_up_to_a_total_are_locations(read, header):
    cellar = read(header, "Rioja;4;1.0;2.0;3.0", "Barolo;5;;4;4", "Chablis;3;0;0;0", "Soave;2;;;0")
    assert lots(cellar, "label", "quantity", "location") == [
        ("Rioja", 1, "Hall"),
        ("Rioja", 2, "Shed"),
        ("Barolo", 4, "Shed"),
    ]


def test_with_no_header_the_values_tell_or_a_note_says_that_they_do_not(read):
    cellar = read("Rioja;4;12.50;Keller 1", "Barolo;0;40.00;Keller 2", "Soave;2;9.00;Küche")
    assert lots(cellar, "label", "quantity", "location") == [("Rioja", 4, "Keller 1"), ("Soave", 2, "Küche")]
    for first, second in [(9, 7), (1, 2)]:
        cellar = read(f"Rioja;{first};36", f"Soave;{second};28")
        assert not cellar.counted and "did not use column 2, and the counts are unknown" in cellar.notes[-1]


def test_a_label_with_no_cuvee_keeps_its_vintage_and_appellation(read):
    assert labels(read("Région;Appellation;Millésime", "Loire;Chinon;2018")) == ["2018 Chinon"]
    assert labels(read("Domaine;Cuvée;Appellation;Millésime", "Baudry;;Chinon;2018")) == ["2018 Baudry Chinon"]


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        ({"guests": 4, "budget": 20}, "within the budget: the cheapest cost £35"),
        ({"guests": 40, "budget": 20}, r"the stock is too small\."),
        ({"guests": 40}, r"the stock is too small\."),
        ({"guests": 7, "bottles": 1}, "too small for so few different wines"),
    ],
)
def test_a_dinner_with_no_plan_names_the_limit(model, read, limits, cause):
    cellar = read("Wine;Qty;Price", "Rioja;2;£10", "Barolo;2;£15")
    with pytest.raises(BadInput, match=cause):
        model.menu(["roast lamb", "roast chicken"], cellar=cellar, **limits)
