"""The lines of a thesaurus: typed pairs, or the table that `gowdb thesaurus` gives."""

import csv
import os
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gowdb.errors import GowdbError
from gowdb.messages import log
from gowdb.readers.lists import SEPARATOR, cells_of, read_text
from gowdb.text.thesaurus import KINDS, Line

if TYPE_CHECKING:
    from pandas import DataFrame

_ENTRY_HEADINGS = ("entry", "word", "phrase", "term", "form")
_ALIGNED = "  "
"""In place of a delimiter, for a table whose columns are lined up with spaces."""
_QUOTED_OR_BARE = re.compile(rf'\s*"([^"]*)"|(.*?)(?:{SEPARATOR.pattern}|$)')
_ESCAPE = re.compile(r"^'(?=\s*[=+@-])")
"""The apostrophe that keeps a spreadsheet from running a cell as a formula."""


def read_lines(path: str | os.PathLike[str]) -> list[Line]:
    """The pairs of a file. From a header on it is a table, whose other columns are ignored."""
    texts = read_text(path).splitlines()
    header, delimiter = _header(texts)
    found = []
    for number, text in enumerate(texts[:header], 1):
        if delimiter and len(cells_of(text)) == 1 and not _is_comment(text):
            log.warning("Line %d of %s is above the header, and was left out.", number, path)
        else:
            found += _typed(text, number, path)
    if delimiter:
        found += _table(texts, header, delimiter, path)
    return found


def frame_lines(table: "DataFrame") -> list[Line]:
    """The pairs of a table: its columns `entry` and `lemma`, or else its first two."""
    if len(table.columns) < 2:
        raise GowdbError("A table of lemmas needs two columns: the entry, and its lemma.")
    pairs = table.iloc[:, list(_columns(list(map(str, table.columns))) or (0, 1))]
    cells = pairs.astype(object).where(pairs.notna(), "")
    return [
        Line(_cell(str(entry)), _cell(str(lemma)), f"row {index}")
        for index, entry, lemma in cells.itertuples()
        if str(entry) or str(lemma)
    ]


def _typed(text: str, number: int, path: str | os.PathLike[str]) -> list[Line]:
    """The pair on a line that belongs to no table, unless it is blank or a comment."""
    cells = cells_of(text)
    if not cells or _is_comment(text):
        return []
    if len(cells) != 2:
        quoted = [cell for both in _QUOTED_OR_BARE.findall(text) if (cell := "".join(both).strip())]
        cells = quoted if len(quoted) > 1 else cells[0].split() if len(cells) == 1 else cells
    is_proposed = len(cells) > 2 and cells[2] in KINDS  # a row whose header was deleted
    if len(cells) != 2 and not is_proposed:
        raise GowdbError(
            f"Line {number} of {path} is not one entry and its lemma: {text.strip()}\n"
            "Write one pair a line, as in: peer to peer = P2P. "
            'A phrase that has a comma goes in "quotes".'
        )
    return [Line(_cell(cells[0]), _cell(cells[1]), f"line {number}")]


def _table(
    texts: list[str], header: int, delimiter: str, path: str | os.PathLike[str]
) -> Iterator[Line]:
    """The pairs below a header. A pair that was typed in among the rows is read too."""
    columns = (0, 1)
    for number, cells in _rows(texts, header, delimiter, path):
        if named := _columns(cells):  # the header, or that of a second table pasted below
            columns = named
        elif not any(cells) or _is_comment(cells[0]):
            continue
        elif len(cells) == 1 or (SEPARATOR.search(cells[0]) and not any(cells[1:])):
            yield from _typed(cells[0], number, path)
        else:
            entry, lemma = (cells[i] if i < len(cells) else "" for i in columns)
            if entry or lemma:
                yield Line(entry, lemma, f"line {number}")


def _header(texts: list[str]) -> tuple[int, str]:
    """The index of the header and its delimiter or, if there is none, the end and no delimiter."""
    for index, text in enumerate(texts):
        if "lemma" in text.lower() and not _is_comment(text):
            for delimiter in ("\t", ",", ";", "|", _ALIGNED):
                if _columns([cell.strip('" ') for cell in text.split(delimiter)]):
                    return index, delimiter
    return len(texts), ""


def _rows(
    texts: list[str], first: int, delimiter: str, path: str | os.PathLike[str]
) -> Iterator[tuple[int, list[str]]]:
    """The line number and the cells of each row, from the index `first`."""
    lines = ["" if _is_comment(text) else text for text in texts[first:]]
    if delimiter == _ALIGNED:
        lines, delimiter = [re.sub(r" {2,}", "\t", line) for line in lines], "\t"
    ended = (f"{line.rstrip(' ')}\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = first + 1
    try:
        for cells in reader:
            yield number, list(map(_cell, cells))
            number = first + reader.line_num + 1
    except csv.Error as error:
        raise GowdbError(f"Line {number} of {path} has a quotation mark out of place.") from error


def _columns(cells: Sequence[str]) -> tuple[int, int] | None:
    """If these cells are a header, the places of the entry and of the lemma."""
    names = [cell.strip().lower() for cell in cells]
    entry = next((name for name in _ENTRY_HEADINGS if name in names), None)
    return (names.index(entry), names.index("lemma")) if entry and "lemma" in names else None


def _cell(text: str) -> str:
    return _ESCAPE.sub("", text.strip())


def _is_comment(text: str) -> bool:
    return text.lstrip().startswith("#")
