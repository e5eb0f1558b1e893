"""What every laid-out format becomes: lines of text, each with its page, position and style."""

from typing import NamedTuple

Outline = tuple[complex, ...]
"""Where some text lies on its page as the file shows it: its corners, clockwise from the top of its first letter.

A corner's real part is a share of the page's width, and its imaginary part of the height. Text with no place has none.
"""


def stretch_of(outline: Outline, start: float, end: float) -> Outline:
    """The part of it between two shares of its length."""
    if not outline:
        return ()
    first, second, third, fourth = outline
    above, below = second - first, third - fourth
    return first + start * above, first + end * above, fourth + end * below, fourth + start * below


def outline_over(first: Outline, last: Outline) -> Outline:
    """From the start of one to the end of another to its right."""
    return (*first[:1], *last[1:3], *first[3:])


class Style(NamedTuple):
    """How some text looks. What a format does not tell is left at its default."""

    size: float = 0.0
    """The height of the type, in the units of the page."""
    bold: bool = False
    italic: bool = False
    level: int = 0
    """From 1 for the highest heading, in a format that marks headings."""
    face: str = ""
    """Anything else that tells one look from another, such as a font's name or an element's class."""


class Span(NamedTuple):
    """Text in one style, with where it starts and ends across the page. Both are 0 if it has no position."""

    text: str
    style: Style = Style()
    left: float = 0.0
    right: float = 0.0


class Cell(NamedTuple):
    """Spans that follow one another with no wide gap."""

    spans: tuple[Span, ...]

    @property
    def text(self) -> str:
        return " ".join("".join(span.text for span in self.spans).split())

    @property
    def left(self) -> float:
        return self.spans[0].left

    @property
    def right(self) -> float:
        return self.spans[-1].right


class Line(NamedTuple):
    """One line of one column of text. A price far to the right of a name is a second cell of the same line."""

    number: int
    """From 1 through the whole document. In a text file, it is the line of the file."""
    cells: tuple[Cell, ...]
    page: int | None = None
    """From 1, or None in a format that has no pages."""
    top: float = 0.0
    """Measured down the page, as `bottom` is. Both are 0 if the line has no position."""
    bottom: float = 0.0
    block: int = 0
    """It changes where a column, a paragraph of plain text or a web page's card ends."""
    confidence: float = 1.0
    """From 0 to 1: how sure it is that these are the printed characters."""
    outline: Outline = ()

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)

    @property
    def spans(self) -> list[Span]:
        return [span for cell in self.cells for span in cell.spans]

    @property
    def style(self) -> Style:
        """That of its first words."""
        spans = self.spans
        return next((span for span in spans if any(map(str.isalpha, span.text))), spans[0]).style


class Word(NamedTuple):
    """A word or a phrase in an upright box, whose `top` is less than its `bottom`."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    style: Style = Style()
    confidence: float = 1.0
    outline: Outline = ()

    def part(self, start: int, end: int) -> "Word":
        """The characters from `start` to `end`, placed as if all were equally wide."""
        first, last = start / len(self.text), end / len(self.text)
        width, outline = self.right - self.left, stretch_of(self.outline, first, last)
        left, right = self.left + first * width, self.left + last * width
        return self._replace(text=self.text[start:end], left=left, right=right, outline=outline)

    def joined(self, after: "Word", between: str = "") -> "Word":
        """One word of this and the next to its right."""
        outline = outline_over(self.outline, after.outline)
        return self._replace(text=self.text + between + after.text, right=after.right, outline=outline)


def plain_line(number: int, *cells: str, style: Style = Style(), block: int = 0) -> Line:  # noqa: B008
    """A line with no position, in one style."""
    return Line(number, tuple(Cell((Span(cell, style),)) for cell in cells), block=block)
