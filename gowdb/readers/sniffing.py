"""Tell the format of standard input, or of a file that has no extension, from how it opens."""

import re
import zipfile
from typing import IO

from gowdb.readers import bibliographies, delimited
from gowdb.readers.decoding import TextFile, decoded
from gowdb.readers.files import OLE_MAGIC, File
from gowdb.readers.formats import ReadContext
from gowdb.readers.rows import Columns

_MAGIC = {b"\x1f\x8b": ".gz", b"%PDF-": ".pdf", b"{\\rtf": ".rtf", OLE_MAGIC: ".xls"}
_MEDIA_TYPES = {b"epub+zip": ".epub", b"opendocument.text": ".odt", b"spreadsheet": ".ods"}
_OPENINGS = {
    ".jsonl": re.compile(r'\s*\{\s*".*\}\s*\n\s*\{'),
    ".json": re.compile(r'\s*(\[\s*)?\{\s*".*?"\s*:|\s*\[\s*".*?"\s*[,\]]'),
    ".html": re.compile(r"\s*(<\?xml.*?>\s*)?<(!doctype html|html)", re.IGNORECASE),
    ".xml": re.compile(r"\s*<(\?xml|TEI)"),
    ".srt": re.compile(r"WEBVTT|\s*\d+\n[\d:,]+ --> "),
    ".conllu": re.compile(r"(#.*\n|\n)*1(-\d)?(\t[^\t\n]*){9}\n"),
    ".csv": re.compile(r'"?text"?\n'),
}
_OPENING_CHARACTERS = 1 << 20


def sniff(file: File, context: ReadContext) -> str:
    """The suffix that a file without one would have, judged by how it opens."""
    try:
        with file.open() as stream:
            magic = stream.read(100)
            stream.seek(0)
            if magic.startswith(b"PK\x03\x04"):
                return _zip_suffix(stream, magic)
            for prefix, suffix in _MAGIC.items():
                if magic.startswith(prefix):
                    return suffix
            return _text_suffix(decoded(stream, context.encoding), context.columns)
    except Exception:  # reading it as text meets the same fault, and reports it
        return ".txt"


def _zip_suffix(stream: IO[bytes], magic: bytes) -> str:
    if magic[30:38] == b"mimetype":
        return next((suffix for kind, suffix in _MEDIA_TYPES.items() if kind in magic), ".zip")
    names = zipfile.ZipFile(stream).namelist()
    if "[Content_Types].xml" not in names:
        return ".zip"
    return ".xlsx" if "xl/workbook.xml" in names else ".docx"


def _text_suffix(text: TextFile, columns: Columns) -> str:
    opening = text.peek(_OPENING_CHARACTERS)
    if bibliographies.dialect_of(opening):
        return ".ris"
    for suffix, pattern in _OPENINGS.items():
        if pattern.match(opening):
            return suffix
    return ".csv" if columns.text or delimited.is_table(text, columns) else ".txt"
