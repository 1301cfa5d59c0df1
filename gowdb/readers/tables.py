"""Tables as spreadsheets save them: CSV and TSV here, and the header of any grid of cells."""

import csv
import io
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, zip_longest

from gowdb import limits
from gowdb.metadata.cells import Continental, as_text, is_blank
from gowdb.readers.decoding import Text
from gowdb.readers.entry import Unreadable
from gowdb.readers.rows import Columns, Row

Cells = Sequence[object]

TOP_ROWS = 50
"""How far down the header is looked for."""
_TOP_CHARACTERS = 200_000
_REREADS = 10
_NO_SEPARATOR = "\x1f"


def names(cells: Cells) -> list[str]:
    """The names in a row, as a header would give them."""
    return [" ".join(as_text(cell).split()) for cell in cells if not is_blank(cell)]


def find_header(top: Sequence[Cells], columns: Columns) -> int | None:
    """Find the header below any title rows, which are narrower than it is.

    A cell that happens to read "text" in the body of a table is thus not taken for a header.
    """
    found, widest = None, 0
    for at, row in enumerate(map(names, top)):
        if len(row) > widest or (len(row) == 1 == widest and found is None):
            # A title that reads "Text" has empty cells beside it; the header of a list has none.
            if columns.fit(row) and (found is None or widest == 1 < len(top[found])):
                found = at
            widest = len(row)
    return found


def likely_header(top: Iterable[Cells]) -> list[str]:
    """The first row of several cells, for listing the columns of a table that fits nothing."""
    rows = [row for row in map(names, top) if row]
    return next((row for row in rows if len(row) > 1), rows[0] if rows else [])


def below(header: Cells, body: Iterable[Cells | Unreadable], *, ragged: bool) -> Iterator[Row]:
    """Name the cells under a header. Unless `ragged`, a cell past its end spoils the row."""
    keys: list[str] = []
    for at, cell in enumerate(header, 1):
        name = "".join(names([cell])).lower() or f"column_{at}"
        keys.append(f"{name}_{at}" if name in keys else name)
    for cells in body:
        if isinstance(cells, Unreadable):
            yield cells
        elif all(map(is_blank, cells)) and not len(cells) == len(keys) == 1:
            continue
        elif not ragged and not all(map(is_blank, cells[len(keys) :])):
            yield Unreadable(
                f"it has {len(cells)} cells under {len(keys)} columns; "
                "put quotes around a text that holds the separator"
            )
        elif list(cells) != list(header) or len(keys) == 1:
            more = [f"column_{at + 1}" for at in range(len(keys), len(cells))]
            pairs = enumerate(zip_longest(keys + more, cells))
            yield {key: cell for at, (key, cell) in pairs if at < len(keys) or not is_blank(cell)}


def _top(sample: str, separator: str) -> list[list[str]]:
    with suppress(csv.Error):
        reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        return list(islice(reader, TOP_ROWS))
    return []


def layout(text: Text, columns: Columns) -> tuple[str, list[str], int] | None:
    """The separator that reveals the wanted columns, the header, and the lines down to its end.

    None for a file with nothing in it. Raises MissingColumn if no separator does.
    """
    csv.field_size_limit(limits.RECORD_CHARACTERS)
    sample = text.read(_TOP_CHARACTERS)
    text.seek(0)
    if not sample.strip():
        return None
    tops = {separator: _top(sample, separator) for separator in ",;\t|"}
    found = {s: at for s, top in tops.items() if (at := find_header(top, columns)) is not None}
    if not found:
        widths = {s: sum(len(row) - 1 for row in top[:1]) for s, top in tops.items()}
        best = max(tops, key=lambda s: (widths[s], len(likely_header(tops[s]))))
        raise columns.missing(likely_header(tops[best]))
    separator = max(found, key=lambda s: len(tops[s][found[s]]))
    reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    header = next(islice(reader, found[separator], None))
    return separator if len(header) > 1 else _NO_SEPARATOR, header, reader.line_num


def rows(text: Text, columns: Columns) -> Iterator[Row]:
    if found := layout(text, columns):
        separator, header, skipped = found
        body = islice(enumerate(text.lines(), 1), skipped, None)

        def checked(cells: list[str] | Unreadable) -> Cells | Unreadable:
            if isinstance(cells, Unreadable):
                return cells
            marked = list(map(Continental, cells)) if separator == ";" else cells
            return text.fault("".join(cells)) or marked

        yield from below(header, map(checked, _split(body, separator, len(header))), ragged=False)


def _split(
    numbered: Iterator[tuple[int, str]], separator: str, width: int
) -> Iterator[list[str] | Unreadable]:
    """Split lines into cells, so that a stray quote costs at most the line that it is on."""
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while line := (again.popleft() if again else next(numbered, None)):
            taken.append(line)
            yield line[1].rstrip("\x1a")

    reread = 0
    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=separator, skipinitialspace=True, strict=True
            ):
                taken.clear()
                yield cells
            return
        except csv.Error as error:
            number, line = taken[0]
            reread += len(taken) - 1
            if reread > _REREADS * (taken[-1][0] + TOP_ROWS):
                raise Unreadable(f"its quotes do not pair up, from line {number} on") from error
            again.extendleft(reversed(taken[1:]))
            taken.clear()
            yield _unquoted(line.rstrip("\n"), separator, width) or Unreadable(
                f"line {number} has a quote that is not closed or not doubled ({error})"
            )


def _unquoted(line: str, separator: str, width: int) -> list[str] | None:
    """Split a line whose quotes are part of its text, or are followed by padding."""
    cells = [cell.strip() for cell in line.split(separator)]
    loose = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    if len(loose) == width and line.count('"') % 2 == 0:
        padded = all(cell.endswith('"') for cell in cells if cell.startswith('"'))
        if padded or len(cells) != width:
            return loose
    return cells if len(cells) == width else None
