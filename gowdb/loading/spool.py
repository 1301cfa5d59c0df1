"""A temporary file for what a load has read, so that memory does not grow with its input."""

import os
import pickle
import tempfile
import weakref
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


class Spool:
    """The file goes when nothing refers to the spool, or when the process ends."""

    def __init__(self) -> None:
        self.file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self.file.close)

    def put(self, value: T) -> "Spooled[T]":
        offset = self.file.seek(0, os.SEEK_END)
        pickle.dump(value, self.file)
        return Spooled(self, offset)


@dataclass(frozen=True, slots=True)
class Spooled(Generic[T]):
    """A value in a spool."""

    spool: Spool
    offset: int

    def get(self) -> T:
        self.spool.file.seek(self.offset)
        value: T = pickle.load(self.spool.file)
        return value
