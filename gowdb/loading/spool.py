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
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def keep(self, value: T) -> "Kept[T]":
        offset = self._file.seek(0, os.SEEK_END)
        pickle.dump(value, self._file)
        return Kept(self, offset)

    def read(self, offset: int) -> object:
        self._file.seek(offset)
        return pickle.load(self._file)


@dataclass(frozen=True, slots=True)
class Kept(Generic[T]):
    """A value in a spool."""

    spool: Spool
    offset: int

    def get(self) -> T:
        value: T = self.spool.read(self.offset)  # type: ignore[assignment]
        return value
