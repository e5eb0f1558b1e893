"""Wine lists and menus that come as JSON, YAML or XML."""

import json
import random
from contextlib import suppress

import pytest

from winegraph import BadInput
from winegraph.answers.cellar import CellarAnswer
from winegraph.documents import Source, formats
from winegraph.web.answering import json_text

CHABLIS = ("Arlenne Chablis", "white", 9, 36)
SANCERRE = ("Perrault Sancerre", "red", None, 58)

LISTS = {
    "flat.json": """[{"wineName": "Arlenne Chablis", "color": "white", "glassPrice": 9, "bottlePrice": 36.0, "id": 7},
        {"wineName": "Perrault Sancerre", "color": "red", "glassPrice": null, "bottlePrice": 58, "isOrganic": true},
        {"wineName": "Aldanno Barolo", "color": "red", "bottlePrice": 90, "isAvailable": false}]""",
    "sections.json": """{"name": "The Red Lion", "country": "Spain", "sections": [
        {"title": "White", "note": "Chilled", "subsections": [{"title": "Burgundy", "items": [
            {"name": "Arlenne Chablis", "price": {"glass": 9, "bottle": 36}, "tags": [{"name": "vegan"}]}]}]},
        {"title": "Red", "items": [{"name": "Perrault Sancerre", "price": {"amount": 58, "currency": "EUR"}},
            {"name": "Aldanno Barolo", "price": 90, "sold_out": true}]},
        {"title": "Cocktails", "items": [{"name": "Bellini", "price": 12}]}]}""",
    "keys.json": """{"restaurant": {"name": "Chez Merlot", "phone": "1"}, "vini_bianchi": [{"nome": "Arlenne Chablis",
        "prezzi": [{"formato": "calice", "prezzo": "9,00"}, {"formato": "bottiglia", "prezzo": "36,00"}]}],
        "vini_rossi": {"Loira": [{"nome": {"it": "Perrault Sancerre", "en": "Perrault Sancerre"}, "prezzo": 58}]}}""",
    "references.json": """{"categories": [{"id": 1, "name": "Whites"}, {"id": 2, "name": "Reds"}], "products": [
        {"id": 1, "categoryId": 1, "title": "Arlenne Chablis",
         "variants": [{"name": "175ml", "priceCents": 900}, {"name": "Bottle", "priceCents": 3600}]},
        {"id": 2, "categoryId": 2, "title": "Perrault Sancerre", "price_in_cents": 5800}]}""",
    "languages.json": """{"fr": {"blancs": [{"nom": "Arlenne Chablis", "prix": "9 / 36"}]},
        "en": {"whites": [{"name": "Arlenne Chablis", "price": "9 / 36"}],
               "reds": [{"name": "Perrault Sancerre", "price": 58}]}}""",
    "by_id.json": """{"wines": {"w1": {"name": "Chablis", "producer": {"name": "Arlenne", "country": "France"},
        "prices": {"125ml": 9, "750ml": 36}},
        "wine-two": {"name": "Perrault Sancerre", "type": "red", "price": 58}}}""",
    "by_name.json": '{"White": {"Arlenne Chablis": {"glass": 9, "bottle": 36}}, "Red": {"Perrault Sancerre": 58}}',
    "texts.json": '{"whites": ["Arlenne Chablis 9 / 36"], "reds": ["Perrault Sancerre 58"]}',
    "lines.jsonl": """{"name": "Arlenne Chablis", "price": "9/36"}
        {"name": "Perrault", "style": "Sancerre", "colour": "red", "price": 58}""",
    "wrapped.json": """{"data": [{"id": 1, "attributes": {"name": "Arlenne Chablis", "glass": 9, "price": 36}},
        {"price": 58, "wine": {"name": "Perrault Sancerre", "type": "red"}}]}""",
    "makers.yml": """
usual: &usual {farbe: Rotwein}
weingüter:
  - name: Arlenne
    weine:
      - {name: Chablis, preis: {glas: 9, flasche: 36}}
  - name: Perrault
    weine:
      - {<<: *usual, name: Sancerre, preis: 58}
      - {name: Pouilly-Fumé, preis: 40, ausverkauft: ja}
""",
    "unnamed": "- name: Arlenne Chablis\n  price: 9/36\n- name: Perrault Sancerre\n  type: red\n  price: 58\n",
    "list.xml": """<?xml version="1.0" encoding="UTF-8"?><list xmlns="urn:x"><!-- ours -->
        <section name="White"><wine><name xml:lang="en">Arlenne Chablis</name>
          <price size="glass">9</price><price size="bottle">36</price></wine></section>
        <section name="Red"><wine price="58">Perrault Sancerre</wine></section></list>""",
    "wrappers.xml": """<carte><vins><vin><nom>Arlenne Chablis</nom><formats><format><taille>12 cl</taille><prix>9</prix>
        </format><format><taille>75 cl</taille><prix>36</prix></format></formats></vin>
        <vin couleur="rouge"><nom>Perrault Sancerre</nom><prix currency="EUR">58</prix></vin></vins></carte>""",
}
MENUS = {
    "menu.json": """{"menu": [{"category": {"it": "Secondi", "en": "Mains"}, "dishes": [
        {"name_it": "Agnello arrosto", "name_en": "Roast lamb", "price": 24, "allergens": ["milk"],
         "extras": [{"name": "Chips", "price": 4}], "ingredients": [{"name": "lamb"}, {"name": "rosemary"}]},
        {"name_it": "Ostriche", "name_en": "Oysters", "sizes": [{"name": "Six", "price": 18}]},
        {"name_en": "Beef stew", "price": 20, "available": false}]}]}""",
    "schema.json": """{"@type": "Restaurant", "name": "Fish Bar", "hasMenu": {"hasMenuSection": [{"name": "Mains",
        "hasMenuItem": [{"@type": "MenuItem", "name": "Roast lamb", "offers": {"price": "24", "priceCurrency": "GBP"}},
        {"@type": "MenuItem", "name": "Oysters", "description": "With shallots"}]}]}}""",
    "menu.yaml": "mains:\n- translations: {fr: {name: Agneau}, en: {name: Roast lamb}}\n  price: 24\n- name: Oysters\n",
    "plain.yaml": "mains:\n  - Roast lamb\n  - Oysters\n",
}


