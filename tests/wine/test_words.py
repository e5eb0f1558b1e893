"""Released models are keyed by `label_key`, so these keys may never change."""

import pytest

from winegraph.wine.words import label_key, split_label


@pytest.mark.parametrize(
    ("label", "key"),
    [
        ("Côtes du Rhône", "cote rhone"),
        ("Château Ste. Michelle", "st michelle"),
        ("Spaetburgunder", "spatburgunder"),
        ("Château La Rose", "larose"),
        ("Coste di Rose", "coste larose"),
        ("Brut di Rosé", "brut rose"),
        ("Ice-wines", "icewine"),
        ("Chateau Neuf du Pape", "chateauneuf pape"),
        ('"Y" d\'Yquem', "ygrec yqum"),
        ("Viña y Bodega", "vina"),
    ],
)
def test_a_labels_key(label, key):
    assert label_key(label) == key


def test_estate_words_and_numbers_are_kept_apart():
    label = split_label("Domaine Blorf Bin 389 2016 75cl 14%")
    assert (label.estate, label.numbers) == (("domaine",), ["389"])
