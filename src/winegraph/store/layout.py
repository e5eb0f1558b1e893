"""What a model folder holds in today's format, declared apart from the classes that use it.

Each part is two files: its arrays in safetensors, and its other values in JSON. Once a format is released, a change
here needs a higher `FORMAT` and a step in `migrations.py`.
"""

from typing import NamedTuple

FORMAT = 2


class Layout(NamedTuple):
    values: tuple[str, ...]
    arrays: tuple[str, ...] = ()


PARTS = {
    "atlas": Layout(("grapes", "places", "style_words", "strict_countries", "phrases", "producers", "made")),
    "names": Layout(("makers", "wines", "famous", "namelike", "ordinary", "foods", "common", "words"), ("leanings",)),
    "evidence": Layout(("cells", "descriptors", "prior_weight"), ("reviews", "effects", "basis", "usage", "vectors")),
    "catalogue": Layout(("rows", "wheel"), ("tastes", "vectors")),
    "contents": Layout(
        ("features", "words", "steps", "sugar_scale", "keeping", "mature_aromas", "numbers"),
        ("effects", "word_effects"),
    ),
    "pantry": Layout(
        ("entries", "modifiers", "senses", "phrases", "plurals", "ordinary", "extremes"),
        ("tastes", "vectors", "anchors"),
    ),
    "sommelier": Layout(
        (
            *("principles", "definitions", "aroma_kinds", "aroma_weights", "proteins", "numbers", "verdicts"),
            *("homes", "origins", "food_features", "wine_traits", "grapes", "countries", "graph_foods"),
        ),
        ("weights", "affinity", "food_vectors", "wine_vectors", "catalogue_table"),
    ),
    "graph": Layout(
        ("names", "structural", "foods"),
        ("kinds", "vectors", "link_starts", "link_ends", "positions", "affinity", "chosen_ends", "chosen_strengths"),
    ),
    "wording": Layout(("sentences",)),
    "choices": Layout(("foods", "wines"), ("starts", "columns", "times", "lifts")),
    "glossary": Layout(("terms", "homographs", "dishes")),
}
