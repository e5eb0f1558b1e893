"""No entry is lost, whatever happens while one is written, or a spreadsheet does to the file."""

import csv
import io
import signal
import subprocess
import sys

import pytest

from winegraph import BadInput

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It needs signals and limits on a file's size.")

FORMAT_1 = """date,action,count,label,dish,rating,note,id,kind,size,location,price,undoes,listed,export,format
2026-12-01,drink,2,Barolo 2010,bœuf,4.5,"'=good, really",e1796083200000000-0a0a0a,red,750,,,,9,x0123456789,1
2026-12-02,add,6,Soave 2023,,,,e1796169600000000-0b0b0b,white,750,rack,£12,,,x0123456789,1
2026-12-03,drink,1,Soave 2023,,,,e1796256000000000-0c0c0c,white,750,rack,,,,x0123456789,1
2026-12-03,undo,1,Soave 2023,,,,e1796256000000001-0d0d0d,white,750,,,e1796256000000000-0c0c0c,,,1
"""
KILLED_AT_EACH_STEP = """
import os, signal, sys, winegraph
journal = winegraph.load().journal(sys.argv[1])
journal.drink("Barolo")
for step in range(1000):
    before = journal.events
    if not os.fork():
        left = iter(range(step))
        def kill(frame, event, called):
            is_storing = any(part in frame.f_code.co_filename for part in ("atomic", "pathlib", "filelock"))
            if event == "c_return" and getattr(called, "__name__", "") in CALLS and is_storing:
                if next(left, None) is None:
                    os.kill(os.getpid(), signal.SIGKILL)
        CALLS = {"open", "write", "close", "__exit__", "fsync", "replace", "chmod", "flock", "unlink"}
        sys.setprofile(kill)
        journal.add("Barolo 2010")
        os._exit(0)
    status = os.wait()[1]
    assert journal.events[: len(before)] == before and len(journal.events) - len(before) in (0, 1)
    if not status:
        break
print(step)
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "cellar.csv").write_text("Wine,Quantity\nBarolo 2010,9\n")
    return tmp_path / "cellar.csv"


def python(*arguments, **options):
    return subprocess.Popen([sys.executable, *map(str, arguments)], text=True, stdout=-1, stderr=-1, **options)


def test_a_kill_at_any_step_loses_no_entry_and_blocks_no_later_one(model, file):
    steps, errors = python("-c", KILLED_AT_EACH_STEP, file).communicate()
    assert steps and int(steps) > 5, errors
    assert model.journal(file).drink("Barolo").left >= 8
    assert not list(file.parent.glob(".writing*"))


def test_a_full_disk_records_nothing_and_says_so(model, file):
    import resource

    model.journal(file).drink("Barolo")
    before = file.with_name("cellar.journal.csv").read_bytes()

    def fill():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 20,) * 2)

    said, errors = python("-B", "-m", "winegraph", "drink", "Barolo", "--from", file, preexec_fn=fill).communicate()
    assert (said, "too large" in errors, "Traceback" in errors) == ("", True, False)
    assert file.with_name("cellar.journal.csv").read_bytes() == before


def test_commands_at_once_lose_no_entry_and_drink_no_bottle_twice(model, file):
    script = """
import contextlib, sys, winegraph
journal = winegraph.load().journal(sys.argv[1])
print(flush=True)
input()
for _ in range(5):
    with contextlib.suppress(winegraph.BadInput):
        print(journal.drink("Barolo").event.id)
"""
    running = [python("-c", script, file, stdin=-1) for _ in range(3)]
    for each in running:
        each.stdout.readline()
    for each in running:
        print(file=each.stdin, flush=True)
    told = sorted(id for each in running for id in each.communicate()[0].split())
    assert len(told) == 9 and told == [event.id for event in model.journal(file).events]


def resaved(delimiter, encoding, change=lambda rows: rows):
    rows, text = list(csv.reader(io.StringIO(FORMAT_1))), io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(change(rows))
    return text.getvalue().encode(encoding)


@pytest.mark.parametrize(
    "data",
    [
        FORMAT_1.encode(),
        resaved(";", "cp1252", lambda rows: [[cell.replace("4.5", "4,5") for cell in row] for row in rows]),
        resaved("\t", "utf-16", lambda rows: [rows[0], [], *rows[:0:-1]]),
        resaved(",", "utf-8-sig", lambda rows: [["My wines"], [cell.title() for cell in rows[0]], *rows[1:], rows[1]]),
    ],
    ids=["as written", "German", "sorted", "with a title and a row twice"],
)
def test_format_1_opens_as_a_spreadsheet_saves_it(model, file, data):
    file.with_name("cellar.journal.csv").write_bytes(data)
    model.journal(file).drink("Soave")
    barolo, soave = model.cellar(file).bottles
    assert (barolo.quantity, barolo.last_note) == (7, "2026-12-01, with bœuf, 4.5 of 5: =good, really")
    assert (soave.quantity, soave.price, soave.location) == (5, 12, "rack")


def test_a_column_that_its_owner_added_is_kept(model, file):
    kept = file.with_name("cellar.journal.csv")
    kept.write_bytes(resaved(";", "utf-8", lambda rows: [[*rows[0], "Guests"], [*rows[1], "Ann"], *rows[2:]]))
    model.journal(file).drink("Soave")
    assert next(csv.DictReader(io.StringIO(kept.read_text("utf-8-sig"))))["Guests"] == "Ann"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [("x0123456789,1", "x0123456789,2", "newer"), (",drink,2", ",drink,two?", "count"), ("action", "what", "not a")],
)
def test_a_journal_that_cannot_be_read_is_refused_and_left_alone(model, file, old, new, said):
    (kept := file.with_name("cellar.journal.csv")).write_text(text := FORMAT_1.replace(old, new), "utf-8")
    with pytest.raises(BadInput, match=said):
        model.journal(file).drink("Barolo")
    assert kept.read_text("utf-8") == text
