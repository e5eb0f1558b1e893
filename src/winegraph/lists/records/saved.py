"""Reading back what `winegraph cellar --json` wrote."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from winegraph.documents.data import Tree
from winegraph.errors import BadInput
from winegraph.lists.entry import LONGEST_LABEL, Entry, Holding
from winegraph.lists.lots import LEVELS, SURE, Pour, Skipped
from winegraph.lists.other_goods import NO_WINE
from winegraph.quantity import sizes
from winegraph.quantity.prices import Offer
from winegraph.quantity.sizes import GLASS, STANDARD
from winegraph.quantity.stock import NONE_LEFT
from winegraph.wine import Wine
from winegraph.wine.claims import ALCOHOL_FREE_STYLE
from winegraph.wine.stated import Stated

Identify = Callable[[str, str, Stated], Wine | None]
"""From a label, other words about it, and what its columns state."""

_KEYS = {"summary", "scanned", "bottles", "skipped"}
_LARGEST = 1e12


def is_saved(tree: Tree) -> bool:
    return isinstance(tree, dict) and tree.keys() >= _KEYS


def were_scanned(tree: Tree) -> bool:
    return isinstance(tree, dict) and tree["scanned"] == "true"


def entries(tree: Any, name: str, identify: Identify) -> list[Entry | Skipped]:
    try:
        skipped = [Skipped(int(each["row"]), str(each["reason"]), str(each["text"])) for each in tree["skipped"]]
        return [*(_entry(each, identify) for each in tree["bottles"]), *skipped]
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
        raise BadInput(f"{name} is like a cellar that WineGraph saved, but a field is missing or wrong.") from None


def _entry(saved: dict[str, Any], identify: Identify) -> Entry | Skipped:
    row, label = int(saved["row"]), saved["label"].strip()[:LONGEST_LABEL]
    if not (wine := _wine(label, saved["wine"], identify)):
        return Skipped(row, NO_WINE, label)
    quantity, size = _whole(saved["quantity"]), _whole(saved["size"]) or STANDARD
    if not sizes.is_possible(size):
        raise ValueError(size)
    drink_from, drink_by = ("", "") if saved.get("window_estimated") == "true" else saved.get("window") or ("", "")
    prices = {None: _amount(saved["price"]), GLASS: _amount(saved["glass_price"])}
    return Entry(
        row,
        label,
        page=_whole(saved.get("page", "")),
        doubt=LEVELS.get(saved.get("reading", SURE), LEVELS[SURE]),
        absence=NONE_LEFT if quantity == 0 else "",
        wine=wine,
        size=size,
        offers=[Offer(amount, saved["currency"].strip(), served) for served, amount in prices.items() if amount],
        larger_glasses=tuple(map(_pour, saved.get("larger_glasses", ()))),
        holdings=[Holding(quantity)],
        window=(_whole(drink_from), _whole(drink_by)),
        location=saved["location"].strip(),
        opened=saved.get("opened", "").strip(),
    )


def _pour(saved: Any) -> Pour:
    size, price = (saved["size"], saved["price"]) if isinstance(saved, dict) else saved
    return Pour(int(size), _amount(price) or 0)


def _amount(text: str) -> float | None:
    if not text:
        return None
    if not 0 <= (amount := float(text)) < _LARGEST:
        raise ValueError(text)
    return amount


def _whole(text: str) -> int | None:
    return None if (amount := _amount(text)) is None else int(amount)


def _wine(label: str, saved: dict[str, Any], identify: Identify) -> Wine | None:
    """The wine that the label was read as, perhaps with the help of columns that are not in this file."""
    first = None
    for wine in filter(None, _readings(label, saved, identify)):
        if wine.id == saved["id"]:
            return _with_taste(wine, saved)
        first = first or wine
    return first


def _readings(label: str, saved: dict[str, Any], identify: Identify) -> Iterator[Wine | None]:
    kind, grape, country, name = (saved[key].strip() for key in ("kind", "grape", "country", "name"))
    claims = frozenset(map(str, saved.get("claims", ())))
    name = name.replace(ALCOHOL_FREE_STYLE, "")  # Only `claims` is evidence of that.
    yield identify(label, "", Stated(claims=claims))
    yield identify(label, "", Stated((kind,), claims=claims))
    yield identify(label, name, Stated((kind,), grape, country, claims))
    yield identify(name, "", Stated((kind,), grape, country, claims))


def _with_taste(wine: Wine, saved: dict[str, Any]) -> Wine:
    """A tasting note and a column of grapes are not saved, but what they told of the wine is."""
    levels = {name: min(_amount(level) or 0, 1) for name, level in saved["taste"].items()}
    aromas, grapes = tuple(map(str, saved["aromas"])), tuple(map(str, saved.get("other_grapes", wine.other_grapes)))
    return replace(wine, taste=wine.taste.overruled(levels), aromas=aromas, other_grapes=grapes)
