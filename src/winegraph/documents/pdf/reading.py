"""PDFs: the words of their text layer, with their places and styles, or else their pages as pictures."""

from functools import partial
from typing import Any

import numpy as np
import pypdfium2
from pypdfium2 import raw

from winegraph.documents.arranging.arrange import arranged
from winegraph.documents.figures import Figures
from winegraph.documents.lines import Word
from winegraph.documents.pdf.text_layer import word_count, words_of
from winegraph.documents.pictures.reading import read_pictures
from winegraph.documents.sheets import Sheet, too_many
from winegraph.documents.source import Source
from winegraph.errors import BadInput
from winegraph.host import LONGEST_SIDE
from winegraph.taste import Array
from winegraph.text import listed

MAX_PAGES = 300
MAX_SCANNED_PAGES = 60

_STAMP = 8  # A scanned page has fewer words in its text layer, such as "Scanned with ...".
_MOST_CHARACTERS = 200  # of so few words
_MOST_STROKES = 400  # of a page's rules and ornaments


class Scanned(Exception):
    """Most pages are only pictures. It comes with the words of every page, and those pages' indexes."""


def read_pdf(source: Source, figures: Figures) -> list[Sheet]:
    """One sheet, of the lines of every page."""
    with _opened(source) as document:
        try:
            pages = [_words_of(document, at) for at in range(len(document))]
            scanned = [
                at for at, words in enumerate(pages) if word_count(words) < _STAMP and _has_picture(document[at])
            ]
        except pypdfium2.PdfiumError:
            raise _damaged(source) from None
    if len(scanned) > sum(word_count(words) >= _STAMP for words in pages):  # Else they are a cover and illustrations.
        raise Scanned(pages, scanned)
    if not (lines := arranged(pages, figures)):
        raise BadInput(f"{source.name} has no text that can be read: its pages are blank.")
    return [Sheet.of(lines)._replace(notes=(_unread(source, scanned),) if scanned else ())]


def read_scan(source: Source, figures: Figures, pages: list[list[Word]], scanned: list[int]) -> list[Sheet]:
    """`pages` has the words of each page's text layer, and `scanned` the indexes of those to read as pictures."""
    if len(scanned) > MAX_SCANNED_PAGES:
        raise too_many(source.name, MAX_SCANNED_PAGES, "scanned pages")
    return read_pictures(source.name, pages, {at: partial(_pixels, source, at) for at in scanned}, figures)


def _pixels(source: Source, index: int) -> Array:
    with _opened(source) as document:
        page = document[index]
        return np.array(page.render(scale=LONGEST_SIDE / max(*page.get_size(), 1), rev_byteorder=True).to_numpy())


def _unread(source: Source, scanned: list[int]) -> str:
    numbers = listed([str(at + 1) for at in scanned])
    pages = f"page {numbers}, which is a picture" if len(scanned) == 1 else f"pages {numbers}, which are pictures"
    return f"In {source.name} I did not read {pages} with little or no text. Give any that is needed as a photo."


def _has_picture(page: Any) -> bool:
    """Whether a page may show text that cannot be copied: as an image, as outlines, or in a font with no mapping."""
    if page.get_textpage().count_chars() > _MOST_CHARACTERS:
        return True
    objects = list(page.get_objects())
    strokes = sum(raw.FPDFPath_CountSegments(each.raw) for each in objects if each.type == raw.FPDF_PAGEOBJ_PATH)
    return strokes > _MOST_STROKES or any(each.type == raw.FPDF_PAGEOBJ_IMAGE for each in objects)


def _opened(source: Source) -> Any:
    """The file as pypdfium2's document, if it is within the limit on pages."""
    try:
        document = pypdfium2.PdfDocument(source.data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise BadInput(f"{source.name} is locked with a password. Save a copy without one.") from None
        raise _damaged(source) from None
    if len(document) > MAX_PAGES:
        raise too_many(source.name, MAX_PAGES, "pages")
    if document.get_formtype() == raw.FORMTYPE_ACRO_FORM:
        document.init_forms()  # It draws the fields that have only a value.
    return document


def _damaged(source: Source) -> BadInput:
    return BadInput(f"{source.name} is a damaged PDF, or only part of one. Download it again.")


def _words_of(document: Any, index: int) -> list[Word]:
    """The words of a page, with those of its text boxes and filled-in fields."""
    page = document[index]
    if _has_writing_on_top(page):
        raw.FPDFPage_Flatten(page.raw, raw.FLAT_NORMALDISPLAY)
        page.close()
        page = document[index]
    words = words_of(page)
    page.close()
    return words


def _has_writing_on_top(page: Any) -> bool:
    kinds = set()
    for at in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        annotation = raw.FPDFPage_GetAnnot(page.raw, at)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    return not kinds.isdisjoint((raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_STAMP))
