import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st

from winegraph import BadInput, WineGraphError
from winegraph.cli import fetch

LAMB = {
    "@context": "https://schema.org",
    "@type": "Recipe",
    "name": "Aunt Ida's supper",
    "recipeIngredient": ["1½ lb lamb shoulder", "2 (14 ounce) cans tomatoes", "3 cloves garlic", "1 tsp xyzzy"],
    "recipeInstructions": "Fry the garlic, add the rest and braise for two hours.",
}
PAGE = f'<html><script type="application/ld+json">{json.dumps(LAMB)}</script></html>'


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response({"/moved": 302, "/to-file": 302, "/missing": 404}.get(self.path, 200))
        self.send_header("Location", "/lamb" if self.path == "/moved" else "file:///recipe.html")
        self.end_headers()
        for _ in range(20 if self.path == "/slow" else 0):
            self.wfile.write(b" ")
            time.sleep(0.05)
        self.wfile.write(b" " * (fetch.MAX_BYTES + 1) if self.path == "/huge" else PAGE.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.handle_error = lambda *_: None  # The client hangs up on purpose.
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_page_and_its_pasted_text_read_alike(model):
    pasted = "\n".join([LAMB["name"], "Ingredients:", *LAMB["recipeIngredient"], "Method", LAMB["recipeInstructions"]])
    food = model.recipe(PAGE)
    assert food == model.recipe(pasted)
    assert food.ingredients == ("lamb shank", "tomato", "garlic") and food.unknown == ("1 tsp xyzzy",)
    assert list(food.methods) == ["braised"]


def test_quantities_count(model):
    pinch, cup = (
        model.recipe(f"3 eggs\n2 cups flour\n1 cup milk\n{amount} sugar").taste.sweet
        for amount in ("a pinch of", "1 cup")
    )
    assert pinch < 0.25 and cup > 0.6
    small, large = (model.recipe(f"{n * 500}g cod\n{n} chillies").taste for n in (1, 6))
    assert small == large


def test_the_title_and_the_method_count(model):
    body = "\n1 lb chicken\n1 onion\n"
    assert model.recipe(f"Curry{body}").taste.piquant > model.recipe(f"Supper{body}").taste.piquant + 0.2
    assert (
        model.recipe(f"Supper{body}Deep-fry it all until golden.").taste.fat
        > model.recipe(f"Supper{body}Poach it all in water.").taste.fat + 0.2
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Gratin\n500 g de courgettes\n2 gousses d'ail\n20 cl de crème\nCoupez les légumes puis enfournez.", "English"),
        ("Борщ\n500 г свёклы\n2 моркови\n1 луковица", "English"),
        ("<html><p>No recipe here</p></html>", "no schema.org recipe"),
        ("1 egg\n" * 400, "at most 300"),
    ],
)
def test_what_cannot_be_read_gets_its_cause(model, text, cause):
    with pytest.raises(BadInput, match=cause):
        model.recipe(text)


pieces = st.sampled_from(
    [
        "1",
        "0",
        "1/0",
        "½",
        "2 x",
        "(",
        "9" * 9,
        "cup",
        "g",
        "a",
        "sugar",
        "water",
        "beef",
        "pie",
        "\n",
        "Method",
        ".",
        ",",
    ]
)


@given(st.lists(pieces, max_size=14).map(" ".join))
def test_any_text_is_a_recipe_or_is_refused(model, text):
    try:
        food = model.recipe(text)
    except WineGraphError:
        return
    assert all(0 <= level <= 1 for level in food.taste.array()) and model.pair(food)


def test_the_command_line_fetches_an_address(run, site):
    assert json.loads(run("pair", "--recipe", f"{site}/moved", "--json"))["pairings"][0]["wine"]["colour"] == "red"


@pytest.mark.parametrize(
    ("path", "cause"), [("/missing", "404"), ("/huge", "larger than"), ("/to-file", "cannot be fetched")]
)
def test_a_failed_fetch_gets_its_cause(run, site, path, cause):
    assert cause in run("pair", "--recipe", site + path, fails=True)


def test_a_page_that_drips_is_given_up(site, monkeypatch):
    monkeypatch.setattr(fetch, "SECONDS", 0.3)
    with pytest.raises(BadInput, match="did not answer"):
        fetch.fetch(f"{site}/slow")
