"""A web page's text as the lines that a browser would show."""

import re
from collections import Counter
from itertools import groupby, pairwise

from winegraph.documents.figures import Figures
from winegraph.documents.lines import Cell, Line, Span, Style
from winegraph.documents.pages.cards import Arranger, Block, DraftLine, with_priced_titles
from winegraph.documents.pages.elements import HEADINGS, Element

_INLINE = frozenset(
    "a abbr b bdi big cite code data del em font i img ins label mark nobr q s small span strike strong sub sup time u "
    "wbr".split()
)
_PLAIN = ("div", "span", "tr", "td")
_BOLD = frozenset({"b", "strong", "dt", "th", "caption", "summary", "legend"})
_LEVELS = {tag: level for level, tag in enumerate(HEADINGS, 1)}
_TITLE = re.compile("title|titre|titulo|titolo|titel|heading|name|nombre|nome|bold")
_SECTION_TITLE = re.compile(r"(?:section|category|group|\bcat)[-_]*(?:title|heading|header|titre|titulo|titel)")
_LARGE_TYPE = re.compile(r"font-size: ?(?:2[4-9]|[3-9]\d)px")
_SECTION_LEVEL = 3
_DESCRIPTION = re.compile("desc|beschreib|subtit|italic|muted")
_RUN_TOGETHER = re.compile(r"(?:[^\W\d_]{4}|\))\0[\d$€£]|[a-zà-ÿ]{2}\0[A-Z]|[\d€]\0[A-Z][a-z]{2}")
_FEWEST_LINKS = 3  # lines in a row, to be navigation


def flowed(page: Element, figures: Figures) -> list[Line]:
    """The page's lines. A block is a card, or what lies between two cards or blank lines."""
    flow = _Flow(Arranger(figures))
    flow.read(page, Style(), in_link=False)
    return flow.finished()


def heading_level(element: Element) -> int:
    """From 1 for the highest, or 0 if nothing marks it as a heading."""
    if element.get("role") == "heading":
        return _LEVELS.get(f"h{element.get('aria-level')}", _SECTION_LEVEL)
    names = _names(element)
    is_title = _SECTION_TITLE.search(names) and not _DESCRIPTION.search(names)
    return _LEVELS.get(element.tag, _SECTION_LEVEL if is_title or _LARGE_TYPE.search(element.get("style")) else 0)


def runs_together(before: str, after: str) -> bool:
    """Whether the texts of two elements have no space between them only because a style sheet parts them."""
    return bool(_RUN_TOGETHER.search(f"{before[-4:]}\0{after[:3]}"))


