"""Only the command line names its options."""

import ast
import re
from pathlib import Path

import pytest

import winegraph
from winegraph.cli.terminal import OPTION_HINTS

SOURCE = Path(winegraph.__file__).parent
WITH_OPTIONS = ("cli/", "app/runtime.py", "train/layouts/__main__.py")
"""The command line, the module that runs npm and pip, and a developer's script."""
OPTION = re.compile(r"(?<![\w-])--[a-z]{2,}")


def texts_of(path):
    """Every string of a module but its docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    return [each for each in constants if isinstance(each, str)]


@pytest.fixture(scope="module")
def shared_texts():
    modules = [
        path for path in SOURCE.rglob("*.py") if not path.relative_to(SOURCE).as_posix().startswith(WITH_OPTIONS)
    ]
    tables = [path for folder in ("card/*.html", "knowledge/**/*.csv") for path in SOURCE.glob(folder)]
    lines = [line for path in tables for line in path.read_text("utf-8").splitlines()]
    return [text for path in modules for text in texts_of(path)] + lines


def test_no_message_outside_the_command_line_names_an_option(shared_texts):
    assert [text for text in shared_texts if OPTION.search(text)] == []


@pytest.mark.parametrize("advice", OPTION_HINTS)
def test_each_hint_follows_advice_that_is_still_given(shared_texts, advice):
    assert any(advice in text for text in shared_texts)


def test_a_terminal_adds_the_option_to_a_note_and_to_a_refusal(run, tmp_path):
    (bare := tmp_path / "bare.csv").write_text(
        "Barolo 2016;x1q;£40\nChablis 2021;z7k;£20\nRioja Reserva 2018;p3w;£25\n", "utf-8"
    )
    assert "Say what each column holds (--columns)." in " ".join(run("cellar", bare).split())
    assert "--columns" not in run("cellar", bare, "--json")
    (mixed := tmp_path / "mixed.csv").write_text("Wine,Price\nBarolo,£60\nChablis,€30\n", "utf-8")
    assert "Choose one currency (--currency)" in run("card", "lamb", "--from", mixed, fails=True)
