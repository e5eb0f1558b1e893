"""What a web page shows of its list, on a wide screen and with each of its tabs opened in turn.

Style sheets and scripts are not run, but a class's name often tells what it is for.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from winegraph.documents.figures import Figures
from winegraph.documents.pages.elements import HEADINGS, Element

_SURROUNDINGS = re.compile(
    r"(?:^|\s)(?:(?:site|main|page|top|mobile)[-_])?(?:nav|navbar|navigation|footer|breadcrumbs?|sidebar|cookies?[\w-]*)(?:\s|$)"
    r"|site-header|sr-only|visually-?hidden|screen-reader|material-(?:icons|symbols)"
)
_ITEMS = ("li", "article", "tr", "blockquote")
_BUTTON = re.compile(r"\bbtn\b")
_OPENS_SECTION = re.compile("accordion|collaps|toggle")
_NO_PRICE = re.compile(
    r"line-through|strike|\b(?:old|was|original|compare)[-_]*(?:at[-_])?price|price[-_]*(?:old|was)|\b(?:rating|stars)\b"
)
_COUNTER = re.compile(r"\s*[-−–]\s*\d\s*\+\s*")
_FOR_PHONES = re.compile(r"\b(?:(?:sm|md|lg):hidden|d-(?:sm|md|lg)-none|visible-xs|mobile-only|hidden-desktop)\b")
_FLOATS = re.compile(r"float[:-] ?(?:right|end)|pull-right")
_PRICE = re.compile("price|prix|preis|precio|prezzo")
_HIDDEN = re.compile(r"display: ?none")
_VESSEL = re.compile(r"\b(?:glass|bottle)\b", re.IGNORECASE)
_TAB_KEY = re.compile(r"aria-controls|data-(?:bs-|w-)?(?:target|tab|filter|category|cat|section|type|menu|panel)")
_PANEL = re.compile(r"\btab(?:s|panel|content)?\b")
_CONTROLS = {"onclick", "aria-controls", "data-filter"}
_KEY_PREFIX = re.compile(r"^#?(?:(?:tab|panel|pane|content|menu|cat|section)[-_])?")
_SHORT = 40  # characters, in the title of a tab or in a few figures
_MOST_BARS = 2  # that have the same tab. A title that comes more often, such as "Details", heads nothing.
_LONGEST_BAR = 30  # No more of its contents than this are looked at.
_FEWEST_LINKS = 3  # in a row, to be navigation
_LONGEST_LINK = 4  # words, in navigation
_MAIN_SHARE = 0.5  # What holds this much of the page's text is no part of its surroundings, whatever it is called.


def keep_shown(page: Element, figures: Figures) -> None:
    """Empty the elements that are no part of the list, and put into words what its tabs and its pictures say."""
    _move_tab_titles(page)
    most = int(_MAIN_SHARE * sum(len(text.strip()) for text in page.texts))
    waiting = [page]
    while waiting:
        parent = waiting.pop()
        if not (children := parent.children):
            continue
        for child, before in zip(children, [None, *children], strict=False):
            if not child.attributes and child.tag in ("tr", "td"):  # An export has thousands.
                waiting.append(child)
            elif _is_surrounding(child, most, figures) or _is_no_price(child, figures) or _is_copy(child, before):
                child.contents.clear()
            elif child.tag in ("img", "i") and not child.contents:
                child.contents = [f" {words} "] if (words := _pictured(child, parent, figures)) else []
            else:
                waiting.append(child)
        _put_prices_last(parent, figures)


def _is_surrounding(element: Element, most: int, figures: Figures) -> bool:
    """Whether an element is the site's navigation, footer or the like, which has at most `most` characters."""
    names = f"{element.get('class')} {element.get('id')}".lower()
    if element.tag == "button" or (element.tag == "a" and _BUTTON.search(names)):
        opens = element.get("aria-expanded") or _OPENS_SECTION.search(names) or element.is_within(*HEADINGS)
        return not (opens or element.find(*HEADINGS) or figures.digits(element.text))
    if "footer" in (element.tag, element.get("class")) and (element.is_within(*_ITEMS) or _figures(element, figures)):
        return False
    around = element.tag in ("footer", "address") or element.get("role") in ("navigation", "contentinfo")
    around = around or bool(_SURROUNDINGS.search(names)) or _is_row_of_links(element)
    return element.tag == "nav" or (around and element.is_short(most))


def _is_row_of_links(element: Element) -> bool:
    """Whether an element has nothing but several short links, each to another place."""
    links = element.children
    if len(links) < _FEWEST_LINKS or any(link.tag != "a" or link.children for link in links):
        return False
    has_loose_words = any(isinstance(each, str) and re.search(r"\w", each) for each in element.contents)
    are_short = all(len(link.text.split()) <= _LONGEST_LINK for link in links)
    with_figures = sum(bool(re.search(r"\d", link.text)) for link in links)
    places = {link.get("href") for link in links}
    return are_short and with_figures <= 1 and len(places) == len(links) and not has_loose_words


def _figures(element: Element, figures: Figures) -> int:
    """How many figures it has, if it has nothing else."""
    return figures.alone(element.text.strip()) if element.is_short(_SHORT) else 0


