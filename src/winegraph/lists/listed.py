"""A cellar from a plain list of labels, as a program or an assistant has one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from winegraph.arguments import check_count, check_list, check_price
from winegraph.errors import BadInput
from winegraph.lists.lots import STANDARD, Bottle, Cellar, Skipped
from winegraph.quantity.money import Money, typed_limit
from winegraph.text import check_length, listed
from winegraph.wine import Wine

MAX_LABELS = 50_000

Listed = str | tuple[str, float | str | None] | Mapping[str, Any]
"""A label; a label and the price of a bottle; or a dictionary with a `label` and any others of `FIELDS`."""

FIELDS = ("label", "price", "glass_price", "quantity", "size", "location")


def read_labels(wines: Sequence[Listed], identify: Callable[[str], Wine | None]) -> Cellar:
    """Each item is a row. A price is a number, or text such as "£45"."""
    check_list("wines", wines, str | tuple | list | Mapping, "labels, pairs of a label and a price, or dictionaries")
    if not 1 <= len(wines) <= MAX_LABELS:
        raise BadInput(f"A list of wines has 1 to {MAX_LABELS:,} labels.")
    bottles, skipped = [], []
    for row, given in enumerate(wines, 1):
        fields = _fields(given)
        if fields.get("quantity") == 0:
            skipped.append(Skipped(row, "none in stock", fields["label"]))
        elif wine := identify(fields["label"]):
            bottles.append(_lot(row, wine, fields))
        else:
            skipped.append(Skipped(row, "no wine recognised", fields["label"]))
    if len(named := {lot.currency for lot in bottles} - {""}) == 1:
        bottles = [replace(lot, currency=next(iter(named))) for lot in bottles]
    strange = [each.text for each in skipped if each.reason == "no wine recognised"]
    notes = [f"Not recognised as wine: {listed(strange)}."] if strange else []
    if strange and not bottles:
        raise BadInput(f"{notes[0]} Add a grape, an appellation or a colour.")
    return Cellar("your list", tuple(bottles), tuple(skipped), notes=tuple(notes))


def _fields(given: Listed) -> Mapping[str, Any]:
    fields: Mapping[str, Any]
    if isinstance(given, str):
        fields = {"label": given}
    elif isinstance(given, Mapping):
        fields = given
    elif len(given) == 2:
        fields = {"label": given[0], "price": given[1]}
    else:
        raise BadInput("A wine with its price is a pair, such as ('Barolo', 60).")
    if unknown := [repr(name) for name in fields if name not in FIELDS]:
        raise BadInput(f"A wine has no {listed(unknown, 'or')}. It may have {listed(FIELDS)}.")
    check_length(fields.get("label"), "A wine's label")  # type: ignore[arg-type]
    check_length(fields.get("location") or "", "A wine's location")
    for name in ("quantity", "size"):
        if fields.get(name) is not None and (name, fields[name]) != ("quantity", 0):
            check_count(name, fields[name])
    return fields


def _lot(row: int, wine: Wine, fields: Mapping[str, Any]) -> Bottle:
    bottle, glass = (_money(name, fields.get(name)) for name in ("price", "glass_price"))
    if len(currencies := {bottle.currency, glass.currency} - {""}) > 1:
        raise BadInput(f"{fields['label']} has its bottle and its glass in different currencies.")
    return Bottle(
        row,
        " ".join(fields["label"].split()),
        wine,
        quantity=fields.get("quantity"),
        size=fields.get("size") or STANDARD,
        price=bottle.amount or None,
        glass_price=glass.amount or None,
        currency="".join(currencies),
        as_bottle=bool(bottle.amount or not glass.amount),
        as_glass=bool(glass.amount),
        location=fields.get("location") or "",
    )


def _money(name: str, price: Any) -> Money:
    amount, currency = typed_limit(price) if isinstance(price, str) else (0 if price is None else price, "")
    check_price(name, amount)
    return Money(float(amount), currency)
