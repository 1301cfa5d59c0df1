"""CSV and TSV, as people and spreadsheets save them.

CleverCSV and csv.Sniffer split a list of texts at its spaces or commas, so the separator is the one
that reveals a header.
"""

import csv
import io
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from gowdb.metadata.cells import Continental
from gowdb.readers import grids, limits
from gowdb.readers.decoding import TextFile
from gowdb.readers.entry import FileItem, Unreadable
from gowdb.readers.rows import Columns

_TOP_CHARACTERS = 200_000
_REREADS = 10
"""How often the average line may be read again, which keeps the time linear."""
SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
"""For a file of one column: a character that no text has."""


def _top_rows(sample: str, separator: str) -> list[list[str]]:
    csv.field_size_limit(limits.RECORD_CHARACTERS)
    with suppress(csv.Error):
        reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        return list(islice(reader, grids.TOP_ROWS))
    return []


def _regularity(top: list[list[str]]) -> float:
    """The share of rows that are as wide as a header of several columns."""
    header = grids.from_header(top)[0]
    rows = [row for row in top if any(row)]
    return sum(len(row) == len(header) > 1 for row in rows) / max(len(rows), 1)


def is_table(text: TextFile, columns: Columns, separators: str = SEPARATORS) -> bool:
    """Whether a file that may be prose opens with a header that has the text column."""
    lines = text.peek(_TOP_CHARACTERS if columns.text else 4096)
    for separator in (s for s in separators if s in lines):
        top = _top_rows(lines, separator)
        header = grids.likely_header(top)
        is_prose = any(name.endswith((".", "!", ":")) for name in header)
        by_name = columns.with_guessed_text([dict.fromkeys(header, "word")])
        if _regularity(top) > 0.5 and not is_prose and by_name.found_in(header):
            return True
    return False


def entries(text: TextFile, columns: Columns) -> Iterator[FileItem]:
    """Raises MissingColumn if no separator reveals the text column."""
    sample = text.peek(_TOP_CHARACTERS)
    if not sample.strip():
        return
    tops = {separator: _top_rows(sample, separator) for separator in SEPARATORS}
    regular = max(tops.values(), key=lambda top: (_regularity(top), len(grids.from_header(top)[0])))
    if _regularity(regular) < 0.5 and len(regular[0] if regular else ()) < 2:
        regular = _top_rows(sample, _NO_SEPARATOR)
    if all(grids.find_header(top, columns) is None for top in tops.values()):
        columns = grids.guess_columns([regular], columns)
    found = {s: at for s in tops if (at := grids.find_header(tops[s], columns)) is not None}
    if not found:
        raise columns.missing(grids.likely_header(regular))
    separator = max(found, key=lambda s: len(tops[s][found[s]]))
    reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    header = next(islice(reader, found[separator], None))
    separator = separator if len(header) > 1 else _NO_SEPARATOR

    def checked(cells: list[str] | Unreadable) -> grids.Cells | Unreadable:
        if isinstance(cells, Unreadable):
            return cells
        marked = list(map(Continental, cells)) if separator == ";" else cells
        return text.decoding_error("".join(cells)) or marked

    lines = islice(enumerate(text.lines(), 1), reader.line_num, None)
    body = map(checked, _split(lines, separator, len(header)))
    yield from columns.entries(grids.rows_below(header, body, ragged=False))


def _split(
    numbered: Iterator[tuple[int, str]], separator: str, width: int
) -> Iterator[list[str] | Unreadable]:
    """Split lines into cells, so that a stray quote costs at most the line that it is on.

    An unclosed quote makes the CSV reader consume many lines and then fail. The first of those is
    then split by other means or reported, and a new reader starts at the second.
    """
    to_reread: deque[tuple[int, str]] = deque()
    consumed: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while True:
            line = to_reread.popleft() if to_reread else next(numbered, None)
            if line is None:
                return
            consumed.append(line)
            yield line[1].rstrip("\x1a")

    reread = 0
    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=separator, skipinitialspace=True, strict=True
            ):
                lines = [line.rstrip("\n") for _, line in consumed if line.strip()]
                consumed.clear()
                if separator == "\t" and len(lines) > 1 and _are_rows(lines, width):
                    yield from (line.split("\t") for line in lines)
                else:
                    yield cells
            return
        except csv.Error as error:
            number, line = consumed[0]
            reread += len(consumed) - 1
            if reread > _REREADS * (consumed[-1][0] + grids.TOP_ROWS):
                raise Unreadable(f"its quotes do not pair up, from line {number} on") from error
            to_reread.extendleft(reversed(consumed[1:]))
            consumed.clear()
            yield _unquoted(line.rstrip("\n"), separator, width) or Unreadable(
                f"line {number} has a quote that is not closed or not doubled ({error})"
            )


def _are_rows(lines: list[str], width: int) -> bool:
    """Whether lines that quotes seem to join are each a full row: many a TSV quotes nothing."""
    return all(line.count("\t") >= width - 1 for line in lines) and lines[-1][0] != "\t"


def _unquoted(line: str, separator: str, width: int) -> list[str] | None:
    """Split a line whose quotes are part of its text, or are followed by padding."""
    cells = [cell.strip() for cell in line.split(separator)]
    loose = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    if len(loose) == width and line.count('"') % 2 == 0:
        padded = all(cell.endswith('"') for cell in cells if cell.startswith('"'))
        if padded or len(cells) != width:
            return loose
    return cells if len(cells) == width else None
