"""What outdates a cached stage of training, and what does not."""

import os
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from conftest import TINY_SETTINGS
from rich.progress import Progress

from winegraph import memory
from winegraph.text import terms
from winegraph.train import dependencies, load_settings, stages
from winegraph.train.dependencies import Package
from winegraph.train.pipeline import Pipeline
from winegraph.train.stages import Stage, Stages

SOURCE = stages.PACKAGE.folder
TEXT = {"reviews", "wine_text", "food_text", "words"}


@pytest.fixture
def source(tmp_path):
    """A copy of the package, to edit."""
    return shutil.copytree(SOURCE, tmp_path / "winegraph", ignore=shutil.ignore_patterns("bundled", "__pycache__"))


def keys(data, settings):
    return {name: stage.key for name, stage in vars(Pipeline(data, settings)).items() if isinstance(stage, Stage)}


@pytest.fixture(scope="module")
def before(data, tiny_settings):
    return keys(data, tiny_settings)


@pytest.fixture
def changed(before, source, data, tiny_settings, monkeypatch):
    """The stages that a new run on the copy would not find in the original's cache."""

    def changed():
        monkeypatch.setattr(stages, "PACKAGE", Package(source))
        return {name for name, key in keys(data, tiny_settings).items() if key != before[name]}

    return changed


def append(path, text):
    with path.open("a", encoding="utf-8") as file:
        file.write(f"\n{text}\n")


@pytest.mark.parametrize(
    ("file", "addition", "outdated", "kept"),
    [
        ("taste.py", "SWEET = 5", {"catalogue", "pantry", "graph"}, TEXT),
        ("vectors.py", "def unit(vectors): return vectors", {"catalogue", "pantry", "graph"}, TEXT),
        ("train/pipeline.py", "def _of_critics(*_): return []", {"choices", "palate"}, TEXT | {"catalogue", "pantry"}),
        ("text/normalise.py", "STOP_WORDS = ()", {"wine_text", "food_text", "words"}, {"flavorgraph"}),
        ("train/descent.py", "_FLATTENING = 1", {"words", "graph"}, {"food_text", "reviewed"}),
        ("train/settings.py", "class SommelierSettings: pass", {"palate"}, TEXT),
        ("knowledge/principles.csv", "a,row", {"palate"}, TEXT),
        ("knowledge/new_table.csv", "a,row", {"pantry"}, TEXT),
    ],
)
def test_an_edit_outdates_the_stages_that_use_it(source, changed, file, addition, outdated, kept):
    append(source / file, addition)
    found = changed()
    assert found >= outdated
    assert not found & kept


def test_the_text_stages_outlive_any_edit_to_reading_and_ranking(source, changed):
    for folder in ("food", "wine", "pairing", "lists"):
        for path in (source / folder).rglob("*.py"):
            if path.name != "__init__.py":
                append(path, "print('edited')")
    found = changed()
    assert found >= {"reviewed", "pantry", "palate"}
    assert not found & TEXT


def test_comments_and_unused_code_outdate_nothing(source, changed):
    (source / "taste.py").write_text("# A comment.\n" + (source / "taste.py").read_text("utf-8"), "utf-8")
    append(source / "train/corpus.py", "def unused(): pass")
    assert changed() == set()


def test_a_library_counts_with_what_it_requires(changed, tmp_path, monkeypatch):
    installed = tmp_path / "site" / "llvmlite-99.dist-info"  # Only Numba imports it.
    installed.mkdir(parents=True)
    (installed / "METADATA").write_text("Name: llvmlite\nVersion: 99\n")
    monkeypatch.syspath_prepend(installed.parent)
    monkeypatch.setattr(dependencies, "_versions", dependencies._versions.__wrapped__)
    found = changed()
    assert "words" in found
    assert "food_text" not in found


