"""Dishes in other languages. The tiny model has the whole glossary, and a few invented names to learn."""

import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import winegraph
from winegraph import knowledge
from winegraph.errors import NotUnderstood
from winegraph.food.languages.glossary import LANGUAGES, ROLES
from winegraph.food.languages.inflection import spelt
from winegraph.text import STOP_WORDS, words
from winegraph.train.pantry import known_pantry

TABLES = {language: knowledge.table(f"glossary/{name}") for language, name in LANGUAGES.items()}


@pytest.fixture(scope="module")
def pantry():
    return known_pantry()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pantry_understands_every_row(pantry, language):
    rows = TABLES[language]
    for row in rows:
        english = words(" ".join([row["english"], row["alone"], row["savoury"]]))
        assert {english[start] for start, _, value in pantry.matches(english) if value is None} <= STOP_WORDS, row
        assert row["role"] in ROLES, row
        assert bool(english) == (row["role"] not in ("of", "flavoured", "nothing")), row
    keys = Counter(" ".join(spelt(word, language) for word in words(row["words"])) for row in rows)
    assert [key for key, count in keys.items() if count > 1] == []


@pytest.mark.parametrize(
    ("line", "english"),
    [
        ("Filet de cabillaud poêlé, poireaux", "sauteed cod fillet, leeks"),
        ("Épaule d'agneau confite à l'ail", "braised lamb shoulder with garlic"),
        ("Poulet rôti", "roast chicken"),
        ("Pavé de saumon sauce oseille", "salmon fillet with sorrel sauce"),
        ("Tarte aux prunes", "plum tart"),
        ("Cailles aux raisins", "quail with grapes"),
        ("Ratatouille sans ail ni oignon", "ratatouille without garlic or onion"),
        ("Torta di mele", "apple cake"),
        ("Torta di porri", "leek pie"),
        ("Spaghetti al burro e salvia", "spaghetti with butter and sage"),
        ("Peperoni arrostiti con acciughe", "roasted bell pepper with anchovies"),
        ("Trotelle affumicate", "smoked trout"),
        ("Caldo de pollo", "chicken soup"),
        ("Crema de calabaza", "pumpkin soup with cream"),
        ("Pollo asado", "roasted chicken"),
        ("Cochinillo asado", "roast suckling pig"),
        ("Codornices en salsa de mostaza", "quail in mustard sauce"),
        ("Hirschrücken mit Rotkohl und Pfifferlingen", "venison loin with red cabbage and chanterelles"),
        ("Filet vom Zander", "zander fillet"),
        ("Kuerbissuppe", "pumpkin soup"),
        ("Gebratene Entenbrust ohne Zwiebeln", "sauteed duck breast without onion"),
        ("Robalo grelhado com salsa", "grilled sea bass with parsley"),
        ("Camarões ao molho de maracujá", "prawns with passion fruit sauce"),
        ("Arroz de polvo", "octopus rice"),
        ("Seared scallops with topinambours et noisettes", "seared scallops with jerusalem artichokes and hazelnuts"),
    ],
)
def test_a_line_is_read_as_its_english_twin(tiny, line, english):
    food, twin = tiny.food(line), tiny.food(english)
    assert (food.match, food.unknown, food.name) == ("sure", (), line)
    assert food.shares == pytest.approx(twin.shares)
    assert food.methods == twin.methods


@pytest.mark.parametrize(
    ("line", "kept"), [("prune and almond tart", "prune"), ("rice with raisins, sauce à l'oseille", "raisin")]
)
def test_a_false_friend_stays_english_among_english_words(tiny, line, kept):
    assert kept in tiny.food(line).ingredients


@pytest.mark.parametrize(("line", "slip"), [("Filet de cabilaud", "cabilaud"), ("Spiedini di gambrei", "gambrei")])
def test_a_foreign_slip_is_mended_and_shown(tiny, line, slip):
    food = tiny.food(line)
    assert food.ingredients[0] in ("cod", "prawn")
    assert (food.match, [typed for typed, _ in food.corrections]) == ("likely", [slip])


