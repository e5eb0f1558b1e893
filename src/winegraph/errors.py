"""What can go wrong, each with a message written for the person who asked."""

from collections.abc import Iterable


class WineGraphError(Exception):
    """The base of every error that WineGraph raises on purpose."""


class NotUnderstood(WineGraphError, LookupError):
    """A dish, wine or name that the model does not know. `nearest` holds known names that look like it."""

    def __init__(self, message: str, nearest: Iterable[str] = ()) -> None:
        self.nearest = tuple(nearest)
        super().__init__(f"{message} Nearest known names: {', '.join(self.nearest)}." if self.nearest else message)


class BadInput(WineGraphError, ValueError):
    """A file, setting or argument that cannot be used."""


class SeveralRecipes(BadInput):
    """A file or a text that holds several recipes, with no word on which is meant. `titles` has them in order."""

    def __init__(self, message: str, titles: Iterable[str] = ()) -> None:
        self.titles = tuple(titles)
        super().__init__(message)


class SeveralDishes(BadInput):
    """A line that seems to name several dishes, and was given as the only one. `dishes` has them apart."""

    def __init__(self, message: str, dishes: Iterable[str] = ()) -> None:
        self.dishes = tuple(dishes)
        super().__init__(message)


class SeveralLots(BadInput):
    """A label that could mean several lots of a cellar. Each text of `nearest` means just one of them."""

    def __init__(self, message: str, nearest: Iterable[str] = ()) -> None:
        self.nearest = tuple(nearest)
        super().__init__(message)


class BadModel(WineGraphError):
    """A model folder that is missing, damaged, too new, or without the part that was asked for."""