@pytest.fixture
def here(monkeypatch):
    """Reads in this process, which is quicker."""
    monkeypatch.setattr(formats, "_read_isolated", lambda read, source: read(source))


def file(name, text):
    return Source(name, text.encode())


@pytest.mark.parametrize("name", LISTS)
def test_a_list_is_the_same_in_any_shape(model, here, name):
    lots = model.cellar(file(name, LISTS[name])).bottles
    assert [(lot.label, lot.wine.colour, lot.glass_price, lot.price) for lot in lots] == [CHABLIS, SANCERRE]


@pytest.mark.parametrize("name", MENUS)
def test_a_menu_is_the_same_in_any_shape(model, here, name):
    courses = model.courses(file(name, MENUS[name]))
    assert [course.name.split(" / ")[-1] for course in courses] == ["Roast lamb", "Oysters"]
    assert all(course.food and course.section.lower() == "mains" for course in courses)


def test_sizes_and_vintages_are_lots(model, here):
    wines = [
        {"name": "Aldanno Barolo", "vintages": [{"year": 2016, "price": 90}, {"year": 2010, "price": 140}]},
        {"name": "Arlenne Chablis", "sizes": [{"ml": 375, "price": 20}, {"ml": 1500, "price": 75}]},
    ]
    lots = model.cellar(file("list.json", json.dumps(wines))).bottles
    assert [(lot.label, lot.size, lot.price) for lot in lots] == [
        ("2016 Aldanno Barolo", 750, 90),
        ("2010 Aldanno Barolo", 750, 140),
        ("Arlenne Chablis", 375, 20),
        ("Arlenne Chablis", 1500, 75),
    ]


def test_cellartracker_xml(model):
    row = "<row><iWine>1</iWine><Quantity>{}</Quantity><Vintage>2016</Vintage><Wine>{}</Wine></row>"
    rows = row.format(0, "Aldanno Barolo") + row.format(3, "Arlenne Chablis")
    cellar = model.cellar(file("export", f'<?xml version="1.0"?><cellartracker><list>{rows}</list></cellartracker>'))
    assert [(lot.label, lot.quantity) for lot in cellar.bottles] == [("2016 Arlenne Chablis", 3)]
    assert [(each.row, each.reason) for each in cellar.skipped] == [(1, "none in stock")]


def test_a_key_can_be_named(model, here):
    source = file("list.json", '[{"n": "Aldanno Barolo", "p": 90}, {"n": "Arlenne Chablis", "p": 36}]')
    with pytest.raises(BadInput, match="say which key holds it"):
        model.cellar(source)
    assert [lot.price for lot in model.cellar(source, {"name": "n", "price": "p"}).bottles] == [90, 36]


