"""The table of `--metadata`, joined to documents by id."""

import hashlib
import pickle
import sqlite3
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from gowdb import readers
from gowdb.errors import GowdbError
from gowdb.metadata.cells import is_blank, storable
from gowdb.metadata.types import Types
from gowdb.model import MEMORY, STDIN, Record, Skipped
from gowdb.readers.files import suffix_of
from gowdb.readers.formats import FORMATS


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", storable(name)).replace("\\", "/").removeprefix("./")


class Sidecar:
    """The table's rows, kept in a temporary database so that memory does not grow with them."""

    def __init__(self, name: str, source: str, entries: Iterable[Record]) -> None:
        self._name, self.source = name, source
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.execute("CREATE TABLE rows (key UNIQUE, row, fields, used DEFAULT 0)")
        for entry in entries:
            key = _key(entry.id) or None
            if (earlier := self._get(key)) is None:
                row = (key, entry.row, pickle.dumps(entry.metadata))
                self._db.execute("INSERT INTO rows (key, row, fields) VALUES (?, ?, ?)", row)
            elif earlier != entry.metadata:
                raise GowdbError(f"two different rows have the id {key!r}; keep one of them")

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


def prepared(inputs, text_fields, id_field, metadata, encoding):
    types = Types()
    rows = (
        list(readers.read_metadata(metadata, id_field=id_field, encoding=encoding))
        if metadata
        else []
    )
    table = Sidecar(rows[0].file, rows[0].source, rows) if rows else None
    items = list(
        readers.read(
            inputs, text_fields=text_fields, id_field=id_field, encoding=encoding, exclude=metadata
        )
    )
    for record in [*rows, *(i for i in items if isinstance(i, Record) and i.text)]:
        types.see(record.metadata)
    types.report()
    repeats = Counter()
    for at, record in enumerate(items):
        if not isinstance(record, Record):
            continue
        id_ = record.id or record.place
        joined = table.fields(id_) if table else {}
        if is_blank(record.text):
            items[at] = Skipped("empty", id_, source=record.source)
            continue
        if not record.id and record.file in (STDIN, MEMORY):
            digest = hashlib.sha256(
                ascii([record.text, sorted(record.metadata.items())]).encode()
            ).hexdigest()[:16]
            repeats[digest] += 1
            id_ = f"text-{digest}" + (f"-{n}" if (n := repeats[digest]) > 1 else "")
        values = types.convert(record.metadata) | types.convert(joined)
        if folder := record.file.rpartition("/")[0] or record.folder:
            values.setdefault("folder", folder)
        record.id, record.metadata = id_, values
    return items + (list(table.unmatched()) if table else [])
