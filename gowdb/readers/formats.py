"""Which reader takes which file. A format's library is imported when the format is met."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib import import_module
from typing import IO, cast

from gowdb.messages import option
from gowdb.readers import bibliographies, conllu, delimited, jsonfiles, limits, sheets
from gowdb.readers.decoding import TextFile, decoded
from gowdb.readers.entry import Entry, FileItem, FileNotice, Unreadable
from gowdb.readers.files import File
from gowdb.readers.rows import Columns, without_shared_ids

_SUFFIXES = {
    "text": ".txt .text",
    "markdown": ".md .markdown",
    "webpages": ".html .htm .xhtml",
    "xmlfiles": ".xml .tei",
    "subtitles": ".srt .vtt",
    "rtf": ".rtf",
    "tagged": ".pre",
    "conllu": ".conllu",
    "csv": ".csv .tsv .tab",
    "json": ".json",
    "jsonl": ".jsonl .ndjson",
    "references": ".ris .nbib .ciw",
    "xlsx": ".xlsx .xlsm",
    "xls": ".xls",
    "ods": ".ods",
    "pdf": ".pdf",
    "docx": ".docx",
    "opendocument": ".odt",
    "epub": ".epub",
}
"""The extensions of each kind of file. `_from_bytes` and `_from_text` say what reads each."""
FORMATS = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
TABLES = frozenset(["csv", "xlsx", "xls", "ods", "json", "jsonl", "references"])
_BINARY = frozenset(["pdf", "docx", "opendocument", "epub", "xlsx", "xls", "ods"])


@dataclass(slots=True)
class ReadContext:
    """How the files of one load are to be read, and what has been met in them so far."""

    columns: Columns
    encoding: str | None
    met_table: bool = False
    met_text: bool = False
    reference_ids: dict[str, int] = field(default_factory=dict)
    """The hash of the first text that had each id, among all the load's references."""


def entries(file: File, context: ReadContext) -> Iterator[FileItem]:
    """Read a file of a known format. Whatever stops the reading is raised as Unreadable."""
    kind = FORMATS[file.suffix]
    context.met_table |= kind in TABLES
    context.met_text |= kind not in _BINARY
    try:
        with file.open() as stream:
            if kind in _BINARY:
                yield from _from_bytes(kind, stream, file, context.columns)
                return
            text = decoded(stream, context.encoding)
            if not context.encoding and not text.encoding.lower().startswith("utf"):
                flag = option("encoding")
                yield FileNotice(f"Read as {text.encoding}; if letters are wrong, give {flag}")
            yield from _from_text(kind, text, context)
    except (Unreadable, ImportError):
        raise
    except UnicodeError as error:
        raise Unreadable(f"{error}; name its encoding with {option('encoding')}") from error
    except OSError as error:
        raise Unreadable(error.strerror or str(error)) from error
    except Exception as error:  # a damaged file fails in whichever way its library happens to
        raise Unreadable(
            f"it is damaged or not what its name says: {str(error)[:200]!r}"
        ) from error


def _read_by(module: str, source: object) -> Iterable[FileItem]:
    """Call `entries` in the module of this name, which is imported only now."""
    return cast(Iterable[FileItem], import_module(f"gowdb.readers.{module}").entries(source))


def _from_bytes(kind: str, stream: IO[bytes], file: File, columns: Columns) -> Iterator[FileItem]:
    if kind not in TABLES:
        yield from _read_by(kind, stream if kind == "pdf" else file.budget.open_package(stream))
        return
    from gowdb.readers import workbooks

    with workbooks.opened(kind, stream, file.budget) as book:
        yield from sheets.entries(book, columns)


def _text_kind(text: TextFile, context: ReadContext) -> str:
    """What a .txt file really is: references and tables are often exported under that name."""
    columns = context.columns
    if bibliographies.dialect_of(text.peek(4096)):
        kind = "references"
    elif delimited.is_table(text, columns, delimited.SEPARATORS if columns.text else "\t"):
        kind = "csv"
    else:
        return "text"
    context.met_table = True
    return kind


def _from_text(kind: str, text: TextFile, context: ReadContext) -> Iterable[FileItem]:
    columns = context.columns
    match _text_kind(text, context) if kind == "text" else kind:
        case "text":
            return [Entry(text.read_all(limits.DOCUMENT_CHARACTERS))]
        case "csv":
            return delimited.entries(text, columns)
        case "json":
            return columns.entries(jsonfiles.rows(text, columns))
        case "jsonl":
            return columns.entries(jsonfiles.line_rows(text, columns))
        case "references":
            return without_shared_ids(bibliographies.entries(text, columns), context.reference_ids)
        case "conllu":
            return conllu.entries(text)
        case "markdown" | "subtitles" | "tagged":
            return _read_by(kind, text.read_all(limits.DOCUMENT_CHARACTERS))
    return _read_by(kind, text.read_all(limits.RECORD_CHARACTERS))
