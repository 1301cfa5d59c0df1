"""The header and the rows of any grid of cells."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from statistics import mode

from gowdb.metadata.cells import as_text, is_blank
from gowdb.readers.entry import FileNotice, Unreadable
from gowdb.readers.rows import Columns, Row

Cells = Sequence[object]

TOP_ROWS = 50
"""How far down the header is looked for."""
_QUALTRICS_LABELS = {"startdate": "Start Date", "responseid": "Response ID"}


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
            if columns.found_in(row) and (found is None or widest == 1 < len(top[found])):
                found = at
            widest = len(row)
    return found


def from_header(top: Sequence[Cells]) -> Sequence[Cells]:
    """The rows from the header on. It is the first that reaches as far right as most rows do."""
    rows = [row for row in top if names(row)]
    reach = [max(at for at, cell in enumerate(row) if not is_blank(cell)) for row in rows]
    if not rows:
        return [[]]
    usual = mode(reversed(reach))  # of two as common, the one further down
    return next(rows[at:] for at, last in enumerate(reach) if last >= usual)


def likely_header(top: Sequence[Cells]) -> list[str]:
    return names(from_header(top)[0])


def _is_column_name(name: str) -> bool:
    """Whether a name is short or is a question, and so is not the first text of a bare list."""
    return name.endswith("?") or (len(name.split()) <= 4 and not name.endswith((".", "!")))


def guess_columns(tops: Sequence[Sequence[Cells]], columns: Columns) -> Columns:
    """If no grid has the text column, choose the obvious one of the grid with most text."""
    if any(find_header(top, columns) is not None for top in tops):
        return columns
    for header, *body in sorted(map(from_header, tops), key=lambda top: -len(str(top))):
        chosen = columns.with_guessed_text(list(rows_below(header, body, ragged=True)))
        if chosen.guessed and all(map(_is_column_name, chosen.texts)):
            return chosen
    return columns


def _survey_headers(keys: list[str], first: list[Cells | Unreadable]) -> int:
    """How many of the first rows are the further headers of Qualtrics or SurveyMonkey."""
    rows = [[] if isinstance(row, Unreadable) else list(map(as_text, row)) for row in first]
    for count, row in enumerate(rows, 1):
        if any(cell.startswith('{"ImportId":') for cell in row):
            return count
    labels = dict(zip(keys, rows[0], strict=False)) if rows else {}
    is_qualtrics = any(labels.get(key) == label for key, label in _QUALTRICS_LABELS.items())
    return int(is_qualtrics or "Open-Ended Response" in labels.values())


def rows_below(
    header: Cells, body: Iterable[Cells | Unreadable], *, ragged: bool
) -> Iterator[Row | FileNotice]:
    """Name the cells under a header. Unless `ragged`, a row with more cells is unreadable."""
    keys: list[str] = []
    for at, cell in enumerate(header, 1):
        name = "".join(names([cell])).lower() or f"column_{at}"
        keys.append(f"{name}_{at}" if name in keys else name)
    body = iter(body)
    first = list(islice(body, 2))
    if further := _survey_headers(keys, first):
        yield FileNotice("Passed over a survey's further header rows", rows=further)
    for cells in chain(first[further:], body):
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
