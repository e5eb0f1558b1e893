"""How answers look in a terminal."""

from collections.abc import Iterator, Sequence

from winegraph.answers import (
    BottleAnswer,
    CellarAnswer,
    CourseAnswer,
    DishesAnswer,
    FoodAnswer,
    MenuAnswer,
    NodeAnswer,
    PairAnswer,
    PairingAnswer,
    PourAnswer,
    SuggestionAnswer,
    TermAnswer,
    WineAnswer,
)
from winegraph.cli.terminal import Line, indented, joined, line, table
from winegraph.graph import spoken
from winegraph.pairing.reason import Reason
from winegraph.pairing.shown import SHOWN
from winegraph.taste import TASTES
from winegraph.text import counted, listed

View = Iterator[Line | str]

_SIDES = {"for": ("+", ""), "against": ("-", "poor"), "note": ("*", "doubt")}
"""The mark before a reason of each side, and its ink."""
_BAR = 20
_SMALLEST_TERM = 0.05


def pair_view(answer: PairAnswer) -> View:
    yield from _dish(answer.dish)
    yield from (line(note, "doubt" if at else "dim") for at, note in enumerate(answer.notes))
    for place, each in enumerate(answer.pairings, 1):
        yield ""
        yield joined(line(f"{place:>2}. "), _title(each), _verdict(each.verdict))
        others = [line(f"Also {_stock(lot) or f'in row {lot.row}'}", "dim") for lot in each.lots[1:]]
        yield from indented(*_facts(each.wine, each.bottle), *others, *map(_reason, each.grounds), *_placing(each))
    if answer.terms:
        yield ""
        yield _terms(answer.terms, answer.pairings[0].score)


def _terms(terms: Sequence[TermAnswer], score: float) -> str:
    rows = [[f"{term.value:+.2f}", term.name] for term in terms if abs(term.value) >= _SMALLEST_TERM]
    if small := [term.value for term in terms if abs(term.value) < _SMALLEST_TERM]:
        rows.append([f"{sum(small):+.2f}", counted(len(small), "smaller term")])
    return table(["Value", "Term"], [*rows, [f"{score:+.2f}", "the score"]])


def dishes_view(answer: DishesAnswer) -> View:
    yield from (_name(answer.wine), *_facts(answer.wine))
    for place, each in enumerate(answer.dishes, 1):
        yield ""
        yield joined(line(f"{place:>2}. "), line(_capital(each.dish.name), "bold"), _verdict(each.verdict))
        yield from indented(_plate(each.dish), *map(_reason, each.grounds[:2]), *_placing(each))


def profile_view(thing: FoodAnswer | WineAnswer) -> View:
    yield from _dish(thing) if isinstance(thing, FoodAnswer) else (_name(thing), *_facts(thing))
    yield ""
    for name, level in zip(TASTES, thing.taste.array(), strict=True):
        full = round(level * _BAR)
        yield joined(line(f"{name:9}" + "█" * full), line("·" * (_BAR - full), "dim"), line(f" {level:.2f}"))
    if thing.aromas:
        yield ""
        yield line(f"Aromas: {', '.join(thing.aromas)}")
    if isinstance(thing, WineAnswer):
        yield line(f"Match: {thing.match}, with {thing.reviews:,} reviews of such a wine", "dim")


def cellar_view(cellar: CellarAnswer) -> View:
    rows = (
        [each.row, each.label, each.wine.name, each.wine.kind, each.wine.match, _stock(each)] for each in cellar.bottles
    )
    header = ["Row", "Label", "Read as", "Kind", "Match", "Stock"]
    if any(each.page or each.reading != "sure" for each in cellar.bottles):
        laid_out = ([*row, each.page or "", each.reading] for row, each in zip(rows, cellar.bottles, strict=True))
        yield table([*header, "Page", "Reading"], laid_out)
    else:
        yield table(header, rows)
    if guessed := [[each.row, " ".join(each.wine.guesses)] for each in cellar.bottles if each.wine.guesses]:
        yield ""
        yield table(["Row", "Guessed"], guessed)
    if cellar.skipped:
        yield ""
        yield table(["Row", "Skipped", "Why"], ([each.row, each.text, each.reason] for each in cellar.skipped))
    if cellar.columns:
        roles = ([each.sheet, each.number, each.heading, each.role] for each in cellar.columns if each.role)
        yield ""
        yield table(["Sheet", "Column", "Heading", "Role"], roles)
        if unused := [each.heading or f"column {each.number}" for each in cellar.columns if not each.role]:
            yield line(f"Not used: {', '.join(dict.fromkeys(unused))}.", "dim")
    yield ""
    yield line(cellar.summary, "bold")
    yield from (line(note, "doubt") for note in cellar.notes)


def menu_view(menu: MenuAnswer) -> View:
    yield from (line(note, "dim") for note in menu.notes)
    for course in menu.courses:
        if course.pairings:
            yield ""
            yield line(_capital(course.dish), "bold")
            yield from indented(*_course(course, is_dinner=bool(menu.bottles)))
    for note in dict.fromkeys(course.note for course in menu.courses if not course.pairings):
        names = [course.dish for course in menu.courses if course.note == note]
        yield ""
        yield line(f"{note.removesuffix('.')}, so no wine: {'; '.join(names)}.", "dim")
    if menu.bottles:
        yield ""
        yield line("In serving order", "bold")
        yield from indented(*(line(f"{_pour(each)}, with {listed(each.dishes)}") for each in menu.bottles))
    if menu.total:
        yield from indented(line(f"In all: {menu.total}", "dim"))


