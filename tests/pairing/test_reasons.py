import json
import re

import pytest
from conftest import ROOT

import winegraph
from winegraph import knowledge
from winegraph.answers import FoodAnswer, fields_of
from winegraph.answers.dishes import DishesAnswer
from winegraph.answers.menu import MenuAnswer
from winegraph.answers.pair import PairAnswer
from winegraph.card import as_html
from winegraph.model import parts_of
from winegraph.pairing.wording import Claim, Wording
from winegraph.train.choices import Choice
from winegraph.train.counts import count_choices

WORDING = knowledge.table("wording")
FALLBACKS = {"near the best", "others suit better"}
FILLER = re.compile(r"[{}]|Nothing (in it )?clashes|food like this|right body|\bthe \.|of \.")

# What a sentence's words commit it to, stated here apart from the table and from the product's own thresholds.
OF_THE_WINE = {
    r"\b[Ii]ts (high )?acidity|the acidity": lambda wine: wine.taste.acid >= 0.6,
    r"high acidity": lambda wine: "high acidity" in wine.description,
    r"firm tannin": lambda wine: "firm tannin" in wine.description,
    r"soft tannin|tannin is (too )?soft": lambda wine: "soft tannin" in wine.description,
    r"\b[Ii]ts tannin (would|may|taste|harsh)|soften its tannin": lambda wine: wine.taste.bitter >= 0.45,
    r"has no tannin|free of tannin|with no tannin|and no tannin": lambda wine: "tannin" not in wine.description,
    r"\b[Ii]ts oak|\boaked": lambda wine: "oak" in wine.description.partition(";")[0],
    r"high alcohol": lambda wine: wine.alcohol >= 14,
    r"bubbles|frothy": lambda wine: wine.sparkling,
    r"fortified": lambda wine: wine.fortified,
    r"\b[Aa] (dry |juicy )?red\b": lambda wine: wine.colour == "red",
    r"\b[Aa] (dry )?white\b": lambda wine: wine.colour == "white",
    r"rosé": lambda wine: wine.colour == "rosé",
    r"touch of s|Its sweet|So sweet": lambda wine: wine.taste.sweet >= 0.3,
    r"\bdry (a wine|red|white|rosé|enough)": lambda wine: wine.taste.sweet < 0.3,
    r"It is (so )?light\b": lambda wine: wine.description.startswith("Light"),
    r"full body": lambda wine: wine.description.startswith("Full"),
}
OF_THE_DISH = {
    r"\bheat\b": {"hot", "mildly hot"},
    r"dish's fat": {"rich"},
    r"dish's salt": {"salty"},
    r"dish's sourness|dish is sharper": {"sharp", "tangy"},
    r"dish's (own )?sweetness": {"sweet", "slightly sweet"},
    r"frying": {"fried"},
    r"\bchar on": {"grilled"},
    r"slow-cooked": {"braised"},
    r"hearty": {"hearty"},
}


@pytest.fixture(scope="module")
def known(model):
    """Every known dish, with its top five and one wine that was not chosen for it."""
    names = [
        entry["name"] for entry in parts_of(model).pantry.entries if entry["kind"] in ("starter", "main", "dessert")
    ]
    foods = [model.food(name) for name in names]
    others = (model.wines[at * 37 % len(model.wines)] for at in range(len(foods)))
    return [(food, model.pair(food), model.explain(food, other)) for food, other in zip(foods, others, strict=True)]


def sentences(known):
    for food, top, other in known:
        for pairing in (*top, other):
            yield from ((food, pairing.wine, each) for each in pairing.grounds if each.code not in FALLBACKS)


def test_a_reason_cites_only_what_the_wine_has(known):
    checks = [(re.compile(pattern), holds) for pattern, holds in OF_THE_WINE.items()]
    worded, used = {row["name"] for row in WORDING} | {"aroma"}, set()
    for wine, text in {(wine, reason.text) for _, wine, reason in sentences(known) if reason.code in worded}:
        for pattern, holds in checks:
            if pattern.search(text):
                used.add(pattern)
                assert holds(wine), (wine.name, text)
        if cited := re.search(r"(?:notes?|scent) of (.*)", text):
            assert cited[1].startswith(wine.aromas), (wine.name, text)
    assert len(used) >= len(checks) - 2


