"""Small documents, each of which is cut rightly only with the help of one weight."""

from pathlib import Path

import pytest

from winegraph import knowledge
from winegraph.documents.lines import Cell, Line, Span, Style
from winegraph.lists.layout import entries
from winegraph.lists.layout.dishes import MenuWords
from winegraph.lists.layout.labels import WineWords
from winegraph.model import parts_of

CASES = (Path(__file__).parent / "small_documents.txt").read_text(encoding="utf-8").split("\n== ")[1:]
DOCUMENTS = dict(case.strip().split("\n", 1) for case in CASES)
WEIGHTS = [(row["tag"], row["feature"]) for row in knowledge.table("layout_weights")]
ROLES = {"H": entries.HEADING, "N": entries.NOTE, "E": entries.ENTRY}
STYLES = {
    " ": Style(10),
    "#": Style(15),
    "*": Style(10, bold=True),
    "_": Style(10, italic=True),
    "~": Style(10, face="another"),
}


def typeset(rows, printed):
    lines, block = [], 0
    for number, row in enumerate(rows, 1):
        if not row:
            block += 1
        elif printed:
            span = Span(row[3:], STYLES[row[1]], 0, 5 * len(row[3:]))
            lines.append(Line(number, (Cell((span,)),), 1, 14 * number, 14 * number + 10))
        else:
            lines.append(Line(number, (Cell((Span(row[3:], STYLES[row[1]]),)),), block=block))
    return lines


@pytest.fixture(scope="module")
def wine_words(model):
    return WineWords(parts_of(model).atlas)


def marks(lines, subject):
    letters = {role: letter for letter, role in ROLES.items()}
    return "".join(
        letters[part.role] + "+" * (len(part.lines) - 1) for part in entries.cut_into_parts(lines, subject)[0]
    )


@pytest.mark.parametrize(("tag", "feature"), WEIGHTS)
def test_each_weight_is_needed_to_cut_a_document(wine_words, monkeypatch, tag, feature):
    kind, *rows = DOCUMENTS[f"{tag}: {feature}"].splitlines()
    lines, subject = typeset(rows, "printed" in kind), MenuWords() if "menu" in kind else wine_words
    wanted = "".join(row[:1] for row in rows)
    assert marks(lines, subject) == wanted
    monkeypatch.setitem(entries.layout_weights()[tag], feature, 0)
    assert marks(lines, subject) != wanted


def test_each_feature_has_a_weight(wine_words, monkeypatch):
    """A misspelt one would count for nothing."""
    weights, asked = entries.layout_weights(), set()
    weigh = weights.weigh

    def noting(tag, features):
        asked.update((tag, feature) for feature in features)
        return weigh(tag, features)

    monkeypatch.setattr(weights, "weigh", noting)
    for document in DOCUMENTS.values():
        marks(typeset(document.splitlines()[1:], printed=False), wine_words)
    assert asked == set(WEIGHTS)


@pytest.mark.parametrize(("legibility", "reading"), [(1, "sure"), (0.9, "likely"), (0.5, "doubtful")])
def test_an_entry_is_no_surer_than_its_print(wine_words, legibility, reading):
    first, second = typeset(["E  Chablis 2022 40", "E  Barolo 2016 90"], printed=True)
    parts, _ = entries.cut_into_parts([first._replace(confidence=legibility), second], wine_words)
    assert [part.doubt.level("doubtful") for part in parts] == [reading, "sure"]


def test_an_entry_that_might_as_well_be_two_is_doubtful(wine_words, monkeypatch):
    lines = typeset(["E  Chablis 2022", "E  Barolo 2016"], printed=False)
    for weights in entries.layout_weights().values():
        for feature in weights:
            monkeypatch.setitem(weights, feature, 0)
    (part,), _ = entries.cut_into_parts(lines, wine_words)
    assert part.doubt.confidence == pytest.approx(1 / 10)  # There are nine ways to take them one by one.
    assert part.doubt.level("doubtful") == "doubtful"