def _is_no_price(element: Element, figures: Figures) -> bool:
    """Whether it is a figure that would pass for one: a former price, a count of stars or of things to order."""
    looks = f"{element.get('class')} {element.get('style')}".lower()
    if element.tag in ("del", "s", "strike") or (_NO_PRICE.search(looks) and element.tag != "td"):
        return bool(_figures(element, figures))
    has_buttons = any(child.tag == "button" for child in element.children)
    return has_buttons and element.is_short(_SHORT) and bool(_COUNTER.fullmatch(element.text))


def _is_copy(element: Element, before: Element | None) -> bool:
    """Whether it repeats the element before it for another screen or language, or is a few hidden words beside it."""
    if before is None:
        return False
    is_hidden = "hidden" in element.attributes or _HIDDEN.search(element.get("style"))
    is_like_it = element.tag in (before.tag, "span") and not element.children
    if is_hidden and is_like_it and not re.search(r"\d", element.text):
        return True
    marks = [(each.get("class"), each.get("lang"), each.get("data-lang")) for each in (before, element)]
    if marks[0] == marks[1] or element.tag in ("td", "th"):
        return False
    if not (element.tag == before.tag == "span" or any(_FOR_PHONES.search(names) for names, *_ in marks)):
        return False
    return any(map(str.isalpha, element.text)) and element.text.split() == before.text.split()


def _pictured(picture: Element, parent: Element, figures: Figures) -> str:
    """The words of a picture that is a whole heading, or the size that one beside a price or over a column shows."""
    if parent.tag in HEADINGS[1:] and parent.is_short(0):
        return picture.get("alt")
    vessel = _VESSEL.search(f"{picture.get('alt')} {picture.get('class')}")
    return vessel[0] if vessel and (_figures(parent, figures) or (parent.tag == "th" and parent.is_short(0))) else ""


def _put_prices_last(parent: Element, figures: Figures) -> None:
    """A price that floats to the right is written before the name that it is shown after."""
    contents = parent.contents
    filled = [at for at, each in enumerate(contents) if isinstance(each, Element) or each.strip()]
    for at, following in reversed(list(pairwise(filled))):
        price, name = contents[at], contents[following]
        if isinstance(price, str) or not price.attributes:
            continue
        looks = f"{price.get('class')} {price.get('style')}"
        is_before_title = isinstance(name, Element) and name.tag in HEADINGS and price.tag == "div"
        leads = at == filled[0] and price.tag == "span"
        if (_FLOATS.search(looks) and (leads or is_before_title)) or (leads and _PRICE.search(looks)):
            words = name if isinstance(name, str) else name.text
            if _figures(price, figures) and re.search(r"\w", words) and not figures.alone(words.strip()):
                contents[at], contents[following] = name, price


def _move_tab_titles(page: Element) -> None:
    """Move the title of each tab from its bar to the top of what it shows. A run of panels needs it only once."""
    elements = [each for each in page.find() if each.attributes]
    tabs = {each: title for each in elements if (title := _title_of_tab(each))}
    times = Counter(tabs.values())
    by_key = {key: tab for tab in tabs if times[tabs[tab]] <= _MOST_BARS for key in _keys_of_tab(tab)}
    last = None
    for panel in elements if by_key else ():
        tab = next(filter(None, map(by_key.get, _keys_of_panel(panel))), None)
        if tab and tab is not last and panel not in tabs and not panel.is_short(0):
            last, title = tab, tabs[tab]
            tab.contents.clear()
            if title.lower() != next(filter(str.strip, panel.texts)).strip().lower():
                panel.contents.insert(0, Element("div", {"role": "heading", "aria-level": "1"}, panel, [title]))


def _title_of_tab(element: Element) -> str:
    """An element's words, if it is one of a bar of tabs. An accordion's title already stands above its panel."""
    is_control = element.tag in ("a", "button") or element.get("role") == "tab"
    if not (is_control or element.attributes.keys() & _CONTROLS) or not element.is_short(_SHORT):
        return ""
    item = element
    while item.parent and len(item.parent.contents) <= 3 and item.parent.children == [item]:
        item = item.parent
    bar = item.parent.contents[:_LONGEST_BAR] if item.parent else []
    in_bar = sum(isinstance(each, Element) and each.tag == item.tag for each in bar) > 1
    in_bar = in_bar and all(isinstance(each, str) or each.is_short(_SHORT) for each in bar)
    return " ".join(element.text.split()) if in_bar and not re.search(r"\d", element.text) else ""


def _keys_of_tab(tab: Element) -> Iterator[str]:
    """The keys by which a tab names its panel."""
    named = [value for name, value in tab.attributes.items() if _TAB_KEY.fullmatch(name)]
    for key in filter(None, [*named, *re.findall(r"['\"]([\w-]+)['\"]", tab.get("onclick"))]):
        yield key if key.startswith(".") else _KEY_PREFIX.sub("", key)
    yield from (f"{name}={tab.get(name)}" for name in ("href", "id") if tab.get(name))


def _keys_of_panel(panel: Element) -> Iterator[str]:
    """The keys by which a tab may name this panel. A plain link counts only if its target is called a panel."""
    if "modal" in panel.get("class"):
        return
    named = [value for name, value in panel.attributes.items() if name == "id" or _TAB_KEY.fullmatch(name)]
    yield from (_KEY_PREFIX.sub("", key) for key in named)
    yield from (f".{name}" for name in panel.get("class").split())
    if _PANEL.search(f"{panel.get('class')} {panel.get('role')}"):
        yield from (f"href=#{panel.get('id')}", f"id={panel.get('aria-labelledby')}")
