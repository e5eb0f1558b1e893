"""Fill a data folder. A file gets its name only when it is whole and checked."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from rich.progress import Progress

from winegraph.errors import BadInput
from winegraph.store import Outputs, real, replacing
from winegraph.tables import log
from winegraph.train.download.convert import DAMAGED, compounds
from winegraph.train.download.fetch import Bar, fetch, fetch_batches, mirrored
from winegraph.train.download.sources import CIDS, SOURCES, Original, Source

BATCHES = ".pubchem-batches"  # hidden, so that `find` never looks inside


def download(
    folder: Path,
    *,
    only: Sequence[str] = (),
    mirror: str | None = None,
    progress: Progress | None = None,
    force: bool = False,
) -> None:
    """Fetch and convert every input that the folder lacks, or `only` those named.

    `mirror` replaces the scheme and host of every address. If some inputs fail, the rest are still fetched, and one
    BadInput says where to put each by hand. A file that is there and fails its check is replaced only with `force`.
    """
    choices = dict.fromkeys(map(_input_of, SOURCES))
    if unknown := [name for name in only if name not in choices and name not in SOURCES]:
        raise BadInput(f"There is no input named {', '.join(unknown)}. Choose from {', '.join(choices)}.")
    if mirror is not None and not mirror.lower().startswith(("http://", "https://")):
        raise BadInput(f"The mirror {mirror!r} must start with http:// or https://.")
    wanted = {name for name in SOURCES if not only or name in only or _input_of(name) in only}
    if any(SOURCES[name].needs_nodes for name in wanted):
        wanted.add("nodes")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{folder} cannot be used as a folder: {error.strerror}.") from None
    lacking = {name: source for name, source in SOURCES.items() if name in wanted and not _is_there(source, folder)}
    originals = [original.file for source in SOURCES.values() if source.convert for original in source.originals]
    outputs = Outputs([folder / file for file in originals], force)
    outputs.check(*(folder / source.file for source in lacking.values()))

    progress = progress or Progress(disable=True)
    failures: dict[str, str] = {}
    for name, source in lacking.items():
        if source.needs_nodes and "nodes" in failures:
            failures[name] = "It needs the nodes first."
            continue
        bar = Bar(progress, progress.add_task(name.replace("_", " "), total=None))
        try:
            _make(source, folder, mirror, bar)
            progress.update(bar.task, total=bar.total or 1, completed=bar.total or 1)
        except (BadInput, OSError) as error:
            progress.remove_task(bar.task)
            cause = f"{error.strerror or error}." if isinstance(error, OSError) else str(error)
            failures[name] = cause + "".join(_by_hand(original, folder, mirror) for original in source.originals)
    if failures:
        causes = "".join(f"\n{name}: {cause}" for name, cause in failures.items())
        raise BadInput(f"Some inputs could not be fetched. Save them by hand, then run the download again.{causes}")


def _input_of(source: str) -> str:
    """The collection that a table such as "bottles/decanter" belongs to. Any other source is an input itself."""
    return source.partition("/")[0]


def _by_hand(original: Original, folder: Path, mirror: str | None) -> str:
    if CIDS in original.address:
        return (
            "\n  Finished batches are kept, so another run goes on from there. Or get the Fingerprint2D property of "
            f"the compounds in the nodes' id column from PubChem, and save that CSV table as {folder / original.file}"
        )
    return f"\n  Save {mirrored(original.address, mirror)} as {folder / original.file}"


def _is_there(source: Source, folder: Path) -> bool:
    for path in (folder / file for file in (*source.instead, source.file)):
        if path.is_file():
            try:
                _check(source, path)
            except (BadInput, OSError) as error:
                log.warning("%s", error)
            else:
                return True
    return False


def _check(source: Source, path: Path) -> None:
    if not source.convert:
        _check_blob(source.originals[0], path)
    if source.read:
        source.read([path])


def _check_blob(original: Original, path: Path) -> None:
    if blob := original.blob:
        data = path.read_bytes()
        found = hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest()
        if found != blob:
            raise BadInput(f"{path} is not the published file: its git blob hash is {found}, not {blob}.")


def _check_new(source: Source, staged: Path) -> None:
    try:
        _check(source, staged)
    except BadInput as error:
        raise BadInput(str(error).replace(str(staged), f"The new {Path(source.file).name}")) from None


def _make(source: Source, folder: Path, mirror: str | None, bar: Bar) -> None:
    nodes = folder / SOURCES["nodes"].file
    missing = [original for original in source.originals if not (folder / original.file).is_file()]
    for original in missing if source.convert else source.originals:
        address = mirrored(original.address, mirror)
        with replacing(folder / original.file) as staged:
            with staged.open("wb") as output:
                if CIDS in address:
                    fetch_batches(address, sorted(set(compounds(nodes)["cid"])), output, bar, folder / BATCHES)
                else:
                    fetch(address, output, bar)
            if not source.convert:
                _check_new(source, staged)
    if source.convert:
        originals = [folder / original.file for original in source.originals]
        try:
            for original in source.originals:
                _check_blob(original, folder / original.file)
            converted = source.convert(*originals, *[nodes] * source.needs_nodes)
            with replacing(folder / source.file) as staged:
                staged.write_bytes(converted)
                _check_new(source, staged)
        except DAMAGED as error:
            # A bad download must not pass for a hand-placed file next time; the user's own files are left alone.
            for original in missing:
                real(folder / original.file).unlink()
            if isinstance(error, BadInput):
                raise
            names = " or ".join(map(str, originals))
            raise BadInput(f"{names} is damaged or is not the expected file ({error}).") from None
