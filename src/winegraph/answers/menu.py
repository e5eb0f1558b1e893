"""A menu with its wines: a restaurant's, a dinner or a flight."""

from dataclasses import dataclass
from typing import Self

from winegraph.answers import BottleAnswer, Copy, PairingAnswer, UnpricedAnswer, WineAnswer, with_doubt
from winegraph.food.course import SIDE
from winegraph.pairing.recommend import lacking
from winegraph.quantity.money import written
from winegraph.quantity.sizes import GLASS, STANDARD
from winegraph.service.menu import Menu, OwnGlass, Pour, Served, Short, Unserved
from winegraph.text import counted, listed


@dataclass(frozen=True)
class PourAnswer(Copy):
    wine: WineAnswer
    bottle: BottleAnswer | None
    count: int
    cost: float | None
    currency: str
    dishes: tuple[str, ...]
    by_the_glass: bool
    """If so, `count` is of glasses."""
    amount: str
    """Such as "2 bottles" or "6 glasses"."""
    prices: str
    """Of one of them, such as "£48" or "£9 a glass"."""
    total: str
    """Of all of them, or empty if they have no price."""
    size: int | None
    """Of a bottle, in millilitres. None for a glass."""

    @classmethod
    def of(cls, pour: Pour) -> Self:
        wine, bottle = WineAnswer.of(pour.wine), BottleAnswer.of(pour.bottle) if pour.bottle else None
        total = "" if pour.cost is None else written(pour.cost, pour.currency)
        amount, prices = counted(pour.count, "bottle"), (bottle or wine).prices
        if bottle is None:
            total = f"about {total}"
        elif pour.by_the_glass:
            amount = "1 glass" if pour.count == 1 else f"{pour.count:,} glasses"
            prices = f"{written(bottle.glass_price, bottle.currency)} a glass" if bottle.glass_price else ""
            prices = with_doubt(prices, bottle.reading)
        size = None if pour.by_the_glass else bottle.size if bottle else STANDARD
        return cls.copy_of(pour, wine=wine, bottle=bottle, amount=amount, prices=prices, total=total, size=size)

    @property
    def each(self) -> str:
        """The bare price of one of them, such as "£48", or nothing."""
        if self.bottle is None:
            return self.wine.prices
        price = self.bottle.glass_price if self.by_the_glass else self.bottle.price
        return with_doubt(written(price, self.bottle.currency), self.bottle.reading) if price else ""

    @property
    def poured_size(self) -> int | None:
        """`size`, or that of a glass if its list gives an unusual one."""
        if self.bottle and not self.bottle.as_bottle and self.bottle.size not in (GLASS, STANDARD):
            return self.bottle.size
        return self.size


@dataclass(frozen=True)
class OwnGlassAnswer:
    """What some guests drink with a dish, where the table's wine is not for them."""

    who: str
    pairing: PairingAnswer
    bottles: list[PourAnswer]
    """Those that are opened for it. It has none if its wine is open already."""
    note: str
    """If it is a poor match, why."""

    @classmethod
    def of(cls, glass: OwnGlass) -> Self:
        return cls(
            glass.who, PairingAnswer.of(glass.pairing), [PourAnswer.of(each) for each in glass.pours], glass.note
        )


@dataclass(frozen=True)
class UnservedAnswer:
    """Guests for whom nothing on offer goes with a dish."""

    who: str
    buy: WineAnswer | None
    note: str

    @classmethod
    def of(cls, unserved: Unserved) -> Self:
        return cls(unserved.who, WineAnswer.of(unserved.buy) if unserved.buy else None, unserved.note)


@dataclass(frozen=True)
class CourseAnswer:
    dish: str
    section: str
    pairings: list[PairingAnswer]
    buy: WineAnswer | None
    note: str
    bottles: list[PourAnswer]
    """At a dinner, those that are opened for it. It has none if its wine was opened for an earlier course."""
    own_glasses: list[OwnGlassAnswer]
    unserved: list[UnservedAnswer]
    page: int | None
    reading: str
    description: str
    cause: str
    """Why it has no good wine, or too little, in a word such as "budget", "stock" or "not held"; or empty."""
    short: list[Short]
    is_side: bool
    """A side or a sauce takes no wine, and its `note` is no doubt."""

    @classmethod
    def of(cls, served: Served) -> Self:
        course, buy = served.course, served.buy
        cause = served.cause.code if served.cause else "not held" if lacking(served.pairings) else ""
        return cls(
            course.name,
            course.section,
            [PairingAnswer.of(each) for each in served.pairings],
            WineAnswer.of(buy) if buy else None,
            _note(served),
            [PourAnswer.of(each) for each in served.pours],
            [OwnGlassAnswer.of(each) for each in served.own_glasses],
            [UnservedAnswer.of(each) for each in served.unserved],
            course.page,
            course.reading,
            course.description,
            cause or next((each.cause for each in served.short), ""),
            list(served.short),
            course.note == SIDE,
        )

    def bottles_of(self, pairing: PairingAnswer) -> list[PourAnswer]:
        """Those of `bottles` that are of one of its wines."""
        return [pour for pour in self.bottles if pour.bottle is None or pour.bottle in pairing.lots]


