"""Sharing Python's files and the model's among the downloads, so that a first answer fetches only what it reads.

No list says what that is: the build asks some questions under Pyodide, and sees.
"""

import io
import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from winegraph import store
from winegraph.app.runtime import Runtime

_PACKAGE = Path(__file__).parents[1]
_NOT_IN_A_BROWSER = shutil.ignore_patterns(
    *("__pycache__", "bundled", "static", "cli", "evaluate", "mcp", "famous", "plots", "train"),
    *("*.js", "*.mjs", "*.toml"),
)
_APART = {"pypdfium2": "pdf", "pypdfium2_raw": "pdf", "python_calamine": "workbooks"}
"""Large packages that few questions need, and their bundles."""
_FIRST_VISIT = """
import sys
sys.path += ["/0", "/1"]
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
from winegraph.app.engine import Engine
engine = Engine("/2")
engine.answer("GET", "model", "{}")
engine.answer("GET", "markets", "{}")
engine.answer("GET", "complete", '{"text": "chi"}')
engine.answer("POST", "pair", '{"dish": "roast chicken with lemon", "only": ["white"]}')
engine.answer("POST", "pair", '{"dish": "roast chicken with lemon", "market": "GB"}')
import json
print(json.dumps([list(sys.modules), [path[3:] for path in opened if path.startswith("/2/")]]))
"""


class File(NamedTuple):
    path: str
    group: str
    """When it is fetched: "page" and "start" for a first answer, "rest" after that, and "photos" on request."""
    data: bytes


def python_files(runtime: Runtime, model: Path) -> Iterator[File]:
    with tempfile.TemporaryDirectory() as work:
        shutil.copytree(_PACKAGE, Path(work, "winegraph"), ignore=_NOT_IN_A_BROWSER)
        runtime.compile(Path(work))
        modules, parts = json.loads(
            runtime.run(_FIRST_VISIT, Path(work), runtime.folder / "libraries", model.resolve())
        )
        others = files_in(Path(work)) | files_in(runtime.folder / "libraries")
    standard = files_in(runtime.folder / "python")
    everything = standard | others
    first = set(modules)
    bundles: dict[str, dict[str, bytes]] = {name: {} for name in ("start", "rest", *_APART.values())}
    for path, data in everything.items():
        usual = "start" if _module_of(PurePosixPath(path), everything) in first else "rest"
        bundles[_APART.get(path.split("/")[0], usual)][path] = data
    at_boot = {path: bundles["start"].pop(path) for path in standard if path in bundles["start"]}
    manifest, *stored = store.model_files(model)
    bundles["start"][f"model/{manifest.name}"] = manifest.read_bytes()

    yield File("runtime/start/python_stdlib.zip", "start", _zipped(at_boot))
    index = {name: {path: len(data) for path, data in files.items()} for name, files in bundles.items()}
    yield File("bundles/index.json", "start", json.dumps(index).encode())
    for name, files in bundles.items():
        yield File(f"bundles/{name}", "start" if name == "start" else "rest", b"".join(files.values()))
    for file in stored:
        yield File(f"model/{file.name}", "start" if file.name in parts else "rest", file.read_bytes())


def files_in(folder: Path) -> dict[str, bytes]:
    found = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def _module_of(path: PurePosixPath, files: Mapping[str, bytes]) -> str:
    """A file of data goes with the nearest package around it."""
    if path.suffix in (".pyc", ".so") and path.stem != "__init__":
        return ".".join([*path.parent.parts, path.name.split(".")[0]])
    return next((".".join(folder.parts) for folder in path.parents if f"{folder}/__init__.pyc" in files), "")


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """With no compression and no dates, so that the same files give the same bytes."""
    with zipfile.ZipFile(held := io.BytesIO(), "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(path), data)
    return held.getvalue()
