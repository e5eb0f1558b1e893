"""Finding and reading the training inputs."""

import csv
import gzip
import io
import logging

import pytest
import tiny_data
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st

from winegraph.errors import BadInput
from winegraph.train import inputs

SHARED = ROOT.parent / "shared/data"
REQUIRED = ("wine_reviews.csv.gz", "Reviews.csv", "flavorgraph/nodes_191120.csv", "flavorgraph/edges_rebuilt.csv")
WINES = [
    ["country", "description", "price", "province", "region_1", "region_2", "variety"],
    ["Spain", 'Salty, "bright"; like a crème brûlée.', "12.5", "Galicia", "Rías Baixas", "", "Albariño"],
    ["US", "Plums.\nLong.", "", "California", "Oakville", "Napa", "Merlot"],
]
SCHURING = (
    ",Category,Country,Description,Name,Price,Province,Region,Subregion,Variety\n"
    '0,Red, US,Cassis.,Oak 2016,"$1,200", California, Napa,Oakville,Merlot\n'
    "1,White, France,Flint.,Silex 2017,$40, Loire Valley,Sancerre,,Sauvignon Blanc\n"
)
NODES = "node_id,name,id,node_type,is_hub\n7,nan,,ingredient,hub\n3,linalool,6549.0,compound,food\n"
EDGES = "id_1,id_2,score,edge_type\n"
PANEL = "food,sweet,acid,salt,fat,bitter\n"


def save(folder, name, content=""):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    data = content.encode() if isinstance(content, str) else content
    path.write_bytes(gzip.compress(data) if name.endswith(".gz") and isinstance(content, str) else data)
    return (path,)


def table(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def test_find_prefers_original_edges_and_ignores_samples_and_judgements(tmp_path):
    others = ("edges_191120.csv.gz", "judgements/food_tastes.csv", "judgements/nutrients.csv", "samples/recipes.jsonl")
    for name in (*REQUIRED, *others):
        save(tmp_path, name)
    found = inputs.find(tmp_path)
    assert list(found) == ["wine_reviews", "food_reviews", "nodes", "edges", "panel"]
    assert found["edges"] == (tmp_path / "edges_191120.csv.gz",)


def test_find_says_what_is_missing_and_knows_schurings_files_by_their_headings(tmp_path):
    for name in REQUIRED[1:]:
        save(tmp_path, name)
    save(tmp_path, "samples/wines.csv", SCHURING)
    with pytest.raises(BadInput, match=r"winemag-data-130k-v2\.csv.*winegraph data download"):
        inputs.find(tmp_path)
    save(tmp_path, "wines/notes.csv", "a,b\n1,2\n")
    paths = save(tmp_path, "wines/a.csv", SCHURING) + save(tmp_path, "wines/b.csv", SCHURING.encode("utf-16"))
    assert inputs.find(tmp_path)["wine_reviews"] == paths
    assert inputs.read_wine_reviews(paths).rows() == [
        ("Cassis.", "Merlot", "US", "California", "Oakville", "Napa", "", "", "Oak 2016", "Red", 1200.0),
        ("Flint.", "Sauvignon Blanc", "France", "Loire Valley", "Sancerre", "", "", "", "Silex 2017", "White", 40.0),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, encoding, separator):
    rows = [["My wines"], [], [name.upper() for name in WINES[0]], WINES[1], [""] * 7, WINES[2]]
    text = table(rows, separator).replace("12.5", "12,5" if separator == ";" else "12.5")
    assert inputs.read_wine_reviews(save(tmp_path, "w.csv", text.encode(encoding))).rows() == [
        (WINES[1][1], "Albariño", "Spain", "Galicia", "Rías Baixas", "", "", "", "", "", 12.5),
        ("Plums.\nLong.", "Merlot", "US", "California", "Oakville", "Napa", "", "", "", "", None),
    ]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.integers(0, 10**9), min_size=1, max_size=4), st.sampled_from([",.", ".,", " ,", "'."]))
