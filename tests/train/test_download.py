"""Downloading, against a server on loopback that holds small stand-ins for the originals."""

import base64
import errno
import gzip
import hashlib
import io
import json
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import polars.selectors as cs
import pytest
import tiny_originals
from faults import exit_status, kills, needs_posix
from rich.progress import Progress

from winegraph.errors import BadInput
from winegraph.train import inputs
from winegraph.train.download import download, fetch
from winegraph.train.download.sources import SOURCES

BITS = "101" + "0" * 877 + "1"
FINGERPRINT = base64.b64encode((881).to_bytes(4) + int(BITS + "0" * 7, 2).to_bytes(111)).decode()


def archive(documents):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as members:
        for name, document in documents.items():
            members.writestr(f"repository-abc/{name}", json.dumps(document))
    return buffer.getvalue()


def entity(number, name, cid, words):
    molecule = {"pubchem_id": cid, "common_name": "an ester", "flavor_profile": words}
    return {"entity_id": number, "entity_alias_readable": name, "molecules": [molecule]}


ORIGINALS = {
    "winemag-data-130k-v2.csv": b"country,description,province,region_1,variety\nItaly,Tar.,Piedmont,Barolo,Nebbiolo\n",
    "finefoods.txt.gz": gzip.compress(b"review/score: 5.0\nreview/text: Cr\xe8me<br />caramel\n\n"),
    "nodes_191120.csv": b"node_id,name,id,node_type,is_hub\n0,pear,,ingredient,hub\n"
    b"1,a,11.0,compound,food\n2,b,22.0,compound,food\n3,c,33.0,compound,drug\n",
    "edges_191120.csv": b"id_1,id_2,score,edge_type\n0,1,,ingr-fcomp\n",
    "node_classification_hub.csv": b"Bakery/Dessert/Snack,Beverage Alcoholic,Cereal/Crop/Bean,Dairy,Fruit,"
    b"Meat/Animal Product,Plant/Vegetable,Seafood\n,,,,pear,,,\n",
    "ingredient_categories.csv": b"ingredient,category\npear,Fruit\n",
    "20170202 Sensory database v004.csv": b"Product_description_EN,m_sweet,m_sour,m_bitter,m_salt,m_fat\n"
    b"Quince,10,50,4,2,1\nQuince,20,60,4,2,1\n,,,,,\nUnrated,,,,,\n",
    "FOOD_DES.txt": b"~001~^~0900~^~Pur\xe9e, plum~^~PUREE~\r\n~002~^~0900~^~Sloe~^~SLOE~\r\n\x1a",
    "NUT_DATA.txt": b"~001~^~255~^80.5^1\r\n~001~^~269~^12^1\r\n~001~^~301~^9^1\r\n~002~^~401~^7^1\r\n",
    "ingredients.full.json.gz": gzip.compress(
        b'{"en:sloe": {"name": {"en": "Sloe", "fr": "Prunelle"}, "synonyms": {"fr": ["Pelosse"]}},'
        b' "fr:truc": {"name": {"fr": "Truc"}}}'
    ),
    "categories.full.json.gz": gzip.compress(b'{"en:figs": {"name": {"en": "Figs"}}}'),
    "recipes.zip": archive(
        {
            "index/p/pears.json": {"title": "Pears", "ingredients": ["2 pears"], "directions": ["Peel.", "Poach."]},
            "index/../../../escape.json": {"title": "Figs", "ingredients": ["a fig"]},
            "package.json": {"title": "Not a recipe", "ingredients": ["code"]},
        }
    ),
    "FlavorDB-JSON.zip": archive(
        {
            "data/flavordb/39.json": entity(39, "Red Wine", 11, "fruity@green apple"),
            "data/flavordb/7.json": entity(7, "Bread", 22, "yeast"),
        }
    ),
    "worldcuisines-final_data.csv": b'Name,Fine-grained categories,Text Description\nZorba,"[""fish soup""]",Fennel.\n',
    "fmlama-Dishes.csv": b"url,name,lang,hasParts,materia\nQ1,Zimt,de,Apfel,Mehl\n",
    "indian_food_101-indian_food.csv": b"name,ingredients,course\nZalwa,carrot,dessert\n",
    **tiny_originals.BOTTLES,
}


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        name = self.server.names.get(self.path, "pubchem")
        fault = self.server.faults[name].pop(0) if self.server.faults.get(name) else None
        if isinstance(fault, int):
            return self.send_error(fault)
        if fault == "silence":
            return self.server.finished.wait(5)
        if name == "pubchem":
            cids = self.path.split("/")[5].split(",")
            rows = "".join(f'{cid},"{FINGERPRINT if cid != "33" else ""}"\n' for cid in cids)
            body = f'"CID","Fingerprint2D"\n{rows}'.encode()
        else:
            body = ORIGINALS[name]
        body = fault if isinstance(fault, bytes) else body
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return self.wfile.write(body[:-5] if fault == "cut" else body)

    def log_message(self, *_):
        pass


