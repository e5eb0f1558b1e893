"""How many entries are read right from invented lists that are drawn, and then spoiled as a phone would spoil them.

It needs the Liberation fonts. Run it with: python benchmarks/photos.py
"""

import io
from typing import NamedTuple

import numpy as np
import pillow_heif
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import winegraph
from winegraph.documents import Source
from winegraph.text import fold


class Entry(NamedTuple):
    maker: str
    wine: str
    year: str
    colour: str
    glass: float | None
    price: int
    note: str


ENTRIES = [
    Entry("Domaine Arlenne", "Chablis", "2022", "white", 11.5, 46, "Flinty and taut, with lemon and a salty finish"),
    Entry("Casal Ferreiro", "Albariño", "2023", "white", 9, 36, "Peach and sea spray, fresh and light"),
    Entry("Quillon", "Mercurey", "2020", "white", None, 68, "Ripe apple with a touch of hazelnut"),
    Entry("Tawhiri Point", "Sauvignon Blanc", "2023", "white", 8.5, 34, "Gooseberry, lime and cut grass"),
    Entry("Aldanno", "Barolo", "2016", "red", None, 110, "Tar and roses, with firm tannins"),
    Entry("Viña Ostrera", "Rioja Reserva", "2018", "red", 10, 40, "Mellow cherry, leather and vanilla"),
    Entry("Finca Lucero", "Malbec", "2021", "red", 8, 30, "Plush and dark, made for the grill"),
    Entry("Maison Perrault", "Sancerre", "2019", "red", None, 66, "Light and bright, with red currants"),
]
SECTIONS = {"WHITE WINES": ENTRIES[:4], "RED WINES": ENTRIES[4:]}


def font(size: int, face: str = "Serif-Regular") -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"Liberation{face}.ttf", size)


def paper(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    picture = Image.new("RGB", (width, height), "ivory")
    pen = ImageDraw.Draw(picture)
    return picture, pen


def table() -> Image.Image:
    """One line a wine, with prices far to the right under their sizes."""
    (picture, pen), y = paper(900, 740), 60
    for title, entries in SECTIONS.items():
        pen.text((60, y), title, "black", font(34, "Serif-Bold"))
        for x, size in ((720, "Glass"), (840, "Bottle")):
            pen.text((x, y + 10), size, "black", font(22), anchor="ra")
        for each in entries:
            y += 50
            pen.text((60, y), f"{each.maker} {each.wine} {each.year}", "black", font(24))
            pen.text((720, y), f"{each.glass:.2f}" if each.glass else "", "black", font(24), anchor="ra")
            pen.text((840, y), str(each.price), "black", font(24), anchor="ra")
        y += 110
    return picture


def columns() -> Image.Image:
    """Two columns, with a tasting note under each wine."""
    picture, pen = paper(1200, 740)
    for x, (title, entries) in zip((50, 640), SECTIONS.items(), strict=True):
        pen.text((x, 70), title, "black", font(30, "Sans-Bold"))
        for y, each in zip(range(150, 700, 100), entries, strict=False):
            pen.text((x, y), f"{each.year} {each.maker} {each.wine}", "black", font(20, "Sans-Bold"))
            prices = f"£{each.glass:g} / £{each.price}" if each.glass else f"£{each.price}"
            pen.text((x + 510, y), prices, "black", font(20, "Sans-Regular"), anchor="ra")
            pen.text((x, y + 28), each.note, "dimgray", font(17, "Sans-Italic"))
    return picture


def centred() -> Image.Image:
    """Light on dark, with the prices on a line of their own."""
    (picture, pen), y = paper(740, 1050), 40
    picture.paste("#202828", (0, 0, *picture.size))
    for title, entries in SECTIONS.items():
        pen.text((370, y), title.title(), "white", font(38), anchor="ma")
        y += 70
        for each in entries:
            prices = f"glass {each.glass:g} | bottle {each.price}" if each.glass else f"bottle {each.price}"
            pen.text((370, y), f"{each.wine}, {each.maker}, {each.year}".upper(), "white", font(22), anchor="ma")
            pen.text((370, y + 32), prices, "white", font(21), anchor="ma")
            y += 100
        y += 20
    return picture


def dotted() -> Image.Image:
    """Dots lead from each wine to its prices."""
    (picture, pen), y, face = paper(800, 740), 50, font(22, "Sans-Regular")
    for title, entries in SECTIONS.items():
        pen.text((400, y), title, "darkred", font(28, "Sans-Bold"), anchor="ma")
        for each in entries:
            y += 58
            name = f"{each.wine}, {each.maker} {each.year}"
            prices = f"{each.glass:.2f} / {each.price:.2f}" if each.glass else f"{each.price:.2f}"
            dots = "." * int((700 - face.getlength(name + prices)) / face.getlength("."))
            pen.text((50, y), name + dots + prices, "black", face)
        y += 100
    return picture


def spoiled(picture: Image.Image, tilt: float, slant: int, light: float) -> Image.Image:
    """Turned by `tilt` degrees, seen from one side, lit unevenly, blurred and grainy."""
    width, height = picture.size
    corners = (0, -slant, 0, height + slant, width, height, width, 0)
    picture = picture.transform(picture.size, Image.Transform.QUAD, corners, Image.Resampling.BICUBIC, fillcolor="gray")
    picture = picture.rotate(tilt, Image.Resampling.BICUBIC, expand=True, fillcolor="gray")
    pixels = np.asarray(picture.filter(ImageFilter.GaussianBlur(0.7)), float)
    pixels *= np.linspace(light, light / 2, picture.width)[None, :, None]
    pixels += np.random.default_rng(0).normal(0, 3, pixels.shape)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def saved(picture: Image.Image, form: str = "JPEG", turned: bool = False) -> bytes:
    """If `turned`, its pixels lie on their side, and its EXIF says so."""
    pillow_heif.register_heif_opener()
    exif, stream = Image.Exif(), io.BytesIO()
    if turned:
        picture, exif[0x0112] = picture.rotate(90, expand=True), 6
    picture.save(stream, form, quality=70, exif=exif.tobytes())
    return stream.getvalue()


PHOTOS = {
    "table, tilted 4°, from one side": lambda: saved(spoiled(table(), 4, 30, 1)),
    "two columns, dim, turned by EXIF": lambda: saved(spoiled(columns(), -2.5, 0, 0.3), turned=True),
    "centred, light on dark, HEIC": lambda: saved(spoiled(centred(), -7, 15, 0.8), "HEIF"),
    "table, on its side with no EXIF": lambda: saved(spoiled(table(), -92, 0, 0.7)),
    "two columns, a scanned PDF": lambda: saved(spoiled(columns(), 1, 0, 1), "PDF"),
    "dotted, upside down": lambda: saved(spoiled(dotted(), 178, 10, 0.8)),
}


def right(cellar: winegraph.Cellar) -> int:
    """The entries that are found by their maker and wine, with their colour and both prices."""
    return sum(
        any(
            fold(each.maker) in fold(lot.label)
            and fold(each.wine) in fold(lot.label)
            and (lot.wine.colour, lot.glass_price, lot.price) == (each.colour, each.glass, each.price)
            for lot in cellar.bottles
        )
        for each in ENTRIES
    )


if __name__ == "__main__":
    model = winegraph.load()
    for name, photo in PHOTOS.items():
        cellar = model.cellar(Source(name, photo()))
        print(f"{name}: {right(cellar)} of {len(ENTRIES)} right, {len(cellar.bottles)} read", flush=True)
