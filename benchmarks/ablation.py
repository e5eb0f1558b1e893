"""What each part of the sommelier and each source adds, on held-out choices; and the foods' tastes, cross-validated.

python benchmarks/ablation.py DATA
"""

import sys
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np
from scipy.stats import mannwhitneyu, spearmanr

from winegraph import knowledge
from winegraph.evaluate.pairing import Quality
from winegraph.food import compose, read_dish
from winegraph.food.reader import FoodReader
from winegraph.pairing.rerank import rerank
from winegraph.pairing.scorers import SommelierScorer, totals
from winegraph.service.dishes import COURSES
from winegraph.train import Settings, calibration, inputs
from winegraph.train.choices import CRITICS, weighed
from winegraph.train.grades import Grades
from winegraph.train.graph.people import chosen_edges, space_of
from winegraph.train.inputs.folder import table_name
from winegraph.train.pipeline import Pipeline
from winegraph.train.settings import SommelierSettings
from winegraph.train.sommelier import learn_palate
from winegraph.wine import Catalogue, Shelf

FOLDS = 10
DEFAULT = SommelierSettings()
LARGE = (CRITICS, "wine.com.br", "alko", "ricette28k")
MOST_TESTED = 1200


def clash(food, wine):
    """A dry wine with a sweet dish, a dessert wine with a savoury one, or a red with white fish or shellfish."""
    savoury = food.course != "dessert" and food.families.keys().isdisjoint({"blue cheese", "liver"})
    seafood = food.families.get("white fish", 0) + food.families.get("shellfish", 0) > 0.5
    return (
        (food.taste.sweet >= 0.7 and wine.taste.sweet < 0.5)
        or (savoury and wine.taste.sweet >= 0.6)
        or (seafood and wine.colour == "red")
    )


class Study:
    """Retrains the sommelier, and tests it on each group of sources' held-out choices."""

    def __init__(self, pipeline):
        self.pipeline, self.catalogue = pipeline, pipeline.catalogue.value
        self.choices, self.groups = pipeline.choices.value, {}
        unused = inputs.read_pairings(
            [path for path in pipeline.found["pairings"] if table_name(path) in DEFAULT.unused]
        )
        self.unused = dict.fromkeys(unused["source"], 0)
        held_out = [each for each in self.choices if each.held_out and each.source not in self.unused]
        for at in np.random.default_rng(0).permutation(len(held_out)):
            source = held_out[at].source
            self.groups.setdefault(source if source in LARGE else "small shops", []).append(held_out[at])
        self.groups = {name: self.groups[name][:MOST_TESTED] for name in (*LARGE, "small shops")}
        reader = FoodReader(pipeline.pantry.value)
        self.dishes = [reader.dish(row["name"]) for row in knowledge.table("dishes") if row["kind"] in COURSES]

    def trial(self, name, parts=DEFAULT.parts, sources=None):
        stages, catalogue = self.pipeline, self.catalogue
        choices = weighed(self.choices, DEFAULT.sources | self.unused | (sources or {}))
        nodes, network = stages.stand_ins.value, stages.flavorgraph.value
        chosen = chosen_edges(choices, nodes, network, catalogue)
        space = space_of(stages.foods.value, nodes, chosen, network, catalogue, stages.scents.value)
        palate = learn_palate(
            choices, catalogue, space, DEFAULT.model_copy(update={"parts": parts}), stages.grades.value
        )
        return self.report(name, SommelierScorer(palate, catalogue))

    def report(self, name, scorer):
        figures = []
        for group in self.groups.values():
            table = totals(scorer, [each.food for each in group], Shelf.of([each.wine for each in group]))
            quality = Quality.of(name, group, table)
            figures.append(f"{quality.auc.value:.3f}, {quality.same_colour_auc.value:.3f}")
        shelf = scorer.catalogue.shelf
        offers = {
            each.food.name: [shelf.wines[at] for at in rerank(each, shelf, (), 3, spread=True)]
            for each in scorer.score(self.dishes, shelf)
        }
        clashes = sum(any(clash(dish, wine) for wine in offers[dish.name]) for dish in self.dishes)
        reviews = np.median([wines[0].reviews for wines in offers.values()])
        print(f"| {name} | {' | '.join(figures)} | {clashes} | {reviews:.0f} |", flush=True)
        return scorer


