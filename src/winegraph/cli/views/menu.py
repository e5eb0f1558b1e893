"""A menu, a dinner or a flight, in a terminal."""

from collections.abc import Iterator, Sequence

from winegraph.answers.menu import CourseAnswer, MenuAnswer, PourAnswer
from winegraph.cli.terminal import Line, indented, joined, line
from winegraph.cli.views import (
    View,
    capital,
    doubt_lines,
    location_text,
    placing_lines,
    reason_line,
    stock_text,
    title_line,
    verdict_line,
)
from winegraph.quantity.sizes import STANDARD
from winegraph.text import listed


def menu_view(menu: MenuAnswer) -> View:
    if menu.heading:
        yield line(menu.heading, "bold")
    yield from (line(note, "dim") for note in menu.notes)
    for course in menu.courses:
        if course.pairings or course.short:
            yield ""
            yield line(capital(course.dish), "bold")
            yield from indented(*_course(course, is_dinner=bool(menu.bottles)))
    for note in dict.fromkeys(course.note for course in menu.courses if not (course.pairings or course.short)):
        names = [course.dish for course in menu.courses if course.note == note]
        yield ""
        yield line(f"{note.removesuffix('.')}, so no wine: {'; '.join(names)}.", "dim")
    if menu.bottles:
        yield ""
        yield line("In serving order", "bold")
        yield from indented(*(line(f"{_pour(each)}, with {listed(each.dishes)}") for each in menu.bottles))
    if menu.total:
        yield from indented(line(f"In all: {menu.total}", "dim"))
    if menu.total_a_head:
        yield from indented(line(f"Per head: {menu.total_a_head}", "dim"))


def _course(course: CourseAnswer, *, is_dinner: bool) -> Iterator[Line]:
    for rank, each in enumerate(course.pairings):
        in_market = each.wine.prices if each.wine.price_year else ""
        stock = "" if is_dinner else "; ".join(map(stock_text, each.lots)) or in_market
        yield joined(title_line(each), verdict_line(each.verdict), line(f"  {stock}", "dim"))
        yield from doubt_lines(each.wine, each.bottle)
        if rank == 0:
            yield line(each.wine.description, "dim")
            if in_market and each.wine.producers:
                yield line(f"For example from {listed(each.wine.producers, 'or')}", "dim")
            yield line(course.note, "doubt") if course.note else reason_line(each.grounds[0])
        yield from placing_lines(each.placing)
        if is_dinner:
            yield from _opened(course.bottles_of(each))
    if not course.pairings:
        yield line(course.note, "doubt")
    for glass in course.own_glasses:
        own = glass.pairing
        yield joined(line(f"For {glass.who}: "), title_line(own), verdict_line(own.verdict))
        yield from indented(*doubt_lines(own.wine, own.bottle), reason_line(own.grounds[0]), *_opened(glass.bottles))
        if glass.note:
            yield from indented(line(glass.note, "doubt"))
    yield from (line(f"For {each.who}: {each.note}", "doubt") for each in course.unserved)


def _opened(pours: Sequence[PourAnswer]) -> Iterator[Line]:
    for pour in pours:
        yield line(f"{'Pour' if pour.by_the_glass else 'Open'} {pour.amount}{_details(pour)}", "dim")
        if pour.bottle and pour.bottle.note:
            yield line(pour.bottle.note, "dim")
    if not pours:
        yield line("From the bottles already open", "dim")


def _pour(pour: PourAnswer) -> str:
    """How much of which wine."""
    count = f"{pour.amount} of" if pour.by_the_glass else f"{pour.count} ×"
    return f"{count} {pour.bottle.label if pour.bottle else pour.wine.ask_for}{_details(pour)}"


def _details(pour: PourAnswer) -> str:
    """The size, the price and where it lies, in brackets."""
    size = f"{pour.size} ml" if pour.size == STANDARD else ""  # Any other is among the prices.
    details = ", ".join(filter(None, [size, pour.prices, location_text(pour.bottle) if pour.bottle else ""]))
    return f" ({details})" if details else ""
