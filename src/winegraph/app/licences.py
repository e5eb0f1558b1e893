"""The page that gives the model's credits and terms, and the licence of all that the app holds."""

import json
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from winegraph.app.runtime import PINS, Runtime
from winegraph.web import STATIC


class Licence(NamedTuple):
    name: str
    summary: str
    texts: list[str]


def licences_page(runtime: Runtime, manifest: Mapping[str, Any]) -> bytes:
    wheels = sorted(distributions(path=[str(runtime.folder / "wheels")]), key=lambda each: each.name.lower())
    vendored = sorted((STATIC / "vendor").glob("LICENSE-*"))
    licences = [
        *map(_of_wheel, [distribution("winegraph"), *wheels]),
        *_of_npm(runtime),
        *(Licence(path.name.removeprefix("LICENSE-"), "", _texts([path])) for path in vendored),
    ]
    template = jinja2.Template(Path(__file__).with_name("licences.html").read_text("utf-8"), autoescape=True)
    return str(template.render(manifest=manifest, licences=licences)).encode()


def _of_wheel(wheel: Distribution) -> Licence:
    files = [Path(file.locate()) for file in wheel.files or () if file.parts[0].endswith(".dist-info")]
    named = [file for file in files if "licenses" in file.parts or file.name.startswith(("LICEN", "COPYING"))]
    return Licence(
        f"{wheel.name} {wheel.version}", str(wheel.metadata.json.get("license_expression", "")), _texts(named)
    )


def _of_npm(runtime: Runtime) -> Iterator[Licence]:
    for name, pin in PINS["npm"].items():
        about = json.loads((runtime.folder / name / "package.json").read_bytes())
        source = about["repository"]["url"].removeprefix("git+")
        summary = f"{about['license']}, with its source at {source}. It holds {pin['holds']}."
        yield Licence(f"{name} {pin['version']}", summary, _texts((runtime.folder / name).glob("LICEN*")))


def _texts(files: Iterable[Path]) -> list[str]:
    return [file.read_text("utf-8", "replace") for file in files]
