"""What a waiter could say of a wine at the table: what it is in a few words, and why it suits the dish."""

from collections.abc import Sequence
from functools import cache

from winegraph import knowledge
from winegraph.food import Food
from winegraph.pairing.aromas import Wheel, leading
from winegraph.pairing.explain import Pairing
from winegraph.pairing.shown import shown
from winegraph.pairing.wording import Fitting, Wording, said
from winegraph.wine import Wine
from winegraph.wine.style import is_vague

_BODY = {"light": "light", "full": "full-bodied"}
_OF_A_RED = {"tannic": "firm", "supple": "smooth", "fresh": "bright", "ripe": "ripe"}
_OF_OTHERS = {"oaky": "oaked", "crisp": "crisp", "round": "round", "fresh": "fresh", "dry": "dry"}
_SUGAR = {"sweet": "sweet", "off-dry": "gently sweet"}
"""For words of `Wine.style`, what a guest is told. The first of a table that holds of the wine is said."""
_VERDICTS = {"excellent": "It is one of the best matches for this dish.", "good": "It goes well with this dish."}
_NO_CLAIM = "It will do with this dish, if that is your style."


def lines(food: Food, pairings: Sequence[Pairing], wheel: Wheel) -> list[str]:
    """A line for each wine with one dish. Nothing is said twice while a wine has something else in its favour."""
    fitting, whys = _wording().fitting(shown(food)), list[str]()
    for pairing in pairings:
        whys.append(min(_whys(food, pairing, fitting, wheel), key=whys.count))
    return [f"{_sketch(pairing.wine, wheel)} {why}" for pairing, why in zip(pairings, whys, strict=True)]


def _sketch(wine: Wine, wheel: Wheel) -> str:
    """Such as "A light, crisp white, with a taste of green apple."."""
    tables = [_BODY, _SUGAR | (_OF_A_RED if wine.colour == "red" else _OF_OTHERS)]
    firsts = (next((told for word, told in table.items() if word in wine.style), "") for table in tables)
    words = ", ".join(filter(None, firsts)) or "medium-bodied"
    kind = wine.colour
    if wine.fortified:
        kind = "fortified wine"
    elif wine.sparkling:
        kind = f"sparkling {wine.colour}"
    elif "skin contact" in wine.style and wine.colour == "white":
        kind = "skin-contact white"
    fruits = [aroma for aroma in leading(wine) if "fruit" in wheel.get(aroma, ()) and not is_vague(aroma)]
    taste = f", with a taste of {fruits[0]}" if fruits else ""
    return f"{'An' if words[0] in 'aeiou' else 'A'} {words} {kind}{taste}."


def _whys(food: Food, pairing: Pairing, fitting: Sequence[Fitting], wheel: Wheel) -> list[str]:
    """The pairing's own reasons in a waiter's words. Then all else that is true of it, or else its verdict."""
    subjects = {id(each.sentence): each.food for each in fitting}
    spoken = {}
    for reason, sentence in said(fitting, food, pairing.wine, wheel, pairing.verdict):
        if reason.side == "for":
            text = _patter().get((reason.code, sentence["topics"].partition("|")[0]))
            spoken[reason.code] = text.format(food=subjects[id(sentence)] or "dish") if text else reason.text
    spoken |= {reason.code: reason.text for reason in pairing.grounds if reason.code == "a shared home"}
    own = [spoken[reason.code] for reason in pairing.grounds if reason.code in spoken]
    echoes = [reason.text for reason in pairing.grounds if reason.code == "aroma"]
    return [*own, *spoken.values(), *echoes] or [_VERDICTS.get(pairing.verdict, _NO_CLAIM)]


@cache
def _wording() -> Wording:
    return Wording.of_knowledge()


@cache
def _patter() -> dict[tuple[str, str], str]:
    """By the name and the first topic of a sentence of the wording table, the same as one would say it aloud."""
    return {(row["name"], row["topic"]): row["text"] for row in knowledge.table("waiters_lines")}
