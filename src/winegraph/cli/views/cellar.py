"""How a cellar was read, in a terminal."""

from winegraph.answers.cellar import CellarAnswer
from winegraph.cli.terminal import line, table
from winegraph.cli.views import View, stock_text


def cellar_view(cellar: CellarAnswer) -> View:
    rows = (
        [each.row or "new", each.label, each.wine.name, each.wine.kind, each.wine.match, stock_text(each)]
        for each in cellar.bottles
    )
    header = ["Row", "Label", "Read as", "Kind", "Match", "Stock"]
    if any(each.page or each.reading != "sure" for each in cellar.bottles):
        laid_out = ([*row, each.page or "", each.reading] for row, each in zip(rows, cellar.bottles, strict=True))
        yield table([*header, "Page", "Reading"], laid_out)
    else:
        yield table(header, rows)
    if guessed := [[each.row, " ".join(each.wine.guesses)] for each in cellar.bottles if each.wine.guesses]:
        yield ""
        yield table(["Row", "Guessed"], guessed)
    if cellar.skipped:
        yield ""
        yield table(["Row", "Skipped", "Why"], ([each.row, each.text, each.reason] for each in cellar.skipped))
    if cellar.columns:
        roles = ([each.sheet, each.number, each.heading, each.role] for each in cellar.columns if each.role)
        yield ""
        yield table(["Sheet", "Column", "Heading", "Role"], roles)
        if unused := [each.heading or f"column {each.number}" for each in cellar.columns if not each.role]:
            yield line(f"Not used: {', '.join(dict.fromkeys(unused))}.", "dim")
    yield ""
    yield line(cellar.summary, "bold")
    yield from (line(note, "doubt") for note in cellar.notes)
