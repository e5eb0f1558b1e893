"""Options that several commands share."""

import os.path
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import lru_cache, wraps
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

import winegraph
from winegraph import store
from winegraph.cli.terminal import progress_bars
from winegraph.model import parts_of
from winegraph.preferences import usual_settings

T = TypeVar("T")
Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

_PICTURES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp", ".avif", ".tif", ".tiff", ".gif", ".bmp")
_PRICE_FILTERS = ("min_price", "max_price", "currency", "by_the_glass")
FILTERS = ("colour", "sparkling", "country", "grape", "keep", "leave", *_PRICE_FILTERS)


class _Path(click.Path):
    """A shell leaves the `~` of `--csv=~/wines.csv` as it is."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(os.path.expanduser(value), param, ctx)  # noqa: PTH111 (Path raises on ~$list.xlsx)


FILE = _Path(path_type=Path, dir_okay=False)
FOLDER = _Path(path_type=Path, file_okay=False)


def refuse(*names: str, because: str) -> None:
    """Refuse any of these parameters that was given, since it would have no effect."""
    context = click.get_current_context()
    for option in context.command.params:
        if option.name in names and context.get_parameter_source(option.name) is ParameterSource.COMMANDLINE:
            raise winegraph.BadInput(f"{'/'.join(option.opts[:1] + option.secondary_opts)} has no effect {because}.")


def is_picture(given: str) -> bool:
    """Whether a label ends as the name of a picture's file does."""
    return given.lower().endswith(_PICTURES)


def outputs(force: bool, *inputs: str | Path | None) -> store.Outputs:
    """The rule for what the running command saves. It spares these inputs, and those of the shared options."""
    shared = click.get_current_context().meta.get("inputs", [])
    return store.Outputs([path for path in (*inputs, *shared) if path], force)


def note_inputs(*paths: Path | None) -> None:
    click.get_current_context().meta.setdefault("inputs", []).extend(paths)


def file(name: str, purpose: str, *aliases: str) -> Decorator:
    return click.option(name, *aliases, type=FILE, metavar="FILE", help=purpose)


def folder(name: str, purpose: str, *, required: bool = False) -> Decorator:
    return click.option(name, type=FOLDER, metavar="DIR", help=purpose, required=required)


def words(name: str, *, required: bool = True) -> Decorator:
    """An argument that needs no quotation marks."""
    return click.argument(name, nargs=-1, required=required, callback=lambda _context, _option, given: " ".join(given))


def top(default: int) -> Decorator:
    return click.option("--top", "-n", type=click.IntRange(1), default=default, metavar="N", help="How many to show.")


def loading(command: Command) -> Command:
    """Adds --model and --settings, and calls the command with the model. Any --market overrules the setting."""

    @wraps(command)
    def with_model(model: Path | None, settings: Path | None, market: str | None = None, **options: Any) -> Any:
        preferences = winegraph.load_preferences(settings)
        loaded = winegraph.load(model, replace(preferences, market=market or preferences.market))
        note_inputs(
            settings or usual_settings(),
            parts_of(loaded).preferences.cellar,
            *store.model_files(model or store.BUNDLED),
        )
        return command(loaded, **options)

    return model(settings(with_model))


def answering(command: Command) -> Command:
    """Adds --json as well."""
    return loading(click.option("--json", "as_json", is_flag=True, help="Print JSON.")(command))


def from_cellar(command: Command) -> Command:
    """Adds --from, and calls the command with that cellar, the person's usual one, or None."""

    @wraps(command)
    def with_cellar(
        model: winegraph.Model, sources: tuple[Path, ...], any_wine: bool, columns: dict[str, str], **options: Any
    ) -> Any:
        if sources:
            refuse("any_wine", because="with --from. Give one or the other")
        usual = None if any_wine else parts_of(model).preferences.cellar
        paths = sources or ((usual,) if usual else ())
        if not paths:
            refuse("columns", because="without a cellar or wine list. Name one with --from")
        return command(model, cellar=read_cellar(model, paths, columns) if paths else None, **options)

    any_wine = click.option("--any-wine", is_flag=True, help="Look beyond your usual cellar.")
    purpose = "Choose from this cellar or wine list. Repeat it for more pages."
    sources = click.option("--from", "sources", type=FILE, multiple=True, metavar="FILE", help=purpose)
    return sources(any_wine(columns("--columns")(with_cellar)))


def read_cellar(model: winegraph.Model, paths: Sequence[Path], columns: dict[str, str]) -> "winegraph.Cellar":
    """Neither its files nor its journal may then be saved over."""
    from winegraph.journal.file import journal_of

    note_inputs(*paths, journal_of(paths[0]))
    with showing_progress():
        return model.cellar(paths, columns)


def with_journal(command: Command, *, may_start: bool = False) -> Command:
    """Adds --from, and calls the command with the journal of that cellar, of the usual one, or of a new one.

    A name that has neither a file nor a journal is refused, unless the command `may_start` a cellar under it.
    """

    @wraps(command)
    def opening(model: winegraph.Model, sources: tuple[Path, ...], columns: dict[str, str], **options: Any) -> Any:
        journal = model.journal(sources[0] if len(sources) == 1 else sources or None, columns)
        for path in sources or filter(None, [parts_of(model).preferences.cellar]):
            if not (path.exists() or journal.events or may_start):
                raise winegraph.BadInput(f"{path} cannot be read: No such file or directory.")
        return command(model, journal=journal, **options)

    purpose = "Your cellar, in place of the usual one. That file is never changed."
    sources = click.option("--from", "sources", type=FILE, multiple=True, metavar="FILE", help=purpose)
    return sources(columns("--columns")(opening))


