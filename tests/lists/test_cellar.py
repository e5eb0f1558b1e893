import csv
import io
import json
import zipfile
from datetime import date

import pytest
from conftest import SHARED
from hypothesis import given
from hypothesis import strategies as st

from winegraph import BadInput
from winegraph.documents import Source

ROWS = [
    ["Producer", "Wine", "Vintage", "Colour", "Region", "Qty", "Price"],
    ["Aldanno", "Barolo", "2016", "Red", "Piedmont", "2", "1250.50"],
    ["Brevholt", "Albariño", "2022", "White", "Rías Baixas", "6", "18"],
    ["Cormira", "Cuvée Zoé", "NV", "Rosé", "Champagne", "1", "45.5"],
]
CLEAN = [
    ("2016 Aldanno Barolo", "Nebbiolo", "red", 2, 1250.5),
    ("2022 Brevholt Albariño", "Albariño", "white", 6, 18),
    ("Cormira Cuvée Zoé", "Champagne Blend", "sparkling rosé", 1, 45.5),
]


def delimited(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def workbook(rows, far=""):
    cells = "".join(
        f'<row r="{r}">'
        + "".join(f'<c r="{"ABCDEFG"[c]}{r}" t="inlineStr"><is><t>{cell}</t></is></c>' for c, cell in enumerate(row))
        + "</row>"
        for r, row in enumerate(rows, 1)
    )
    schemas, data = "http://schemas.openxmlformats.org", io.BytesIO()
    relation = f'<Relationships xmlns="{schemas}/package/2006/relationships"><Relationship Id="rId1" Type="{schemas}/officeDocument/2006/relationships/%s" Target="%s"/></Relationships>'  # noqa: E501
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("_rels/.rels", relation % ("officeDocument", "xl/workbook.xml"))
        archive.writestr("xl/_rels/workbook.xml.rels", relation % ("worksheet", "worksheets/sheet1.xml"))
        sheets = '<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets>'
        archive.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="{schemas}/officeDocument/2006/relationships">{sheets}</workbook>'
        )
        archive.writestr("xl/worksheets/sheet1.xml", f"<worksheet><sheetData>{cells}{far}</sheetData></worksheet>")
    return data.getvalue()


@pytest.fixture
def read(model):
    return lambda data, **options: model.cellar(
        Source("list", data.encode() if isinstance(data, str) else data), **options
    )


def seen(cellar):
    return [(each.label, each.wine.grape, each.wine.kind, each.quantity, each.price) for each in cellar.bottles]


def headed(header):
    return delimited([header.split(","), *ROWS[1:]], ";")


@pytest.mark.parametrize(
    "data",
    [
        delimited(ROWS),
        delimited(ROWS).encode("cp1252"),
        delimited(ROWS).encode("utf-8-sig"),
        delimited(ROWS, "\t").encode("utf-16"),
        delimited(ROWS, ";").replace("1250.50", "1.250,50 €").replace("45.5", "45,50 €"),
        delimited(ROWS, "|").replace("1250.50", "$1,250.50"),
        delimited([["My cellar", ""], [], *ROWS[:2], [""] * 7, ROWS[0], *ROWS[2:]]),
        headed("PRODUCTEUR,Nom du vin,Millésime,Couleur,Région,Quantité,Prix (€)"),
        headed("Bodega,Nombre del Vino / Gama,Añada,Tipo,Zona,Existencias,Precio"),
        headed("Cantina,Vino,Annata,Tipologia,Regione,Bottiglie,Prezzo"),
        headed("Weingut,Wein,Jahrgang,Farbe,Anbaugebiet,Anzahl,Preis"),
        "<html><table>" + "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) for row in ROWS) + "</table>",
        workbook(ROWS),
    ],
    ids=range(13),
)
def test_a_list_reads_alike_however_it_was_saved(read, data):
    assert seen(read(data)) == CLEAN


def test_what_a_row_states_outranks_its_name(read):
    cellar = read(
        "Wine,Type,Grape,Region\n"
        "Sancerre,Red,,\n"
        "Chablis Cottage,Red,Zinfandel,California\n"
        "Aldanno Riesling,White - Sweet/Dessert,,\n"
        "Manzanilla,Dessert & Fortified,,\n"
        "Condrieu,White,,Northern Rhône\n"
        "Cava Brut,Champagne & Sparkling,,\n"
    )
    assert [(each.wine.grape, each.wine.kind, each.wine.country) for each in cellar.bottles] == [
        ("Pinot Noir", "red", "France"),
        ("Zinfandel", "red", "US"),
        ("Riesling", "sweet white", ""),
        ("Palomino", "fortified white", "Spain"),
        ("Viognier", "white", "France"),
        ("Sparkling Blend", "sparkling white", "Spain"),
    ]


