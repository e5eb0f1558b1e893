"""A planned menu as a table for a spreadsheet, or a card to print."""

from collections.abc import Iterator

from winegraph.answers import BottleAnswer, MenuAnswer
from winegraph.tables import csv_text


def as_csv(menu: MenuAnswer) -> str:
    header = ["section", "dish", "rank", "bottle", "wine", "verdict", "price", "glass_price", "bottles", "reason"]
    return csv_text(header, _rows(menu))


def as_html(menu: MenuAnswer) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(loader=PackageLoader(__name__, ""), autoescape=True, undefined=StrictUndefined)
    return templates.get_template("card.html").render(menu=menu, prices=prices)


def prices(bottle: BottleAnswer) -> str:
    """Such as "£48, £9 a glass"."""
    sign = bottle.currency + " " * bottle.currency.isalpha()
    size = f" for {bottle.size} ml" if bottle.as_bottle and bottle.size != 750 else ""
    both = ((bottle.price, size), (bottle.glass_price, " a glass"))
    return ", ".join(f"{sign}{price:,.2f}".removesuffix(".00") + unit for price, unit in both if price)


def _rows(menu: MenuAnswer) -> Iterator[list[object]]:
    counts = {dish: pour.count for pour in menu.bottles for dish in pour.dishes}
    for course in menu.courses:
        if not course.pairings:
            yield [course.section, course.dish, *[""] * 7, course.note]
        for rank, each in enumerate(course.pairings, 1):
            label, *cost = (
                (each.bottle.label, each.bottle.price, each.bottle.glass_price)
                if each.bottle
                else ("", each.wine.price, "")
            )
            reason = course.note or each.reasons[0]
            yield [
                course.section,
                course.dish,
                rank,
                label,
                each.wine.name,
                each.verdict,
                *cost,
                counts.get(course.dish),
                reason,
            ]
