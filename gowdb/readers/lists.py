"""The small files that options name: stop words, lemma overrides and queries."""

import os
import re
from pathlib import Path

from gowdb.errors import GowdbError
from gowdb.readers import limits
from gowdb.readers.decoding import decoded
from gowdb.readers.entry import Unreadable

_SEPARATOR = re.compile(r"\s*(?:[,;\t]|=>?|->)\s*")


def read_text(path: str | os.PathLike[str]) -> str:
    try:
        with Path(path).open("rb") as stream:
            return decoded(stream, None).read_all(limits.DOCUMENT_CHARACTERS)
    except (OSError, Unreadable) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise GowdbError(f"Cannot read {path}: {reason}.") from error


def read_entries(path: str | os.PathLike[str]) -> list[str]:
    """Words and phrases, one a line or between commas. A line starting with # is a comment."""
    return [entry for _, cells in _lines(path) for entry in cells]


def read_pairs(path: str | os.PathLike[str]) -> dict[str, str]:
    """Lines of two entries, with spaces, a tab, a comma, a semicolon or an arrow between."""
    pairs = {}
    for number, cells in _lines(path):
        pair = cells[0].split() if len(cells) == 1 else cells
        if len(pair) != 2 or any(" " in word for word in pair):
            raise GowdbError(
                f"Line {number} of {path} is not one word and its lemma, as in: mice mouse"
            )
        pairs[pair[0]] = pair[1]
    return pairs


def _lines(path: str | os.PathLike[str]) -> list[tuple[int, list[str]]]:
    """The number and the entries of each line that has any."""
    found = []
    for number, line in enumerate(map(str.strip, read_text(path).splitlines()), 1):
        cells = [cell.strip('"') for cell in _SEPARATOR.split(line) if cell.strip('"')]
        if cells and not line.startswith("#"):
            found.append((number, cells))
    return found
