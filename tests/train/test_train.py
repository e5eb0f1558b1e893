import gzip
import json
import shutil

import pytest
from conftest import TINY_SETTINGS
from rich.progress import Progress

import winegraph
from winegraph import BadInput
from winegraph.model import parts_of
from winegraph.train import load_settings, train


@pytest.fixture
def own_data(data, tmp_path):
    return shutil.copytree(data, tmp_path / "data")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def stages_run(data, out, settings):
    progress = Progress(disable=True)
    train(data, out, settings, progress=progress)
    return {task.description for task in progress.tasks if "cached" not in task.description}


def test_a_wine_is_a_variety_a_style_and_a_place(tiny):
    names = {wine.name for wine in tiny.wines}
    assert {"Nebbiolo, Barolo, Piedmont, Italy", "Late Harvest Riesling, Columbia Valley, Washington, US"} <= names
    assert not any("Lessona" in name for name in names)  # It has four reviews.
    assert tiny.wine("Late Harvest Riesling, Washington").taste.sweet > 0.6 > tiny.wine("Dry Riesling").taste.sweet


def test_aromas_come_from_the_reviews(tiny):
    assert {"tar", "truffle"} <= set(tiny.wine("Barolo").aromas)
    assert "pineapple" in tiny.wine("Russian River Valley Chardonnay").aromas


def test_the_manifest_says_what_was_used(tiny):
    inputs = parts_of(tiny).manifest["inputs"]
    assert {"wine_reviews", "food_reviews", "nodes", "edges", "recipes"} <= inputs.keys()
    assert all(each["credit"] and each["terms"] and each["files"] for each in inputs.values())
    assert "non-commercial" in parts_of(tiny).manifest["terms"]


def test_the_command_trains_on_the_required_inputs_alone(run, data, tmp_path):
    (tmp_path / "data").mkdir()
    for name in ("wine_reviews.csv", "Reviews.csv", "nodes_191120.csv", "edges_191120.csv"):
        (tmp_path / "data" / f"{name}.gz").write_bytes(gzip.compress(next(data.rglob(name)).read_bytes()))
    run("train", "--data", tmp_path / "data", "--out", tmp_path / "model", "--settings", TINY_SETTINGS)
    assert parts_of(winegraph.load(tmp_path / "model")).manifest["inputs"].keys() == {
        "wine_reviews",
        "food_reviews",
        "nodes",
        "edges",
    }
    answer = json.loads(run("pair", "chocolate cake", "--model", tmp_path / "model", "--json"))
    assert answer["pairings"][0]["wine"]["taste"]["sweet"] > 0.6


def test_the_papers_tastes_come_from_word_vectors_alone(data, tmp_path):
    train(data, tmp_path, load_settings("paper", TINY_SETTINGS))
    model = winegraph.load(tmp_path)
    weights = [wine.taste.weight for wine in model.wines]
    assert (min(weights), max(weights)) == pytest.approx((0, 1), abs=0.02)
    assert model.wine("Napa Valley Cabernet Sauvignon").taste.weight > model.wine("Sancerre").taste.weight
    (furthest, _), (closest, _) = parts_of(model).pantry.extremes[1]
    assert (model.food(furthest).taste.sweet, model.food(closest).taste.sweet) == pytest.approx((0, 1), abs=0.02)


def test_a_rerun_redoes_only_what_it_must(own_data, tiny_settings, tmp_path, monkeypatch):
    monkeypatch.setenv("WINEGRAPH_CACHE", str(tmp_path / "cache"))  # Other tests push stages out of the shared one.
    assert "Labels" in stages_run(own_data, tmp_path / "model", tiny_settings)
    assert stages_run(own_data, tmp_path / "model", tiny_settings) == set()
    with (own_data / "Reviews.csv").open("a") as file:
        file.write("999,P,U,A cook,0,0,5,1,lamb,Lamb with mint again.\n")
    redone = stages_run(own_data, tmp_path / "model", tiny_settings)
    assert {"Food phrases", "Word vectors"} <= redone
    assert not redone & {"Wine phrases", "Labels", "Recipes"}


def test_one_thread_and_a_seed_give_the_same_model(run, data, tiny_folder, tmp_path):
    run("train", "--data", data, "--out", tmp_path / "model", "--settings", TINY_SETTINGS, "--cache", tmp_path / "new")
    assert contents(tmp_path / "model") == contents(tiny_folder)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "has no wine reviews"),
        (
            lambda path: path.write_text(path.read_text().replace("description", "blurb", 1)),
            "no column named description",
        ),
        (lambda path: path.write_text("".join(path.read_text().splitlines(True)[:4])), "too few to learn from"),
    ],
)
def test_bad_data_gets_one_message_and_leaves_the_model_whole(
    own_data, tiny_folder, tiny_settings, tmp_path, spoil, cause
):
    out = shutil.copytree(tiny_folder, tmp_path / "model")
    spoil(own_data / "wine_reviews.csv")
    with pytest.raises(BadInput, match=cause):
        train(own_data, out, tiny_settings)
    assert contents(out) == contents(tiny_folder)


def test_a_folder_of_other_files_is_not_written_into(data, tiny_settings, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(BadInput, match="holds other files"):
        train(data, tmp_path, tiny_settings)


@pytest.mark.parametrize(("text", "cause"), [("[text]\nepoch = 3", "text.epoch"), ("seed = -1", "seed"), ("=", "TOML")])
def test_a_bad_setting_is_named(tmp_path, text, cause):
    (tmp_path / "settings.toml").write_text(text)
    with pytest.raises(BadInput, match=cause):
        load_settings(file=tmp_path / "settings.toml")
