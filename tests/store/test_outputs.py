"""The rule for what a command may replace."""

import errno
import os
import shutil
import tempfile
from types import SimpleNamespace

import pytest
from conftest import TINY_SETTINGS
from faults import needs_posix
from rich.progress import Progress

import winegraph
from winegraph.model import parts_of
from winegraph.store import Outputs, replacing
from winegraph.train.stages import Stages

CELLAR = "Wine,Price,Qty\nChablis,30,2\nBarolo,50,3\n"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "cellar.csv").write_text(CELLAR)
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_slip_loses_no_cellar_and_writes_nothing(run, home):
    message = run("menu", "cod", "--html", "card.html", "--csv", "cellar.csv", fails=True)
    assert "cellar.csv" in message and "--force" in message
    assert contents(home) == {home / "cellar.csv": CELLAR.encode()}
    run("menu", "cod", "--csv=~/cellar.csv", "--force")
    assert ",cod," in (home / "cellar.csv").read_text("utf-8")


def test_our_own_files_are_replaced_until_they_are_edited(run, home):
    for dish in ("cod", "steak"):
        run("menu", dish, "--csv", "wines.csv", "--html", "card.html")
    table = (home / "wines.csv").read_bytes()
    assert b"steak" in table
    (home / "mine.csv").write_bytes(table.replace(b"steak", b"rack 4"))
    assert "mine.csv" in run("menu", "cod", "--csv", "mine.csv", fails=True)


@needs_posix
@pytest.mark.parametrize(
    "arguments",
    [
        "menu cod --from=~/cellar.csv --csv cellar.csv",
        "menu cod --from cellar.csv --csv new/../cellar.csv",
        "menu cod --from cellar.csv --csv soft.png",
        "menu cod --any-wine --settings my.toml --html hard.png",
        "menu cod --settings my.toml --csv my.toml",
        "menu ~/menu.txt --csv menu.txt",
        "menu cod --model model --csv model/manifest.json",
        "pair --recipe cellar.csv --plot hard.png",
        "pair cod --rules cellar.csv --plot soft.png",
    ],
)
def test_an_input_is_never_replaced(run, home, tiny_folder, arguments):
    (home / "soft.png").symlink_to("cellar.csv")
    (home / "hard.png").hardlink_to("cellar.csv")
    (home / "my.toml").write_text('cellar = "cellar.csv"')
    (home / "menu.txt").write_text("cod\n")
    shutil.copytree(tiny_folder, home / "model")
    before = contents(home)
    assert "being read" in run(*arguments.split(), "--force", fails=True)
    assert contents(home) == before


def test_two_outputs_may_not_name_one_file(run, home):
    assert "same file" in run("menu", "cod", "--csv", "out", "--html", home / "out", "--force", fails=True)


def test_plots_and_exports_follow_the_rule(run, home, tiny_folder):
    for dish in ("cod", "steak"):
        run("pair", dish, "--top", 1, "--plot", "tastes.pdf")
    (home / "vectors.txt").write_text("mine")
    assert "vectors.txt" in run("export", "--model", tiny_folder, "--out", home, fails=True)
    assert not (home / "wine_profiles.csv").exists()


def test_a_reproduction_is_refused_before_it_starts(run, home, data):
    (home / "report.html").write_text("<p>Mine")
    assert "report.html" in run("reproduce", "--data", data, "--out", home, "--cache", "cache", fails=True)
    assert not (home / "cache").exists()


@needs_posix
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_stays_a_link_and_a_file_keeps_its_mode(home, link):
    Outputs().save({home / "file": b"old"})
    (home / "file").chmod(0o640)
    link(home / "file", home / "link")
    Outputs().save({home / "link": b"new"})
    assert (home / "link").samefile(home / "file") and (home / "file").read_bytes() == b"new"
    assert (home / "file").stat().st_mode & 0o777 == 0o640


def test_only_our_own_leftovers_are_cleared(home):
    theirs = [home / ".writing-drafts-a.csv", home / ".writing-0123456789abcdef-notes.txt"]
    for file in (ours := home / ".writing-0123456789abcdef-a.csv", *theirs):
        file.write_text("half")
    Outputs().save({home / "a.csv": b"whole"})
    assert not ours.exists() and all(file.exists() for file in theirs)


@pytest.mark.parametrize("name", ["wines.csv", "new/wines.csv"])
def test_a_folder_that_an_access_list_forbids_is_refused_at_once(home, monkeypatch, name):
    """As on Windows: `os.access` says yes, each write is denied, and `tempfile` takes that for a name in use."""
    denied = []

    def deny(path, *_, **__):
        denied.append(path)
        assert len(denied) < 10, "It keeps trying."
        raise PermissionError(errno.EACCES, "Access is denied", str(path))

    with monkeypatch.context() as windows:
        windows.setattr(os, "open", deny)
        windows.setattr(os, "mkdir", deny)
        windows.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt"}))
        with pytest.raises(winegraph.BadInput, match=r"wines\.csv cannot be saved: Access is denied"):
            Outputs().check(home / name)
        with pytest.raises(PermissionError) as refusal, replacing(home / "wines.csv"):
            pass
    assert refusal.value.filename == str(home / "wines.csv")


@needs_posix
def test_a_new_file_gets_the_access_of_any_other_in_its_folder(home):
    """Windows gives a file the access list of the folder that it is made in, and a move does not change that."""
    with replacing(home / "new.csv") as staged:
        assert staged.parent == home
    assert (home / "new.csv").stat().st_mode == (home / "cellar.csv").stat().st_mode


@needs_posix
def test_a_private_file_is_private_while_it_is_written(home):
    (home / "cellar.csv").chmod(0o600)
    with replacing(home / "cellar.csv") as staged:
        assert staged.stat().st_mode & 0o777 == 0o600


def test_a_file_that_another_program_holds_stays_whole_and_is_named(home, monkeypatch):
    """Windows will not replace a file that is open in a spreadsheet."""

    def in_use(source, target):
        raise PermissionError(errno.EACCES, "Access is denied", str(source), None, str(target))

    monkeypatch.setattr(os, "replace", in_use)
    with pytest.raises(PermissionError) as refusal:
        Outputs(force=True).save({home / "cellar.csv": b"new"})
    assert refusal.value.filename == str(home / "cellar.csv")
    assert contents(home) == {home / "cellar.csv": CELLAR.encode()}


def test_training_spares_a_strangers_files(run, home, data, tiny_folder):
    (home / "manifest.json").write_text('{"name": "site"}')
    (home / "locale.0123456789abcdef.json").write_text("{}")
    (home / "graph.0123456789abcdef.json").write_text("{}")
    before, command = contents(home), ("train", "--data", data, "--out", home, "--settings", TINY_SETTINGS)
    assert "manifest.json" in run(*command, fails=True)
    assert contents(home) == before
    run(*command, "--force")
    run(*command)
    del before[home / "manifest.json"]
    assert before.items() <= contents(home).items()
    assert parts_of(winegraph.load(home)).manifest == parts_of(winegraph.load(tiny_folder)).manifest


def test_the_cache_clears_only_its_own_results(home):
    (theirs := home / f"map.{'0' * 24}.pickle").write_bytes(b"somebody's results, in a folder that they share with us")
    for number in range(5):
        assert Stages(home, Progress(disable=True)).stage("Map", str, number).value == str(number)
    assert theirs.exists() and len(list(home.glob("map.*"))) == 4
