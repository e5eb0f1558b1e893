"""A kind of note that some layouts leave out."""


class ReadingNote(str):
    """A sentence on how a file was read. Whoever gave the file is shown it, but it is not printed on a card."""
