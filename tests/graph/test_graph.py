import csv
import json
import shutil

import networkx as nx
import numpy as np
import pytest
from conftest import ROOT
from gensim.models import KeyedVectors

import winegraph
from winegraph import BadInput, BadModel, NotUnderstood
from winegraph.train import load_settings, train


@pytest.fixture(scope="module")
def exported(run, tiny_folder, data, tmp_path_factory):
    out = tmp_path_factory.mktemp("exported")
    run("export", "--model", tiny_folder, "--data", data, "--out", out)
    return out


def test_a_node_is_found_by_name_and_kind(model):
    assert model.graph.vector("lemon").shape == (300,)
    assert (model.graph.vector("Goat cheese") == model.graph.vector("goat_cheese")).all()
    assert "lime" in [name for name, _ in model.graph.neighbours("lemon", kind="ingredient")]
    wines = {wine.name for wine in model.wines}
    assert {name for name, _ in model.graph.neighbours("lemon", kind="wine", top=5)} < wines
    with pytest.raises(NotUnderstood):
        model.graph.vector("lemon", kind="wine")


def test_a_graph_that_learned_no_links_ranks_by_distance_to_the_sum_of_the_foods():
    tiny = winegraph.load(ROOT / "tests" / "models/format-1")
    target = tiny.graph.vector("lamb") + tiny.graph.vector("oyster")
    distances = {wine.name: np.linalg.norm(tiny.graph.vector(wine.name) - target) for wine in tiny.wines}
    pairings = tiny.pair("lamb + oyster", top=3, method="graph")
    assert [pairing.wine.name for pairing in pairings] == sorted(distances, key=distances.get)[:3]
    assert pairings[0].score == pytest.approx(-min(distances.values()), abs=1e-3)
    assert "number 2 of" in pairings[1].reasons[0]


def test_learned_links_rank_the_graph_method(model):
    scores = model.score(["oysters", "ribeye steak"], ["Muscadet", "2015 Napa Cabernet"], "graph")
    assert scores.argmax(axis=1).tolist() == [0, 1]
    assert "number 2 of" in model.pair("oysters", top=2, method="graph")[1].reasons[0]


def test_similar_takes_foods_labels_and_compounds(run):
    barolo = json.loads(run("similar", "2016 Barolo", "--json", "--kind", "wine"))
    assert barolo["name"].startswith("Nebbiolo, Barolo") and "Nebbiolo" in str(barolo["nearest"]["wine"])
    assert json.loads(run("similar", "Sancerre", "--with", "grapefruit", "--json"))["shared_compounds"]
    assert "Found in" in run("similar", "linalool")


def test_every_ingredient_is_paired_and_every_wine_has_foods_and_compounds(exported, tiny, model):
    graph = nx.read_graphml(exported / "graph.graphml")
    kinds = nx.get_node_attributes(graph, "node_type")
    assert [graph.nodes[node]["name"] for node in graph] == tiny.graph.names
    assert sum(kind == "wine" for kind in kinds.values()) == len(tiny.wines)
    for node, kind in kinds.items():
        around = [kinds[other] for other in graph[node]]
        assert kind != "ingredient" or around.count("wine") >= 3
        assert kind != "wine" or around.count("ingredient") >= 8
    bundled = model.graph
    assert all(bundled.links(row, "compound") for row in bundled.of_kind("wine"))


def test_exports_load_in_other_programs(exported, tiny):
    vectors = KeyedVectors.load_word2vec_format(exported / "vectors.txt")
    assert len(vectors) == len(tiny.graph.names)
    assert vectors["goat_cheese"] == pytest.approx(tiny.graph.vector("goat_cheese"), abs=1e-4)
    with (exported / "wine_profiles.csv").open(encoding="utf-8") as file:
        assert [float(row["acid"]) for row in csv.DictReader(file)] == [wine.taste.acid for wine in tiny.wines]
    assert (exported / "nodes.csv").read_text("utf-8").startswith("node_id,name,id,node_type,is_hub\n")
    assert (exported / "edges.csv").read_text("utf-8").startswith("id_1,id_2,score,edge_type\n")


def test_categories_do_not_shape_the_vectors(data, tiny, tiny_settings, tmp_path):
    bare = shutil.copytree(data, tmp_path / "data", ignore=shutil.ignore_patterns("*categories*", "*classification*"))
    train(bare, tmp_path / "model", tiny_settings, cache=tmp_path / "cache")
    assert (winegraph.load(tmp_path / "model").graph.vectors == tiny.graph.vectors).all()


def test_evaluate_prints_the_nmi(run, tiny_folder, data):
    first, _ = json.loads(run("evaluate", "--model", tiny_folder, "--data", data, "--json"))["clustering"]
    assert first["ingredients"] == 32 and first["nmi"]["mean"] > 0.7


def test_a_model_without_a_graph_answers_with_what_it_has(tiny_folder, tmp_path):
    folder = shutil.copytree(tiny_folder, tmp_path / "model")
    manifest = json.loads((folder / "manifest.json").read_bytes())
    manifest["files"] = [name for name in manifest["files"] if not name.startswith(("graph", "sommelier"))]
    (folder / "manifest.json").write_text(json.dumps(manifest))
    model = winegraph.load(folder)
    assert model.pair("oysters") == model.pair("oysters", method="rules")
    with pytest.raises(BadModel, match="has no graph"):
        model.pair("oysters", method="graph")


@pytest.mark.parametrize(
    ("file", "line", "cause"),
    [
        ("edges_191120.csv", "1,99999,0.5,ingr-ingr", "there is no node 99999"),
        ("compound_fingerprints.csv", "100,1100,0101", "4 bits, not 881"),
    ],
)
def test_a_fault_in_the_graphs_files_is_named(data, tiny_settings, tmp_path, file, line, cause):
    with (shutil.copytree(data, tmp_path / "data") / "flavorgraph" / file).open("a") as stream:
        stream.write(f"{line}\n")
    with pytest.raises(BadInput, match=cause):
        train(tmp_path / "data", tmp_path / "model", tiny_settings)


@pytest.mark.parametrize(
    ("metapath", "cause"), [("CHN", "ends with the letter"), ("CXC", "made of"), ("CC", "impossible")]
)
def test_an_impossible_metapath_is_named(data, tmp_path, metapath, cause):
    (tmp_path / "settings.toml").write_text(f"[walks]\nmetapaths = {{ {metapath} = 1 }}")
    with pytest.raises(BadInput, match=f"{metapath}.*{cause}"):
        train(data, tmp_path / "model", load_settings(file=tmp_path / "settings.toml"))
