"""Named arrays in the safetensors format: the length of a JSON header, that header, and then each array's bytes."""

import json
import mmap
from collections.abc import Mapping

import numpy as np

from winegraph.taste import Array

_TYPES = {
    "U64": "<u8",
    "I64": "<i8",
    "F64": "<f8",
    "F32": "<f4",
    "U32": "<u4",
    "I32": "<i4",
    "F16": "<f2",
    "U16": "<u2",
    "I16": "<i2",
    "I8": "|i1",
    "U8": "|u1",
    "BOOL": "|b1",
}
"""NumPy's code for each of the format's types. Arrays are written in this order, widest first, to keep them aligned."""
_WORD = 8
"""The bytes that hold the header's length, which is also padded to a multiple of this."""


def unpacked(data: bytes | mmap.mmap) -> dict[str, Array]:
    """The arrays, as read-only views of `data`. Damage raises a ValueError, a TypeError or a LookupError."""
    body = _WORD + int.from_bytes(data[:_WORD], "little")
    if body > len(data):
        raise ValueError("its header is longer than its file")
    arrays = {}
    for name, about in dict(json.loads(data[_WORD:body])).items():
        start, stop = about["data_offsets"]
        numbers = np.frombuffer(memoryview(data)[body:][start:stop], _TYPES[about["dtype"]])
        arrays[name] = numbers.reshape(about["shape"])
    return arrays


def packed(arrays: Mapping[str, Array]) -> bytes:
    """The same bytes as the format's own library writes."""
    header, body = {}, bytearray()
    for kind, code in _TYPES.items():
        for name in sorted(name for name, array in arrays.items() if array.dtype.str[1:] == code[1:]):
            start = len(body)
            body += arrays[name].astype(code).tobytes()
            header[name] = {"dtype": kind, "shape": arrays[name].shape, "data_offsets": [start, len(body)]}
    if unstored := arrays.keys() - header.keys():
        raise TypeError(f"Only arrays of plain numbers can be stored, and not {', '.join(sorted(unstored))}.")
    text = json.dumps(header, ensure_ascii=False, separators=(",", ":")).encode()
    text += b" " * (-len(text) % _WORD)
    return len(text).to_bytes(_WORD, "little") + text + body
