"""A table of metadata, joined to documents by id."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from gowdb.errors import GowdbError
from gowdb.loading.existing import ExistingDocument
from gowdb.loading.matching import AmbiguousLoad, Match, MatchState
from gowdb.loading.spool import Spool, Spooled
from gowdb.loading.staging import FieldNames, StagedFile
from gowdb.messages import option
from gowdb.metadata.cells import Cell, Joined
from gowdb.readers.entry import TooLarge
from gowdb.text.model import NOT_FILES, Record, Skipped

_EXTENSION = re.compile(r"\.[A-Za-z]\w{0,7}$")


class MetadataTable:
    """The rows of the table by id. It remembers which were used, to report the others."""

    def __init__(self, records: Iterable[Record], field_names: FieldNames, spool: Spool) -> None:
        self.name = self.source = ""
        self.columns: set[str] = set()
        self._rows: dict[str, Spooled[dict[str, Cell]]] = {}
        self._without_id: list[str] = []
        self._used: set[str] = set()
        for record in records:
            self.name, self.source = record.file, record.source
            try:
                cells = field_names.cells(record.metadata)
            except TooLarge as error:
                raise GowdbError(f"Cannot use {record.place} as metadata: {error}.") from None
            self.columns.update(cells)
            filled = {name: cell for name, cell in cells.items() if cell is not None}
            if not (key := _key(record.id)):
                self._without_id.append(record.place)
            elif key not in self._rows:
                self._rows[key] = spool.put(filled)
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
        """A document's joined cells after joining the row `key`, or no row, of this table.

        Cells from an earlier version of this file go. Those from other tables stay, unless this one
        has their column. A table that matches no document is taken for a mistake, and changes
        nothing.
        """
        is_file = self.source not in NOT_FILES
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

    def require_current(self, state: MatchState) -> None:
        """Raise if the table names rows by numbers that have since passed to other rows."""
        matches = state.matches.values()
        shifted = {match.file for match in matches if match.moved}
        for match in matches:
            if match.row.naming in ("row", "given") and self._is_stale(match, state, shifted):
                raise AmbiguousLoad(
                    match.file,
                    f"has rows that have moved, and {self.name} seems to name them by their old "
                    f"numbers: {match.id!r} would get another row's metadata. Leave out "
                    f"{option('metadata')}, and it will follow its texts. If its ids are right, "
                    f"add {option('replace', True)}.",
                )

    def _is_stale(self, match: Match, state: MatchState, shifted: set[StagedFile]) -> bool:
        """Whether the table's row under this match's id seems to be meant for another text.

        It does if the document's cells are still listed under its old id, or if the row has the
        cells of the document that used to have this id.
        """
        current = self._joined_cells(match.old)
        offered = self.row(_key(match.id))
        if {name: offered.get(name) for name in current} == current and (current or not offered):
            return False
        for joined in match.old.cells.joined.values() if match.old else ():
            if (
                joined.key != match.id
                and current
                and current.items() <= self.row(_key(joined.key)).items()
            ):
                return True
        previous_owner = state.existing.by_id.get(match.id)
        if previous_owner is match.old or match.file not in shifted:
            return False
        owners_cells = self._joined_cells(previous_owner)
        return (
            bool(owners_cells)
            and {name: offered.get(name) for name in owners_cells} == owners_cells
        )

    def _joined_cells(self, doc: ExistingDocument | None) -> dict[str, Cell]:
        """A document's joined cells in this table's columns."""
        joined = doc.cells.joined if doc and doc.has_joined else {}
        return {name: cell.cell for name, cell in joined.items() if name in self.columns}


def _key(id_: str) -> str:
    return unicodedata.normalize("NFC", id_).replace("\\", "/").removeprefix("./")
