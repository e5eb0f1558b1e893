"""A planned menu as a table for a spreadsheet, or a card to print."""

from collections.abc import Iterator

from winegraph.answers import BottleAnswer, CourseAnswer, MenuAnswer
from winegraph.pairing.candidates import SHOP_CURRENCY
from winegraph.tables import csv_text

_HEADER = [
    *"section dish rank bottle wine verdict price glass_price bottles reason".split(),
    *"cost currency size location side description ask_for".split(),
]


def as_csv(menu: MenuAnswer) -> str:
    """A dinner has a row for each lot that it opens, so that `bottles` and `cost` add up to the whole."""
    rows = (row for course in menu.courses for row in _rows(course, is_dinner=bool(menu.bottles)))
    return csv_text(_HEADER, ([row.get(column, "") for column in _HEADER] for row in rows))


def as_html(menu: MenuAnswer) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(loader=PackageLoader(__name__, ""), autoescape=True, undefined=StrictUndefined)
    return templates.get_template("card.html").render(menu=menu)


def _rows(course: CourseAnswer, *, is_dinner: bool) -> Iterator[dict[str, object]]:
    dish: dict[str, object] = {"section": course.section, "dish": course.dish}
    if not course.pairings:
        yield dish | {"reason": course.note}
    for rank, each in enumerate(course.pairings, 1):
        row = dish | {"rank": rank, "wine": each.wine.name, "ask_for": each.wine.ask_for, "verdict": each.verdict}
        row |= {"reason": course.note or each.reasons[0], "price": each.wine.price, "currency": SHOP_CURRENCY}
        row |= {"side": "note" if course.note else each.grounds[0].side, "description": each.wine.description}
        for pour in course.bottles:
            yield row | _lot(pour.bottle) | {"bottles": pour.count, "cost": pour.cost}
        if not is_dinner:
            yield row | _lot(each.bottle)
        elif not course.bottles:
            yield row | _lot(each.bottle) | {"bottles": 0, "cost": 0}


def _lot(bottle: BottleAnswer | None) -> dict[str, object]:
    if bottle is None:
        return {}
    names = ("price", "glass_price", "currency", "size", "location")
    return {"bottle": bottle.label} | {name: getattr(bottle, name) for name in names}
