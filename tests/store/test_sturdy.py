"""Kills, full disks, and input that nobody meant."""

import shutil
from contextlib import suppress

import pytest
from conftest import TINY_SETTINGS
from faults import exit_status, kills, needs_posix
from hypothesis import given
from hypothesis import strategies as st

import winegraph
from winegraph import WineGraphError, knowledge, store
from winegraph.documents import Source
from winegraph.model import parts_of
from winegraph.model.reading import node_of

ODD = ["", " \n", "🍕🍷", "寿司", "борщ", "\0", "\ud800", "+", "-1e999", '"', "<html", "a" * 1999, "(" * 1999]
HUGE = ["steak " * 200_000, "1," * 500_000, "a\n" * 500_000, "<div>" * 200_000, "1" * 1_000_000]
PIECES = [
    *"steak cake without no not extra spicy with or sauce vegan Barolo rosé demi-sec 2016 Wine Price Qty Size".split(),
    *"1/0 ½ 0 1e9 9/36 1,5 75cl cup g food.fat wine.acid and < eliminate".split(),
    *',;\t\n"+-()= ',
]
soup = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map(" ".join)


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def readers(model, tmp_path_factory):
    file = tmp_path_factory.mktemp("odd") / "file"

    def saved(text):
        file.write_bytes(text.encode(errors="replace"))
        return file

    def listed(text):
        return model.pair("cod", cellar=model.cellar(Source("list", text.encode(errors="replace"))))

    return [
        model.pair,
        model.dishes,
        lambda text: node_of(parts_of(model), text),
        listed,
        lambda text: listed(f"Wine,Price,Qty,Size\nBarolo,{text}"),
        lambda text: model.menu(model.courses(saved(text))),
        lambda text: model.pair(model.recipe(text)),
        lambda text: model.pair(
            "cod", rules=winegraph.load_rules(saved(f"name,kind,when,reason\na,eliminate,{text},b"))
        ),
        lambda text: winegraph.load_preferences(saved(text)),
    ]


def answered_or_refused(readers, text):
    for read in readers:
        try:
            assert read(text) is not None
        except WineGraphError as error:
            assert 10 < len(str(error)) < 1000


@given(soup)
def test_any_text_gets_an_answer_or_a_short_refusal(readers, text):
    answered_or_refused(readers, text)


@pytest.mark.parametrize("text", ODD + HUGE, ids=lambda text: f"{text[:6]!a}x{len(text)}")
def test_odd_and_huge_texts_do_too(readers, text):
    answered_or_refused(readers, text)


def test_every_ingredient_that_is_shown_can_be_taken_out(model):
    known = set(parts_of(model).pantry.names)
    for row in (row for row in knowledge.table("dishes") if row["name"] in known):
        for name in model.food(row["name"]).ingredients[:4]:
            with suppress(winegraph.BadInput):  # It may be all that there is.
                assert name not in model.food(row["name"], without=[name]).ingredients[1:], row["name"]


def test_another_process_gives_the_same_answer(run, monkeypatch):
    answers = set()
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        answers.add(run("menu", "paella", "duck with cherries", "cheese + figs", "--json") + run("dishes", "Rioja"))
    assert len(answers) == 1


@needs_posix
def test_a_killed_or_starved_training_leaves_a_whole_model(data, tiny_folder, tmp_path):
    out = shutil.copytree(store.BUNDLED, tmp_path / "model")
    command = ("train", "--data", data, "--out", out, "--settings", TINY_SETTINGS)
    old, new = (parts_of(winegraph.load(folder)).manifest for folder in (out, tiny_folder))
    assert exit_status(*command, folder=out, room=20_000) == 1
    assert parts_of(winegraph.load(out)).manifest == old
    for _ in kills(*command, folder=out, step=17):
        assert parts_of(winegraph.load(out)).manifest in (old, new)
    assert contents(out) == contents(tiny_folder)


@needs_posix
def test_a_killed_or_starved_export_leaves_whole_files(tiny_folder, tmp_path):
    command = ("export", "--model", tiny_folder, "--out", tmp_path)
    assert exit_status(*command, folder=tmp_path) == 0
    whole = contents(tmp_path)
    assert exit_status(*command, folder=tmp_path, room=5_000) == 1
    assert contents(tmp_path) == whole
    for _ in kills(*command, folder=tmp_path, step=4):
        assert whole.items() <= contents(tmp_path).items()
    assert contents(tmp_path) == whole
