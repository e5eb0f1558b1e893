import random

from winegraph.documents.arrange import arranged
from winegraph.documents.lines import Word


def word(text, x, row):
    return Word(text, x, 14 * row, x + 5 * len(text), 14 * row + 10)


def cells(words):
    random.Random(0).shuffle(words)
    return [[cell.text for cell in line.cells] for line in arranged([words])]


def test_the_columns_of_a_table_stay_in_one_line():
    rows = [[f"Name {n} here", "Somewhere", f"{n}0"] for n in range(1, 6)]
    assert cells([word(text, 150 * at, n) for n, row in enumerate(rows) for at, text in enumerate(row)]) == rows


def test_columns_with_their_own_figures_are_read_one_after_the_other():
    rows = [[f"Name {n} here", f"{n}0"] for n in range(1, 13)]
    words = [
        word(text, 200 * (n // 4) + 150 * at, 1 + n % 4) for n, row in enumerate(rows) for at, text in enumerate(row)
    ]
    title = "A title that runs over all the columns of the page " * 2
    assert cells([word(title, 0, 0), *words]) == [[title.strip()], *rows]


def test_a_row_of_dots_is_a_gap():
    assert cells([word("Soup ............ 12.50", 0, 0)]) == [["Soup", "12.50"]]
