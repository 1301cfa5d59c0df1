"""Make records of everything that a load was given."""

import codecs
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from gowdb.errors import GowdbError, UsageError
from gowdb.messages import option
from gowdb.metadata.cells import is_blank, storable
from gowdb.readers import files, formats, limits
from gowdb.readers.entry import (
    BadRow,
    FileItem,
    FileNotice,
    MissingColumn,
    NoText,
    TooLarge,
    Unreadable,
)
from gowdb.readers.files import File
from gowdb.readers.formats import ReadContext
from gowdb.readers.inputs import Inputs, could_be_paths, paths_in, rows_in
from gowdb.readers.rows import Columns
from gowdb.readers.sniffing import sniff
from gowdb.text.model import MEMORY, STDIN, Notice, Record, Skipped

Item = Record | Skipped | Notice

ID_COLUMNS = ("id", "file", "filename", "file name", "document", "doc id", "path")


def read(
    inputs: Inputs,
    *,
    text_fields: Sequence[str] = (),
    id_field: str | None = None,
    encoding: str | None = None,
    exclude: str | os.PathLike[str] | None = None,
) -> Iterator[Item]:
    """Read a path (`-` is standard input), a list of paths, a DataFrame, or texts or rows.

    What is wrong with the request is raised, as GowdbError: a load reads to the end before it
    writes. What is wrong with one file or row is yielded in its place, as Skipped.

    `exclude` is the load's table of metadata, if it has one: a path, which is passed over, or
    MEMORY. `id_field` and `encoding` may then be meant for that table alone.
    """
    texts = (text_fields,) if isinstance(text_fields, str) else tuple(text_fields)
    columns = Columns(texts or None, (id_field or "id",), needs_id=bool(id_field))
    context = ReadContext(columns, _codec(encoding))
    paths = paths_in(inputs)
    if paths is None:
        if encoding and not exclude:
            raise UsageError("An encoding cannot apply to texts that are already in memory.")
        if could_be_paths(inputs):
            yield Notice("The list was read as texts; give paths as pathlib.Path", MEMORY)
        try:
            yield from _items(columns.entries(rows_in(inputs)), MEMORY, MEMORY, "")
        except MissingColumn as error:
            raise UsageError(f"Cannot load the table: {error}.") from None
        return
    excluded = os.path.realpath(exclude) if exclude else None
    has_read = False
    for path in dict.fromkeys(paths):
        for file in _files(path, context):
            if file.source == excluded:
                continue
            for item in _file_items(file, context):
                has_read = has_read or isinstance(item, Record)
                yield item
    if has_read and not context.met_table and (texts or (id_field and not exclude)):
        setting, name = (
            (option("text_field"), texts[0]) if texts else (option("id_field"), id_field)
        )
        raise UsageError(f"{setting} cannot apply: no file is a table with a column {name!r}.")
    if has_read and not context.met_text and encoding and not exclude:
        raise UsageError(f"{option('encoding')} cannot apply: each of these files states its own.")


def read_metadata(
    table: Inputs, *, id_field: str | None = None, encoding: str | None = None
) -> Iterator[Record]:
    """The rows of a table of metadata, from a path or from memory. Any fault in it is raised."""
    columns = Columns((), tuple(dict.fromkeys((id_field or "id", *ID_COLUMNS))), needs_id=True)
    context = ReadContext(columns, _codec(encoding))
    if not isinstance(table, str | os.PathLike):
        try:
            yield from _metadata_rows(columns.entries(rows_in(table)), MEMORY, MEMORY)
        except Unreadable as error:
            raise UsageError(f"Cannot use the table as metadata: {error}.") from error
        return
    [path] = paths_in(table) or []
    try:
        for file in _files(path, context):
            if not file.named or formats.FORMATS.get(file.suffix) not in formats.TABLES:
                break
            entries = formats.entries(file, context)
            yield from _metadata_rows(entries, file.name, file.source)
            return
        raise Unreadable("it is not a CSV, TSV, XLSX, XLS, ODS, JSON or JSON Lines file")
    except Unreadable as error:
        raise GowdbError(f"Cannot use {path} as metadata: {error}.") from error


def _metadata_rows(entries: Iterable[FileItem], name: str, source: str) -> Iterator[Record]:
    for entry in entries:
        if isinstance(entry, BadRow):
            raise Unreadable(f"row {entry.row}: {entry.error}")
        if not isinstance(entry, NoText | FileNotice):
            yield Record(storable(entry.id), "", source, entry.fields, file=name, row=entry.row)