def test_a_recipes_lines_are_translated(tiny):
    food = tiny.recipe("Lapin aux pruneaux\n\nIngrédients\n1 kg de lapin\n200 g de pruneaux\n3 échalotes\n")
    assert (food.ingredients[0], food.unknown) == ("rabbit", ())
    assert {"prune", "shallot"} <= set(food.ingredients)


def test_an_unknown_foreign_word_is_shown(tiny):
    food = tiny.food("Soupe de xkqzv")
    assert (food.match, food.unknown) == ("rough", ("xkqzv",))


@pytest.mark.parametrize("text", ["pain", "a pain in the neck", "my cache", "thunder", "la casa es grande"])
def test_words_that_only_look_like_foreign_foods_are_refused(tiny, text):
    with pytest.raises(NotUnderstood):
        tiny.food(text)


def test_a_learned_name_is_less_sure_than_a_tables(tiny):
    for name in ("zaumonet grillé", "zalmiques grillés"):
        assert (tiny.food(name).ingredients, tiny.food(name).match) == (("salmon",), "likely")
    assert tiny.food("saumon grillé").match == "sure"


@pytest.mark.parametrize(
    ("name", "main", "course"),
    [("kwambala", "lamb", "main"), ("Wondrack", "duck", "main"), ("zelbi puri", "", "dessert")],
)
def test_a_learned_dish_gives_a_rough_answer(tiny, name, main, course):
    food = tiny.food(name)
    assert (food.match, food.course) == ("rough", course)
    assert not main or food.ingredients[0] == main
    assert "eel" not in food.ingredients
    assert "only from a list" in food.guesses[0]
    assert all(pairing.verdict != "excellent" for pairing in tiny.pair(food))


@pytest.mark.parametrize("name", ["plinkot", "zorbique"])
def test_nothing_is_learned_from_a_row_that_names_no_known_food(tiny, name):
    with pytest.raises(NotUnderstood):
        tiny.food(name)


def test_plain_english_does_not_load_the_glossary(tiny_folder):
    code = (
        "import sys, winegraph; model = winegraph.load(sys.argv[1])\n"
        "for dish in ('coq au vin with mashed potatoes', 'lapin aux pruneaux'):\n"
        "    model.pair(dish); print('winegraph.food.languages' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code, tiny_folder], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["False", "True"]


ANY_WORDS = st.sampled_from([row["words"] for rows in TABLES.values() for row in rows] + [",", "+", "(", "with"])


@given(st.lists(ANY_WORDS, max_size=8))
def test_any_mixture_is_read_or_refused_and_no_unknown_word_is_lost(tiny, parts):
    def read(text):
        try:
            return tiny.food(text).shares
        except (NotUnderstood, winegraph.BadInput):
            return None

    text = " ".join([*parts, "xkq"])
    if read(text):
        assert "xkq" in tiny.food(text).unknown


@pytest.mark.parametrize(
    ("line", "main"),
    [
        ("Gigot d'agneau aux flageolets", "lamb"),
        ("Branzino al forno con patate", "sea bass"),
        ("Pulpo a la brasa", "octopus"),
        ("Hirschrücken mit Rotkohl", "venison"),
        ("Lula grelhada", "squid"),
    ],
)
def test_the_bundled_model_reads_each_language(model, line, main):
    food = model.food(line)
    assert (food.ingredients[0], food.match) == (main, "sure")


def test_the_bundled_model_knows_listed_dishes_roughly(model):
    food = model.food("soto betawi")
    assert (food.ingredients[0], food.match) == ("beef", "rough")


@pytest.mark.parametrize("text", ["bar of soap", "car sale", "red carpet", "bonjour tout le monde"])
def test_the_bundled_model_still_refuses_nonsense(model, text):
    with pytest.raises(NotUnderstood):
        model.food(text)