def test_a_reason_names_only_what_the_dish_is_shown_to_have(model, known):
    ingredients = [entry["name"] for entry in parts_of(model).pantry.entries if entry["kind"] == "ingredient"]
    names = "|".join(map(re.escape, sorted(ingredients, key=len, reverse=True)))
    named = re.compile(
        rf"\bthe (?:raw |roast |browned |steamed |slow-cooked |creamy |earthy )?({names})s?\b(?! of| for| to)"
    )
    seen = 0
    for food, top, other in known:
        dish = FoodAnswer.of(food)
        visible = " ".join([food.name, *dish.ingredients[:7]]).lower()
        for text in {text for pairing in (*top, other) for text in pairing.reasons if "grew up" not in text}:
            assert not FILLER.search(text), text
            for name in set(named.findall(text)) - {"salt", "fruit", "spice", "wine", "sugar", "oil"}:
                seen += 1
                assert name.lower() in visible, (food.name, text)
            for pattern, words in OF_THE_DISH.items():
                assert not re.search(pattern, text) or words & {*dish.methods, *dish.character}, (food.name, text)
    assert seen > len(known)


def test_reasons_agree_with_the_verdict_and_with_each_other(known):
    subjects = [
        re.compile(each)
        for each in (r"[Ii]ts (firm )?tannin", "acidity|sharper", r"body|\blight(er)?\b(?! tannic)", r"\boak")
    ]
    for food, top, other in known:
        for pairing in (*top, other):
            grounds = [each for each in pairing.grounds if each.side != "note"]
            sides = [each.side for each in grounds]
            assert sides[0] == ("for" if pairing.verdict in ("excellent", "good") else "against")
            assert len(set(sides)) == 1 or pairing.verdict in ("good", "fair")
            assert len({each.code for each in grounds}) == len(grounds)
            for subject in subjects:
                assert len({each.side for each in grounds if subject.search(each.text)}) < 2, (food.name, grounds)


def test_nearly_every_wine_offered_has_a_reason_from_the_dish_itself(known):
    offered = [pairing for _, top, _ in known for pairing in top]
    general = [pairing for pairing in offered if all(each.code in FALLBACKS for each in pairing.grounds)]
    assert len(general) < 0.04 * len(offered)


def test_a_better_verdict_lower_down_says_why(model, known):
    order = ["excellent", "good", "fair", "poor"]
    dishes = [model.dishes(wine) for wine in ("Fino", "Merlot", "Viognier", "Tawny Port")]
    assert any(each.placing for top in dishes for each in top)
    for top in (*(top for _, top, _ in known), *dishes):
        ranks = [order.index(each.verdict) for each in top]
        for place, each in enumerate(top):
            assert bool(each.placing) == (ranks[place] < max(ranks[: place + 1]))
    assert any("variety" in each.placing for _, top, _ in known for each in top)


def test_a_pin_is_given_as_the_cause_of_the_order(model, tmp_path):
    dish = "ribeye steak"
    lesser = next(wine for wine in model.wines if model.explain(dish, wine).verdict == "fair")
    (tmp_path / "cellar.csv").write_text(f'Wine\n"{lesser.name}"\nNapa Cabernet\n', encoding="utf-8")
    (tmp_path / "settings.toml").write_text(f'pin = ["{lesser.name}"]\n', encoding="utf-8")
    pinning = winegraph.load(preferences=winegraph.load_preferences(tmp_path / "settings.toml"))
    first, second = pinning.pair(dish, cellar=pinning.cellar(tmp_path / "cellar.csv"))
    assert second.placing == f"Listed below a {first.verdict} match, which you pinned."