class _Flow:
    """Gathers lines from the elements of a page, in order."""

    def __init__(self, arranger: Arranger) -> None:
        self._arranger = arranger
        self._lines: list[DraftLine] = []
        self._cells: list[list[Span]] = [[]]
        self._only_links, self._after_gap = True, False

    def read(self, element: Element, style: Style, in_link: bool) -> None:
        """Add what an element holds."""
        children = element.children
        kinds, fields = (Counter(child.kind for child in children), _fields(element)) if children else ({}, set())
        first = taken = len(self._lines)
        parts = []
        for child in element.contents:
            if isinstance(child, str):
                self._add_text(child, style, in_link, keeps_lines=element.tag == "pre")
            elif child.tag == "br":
                self._break()
            elif child.tag == "sup" and not re.search(r"[^\W\d_]{2}|[$€£]", child.text):
                self._add_decimals(child.text)
            else:
                self._end_at(child, child in fields)
                start = len(self._lines)
                is_link = in_link or (child.tag == "a" and not re.search(r"\d", child.text))
                self.read(child, _styled(child, style), is_link)
                self._end_at(child, child in fields)
                if kinds[child.kind] > 1:
                    self._arranger.note_card(self._lines[start:])
                if child.tag not in _INLINE:
                    loose = [Block(Element(""), self._lines[taken:start])] if start > taken else []
                    parts += [*loose, Block(child, self._lines[start:])]
                    taken = len(self._lines)
        self._end_at(element, is_field=False)
        if parts and len(self._lines) > taken:
            parts.append(Block(Element(""), self._lines[taken:]))
        if len(parts) > 1:
            self._lines[first:] = self._arranger.arranged(parts)

    def finished(self) -> list[Line]:
        kept: list[DraftLine] = []
        for are_links, found in groupby(self._lines, key=lambda line: line.is_link):
            run = list(found)
            if not (are_links and _FEWEST_LINKS <= len(run) < len(self._lines)):
                kept += run
        kept = with_priced_titles(kept)
        lines: list[Line] = []
        block = 0
        for above, line in pairwise([*kept[:1], *kept]):
            block += line.card != above.card or line.after_gap
            lines.append(Line(len(lines) + 1, self._arranger.cells_of(line), block=block))
        return lines

    def _add_text(self, text: str, style: Style, in_link: bool, keeps_lines: bool) -> None:
        for at, line in enumerate(text.splitlines() if keeps_lines else [text]):
            if at:
                self._break()
            words = re.sub(r"[ \t\r\n]+", " ", line).replace("\u200b", "\xa0")
            if before := self._cells[-1][-1] if self._cells[-1] else None:
                if runs_together(before.text, words):
                    self._cells.append([])
                elif before.style != style and before.text[-1:].isdigit() and words[:1].isalpha():
                    words = f" {words}"  # a price and its size
            if words.strip() or self._cells[-1]:
                self._cells[-1].append(Span(words, style))
            if words.strip() and not in_link:
                self._only_links = False

    def _add_decimals(self, raised: str) -> None:
        """Two raised digits after a short number are its decimals. Anything else is the mark of a footnote."""
        spans = self._cells[-1]
        follows_number = spans and re.search(r"(?<![\d.,])\d{1,3}[.,]?$", spans[-1].text[-10:])
        if follows_number and re.fullmatch(r"[.,]?\d\d", raised):
            spans[-1] = spans[-1]._replace(text=f"{spans[-1].text.rstrip('.,')}.{raised[-2:]}")

    def _break(self) -> None:
        """End the line, or leave a blank one."""
        is_blank = not any(self._cells)
        self._end_line()
        self._after_gap = is_blank

    def _end_line(self) -> None:
        if any(self._cells):
            cells = [Cell(tuple(spans)) for spans in self._cells if spans]
            self._lines.append(self._arranger.line(cells, self._only_links, self._after_gap))
            self._cells, self._only_links, self._after_gap = [[]], True, False

    def _end_at(self, element: Element, is_field: bool) -> None:
        """End the line at the edge of a block, and the cell at the edge of a field."""
        if element.tag not in _INLINE:
            self._end_line()
            if element.tag == "p" and element.is_short(1) and re.fullmatch(r"\s*[\xa0\u200b]\s*", element.text):
                self._after_gap = True
        elif self._cells[-1] and is_field:
            self._cells.append([])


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


def _names(element: Element) -> str:
    """An element's classes, unless it only wraps several other elements."""
    return element.get("class").lower() if element.get("class") and len(element.children) <= 1 else ""


def _styled(element: Element, outer: Style) -> Style:
    """The style of an element's text. Style sheets are not read, but a class's name often tells what it is for."""
    if not element.attributes and element.tag in _PLAIN:
        return outer
    own, names = element.get("style").replace(" ", "").lower(), _names(element)
    italic = element.tag in ("i", "em", "small") or "italic" in own or bool(_DESCRIPTION.search(names))
    bold = element.tag in _BOLD or bool(re.search("font-weight:(?:bold|[6-9]00)", own) or _TITLE.search(names))
    named = element.get("class") or element.tag in ("p", "li", "dd", "dt", *_LEVELS)
    return Style(
        bold=outer.bold or (bold and not italic),
        italic=outer.italic or italic,
        level=_LEVELS.get(element.tag) or outer.level or heading_level(element),
        face=element.kind if named else outer.face,
    )
