"""Telling the text that a PDF's page shows from what it only holds."""

import ctypes
from functools import cached_property
from typing import Any

from pypdfium2 import raw

Area = tuple[float, float, float, float]
"""Left, bottom, right and top, in a page's own units."""
Colour = tuple[int, ...]
"""Red, green, blue and opacity, each up to 255."""

_WHITE = 250  # of 255, in each of red, green and blue
_MOST_CORNERS = 5  # of a clip that is a box
_PIXELS = 800  # along a page that is drawn


def is_blank(colour: Colour) -> bool:
    """Whether a colour leaves no mark on white paper."""
    return not colour[3] or min(colour[:3]) >= _WHITE


class Paper:
    """What one of pypdfium2's pages shows. It is only drawn if nothing cheaper tells."""

    def __init__(self, page: Any) -> None:
        self._page = page

    def is_marked(self, area: Area) -> bool:
        """Whether anything is seen in an area. PDFium calls a gradient white, so colours alone do not tell."""
        left, bottom, right, top = area
        x, y = (left + right) / 2, (bottom + top) / 2
        if any(x0 <= x <= x1 and y0 <= y <= y1 for x0, y0, x1, y1 in self._backdrops):
            return True
        place = self._picture.get_posconv(self._page).to_bitmap
        (x0, x1), (y0, y1) = map(sorted, zip(place(left, top), place(right, bottom), strict=True))
        return bool((self._picture.to_numpy()[max(y0, 0) : y1 + 1, max(x0, 0) : x1 + 1] < _WHITE).any())

    @cached_property
    def _picture(self) -> Any:
        return self._page.render(scale=_PIXELS / max(*self._page.get_size(), 1), grayscale=True)

    @cached_property
    def _backdrops(self) -> list[Area]:
        """Where the page has a picture or a coloured shape. White text shows there."""
        areas = []
        edges, colour = [ctypes.c_float() for _ in "lbrt"], [ctypes.c_uint() for _ in "rgba"]
        fill, stroke = ctypes.c_int(), ctypes.c_int()
        for at in range(raw.FPDFPage_CountObjects(self._page.raw)):
            each = raw.FPDFPage_GetObject(self._page.raw, at)
            kind = raw.FPDFPageObj_GetType(each)
            if kind == raw.FPDF_PAGEOBJ_PATH and raw.FPDFPageObj_GetFillColor(each, *colour):
                raw.FPDFPath_GetDrawMode(each, fill, stroke)
                if not fill.value or is_blank(tuple(part.value for part in colour)):
                    continue
            if kind != raw.FPDF_PAGEOBJ_TEXT and raw.FPDFPageObj_GetBounds(each, *edges):
                left, bottom, right, top = (edge.value for edge in edges)
                areas.append((left, bottom, right, top))
        return areas


def clip_of(text: Any, placed: Any, sheet: Area) -> Area:
    """The part of the `sheet` in which a text object can show. `placed` is the matrix that puts it on the page."""
    clip = raw.FPDFPageObj_GetClipPath(text)
    if (paths := raw.FPDFClipPath_CountPaths(clip)) <= 0:
        return sheet
    own, x, y = raw.FS_MATRIX(), ctypes.c_float(), ctypes.c_float()
    raw.FPDFPageObj_GetMatrix(text, own)
    if bytes(own) != bytes(placed):  # It is part of a group, whose clip is measured in the group's own units.
        return sheet
    left, bottom, right, top = sheet
    for path in range(paths):
        if (count := raw.FPDFClipPath_CountPathSegments(clip, path)) > _MOST_CORNERS or count <= 0:
            continue
        xs, ys = [], []
        for at in range(count):
            raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, at), x, y)
            xs.append(x.value)
            ys.append(y.value)
        left, bottom, right, top = max(left, min(xs)), max(bottom, min(ys)), min(right, max(xs)), min(top, max(ys))
    return left, bottom, right, top
