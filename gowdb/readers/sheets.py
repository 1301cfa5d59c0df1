"""The sheets of a workbook, as one table."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from gowdb.metadata.cells import is_blank
from gowdb.readers import grids, limits
from gowdb.readers.entry import FileItem, FileNotice, NoText, TooLarge, Unreadable
from gowdb.readers.rows import Columns, Row, column_key, without_shared_ids

Grid = Iterator[list[object]]
Sheets = Mapping[str, Callable[[], Grid]]
"""The visible sheets by name. Each can be read from its top more than once."""

MERGED = object()
"""Stands for a cell that is merged with the one above it."""
UNCALCULATED = Unreadable("a formula has no saved value; open the workbook and save it again")


def entries(sheets: Sheets, columns: Columns) -> Iterator[FileItem]:
    """Read every sheet that has the text column. If several do, `sheet` is a field."""
    tops = {title: top for title, grid in sheets.items() if (top := _top(grid()))}
    columns = grids.guess_columns(list(tops.values()), columns)
    headers = {title: grids.find_header(top, columns) for title, top in tops.items()}
    found = {title: at for title, at in headers.items() if at is not None}
    if tops and not found:
        widest = max(map(grids.likely_header, tops.values()), key=len)
        raise columns.missing(widest)

    def rows() -> Iterator[Row | FileNotice]:
        for title, at in found.items():
            body = islice(_filled(sheets[title]()), at + 1, None)
            extra = {"sheet": title} if len(found) > 1 else {}
            header = tops[title][at][:-1]
            yield from _resolved(grids.rows_below(header, body, ragged=True), columns, extra)

    if len(found) > 1 and columns.texts:
        yield from without_shared_ids(columns.entries(rows()), {})
    else:
        yield from columns.entries(rows())
    yield from (NoText(f"the sheet {t!r} has no column of texts") for t in tops if t not in found)


def _filled(grid: Grid) -> Grid:
    for number, row in enumerate(grid, 1):
        if number > limits.SHEET_ROWS:
            raise TooLarge("a sheet", limits.SHEET_ROWS, "rows")
        if any(cell is not MERGED and not is_blank(cell) for cell in row):
            yield row


def _top(grid: Grid) -> list[list[object]]:
    """The first rows, each with an empty cell at its end, which a sheet does not store."""
    rows = islice(_filled(grid), grids.TOP_ROWS)
    return [[None if c is MERGED or c is UNCALCULATED else c for c in [*r, None]] for r in rows]


def _resolved(
    rows: Iterator[Row | FileNotice], columns: Columns, extra: dict[str, str]
) -> Iterator[Row | FileNotice]:
    """Give merged metadata to each row that it covers. A merged text or id is read once."""
    own = set(map(column_key, (*columns.texts, *columns.ids)))
    above: dict[str, object] = {}
    for row in rows:
        if not isinstance(row, dict):
            yield row
            continue
        for name, cell in row.items():
            if cell is MERGED:
                row[name] = None if column_key(name) in own else above.get(name)
            elif cell is UNCALCULATED and column_key(name) not in own:
                row[name] = None
                yield FileNotice(f"The column {name!r} is blank where {cell}")
        above = row
        yield UNCALCULATED if UNCALCULATED in row.values() else extra | row
