"""From bytes to rows, in every format, and files that try to take all memory or time."""

import csv
import gzip
import io
import subprocess
import sys
import time
import zipfile
from contextlib import closing
from functools import partial

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import winegraph
from winegraph import BadInput
from winegraph.documents import Source, read_sheets
from winegraph.host import Caps, Stopped
from winegraph.host.processes import Worker, run_isolated

HEADER = ["Wine", "Price"]
CAPS = Caps(memory=100_000_000, seconds=30)


def sheets(data):
    source = Source("list", data.encode() if isinstance(data, str) else data)
    return read_sheets(source, lambda cells: len(set(cells) & set(HEADER)))


def cells(data):
    return [row.cells for row in sheets(data)[0].rows]


def xlsx(rows, change=lambda sheet: None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(data)
    return data.getvalue()


def edited(data, old, new):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in archive.namelist():
            copy.writestr(name, archive.read(name).decode().replace(old, new))
    return changed.getvalue()


def ods(*rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    body = f'<office:spreadsheet><table:table table:name="S">{"".join(rows)}</table:table></office:spreadsheet>'
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body>{body}</office:body></office:document-content>",
        )
    return data.getvalue()


def ods_row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def ods_cell(text="", times=1, more=""):
    start = f'<table:table-cell table:number-columns-repeated="{times}" {more}'
    return f'{start} office:value-type="string"><text:p>{text}</text:p></table:table-cell>' if text else f"{start}/>"


FAR_CELL = ods(ods_row(ods_cell("Wine")), ods_row(ods_cell(), times=90_000), ods_row(ods_cell("", 1023), ods_cell("x")))


@given(
    st.lists(st.lists(st.text('aéñ€ ,;|\t"1', min_size=1).map(lambda text: f"x{text}x"), min_size=2, max_size=2)),
    st.sampled_from(",;|\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_a_table_comes_back_as_it_was_written(rows, separator, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([HEADER, *rows])
    assert cells(text.getvalue().encode(encoding)) == [HEADER, *rows]


@pytest.mark.parametrize("name", ["Spätburgunder", "Rosé", "Grüner", "Tokaji Aszú", "Xinómavro Νάουσα"])
def test_short_utf8_is_read_as_utf8(name):
    assert cells(f"Wine,Price\n{name},9\n")[1] == [name, "9"]


@pytest.mark.parametrize("separator", ",;\t")
def test_the_separator_is_found_below_another_table(separator):
    text = "Racks\n" + "a,b,c\na,b\n" * 200 + "\nWine,Price\nBarolo,9\n"
    assert cells(text.replace(",", separator))[-2:] == [HEADER, ["Barolo", "9"]]


@pytest.mark.parametrize("names", [['"Les Clos" Chablis', "Soave"], ['"Les Clos', 'Soave 12"']])
def test_in_a_tab_separated_file_that_quotes_nothing_a_quotation_mark_is_text(names):
    assert cells("Wine\tPrice\n" + "".join(f"{name}\t9\n" for name in names))[1:] == [[name, "9"] for name in names]


def test_a_spreadsheets_numbers_keep_their_digits_and_currency():
    formats = ["0.00", "[$-409]0", "0", '#,##0.00\\ "€"', "[$£-809]0.00", "[$CHF] 0", '_("$"* 0.00_)', "0\\ _€"]

    def styled(sheet):
        for cell, code in zip(sheet[1], formats, strict=True):
            cell.number_format = code

    assert cells(xlsx([[0.375, 0.1 + 0.2, 0, 20, 9.5, 30, 12, 7]], styled)) == [
        ["0.375", "0.3", "0", "€20", "£9.5", "CHF 30", "$12", "7"]
    ]
    yen = ods_cell(more='office:value-type="currency" office:currency="JPY" office:value="900"')
    assert cells(ods(ods_row(ods_cell(), times=2), ods_row(ods_cell("", 2), yen))) == [["", "", "JPY 900"]]


@pytest.mark.parametrize(
    "data",
    [
        edited(
            xlsx([["Cellar"], ["Red", "Rioja"], [None, "Barolo"]]),
            "</sheetData>",
            '</sheetData><mergeCells><mergeCell ref="A1:XFD1"/><mergeCell ref="A2:A1048576"/></mergeCells>',
        ),
        ods(
            ods_row(ods_cell("Cellar", more='table:number-columns-spanned="2" table:number-rows-spanned="1"')),
            ods_row(ods_cell("Red", more='table:number-rows-spanned="2"'), ods_cell("Rioja")),
            ods_row("<table:covered-table-cell/>", ods_cell("Barolo")),
        ),
        "<table><tr><th colspan=2>Cellar<tr><td rowspan=2>Red<td>Rioja<tr><td>Barolo</table>",
    ],
    ids=["xlsx", "ods", "html"],
)
def test_a_merged_cell_holds_for_its_rows_but_not_its_columns(data):
    assert cells(data) == [["Cellar", ""], ["Red", "Rioja"], ["Red", "Barolo"]]


def test_hidden_sheets_are_flagged_and_styled_empty_cells_are_nothing():
    def change(sheet):
        sheet["XFD1"].number_format = sheet["A1048576"].number_format = "[$€-407]0"
        old = sheet.parent.create_sheet("Old")
        old["B3"], old.sheet_state = "Soave", "hidden"

    read = [(sheet.title, sheet.rows, sheet.hidden) for sheet in sheets(xlsx([HEADER], change))]
    assert read == [("Sheet", [(1, HEADER)], False), ("Old", [(3, ["", "Soave"])], True)]


def test_a_deep_page_is_read_whole_or_refused():
    assert len(cells("<div>Barolo" * 400)) == 400
    with pytest.raises(BadInput, match="nested too deeply"):
        cells("<div>Barolo" * 5_000)


@pytest.mark.parametrize(
    "page",
    [
        "<ul><li><b>Soave<li>Barolo</ul>",
        "<p>Soave<p>Bar<!-- x -->olo</span></body></html>",
        "<div><![if x]>Soave<![nonsense]></div><script>'<p>'</script><svg><title>x</title></svg>Barolo",
        "<div><table><caption>Soave<tbody><tr><td></div>Barolo<tr></table></div>",
    ],
)
def test_a_page_is_read_whatever_end_tags_it_lacks_or_has_too_many_of(page):
    assert cells(page) == [["Soave"], ["Barolo"]]


def test_excels_csv_for_the_macintosh_is_read():
    assert cells("Wine,Price\rRosé,9\r".encode("mac_roman")) == [HEADER, ["Rosé", "9"]]


def test_half_a_character_of_utf16_is_refused():
    with pytest.raises(BadInput, match="is not text"):
        cells("Wine,Price".encode("utf-16")[:-1])


def test_a_workbook_that_defines_entities_is_refused():
    with pytest.raises(BadInput, match="no spreadsheet that can be read"):
        cells(edited(xlsx([HEADER]), "<styleSheet", '<!DOCTYPE styleSheet [<!ENTITY a "b">]><styleSheet'))


@pytest.mark.parametrize(
    "data",
    [
        FAR_CELL,
        xlsx([HEADER], lambda sheet: sheet.cell(1_048_576, 57, "x")),
        ods(ods_row(ods_cell("Barolo" * 1_000, times=1_000), times=1_000)),
        ods(ods_row(ods_cell("Barolo"), times=100_000)),
        "<table><tr><td rowspan=9999>" + "Barolo " * 10_000 + "<tr><td>9" * 5_000,
    ],
    ids=["far ods", "far xlsx", "repeated cells", "repeated rows", "spanned"],
)
def test_a_small_file_that_expands_is_refused(data):
    with pytest.raises(BadInput, match="list unpacks to more than can be read"):
        sheets(data)


def test_a_gzipped_table_that_expands_is_refused(tmp_path):
    (tmp_path / "rules.csv.gz").write_bytes(gzip.compress(b"\n" * 10_000_000) * 20)
    with pytest.raises(BadInput, match="unpacks to over"):
        winegraph.load_rules(tmp_path / "rules.csv.gz")


def test_a_script_needs_no_main_guard_and_the_folder_it_runs_in_is_not_imported(tmp_path):
    (tmp_path / "list.xlsx").write_bytes(xlsx([HEADER, ["Barolo", 9]]))
    (tmp_path / "numpy.py").write_text("raise SystemExit")
    (script := tmp_path / "bin/script.py").parent.mkdir()
    script.write_text("import winegraph\nprint(winegraph.load().cellar('list.xlsx').bottles[0].label)")
    assert subprocess.check_output([sys.executable, script], cwd=tmp_path, text=True) == "Barolo\n"


def test_a_worker_answers_raises_and_goes_on_whatever_is_printed():
    with closing(Worker()) as worker:
        assert worker.call(partial(print, "noise", flush=True), CAPS) is None
        with pytest.raises(ValueError, match="invalid literal"):
            worker.call(partial(int, "x"), CAPS)
        assert worker.call(partial(int, "7"), CAPS) == 7


@pytest.mark.parametrize(
    ("job", "caps"),
    [
        (partial(bytes.__mul__, b"x", 400_000_000), CAPS),
        (partial(time.sleep, 20), CAPS._replace(seconds=0.1)),
        (partial(run_isolated, partial(time.sleep, 20), CAPS._replace(seconds=0.1)), CAPS),
    ],
    ids=["memory", "time", "tightened"],
)
def test_work_past_a_cap_is_stopped(job, caps):
    with pytest.raises(Stopped):
        run_isolated(job, caps)
