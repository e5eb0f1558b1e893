"""Some of a dinner's guests and their limit, as a host types them: "2 no red and 1 teetotal"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from winegraph.arguments import check_count, check_words
from winegraph.errors import BadInput
from winegraph.text import check_length, counted, quoted
from winegraph.wishes.filter import Filter
from winegraph.wishes.grammar import wish_of
from winegraph.wishes.tokens import Token, tokens_of
from winegraph.wishes.wish import Wish

if TYPE_CHECKING:
    from winegraph.wine.atlas import Atlas

MAX_GUESTS = 1_000

_BOUNDS = ("at most", "at least")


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
    check_length(text, "A guests' limit")
    tokens = tokens_of(text, atlas, mend=True)
    groups, heads, said = list[Group](), 0, list[Token]()

    def close(count: int) -> None:
        if (wish := wish_of(text, said)) or wish.unused or count:
            check_count("The number of guests with a limit", count or 1, MAX_GUESTS)
            groups.append(Group(count or 1, wish))
        said.clear()

    for at, token in enumerate(tokens):
        if not (count := _count(tokens, at)):
            said.append(token)
        elif not heads and wish_of(text, said) and _ends_clause(text, tokens[at + 1 :]):
            close(count)
        else:
            close(heads)
            heads = count
    close(heads)
    if all(token.role in ("number", "mark", "padding") for token in tokens) and not any(group.wish for group in groups):
        raise BadInput(f'Write a guests\' limit like "2: no red" or "1: only white", not {quoted(text)}.')
    return groups or [Group(1, Wish())]


def _count(tokens: Sequence[Token], at: int) -> int:
    """The guests that a token counts: none, if it is no whole number or is a price."""
    money = tokens[at].money
    if not money or money.currency or money.amount % 1:
        return 0
    before = [token.role for token in tokens[:at] if token.role != "padding"]
    after = [token.role for token in tokens[at + 1 :] if token.role != "padding"]
    ends_range = before[-2:] == ["number", "to"] or before[-3:] == ["between", "number", "and"]
    follows_bound = ends_range or (bool(before) and before[-1] in (*_BOUNDS, "between"))
    precedes_bound = bool(after) and after[0].startswith(_BOUNDS) and after[1:2] != ["number"]
    return 0 if follows_bound or precedes_bound or after[:2] == ["to", "number"] else int(money.amount)


def _ends_clause(text: str, rest: Sequence[Token]) -> bool:
    following = next((token for token in rest if token.role != "padding"), None)
    return following is None or (following.role in ("mark", "and") and text[following.start] != ":")
