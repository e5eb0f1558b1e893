"""The app as a person meets it: offline, interrupted, updated, and asked what the server is asked."""

import base64
import gzip
import json
import os
import shutil

import httpx
import pytest
from browsing import give_list, press
from conftest import APP_CACHE, ROOT, free_port, missing
from documents.test_documents import FAR_CELL
from hosting import ask, hosted, in_module, until
from playwright.sync_api import expect, sync_playwright
from questions import close, varied_questions

import winegraph
from winegraph.app.build import site_of
from winegraph.app.bundles import File

OFFLINE = "site.offline.state === 'ready'"


@pytest.fixture
def opened(tmp_path):
    """Starts the browser, always with the same storage, after ending the one before."""
    if not (chromium := shutil.which("chromium")):
        missing("There is no Chromium on the PATH.")
    with sync_playwright() as playwright:
        contexts = []

        def opened(address):
            for context in contexts:
                context.close()
            contexts[:] = [
                playwright.chromium.launch_persistent_context(tmp_path / "profile", executable_path=chromium)
            ]
            page = contexts[0].new_page()
            page.goto(address)
            return page

        yield opened


def files_of(site):
    table = json.loads((site / "service-worker.js").read_text().splitlines()[2].partition(" = ")[2][:-1])
    for path, file in table.items():
        packed = b"".join((site / "pieces" / name).read_bytes() for name, _ in file["pieces"])
        yield File(path, file["group"], gzip.decompress(packed))


def test_a_cut_download_resumes_and_then_all_answers_are_the_servers_with_no_host(site, opened, server):
    served, port = [], free_port()
    with hosted(site, port, served, refuses=lambda path: sum("pieces" in each for each in served) >= 12) as address:
        until(opened(address), "site.engine === 'failed'")
    with hosted(site, port, served):
        until(opened(address), OFFLINE)
    pieces = [path for path in served if "pieces" in path]
    assert len(pieces) - len(set(pieces)) <= 4  # Only those that were under way.

    page = opened(address)
    questions = varied_questions()
    assert len(questions) > 300
    for method, path, question in questions:
        sent = {"params" if method == "GET" else "json": question}
        native = httpx.request(method, f"{server}/api/{path}", trust_env=False, timeout=60, **sent)
        status, text = ask(page, method, path, question)
        assert status == native.status_code, (path, text)
        if "." in path:
            assert text == native.content.decode("utf-8-sig")
        else:
            assert close(json.loads(text), native.json()), (path, str(question)[:200])


def test_an_update_is_whole_or_nothing_and_keeps_what_is_kept(site, opened, tmp_path):
    host = shutil.copytree(site, tmp_path / "host")
    files = [
        file._replace(data=file.data + b"/* new */") if file.path.endswith(".css") else file
        for file in files_of(site)
        if file.path != "index.html"
    ]
    update = site_of(files)
    withheld = [path for path in update if path.startswith("pieces") and not (site / path).exists()][-1:]
    look = """async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        while (registration.installing) await new Promise((resolve) => setTimeout(resolve, 50));
    }"""
    version = "document.querySelector('script').src"
    with hosted(host, refuses=lambda path: path.endswith(tuple(withheld))) as address:
        page = opened(address)
        give_list(page)
        until(page, OFFLINE)
        old = page.evaluate(version)
        shutil.rmtree(host)
        for path, data in update.items():
            (host / path).parent.mkdir(parents=True, exist_ok=True)
            (host / path).write_bytes(data)
        page.evaluate(look)
        page.reload()
        page.evaluate(look)
        assert page.evaluate(version) == old and not in_module(page, "pocket/site.js", "({ site }) => site.update")
        withheld.clear()
        page.evaluate(look)
        until(page, "site.update")
        assert page.evaluate(version) == old
    with page.expect_navigation():
        press(page, "Restart")
    assert page.evaluate(version) != old
    expect(page.get_by_label("Choose from").locator(":checked")).to_have_text("From mine.csv")
    assert ask(page, "POST", "menu", {"dishes": ["cod", "lamb"], "bottles": 1})[0] == 200


def test_a_question_that_is_stopped_or_takes_too_much_ends_only_the_worker(site, opened):
    rows = "".join(f"Estate {n} Barolo {1990 + n % 30},{n}\n" for n in range(40_000))
    long = {"name": "long.csv", "data": base64.b64encode(f"Wine,Price\n{rows}".encode()).decode()}
    post = "({ post }, file, ms) => post('cellar', file, AbortSignal.timeout(ms)).catch((problem) => problem.message)"
    with hosted(site) as address:
        page = opened(address)
        elsewhere = []
        page.context.on("request", lambda sent: sent.url.startswith(address) or elsewhere.append(sent.url))
        give_list(page)
        assert in_module(page, "api.js", post, long, 300) == "That was stopped."
        until(page, "site.engine === 'starting'")
        far = {"name": "far.xlsx", "data": base64.b64encode(FAR_CELL).decode()}
        assert "stray cell" in in_module(page, "api.js", post, far, 100_000)
        assert ask(page, "POST", "pair", {"dish": "cod"})[0] == 200
        expect(page.get_by_label("Choose from").locator(":checked")).to_have_text("From mine.csv")
    assert not elsewhere


def test_it_is_built_with_your_own_model_and_spares_your_files(site, run, opened, tmp_path, monkeypatch):
    folder = ROOT / "tests/models/format-2"
    monkeypatch.setenv("WINEGRAPH_CACHE", APP_CACHE)
    (tmp_path / "site/pieces").mkdir(parents=True)
    (tmp_path / "site/pieces/mine.txt").write_text("mine")
    run("app", "--out", tmp_path / "site", "--model", folder)
    assert (tmp_path / "site/pieces/mine.txt").exists()
    with hosted(tmp_path / "site") as address:
        about = json.loads(ask(opened(address), "GET", "model", {})[1])
    assert about["wines"] == len(winegraph.load(folder).wines)


def test_the_build_refuses_by_the_cause(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)
    assert "needs Node" in run("app", "--out", tmp_path, fails=True)
    (tmp_path / "index.html").write_text("My own page")
    assert "Not replacing" in run("app", "--out", tmp_path, fails=True)
