"""Spelling must not depend on whether RapidFuzz is compiled, which it is not in a browser."""

import subprocess
import sys

from anyascii import anyascii
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA_py

from winegraph.text import fold, nearest_names
from winegraph.text.spelling import Speller

TEXTS = st.text("abcAé ß\0", max_size=80)
WORDS = st.text("abcd", min_size=1, max_size=6)


@given(TEXTS.filter(lambda text: fold(text).strip()), st.lists(TEXTS, unique=True))
def test_the_nearest_names_are_rapidfuzzs_in_its_order(text, names):
    expected = process.extract(text, names, scorer=fuzz.ratio, processor=fold, limit=5)
    assert nearest_names(text, names) == [name for name, _, _ in expected]


@given(WORDS, st.lists(WORDS, min_size=1), st.integers(1, 3))
def test_the_slips_are_those_that_pure_python_finds(word, known, keystrokes):
    expected = [meant for meant in known if 0 < OSA_py.distance(word, meant) <= keystrokes]
    assert [slip.meant for slip in Speller(known).slips(word, keystrokes)] == expected


def test_a_phones_punctuation_is_folded_without_anyascii():
    text = "Ida’s ‘best’ “pie” – hot—or\u00a0cold"
    program = f"import sys; sys.modules['anyascii'] = None; from winegraph.text import fold; print(fold({text!a}))"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.strip() == fold(anyascii(text)), done.stderr
