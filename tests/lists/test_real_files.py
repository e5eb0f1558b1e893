"""People's own files, each given to every reader: the right one reads it, and the others read or refuse it."""

import csv
from functools import cache

import pytest
from conftest import SHARED

from winegraph import WineGraphError
from winegraph.documents import read_sheets
from winegraph.lists import files

SAMPLES, JUDGEMENTS = SHARED / "data/samples", SHARED / "data/judgements"
FILES = sorted([*SAMPLES.glob("*"), *JUDGEMENTS.glob("documents/*")])
REFUSED = {"recipe_seriouseats.html": "a bare dough"}

pytestmark = pytest.mark.skipif(not SHARED.exists(), reason="The real samples are not beside this checkout.")


def reader_for(path):
    if path.parent == SAMPLES:
        return {"recipe": "recipe", "menu": "courses"}.get(path.name.partition("_")[0], "cellar")
    rows = csv.DictReader((JUDGEMENTS / "documents.csv").read_text(encoding="utf-8").splitlines())
    return next({"wines": "cellar", "menu": "courses"}[row["kind"]] for row in rows if row["file"] == path.name)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_real_file_is_read_as_what_it_is_and_crashes_no_reader(model, monkeypatch, path):
    if path.suffix in (".jpg", ".pdf"):  # They are slow, and their lines are the same for every reader.
        once = cache(lambda source: read_sheets(source, len, files.PrintedPrices()))
        monkeypatch.setattr(files, "read_sheets", lambda source, *_: once(source))
    for reader, entries in {"cellar": "bottles", "courses": None, "recipe": "ingredients"}.items():
        try:
            read = getattr(model, reader)(path)
        except WineGraphError as error:
            assert reader != reader_for(path) or (path.name in REFUSED and REFUSED[path.name] in str(error)), error
        else:
            assert reader != reader_for(path) or (getattr(read, entries) if entries else read)


def test_cellartrackers_page_gives_its_stock(model):
    cellar = model.cellar(SAMPLES / "cellartracker_html_saved_as.csv")
    assert len(cellar.bottles) + len(cellar.skipped) == 40
    assert [lot.quantity for lot in cellar.bottles[:3]] == [3, 3, 2]
    assert [each.reason for each in cellar.skipped].count("not yet delivered") == 4
    assert {lot.price for lot in cellar.bottles} == {None}
