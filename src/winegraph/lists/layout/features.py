"""What speaks for and against each tag of a line. The table `layout_weights` explains each feature and weighs it."""

from collections.abc import Sequence

from winegraph.lists.layout.clues import NOTICEABLE, Clues, is_further_size
from winegraph.quantity.scanner import SIZE
from winegraph.tagging import Features

_STRIKING = 2.5  # A greater difference in prominence than this says no more.
_VERY_SHORT, _SHORT, _LONG, _PARAGRAPH = 2, 4, 8, 20  # words
_LONGEST_FIELD = 16  # characters, in "Grapes: "
_MANY_LINES = 4
_INDENT = 0.5  # in heights of the type


def of_line(line: Clues, above: Clues | None, below: Clues | None) -> Features:
    """The features of a line and its neighbours, which are the same whatever tag is tried for it."""
    words_below = below if below and below.words else None
    if not line.words:
        return {
            "no words": True,
            "only sizes": line.names_sizes,
            "sizes over a price": line.names_sizes and bool(below and below.priced and not below.words),
            "sizes in words": line.names_sizes and not any(map(str.isdigit, line.text)) and bool(words_below),
            "figures apart": line.apart,
            "figures in a card": line.in_card,
        }
    length, stands_out = len(line.words.split()), line.lead >= NOTICEABLE
    lacks_price = not line.priced and line.prices_near == 1 and not line.in_pairs
    is_like_names = abs(line.lead) < NOTICEABLE and not line.uniform
    ends_block = below is None or below.apart
    return {
        "always": True,
        "stands out": min(max(line.lead, 0), _STRIKING),
        "stands back": min(max(-line.lead, 0), _STRIKING),
        "priced and stands out": line.priced and stands_out,
        "priced and stands back": line.priced and line.lead <= -NOTICEABLE,
        "like names": is_like_names,
        "common look": line.common_look,
        "look of headings": line.look_heads,
        "look of prices": 0 if line.priced else line.look_priced,
        "heading words": line.heads and not line.priced,
        "a section's name": line.names_section,
        "heading words and a price": line.heads and line.priced,
        "heading words that stand out": line.heads and stands_out,
        "place": line.may_head and not line.heads,
        "place that stands out": line.may_head and not line.heads and (stands_out or lacks_price),
        "sizes": len(line.parted.figures) > 1 and line.names_sizes,
        "very short": length <= _VERY_SHORT,
        "short": length <= _SHORT,
        "long": length > _LONG,
        "short among prose": line.among_prose and length <= _VERY_SHORT,
        "prose": line.prose,
        "prose like names": line.prose * is_like_names,
        "paragraph": _is_paragraph(line),
        "in a paragraph": line.in_paragraph and not line.priced,
        "small letter": line.words[0].islower() and not line.all_small,
        "full stop": line.text.endswith("."),
        "field": ": " in line.words[:_LONGEST_FIELD],
        "colon": line.text.endswith(":"),
        "dated": line.dated and not line.prose,
        "priced": line.priced,
        "lacks a price": lacks_price,
        "no prices near": not line.prices_near,
        "starts as entries do": line.numbering > 0,
        "starts as no entry does": line.numbering < 0,
        "apart": line.apart,
        "close": line.close,
        "in a card": line.in_card,
        "runs on": line.runs_on,
        "after a full line": line.after_full and not line.runs_on,
        "in a series": line.in_series and not line.runs_on,
        "over a dated line": bool(words_below and words_below.dated) and not (line.dated or line.priced),
        "in a dated series": line.in_dated_series,
        "in a like block": line.in_like_block,
        "rival": line.rival,
        "capitals among small letters": line.look[1] and bool(words_below and not words_below.look[1]),
        "first": above is None,
        "under heading words": bool(above and above.heads and not above.priced),
        "over heading words": bool(below and below.heads and not below.priced),
        "over figures": bool(below and below.priced and not below.words),
        "over a plainer line": bool(words_below and words_below.prominence <= line.prominence - NOTICEABLE),
        "over a grander line": bool(words_below and words_below.prominence >= line.prominence + NOTICEABLE),
        "over a priced line": bool(words_below and words_below.priced) and not line.priced,
        "priced over a priced line": bool(words_below and words_below.priced) and line.priced,
        "alone": line.apart and ends_block,
    }


def beside_name(line: Clues, above: Clues, name: Clues, priced: bool, dated: bool) -> Features:
    """The features of a line as more of the entry that `name` starts, which so far is `priced` and `dated` or not."""
    priced_again = priced and line.has_amount and not (above.priced or line.repeats_price)
    if not line.words:
        return {
            "more figures": priced,
            "the same price": line.repeats_price,
            "sizes after the price": priced and line.names_sizes,
            "more figures apart": priced and line.apart,
            "price after words": priced_again,
        }
    plainer_by = name.prominence - line.prominence
    is_level = abs(plainer_by) < NOTICEABLE
    same_look = line.look == name.look
    has_look_of_names = same_look and not line.uniform
    is_priced_name = priced and line.has_amount and not line.parted.of_kind(SIZE) and not line.prose
    return {
        "plainer": plainer_by >= NOTICEABLE and (line.in_pairs or not line.uniform),
        "name under a heading": line.lead > -NOTICEABLE and not line.prose and name.lead >= NOTICEABLE,
        "grander": plainer_by <= -NOTICEABLE,
        "far grander": plainer_by <= -_STRIKING,
        "other face": is_level and not same_look,
        "same look": same_look,
        "same look among others": has_look_of_names,
        "same look and wrapped": same_look and (line.after_full or line.runs_on),
        "in pairs": is_level and line.in_pairs and not has_look_of_names,
        "indented": _indent(line, name) > _INDENT,
        "outdented": _indent(line, name) < -_INDENT,
        "first price": line.priced and not priced,
        "first price in pairs": line.priced and not priced and line.in_pairs,
        "after the price": priced and not line.priced,
        "second priced name": is_priced_name and line.dated == name.dated,
        "second price": priced and line.has_amount and not is_further_size(line, name),
        "price after words": priced_again,
        "under figures": not above.words and is_level,
        "close and alike": same_look and line.close,
        "second vintage": dated and line.dated and not line.prose,
        "unpriced list": not line.prices_near and not line.prose and is_level,
    }


def of_entry(lines: Sequence[Clues], name: Clues) -> Features:
    price_line = next((at for at, line in enumerate(lines) if line.priced), None)
    return {
        "no price": name.prices_near if price_line is None else 0,
        "one line in pairs": len(lines) == 1 and name.in_pairs,
        "many lines": max(len(lines) - _MANY_LINES, 0),
        "usual length": price_line is not None and len(lines) == name.usual_lines,
        "price on its usual line": price_line == name.usual_price_line,
        "price on a later line": bool(price_line) and name.usual_price_line == 0,
    }


def _indent(line: Clues, name: Clues) -> float:
    one, other = line.parted.line, name.parted.line
    if one.block != other.block or one.bottom == one.top or line.is_centred:
        return 0
    return (one.cells[0].left - other.cells[0].left) / (one.bottom - one.top)


def _is_paragraph(line: Clues) -> bool:
    """Whether a line is long prose from its first word, and no name with a description after it."""
    return bool(line.prose) and not line.dated and len(line.parted.cells[0].spans[0].text.split()) > _PARAGRAPH
