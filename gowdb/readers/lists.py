"""The small files that options name: stop words, lemma overrides and queries."""

import os
import re
from pathlib import Path

from gowdb.errors import GowdbError
from gowdb.readers import limits
from gowdb.readers.decoding import decoded
from gowdb.readers.entry import Unreadable

SEPARATOR = re.compile(r"\s*(?:[,;\t→]|=>?|->)\s*")


def read_text(path: str | os.PathLike[str]) -> str:
    try:
        with Path(path).open("rb") as stream:
            return decoded(stream, None).read_all(limits.DOCUMENT_CHARACTERS)
    except (OSError, Unreadable) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise GowdbError(f"Cannot read {path}: {reason}.") from error


def read_entries(path: str | os.PathLike[str]) -> list[str]:
    """Words and phrases, one a line or between commas. A line starting with # is a comment."""
    lines = (line for line in read_text(path).splitlines() if not line.lstrip().startswith("#"))
    return [entry for line in lines for entry in cells_of(line)]


def cells_of(line: str) -> list[str]:
    """What stands between a line's tabs, commas, semicolons and arrows, without quotes."""
    return [cell.strip('"') for cell in SEPARATOR.split(line.strip()) if cell.strip('"')]
