"""The grapes, places and style words on a label, and which of them may be only part of some name."""

from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise

from winegraph.wine.atlas import Atlas, Phrase
from winegraph.wine.identity import Mentions, group, says

_COLOUR_WORDS = ("Red", "White", "Rosé")
_MOST_DOUBTS = 4
"""So many of a label's phrases are tried as part of a name."""

_BEFORE_UNKNOWN = 0.7
"""The worth of a phrase that an unknown word follows, beside 1 for any other."""
_NAMELIKE_COST = 1.6
"""What such a phrase loses if it is always the start of a name."""
_CLASH_COST = 2.0
"""What a reading loses for each two phrases that cannot both be meant."""


def selections(
    phrases: tuple[Phrase, ...], atlas: Atlas, namelike: Mapping[str, float]
) -> list[tuple[float, tuple[Phrase, ...]]]:
    """The sets of these phrases that the label may mean, each with its worth. The others are then part of a name."""
    worth = {phrase: _worth(phrase, namelike) for phrase in phrases}
    clashes = [pair for pair in combinations(phrases, 2) if _clash(*pair, atlas)]
    clashing = {phrase for pair in clashes for phrase in pair}
    doubtful = [phrase for phrase in phrases if phrase in clashing or worth[phrase] < 0][:_MOST_DOUBTS]
    found = []
    for count in range(len(doubtful) + 1):
        for left_out in combinations(doubtful, count):
            kept = tuple(phrase for phrase in phrases if phrase not in left_out)
            remaining = sum(one in kept and other in kept for one, other in clashes)
            found.append((sum(worth[phrase] for phrase in kept) - _CLASH_COST * remaining, kept))
    return found


def plain_colour(phrases: Sequence[Phrase], atlas: Atlas) -> str:
    """A colour that is no part of some name: the label ends in it, or it makes a red grape's wine white."""
    colours = {phrase: colour for phrase in phrases if (colour := _colour_of(phrase.key, atlas))}
    if colours and phrases[-1].is_last and phrases[-1] in colours:
        return colours[phrases[-1]]
    if set(colours.values()) != {"white"}:
        return ""
    known_up_to = {0, *(phrase.stop for phrase in phrases)}
    for first, second in pairwise(phrases):
        if first.stop != second.start:
            continue
        if second in colours and _is_red_grape(first.key, atlas) and not second.before_unknown:
            return "white"
        # In Moulin Blanc Merlot it is the mill that is white. English and German put no colour after its noun.
        ends_no_name = first.start in known_up_to or first.key in group("before a grape")
        if first in colours and _is_red_grape(second.key, atlas) and ends_no_name:
            return "white"
    return ""


def mentions_of(keys: Sequence[str], colour: str, atlas: Atlas) -> Mentions:
    """What these phrases name. `colour` is their `plain_colour`."""
    said = Mentions(colour=colour)
    for key in keys:
        others = [other for other in keys if other != key]
        said.add([meaning for meaning in atlas.phrases[key] if _is_meant(key, meaning, others, atlas)])
    if "sec" in keys and _is_sec_white(said, atlas):
        said.words.append("White")
    return said


def _colour_of(key: str, atlas: Atlas) -> str:
    return next((atlas.style_words[word]["colour"] for word in _named("word", key, atlas) if word in _COLOUR_WORDS), "")


def _is_red_grape(key: str, atlas: Atlas) -> bool:
    return any(atlas.grapes[grape]["colour"] == "red" for grape in _named("grape", key, atlas))


def _is_sec_white(said: Mentions, atlas: Atlas) -> bool:
    """Where red is usual, only the white is called sec, to tell it from the sweet one: Gaillac Sec."""
    places = said.places_in(atlas)
    is_told = said.grapes or says(said, "colour", atlas)
    return bool(places) and not is_told and all(place["colour"] == "red" and place["white"] for place in places)


def _is_meant(key: str, meaning: list[str], others: Sequence[str], atlas: Atlas) -> bool:
    """Whether a phrase has this one of its meanings, beside a label's other phrases."""
    kind, name, *_ = meaning
    if kind in ("word", "place") and _named("word", key, atlas) and _named("place", key, atlas):
        # Orange is both a style and a place. It is the place beside its country or region, or beside a red grape.
        homes = _countries(key, atlas)
        is_place = any(homes & _countries(other, atlas) or _is_red_grape(other, atlas) for other in others)
        return is_place == (kind == "place")
    if kind != "word":
        return not any(_only_repeats(name, other, atlas) for other in others if f" {key} " in f" {other} ")
    if key in group("only a course"):  # A dry Sherry is sold among the dessert wines.
        places = [atlas.places[place] for other in others for place in _named("place", other, atlas)]
        return not any(place["style"] and place["fortified"] for place in places)
    if "suave" in key.split() and name not in _COLOUR_WORDS:  # In most countries it only means smooth.
        return all(country in group("suave is sweet") for other in others for country in _countries(other, atlas))
    return True


def _only_repeats(name: str, longer: str, atlas: Atlas) -> bool:
    """Whether a place or a grape that is a word of a longer phrase has no part in that phrase's wine.

    After "Rosso di Montalcino", "Montalcino" is the town and not its Brunello.
    """
    places = _named("place", longer, atlas)
    own = [each for key in places for each in (*atlas.chain(key), atlas.places[key]["red"], atlas.places[key]["white"])]
    return bool(places) and name not in own


def _worth(phrase: Phrase, namelike: Mapping[str, float]) -> float:
    if not phrase.before_unknown:
        return 1.0
    return _BEFORE_UNKNOWN - _NAMELIKE_COST * namelike.get(phrase.key, 0)


def _clash(first: Phrase, second: Phrase, atlas: Atlas) -> bool:
    """Whether two phrases cannot both be meant, as in "Port Vieux Bordeaux" and "Mission Oak Cabernet"."""
    if not first.before_unknown:
        return False
    if _named("grape", second.key, atlas) and all(kind == "grape" for kind, *_ in atlas.phrases[first.key]):
        return first.key != second.key and not second.before_unknown
    if _is_name_before_grape(first.key, second.key, atlas):
        return True
    here, there = _countries(first.key, atlas), _countries(second.key, atlas)
    if not here or not there or here & there or _named("word", first.key, atlas) or _named("word", second.key, atlas):
        return False
    # California and Australia have their own Port and Champagne.
    places = [atlas.places[key] for phrase in (first, second) for key in _named("place", phrase.key, atlas)]
    borrowed = any(place["style"] or place["sparkling"] for place in places)
    return not borrowed or (here | there) <= set(atlas.strict_countries)


def _is_name_before_grape(first: str, second: str, atlas: Atlas) -> bool:
    """Port Phillip makes Pinot Noir, but Madeira is made of Malvasia. No name starts with "Ruby Port"."""
    homes = {atlas.places[key]["country"] for key in _named("place", first, atlas) if atlas.places[key]["fortified"]}
    is_foreign = any(atlas.grapes[grape]["country"] not in ("", *homes) for grape in _named("grape", second, atlas))
    return bool(homes) and is_foreign and " " not in first and second not in atlas.qualifiers


def _named(kind: str, key: str, atlas: Atlas) -> list[str]:
    return [name for its_kind, name, *_ in atlas.phrases[key] if its_kind == kind]


def _countries(key: str, atlas: Atlas) -> set[str]:
    return {atlas.places[place]["country"] for place in _named("place", key, atlas)} | {*_named("country", key, atlas)}
