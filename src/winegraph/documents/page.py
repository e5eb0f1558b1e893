"""Web pages: the rows of their tables, and their lines."""

import re
from collections.abc import Iterator

from lxml import etree, html

from winegraph.documents.flow import flowed
from winegraph.documents.sheets import Row, Sheet, Tally
from winegraph.documents.source import Source
from winegraph.errors import BadInput

_BLOCKS = ("p", "div", "li", "br", "h1", "h2", "h3", "h4", "h5", "h6", "dt", "dd", "section", "article")
_UNSEEN = ("script", "style", "noscript", "select", "svg", "template", "title", etree.Comment)
_HEADINGS = ("h2", "h3", "h4", "caption")
_SIGN_IN = re.compile(r"\b(log(ged)?|sign(ed)?)[ -]?in(to)?\b", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SIGN_IN_ROWS, _SIGN_IN_LINES = 4, 40  # A page that is this long has more on it than a request to sign in.
_WIDEST_SPAN = 1_000  # As in browsers.


def read_page(source: Source) -> list[Sheet]:
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    try:
        page = html.document_fromstring(source.text().encode(), parser)
    except etree.ParserError:
        return []
    if parser.error_log.filter_from_fatals():  # The parser has dropped the rest of the page.
        raise BadInput(f"{source.name} is nested too deeply, or too large, to be read whole. Copy its text to a file.")
    etree.strip_elements(page, *_UNSEEN, with_tail=False)
    laid_out = flowed(page)
    etree.strip_elements(page, "nav", "footer", with_tail=False)
    for block in page.iter(*_BLOCKS):
        block.text, block.tail = _on_new_line(block.text), _on_new_line(block.tail)
    rows, lines = page.xpath("//tr[not(.//tr)]"), _lines(page)
    asks = page.xpath("//input[@type='password']") or _SIGN_IN.search(page.text_content())
    if asks and len(rows) < _SIGN_IN_ROWS and len(lines) < _SIGN_IN_LINES:
        raise BadInput(f"{source.name} is a sign-in page and not your list. Sign in to the site, then export again.")
    cells = _table(page) if len(rows) > 1 else Sheet.of(laid_out).rows
    return [Sheet("", Tally(source.name).filled(cells), lines=laid_out)]


def _on_new_line(text: str | None) -> str:
    """Without control characters, which lxml reads from a page but refuses to write into one."""
    return "\n" + _CONTROL.sub(" ", text or "")


def _lines(element: html.HtmlElement) -> list[str]:
    return [" ".join(line.split()) for line in element.text_content().splitlines() if line.strip()]


def _table(page: html.HtmlElement) -> Iterator[Row]:
    """The rows of every table, with the headings between them. A cell that spans rows holds for each of them."""
    spans: dict[int, tuple[str, int]] = {}  # By column, the text of a cell from above and its last row's number.
    group = None
    for number, element in enumerate(filter(_is_row, page.iter("tr", *_HEADINGS)), 1):
        if element.getparent() is not group:
            group, spans = element.getparent(), {}
        spans = {column: (text, last) for column, (text, last) in spans.items() if last >= number}
        cells, column = {column: text for column, (text, _) in spans.items()}, 0
        for cell in list(element.iterchildren("td", "th")) or [element]:
            while column in cells:
                column += 1
            width, height = min(_span(cell, "colspan"), _WIDEST_SPAN), _span(cell, "rowspan")
            for text in ["\n".join(_lines(cell))] + [""] * (width - 1):
                cells[column] = text
                if height > 1:
                    spans[column] = (text, number + height - 1)
                column += 1
        yield Row(number, [cells.get(column, "") for column in range(max(cells) + 1)])


def _is_row(element: html.HtmlElement) -> bool:
    """A table's row that holds no other table, or a heading outside any row."""
    if element.tag == "tr":
        return element.find(".//tr") is None
    return next(element.iterancestors("tr"), None) is None


def _span(cell: html.HtmlElement, attribute: str) -> int:
    digits = re.match(r"\s*([1-9][0-9]{0,6})", cell.get(attribute, ""))
    return int(digits[1]) if digits else 1
