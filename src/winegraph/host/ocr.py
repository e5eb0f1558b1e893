"""The default reader of pictures: RapidOCR, with the models in its own package."""

import io
import os
import re
from functools import cache
from pathlib import Path
from typing import Any

# ONNX Runtime reports to Microsoft unless this is set when it is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
import pillow_heif
import rapidocr
from PIL import Image, ImageOps

from winegraph.errors import BadInput
from winegraph.host import LONGEST_SIDE, UNREAD, Box
from winegraph.taste import Array

MAX_PIXELS = 120_000_000

_ONLY_FIGURES = re.compile(r"\W*\d[\d\W]*")
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "GIF", "BMP")
_LEGIBLE = 0.8  # With less, the picture may be upside down.
_LINE_HEIGHT, _WIDER = 48, 1.4  # for a second reading
_TALL = 1.5  # A box so much higher than wide, as a single digit's is, was first read on its side.
_MOST_THREADS = 4
_SHORTEST_SIDE = 32
_MOST_STRETCH = 8  # A longer strip is padded, since the detector would scale it up by its short side.


def read_picture(given: bytes | Array, name: str) -> list[Box]:
    """The boxes of text in a picture's file or pixels: upright, whichever way up the picture is."""
    picture = _opened(given, name) if isinstance(given, bytes) else Image.fromarray(given)
    picture = ImageOps.autocontrast(picture.convert("L"))
    least = max(_SHORTEST_SIDE, max(picture.size) // _MOST_STRETCH)
    if min(picture.size) < least:
        picture = picture.crop((0, 0, max(picture.width, least), max(picture.height, least)))
    boxes = boxes_in(picture)
    is_sideways = sum(box.height for box in boxes) > sum(abs(box.along) for box in boxes)
    if is_sideways:
        # The recogniser turns a tall box to the left, so its success tells which way the page lies.
        picture = picture.rotate(90 if _legibility(boxes) >= _LEGIBLE else -90, expand=True)
        boxes = boxes_in(picture)
    elif boxes and _legibility(boxes) < _LEGIBLE:
        turned = picture.rotate(180)
        if _legibility(others := boxes_in(turned)) > _legibility(boxes):
            picture, boxes = turned, others
    return [_read_again(box, picture) if _ONLY_FIGURES.fullmatch(box.text) else box for box in boxes]


def _legibility(boxes: list[Box]) -> float:
    """The mean confidence of their characters."""
    return sum(box.confidence * len(box.text) for box in boxes) / max(sum(len(box.text) for box in boxes), 1)


def _read_again(box: Box, picture: Image.Image) -> Box:
    """The recogniser may be sure that 66 is 6. So figures are read again, wider, and are unread if the two differ."""
    first, second, third, fourth = box.corners
    corners = [part for corner in (first, fourth, third, second) for part in (corner.real, corner.imag)]
    size = (max(round(_WIDER * _LINE_HEIGHT * abs(box.along) / box.height), 1), _LINE_HEIGHT)
    cut = picture.transform(size, Image.Transform.QUAD, corners, Image.Resampling.BICUBIC)
    found = _engine().recognize_txt([np.asarray(cut.convert("RGB"))])
    again = Box(found.txts[0], box.corners, float(found.scores[0]))
    if box.height >= _TALL * abs(box.along):
        return again
    if re.findall(r"\d", again.text) == re.findall(r"\d", box.text):
        return max(box, again, key=lambda each: each.confidence)
    return box._replace(text=UNREAD) if again.confidence >= _LEGIBLE else box


def boxes_in(picture: Image.Image) -> list[Box]:
    found = _engine()(np.asarray(picture.convert("RGB")))
    if not getattr(found, "txts", None):
        return []
    return [
        Box(text, tuple(complex(x, y) for x, y in corners), float(score))
        for text, corners, score in zip(found.txts, found.boxes.tolist(), found.scores, strict=True)
    ]


@cache
def _engine() -> Any:
    """Given the paths of its models, RapidOCR never tries to download one."""
    onnxruntime.disable_telemetry_events()  # Some builds for Windows ignore the variable.
    models = Path(rapidocr.__file__).with_name("models")
    settings = {
        "Det.model_path": str(max(models.glob("*_det_*.onnx"))),
        "Rec.model_path": str(max(models.glob("*_rec_*.onnx"))),
        "Global.use_cls": False,  # It turns single boxes over, which makes 99 of 66.
        "Global.text_score": 0.0,
        "Global.max_side_len": LONGEST_SIDE,
        "Global.log_level": "critical",
        "Rec.rec_batch_num": 1,  # A batch is padded to its longest line.
        "EngineConfig.onnxruntime.intra_op_num_threads": min(os.cpu_count() or 1, _MOST_THREADS),
    }
    return rapidocr.RapidOCR(params=settings)


def _opened(data: bytes, name: str) -> Image.Image:
    """Turned as its EXIF says, on white if it is transparent, and no larger than is useful."""
    pillow_heif.register_heif_opener()
    too_large = BadInput(f"{name} has more than {MAX_PIXELS // 1_000_000} million pixels, the most that can be read.")
    try:
        picture: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if picture.width * picture.height > MAX_PIXELS:
            raise too_large
        picture.draft("L", (LONGEST_SIDE, LONGEST_SIDE))  # A JPEG can be decoded at a fraction of its size.
        picture = ImageOps.exif_transpose(picture)
        if picture.mode.startswith("I"):  # Sixteen bits of grey.
            picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
        picture = picture.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except BadInput:
        raise
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise BadInput(f"{name} is a damaged picture, or only part of one.") from None
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
