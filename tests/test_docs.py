"""The manual's examples, run in a folder where `data` is the invented data. A block with a file's name is that file."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import httpx
import pytest

from winegraph.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# These need the network, never end, or take minutes. Other tests run them, and here they need only parse.
ONLY_PARSED = ("app", "data", "serve", "reproduce")


def parse(arguments, command=app):
    while isinstance(command, click.Group):
        command, arguments = command.get_command(click.Context(command), arguments[0]), arguments[1:]
    return command.make_context("winegraph", arguments)


def commands(text):
    lines = re.findall(r"(?m)(?:^ *|^\$ |&& .venv/bin/)winegraph (.*)", text)
    return [shlex.split(line, comments=True) for line in lines]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, run, data, tmp_path, monkeypatch):
    text, names = page.read_text("utf-8"), {}
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copytree(data, tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    for language, file, code in re.findall(r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```", text):
        if file:
            Path(file).write_text(code, "utf-8")
        elif language == "python":
            exec(code, names)
        for arguments in commands(code) if language in ("sh", "console") else ():
            assert parse(arguments) if arguments[0] in ONLY_PARSED else run(*arguments)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_refreshing_a_page_rewrites_its_outputs_and_nothing_else(tmp_path):
    page, start = tmp_path / "page.md", "Before.\n\n```console\n$ winegraph pair oysters\n"
    page.write_text(f"{start}Stale\nlines\n...\n```\n\nAfter.\n", "utf-8")
    subprocess.run([sys.executable, ROOT / "docs/refresh.py", page], check=True)
    assert re.fullmatch(re.escape(start) + r"Oysters\n.*oyster.*\n\.\.\.\n```\n\nAfter\.\n", page.read_text("utf-8"))


def test_the_apis_examples_answer(server):
    addresses = re.findall(r"`GET (\S+)`", (ROOT / "docs/http.md").read_text("utf-8"))
    assert {httpx.get(server + address, trust_env=False).status_code for address in addresses} == {200}


@pytest.mark.parametrize("name", [*sorted(set(app.list_commands(click.Context(app))) - {"data"}), "data download"])
def test_each_commands_help_has_examples_that_parse(run, name):
    examples = commands(run(*name.split(), "--help"))
    assert examples and all(map(parse, examples))


def test_the_shell_completes_commands_and_options(run, monkeypatch):
    monkeypatch.setenv("_WINEGRAPH_COMPLETE", "bash_complete")
    for typed, completed in (("winegraph pa", "pair"), ("winegraph pair cod --meth", "--method")):
        monkeypatch.setenv("COMP_WORDS", typed)
        monkeypatch.setenv("COMP_CWORD", str(typed.count(" ")))
        assert run().strip() == f"plain,{completed}"
