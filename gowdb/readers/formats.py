"""Which reader takes which file. A format's library is imported when the format is met."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from gowdb import limits
from gowdb.readers import conllu, jsonfiles, markdown, office, tables, tagged
from gowdb.readers.decoding import Text, decoded
from gowdb.readers.entry import Entry, Found, MissingColumn, Unreadable
from gowdb.readers.files import File
from gowdb.readers.rows import Columns

_SUFFIXES = {
    "text": ".txt .text",
    "markdown": ".md .markdown",
    "html": ".html .htm .xhtml",
    "pdf": ".pdf",
    "docx": ".docx",
    "csv": ".csv .tsv .tab",
    "xlsx": ".xlsx .xlsm",
    "json": ".json",
    "jsonl": ".jsonl .ndjson",
    "conllu": ".conllu",
    "tagged": ".pre",
}
FORMATS = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
TABLES = frozenset(["csv", "xlsx", "json", "jsonl"])

_MAGIC = {b"\x1f\x8b": ".gz", b"%PDF-": ".pdf", b"PK\x03\x04": ".zip"}
_OPENINGS = {
    ".jsonl": re.compile(r'\s*\{\s*".*\}\s*\n\s*\{'),
    ".json": re.compile(r'\s*(\[\s*)?\{\s*".*?"\s*:|\s*\[\s*".*?"\s*[,\]]'),
    ".html": re.compile(r"\s*<(!doctype html|html)", re.IGNORECASE),
    ".conllu": re.compile(r"(#.*\n|\n)*1(-\d)?(\t[^\t\n]*){9}\n"),
}
_OPENING_CHARACTERS = 1 << 20


def entries(file: File, columns: Columns, encoding: str | None) -> Iterator[Found]:
    """Read a file of a known format. Whatever stops the reading is raised as Unreadable."""
    kind = FORMATS[file.suffix]
    with _reading(file) as stream:
        if kind in ("pdf", "docx", "xlsx", "html"):
            yield from _from_bytes(kind, stream, file, columns, encoding)
        else:
            yield from _from_text(kind, decoded(stream, encoding), columns)


@contextmanager
def _reading(file: File) -> Iterator[IO[bytes]]:
    try:
        with file.open() as stream:
            yield stream
    except (Unreadable, ImportError):
        raise
    except UnicodeError as error:
        raise Unreadable(f"{error}; name its encoding with --encoding") from error
    except OSError as error:
        raise Unreadable(error.strerror or str(error)) from error
    except Exception as error:  # a damaged file fails in whichever way its library happens to
        raise Unreadable(f"it is damaged or not what its name says: {error}") from error


def _from_bytes(
    kind: str, stream: IO[bytes], file: File, columns: Columns, encoding: str | None
) -> Iterator[Found]:
    if kind == "pdf":
        from gowdb.readers import pdf

        yield from pdf.entries(stream)
    elif kind == "html":
        from gowdb.readers import html

        yield Entry(html.page_text(stream, encoding))
    elif kind == "docx":
        yield Entry(office.document_text(stream, file.allowance))
    else:
        yield from columns.entries(office.workbook_rows(stream, file.allowance, columns))


def _from_text(kind: str, text: Text, columns: Columns) -> Iterator[Found]:
    if kind == "csv":
        yield from columns.entries(tables.rows(text, columns))
    elif kind == "json":
        yield from columns.entries(jsonfiles.rows(text, columns))
    elif kind == "jsonl":
        yield from columns.entries(jsonfiles.line_rows(text, columns))
    elif kind == "conllu":
        yield from conllu.entries(text)
    elif kind == "tagged":
        yield tagged.entry(text.whole(limits.DOCUMENT_CHARACTERS))
    elif kind == "markdown":
        yield markdown.entry(text.whole(limits.DOCUMENT_CHARACTERS))
    else:
        yield Entry(text.whole(limits.DOCUMENT_CHARACTERS))


def sniff(file: File, columns: Columns, encoding: str | None) -> str:
    """The suffix that a file without one would have, judged by how it opens."""
    try:
        with file.open() as stream:
            magic = stream.read(64)
            stream.seek(0)
            for prefix, suffix in _MAGIC.items():
                if magic.startswith(prefix):
                    return _zip_kind(stream) if suffix == ".zip" else suffix
            return _text_kind(decoded(stream, encoding), columns)
    except Exception:  # reading it as text meets the same fault, and reports it
        return ".txt"


def _zip_kind(stream: IO[bytes]) -> str:
    names = zipfile.ZipFile(stream).namelist()
    if "[Content_Types].xml" not in names:
        return ".zip"
    return ".xlsx" if "xl/workbook.xml" in names else ".docx"


def _text_kind(text: Text, columns: Columns) -> str:
    opening = text.read(_OPENING_CHARACTERS)
    text.seek(0)
    for suffix, pattern in _OPENINGS.items():
        if pattern.match(opening):
            return suffix
    if columns != Columns():
        return ".csv"
    try:
        layout = tables.layout(text, columns)
    except MissingColumn:
        return ".txt"
    # Prose, too, can have a line that opens with "Text,".
    if not layout or any(name.endswith((".", "!", "?", ":")) for name in layout[1]):
        return ".txt"
    return ".csv" if len(layout[1]) > 1 or opening.startswith(("text\n", '"text"\n')) else ".txt"
