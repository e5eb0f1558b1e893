"""The wines that a request brings, and the questions that add to their journal. The server keeps nothing."""

from typing import Any

from winegraph.answers.journal import HistoryAnswer, cellar_csv
from winegraph.documents import Source
from winegraph.errors import BadInput
from winegraph.journal import file
from winegraph.journal.keeping import Journal, Recorded
from winegraph.lists.lots import Cellar
from winegraph.model import Model
from winegraph.schemas import as_labels
from winegraph.web.questions import (
    AddQuestion,
    CountQuestion,
    DrinkQuestion,
    File,
    Stocked,
    UndoQuestion,
    Upload,
    Uploads,
)


def drink(model: Model, asked: DrinkQuestion) -> Recorded:
    """The event that takes bottles out of a cellar, or marks one as opened. Keep it, and send it in `journal`."""
    return _journal(model, asked).drink(**_own_fields(asked))


def add(model: Model, asked: AddQuestion) -> Recorded:
    """The event that puts bottles in a cellar."""
    fields = _own_fields(asked)
    if isinstance(asked.label, File):
        fields["label"] = asked.label.source
    return _journal(model, asked).add(**fields)


def count(model: Model, asked: CountQuestion) -> Recorded:
    """The event that says how many bottles of a wine there really are."""
    return _journal(model, asked).count(asked.label, asked.count)


def undo(model: Model, asked: UndoQuestion) -> Recorded:
    """The event that takes another back."""
    return _journal(model, asked).undo(asked.id)


def history(model: Model, asked: Stocked) -> HistoryAnswer:
    """What a journal records, and what was assumed of a newer export."""
    return HistoryAnswer.of(_journal(model, asked))


def journal_table(model: Model, asked: Stocked) -> str:
    """A journal as the command line keeps it."""
    return file.as_csv(_journal(model, asked).events)


def cellar_table(model: Model, asked: Stocked) -> str:
    """A cellar as it stands."""
    return cellar_csv(needed_stock(model, asked))


def stock_of(model: Model, asked: Stocked) -> Cellar | None:
    if asked.journal is not None:
        return _journal(model, asked).cellar
    return model.cellar(*_wines(asked)) if asked.stock_given else None


def needed_stock(model: Model, asked: Stocked) -> Cellar:
    if (stock := stock_of(model, asked)) is None:
        raise BadInput("This question needs a cellar, or wines.")
    return stock


def files_of(uploads: Uploads) -> tuple[list[Source], dict[str, str | list[str]]]:
    """The files, and the columns that any of them names."""
    given = [uploads] if isinstance(uploads, Upload) else uploads
    return [each.source for each in given], {role: column for each in given for role, column in each.columns.items()}


def _wines(asked: Stocked) -> tuple[Any, ...]:
    """The first arguments of `Model.cellar` and `Model.journal`."""
    if asked.cellar and asked.wines is not None:
        raise BadInput("Give a cellar or wines, but not both.")
    if not asked.cellar:
        return (None if asked.wines is None else as_labels(asked.wines),)
    given = [asked.cellar] if isinstance(asked.cellar, Upload) else asked.cellar
    return *files_of(given), [correction for each in given for correction in each.listed_corrections]


def _journal(model: Model, asked: Stocked) -> Journal:
    """Its events are always given, so that the server's own journal is never opened."""
    events = asked.journal.source if isinstance(asked.journal, File) else asked.journal or []
    return model.journal(*_wines(asked), events=events)


def _own_fields(asked: Stocked) -> dict[str, Any]:
    return asked.model_dump(exclude=set(Stocked.model_fields))
