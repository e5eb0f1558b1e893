"""Asking the browser for what is not here yet. This is imported first, and so imports nothing else of WineGraph's."""

import json
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path


class Wanted(BaseException):
    """Ends an answer, which starts again once the thing is there. Its arguments are the thing's kind and details.

    It is no Exception, so that no reader takes it for a fault in a file.
    """


class _Bundles:
    def __init__(self, index: Path) -> None:
        self._folder = index.parent
        self._homes = {path: bundle for bundle, paths in json.loads(index.read_bytes()).items() for path in paths}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        for ending in ("/__init__.pyc", ".pyc", *EXTENSION_SUFFIXES):
            if (file := name.replace(".", "/") + ending) in self._homes:
                if not (self._folder / file).exists():
                    raise Wanted("bundle", self._homes[file])
                return spec_from_file_location(name, self._folder / file)
        return None


def import_from_bundles(index: str) -> None:
    """From now on, importing a module whose bundle is not yet unpacked beside `index` raises `Wanted`."""
    sys.meta_path.insert(-1, _Bundles(Path(index)))  # After Python's own modules, and before any search of folders.
