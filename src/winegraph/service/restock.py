"""What to buy for a person's own cellar: what is running out, what will soon be past, and what their dishes lack."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from winegraph import clock
from winegraph.food import Course
from winegraph.lists.events import Event
from winegraph.lists.lots import Bottle, Cellar
from winegraph.pairing.candidates import Candidates
from winegraph.pairing.explain import explain
from winegraph.quantity.money import written
from winegraph.service.buying import Buyer, Finding, Section
from winegraph.service.gaps import BOTTLE, Gap, Gaps, findings_on, good_lots, remedies_for, to_add
from winegraph.text import counted, fold, some
from winegraph.wine import Wine

COMMON_DISHES = (
    "roast chicken|steak|roast lamb|roast pork|grilled salmon|baked cod|grilled prawns|bolognese|pizza margherita"
    "|mushroom risotto|green curry|goat's cheese salad|apple pie"
).split("|")

_DISLIKED = 2.5
"""The highest rating, out of 5, that keeps a wine from being bought again."""
_LATELY = timedelta(90)
"""A wine is running out if no more is left than was drunk in this time."""
_MOST_SHOWN = 12
_YOUNG, _SOON, _PAST = "still young", "drink soon", "past its best"

Offer = Callable[[Bottle], Wine | None]
"""A lot's wine at its price in the shops, or its style if its own is not known. None if it was not asked for."""


@dataclass(frozen=True)
class Habits:
    """What a cellar and its journal say of each wine, whatever its vintage."""

    cellar: Cellar

    @cached_property
    def left(self) -> Counter[str]:
        counts = Counter[str]()
        for lot in self.cellar.bottles:
            counts[_key(lot)] += lot.quantity or 1
        return counts

    @cached_property
    def drunk(self) -> dict[str, tuple[Bottle, list[Event]]]:
        """With the times that it was drunk."""
        found: dict[str, tuple[Bottle, list[Event]]] = {}
        for lot, events in self.cellar.drunk:
            found.setdefault(_key(lot), (lot, []))[1].extend(each for each in events if each.action == "drink")
        return found

    @cached_property
    def ratings(self) -> dict[str, float]:
        """The latest, whether it was given on drinking the wine or on opening or adding it."""
        keys = {each.id: _key(lot) for lot, events in self.cellar.drunk for each in events}
        rated = sorted((each for each in self.cellar.journal if each.rating), key=lambda each: each.date)
        return {keys.get(each.id) or fold(_undated(each.label)): each.rating or 0 for each in rated}

    @cached_property
    def disliked(self) -> dict[str, Bottle]:
        lots = [*self.cellar.bottles, *(lot for lot, _ in self.cellar.drunk)]
        bad = {key for key, rating in self.ratings.items() if rating <= _DISLIKED}
        return {_key(lot): lot for lot in lots if _key(lot) in bad} if bad else {}


def restock(habits: Habits, held: Candidates | None, courses: Sequence[Course], buyer: Buyer, offer: Offer) -> Gaps:
    """`held` is None if no bottle is left, and `courses` are the dishes to have a wine for."""

    def again(lot: Bottle, text: str) -> Finding:
        if _key(lot) in habits.disliked or not (wine := offer(lot)):
            return Finding(lot.label, text)
        other = "" if lot.wine.price_of else f", or another {wine.ask_for}"
        text += f" Yours cost {written(lot.price, lot.currency)}." if lot.price and lot.currency else ""
        return Finding(lot.label, text, wine, _undated(lot.label) + other)

    notes = list(held.notes) if held else [f"{habits.cellar.name} has no bottle left."]
    if disliked := [_undated(lot.label) for lot in habits.disliked.values()]:
        notes.append(f"Not to buy again, by your ratings: {some(disliked)}.")
    found = list(_missing(courses, held, buyer)) if held else []
    unserved = [gap.course for gap in found if not gap.listed] if held else courses
    remedies = remedies_for([(BOTTLE, course) for course in unserved], buyer)
    low = [each for lot, text in _running_out(habits) if (each := again(lot, text)).buy]
    fading = [again(lot, text) if is_last else Finding(lot.label, text) for lot, text, is_last in _fading(habits)]
    sections = []
    for title, findings in (("Running out", low), ("Soon past", fading)):
        sections.append(Section(title, findings[:_MOST_SHOWN]))
        if more := [each.subject for each in findings[_MOST_SHOWN:]]:
            notes.append(f"Also {title.lower()}: {some(more)}.")
    sections += [
        Section("Dishes with no good bottle", findings_on(found, remedies, buyer)),
        to_add(remedies, is_sold=False),
    ]
    well = Finding(
        habits.cellar.name, "No wine to buy again is running out or soon past, and each dish has a good bottle."
    )
    told = tuple(each for each in sections if each.findings) or (Section("Nothing to buy", [well]),)
    return Gaps(tuple(found), (), remedies, (), tuple(notes), told)


