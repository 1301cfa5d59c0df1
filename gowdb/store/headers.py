"""What a Document node holds: its id, where it came from, and its metadata."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

from gowdb.metadata import names, types
from gowdb.metadata.cells import Cells
from gowdb.metadata.types import Types
from gowdb.text.model import Record, Value

Naming = Literal["given", "file", "row", "text"]
"""What an id comes from: a column, the file's name, the row's place, or a hash of the text."""


class Origin(NamedTuple):
    """Where a document was read, so that a later load can tell whether it meets it again."""

    source: str
    file: str = ""
    """The name of its file in the load, which for a zip is the name of a member."""
    naming: Naming = "given"
    in_cell: bool = False
    """Whether its text came from a table or from memory, and so may hold markup."""
    folder: str = ""
    """The name of the folder or archive that was loaded."""
    copies: tuple[str, ...] = ()
    """Other sources that held the same record."""
    table: str = ""
    """For rows from memory that have no id, a mark that those of one table share."""

    @property
    def sources(self) -> tuple[str, ...]:
        return (self.source, *self.copies)

    def to_json(self) -> str:
        """The fields as JSON, except `source`, which is a property of its own."""
        return json.dumps(self[1:], ensure_ascii=False)

    @classmethod
    def from_json(cls, source: str, text: str) -> Self:
        origin = cls(source, *json.loads(text))
        return origin._replace(copies=tuple(origin.copies))


@dataclass
class Header:
    """Everything about a document except its text."""

    id: str
    origin: Origin
    text_digest: str
    cells: Cells = field(default_factory=Cells)
    values: dict[str, Value] = field(default_factory=dict)
    """The typed properties that its cells give, and any that the user has set with Cypher."""

    @classmethod
    def from_properties(cls, stored: dict[str, Any]) -> Self:
        return cls(
            stored["id"],
            Origin.from_json(stored["source"], stored["gowdb_origin"]),
            stored["gowdb_text"],
            Cells.from_json(stored["gowdb_cells"]),
            {name: value for name, value in stored.items() if names.field_of(name)},
        )

    def properties(self) -> dict[str, Any]:
        """The properties of the Document node that `from_properties` reads."""
        return self.values | {
            "id": self.id,
            "source": self.origin.source,
            "gowdb_origin": self.origin.to_json(),
            "gowdb_text": self.text_digest,
            "gowdb_cells": self.cells.to_json(),
        }

    def typed(self, field_types: Types, cells: Cells | None = None) -> Self:
        """This header with its values worked out from its cells, or from new ones."""
        cells = cells or self.cells
        managed = self.cells.merged().keys() | cells.merged().keys()
        by_hand = {
            name: value
            for name, value in self.values.items()
            if names.field_of(name) not in managed
        }
        values = by_hand | types.properties(field_types, cells.merged())
        return replace(self, cells=cells, values=values)

    def changes_from(self, old: "Header") -> dict[str, Any]:
        """The properties that differ from an earlier header's, with None for those that go."""
        before, after = old.properties(), self.properties()
        return {
            name: after.get(name)
            for name in before.keys() | after.keys()
            if repr(before.get(name)) != repr(after.get(name))  # 1 and 1.0 differ here
        }

    def metadata(self) -> dict[str, Value]:
        """The user's fields. A value that would lose something by its type is given as written."""
        cells = self.cells.merged()
        found = {name: value for name, value in self.values.items() if names.is_metadata(name)}
        for property_ in self.values.keys() - found.keys():
            if name := names.field_of(property_):
                found[name] = str(cells[name])
        return dict(sorted(found.items()))


def text_digest(record: Record) -> str:
    """A fingerprint of a record's text, or of its annotation if it came with one."""
    return digest(record.text if record.sentences is None else repr(record.sentences))


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=12).hexdigest()
