"""Choosing, scoring and explaining the wines for one dish."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from winegraph.arguments import check_count, check_list, check_type
from winegraph.errors import BadInput
from winegraph.food import Food
from winegraph.lists.lots import Cellar
from winegraph.model.parts import METHODS
from winegraph.model.reading import Reading, attempt, understood
from winegraph.pairing.candidates import SHOP_CURRENCY, Candidates, NoWine, from_catalogue, from_cellar
from winegraph.pairing.explain import Pairing, explain
from winegraph.pairing.recommend import GOOD, Recommendation, lacking, recommend
from winegraph.pairing.scorers import Judged, Scorer, SommelierScorer, totals
from winegraph.taste import Array
from winegraph.text import listed, quoted, words
from winegraph.wine import Shelf, Wine
from winegraph.wishes.filter import Filter
from winegraph.wishes.grammar import read_wish
from winegraph.wishes.wish import PriceRange, Wish

if TYPE_CHECKING:
    from winegraph.pairing.rules import Rule

Rules: TypeAlias = "Sequence[Rule] | None"

_TO_BUY = 10
"""Advice on what to buy is one of so many of the shops' best."""


class Choosing(Reading):
    """The questions about one dish, on which those about a whole meal are built."""

    def pair(
        self,
        dish: str | Food,
        top: int = 5,
        method: str | None = None,
        *,
        cellar: Cellar | None = None,
        only: Filter | None = None,
        rules: Rules = None,
        occasion: str | None = None,
    ) -> list[Pairing]:
        """The wines for a dish, best first: from a cellar, or else from all that the model knows."""
        return list(
            self.recommend(dish, top, method, cellar=cellar, only=only, rules=rules, occasion=occasion).pairings
        )

    def recommend(
        self,
        dish: str | Food,
        top: int = 5,
        method: str | None = None,
        *,
        cellar: Cellar | None = None,
        only: Filter | None = None,
        rules: Rules = None,
        occasion: str | None = None,
    ) -> Recommendation:
        """What `pair` gives, with what was left out and, if no bottle of the cellar is good, a wine to buy."""
        check_count("top", top)
        check_occasion(occasion, cellar)
        food, (wish, notes) = self._food(dish), self._wish(only)
        own, own_notes = self._wish_in(food)
        food, wish = replace(food, wishes=()), wish & own
        candidates = self._candidates(cellar, wish, top)
        found = recommend(food, candidates, self._judged(self.scorer(method, rules, candidates.shelf)), top, occasion)
        buy = self._good_to_buy(food, wish, found.pairings)
        return replace(found, buy=buy, remarks=(*own_notes, *notes, *found.remarks), filtered=bool(wish))

    def to_buy(self, dish: str | Food, pairings: Sequence[Pairing], only: Filter | None = None) -> Wine | None:
        """If these are from a cellar and none is good with the dish, a wine that would be, and passes the filter."""
        check_list("pairings", pairings, Pairing, "pairings")
        food = self._food(dish)
        return self._good_to_buy(food, self._wish(only)[0] & self._wish_in(food)[0], pairings)

    def explain(self, dish: str | Food, wine: str | Wine, method: str | None = None, *, rules: Rules = None) -> Pairing:
        """Why any wine suits a dish, or does not."""
        scorer, candidates = self._judged(self.scorer(method, rules)), Candidates(Shelf.of([self._wine(wine)]))
        (scores,) = scorer.score([self._food(dish)], candidates.shelf)
        return explain(scorer, scores, candidates, 0)

    def score(
        self, dishes: Sequence[str], wines: Sequence[str], method: str | None = None, *, rules: Rules = None
    ) -> Array:
        """Dishes by wine labels: the number that `pair` ranks by, or NaN where one is not understood."""
        check_list("dishes", dishes, str, "texts")
        check_list("wines", wines, str, "labels")
        scorer = self.scorer(method, rules)
        foods, labels = understood(self.food, dishes), understood(self.wine, wines)
        scores = np.full((len(dishes), len(wines)), np.nan)
        if foods and labels:
            shelf = Shelf.of(list(labels.values()))
            scores[np.ix_(list(foods), list(labels))] = totals(scorer, list(foods.values()), shelf)
        return scores

    def scorer(self, method: str | None = None, rules: Rules = None, on_offer: Shelf | None = None) -> Scorer:
        """The scorer of a method: by default the model's own, or `rules` if a table of rules is given."""
        check_type("method", method, str | None, "a name")
        if rules is not None:
            from winegraph.pairing.rules import Rule

            check_list("rules", rules, Rule, "rules, as load_rules gives")
        method = method or ("rules" if rules else self.methods[0])
        if method not in METHODS:
            raise BadInput(f"There is no method called {quoted(method)}. Choose {listed(METHODS, 'or')}.")
        if method == "rules":
            from winegraph.pairing.rules import load_rules
            from winegraph.pairing.scorers.rules import RulesScorer

            return RulesScorer(rules or load_rules(), on_offer or self.catalogue.shelf, self.catalogue.wheel)
        if rules:
            raise BadInput(f"A table of rules is for the rules method, not for {method}.")
        return self._sommelier if method == "sommelier" else self._graph_scorer

    def node(self, name: str) -> int:
        """The row in `graph` of a node's name, or of the node that stands for a food or a label."""
        row = attempt(self.graph.row, name)
        if row is not None and not (self.graph.kind(row) == "ingredient" and self._is_a_wines_name(name)):
            return row
        if isinstance(thing := self.profile(name), Wine):
            return self._graph_scorer.nodes(Shelf.of([thing]))[0]
        node, _ = self.graph.foods[next(iter(thing.named))][0]
        return node

    def _is_a_wines_name(self, text: str) -> bool:
        """FlavorGraph has "merlot" as a thing to cook with. A "san marzano tomato" only shares words with a wine."""
        from winegraph.graph import spoken

        thing = attempt(self.profile, text)
        return isinstance(thing, Wine) and set(words(spoken(text))) <= set(words(thing.name))

    def _wish(self, only: Filter | None) -> tuple[Wish, list[str]]:
        """What a filter asks for, and sentences on how its words were taken."""
        check_type("only", only, Filter | None, "a Filter")
        wish = only.wish(lambda: self.atlas) if only else Wish()
        return wish, wish.said_back("the filters") if only and (only.keep or only.leave) else []

    def _wish_in(self, food: Food) -> tuple[Wish, list[str]]:
        """The same for what a dish's text asks of the wine."""
        wish = reduce(Wish.__and__, (read_wish(each, lambda: self.atlas) for each in food.wishes), Wish())
        return wish, wish.said_back(f"the wish in {quoted(food.name)}")

    def _candidates(self, cellar: Cellar | None, wish: Wish, alike: int | None) -> Candidates:
        check_type("cellar", cellar, Cellar | None, "what Model.cellar gives")
        if cellar is not None:
            return from_cellar(cellar, wish, self.preferences, self.atlas, alike)
        shelf = self._in_shops
        if unlisted := understood(self.wine, [label for term in wish.kept_terms for label in term.examples]):
            shelf = Shelf.of(list({wine.id: wine for wine in (*shelf.wines, *unlisted.values())}.values()))
        return from_catalogue(shelf, wish, self.preferences, lambda: self.atlas)

    def _good_to_buy(self, food: Food, wish: Wish, pairings: Sequence[Pairing]) -> Wine | None:
        if not lacking(pairings):
            return None
        best = self._best_to_buy(food, wish, {lot.currency for each in pairings for lot in each.lots})
        return best.wine if best and best.verdict in GOOD else None

    def _best_to_buy(self, food: Food, wish: Wish, currencies: set[str]) -> Pairing | None:
        """The shops' wine for a dish, within the wish. `currencies` are those that its bare prices may be in.

        The shops' prices are in dollars. Under a limit in another currency, it is the cheapest of the good ones.
        """
        in_shops = shopping(wish, currencies)
        with suppress(NoWine):
            candidates = self._candidates(None, in_shops, None)
            found = recommend(
                food, candidates, self._judged(self.scorer(None, None, candidates.shelf)), _TO_BUY
            ).pairings
            good = [each for each in found if each.verdict in GOOD]
            if good and wish.prices.high != in_shops.prices.high:
                return min(good, key=lambda each: each.wine.price)
            return next(iter([*good, *found]), None)
        return None

    def _judged(self, scorer: Scorer) -> Scorer:
        if isinstance(scorer, SommelierScorer) or "sommelier" not in self.methods:
            return scorer
        return Judged(scorer, self._sommelier)


def check_occasion(occasion: str | None, cellar: Cellar | None) -> None:
    if occasion is None:
        return
    if occasion not in ("everyday", "special"):
        raise BadInput(f"The occasion is everyday or special, not {occasion!r}.")
    if cellar is None:
        raise BadInput("An occasion chooses among your own bottles, so it needs a cellar or a wine list.")


def shopping(wish: Wish, currencies: set[str]) -> Wish:
    """What a wish can ask of the shops, whose prices are in dollars and for a bottle."""
    is_comparable = {wish.prices.currency, *currencies} <= {"", SHOP_CURRENCY}
    return replace(wish, prices=wish.prices if is_comparable else PriceRange(), by_the_glass=False)
