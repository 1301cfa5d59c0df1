"""English inflections, from LemmInflect's tables, against which stored lemmas are checked.

Importing that library imports spaCy, so the two tables are searched as text.
"""

import gzip
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from gowdb.errors import GowdbError

_PAST_MODALS = frozenset({"could", "might", "should", "would"})
"""The tables make these forms of can, may, shall and will. Readers take them for words."""


class Entry(NamedTuple):
    """A dictionary form that a spelling can have."""

    lemma: str
    category: str
    """`noun`, `verb`, `aux`, `adj` or `adv`."""


@lru_cache(maxsize=50_000)
def entries(form: str) -> tuple[Entry, ...]:
    """The dictionary forms of a spelling in lower case, the likeliest of each category first.

    Rare words that only look like a common one are left out: *taxes* is no form of *taxis*, which
    is itself first of all a form of *taxi*, and *lense* is only *lens* spelt another way.
    """
    found = []
    for category, (likeliest, *others) in _lemmas(form).items():
        found.append(Entry(likeliest, category))
        for lemma in others:
            if lemma != f"{likeliest}e" and _lemmas(lemma).get(category, [lemma])[0] == lemma:
                found.append(Entry(lemma, category))
    return tuple(found)


def inflections(lemma: str) -> set[str]:
    """The spellings that have this dictionary form."""
    cells = (cell for _, *row in _rows("infl_lu", lemma) for cell in row)
    forms = {form for cell in cells for form in cell.split("/") if form}
    return {form for form in forms if any(entry.lemma == lemma for entry in entries(form))}


def _lemmas(form: str) -> dict[str, list[str]]:
    rows = [] if form in _PAST_MODALS else _rows("lemma_lu", form)
    return {category: lemmas.split("/") for category, lemmas in rows}


def _rows(table: str, word: str) -> list[list[str]]:
    """The other cells of the rows that begin with a word. They stand together in the table."""
    text, opening, rows = _table(table), f"\n{word},", []
    at = text.find(opening) if "," not in word else -1
    while at >= 0 and text.startswith(opening, at):
        end = text.index("\n", at + 1)
        rows.append(text[at + len(opening) : end].split(","))
        at = end
    return rows


@cache
def _table(name: str) -> str:
    package = find_spec("lemminflect")
    if not (package and package.origin):
        raise GowdbError("The package lemminflect is missing. Install gowdb again.")
    path = Path(package.origin).with_name("resources") / f"{name}.csv.gz"
    return f"\n{gzip.decompress(path.read_bytes()).decode()}\n"
