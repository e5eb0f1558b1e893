"""What a wine list lacks, or what to buy for a cellar, in a terminal."""

from winegraph.answers.gaps import GapsAnswer
from winegraph.cli.terminal import indented, joined, line
from winegraph.cli.views import View, capital


def gaps_view(answer: GapsAnswer) -> View:
    yield from (line(note, "dim") for note in answer.notes)
    for section in answer.sections:
        yield ""
        yield line(section.title, "bold")
        for each in section.findings:
            yield from indented(line(f"{capital(each.subject)}: {each.text}"))
            if each.buy:
                ask = joined(line("Ask for "), line(each.ask_for, each.buy.colour), line(f"  {each.prices}", "dim"))
                yield from indented(*indented(ask))
