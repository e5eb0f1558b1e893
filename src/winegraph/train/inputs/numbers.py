"""Numbers as spreadsheets spell them: "$40", "0,25", "1 200,50"."""

from pathlib import Path

import polars as pl

from winegraph.tables import log
from winegraph.train.inputs.table import refuse

UNKNOWN = ["", "-", "na", "n/a", "#n/a", "nan", "null", "none"]
GROUPED = r"^[-+]?[1-9]\d{0,2}([.,]\d{3})+$"


def numbers(table: pl.DataFrame, column: str, path: Path, *, lenient: bool = False) -> pl.Series:
    """A column as floats, null where unknown. Other text is refused or, if lenient, counted as unknown."""
    cells = table.select("line", cell=column)
    text = table[column].str.replace_all(r"[\s$€£'’]", "").str.replace("−", "-")
    # "1,200" alone may be either, so the column's other cells settle which mark is the decimal one.
    grouped = text.str.contains(GROUPED)
    comma = (~grouped & text.str.contains(r",\d+([eE][-+]?\d+)?$")).any()
    point = (~grouped & text.str.contains(r"\.\d+([eE][-+]?\d+)?$")).any() or table[column].str.starts_with("$").any()
    if not comma and not point:
        either = grouped & (text.str.count_matches(",") == 1)
        refuse(cells, either, path, f"the comma in {column} {{cell!r}} may mark thousands or decimals; save it without")
    if comma and not point:
        text = text.str.replace_all(r"\.(\d{3})", "$1").str.replace(",", ".")
    else:
        text = text.str.replace_all(",", "").zip_with(
            text.str.contains(r"^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$"), text.str.replace(",", ".")
        )
    values = text.cast(pl.Float64, strict=False)
    values = values.set(~values.is_finite().fill_null(True), None)
    wrong = values.is_null() & ~text.str.to_lowercase().is_in(UNKNOWN)
    if not lenient:
        refuse(cells, wrong, path, f"{column} {{cell!r}} is not a number")
    elif wrong.any():
        log.warning("%s: %s is not a number in %d rows, and is taken as unknown there.", path, column, wrong.sum())
    return values


def identifiers(table: pl.DataFrame, column: str, path: Path, *, required: bool = True) -> pl.Series:
    """A column of whole numbers, written "8192", "8192.0" or "8,192"."""
    text = table[column].str.replace(r"[.,]0{1,2}$", "")
    plain = text.str.replace_all(r"[\s.,'’]", "").zip_with(text.str.contains(r"^\d{1,3}([\s.,'’]\d{3})+$"), text)
    values = plain.cast(pl.Int64, strict=False)
    wrong = values.is_null() & (required | ~text.str.to_lowercase().is_in(UNKNOWN))
    refuse(table.select("line", cell=column), wrong, path, f"{column} {{cell!r}} is not a whole number")
    return values
