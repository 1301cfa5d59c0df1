"""The table of `--metadata`, joined to documents by id."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from gowdb.errors import GowdbError
from gowdb.loading.holdings import Held
from gowdb.loading.incoming import FieldNames, File, TooMuchMetadata
from gowdb.loading.matching import Doubt, Ledger, Match
from gowdb.loading.spool import Kept, Spool
from gowdb.metadata.cells import Cell, Joined
from gowdb.text.model import MEMORY, STDIN, Record, Skipped

_EXTENSION = re.compile(r"\.[A-Za-z]\w{0,7}$")


class MetadataTable:
    def __init__(self, records: Iterable[Record], field_names: FieldNames, spool: Spool) -> None:
        self.name = self.source = ""
        self.columns: set[str] = set()
        self._rows: dict[str, Kept[dict[str, Cell]]] = {}
        self._without_id: list[str] = []
        self._used: set[str] = set()
        for record in records:
            self.name, self.source = record.file, record.source
            try:
                cells = field_names.cells(record.metadata)
            except TooMuchMetadata as error:
                raise GowdbError(f"Cannot use {record.place} as metadata: {error}.") from None
            self.columns.update(cells)
            filled = {name: cell for name, cell in cells.items() if cell is not None}
            if not (key := _key(record.id)):
                self._without_id.append(record.place)
            elif key not in self._rows:
                self._rows[key] = spool.keep(filled)
            elif self._rows[key].get() != filled:
                raise GowdbError(
                    f"Cannot use {self.name} as metadata: two different rows have the id {key!r}; "
                    "keep one of them."
                )

    def find(self, *ids: str) -> str | None:
        """The key of the row for the first of these ids that has one, which then counts as used.

        A file's row may leave out its extension.
        """
        keys = [_key(id_) for id_ in ids]
        for key in [*keys, *(_EXTENSION.sub("", key) for key in keys)]:
            if key in self._rows:
                self._used.add(key)
                return key
        return None

    def row(self, key: str | None) -> dict[str, Cell]:
        return self._rows[key].get() if key in self._rows else {}

    def join(self, id_: str, key: str | None, joined: dict[str, Joined]) -> dict[str, Joined]:
        """A document's joined cells, once this table's row has taken the place of what it gave.

        Cells from other tables stay, unless this one has their column. A table that matches no
        document is taken for a mistake, and changes nothing.
        """
        is_file = self.source not in (MEMORY, STDIN)
        kept = {
            name: cell
            for name, cell in joined.items()
            if not (key and name in self.columns)
            and not (self._used and is_file and cell.table == self.source)
        }
        return kept | {name: Joined(cell, self.source, id_) for name, cell in self.row(key).items()}

    def unmatched(self) -> Iterator[Skipped]:
        reason = "no document has this id (a file's is its path below the folder given)"
        for key in self._rows:
            if key not in self._used:
                yield Skipped("unmatched", key, reason, self.source)
        for place in self._without_id:
            yield Skipped("unmatched", place, "the row has no id", self.source)

    def require_current(self, ledger: Ledger) -> None:
        """Raise if the table names rows by numbers that have since passed to other rows."""
        matches = ledger.matches.values()
        shifted = {match.file for match in matches if match.moved}
        for match in matches:
            if match.row.naming in ("row", "given") and self._is_stale(match, ledger, shifted):
                raise Doubt(
                    match.file,
                    f"has rows that have moved, and {self.name} seems to name them by their old "
                    f"numbers: {match.id!r} would get another row's metadata. Leave out "
                    "--metadata, and it will follow its texts. If its ids are right, add "
                    "--replace.",
                )

    def _is_stale(self, match: Match, ledger: Ledger, shifted: set[File]) -> bool:
        had = self._given(match.old)
        gets = self.row(_key(match.id))
        if {name: gets.get(name) for name in had} == had and (had or not gets):
            return False
        for joined in match.old.cells.joined.values() if match.old else ():
            if joined.key != match.id and had and had.items() <= self.row(_key(joined.key)).items():
                return True
        before = ledger.holdings.by_id.get(match.id)
        if before is match.old or match.file not in shifted:
            return False
        theirs = self._given(before)
        return bool(theirs) and {name: gets.get(name) for name in theirs} == theirs

    def _given(self, held: Held | None) -> dict[str, Cell]:
        """A document's joined cells in this table's columns."""
        joined = held.cells.joined if held and held.has_joined else {}
        return {name: cell.cell for name, cell in joined.items() if name in self.columns}


def _key(id_: str) -> str:
    return unicodedata.normalize("NFC", id_).replace("\\", "/").removeprefix("./")
