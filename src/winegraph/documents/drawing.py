"""A page of a PDF or a photo as a PNG, which any browser can show. A PDF is drawn without Pillow."""

import struct
import zlib

import numpy as np

from winegraph.documents.pictures.reading import is_picture
from winegraph.documents.source import Source
from winegraph.errors import BadInput
from winegraph.taste import Array

_LONGEST_SIDE = 3_000  # In pixels: enough for small type on a large sheet.


def page_as_png(source: Source, number: int) -> bytes:
    """A page in grey, turned so that its lines' outlines fit it. `number` is from 1."""
    try:
        return _png(_photo(source, number) if is_picture(source.data) else _pdf_page(source, number))
    except ModuleNotFoundError:
        raise BadInput(f'Drawing {source.name} needs more. Add it with: pip install "winegraph[photos]"') from None


def _photo(source: Source, number: int) -> Array:
    from winegraph.host.ocr import opened

    if number != 1:
        raise BadInput(f"{source.name} has only one page.")
    return np.asarray(opened(source.data, source.name).convert("L"))


def _pdf_page(source: Source, number: int) -> Array:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(source.data) as document:
            document.init_forms()  # Prices may be in form fields.
            page = document[number - 1]
            drawn = page.render(scale=_LONGEST_SIDE / max(*page.get_size(), 1), grayscale=True)
            return np.array(drawn.to_numpy()).reshape(drawn.height, drawn.width, -1)[:, :, 0]
    except pypdfium2.PdfiumError:
        raise BadInput(f"{source.name} is no photo, and no PDF with a page {number} that can be drawn.") from None


def _png(grey: Array) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    height, width = grey.shape
    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)  # Eight bits of grey.
    rows = np.pad(grey, ((0, 0), (1, 0))).tobytes()  # Each starts with a 0, for no filter.
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 3)) + chunk(b"IEND", b"")
