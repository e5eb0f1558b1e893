"""Some of a dinner's guests and their limit, as a host types them: "2 no red and 1 teetotal"."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from winegraph.arguments import check_count, check_words
from winegraph.errors import BadInput
from winegraph.quantity.money import Money
from winegraph.text import check_length, counted, quoted
from winegraph.wishes.filter import Filter
from winegraph.wishes.grammar import wish_of
from winegraph.wishes.tokens import Token, tokens_of
from winegraph.wishes.wish import Wish

if TYPE_CHECKING:
    from winegraph.wine.atlas import Atlas

MAX_GUESTS = 1_000

_LONGEST_LIMIT = 200
"""In characters."""
_OPEN_A_LIMIT = ("at most", "at least")
"""The roles of the words that make a number a price."""
_DRINKING_AGES = (Money(18), Money(21))


@dataclass(frozen=True)
class Guests:
    """Some of a dinner's guests, who have a limit of their own. The words are those of a `Filter`."""

    count: int
    keep: Sequence[str] = ()
    leave: Sequence[str] = ()

    def __post_init__(self) -> None:
        check_count("The number of guests with a limit", self.count, MAX_GUESTS)
        check_words("keep", self.keep)
        check_words("leave", self.leave)
        if not (self.keep or self.leave):
            raise BadInput("Say what those guests drink only, or do not drink.")


class Group(NamedTuple):
    """Guests who share a wish, which may be empty."""

    heads: int
    wish: Wish

    def __str__(self) -> str:
        return counted(self.heads, "guest") + (f" ({self.wish})" if self.wish else "")


def groups_of(limits: Sequence[Guests | str], atlas: "Callable[[], Atlas]") -> tuple[list[Group], list[str]]:
    """The groups, and sentences on how each text was taken. Words that say nothing of wine leave its wish empty."""
    groups, notes = list[Group](), list[str]()
    for limit in limits:
        if isinstance(limit, Guests):
            own = [Group(limit.count, Filter(limit.keep, limit.leave).wish(atlas))]
        else:
            own = _typed_groups(limit, atlas)
            notes.append(f"Took {quoted(limit)} as: {'; '.join(map(str, own))}.")
        groups += own
        notes += [note for group in own for note in group.wish.not_used]
    return groups, notes


def _typed_groups(text: str, atlas: "Callable[[], Atlas]") -> list[Group]:
    """A count stands before its wish, or else ends it: "no red for 2". With none it is one guest."""
    check_length(text, "A guests' limit", _LONGEST_LIMIT)
    tokens = _with_names_counted(text, _with_ages(tokens_of(text, atlas, mend=True)))
    if all(token.role in ("number", "mark", "padding") for token in tokens) and not wish_of(text, tokens):
        raise BadInput(f'Write a guests\' limit like "2: no red" or "1: only white", not {quoted(text)}.')
    groups = list[Group]()
    for heads, said in _counted(text, tokens):
        check_count("The number of guests with a limit", heads, MAX_GUESTS)
        wish = wish_of(text, said)
        if groups and said and said[0].role == "of them" and heads <= groups[-1].heads:
            whole = groups.pop()
            groups += [whole._replace(heads=whole.heads - heads)] if whole.heads > heads else []
            wish = replace(whole.wish, unused=()) & wish
        groups.append(Group(heads, wish))
    return groups or [Group(1, Wish())]


def _counted(text: str, tokens: Sequence[Token]) -> Iterator[tuple[int, list[Token]]]:
    """Each number of guests, with the tokens of their wish. Numbers with no words between add up: "Sam and Alex"."""
    heads, said = 0, list[Token]()
    for at, token in enumerate(tokens):
        if not (count := _count(tokens, at)):
            said.append(token)
            continue
        if not _says_anything(said):
            heads += count
        elif not heads and _ends_clause(text, tokens[at + 1 :]):
            yield count, said
        else:
            yield heads or 1, said
            heads = count
        said = []
    if heads or _says_anything(said):
        yield heads or 1, said


def _says_anything(tokens: Sequence[Token]) -> bool:
    return any(token.role not in ("mark", "and", "to", "padding") for token in tokens)


def _with_ages(tokens: list[Token]) -> list[Token]:
    """Of a guest, "under 18" is an age. The price is "under £18"."""
    for at, (bound, number) in enumerate(pairwise(tokens)):
        if bound.role == "at most" and number.money in _DRINKING_AGES:
            return [*tokens[:at], Token("no alcohol", bound.start, number.stop), *_with_ages(tokens[at + 2 :])]
    return tokens


def _with_names_counted(text: str, tokens: list[Token]) -> list[Token]:
    """Where no number is given, a name that starts a clause is one guest: "Priya is pregnant and Tom is driving"."""
    if any(_count(tokens, at) for at in range(len(tokens))):
        return tokens
    roles = ["mark", *(token.role for token in tokens)]
    return [
        token._replace(role="number", money=Money(1))
        if roles[at] in ("mark", "and")
        and token.role == "unknown"
        and text[token.start].isupper()
        and roles[at + 2 : at + 3] != ["unknown"]
        and wish_of(text, tokens[at + 1 :])
        else token
        for at, token in enumerate(tokens)
    ]


def _count(tokens: Sequence[Token], at: int) -> int:
    """The guests that a token counts: none, if it is no whole number or is a price."""
    money = tokens[at].money
    if not money or money.currency or money.amount % 1:
        return 0
    before = [token.role for token in tokens[:at] if token.role != "padding"]
    after = [token.role for token in tokens[at + 1 :] if token.role != "padding"]
    ends_range = before[-2:] == ["number", "to"] or before[-3:] == ["between", "number", "and"]
    follows_bound = ends_range or (bool(before) and before[-1] in (*_OPEN_A_LIMIT, "between"))
    precedes_bound = bool(after) and after[0].startswith(_OPEN_A_LIMIT) and after[1:2] != ["number"]
    is_other = follows_bound or precedes_bound or after[:2] == ["to", "number"] or after[:1] == ["time"]
    return 0 if is_other else int(money.amount)


def _ends_clause(text: str, rest: Sequence[Token]) -> bool:
    following = next((token for token in rest if token.role != "padding"), None)
    return following is None or (following.role in ("mark", "and") and text[following.start] != ":")
