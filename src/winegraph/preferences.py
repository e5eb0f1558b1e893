"""A person's standing wishes: their usual cellar, their market, corrections, and wines to pin or ban."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from winegraph.arguments import check_type, check_words
from winegraph.errors import BadInput
from winegraph.taste import TASTES, Taste
from winegraph.text import listed, slug

_SHAPES = {"cellar": str, "market": str, "pin": list, "ban": list, "read_as": dict, "tastes": dict}


@dataclass(frozen=True)
class Preferences:
    """A wine is named by any words that its label or its name all have."""

    cellar: Path | None = None
    pin: Sequence[str] = ()
    ban: Sequence[str] = ()
    read_as: Mapping[str, str] = field(default_factory=dict)
    tastes: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    market: str | None = None
    """The country whose shops they buy from, by its code or its name."""

    def __post_init__(self) -> None:
        check_type("market", self.market, str | None, "a country's code or name")
        check_words("pin", self.pin)
        check_words("ban", self.ban)
        check_type("read_as", self.read_as, Mapping, "a dictionary of labels")
        check_words("read_as", [*self.read_as, *self.read_as.values()])
        check_type("tastes", self.tastes, Mapping, "a dictionary of labels")
        for tastes in self.tastes.values():
            Taste.of([0] * len(TASTES)).overruled(tastes)


def naming(names: Sequence[str] | Mapping[str, Any], *texts: str) -> list[str]:
    """Those of the names that name a wine with these texts."""
    held = _words(" ".join(texts)) if names else frozenset()
    return [name for name in names if _words(name) and _words(name) <= held]


def usual_settings() -> Path:
    """The file that is read when none is named. It may not exist."""
    from platformdirs import user_config_path

    return Path(os.environ.get("WINEGRAPH_SETTINGS") or user_config_path("winegraph") / "settings.toml").expanduser()


def first_journal() -> Path:
    """The journal of a cellar that starts from nothing. Once it exists, it is the usual cellar if none is named."""
    return usual_settings().with_name("my-wines.journal.csv")


def load_preferences(path: str | Path | None = None) -> Preferences:
    """From `path`; or else from $WINEGRAPH_SETTINGS or the user's own settings.toml, if there is one."""
    check_type("path", path, str | os.PathLike | None, "a path")
    if path is None and (named := os.environ.get("WINEGRAPH_SETTINGS")) and not usual_settings().exists():
        raise BadInput(f"$WINEGRAPH_SETTINGS names {named}, and there is no such file.")
    file = usual_settings() if path is None else Path(path).expanduser()
    found = _read(file) if path is not None or file.exists() else Preferences()
    return replace(found, cellar=first_journal()) if not found.cellar and first_journal().exists() else found


def _read(path: Path) -> Preferences:
    import tomllib

    from winegraph.documents import decoded

    try:
        data = path.read_bytes()
        return _checked(tomllib.loads(decoded(data, "It").read() if data.strip() else ""), path.parent)
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from None
    except (tomllib.TOMLDecodeError, BadInput) as error:
        raise BadInput(f"In {path}: {error}") from None
    except (ValueError, RecursionError):  # tomllib lets these through.
        raise BadInput(f"In {path}: a number is too long, or lists are nested too deeply.") from None


def _checked(values: dict[str, Any], folder: Path) -> Preferences:
    for name, value in values.items():
        if name not in _SHAPES:
            raise BadInput(f"there is no setting called {name!r}. The settings are {listed(list(_SHAPES))}.")
        members = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
        if not isinstance(value, _SHAPES[name]) or not all(
            isinstance(each, dict if name == "tastes" else str) for each in members
        ):
            raise BadInput(f"{name} is not written as the manual shows it.")
    cellar = values.pop("cellar", None)
    return Preferences(cellar=folder / os.path.expanduser(cellar) if cellar else None, **values)  # noqa: PTH111


@lru_cache(maxsize=1024)
def _words(text: str) -> frozenset[str]:
    return frozenset(slug(text).split("-")) - {""}
