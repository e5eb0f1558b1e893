"""Telling that a file is still just as WineGraph wrote it.

A header or a generator's tag outlives editing, so it cannot tell our table from the cellar that somebody made of it.
Each file that is saved leaves a receipt instead: an empty file, named after the hash of its bytes.
"""

import csv
import hashlib
import io
import logging
import os
import re
from pathlib import Path

# Version 0.1.0 left no receipts, so its pages and its menu tables are known by their form.
_LARGEST_EARLY_FILE = 20_000_000
_EARLY_PAGE = re.compile(
    r'<!doctype html>\s<html lang="en">\s<meta charset="utf-8">\s<meta name="viewport"[^>]*>\s'
    r"<title>(Menu and wines</title>\s<style>\s  @page \{ margin: 18mm; \}|WineGraph: the paper reproduced</title>)"
)
_EARLY_HEADER = "\ufeffsection,dish,rank,bottle,wine,verdict,price,glass_price,bottles,reason\r\n"
# Cells between tabs: a dish with a wine, or with none. No count is allowed, since a table with counts may be a cellar.
_EARLY_ROW = re.compile(
    r"[^\t]*\t[^\t]+\t(\d+\t[^\t]*\t[^\t]+\t(excellent|good|fair|poor|)(\t[\d.]*){2}|\t{5})\t\t[^\t]+\."
)


def keep(data: bytes) -> None:
    """Note that WineGraph wrote these bytes."""
    folder = _folder()
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        (folder / hashlib.sha256(data).hexdigest()).touch()
    except OSError as error:
        logging.getLogger("winegraph").warning(
            "No receipt could be kept in %s (%s), so saving over this file will take --force.", folder, error.strerror
        )


def is_ours(path: Path) -> bool:
    """Whether WineGraph wrote this file, under any name, and nobody has changed it since."""
    with path.open("rb") as file:
        receipt = _folder() / hashlib.file_digest(file, "sha256").hexdigest()
    if os.path.exists(receipt):  # noqa: PTH110 (Path raises where the folder may not be read)
        return True
    return path.stat().st_size <= _LARGEST_EARLY_FILE and _is_early(path.read_bytes().decode(errors="replace"))


def _folder() -> Path:
    from platformdirs import user_state_path

    return Path(os.environ.get("WINEGRAPH_STATE") or user_state_path("winegraph")) / "receipts"


def _is_early(text: str) -> bool:
    if not text.startswith(_EARLY_HEADER):
        return bool(_EARLY_PAGE.match(text.replace("\r\n", "\n"))) and '<meta name="generator"' not in text
    try:
        rows = list(csv.reader(io.StringIO(text.removeprefix(_EARLY_HEADER), newline="")))
    except csv.Error:
        return False
    return text.endswith("\r\n") and all(_EARLY_ROW.fullmatch("\t".join(row)) for row in rows)
