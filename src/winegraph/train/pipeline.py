"""Training, from a data folder to a model folder: the stages of the paper's section 3, and what each needs."""

import os
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import platformdirs
import polars as pl
from rich.progress import Progress

from winegraph import store
from winegraph.food import Pantry
from winegraph.train import inputs
from winegraph.train.atlas import identify_reviews
from winegraph.train.corpus import Corpus
from winegraph.train.foods import learn_foods
from winegraph.train.pantry import known_pantry
from winegraph.train.phrases import food_phrases, wheel_phrases, with_phrases
from winegraph.train.recipes import with_recipes
from winegraph.train.settings import Settings, TextSettings, WineSettings
from winegraph.train.stages import Stages, file_hash
from winegraph.train.wines import Reviewed, learn_wines
from winegraph.train.words import learn_words
from winegraph.wine import Atlas

Paths = tuple[Path, ...]

_READING = ("tables.py", "text/*.py", "train/inputs/*.py")
_TEXT = (*_READING, "train/corpus.py", "train/phrases.py")
_FOOD = (
    *_READING,
    "food/*.py",
    "train/pantry.py",
    *(f"knowledge/{table}.csv" for table in ("ingredients", "dishes", "families", "modifiers", "senses")),
)
_WINE = (
    *_READING,
    "wine/*.py",
    *(f"knowledge/{table}.csv" for table in ("grapes", "appellations", "style_words", "countries")),
)
_TERMS = "The model is for non-commercial use, because some of its data is. The code is Apache-2.0."


class Pipeline:
    """Each attribute is a stage, which runs when its value is first asked for."""

    def __init__(
        self, data: Path, settings: Settings, cache: Path | None = None, progress: Progress | None = None
    ) -> None:
        self.data, self.settings, self.found = data, settings, inputs.find(data)
        self.used: dict[str, Paths] = {}
        cache = cache or Path(os.environ.get("WINEGRAPH_CACHE") or platformdirs.user_cache_dir("winegraph"))
        stages = Stages(cache, Progress(disable=True) if progress is None else progress)
        stage, files, seed = stages.stage, self._files, settings.seed
        threads = settings.threads or os.cpu_count() or 1

        # The small files come first, so that a fault in one does not wait for the slow stages.
        self.nodes = stage("FlavorGraph", _flavorgraph, files("nodes"), files("edges"), code=_READING)
        reviews = stage("Wine reviews", inputs.read_wine_reviews, files("wine_reviews"), code=_READING)
        wine_text = stage("Wine phrases", _wine_text, reviews, wheel_phrases(), settings.text, code=_TEXT)
        food_text = stage(
            "Food phrases",
            _food_text,
            files("food_reviews"),
            files("recipes"),
            food_phrases(),
            settings.text,
            code=_TEXT,
        )
        self.words = stage(
            "Word vectors",
            lambda wine, food, text, *_: learn_words([wine[1], food], text, seed, threads, stages.advance),
            *(wine_text, food_text, settings.text, seed, threads),
            code=["train/words.py"],
        )
        self.labels = stage("Labels", _labels, reviews, wine_text, settings.wines, code=[*_WINE, "train/atlas.py"])
        self.wines = stage(
            "Wine profiles",
            lambda labels, *rest: learn_wines(labels[1], labels[0], *rest),
            *(self.labels, self.words, settings.wines, settings.calibrated),
            code=["train/wines.py", "train/structure.py", "knowledge/taste_words.csv", "knowledge/wheel.csv"],
        )
        dishes = stage("Recipes", _dishes, files("recipes"), code=[*_FOOD, "train/recipes.py"])
        self.pantry = stage(
            "Food profiles",
            learn_foods,
            *(dishes, self.words, settings.calibrated),
            code=["train/foods.py", "knowledge/anchors.csv", "knowledge/wheel.csv"],
        )

    def parts(self) -> dict[str, Any]:
        self.nodes.value  # noqa: B018
        evidence, catalogue = self.wines.value
        return {
            "atlas": self.labels.value[0],
            "evidence": evidence,
            "catalogue": catalogue,
            "pantry": self.pantry.value,
        }

    def manifest(self) -> dict[str, Any]:
        used = {
            name: {"files": {path.relative_to(self.data).as_posix(): file_hash(path) for path in paths}}
            | asdict(inputs.CREDITS[name])
            for name, paths in self.used.items()
        }
        return {
            "winegraph": version("winegraph"),
            "terms": _TERMS,
            "settings": self.settings.model_dump(),
            "inputs": used,
        }

    def _files(self, name: str) -> Paths:
        if name in self.found:
            self.used[name] = self.found[name]
        return self.found.get(name, ())


def train(
    data: str | Path,
    out: str | Path,
    settings: Settings | None = None,
    *,
    cache: Path | None = None,
    progress: Progress | None = None,
) -> None:
    """Train a model on the folder `data`. A model already in `out` stays whole until the new one is."""
    store.check_target(Path(out))
    pipeline = Pipeline(Path(data), settings or Settings(), cache, progress)
    store.write(Path(out), pipeline.parts(), pipeline.manifest())


def _flavorgraph(nodes: Paths, edges: Paths) -> tuple[pl.DataFrame, pl.DataFrame]:
    table = inputs.read_nodes(nodes)
    return table, inputs.read_edges(edges, table)


def _wine_text(reviews: pl.DataFrame, wheel: dict[str, str], settings: TextSettings) -> tuple[Corpus, Corpus]:
    plain = Corpus.of(reviews["description"])
    return plain, with_phrases(plain, wheel, settings)


def _food_text(reviews: Paths, recipes: Paths, foods: dict[str, str], settings: TextSettings) -> Corpus:
    texts = inputs.read_food_reviews(reviews)["text"]
    if recipes:
        whole = pl.concat_str("title", pl.col("ingredients").list.join(". "), "directions", separator=". ")
        texts = texts.append(inputs.read_recipes(recipes).select(whole).to_series())
    return with_phrases(Corpus.of(texts), foods, settings)


def _labels(reviews: pl.DataFrame, text: tuple[Corpus, Corpus], settings: WineSettings) -> tuple[Atlas, Reviewed]:
    atlas, identities, spellings = identify_reviews(reviews, settings)
    return atlas, Reviewed(*text, identities, spellings, reviews["price"].fill_null(0).to_numpy())


def _dishes(recipes: Paths) -> Pantry:
    return with_recipes(known_pantry(), inputs.read_recipes(recipes)) if recipes else known_pantry()
