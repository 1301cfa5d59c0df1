"""One load's two passes: survey the tables, then make records of everything."""

import hashlib
import os
import pickle
import shutil
import sys
import tempfile
import weakref
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from gowdb import limits
from gowdb.errors import GowdbError, UsageError
from gowdb.model import Record, Skipped
from gowdb.readers import files, formats
from gowdb.readers.entry import Aside, BadRow, Entry, Found, MissingColumn, TooLarge, Unreadable
from gowdb.readers.files import File
from gowdb.readers.inputs import Inputs, paths_in, rows_in
from gowdb.readers.rows import Columns
from gowdb.readers.sidecar import ID_COLUMNS, Sidecar
from gowdb.readers.values import Types, is_blank, storable

STDIN, MEMORY = "<stdin>", "<memory>"


class Reading:
    def __init__(self, columns: Columns, encoding: str | None) -> None:
        self._columns, self._encoding = columns, encoding
        self._types = Types()
        self._sidecar: Sidecar | None = None
        self._pipes: dict[Path, Path] = {}
        self._unfit: dict[tuple[str, str], MissingColumn] = {}
        self._repeats: Counter[str] = Counter()
        self._cleanup = ExitStack()
        self._close = weakref.finalize(self, self._cleanup.close)

    def start(self, inputs: Inputs, metadata: Path | None) -> Iterator[Record | Skipped]:
        paths = paths_in(inputs)
        if metadata:
            self._load_sidecar(metadata)
        if paths is None:
            kept = self._survey_memory(inputs)
            items = (self._item(entry, MEMORY, MEMORY, "") for entry in kept)
        else:
            for file in self._files(paths):
                self._survey(file)
            items = (item for file in self._files(paths) for item in self._items(file))
        self._types.report()
        return self._to_the_end(items)

    def _to_the_end(self, items: Iterable[Record | Skipped]) -> Iterator[Record | Skipped]:
        try:
            yield from items
            if self._sidecar:
                yield from self._sidecar.unmatched()
        finally:
            self._close()

    @cached_property
    def _scratch(self) -> Path:
        return Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="gowdb-")))

    def _files(self, paths: list[Path]) -> Iterator[File]:
        for path in dict.fromkeys(paths):
            if str(path) != "-" and path.is_dir():
                found = files.in_folder(path.resolve())
            else:
                found = self._identified(self._named(path), self._columns)
            yield from (f for f in found if not self._sidecar or f.source != self._sidecar.source)

    def _named(self, path: Path) -> File:
        """A file that the user gave. A pipe is copied, since it can be read only once."""
        if str(path) != "-" and path.is_file():
            return files.on_disk(path, path.name, os.path.realpath(path), named=True)
        if path not in self._pipes:
            self._pipes[path] = self._scratch / f"pipe{len(self._pipes)}"
            try:
                with self._pipes[path].open("wb") as copy, ExitStack() as stack:
                    pipe = sys.stdin.buffer if str(path) == "-" else None
                    shutil.copyfileobj(pipe or stack.enter_context(path.open("rb")), copy)
            except OSError as error:
                raise GowdbError(f"Cannot read {path}: {error.strerror}.") from error
        return files.on_disk(self._pipes[path], STDIN, STDIN, named=True)

    def _identified(self, file: File, columns: Columns) -> Iterator[File]:
        """Unpack a named file, and tell its format from its content if it has no extension."""

        def sniffed(file: File) -> File:
            if file.suffix or not file.named:
                return file
            return replace(file, suffix=formats.sniff(file, columns, self._encoding))

        return map(sniffed, files.unpacked(sniffed(file)))

    def _see(self, entry: Found, columns: Columns) -> None:
        """A row that lacks its text is no document, and has no say in the columns' types."""
        if isinstance(entry, Entry) and (entry.text or not columns.text):
            self._types.see(entry.fields)

    def _surveyed(self, file: File, columns: Columns) -> Iterator[Found]:
        for entry in formats.fields_only(file, columns, self._encoding):
            self._see(entry, columns)
            yield entry

    def _load_sidecar(self, path: Path) -> None:
        columns = Columns((), tuple(dict.fromkeys(self._columns.ids + ID_COLUMNS)), needs_id=True)
        paths_in(path)
        try:
            file = (
                None if path.is_dir() else next(self._identified(self._named(path), columns), None)
            )
            if not file or not file.named or formats.FORMATS.get(file.suffix) not in formats.TABLES:
                raise Unreadable("it is not a CSV, TSV, XLSX, JSON or JSON Lines file")
            self._sidecar = Sidecar(file.name, file.source, self._surveyed(file, columns))
        except Unreadable as error:
            raise GowdbError(f"Cannot use {path} as metadata: {error}.") from error
        self._cleanup.callback(self._sidecar.close)

    def _survey(self, file: File) -> None:
        try:
            for _ in self._surveyed(file, self._columns):
                pass
        except MissingColumn as error:
            if file.named:
                raise UsageError(f"Cannot load {file.name}: {error}.") from None
            self._unfit[file.source, file.name] = error.with_traceback(None)
        except Unreadable:
            pass  # the second pass meets it again, and reports it in its turn

    def _survey_memory(self, inputs: Inputs) -> Iterator[Found]:
        """Set rows aside on disk while surveying them, since a generator runs only once."""
        kept = self._cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        count = 0
        try:
            for entry in self._columns.entries(rows_in(inputs)):
                self._see(entry, self._columns)
                pickle.dump(entry, kept)
                count += 1
        except MissingColumn as error:
            raise UsageError(f"Cannot load the table: {error}.") from None
        kept.seek(0)
        return (pickle.load(kept) for _ in range(count))

    def _items(self, file: File) -> Iterator[Record | Skipped]:
        if file.suffix not in formats.FORMATS:
            reason = f"{file.suffix or 'a name with no extension'} is not a format that gowdb reads"
            yield Skipped(
                "unreadable" if file.named else "unknown type", file.name, reason, file.source
            )
            return
        try:
            if error := self._unfit.get((file.source, file.name)):
                raise error
            empty = True
            for entry in formats.entries(file, self._columns, self._encoding):
                empty = False
                yield self._item(entry, file.name, file.source, file.folder)
            if empty:
                yield Skipped("empty", file.name, source=file.source)
        except Unreadable as error:
            yield _skipped(file.name, error, file.source)

    def _item(self, entry: Found, name: str, source: str, top: str) -> Record | Skipped:
        if isinstance(entry, Aside):
            return Skipped("empty", name, storable(entry.reason), source)
        place = name if entry.row is None else f"{name}:{entry.row}"
        if isinstance(entry, BadRow):
            return _skipped(place, entry.error, source)
        if len(entry.id or place) > limits.ID_CHARACTERS:
            return _skipped(place, TooLarge("its id", limits.ID_CHARACTERS, "characters"), source)
        document = storable(entry.id) or place
        joined = self._sidecar.fields(document) if self._sidecar else {}
        if is_blank(entry.text):
            return Skipped("empty", document, source=source)
        try:
            if len(entry.text) > limits.DOCUMENT_CHARACTERS:
                raise TooLarge("its text", limits.DOCUMENT_CHARACTERS, "characters")
            added = self._types.convert(joined)
            metadata = self._types.convert(entry.fields) | added
        except TooLarge as error:
            return _skipped(document, error, source)
        if folder := name.rpartition("/")[0] or top:
            metadata.setdefault("folder", folder)
        if not entry.id and name in (STDIN, MEMORY):
            document = self._content_id(entry)
        return Record(document, entry.text, source, metadata, entry.sentences, tuple(added))

    def _content_id(self, entry: Entry) -> str:
        """An id that no other text gets in any load. A repeat within this load is numbered."""
        content = ascii([entry.text, sorted(entry.fields.items())]).encode()
        digest = hashlib.sha256(content).hexdigest()[:16]
        self._repeats[digest] += 1
        return f"text-{digest}" + (f"-{n}" if (n := self._repeats[digest]) > 1 else "")


def _skipped(name: str, error: Unreadable, source: str) -> Skipped:
    reason = storable(str(error))
    return Skipped("refused" if isinstance(error, TooLarge) else "unreadable", name, reason, source)