def test_a_tasting_note_is_read_as_critics_mean_it(read):
    notes = ["", "full-bodied and heavy", "not heavy", "sweet tannins and ripe cherry", "off-dry with residual sugar"]
    plain, heavy, light, ripe, sugary = (
        each.wine for each in read(delimited([["Wine", "Notes"], *(["Merlot", note] for note in notes)])).bottles
    )
    assert light.taste.weight < plain.taste.weight < heavy.taste.weight
    assert ripe.taste.sweet == plain.taste.sweet < sugary.taste.sweet
    assert ripe.aromas[0] == "cherry"


def test_sections_give_their_colour_and_every_row_is_accounted_for(read):
    cellar = read("Vino;Precio\nBLANCOS;\nRioja;20\nTINTOS;\nRioja;22\nBarolo;\n")
    assert [(each.row, each.wine.colour) for each in cellar.bottles] == [(3, "white"), (5, "red"), (6, "red")]
    assert [(each.row, each.reason) for each in cellar.skipped] == [(2, "a heading"), (4, "a heading")]


def test_plain_text_has_one_wine_a_line_and_prose_is_none(read):
    cellar = read(
        "Whites\n\n2021 Brevholt Chablis ..... $12/48\n"
        "A crisp wine that reminds many of our guests of a good\nSancerre or Muscadet.\n\n"
        "Reds\n3 x Aldanno Barolo 2016\nCormira Rioja Reserva, 36,50 €\n"
    )
    assert [(each.wine.grape, each.quantity, each.glass_price, each.price) for each in cellar.bottles] == [
        ("Chardonnay", None, 12, 48),
        ("Nebbiolo", 3, None, None),
        ("Tempranillo", None, None, 36.5),
    ]
    assert [each.text for each in cellar.skipped] == ["Whites", "Reds"]  # The prose is the Chablis's note.
    assert len(read("barolo\nchablis\ntawny port\n").bottles) == 3


def test_columns_overrules_the_guess(read, run, tmp_path):
    (tmp_path / "list.csv").write_text("A,B,C\n7,Barolo,9\n8,Chablis,3\n")
    answer = json.loads(run("cellar", tmp_path / "list.csv", "--columns", "name=B,price=3", "--json"))
    assert [(each["row"], each["label"], each["price"]) for each in answer["bottles"]] == [
        (2, "Barolo", 9),
        (3, "Chablis", 3),
    ]
    with pytest.raises(BadInput, match="no column 'Z'"):
        read("Wine\nBarolo\n", columns={"price": "Z"})


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("BottleState\tQuantity", ["1\t1", "0\t1", "-1\t1"]),
        ("Quantity\tPending\tConsumptionDate", ["2\t0\t", "1\t0\t5/1/2020", "0\t3\t"]),
    ],
)
def test_a_bottle_that_is_drunk_or_pending_is_not_offered(read, model, header, rows):
    cellar = read(
        f"Wine\t{header}\n"
        + "\n".join(f"{wine}\t{row}" for wine, row in zip(("Merlot", "Chablis", "Muscadet"), rows, strict=True))
    )
    assert [each.reason for each in cellar.skipped] == ["already drunk", "not yet delivered"]
    assert [each.bottle.label for each in model.pair("oysters", cellar=cellar)] == ["Merlot"]


def test_vivinos_history_is_stock_only_where_it_has_counts(read):
    header = "Winery,Wine name,Scan date,Cellar count\n"
    history, counted = (
        read(f"{header}A,Barolo,2020,\nB,Chablis,2020,\n"),
        read(f"{header}A,Barolo,2020,2\nB,Chablis,2020,\n"),
    )
    assert "wines you have scanned" in history.summary and len(history.bottles) == 2
    assert not counted.scanned and [each.quantity for each in counted.bottles] == [2]