def own_json(cellar):
    return json_text(CellarAnswer.of(cellar))


OWN = """Wine,Type,Grape,Region,Qty,Size,Price,Glass,Drink by,Bin,Notes
Perrault Sancerre 2020,red,,,3,750ml,£30,£8,2031,A2,smoky and tannic
Old Gate,white,Chenin Blanc,Stellenbosch,2,375ml,£12.50,,,,
Quillon Mercurey,white,,,1,1.5l,,,,,
Aldanno Barolo,red,,,0,,£90,,,,
"""


def test_the_cellar_that_is_printed_as_json_reads_back(model, here):
    first = model.cellar(file("cellar", OWN))
    again = model.cellar(file("cellar", own_json(first)))
    assert len(first.bottles) == 3
    for part in ("summary", "bottles", "skipped"):
        before, after = (json.loads(own_json(each))[part] for each in (first, again))
        for lot in [*before, *after] if part == "bottles" else []:
            lot["wine"] = [lot["wine"][key] for key in ("id", "colour", "taste", "aromas", "vintage")]
        for row in [*before, *after] if part != "summary" else []:
            del row["origin"]  # It tells of the file itself.
        assert after == before


def test_what_expands_or_names_a_file_is_refused(model, tmp_path):
    (own := tmp_path / "own.txt").write_text("Aldanno Barolo")
    aliases = "a0: &a0 [Barolo]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    entity = f'<!DOCTYPE list [<!ENTITY x SYSTEM "{own.as_uri()}">]><list><wine><name>&x;</name></wine></list>'
    for name, text, cause in [
        ("list.yml", aliases, "expands"),
        ("list.xml", entity, "entities"),
        ("list.json", "[" * 100_000, "nested"),
        ("list.json", '[{"name": "Barolo"},\n{"na', "line 2"),
    ]:
        with pytest.raises(BadInput, match=cause):
            model.cellar(file(name, text))


def test_a_yaml_tag_runs_nothing(model, here, tmp_path):
    text = f"- name: Aldanno Barolo\n  bin: !!python/object/apply:os.mkdir [{tmp_path / 'made'}]\n"
    assert len(model.cellar(file("list.yml", text)).bottles) == 1
    assert not (tmp_path / "made").exists()


def scrambled(value, chance):
    """With some of its parts swapped for others."""
    if chance.random() < 0.06:
        return chance.choice([None, True, "", [], {}, -1, 1e308, "\ud800", [[value]], {"en": value}, {"items": value}])
    if isinstance(value, dict):
        keys = ["price", "name", "sizes", "en", "wine", "id", "", "translations"]
        return {
            chance.choice(keys) if chance.random() < 0.05 else key: scrambled(each, chance)
            for key, each in value.items()
        }
    return [scrambled(each, chance) for each in value] if isinstance(value, list) else value


def test_a_damaged_file_is_read_or_refused(model, here):
    chance, read = random.Random(0), 0
    samples = {**LISTS, **MENUS, "own.json": own_json(model.cellar(file("cellar", OWN)))}
    for name, text in list(samples.items()) * 12:
        if name.endswith(".json"):
            text = json.dumps(scrambled(json.loads(text), chance))
        else:
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(["", *"<>&*:-[{\n\0"]) + text[at + chance.randrange(4) :]
        with suppress(BadInput):
            read += bool(model.courses(file(name, text)) if name in MENUS else model.cellar(file(name, text)))
    assert read > len(samples)


def test_a_file_with_both_dishes_and_wines(model, here):
    text = """
Mains: [{name: Roast lamb, price: 24}, {name: Red mullet, price: 22}]
Wines: {Chardonnay: [{name: Old Gate, price: 30}], Dessert: [{name: Sauternes, price: 40}]}
"""
    cellar = model.cellar(file("both.yml", text))
    assert [(lot.label, lot.wine.colour) for lot in cellar.bottles] == [("Old Gate", "white"), ("Sauternes", "white")]
    assert [each.reason for each in cellar.skipped] == ["not a wine: food"] * 2


def test_a_record_with_no_name_is_reported(model, here):
    cellar = model.cellar(file("list.json", '[{"name": "\\u001b[1mBarolo\\u0000", "price": 90}, {"price": 30}]'))
    assert ([lot.label for lot in cellar.bottles], [each.row for each in cellar.skipped]) == (["Barolo"], [2])
