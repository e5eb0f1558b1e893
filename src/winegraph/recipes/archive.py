"""The one recipe in an export. Tandoor zips a zip of `recipe.json` for each, and Paprika zips gzipped JSON."""

import gzip
import io
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import IO

from winegraph.documents.source import Source
from winegraph.errors import BadInput

MAX_UNPACKED = 20_000_000
"""In bytes: room for the photograph that an export holds."""

_LAYERS = 3
_RECIPES = (".json", ".zip", ".paprikarecipe", ".cook", ".html", ".txt", ".md")


def unpacked(source: Source) -> Source:
    """The file that holds the recipe. One that is no archive is given back."""
    try:
        for _ in range(_LAYERS):
            if source.data.startswith(b"\x1f\x8b"):
                source = _limited(source.name, gzip.GzipFile(fileobj=io.BytesIO(source.data)))
            elif source.data.startswith(b"PK\x03\x04"):
                source = _member(source)
    except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        if isinstance(error, BadInput):
            raise
        raise BadInput(f"{source.name} is a damaged or locked archive.") from None
    if len(source.data) > MAX_UNPACKED:
        raise _too_large(source.name)
    return source


def _member(source: Source) -> Source:
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        names = [name for name in archive.namelist() if not PurePosixPath(name).name.startswith(".")]
        recipes = [name for name in names if name.lower().endswith(_RECIPES)]
        if not recipes:
            raise BadInput(f"{source.name} is an archive with no recipe in it.")
        if len(recipes) > 1:
            raise BadInput(f"{source.name} holds {len(recipes):,} recipes. Export one, or unzip it and give one file.")
        member = archive.getinfo(recipes[0])
        # zipfile puts no limit on what one read of the other methods expands to.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadInput(f"{source.name} is compressed in an unusual way. Unzip it, and give the recipe's file.")
        return _limited(source.name, archive.open(member))


def _limited(name: str, stream: IO[bytes] | gzip.GzipFile) -> Source:
    with stream:
        data = stream.read(MAX_UNPACKED + 1)
    if len(data) > MAX_UNPACKED:
        raise _too_large(name)
    return Source(name, data)


def _too_large(name: str) -> BadInput:
    return BadInput(f"{name} holds more than {MAX_UNPACKED // 1_000_000} MB, the most that a recipe's file may.")