@pytest.mark.parametrize(
    ("main", "edit"),
    [
        ("from .a import f as g\ndef work(): return g()", ("f as g", "h as g")),
        ("def work():\n    from toy.a import f\n    return f()", ("return 1", "return 3")),
        ("import toy.a\ndef work(): return toy.a.f()", ("return 1", "return 3")),
        ("from toy import a\ndef work(): return getattr(a, 'h')()", ("return 2", "return 3")),
        ("from toy import f\ndef work(x=f()): return x", ("return 1", "return 3")),
        ("T = {}\nfor n in 'xy': T[n] = 7\ndef work(): return T", ("7", "8")),
        ("A, B = 6, 7\ndef work(): return B", ("7", "8")),
        ("class A:\n    n = 7\nclass B(A): pass\ndef work(): return B().n", ("7", "8")),
    ],
)
def test_a_name_is_followed_however_it_is_reached(tmp_path, main, edit):
    files = {"__init__": "from toy.a import f", "a": "def f(): return 1\ndef h(): return 2", "main": main}
    (tmp_path / "toy").mkdir()

    def digest(old, new):
        for name, text in files.items():
            (tmp_path / "toy" / f"{name}.py").write_text(text.replace(old, new))
        return Package(tmp_path / "toy").dependencies(["toy.main.work"]).digest()

    assert digest("", "") == digest("", "") != digest(*edit)


class Tracing(Progress):
    """Notes the package's functions that each stage calls."""

    def __init__(self):
        super().__init__(disable=True)
        self.called = {}

    def add_task(self, description, **options):
        called = self.called[description] = set()
        sys.settrace(lambda frame, *_: called.add(frame.f_code))
        return super().add_task(description, **options)

    def update(self, task, **options):
        if "completed" in options:
            sys.settrace(None)


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_all_the_code_that_a_stage_runs_is_in_its_key(data, tmp_path, monkeypatch, preset):
    by_key, by_name, make = {}, {}, Stages.stage

    def noting(self, name, work, *needs):
        stage = make(self, name, work, *needs)
        own = stages.PACKAGE.dependencies([f"{work.__module__}.{work.__name__}"]).statements
        by_key[stage.key] = by_name[name] = own.union(*(by_key[need.key] for need in needs if isinstance(need, Stage)))
        return stage

    monkeypatch.setattr(Stages, "stage", noting)
    progress = Tracing()
    try:
        Pipeline(data, load_settings(preset, TINY_SETTINGS), tmp_path, progress).parts()
    finally:
        sys.settrace(None)
    for name, called in progress.called.items():
        lines = {
            (each.module.path, line)
            for each in by_name[name]
            for line in range(each.node.lineno, each.node.end_lineno + 1)
        }
        ours = [code for code in called if Path(code.co_filename).is_relative_to(SOURCE)]
        ours = [code for code in ours if code.co_filename not in (stages.__file__, memory.__file__)]
        assert ours
        for code in ours:
            assert lines & {(Path(code.co_filename), line) for _, _, line in code.co_lines()}, (name, code)


def test_a_result_is_not_kept_if_its_code_was_edited_meanwhile(source, tmp_path, monkeypatch):
    monkeypatch.setattr(stages, "PACKAGE", Package(source))
    runner = Stages(tmp_path / "cache", Progress(disable=True))
    os.utime(source / "taste.py", (1, 1))
    assert runner.stage("Unrelated", terms, "ripe plums").value == ["ripe", "plum"]
    os.utime(source / "text/normalise.py", (1, 1))
    assert runner.stage("Edited", terms, "ripe plums").value == ["ripe", "plum"]
    assert [path.name.split(".")[0] for path in runner.cache.glob("*.pickle")] == ["unrelated"]


@pytest.mark.parametrize(("work", "need"), [(lambda text: text, "a"), ("b".join, "a"), (str, np.zeros(3))])
def test_what_a_key_cannot_describe_is_refused(tmp_path, work, need):
    with pytest.raises(TypeError):
        Stages(tmp_path, Progress(disable=True)).stage("Stage", work, need)
