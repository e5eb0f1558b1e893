"""Training, from a data folder to a model folder: the stages of the paper's section 3, and what each needs."""

import functools
import os
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl
from rich.progress import Progress

from winegraph import knowledge, store
from winegraph.food import Pantry
from winegraph.food.languages import Glossary, Translator
from winegraph.food.reader import FoodReader
from winegraph.graph import Graph
from winegraph.pairing.palate import Palate
from winegraph.pairing.rules import load_rules
from winegraph.pairing.scorers import SommelierScorer
from winegraph.pairing.scorers.rules import RulesScorer
from winegraph.preferences import Preferences
from winegraph.store.user_folders import cache_folder
from winegraph.taste import Array
from winegraph.train import inputs, paper
from winegraph.train.calibration import calibrate
from winegraph.train.choices import Choice, listed_choices, weighed
from winegraph.train.contents import learn_contents
from winegraph.train.corpus import Corpus
from winegraph.train.counts import count_choices
from winegraph.train.critics import critics_choices
from winegraph.train.dependencies import file_hash
from winegraph.train.evidence import Reviewed, describer, learn_evidence
from winegraph.train.examples import widely_sold
from winegraph.train.foods import learn_foods
from winegraph.train.glossary import learn_glossary
from winegraph.train.grades import Grades
from winegraph.train.graph import embed
from winegraph.train.graph.factorise import Embedding
from winegraph.train.graph.foods import stand_ins
from winegraph.train.graph.network import Network, read_network
from winegraph.train.graph.people import chosen_edges, space_of, with_wine_vectors
from winegraph.train.graph.wines import Chosen, Scents, read_scents, with_wines
from winegraph.train.inputs import Paths
from winegraph.train.inputs.folder import table_name
from winegraph.train.markets.learn import learn_markets
from winegraph.train.names.makers import learn_names
from winegraph.train.phrases import food_corpus, food_phrases, wheel_phrases, wine_corpora
from winegraph.train.recipes import learn_dishes
from winegraph.train.sample import read_sample
from winegraph.train.settings import GraphSettings, Settings, SkipGramSettings, TextSettings, WalkSettings
from winegraph.train.sommelier import learn_links, learn_palate
from winegraph.train.stages import Stage, Stages
from winegraph.train.vintages import learn_vintages
from winegraph.train.wines import as_sold, catalogued, offered_wines, read_labels
from winegraph.train.wording import measured_wording
from winegraph.train.words import Words, learn_words
from winegraph.train.worth import standings_of, windows_of
from winegraph.wine import Catalogue
from winegraph.wine.atlas import Atlas
from winegraph.wine.contents import Contents
from winegraph.wine.describe import Evidence
from winegraph.wine.label import LabelReader
from winegraph.wine.names import Names
from winegraph.wine.reader import WineReader
from winegraph.wine.standing import Standings
from winegraph.wine.vintages import Vintages
from winegraph.wine.windows import Windows
from winegraph.wine.worth import Worth

_TERMS = "The model is for non-commercial use, because some of its data is. The code is Apache-2.0."


