"""What speaks for and against each tag of a line. The table `layout_weights` explains each feature and weighs it."""

from winegraph.lists.layout.clues import NOTICEABLE, Clues, is_further_size
from winegraph.tagging import Features

_STRIKING = 2.5  # A greater difference in prominence than this says no more.
_VERY_SHORT, _SHORT, _LONG, _PARAGRAPH = 2, 4, 8, 20  # words


def as_heading(line: Clues) -> Features:
    if not line.words:
        return {"sizes": True, "heading words": True}
    length = len(line.words.split())
    stands_out = line.lead >= NOTICEABLE
    lacks_price = line.prices_near == 1 and not line.in_pairs
    return {
        "always": True,
        "stands out": max(-1, min(line.lead, _STRIKING)),
        "heading words": line.heads and (stands_out or not line.priced),
        "place": line.may_head and not line.heads and (stands_out or lacks_price),
        "sizes": len(line.parted.figures) > 1 and line.names_sizes,
        "short": length <= _SHORT,
        "long": length > _LONG,
        "short among prose": line.among_prose and length <= _VERY_SHORT,
        "apart": line.apart,
        "prose": 0 if stands_out and length <= _LONG else line.prose,
        "dated": line.dated,
        "priced": line.has_amount,
        "common look": line.common_look,
        "runs on": line.runs_on and not stands_out,
    }


def as_note(line: Clues) -> Features:
    return {
        "always": True,
        "prose": line.prose,
        "priced": line.priced and bool(line.words),
        "no words": not line.words,
        "paragraph": _is_paragraph(line),
    }


def as_name(line: Clues) -> Features:
    unlike_names = max(-line.lead, 0) if line.priced else abs(line.lead)
    return {
        "priced": line.priced,
        "dated": line.dated and not line.prose,
        "apart": line.apart,
        "unlike names": min(unlike_names, _STRIKING) if line.words else 0,
        "prose": line.prose,
        "heading words": line.heads and not line.priced,
        "no words": not line.words,
        "paragraph": _is_paragraph(line),
    }


def as_more(line: Clues, name: Clues, priced: bool, dated: bool) -> Features:
    """As more of the entry that starts with `name`, and that has a price or a vintage already or not."""
    if not line.words:
        return {"only figures": True, "apart": line.apart and priced, "in a card": line.in_card}
    if line.in_paragraph and not line.priced:  # Scored as a note is, or a long text would make a name of any line.
        return {"paragraph": _is_paragraph(line), "close": True, "apart": line.apart}
    plainer_by = name.prominence - line.prominence
    is_level = abs(plainer_by) < NOTICEABLE
    same_look = line.look == name.look
    plainer_by_habit = plainer_by >= NOTICEABLE and (line.in_pairs or not line.uniform)
    plainer_by_chance = plainer_by >= NOTICEABLE and not plainer_by_habit
    has_look_of_names = same_look and not line.uniform
    like_a_name = line.lead > -NOTICEABLE and not line.prose
    return {
        "plainer": plainer_by_habit and name.lead < NOTICEABLE,
        "name under a heading": like_a_name and name.lead >= NOTICEABLE,
        "grander": plainer_by <= -NOTICEABLE,
        "far grander": priced and plainer_by <= -_STRIKING,
        "other face": is_level and not same_look,
        "same look": same_look or plainer_by_chance,
        "in pairs": is_level and line.in_pairs and not has_look_of_names,
        "runs on": line.runs_on,
        "after a full line": line.after_full and not line.runs_on,
        "prose": 0 if has_look_of_names else line.prose,
        "apart": line.apart,
        "close": line.close,
        "in a card": line.in_card,
        "second price": priced and line.has_amount and not is_further_size(line, name),
        "in a series": line.in_series and not line.runs_on,
        "rival": line.rival,
        "second vintage": dated and line.dated and not line.prose,
    }


def _is_paragraph(line: Clues) -> bool:
    """Whether a line is long prose from its first word, and no name with a description after it."""
    return bool(line.prose) and not line.dated and len(line.parted.cells[0].spans[0].text.split()) > _PARAGRAPH
