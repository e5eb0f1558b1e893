"""From the words of a wish to what it keeps, leaves out and will pay.

A wish is a list of parts, with a comma, "and" or "or" between them. A part is kept or left out by its own cue ("no
red", "white only"), or else as the part before it was. In doubt it errs towards leaving out. A liking with unknown
words is not used, since they might turn it round: "rarely drinks red" never becomes "only red".
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, Literal

from winegraph.wishes.terms import Term, common_terms
from winegraph.wishes.tokens import Token, tokens_of
from winegraph.wishes.wish import Choice, Kind, PriceRange, Wish

if TYPE_CHECKING:
    from winegraph.wine.atlas import Atlas

Side = Literal["keep", "leave", "fine"]
"""What a part does with its kinds of wine. "Rosé is fine" neither keeps nor leaves out."""

_JOINTS = ("mark", "or", "and", "but", "except", "break", "to")
_CUES: dict[str, Side] = {"no": "leave", "allergic to": "leave", "fine": "fine", "only": "keep", "like": "keep"}
_CUES_AFTER: dict[str, Side] = {
    "no after": "leave",
    "allergy": "leave",
    "free": "leave",
    "fine after": "fine",
    "only": "keep",
    "like after": "keep",
}
_SETS_HIGHEST = {"at most": True, "at most after": True, "at least": False, "at least after": False}
"""Whether each sets the highest price."""
_ONLY_ASKED_FOR = ("alcohol-free", "low alcohol", "unoaked", "vegan", "vegetarian", "organic", "biodynamic", "kosher")
"""Nobody rules these out, so "no red, vegan" asks for vegan wine."""


@dataclass
class _Part:
    joint: str
    """The role of what stands before it."""
    tokens: list[Token] = field(default_factory=list)

    @property
    def roles(self) -> list[str]:
        return [token.role for token in self.tokens]

    @property
    def terms(self) -> list[Term]:
        """With "non-sparkling" as one term."""
        pairs = zip(["", *self.roles], (token.term for token in self.tokens), strict=False)
        return [term.negated("non-") if role_before == "non" else term for role_before, term in pairs if term]

    @property
    def cue(self) -> Side | None:
        """By the words before its first term, or else by those after it. A "no" outranks the rest: "not keen on"."""
        roles = self.roles
        first = roles.index("term") if "term" in roles else len(roles)
        sides = [_CUES[role] for role in roles[:first] if role in _CUES]
        sides += [_CUES_AFTER[role] for role in roles[first:] if role in _CUES_AFTER]
        if "no" in roles[first:] and "unknown" not in roles:
            return "leave"
        return "leave" if "leave" in sides else next(iter(sides), None)


def read_wish(text: str, atlas: "Callable[[], Atlas]", side: Side = "keep") -> Wish:
    """`side` is what words with no cue do. `atlas` is called only if a word has to be looked up."""
    return wish_of(text, tokens_of(text, atlas, mend=True), side)


def wish_of(text: str, tokens: Sequence[Token], usual: Side = "keep") -> Wish:
    """The wish in these tokens of a text."""
    keep, leave, unused = list[tuple[str, Kind]](), list[Kind](), list[str]()
    prices, side, kinds = PriceRange(), usual, list[Kind]()
    parts = [_Part(""), *_parts(tokens), _Part("")]
    for before, whole, after in zip(parts, parts[1:], parts[2:], strict=False):
        is_ruled_out = side == "leave" and (usual == "leave" or whole.joint == "or")
        part, own_prices = _without_prices(whole, is_ruled_out)
        prices, kinds_before, kinds = prices.within(own_prices), kinds, _kinds(part.terms)
        is_teetotal = _is_teetotal(part) and not _makes_exception(after, part, "leave")
        if is_teetotal:
            leave.append((common_terms()["alcohol"],))
        if not _makes_exception(part, before, side):
            if part.cue and (kinds or not own_prices.is_limited):
                side = part.cue
            elif kinds and _stands_apart(part, before, after, in_list_of_likings=bool(keep)):
                side = usual
        elif side == "leave" and kinds_before:  # "No red but Pinot Noir"
            spared = tuple(kind[0].negated("except ") for kind in kinds)
            leave[-len(kinds_before) :] = [(*kind, *spared) for kind in leave[-len(kinds_before) :]]
            side = "fine"
        else:  # "Nothing but white", "anything but red"
            side = "keep" if side == "leave" else "leave"
        may_be_turned_round = side == "keep" and "only" not in part.roles
        if any(map(_is_unknown, part.tokens)) and not is_teetotal and (may_be_turned_round or not kinds):
            unused.append(text[part.tokens[0].start : part.tokens[-1].stop])
            kinds = []
            continue
        unused += _unused_words(text, part)
        if side == "keep":
            keep += [(part.joint if not at else "or", kind) for at, kind in enumerate(kinds)]
        elif side == "leave":
            leave += kinds
    return Wish(_choices(keep), tuple(dict.fromkeys(leave)), prices, unused=tuple(unused))


def merged(choices: Sequence[Choice]) -> tuple[Choice, ...]:
    """With those that are about the same things as one: red, Italy, Spain is a red from either."""
    by_facets: dict[frozenset[str], list[Kind]] = {}
    for choice in choices:
        by_facets.setdefault(frozenset(term.facet for kind in choice for term in kind), []).extend(choice)
    return tuple(tuple(dict.fromkeys(kinds)) for kinds in by_facets.values())


def _parts(tokens: Sequence[Token]) -> Iterator[_Part]:
    """A new cue starts a part even with no joint before it, as in "no red only white"."""
    part = _Part("")
    for at, token in enumerate(tokens):
        after = [each.role for each in tokens[at + 1 :]]
        joins_range = token.role == "to" or (token.role == "and" and "between" in part.roles)
        if joins_range and part.roles[-1:] == after[:1] == ["number"]:
            continue
        if token.role in _JOINTS:
            if part.tokens:
                yield part
            if part.tokens or token.role != "mark":
                part = _Part(token.role)
            continue
        if part.roles[-1:] == ["free"] and token.term:  # "Oak-free Chardonnay"
            yield part
            part = _Part("mark", [token._replace(role="like", term=None)])
        elif token.role in _CUES and _says_something(part) and _opens_part(token.role, after, part):
            yield part
            part = _Part("mark")
        part.tokens.append(token)
    if part.tokens:
        yield part


def _says_something(part: _Part) -> bool:
    return not {"term", "number", "no alcohol", "child"}.isdisjoint(part.roles)


def _opens_part(role: str, after: list[str], part: _Part) -> bool:
    """Whether a cue is about what follows it. Otherwise it ends its part, as in "white only"."""
    following = next((each for each in after if each not in ("padding", "any", "wine")), "mark")
    if role == "only":
        return following in ("term", "non") and part.cue is not None
    return following not in _JOINTS and (following != "unknown" or part.cue is not None)


def _without_prices(part: _Part, is_ruled_out: bool) -> tuple[_Part, PriceRange]:
    """A number needs a currency or a word such as "under" to be a price. "Nothing over 20" turns the bound round.

    So does `is_ruled_out`, which says that a "no" runs on to this part.
    """
    roles, sums = part.roles, [token.money for token in part.tokens if token.money]
    bounds = [at for at, role in enumerate(roles) if role in _SETS_HIGHEST]
    if (
        not sums
        or len(sums) > 2
        or not (bounds or len(sums) == 2 or sums[0].currency)
        or "unknown" in roles[roles.index("number") :]
    ):
        return part, PriceRange()
    rest = replace(part, tokens=[token for token in part.tokens if token.role not in ("number", *_SETS_HIGHEST)])
    if len(sums) == 2:
        low, high = sorted(sums)
        return rest, PriceRange(low.amount, None, low.currency).within(PriceRange(None, *high))
    is_most = _SETS_HIGHEST[roles[bounds[0]]] if bounds else True
    if bounds and "no" in roles[: bounds[0]] and "term" not in roles[: bounds[0]]:
        is_most = not is_most
        rest.tokens = [token for token in rest.tokens if token.role != "no"]
    elif bounds and is_ruled_out and not part.cue:
        is_most = not is_most
    amount, currency = sums[0]
    return rest, PriceRange(None, amount, currency) if is_most else PriceRange(amount, None, currency)


def _kinds(terms: Sequence[Term]) -> list[Kind]:
    """Terms side by side are one kind of wine, unless no wine could be both: "red white"."""
    kinds: list[Kind] = []
    for term in terms:
        if kinds and term.facet not in {each.facet for each in kinds[-1]}:
            kinds[-1] += (term,)
        else:
            kinds.append((term,))
    return kinds


def _unused_words(text: str, part: _Part) -> list[str]:
    runs = [
        list(run)
        for is_unused, run in groupby(part.tokens, lambda each: _is_unknown(each) or each.role == "vague")
        if is_unused
    ]
    return [text[run[0].start : run[-1].stop] for run in runs]


def _is_unknown(token: Token) -> bool:
    return token.role in ("unknown", "number", "time")


def _is_teetotal(part: _Part) -> bool:
    """Such as "pregnant", "doesn't drink" and "no wine"."""
    roles = [role for role in part.roles if role not in ("padding", "any")]
    if {"no alcohol", "child"}.intersection(roles):
        return ("no", "no alcohol") not in pairwise(roles)
    return roles[-2:] in (["no", "drink"], ["non", "drink"], ["no", "wine"]) or roles[-3:] == ["no", "drink", "wine"]


def _makes_exception(part: _Part, before: _Part, side: Side) -> bool:
    """ "Any white but sweet" makes one, and "white but dry" does not."""
    if not part.terms or part.cue or part.joint not in ("but", "except"):
        return False
    is_plain = part.joint == "except" or side == "leave" or "any" in before.roles or not before.terms
    return is_plain or not part.terms[-1].describes


def _stands_apart(part: _Part, before: _Part, after: _Part, *, in_list_of_likings: bool) -> bool:
    """Whether the "no" before a part stops short of it, as in "no red, vegan" and "white, no oak, French"."""
    first = part.terms[0]
    if first.name in _ONLY_ASKED_FOR:
        return part.joint != "or"
    is_new_subject = first.describes and first.facet not in {term.facet for term in before.terms}
    return in_list_of_likings and is_new_subject and part.joint == "mark" and after.joint not in ("or", "and")


def _completed(kinds: Sequence[Kind]) -> Choice:
    """With the words that alternatives share: "red from Italy or Spain", "red or white from Italy"."""
    full = list(kinds)
    for at, (one, other) in enumerate(pairwise(kinds)):
        if len(other) == 1 and other[0].facet == one[-1].facet:
            full[at + 1] = (*full[at][:-1], *other)
    for at in reversed(range(len(full) - 1)):
        if len(full[at]) == 1 and full[at][0].facet == full[at + 1][0].facet:
            full[at] += full[at + 1][1:]
    return tuple(full)


def _choices(kept: Sequence[tuple[str, Kind]]) -> tuple[Choice, ...]:
    """From each kind with the joint before it. In "white, rosé or sparkling" the commas mean "or" too.

    "White and sparkling" are two kinds of wine, and "light and crisp" is one.
    """
    choices: list[list[Kind]] = []
    joint_after, list_is_of_choices = "", False
    for joint, kind in reversed(kept):
        are_nouns = bool(choices) and not (kind[-1].describes or choices[-1][-1][-1].describes)
        if joint_after == "or" or (are_nouns and (joint_after == "and" or list_is_of_choices)):
            choices[-1].append(kind)
            list_is_of_choices = True
        else:
            choices.append([kind])
            list_is_of_choices = False
        joint_after = joint
    return merged([_completed(choice[::-1]) for choice in reversed(choices)])
