"""What the app runs on, fetched through pip and npm at pinned versions, and kept in the cache for the next build."""

import hashlib
import logging
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from winegraph.errors import BadInput
from winegraph.store.user_folders import cache_folder

_HERE = Path(__file__).parent
_PINS, _WHEELS = _HERE / "runtime.toml", _HERE / "wheels.txt"
PINS = tomllib.loads(_PINS.read_text("utf-8"))

_UNUSED = shutil.ignore_patterns(
    *("*.dist-info", "*.libs", "*-linux-gnu.so", "*.pyi", "*.pxd", "*.h", "*.a", "tests", "testing", "__pyinstaller"),
    *("rapidocr", "pypdfium2_cli", "f2py", "random", "fft", "v1"),
)
"""Files and folders of the wheels that no answer reads. The last four are large parts of NumPy and Pydantic."""
_COMPILE = """
import importlib.util, marshal, pathlib
for file in pathlib.Path("/0").rglob("*.py"):
    code = compile(file.read_bytes(), str(file.relative_to("/0")), "exec", dont_inherit=True, optimize=2)
    file.with_suffix(".pyc").write_bytes(importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
    file.unlink()
"""


class Runtime(NamedTuple):
    folder: Path
    """It has a folder for each of npm's packages, and `wheels`, unpacked. `python` and `libraries` are compiled."""

    def run(self, code: str, *folders: Path) -> str:
        """What some code prints under Pyodide, where the folders are /0, /1 and so on."""
        return _output("node", _HERE / "under_pyodide.mjs", self.folder / "pyodide", code, *folders)

    def compile(self, folder: Path) -> None:
        """Put bytecode in place of each module, which spares a phone most of its start."""
        self.run(_COMPILE, folder)


def fetched() -> Runtime:
    if missing := [tool for tool in ("node", "npm") if not shutil.which(tool)]:
        raise BadInput(
            f"Building the app needs Node.js, and {missing[0]} is not on the PATH. Install Node 20 or later."
        )
    recipe = hashlib.sha256(b"".join(path.read_bytes() for path in (_PINS, _WHEELS, Path(__file__)))).hexdigest()
    cache = cache_folder().resolve()
    folder = cache / f"app-{recipe[:16]}"
    if not folder.exists():
        logging.getLogger("winegraph").info("Fetching the app's runtime through pip and npm, into %s.", folder)
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as work:
            _fetch(Path(work), Runtime(Path(work, "runtime")))
            if not folder.exists():
                Path(work, "runtime").rename(folder)
    return Runtime(folder)


def _fetch(work: Path, runtime: Runtime) -> None:
    folder = runtime.folder
    for name, pin in PINS["npm"].items():
        _output("npm", "pack", f"{name}@{pin['version']}", "--no-update-notifier", "--pack-destination", work)
        packed = work / f"{name}-{pin['version']}.tgz"
        if hashlib.sha256(packed.read_bytes()).hexdigest() != pin["sha256"]:
            raise BadInput(f"npm gave a {name} {pin['version']} whose hash is not the pinned one.")
        with tarfile.open(packed) as archive:
            archive.extractall(work, _worth_keeping(name, archive.getmembers()), filter="data")
        shutil.move(work / "package", folder / name)
    _output(
        *(sys.executable, "-m", "pip", "download", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:"),
        *(f"--platform={platform}" for platform in PINS["platforms"]),
        *("--python-version", PINS["python"], "--require-hashes", "--requirement", _WHEELS, "--dest", work),
    )
    for wheel in work.glob("*.whl"):
        zipfile.ZipFile(wheel).extractall(folder / "wheels")
    zipfile.ZipFile(folder / "pyodide/python_stdlib.zip").extractall(folder / "python")
    shutil.copytree(folder / "wheels", folder / "libraries", ignore=_UNUSED)
    runtime.compile(folder / "python")
    runtime.compile(folder / "libraries")


def _worth_keeping(name: str, members: Iterable[tarfile.TarInfo]) -> list[tarfile.TarInfo]:
    """The files at a package's top, and those that the site takes. One package has 130 MB of others."""
    taken = {source for files in PINS["files"].values() for source in files.values()}
    return [each for each in members if each.name.count("/") == 1 or each.name.replace("package", name, 1) in taken]


def _output(program: str, *arguments: str | Path) -> str:
    command = [shutil.which(program) or program, *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise BadInput(f"The app cannot be built, since {Path(program).name} failed:\n{done.stderr.strip()[-2000:]}")
    return done.stdout