def ablation(pipeline):
    study = Study(pipeline)
    print(f"{len(study.choices)} choices, {len(study.dishes)} dishes")
    groups = " | ".join(f"{name} ({len(group)})" for name, group in study.groups.items())
    print(f"| | {groups} | clashes | first wine's reviews |")
    whole = study.trial("everything")
    catalogue = whole.catalogue
    all_easy = Catalogue.of([replace(wine, ease=0.0) for wine in catalogue.shelf.wines], catalogue.wheel)
    study.report("without ease", SommelierScorer(whole.palate, all_easy))
    for part in DEFAULT.parts:
        study.trial(f"without {part}", tuple(each for each in DEFAULT.parts if each != part))
    study.trial("without people's choices", ("rules", "craft", "aroma", "grades"))
    study.trial("nothing learned", ("rules", "craft", "aroma"))
    for source in LARGE:
        study.trial(f"without {source}", sources={source: 0})
    study.trial(
        "without the small shops", sources={each.source: 0 for each in study.choices if each.source not in LARGE}
    )
    study.trial("with the unused tables", sources=dict.fromkeys(study.unused, 1))


def unseen_grades(grades, catalogue):
    """For dishes that are left out of the fit: how often a good wine outscores another, and how often it is first."""
    new_dishes, new_styles = (np.arange(count) % 4 == 0 for count in grades.points.shape)
    for name, styles in {"new dishes": np.ones_like(new_styles), "new dishes and styles": new_styles}.items():
        known = np.ones_like(styles) if styles.all() else ~styles
        points = grades.points[np.ix_(~new_dishes, known)]
        taught = Grades(list(compress(grades.foods, ~new_dishes)), list(compress(grades.wines, known)), points)
        shelf = Shelf.of([replace(wine, ease=0.0) for wine in compress(grades.wines, styles)])
        good = grades.points[np.ix_(new_dishes, styles)] > 0
        for own in (None, taught):
            scorer = SommelierScorer(learn_palate([], catalogue, None, DEFAULT, own), catalogue)
            table = totals(scorer, list(compress(grades.foods, new_dishes)), shelf)
            rows = [(scores, marks) for scores, marks in zip(table, good, strict=True) if marks.any()]
            auc = np.mean([mannwhitneyu(x[y], x[~y]).statistic / (y.sum() * (~y).sum()) for x, y in rows])
            first = np.mean([marks[scores.argmax()] for scores, marks in rows])
            print(f"{name}, {'with' if own else 'without'} the grades: AUC {auc:.3f}, first wine good {first:.2f}")


def cross_validation(pipeline):
    pantry, panel = pipeline.uncalibrated.value, inputs.read_panel(pipeline.found["panel"])
    kernel = calibration.likeness(pantry, inputs.read_nutrients(pipeline.found["nutrients"]))
    folds, foods = np.random.default_rng(1).permutation(panel.height) % FOLDS, {}
    for fold in range(FOLDS):
        fitted = calibration.fit(pantry, panel.filter(folds != fold), kernel)
        for row in np.flatnonzero(folds == fold).tolist():
            if (order := read_dish(panel["food"][row], fitted)).plates:
                foods[row] = compose("", order, fitted)
    rhos = {}
    for taste in panel.columns[1:]:
        ours = np.array([getattr(foods[row].taste, taste) if row in foods else np.nan for row in range(panel.height)])
        rhos[taste] = round(float(spearmanr(np.nan_to_num(ours, nan=np.nanmedian(ours)), panel[taste]).statistic), 3)
    print(f"Spearman against the panel, {FOLDS}-fold: {np.mean(list(rhos.values())):.3f} {rhos}")


if __name__ == "__main__":
    stages = Pipeline(Path(sys.argv[1]), Settings(sommelier=SommelierSettings(unused=())))
    cross_validation(stages)
    unseen_grades(stages.grades.value, stages.catalogue.value)
    ablation(stages)