def needed(cellar: T | None) -> T:
    if cellar is None:
        raise winegraph.BadInput("Name a cellar or a wine list with --from, or your usual cellar in the settings.")
    return cellar


@contextmanager
def showing_progress() -> Iterator[None]:
    """While photos or scans are read, on a terminal only."""
    if not sys.stderr.isatty():
        yield
        return
    from winegraph.documents.progress import watched

    with ExitStack() as stack:
        bars = lru_cache(lambda: stack.enter_context(progress_bars()))
        task = lru_cache(lambda name, pages: bars().add_task(f"Reading {name!r}", total=pages))
        with watched(lambda name, done, pages: bars().update(task(name, pages), completed=done)):
            yield


def columns(name: str) -> Decorator:
    def parsed(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
        pairs = [pair.partition("=") for each in given for pair in re.split(r",(?=\s*\w+\s*=)", each)]
        if not all(column for _, _, column in pairs):
            raise winegraph.BadInput(f"Write it like this: {name} name=Wein,price=4")
        return {role.strip(): column.strip() for role, _, column in pairs}

    return click.option(name, multiple=True, metavar="ROLE=COLUMN,...", callback=parsed, help="Say what columns hold.")


def diet(command: Command) -> Command:
    """Adds `vegetarian`, `vegan` and `without`, which limit the dishes that are suggested."""
    vegetarian = click.option("--vegetarian", is_flag=True, help="Only dishes without meat or fish.")
    vegan = click.option("--vegan", is_flag=True, help="Only dishes without meat, fish, milk, egg or honey.")
    without = click.option("--without", multiple=True, metavar="FOOD", help="No dish with it. No guide to allergens.")
    return vegetarian(vegan(without(command)))


def filters(command: Command) -> Command:
    """Adds the filters, and calls the command with them as `only`."""

    @wraps(command)
    def with_filter(*arguments: Any, sparkling: bool | None, leave: list[str], **options: Any) -> Any:
        keep = [word for name in ("colour", "country", "grape", "keep") for word in options.pop(name)]
        keep += {None: [], True: ["sparkling"], False: ["still"]}[sparkling]
        only = winegraph.Filter(keep, leave, **{name: options.pop(name) for name in _PRICE_FILTERS})
        return command(*arguments, only=only, **options)

    for option in reversed(_FILTERS):
        option(with_filter)
    return with_filter


def _tastes(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, float]:
    try:
        return {name.strip().lower(): float(level) for name, level in (each.split("=") for each in given)}
    except ValueError:
        raise winegraph.BadInput("Write a taste like this: --taste piquant=0.9") from None


_FILTERS = [
    click.option("--colour", "--color", multiple=True, metavar="COLOUR", help="Only red, white or rosé."),
    click.option("--sparkling/--still", default=None, help="Only with bubbles, or only without."),
    click.option("--country", multiple=True, metavar="NAME", help="Only from this country."),
    click.option("--grape", multiple=True, metavar="NAME", help="Only of this grape."),
    click.option(
        "--only",
        "keep",
        multiple=True,
        metavar="WORDS",
        help="Only this colour, grape, place or style, such as sweet, light, full, crisp, oaky, tannic, orange, "
        "'low alcohol' or alcohol-free; or a whole wish: 'no oak or red, under 20'.",
    ),
    click.option("--not", "leave", multiple=True, metavar="WORD", help="Not this. It takes the words of --only."),
    click.option("--min-price", metavar="PRICE", help="Such as 20 or £20. With no file, prices are the market's."),
    click.option("--max-price", metavar="PRICE", help="Likewise."),
    click.option("--currency", default="", metavar="NAME", help="Only what is priced in this, such as GBP."),
    click.option("--by-the-glass", is_flag=True, help="Only what a list sells by the glass, at that price."),
]
taste = click.option(
    "--taste", multiple=True, metavar="NAME=LEVEL", callback=_tastes, help="Overrule a taste, from 0 to 1."
)
occasion = click.option(
    "--occasion", metavar="KIND", help="everyday keeps a cellar's treasures back, and special brings them out."
)
guest_limits = click.option(
    "--guest", "limits", multiple=True, metavar="LIMIT", help='Some of the guests\' own, as in "2: no red".'
)
market = click.option("--market", metavar="COUNTRY", help="Where you buy, such as GB or Spain. The default is the US.")
method = click.option("--method", metavar="NAME", help="sommelier (the default), rules or graph.")
model = folder("--model", "A model from `winegraph train`, in place of the bundled one.")
settings = file("--settings", "Your settings, in place of the usual file.")
force = click.option("--force", is_flag=True, help="Replace a file that WineGraph did not write, or that has changed.")
data = folder("--data", "The folder of training data.", required=True)
cache = folder("--cache", "Where to keep finished stages.")