def _codec(encoding: str | None) -> str | None:
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        raise UsageError(f"{encoding!r} is not an encoding. Try utf-8 or cp1252.") from None
    return encoding and codecs.lookup(encoding).name


def _files(path: Path, context: ReadContext) -> Iterator[File]:
    """The files that a path stands for. A pipe is copied, since readers go back in a file."""
    if str(path) != "-" and path.is_dir():
        yield from files.in_folder(path.resolve())
    elif str(path) != "-" and path.is_file():
        file = files.on_disk(path, path.name, os.path.realpath(path), named=True)
        yield from _identified(file, context)
    else:
        with tempfile.TemporaryDirectory(prefix="gowdb-") as scratch:
            copy = Path(scratch, "pipe")
            _copy_pipe(path, copy)
            yield from _identified(files.on_disk(copy, STDIN, STDIN, named=True), context)


def _copy_pipe(path: Path, copy: Path) -> None:
    try:
        with copy.open("wb") as target, ExitStack() as stack:
            pipe = sys.stdin.buffer if str(path) == "-" else stack.enter_context(path.open("rb"))
            shutil.copyfileobj(pipe, target)
    except OSError as error:
        raise GowdbError(f"Cannot read {path}: {error.strerror}.") from error


def _identified(file: File, context: ReadContext) -> Iterator[File]:
    """Unpack a named file, and tell its format from its content if it has no extension."""

    def sniffed(file: File) -> File:
        if file.suffix or not file.named:
            return file
        return replace(file, suffix=sniff(file, context))

    return map(sniffed, files.unpacked(sniffed(file)))


def _file_items(file: File, context: ReadContext) -> Iterator[Item]:
    if file.suffix not in formats.FORMATS:
        reason = f"{file.suffix or 'a name with no extension'} is not a format that gowdb reads"
        yield Skipped(
            "unreadable" if file.named else "unknown type", file.name, reason, file.source
        )
        return
    try:
        empty = True
        entries = formats.entries(file, context)
        for item in _items(entries, file.name, file.source, file.folder):
            empty = empty and isinstance(item, Notice)
            yield item
        if empty:
            yield Skipped("empty", file.name, source=file.source)
    except Unreadable as error:
        if isinstance(error, MissingColumn) and file.named:
            raise UsageError(f"Cannot load {file.name}: {error}.") from None
        yield _skipped(file.name, error, file.source)


def _items(entries: Iterable[FileItem], name: str, source: str, folder: str) -> Iterator[Item]:
    """The items of one file, with each notice once.

    Nothing is yielded until a row has a text. If the text column then proves to be missing, the
    file is reported once, and not as so many empty rows.
    """
    waiting: list[Item] | None = []
    notices: set[FileNotice] = set()
    for entry in entries:
        if isinstance(entry, FileNotice):
            if entry in notices:
                continue
            notices.add(entry)
        item = _item(entry, name, source, folder)
        if waiting is None:
            yield item
        else:
            waiting.append(item)
            if isinstance(item, Record) and not is_blank(item.text):
                yield from waiting
                waiting = None
    yield from waiting or ()


def _item(entry: FileItem, name: str, source: str, folder: str) -> Item:
    if isinstance(entry, FileNotice):
        return Notice(storable(entry.message), name)
    if isinstance(entry, NoText):
        return Skipped("empty", name, storable(entry.reason), source)
    if isinstance(entry, BadRow):
        return _skipped(name if entry.row is None else f"{name}:{entry.row}", entry.error, source)
    record = Record(
        id=storable(entry.id),
        text=entry.text,
        source=source,
        metadata=entry.fields,
        sentences=entry.sentences,
        file=name,
        row=entry.row,
        folder=folder,
    )
    if len(record.id or record.place) > limits.ID_CHARACTERS:
        error = TooLarge("its id", limits.ID_CHARACTERS, "characters")
        return _skipped(record.place, error, source)
    if len(record.text) > limits.DOCUMENT_CHARACTERS:
        error = TooLarge("its text", limits.DOCUMENT_CHARACTERS, "characters")
        return _skipped(record.id or record.place, error, source)
    return record


def _skipped(name: str, error: Unreadable, source: str) -> Skipped:
    reason = storable(str(error))
    return Skipped("refused" if isinstance(error, TooLarge) else "unreadable", name, reason, source)
