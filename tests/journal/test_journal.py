"""Drinking, adding and undoing, and what every answer then sees."""

import asyncio
import base64
import csv
import io
import json
from datetime import timedelta

import httpx
import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st
from mcp import Client

from winegraph import BadInput, NotUnderstood, SeveralLots, clock
from winegraph.documents import Source
from winegraph.mcp import create_server

CELLAR = """Wine,Vintage,Quantity,Size,Location,Price
Vietti Barolo,2010,3,,A1,£60
Vietti Barolo,2010,1,magnum,B1,£130
Muga Rioja Reserva,2018,2,,A2,£22
Muga Rioja Reserva,2019,2,,A2,£22
William Fèvre Chablis,2021,1,,A3,£24
William Fèvre Chablis,2021,4,,Fridge,£24
Château Margaux,2005,1,,A4,£600
Margaux,2005,6,,A4,£30
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "cellar.csv").write_text(CELLAR, "utf-8")
    return tmp_path / "cellar.csv"


def counts(cellar, word):
    return [lot.quantity for lot in cellar.bottles if word in lot.label]


def export(**wines):
    rows = "".join(f"{label.replace('_', ' ')},{count}\n" for label, count in wines.items() if count)
    return Source("cellar.csv", f"Wine,Quantity\nSoave 2023,1\n{rows}".encode())


def test_every_answer_sees_what_was_drunk_and_the_file_is_never_changed(model, file):
    journal = model.journal(file)
    assert journal.drink("Rioja 2018", 2, dish="lamb").left == 0
    journal.add("Lapierre Morgon 2022", 6, price=25, location="C1")

    cellar = model.cellar(file)
    labels = [pairing.lots[0].label for pairing in model.pair("roast lamb", 20, cellar=cellar)]
    assert "2018 Muga Rioja Reserva" not in labels and "Lapierre Morgon 2022" in labels
    added = cellar.bottles[-1]
    assert (added.quantity, added.price, added.currency, added.location) == (6, 25, "£", "C1")
    assert file.read_text("utf-8") == CELLAR

    journal.undo(journal.events[0].id)
    assert counts(model.cellar(file), "Rioja") == [2, 2]
    assert journal.undo().left == 0
    with pytest.raises(BadInput, match="nothing to undo"):
        journal.undo()


@pytest.mark.parametrize("label", ["Rioja", "Barolo", "Chablis 2021", "Margaux 2005"])
def test_a_label_that_could_mean_two_lots_asks_and_each_choice_means_one(model, file, label):
    journal = model.journal(file, events=[])
    with pytest.raises(SeveralLots) as asked:
        journal.drink(label)
    assert len(asked.value.nearest) == 2 and not journal.events
    for choice in asked.value.nearest:
        before = {lot.called: lot.quantity for lot in journal.cellar.bottles}
        journal.drink(choice)
        after = dict.fromkeys(before, 0) | {lot.called: lot.quantity for lot in journal.cellar.bottles}
        assert after == before | {choice: before[choice] - 1}


@pytest.mark.parametrize(
    ("label", "word", "left"),
    [("barolo magnum", "Barolo", [3]), ("fevre fridge", "Chablis", [1, 3]), ("MUGA '19", "Rioja", [2, 1])],
)
def test_a_size_a_place_or_a_short_year_tells_lots_apart(model, file, label, word, left):
    journal = model.journal(file, events=[])
    journal.drink(label)
    assert counts(journal.cellar, word) == left


@pytest.mark.parametrize(
    ("record", "error", "said"),
    [
        (lambda journal: journal.drink("Barollo"), NotUnderstood, "Vietti Barolo"),
        (lambda journal: journal.drink("Rioja 2018", 3), BadInput, "You have 2 bottles"),
        (lambda journal: journal.drink("Rioja 2018", rating=9), BadInput, "1 to 5"),
        (lambda journal: journal.drink("Rioja 2018", date="3/4/26"), BadInput, "not a date"),
        (lambda journal: journal.drink("Rioja 2018", date="2999-01-01"), BadInput, "future"),
        (lambda journal: journal.add("washing powder"), NotUnderstood, "not known as a wine"),
        (lambda journal: journal.add("Barolo", size="huge"), BadInput, "size"),
    ],
)
def test_what_is_refused_is_not_recorded(model, file, record, error, said):
    with pytest.raises(error, match=said):
        record(model.journal(file))
    assert model.journal(file).events == []


@given(st.integers(0, 6), st.lists(st.tuples(st.integers(-3, 4).filter(bool), st.booleans()), max_size=6))
def test_no_bottle_counts_twice_whenever_the_export_catches_up(model, start, steps):
    """Each step drinks or adds bottles, and is perhaps followed by an export that knows all so far."""
    truth, listed, events = start, start, []
    for change, is_exported in steps:
        if truth + change < 0:
            continue
        journal = model.journal(export(Barolo_2010=listed), events=events)
        (journal.add if change > 0 else journal.drink)("Barolo 2010", abs(change))
        truth, events = truth + change, journal.events
        listed = truth if is_exported else listed
        assert sum(counts(model.journal(export(Barolo_2010=listed), events=events).cellar, "Barolo")) == truth


@pytest.mark.parametrize(("now", "left"), [(6, 4), (5, 4), (4, 4), (2, 2), (0, 0), (12, 12)])
def test_a_newer_export_is_reconciled_shown_and_may_be_overruled(model, now, left):
    journal = model.journal(export(Barolo_2010=6), events=[])
    journal.drink("Barolo", 2)
    newer = model.journal(export(Barolo_2010=now, Chablis=1), events=journal.events)
    (assumed,) = newer.cellar.assumed
    assert assumed.count == sum(counts(newer.cellar, "Barolo")) == left
    assert any("assumed" in note for note in newer.cellar.notes)

    newer.count(assumed.label, 3)
    assert (sum(counts(newer.cellar, "Barolo")), newer.cellar.assumed) == (3, ())


def test_a_wine_that_is_bought_again_is_not_drunk_again(model):
    journal = model.journal(export(Champagne=2), events=[])
    journal.drink("Champagne", 2)
    journal = model.journal(export(), events=journal.events)
    journal.drink("Soave", opened=True)
    assert counts(model.journal(export(Champagne=2), events=journal.events).cellar, "Champagne") == [2]


def test_an_added_wine_is_known_in_an_export_that_names_it_differently(model):
    journal = model.journal(export(Muga_Rioja_2019=2), events=[])
    journal.add("Vietti Barolo 2016", 3)
    with pytest.raises(SeveralLots, match="the same wine as 'Muga Rioja 2019, red'"):
        journal.add("Muga Rioja Reserva 2019")
    journal.add("Muga Rioja Reserva 2019", new=True)
    newer = export(Muga_Rioja_2019=2, **{"2016 Vietti Barolo Castiglione": 3})
    cellar = model.journal(newer, events=journal.events).cellar
    assert (counts(cellar, "Barolo"), counts(cellar, "Muga")) == ([3], [2, 1])


def test_a_wine_that_an_export_renames_stays_drunk_but_its_neighbour_is_not(model):
    journal = model.journal(export(Vajra_Barolo_2016=3, Muga_Rioja_2019=1, Muga_Rioja_Reserva_2019=1), events=[])
    journal.drink("Vajra")
    journal.drink("Reserva")
    cellar = model.journal(export(GD_Vajra_Barolo_Albe_2016=3, Muga_Rioja_2019=1), events=journal.events).cellar
    assert (counts(cellar, "Barolo"), counts(cellar, "Muga")) == ([2], [1])


def test_an_added_wine_joins_no_lot_of_another_appellation(model):
    journal = model.journal(export(Dauvissat_Petit_Chablis_2022=2), events=[])
    assert journal.add("Dauvissat Chablis 2022").left == 1
    assert "add it as new" in journal.add("Petit Chablis").message
    assert counts(journal.cellar, "Chablis") == [3, 1]


def test_repeated_rows_with_no_count_are_a_bottle_each(model):
    journal = model.journal(Source("rows.csv", b"Wine,Year\nSoave,2023\nCava,\n" + b"Barolo,2010\n" * 3), events=[])
    journal.drink("Soave")
    assert (counts(journal.cellar, "Barolo"), counts(journal.cellar, "Cava")) == ([1, 1, 1], [None])


@pytest.mark.parametrize("name", ["cellar (2).csv", "cellar-2026-12-31.csv", "cellar_20261231_0915.tsv"])
def test_a_newer_download_shares_the_journal(model, file, name):
    model.journal(file).drink("Rioja 2018")
    for each in (name, "other.csv"):
        file.with_name(each).write_text(CELLAR, "utf-8")
    assert counts(model.cellar(file.with_name(name)), "Rioja") == [1, 2]
    assert counts(model.cellar(file.with_name("other.csv")), "Rioja") == [2, 2]


def test_the_saved_cellar_reads_back_the_same_with_or_without_the_journal(model, file, run):
    journal = model.journal(file)
    journal.drink("Rioja 2018", 2)
    journal.drink("Rioja 2019", opened=True)
    journal.add("=Tempier Bandol rosé 2023", 2, size="magnum", price="£70")

    def lots(path):
        return [
            (lot.wine.name, lot.quantity, lot.size, lot.price, lot.currency, lot.location, lot.opened)
            for lot in model.cellar(path).bottles
        ]

    for name in ("now.csv", "cellar (2).csv"):
        run("cellar", file, "--csv", file.with_name(name))
        assert lots(file.with_name(name)) == lots(file)
    for name in ("cellar.csv", "cellar.journal.csv"):
        assert "being read" in run("cellar", file, "--csv", file.with_name(name), "--force", fails=True)


def test_tonight_puts_an_opened_bottle_first_with_the_last_note(model, file):
    journal = model.journal(file, events=[])
    journal.drink("Rioja 2019", rating=4, note="Needs an hour of air", date="2025-05-01")
    journal.drink("Rioja 2019", opened=True, date=clock.today() - timedelta(1))
    first = model.tonight(journal.cellar, occasion="special").openings[0]
    assert (first.bottle.label, first.code, "yesterday" in first.why) == ("2019 Muga Rioja Reserva", "opened", True)
    assert first.bottle.last_note == "2025-05-01, 4 of 5: Needs an hour of air"

    journal.drink("Rioja 2019")
    assert all(each.code != "opened" for each in model.tonight(journal.cellar).openings)


def test_a_file_may_say_that_a_bottle_is_open(model):
    rows = f"wineName,quantity,openedAt\nBarolo 2004,1,\nSoave 2025,2,{clock.today()}\n"
    journal = model.journal(Source("app.csv", rows.encode()))
    assert model.tonight(journal.cellar).openings[0].bottle.label == "Soave 2025"
    journal.drink("Soave")
    assert [lot.opened for lot in journal.cellar.bottles] == ["", ""]


@pytest.mark.parametrize(
    "text", ["Winery,Wine name,Scan date\nVietti,Barolo,2024-01-02\n", (ROOT / "examples/wine-list.csv").read_text()]
)
def test_scans_and_a_restaurants_list_are_not_held(model, text):
    source = Source("list.csv", text.encode())
    with pytest.raises(BadInput, match="cellar of your own"):
        model.tonight(model.cellar(source))
    with pytest.raises(BadInput, match="cellar of your own"):
        model.journal(source).drink("Barolo")


def test_a_cellar_starts_from_nothing_and_becomes_the_usual_one(run, tmp_path, monkeypatch):
    (tmp_path / "settings.toml").touch()
    monkeypatch.setenv("WINEGRAPH_SETTINGS", str(tmp_path / "settings.toml"))
    run("add", "Lapierre", "Morgon", "2022", "--count", 3)
    assert "You now have 2." in run("drink", "morgon", "--dish", "roast chicken")
    assert "2 left" in run("pair", "sausages")
    run("undo", 2)
    assert "with roast chicken. (undone)" in run("history")
    assert "3 left" in run("tonight")
    assert "No such file" in run("drink", "Morgon", "--from", tmp_path / "celar.csv", fails=True)


def test_an_entry_that_is_made_again_with_a_note_is_shown_and_numbered_once(run, file):
    for command in (["drink", "Rioja 2018"], ["undo"], ["drink", "Rioja 2018", "--note", "Supple"]):
        run(*command, "--from", file)
    assert "(undone)" not in run("history", "--from", file)
    assert "Supple" in run("undo", 1, "--from", file)
    assert run("history", "--from", file).count("(undone)") == 1


def test_the_server_keeps_nothing_and_the_command_line_reads_its_journal(server, file, run):
    asked = {"cellar": {"name": file.name, "data": base64.b64encode(file.read_bytes()).decode()}}
    with httpx.Client(base_url=f"{server}/api", trust_env=False, timeout=60) as api:
        assert len(api.post("drink", json=asked | {"label": "Rioja"}).json()["nearest"]) == 2
        event = api.post("drink", json=asked | {"label": "Rioja 2018", "note": "@home"}).json()["event"]
        assert api.post("history", json=asked).json()["events"] == []
        asked["journal"] = [event]
        table = api.post("history.csv", json=asked).content
        assert next(csv.DictReader(io.StringIO(table.decode("utf-8-sig"))))["note"] == "'@home"
        file.with_name("cellar.journal.csv").write_bytes(table)
        assert json.loads(run("history", "--from", file, "--json")) == api.post("history", json=asked).json()
        assert json.loads(run("cellar", file, "--json")) == api.post("cellar", json=asked).json()
        uploaded = {"journal": {"data": base64.b64encode(table).decode()}}
        assert api.post("history", json=asked | uploaded).json()["journal"] == [event]
        assert api.post("history", json={"journal": [event | {"id": "1"}]}).status_code == 422


def test_an_assistant_sees_what_it_and_others_record(model, file):
    async def talk():
        async with Client(create_server(model, model.journal(file))) as client:
            assert "Which?" in (await client.call_tool("drink_bottle", {"label": "Rioja"})).content[0].text
            await client.call_tool("drink_bottle", {"label": "Rioja 2018", "count": 2})
            model.journal(file).drink("Rioja 2019", 2)
            return (await client.call_tool("pair_dish", {"dish": "lamb", "top": 20})).content[0].text

    answer = asyncio.run(talk())
    assert "Barolo" in answer and "Muga" not in answer