class Pipeline:
    """Its stages are attributes, each of which runs when its value is first asked for."""

    def __init__(
        self, data: Path, settings: Settings, cache: Path | None = None, progress: Progress | None = None
    ) -> None:
        self.data, self.settings, self.found = data, settings, inputs.find(data)
        self.threads = settings.threads or os.cpu_count() or 1
        self.used: dict[str, Paths] = {}
        self.stages = Stages(cache or cache_folder(), Progress(disable=True) if progress is None else progress)
        self.reviews = self.stages.stage("Wine reviews", inputs.read_wine_reviews, self._files("wine_reviews"))
        self.contents: Stage[Contents] | None = None
        self.grades: Stage[Grades] | None = None
        self.extra_parts: dict[str, Stage[Any]] = {}
        """The parts of a model that the paper's system lacks, by name."""
        if settings.calibrated:
            self._wine_profiles()
            self._food_profiles()
            self._everybodys_choices()
        else:
            self._papers_profiles()
        self._graph_and_sommelier()

    def _wine_profiles(self) -> None:
        stage, files, text = self.stages.stage, self._files, self.settings.text
        self.wine_text = stage("Wine phrases", wine_corpora, self.reviews, wheel_phrases(), text)
        self.food_text = stage(
            "Food phrases", food_corpus, files("food_reviews"), files("recipes"), food_phrases(), text
        )
        self._words_and_labels(files("bottles"))
        reviews, reviewed, atlas, names = self.reviews, self.reviewed, self.atlas, self.names
        self.evidence = evidence = stage(
            "Wine profiles", learn_evidence, reviewed, self.words, self.settings.wines.shrinkage
        )
        self.sample = sample = stage("Bottles", read_sample, files("bottles"), reviews, reviewed, names, evidence)
        self.contents = contents = stage("Contents", learn_contents, sample)
        standings = stage("Standings", standings_of, sample, reviews, reviewed, names, evidence)
        vintages = stage("Vintages", learn_vintages, files("vintages"), atlas)
        windows = stage("Windows", windows_of, files("windows"), sample, atlas, names, evidence, standings, vintages)
        self.extra_parts |= {"contents": contents, "standings": standings, "vintages": vintages, "windows": windows}
        described = stage("Descriptions", catalogued, self.offered, reviewed, evidence)
        producers = stage("Examples", widely_sold, sample, reviews, reviewed, evidence)
        self.catalogue = stage("Catalogue", as_sold, described, contents, producers)
        if price_lists := files("markets"):
            needs = (reviews, atlas, names, evidence, self.catalogue, contents)
            self.extra_parts["markets"] = stage("Markets", learn_markets, price_lists, files("bottles"), *needs)

    def _food_profiles(self) -> None:
        stage, files = self.stages.stage, self._files
        dishes = stage("Recipes", learn_dishes, files("recipes"))
        self.uncalibrated = stage("Food profiles", learn_foods, dishes, self.words)
        self.pantry = stage("Calibration", calibrate, self.uncalibrated, files("panel"), files("nutrients"))
        self.extra_parts["glossary"] = stage(
            "Glossary", learn_glossary, self.pantry, files("food_names"), files("dish_lists")
        )

    def _everybodys_choices(self) -> None:
        stage, tables = self.stages.stage, self._files("pairings", but=self.settings.sommelier.unused)
        readers = (self.atlas, self.names, self.evidence, self.catalogue, self.contents, self.pantry)
        others = (self.extra_parts[name] for name in ("glossary", "standings", "vintages", "windows"))
        self.choices = stage("Pairings", _with_listed, self._critics(), tables, *readers, *others)
        self.grades = stage("Grades", _grades, *readers)

    def _papers_profiles(self) -> None:
        """The paper's system reads English alone, and learns from no shop and no grades."""
        stage, files, text = self.stages.stage, self._files, self.settings.text
        self.wine_text = stage("Paper's wine phrases", paper.wine_corpora, self.reviews, text)
        self.food_text = stage("Paper's food phrases", paper.food_corpus, files("food_reviews"), text)
        self._words_and_labels(bottles=())
        wines, shrinkage = (self.offered, self.reviewed), self.settings.wines.shrinkage
        self.evidence = stage("Paper's wine profiles", paper.learn_evidence, *wines, self.words, shrinkage)
        self.catalogue = stage("Descriptions", catalogued, *wines, self.evidence)
        self.pantry = stage("Paper's food profiles", paper.learn_foods, self.words)
        self.choices = self._critics()

    def _words_and_labels(self, bottles: Paths) -> None:
        stage, settings = self.stages.stage, self.settings
        needs = (self.wine_text, self.food_text, settings.text, settings.seed)
        self.words = stage("Word vectors", _learn_words, *needs, self.threads, self.stages.advance)
        self.reviewed = stage("Labels", read_labels, self.reviews, self.wine_text)
        self.atlas = stage("Atlas", _atlas_of, self.reviewed)
        self.names = stage("Names", learn_names, self.reviews, self.reviewed, bottles, settings.wines)
        self.offered = stage("Wines", offered_wines, self.reviewed, settings.wines)

    def _critics(self) -> Stage[list[Choice]]:
        needs = (self.reviews, self.reviewed, self.evidence, self.pantry, self.contents)
        return self.stages.stage("Critics", _of_critics, *needs)

    def _graph_and_sommelier(self) -> None:
        """The sommelier scores through the graph's vectors, and then gives the graph its last edges."""
        stage, files, settings, catalogue = self.stages.stage, self._files, self.settings, self.catalogue
        self.counts = stage("Counts", count_choices, self.choices, self.pantry)
        choices = stage("Sources", weighed, self.choices, settings.sommelier.sources)
        self.flavorgraph = flavorgraph = stage("FlavorGraph", read_network, files("nodes"), files("edges"))
        self.fingerprints = stage("Fingerprints", embed.read_fingerprints, flavorgraph, files("fingerprints"))
        scent_files = (files("flavour_words"), files("wine_compounds")) if settings.graph.whole else ((), ())
        self.scents = stage("Compounds", read_scents, flavorgraph, *scent_files)
        self.stand_ins = stage("Foods' nodes", stand_ins, flavorgraph, self.pantry)
        chosen = stage("People's edges", chosen_edges, choices, self.stand_ins, flavorgraph, catalogue)

        space = links = None
        if settings.graph.embedding == "factorisation":
            needs = (flavorgraph, self.food_text, self.fingerprints, files("nutrients"))
            self.foods = stage(
                "Food vectors", embed.food_space, *needs, settings.walks, settings.skip_gram, settings.seed
            )
            space = stage(
                "Wine vectors", space_of, self.foods, self.stand_ins, chosen, flavorgraph, catalogue, self.scents
            )
            links = stage("Links", learn_links, choices, catalogue, space, settings.sommelier)
        self.palate = stage("Sommelier", learn_palate, choices, catalogue, space, settings.sommelier, self.grades)

        nodes = (flavorgraph, self.pantry, catalogue)
        if settings.graph.strict:
            self.network = stage("Wine edges", paper.with_wines, *nodes, settings.graph.pairings)
        else:
            palate = self.palate if settings.graph.method == "sommelier" else None
            self.network = stage("Wine edges", _with_wines, *nodes, palate, self.scents, chosen, settings.graph)

        if space:
            embedding = stage("Embedding", with_wine_vectors, self.foods, space, self.network, catalogue)
        else:
            embedding = self.metapath2vec("Skip-gram", self.network, settings.walks, settings.skip_gram, settings.seed)
        positions = stage("Map", embed.flat_map, embedding, settings.seed)
        edges = None if settings.graph.strict else chosen
        self.graph = stage("Graph", _graph, self.network, embedding, positions, self.pantry, edges, links)

    def metapath2vec(
        self, name: str, network: Stage[Network], walks: WalkSettings, settings: SkipGramSettings, seed: int
    ) -> Stage[Embedding]:
        needs = (network, self.fingerprints, walks, settings, seed, self.threads, self.stages.advance)
        return self.stages.stage(name, embed.metapath2vec, *needs)

    def parts(self) -> dict[str, Any]:
        """Those of the model, by name. Asking for them runs every stage."""
        # The graph's files come first, so that a fault in one does not wait for the slow stages.
        embed.check_metapaths(self.flavorgraph.value, self.settings.walks)
        self.fingerprints.value  # noqa: B018
        stages: dict[str, Stage[Any]] = {
            "catalogue": self.catalogue,
            "evidence": self.evidence,
            "atlas": self.atlas,
            "names": self.names,
            "pantry": self.pantry,
            "sommelier": self.palate,
            "choices": self.counts,
            "graph": self.graph,
        }
        parts = {name: stage.value for name, stage in (stages | self.extra_parts).items() if stage.value is not None}
        return parts | {"wording": measured_wording(self.pantry.value, self.catalogue.value)}

    def manifest(self) -> dict[str, Any]:
        used = {
            name: {"files": {path.relative_to(self.data).as_posix(): file_hash(path) for path in paths}}
            | asdict(inputs.credit_for(name, paths))
            for name, paths in self.used.items()
        }
        return {
            "winegraph": version("winegraph"),
            "knowledge": knowledge.checksums(),
            "terms": _TERMS,
            "settings": self.settings.model_dump(),
            "inputs": used,
        }

    def _files(self, name: str, but: Sequence[str] = ()) -> Paths:
        if paths := tuple(path for path in self.found.get(name, ()) if table_name(path) not in but):
            self.used[name] = paths
        return paths


