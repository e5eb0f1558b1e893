"""What a record of a wine list leaves to be understood."""

from winegraph.lists import wording
from winegraph.lists.entry import LONGEST_LABEL
from winegraph.lists.goods import names_grape_or_place
from winegraph.lists.records.fields import Fields, role_of, roles_of
from winegraph.lists.sections import is_heading
from winegraph.wine.atlas import Atlas

_ONLY_OF_WINES = {"producer", "vintage", "grape", "glass"}


def completed(record: Fields, atlas: Atlas) -> Fields:
    """A name that is only a brand gets the grape or the appellation of its style, and a dish is marked as food."""
    name_key = next((key for key in record if role_of(key) == "name"), None)
    if not name_key or names_grape_or_place(record[name_key][:LONGEST_LABEL], atlas):
        return record
    roles = roles_of(record)
    for key, text in record.items():
        is_own = key.lower() in wording.phrases("own type") or (role_of(key) == "grape" and "producer" not in roles)
        if is_own and _is_one_wine(text[:LONGEST_LABEL], atlas):
            return record | {name_key: f"{record[name_key]} {text}"}
    sections = [text[:LONGEST_LABEL] for key, text in record.items() if role_of(key) == "type"]
    if roles.isdisjoint(_ONLY_OF_WINES) and _hold_food(sections, atlas):
        return record | {"section (kind)": "food"}
    return record


def _is_one_wine(text: str, atlas: Atlas) -> bool:
    """Such as "Pinot Grigio", and not "Red", "Red (Amarone)" or a list of grapes."""
    return names_grape_or_place(text, atlas) and not is_heading(text, atlas) and set(text).isdisjoint("(,/")


def _hold_food(sections: list[str], atlas: Atlas) -> bool:
    """One file may have both the kitchen's menu and the wines."""
    for each in sections:
        if wording.says(each, "drink") or is_heading(each, atlas) or names_grape_or_place(each, atlas):
            return False
    return any(wording.says(each, "course", "side") for each in sections)
