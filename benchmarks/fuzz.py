"""Gives the readers mutated input, and reports whatever they raise but a WineGraphError, or take too long over.

python benchmarks/fuzz.py [FOLDER ...] [--seconds 60] [--seed 0] [--only KIND ...] [--out FOLDER]

It starts from the examples, the texts below, and the text and .xlsx files in the folders. PDFs and photos are left
alone, as their bytes go to other people's parsers. The same seed, kinds and folders give the same inputs in the same
order. The shortest input for each fault is saved. It needs the dev extra, and Linux or macOS.
"""

import argparse
import copy
import csv
import datetime
import html
import io
import json
import random
import re
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from contextlib import closing, suppress
from functools import cache, partial
from pathlib import Path

import openpyxl
import yaml
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

import winegraph
from winegraph import WineGraphError, knowledge
from winegraph.documents import Source
from winegraph.host import Caps, Stopped
from winegraph.host.processes import Worker

EXAMPLES = Path(__file__).parents[1] / "examples"
HANG_SECONDS = 8
CAPS = Caps(memory=2_000_000_000, seconds=3 * HANG_SECONDS)  # for what an alarm cannot interrupt
LARGEST_SEED = 100_000  # bytes
MOST_ROWS = 14  # Of a long seed only a part is used, since small inputs are quick and find as much.
DEEPEST_SEED = 12  # levels of JSON
MOST_MUTATIONS = 6
RUNS = [30, 150, 600, 3000]

EXTREME = ["9" * 25, "9" * 400, "9" * 5000, "0." + "0" * 400 + "1", "[" * 2000, "~nobody0/", "²", "0"]
ODD = [
    *["", " ", "\n", "\n\n", "\r", "\t", "\0", "\x0c", "\x1c", "\x85", "\xa0", "\u2028", "\u200b", "\ufeff", "\u0301"],
    *"""0 00 0.0 0,0 -1 1 2 6 12 .5 1. 1,5 1.250 1,2,3 1.2.3 1/0 0/0 1/2 9/36 1-2 2-0 1e99 1e999 nan inf 0% 100% 13.5%
    1800 2016 2199 9999 '98 NV 2020-2010 2020-13-45 31/02/2020 ½ ⅟ ² ① ٣ ３ 〇 Ⅷ ß İ ı ſ ǆ ﬁ ㎖ ™ … № 🍷 寿司 борщ é
    0ml 0cl 0l 0g 1ml 75cl 175ml 1.5l 0x0 0x75cl 6x75cl x0 x2 £ $ € £0 £9 $1,200 12€50 12,- EUR kr 0-pack
    - – — / | \\ , ; : . ... * ** # ## _ + & @ % ~ ? ! = ( ) () [ ] { } {} < > " ' ` --- <!-- &#0; &#xD800; \\ud800
    null true #N/A no not without with and or of per each case glass bottle magnum half Total Wine Price Qty""".split(),
    *["case of 0", "0 cases", "sold out", "1 1/0"],
    *EXTREME,
]
FIGURES = """# # # # £# $# #€ #ml #cl #l #oz (#ml) 750ml 175ml 75cl #% x# #x# (#) #/# #-# @# +# / | - ( ) , 2016 NV
glass bottle bottles magnum half carafe case cases dozen box of per left was points POA""".split()
AMOUNTS = "# # # #/# #-# #g #x# (#) ½ g kg ml cup tbsp oz can pinch large a half dozen of to or and x ( ) , %".split()
TERMS = "food.fat wine.acid food.strongest wine.x # # # < <= > == != + - * / and or not ( ) , min( max( abs(".split()
USUAL_NUMBERS = "0 1 2 3 6 9 12 12 36 36 75 120 750 2016 0.5 1,5 9.50 1.250".split()
TAGS = """<table> </table> <tr> </tr> <td> </td> <th> <h1> <h2> </h2> <h3> <li> <ul> </ul> <dl> <dt> <dd> <p> </p> <br>
<div> </div> <span> <b> <s> <del> <sup> <pre> <hr> <caption> <thead> <select> <option> <details> <img> <a>""".split()
ATTRIBUTES = "colspan rowspan class style hidden itemprop itemtype content alt start lang".split()
WRAPPERS = ["({})", "{}:", "# {}", "### {}", "- {}", "1. {}", "**{}**", "~~{}~~", "| {} |", '"{}"', "    {}", "> {}"]
ODD_VALUES = [None, True, 0, -1, 2.5, 1e308, 10**400, float("nan"), float("inf"), "", [], {}, [[]], [{}], [None]]
ODD_CELLS = [0, -1, 0.135, 1e308, 1e-300, True, "=1/0", datetime.date(1900, 1, 1), datetime.timedelta(days=400)]
CELL_FORMATS = ["0%", "[$€-407]0.00", '"£"0', "[$-409]", "[$", '0 "kr"', "yyyy-mm-dd", "[h]:mm", "@"]
ENCODINGS = ["utf-8"] * 20 + ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "windows-1252"]
PIECE = re.compile(r"<[^<>]*>|\d+(?:[.,]\d+)*|[^\W\d]+|\s+|.")

