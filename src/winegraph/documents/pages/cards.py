"""Setting the blocks of a web page beside one another, as its tables and style sheets would, and telling its cards."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, groupby, zip_longest

from winegraph.documents.figures import Figures
from winegraph.documents.lines import Cell, Span, Style
from winegraph.documents.pages.elements import Element

_TALLEST_CELL = 6  # lines; a taller cell is a column of the page
_TALLEST_CARD = 8  # lines
_FEWEST_NAMES = 4  # in a column of names. Fewer lines may be those of one entry with several prices.
_MOSTLY, _FEWEST_CARDS = 0.6, 3  # the share and the number of the lines of a look that make it that of titles
_NO_PRICE = Cell((Span("–"),))

Column = tuple[str, int]
"""The kind of a block, and its place among those beside it."""


@dataclass(eq=False, slots=True)
class DraftLine:
    """A line that may yet be moved or joined to another."""

    cells: list[Cell | Column]
    """One that is empty is given by its column."""
    figures: int
    """How many it has, if it has no wording. Otherwise 0."""
    priced: bool
    style: Style
    """That of its first words."""
    is_link: bool
    after_gap: bool
    card: int = 0


class Block:
    """A block and its lines."""

    def __init__(self, element: Element, lines: list[DraftLine]) -> None:
        self.element, self.lines = element, lines
        self.has_words = not all(line.figures for line in lines)
        self.priced = any(line.priced for line in lines)


class Arranger:
    """Arranges the lines of one page."""

    def __init__(self, figures: Figures) -> None:
        self._figures = figures
        self._cards = count(1)
        self._price_columns: set[Column] = set()

    def line(self, cells: list[Cell], is_link: bool, after_gap: bool) -> DraftLine:
        text = " ".join(cell.text for cell in cells)
        figures = self._figures.alone(text) or int(text in ("-", "–", "—", "$", "€", "£"))
        priced = bool(self._figures.digits(text)) if figures else self._figures.ends(text[-20:])
        return DraftLine([*cells], figures, priced, cells[0].spans[0].style, is_link, after_gap)

    def cells_of(self, line: DraftLine) -> tuple[Cell, ...]:
        """An empty cell in a column of prices has a dash, so that the prices beside it keep their columns."""
        kept = (cell for cell in line.cells if isinstance(cell, Cell) or cell in self._price_columns)
        return tuple(cell if isinstance(cell, Cell) else _NO_PRICE for cell in kept)

    def note_card(self, lines: list[DraftLine]) -> None:
        """Mark the lines of a repeated element as one card. Cards in it stay, unless they make one entry."""
        if len(lines) < 2:
            return
        card = next(self._cards)
        priced = {line.card for line in lines if line.priced}
        has_entries = any(line.card and line.card in priced and not line.figures for line in lines)
        is_entry = len(lines) <= _TALLEST_CARD and bool(priced) and not has_entries
        for line in lines:
            if is_entry or not line.card:
                line.card = card
            if is_entry and sum(each.priced for each in lines) == 1:
                line.after_gap = False

    def arranged(self, parts: list[Block]) -> list[DraftLine]:
        """The lines of some blocks that follow one another in the same element."""
        if _are_columns(parts):
            return [_one_line([*row]) for row in zip(*(part.lines for part in parts), strict=True)]
        if any(part.element.tag in ("td", "th") for part in parts):
            return [line for entry in self._entries_of_row(parts) for line in self._joined(entry)]
        if rows := _rows_of_grid(parts):
            return [line for row in rows for line in self._joined(row)]
        lines = []
        for are_figures, found in groupby(parts, key=_is_one_figure):
            run = list(found)
            lines += self._joined(run) if are_figures else [line for part in run for line in part.lines]
        if len(lines) > _TALLEST_CARD:
            return lines
        if _is_numbered(lines):
            lines[1].cells[:0] = lines[0].cells
            return lines[1:]
        has_whole_entry = any(part.priced and any(line.style.level for line in part.lines[:-1]) for part in parts)
        return lines if has_whole_entry else _title_first(lines)

    def _entries_of_row(self, cells: list[Block]) -> list[list[Block]]:
        """A table's row may have several entries side by side, each with its description under its name."""
        tall = [at for at, cell in enumerate(cells) if cell.has_words and len(cell.lines) > 1]
        if any(cell.priced for cell in cells):
            starts = [at for at in range(1, len(cells)) if cells[at].has_words and cells[at - 1].priced]
            entries = [cells[start:stop] for start, stop in zip([0, *starts], [*starts, len(cells)], strict=True)]
            are_whole = all(entry[0].has_words and any(cell.priced for cell in entry) for entry in entries)
            return entries if tall and are_whole else [cells]
        return [[cell] for cell in cells] if len(tall) == sum(bool(cell.lines) for cell in cells) else [cells]

    def _joined(self, row: list[Block]) -> list[DraftLine]:
        """One line of the first lines of some cells, and one of each further line of figures. Other lines follow."""
        filled = [cell for cell in row if cell.lines]
        if len(row) < 2 or not filled or any(map(_is_list, filled)):
            lines = [line for cell in row for line in cell.lines]
        else:
            first = _one_line([cell.lines[0] for cell in filled])
            first.cells = list(self._first_cells(row, first.priced))
            further = zip_longest(*(cell.lines[1:] for cell in filled if not cell.has_words))
            lines = [first, *(_one_line([line for line in each if line]) for each in further)]
            lines += [line for cell in filled if cell.has_words for line in cell.lines[1:]]
            for line in lines:
                line.card, line.after_gap = 0, False
        if any(cell.has_words for cell in row):
            self.note_card(lines)
        return lines

    def _first_cells(self, row: list[Block], priced: bool) -> Iterator[Cell | Column]:
        after_words = False
        for at, cell in enumerate(row):
            column = (cell.element.kind, at)
            if cell.lines:
                yield from cell.lines[0].cells
            elif priced and after_words:
                yield column
            if cell.priced and not cell.has_words:
                self._price_columns.add(column)
            after_words = after_words or cell.has_words


