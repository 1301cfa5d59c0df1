"""Everything that a load has read, file by file, before any of it is written."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from gowdb.loading.spool import Spool, Spooled
from gowdb.metadata import names
from gowdb.metadata.cells import Cell, as_cell, as_text, is_blank, storable
from gowdb.readers import limits
from gowdb.readers.entry import TooLarge
from gowdb.store.headers import Naming, text_digest
from gowdb.text.model import NOT_FILES, Notice, Record, Sentence, Skipped


@dataclass(slots=True, eq=False)
class StagedRow:
    """A record with its text and cells in the spool. A file that is one document has one row."""

    naming: Naming
    key: str
    """The given id, the number of the row, or the hash of the text. Empty for a whole file."""
    number: int | None
    text_digest: str
    """Empty if the text is blank."""
    annotated: bool
    content: Spooled[str | list[Sentence]]
    cells: Spooled[dict[str, Cell]]

    def id_in(self, file: str) -> str:
        """Its id, if its file has this name."""
        if self.naming == "row":
            return f"{file}:{self.key}"
        return file if self.naming == "file" else self.key


@dataclass(slots=True, eq=False)
class StagedFile:
    """A file, a member of an archive, or the rows given in memory."""

    source: str
    name: str
    folder: str
    rows: list[StagedRow] = field(default_factory=list)

    @property
    def in_memory(self) -> bool:
        return self.name in NOT_FILES

    def continues_with(self, record: Record) -> bool:
        """Whether a record is its next row, and not the first of another file or of it again."""
        last = self.rows[-1].number if self.rows else 0
        is_later = record.row is not None and last is not None and record.row > last
        return is_later and (record.source, record.file) == (self.source, self.name)


class FieldNames:
    """The names under which columns are stored. `Year` joins a `year` that came before it."""

    def __init__(self, stored: Iterable[str] = ()) -> None:
        self._spellings = {name.casefold(): name for name in stored}
        self._met: set[str] = set()

    def cells(self, metadata: Mapping[str, object]) -> dict[str, Cell | None]:
        """A record's cells by their stored names, with None for a blank. Raises TooLarge."""
        if len(metadata.keys() - self._met) + len(self._met) > limits.FIELDS:
            raise TooLarge("its metadata", limits.FIELDS, "names in one load")
        cells = {}
        for column, given in metadata.items():
            if len(column) > limits.FIELD_NAME_CHARACTERS:
                limit = limits.FIELD_NAME_CHARACTERS
                raise TooLarge("a metadata name", limit, "characters")
            cell = as_cell(given)
            if len(as_text(cell)) > limits.FIELD_CHARACTERS:
                what = f"its field {column!r}"
                raise TooLarge(what, limits.FIELD_CHARACTERS, "characters")
            name = names.stored(storable(column), metadata)
            earlier = self._spellings.setdefault(name.casefold(), name)
            cells[name if earlier in metadata or earlier in cells else earlier] = cell
        self._met.update(metadata)
        return cells


@dataclass
class StagedInput:
    """The whole input of a load."""

    paths: set[str] = field(default_factory=set)
    """The files and folders that the user gave, resolved."""
    files: list[StagedFile] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    def gather(
        self, items: Iterable[Record | Skipped | Notice], field_names: FieldNames, spool: Spool
    ) -> None:
        for item in items:
            if isinstance(item, Notice):
                self.notices.append(item)
            elif isinstance(item, Skipped):
                self.skipped.append(item)
            else:
                if not (self.files and self.files[-1].continues_with(item)):
                    self.files.append(StagedFile(item.source, item.file, item.folder))
                self._add(item, field_names, spool)

    def _add(self, record: Record, field_names: FieldNames, spool: Spool) -> None:
        file = self.files[-1]
        try:
            cells = field_names.cells(record.metadata)
        except TooLarge as error:
            name = record.id or record.place
            self.skipped.append(Skipped("refused", name, storable(str(error)), record.source))
            return
        naming: Naming
        if record.id:
            naming, key = "given", record.id
        elif record.file in NOT_FILES:
            naming, key = "text", _hashed_id(record.text)
        else:
            naming, key = ("file", "") if record.row is None else ("row", str(record.row))
        row = StagedRow(
            naming=naming,
            key=key,
            number=record.row,
            text_digest="" if is_blank(record.text) else text_digest(record),
            annotated=record.sentences is not None,
            content=spool.put(record.text if record.sentences is None else record.sentences),
            cells=spool.put({name: cell for name, cell in cells.items() if cell is not None}),
        )
        file.rows.append(row)


def _hashed_id(text: str) -> str:
    """What is hashed must not change, or texts that are stored already would get new ids."""
    return "text-" + hashlib.sha256(ascii([text, []]).encode()).hexdigest()[:16]
