"""Tonight, guests' limits, flights, the staff's card and gaps, on the command line and over HTTP."""

import base64
import csv
import hashlib
import io
import re

import httpx
import pytest
from conftest import ROOT, nearly, serving

from winegraph import BadInput
from winegraph.web import create_app

LIST = ROOT / "examples/wine-list.csv"
UPLOAD = {"name": LIST.name, "data": base64.b64encode(LIST.read_bytes()).decode()}
DISHES = ["oysters", "roast lamb", "lemon tart"]
WINES = [
    {"label": "Chablis", "price": "£30", "glass_price": "£8"},
    {"label": "<b>Rioja</b>", "price": "£25", "glass_price": "£6.50"},
    {"label": "Barolo", "price": "£90"},
]


@pytest.fixture(scope="module")
def api(server):
    with httpx.Client(base_url=f"{server}/api", trust_env=False, timeout=60) as client:
        yield client


def rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("address", "question", "command", "shown"),
    [
        ("tonight", {"occasion": "special"}, ["tonight", "--occasion=special"], "With it: "),
        ("flight", {"dishes": DISHES, "guests": 2}, ["flight", *DISHES, "--guests=2"], "Pour 2 glasses"),
        ("flight", {"dishes": DISHES, "budget": 60}, ["menu", *DISHES, "--by-the-glass", "--budget=60"], "Per head: £"),
        (
            "menu",
            {"dishes": DISHES, "guests": 6, "limits": ["2: no red"]},
            ["menu", *DISHES, "--guests=6", "--guest=2: no red"],
            "For 2 guests (no red): ",
        ),
        ("table", {"dishes": DISHES, "budget": 70}, ["table", *DISHES, "--budget=70"], "Instead: "),
        ("card", {"dishes": ["ribeye"], "house": ["Barolo"]}, ["card", "ribeye", "--house=Barolo"], "Splurge"),
        ("gaps", {"dishes": ["chocolate cake"], "only": ["dry"]}, ["gaps", "chocolate cake", "--only=dry"], "at best"),
        ("gaps", {}, ["gaps"], "common dishes"),
    ],
)
def test_the_api_and_the_command_line_give_one_answer(api, run, address, question, command, shown):
    file = ROOT / "examples/cellar.csv" if address == "tonight" else LIST
    upload = {"name": file.name, "data": base64.b64encode(file.read_bytes()).decode()}
    answer = api.post(address, json=question | {"cellar": upload}).json()
    printed = run(*command, "--from", file, "--json")
    assert answer == nearly(printed)
    assert shown in run(*command, "--from", file)


@pytest.mark.parametrize("address", ["pair", "cellar", "tonight", "menu", "table", "flight", "card", "gaps"])
def test_wines_are_labels_and_never_files(api, address, tmp_path):
    asked = {"pair": {"dish": "lamb"}, "cellar": {}, "tonight": {}}.get(address, {"dishes": ["lamb"]})
    wines = [wine | {"quantity": 6} for wine in WINES]
    assert "From your list: 3 rows read" in api.post(address, json=asked | {"wines": wines}).text
    (file := tmp_path / "1.csv").write_text("Wine,Price,Glass\nQuorvex Barolo,40,9\n")
    assert "Quorvex" not in api.post(address, json=asked | {"wines": [str(file)]}).text
    for wrong in ({"wines": []}, {"wines": [{"name": "Barolo"}]}, {"wines": WINES, "cellar": UPLOAD}):
        assert api.post(address, json=asked | wrong).status_code == 422


def test_own_glasses_add_up_in_the_answer_the_table_and_the_card(api):
    asked = {"dishes": ["roast lamb", "steak"], "wines": WINES[:2], "guests": 6, "limits": ["2: no red"]}
    answer, table = api.post("menu", json=asked).json(), rows(api.post("menu.csv", json=asked))
    assert [(each["amount"], each["total"]) for each in answer["bottles"]] == [
        ("3 bottles", "£75"),
        ("2 bottles", "£60"),
    ]
    assert (answer["total"], answer["total_a_head"]) == ("£135", "£22.50")
    assert [(row["guests"], row["bottles"], float(row["cost"])) for row in table] == [
        ("", "3", 75),
        ("2 guests (no red)", "2", 60),
        ("", "0", 0),
        ("2 guests (no red)", "0", 0),
    ]
    page = api.post("menu.html", json=asked).text
    assert page.count("For 2 guests (no red)") == 2 and "2 × Chablis" in page and "£135" in page


def test_a_flight_is_counted_in_glasses(api):
    asked = {"dishes": DISHES[:2], "wines": WINES, "guests": 3, "by_the_glass": True}
    table, page = rows(api.post("menu.csv", json=asked)), api.post("menu.html", json=asked).text
    assert [(row["bottles"], row["glasses"], float(row["cost"])) for row in table] == [("", "3", 24), ("", "3", 19.5)]
    assert "3 glasses of Chablis" in page and "£14.50" in page


@pytest.mark.parametrize("address", ["menu.html", "card.html"])
def test_a_card_keeps_text_as_text_and_its_style_under_the_pages_policy(api, address):
    page = api.post(address, json={"dishes": ["lamb"], "wines": WINES})
    assert "&lt;b&gt;Rioja" in page.text and "<b>" not in page.text
    style = re.search(r"(?s)<style>(.*)</style>", page.text)[1]
    assert base64.b64encode(hashlib.sha256(style.encode()).digest()).decode() in page.headers["content-security-policy"]


def test_the_staffs_card_is_saved_but_never_over_its_menu(run, tmp_path):
    (menu := tmp_path / "menu.csv").write_text("Section,Dish\nMains,Ribeye\nSides,Chips\n")
    run("card", menu, "--from", LIST, "--csv", menu, "--force", fails=True)
    run("card", menu, "--from", LIST, "--csv", tmp_path / "staff.csv", "--html", tmp_path / "staff.html")
    table = csv.DictReader(io.StringIO((tmp_path / "staff.csv").read_text("utf-8-sig")))
    assert [row["role"] for row in table] == ["glass", "modest", "splurge", ""]
    assert "Chips" in (tmp_path / "staff.html").read_text("utf-8")


def test_only_a_named_site_may_call_the_api(server, model):
    def allowed(address, site):
        asking = {
            "Origin": site,
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "content-type",
        }
        before = httpx.options(f"{address}/api/pair", headers=asking, trust_env=False)
        answer = httpx.get(f"{address}/api/model", headers={"Origin": site}, trust_env=False)
        return {each.headers.get("access-control-allow-origin") for each in (before, answer)}

    assert allowed(server, "https://example.org") == {None}
    with serving("--allow-origin", "https://Example.org:443/") as address:
        assert allowed(address, "https://example.org") == {"https://example.org"}
        assert allowed(address, "https://example.org.example") == allowed(address, "null") == {None}
    for wrong in ("*", "null", "example.org", "https://*.example.org", "https://example.org/app"):
        with pytest.raises(BadInput, match="one site"):
            create_app(model, origins=[wrong])
