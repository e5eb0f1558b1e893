"""The paper preset does what the paper says, and Table 4's controls are fair."""

import json
import re
import shutil
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from conftest import ROOT, TINY_SETTINGS

import winegraph
from winegraph.evaluate import controls
from winegraph.model import parts_of
from winegraph.pairing.rules import applying
from winegraph.train import load_settings, train
from winegraph.train.graph.embed import walks_of
from winegraph.train.pipeline import Pipeline

SETTINGS = load_settings("paper", TINY_SETTINGS)


@pytest.fixture(scope="module")
def folder(data, tmp_path_factory):
    out = tmp_path_factory.mktemp("paper")
    train(data, out, SETTINGS)
    return out


@pytest.fixture(scope="module")
def paper(folder):
    return winegraph.load(folder)


@pytest.fixture(scope="module")
def stages(data):
    return Pipeline(data, SETTINGS)


def test_it_answers_by_the_papers_rules(run, paper, folder, tiny):
    assert paper.pair("lamb") == paper.pair("lamb", method="rules") != paper.pair("lamb", method="sommelier")
    assert tiny.pair("lamb") == tiny.pair("lamb", method="sommelier")
    asked = ("pair", "lamb", "--model", folder, "--json")
    assert run(*asked) == run(*asked, "--method", "rules")


def test_a_paper_model_of_format_1_keeps_its_tastes_and_scores():
    """The model and the figures are from the release that wrote format 1."""
    model = winegraph.load(ROOT / "tests" / "format-1-paper")
    kept = json.loads((ROOT / "tests" / "format-1-paper.json").read_bytes())
    for read, texts in ((model.food, kept["dishes"]), (model.wine, kept["wines"])):
        for text, tastes in texts.items():
            assert read(text).taste.array() == pytest.approx(tastes, abs=1e-3)
    for method, scores in kept["scores"].items():
        found = model.score(list(kept["dishes"]), list(kept["wines"]), None if method == "default" else method)
        assert found == pytest.approx(np.array(scores), abs=1e-3)


def test_recipes_and_nutrients_play_no_part(paper, tiny):
    assert "recipes" in parts_of(tiny).manifest["inputs"]
    assert parts_of(paper).manifest["inputs"].keys() == {
        "wine_reviews",
        "food_reviews",
        "nodes",
        "edges",
        "fingerprints",
    }


def test_a_phrase_is_learned_and_never_forced(data, tiny_settings, tmp_path):
    own = shutil.copytree(data, tmp_path / "data")
    with (own / "Reviews.csv").open("a") as file:
        file.write("999,P,U,A cook,0,0,5,1,Once,Peking duck.\n")
        file.writelines(f"{1000 + row},P,U,A cook,0,0,5,1,Often,Zorb flump. Batch {row}.\n" for row in range(30))
    learned = Pipeline(own, SETTINGS).food_text.value.vocabulary
    assert "zorb_flump" in learned and "peke_duck" not in learned
    assert "peke_duck" in Pipeline(own, tiny_settings).food_text.value.vocabulary


def test_an_aroma_counts_at_all_three_tiers_of_the_wheel(paper, stages):
    tiers = [stages.words.value.vector(word) for word in ("blackberry", "black fruit", "fruit")]
    assert tiers[0].any() and not np.allclose(tiers[0], tiers[1])
    vector = parts_of(paper).evidence.vectors[parts_of(paper).evidence.descriptors.index("blackberry")]
    assert vector == pytest.approx(np.mean(tiers, axis=0), abs=0.01)


def test_a_hub_is_joined_to_the_closest_wines_that_every_rule_allows(run, paper, folder, data, tmp_path):
    run("export", "--model", folder, "--data", data, "--out", tmp_path)
    graph = nx.read_graphml(tmp_path / "graph.graphml")
    assert [graph.nodes[node]["name"] for node in graph] == paper.graph.names
    rules, degrees = winegraph.load_rules(), []
    for node, about in graph.nodes(data=True):
        wines = {graph.nodes[other]["name"] for other in graph[node] if graph.nodes[other]["node_type"] == "wine"}
        if about["is_hub"] != "hub":
            assert not wines
            continue
        food, allowed = paper.food(about["name"].replace("_", " ")), []
        for wine in paper.wines:
            holds = applying(rules, food.taste, wine.taste.array()[None])[:, 0]
            met = {rule.kind for rule, does in zip(rules, holds, strict=True) if does}
            if met and "eliminate" not in met:
                allowed.append(wine)
        assert wines == {wine.name for wine in sorted(allowed, key=lambda wine: -wine.vector @ food.vector)[:3]}
        degrees.append(len(wines))
    assert min(degrees) == 0 < max(degrees)


def test_the_controls_have_the_updates_of_the_row_with_wine(stages):
    wine, walks, skip_gram = stages.network.value, SETTINGS.walks, SETTINGS.skip_gram
    wanted = controls.updates(walks_of(wine, walks, 0), skip_gram).sum()
    assert controls.updates(walks_of(stages.flavorgraph.value, walks, 0), skip_gram).sum() < 0.95 * wanted
    for network in (stages.flavorgraph.value, controls.shuffled(wine, 0)):
        trails = controls.equal_walks(network, wine, walks, skip_gram, 0)
        assert controls.updates(trails, skip_gram).sum() == pytest.approx(wanted, rel=0.02)


def test_shuffling_moves_the_wine_edges_and_nothing_else(stages):
    network, others = stages.network.value, stages.flavorgraph.value.edges.height
    before, after = network.edges, controls.shuffled(network, 0).edges
    assert after[:others].equals(before[:others])
    assert set(after.select("source", "target").rows()) != set(before.select("source", "target").rows())
    assert Counter(after["target"]) == Counter(before["target"])
    assert set(after[others:]["source"]) == set(before[others:]["source"])


def test_reproduce_writes_one_self_contained_report(run, data, tmp_path):
    run("reproduce", "--data", data, "--out", tmp_path, "--settings", TINY_SETTINGS, "--seeds", 2)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert page.count('src="data:image/png') == page.count("src=") == 4
    assert len(re.findall(r"<td>[01]\.\d{3} ± 0\.\d{3}", page)) == 9
    assert "edges_191120.csv" in page and "shuffled wine, equal updates" in page and "0.358" in page
