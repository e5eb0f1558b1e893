"""A planned menu, a card for the staff or what to buy, as a table for a spreadsheet or a page to print."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files

from winegraph.answers import BottleAnswer, PairingAnswer
from winegraph.answers.gaps import GapsAnswer
from winegraph.answers.menu import CourseAnswer, MenuAnswer, PourAnswer
from winegraph.answers.staff_card import AdviceAnswer, StaffCardAnswer
from winegraph.tables import csv_text
from winegraph.text.notes import ReadingNote

STYLE = files(__name__).joinpath("card.css").read_text("utf-8")

Card = MenuAnswer | StaffCardAnswer | GapsAnswer
Row = dict[str, object]

_TEMPLATES = {MenuAnswer: "menu.html", StaffCardAnswer: "staff.html", GapsAnswer: "gaps.html"}
_MENU_HEADER = [
    *"section dish rank bottle wine verdict price glass_price bottles reason".split(),
    *"cost currency size location side description ask_for glasses guests prices producers age".split(),
]
_STAFF_HEADER = (
    "section dish role bottle wine verdict price glass_price currency size prices house line note age".split()
)


def as_csv(card: Card) -> str:
    """A dinner has a row for each lot that it opens, so that `bottles` and `cost` add up to the whole."""
    if isinstance(card, GapsAnswer):
        found = ((section.title, each) for section in card.sections for each in section.findings)
        told = [[title, each.subject, each.text, each.ask_for, each.prices] for title, each in found]
        notes = [["Note", "", note, "", ""] for note in card.notes]
        return csv_text(["section", "subject", "text", "ask_for", "prices"], [*told, *notes])
    if isinstance(card, StaffCardAnswer):
        return _table(_STAFF_HEADER, (row for dish in card.dishes for row in _staff_rows(dish)))
    rows = (row for course in card.courses for row in _menu_rows(course, is_dinner=bool(card.bottles)))
    return _table(_MENU_HEADER, rows)


def as_html(card: Card) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(loader=PackageLoader(__name__, ""), autoescape=True, undefined=StrictUndefined)
    notes = [note for note in card.notes if not isinstance(note, ReadingNote)]
    if isinstance(card, MenuAnswer) and not card.bottles:
        notes = []  # This card is for a restaurant's guests, who chose none of its filters.
    return templates.get_template(_TEMPLATES[type(card)]).render(card=card, notes=notes, style=STYLE)


def _table(header: list[str], rows: Iterable[Row]) -> str:
    return csv_text(header, ([row.get(column, "") for column in header] for row in rows))


def _menu_rows(course: CourseAnswer, *, is_dinner: bool) -> Iterator[Row]:
    dish: Row = {"section": course.section, "dish": course.dish}
    if not course.pairings:
        yield dish | {"reason": course.note}
    for rank, each in enumerate(course.pairings, 1):
        row = dish | {"rank": rank} | _wine(each)
        if course.note:
            row |= {"reason": course.note, "side": "note"}
        yield from _poured(row, course.bottles_of(each)) if is_dinner else [row]
    for glass in course.own_glasses:
        yield from _poured(dish | {"rank": 1, "guests": glass.who} | _wine(glass.pairing), glass.bottles)
    for guests in course.unserved:
        advice: Row = {"ask_for": guests.buy.ask_for} if guests.buy else {}
        yield dish | advice | {"guests": guests.who, "reason": guests.note, "side": "note", "bottles": 0, "cost": 0}


def _poured(row: Row, pours: Sequence[PourAnswer]) -> Iterator[Row]:
    for pour in pours:
        yield row | _lot(pour.bottle) | {"glasses" if pour.by_the_glass else "bottles": pour.count, "cost": pour.cost}
    if not pours:
        yield row | {"bottles": 0, "cost": 0}


def _staff_rows(advice: AdviceAnswer) -> Iterator[Row]:
    dish: Row = {"section": advice.section, "dish": advice.dish, "note": advice.note}
    if not advice.offers:
        yield dish
    for offer in advice.offers:
        note = f"{advice.note} {offer.doubt}".strip()
        own: Row = {"role": offer.role, "house": "yes" if offer.house else "", "line": offer.line, "note": note}
        own["prices"] = offer.prices
        yield dish | _wine(offer.pairing) | own


def _wine(pairing: PairingAnswer) -> Row:
    wine, reason = pairing.wine, pairing.grounds[0]
    row: Row = {"wine": wine.name, "ask_for": wine.ask_for, "description": wine.description}
    row |= {"verdict": pairing.verdict, "reason": reason.text, "side": reason.side}
    if wine.price_year:
        row |= {"prices": wine.prices, "producers": "; ".join(wine.producers)}
    return row | {"price": wine.price, "currency": wine.currency} | _lot(pairing.bottle)


def _lot(bottle: BottleAnswer | None) -> Row:
    if bottle is None:
        return {}
    names = ("price", "glass_price", "currency", "size", "location")
    return {"bottle": bottle.label, "age": bottle.note} | {name: getattr(bottle, name) for name in names}
