"""One thing that is said of a wine with a dish."""

from dataclasses import dataclass
from typing import Literal

Side = Literal["for", "against", "note"]


@dataclass(frozen=True)
class Reason:
    text: str
    code: str
    """The same whatever the wording: a principle's name, or one of those that the manual lists."""
    side: Side
    """A note is neither for the wine nor against it. It tells of a doubt, or of how a method went about its work."""
