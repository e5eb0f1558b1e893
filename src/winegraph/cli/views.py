"""How answers look in a terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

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
    TermAnswer,
    WineAnswer,
)
from winegraph.cli.terminal import plain, table
from winegraph.graph import spoken
from winegraph.taste import TASTES
from winegraph.text import counted, listed

View = Iterator[RenderableType]

_INKS = {"red": "red3", "white": "gold3", "rosé": "hot_pink2"}
_VERDICT_INKS = {"excellent": "bold green", "good": "green", "fair": "yellow", "poor": "red"}
_ADJECTIVES = ("hearty", "sweet", "sharp", "salty", "hot", "rich", "bitter")
_BAR = 20
_SMALLEST_TERM = 0.05


def pair_view(answer: PairAnswer) -> View:
    yield from _dish(answer.dish)
    yield from (_line(note, "yellow" if at else "dim") for at, note in enumerate(answer.notes))
    for place, each in enumerate(answer.pairings, 1):
        yield Text.assemble(f"\n{place:>2}. ", _title(each), _verdict(each.verdict))
        others = [_line(f"Also {_stock(lot) or f'in row {lot.row}'}", "dim") for lot in each.lots[1:]]
        yield _indented(*_facts(each.wine, each.bottle), *others, *map(_line, each.reasons))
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
        yield Text.assemble(f"\n{place:>2}. ", _line(_capital(each.dish.name), "bold"), _verdict(each.verdict))
        yield _indented(*map(_line, each.reasons[:2]))


def profile_view(thing: FoodAnswer | WineAnswer) -> View:
    yield from _dish(thing) if isinstance(thing, FoodAnswer) else (_name(thing), *_facts(thing))
    yield ""
    for name, level in zip(TASTES, thing.taste.array(), strict=True):
        full = round(level * _BAR)
        yield Text.assemble(f"{name:9}", "█" * full, ("·" * (_BAR - full), "dim"), f" {level:.2f}")
    if thing.aromas:
        yield Text(f"\nAromas: {', '.join(thing.aromas)}")
    if isinstance(thing, WineAnswer):
        yield _line(f"Match: {thing.match}, with {thing.reviews:,} reviews of such a wine", "dim")


def cellar_view(cellar: CellarAnswer) -> View:
    rows = (
        [each.row, each.label, each.wine.name, each.wine.kind, each.wine.match, _stock(each)] for each in cellar.bottles
    )
    yield table(["Row", "Label", "Read as", "Kind", "Match", "Stock"], rows)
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
            yield _line(f"Not used: {', '.join(dict.fromkeys(unused))}.", "dim")
    yield Text(f"\n{plain(cellar.summary)}", "bold")
    yield from (_line(note, "yellow") for note in cellar.notes)


def menu_view(menu: MenuAnswer) -> View:
    yield from (_line(note, "dim") for note in menu.notes)
    for course in menu.courses:
        if course.pairings:
            yield Text(f"\n{_capital(course.dish)}", "bold")
            yield _indented(*_course(course, is_dinner=bool(menu.bottles)))
    for note in dict.fromkeys(course.note for course in menu.courses if not course.pairings):
        names = [course.dish for course in menu.courses if course.note == note]
        yield Text(f"\n{note.removesuffix('.')}, so no wine: {plain('; '.join(names))}.", "dim")
    if menu.bottles:
        yield Text("\nIn serving order", "bold")
        yield _indented(*(_line(f"{_pour(each)}, with {listed(each.dishes)}") for each in menu.bottles))
    if menu.total:
        yield _indented(_line(f"In all: {menu.total}", "dim"))


def _course(course: CourseAnswer, *, is_dinner: bool) -> View:
    for rank, each in enumerate(course.pairings):
        stock = "" if is_dinner else "; ".join(map(_stock, each.lots))
        yield Text.assemble(_title(each), _verdict(each.verdict), _line(f"  {stock}", "dim"))
        if each.wine.guesses:
            yield _line(" ".join(each.wine.guesses), "yellow")
        if rank == 0:
            yield _line(course.note, "yellow") if course.note else _line(each.reasons[0], "dim")
    yield from (_line(f"Open {_pour(pour, named=False)}", "dim") for pour in course.bottles)
    if is_dinner and not course.bottles:
        yield _line("From the bottles already open", "dim")


def _pour(pour: PourAnswer, *, named: bool = True) -> str:
    """How many bottles, perhaps with the wine's name, then their price and where they lie."""
    lot = pour.bottle
    what = f"{pour.count} × {lot.label if lot else pour.wine.name}" if named else counted(pour.count, "bottle")
    details = ", ".join(filter(None, [lot.prices, _where(lot)])) if lot else f"about ${pour.wine.price}"
    return f"{what} ({details})" if details else what


