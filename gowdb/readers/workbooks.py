"""The cells of XLSX, XLS and ODS files.

python-calamine reads all three, but lays each sheet out in memory as far as its farthest cell, and
knows neither the formats that show leading zeros nor the merged cells of ODS.
"""

import io
import re
import tempfile
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from itertools import repeat
from typing import IO, Any
from zipfile import ZipFile

from lxml import etree

from gowdb.readers import limits, markup, opendocument
from gowdb.readers.entry import TooLarge
from gowdb.readers.files import ExpansionBudget
from gowdb.readers.markup import Element, attribute
from gowdb.readers.sheets import MERGED, UNCALCULATED, Grid, Sheets

Merges = dict[int, dict[int, int]]
"""The last row of each merged range, by its first row and column. All count from 0."""

_ESCAPES = re.compile(r"(?:_x[0-9A-F]{4}_)+")
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/")
_COLUMNS = 16_384


@contextmanager
def opened(kind: str, stream: IO[bytes], budget: ExpansionBudget) -> Iterator[Sheets]:
    if kind == "xlsx":
        with tempfile.TemporaryFile() as scratch:
            yield _xlsx(budget.open_package(stream), scratch)
    elif kind == "ods":
        yield _ods(budget.open_package(stream, streamed="content.xml"), budget.spend)
    elif len(content := stream.read(limits.OFFICE_BYTES + 1)) > limits.OFFICE_BYTES:
        raise TooLarge("it", limits.OFFICE_BYTES, "bytes")
    else:
        yield _xls(content)


def _with_merges(grid: Grid, merges: Merges) -> Grid:
    """The rows, with MERGED in each cell that is merged with the one above it."""
    ends: dict[int, int] = {}
    for number, row in enumerate(grid):
        ends = {column: last for column, last in ends.items() if last >= number}
        for column in ends:
            row = row + [None] * (column + 1 - len(row))
            row[column] = MERGED
        yield row
        ends |= merges.get(number, {})


def _padded(value: object, number_format: str) -> object:
    """A whole number with the leading zeros that its format shows."""
    if type(value) is int and re.fullmatch("00+", number_format):
        return str(value).zfill(len(number_format))
    return value


def _streamed(source: IO[bytes], *names: str) -> Iterator[Element]:
    """The elements of these names, each forgotten once it has been looked at."""
    for _, element in etree.iterparse(source, tag=["{*}" + name for name in names], **markup.SAFE):
        yield element
        element.clear()
        while element.getprevious() is not None:
            del element.getparent()[0]


def _xlsx(package: ZipFile, scratch: IO[bytes]) -> Sheets:
    """A Strict workbook is first copied to `scratch` under the namespaces that openpyxl knows."""
    import openpyxl

    if is_strict := _STRICT.search(package.read("_rels/.rels")):
        with ZipFile(scratch, "w") as copy:
            for name in package.namelist():
                with package.open(name) as part, copy.open(name, "w", force_zip64=True) as target:
                    while block := part.read(1 << 20) + part.readline(1 << 20):
                        usual = rb"http://schemas.openxmlformats.org/\1/2006/"
                        target.write(_STRICT.sub(usual, block))
    stream: Any = scratch if is_strict else package.fp
    with warnings.catch_warnings(action="ignore"):  # about styles and other things not read here
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    return {s.title: _xlsx_sheet(s) for s in book.worksheets if s.sheet_state == "visible"}


