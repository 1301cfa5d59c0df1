"""`--terms`: named lists of terms, from lines such as `welfare: poverty, health*` or a table."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from gowdb.errors import GowdbError
from gowdb.metadata.cells import as_text, is_blank
from gowdb.readers import files, limits
from gowdb.readers.entry import Unreadable
from gowdb.readers.lists import read_text
from gowdb.text.spelling import tidied

MOST_TERMS = 20_000
_WORKBOOKS = {".xlsx": "xlsx", ".xlsm": "xlsx", ".xls": "xls", ".ods": "ods"}
_TERM = re.compile(
    r"""(?:\[(?:"(?:\\.|[^"\\])*"|[^\]"])*\]|["“„][^"”“]*["”“]|\{[^{}]*\}|\d,(?=\d{3}\b)|[^,;\n])+"""
)
"""Up to a comma or a semicolon that is not in brackets, quotes, a repeat or a number."""
_NAMED_LINE = re.compile(r'([^:,;\t"\[]+):(.*)')
_NAME_HEADINGS = re.compile(
    r"(?:(?:list|category|group)[ _]?)?name|(?:list|label|group|topic|code|theme|concept|key)s?"
    r"|class|category|dictionary"
)
_TERM_HEADINGS = re.compile(r"(?:search[ _]?)?(?:term|word|keyword|pattern|phrase|value)s?|entry")

Row = tuple[int, list[str]]
"""The number of a line or a row, and its cells."""
Lists = dict[str, list[str]]


def split_terms(text: str) -> list[str]:
    """The terms in a text that has commas or semicolons between them."""
    return [term for term in map(str.strip, _TERM.findall(text)) if term]


def read_term_lists(path: str | os.PathLike[str]) -> Lists:
    """The terms of each list by its name, in the order of the file."""
    try:
        return _gathered(_pairs(Path(path)))
    except Unreadable as error:
        raise GowdbError(f"Cannot use {path} as lists of terms: {error}.") from error


def lists_in_table(columns: list[str], rows: list[list[object]]) -> Lists:
    """Like `read_term_lists`, for a table in memory."""
    try:
        return _gathered(_of_table(_numbered([columns, *rows] if _headings(columns) else rows)))
    except Unreadable as error:
        raise GowdbError(f"Cannot use the table as lists of terms: {error}.") from error


def _pairs(path: Path) -> Iterator[tuple[int, str, str]]:
    """The number of each line or row, the name that it gives if any, and its terms."""
    if kind := _WORKBOOKS.get(path.suffix.lower()):
        return _of_table(_sheet(path, kind))
    lines = ["" if line.lstrip().startswith("# ") else line for line in read_text(path).split("\n")]
    opening = [line for line in lines if line.strip()][:5]
    is_table = any(_headings(re.split(r'"?\s*[,;\t|]\s*"?', line.strip(' "'))) for line in opening)
    if not is_table and any(_NAMED_LINE.match(line) for line in opening[:2]):
        return _of_lines(lines)
    if lines[0].lower().startswith("sep="):  # Excel's hint
        lines[0] = ""
    tables = [_delimited("\n".join(lines), separator) for separator in "\t;,|"]
    return _of_table(max(tables, key=lambda rows: sum(len(cells) > 1 for _, cells in rows)))


def _of_lines(lines: list[str]) -> Iterator[tuple[int, str, str]]:
    """A list goes on over lines that are indented, or that follow a comma or its bare name."""
    goes_on = False
    for number, line in enumerate(lines, 1):
        if not line.strip() or (line.startswith("#") and not goes_on):
            continue
        named = _NAMED_LINE.match(line.strip())
        if named and not (line[0].isspace() and named[2][:1].strip()):  # unlike PERSON:Lincoln
            yield number, named[1], named[2]
            goes_on = not named[2].strip() or line.rstrip().endswith(",")
        elif goes_on or line[0].isspace():
            yield number, "", line.strip().removeprefix("- ")
        else:
            raise Unreadable(f"line {number} has no name and colon, as in 'welfare: poverty, poor'")


