"""Telling that a file is still just as WineGraph wrote it.

A header or a generator's tag outlives editing, so it cannot tell our table from the cellar that somebody made of it.
Each file that is saved leaves a receipt instead: an empty file, named after the hash of its bytes.
"""

import hashlib
import logging
import os
from pathlib import Path

from winegraph.store.user_folders import receipts_folder


def keep(data: bytes) -> None:
    """Note that WineGraph wrote these bytes."""
    folder = receipts_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        (folder / hashlib.sha256(data).hexdigest()).touch()
    except OSError as error:
        logging.getLogger("winegraph").warning(
            "No receipt could be kept in %s (%s), so to replace this file you must force the save.",
            folder,
            error.strerror,
        )


def is_ours(path: Path) -> bool:
    """Whether WineGraph wrote this file, under any name, and nobody has changed it since."""
    with path.open("rb") as file:
        receipt = receipts_folder() / hashlib.file_digest(file, "sha256").hexdigest()
    return os.path.exists(receipt)  # noqa: PTH110 (Path raises where the folder may not be read)
