"""A part's fields as the bytes of its files, and back. The ending of a file's name says how it is encoded."""

import json
import mmap
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from winegraph.memory import collector_paused
from winegraph.store.arrays import packed, unpacked
from winegraph.store.layout import Layout

_ZLIB = ".zlib"  # Not gzip, since some web servers have the browser unpack a ".gz" file on its way.
_MOST_TIMES = 100
"""How many times its own size a file may unpack to. The bundled model's stay under 10."""


def encoded(part: Any, layout: Layout) -> Iterator[tuple[str, bytes]]:
    """The ending and the bytes of each of a part's files."""
    # In ASCII, since one wide letter would make Python hold the whole text at two or four bytes a letter.
    text = json.dumps({field: getattr(part, field) for field in layout.values}, separators=(",", ":"))
    yield _compressed("json", text.encode())
    arrays = {field: np.ascontiguousarray(getattr(part, field)) for field in layout.arrays}
    if uncompressed := {field: arrays.pop(field) for field in layout.uncompressed}:
        yield "safetensors", packed(uncompressed)
    if arrays:
        yield _compressed("safetensors", packed(arrays))


def decoded(ending: str, data: bytes | mmap.mmap) -> dict[str, Any]:
    """The fields in one file. Damage raises a ValueError, a TypeError, a LookupError or a RecursionError."""
    if ending.endswith(_ZLIB):
        data = _decompressed(data)
    if ending.startswith("safetensors"):
        return unpacked(data)
    text = str(data, "utf-8")
    del data  # The parsed values need the room.
    with collector_paused():
        return dict(json.loads(text))


def _compressed(ending: str, data: bytes) -> tuple[str, bytes]:
    """It stays as it is if it would shrink by more than a reader accepts."""
    small = zlib.compress(data, zlib.Z_BEST_COMPRESSION)
    return (ending + _ZLIB, small) if len(data) < _MOST_TIMES * len(small) else (ending, data)


def _decompressed(data: bytes | mmap.mmap) -> bytes:
    stream = zlib.decompressobj()
    try:
        whole = stream.decompress(data, _MOST_TIMES * len(data))
    except zlib.error as error:
        raise ValueError(error) from error
    if not stream.eof:
        raise ValueError(f"a file is cut short, or unpacks to over {_MOST_TIMES} times its size")
    return whole
