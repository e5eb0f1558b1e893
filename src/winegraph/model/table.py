"""From what a table asks to its diners and the wines on offer to them, from the parts of a model."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from math import ceil

import numpy as np

from winegraph.errors import BadInput
from winegraph.food import Course, Food
from winegraph.lists.courses import Courses
from winegraph.lists.lots import Cellar
from winegraph.model.choosing import candidates_of
from winegraph.model.meals import Dishes, courses_of, meal_of, meal_scorer
from winegraph.model.parts import Parts
from winegraph.model.shops import Shops
from winegraph.pairing.candidates import Candidates, counted_and_named
from winegraph.pairing.scorers import Scorer, totals
from winegraph.pairing.unpriced import left_out_for_price, unpriced
from winegraph.quantity.money import written
from winegraph.quantity.sizes import STANDARD
from winegraph.service.diners import A_GLASS, MAX_DINERS, Diner, Offer
from winegraph.service.dinner import Party
from winegraph.service.meal import Meal
from winegraph.service.table import LARGE_TABLE, Planner, Table
from winegraph.text import check_length, counted, listed, quoted
from winegraph.wishes.guests import Group
from winegraph.wishes.wish import PriceRange, Wish

_TIMES = re.compile(r"(?is)(?P<before>[1-9]\d{0,3}) ?(?:x |[×*]) ?(.+)|(.+?) \(?[x×] ?(?P<after>[1-9]\d{0,3})\)?")
_COUNTED = re.compile(r"(?i)(?:[2-9] |(?:two|three|four|five|six|seven|eight) .*s\b)")
"""The start of what may be several diners' orders, or one plate of several things."""
_TOO_MANY = (
    f"A table has 1 to {MAX_DINERS} diners, each with a dish that is no side. For more, plan a dinner with menu."
)


def table(
    parts: Parts,
    dishes: Dishes,
    party: Party,
    wish: Wish,
    cellar: Cellar | None,
    *,
    top: int,
    method: str | None,
    occasion: str | None,
    market: str | None,
) -> Table:
    """`dishes` has one for each diner, as `one_each` gives them."""
    if wish.by_the_glass:
        raise BadInput("A table shares a bottle. For a glass each, ask menu for wines by the glass.")
    groups = [Group(0, Wish()), *(group for group in party.groups if group.wish)]
    asked, wish = wish, party.narrowed(wish)
    choose = partial(_candidates, parts, _bottles_share(party))
    meal, shops = meal_of(parts, dishes, wish, cellar, market, choose, groups)
    scorer, has_counts = meal_scorer(parts, meal, method), bool(cellar and cellar.counted)
    diners, assumed = _diners(meal, party.guests)
    left_out = unpriced([diner.food for diner in diners], meal.candidates, scorer)
    diners, seated = _with_limits(diners, meal, scorer)
    glasses, no_price = None, None
    if cellar and any(lot.as_glass for lot in cellar.bottles):
        prices = wish.prices._replace(low=wish.prices.low and 0)  # A least price is one for a bottle.
        with suppress(BadInput):  # The filters may leave no glass.
            by_glass = replace(wish, prices=prices, by_the_glass=True)
            poured, _ = meal_of(parts, meal.asked, by_glass, cellar, market, choose, groups)
            no_price = poured.candidates.unpriced
            if len(poured.candidates.shelf):
                glasses = Offer(poured, meal_scorer(parts, poured, method), diners, occasion, has_counts=has_counts)
    planner = Planner(Offer(meal, scorer, diners, occasion, has_counts=has_counts), glasses, party.budget)
    opened = [lot for lots in meal.candidates.lots for lot in lots if lot.opened]
    notes = [
        *meal.candidates.notes,
        *([left_out.note] if left_out else []),
        *([f"By the glass: {left_out_for_price(no_price)}."] if no_price else []),
        *([f"An open bottle is not counted on, of {counted_and_named(opened)}."] if opened else []),
        *meal.notes,
        *(f"{quoted(each.name)} is not counted. {each.note}" for each in meal.asked if not each.food),
        *(f"{quoted(each.food.name)}: {doubt}" for each in diners for doubt in replace(each.food, wishes=()).doubts),
        *assumed,
        *seated,
        *(() if cellar else shops.notes),
    ]
    question = _question(diners, groups, party, asked, cellar or shops)
    found = planner.table(question, top, may_open_two=party.most_wines != 1)
    return replace(found, unpriced=left_out, notes=tuple(dict.fromkeys(notes)))


