import asyncio
import base64
import os
import socket
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import httpx
import pytest
from conftest import nearly, serving
from documents.test_documents import FAR_CELL

from winegraph.web.questions import MAX_REQUEST
from winegraph.web.workers import AT_ONCE, MAX_WAITING, Workers

CELLAR = "Wine;Price;Quantity\nChablis 2021;28,50;2\n2016 Barolo;70;1\n=Tawny Port;30;1\nxyzzy;5;1\n"


def upload(text, name="cellar.csv"):
    return {"name": name, "data": base64.b64encode(text.encode()).decode()}


@pytest.fixture(scope="module")
def api(server):
    with httpx.Client(base_url=f"{server}/api", trust_env=False, timeout=60) as client:
        yield client


@pytest.mark.parametrize(
    ("address", "command"),
    [
        ("pair?dish=burrito+%2B+guacamole", ["pair", "burrito + guacamole"]),
        ("pair?dish=cod&method=rules&top=2&only=Italy", ["pair", "cod", "--method=rules", "-n2", "--only=Italy"]),
        (
            "pair?dish=pizza&taste=piquant=0.9&without=tomato",
            ["pair", "pizza", "--taste=piquant=.9", "--without=tomato"],
        ),
        ("pair?dish=oysters&explain=Barolo", ["pair", "oysters", "--explain", "Barolo"]),
        ("pair?dish=cod&max_price=$20&currency=USD", ["pair", "cod", "--max-price=$20", "--currency=USD"]),
        ("dishes?wine=Barolo&vegetarian=true", ["dishes", "Barolo", "--vegetarian"]),
        ("dishes?wine=Rioja&vegan=true&without=bean", ["dishes", "Rioja", "--vegan", "--without", "bean"]),
        ("profile?name=Port", ["profile", "Port"]),
        ("similar?name=Sancerre&other=asparagus", ["similar", "Sancerre", "--with", "asparagus"]),
    ],
)
def test_the_api_answers_as_the_command_line_does(api, run, address, command):
    """A score's last digit depends on how many threads added it up."""
    printed = nearly(run(*command, "--json"))
    assert api.get(address).json() == printed


def test_a_row_is_corrected_by_its_origin_or_in_short_by_its_label(api):
    def first_lot(corrections):
        return api.post("cellar", json=upload(CELLAR) | {"corrections": corrections}).json()["bottles"][0]

    lot = first_lot([{"of": first_lot([])["origin"], "price": "£31", "size": "half bottle"}])
    assert (lot["prices"], lot["corrected"]["number"], lot["origin"]["price"]) == ("£31 for 375 ml", 0, 28.5)
    assert first_lot({"Chablis 2021": "Morgon"})["wine"]["grape"] == "Gamay"


def test_only_a_pdf_or_a_photo_is_drawn(api):
    refusal = api.post("page", json=upload(CELLAR))
    assert (refusal.status_code, "is no photo, and no PDF" in refusal.json()["message"]) == (422, True)


def test_files_are_read_as_the_command_line_reads_them(api, run, tmp_path):
    (file := tmp_path / "cellar.csv").write_text(CELLAR)
    cellar, dishes = upload(CELLAR), ["oysters", "steak", "chocolate cake"]
    for path, question, command in (
        ("cellar", cellar, ["cellar", file]),
        ("pair", {"dish": "steak", "cellar": cellar}, ["pair", "steak", "--from", file]),
        ("menu", {"dishes": dishes, "cellar": cellar, "bottles": 2}, ["menu", *dishes, "--from", file, "--bottles=2"]),
    ):
        assert api.post(path, json=question).json() == nearly(run(*command, "--json"))
    assert ",'=Tawny Port," in api.post("menu.csv", json={"dishes": upload("brownie"), "cellar": cellar}).text


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("coq a", "dish", "coq au vin"),
        ("fish and ch", "dish", "fish and chips"),
        ("duck with cherr", "dish", "duck with cherry"),
        ("gewu", "wine", "Gewürztraminer"),
    ],
)
def test_completion(api, text, kind, expected):
    assert api.get("complete", params={"text": text, "kind": kind}).json()[0] == expected


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("pair", "dish: Field required"),
        ("pair?dish=laptop", "I know no food"),
        ("pair?dish=cod&top=0", "top"),
        ("pair?dish=cod&taste=sweet=7", "from 0 to 1"),
        ("pair?dish=cod&max_price=nan", "nan"),
        ("pair?dish=cod&max_price=20&max_price=90", "more than once"),
        ("pair?dish=cod&colour=red", "colour"),
        ("nothing", "Not Found"),
    ],
)
def test_bad_input_gets_a_message(api, address, cause):
    response = api.get(address)
    assert response.is_client_error and cause in response.json()["message"]


def test_every_request_refuses_an_unknown_argument(api, server):
    for path, methods in api.get(f"{server}/openapi.json").json()["paths"].items():
        for method in methods:
            response = api.request(method, f"{server}{path}?colour=red", json={})
            assert response.status_code == 422 and "colour" in response.json()["message"], path
    for path, question in (("cellar", upload(CELLAR)), ("pair", {"dish": "cod"}), ("menu", {"dishes": ["cod"]})):
        assert "colour" in api.post(path, json=question | {"colour": "red"}).json()["message"]


