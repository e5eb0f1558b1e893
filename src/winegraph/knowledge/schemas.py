"""The columns of every table, and whether an edit to it needs training. `|` parts the members of a list in a cell."""

from winegraph.knowledge.columns import KEY, TEXT, Column, names_from, number, one_of, optional
from winegraph.taste import TASTES

Schema = dict[str, Column]

_NAMED = {"name": KEY, "synonyms": optional()}
_WORD_LISTS = {"meaning": KEY, "phrases": TEXT}
_YES = optional(one_of("yes"))
_COLOUR = one_of("red", "white", "rosé")
_LEVEL, _CHANGE = number(0, 100), optional(number(-100, 100))
_WINE_LEVELS = ("weight", "sweet", "acid", "bitter", "oak")
_COUNTRY, _GRAPE = names_from("countries"), names_from("grapes")
_SETTING = {"name": KEY, "value": number(0, 1000), "meaning": TEXT}

TRAINED: dict[str, Schema] = {
    # Foods
    "anchors": {"taste": one_of(*TASTES), "words": TEXT},
    "dishes": _NAMED
    | {
        "kind": one_of("starter", "main", "side", "dessert", "form", "cuisine", "occasion"),
        "cuisine": optional(),
        "method": optional(names_from("modifiers")),
        "ingredients": TEXT,
        "main": optional(),
        "assumed": optional(),
        **dict.fromkeys(TASTES, _LEVEL),
    },
    "families": {
        "family": KEY,
        "group": TEXT,
        "prominence": number(0, 1),
        "animal": one_of("yes", "no"),
        "aromas": optional(),
    },
    "glossary/homographs": {"word": KEY},
    "glossary/*": {
        "words": TEXT,
        "english": optional(),
        "role": one_of("food", "form", "cut", "adjective", "style", "flavoured", "joint", "of", "nothing"),
        "alone": optional(),
        "savoury": optional(),
    },
    "ingredients": _NAMED
    | {"family": names_from("families"), "cuisine": optional(), **dict.fromkeys(TASTES, _LEVEL), "animal": _YES},
    "made_of": {"name": KEY, "foods": TEXT, "except": optional()},
    "modifiers": _NAMED
    | {
        "role": one_of(
            *"method taste cut meatless filler sauce trace free with without instead or more less hardly".split()
        ),
        "adds": optional(),
        "alone": optional(),
        **dict.fromkeys(TASTES, _CHANGE),
    },
    "senses": {"foods": KEY, **dict.fromkeys(("after", "before", "beside", "unless", "becomes"), optional())},
    "stand_ins": {"name": KEY, "stands_for": TEXT},
    # Wines
    "ageing": _SETTING,
    "appellations": _NAMED
    | {
        "style": _YES,
        "region": optional(),
        "country": TEXT,
        "colour": optional(_COLOUR),
        "red": optional(_GRAPE),
        "white": optional(_GRAPE),
        "sparkling": _YES,
        "fortified": _YES,
        **dict.fromkeys(_WINE_LEVELS, optional(_LEVEL)),
        "serve": optional(number(0, 25)),
        "aromas": optional(),
        "fame": optional(one_of("1", "2")),
        "area": _YES,
    },
    "countries": _NAMED | {"place_implies_grape": _YES},
    "famous/*": {
        "producer": TEXT,
        "name": optional(),
        "synonyms": optional(),
        "wine": TEXT,
        "sold": one_of("0", "1", "2"),
    },
    "grapes": _NAMED
    | {
        "colour": _COLOUR,
        "country": optional(),
        "sparkling": _YES,
        "fortified": _YES,
        **dict.fromkeys(_WINE_LEVELS, _LEVEL),
        "aromas": TEXT,
    },
    "great_wines": {"wine": KEY, "price": number(1, 100_000)},
    "keeping": {"kind": TEXT, "names": optional(), "keeps": number(0, 200), "mature_aromas": optional()},
    "label_spellings": {"words": TEXT, "pattern": optional(), "unless": optional(), "read_as": TEXT, "why": optional()},
    "label_words": _WORD_LISTS,
    "long_lived": {"colour": _COLOUR, "places": TEXT, "names": TEXT, "keeps": number(0, 200)},
    "shop_grapes": {"place": TEXT, "grape": _GRAPE, "called": TEXT},
    "shop_names": {"place": KEY, "before_grape": optional(), "alone": optional()},
    "style_words": _NAMED
    | {
        "shown": _YES,
        "colour": optional(_COLOUR),
        "sparkling": _YES,
        "fortified": _YES,
        "sweet": optional(_LEVEL),
        "sweet_if_sparkling": optional(_LEVEL),
        **dict.fromkeys(("weight", "acid", "bitter", "oak"), _CHANGE),
        "aromas": optional(),
    },
    "taste_words": {"taste": one_of(*TASTES), "strength": number(-1, 1), "words": TEXT},
    "vintage_regions": {"region": KEY, "places": TEXT, "colour": optional(one_of("dessert", "sparkling", "fortified"))},
    "wheel": {"descriptor": KEY, "synonyms": optional(), "category": TEXT, "family": TEXT},
    # Pairing
    "aroma_kinds": {"name": KEY, "members": TEXT},
    "cuisines": {"cuisine": KEY, "country": _COUNTRY},
    "grades": {
        "dish": KEY,
        **dict.fromkeys(("best", "good"), optional(names_from("graded_styles"))),
        "clash": optional(),
    },
    "graded_styles": {"name": KEY, "group": TEXT, "label": TEXT},
    "origins": {"region": KEY, "foods": TEXT},
    "palate": _SETTING,
    "principles": {
        "name": KEY,
        "part": one_of("rules", "craft"),
        **dict.fromkeys(("food", "wine", "both"), optional()),
        "weight": number(-10, 10),
        "guard": _YES,
    },
    "traits": {"side": one_of("food", "wine"), "name": TEXT, "when": TEXT, "meaning": TEXT},
    "wording": {
        "name": TEXT,
        "side": one_of("for", "against"),
        "topics": TEXT,
        **dict.fromkeys(("foods", "dish", "wine", "aromas"), optional()),
        "text": TEXT,
    },
}
"""The tables that training builds into a model, so that it answers alike in every release."""

