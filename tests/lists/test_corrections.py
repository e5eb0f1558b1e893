"""Telling the model what wine a row of a list is, and what several columns hold."""

import pytest

from winegraph import BadInput, NotUnderstood
from winegraph.documents import Source

TABLE = Source(
    "mine.csv",
    b"Wine,Price,Quantity,Bin\nChablis 2021,28,2,A\nGordon Gin 2019,12,3,B\nSancerre,20,0,A\nBarolo,70,1,C\n",
)
LINES = Source("list.txt", "Gordon Gin 2019  £12\nChablis 2021  £28\nRED WINES\nBarolo 2016  £70\n".encode())


def by_label(cellar):
    return {lot.label: lot for lot in cellar.bottles}


@pytest.mark.parametrize("source", [TABLE, LINES])
def test_a_skipped_row_becomes_the_wine_with_its_vintage_and_price(model, source):
    assert "Gordon Gin 2019" not in by_label(model.cellar(source))
    lot = by_label(model.cellar(source, corrections={"gordon  GIN 2019": "Morgon"}))["Gordon Gin 2019"]
    assert (lot.wine.grape, lot.wine.vintage, lot.price) == ("Gamay", 2019, 12)


def test_a_supposed_heading_becomes_a_wine_and_a_note_says_what_is_missing(model):
    cellar = model.cellar(LINES, corrections={"RED WINES": "Merlot"})
    assert by_label(cellar)["RED WINES"].wine.grape == "Merlot"
    assert "no price or count" in cellar.notes[-1]


def test_a_row_can_be_left_out_and_one_that_ran_out_stays_out(model):
    cellar = model.cellar(TABLE, corrections={"Barolo": "", "Sancerre": "Chablis"})
    assert list(by_label(cellar)) == ["Chablis 2021"]
    assert [row.reason for row in cellar.skipped][1:] == ["none in stock", "left out by a correction"]
    assert cellar.summary == "From mine.csv: 1 row read, 3 skipped."


def test_a_bad_correction_is_refused(model):
    with pytest.raises(NotUnderstood, match="'zzqk'"):
        model.cellar(TABLE, corrections={"Chablis 2021": "zzqk"})
    with pytest.raises(BadInput, match="both as text"):
        model.cellar(TABLE, corrections={"Barolo": 3})


def test_columns_show_some_values_and_several_may_share_a_role(model):
    cellar = model.cellar(TABLE, {"ignore": ["Price", "Bin"]})
    assert [column.role for column in cellar.columns] == ["name", "", "quantity", ""]
    assert cellar.columns[3].values == ("A", "B", "C")
