"""References as RIS, PubMed and Web of Science export them: a row for each record.

One loop reads all three. rispy holds a whole file in memory, and silently drops a last record that
has no end tag and every paragraph of an abstract but the first.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from gowdb.readers.decoding import TextFile
from gowdb.readers.entry import FileItem, Unreadable
from gowdb.readers.rows import Columns, Row, column_key

Tags = dict[str, list[str]]

_TAGS = {
    # field: RIS, PubMed, Web of Science
    "id": ("ID DO", "PMID", "UT"),
    "title": ("TI T1", "TI BTI", "TI"),
    "abstract": ("AB N2", "AB", "AB"),
    "year": ("PY Y1 DA", "DP", "PY"),
    "authors": ("AU A1", "FAU AU", "AF AU"),
    "keywords": ("KW", "OT MH", "DE ID"),
    "journal": ("JF T2 JO JA", "JT TA", "SO"),
    "doi": ("DO", "LID AID", "DI"),
    "type": ("TY", "PT", "DT"),
}


@dataclass(frozen=True, slots=True)
class Dialect:
    opening: str
    """A pattern for how a file starts."""
    line: str
    """A pattern for a tag and its value. Other lines continue the value before them."""
    first: str
    """The tag that starts a record."""
    tags: dict[str, str]
    """The tags that may give each field, the best first."""


RIS = Dialect(
    opening=r"(?:[^\n]{0,200}\n){0,6}?TY  - ?\w+ *\n+\w\w  -",
    line=r"([A-Z][A-Z\d])\s{1,2}-(?:\s|$)(.*)",
    first="TY",
    tags={field: ris for field, (ris, _, _) in _TAGS.items()},
)
PUBMED = Dialect(
    opening=r"\s*PMID- \d",
    line=r"(?=.{4}-)([A-Z]{2,4}) *- ?(.*)",
    first="PMID",
    tags={field: pubmed for field, (_, pubmed, _) in _TAGS.items()},
)
WEB_OF_SCIENCE = Dialect(
    opening=r"\s*(?:FN .*\nVR .*\n|PT [A-Z]\n[A-Z]{2} |PT\t)",
    line=r"([A-Z][A-Z\d])(?: |$)(.*)",
    first="PT",
    tags={field: web_of_science for field, (_, _, web_of_science) in _TAGS.items()},
)


def dialect_of(opening: str) -> Dialect | None:
    return next((d for d in (RIS, PUBMED, WEB_OF_SCIENCE) if re.match(d.opening, opening)), None)


def entries(text: TextFile, columns: Columns) -> Iterator[FileItem]:
    columns = replace(columns, text=("title", "abstract")) if columns.text is None else columns
    return columns.entries(_rows(text, columns))


def _rows(text: TextFile, columns: Columns) -> Iterator[Row]:
    """The fields of each record, and any tag that the user names as its text or id."""
    if not (dialect := dialect_of(text.peek(4096))):
        if text.peek(4096).strip():
            raise Unreadable("it is not in the format of RIS, PubMed or Web of Science")
        return
    is_table = text.peek(3) == "PT\t"
    named = [
        name.upper() for name in (*columns.texts, *columns.ids) if column_key(name) not in _TAGS
    ]
    for tags in _table(text) if is_table else _tagged(text, dialect):
        row: dict[str, object] = {}
        for field, choices in dialect.tags.items():
            tag = next((tag for tag in choices.split() if any(tags.get(tag, ()))), "")
            if tag not in named:
                row[field] = _value(field, tags.get(tag, []))
        others = [tag for tag in tags if tag not in ("TI", "AB", "UT", "ID")] if is_table else []
        row |= {tag.lower(): "\n\n".join(tags[tag]) for tag in others + named if tag in tags}
        yield (
            text.decoding_error("".join(value for values in tags.values() for value in values))
            or row
        )


def _tagged(text: TextFile, dialect: Dialect) -> Iterator[Tags]:
    tags: Tags = {}
    tag, pattern = "", re.compile(dialect.line)
    for line in text.lines():
        if match := pattern.match(line.lstrip("\ufeff")):
            tag = match[1]
            if tag == dialect.first and tags:
                yield tags
                tags = {}
            if tags or tag == dialect.first:
                tags.setdefault(tag, []).append(match[2].strip())
        elif tags and line.strip():
            is_item = dialect is not PUBMED and tag in ("AU", "AF", "KW")
            tags[tag][-1] += ("; " if is_item else " ") + line.strip()
    if tags:
        yield tags


def _table(text: TextFile) -> Iterator[Tags]:
    """Web of Science's table, which quotes nothing."""
    lines = (line.lstrip("\ufeff").rstrip().split("\t") for line in text.lines() if line.strip())
    header = next(lines)
    for cells in lines:
        if cells != header:
            yield {tag: [cell] for tag, cell in zip(header, cells, strict=False) if tag}


def _value(field: str, values: list[str]) -> object:
    if field in ("authors", "keywords"):
        items = (item.strip(" *") for value in values for item in value.split(";"))
        return list(dict.fromkeys(filter(None, items)))
    if field in ("year", "doi"):
        found = re.search(r"\d{4}" if field == "year" else r"10\.\d+/\S+", " ".join(values))
        return found[0] if found else None
    return "\n\n".join(values if field == "abstract" else values[:1])