def test_prices_in_any_spelling(tmp_path_factory, cents, marks):
    prices = [f"{cent / 100:,.2f}".translate(str.maketrans(",.", marks)) for cent in cents]
    rows = [WINES[0], *(["US", f"Wine {n}", price, "", "", "", ""] for n, price in enumerate(prices))]
    read = inputs.read_wine_reviews(save(tmp_path_factory.mktemp("prices"), "w.csv", table(rows)))
    assert read["price"].to_list() == [cent / 100 for cent in cents]


def test_padding_and_a_terminals_colours_are_no_part_of_a_cell(tmp_path):
    nodes = inputs.read_nodes(save(tmp_path, "n.csv", NODES.replace("linalool", "\x1b[32mlinalool\x1b[0m\0")))
    assert nodes["name"][1] == "linalool"


def test_rows_left_out_are_counted(tmp_path, caplog):
    caplog.set_level(logging.INFO, "winegraph")
    rows = [*WINES, WINES[1], WINES[2], ["US", "", "9", "", "", "", "Syrah"], [*WINES[2], "extra"]]
    assert inputs.read_wine_reviews(save(tmp_path, "w.csv", table(rows))).height == 2
    for count in ("2 rows with a duplicate description", "1 row with no description", "1 row with more cells"):
        assert count in caplog.text


def test_food_reviews_in_both_layouts(tmp_path):
    text = "Café <a href=x>beans</a><br />&amp; milk <3, < 5 g"
    as_csv = save(tmp_path, "Reviews.csv", table([["Id", "Text"], [1, text], [2, text]]))
    as_snap = save(tmp_path, "finefoods.txt", f"review/summary: Hi\nstray\nreview/text: {text}\n\n".encode("latin-1"))
    for paths in (as_csv, as_snap):
        assert inputs.read_food_reviews(paths).rows() == [("Café beans & milk <3, < 5 g",)]


def test_recipes(tmp_path, caplog):
    lines = '{"title": "Toast", "ingredients": ["bread"], "directions": ["Slice.", "Grill."]}\n\n[1]\n{"title": 3}\n'
    assert inputs.read_recipes(save(tmp_path, "r.jsonl.gz", lines)).rows() == [
        ("Toast", ["bread"], "Slice. Grill.", [])
    ]
    assert "2 rows" in caplog.text
    with pytest.raises(BadInput, match="truncated: line 5"):
        inputs.read_recipes(save(tmp_path, "r.jsonl", lines + '{"title": "Te'))


def test_edges_point_at_rows_of_the_nodes(tmp_path):
    nodes = inputs.read_nodes(save(tmp_path, "n.csv", NODES))
    assert nodes.rows() == [(7, "nan", "ingredient", True, None), (3, "linalool", "compound", False, 6549)]
    edges = save(tmp_path, "e.csv", EDGES + "7,3,,ingr-fcomp\n3,7,0.25,ingr-ingr\n")
    assert inputs.read_edges(edges, nodes).rows() == [(0, 1, 1.0, "ingr-fcomp"), (1, 0, 0.25, "ingr-ingr")]
    with pytest.raises(BadInput, match="line 4: there is no node 99"):
        inputs.read_edges(save(tmp_path, "e.csv", EDGES + "7,3,,ingr-fcomp\n\n7,99,,ingr-ingr\n"), nodes)


def test_both_lists_of_wines_compounds_are_joined(tmp_path):
    flavordb = save(tmp_path, "a.csv", "entity,node_id\nRed Wine,3\nGrape,\n")
    ahn = save(tmp_path, "b.csv", "ingredient,node_id\nred_wine,3\nport_wine,4\n")
    assert inputs.read_wine_compounds(flavordb + ahn).rows() == [("red wine", 3), ("port wine", 4)]


