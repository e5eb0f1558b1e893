"""A file's name and bytes, whether it came from a disk or an upload."""

import io
import re
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Self

from winegraph.arguments import check_type
from winegraph.errors import BadInput

MAX_BYTES = 250_000_000

_ENCODINGS = ("utf-8", "windows-1252", "utf-16le", "utf-16be", "utf-32le", "utf-32be")
_NOISE = re.compile(r"\0|\x1b\[[\d;]*m")  # The padding of fixed-width exports, and a terminal's colours.
_HTML = re.compile(
    r"\s*<(?:!doctype|!--|\?xml|html|head|body|table|meta|div|script|title"
    r"|(?:section|main|article|header|nav|style|link|h[1-6]|[uod]l|p)\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes

    def __post_init__(self) -> None:
        if len(self.data) > MAX_BYTES:
            raise _too_large(self.name)
        if not self.data.strip():
            raise BadInput(f"{self.name} is empty.")

    @classmethod
    def of(cls, file: "str | Path | Self") -> Self:
        if isinstance(file, Source):
            return file
        check_type("A file", file, str | PathLike, "a path or a Source")
        try:
            with (path := Path(file).expanduser()).open("rb") as stream:
                if path.stat().st_size > MAX_BYTES:
                    raise _too_large(path.name)
                return cls(path.name, stream.read(MAX_BYTES + 1))
        except OSError as error:
            raise BadInput(f"{file} cannot be read: {error.strerror}.") from None

    def text(self) -> str:
        if self.data.startswith(b"%PDF"):
            raise BadInput(f"{self.name} is a PDF. Copy its text into a plain text file.")
        return decoded(self.data, self.name).read()


def decoded(data: bytes, name: object) -> io.TextIOWrapper:
    """The bytes as lines of text, with their own line endings."""
    from bs4 import UnicodeDammit  # Here, so that answers that read no file start quickly.

    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = found.unicode_markup or ""
    if found.original_encoding not in _ENCODINGS or found.contains_replacement_characters:
        raise BadInput(f"{name} is not text in UTF-8, UTF-16 or Windows-1252.")
    if "\0" in text or "\x1b" in text:
        return io.TextIOWrapper(io.BytesIO(_NOISE.sub("", text).encode()), "utf-8", newline="")
    return io.TextIOWrapper(io.BytesIO(found.markup), found.original_encoding, newline="")


def is_html(text: str) -> bool:
    return bool(_HTML.match(text))


def _too_large(name: str) -> BadInput:
    return BadInput(f"{name} is larger than {MAX_BYTES // 1_000_000} MB, the most that can be read.")
