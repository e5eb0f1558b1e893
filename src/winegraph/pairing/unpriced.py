"""What a limit on price leaves out for having none."""

from collections.abc import Sequence
from dataclasses import dataclass

from winegraph.errors import BadInput
from winegraph.food import Food
from winegraph.pairing.candidates import Candidates
from winegraph.pairing.explain import Pairing, explain
from winegraph.pairing.scorers import Scorer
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
        which = f": {label}" if self.count == 1 else f". The best of them is {label}"
        verdict = f", which is {self.best.verdict} with {self.dish}" if self.best.verdict else ""
        return f"Left out {counted(self.count, 'wine')} for having no price{which}{verdict}."


def unpriced(foods: Sequence[Food], candidates: Candidates, scorer: Scorer) -> Unpriced | None:
    """Refuses if those were the only candidates."""
    if not (left_out := candidates.unpriced) or not foods:
        return None
    scores = max(scorer.score(foods, left_out.shelf), key=lambda scores: scores.total.max())
    found = Unpriced(
        len(left_out.shelf), explain(scorer, scores, left_out, int(scores.total.argmax())), scores.food.name
    )
    if not len(candidates.shelf):
        raise BadInput(f"No wine with a price passes all those filters. {found.note}")
    return found
