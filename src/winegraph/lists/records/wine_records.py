"""What a record of a wine list leaves to be understood."""

from winegraph.lists import wording
from winegraph.lists.entry import LONGEST_LABEL
from winegraph.lists.records.fields import Fields, role_of, roles_of
from winegraph.lists.sections import is_heading
from winegraph.wine.atlas import Atlas
from winegraph.wine.stated import mentioned

_ONLY_OF_WINES = {"producer", "vintage", "grape", "glass"}


def completed(record: Fields, atlas: Atlas) -> Fields:
    """A name that is only a brand gets the grape or the appellation of its style, and a dish is marked as food."""
    name_key = next((key for key in record if role_of(key) == "name"), None)
    if not name_key or _names_wine(name := record[name_key], atlas):
        return record
    roles = roles_of(record)
    for key, text in record.items():
        is_own = key.lower() in wording.phrases("own type") or (role_of(key) == "grape" and "producer" not in roles)
        if is_own and _is_one_wine(text, atlas):
            return record | {name_key: f"{name} {text}"}
    sections = [text for key, text in record.items() if role_of(key) == "type"]
    if roles.isdisjoint(_ONLY_OF_WINES) and _hold_food(sections, atlas):
        return record | {"section (kind)": "food"}
    return record


def _names_wine(text: str, atlas: Atlas) -> bool:
    said = mentioned(text[:LONGEST_LABEL], atlas)
    return bool(said.grapes or said.places)


def _is_one_wine(text: str, atlas: Atlas) -> bool:
    """Such as "Pinot Grigio", and not "Red", "Red (Amarone)" or a list of grapes."""
    return _names_wine(text, atlas) and not is_heading(text, atlas) and set(text).isdisjoint("(,/")


def _hold_food(sections: list[str], atlas: Atlas) -> bool:
    """One file may have both the kitchen's menu and the wines."""
    if any(wording.says(each, "drink") or is_heading(each, atlas) or _names_wine(each, atlas) for each in sections):
        return False
    return any(wording.says(each, "course", "side") for each in sections)
