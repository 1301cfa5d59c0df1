"""The documents that are in the corpus when a load begins."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gowdb.loading.spool import Spool, Spooled
from gowdb.metadata import types
from gowdb.metadata.cells import Cell, Cells
from gowdb.metadata.types import Types
from gowdb.store.headers import Header, Origin


@dataclass(frozen=True, slots=True, eq=False)
class ExistingDocument:
    """A stored document, with its metadata in the spool."""

    id: str
    origin: Origin
    text_digest: str
    has_joined: bool
    header: Spooled[Header]

    @property
    def cells(self) -> Cells:
        return self.header.get().cells


class ExistingDocuments:
    """All of a corpus's documents, indexed in the ways that matching looks them up."""

    def __init__(self, headers: Iterable[Header], field_types: Types, spool: Spool) -> None:
        self.types = field_types
        self.by_id: dict[str, ExistingDocument] = {}
        self.by_text: dict[str, list[ExistingDocument]] = defaultdict(list)
        self.by_source: dict[str, dict[str, list[ExistingDocument]]] = defaultdict(dict)
        """By source, and then by the name of the file."""
        self.numbered: dict[str, list[ExistingDocument]] = defaultdict(list)
        """Rows that have their row number as their id, by the name of their file."""
        self.unnamed: dict[str, list[ExistingDocument]] = defaultdict(list)
        """Rows from memory that have a hash as their id, by the mark of their table."""
        self.file_has_gone = cache(_file_has_gone)
        found = [
            ExistingDocument(h.id, h.origin, h.text_digest, bool(h.cells.joined), spool.put(h))
            for h in headers
        ]
        for doc in sorted(found, key=_table_order):
            self.by_id[doc.id] = doc
            self.by_text[doc.text_digest].append(doc)
            for source in doc.origin.sources:
                self.by_source[source].setdefault(doc.origin.file, []).append(doc)
            if doc.origin.naming == "row":
                self.numbered[doc.origin.file].append(doc)
            elif doc.origin.naming == "text":
                self.unnamed[doc.origin.table].append(doc)

    def values(self, cells: Mapping[str, Cell]) -> dict[str, object]:
        """Typed values by which to compare rows, so that 1.0 equals 1. The folder is left out."""
        typed = types.properties(self.types, cells)
        return {name: value for name, value in typed.items() if name != "folder"}

    def agree(self, one: Mapping[str, Cell], other: Mapping[str, Cell]) -> bool:
        """Whether two rows have the same values in the columns that both fill."""
        shared = one.keys() & other.keys()
        first, second = ({name: cells[name] for name in shared} for cells in (one, other))
        return first == second or self.values(first) == self.values(second)


def _file_has_gone(source: str) -> bool:
    """Whether a source is a file that is no longer there."""
    path = Path(source)
    return path.is_absolute() and not path.exists()


def _table_order(doc: ExistingDocument) -> tuple[str, int, str]:
    """Sorts rows in the order of their table: by length first, `a.csv:9` precedes `a.csv:10`."""
    return doc.origin.file, len(doc.id), doc.id