TEXTS = {
    "list.txt": "WHITE  125ml  175ml  Bottle\n12. Chablis, Fèvre 2020 ..... 7  9  £36\nCrisp and dry, 12.5%\n\n"
    "RED\nBurgundy\n2 magnums of Morgon 2019 (2 left) 48 (magnum 110)\nBarolo x2 - £120 per case of 6\n",
    "list.md": "# Wines\n\n## Red\n\n- **Barolo** 2016 – £90\n- [x] Rioja 9/36\n\n| Wine | Price |\n|---|---|\n"
    "| Chablis | 40 |\n| Soave | 28 |\n",
    "menu.txt": "STARTERS\nOysters, shallot vinegar 14\nSoupe à l'oignon (v) 9\n\nMAINS\nRoast lamb £28\nwith mint\n",
    "list.html": "<html><h2>Red</h2><ul><li><b>Barolo</b> <span>£90</span></li><li><b>Rioja</b> <span>£30</span></li>"
    "</ul><table><tr><th>Wine</th><th>Glass</th><th>Bottle</th></tr><tr><td>Soave</td><td>7</td><td>28</td></tr>"
    "<tr><td>Chablis</td><td>9</td><td>40</td></tr></table></html>",
    "recipe.html": '<html><script type="application/ld+json">{"@type": "Recipe", "name": "Stew", "recipeYield": 4, '
    '"recipeIngredient": ["1 kg beef", "2 onions"], "recipeInstructions": [{"text": "Braise."}]}</script></html>',
    "list.json": '{"Red": [{"name": "Barolo", "vintage": 2016, "prices": [{"size": "75cl", "price": 90}]}, '
    '{"name": {"en": "Rioja"}, "quantity": 3, "price": {"glass": 8, "bottle": 30}}]}',
    "list.yaml": "base: &b {size: 75cl}\nwines:\n- name: Barolo\n  price: 90\n  <<: *b\n- name: Soave\n  price: 28\n",
    "list.xml": '<?xml version="1.0"?><wines><wine id="1"><name lang="en">Barolo</name><price currency="EUR">90</price>'
    "</wine><wine><name>Soave</name><price>28</price></wine></wines>",
    "stew.cook": "---\ntitle: Stew\nservings: 4\n---\n>> serves: 2\nBrown @beef{1%kg} and @red onions{1/2}(sliced) in "
    "a #pot{} for ~{10%minutes}. -- slowly\nAdd @salt and @red wine{250%ml}.\n",
    "settings.toml": 'cellar = "cellar.csv"\npin = ["Morgon"]\nban = ["Zinfandel", "oaky"]\n[read_as]\n'
    '"Clos Bérane" = "Bandol rosé"\n[tastes]\n"Morgon" = { sweet = 0.2 }\n',
    "own.rules": "name,kind,when,reason\na,eliminate,food.fat > 0.5 and not (wine.acid >= food.acid - 0.1),Flat\n"
    "b,congruent,wine.strongest > 0.7 or 0.2 < food.sweet <= 1,Alike\n",
}
TEXT_SUFFIXES = {".csv", ".tsv", ".yml", *(Path(name).suffix for name in TEXTS)}
DISHES = ["extra spicy pad thai without peanuts", "250 g steak, no red", "moules à la crème + frites", "2 eggs or ham"]
LABELS = [
    "2016 Vietti Barolo 14.5% 75cl",
    "Champagne Brut Rosé NV",
    "60% Merlot, 40% Syrah, RS 4 g/l",
    "Tawny 20 years",
]


