import json
import sys

import pytest
import recipe_scrapers

from winegraph import BadInput
from winegraph.documents import Source

LINES = ["1 kg venison", "2 leeks"]
RECORD = {"@type": "Recipe", "name": "Supper", "recipeIngredient": LINES, "recipeInstructions": "Grill it. Serve."}
JSON = json.dumps(RECORD)
OTHER = json.dumps(RECORD | {"recipeIngredient": ["1 kg cod", "2 lemons"]})
CANONICAL = '<link rel="canonical" href="https://cook.invalid/supper">'


def script(code):
    return f'<script type="application/ld+json">{code}</script>'


def microdata(ingredients):
    return f"""<body itemscope itemtype="https://schema.org/WebPage"><div itemscope itemtype="http://schema.org/Recipe">
        <p itemprop="author" itemscope><b itemprop="name">Ida Salmon</b></p><meta itemprop="name" content="Supper">
        {ingredients}<ol itemprop="recipeInstructions"><li>Grill it.<li>Serve.</ol></div>"""


PAGES = {
    "plain": script(JSON),
    "graph": script(json.dumps({"@graph": [{"@type": "Product", "ingredients": "cod"}, RECORD]})),
    "main entity": script(json.dumps([{"@type": "WebPage", "mainEntity": RECORD | {"@type": ["Recipe", "Article"]}}])),
    "wrapped": f"<SCRIPT TYPE=application/ld+json>//<![CDATA[\n{JSON};\n//]]></SCRIPT>",
    "after broken ones": script("{oops") + script('{"a":' * 9999) + script('{"@type": "Recipe"}') + script(JSON),
    "first of two": f"<!-- {script(OTHER)} --><script>{OTHER}</script>{script(JSON)}{script(OTHER)}",
    "broken line": script(json.dumps(RECORD | {"recipeIngredient": ["1 kg\n venison", "2 leeks"]})),
    "microdata": microdata('<p itemprop="recipeIngredient"><b>1</b> kg\nvenison<p itemprop="recipeIngredient">2 leeks'),
    "one property": microdata('<p itemprop="ingredients">1 kg\nvenison<br>2 leeks</p>'),
}


@pytest.fixture
def no_site_readers(monkeypatch):
    for module in ("recipe_scrapers", "bs4", "lxml"):
        monkeypatch.setitem(sys.modules, module, None)


@pytest.fixture
def site_of_hare(monkeypatch):
    class Reader:
        def __init__(self, **_):
            self.title, self.ingredients, self.instructions = lambda: "Supper", lambda: ["1 kg hare"], str

    monkeypatch.setitem(recipe_scrapers.SCRAPERS, "cook.invalid", Reader)


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_a_schema_org_page_needs_no_extra(model, no_site_readers, page):
    assert model.recipe(f"<html>{page}</html>") == model.recipe(RECORD)


@pytest.mark.parametrize("page", [CANONICAL, microdata("<div>" * 1000)], ids=["no data", "too deep"])
@pytest.mark.parametrize("platform", ["linux", "emscripten"])
def test_another_page_is_refused_with_what_can_be_done(model, no_site_readers, monkeypatch, page, platform):
    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(BadInput, match="Paste the recipe's text") as refusal:
        model.recipe(f"<html>{page}</html>")
    assert ("pip install" in str(refusal.value)) == (platform == "linux")


def test_a_saved_page_goes_to_its_sites_reader_only_without_schema_org(model, site_of_hare):
    assert model.recipe(f"<html>{CANONICAL}</html>") == model.recipe({"name": "Supper", "ingredients": ["1 kg hare"]})
    assert model.recipe(f"<html>{CANONICAL}{script(JSON)}</html>") == model.recipe(RECORD)


def test_a_fetched_page_goes_to_its_sites_reader_first(model, site_of_hare):
    page = f"<html>{script(JSON)}</html>".encode()
    assert "venison" not in model.recipe(Source("https://cook.invalid/supper", page)).ingredients
    assert model.recipe(Source("https://other.invalid/supper", page)) == model.recipe(RECORD)
