"""The sentences of knowledge/wording.csv, each of which is used only when all that it asserts is clearly so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self, TypedDict, cast

from winegraph import knowledge
from winegraph.food import Food
from winegraph.pairing.aromas import Wheel, leading
from winegraph.pairing.reason import Reason, Side
from winegraph.pairing.shown import Shown
from winegraph.text import listed
from winegraph.wine import Wine
from winegraph.wine.style import distinct, is_vague

_BODY_GAP, _TASTE_GAP = 0.18, 0.12
"""The differences between a dish and a wine that anybody would notice."""
_MOST_AROMAS = 2


class Sentence(TypedDict):
    name: str
    """The code of its reason. If a principle has this name, the sentence puts that principle into words."""
    side: Side
    topics: str
    """What it says of the wine, such as its tannin. A wine gets one reason on each topic."""
    foods: str
    """The dish must show one of these ingredients, families or groups, which `{food}` then names."""
    dish: str
    """Words of `Shown.words`, joined by "and", each perhaps after "not". Without "dessert", the dish is savoury."""
    wine: str
    """The same for the words of `Wine.style`, and those that compare the wine with the dish."""
    aromas: str
    """The wine must have one of these descriptors, categories or families, which `{aromas}` then names."""
    text: str
    """`{would}` is "would" for a poor match, and otherwise "may"."""


class Claim(NamedTuple):
    present: frozenset[str]
    absent: frozenset[str]

    @classmethod
    def of(cls, text: str) -> Self:
        words = text.split(" and ") if text else []
        denied = [word for word in words if word.startswith("not ")]
        return cls(frozenset(words).difference(denied), frozenset(word.removeprefix("not ") for word in denied))

    def holds(self, words: frozenset[str]) -> bool:
        return self.present <= words and self.absent.isdisjoint(words)


class Fitting(NamedTuple):
    """A sentence that is true of a dish, with the food that it would name."""

    sentence: Sentence
    wine: Claim
    food: str


@dataclass(frozen=True)
class Wording:
    sentences: list[Sentence]

    @classmethod
    def of_knowledge(cls) -> Self:
        return cls(cast(list[Sentence], knowledge.table("wording")))

    def fitting(self, dish: Shown) -> list[Fitting]:
        """The sentences that say nothing untrue of the dish, in the table's order."""
        found = []
        for sentence, foods, of_dish, of_wine in self._parsed:
            if not of_dish.holds(dish.words):
                continue
            if not foods:
                found.append(Fitting(sentence, of_wine, ""))
            elif not foods.isdisjoint(dish.foods):
                named = {dish.foods[name] for name in foods.intersection(dish.foods)}
                largest = next(word for name, word in dish.spoken.items() if name in named)
                found.append(Fitting(sentence, of_wine, largest))
        return found

    @cached_property
    def _parsed(self) -> list[tuple[Sentence, frozenset[str], Claim, Claim]]:
        parsed = []
        for sentence in self.sentences:
            dish = Claim.of(sentence["dish"])
            if "dessert" not in dish.present:
                dish = Claim(dish.present | {"savoury"}, dish.absent)
            parsed.append((sentence, frozenset(knowledge.items(sentence["foods"])), dish, Claim.of(sentence["wine"])))
        return parsed


def said(
    fitting: Sequence[Fitting], food: Food, wine: Wine, wheel: Wheel, verdict: str
) -> Iterator[tuple[Reason, Sentence]]:
    """For each name, the first of its sentences that is true of the wine too, filled in."""
    words, names = wine.style | compared(food, wine), set()
    for sentence, claim, subject in fitting:
        if sentence["name"] in names or not claim.holds(words):
            continue
        aromas = []
        if sentence["aromas"]:
            kinds = set(sentence["aromas"].split("|"))
            aromas = [aroma for aroma in leading(wine) if not kinds.isdisjoint((aroma, *wheel.get(aroma, ())))]
            if not aromas:
                continue
            aromas = [aroma for aroma in aromas if not is_vague(aroma)] or aromas
        names.add(sentence["name"])
        text = sentence["text"].format(
            food=subject, aromas=listed(distinct(aromas, _MOST_AROMAS)), would="would" if verdict == "poor" else "may"
        )
        yield Reason(text, sentence["name"], sentence["side"]), sentence


def compared(food: Food, wine: Wine) -> set[str]:
    """The words for how a wine clearly differs from a dish."""
    dish, own = food.taste, wine.taste
    holds = {
        "lighter": dish.weight - own.weight >= _BODY_GAP and "full" not in wine.style,
        "heavier": own.weight - dish.weight >= _BODY_GAP and "light" not in wine.style,
        "less sweet": dish.sweet - own.sweet >= _TASTE_GAP,
        "as sweet": own.sweet >= dish.sweet,
        "less sharp": dish.acid - own.acid >= _TASTE_GAP,
    }
    return {word for word, is_so in holds.items() if is_so}
