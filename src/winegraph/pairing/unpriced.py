"""What a limit on price leaves out for having none."""

from dataclasses import dataclass

from winegraph.pairing.method import Pairing
from winegraph.text import counted


@dataclass(frozen=True)
class Unpriced:
    count: int
    """Of wines."""
    best: Pairing
    dish: str
    """The dish that the best of them was judged with."""

    @property
    def note(self) -> str:
        label = self.best.lots[0].label
        which = label if self.count == 1 else f"The best of them is {label}"
        verdict = f", which is {self.best.verdict} with {self.dish}" if self.best.verdict else ""
        mark = ":" if self.count == 1 else "."
        return f"Left out {counted(self.count, 'wine')} for having no price{mark} {which}{verdict}."
