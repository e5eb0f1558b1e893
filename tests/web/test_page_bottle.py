"""Photographing a bottle in the Wine view, in Chromium."""

import io

from browsing import PHONE, field, press
from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import expect

READING = 60_000  # milliseconds


def photograph(page, *lines, button="Photograph a bottle"):
    picture = Image.new("RGB", (500, 400), "white")
    for at, words in enumerate(lines):
        ImageDraw.Draw(picture).text((250, 80 + 70 * at), words, "black", ImageFont.load_default(34), anchor="ma")
    picture.save(stream := io.BytesIO(), "JPEG")
    photo = {"name": "image.jpg", "mimeType": "image/jpeg", "buffer": stream.getvalue()}
    page.get_by_label(button).set_input_files(photo)


def test_a_label_is_read_into_the_field_and_its_colour_can_be_told(page, model):
    page.set_viewport_size(PHONE)
    page.goto("#wine")
    photograph(page)
    expect(page.get_by_role("alert")).to_contain_text("no text that can be read", timeout=READING)
    photograph(page, "Domaine Arlenne", "SANCERRE", "2021")
    expect(field(page, "Wine")).to_have_value(label := "Domaine Arlenne SANCERRE 2021", timeout=READING)
    expect(page.get_by_text("The label does not tell the colour")).to_be_visible()
    expect(page.locator(".side")).to_contain_text("Sauvignon Blanc")
    press(page, "Red")
    expect(page.locator(".side")).to_contain_text("Pinot Noir")
    expect(page.locator(".cards h3 a").first).to_have_text(model.dishes(f"{label} Red")[0].name, ignore_case=True)
    expect(page.get_by_text("Read off the label")).to_have_count(0)
