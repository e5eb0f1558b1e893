"""Reading a label as people write it."""

from collections.abc import Iterator
from typing import NamedTuple

from winegraph.text import Match, longest_matches
from winegraph.wine.atlas import Atlas, label_words
from winegraph.wine.identity import Identity, Mentions, identify
from winegraph.wine.stated import Stated, overruled

_LONGEST = 7


class Reading(NamedTuple):
    identity: Identity
    told: float
    """From 0 (a colour) to 1 (grape and place): how much of the identity the label settles."""
    spelling: str = ""
    """The label's own name for the grape."""
    corrections: tuple[tuple[str, str], ...] = ()
    guesses: tuple[str, ...] = ()
    kind_guessed: bool = False


def read_label(label: str, atlas: Atlas, stated: Stated = Stated()) -> Reading | None:
    words = label_words(label)
    reading = _read(words, atlas, stated)
    if reading is None or reading.told < 1:
        unknown = [words[match.start] for match in _matches(words, atlas) if match.value is None]
        slips = {word: right for word in unknown[:12] if (right := atlas.respelt(word)) not in (None, word)}
        mended = _read([slips.get(word) or word for word in words], atlas, stated) if slips else None
        # In a long label, an unknown word that resembles a grape is more likely some name.
        if mended and (mended.told > reading.told + 0.2 if reading else len(unknown) <= 2 * len(slips)):
            corrections = tuple((word, right) for word, right in slips.items() if right)
            return mended._replace(told=mended.told - 0.15, corrections=corrections)
    return reading


def _matches(words: list[str], atlas: Atlas) -> Iterator[Match[str]]:
    def look_up(start: int, stop: int) -> str | None:
        if words[start] not in atlas.beginnings:
            return None
        phrase = " ".join(words[start:stop])
        return phrase if phrase in atlas.phrases or phrase in atlas.producers else None

    return longest_matches(len(words), look_up, _LONGEST)


def _read(words: list[str], atlas: Atlas, stated: Stated) -> Reading | None:
    said, spellings, producers, unknown = Mentions(), dict[str, str](), [], 0
    for _, stop, phrase in _matches(words, atlas):
        if phrase is None:
            unknown += 1
        elif phrase not in atlas.phrases:
            producers.append(phrase)
        meanings = atlas.phrases.get(phrase or "", [])
        said.add(meanings)
        spellings = {name: spelt[0] for kind, name, *spelt in meanings if kind == "grape"} | spellings
        if stop == len(words) and (last := [name for kind, name, *_ in meanings if name in ("Red", "White", "Rosé")]):
            said.colour = atlas.style_words[last[0]]["colour"]
    said = overruled(said, stated, atlas) if any(stated) else said
    said.places += atlas.narrower_styles([key for keys in said.places for key in keys], words)
    identity = identify(said, atlas)
    told = _told(said, identity, atlas) if identity else 0.0
    if producers and told < 1:
        producer = max(producers, key=len)
        # One word among many unknown ones is not yet a wine: there is a winery called almost anything.
        if (identity or unknown <= len(producer.split()) - 1) and (made := _made_by(producer, said, identity, atlas)):
            identity, told = made, max(told, 0.7 if said.grapes or said.places else 0.55)
    return Reading(identity, told, spellings.get(identity.grape, "")) if identity else None


def _told(said: Mentions, identity: Identity, atlas: Atlas) -> float:
    if identity.style or (said.grapes and identity.place):
        return 1.0
    if identity.place:
        return 1.0 if identity.country in atlas.strict_countries else 0.6
    return 0.65 if said.grapes else 0.3 if identity.country or identity.words else 0.1


def _made_by(producer: str, said: Mentions, plain: Identity | None, atlas: Atlas) -> Identity | None:
    """Fill in what the label leaves out from the producer's most reviewed wine that agrees with it."""
    made = [Identity(*atlas.made[row])._replace(words=tuple(atlas.made[row][-1])) for row in atlas.producers[producer]]
    made = [wine for wine in made if said.country in ("", wine.country)]
    if plain is None:
        return next(iter(made), None)
    if plain.place:
        made = [wine for wine in made if plain.place in atlas.chain(wine.place)]
    plain_places = [wine for wine in made if not (wine.style or wine.fortified or wine.sparkling or plain.place)]
    # Of a wine that it is not known to make, a producer still tells the region.
    home = next(
        (
            plain._replace(place=atlas.chain(each.place)[-1], country=each.country)
            for each in plain_places
            if each.place
        ),
        None,
    )
    alike = [wine for wine in made if (wine.colour, wine.sparkling) == (plain.colour, plain.sparkling)]
    if said.grapes:
        # A producer tells where a grape was grown, but must not turn it into a Port or a Sauternes.
        homes = [wine for wine in alike if wine.grape == plain.grape and not wine.style and not wine.fortified]
        return plain._replace(place=homes[0].place, country=homes[0].country) if homes else home
    return alike[0]._replace(words=plain.words) if alike else home