def test_the_table_speaks_only_of_foods_aromas_and_styles_that_exist(model):
    foods = {entry[key] for entry in parts_of(model).pantry.entries for key in ("name", "family", "group")} | {"main"}
    aromas = {
        *parts_of(model).catalogue.wheel,
        *(tier for tiers in parts_of(model).catalogue.wheel.values() for tier in tiers),
    }
    styles = {word for wine in model.wines for word in wine.style} | {"skin contact"}
    styles |= {"lighter", "heavier", "less sweet", "as sweet", "less sharp", "low alcohol"}
    tastes = {
        "dessert",
        "light",
        "hearty",
        "sweet",
        "sweetish",
        "tangy",
        "sharp",
        "salty",
        "warm",
        "hot",
        "rich",
        "bitter",
    }
    tastes |= {f"made with {kind}" for kind in ("red", "sparkling", "vin jaune", "sherry")}
    of_dishes = (
        foods | tastes | {f"mostly {food}" for food in foods} | {row["name"] for row in knowledge.table("modifiers")}
    )
    strange = set()
    for row in WORDING:
        strange |= set(knowledge.items(row["foods"])) - foods | set(knowledge.items(row["aromas"])) - aromas
        strange |= (
            frozenset.union(*Claim.of(row["wine"])) - styles | frozenset.union(*Claim.of(row["dish"])) - of_dishes
        )
        assert ("{aromas}" in row["text"]) == bool(row["aromas"]), row
        assert row["foods"] or "{food}" not in row["text"], row
    assert not strange


@pytest.mark.parametrize(
    ("dish", "wine", "own", "other"),
    [("grilled shrimp", "Barolo", "shrimp", "prawn"), ("eggplant", "Provence rosé", "eggplant", "aubergine")],
)
def test_a_food_is_called_by_the_users_own_word(model, dish, wine, own, other):
    said = " ".join(model.explain(dish, wine).reasons)
    assert own in said and other not in said


def test_a_wine_is_described_by_its_profile(model):
    assert re.fullmatch(
        r"Full-bodied and dry, with high acidity, firm tannin and .* oak; notes of .*\.",
        model.wine("Barolo").description,
    )
    assert model.wine("Muscadet").description.startswith("Light and dry, with high acidity")
    assert " sweet, with" in model.wine("Sauternes").description
    for wine in model.wines:
        cited = re.split(r", | and ", wine.description.partition("notes of ")[2].removesuffix("."))
        assert 2 <= len(cited) <= 3 and set(cited) <= set(wine.aromas), wine.name


@pytest.mark.parametrize("method", ["sommelier", "rules", "graph"])
def test_every_answer_has_plain_reasons_and_the_same_with_codes(model, method):
    def plain(answer):
        return json.loads(json.dumps(answer, default=fields_of))

    found = plain(PairAnswer.of(model.recommend("oysters", method=method)))["pairings"]
    found += plain(MenuAnswer.of(model.menu(["duck confit"], method=method)))["courses"][0]["pairings"]
    found += plain(DishesAnswer.of(model.wine("Barolo"), model.dishes("Barolo", 2)))["dishes"]
    for each in found:
        assert each["reasons"] == [reason["text"] for reason in each["grounds"]] != []
        assert all(reason["code"] and reason["side"] in ("for", "against", "note") for reason in each["grounds"])
    assert "against" in [each.side for each in model.explain("oysters", "Barolo", method).grounds]


def test_for_and_against_are_told_apart_in_the_terminal_and_on_the_card(model, run, tmp_path):
    printed = " ".join(run("pair", "oysters", "--explain", "Barolo").split())
    barolo = model.explain("oysters", "Barolo")
    assert f"- {barolo.reasons[0]}" in printed and barolo.wine.description in printed
    (tmp_path / "cellar.csv").write_text("Wine\nBarolo\n")
    card = as_html(MenuAnswer.of(model.menu(["oysters"], bottles=1, cellar=model.cellar(tmp_path / "cellar.csv"))))
    assert f"Against it: {barolo.reasons[0]}" in card and barolo.wine.description in card


def counting(model, *rows):
    """Choices, from rows of a source, a dish, a wine and how many times."""
    return [
        choice
        for source, dish, wine, times in rows
        for choice in [Choice(source, model.food(dish), model.wine(wine), 1.0, False)] * times
    ]


@pytest.fixture
def claims(model, monkeypatch):
    """What the model would say of people's choices, had it counted these."""

    def claims(choices, dish, wine):
        monkeypatch.setattr(parts_of(model).writer, "choices", count_choices(choices, parts_of(model).pantry))
        return [each.text for each in model.explain(dish, wine).counts]

    return claims


