"""A promise needs evidence: alcohol-free, vegan, no Merlot, under 30."""

import csv
import json
from dataclasses import replace

import pytest

import winegraph
from winegraph import BadInput, Filter, Preferences
from winegraph.documents import Source
from winegraph.text.doubt import ROUGH, Doubt
from winegraph.wine.wine import COLOUR_GUESSED


@pytest.fixture
def read(model):
    return lambda text, name="list.txt": model.cellar(Source(name, text.encode()))


def claiming(cellar, claim):
    return [lot.label for lot in cellar.bottles if claim in lot.wine.claims]


def offered(model, cellar, **only):
    found = model.recommend("roast chicken", 20, cellar=cellar, only=Filter(**only))
    return {each.bottle.label for each in found.pairings}, " ".join(found.notes)


@pytest.mark.parametrize(
    ("text", "free"),
    [
        ("NON-ALCOHOLIC\nOrsk Riesling £15\n\nCHILE\nVelmar Merlot £30\n\nSPAIN\nRioja £35", ["Orsk Riesling"]),
        ("Alcohol-free wines\nOrsk Riesling £15\nBarolo £70\nVelmar Merlot 13.5% £30", ["Orsk Riesling"]),
        ("Alcohol-free wine & beer\nOrsk Riesling £15\n\nRed\nVelmar Merlot £30", ["Orsk Riesling"]),
        ("Low & no alcohol\nOrsk Riesling £15\nVelmar Merlot 0.0% £16", ["Velmar Merlot"]),
        ("Sparkling / Alcohol-free\nOrsk Brut £25\nNozeco £16", ["Nozeco"]),
        ("Alcohol-free options available\n\nRed\nVelmar Merlot £30\nRioja £35", []),
        ("Wine,Type\nOrsk Riesling,Non-alcoholic\nVelmar Merlot,Low or no alcohol", ["Orsk Riesling"]),
        ("Wine,ABV\nOrsk Riesling,0.5%\nAlcohol-free Merlot,13%\nMoscato,0.05", ["Orsk Riesling"]),
        ("Wine,Price\nRiesling RS 0.5%,9\nCava 0% dosage,9\nMerlot (ask for the alcohol-free one),9", []),
        ("Wine,Notes\nOrsk Riesling,Alcohol-free.\nVelmar Merlot,There is an alcohol-free twin", ["Orsk Riesling"]),
        ("Wine,Price\nTorres Natureo Rosé,9\nTorres Viña Sol,9", ["Torres Natureo Rosé"]),
    ],
)
def test_a_wine_is_alcohol_free_only_on_evidence_about_that_wine(read, text, free):
    cellar = read(text)
    assert len(cellar.bottles) > 1 and claiming(cellar, "alcohol-free") == free
    assert all((lot.wine.alcohol <= 0.5) == ("alcohol-free" in lot.wine.claims) for lot in cellar.bottles)


def test_a_strength_that_was_not_stated_is_not_shown_as_exact(run):
    assert "alcohol-free," in run("profile", "Alcohol-free Merlot") and "0% alcohol" in run("profile", "Merlot 0.0%")
    assert json.loads(run("profile", "Alcohol-free Merlot", "--json"))["alcohol_estimated"]


def test_alcohol_free_wine_is_for_those_who_ask(model, read):
    cellar = read("Wine,Price\nAlcohol-free Chardonnay,9\nBarolo,60\n")
    labels, notes = offered(model, cellar)
    assert labels == {"Barolo"} and "nobody asked for, 1 wine: Alcohol-free Chardonnay" in notes
    assert offered(model, cellar, keep=["teetotal"])[0] == {"Alcohol-free Chardonnay"}
    dinner = model.menu(["cod"], guests=4, limits=["1: driving"], cellar=cellar)
    assert [(pour.bottle.label, pour.count) for pour in dinner.pours] == [("Barolo", 2), ("Alcohol-free Chardonnay", 1)]
    assert "nobody asked" not in " ".join(dinner.notes)


def test_from_the_shops_a_guest_who_drinks_no_alcohol_gets_what_pair_finds(model):
    (served,) = model.menu(["roast chicken"], guests=4, limits=["1: no alcohol"]).courses
    assert served.own_glasses[0].pairing.wine == model.pair("roast chicken", only=Filter(["alcohol-free"]))[0].wine
    assert served.pairings[0].wine.alcohol > 5