def stand_in(original):
    if not original.blob:
        return original
    data = ORIGINALS[original.file.split("/")[-1]]
    return replace(original, blob=hashlib.sha1(b"blob %d\0%s" % (len(data), data)).hexdigest())


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.asked, server.faults, server.names, server.waits = [], {}, {}, []
        server.finished = threading.Event()
        server.address = f"http://127.0.0.1:{server.server_port}"
        for name, source in list(SOURCES.items()):
            for original in source.originals:
                file = original.file.split("/")[-1]
                server.names[urlsplit(original.address).path] = file
            monkeypatch.setitem(SOURCES, name, replace(source, originals=tuple(map(stand_in, source.originals))))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(fetch, "sleep", server.waits.append)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.finished.set()
        server.shutdown()


def files(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_everything_is_fetched_and_converted(server, tmp_path):
    progress = Progress(disable=True)
    download(tmp_path / "data", mirror=server.address, progress=progress)
    found = inputs.find(tmp_path / "data")
    assert set(found) == {*inputs.FILES, *inputs.COLLECTIONS}
    assert [server.names[path] for path in server.asked[:4]] == list(ORIGINALS)[:4]
    assert [task.finished for task in progress.tasks] == [True] * len(SOURCES)
    assert not list(tmp_path.rglob("escape.json"))
    assert inputs.read_food_reviews(found["food_reviews"]).rows() == [("Crème caramel",)]
    assert inputs.read_recipes(found["recipes"]).rows() == [
        ("Figs", ["a fig"], "", []),
        ("Pears", ["2 pears"], "Peel. Poach.", []),
    ]
    assert inputs.read_nutrients(found["nutrients"]).select("description", "water", "sugar", "vitamin_c").rows() == [
        ("Purée, plum", 80.5, 12.0, None),
        ("Sloe", None, None, 7.0),
    ]
    assert inputs.read_panel(found["panel"]).rows() == [("Quince", 0.15, 0.55, 0.02, 0.01, 0.04)]
    assert inputs.read_fingerprints(found["fingerprints"]).rows() == [(1, BITS), (2, BITS)]
    words = inputs.read_flavour_words(found["flavour_words"])
    assert words.rows() == [(1, ["fruity", "green apple"]), (2, ["yeast"]), (3, [])]
    assert inputs.read_wine_compounds(found["wine_compounds"]).rows() == [("red wine", 1)]
    assert inputs.read_food_names(found["food_names"]).rows() == [
        ("en", "Sloe", "Sloe"),
        ("fr", "Prunelle", "Sloe"),
        ("fr", "Pelosse", "Sloe"),
        ("en", "Figs", "Figs"),
    ]
    assert inputs.read_dish_lists(found["dish_lists"]).rows() == [
        ("en", "Zorba", "", "Fennel.", "fish soup", "", ""),
        ("de", "Zimt", "Apfel, Mehl", "", "", "", "Q1"),
        ("en", "Zalwa", "carrot", "", "", "dessert", ""),
    ]

    server.asked.clear()
    download(tmp_path / "data", mirror=server.address)
    assert server.asked == []


def test_pubchem_is_asked_in_batches_and_more_slowly_when_busy(server, tmp_path, monkeypatch):
    monkeypatch.setattr(fetch, "BATCH", 2)
    server.faults["pubchem"] = [503, 504]
    download(tmp_path, only=["fingerprints"], mirror=server.address)
    assert [path.split("/")[5] for path in server.asked[1:]] == ["11,22", "11,22", "11,22", "33"]
    assert server.waits == [0.25, 1, 2, 0.25]
    assert inputs.read_fingerprints([tmp_path / "flavorgraph/compound_fingerprints.csv"]).height == 2


@pytest.mark.parametrize(
    ("name", "file", "faults", "cause"),
    [
        ("edges", "edges_191120.csv", [404], "status 404"),
        ("edges", "edges_191120.csv", [503] * 6, "status 503"),
        ("edges", "edges_191120.csv", ["cut"], "broke off"),
        ("edges", "edges_191120.csv", [b"id_1,id_2,score,edge_type\n"], "blob hash"),
        ("food_reviews", "finefoods.txt.gz", [ORIGINALS["finefoods.txt.gz"][:-9]], "truncated"),
        ("recipes", "recipes.zip", [b"<html>Sign in</html>"], "damaged"),
        ("nutrients", "NUT_DATA.txt", [b"~001~^~255~^80.5^1\r\n"], "truncated"),
        ("bottles/vivino", "vivino-wine_catalog.csv", [b"winery,wine\nA,B\n"], "not the published file"),
        ("panel", "20170202 Sensory database v004.csv", [b"<html>Sign in</html>"], "no column"),
    ],
)
def test_a_failure_leaves_nothing_and_stops_nothing_else(server, tmp_path, name, file, faults, cause):
    server.faults[file] = list(faults)
    with pytest.raises(BadInput, match=cause) as error:
        download(tmp_path, only=[name, "categories"], mirror=server.address)
    assert f"as {tmp_path / SOURCES[name].originals[-1].file}" in str(error.value)
    assert files(tmp_path) == ["flavorgraph/ingredient_categories.csv"]
    download(tmp_path, only=[name], mirror=server.address)
    assert SOURCES[name].file in files(tmp_path)


def test_shops_pairings_come_to_the_one_layout(server, tmp_path):
    download(tmp_path, only=["pairings"], mirror=server.address)
    assert inputs.read_pairings(inputs.find(tmp_path, required=())["pairings"]).drop("language").rows() == [
        ("en_alko", "seafood,lean fish", "Skarn, Orsk, Riesling, Mosel, Germany, White wine"),
        ("pt_wine_com_br", "Ostras, paella", "Skarn, Itália-Puglia, Rosé"),
    ]


def test_each_catalogue_of_bottles_comes_to_the_one_layout(server, tmp_path):
    download(tmp_path, only=["bottles"], mirror=server.address)
    paths = inputs.find(tmp_path, required=())["bottles"]
    rows = inputs.read_bottles(paths).select("catalogue", "wine", "kind", cs.numeric()).iter_rows(named=True)
    assert [[cell for cell in row.values() if cell is not None] for row in rows] == [
        ["alko_2019", "Skarn, Orsk, Riesling, Mosel, Germany, White wine", "white", 11.5, 3, 6.7],
        ["alko_2025", "Skarn 2022, Orsk, Syrah, Chile, punaviinit", "red", 2022, 13.5, 0, 5.2, 12],
        ["bc_liquor", "ASTI - ORSK, Piedmont, Italy, Sparkling Wine", "sparkling", 7, 8],
        ["decanter", "Orsk, Brut Rosé", "sparkling", 12.5],
        ["decanter", "Orsk, Mendoza 2019", "red", 2019, 14],
        ["systembolaget", "Skarn, Orsk, Merlot, Syrah, Chile, Rött vin", "red", 2019, 13.5, 9, 8, 6],
        ["systembolaget_2026", "Skarn, Orsk, Merlot, Chile", "", 2024, 99],
        ["vinissimus", "Skarn, Orsk, Viura, Malvasía, Rioja, White", "white", 2021, 12.5],
        ["vivino", "Orsk, Tawny N.V., Porto, Portugal, Fortified", "sweet or fortified"],
        ["wine_com_br", "Skarn, Itália-Puglia, Rosé", "rosé", 2018, 13, 4],
        ["wine_com_br", "Skarn, Merlot, Pomerol, França, Tinto", "red", 14.5, 25],
    ]
    credit = inputs.credit_for("bottles", [*paths, tmp_path / "mine.csv"]).credit.split("; ")
    assert [each for each in credit if "whoever" in each] == ["mine.csv, from whoever trained the model"]


def test_the_wines_of_each_price_list_come_to_the_one_layout(server, tmp_path):
    download(tmp_path, only=["markets", "bottles/alko_2025"], mirror=server.address)
    found = inputs.find(tmp_path, required=())
    assert inputs.read_markets(found["markets"], found["bottles"]).select("market", "wine", "price").rows() == [
        ("BE", "Orsk Merlot", 5.99),
        ("BE", "Orsk Merlot Rouge 75cl", 6.99),
        ("CA", "Skarn 2012", 17.35),
        ("DE", "Orsk Rotwein trocken 0,75l", 3.49),
        ("ES", "ORSK Vino tinto botella 75 cl.", 3.69),
        ("GB", "Orsk Rioja", 9.99),
        ("GB", "Orsk Malbec 75Cl", 8.25),
        ("IT", "Orsk, Soave DOC 75 cl", 6),
        ("US", "Orsk Merlot", 12.99),
        ("FI", "Skarn 2022, Orsk, Syrah, Chile, punaviinit", 12),
    ]
    assert "whoever" not in inputs.credit_for("markets", found["markets"]).credit


def test_windows_and_vintage_charts_come_to_their_layouts(server, tmp_path):
    download(tmp_path, only=["windows", "vintages"], mirror=server.address)
    assert inputs.read_windows([tmp_path / "ageing/windows.csv"]).select("wine", "vintage", "begin", "end").rows() == [
        ("Orsk Barolo", 2010, 2020, 2035),
        ("2015 Orsk Margaux", 2015, 2023, 2050),
    ]
    charts = inputs.read_vintages([tmp_path / "ageing/vintages.csv"])
    assert charts.select("region", "year", "score").rows() == [("Chile, Reds", 2018, each) for each in (91, 95, 90.5)]


def test_a_silent_server_is_given_up_on(server, tmp_path, monkeypatch):
    monkeypatch.setattr(fetch, "TIMEOUT", 0.05)
    server.faults["edges_191120.csv"] = ["silence"]
    with pytest.raises(BadInput, match="did not answer"):
        download(tmp_path, only=["edges"], mirror=server.address)


def test_one_message_names_every_failure(server, tmp_path):
    server.faults = {"nodes_191120.csv": [500], "recipes.zip": [404]}
    with pytest.raises(BadInput, match=r"(?s)nodes: .*500.*recipes: .*404.*fingerprints: It needs the nodes"):
        download(tmp_path, mirror=server.address)


def test_files_placed_by_hand_are_used(server, tmp_path):
    (tmp_path / "originals").mkdir()
    (tmp_path / "originals/recipes.zip").write_bytes(ORIGINALS["recipes.zip"])
    (tmp_path / "Reviews.csv").write_text("Id,Text\n1,Good tea\n")
    download(tmp_path, only=["recipes", "food_reviews"], mirror=server.address)
    assert server.asked == []
    assert inputs.read_recipes([tmp_path / "recipes.jsonl.gz"]).height == 2


def test_a_wrong_file_is_replaced_only_by_force_and_a_killed_run_is_cleared(server, tmp_path):
    (reviews := tmp_path / "winemag-data-130k-v2.csv").write_text("my notes")
    for name in (".partial-thesis/draft.txt",):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text("half")
    with pytest.raises(BadInput, match=r"winemag-data-130k-v2\.csv.*force the save"):
        download(tmp_path, mirror=server.address)
    assert server.asked == [] and reviews.read_text() == "my notes"
    download(tmp_path, only=["wine_reviews"], mirror=server.address, force=True)
    assert files(tmp_path) == [".partial-thesis/draft.txt", reviews.name]
    assert reviews.read_bytes() == ORIGINALS[reviews.name]


def test_finished_batches_outlive_a_failed_run(server, tmp_path, monkeypatch):
    monkeypatch.setattr(fetch, "BATCH", 2)
    server.faults["pubchem"] = [None, *[504] * 6]
    with pytest.raises(BadInput, match="status 504") as error:
        download(tmp_path, only=["fingerprints"], mirror=server.address)
    assert "/cid/" not in str(error.value) and "pubchem_fingerprints.csv" in str(error.value)
    server.asked.clear()
    download(tmp_path, only=["fingerprints"], mirror=server.address)
    assert [path.split("/")[5] for path in server.asked] == ["33"]
    assert inputs.read_fingerprints([tmp_path / "flavorgraph/compound_fingerprints.csv"]).height == 2
    assert not list(tmp_path.glob(".*"))


def test_a_full_disk_leaves_nothing(server, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(BadInput, match="No space left"):
        download(tmp_path, only=["edges", "recipes"], mirror=server.address)
    assert files(tmp_path) == []


def test_bad_arguments_are_refused_before_any_request(server, tmp_path):
    with pytest.raises(BadInput, match=r"no input named cheese\. Choose from wine_reviews"):
        download(tmp_path, only=["cheese"], mirror=server.address)
    with pytest.raises(BadInput, match="must start with http"):
        download(tmp_path, mirror=server.address.removeprefix("http://"))
    (tmp_path / "file").touch()
    with pytest.raises(BadInput, match="cannot be used as a folder"):
        download(tmp_path / "file", mirror=server.address)
    assert server.asked == []


@needs_posix
def test_a_killed_or_starved_download_finishes_when_it_is_run_again(server, tmp_path):
    folder, names = tmp_path / "data", ["food_reviews", "nutrients"]
    download(tmp_path / "clean", only=names, mirror=server.address)
    whole = {name: (tmp_path / "clean" / name).read_bytes() for name in files(tmp_path / "clean")}
    command = ("data", "download", folder, "--mirror", server.address, *(f"--only={name}" for name in names))
    assert exit_status(*command, folder=folder, room=20) == 1
    assert files(folder) == []
    for _ in kills(*command, folder=folder, step=3):
        assert all((folder / name).read_bytes() == whole[name] for name in files(folder) if ".writing-" not in name)
    assert {name: (folder / name).read_bytes() for name in files(folder)} == whole
