"""A web page's text as the lines that a browser would show, without the site's own navigation and footer."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from lxml import etree, html

from winegraph.documents.lines import Cell, Line, Span, Style

_INLINE = frozenset(
    "a abbr b bdi cite code data del em font i img ins label mark q s small span strong sub".split()
) | {
    "sup",
    "time",
    "u",
    "wbr",
}
_BOLD = frozenset({"b", "strong", "dt", "th", "caption", "summary", "legend"})
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_ITEMS = ("li", "article", "tr", "blockquote")
_SURROUNDINGS = re.compile(
    r"(?:^|\s)(?:(?:site|main|page|top)[-_])?(?:nav|navbar|navigation|footer|breadcrumbs?|sidebar|cookies?[\w-]*)(?:\s|$)"
    r"|sr-only|visually-?hidden|screen-reader"
)
_OPENS_SECTION = re.compile("accordion|collaps|toggle")
_TITLE = re.compile("title|titre|titulo|titolo|titel|heading|name|nombre|nome|bold")
_SECTION_TITLE = re.compile(r"(?:section|category|group|\bcat)[-_]*(?:title|heading|header|titre|titulo|titel)")
_SECTION_LEVEL = 3
_PANEL = re.compile(r"\btab(?:s|panel|content)?\b")
_TARGETS = ("aria-controls", "data-bs-target", "data-target", "data-tab", "href")
_DESCRIPTION = re.compile("desc|beschreib|subtit|italic|muted")
_TALLEST_CELL = 6  # lines; a taller cell is a column of the page
_FEWEST_LINKS = 3  # in a row, to be navigation
_LONGEST_LINK = 4  # words, in navigation
_MAIN_SHARE = 0.5  # What holds this much of the page's text is no part of its surroundings, whatever it is called.


class _Flowed(NamedTuple):
    cells: list[list[Span]]
    is_link: bool


@dataclass
class _Open:
    """An element whose end has not been reached."""

    style: Style
    in_link: bool
    first_line: int
    cell_starts: list[int] = field(default_factory=list)
    """Of a table's row, the first line of each cell."""


