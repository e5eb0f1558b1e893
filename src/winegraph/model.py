"""Model: the one object that every interface talks to."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from winegraph import store
from winegraph.arguments import check_count, check_list, check_type, check_words
from winegraph.errors import BadInput, NotUnderstood
from winegraph.food import Course, Food, Pantry
from winegraph.food.course import MAX_DISHES
from winegraph.food.reader import FoodReader
from winegraph.food.tokens import Rendering, Translator
from winegraph.graph import Graph, spoken
from winegraph.lists.lots import Cellar
from winegraph.pairing.candidates import SHOP_CURRENCY, Candidates, from_catalogue, from_cellar
from winegraph.pairing.choices import Choices
from winegraph.pairing.explain import Pairing, explain
from winegraph.pairing.filter import Filter, Limit, money_of, named_by
from winegraph.pairing.palate import Palate
from winegraph.pairing.reasons import Voice
from winegraph.pairing.recommend import GOOD, Recommendation, grant_wishes, lacking, recommend
from winegraph.pairing.rules import Rule, load_rules
from winegraph.pairing.scorers import GraphScorer, Judged, RulesScorer, Scorer, SommelierScorer, totals
from winegraph.pairing.wording import Wording
from winegraph.preferences import Preferences, naming
from winegraph.service.dishes import COURSES, Repertoire, Suggestion
from winegraph.taste import Array
from winegraph.text import check_length, counted, listed, nearest_names, quoted, words
from winegraph.wine import Atlas, Catalogue, Evidence, Shelf, Wine
from winegraph.wine.contents import Contents
from winegraph.wine.label import LabelReader
from winegraph.wine.names import Names
from winegraph.wine.reader import WineReader, with_own_tastes

if TYPE_CHECKING:
    from winegraph.documents import Source
    from winegraph.documents.source import Files
    from winegraph.lists.headings import Chosen
    from winegraph.lists.listed import Listed
    from winegraph.service.dinner import Guests
    from winegraph.service.gaps import Gaps
    from winegraph.service.menu import Menu
    from winegraph.service.staff_card import StaffCard
    from winegraph.service.tonight import Tonight

METHODS = ("sommelier", "rules", "graph")

T = TypeVar("T")
Rules = Sequence[Rule] | None
Dishes = Sequence[str | Food | Course]


def load(folder: str | Path | None = None, preferences: Preferences | None = None) -> "Model":
    """The bundled model, or the one that `winegraph train` wrote to `folder`."""
    check_type("folder", folder, str | PathLike | None, "a path")
    check_type("preferences", preferences, Preferences | None, "what load_preferences gives")
    opened = store.Folder(store.BUNDLED if folder is None else Path(folder))
    if folder is not None:
        opened.check()
    return Model(opened, preferences or Preferences())


class Model:
    """Each part of the model, and the code for files, is loaded when a question first needs it."""

    def __init__(self, folder: store.Folder, preferences: Preferences) -> None:
        self._folder, self.preferences = folder, preferences

    def __reduce__(self) -> tuple[type, tuple[store.Folder, Preferences]]:
        """A model goes to another process as its files, without what it has parsed."""
        return type(self), (self._folder, self.preferences)

    # Reading what people bring.

    def food(self, dish: str, *, taste: Mapping[str, float] | None = None, without: Sequence[str] = ()) -> Food:
        """A dish as people type it. `taste` overrules some of its tastes, and `without` takes ingredients out."""
        return self._food_reader.dish(dish, taste, without)

    def recipe(
        self,
        recipe: "str | Mapping[str, Any] | Path | Source",
        *,
        taste: Mapping[str, float] | None = None,
        without: Sequence[str] = (),
    ) -> Food:
        """A recipe: text (plain, Cooklang, HTML or JSON), parsed JSON, or a file. A `str` is never a file's name."""
        from winegraph.documents import Source
        from winegraph.lists.recipe import read_recipe

        check_type("A recipe", recipe, str | Mapping | Path | Source, "text, a dict or a Path")
        read = read_recipe(Source.of(recipe) if isinstance(recipe, Path) else recipe)
        return self._food_reader.recipe(read, taste, without)

    def wine(self, label: str) -> Wine:
        """A label as people write it, or a wine's `name` or `id`."""
        from winegraph.lists.goods import by_name

        check_length(label, "A wine's label")
        if not naming(self.preferences.read_as, label) and (other := by_name(label, self.atlas, listed_as_wine=False)):
            raise NotUnderstood(f"{quoted(label)} is not a wine: it reads as {other}.")
        return self._wine_reader.label(label)

    def profile(self, text: str) -> Food | Wine:
        """Whichever the text is. Port is a wine before it is an ingredient, and red cabbage is no red wine."""
        food, wine = _attempt(self.food, text), _attempt(self.wine, text)
        if food and wine:
            doubtful = food.unknown or food.corrections or food.families.get("alcohol", 0) > 0.99
            return wine if doubtful and wine.match != "colour only" else food
        if thing := food or wine:
            return thing
        names = [*self.pantry.names, *self.atlas.grapes]
        raise NotUnderstood(f"I know no food or wine like {quoted(text)}.", nearest_names(text, names))

    def cellar(self, file: "Files | Sequence[Listed]", columns: "Chosen | None" = None) -> Cellar:
        """A cellar or a wine list. `columns` overrules the guess, as in {"name": "Wein", "price": 4}.

        Several files are one list. In their place it takes labels, each perhaps with a price:
        ["Barolo", ("Chablis", "£30")]. Texts are files only if every one is the path of a file.
        """
        from winegraph.documents import Source
        from winegraph.documents.source import are_files
        from winegraph.lists.cellar import read_cellar
        from winegraph.lists.listed import read_labels

        check_type("columns", columns, Mapping | None, "a dictionary of roles and columns")
        if isinstance(file, Sequence) and not isinstance(file, str) and not are_files(file):
            if columns:
                raise BadInput("A list of labels has no columns.")
            return read_labels(cast("Sequence[Listed]", file), cache(self._wine_reader.row))
        return read_cellar(Source.all_of(cast("Files", file)), self.atlas, cache(self._wine_reader.row), columns or {})

    def courses(self, file: "Files", columns: "Chosen | None" = None) -> list[Course]:
        """The dishes of a menu, in one file or several."""
        from winegraph.documents import Source
        from winegraph.lists.menu import read_menu

        check_type("columns", columns, Mapping | None, "a dictionary of roles and columns")
        return read_menu(Source.all_of(file), self.food, columns or {})

    # Pairing.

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
        _check_occasion(occasion, cellar)
        food, only, granted = grant_wishes(self._food(dish), _filter(only))
        candidates = self._candidates(cellar, only, top)
        found = recommend(food, candidates, self._judged(self.scorer(method, rules, candidates.shelf)), top, occasion)
        buy = self.to_buy(food, found.pairings, only)
        return replace(found, buy=buy, remarks=(*granted, *found.remarks), filtered=bool(only))

    def to_buy(self, dish: str | Food, pairings: Sequence[Pairing], only: Filter | None = None) -> Wine | None:
        """If these are from a cellar and none is good with the dish, a wine that would be, and passes the filter.

        The shops' prices are in dollars, so a limit in another currency cannot be held against them.
        """
        check_list("pairings", pairings, Pairing, "pairings")
        if not lacking(pairings):
            return None
        only = replace(_filter(only), by_the_glass=False)
        currencies = {only.prices.currency, *(lot.currency for each in pairings for lot in each.lots)}
        if not currencies <= {"", SHOP_CURRENCY}:
            only = Filter(only.keep, only.leave)
        with suppress(BadInput):
            return next((each.wine for each in self.pair(dish, only=only) if each.verdict in GOOD), None)
        return None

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
        foods, labels = _understood(self.food, dishes), _understood(self.wine, wines)
        scores = np.full((len(dishes), len(wines)), np.nan)
        if foods and labels:
            shelf = Shelf.of(list(labels.values()))
            scores[np.ix_(list(foods), list(labels))] = totals(scorer, list(foods.values()), shelf)
        return scores

    def scorer(self, method: str | None = None, rules: Rules = None, on_offer: Shelf | None = None) -> Scorer:
        """The scorer of a method: by default the model's own, or `rules` if a table of rules is given."""
        check_type("method", method, str | None, "a name")
        check_list("rules", () if rules is None else rules, Rule, "rules, as load_rules gives")
        method = method or ("rules" if rules else self.methods[0])
        if method not in METHODS:
            raise BadInput(f"There is no method called {quoted(method)}. Choose {listed(METHODS, 'or')}.")
        if method == "rules":
            return RulesScorer(rules or load_rules(), on_offer or self.catalogue.shelf, self.catalogue.wheel)
        if rules:
            raise BadInput(f"A table of rules is for the rules method, not for {method}.")
        return self._sommelier if method == "sommelier" else self._graph_scorer

    # Service.

    def dishes(self, wine: str | Wine, top: int = 10, *, vegetarian: bool = False) -> list[Suggestion]:
        """The dishes for a wine, best first."""
        check_count("top", top)
        check_type("vegetarian", vegetarian, bool, "True or False")
        return self._repertoire.suggest(self._wine(wine), top, vegetarian=vegetarian)

    def menu(
        self,
        dishes: Dishes,
        top: int = 3,
        method: str | None = None,
        *,
        bottles: int | None = None,
        budget: Limit = None,
        guests: int | None = None,
        cellar: Cellar | None = None,
        only: Filter | None = None,
        limits: "Sequence[Guests | str]" = (),
        occasion: str | None = None,
    ) -> "Menu":
        """Each dish of a restaurant's menu with its `top` wines.

        With `bottles`, `budget` or `guests` it is a dinner: the best wines for all the dishes together, where some
        guests may have `limits`. If the filter is by the glass, it is then a flight.
        """
        from winegraph.service.dinner import Guests, Party, dinner
        from winegraph.service.menu import wine_list

        check_count("top", top)
        _check_occasion(occasion, cellar)
        courses, only = self._courses(dishes), _filter(only)
        check_list("limits", limits, Guests | str, 'Guests, or texts such as "2: no red"')
        groups = [Guests.parse(each) if isinstance(each, str) else each for each in limits]
        party = Party(bottles, money_of("budget", budget), guests, groups)
        only = party.narrowed(only)
        if not (bottles or party.budget or guests):
            candidates = self._candidates(cellar, only, max(top, len(courses)))
            menu = wine_list(courses, candidates, self._scorer_of(candidates, method), top, occasion)
        elif only.by_the_glass:
            if occasion:
                raise BadInput("A flight takes no occasion. Give it a budget instead.")
            return self.flight(courses, cellar, budget=budget, guests=guests, only=only, method=method)
        else:
            candidates = self._candidates(cellar, only, None)
            menu = dinner(
                courses,
                candidates,
                self._scorer_of(candidates, method),
                party,
                drinks=party.drinks(candidates.shelf.wines, lambda: self.atlas),
                has_counts=bool(cellar and cellar.counted),
                occasion=occasion,
            )
        return self._with_advice(menu, only)

    def flight(
        self,
        dishes: Dishes,
        cellar: Cellar | None,
        *,
        budget: Limit = None,
        guests: int | None = None,
        only: Filter | None = None,
        method: str | None = None,
    ) -> "Menu":
        """One glass of a wine list for each course, no wine twice. The budget is for all the `guests`, or for one."""
        from winegraph.service.dinner import Party
        from winegraph.service.flight import flight

        courses, party = self._courses(dishes), Party(None, money_of("budget", budget), guests)
        only = party.narrowed(replace(_filter(only), by_the_glass=True))
        candidates = self._candidates(cellar, only, len(courses))
        return self._with_advice(flight(courses, candidates, self._scorer_of(candidates, method), party), only)

    def tonight(
        self, cellar: Cellar, top: int = 3, *, only: Filter | None = None, occasion: str | None = None
    ) -> "Tonight":
        """A few bottles that should be opened soon or are at their best, each with something to cook."""
        from winegraph.service.tonight import tonight

        check_count("top", top)
        _check_occasion(occasion, cellar)
        candidates = self._own_candidates(cellar, only, "What to open tonight")

        def dishes_for(wine: Wine) -> list[Suggestion]:
            if "sommelier" not in self.methods:
                return []
            return self._repertoire.suggest(wine, top, vegetarian=False, familiar=True)

        return tonight(candidates, top, occasion, dishes_for)

    def staff_card(
        self, dishes: Dishes, cellar: Cellar, *, house: Sequence[str] = (), only: Filter | None = None
    ) -> "StaffCard":
        """For each dish a glass, a modest bottle and a splurge. `house` names wines to favour, as a pin does."""
        from winegraph.service.staff_card import staff_card

        check_words("house", house)
        candidates = self._own_candidates(cellar, only, "A card for the staff")
        labels = [lots[0].label for lots in candidates.lots]
        for name in house:
            if not any(named_by([name], candidates.shelf.wines, labels, self.atlas)):
                raise BadInput(f"No wine on offer is called {quoted(name)}, so it cannot be a house wine.")
        favoured = named_by(house, candidates.shelf.wines, labels, self.atlas)
        return staff_card(self._courses(dishes), candidates, self._scorer_of(candidates, None), favoured)

    def gaps(self, dishes: Dishes, cellar: Cellar, *, only: Filter | None = None) -> "Gaps":
        """The dishes that a list serves badly, the styles that would mend that, and its wines that suit nothing."""
        from winegraph.service.gaps import gaps

        candidates = self._own_candidates(cellar, only, "What a list lacks")
        shops = self._candidates(None, Filter(_filter(only).keep, _filter(only).leave), None).shelf
        return gaps(self._courses(dishes), candidates, shops, self._sommelier)

    def node(self, name: str) -> int:
        """The row in `graph` of a node's name, or of the node that stands for a food or a label."""
        row = _attempt(self.graph.row, name)
        if row is not None and not (self.graph.kind(row) == "ingredient" and self._is_a_wines_name(name)):
            return row
        if isinstance(thing := self.profile(name), Wine):
            return self._graph_scorer.nodes(Shelf.of([thing]))[0]
        node, _ = self.graph.foods[next(iter(thing.named))][0]
        return node

    def _is_a_wines_name(self, text: str) -> bool:
        """FlavorGraph has "merlot" as a thing to cook with. A "san marzano tomato" only shares words with a wine."""
        thing = _attempt(self.profile, text)
        return isinstance(thing, Wine) and set(words(spoken(text))) <= set(words(thing.name))

    # The parts of the model.

    @property
    def manifest(self) -> Mapping[str, Any]:
        """The settings, and each input's hash, credit and terms."""
        return self._folder.manifest

    @property
    def methods(self) -> list[str]:
        """Those that this model has the parts for, the default first."""
        available = [name for name in METHODS if name == "rules" or self._folder.has(name)]
        default = self.manifest["settings"].get("method")
        return sorted(available, key=lambda name: name != default)

    @property
    def wines(self) -> Sequence[Wine]:
        """Those that `pair` chooses from when it is given no cellar."""
        return self.catalogue.shelf.wines

    @cached_property
    def pantry(self) -> Pantry:
        return self._folder.part("pantry", Pantry)

    @cached_property
    def catalogue(self) -> Catalogue:
        return self._folder.part("catalogue", Catalogue)

    @cached_property
    def atlas(self) -> Atlas:
        return self._folder.part("atlas", Atlas)

    @cached_property
    def names(self) -> Names:
        return self._folder.part("names", Names) if self._folder.has("names") else Names.of_atlas(self.atlas)

    @cached_property
    def evidence(self) -> Evidence:
        return self._folder.part("evidence", Evidence)

    @cached_property
    def graph(self) -> Graph:
        return self._folder.part("graph", Graph)

    @cached_property
    def _food_reader(self) -> FoodReader:
        return FoodReader(self.pantry, self._translate if self._folder.has("glossary") else None)

    def _translate(self, text: str) -> Iterable[Rendering]:
        return self._translator(text)

    @cached_property
    def _translator(self) -> Translator:
        from winegraph.food import languages

        return languages.Translator(self._folder.part("glossary", languages.Glossary), self.pantry)

    @cached_property
    def _wine_reader(self) -> WineReader:
        labels = LabelReader(self.atlas, lambda: self.names)
        contents = self._folder.part("contents", Contents) if self._folder.has("contents") else None
        return WineReader(labels, self.evidence, self.catalogue, self.preferences, contents)

    @cached_property
    def _sommelier(self) -> SommelierScorer:
        return SommelierScorer(self._folder.part("sommelier", Palate), self.catalogue, voice=self._voice)

    @cached_property
    def _voice(self) -> Voice:
        folder = self._folder
        return Voice(
            folder.part("wording", Wording) if folder.has("wording") else Wording.of_knowledge(),
            folder.part("choices", Choices) if folder.has("choices") else None,
        )

    @cached_property
    def _graph_scorer(self) -> GraphScorer:
        return GraphScorer(self.graph, self.catalogue.shelf, self.catalogue.wheel)

    @cached_property
    def _repertoire(self) -> Repertoire:
        entries = [entry for entry in self.pantry.entries if entry["kind"] in COURSES and entry["standing"]]
        familiar = np.array([entry["standing"] > 1 for entry in entries])
        return Repertoire([self.food(entry["name"]) for entry in entries], familiar, self._sommelier)

    @cached_property
    def _in_shops(self) -> Shelf:
        """The catalogue, with the tastes that the person's settings give its wines."""
        if not self.preferences.tastes:
            return self.catalogue.shelf
        return Shelf.of([with_own_tastes(wine, "", self.preferences) for wine in self.wines])

    def _candidates(self, cellar: Cellar | None, only: Filter, alike: int | None) -> Candidates:
        check_type("cellar", cellar, Cellar | None, "what Model.cellar gives")
        if cellar is None:
            shelf = self._in_shops
            if unlisted := _understood(self.wine, only.examples):
                shelf = Shelf.of(list({wine.id: wine for wine in (*shelf.wines, *unlisted.values())}.values()))
            return from_catalogue(shelf, only, self.preferences, lambda: self.atlas)
        return from_cellar(cellar, only, self.preferences, self.atlas, alike)

    def _own_candidates(self, cellar: Cellar, only: Filter | None, question: str) -> Candidates:
        """Every wine of a cellar that passes the filter, for a question that counts them or may need any."""
        if cellar is None:
            raise BadInput(f"{question} needs a cellar or a wine list.")
        check_type("cellar", cellar, Cellar, "what Model.cellar gives")
        candidates = self._candidates(cellar, _filter(only), len(cellar.bottles) + 1)
        if not len(candidates.shelf):
            raise BadInput(f"No wine with a price in {cellar.name} passes all those filters.")
        if candidates.unpriced:
            note = f"Left out {counted(len(candidates.unpriced.shelf), 'wine')} for having no price."
            return replace(candidates, notes=(*candidates.notes, note))
        return candidates

    def _with_advice(self, menu: "Menu", only: Filter) -> "Menu":
        """With a wine to buy for each dish that is badly served."""
        served = (replace(each, buy=self.to_buy(each.course.food or "", each.pairings, only)) for each in menu.courses)
        return replace(menu, courses=tuple(served))

    def _scorer_of(self, candidates: Candidates, method: str | None) -> Scorer:
        return self._judged(self.scorer(method, None, candidates.shelf))

    def _judged(self, scorer: Scorer) -> Scorer:
        if isinstance(scorer, SommelierScorer) or "sommelier" not in self.methods:
            return scorer
        return Judged(scorer, self._sommelier)

    def _courses(self, dishes: Dishes) -> list[Course]:
        check_list("dishes", dishes, str | Food | Course, "dishes")
        if not 1 <= len(dishes) <= MAX_DISHES:
            raise BadInput(f"A menu is a list of 1 to {MAX_DISHES:,} dishes.")
        return [each if isinstance(each, Course) else Course.of(self._food(each)) for each in dishes]

    def _food(self, dish: str | Food) -> Food:
        return dish if isinstance(dish, Food) else self.food(dish)

    def _wine(self, wine: str | Wine) -> Wine:
        return wine if isinstance(wine, Wine) else self.wine(wine)


def _attempt(read: Callable[[str], T], text: str) -> T | None:
    """What the text is read as, or None if it is not understood."""
    with suppress(NotUnderstood):
        return read(text)
    return None


def _understood(read: Callable[[str], T], texts: Sequence[str]) -> dict[int, T]:
    """By position, what each text is read as, if it can be."""
    found = {text: _attempt(read, text) for text in set(texts)}
    return {position: thing for position, text in enumerate(texts) if (thing := found[text]) is not None}


def _check_occasion(occasion: str | None, cellar: Cellar | None) -> None:
    if occasion is None:
        return
    if occasion not in ("everyday", "special"):
        raise BadInput(f"The occasion is everyday or special, not {occasion!r}.")
    if cellar is None:
        raise BadInput("An occasion chooses among your own bottles, so it needs a cellar or a wine list.")


def _filter(only: Filter | None) -> Filter:
    check_type("only", only, Filter | None, "a Filter")
    return Filter() if only is None else only
