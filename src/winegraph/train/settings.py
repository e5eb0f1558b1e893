"""Every setting of training, with its default. A TOML file overrules any of them."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import (
    BaseModel,
    ConfigDict,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
)

from winegraph.errors import BadInput

PRESETS = Path(__file__).parent / "presets"


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class TextSettings(Section):
    phrase_min_count: PositiveInt = 15
    phrase_threshold: PositiveFloat = 60.0
    """How many times more often than by chance two terms must meet to become a phrase."""
    dimensions: PositiveInt = 300
    window: PositiveInt = 5
    min_count: PositiveInt = 8
    subsampling: NonNegativeFloat = 1e-4
    epochs: PositiveInt = 10


class WineSettings(Section):
    min_reviews: PositiveInt = 31
    """The reviews that a variety and a place need to be a wine."""
    min_reviews_classic: PositiveInt = 5
    """The same for the usual wine of an appellation or style in knowledge/, whose profile does not rest on reviews."""
    min_reviews_producer: PositiveInt = 4
    shrinkage: PositiveFloat = 12.0
    """The number of reviews at which a grape's or a place's own evidence counts for half."""


class Settings(Section):
    seed: NonNegativeInt = 0
    threads: NonNegativeInt = 0
    """0 uses every core. With 1, training gives the same model every time."""
    calibrated: bool = True
    """False gives the paper's tastes, which come from word vectors alone."""
    text: TextSettings = TextSettings()
    wines: WineSettings = WineSettings()


def load_settings(preset: str = "default", file: Path | None = None) -> Settings:
    """A preset, with whatever `file` says laid over it."""
    presets = {path.stem: path for path in PRESETS.glob("*.toml")}
    if preset not in presets:
        raise BadInput(f"There is no preset called {preset!r}. The presets are {', '.join(sorted(presets))}.")
    try:
        values = _merged(_toml(presets[preset]), _toml(file) if file else {})
        return Settings.model_validate(values)
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise BadInput(f"{file} is not a TOML file: {error}.") from error
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInput(f"In {file}, {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error


def _toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8-sig"))


def _merged(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    sections = [name for name in base if isinstance(base[name], dict) and isinstance(over.get(name), dict)]
    return base | over | {name: base[name] | over[name] for name in sections}
