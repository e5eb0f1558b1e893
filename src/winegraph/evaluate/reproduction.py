"""The paper's experiments, run again."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.stats import f_oneway, t

from winegraph.errors import BadInput
from winegraph.evaluate.clustering import Categories, Spread
from winegraph.evaluate.controls import control
from winegraph.food import Food, compose, read_dish
from winegraph.graph import Graph
from winegraph.pairing.candidates import Candidates
from winegraph.pairing.recommend import recommend
from winegraph.pairing.rules import load_rules
from winegraph.pairing.scorers import Scorer
from winegraph.pairing.scorers.graph import GraphScorer
from winegraph.pairing.scorers.rules import RulesScorer
from winegraph.taste import Array
from winegraph.train.graph.embed import flat_map, graph_of
from winegraph.train.graph.factorise import Embedding
from winegraph.train.graph.foods import node_foods
from winegraph.train.pipeline import Pipeline
from winegraph.wine import Wine

TOP = 3


class Trial(NamedTuple):
    """A row of Table 4: one of the paper's if it has a `published` figure, or else one that we add."""

    name: str
    epochs: int
    published: float | None = None
    wine: bool = True
    chemistry: bool = True
    node2vec: bool = False
    control: bool = False
    """Whether it has the updates of the row with wine, and any wine edges shuffled."""


WITHOUT_WINE = Trial("FlavorGraph", 10, 0.309, wine=False)
WITH_WINE = [Trial("FlavorGraph + wine", *row) for row in ((5, 0.341), (10, 0.319), (15, 0.351), (20, 0.358))]
WITHOUT_CHEMISTRY = Trial("FlavorGraph + wine, chemical layer off", 10, chemistry=False)
NODE2VEC = Trial("FlavorGraph + wine, node2vec", 10, chemistry=False, node2vec=True)
EQUAL_UPDATES = Trial("FlavorGraph, equal updates", 10, wine=False, control=True)
SHUFFLED = Trial("FlavorGraph + shuffled wine, equal updates", 10, control=True)
AT_TEN_EPOCHS = WITH_WINE[1]
"""The row with wine that the others are compared with."""
TRIALS = [WITHOUT_WINE, *WITH_WINE, EQUAL_UPDATES, SHUFFLED, WITHOUT_CHEMISTRY, NODE2VEC]


class Difference(NamedTuple):
    """Between two trials' mean NMI, with its 95% confidence interval (Welch's)."""

    mean: float
    low: float
    high: float


class Agreement(NamedTuple):
    """Shares of all foods, between the rules' top three wines and the graph's."""

    foods: int
    same_first: float
    any_shared: float
    any_shared_by_chance: float
    same_colour: float
    same_colour_by_chance: float


@dataclass
class Reproduction:
    pipeline: Pipeline
    seeds: int

    def __post_init__(self) -> None:
        if "hub_categories" not in self.pipeline.found:
            raise BadInput(f"{self.pipeline.data} has no node_classification_hub.csv, which Table 4 is measured on.")

    @cached_property
    def categories(self) -> Categories:
        network = self.pipeline.flavorgraph.value
        ingredient = (network.nodes["kind"] == "ingredient").to_numpy()
        return Categories.read(self.pipeline.found["hub_categories"], network.names, ingredient)

    def embedding(self, trial: Trial, run: int = 0) -> Embedding:
        """The vectors of one run of a trial. Each run has a seed of its own."""
        pipeline, settings = self.pipeline, self.pipeline.settings
        name, seed = f"{trial.name}, {trial.epochs} epochs, run {run + 1}", settings.seed + run
        network = pipeline.network if trial.wine else pipeline.flavorgraph
        walks = settings.walks.model_copy(update={"node2vec": trial.node2vec})
        chemistry = settings.skip_gram.chemistry if trial.chemistry else 0.0
        skip_gram = settings.skip_gram.model_copy(update={"epochs": trial.epochs, "chemistry": chemistry})
        if trial.control:
            needs = (network, pipeline.network, pipeline.fingerprints, walks, skip_gram, seed, pipeline.threads)
            return pipeline.stages.stage(name, control, *needs).value
        return pipeline.metapath2vec(name, network, walks, skip_gram, seed).value

    @cached_property
    def nmis(self) -> Mapping[Trial, Array]:
        """Table 4, with a figure for each seed."""
        return {
            trial: np.array([self.categories.nmi(self.embedding(trial, run).vectors).mean for run in range(self.seeds)])
            for trial in TRIALS
        }

    def spread(self, trial: Trial) -> Spread:
        return Spread.of(self.nmis[trial])

    def difference(self, trial: Trial, baseline: Trial) -> Difference:
        """How much higher the trial's NMI is than the baseline's."""
        errors = np.array([self.nmis[each].var(ddof=1) / self.seeds + 1e-12 for each in (trial, baseline)])
        freedom = errors.sum() ** 2 / (errors**2).sum() * (self.seeds - 1)
        mean, margin = self.nmis[trial].mean() - self.nmis[baseline].mean(), t.ppf(0.975, freedom) * errors.sum() ** 0.5
        return Difference(mean, mean - margin, mean + margin)

    @property
    def widest_span(self) -> float:
        """The greatest difference between two seeds of one of the paper's rows."""
        return float(max(np.ptp(self.nmis[trial]) for trial in (WITHOUT_WINE, *WITH_WINE)))

    @property
    def table_4_chance(self) -> float:
        """The p-value of the paper's five rows all having one mean."""
        return float(f_oneway(*(self.nmis[trial] for trial in (WITHOUT_WINE, *WITH_WINE))).pvalue)

    @cached_property
    def graph(self) -> Graph:
        """The authors made Table 5 without the chemical layer."""
        embedding, pipeline = self.embedding(WITHOUT_CHEMISTRY), self.pipeline
        return graph_of(
            pipeline.network.value, embedding, flat_map(embedding, pipeline.settings.seed), pipeline.pantry.value
        )

    @cached_property
    def methods(self) -> dict[str, Scorer]:
        catalogue = self.pipeline.catalogue.value
        return {
            "rules": RulesScorer(load_rules(), catalogue.shelf, catalogue.wheel),
            "graph": GraphScorer(self.graph, catalogue.shelf, catalogue.wheel),
        }

    def food(self, dish: str) -> Food:
        pantry = self.pipeline.pantry.value
        return compose(dish, read_dish(dish, pantry), pantry)

    def wines(self, food: Food, method: str) -> list[Wine]:
        candidates = Candidates(self.pipeline.catalogue.value.shelf)
        return [each.wine for each in recommend(food, candidates, self.methods[method], TOP).pairings]

    def agreement(self, *, hubs: bool) -> Agreement:
        """How often the rules and the graph give the same wines, over the hubs or over all ingredients."""
        network = self.pipeline.flavorgraph.value
        every = node_foods(network, self.pipeline.pantry.value)
        foods = [food for row, food in every.items() if network.nodes["hub"][row] or not hubs]
        rules = [self.wines(food, "rules") for food in foods]
        graph = [self.wines(food, "graph") for food in foods]
        shuffled = [graph[each] for each in np.random.default_rng(0).permutation(len(graph))]

        def shares(others: list[list[Wine]]) -> Array:
            rows = [
                (ours[0] == theirs[0], any(wine in theirs for wine in ours), ours[0].colour == theirs[0].colour)
                for ours, theirs in zip(rules, others, strict=True)
            ]
            return np.asarray(np.mean(rows, axis=0))

        real, chance = shares(graph), shares(shuffled)
        return Agreement(len(foods), real[0], real[1], chance[1], real[2], chance[2])