def one_each(parts: Parts, dishes: Dishes) -> Courses:
    """The dishes as they are read, with "2 x steak" or "steak x2" as two."""
    spread: list[str | Food | Course] = []
    for dish in dishes:
        if isinstance(dish, str):
            check_length(dish, "A dish")
        times = _TIMES.fullmatch(" ".join(dish.split())) if isinstance(dish, str) else None
        spread += [times[2] or times[3]] * int(times["before"] or times["after"]) if times else [dish]
        if len(spread) > 2 * MAX_DINERS:  # This leaves room for a side each.
            raise BadInput(_TOO_MANY)
    courses = courses_of(parts, dishes if spread == list(dishes) else spread)  # A menu's file keeps its notes.
    if not any(course.food for course in courses):
        raise BadInput(" ".join([_TOO_MANY, *dict.fromkeys(course.note for course in courses)]))
    return courses


def _candidates(parts: Parts, share: Wish, source: Cellar | Shops, wish: Wish) -> Candidates:
    if isinstance(source, Cellar):
        return candidates_of(parts, source, wish, len(source.bottles))
    return source.candidates(wish & share if source.market else wish)


def _bottles_share(party: Party) -> Wish:
    """A market has each wine at many prices, so it is asked for those within a bottle's share of the budget."""
    heads = party.guests or 1
    bottles = max(ceil(heads * A_GLASS / STANDARD), 2 if heads >= LARGE_TABLE and party.most_wines != 1 else 1)
    return Wish(prices=PriceRange(None, party.budget.amount / bottles)) if party.budget else Wish()


def _diners(meal: Meal, guests: int | None) -> tuple[list[Diner], list[str]]:
    """One for each guest, and sentences on what was assumed in counting them."""
    plates = [Diner(course.food, at) for at, course in enumerate(meal.asked) if course.food]
    heads = guests or len(plates)
    if heads > MAX_DINERS:
        raise BadInput(_TOO_MANY)
    if heads < len(plates):
        raise BadInput(f"Each dish is one diner's, and {len(plates)} are more than {counted(heads, 'guest')}.")
    diners = list(islice(cycle(plates), heads))
    notes = [
        f"Took {quoted(each.food.name)} as one diner's. For several diners, write it as in '2 x steak'."
        for each in plates
        if _COUNTED.match(each.food.name)
    ]
    if more := _named(diners[len(plates) :]):
        notes.append(f"There are more guests than dishes, so the others were taken to have {more}.")
    return diners, notes


def _with_limits(diners: Sequence[Diner], meal: Meal, scorer: Scorer) -> tuple[list[Diner], list[str]]:
    """Nobody said whose each limit is, so it goes to the diners who lose least by it. The sentences say so."""
    diners, notes = list(diners), []
    limited = [(group, meets) for group, meets in zip(meal.groups, meal.meets, strict=True) if group.wish]
    for group, meets in limited:
        is_guess = len({diner.food.name for diner in diners}) > 1 and group.heads < len(diners)
        if is_guess and not meets.any():
            notes.append(f"No wine on offer is for the {group}. Which dish is theirs was not said, so all are matched.")
            continue
        scores = totals(scorer, [diner.food for diner in diners], meal.candidates.shelf)
        within = np.where(meets[[diner.course for diner in diners]], scores, -np.inf)
        by_loss = np.argsort(scores.max(axis=1) - within.max(axis=1), kind="stable").tolist()
        theirs = sorted([at for at in by_loss if not diners[at].limit][: group.heads])
        if is_guess:
            example = quoted(f"{diners[by_loss[-1]].food.name}, {group.wish}")
            guess = f"Guessed that the {group} ordered {_named(diners[at] for at in theirs)}."
            notes.append(f"{guess} If not, put the wish in their dish, as in {example}.")
        for at in theirs:
            diners[at] = diners[at]._replace(limit=group.wish)
    return diners, notes


def _named(diners: Iterable[Diner]) -> str:
    """Their dishes, with a count for any that several have."""
    counts = Counter(diner.food.name for diner in diners)
    return "; ".join(f"{count} × {name}" if count > 1 else name for name, count in counts.items())


def _question(
    diners: Sequence[Diner], groups: Sequence[Group], party: Party, wish: Wish, source: Cellar | Shops
) -> str:
    shops = f"shops in {source.market.name}" if isinstance(source, Shops) and source.market else "the shops"
    terms = [f"from {source.name if isinstance(source, Cellar) else shops}", str(wish)]
    if limits := [str(group) for group in groups if group.wish]:
        terms.append(f"with {listed(limits)}")
    if party.budget:
        terms.append(f"for at most {written(party.budget.amount, party.budget.currency)} in all")
    return f"One bottle for {counted(len(diners), 'diner')} ({_named(diners)}), {', '.join(filter(None, terms))}."
