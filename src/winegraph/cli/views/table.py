"""The bottles that a table could share, in a terminal."""

from collections.abc import Iterator

from winegraph.answers.menu import PourAnswer
from winegraph.answers.table import PlateAnswer, ShareAnswer, TableAnswer
from winegraph.cli.terminal import Line, indented, joined, line
from winegraph.cli.views import View, capital, doubt_lines, location_text, reason_line, title_line, verdict_line


def table_view(table: TableAnswer) -> View:
    yield line(table.question, "bold")
    yield from (line(note, "dim") for note in table.notes)
    for place, share in enumerate(table.options, 1):
        first, *rest = _share(share)
        yield ""
        yield joined(line(f"{place:>2}. "), first)
        yield from indented(*rest)
    if table.red_and_white:
        yield ""
        yield line("Or a red and a white", "bold")
        yield from indented(*_share(table.red_and_white))


def _share(share: ShareAnswer) -> Iterator[Line]:
    """Each wine with those who drink it, and then whoever is left out."""
    unlike = [plate for at, plate in enumerate(share.plates) if plate not in share.plates[:at]]
    for wine in dict.fromkeys(pour.wine.name for pour in share.bottles):
        yield from (each for pour in share.bottles if pour.wine.name == wine for each in _pour(pour))
        for plate in unlike:
            if plate.shares and plate.pairing.wine.name == wine:
                yield from _plate(plate, share.plates.count(plate))
    yield from (each for plate in unlike if not plate.shares for each in _plate(plate, share.plates.count(plate)))
    yield from (each for pour in share.extras for each in _pour(pour))
    if share.total and sum(pour.count for pour in (*share.bottles, *share.extras)) > 1:
        yield line(f"In all: {share.total}", "dim")


def _plate(plate: PlateAnswer, count: int) -> Iterator[Line]:
    name = line(f"{count} × {plate.dish}" if count > 1 else capital(plate.dish))
    yield joined(name, verdict_line(plate.pairing.verdict), line(f"  {plate.note}" if plate.note else "", "doubt"))
    if plate.shares or plate.pairing.verdict == "poor":
        yield from indented(*map(reason_line, plate.pairing.grounds[:1]))
    if own := plate.instead:
        instead = joined(line("Instead: "), title_line(own), verdict_line(own.verdict))
        yield from indented(instead, *map(reason_line, own.grounds[:1]))


def _pour(pour: PourAnswer) -> Iterator[Line]:
    lot = pour.bottle
    where = [location_text(lot), f"page {lot.page}" if lot.page else "", lot.readiness] if lot else []
    details = ", ".join(filter(None, [pour.wine.kind, pour.prices, *where]))
    yield line(f"{pour.amount} of {lot.label if lot else pour.wine.ask_for} ({details})", pour.wine.colour)
    yield from doubt_lines(pour.wine, lot)
