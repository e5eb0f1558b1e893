"""A web page's text as the lines that a browser would show, without the site's own navigation and footer."""

import re
from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from winegraph.documents.elements import HEADINGS, Element
from winegraph.documents.lines import Cell, Line, Span, Style

_INLINE = frozenset(
    "a abbr b bdi cite code data del em font i img ins label mark q s small span strong sub sup time u wbr".split()
)
_BOLD = frozenset({"b", "strong", "dt", "th", "caption", "summary", "legend"})
_LEVELS = {tag: level for level, tag in enumerate(HEADINGS, 1)}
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


def flowed(page: Element) -> list[Line]:
    """The page's lines. A block is a card: an element of several lines that has others like it beside it."""
    flow = _Flow(len(page.text), _tab_titles(page))
    flow.read(page, Style(), in_link=False)
    return flow.finished()


class _Flow:
    """Gathers lines from the elements of a page, in order."""

    def __init__(self, characters: int, tabs: dict[str, str]) -> None:
        self._characters, self._tabs = characters, tabs
        self._lines: list[_Flowed] = []
        self._cells: list[list[Span]] = [[]]
        self._only_links = True
        self._blocks: dict[int, int] = {}

    def read(self, element: Element, style: Style, in_link: bool) -> None:
        """Add what an element holds."""
        if title := self._title_of_tab(element):
            self._lines.append(_Flowed([[Span(title, Style(level=1))]], is_link=False))
        kinds, fields = Counter(map(_kind, element.children)), _fields(element)
        cell_starts = []
        for child in element.contents:
            if isinstance(child, str):
                self._add(child, style, in_link)
                continue
            if child.tag == "sup":
                self._add_decimals(child.text)
            else:
                self._part_at(child, child in fields)
            first_line, own_style = len(self._lines), _styled(child, style)
            if child.tag in ("td", "th"):
                cell_starts.append(first_line)
            if not self._is_left_out(child, own_style):
                self.read(child, own_style, in_link or child.tag == "a")
            self._part_at(child, child in fields)
            if len(self._lines) - first_line > 1 and kinds[_kind(child)] > 1:
                card = len(self._blocks) + 1
                for at in range(first_line, len(self._lines)):
                    self._blocks.setdefault(at, card)
        self._part_at(element, is_field=False)
        if cell_starts:
            self._join_cells(cell_starts)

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

    def _add(self, text: str, style: Style, in_link: bool) -> None:
        if text.strip() or self._cells[-1]:
            self._cells[-1].append(Span(re.sub(r"[ \t\r\n]+", " ", text), style))
        if text.strip() and (not in_link or re.search(r"\d", text)):
            self._only_links = False

    def _add_decimals(self, raised: str) -> None:
        """Two raised digits after a short number are its decimals."""
        spans = self._cells[-1]
        if (
            spans
            and re.fullmatch(r"[.,]?\d\d", raised)
            and re.search(r"(?<![\d.,])\d{1,3}[.,]?$", spans[-1].text[-10:])
        ):
            spans[-1] = spans[-1]._replace(text=f"{spans[-1].text.rstrip('.,')}.{raised[-2:]}")

    def _part_at(self, element: Element, is_field: bool) -> None:
        """End the line at the edge of a block, and the cell at the edge of a field."""
        if element.tag not in _INLINE:
            if cells := [cell for cell in self._cells if cell]:
                self._lines.append(_Flowed(cells, self._only_links))
            self._cells, self._only_links = [[]], True
        elif self._cells[-1] and is_field:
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

    def _title_of_tab(self, element: Element) -> str:
        """The words on the tab that shows an element, unless it starts with them itself."""
        title = self._tabs.get(element.get("id"), "")
        if not title or not _PANEL.search(f"{element.get('class')} {element.get('role')}"):
            return ""
        first = next((text.strip() for text in element.texts if text.strip()), "")
        return "" if title.lower() in first.lower() else title

    def _is_left_out(self, element: Element, style: Style) -> bool:
        names = f"{element.get('class')} {element.get('id')}".lower()
        if element.tag in ("del", "s", "strike", "sup"):  # A figure that is struck out, or the mark of a footnote.
            return not re.search(r"[^\W\d_]{2}", element.text)
        if element.tag == "button":
            opens = element.get("aria-expanded") or _OPENS_SECTION.search(names)
            return not (opens or style.level)
        if _is_row_of_links(element):
            return len(element.text) < _MAIN_SHARE * self._characters
        around = element.tag in ("nav", "footer", "address") or element.get("role") in ("navigation", "contentinfo")
        if not (around or _SURROUNDINGS.search(names)):
            return False
        if "footer" in (element.tag, element.get("class")) and element.is_within(*_ITEMS):
            return False
        return bool(element.tag == "nav" or len(element.text) < _MAIN_SHARE * self._characters)


def _tab_titles(page: Element) -> dict[str, str]:
    """For the id of each element that a link or a button shows, the words on that."""
    titles: dict[str, str] = {}
    for tab in page.find("a", "button"):
        target = next(filter(None, map(tab.get, _TARGETS)), "")
        titles.setdefault(target.removeprefix("#"), " ".join(tab.text.split()))
    return {target: title for target, title in titles.items() if target}


def _kind(element: Element) -> str:
    return ".".join([element.tag, *element.get("class").split()[:1]])


def _is_row_of_links(element: Element) -> bool:
    """Whether an element has nothing but several short links, each to another place."""
    links = element.children
    if len(links) < _FEWEST_LINKS or any(link.tag != "a" or link.children for link in links):
        return False
    has_loose_words = any(isinstance(each, str) and re.search(r"\w", each) for each in element.contents)
    are_short = all(len(link.text.split()) <= _LONGEST_LINK for link in links)
    with_figures = sum(bool(re.search(r"\d", link.text)) for link in links)
    places = {link.get("href") for link in links}
    return are_short and with_figures <= 1 and len(places) == len(links) and not has_loose_words


def _fields(parent: Element) -> set[Element]:
    """The children that are set side by side like the cells of a row, with no loose text next to them."""
    fields = set()
    for child in parent.children:
        is_placed = child.get("class") or re.search("flex|grid|float", f"{child.get('style')} {parent.get('style')}")
        if is_placed or (child.tag == "span" and parent.tag in ("div", "li")):
            fields.add(child)
    for pair in pairwise(parent.contents) if fields else ():
        if any(isinstance(each, str) and each.strip() for each in pair):
            fields.difference_update(pair)
    return fields


def _styled(element: Element, outer: Style) -> Style:
    """Style sheets are not read, but a class's name often tells what it is for."""
    own = element.get("style").replace(" ", "").lower()
    names = "" if len(element.children) > 1 else element.get("class").lower()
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