@pytest.mark.parametrize(
    ("read", "name", "content", "cause"),
    [
        (inputs.read_nodes, "n.csv", "", "empty"),
        (inputs.read_nodes, "n.csv", NODES.replace("node_type", "sort"), "no column named node_type"),
        (inputs.read_nodes, "n.csv", NODES.splitlines()[0], "no rows"),
        (inputs.read_nodes, "n.csv", NODES[:-15], "truncated: line 3"),
        (inputs.read_nodes, "n.csv", NODES + '4,"cut', "truncated"),
        (inputs.read_nodes, "n.csv.gz", gzip.compress(NODES.encode(), mtime=0)[:-12], "truncated"),
        (inputs.read_nodes, "n.csv.gz", b"<html>", "cannot be read"),
        (inputs.read_nodes, "n.csv", bytes(range(256)), "not text"),
        (inputs.read_nodes, "n.csv", NODES + "7,fig,,ingredient,hub\n", "node 7 is listed twice"),
        (inputs.read_nodes, "n.csv", NODES + "x,fig,,ingredient,hub\n", "line 4: node_id 'x'"),
        (inputs.read_food_reviews, "finefoods.txt", "<html>", "review/text"),
        (inputs.read_fingerprints, "f.csv", "node_id,bits\n3,0101\n", "node 3 has a fingerprint of 4 bits"),
        (inputs.read_fingerprints, "f.csv", "node_id,bits\n3," + "2" * 881, "not all 0 and 1"),
        (inputs.read_panel, "p.csv", PANEL + "Fig,56,0,0,0,0\n", "sweet is 56"),
        (inputs.read_panel, "p.csv", PANEL + "Fig,very,0,0,0,0\n", "'very' is not a number"),
        (inputs.read_wine_reviews, "w.csv", table(WINES).replace("12.5", '"1,200"'), "thousands or decimals"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_bad_files_are_named_with_the_cause(tmp_path, read, name, content, cause):
    with pytest.raises(BadInput, match=f"{name}.*{cause}"):
        read(save(tmp_path, name, content))


def test_every_table_in_the_bottles_folder_is_a_catalogue(tmp_path):
    (tmp_path / "Bottles").mkdir()
    save(tmp_path, "Bottles/Mine.csv", "Producer;Name;Kind;Vintage;Alcohol\nOrsk;Dawn;Rose;2021;12,5 %\n;Dusk;;N.V.;\n")
    save(tmp_path, "bottles.csv", 'wine,sugar\n"Pell, Rioja",2\n')
    bottles = inputs.read_bottles(inputs.find(tmp_path, required=())["bottles"])
    assert bottles.select("catalogue", "wine", "kind", "vintage", "alcohol", "sugar").rows() == [
        ("mine", "Orsk, Dawn", "rosé", 2021, 12.5, None),
        ("mine", "Dusk", "", None, None, None),
        ("bottles", "Pell, Rioja", "", None, None, 2.0),
    ]
    assert inputs.read_bottles([]).schema == bottles.schema


def test_the_tiny_data_is_whole_and_the_same_every_time(tmp_path, caplog):
    found, again = (inputs.find(tiny_data.write(tmp_path / name)) for name in "ab")
    assert set(found) == {*inputs.FILES, *inputs.COLLECTIONS} - {"pairings"}
    assert all(found[name][0].read_bytes() == again[name][0].read_bytes() for name in found)
    nodes = inputs.read_nodes(found.pop("nodes"))
    edges = inputs.read_edges(found.pop("edges"), nodes)
    assert set(edges["kind"]) == {"ingr-ingr", "ingr-fcomp", "ingr-dcomp"}
    assert {*edges["source"], *edges["target"]} == set(range(nodes.height))
    assert inputs.read_markets(found.pop("markets"))["market"].n_unique() == 4
    sizes = {name: getattr(inputs, f"read_{name.removeprefix('hub_')}")(found[name]).height for name in found}
    assert (sizes["wine_reviews"], sizes["recipes"], sizes["fingerprints"]) == (900, 250, 25)
    assert not caplog.records


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the training data")
def test_the_real_data():
    found = inputs.find(SHARED)
    assert set(found) == {*inputs.FILES, *inputs.COLLECTIONS}
    nodes = inputs.read_nodes(found["nodes"])
    assert (nodes.height, nodes["hub"].sum()) == (8298, 416)
    assert inputs.read_edges(found["edges"], nodes).height == 123_313
    assert inputs.read_categories(found["hub_categories"]).height == 160
    assert inputs.read_categories(found["categories"]).height == 616
    assert inputs.read_nutrients(found["nutrients"]).row(0)[:3] == ("Butter, salted", 15.87, 717)