def _course(course: CourseAnswer, *, is_dinner: bool) -> Iterator[Line]:
    for rank, each in enumerate(course.pairings):
        stock = "" if is_dinner else "; ".join(map(_stock, each.lots))
        yield joined(_title(each), _verdict(each.verdict), line(f"  {stock}", "dim"))
        if each.wine.guesses:
            yield line(" ".join(each.wine.guesses), "doubt")
        if rank == 0:
            yield line(each.wine.description, "dim")
            yield line(course.note, "doubt") if course.note else _reason(each.grounds[0])
        yield from _placing(each)
    yield from (line(f"Open {_pour(pour, named=False)}", "dim") for pour in course.bottles)
    if is_dinner and not course.bottles:
        yield line("From the bottles already open", "dim")


def _pour(pour: PourAnswer, *, named: bool = True) -> str:
    """How many bottles, perhaps with the wine's name, then their price and where they lie."""
    lot = pour.bottle
    what = f"{pour.count} × {lot.label if lot else pour.wine.ask_for}" if named else counted(pour.count, "bottle")
    details = ", ".join(filter(None, [lot.prices, _where(lot)])) if lot else f"about ${pour.wine.price}"
    return f"{what} ({details})" if details else what


def node_view(node: NodeAnswer) -> View:
    yield joined(line(spoken(node.name), "bold"), line(f" ({node.kind})", "dim"))
    sections = {f"Nearest {kind}s": [each.name for each in found] for kind, found in node.nearest.items()}
    sections["Goes with" if node.kind != "compound" else "Found in"] = node.goes_with
    if node.other:
        sections[f"Compounds shared with {spoken(node.other)}"] = node.shared_compounds or ["none known"]
    for heading, names in sections.items():
        if names:
            yield ""
            yield line(f"{heading}", "bold")
            yield from indented(*(line(spoken(name)) for name in names))


def _dish(food: FoodAnswer) -> View:
    yield line(_capital(food.name), "bold")
    gravest = food.doubts[:1] if food.match == "rough" else ()
    yield from (line(doubt, "doubt") for doubt in gravest)
    yield _plate(food)
    yield from (line(doubt, "doubt") for doubt in food.doubts[len(gravest) :])


def _plate(food: FoodAnswer) -> Line:
    character = listed([*food.methods, *food.character]) or "mild"
    return line(f"{character.capitalize()}: {', '.join(food.ingredients[:SHOWN])}", "dim")


def _reason(reason: Reason) -> Line:
    mark, ink = _SIDES[reason.side]
    return line(f"{mark} {reason.text}", ink)


def _placing(pairing: PairingAnswer | SuggestionAnswer) -> Iterator[Line]:
    if pairing.placing:
        yield line(pairing.placing, "dim")


def _title(pairing: PairingAnswer) -> Line:
    return line(pairing.bottle.label, pairing.wine.colour) if pairing.bottle else _name(pairing.wine)


def _name(wine: WineAnswer) -> Line:
    return line(wine.ask_for, wine.colour)


def _facts(wine: WineAnswer, bottle: BottleAnswer | None = None) -> Iterator[Line]:
    doubt = "" if wine.match in ("sure", "likely") else f" (match: {wine.match})"
    if bottle or doubt or wine.name != wine.ask_for:
        yield line(wine.name + doubt, "dim")
    alcohol = f"about {round(wine.alcohol * 2) / 2:g}%" if wine.alcohol_estimated else f"{wine.alcohol:g}%"
    stock = _stock(bottle) if bottle else f"about ${wine.price}"
    facts = [wine.kind.capitalize(), f"{alcohol} alcohol", stock, f"serve at {wine.serve} °C"]
    yield line(", ".join(filter(None, facts)), "dim")
    yield line(wine.description, "dim")
    if wine.producers and not bottle:
        yield line(f"For example from {listed(wine.producers, 'or')}", "dim")
    if age := _age(wine, bottle):
        yield line(age, "dim")
    if bottle and bottle.page:
        yield line(f"On page {bottle.page}", "dim")
    if bottle and bottle.reading == "doubtful":
        yield line("This entry was hard to read: check it against the list.", "doubt")
    yield from _corrections(wine.corrections)
    if wine.guesses:
        yield line(" ".join(wine.guesses), "doubt")


def _age(wine: WineAnswer, bottle: BottleAnswer | None) -> str:
    """The estimated window, unless the file has one of its own, and whether to decant."""
    if wine.window is None or (bottle and not bottle.window_estimated):
        return wine.decant
    now = f": {wine.readiness}" if wine.readiness and not bottle else ""
    return f"Estimated to be at its best from {wine.window[0]} to {wine.window[1]}{now}. {wine.decant}".strip()


def _stock(bottle: BottleAnswer) -> str:
    readiness = f"{bottle.readiness} (estimated)" if bottle.readiness and bottle.window_estimated else bottle.readiness
    left = f"{bottle.quantity} left" if bottle.quantity else ""
    return ", ".join(filter(None, [left, bottle.prices, _where(bottle), readiness]))


def _where(bottle: BottleAnswer) -> str:
    return f"in {bottle.location}" if bottle.location else ""


def _corrections(corrections: dict[str, str]) -> Iterator[Line]:
    if corrections:
        yield line(f"Read {listed([f'{word!r} as {right!r}' for word, right in corrections.items()])}.", "doubt")


def _verdict(verdict: str) -> Line:
    return line(f"  ({verdict})" if verdict else "", verdict)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
