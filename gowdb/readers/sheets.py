"""The sheets of a workbook, as one table."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from gowdb.metadata.cells import is_blank
from gowdb.readers import limits, tables
from gowdb.readers.entry import Aside, Found, Remark, TooLarge, Unreadable
from gowdb.readers.rows import Columns, Row, fold, without_shared_ids

Grid = Iterator[list[object]]
Sheets = Mapping[str, Callable[[], Grid]]
"""The visible sheets by name. Each can be read from its top more than once."""

MERGED = object()
"""Stands for a cell that is merged with the one above it."""
UNCALCULATED = Unreadable("a formula has no saved value; open the workbook and save it again")


def entries(sheets: Sheets, columns: Columns) -> Iterator[Found]:
    """Read every sheet that has the text column. If several do, `sheet` is a field."""
    tops = {title: top for title, grid in sheets.items() if (top := _top(grid()))}
    columns = tables.settled(list(tops.values()), columns)
    headers = {title: tables.find_header(top, columns) for title, top in tops.items()}
    found = {title: at for title, at in headers.items() if at is not None}
    if tops and not found:
        widest = max(map(tables.likely_header, tops.values()), key=len)
        raise columns.missing(widest)

    def rows() -> Iterator[Row | Remark]:
        for title, at in found.items():
            body = islice(_filled(sheets[title]()), at + 1, None)
            extra = {"sheet": title} if len(found) > 1 else {}
            header = tops[title][at][:-1]
            yield from _resolved(tables.below(header, body, ragged=True), columns, extra)

    if len(found) > 1 and columns.texts:
        yield from without_shared_ids(columns.entries(rows()), {})
    else:
        yield from columns.entries(rows())
    yield from (Aside(f"the sheet {t!r} has no column of texts") for t in tops if t not in found)


def _filled(grid: Grid) -> Grid:
    for number, row in enumerate(grid, 1):
        if number > limits.SHEET_ROWS:
            raise TooLarge("a sheet", limits.SHEET_ROWS, "rows")
        if any(cell is not MERGED and not is_blank(cell) for cell in row):
            yield row


def _top(grid: Grid) -> list[list[object]]:
    """The first rows, each with an empty cell at its end, which a sheet does not store."""
    rows = islice(_filled(grid), tables.TOP_ROWS)
    return [[None if c is MERGED or c is UNCALCULATED else c for c in [*r, None]] for r in rows]


def _resolved(
    rows: Iterator[Row | Remark], columns: Columns, extra: dict[str, str]
) -> Iterator[Row | Remark]:
    """Give merged metadata to each row that it covers. A merged text or id is read once."""
    own = set(map(fold, (*columns.texts, *columns.ids)))
    above: dict[str, object] = {}
    for row in rows:
        if not isinstance(row, dict):
            yield row
            continue
        for name, cell in row.items():
            if cell is MERGED:
                row[name] = None if fold(name) in own else above.get(name)
            elif cell is UNCALCULATED and fold(name) not in own:
                row[name] = None
                yield Remark(f"The column {name!r} is blank where {cell}")
        above = row
        yield UNCALCULATED if UNCALCULATED in row.values() else extra | row
