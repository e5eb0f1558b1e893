"""From a wine's terms to what a person is told: a verdict, and reasons."""

from dataclasses import dataclass, field

from winegraph.lists.lots import Bottle
from winegraph.pairing.aromas import shared_aromas
from winegraph.pairing.candidates import Candidates
from winegraph.pairing.scorers import Scorer, Scores, Term
from winegraph.wine import Wine


@dataclass(frozen=True)
class Pairing:
    """One wine with one dish."""

    wine: Wine
    score: float
    verdict: str
    """Excellent, good, fair or poor; or empty if the model has no sommelier."""
    reasons: tuple[str, ...]
    aromas: tuple[str, ...]
    """Those of the wine that the dish shares."""
    terms: tuple[Term, ...] = field(repr=False)
    """They add up to the score."""
    lots: tuple[Bottle, ...] = ()
    """If the wine is from a cellar, its lots that pass the filters."""

    @property
    def bottle(self) -> Bottle | None:
        """The lot to reach for first."""
        return self.lots[0] if self.lots else None

    @property
    def skipped(self) -> tuple[str, ...]:
        """The names of the elimination rules that were not applied, since they would have left too few wines."""
        return tuple(term.about for term in self.terms if term.kind == "skipped")


def explain(scorer: Scorer, scores: Scores, candidates: Candidates, position: int) -> Pairing:
    """Why the candidate at this position suits the dish, or does not."""
    wine, terms = candidates.shelf.wines[position], scores.terms(position)
    verdict = scores.standing.verdict(position) if scores.standing else ""
    if verdict == "excellent" and scores.food.match == "rough":
        verdict = "good"  # A verdict is no surer than the reading under it.
    reasons = scorer.reasons(scores.food, wine, terms, verdict)
    return Pairing(
        wine=wine,
        score=float(scores.total[position]),
        verdict=verdict,
        reasons=(*caveats(wine, verdict), *reasons),
        aromas=tuple(shared_aromas(scores.food, wine, scorer.wheel)),
        terms=tuple(terms),
        lots=candidates.lots[position] if candidates.lots else (),
    )


def caveats(wine: Wine, verdict: str) -> list[str]:
    """What must be said beside a strong verdict on a wine whose colour or style was guessed.

    It goes first, since a menu card has room for one reason only.
    """
    if wine.kind_guessed and verdict in ("excellent", "poor"):
        return [f"It is {verdict} only if this is a {wine.kind} wine, which is a guess."]
    return []
