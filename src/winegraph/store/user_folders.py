"""Where WineGraph keeps things of its own between runs. A variable of the environment moves each."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """For what can be made again: training's finished stages, and the app's runtime."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("WINEGRAPH_CACHE") or user_cache_path("winegraph"))


def receipts_folder() -> Path:
    from platformdirs import user_state_path

    return Path(os.environ.get("WINEGRAPH_STATE") or user_state_path("winegraph")) / "receipts"
