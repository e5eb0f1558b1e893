"""Requests: progress, time-outs, and patience with a busy server."""

import hashlib
import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import sleep
from typing import BinaryIO
from urllib.parse import urlsplit

import pooch
import requests
from rich.progress import Progress, TaskID

from winegraph.errors import BadInput
from winegraph.store import replacing
from winegraph.train.download.sources import CIDS

TIMEOUT = 60.0  # seconds of silence
BUSY = (429, 502, 503, 504)  # statuses that are worth another try
BACK_OFF = (1, 2, 4, 8, 16)  # seconds to wait after each answer that says the server is busy
BATCH = 100  # compounds in a request, which keeps its address short
PAUSE = 0.25  # PubChem allows five requests a second


@dataclass
class Bar:
    """A Rich task in the shape of the progress bar that Pooch drives."""

    progress: Progress
    task: TaskID
    total: int = 0

    def update(self, size: int) -> None:
        self.progress.update(self.task, total=self.total or None, advance=size)

    def reset(self) -> None:
        """Pooch calls this just before it fills the bar."""
        self.progress.update(self.task, completed=0)

    def close(self) -> None:
        """The task outlives the request."""


def mirrored(address: str, mirror: str | None) -> str:
    """The address with the mirror in place of its scheme and host."""
    return mirror.rstrip("/") + urlsplit(address).path if mirror else address


def fetch(address: str, output: BinaryIO, bar: Bar | None = None) -> None:
    """Write what is at an address."""
    downloader = pooch.HTTPDownloader(progressbar=bar or False, chunk_size=1 << 16, timeout=TIMEOUT)
    for wait in (*BACK_OFF, None):
        try:
            downloader(address, output, None)
        except requests.HTTPError as error:
            status = getattr(error.response, "status_code", None)
            if status not in BUSY or wait is None:
                raise BadInput(f"The server answered with status {status}.") from None
            sleep(wait)
        except requests.Timeout:
            raise BadInput(f"The server did not answer within {TIMEOUT:g} seconds.") from None
        except requests.exceptions.SSLError:
            raise BadInput("No secure connection could be made: check the server's certificate.") from None
        except requests.RequestException:
            raise BadInput("The server could not be reached, or the connection broke off.") from None
        else:
            return


def fetch_batches(address: str, cids: Sequence[int], output: BinaryIO, bar: Bar, kept: Path) -> None:
    """Write PubChem's answers for all the compounds, one after another.

    Each answer stays in the folder `kept` until the last has come, so a run that fails loses only its current batch.
    """
    bar.total = len(cids)
    files = []
    for start in range(0, len(cids), BATCH):
        batch = cids[start : start + BATCH]
        numbers = ",".join(map(str, batch))
        file = kept / f"batch.{hashlib.sha256(numbers.encode()).hexdigest()}.csv"
        if not file.is_file():
            answer = _fingerprints(address.replace(CIDS, numbers))
            with replacing(file) as staged:
                staged.write_bytes(answer)
        output.write(file.read_bytes())
        files.append(file)
        bar.update(len(batch))
    output.flush()
    for file in files:
        file.unlink()
    with suppress(OSError):  # Something else is in it.
        kept.rmdir()


def _fingerprints(address: str) -> bytes:
    answer = io.BytesIO()
    sleep(PAUSE)
    fetch(address, answer)
    if b"Fingerprint2D" not in answer.getvalue().partition(b"\n")[0]:
        raise BadInput("The server's answer is not a table of fingerprints.")
    return answer.getvalue().rstrip() + b"\n"
