"""Brands of other drinks are no wines, and wines that share their names are."""

import pytest

from winegraph import NotUnderstood
from winegraph.documents import Source


@pytest.mark.parametrize(
    ("label", "kind"),
    [
        ("Baileys", "spirits"),
        ("Dalmore Port Wood", "spirits"),
        ("Absolut Orange", "spirits"),
        ("Cantillon", "beer or cider"),
        ("Dassai 23", "sake"),
    ],
)
def test_a_brand_of_another_drink_is_refused(model, label, kind):
    with pytest.raises(NotUnderstood, match=f"not a wine: it reads as {kind}"):
        model.wine(label)


@pytest.mark.parametrize(
    "label",
    [
        "Baileys of Glenrowan Shiraz",
        "Château Cantillon",
        "Angostura Merlot",
        "White (Russian River Valley)",
        "Blanc de Blancs, Pernod Ricard",
    ],
)
def test_a_wine_may_share_its_name(model, label):
    assert model.wine(label).colour


def test_a_list_skips_it_with_its_kind(model):
    cellar = model.cellar(Source("list.csv", b"Wine,Price\nBarolo 2016,60\nBaileys,20\nChablis 2020,30\n"))
    assert [(each.text, each.reason) for each in cellar.skipped] == [("Baileys", "not a wine: spirits")]