def _note(served: Served) -> str:
    """How the dish was read, if roughly; what is wrong with its wine, and why; and what to buy."""
    course, buy, cause = served.course, served.buy, served.cause
    notes = [*course.food.doubts[:1]] if course.food and course.food.match == "rough" else []
    shortages = [each.note for each in served.short]
    if lacking(served.pairings):
        notes.append("Badly served.")
    if cause and not any(cause.note in each for each in shortages):
        notes.append(cause.note)
    if course.food and not (served.pairings or served.short):
        notes.append("No wine passes the rules.")
    elif not (lacking(served.pairings) or cause):
        notes.append(served.best_match.note if served.best_match else course.note)
    if buy and course.food:
        shortages.append(
            f"{buy.ask_for} would mend that." if served.pairings and not cause else f"To buy: {buy.ask_for}."
        )
    return " ".join(filter(None, [*notes, *shortages]))


@dataclass(frozen=True)
class MenuAnswer:
    courses: list[CourseAnswer]
    bottles: list[PourAnswer]
    """For a dinner or a flight, in serving order, with those of guests who have their own glass."""
    cost: float | None
    """None unless every bottle has a price, and all are in one currency."""
    total: str
    """What a dinner costs in words, such as "£120" or "€60 and ¥4,500, and 2 bottles with no price"."""
    is_flight: bool
    price_a_head: float | None
    """None unless there is a `cost` and a number of guests."""
    total_a_head: str
    """The same in words, such as "£54"."""
    proven: bool
    notes: list[str]
    unpriced: UnpricedAnswer | None
    heading: str
    """What a dinner or a flight was planned for, in sentences. The next fields are its parts."""
    guests: int | None
    budget: float | None
    most_wines: int | None
    limits: list[str]
    occasion: str | None

    @property
    def has_prices(self) -> bool:
        """Whether any wine has a price from a list or a market."""
        pairings = (each for course in self.courses for each in course.pairings)
        return any(each.lot_prices or each.wine.price_year for each in pairings)

    @classmethod
    def of(cls, menu: Menu) -> Self:
        return cls(
            courses=[CourseAnswer.of(each) for each in menu.courses],
            bottles=[PourAnswer.of(each) for each in menu.pours],
            cost=menu.cost,
            total=_total(menu),
            is_flight=menu.is_flight,
            price_a_head=menu.price_a_head,
            total_a_head=_total_a_head(menu),
            proven=menu.proven,
            notes=list(menu.notes),
            unpriced=UnpricedAnswer.of(menu.unpriced),
            heading=_heading(menu),
            guests=menu.guests,
            budget=menu.budget.amount if menu.budget else None,
            most_wines=menu.most_wines,
            limits=list(menu.limits),
            occasion=menu.occasion,
        )


def _heading(menu: Menu) -> str:
    if not menu.pours:
        return ""
    occasion = {"everyday": "An everyday", "special": "A special"}.get(menu.occasion or "", "A")
    guests = f" for {counted(menu.guests, 'guest')}" if menu.guests else ""
    bounds = []
    if menu.budget:
        bounds.append(f"a budget of {written(menu.budget.amount, menu.budget.currency or menu.pours[0].currency)}")
    if menu.most_wines:
        bounds.append(f"at most {counted(menu.most_wines, 'wine')}")
    within = f", with {listed(bounds)}" if bounds else ""
    unsaid = "" if menu.guests else " No number of guests was given, so it has one bottle of each wine."
    limits = f" Limits: {'; '.join(menu.limits)}." if menu.limits else ""
    return f"{occasion} {'flight' if menu.is_flight else 'dinner'}{guests}{within}.{unsaid}{limits}"


def _total_a_head(menu: Menu) -> str:
    if menu.price_a_head is None:
        return ""
    price = written(menu.price_a_head, menu.pours[0].currency)
    return price if menu.pours[0].bottle else f"about {price}"


def _total(menu: Menu) -> str:
    total = listed([written(amount, currency) for currency, amount in menu.totals.items()])
    if total and (unpriced := sum(pour.count for pour in menu.pours if pour.cost is None)):
        what = (
            counted(sum(pour.cost is None for pour in menu.pours), "wine")
            if menu.is_flight
            else counted(unpriced, "bottle")
        )
        return f"{total}, and {what} with no price"
    return f"about {total}" if any(pour.bottle is None for pour in menu.pours) else total