def test_a_claim_about_choices_gives_its_count_and_needs_support(model, claims):
    choices = counting(
        model,
        ("shop", "lamb", "Syrah", 41),
        ("shop", "lamb", "Merlot", 2),
        ("shop", "oysters", "Muscadet", 90),
        ("shop", "oysters", "Syrah", 1),
    )
    assert claims(choices, "lamb", "Syrah") == [
        "Syrah was chosen for lamb in 41 recorded pairings, three times its usual rate."
    ]
    assert claims(choices, "oysters", "Syrah") == [
        "Syrah was chosen for oysters in only 1 recorded pairing, where its usual rate would give 29."
    ]
    assert claims(choices, "lamb", "Merlot") == claims(choices, "foie gras", "Syrah") == []
    assert claims([each._replace(held_out=True) for each in choices], "lamb", "Syrah") == []
    assert claims([each._replace(weight=0.02) for each in choices], "lamb", "Syrah") == []


def test_a_shops_stock_is_not_taken_for_a_choice(model, claims):
    choices = counting(model, ("butcher", "lamb", "Syrah", 50), ("fishmonger", "oysters", "Muscadet", 200))
    assert claims(choices, "lamb", "Syrah") == []


def test_a_cuisine_does_not_count_for_its_typical_ingredients(model, claims):
    choices = counting(model, ("shop", "thai food", "Gewürztraminer", 50), ("shop", "lamb", "Syrah", 200))
    assert claims(choices, "thai food", "Gewürztraminer") and not claims(choices, "chicken", "Gewürztraminer")


def test_a_trained_model_stores_its_counts(tiny):
    said = [each for dish in ("steak", "oysters", "salmon") for wine in tiny.pair(dish) for each in wine.counts]
    assert any(each.code == "often chosen" for each in said)


def test_a_count_is_shown_with_the_terms_and_is_no_reason(model, run):
    (count,) = model.explain("steak", "Napa Cabernet").counts
    assert count.text in " ".join(run("pair", "steak", "--explain", "Napa Cabernet").split())
    assert "recorded" not in run("pair", "steak")
    assert json.loads(run("pair", "steak", "--explain", "Napa Cabernet", "--json"))["pairings"][0]["counts"]


def test_the_sentence_that_fits_fewer_dishes_is_preferred(model, monkeypatch):
    row = {"side": "for", "topics": "acid", "dish": "", "wine": "white", "aromas": "", "text": "With the {food}."}
    broad, narrow = row | {"name": "broad", "foods": "fish|shellfish"}, row | {"name": "narrow", "foods": "mollusc"}
    dishes = [model.food(name) for name in ("oysters", "cod", "salmon", "prawns", "steak")]
    for rows in ([broad, narrow], [narrow, broad]):
        wording = Wording(rows).measured(dishes, model.wines, parts_of(model).catalogue.wheel)
        monkeypatch.setattr(parts_of(model).writer, "wording", wording)
        assert [each.code for each in model.explain("oysters", "Muscadet").grounds] == ["narrow"]


def test_a_reason_names_no_food_that_was_only_assumed(known):
    for food, wine, reason in sentences(known):
        assumed = [name for name in food.assumed if name not in {"salt", "fruit", "spice", "oil", "sugar"}]
        said = reason.text.replace(f"the {food.name}", "")
        assert not [name for name in assumed if re.search(rf"the {name}s?[.,]", said)], (food.name, wine.name, said)


def test_the_wine_in_the_sauce_is_the_reason_for_the_same_wine(model):
    assert model.explain("beef braised in Barolo", "Barolo").grounds[0].code == "the wine in the sauce"
    assert "Barolo, so" not in " ".join(model.explain("beef braised in Barolo", "Chianti").reasons)


def test_a_released_model_speaks_but_makes_no_claim_about_choices():
    old = winegraph.load(ROOT / "tests" / "models/format-1")
    codes = {each.code for wine in old.wines for each in old.explain("steak", wine).grounds}
    assert "tannin with red meat" in codes and not any(old.explain("steak", wine).counts for wine in old.wines)


@pytest.mark.parametrize(("wine", "is_same"), [("Ruby Port", True), ("White Port", False)])
def test_the_wine_in_the_sauce_has_the_sauces_colour(model, wine, is_same):
    reasons = model.explain("pears poached in Port", wine).reasons
    assert any("the same wine in the glass" in reason for reason in reasons) == is_same
