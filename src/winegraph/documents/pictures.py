"""Photos and scanned PDFs, each page of which is read in another process."""

import re
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec

from winegraph.documents.arrange import arranged
from winegraph.documents.lines import Word
from winegraph.documents.progress import counted
from winegraph.documents.sheets import Sheet, too_many
from winegraph.documents.source import Source
from winegraph.errors import BadInput

MAX_SCANNED_PAGES = 60

_MEMORY, _SECONDS = 3_000_000_000, 180  # for one page
_PICTURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|BM.{4}\0{4}|.{4}ftyp(?:hei[cxms]|hev[cx]|m[is]f1|avif)",
    re.DOTALL,
)
_LIBRARIES = ("rapidocr", "onnxruntime", "pillow_heif")
_FEWEST_LETTERS = 4


class Scanned(Exception):
    """A PDF has pages that are only pictures. It comes with the words of every page, and those pages' indexes."""


def is_picture(data: bytes) -> bool:
    return bool(_PICTURE.match(data))


def read_photo(source: Source) -> list[Sheet]:
    _check_libraries(f"{source.name} is a photo")
    return _sheets(source, [_apart(partial(_words_in_photo, source), source) for _ in counted(source.name, 1)])


def read_scan(source: Source, pages: list[list[Word]], scanned: list[int]) -> list[Sheet]:
    """`pages` has the words of each page's text layer, and `scanned` the indexes of those to read as pictures."""
    _check_libraries(f"{source.name} is a scan")
    if len(scanned) > MAX_SCANNED_PAGES:
        raise too_many(source.name, MAX_SCANNED_PAGES, "scanned pages")
    for at in counted(source.name, len(scanned)):
        pages[scanned[at]] = _apart(partial(_words_in_scan, source, scanned[at]), source)
    return _sheets(source, pages)


def _check_libraries(cause: str) -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise BadInput(f'{cause}, and reading it needs RapidOCR. Add it with: pip install "winegraph[photos]"')


def _sheets(source: Source, pages: list[list[Word]]) -> list[Sheet]:
    lines = arranged(pages)
    if sum(letter.isalpha() for line in lines for letter in line.text) < _FEWEST_LETTERS:
        raise BadInput(f"{source.name} has no text that can be read. Take the picture closer, and in better light.")
    return [Sheet.of(lines)]


def _apart(read: Callable[[], list[Word]], source: Source) -> list[Word]:
    from winegraph.apart import Caps, Stopped, apart

    try:
        return apart(read, Caps(_MEMORY, _SECONDS))
    except Stopped:
        raise BadInput(f"{source.name} cannot be read within the limits on memory and time.") from None


def _words_in_photo(source: Source) -> list[Word]:
    from winegraph.documents import ocr

    return ocr.words_in_photo(source)


def _words_in_scan(source: Source, index: int) -> list[Word]:
    from winegraph.documents import ocr, pdf

    with pdf.opened(source) as document:
        page = document[index]
        return ocr.words_in(page.render(scale=ocr.LONGEST_SIDE / max(*page.get_size(), 1)).to_pil())