def _xlsx_sheet(sheet: Any) -> Callable[[], Grid]:
    """openpyxl tells of neither merges nor formulas as it streams, so they are looked up first."""
    from openpyxl.utils.cell import range_boundaries

    merges: Merges = {}
    uncalculated = set()
    with sheet._get_source() as source:
        for element in _streamed(source, "row", "mergeCell"):
            if markup.name(element) == "mergeCell":
                column, first, _, last = (n or 1 for n in range_boundaries(element.get("ref")))
                merges.setdefault(first - 1, {})[column - 1] = last - 1
            for cell in (formula.getparent() for formula in element.iter("{*}f")):
                if not cell.findtext("{*}v") and cell.get("t") != "str":
                    uncalculated.add(cell.get("r"))

    def displayed(cell: Any) -> object:
        if cell.value is None:
            return UNCALCULATED if getattr(cell, "coordinate", "") in uncalculated else None
        if isinstance(cell.value, str):
            return None if cell.data_type == "e" else _ESCAPES.sub(_unescaped, cell.value)
        return _padded(cell.value, cell.number_format)

    sheet.reset_dimensions()  # some programs record wrong ones, which would cut the sheet short
    return lambda: _with_merges((list(map(displayed, row)) for row in sheet.iter_rows()), merges)


def _unescaped(match: re.Match[str]) -> str:
    return bytes.fromhex(re.sub("[_x]", "", match[0])).decode("utf-16-be", "replace")


def _xls(content: bytes) -> Sheets:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )

    def displayed(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment.time() if cell.value < 1 else moment
        if cell.ctype == xlrd.XL_CELL_NUMBER and cell.value.is_integer():
            look = book.format_map.get(book.xf_list[cell.xf_index].format_key)
            return _padded(int(cell.value), look.format_str or "" if look else "")
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        return None if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    def grid(sheet: Any) -> Grid:
        merges: Merges = {}
        for first, after, column, _ in sheet.merged_cells:
            merges.setdefault(first, {})[column] = after - 1
        return _with_merges((list(map(displayed, row)) for row in sheet.get_rows()), merges)

    return {sheet.name: partial(grid, sheet) for sheet in book.sheets() if not sheet.visibility}


def _ods(package: ZipFile, spend: Callable[[int], None]) -> Sheets:
    """`spend` is told how far the cells and rows that are marked as repeated expand."""
    titles, hidden = [], set()
    for element in _streamed(package.open("content.xml"), "style", "table", "table-row"):
        if attribute(element.find("{*}table-properties"), "display") == "false":
            hidden.add(attribute(element, "name"))
        elif markup.name(element) == "table" and attribute(element, "style-name") not in hidden:
            titles.append(attribute(element, "name"))

    def rows(title: str, merges: Merges) -> Grid:
        number = 0
        for element in _streamed(package.open("content.xml"), "table-row"):
            if attribute(next(element.iterancestors("{*}table")), "name") != title:
                if number:
                    return
                continue
            row: list[object] = []
            for cell in element:
                if spanned := attribute(cell, "number-rows-spanned"):
                    merges.setdefault(number, {})[len(row)] = number + int(spanned) - 1
                count = int(attribute(cell, "number-columns-repeated") or 1)
                row += [_ods_value(cell)] * min(count, _COLUMNS - len(row))
            while row and row[-1] is None:
                row.pop()
            count = int(attribute(element, "number-rows-repeated") or 1)
            spend((count - 1) * sum(len(str(cell)) for cell in row))
            number += count
            yield from repeat(row, count)

    def grid(title: str) -> Grid:
        merges: Merges = {}
        return _with_merges(rows(title, merges), merges)

    return {title: partial(grid, title) for title in titles}


def _ods_value(cell: Element) -> object:
    kinds = cell.xpath("@*[local-name()='value-type']")  # LibreOffice adds one of its own
    if "error" in kinds or (len(cell) == 0 and not kinds):
        return UNCALCULATED if attribute(cell, "formula") and not kinds else None
    displayed = markup.paragraphs(cell, opendocument.plain_role).replace("\n\n", "\n")
    if "date" in kinds:
        return datetime.fromisoformat(attribute(cell, "date-value"))
    if "boolean" in kinds:
        return attribute(cell, "boolean-value") == "true"
    if (number := attribute(cell, "value")) and not re.fullmatch(r"0\d+", displayed):
        return int(number) if number.lstrip("-").isdigit() else float(number)
    return displayed
