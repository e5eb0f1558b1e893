"""A wine's profile in plain words. Its description and its reasons both draw on them, so the two cannot disagree."""

from collections.abc import Iterable, Sequence

from winegraph import knowledge
from winegraph.taste import DESSERT, DRY, Taste
from winegraph.text import listed

_LIGHT, _FULL = 0.46, 0.66
MEDIUM_SWEET = 0.45
_LOW_ACID, _FRESH, _CRISP = 0.48, 0.6, 0.7
_SKIN_CONTACT, _TANNIN, _TANNIC = 0.25, 0.46, 0.62
_UNOAKED, _HINT_OF_OAK, _OAKY, _MARKED_OAK = 0.15, 0.28, 0.42, 0.55
_ROUND, _SALINE = 0.42, 0.3
_HEADY = 14.0
_MOST_AROMAS = 3


def style_of(taste: Taste, oak: float, alcohol: float, colour: str) -> set[str]:
    """What is clearly so of a wine. A crisp wine is fresh too, and a tannic one has tannin."""
    is_red = colour == "red"
    holds = {
        colour: True,
        "light": taste.weight < _LIGHT,
        "medium": _LIGHT <= taste.weight < _FULL,
        "full": taste.weight >= _FULL,
        "dry": taste.sweet < DRY,
        "off-dry": DRY <= taste.sweet < DESSERT,
        "sweet": taste.sweet >= DESSERT,
        "soft": taste.acid < _LOW_ACID,
        "fresh": taste.acid >= _FRESH,
        "crisp": taste.acid >= _CRISP,
        "supple": is_red and taste.bitter < _TANNIN,
        "tannin": is_red and taste.bitter >= _TANNIN,
        "tannic": is_red and taste.bitter >= _TANNIC,
        "skin contact": not is_red and taste.bitter >= _SKIN_CONTACT,
        "unoaked": oak < _UNOAKED,
        "hint of oak": oak >= _HINT_OF_OAK,
        "oaky": oak >= _OAKY,
        "marked oak": oak >= _MARKED_OAK,
        "heady": alcohol >= _HEADY,
        "round": taste.fat >= _ROUND,
        "ripe": taste.weight >= _FULL and taste.acid < _FRESH,
        "saline": taste.salt >= _SALINE,
    }
    return {word for word, is_so in holds.items() if is_so}


def description(words: frozenset[str], taste: Taste, aromas: Sequence[str]) -> str:
    """Such as "Full-bodied and dry, with high acidity, firm tannin and some oak; notes of tar, cherry and clove."."""

    def first(phrases: dict[str, str], otherwise: str = "") -> str:
        return next((phrase for word, phrase in phrases.items() if word in words), otherwise)

    body = first({"light": "Light", "full": "Full-bodied"}, "Medium-bodied")
    sugar = first({"dry": "dry", "sweet": "sweet"}, "medium-sweet" if taste.sweet >= MEDIUM_SWEET else "off-dry")
    texture = "round" if "round" in words and "white" in words else ""
    features = [
        first({"crisp": "high acidity", "fresh": "fresh acidity", "soft": "low acidity"}, "moderate acidity"),
        first({"tannic": "firm tannin", "tannin": "moderate tannin", "supple": "soft tannin"}),
        first({"skin contact": "a little tannin"}),
        first({"marked oak": "marked oak", "oaky": "some oak", "hint of oak": "a hint of oak"}),
        first({"saline": "a salty edge"}),
    ]
    structure = f"{listed(list(filter(None, [body, texture, sugar])))}, with {listed(list(filter(None, features)))}"
    telling = distinct(aromas, _MOST_AROMAS)
    return f"{structure}; notes of {listed(telling)}." if telling else f"{structure}."


def is_vague(aroma: str) -> bool:
    """Whether it ends in a word such as "fruit", and so is named only if a wine has too few aromas that say more."""
    return aroma.rpartition(" ")[2] in knowledge.phrases("wine_groups", "vague")


def distinct(aromas: Iterable[str], most: int) -> list[str]:
    """The first aromas that share no word, so not both cherry and black cherry. Vague ones come last."""
    kept, said = list[str](), set[str]()
    for aroma in sorted(aromas, key=is_vague):
        if len(kept) < most and said.isdisjoint(aroma.split()):
            kept.append(aroma)
            said.update(aroma.split())
    return kept
