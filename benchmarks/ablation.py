"""What each part of the sommelier adds, on the critics' held-out sentences; and the foods' tastes, cross-validated.

python benchmarks/ablation.py DATA
"""

import sys
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from winegraph import knowledge
from winegraph.evaluate.pairing import Choice, Quality
from winegraph.food import compose, read_dish
from winegraph.pairing.rerank import rerank
from winegraph.pairing.scorers import GraphScorer, SommelierScorer, totals
from winegraph.service.dishes import COURSES
from winegraph.train import Settings, calibration, inputs
from winegraph.train.pipeline import Pipeline
from winegraph.train.settings import GraphSettings
from winegraph.train.sommelier import learn_palate
from winegraph.wine import Shelf

FOLDS = 10


def clash(food, wine):
    """A dry wine with a sweet dish, a dessert wine with a savoury one, or a red with white fish or shellfish."""
    savoury = food.course != "dessert" and food.families.keys().isdisjoint({"blue cheese", "liver"})
    seafood = food.families.get("white fish", 0) + food.families.get("shellfish", 0) > 0.5
    return (
        (food.taste.sweet >= 0.7 and wine.taste.sweet < 0.5)
        or (savoury and wine.taste.sweet >= 0.6)
        or (seafood and wine.colour == "red")
    )


def ablation(pipeline):
    advice, catalogue, settings = pipeline.advice.value, pipeline.wines.value.catalogue, pipeline.settings.sommelier
    choices = [Choice(each.food, each.wine) for each in advice if each.held_out]
    foods, shelf = [food for food, _ in choices], Shelf.of([wine for _, wine in choices])

    pantry = pipeline.pantry.value
    names = [row["name"] for row in knowledge.table("dishes") if row["kind"] in COURSES]
    dishes = [compose(name, read_dish(name, pantry), pantry) for name in names]

    def report(name, table, clashes=""):
        quality = Quality.of(name, choices, table)
        print(f"{name:28}{quality.auc!s:26}{quality.same_colour_auc!s:26}{clashes}", flush=True)
        return table

    def trial(name, parts):
        method = SommelierScorer(
            learn_palate(advice, catalogue, settings.model_copy(update={"parts": parts})), catalogue
        )
        offers = [rerank(each, catalogue.shelf, (), 3, spread=True) for each in method.score(dishes, catalogue.shelf)]
        wines = catalogue.shelf.wines
        clashes = sum(any(clash(dish, wines[at]) for at in top) for dish, top in zip(dishes, offers, strict=True))
        return report(name, totals(method, foods, shelf), clashes)

    print(f"{len(choices)} held-out sentences of {len(advice)}")
    print(f"{'':28}{'AUC':26}{'within a colour':26}dishes of {len(dishes)} with a clash in the top three")
    whole = trial("everything", settings.parts)
    for part in settings.parts:
        trial(f"without {part}", tuple(each for each in settings.parts if each != part))
    scorer = SommelierScorer(pipeline.palate.value, catalogue)
    scores = totals(scorer, dishes, catalogue.shelf)
    changed = np.mean(scores.argmax(axis=1) != (scores - catalogue.shelf.eases).argmax(axis=1))
    print(f"ease changes the first wine for {changed:.0%} of the dishes")
    trial("critics alone", ("critics",))
    nearness = totals(GraphScorer(pipeline.graph.value, catalogue.shelf, catalogue.wheel), foods, shelf)
    for weight in (0.1, 0.3):
        report(
            f"with the graph at {weight}",
            whole + weight * nearness * whole.std(axis=1).mean() / nearness.std(axis=1).mean(),
        )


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
    # The usual graph takes its wine edges from the sommelier, and so could only repeat it.
    stages = Pipeline(Path(sys.argv[1]), Settings(graph=GraphSettings(method="rules")))
    cross_validation(stages)
    ablation(stages)
