"""How answers look in a terminal: here the parts that they share, and in a module each question's own view."""

from collections.abc import Iterator

from winegraph.answers import BottleAnswer, FoodAnswer, PairingAnswer, WineAnswer
from winegraph.cli.terminal import Line, line
from winegraph.pairing.reason import Reason
from winegraph.pairing.shown import SHOWN
from winegraph.text import listed

View = Iterator[Line | str]

_SIDES = {"for": ("+", ""), "against": ("-", "poor"), "note": ("*", "doubt")}
"""The mark before a reason of each side, and its ink."""


def dish_lines(food: FoodAnswer) -> View:
    yield line(capital(food.name), "bold")
    gravest = food.doubts[:1] if food.match == "rough" else ()
    yield from (line(doubt, "doubt") for doubt in gravest)
    yield plate_line(food)
    yield from (line(doubt, "doubt") for doubt in food.doubts[len(gravest) :])


def plate_line(food: FoodAnswer) -> Line:
    character = listed([*food.methods, *food.character]) or "mild"
    return line(f"{character.capitalize()}: {', '.join(food.ingredients[:SHOWN])}", "dim")


def reason_line(reason: Reason) -> Line:
    mark, ink = _SIDES[reason.side]
    return line(f"{mark} {reason.text}", ink)


def placing_lines(placing: str) -> Iterator[Line]:
    if placing:
        yield line(placing, "dim")


def title_line(pairing: PairingAnswer) -> Line:
    return line(pairing.bottle.label, pairing.wine.colour) if pairing.bottle else name_line(pairing.wine)


def name_line(wine: WineAnswer) -> Line:
    return line(wine.ask_for, wine.colour)


def fact_lines(wine: WineAnswer, bottle: BottleAnswer | None = None) -> Iterator[Line]:
    doubt = "" if wine.match in ("sure", "likely") else f" (match: {wine.match})"
    if bottle or doubt or wine.name != wine.ask_for:
        yield line(wine.name + doubt, "dim")
    stock = stock_text(bottle) if bottle else wine.prices
    facts = [wine.kind.capitalize(), wine.strength, stock, f"serve at {wine.serve} °C"]
    yield line(", ".join(filter(None, facts)), "dim")
    yield line(wine.description, "dim")
    if wine.producers and not bottle:
        yield line(f"For example from {listed(wine.producers, 'or')}", "dim")
    if wine.price_note:
        yield line(wine.price_note, "dim")
    if age := _age(wine, bottle):
        yield line(age, "dim")
    if bottle and bottle.page:
        yield line(f"On page {bottle.page}", "dim")
    yield from _corrections(wine.corrections)
    yield from doubt_lines(wine, bottle)


def doubt_lines(wine: WineAnswer, bottle: BottleAnswer | None) -> Iterator[Line]:
    if bottle and bottle.reading == "doubtful":
        yield line("This entry was hard to read: check it against the list.", "doubt")
    if wine.guesses:
        yield line(" ".join(wine.guesses), "doubt")


def _age(wine: WineAnswer, bottle: BottleAnswer | None) -> str:
    """Its estimated window and its vintage, and whether to decant."""
    now = f"This year: {wine.readiness}." if wine.readiness and not bottle else ""
    return " ".join(filter(None, [(bottle or wine).note, now, wine.decant]))


def stock_text(bottle: BottleAnswer) -> str:
    readiness = f"{bottle.readiness} (estimated)" if bottle.readiness and bottle.window_estimated else bottle.readiness
    left = f"{bottle.quantity} left" if bottle.quantity else ""
    return ", ".join(
        filter(None, [left, "one open" * bool(bottle.opened), bottle.prices, location_text(bottle), readiness])
    )


def location_text(bottle: BottleAnswer) -> str:
    return f"in {bottle.location}" if bottle.location else ""


def _corrections(corrections: dict[str, str]) -> Iterator[Line]:
    if corrections:
        yield line(f"Read {listed([f'{word!r} as {right!r}' for word, right in corrections.items()])}.", "doubt")


def verdict_line(verdict: str) -> Line:
    return line(f"  ({verdict})" if verdict else "", verdict)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
