"""Writing the app as a static site.

The site has index.html and service-worker.js at its top. The page's own files are in a folder named after the version,
for a first visit. Every file is also in `pieces`, from which the service worker puts it together.
"""

import gzip
import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from winegraph import store
from winegraph.app import runtime
from winegraph.app.bundles import File, files_in, python_files
from winegraph.app.licences import licences_page
from winegraph.model import load, parts_of
from winegraph.store import receipts
from winegraph.web import STATIC
from winegraph.web.policy import POLICY, UNFRAMED

_PIECE_BYTES = 500_000
"""At most this much is fetched again after a download is cut off, for each request that was under way."""
_PAGE_POLICY = f"{POLICY}; worker-src 'self'; manifest-src 'self'"
_POLICIES = {
    "page": f"{_PAGE_POLICY}; {UNFRAMED}",
    "worker": "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'",
}
_HEAD = f"""<meta charset="utf-8">
  <meta http-equiv="content-security-policy" content="{_PAGE_POLICY}">
  <meta name="referrer" content="no-referrer">
  <link rel="manifest" href="static/manifest.webmanifest">
  <link rel="apple-touch-icon" href="static/icon-192.png">"""
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
_SERVICE_WORKER = Path(__file__).with_name("service-worker.js")


def build(out: Path, model: Path | None, outputs: store.Outputs) -> None:
    """Write the site, in place of an earlier one. Only files that WineGraph wrote are replaced or removed."""
    outputs.check(out / "index.html", out / _SERVICE_WORKER.name)
    manifest = parts_of(load(model)).manifest
    fetched = runtime.fetched()
    files = [
        *_page_files(),
        File("static/licences.html", "page", licences_page(fetched, manifest)),
        *_runtime_files(fetched.folder),
        *python_files(fetched, model or store.BUNDLED),
    ]
    written = {out / path: data for path, data in site_of(files).items()}
    outputs.save(written)
    for old in sorted([*out.glob("pieces/*"), *out.glob("version-*/**/*"), *out.glob("version-*")], reverse=True):
        if old.is_file() and old not in written and receipts.is_ours(old):
            old.unlink()
        elif old.is_dir() and not any(old.iterdir()):
            old.rmdir()


def site_of(files: list[File]) -> dict[str, bytes]:
    """The site's files, by their paths."""
    hashes = "".join(file.path + _digest(file.data) for file in files)
    version = f"version-{_digest(hashes.encode())[:12]}"
    index = File("index.html", "page", _index(version))
    site = {f"{version}/{file.path}": file.data for file in files if file.group == "page"}
    table = {}
    for file in (index, *files):
        packed = gzip.compress(file.data, mtime=0, compresslevel=9 if file.group == "start" else 6)
        cut = (packed[at : at + _PIECE_BYTES] for at in range(0, len(packed), _PIECE_BYTES))
        pieces = [(f"{_digest(piece)}.bin", piece) for piece in cut]
        site |= {f"pieces/{name}": piece for name, piece in pieces}
        table[file.path] = {
            "group": file.group,
            "type": _MEDIA_TYPES.get(Path(file.path).suffix, "application/octet-stream"),
            "pieces": [(name, len(piece)) for name, piece in pieces],
        }
    constants = {"VERSION": version, "POLICIES": _POLICIES, "FILES": table}
    script = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    return site | {index.path: index.data, _SERVICE_WORKER.name: script.encode() + _SERVICE_WORKER.read_bytes()}


def _page_files() -> Iterator[File]:
    for path, data in files_in(STATIC).items():
        if not path.endswith((".html", ".md")):
            yield File(f"static/{path}", "page", data.replace(b'"START"', b'"../../"') if "manifest" in path else data)


def _runtime_files(folder: Path) -> Iterator[File]:
    for group, sources in runtime.PINS["files"].items():
        for name, source in sources.items():
            yield File(f"runtime/{group}/{name}", group, (folder / source).read_bytes())


def _index(version: str) -> bytes:
    page = (STATIC / "index.html").read_text("utf-8").replace("<html ", "<html data-app ")
    return page.replace('<meta charset="utf-8">', _HEAD).replace('"static/', f'"{version}/static/').encode()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
