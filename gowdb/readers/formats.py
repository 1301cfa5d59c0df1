"""Which reader takes which file. A format's library is imported when the format is met."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib import import_module
from typing import IO, cast

from gowdb.readers import bibliographies, conllu, delimited, jsonfiles, limits, sheets
from gowdb.readers.decoding import Text, decoded
from gowdb.readers.entry import Entry, Found, Remark, Unreadable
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
"""A kind that is not a table is the name of the module whose `entries` reads it."""
FORMATS = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
TABLES = frozenset(["csv", "xlsx", "xls", "ods", "json", "jsonl", "references"])
_BINARY = frozenset(["pdf", "docx", "opendocument", "epub", "xlsx", "xls", "ods"])


@dataclass(slots=True)
class Request:
    """How the files of one load are to be read, and what has been met in them so far."""

    columns: Columns
    encoding: str | None
    met_table: bool = False
    met_text: bool = False
    reference_ids: dict[str, int] = field(default_factory=dict)


def entries(file: File, request: Request) -> Iterator[Found]:
    """Read a file of a known format. Whatever stops the reading is raised as Unreadable."""
    kind = FORMATS[file.suffix]
    request.met_table |= kind in TABLES
    request.met_text |= kind not in _BINARY
    try:
        with file.open() as stream:
            if kind in _BINARY:
                yield from _from_bytes(kind, stream, file, request.columns)
                return
            text = decoded(stream, request.encoding)
            if not request.encoding and not text.encoding.lower().startswith("utf"):
                yield Remark(f"Read as {text.encoding}; if letters are wrong, give --encoding")
            yield from _from_text(kind, text, request)
    except (Unreadable, ImportError):
        raise
    except UnicodeError as error:
        raise Unreadable(f"{error}; name its encoding with --encoding") from error
    except OSError as error:
        raise Unreadable(error.strerror or str(error)) from error
    except Exception as error:  # a damaged file fails in whichever way its library happens to
        raise Unreadable(
            f"it is damaged or not what its name says: {str(error)[:200]!r}"
        ) from error


def _read_by(module: str, source: object) -> Iterable[Found]:
    return cast(Iterable[Found], import_module(f"gowdb.readers.{module}").entries(source))


def _from_bytes(kind: str, stream: IO[bytes], file: File, columns: Columns) -> Iterator[Found]:
    if kind not in TABLES:
        yield from _read_by(kind, stream if kind == "pdf" else file.allowance.open_package(stream))
        return
    from gowdb.readers import workbooks

    with workbooks.opened(kind, stream, file.allowance) as book:
        yield from sheets.entries(book, columns)


def _text_kind(text: Text, request: Request) -> str:
    """Databases and spreadsheets export references and tables under the name .txt."""
    columns = request.columns
    if bibliographies.dialect_of(text.opening(4096)):
        kind = "references"
    elif delimited.is_table(text, columns, delimited.SEPARATORS if columns.text else "\t"):
        kind = "csv"
    else:
        return "text"
    request.met_table = True
    return kind


def _from_text(kind: str, text: Text, request: Request) -> Iterable[Found]:
    columns = request.columns
    match _text_kind(text, request) if kind == "text" else kind:
        case "text":
            return [Entry(text.whole(limits.DOCUMENT_CHARACTERS))]
        case "csv":
            return delimited.entries(text, columns)
        case "json":
            return columns.entries(jsonfiles.rows(text, columns))
        case "jsonl":
            return columns.entries(jsonfiles.line_rows(text, columns))
        case "references":
            return without_shared_ids(bibliographies.entries(text, columns), request.reference_ids)
        case "conllu":
            return conllu.entries(text)
        case "markdown" | "subtitles" | "tagged":
            return _read_by(kind, text.whole(limits.DOCUMENT_CHARACTERS))
    return _read_by(kind, text.whole(limits.RECORD_CHARACTERS))
