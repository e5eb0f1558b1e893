import json
import subprocess
import sys

import pytest

from winegraph import Wine, load
from winegraph.store import Folder
from winegraph.taste import TASTES


def test_pair_reads_as_prose(run, model):
    printed = run("pair", "burrito + guacamole", "--top", 2)
    for pairing in model.pair("burrito + guacamole", top=2):
        assert pairing.wine.name in printed
        assert pairing.reasons[0] in " ".join(printed.split())


def test_pair_gives_the_json_of_the_contract(run):
    pairings = json.loads(run("pair", "oysters", "--json", "--top", 3))["pairings"]
    assert len(pairings) == 3
    for pairing in pairings:
        assert pairing["wine"]["colour"] == "white" and tuple(pairing["wine"]["taste"]) == TASTES
        assert pairing["reasons"] and pairing["bottle"] is None and isinstance(pairing["score"], float)


def test_ignored_words_and_corrections_are_shown(run):
    printed = run("pair", "grilled salmom with xyzzy")
    assert "Ignored: xyzzy." in printed and "'salmom' as 'salmon'" in printed


def test_explain_says_which_rule_turned_a_wine_down(run):
    assert "sweetness rule" in run("pair", "chocolate cake", "--method", "rules", "--explain", "Chablis")


def test_profile_tells_a_food_from_a_wine(run):
    assert json.loads(run("profile", "Port", "--json"))["fortified"]
    assert json.loads(run("profile", "red cabbage", "--json"))["ingredients"] == ["red cabbage"]
    assert "bitter" in run("profile", "2016 Vietti Barolo")


def test_plot_saves_the_radar_charts(run, tmp_path):
    run("pair", "$teak \\frac $ and chips", "--plot", tmp_path / "figure.png")
    assert (tmp_path / "figure.png").read_bytes().startswith(b"\x89PNG")


def test_peoples_text_stays_text_in_the_terminal(run):
    printed = run("pair", "steak [bold]\x1b[2J[/x]")
    assert "[bold]" in printed and "\x1b" not in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["pair", "laptop charger"], "Nearest known names"),
        (["pair", "oysters", "--method", "magic"], "no method called"),
        (["pair", "oysters", "--method", "rules", "--rules", "missing.csv"], "missing.csv"),
        (["pair", "oysters", "--model", "nowhere"], "no model in nowhere"),
        (["pair", "oysters", "--plot", "figure.doc"], "must end in"),
        (["pair", "cod", "--columns", "name=1"], "--columns has no effect"),
        (["pair", "cod", "--from", "a.csv", "--any-wine"], "--any-wine has no effect"),
        (["pair", "cod", "--explain", "Chablis", "--max-price", "9"], "--max-price has no effect"),
        (["pair", "cod", "--force"], "--force has no effect"),
        (["menu", "cod", "--menu-columns", "name=1"], "--menu-columns has no effect"),
        (["menu", "cod", "--guests", "2", "--top", "3"], "--top has no effect"),
        (["profile", "xyzzy"], "no food or wine"),
        (["train", "--data", "nowhere", "--out", "model"], "not a folder"),
        (["data", "download", "--only", "nothing"], "no input named"),
    ],
)
def test_bad_input_gets_one_message(run, tmp_path, arguments, cause):
    message = run(*arguments, fails=True, cwd=tmp_path)
    assert cause in message and len(message.strip().splitlines()) == 1


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_narrow_terminal_gets_rules_and_bars_that_it_can_show(run, monkeypatch, tmp_path, encoding):
    (tmp_path / "cellar.csv").write_text("Wine,Price\nKőbor Tokaji Aszú,£30\n", encoding="utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    printed = run("cellar", tmp_path / "cellar.csv", errors="replace") + run("profile", "Barolo", errors="replace")
    assert "?" not in printed and "-----" in printed and "#####" in printed and "Kobor" in printed


def test_limits_are_typed_as_people_type_them(run, tmp_path):
    (cellar := tmp_path / "cellar.csv").write_text("Wine,Price\nChablis,£30\nMuscadet,£12\n", "utf-8")

    def labels(*options):
        answer = json.loads(run("pair", "oysters", "--from", cellar, "--json", *options))
        return {pairing["bottle"]["label"] for pairing in answer["pairings"]}

    assert labels("--max-price", "£20") == {"Muscadet"}
    assert labels("--currency", "GBP") == {"Chablis", "Muscadet"}
    assert "cannot be compared" in run("pair", "oysters", "--from", cellar, "--currency", "EUR", fails=True)
    assert "In all: £12" in run("menu", "oysters", "--from", cellar, "--guests", 1, "--budget", "£20")


def without(modules, *arguments):
    """Run a command as if these modules were not installed."""
    program = f"import sys; sys.modules.update(dict.fromkeys({modules})); from winegraph.cli import main; main()"
    return subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True)


def test_one_dish_is_paired_without_the_code_for_other_questions():
    labels = ["wine.atlas", "wine.label", "wine.reader", "lists.cellar"]
    methods = ["graph", "pairing.rules", "pairing.scorers.graph", "pairing.scorers.rules"]
    others = ["food.languages", "service", "train", "cli.service", "cli.research", "cli.servers"]
    modules = [f"winegraph.{name}" for name in (*labels, *methods, *others)]
    done = without([*modules, "anyascii", "rapidfuzz", "rich", "ftfy", "snowballstemmer"], "pair", "roast chicken")
    assert done.returncode == 0, done.stderr


def test_one_dish_is_paired_from_few_parts_and_makes_few_wines(monkeypatch):
    parts, made = [], []
    read, make = Folder.part, Wine.__init__
    monkeypatch.setattr(Folder, "part", lambda folder, name, kind: parts.append(name) or read(folder, name, kind))
    monkeypatch.setattr(Wine, "__init__", lambda wine, **fields: made.append(fields["id"]) or make(wine, **fields))
    pairings = load().pair("roast chicken")
    assert sorted(parts) == ["catalogue", "choices", "pantry", "sommelier", "wording"]
    assert {each.wine.id for each in pairings} <= set(made) and len(made) < 100


def test_pairing_needs_no_extra_and_no_network():
    done = without(["scipy", "polars", "gensim", "sklearn", "matplotlib", "pydantic", "ssl"], "pair", "oysters")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("module", "arguments", "extra"),
    [
        ("polars", ["train", "--data", "a", "--out", "b"], "train"),
        ("matplotlib", ["pair", "cod", "--plot", "a.png"], "plot"),
        ("fastapi", ["serve"], "web"),
        ("mcp", ["mcp"], "mcp"),
        ("highspy", ["menu", "cod", "--guests", "2"], "dinner"),
    ],
)
def test_a_missing_extra_is_named(module, arguments, extra):
    assert f'pip install "winegraph[{extra}]"' in without([module], *arguments).stderr
