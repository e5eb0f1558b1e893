"""Cutting laid-out lines into headings, notes and entries, by the tagger and the table `layout_weights`."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from winegraph import knowledge
from winegraph.documents.lines import Line, Outline
from winegraph.lists.layout import features
from winegraph.lists.layout.clues import Clues, Subject, clues_of
from winegraph.lists.layout.figures import side_by_side
from winegraph.lists.layout.habits import all_parted
from winegraph.lists.layout.small_print import without_small_print
from winegraph.quantity.scanner import SIZE
from winegraph.tagging import Evidence, Lattice, Run, Weights
from winegraph.text.doubt import LIKELY, ROUGH, SURE, Doubt

HEADING, NOTE, ENTRY = "heading", "note", "entry"
NAME, MORE = "name", "more"
"""The tags of an entry's lines up to its first with words, and of its other lines."""
TAGS = (HEADING, NOTE, NAME, MORE)

_HOPELESS = 9.0  # A line that scores so much better as a name than as more of an entry is never tried as that.
_MOST_LINES = 14  # in an entry
_LEGIBLE, _CLEARLY_LEGIBLE = 0.75, 0.95


class Part(NamedTuple):
    """A heading, a note or an entry."""

    role: str
    lines: Sequence[Clues]
    doubt: Doubt = Doubt()
    """That these lines, as printed, are one such part."""

    @property
    def line(self) -> Line:
        return self.lines[0].parted.line

    @property
    def priced(self) -> bool:
        return any(each.priced for each in self.lines)

    def outlines(self, page: int | None) -> tuple[Outline, ...]:
        """Of its lines on a page, but for those of a description."""
        lines = [each.parted.line for each in self.lines if each.priced or each is self.lines[0] or not each.prose]
        return tuple(line.outline for line in lines if line.outline and line.page == page)


@cache
def layout_weights() -> Weights:
    return Weights.from_rows(knowledge.table("layout_weights"), TAGS)


def cut_into_parts(lines: Sequence[Line], subject: Subject) -> tuple[list[Part], list[Line]]:
    """A document's headings, notes and entries in order; and its small print, headers, footers and page numbers."""
    clues, small_print = clues_and_small_print(lines, subject)
    lattice = Lattice(len(clues), possible_runs(clues, layout_weights()))
    return list(_with_shifted_prices_doubted([_part(run, clues, lattice) for run in lattice.best_path()])), small_print


def clues_and_small_print(lines: Sequence[Line], subject: Subject) -> tuple[list[Clues], list[Line]]:
    """The clues of the lines that are to be tagged, and the small print."""
    split = all_parted([each for line in lines for each in side_by_side(line)])
    body, small_print = without_small_print(split, subject)
    return clues_of(body, subject) if body else [], small_print


def possible_runs(lines: Sequence[Clues], weights: Weights) -> Iterator[Run]:
    """Every heading, note and entry that the lines might hold, in the order of their starts."""
    neighbours = zip(lines, [None, *lines], [*lines[1:], None], strict=False)
    own = [{name: value for name, value in features.of_line(*each).items() if value} for each in neighbours]
    as_name, as_more = ([weights.weigh(tag, each) for each in own] for tag in (NAME, MORE))
    for start, line in enumerate(lines):
        if line.names_section or ((line.words or line.names_sizes) and not line.has_amount):
            yield Run(HEADING, start, start + 1, (weights.weigh(HEADING, own[start]),))
        if not line.must_head:
            yield from _entries_from(start, lines, weights, as_name, as_more)
        if not (line.must_head or _is_plainly_on_sale(line)):
            yield Run(NOTE, start, start + 1, (weights.weigh(NOTE, own[start]),))


def _entries_from(
    start: int, lines: Sequence[Clues], weights: Weights, as_name: Sequence[Evidence], as_more: Sequence[Evidence]
) -> Iterator[Run]:
    """Each entry that might start at a line, from the shortest to the longest."""
    name, priced, dated = None, False, False
    evidence = []
    for at, line in enumerate(lines[start : start + _MOST_LINES], start):
        if name:
            if _starts_anew(line, lines[at - 1], name):
                return
            beside = weights.weigh(MORE, features.beside_name(line, lines[at - 1], name, priced, dated))
            evidence += [as_more[at], beside]
            if as_more[at].score + beside.score < as_name[at].score - _HOPELESS:
                return
        elif at == start or _may_start_with_figures(lines[start], line):
            evidence.append(as_name[at])
            name = line if line.words else None
        else:
            return
        priced, dated = priced or line.priced, dated or line.dated
        if name:
            whole = weights.weigh(NAME, features.of_entry(lines[start : at + 1], name))
            yield Run(ENTRY, start, at + 1, (*evidence, whole))


def _is_plainly_on_sale(line: Clues) -> bool:
    """Whether a line is a name with a price in a cell of its own."""
    return bool(line.words) and line.has_amount and not line.prose and len(line.parted.line.cells) > 1


def _starts_anew(line: Clues, above: Clues, name: Clues) -> bool:
    """Whether a line cannot be more of an entry, whatever the weights say."""
    is_next_in_series = above is name and line.in_series and name.in_series and line.has_amount and name.has_amount
    is_sized = bool(line.parted.of_kind(SIZE))
    return (
        line.must_head
        or (line.rival and line.priced)
        or (is_next_in_series and line.look == name.look and not (line.runs_on or is_sized))
    )


def _may_start_with_figures(first: Clues, line: Clues) -> bool:
    """A price may stand above its name in a card, or in a document where prices follow right after headings."""
    return (first.apart and line.in_card) or (first.priced and first.usual_price_line == 0 and bool(line.words))


def _with_shifted_prices_doubted(parts: list[Part]) -> Iterator[Part]:
    """Where a section has a price with no name and a name with no price, the prices between may each be one off."""
    for _, found in groupby(parts, key=lambda part: part.role == HEADING):
        section = list(found)
        notes = [(at, part.lines[0]) for at, part in enumerate(section) if part.role == NOTE]
        loose = [at for at, line in notes if line.has_amount and not line.words]
        bare = [at for at, part in enumerate(section) if part.role == ENTRY and not part.priced]
        slipped = range(min(loose + bare) + 1, max(loose + bare)) if loose and bare else ()
        for at, part in enumerate(section):
            yield part._replace(doubt=part.doubt.at_most(ROUGH)) if at in slipped else part


def _part(run: Run, clues: Sequence[Clues], lattice: Lattice) -> Part:
    lines = clues[run.start : run.stop]
    return Part(run.tag, lines, Doubt(min(_probability(run, clues, lattice), _legibility(lines))))


def _probability(run: Run, clues: Sequence[Clues], lattice: Lattice) -> float:
    """That a part starts where the run does and has the same lines, but for any description at its end."""
    probability = 0.0
    for other, marginal in lattice.marginals(run.start):
        if other is run:
            probability += marginal
        elif other.tag == run.tag:
            disputed = clues[min(run.stop, other.stop) : max(run.stop, other.stop)]
            probability += marginal * all(line.prose and not line.priced for line in disputed)
    return probability


def _legibility(lines: Sequence[Clues]) -> float:
    """The confidence that nothing on the lines was misread. A price that is missing from a page may have been."""
    first = lines[0]
    least = min(each.parted.line.confidence for each in lines)
    lacks_price = first.prices_near == 1 and not any(each.priced for each in lines)
    if least < _LEGIBLE or (lacks_price and first.parted.line.page):
        return ROUGH
    return SURE if least >= _CLEARLY_LEGIBLE else LIKELY
