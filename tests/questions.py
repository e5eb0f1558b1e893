"""Some hundreds of questions of every kind, on which the app and the server are compared."""

import base64
import io
import random
from pathlib import Path

import openpyxl
import pytest
from fpdf import FPDF

from winegraph import knowledge

EXAMPLES = Path(__file__).parents[1] / "examples"
WINES = [("Chablis 2021", 28), ("Barolo 2016", 70), ("Rioja Reserva 2018", 35), ("Mosel Riesling Kabinett", 24)]


def upload(name, data=None):
    data = (EXAMPLES / name).read_bytes() if data is None else data
    return {"name": name, "data": base64.b64encode(data).decode()}


def lists():
    book, saved, pdf = openpyxl.Workbook(), io.BytesIO(), FPDF()
    pdf.add_page()
    pdf.set_font("helvetica")
    for row in [("Wine", "Price"), *WINES]:
        book.active.append(row)
        pdf.cell(text=f"{row[0]}    {row[1]}", new_x="LMARGIN", new_y="NEXT")
    book.save(saved)
    forms = {
        "a.txt": ("", "{} ... €{}\n"),
        "a.csv": ("Wein;Preis\n", "Château {};{},50\n"),
        "a.md": ("# Wines\n", "- **{}** £{}\n"),
        "a.yml": ("", "- name: {}\n  price: {}\n"),
        "a.html": ("<table><tr><th>Wine<th>Price", "<tr><td>{}<td>{}"),
    }
    texts = {name: top + "".join(row.format(*wine) for wine in WINES) for name, (top, row) in forms.items()}
    return [
        *(upload(name, text.encode(code)) for name, text in texts.items() for code in ("utf-8", "cp1252", "utf-16")),
        upload("a.xlsx", saved.getvalue()),
        upload("a.pdf", bytes(pdf.output())),
        upload("empty.csv", b" "),
    ]


def varied_questions():
    """Each is a method, a path and what is asked."""
    chance = random.Random(0)
    dishes, places = ([row["name"] for row in knowledge.table(name)] for name in ("dishes", "appellations"))
    slips = [dish[:3] + dish[4:] for dish in chance.sample(dishes, 40)]
    others = ["agneau rôti", "Hähnchen mit Pilzen", "寿司", "xyzzy", "steak, no Merlot, under $30", ""]
    cellar, listed, menu = map(upload, ("cellar.csv", "wine-list.csv", "menu.csv"))
    courses = ["oysters", "roast lamb", "lemon tart"]
    return [
        *(("POST", "pair", {"dish": dish}) for dish in [*chance.sample(dishes, 120), *slips, *others]),
        *(("POST", "pair", {"dish": dish, "cellar": cellar}) for dish in chance.sample(dishes, 20)),
        *(("POST", "pair", {"dish": dish, "method": how}) for dish in courses for how in ("rules", "graph")),
        ("POST", "pair", {"recipe": (EXAMPLES / "stew.txt").read_text("utf-8")}),
        ("POST", "recipes", {"data": "MSBrZyBsYW1iCjIgb25pb25z"}),
        ("POST", "pair", {"dish": "cod", "top": 0}),
        *(("GET", "profile", {"name": f"{place} 2019"}) for place in chance.sample(places, 60)),
        *(("GET", "dishes", {"wine": place}) for place in chance.sample(places, 10)),
        *(("GET", "complete", {"text": dish[:4]}) for dish in chance.sample(dishes, 20)),
        *(("GET", "map/node", {"name": name}) for name in ("lemon", "garlic", "nothing at all")),
        *(("POST", "cellar", each) for each in [cellar, listed, *lists()]),
        *(("POST", "menu", {"dishes": courses, "cellar": listed, "bottles": n, "guests": 2 * n}) for n in (1, 2, 3)),
        ("POST", "table", {"dishes": [*courses, "2 x steak"], "cellar": listed, "budget": 100}),
        ("POST", "flight", {"dishes": courses, "cellar": listed}),
        ("POST", "tonight", {"cellar": cellar}),
        *(
            ("POST", path, {"dishes": menu, "cellar": listed})
            for path in ("menu", "menu.csv", "card", "card.html", "gaps", "gaps.html")
        ),
        *(("POST", "pair", {"dish": dish, "market": "GB", "max_price": 9}) for dish in courses),
        ("GET", "profile", {"name": "Rioja Reserva 2019", "market": "ES"}),
        ("GET", "markets", {}),
        ("GET", "model", {}),
    ]


def close(one, other):
    """Whether two answers are the same, but for the last digit of a rounded number."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(close(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(close, one, other))
    return one == (pytest.approx(other, abs=0.0011) if isinstance(other, float) else other)