class Mutator:
    """Makes inputs. Each of `KINDS` is a method that gives a file's name and its bytes."""

    def __init__(self, seed, folders):
        self.chance = random.Random(seed)
        self.pick = self.chance.choice
        self.seeds = defaultdict(list)
        for name, text in [*TEXTS.items(), *texts_in([EXAMPLES, *folders])]:
            self.seeds[Path(name).suffix].append(text)
        self.vocabularies = [words_in(path) for path in sorted(Path(knowledge.__file__).parent.rglob("*.csv"))]
        self.headings = words_in(Path(knowledge.__file__).with_name("headings.csv"))
        self.keys = words_in(Path(knowledge.__file__).with_name("record_keys.csv")) + self.headings

    def seed(self, *suffixes):
        return self.pick([text for suffix in suffixes for text in self.seeds[suffix]])

    def times(self):
        return range(self.chance.randint(1, MOST_MUTATIONS))

    def word(self):
        """Something odd, or something that the readers give a meaning to."""
        return self.pick(self.pick([ODD, ODD, self.pick(self.vocabularies)]))

    def phrase(self):
        return self.pick(["", " ", " "]).join(self.word() for _ in range(self.pick([1, 1, 2, 3, 5])))

    def soup(self, pieces):
        """Some of the pieces in a row, with a number for each "#". Few numbers are used, so that some are equal."""
        numbers = [self.pick(USUAL_NUMBERS), self.pick(USUAL_NUMBERS), self.pick(self.pick([USUAL_NUMBERS, ODD]))]
        text = "".join(self.pick(pieces) + self.pick([" ", " ", " ", "", "   "]) for _ in self.times())
        return re.sub("#", lambda _: self.pick(numbers), text)

    def part(self, items):
        """The first few, which may be a header, and a run of the others."""
        start = self.chance.randint(2, max(2, len(items) - MOST_ROWS))
        return items[:2] + items[start : start + MOST_ROWS]

    def reorder(self, items, new):
        """Make one change to a list in place. `new` makes an item."""
        at, other = (self.chance.randrange(len(items) or 1) for _ in range(2))
        match self.pick(["insert", "insert", "replace", "replace", "drop", "repeat", "move", "cut"]):
            case "insert":
                items.insert(at, new())
            case "replace":
                items[at : at + 1] = [new()]
            case "drop":
                del items[at : at + 1]
            case "repeat":
                items[at:at] = copy.deepcopy(items[at : at + self.pick([1, 2, 3])]) * self.pick([1, 1, 2, 5, 40])
            case "move":
                items[other:other] = [items.pop(at)] if items else []
            case "cut":
                del items[min(at, other) : max(at, other)]

    def line(self, text):
        if not self.chance.randrange(6):
            return self.pick([text.upper(), self.pick(WRAPPERS).format(text), f"{text} {self.phrase()}"])
        pieces = PIECE.findall(text)
        figures = [at for at, piece in enumerate(pieces) if piece[0].isdigit()]
        if figures and not self.chance.randrange(3):
            pieces[self.pick(figures)] = self.pick(self.pick([ODD, ODD, EXTREME]))
        elif not self.chance.randrange(12):  # A long run finds deep recursion and patterns that backtrack.
            at = self.chance.randrange(len(pieces) + 1)
            run = self.pick(["".join(pieces[at : at + self.pick([1, 2, 3])]), self.pick(ODD), *"([-"])
            pieces.insert(at, run[:20] * self.pick(RUNS))
        else:
            self.reorder(pieces, lambda: self.pick(["{}", " {} "]).format(self.phrase()))
        return "".join(pieces)

    def lines(self, text):
        lines = self.part(text.split("\n"))
        for _ in self.times():
            if lines and self.chance.randrange(3):
                at = self.chance.randrange(len(lines))
                lines[at] = self.line(lines[at])
            else:
                self.reorder(lines, lambda: self.pick([self.phrase(), *self.seed(".txt", ".md").split("\n")[:5]]))
        return "\n".join(lines)

    def rows(self):
        text = self.seed(".csv", ".tsv")
        separator = max(",;\t", key=text[:500].count)
        rows = self.part(list(csv.reader(io.StringIO(text, newline=""), delimiter=separator)))
        for _ in self.times():
            row = self.pick(rows or [[]])
            at = self.chance.randrange(len(row) or 1)
            match self.pick(["cell", "cell", "cell", "row", "rows", "column", "heading", "new column"]):
                case "cell":
                    row[at : at + 1] = [self.line("".join(row[at : at + 1]))]
                case "row":
                    self.reorder(row, self.phrase)
                case "rows":
                    self.reorder(rows, lambda: [self.phrase()])
                case "column":
                    cells = [self.phrase(), self.phrase()]
                    for each in rows[1:]:
                        each[at : at + 1] = [self.pick(cells)]
                case "heading" if rows:
                    rows[0][at : at + 1] = [self.pick([self.pick(self.headings), self.phrase()])]
                case "new column":
                    for number, each in enumerate(rows):
                        each.insert(at, self.pick(ODD if number else self.headings))
        return rows

    def tree(self, value):
        """Parsed JSON with one change, at any depth."""
        if isinstance(value, dict | list) and value and self.chance.randrange(5):
            value = value.copy()
            at = self.pick(list(value) if isinstance(value, dict) else range(len(value)))
            value[at] = self.tree(value[at])
            return value
        if isinstance(value, str) and self.chance.randrange(2):
            return self.line(value)
        changes = [self.pick(ODD_VALUES), self.phrase(), [value, value], {self.pick(self.keys): value}]
        if isinstance(value, dict):
            members = list(value.items())
            self.reorder(members, lambda: (self.pick([self.pick(self.keys), self.word()]), self.pick(changes)))
            changes += [dict(members)] * 4
        return self.pick(changes)

    def records(self, text=None):
        try:
            value = pruned(json.loads(text or self.seed(".json"), strict=False), DEEPEST_SEED)
        except (ValueError, RecursionError):
            value = []
        if not text and not self.chance.randrange(3):
            header, *rows = self.rows() or [[]]
            value = [dict(zip(header, row, strict=False)) for row in rows]
        for _ in self.times():
            value = self.tree(value)
        return value

    def tags(self, text):
        pieces = re.split(r"(<[^<>]*>)", text)[: 40 * MOST_ROWS]
        for _ in self.times():
            at = self.chance.randrange(len(pieces) or 1)
            if not pieces or self.chance.randrange(2):
                self.reorder(pieces, lambda: self.pick(TAGS))
            elif pieces[at].startswith("<"):
                pieces[at] = f'{pieces[at][:-1]} {self.pick(ATTRIBUTES)}="{self.pick(ODD)}">'
            else:
                pieces[at] = self.line(pieces[at])
        return "".join(pieces)

    def encoded(self, text):
        """Now and then the file's syntax is broken too."""
        text = text if self.chance.randrange(10) else self.line(text)
        return text.encode(self.pick(ENCODINGS), errors="replace")

    def csv(self):
        text = io.StringIO()
        csv.writer(text, delimiter=self.pick(",,;\t|")).writerows(self.rows())
        return "list.csv", self.encoded(text.getvalue())

    def text(self):
        return "list.txt", self.encoded(self.lines(self.seed(".txt")))

    def priced_lines(self):
        starts = ["Barolo", "Barolo", "Chablis 2020", "Soave,", "RED", "", ""]
        lines = (self.pick(["", "", "", self.soup(FIGURES)]) + self.pick(starts) for _ in range(MOST_ROWS))
        return "list.txt", self.encoded("\n".join(f"{line} {self.soup(FIGURES)}" for line in lines))

    def priced_table(self):
        usual = "Price Glass Bottle Qty Size Cost Vintage Drunk Total Case 175ml Alcohol".split()
        header = [self.pick(self.pick([usual, usual, self.headings])) for _ in self.times()]
        rows = [["Barolo", *(self.soup(self.pick([["#"], FIGURES])) for _ in header)] for _ in range(MOST_ROWS)]
        csv.writer(text := io.StringIO()).writerows([["Wine", *header], *rows])
        return "list.csv", self.encoded(text.getvalue())

    def markdown(self):
        return "list.md", self.encoded(self.lines(self.seed(".md")))

    def html(self):
        text = self.seed(".html")
        if (found := re.search(r"ld\+json[^>]*>(.*?)</script>", text, re.DOTALL)) and self.chance.randrange(4):
            return "page.html", self.encoded(text.replace(found[1], json.dumps(self.records(found[1]))))
        if not self.chance.randrange(4):
            rows = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in self.rows())
            text = f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"
        return "page.html", self.encoded(self.tags(text))

    def json(self):
        return "data.json", self.encoded(json.dumps(self.records(), ensure_ascii=self.pick([True, False])))

    def yaml(self):
        text = self.lines(self.seed(".yaml", ".yml")) if self.chance.randrange(2) else yaml.dump(self.records())
        return "data.yaml", self.encoded(text)

    def xml(self):
        text = self.tags(self.seed(".xml")) if self.chance.randrange(2) else as_xml("list", [self.records()])
        return "data.xml", self.encoded(text)

    def spreadsheet(self):
        book, data = openpyxl.Workbook(), io.BytesIO()
        for _ in range(self.pick([1, 1, 2])):
            sheet = book.create_sheet(re.sub(r"\W", "", self.word())[:20])
            sheet.sheet_state = self.pick(["visible"] * 5 + ["hidden"])
            for row in self.rows():
                sheet.append([ILLEGAL_CHARACTERS_RE.sub("", cell) for cell in row])
            for _ in self.times():
                cell = sheet.cell(self.chance.randint(1, sheet.max_row), self.chance.randint(1, sheet.max_column))
                cell.value, cell.number_format = self.pick(ODD_CELLS), self.pick(CELL_FORMATS)
            sheet.merge_cells(self.pick(["A1:C1", "A2:A5", "B2:C30", "Z1:Z2"]))
        book.save(data)
        return "list.xlsx", data.getvalue()

    def recipe(self):
        texts = [text for text in self.seeds[".txt"] if "ingredients" in text.lower()]
        return "recipe.txt", self.encoded(self.lines(self.pick(texts or self.seeds[".txt"])))

    def amounts(self):
        foods = ["beef", "eggs", "butter", self.word()]
        forms = self.pick([["{0} {1}", "{1} {0}", "{1} ({0})"], ["Add @{1}{{{0}}}.", "Add @{1}{{{0}%g}}."]])
        lines = [self.pick(forms).format(self.soup(AMOUNTS), self.pick(foods)) for _ in self.times()]
        return "recipe.txt", self.encoded("\n".join(["Stew", f"Serves {self.soup(AMOUNTS)}", "Ingredients", *lines]))

    def cooklang(self):
        return "recipe.cook", self.encoded(self.lines(self.seed(".cook")))

    def settings(self):
        text = self.seed(".toml")
        value = self.pick(list(re.finditer(r'"[^"]*"|[\d.]+|\[.*\]|$', text)))
        new = self.pick([self.phrase(), self.pick(EXTREME), self.pick(ODD_VALUES)])
        new = self.pick([json.dumps(new), str(new)])
        text = self.pick([self.lines(text), text[: value.start()] + new + text[value.end() :]])
        return "settings.toml", self.encoded(text)

    def rules(self):
        text = self.seed(".rules")
        term = self.pick(list(re.finditer(r"\w+\.\w+", text)))
        swapped = text[: term.start()] + self.soup(self.pick([TERMS, ["#", "-", "wine.fat +"]])) + text[term.end() :]
        return "rules.csv", self.encoded(self.pick([self.lines(text), self.line(text), swapped, swapped]))

    def words(self, seeds):
        text = self.pick([self.pick(seeds), " ".join(self.pick(self.pick(self.vocabularies)) for _ in self.times())])
        for _ in self.times():
            text = self.line(text)
        return self.pick([text, f"{self.soup(AMOUNTS)} {text}", f"{text} {self.soup(FIGURES)}"]).encode()

    def dish(self):
        return "dish.txt", self.words(DISHES)

    def label(self):
        return "label.txt", self.words(LABELS)