def flowed(page: html.HtmlElement) -> list[Line]:
    """The page's lines. A block is a card: an element of several lines that has others like it beside it."""
    flow = _Flow(len(page.text_content()), _tab_titles(page))
    walk = etree.iterwalk(page, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            flow.end(element)
        elif not flow.start(element):
            walk.skip_subtree()
    return flow.finished()


class _Flow:
    """Gathers lines as the elements of a page start and end."""

    def __init__(self, characters: int, tabs: dict[str, str]) -> None:
        self._characters, self._tabs = characters, tabs
        self._open = [_Open(Style(), False, 0)]
        self._lines: list[_Flowed] = []
        self._cells: list[list[Span]] = [[]]
        self._only_links = True
        self._blocks: dict[int, int] = {}
        self._children: dict[html.HtmlElement, Counter[str]] = {}

    def start(self, element: html.HtmlElement) -> bool:
        """Whether what the element holds is to be read."""
        if element.tag != "sup":
            self._part_at(element)
        parent = self._open[-1]
        if element.tag in ("td", "th"):
            parent.cell_starts.append(len(self._lines))
        if element.tag == "sup" and self._cells[-1] and _are_cents(self._cells[-1][-1].text, element.text_content()):
            before = self._cells[-1].pop()
            self._cells[-1].append(before._replace(text=f"{before.text.rstrip('.,')}.{element.text_content()[-2:]}"))
        self._open.append(_Open(_styled(element, parent.style), parent.in_link or element.tag == "a", len(self._lines)))
        if self._is_left_out(element):
            return False
        if title := self._title_of_tab(element):
            self._lines.append(_Flowed([[Span(title, Style(level=1))]], is_link=False))
        self._add(element.text)
        return True

    def end(self, element: html.HtmlElement) -> None:
        self._part_at(element)
        ended = self._open.pop()
        if ended.cell_starts:
            self._join_cells(ended.cell_starts)
        if len(self._lines) - ended.first_line > 1 and self._has_twin(element):
            card = len(self._blocks) + 1
            for at in range(ended.first_line, len(self._lines)):
                self._blocks.setdefault(at, card)
        self._add(element.tail)

    def finished(self) -> list[Line]:
        lines: list[Line] = []
        for are_links, found in groupby(enumerate(self._lines), key=lambda each: each[1].is_link):
            run = list(found)
            if are_links and len(run) >= _FEWEST_LINKS and len(run) < len(self._lines):
                continue
            for at, line in run:
                cells = tuple(Cell(tuple(spans)) for spans in line.cells)
                lines.append(Line(len(lines) + 1, cells, block=self._blocks.get(at, 0)))
        return lines

    def _add(self, text: str | None) -> None:
        if not text or not (text.strip() or self._cells[-1]):
            return
        self._cells[-1].append(Span(re.sub(r"[ \t\r\n]+", " ", text), self._open[-1].style))
        if text.strip() and (not self._open[-1].in_link or re.search(r"\d", text)):
            self._only_links = False

    def _part_at(self, element: html.HtmlElement) -> None:
        """End the line at the edge of a block, and the cell at the edge of a field."""
        if element.tag not in _INLINE:
            if cells := [cell for cell in self._cells if cell]:
                self._lines.append(_Flowed(cells, self._only_links))
            self._cells, self._only_links = [[]], True
        elif self._cells[-1] and _is_field(element):
            self._cells.append([])

    def _join_cells(self, starts: list[int]) -> None:
        """Make one line of the first lines of a row's cells. Their other lines follow it."""
        stops = [*starts[1:], len(self._lines)]
        cells = [self._lines[start:stop] for start, stop in zip(starts, stops, strict=True) if stop > start]
        if len(cells) > 1 and max(map(len, cells)) <= _TALLEST_CELL:
            first = _Flowed(
                [spans for cell in cells for spans in cell[0].cells], all(cell[0].is_link for cell in cells)
            )
            for at in range(starts[0], len(self._lines)):
                self._blocks.pop(at, None)
            self._lines[starts[0] :] = [first, *(line for cell in cells for line in cell[1:])]

    def _title_of_tab(self, element: html.HtmlElement) -> str:
        """The words on the tab that shows an element, unless it starts with them itself."""
        title = self._tabs.get(element.get("id", ""), "")
        if not title or not _PANEL.search(f"{element.get('class', '')} {element.get('role', '')}"):
            return ""
        first = next((text.strip() for text in element.itertext() if text.strip()), "")
        return "" if title.lower() in first.lower() else title

    def _has_twin(self, element: html.HtmlElement) -> bool:
        if (parent := element.getparent()) is None:
            return False
        if parent not in self._children:
            self._children[parent] = Counter(map(_kind, parent))
        return self._children[parent][_kind(element)] > 1

    def _is_left_out(self, element: html.HtmlElement) -> bool:
        names = f"{element.get('class', '')} {element.get('id', '')}".lower()
        if element.tag in ("del", "s", "strike", "sup"):  # An old price, or the mark of a footnote.
            return not re.search(r"[^\W\d_]{2}", element.text_content())
        if element.tag == "button":
            opens = element.get("aria-expanded") or _OPENS_SECTION.search(names)
            return not (opens or self._open[-1].style.level)
        if _is_row_of_links(element):
            return len(element.text_content()) < _MAIN_SHARE * self._characters
        around = element.tag in ("nav", "footer", "address") or element.get("role") in ("navigation", "contentinfo")
        if not (around or _SURROUNDINGS.search(names)):
            return False
        if "footer" in (element.tag, element.get("class")) and next(element.iterancestors(*_ITEMS), None) is not None:
            return False
        return bool(element.tag == "nav" or len(element.text_content()) < _MAIN_SHARE * self._characters)


def _tab_titles(page: html.HtmlElement) -> dict[str, str]:
    """For the id of each element that a link or a button shows, the words on that."""
    titles: dict[str, str] = {}
    for tab in page.iter("a", "button"):
        target = next(filter(None, map(tab.get, _TARGETS)), "")
        titles.setdefault(target.removeprefix("#"), " ".join(tab.text_content().split()))
    return {target: title for target, title in titles.items() if target}


def _are_cents(before: str, raised: str) -> bool:
    return bool(re.search(r"(?<![\d.,])\d{1,3}[.,]?$", before[-10:]) and re.fullmatch(r"[.,]?\d\d", raised))


def _kind(element: html.HtmlElement) -> str:
    return ".".join([str(element.tag), *element.get("class", "").split()[:1]])


def _is_row_of_links(element: html.HtmlElement) -> bool:
    """Whether an element has nothing but several short links, each to another place."""
    if len(element) < _FEWEST_LINKS or any(child.tag != "a" or len(child) for child in element):
        return False
    loose = "".join(filter(None, [element.text, *(child.tail for child in element)]))
    is_short = all(len((child.text or "").split()) <= _LONGEST_LINK for child in element)
    priced = sum(bool(re.search(r"\d", child.text or "")) for child in element)
    places = {child.get("href") for child in element}
    return is_short and priced <= 1 and len(places) == len(element) and not re.search(r"\w", loose)


def _is_field(element: html.HtmlElement) -> bool:
    """Whether an inline element is one of several that make up its parent, with no loose text between them."""
    before = element.getprevious()
    around = (element.getparent().text if before is None else before.tail, element.tail)
    styles = f"{element.get('style', '')} {element.getparent().get('style', '')}"
    is_placed = element.get("class") or re.search("flex|grid|float", styles)
    in_row = element.tag == "span" and element.getparent().tag in ("div", "li")
    return bool(is_placed or in_row) and not any(text and text.strip() for text in around)


def _styled(element: html.HtmlElement, outer: Style) -> Style:
    """Style sheets are not read, but a class's name often tells what it is for."""
    own = element.get("style", "").replace(" ", "").lower()
    names = "" if len(element) > 1 else element.get("class", "").lower()
    italic = element.tag in ("i", "em", "small") or "italic" in own or bool(_DESCRIPTION.search(names))
    bold = element.tag in _BOLD or bool(re.search("font-weight:(?:bold|[6-9]00)", own) or _TITLE.search(names))
    named = element.get("class") or element.tag in ("p", "li", "dd", "dt", *_LEVELS)
    is_heading = element.get("role") == "heading" or (_SECTION_TITLE.search(names) and not italic)
    return Style(
        bold=outer.bold or (bold and not italic),
        italic=outer.italic or italic,
        level=_LEVELS.get(element.tag, outer.level or (_SECTION_LEVEL if is_heading else 0)),
        face=_kind(element) if named else outer.face,
    )
