"""How answers look in a terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from winegraph.answers import (
    BottleAnswer,
    CellarAnswer,
    DishesAnswer,
    FoodAnswer,
    MenuAnswer,
    NodeAnswer,
    PairAnswer,
    PairingAnswer,
    WineAnswer,
)
from winegraph.card import prices
from winegraph.cli.terminal import plain, table
from winegraph.graph import spoken
from winegraph.taste import TASTES
from winegraph.text import listed

View = Iterator[RenderableType]

_INKS = {"red": "red3", "white": "gold3", "rosé": "hot_pink2"}
_VERDICT_INKS = {"excellent": "bold green", "good": "green", "fair": "yellow", "poor": "red"}
_ADJECTIVES = ("hearty", "sweet", "sharp", "salty", "hot", "rich", "bitter")
_BAR = 20


def pair_view(answer: PairAnswer) -> View:
    yield from _dish(answer.dish)
    yield from (_line(note, "yellow" if at else "dim") for at, note in enumerate(answer.notes))
    for place, each in enumerate(answer.pairings, 1):
        yield Text.assemble(f"\n{place:>2}. ", _title(each), _verdict(each.verdict))
        yield _indented(*_facts(each.wine, each.bottle), *map(_line, each.reasons))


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
    if cellar.skipped:
        yield ""
        yield table(["Row", "Skipped", "Why"], ([each.row, each.text, each.reason] for each in cellar.skipped))
    yield Text(f"\n{plain(cellar.summary)}", "bold")


def menu_view(menu: MenuAnswer) -> View:
    yield from (_line(note, "dim") for note in menu.notes)
    for course in menu.courses:
        if course.pairings:
            yield Text(f"\n{_capital(course.dish)}", "bold")
            titles = [
                Text.assemble(_title(each), _verdict(each.verdict), (f"  {_stock(each.bottle)}", "dim"))
                for each in course.pairings
            ]
            why = _line(course.note, "yellow") if course.note else _line(course.pairings[0].reasons[0], "dim")
            yield _indented(titles[0], why, *titles[1:])
    for note in dict.fromkeys(course.note for course in menu.courses if not course.pairings):
        names = [course.dish for course in menu.courses if course.note == note]
        yield Text(f"\n{note.removesuffix('.')}, so no wine: {plain('; '.join(names))}.", "dim")
    if menu.bottles:
        yield Text("\nIn serving order", "bold")
        for each in menu.bottles:
            label = each.bottle.label if each.bottle else each.wine.name
            yield _indented(_line(f"{each.count} × {label}, with {listed(each.dishes)}"))
    if menu.cost:
        yield _indented(
            Text(f"In all: {'about $' * (menu.bottles[0].bottle is None)}{menu.cost:,.2f}".removesuffix(".00"), "dim")
        )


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


def _stock(bottle: BottleAnswer | None) -> str:
    return (
        ", ".join(
            filter(None, [f"{bottle.quantity} left" if bottle.quantity else "", prices(bottle), bottle.readiness])
        )
        if bottle
        else ""
    )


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