def _running_out(habits: Habits) -> Iterator[tuple[Bottle, str]]:
    """First what was drunk most often. Then last bottles, those with the fewest of their style beside them first."""
    since = (clock.today() - _LATELY).isoformat()
    for key, (lot, times) in sorted(habits.drunk.items(), key=lambda each: -_bottles(each[1][1])):
        if (left := habits.left[key]) <= max(1, _bottles([each for each in times if each.date >= since])):
            rated = f" You rated it {habits.ratings[key]:g} out of 5." if key in habits.ratings else ""
            yield lot, f"You have drunk {counted(_bottles(times), 'bottle')}, and have {left or 'none'} left.{rated}"
    styles = Counter[str]()
    for lot in habits.cellar.bottles:
        styles[lot.wine.name] += lot.quantity or 1
    for lot in sorted(habits.cellar.bottles, key=lambda lot: styles[lot.wine.name]):
        if lot.quantity == habits.left[_key(lot)] == 1 and _key(lot) not in habits.drunk:
            alone = ", and you have no other like it" if styles[lot.wine.name] == 1 else ""
            yield lot, f"It is your last bottle{alone}."


def _fading(habits: Habits) -> Iterator[tuple[Bottle, str, bool]]:
    """The lots near or past the end of their window, and whether no younger bottle of the style will follow each."""
    lots = habits.cellar.bottles
    lasting = {lot.wine.name for lot in lots if lot.readiness not in (_SOON, _PAST)}
    fading = {lot.label: lot for lot in lots if lot.readiness in (_SOON, _PAST)}
    for lot in sorted(fading.values(), key=lambda lot: (lot.readiness == _PAST, lot.window[1] or 0)):
        window, last = "Its estimated window" if lot.window_estimated else "Its window", lot.window[1] or 0
        closes = "closes" if last >= clock.today().year else "closed"
        advice = "It may have faded." if lot.readiness == _PAST else "Drink it soon."
        is_last = lot.wine.name not in lasting
        after = "No younger bottle like it follows." if is_last else "You have a younger bottle like it."
        yield lot, f"{window} {closes} in {last}. {advice} {after}", is_last


def _missing(courses: Sequence[Course], held: Candidates, buyer: Buyer) -> Iterator[Gap]:
    """The dishes for which no bottle is both good and ready."""
    scored = buyer.scorer.score([course.food for course in courses if course.food], held.shelf)
    ready = [at for at, lots in enumerate(held.lots) if any(lot.readiness != _YOUNG for lot in lots)]
    for course, scores in zip(courses, scored, strict=True):
        good = [lot for lots in good_lots(scores, held) for lot in lots]
        if all(lot.readiness == _YOUNG for lot in good):
            nearest = max(ready or range(len(held.lots)), key=scores.total.__getitem__)
            cause = f"{good[0].label} would suit, but is still young." if good else ""
            yield Gap(course, explain(buyer.scorer, scores, held, nearest), cause=cause)


def _bottles(times: Sequence[Event]) -> int:
    return sum(each.count for each in times)


def _key(lot: Bottle) -> str:
    return fold(_undated(lot.label))


def _undated(label: str) -> str:
    """A label without its vintage."""
    return " ".join(re.sub(r"\(?\b(?:19|20)\d\d\b\)?", " ", label).split()).strip(" ,") or label
