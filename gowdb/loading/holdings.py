"""The documents that a corpus holds when a load begins, and the ways to look them up."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gowdb.loading.spool import Kept, Spool
from gowdb.metadata import types
from gowdb.metadata.cells import Cell, Cells
from gowdb.metadata.types import Types
from gowdb.store.headers import Header, Origin


@dataclass(frozen=True, slots=True, eq=False)
class Held:
    """A stored document, whose metadata waits in the spool."""

    id: str
    origin: Origin
    text_digest: str
    has_joined: bool
    header: Kept[Header]

    @property
    def cells(self) -> Cells:
        return self.header.get().cells


class Holdings:
    def __init__(self, headers: Iterable[Header], field_types: Types, spool: Spool) -> None:
        self.types = field_types
        self.by_id: dict[str, Held] = {}
        self.by_text: dict[str, list[Held]] = defaultdict(list)
        self.by_source: dict[str, dict[str, list[Held]]] = defaultdict(dict)
        """By source, and then by the name of the file."""
        self.numbered: dict[str, list[Held]] = defaultdict(list)
        """Rows that have their place as their id, by the name of their file."""
        self.unnamed: dict[str, list[Held]] = defaultdict(list)
        """Rows from memory that have a hash as their id, by the mark of their table."""
        self.is_missing = cache(_is_missing)
        found = [
            Held(h.id, h.origin, h.text_digest, bool(h.cells.joined), spool.keep(h))
            for h in headers
        ]
        for held in sorted(found, key=_place):
            self.by_id[held.id] = held
            self.by_text[held.text_digest].append(held)
            for source in held.origin.sources:
                self.by_source[source].setdefault(held.origin.file, []).append(held)
            if held.origin.naming == "row":
                self.numbered[held.origin.file].append(held)
            elif held.origin.naming == "text":
                self.unnamed[held.origin.table].append(held)

    def values(self, cells: Mapping[str, Cell]) -> dict[str, object]:
        """Cells in a form to compare rows by: neither their spelling nor their folder counts."""
        typed = types.properties(self.types, cells)
        return {name: value for name, value in typed.items() if name != "folder"}

    def agree(self, one: Mapping[str, Cell], other: Mapping[str, Cell]) -> bool:
        """Whether two rows have the same values in the columns that both fill."""
        shared = one.keys() & other.keys()
        first, second = ({name: cells[name] for name in shared} for cells in (one, other))
        return first == second or self.values(first) == self.values(second)


def _is_missing(source: str) -> bool:
    """Whether a source is a file that is no longer there."""
    path = Path(source)
    return path.is_absolute() and not path.exists()


def _place(held: Held) -> tuple[str, int, str]:
    """Rows in the order of their table: a shorter number is a smaller one."""
    return held.origin.file, len(held.id), held.id