def test_a_guest_for_whom_there_is_nothing_is_told_what_to_buy(run, tmp_path):
    (wines := tmp_path / "wines.csv").write_text("Wine,Price\nBarolo,60\n")
    saved = "--csv", tmp_path / "plan.csv", "--html", tmp_path / "plan.html"
    shown = run("menu", "lamb", "--guests=4", "--guest=1 teetotal, 1 vegan", "--from", wines, *saved)
    rows = list(csv.DictReader((tmp_path / "plan.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["guests"], row["bottles"]) for row in rows[1:]] == [
        ("1 guest (no alcohol)", "0"),
        ("1 guest (only vegan)", "0"),
    ]
    assert rows[1]["ask_for"].startswith("Alcohol-Free") and "if its label says vegan" in rows[2]["reason"]
    for text in (" ".join(shown.split()), (tmp_path / "plan.html").read_text()):
        assert rows[1]["reason"] in text


@pytest.mark.parametrize(
    "text",
    [
        "Wine,Vegan\nChablis,yes\nSoave,no\nRioja,\n",
        'Wine,Tags\nChablis,"organic, vegan"\nSoave,not vegan\nRioja,vegetarian\n',
        "Wine,Notes\nChablis,Crisp. Suitable for vegans.\nSoave,Good with vegan food\nRioja,Vegan: no\n",
        "Chablis (VG) £30\nSoave (V) £20\nRioja £25\n",
        "Vegan wines\nChablis £30\n\nOrganic & vegan\nSoave £20\n\nRed\nRioja £25\n",
    ],
)
def test_only_the_persons_own_file_says_that_a_wine_is_vegan(model, read, text):
    labels, notes = offered(model, read(text), keep=["vegan"])
    assert [label[:7] for label in labels] == ["Chablis"] and "(only vegan), 2 wines: Soave" in notes
    with pytest.raises(BadInput, match="Only your own cellar or list can say that a wine is vegan"):
        model.pair("cod", only=Filter(["vegan"]))


def test_what_is_promised_outlasts_saving_the_cellar(model, run, tmp_path):
    (wines := tmp_path / "wines.csv").write_text(
        "Wine,Type,Grapes,Organic\nOrsk Syrah,Non-alcoholic,Syrah Merlot,yes\n"
    )
    (saved := tmp_path / "saved.json").write_text(run("cellar", wines, "--json"))
    (lot,) = model.cellar(saved).bottles
    assert (lot.wine.claims, lot.wine.other_grapes) == (("alcohol-free", "organic"), ("Merlot",))


@pytest.mark.parametrize(
    "row", ["Cabernet Sauvignon Merlot,,", "Orsk,Syrah / Merlot,", "Pomerol,,", "Orsk Malbec,,With some merlot"]
)
def test_a_grape_that_is_ruled_out_rules_out_its_blends(model, read, row):
    cellar = read(f"Wine,Grapes,Notes\n{row}\nBarolo,,\n")
    assert offered(model, cellar, leave=["Merlot"])[0] == {"Barolo"}
    assert offered(winegraph.load(preferences=Preferences(ban=["Merlot"])), cellar)[0] == {"Barolo"}


def test_a_guessed_colour_promises_nothing(model):
    cellar = model.cellar(["Chablis", "Douro"])
    guessed = replace(cellar.bottles[1], wine=cellar.bottles[0].wine.changed(doubt=Doubt(guesses=(COLOUR_GUESSED,))))
    labels, notes = offered(model, replace(cellar, bottles=(cellar.bottles[0], guessed)), leave=["red"])
    assert labels == {"Chablis"} and "not known to meet the wish (no red), 1 wine: Douro" in notes


def test_a_doubtful_price_passes_no_limit(model):
    cellar = model.cellar([("Chablis", 10), ("Soave", 20)])
    cellar = replace(cellar, bottles=(replace(cellar.bottles[0], doubt=Doubt(ROUGH)), cellar.bottles[1]))
    labels, notes = offered(model, cellar, max_price=30)
    assert labels == {"Soave"} and "Left out 1 wine for having no price, or one that may be misread: Chablis" in notes
    assert [pour.bottle.label for pour in model.menu(["oysters"], budget=30, cellar=cellar).pours] == ["Soave"]
    assert "misread: Chablis" in " ".join(model.tonight(cellar, only=Filter(max_price=30)).notes)
    assert offered(model, cellar)[0] == {"Chablis", "Soave"}


def test_advice_on_what_to_buy_obeys_the_limits(model):
    cellar = model.cellar([("Sauternes", 10)])
    (duck,) = model.menu(["roast chicken"], guests=4, limits=["4: no white"], cellar=model.cellar(["Port"])).courses
    assert duck.buy.colour != "white"
    assert model.menu(["steak"], guests=4, budget=20, cellar=cellar).courses[0].buy.price <= 20
    assert model.recommend("steak, no Cabernet", cellar=cellar).buy.grape not in (
        "Cabernet Sauvignon",
        "Bordeaux-style Red Blend",
    )
    (remedy,) = model.gaps(["steak"], cellar, only=Filter(max_price=20)).remedies
    assert remedy.wine.price <= 20
    pounds = model.recommend("steak", cellar=cellar, only=Filter(max_price="£15")).buy
    assert pounds.price < model.recommend("steak", cellar=cellar).buy.price


@pytest.mark.parametrize("setting", ["pin", "ban"])
def test_a_pin_or_a_ban_that_names_nothing_says_so(model, setting):
    asked = winegraph.load(preferences=Preferences(**{setting: ["Chablsi", "Cava", "Orsk"]}))
    notes = asked.recommend("cod", cellar=model.cellar(["Orsk Soave", "Cava", "Rioja"])).notes
    assert [note for note in notes if setting in note] == [
        f"The {setting} 'Chablsi' in your settings names no wine here, so it does nothing. The nearest name is Chablis."
    ]
    assert "'Chablsi' in your settings names no wine" in asked.recommend("cod").notes[0]