def with_priced_titles(lines: list[DraftLine]) -> list[DraftLine]:
    """Move each card's one line of prices beside its title, if titles of that style nearly always have one."""
    cards = [list(card) for _, card in groupby(lines, key=lambda line: line.card)]
    prices = [_price_of(card) for card in cards]
    titles = Counter(card[0].style for card, price in zip(cards, prices, strict=True) if price)
    looks = Counter(line.style for line in lines)
    for card, price in zip(cards, prices, strict=True):
        if price and titles[card[0].style] >= max(_MOSTLY * looks[card[0].style], _FEWEST_CARDS):
            card[0].cells += price.cells
            card.remove(price)
    return [line for card in cards for line in card]


def _price_of(card: list[DraftLine]) -> DraftLine | None:
    """A card's only line of prices, if the card starts with a title that has none."""
    title, prices = card[0], [line for line in card if line.priced and line.figures]
    is_title = title.card and (title.style.level or title.style.bold) and not title.figures and len(title.cells) == 1
    return prices[0] if is_title and len(prices) == 1 else None


def _one_line(lines: list[DraftLine]) -> DraftLine:
    figures = sum(line.figures for line in lines) if all(line.figures for line in lines) else 0
    cells = [cell for line in lines for cell in line.cells]
    priced, is_link = any(line.priced for line in lines), all(line.is_link for line in lines)
    return DraftLine(cells, figures, priced, lines[0].style, is_link, lines[0].after_gap)


def _is_list(cell: Block) -> bool:
    """Whether a cell is a column of the page, with entries of its own."""
    return len(cell.lines) > _TALLEST_CELL or sum(line.priced and not line.figures for line in cell.lines) > 1


def _are_columns(parts: list[Block]) -> bool:
    """Whether the first block is a list of names, and the others have as many lines of prices."""
    names, *others = parts
    if len(names.lines) < _FEWEST_NAMES or names.priced or len({line.style for line in names.lines}) > 1:
        return False
    return all(part.priced and not part.has_words and len(part.lines) == len(names.lines) for part in others)


def _is_one_figure(part: Block) -> bool:
    """Whether a block has one figure and no more, or is an empty place for one."""
    return [line.figures for line in part.lines] in ([], [1])


def _rows_of_grid(parts: list[Block]) -> list[list[Block]]:
    """Blocks of one tag are a table's cells if each row has words, and then two or more places for a figure."""
    rows: list[list[Block]] = [[]]
    for part in parts:
        if part.has_words and rows[-1][-1:] and not rows[-1][-1].has_words and len(parts) > _TALLEST_CELL:
            rows.append([])
        rows[-1].append(part)
    are_alike = len({part.element.tag for part in parts}) == 1 and len(set(map(len, rows))) == 1
    return rows if are_alike and all(map(_is_row, rows)) else []


def _is_row(parts: list[Block]) -> bool:
    worded = [part for part in parts if part.has_words]
    is_flat = len(worded) == 1 or all(len(part.lines) == 1 and not part.lines[0].style.level for part in worded)
    ends_in_figures = all(map(_is_one_figure, parts[-2:])) and any(part.lines for part in parts[-2:])
    return bool(worded) and is_flat and ends_in_figures and not any(part.priced for part in worded[1:])


def _is_numbered(lines: list[DraftLine]) -> bool:
    """Whether a card starts with a number that is not its price, since that comes after its name."""
    starts_with_number = len(lines) > 1 and lines[0].figures == 1 and lines[0].priced and not lines[1].figures
    has_price = any(line.priced and (line.figures or len(line.cells) > 1) for line in lines[1:])
    return starts_with_number and has_price and lines[0].style != lines[-1].style


def _title_first(lines: list[DraftLine]) -> list[DraftLine]:
    """In a card with a price, a badge or a region above the title is read after it."""
    titles = [at for at, line in enumerate(lines) if line.style.level and not line.figures]
    if len(titles) != 1:
        return lines
    above, title, below = lines[: titles[0]], lines[titles[0]], lines[titles[0] + 1 :]
    has_entry_above = any(line.priced for line in above) and not all(line.figures for line in above)
    return lines if has_entry_above or not any(line.priced for line in lines) else [title, *below, *above]
