"""What a limit on price leaves out for having none, or one that may be misread."""

from collections.abc import Sequence
from dataclasses import dataclass

from winegraph.errors import BadInput
from winegraph.food import Food
from winegraph.lists.lots import DOUBTFUL
from winegraph.pairing.candidates import Candidates
from winegraph.pairing.explain import Pairing, explain
from winegraph.pairing.scorers import Scorer
from winegraph.text import counted, some


@dataclass(frozen=True)
class Unpriced:
    count: int
    """Of wines."""
    best: Pairing
    dish: str
    """The dish that the best of them was judged with."""
    note: str


def unpriced(foods: Sequence[Food], candidates: Candidates, scorer: Scorer) -> Unpriced | None:
    """Refuses if those were the only candidates."""
    if not (left_out := candidates.unpriced) or not foods:
        return None
    scores = max(scorer.score(foods, left_out.shelf), key=lambda scores: scores.total.max())
    best = explain(scorer, scores, left_out, int(scores.total.argmax()))
    count, label = len(left_out.shelf), best.lots[0].label
    which = "" if count == 1 else f". The best of them is {label}"
    verdict = f", which is {best.verdict} with {scores.food.name}" if best.verdict else ""
    found = Unpriced(count, best, scores.food.name, f"{left_out_for_price(left_out)}{which}{verdict}.")
    if not len(candidates.shelf):
        raise BadInput(f"No wine with a price passes all those filters. {found.note}")
    return found


def left_out_for_price(left_out: Candidates) -> str:
    """The start of a sentence that counts and names them."""
    lots = [lot for own in left_out.lots for lot in own]
    cause = "no price, or one that may be misread" if any(lot.reading == DOUBTFUL for lot in lots) else "no price"
    labels = some([own[0].label for own in left_out.lots])
    return f"Left out {counted(len(left_out.shelf), 'wine')} for having {cause}: {labels}"
