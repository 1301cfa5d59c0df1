"""The table of `--metadata`, joined to documents by id."""

import pickle
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator, Mapping

from gowdb.model import Skipped
from gowdb.readers.entry import Aside, BadRow, Found, Unreadable
from gowdb.readers.files import suffix_of
from gowdb.readers.formats import FORMATS
from gowdb.readers.values import storable

ID_COLUMNS = ("id", "file", "filename", "file name", "document", "doc id", "path")


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", storable(name)).replace("\\", "/").removeprefix("./")


class Sidecar:
    """The table's rows, kept in a temporary database so that memory does not grow with them."""

    def __init__(self, name: str, source: str, entries: Iterable[Found]) -> None:
        self._name, self.source = name, source
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.execute("CREATE TABLE rows (key UNIQUE, row, fields, used DEFAULT 0)")
        for entry in entries:
            if isinstance(entry, Aside):
                continue
            if isinstance(entry, BadRow):
                raise Unreadable(f"row {entry.row}: {entry.error}")
            key = _key(entry.id) or None
            if (earlier := self._get(key)) is None:
                row = (key, entry.row, pickle.dumps(entry.fields))
                self._db.execute("INSERT INTO rows (key, row, fields) VALUES (?, ?, ?)", row)
            elif earlier != entry.fields:
                raise Unreadable(f"two different rows have the id {key!r}; keep one of them")

    def _get(self, key: str | None) -> Mapping[str, object] | None:
        row = self._db.execute("SELECT fields FROM rows WHERE key = ?", (key,)).fetchone()
        return pickle.loads(row[0]) if row else None

    def fields(self, document: str) -> Mapping[str, object]:
        """The row for an id. A file's row may leave out its extension."""
        keys = [_key(document)]
        if (suffix := suffix_of(keys[0])) in FORMATS:
            keys.append(keys[0][: -len(suffix)])
        for key in keys:
            if (fields := self._get(key)) is not None:
                self._db.execute("UPDATE rows SET used = 1 WHERE key = ?", (key,))
                return fields
        return {}

    def unmatched(self) -> Iterator[Skipped]:
        for key, row in self._db.execute("SELECT key, row FROM rows WHERE NOT used ORDER BY row"):
            reason = (
                "no document has this id (a file's is its path below the folder given)"
                if key
                else "the row has no id"
            )
            yield Skipped("unmatched", key or f"{self._name}:{row}", reason, self.source)

    def close(self) -> None:
        self._db.close()