def texts_in(folders):
    """Each seed's name and text. A spreadsheet gives its first sheet as CSV."""
    for path in sorted(path for folder in folders for path in folder.rglob("*")):
        if not path.is_file() or path.stat().st_size > LARGEST_SEED:
            continue
        if path.suffix == ".xlsx":
            csv.writer(text := io.StringIO()).writerows(openpyxl.load_workbook(path).active.values)
            yield f"{path.stem}.csv", text.getvalue()
        elif path.suffix in TEXT_SUFFIXES:
            with suppress(WineGraphError):
                yield path.name, Source.of(path).text()


def pruned(value, depth):
    if isinstance(value, list):
        return [pruned(each, depth - 1) for each in value[:MOST_ROWS] if depth]
    return {key: pruned(each, depth - 1) for key, each in value.items() if depth} if isinstance(value, dict) else value


def words_in(table):
    rows = list(csv.reader(table.read_text(encoding="utf-8").splitlines()))
    return sorted({word.strip() for row in rows for cell in row for word in re.split("[;|]", cell)})


def as_xml(name, value):
    name = re.sub(r"[^a-zA-Z]", "", name) or "item"
    if isinstance(value, list):
        return "".join(as_xml(name, each) for each in value)
    inner = "".join(as_xml(*each) for each in value.items()) if isinstance(value, dict) else html.escape(str(value))
    return f"<{name}>{inner}</{name}>"


