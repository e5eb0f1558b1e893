"""Run the manual's `console` examples again, and write their output into the pages.

`python docs/refresh.py` does every page, or name the pages after it. Each output keeps about its number of lines.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
EXAMPLE = re.compile(r"(?m)^\$ winegraph (.*)\n((?:(?!\$ |```).*\n)*)")
NAMED_FILE = re.compile(r"(?ms)^```\w+ (\S+)\n(.*?)^```")
LEEWAY = 2
"""An output may be this many lines longer or shorter than before, so as to end with a whole paragraph."""


def printed(arguments: str, folder: Path) -> list[str]:
    own_folders = {"WINEGRAPH_SETTINGS": str(folder / "empty.toml"), "WINEGRAPH_STATE": str(folder / "state")}
    environment = os.environ | own_folders | {"COLUMNS": "100", "PYTHONUTF8": "1"}
    command = [sys.executable, "-m", "winegraph", *shlex.split(arguments, comments=True)]
    output = subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")
    return [line.rstrip() for line in output.strip("\n").splitlines()]


def shortened(lines: list[str], length: int) -> list[str]:
    if len(lines) <= length + LEEWAY:
        return lines
    paragraph_ends = [number for number, line in enumerate(lines) if not line and abs(number - length) <= LEEWAY]
    return [*lines[: max(paragraph_ends, default=length)], "..."]


def refresh(page: Path, folder: Path) -> None:
    """A page's commands run in order in one folder, which has `examples` and the files that the page shows."""
    text = page.read_text("utf-8")
    shutil.copytree(ROOT / "examples", folder / "examples")
    for name, contents in [("empty.toml", ""), *NAMED_FILE.findall(text)]:
        (folder / name).write_text(contents, "utf-8")

    def rewritten(example: re.Match[str]) -> str:
        arguments, old_output = example.groups()
        length = len(old_output.removesuffix("...\n").splitlines())
        return "\n".join([f"$ winegraph {arguments}", *shortened(printed(arguments, folder), length), ""])

    page.write_text(EXAMPLE.sub(rewritten, text), "utf-8")


if __name__ == "__main__":
    for page in [*map(Path, sys.argv[1:])] or [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        with tempfile.TemporaryDirectory() as folder:
            refresh(page, Path(folder))