def train(
    data: str | Path,
    out: str | Path,
    settings: Settings | None = None,
    *,
    cache: Path | None = None,
    progress: Progress | None = None,
    outputs: store.Outputs | None = None,
) -> None:
    """Train a model on the folder `data`. A model already in `out` stays whole until the new one is."""
    pipeline = Pipeline(Path(data), settings or Settings(), cache, progress)
    outputs = (outputs or store.Outputs()).reading(chain(*pipeline.found.values()))
    store.check_target(Path(out), outputs)
    store.write(Path(out), pipeline.parts(), pipeline.manifest(), outputs)


def _learn_words(
    wine: tuple[Corpus, Corpus],
    food: Corpus,
    settings: TextSettings,
    seed: int,
    threads: int,
    advance: Callable[[float], None],
) -> Words:
    _, with_phrases = wine
    return learn_words([with_phrases, food], settings, seed, threads, advance)


def _atlas_of(reviewed: Reviewed) -> Atlas:
    """A copy, without the spellers that other stages may have made of it, which cannot be cached."""
    return replace(reviewed.atlas)


def _of_critics(
    reviews: pl.DataFrame, reviewed: Reviewed, evidence: Evidence, pantry: Pantry, contents: Contents | None
) -> list[Choice]:
    choices = critics_choices(reviews, reviewed.identities, describer(reviewed.atlas, evidence), pantry)
    if contents is None:
        return choices
    fitted = functools.cache(contents.fitted)
    return [each._replace(wine=fitted(each.wine)) for each in choices]