def test_a_drinking_window_is_mentioned_and_hides_nothing(read, model):
    year = date.today().year
    cellar = read(
        f"Wine,Drinking Window\nA Barolo,{year + 3}-{year + 9}\nB Barolo,1990 - {year}\nC Barolo,1990-{year + 9}\n"
    )
    assert [each.bottle.readiness for each in model.pair("steak", cellar=cellar)] == ["drink soon", "", "still young"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("\n \n", "is empty"),
        ("Wine,Price\n", "no rows"),
        ("Name,Price\nStapler,4\nToner,60\nDesk lamp,25\n", "does not look like a wine list"),
        ("<html><form><input type='password'></form></html>", "sign-in page"),
        ("<html><body>You are currently not logged into the site.</body></html>", "sign-in page"),
        (b"%PDF-1.4", "damaged PDF"),
        (workbook(ROWS)[:300], "no spreadsheet"),
        (workbook(ROWS, '<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>'), "unpacks to more"),
        ('Wine,Price\n"Barolo,40\nChablis,20\n', "stray quotation mark, at line 2"),
        ("Wine\n" + "a\n" * 1_300_000, "more than 600,000 rows"),
    ],
    ids=range(10),
)
def test_what_is_no_wine_list_gets_its_cause(read, data, cause):
    with pytest.raises(BadInput, match=cause):
        read(data)


cells = st.sampled_from(
    ["", "Barolo", "Red", "BLANCOS", "0", "-1", "2,5", "1e9", "9" * 30, "Wine", "75cl", "2016", 'a "b"', "x\ny", "9/36"]
)


@given(
    st.lists(st.sampled_from(ROWS[0] + ["Size", "Glass", "x"]), min_size=1, max_size=4),
    st.lists(st.lists(cells, max_size=5), max_size=6),
)
def test_rows_read_plus_rows_skipped_are_the_rows_in_the_file(model, header, rows):
    text = delimited([["Wine", "Type", *header], *[["Chablis", "White"]] * 3, *rows])
    cellar = model.cellar(Source("list", text.encode()))
    assert len(cellar.bottles) + len(cellar.skipped) == 3 + sum(map(any, rows))


@given(
    st.binary(max_size=200)
    | st.text(max_size=200).map(lambda text: f"Wine,Price\nBarolo,{text}".encode(errors="ignore"))
)
def test_any_bytes_are_a_list_or_are_refused(model, data):
    try:
        cellar = model.cellar(Source("list", data))
    except BadInput as error:
        assert str(error).startswith("list ")
    else:
        assert cellar.bottles or cellar.skipped


@pytest.mark.skipif(not SHARED.exists(), reason="The real samples are not beside this checkout.")
def test_real_files_keep_the_colours_that_they_state(model):
    path = SHARED / "data/samples/winelist_hawksmoor.csv"
    stated = {"White Wines": "white", "Red Wines": "red", "Rose Wines": "rosé"}
    rows = list(csv.DictReader(io.StringIO(path.read_text("utf-8"))))
    cellar = model.cellar(path)
    assert len(cellar.bottles) + len(cellar.skipped) == len(rows)
    assert all(
        stated.get(rows[each.row - 2]["category"], each.wine.colour) == each.wine.colour for each in cellar.bottles
    )


@pytest.mark.parametrize("vintage", ["2003", '"2,003"', "2.003", "2 003", "2003.0", "2.003E+03"])
def test_a_spreadsheets_way_with_numbers_keeps_the_vintage_and_size(read, vintage):
    (bottle,) = read(f"Wine,Vintage,Size\nSauternes,{vintage},3.75E+02").bottles
    assert (bottle.label, bottle.size) == ("2003 Sauternes", 375)


def test_a_spreadsheets_error_is_no_number_and_padding_is_no_text(read):
    (bottle,) = read("Wine,Qty,Price\n\x1b[32mBarolo\x1b[0m\0,#DIV/0!,Err:502").bottles
    assert (bottle.label, bottle.quantity, bottle.price) == ("Barolo", None, None)


def test_a_long_list_is_read_whole_and_long_junk_is_turned_down_on_a_sample(read):
    assert len(read("Wine,Price\n" + "Barolo,20\n" * 11_000).bottles) == 11_000
    with pytest.raises(BadInput, match=r"0 of the 1,\d{3} rows"):
        read("Name,Price\n" + "laptop,20\n" * 11_000)


def test_a_count_with_an_exponent_is_no_size(read):
    (bottle,) = read("Wine,Quantity\nChablis,3E+00").bottles
    assert (bottle.quantity, bottle.size) == (3, 750)
