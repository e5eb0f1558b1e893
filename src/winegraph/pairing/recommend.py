"""The one way from a dish to its wines: candidates, score, rerank, explain."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from winegraph.food import Food
from winegraph.pairing.candidates import Candidates
from winegraph.pairing.explain import Pairing, explain_list
from winegraph.pairing.rerank import rerank
from winegraph.pairing.scorers import Scorer
from winegraph.pairing.unpriced import Unpriced, unpriced
from winegraph.wine import Wine

GOOD = ("excellent", "good")


class BestMatch(NamedTuple):
    """A wine that suits a dish better than those offered, but that costs more or is hard to find."""

    wine: Wine
    note: str


@dataclass(frozen=True)
class Recommendation:
    food: Food
    pairings: tuple[Pairing, ...]
    buy: Wine | None = None
    """If no bottle of the cellar is good with the dish, a wine that would be."""
    unpriced: Unpriced | None = None
    remarks: tuple[str, ...] = ()
    """Sentences on the cellar: what was read, left out or assumed."""
    filtered: bool = False
    best_match: BestMatch | None = None
    several: tuple[str, ...] = ()
    """If the dish, which was paired as one plate, may be several, each of them."""

    @property
    def notes(self) -> tuple[str, ...]:
        """All that a person should be told beside the wines."""
        notes = list(self.remarks)
        if self.unpriced:
            notes.append(self.unpriced.note)
        if self.best_match:
            notes.append(self.best_match.note)
        if lacking(self.pairings):
            where = "that passes the filters" if self.filtered else "there"
            advice = f" To buy: {self.buy.ask_for}." if self.buy else ""
            notes.append(f"Nothing {where} suits this dish well; the first is the least bad.{advice}")
        return tuple(notes)


def recommend(
    food: Food, candidates: Candidates, scorer: Scorer, top: int, occasion: str | None = None
) -> Recommendation:
    """The `top` candidates for a dish, each with its verdict and reasons."""
    left_out = unpriced([food], candidates, scorer)
    (scores,) = scorer.score([food], candidates.shelf)
    ranking = scores.lowered(candidates.handicaps(occasion) * scorer.near_tie)
    chosen = rerank(ranking, candidates.shelf, candidates.pinned, top, spread=scorer.spreads)
    pairings = explain_list(scorer, scores, candidates, chosen, ranking)
    remarks = candidates.notes
    if candidates.lots and chosen and chosen[0] not in candidates.pinned:
        from winegraph.pairing.occasion import kept_back

        firsts = [lots[0] for lots in candidates.lots]
        remarks += kept_back(firsts, candidates.treasures, scores.total, chosen[0], occasion)
    return Recommendation(food, pairings, unpriced=left_out, remarks=remarks)


def lacking(pairings: Sequence[Pairing]) -> bool:
    """Whether these are from a cellar, and none of them is good."""
    return bool(pairings) and all(each.lots and each.verdict in ("fair", "poor") for each in pairings)