def _with_listed(
    choices: list[Choice],
    tables: Paths,
    atlas: Atlas,
    names: Names,
    evidence: Evidence,
    catalogue: Catalogue,
    contents: Contents,
    pantry: Pantry,
    glossary: Glossary,
    standings: Standings,
    vintages: Vintages,
    windows: Windows,
) -> list[Choice]:
    """These choices, and those of the tables of pairings, which are read as a user's questions would be."""
    worth = Worth(standings, vintages, windows, contents)
    wines = WineReader(LabelReader(atlas, lambda: names), evidence, catalogue, Preferences(), contents, worth)
    foods = FoodReader(pantry, Translator(glossary, pantry))
    return [*choices, *listed_choices(inputs.read_pairings(tables), foods.dish, wines.label)]


def _grades(
    atlas: Atlas, names: Names, evidence: Evidence, catalogue: Catalogue, contents: Contents, pantry: Pantry
) -> Grades:
    wines = WineReader(LabelReader(atlas, lambda: names), evidence, catalogue, Preferences(), contents)
    return Grades.of_knowledge(FoodReader(pantry).dish, wines.label)


def _with_wines(
    network: Network,
    pantry: Pantry,
    catalogue: Catalogue,
    palate: Palate | None,
    scents: Scents,
    chosen: Chosen,
    settings: GraphSettings,
) -> Network:
    scorer = (
        SommelierScorer(palate, catalogue) if palate else RulesScorer(load_rules(), catalogue.shelf, catalogue.wheel)
    )
    return with_wines(network, pantry, catalogue, scorer, scents, chosen, settings)


def _graph(
    network: Network, embedding: Embedding, positions: Array, pantry: Pantry, chosen: Chosen | None, links: Array | None
) -> Graph:
    graph = embed.graph_of(network, embedding, positions, pantry)
    if chosen is not None:
        graph = replace(graph, chosen_ends=chosen.ends, chosen_strengths=chosen.strengths)
    return graph if links is None or not links.any() else replace(graph, affinity=links)
