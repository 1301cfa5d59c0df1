"""What the reader of each format yields and raises. `records.py` makes records of these."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gowdb.errors import GowdbError
from gowdb.text.model import Sentence


class Unreadable(GowdbError):
    """A file or row cannot be read. The message says why, and leaves naming it to the caller."""


class TooLarge(Unreadable):
    """A file or row is past one of the limits."""

    def __init__(self, what: str, limit: int, unit: str) -> None:
        super().__init__(what, limit, unit)

    def __str__(self) -> str:
        return "{} is over the limit of {:,} {}".format(*self.args)


class MissingColumn(Unreadable):
    """A table lacks the column that should hold its texts or its ids."""


@dataclass(slots=True)
class Entry:
    """One document in a file. Its id is not yet final, and its fields have no types."""

    text: str
    id: str = ""
    row: int | None = None
    """Its number among the file's documents, from 1. None if the file is the document."""
    fields: Mapping[str, object] = field(default_factory=dict)
    sentences: list[Sentence] | None = None


@dataclass(frozen=True, slots=True)
class BadRow:
    """A row that cannot be read, in a file whose other rows can."""

    row: int | None
    error: Unreadable


@dataclass(frozen=True, slots=True)
class NoText:
    """A sheet or pages that were left out because they have no text, such as a sheet of totals."""

    reason: str


@dataclass(frozen=True, slots=True)
class FileNotice:
    """What the user should know about how a file was read: the message of a `Notice`."""

    message: str
    rows: int = 0
    """How many rows were passed over here. They still count when later rows are numbered."""


FileItem = Entry | BadRow | NoText | FileNotice