model = cache(winegraph.load)

# What was read is then used, since a reader may let through a value that fails only later.
READERS = {
    "cellar": lambda path: model().pair("roast lamb", cellar=model().cellar(path)),
    "courses": lambda path: model().courses(path).notes,
    "recipe": lambda path: model().pair(model().recipe(path)),
    "settings": lambda path: winegraph.load(preferences=winegraph.load_preferences(path)).wine("Morgon"),
    "rules": lambda path: model().pair("cod", rules=winegraph.load_rules(path)),
    "dish": lambda path: model().pair(path.read_bytes().decode()),
    "label": lambda path: model().explain("cod", path.read_bytes().decode()),
}
KINDS = {
    **dict.fromkeys(["csv", "text", "markdown", "yaml", "xml", "spreadsheet"], ("cellar", "courses")),
    **dict.fromkeys(["html", "json"], ("cellar", "courses", "recipe")),
    **dict.fromkeys(["priced_lines", "priced_table"], ("cellar", "courses")),
    **dict.fromkeys(["recipe", "amounts", "cooklang"], ("recipe",)),
    **{kind: (kind,) for kind in ["settings", "rules", "dish", "label"]},
}


class Hang(BaseException):
    """No `except Exception` on the way can swallow it."""


def on_alarm(*_):
    raise Hang(f"over {HANG_SECONDS} s")


