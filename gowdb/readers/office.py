"""Word documents and Excel workbooks."""

import re
import warnings
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

from gowdb import limits
from gowdb.readers import tables
from gowdb.readers.entry import Aside, TooLarge, Unreadable
from gowdb.readers.files import Allowance
from gowdb.readers.rows import Columns, Row

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_MARKS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OLE_MAGIC = b"\xd0\xcf\x11\xe0"
_ESCAPE = re.compile(r"_x(00[01][0-9A-F])_")


def _check(stream: IO[bytes], allowance: Allowance) -> None:
    """Refuse a package that would expand too far, before any of it is expanded."""
    if stream.read(len(_OLE_MAGIC)) == _OLE_MAGIC:
        raise Unreadable("it has a password or is in the format of Office 2003; save it afresh")
    parts = allowance.open_zip(stream).infolist()
    streamed = ("xl/worksheets/", "xl/media/", "word/media/")
    held = sum(part.file_size for part in parts if not part.filename.startswith(streamed))
    if held > limits.OFFICE_BYTES:
        raise TooLarge("its expanded markup", limits.OFFICE_BYTES, "bytes")


def document_text(stream: IO[bytes], allowance: Allowance) -> str:
    """The body, tables, text boxes and notes, with tracked changes accepted.

    Page headers and footers, comments and the table of contents are left out.
    """
    import docx
    from docx.oxml import parse_xml

    _check(stream, allowance)
    document = docx.Document(stream)
    notes = [
        r for r in document.part.rels.values() if r.reltype.endswith(("footnotes", "endnotes"))
    ]
    roots = [document.element.body, *(parse_xml(note.target_part.blob) for note in notes)]
    return "\n\n".join(text for root in roots for text in _paragraphs(root) if text)


def _paragraphs(root: Any) -> Iterator[str]:
    # Paragraph.text of python-docx misses tracked insertions, content controls and fields.
    for unseen in list(root.iter(_FALLBACK, _W + "del", _W + "moveFrom")):
        unseen.clear()
    for paragraph in root.iter(_W + "p"):
        style = paragraph.find(f"{_W}pPr/{_W}pStyle")
        if style is not None and re.fullmatch(r"(TOC|TM)\d", style.get(_W + "val", "")):
            continue
        runs = (r for r in paragraph.iter(_W + "r") if next(r.iterancestors(_W + "p")) is paragraph)
        yield "".join(
            piece.text or "" if piece.tag == _W + "t" else _MARKS.get(str(piece.tag)[len(_W) :], "")
            for run in runs
            for piece in run
        ).strip()


def workbook_rows(
    stream: IO[bytes], allowance: Allowance, columns: Columns
) -> Iterator[Row | Aside]:
    """The rows of every visible sheet that has the wanted columns."""
    import openpyxl

    _check(stream, allowance)
    with warnings.catch_warnings(action="ignore"):  # about styles and other things not read here
        workbook = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    others: dict[str, list[str]] = {}
    found = False
    for sheet in workbook.worksheets:
        if sheet.sheet_state != "visible":
            continue
        grid = _grid(sheet)
        top = list(islice(grid, tables.TOP_ROWS))
        padded = [[*row, None] for row in top]  # a sheet does not store a row's last empty cells
        if (at := tables.find_header(padded, columns)) is not None:
            found = True
            yield from tables.below(top[at], chain(top[at + 1 :], grid), ragged=True)
        elif header := tables.likely_header(top):
            others[sheet.title] = header
    if others and not found:
        widest = max(others.values(), key=len)
        raise columns.missing(widest)
    for title in others:
        yield Aside(f"the sheet {title!r} has no column of texts")


def _grid(sheet: Any) -> Iterator[list[object]]:
    sheet.reset_dimensions()  # some programs record wrong ones, which would cut the sheet short
    for number, row in enumerate(sheet.iter_rows(), 1):
        if number > limits.SHEET_ROWS:
            raise TooLarge("a sheet", limits.SHEET_ROWS, "rows")
        if any(cell.value is not None for cell in row):
            yield [_shown(cell) for cell in row]


def _shown(cell: Any) -> object:
    """A cell's value, with the leading zeros that its format shows. An error is a blank."""
    value = cell.value
    if isinstance(value, str):
        return None if cell.data_type == "e" else _ESCAPE.sub(lambda m: chr(int(m[1], 16)), value)
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return value
