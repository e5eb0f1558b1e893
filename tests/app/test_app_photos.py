"""Photos and scans, read inside the browser."""

import base64
import io
import json

import pytest
from hosting import ask, hosted, in_module, until
from PIL import Image, ImageDraw, ImageFont

ROWS = [("WHITE WINES", ""), ("Quillon Mercurey 2020", "66"), ("Arlenne Chablis 2022", "9 / 36")]
READ = [("Quillon Mercurey 2020", None, 66), ("Arlenne Chablis 2022", 9, 36)]


@pytest.fixture(scope="module")
def read(browser, site):
    """Gives the app's answer to a file of wines, once it has its photo reader."""
    with hosted(site) as address, browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        until(page, "site.engine === 'ready'")
        in_module(page, "pocket/site.js", "({ fetchPhotoReader }) => fetchPhotoReader()")
        yield lambda data: ask(page, "POST", "cellar", {"name": "page", "data": base64.b64encode(data).decode()})


def drawn(paper="dimgray"):
    picture = Image.new("RGBA", (760, 740), paper)
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(28)
    for at, (name, price) in enumerate(ROWS):
        pen.text((60, 250 + 60 * at), name, "black", font)
        pen.text((700, 250 + 60 * at), price, "black", font, anchor="ra")
    return picture.rotate(5, Image.Resampling.BICUBIC, fillcolor=paper)


def saved(picture, form, **options):
    (picture if form == "PNG" else picture.convert("RGB")).save(stream := io.BytesIO(), form, **options)
    return stream.getvalue()


def from_a_camera():
    """Large enough to be scaled down and cut into bands, and on its side, as its EXIF says."""
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(drawn().crop((0, 150, 760, 500)).resize((3040, 1400)).rotate(90, expand=True), "JPEG", exif=exif)


PICTURES = {
    "from a camera": from_a_camera,
    "transparent": lambda: saved(drawn((0, 0, 0, 0)), "PNG"),
    "on its side": lambda: saved(drawn().rotate(-90, expand=True), "JPEG"),
    "scanned": lambda: saved(drawn(), "PDF"),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_a_picture_is_read(read, kind):
    status, text = read(PICTURES[kind]())
    assert status == 200, text
    assert [(lot["label"], lot["glass_price"], lot["price"]) for lot in json.loads(text)["bottles"]] == READ


def test_half_a_photo_is_refused(read):
    whole = saved(drawn(), "JPEG")
    assert "page is a damaged picture" in read(whole[: len(whole) // 2])[1]


def test_too_many_pixels_are_refused(read):
    assert "more pixels than can be read" in read(saved(Image.new("1", (11_000, 11_000)), "PNG"))[1]
