"""General knowledge of food and wine, as tables that a sommelier could edit. All of it is model-labelled.

`schemas.py` has the columns of each table, and says which tables need training before an edit takes effect.
"""

import csv
import zlib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from winegraph.errors import BadInput
from winegraph.knowledge.schemas import ASKED, TRAINED, Schema

FOLDER = Path(__file__).parent

Row = dict[str, str]


def table(name: str) -> list[Row]:
    """Its rows. One that does not fit the table's schema is refused by its file and line."""
    schemas, path = TRAINED | ASKED, FOLDER / f"{name}.csv"
    schema = schemas.get(name) or schemas[f"{name.partition('/')[0]}/*"]
    known = {heading: _first_column(each.names_from) for heading, each in schema.items() if each.names_from}
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.reader(file)
        try:
            return list(_checked(reader, schema, known))
        except UnicodeDecodeError:
            raise BadInput(f"{path} is not saved as UTF-8.") from None
        except (ValueError, csv.Error) as error:
            raise BadInput(f"{path}, line {reader.line_num}: {error}") from None


def _checked(lines: Iterator[list[str]], schema: Schema, known: Mapping[str, set[str]]) -> Iterator[Row]:
    """`known` has the names that a column may list, if they are those of another table."""
    header = next(lines, [])
    if sorted(header) != sorted(schema):
        raise ValueError(f"the columns should be {', '.join(schema)}, with commas between them.")
    columns = [(heading, schema[heading]) for heading in header]
    seen = set[tuple[str, str]]()
    for cells in filter(any, lines):
        if len(cells) != len(header):
            raise ValueError(f"it has {len(cells)} cells, and the table has {len(header)} columns.")
        for (heading, column), cell in zip(columns, cells, strict=True):
            if not (column.accepts(cell) if cell else column.may_be_empty):
                raise ValueError(f"{heading} should be {column.wanted}, and is {cell!r}.")
            if column.names_from and (strange := set(items(cell)) - known[heading]):
                raise ValueError(f"{heading} has {min(strange)!r}, which is not in {column.names_from}.csv.")
            if column.is_key:
                if (heading, cell) in seen:
                    raise ValueError(f"an earlier row has the {heading} {cell!r} too.")
                seen.add((heading, cell))
        yield dict(zip(header, cells, strict=True))


def _first_column(name: str) -> set[str]:
    first, *_ = (TRAINED | ASKED)[name]
    return {row[first] for row in table(name)}


def checksums() -> dict[str, int]:
    """Of each table that training builds into a model, by its file's name."""
    paths = sorted(path for name in TRAINED for path in FOLDER.glob(f"{name}.csv"))
    return {path.relative_to(FOLDER).as_posix(): zlib.crc32(path.read_bytes()) for path in paths}


def edited_since(trained: Mapping[str, int]) -> list[str]:
    """The files that are new or have changed since training found these `checksums`."""
    return [name for name, checksum in checksums().items() if trained.get(name) != checksum]


def famous_rows() -> list[Row]:
    """The rows of all the tables in knowledge/famous."""
    return [row for path in sorted(FOLDER.glob("famous/*.csv")) for row in table(f"famous/{path.stem}")]


def items(cell: str) -> list[str]:
    """The members of a list cell, such as `Shiraz|Serine`."""
    return [item.strip() for item in cell.split("|") if item.strip()]


def names(row: Row, column: str = "name") -> list[str]:
    """A row's name, then its synonyms."""
    return [row[column], *items(row["synonyms"])]


def phrases(name: str, meaning: str) -> tuple[str, ...]:
    """Those of a table of word lists that have this meaning. Such a table has the columns `meaning` and `phrases`."""
    return _word_lists(name)[meaning]


@cache
def _word_lists(name: str) -> dict[str, tuple[str, ...]]:
    return {row["meaning"]: tuple(items(row["phrases"])) for row in table(name)}