ASKED: dict[str, Schema] = {
    "markets": {"code": KEY, **_NAMED, "currency": TEXT, "neighbours": optional(), "inflation": number(0, 100)},
    # Dishes and recipes
    "amounts": {"of": KEY, "usual": number(0, 10_000), "piece": number(0, 10_000)},
    "measures": _NAMED | {"grams": number(0, 10_000), "exact": _YES, "codes": optional()},
    "numerals": _NAMED | {"value": number(0, 1000)},
    "recipe_terms": {"language": TEXT, "words": TEXT, "english": optional(), "role": optional()},
    "recipe_words": _WORD_LISTS,
    "dish_words": _WORD_LISTS,
    "food_kinds": _WORD_LISTS,
    "cooking_wines": {
        "name": KEY,
        "kind": one_of("red", "white", "sparkling", "sweet", "vin jaune", "sherry", "marsala", "madeira", "port"),
        "phrases": optional(),
        "foods": optional(),
    },
    "dish_senses": TRAINED["senses"],
    "word_endings": {"language": KEY, "endings": TEXT, "contractions": optional()},
    # Labels and lists
    "bottle_words": _WORD_LISTS,
    "claims": _NAMED | {"marks": optional(), "implies": optional()},
    "claim_words": _WORD_LISTS,
    "currencies": {"code": KEY, "written": optional(), "sign": optional(), "marks": optional(), "synonyms": optional()},
    "bottle_prices": {"currency": KEY, "price": number(1, 10_000_000)},
    "formats": {"name": KEY, "millilitres": number(1, 30_000), "synonyms": optional()},
    "export_columns": {"program": TEXT, "has": TEXT, "role": TEXT, "headings": TEXT},
    "headings": {
        "role": KEY,
        "holds": one_of(*"anything text name count drunk price currency size year".split(), "per cent", "yes or no"),
        "synonyms": optional(),
        "hints": optional(),
    },
    "layout_weights": {"feature": KEY, **dict.fromkeys(("heading", "note", "name", "more"), _CHANGE), "meaning": TEXT},
    "list_words": _WORD_LISTS,
    "not_wine": {"kind": KEY, "sure": optional(), "doubtful": optional(), "categories": TEXT},
    "other_drinks": {"name": KEY, "kind": names_from("not_wine")},
    "record_keys": {"meaning": KEY, "keys": TEXT},
    "quantity_words": _WORD_LISTS,
    "refused_exports": {"has": TEXT, "has_one_of": optional(), "lacks": optional(), "cause": TEXT},
    "stock_words": {"meaning": KEY, "anywhere": optional(), "alone": optional()},
    "storage_words": {"language": KEY, "words": TEXT},
    "volume_units": {"name": KEY, "millilitres": number(1, 1000), "synonyms": optional()},
    "wine_groups": _WORD_LISTS,
    # Wishes
    "blends": {"name": _GRAPE, "grapes": _GRAPE},
    "country_groups": _NAMED | {"countries": _COUNTRY},
    "likings": {
        "word": TEXT,
        "synonyms": optional(),
        "kind": TEXT,
        "colour": optional(_COLOUR),
        "level": TEXT,
        "least": optional(_LEVEL),
        "most": optional(_LEVEL),
        "examples": optional(),
    },
    "number_words": {"number": number(1, 1000), "words": TEXT},
    "wine_kinds": _NAMED | {"facet": one_of("colour", "bubbles", "sweetness", "strength", "contains", "oak")},
    "wish_words": {"role": KEY, "phrases": TEXT},
    # Pairing and service
    "favourites": {"dish": KEY, "occasion": one_of("everyday", "special")},
    "hard_dishes": {"when": TEXT, "sentence": TEXT},
    "rules": {"name": KEY, "kind": one_of("eliminate", "congruent", "contrasting"), "when": TEXT, "reason": TEXT},
}
"""The tables that are read when a question is asked, so that an edit takes effect at once."""