def node_view(node: NodeAnswer) -> View:
    yield Text.assemble(_line(spoken(node.name), "bold"), (f" ({node.kind})", "dim"))
    sections = {f"Nearest {kind}s": [each.name for each in found] for kind, found in node.nearest.items()}
    sections["Goes with" if node.kind != "compound" else "Found in"] = node.goes_with
    if node.other:
        sections[f"Compounds shared with {spoken(node.other)}"] = node.shared_compounds or ["none known"]
    for heading, names in sections.items():
        if names:
            yield Text(f"\n{heading}", "bold")
            yield _indented(*(_line(spoken(name)) for name in names))


def _dish(food: FoodAnswer) -> View:
    marked = [word for word, level in zip(_ADJECTIVES, food.taste.array(), strict=True) if level >= 0.55]
    character = listed([*food.methods, *["light"] * (food.taste.weight <= 0.3), *marked]) or "mild"
    yield _line(_capital(food.name), "bold")
    yield _line(f"{character.capitalize()}: {', '.join(food.ingredients[:7])}", "dim")
    yield from _corrections(food.corrections)
    if food.unknown:
        yield _line(f"Ignored: {', '.join(food.unknown)}.", "yellow")


def _title(pairing: PairingAnswer) -> Text:
    return _line(pairing.bottle.label, f"bold {_INKS[pairing.wine.colour]}") if pairing.bottle else _name(pairing.wine)


def _name(wine: WineAnswer) -> Text:
    grape, comma, place = plain(wine.name).partition(",")
    return Text.assemble((grape, f"bold {_INKS[wine.colour]}"), comma + place)


def _facts(wine: WineAnswer, bottle: BottleAnswer | None = None) -> View:
    doubt = f" (match: {wine.match})" * (wine.confidence < 0.6)
    if bottle:
        yield _line(wine.name + doubt, "dim")
    facts = [wine.kind.capitalize(), _stock(bottle) if bottle else f"about ${wine.price}", f"serve at {wine.serve} °C"]
    yield _line(", ".join(filter(None, facts)) + doubt * (not bottle), "dim")
    yield from _corrections(wine.corrections)
    if wine.guesses:
        yield _line(" ".join(wine.guesses), "yellow")


def _stock(bottle: BottleAnswer) -> str:
    left = f"{bottle.quantity} left" if bottle.quantity else ""
    return ", ".join(filter(None, [left, bottle.prices, _where(bottle), bottle.readiness]))


def _where(bottle: BottleAnswer) -> str:
    return f"in {bottle.location}" if bottle.location else ""


def _corrections(corrections: dict[str, str]) -> View:
    if corrections:
        yield _line(f"Read {listed([f'{word!r} as {right!r}' for word, right in corrections.items()])}.", "yellow")


def _verdict(verdict: str) -> Text:
    return Text(f"  ({verdict})" if verdict else "", _VERDICT_INKS.get(verdict, ""))


def _line(text: str, style: str = "") -> Text:
    return Text(plain(text), style)


def _capital(text: str) -> str:
    return plain(text[:1].upper() + text[1:])


def _indented(*parts: RenderableType) -> RenderableType:
    return Padding(Group(*parts), (0, 0, 0, 4), expand=False)
