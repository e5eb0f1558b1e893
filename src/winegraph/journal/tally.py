"""How many bottles of one wine are left, when a newer export may already reflect some of the journal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from winegraph.lists.events import Event


@dataclass
class Tally:
    """A wine's count in the file, and what the journal knows that the file does not."""

    listed: int
    drunk: int = 0
    added: int = 0
    opened: Event | None = None

    @property
    def left(self) -> int:
        return max(self.listed + self.added - self.drunk, 0)

    def record(self, event: Event) -> None:
        if event.action == "add":
            self.added += event.count
        elif event.action == "open":
            self.opened = event
        elif event.action == "drink":
            self.drunk, self.opened = self.drunk + min(event.count, self.left), None
        else:
            self.drunk, self.added = max(self.listed - event.count, 0), max(event.count - self.listed, 0)

    def reconcile(self, listed: int) -> None:
        """Take in the file's new count.

        A fall is put down to bottles that the journal drank, and a rise to those that it added. Where the journal
        cannot explain the change, somebody has counted that wine again, and the file is believed.
        """
        change, self.listed = listed - self.listed, listed
        if change < -self.drunk:
            self.opened = None
        if change and (change == self.added - self.drunk or not -self.drunk <= change <= self.added):
            self.drunk = self.added = 0
        elif change < 0:
            self.drunk += change
        else:
            self.added -= change


def tally(events: Sequence[Event], seen: Mapping[str, Sequence[int]], listed: int) -> Tally:
    """Of one wine's events, oldest first, where the file now has `listed` bottles of it.

    `seen` has, by an event's id, the counts that later exports were seen to give before the wine's next event.
    """
    found = Tally(events[0].listed)
    for event in events:
        found.reconcile(event.listed)
        found.record(event)
        for count in seen.get(event.id, ()):
            found.reconcile(count)
    found.reconcile(listed)
    return found
