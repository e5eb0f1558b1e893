"""A model folder: a manifest, and for each part its arrays in safetensors and the rest in JSON.

`layout.py` says what each part holds. Its files are named after their contents, so a new model can move in beside an
old one and take over with a single rename of the manifest: at no moment is the folder without a whole model.
"""

import hashlib
import json
import mmap
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from winegraph.errors import BadInput, BadModel
from winegraph.store.atomic import replacing
from winegraph.store.encoding import decoded, encoded
from winegraph.store.layout import FORMAT, PARTS
from winegraph.store.migrations import migrated
from winegraph.store.outputs import Outputs

BUNDLED = Path(__file__).parent / "bundled"
MANIFEST = "manifest.json"

_PART_FILE = re.compile(r"(?P<part>[a-z_]+)\.(?P<digest>[0-9a-f]{16})\.(?P<ending>(json|safetensors)(\.zlib)?)")

T = TypeVar("T")


class _File(NamedTuple):
    name: str
    part: str
    digest: str
    ending: str


class Folder:
    """An opened model folder. A part is read, checked and brought up to today's format only when it is asked for.

    Its files are mapped at once, so that it stays whole even if a new model takes its place on the disk. With `fetch`,
    only the manifest need be in `path`: `fetch` is asked for a file's bytes, by name, when a part needs them.
    """

    def __init__(self, path: Path, fetch: Callable[[str], bytes] | None = None) -> None:
        self.path = path
        self.manifest = self._read_manifest()
        self._files: list[_File] = []
        for name in self.manifest["files"]:
            if not (named := _PART_FILE.fullmatch(str(name))):
                raise self.damaged(f"{MANIFEST} lists a file that is no part of a model")
            self._files.append(_File(name, **named.groupdict()))
        self._fetch = fetch or {name: self._mapped(name) for name in self.manifest["files"]}.__getitem__

    def __getstate__(self) -> dict[str, Any]:
        """Another process gets the files' bytes, since the disk may hold another model by then."""
        return self.__dict__ | {"_fetch": {name: self._fetch(name)[:] for name in self.manifest["files"]}.__getitem__}

    def has(self, part: str) -> bool:
        return any(file.part == part for file in self._files)

    def check(self) -> None:
        """Refuse now, and not when a question needs it, if any file has changed since it was written."""
        for file in self._files:
            self._contents(file)

    def part(self, name: str, kind: Callable[..., T]) -> T:
        """`kind`, made from the part's fields. One for which `kind` has a default may be missing."""
        if not self.has(name):
            raise BadModel(f"The model in {self.path} has no {name}. Train it again to add that.")
        files = [(file.ending, self._contents(file)) for file in self._files if file.part == name]
        try:
            stored = {field: value for ending, data in files for field, value in decoded(ending, data).items()}
            fields = migrated(name, stored, self.manifest["format"])
            declared = (*PARTS[name].values, *PARTS[name].arrays)
            return kind(**{field: fields[field] for field in declared if field in fields})
        except (LookupError, TypeError, ValueError, RecursionError) as error:
            raise self.damaged(f"its {name} cannot be read ({error})") from error

    def _contents(self, file: _File) -> bytes | mmap.mmap:
        data = self._fetch(file.name)
        if _digest(data) != file.digest:
            raise self.damaged(f"{file.name} has changed since it was written")
        return data

    def _mapped(self, name: str) -> mmap.mmap:
        if not (self.path / name).is_file() or not (self.path / name).stat().st_size:
            raise self.damaged(f"{name} is missing or empty")
        with (self.path / name).open("rb") as file:
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def damaged(self, cause: str) -> BadModel:
        return BadModel(f"The model in {self.path} is damaged: {cause}. Train it again, or restore a copy.")

    def _read_manifest(self) -> dict[str, Any]:
        if not (self.path / MANIFEST).is_file():
            raise BadModel(f"There is no model in {self.path}: {MANIFEST} is missing.")
        try:
            manifest = dict(json.loads((self.path / MANIFEST).read_bytes()))
            if manifest["format"] > FORMAT:
                raise BadModel(
                    f"The model in {self.path} has format {manifest['format']}, and this WineGraph reads up to "
                    f"format {FORMAT}. Upgrade WineGraph to open it."
                )
            if manifest["format"] not in range(1, FORMAT + 1):
                raise self.damaged(f"{MANIFEST} names no format that there has ever been")
            credited = all(each["credit"] and each["terms"] for each in manifest["inputs"].values())
            if not (credited and manifest["terms"] and manifest["settings"]):
                raise self.damaged(f"{MANIFEST} has lost its credits or settings")
            return manifest | {"files": list(manifest["files"])}
        except (AttributeError, KeyError, TypeError, ValueError, RecursionError) as error:
            raise self.damaged(f"{MANIFEST} cannot be read") from error


def model_files(path: Path) -> list[Path]:
    """The manifest in a folder and the files that it lists; none, unless it is a WineGraph model's."""
    try:
        manifest = json.loads((path / MANIFEST).read_bytes())
        if {"format", "winegraph"} <= manifest.keys() and all(map(_PART_FILE.fullmatch, manifest["files"])):
            return [path / name for name in (MANIFEST, *manifest["files"])]
    except (OSError, AttributeError, KeyError, TypeError, ValueError, RecursionError):
        pass
    return []


def check_target(path: Path, outputs: Outputs) -> None:
    """Refuse to write a model over somebody's manifest, or among their other files."""
    if path.exists() and not path.is_dir():
        raise BadInput(f"{path} is a file. A model needs a folder.")
    has_model = bool(model_files(path))
    outputs.check(path / MANIFEST, is_ours=lambda _: has_model)
    found = list(path.glob("[!.]*"))
    if found and not (has_model or outputs.force or any(map(_part_in, found))):
        raise BadInput(f"{path} holds other files and no model. Name a new or an empty folder, or force the save.")


def write(path: Path, parts: Mapping[str, Any], about: Mapping[str, Any], outputs: Outputs) -> None:
    """Write a model, or replace the one in `path`. `about` goes into the manifest.

    Only the previous model's files are deleted, and whole parts that a killed run left behind.
    """
    check_target(path, outputs)
    previous = model_files(path)
    files = {
        f"{name}.{_digest(data)}.{ending}": data
        for name, part in parts.items()
        for ending, data in encoded(part, PARTS[name])
    }
    manifest = json.dumps({"format": FORMAT, **about, "files": sorted(files)}, indent=1, ensure_ascii=False)
    files[MANIFEST] = f"{manifest}\n".encode()  # Last, for it is the rename of the manifest that changes the model.
    for name, data in files.items():
        with replacing(path / name) as staged:
            staged.write_bytes(data)
    for old in path.iterdir():
        if old.name not in files and (old in previous or _part_in(old) in parts) and not outputs.is_input(old):
            old.unlink()


def _part_in(file: Path) -> str | None:
    """The part that a file holds, if it is named after its contents as a part's files are."""
    named = _PART_FILE.fullmatch(file.name)
    if named and file.is_file() and _digest(file.read_bytes()) == named["digest"]:
        return named["part"]
    return None


def _digest(data: bytes | mmap.mmap) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