def test_a_file_that_takes_all_memory_is_refused_and_the_next_is_read(api):
    bomb = {"data": base64.b64encode(FAR_CELL).decode()}
    for path, question in (("cellar", bomb), ("menu", {"dishes": bomb})):
        assert "more memory or time" in api.post(path, json=question).json()["message"]
    assert len(api.post("cellar", json=upload(CELLAR)).json()["bottles"]) == 3


def linger(folder, _model):
    (folder / str(os.getpid())).touch()
    time.sleep(60)


@pytest.mark.skipif(os.name != "posix", reason="It asks whether a process lives by signal 0.")
def test_few_questions_are_worked_on_at_once_and_none_when_their_clients_have_gone(model, tmp_path):
    async def crowd(workers):
        left = asyncio.Event()

        async def receive():
            await left.wait()
            return {"type": "http.disconnect"}

        asked = [
            asyncio.create_task(workers.answer(SimpleNamespace(receive=receive), partial(linger, tmp_path)))
            for _ in range(AT_ONCE + MAX_WAITING + 1)
        ]
        while len(list(tmp_path.iterdir())) < AT_ONCE and not asked[0].done():
            await asyncio.sleep(0.05)
        left.set()
        return await asyncio.gather(*asked, return_exceptions=True)

    with closing(Workers(model)) as workers:
        assert [each.status_code for each in asyncio.run(crowd(workers))] == [408] * (AT_ONCE + MAX_WAITING) + [429]
        started = list(tmp_path.iterdir())
        assert len(started) == AT_ONCE
        for file in started:
            with pytest.raises(ProcessLookupError):
                os.kill(int(file.name), 0)


def test_no_request_gets_a_server_error_or_an_undocumented_answer(server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    options = ["--checks", checks, "--seed=0", "--max-examples=30", "--phases=coverage,fuzzing"]
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server}/openapi.json", *options]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path)
    assert done.returncode == 0 and "passed" in done.stdout, done.stdout


def test_a_path_or_an_address_in_a_request_is_only_text(api, tmp_path):
    (file := tmp_path / "menu.txt").write_text("oysters\nsteak\n")
    assert api.post("cellar", json={"name": str(file), "data": ""}).json()["message"] == f"{file} is empty."
    assert api.post("pair", json={"dish": "cod", "cellar": str(file)}).status_code == 422
    assert api.post("menu", json={"dishes": str(file)}).status_code == 422
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        assert api.post("pair", json={"recipe": f"http://127.0.0.1:{listener.getsockname()[1]}/"}).is_client_error
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_foreign_host_header_is_refused(api):
    assert api.get("model", headers={"host": "rebound.invalid"}).status_code == 400
    assert api.get("model", headers={"host": "localhost:8000"}).status_code == 200


def test_a_large_upload_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", httpx.URL(server).port), timeout=30) as connection:
        connection.sendall(
            b"POST /api/cellar HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % (MAX_REQUEST + 1)
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_large_upload_of_unstated_length_is_refused(api):
    assert (
        api.post("cellar", content=(b" " * 1_000_000 for _ in range(MAX_REQUEST // 1_000_000 + 1))).status_code == 413
    )


def test_the_page_has_a_strict_policy(api, server):
    policy = api.get(server).headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_every_worker_has_the_model_and_the_settings_but_not_the_owners_cellar(tiny, tiny_folder, tmp_path):
    (tmp_path / "cellar.csv").write_text(CELLAR)
    (settings := tmp_path / "settings.toml").write_text('cellar = "cellar.csv"\nban = ["France"]')
    with serving("--model", tiny_folder, "--settings", settings, "--workers", 2) as address:
        pairings = httpx.get(f"{address}/api/pair?dish=steak&top=100", trust_env=False).json()["pairings"]
    assert {each["wine"]["name"] for each in pairings} == {w.name for w in tiny.wines if w.country != "France"}
    assert not any(each["bottle"] for each in pairings)


def test_a_port_in_use_gets_one_message(run, server):
    assert "Try another port or host (--port, --host)" in run("serve", "--port", httpx.URL(server).port, fails=True)


@pytest.mark.parametrize("name", ["top", "bottles", "guests", "budget", "max_price"])
def test_true_is_no_number(api, name):
    refusal = api.post("/menu", json={"dishes": ["cod"], name: True})
    assert refusal.is_client_error and name in refusal.text
    assert api.post("/pair", json={"dish": "cod", "top": True}).is_client_error


@pytest.mark.parametrize(
    "idle", [{"only": ["red"]}, {"min_price": 0}, {"by_the_glass": True}, {"cellar": upload(CELLAR)}]
)
def test_explain_refuses_what_it_would_ignore(api, idle):
    asked = {"dish": "cod", "explain": "Barolo", "leave_out": []}
    assert api.post("/pair", json=asked).is_success
    refusal = api.post("/pair", json=asked | idle)
    assert refusal.is_client_error and next(iter(idle)) in refusal.text


def test_a_recipe_may_be_an_object(api):
    recipe = {"name": "Supper", "recipeIngredient": ["1 kg venison", "2 leeks"]}
    as_object, as_text = (api.post("pair", json={"recipe": each}) for each in (recipe, "Supper\n1 kg venison\n2 leeks"))
    assert as_object.is_success and as_object.json() == as_text.json()