def _delimited(text: str, separator: str) -> list[Row]:
    try:
        return _numbered(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise Unreadable(f"it is not a table ({error})") from error


def _sheet(path: Path, kind: str) -> list[Row]:
    """The rows of a workbook's one sheet that has any."""
    from gowdb.readers import sheets, workbooks

    file = files.on_disk(path, path.name, str(path))
    try:
        with file.open() as stream, workbooks.opened(kind, stream, file.budget) as book:
            tables = [
                _numbered(
                    [None if cell is sheets.MERGED else cell for cell in row]
                    for row in islice(grid(), limits.SHEET_ROWS)
                )
                for grid in book.values()
            ]
    except Unreadable:
        raise
    except Exception as error:  # a damaged file fails in whichever way its library happens to
        raise Unreadable(f"it cannot be read as a workbook: {str(error)[:200]!r}") from error
    filled = [rows for rows in tables if any(len(cells) > 1 for _, cells in rows)]
    if len(filled) > 1:
        raise Unreadable("several of its sheets have a table. Keep the lists on one")
    return filled[0] if filled else []


def _numbered(rows: Iterable[Iterable[object]]) -> list[Row]:
    """The rows that have anything, each as far as its last cell that does."""
    found = []
    for number, row in enumerate(rows, 1):
        cells = ["" if is_blank(cell) else as_text(cell).strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            found.append((number, cells))
    return found


def _headings(cells: list[str]) -> tuple[int, int] | None:
    """The columns of the names and of the terms, if these cells are a header."""
    names, terms = (
        [at for at, cell in enumerate(cells) if headings.fullmatch(cell.lower().strip())]
        for headings in (_NAME_HEADINGS, _TERM_HEADINGS)
    )
    return (names[0], terms[0]) if names and terms else None


def _half_known_headings(rows: list[Row]) -> tuple[int, int] | None:
    """Like `_headings`, for a first row such as `word, sentiment`, whose name heads no list."""
    header, *body = (cells for _, cells in rows)
    terms = [at for at, cell in enumerate(header) if _TERM_HEADINGS.fullmatch(cell.lower())]
    if len(header) != 2 or len(terms) != 1:
        return None
    name = 1 - terms[0]
    return None if any(header[name] in cells for cells in body) else (name, terms[0])


def _of_table(rows: list[Row]) -> Iterator[tuple[int, str, str]]:
    """A blank name is that of the row above. Titles can stand above a header."""
    for at, (_, header) in enumerate(rows):
        if columns := _headings(header) or (None if at else _half_known_headings(rows)):
            name, term = columns
            for number, cells in rows[at + 1 :]:
                if not _headings(cells):
                    # Commas that were not quoted put further terms beyond the header.
                    terms = [*cells[term : term + 1], *cells[len(header) :]]
                    yield number, "".join(cells[name : name + 1]), "\n".join(terms)
            return
    margin = min((next(i for i, c in enumerate(cells) if c) for _, cells in rows), default=0)
    widths = [len(cells) - margin for _, cells in rows]
    if len(widths) > 1 and 2 < widths[0] == widths[1] == max(widths):  # a list in each column?
        raise Unreadable(
            "it has several columns, and no header says which is which. Give it two, headed "
            "'list' and 'term', or write lines such as 'welfare: poverty, poor'"
        )
    firsts, seconds = (
        {"".join(cells[at : at + 1]) for _, cells in rows} for at in (margin, margin + 1)
    )
    if set(widths) == {2} and len(seconds) < len(firsts):
        raise Unreadable(
            "its second column repeats more than its first, so it may have the names. Add a header "
            "that says which is which: 'list' and 'term'"
        )
    for number, cells in rows:
        if len(cells) - margin < 2:
            raise Unreadable(f"row {number} is not a name and a term, as in 'welfare: poverty'")
        yield number, cells[margin], "\n".join(cells[margin + 1 :])


def _gathered(pairs: Iterable[tuple[int, str, str]]) -> Lists:
    """Names that differ only in case are one list."""
    lists: Lists = {}
    names: dict[str, str] = {}
    name, total = "", 0
    for number, given, text in pairs:
        if tidy := tidied(given):
            name = names.setdefault(tidy.casefold(), tidy)
        if not name:
            raise Unreadable(f"the terms on line {number} have no name before them")
        terms = split_terms(text)
        lists.setdefault(name, []).extend(terms)
        if (total := total + len(terms)) > MOST_TERMS:
            raise Unreadable(f"it has more than {MOST_TERMS:,} terms")
    if not lists:
        raise Unreadable("it has no list. Write lines such as 'welfare: poverty, poor'")
    if empty := [name for name, terms in lists.items() if not terms]:
        raise Unreadable(f"the list {empty[0]!r} has no terms")
    return lists
