"""What word processors save, docx and RTF, as lines. A tab or a table's cell starts a new cell of a line."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from xml.etree import ElementTree

from winegraph.documents.archives import MAX_UNPACKED, names_in, unzipped
from winegraph.documents.lines import Cell, Line, Span, Style
from winegraph.documents.sheets import Row, Sheet, Tally, is_struck
from winegraph.documents.source import Source
from winegraph.errors import BadInput

_STRUCK = "struck"  # the face of text that is struck through
_TAB, _BREAK = Span("\t"), Span("\n")
_OFF = ("0", "false", "off")
_LINES_IN_A_CELL = 3  # With more, a table's cell is a column of the page.

_RTF_TOKEN = re.compile(r"\\([a-zA-Z]+)(-?\d{1,9})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.DOTALL)
_RTF_UNSHOWN = {"*", "fonttbl", "colortbl", "stylesheet", "info", "pict", "object", "listtext", "pntext", "footnote"}
_RTF_UNSHOWN |= {f"{margin}{pages}" for margin in ("header", "footer") for pages in ("", "l", "r", "f")}
_RTF_TEXT = dict.fromkeys(("par", "line", "row", "page", "sect", "column", "\n", "\r"), "\n")
_RTF_TEXT |= {"tab": "\t", "cell": "\t", "~": " ", "_": "-", "\\": "\\", "{": "{", "}": "}", "bullet": "•"}
_RTF_TEXT |= {"endash": "–", "emdash": "—", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"}
# A character by its number, and what an old reader is to show in its place.
_RTF_UNICODE = re.compile(r"(\\u-?\d{1,5}) ?(?:\\'[0-9a-fA-F]{2}|[^\\{}])")


def read_docx(source: Source) -> list[Sheet]:
    try:
        (xml,) = unzipped(source, ["word/document.xml"], MAX_UNPACKED)
        sheet = _sheet(_docx_spans(ElementTree.fromstring(xml), Style()), source.name)
    except (ElementTree.ParseError, RecursionError, LookupError):
        raise BadInput(f"{source.name} is a damaged Word document.") from None
    has_pictures = any(path.startswith("word/media/") for path in names_in(source))
    note = f"The pictures in {source.name} were not read. If they hold any of the list, export it as a PDF."
    return [sheet._replace(notes=(*sheet.notes, note)) if has_pictures else sheet]


def read_rtf(source: Source) -> list[Sheet]:
    try:
        return [_sheet(_rtf_spans(source.data.decode("latin-1")), source.name)]
    except LookupError:
        raise BadInput(f"{source.name} is a damaged RTF document.") from None


def _docx_spans(element: ElementTree.Element, style: Style) -> Iterator[Span]:
    tag = element.tag.rpartition("}")[2]
    if tag in ("pPr", "del", "moveFrom", "Fallback") or _setting(element, "rPr/{*}vanish"):
        return
    if tag == "p":
        heading = re.fullmatch(
            r"(?i)(?:heading|titre|t.?tulo|titolo|.?berschrift|kop)(\d)", _setting(element, "*/{*}pStyle")
        )
        style = Style(level=int(heading[1]) if heading else 0)
    elif tag == "r":
        bold, italic, *struck = (
            bool(_setting(element, f"rPr/{{*}}{each}")) for each in ("b", "i", "strike", "dstrike")
        )
        style = style._replace(bold=bold, italic=italic, face=_STRUCK if any(struck) else "")
    inside = [span for child in element for span in _docx_spans(child, style)]
    if tag == "tc" and _TAB not in inside and inside.count(_BREAK) <= _LINES_IN_A_CELL:
        inside[-1:] = [_TAB]
    yield from inside
    if tag == "t":
        yield Span(element.text or "", style)
    elif tag in ("tab", "ptab"):
        yield _TAB
    elif tag in ("p", "br", "cr") or (tag == "tr" and inside[-1:] != [_BREAK]):
        yield _BREAK
    elif tag == "noBreakHyphen":
        yield Span("-", style)


def _setting(element: ElementTree.Element, path: str) -> str:
    """The value of one of a paragraph's or a run's properties, or nothing if it is absent or turned off."""
    found = element.find("{*}" + path)
    value = "" if found is None else next(iter(found.attrib.values()), "on")
    return "" if value in _OFF else value


def _rtf_spans(text: str) -> Iterator[Span]:
    page = re.search(r"\\ansicpg(\d+)", text)
    encoding = f"cp{page[1]}" if page else "cp1252"
    groups = [(Style(), True)]  # The style of each open group, and whether it is shown.
    for token in _RTF_TOKEN.finditer(text if r"\uc0" in text else _RTF_UNICODE.sub(r"\1 ", text)):
        word, number, byte, symbol, brace, typed = token.groups()
        style, is_shown = groups[-1]
        if brace:
            groups[-1:] = [groups[-1]] * (2 if brace == "{" else len(groups) == 1)
        elif (word or symbol) in _RTF_UNSHOWN:
            groups[-1] = style, False
        elif word in ("b", "i", "strike", "striked", "plain"):
            groups[-1] = _restyled(style, word, number != "0"), is_shown
        elif is_shown and word == "u" and number:
            yield Span(chr(int(number) % 0x10000).encode(errors="ignore").decode().replace("\u2028", "\n"), style)
        elif is_shown and (byte or typed):
            yield Span((bytes.fromhex(byte) if byte else typed.encode("latin-1")).decode(encoding, "replace"), style)
        elif is_shown:
            yield Span(_RTF_TEXT.get(word or symbol, ""), style)


def _restyled(style: Style, word: str, is_on: bool) -> Style:
    looks = {"b": style._replace(bold=is_on), "i": style._replace(italic=is_on), "plain": Style()}
    return looks.get(word, style._replace(face=_STRUCK if is_on else ""))


def _parted(spans: Iterable[Span], mark: str) -> list[list[Span]]:
    parts: list[list[Span]] = [[]]
    for span in spans:
        first, *others = span.text.split(mark)
        parts[-1].append(span._replace(text=first))
        parts += [[span._replace(text=text)] for text in others]
    return parts


def _cell(spans: Iterable[Span]) -> Cell:
    """A cell in which each run of one style is one span."""
    runs = groupby((span for span in spans if span.text), key=lambda span: span.style)
    return Cell(tuple(Span("".join(span.text for span in run), style) for style, run in runs))


def _sheet(spans: Iterable[Span], name: str) -> Sheet:
    """Text that is struck through is left out, with its whole line if it has that line's words."""
    rows, lines, struck, block = [], [], [], 0
    for number, line in enumerate(_parted(spans, "\n"), 1):
        cells = _parted(line, "\t")
        if not cells[-1] or not _cell(cells[-1]).text:
            cells.pop()
        kept = [_cell(span for span in cell if span.style.face != _STRUCK) for cell in cells]
        whole, row = Row(number, [_cell(cell).text for cell in cells]), Row(number, [cell.text for cell in kept])
        if is_struck(whole, row):
            struck.append(whole)
        elif row.text:
            rows.append(row)
            lines.append(Line(number, tuple(cell for cell in kept if cell.text), block=block))
        else:
            block += 1
    return Sheet("", Tally(name).filled(rows), lines=lines, struck=struck)