def attempt(reader, path):
    """The outcome, which is "read", "refused" or a fault named by its type and place; and a fault's traceback."""
    signal.signal(signal.SIGALRM, on_alarm)
    signal.alarm(HANG_SECONDS)
    try:
        READERS[reader](path)
    except WineGraphError:
        return "refused", ""
    except (Exception, Hang) as error:
        package = Path(winegraph.__file__).parent
        ours = [each for each in traceback.extract_tb(error.__traceback__) if each.filename.startswith(str(package))]
        place = f"{Path(ours[-1].filename).relative_to(package)}:{ours[-1].lineno}" if ours else reader
        return f"{type(error).__name__} at {place}", traceback.format_exc()
    finally:
        signal.alarm(0)
    return "read", ""


def outcomes(mutator, kinds, seconds):
    """For each input its kind, its file, and what each of its readers made of it, in a process with caps."""
    from fuzz import attempt  # By this name the other process can import it.

    end = time.monotonic() + seconds
    with tempfile.TemporaryDirectory() as folder:
        while time.monotonic() < end:
            with closing(Worker()) as worker:
                while worker.alive and time.monotonic() < end:
                    name, data = getattr(mutator, kind := mutator.pick(kinds))()
                    (path := Path(folder, name)).write_bytes(data)
                    try:
                        found = [worker.call(partial(attempt, reader, path), CAPS) for reader in KINDS[kind]]
                    except Stopped:
                        found = [(f"Stopped by the caps in {kind}", "")]
                    yield kind, path, dict(found)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=KINDS, default=list(KINDS))
    parser.add_argument("--out", type=Path, help="where faults' inputs are saved; by default a new temporary folder")
    options = parser.parse_args()

    tried, read, faults, shortest = Counter(), Counter(), Counter(), {}
    for kind, path, found in outcomes(Mutator(options.seed, options.folders), options.only, options.seconds):
        tried[kind] += 1
        read[kind] += "read" in found
        for fault in found.keys() - {"read", "refused"}:
            faults[fault] += 1
            if path.stat().st_size < shortest.get(fault, sys.maxsize):
                shortest[fault] = path.stat().st_size
                options.out = options.out or Path(tempfile.mkdtemp(prefix="winegraph-fuzz-"))
                (folder := options.out / re.sub(r"\W+", "-", fault)).mkdir(parents=True, exist_ok=True)
                (folder / path.name).write_bytes(path.read_bytes())
                (folder / "traceback").write_text(f"{path.name}\n{found[fault]}", errors="replace")
    for kind in options.only:
        print(f"{kind:12} {tried[kind]:7,} tried {read[kind]:7,} read")
    for fault, count in faults.most_common():
        print(f"{count:5,} × {fault}")
    print(f"{tried.total():,} inputs, {len(faults)} distinct faults" + (f", saved in {options.out}" if faults else ""))
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
