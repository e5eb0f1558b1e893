"""What a file seems to be, when it is not the wine list or the menu that it was given as."""

from collections import Counter
from collections.abc import Callable, Sequence

from winegraph.food import Course, Food
from winegraph.lists import goods, wording
from winegraph.lists.courses import DRINKS
from winegraph.lists.lots import Bottle, Skipped
from winegraph.lists.other_goods import FOOD, NOT_A_WINE, NOT_KNOWN
from winegraph.quantity.years import years_in
from winegraph.text import plain
from winegraph.wine.atlas import Atlas

_ACCOUNTS = {"of a statement": "a bank statement", "of a receipt": "a receipt or a bill"}
_TELLING_PHRASES = 3
"""So many different phrases of a statement or a receipt mark one."""
_FIRST_ROWS = 300
_MOST_DISHES = 0.1
"""For each drink of a wine list, so many of its lines may be taken for dishes, by their tasting notes."""
_FEWEST = 3
"""It takes so many dishes or drinks to make a list of them."""


def account_in(texts: Sequence[str]) -> str:
    """Whether these lines are "a bank statement" or "a receipt or a bill", by its own words."""
    text = plain(" ".join(texts[:_FIRST_ROWS]))
    found = {name: len(set(wording.pattern(meaning).findall(text))) for meaning, name in _ACCOUNTS.items()}
    name = max(found, key=found.__getitem__)
    return name if found[name] >= _TELLING_PHRASES else ""


def mostly_of(read: Sequence[Bottle | Skipped]) -> str:
    """What a list mostly is, such as "a food menu", if it has more of one sort of other goods than of wines."""
    skipped = [each for each in read if isinstance(each, Skipped)]
    sorts = Counter(filter(None, (_sort(each.reason) for each in skipped)))
    wines = len({each.row for each in read if isinstance(each, Bottle)})
    return next((sort for sort, count in sorts.most_common(1) if count >= _FEWEST and count > wines), "")


def _sort(reason: str) -> str:
    if reason == NOT_A_WINE + FOOD:
        return "a food menu"
    if reason.startswith(NOT_KNOWN) and wording.says(reason, "course"):
        return "a food menu"
    return "a list of other drinks" if reason.removeprefix(NOT_A_WINE) in goods.DRINKS else ""


def instead_of_menu(courses: Sequence[Course], skipped: Sequence[Skipped], atlas: Callable[[], Atlas]) -> str:
    """What a supposed menu is, such as "a wine list", if it has hardly a dish among its drinks or is an account."""
    names = [course.name for course in courses] + [each.text for each in skipped if each.reason == DRINKS]
    foods = [(course.name, course.food) for course in courses if course.food and not _is_drink(course.food)]
    dishes = [name for name, food in foods if food.match != "rough"]
    if 2 * sum(food.match == "sure" for _, food in foods) > len(names):
        return ""
    wines = {name for name in names if years_in(name) or goods.names_grape_or_appellation(name, atlas())}
    wines |= {course.name for course in courses if wording.says(course.section, "many wines")}
    drinks = wines.union(names[len(courses) :])
    if len({*dishes} - wines) >= _MOST_DISHES * len(drinks) or len(drinks) < _FEWEST or 2 * len(drinks) < len({*names}):
        return account_in(names) if 2 * len(dishes) <= len(names) else ""
    has_wines = wines or any(goods.by_category(each.text, atlas()) == goods.WINE for each in skipped)
    return "a wine list" if has_wines else "a list of drinks"


def _is_drink(food: Food) -> bool:
    return 2 * max(food.families.get("drink", 0), food.families.get("alcohol", 0)) > 1
