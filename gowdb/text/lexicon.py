"""The English lexicon that LemmInflect derives from the NIH's SPECIALIST Lexicon.

Its tables are read directly: importing that library imports spaCy and changes its tokens, and its
functions ignore the capitals that tell *Wales* from *wales*.
"""

import gzip
from bisect import bisect_left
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


@lru_cache(maxsize=100_000)
def lemmas(spelling: str) -> dict[str, list[str]]:
    """All the listed lemmas of a spelling by category, the likeliest first. Capitals count."""
    return {category: listed.split("/") for category, listed in _rows("lemma_lu", spelling)}


@lru_cache(maxsize=50_000)
def entries(form: str) -> tuple[Entry, ...]:
    """The dictionary forms that a reader would allow a spelling in lower case.

    Rare words that only look like a common one are left out: *taxes* is no form of *taxis*, which
    is itself first of all a form of *taxi*, and *lense* is only *lens* spelt another way.
    """
    if form in _PAST_MODALS:
        return ()
    found = []
    for category, (likeliest, *others) in lemmas(form).items():
        found.append(Entry(likeliest, category))
        for lemma in others:
            if lemma != f"{likeliest}e" and lemmas(lemma).get(category, [lemma])[0] == lemma:
                found.append(Entry(lemma, category))
    return tuple(found)


def inflections(lemma: str) -> set[str]:
    """The spellings that have this dictionary form."""
    cells = (cell for _, *row in _rows("infl_lu", lemma) for cell in row)
    forms = {form for cell in cells for form in cell.split("/") if form}
    return {form for form in forms if any(entry.lemma == lemma for entry in entries(form))}


def is_name(spelling: str) -> bool:
    """Whether a spelling, given a capital, is listed as a name in that very form."""
    name = spelling.capitalize()
    return name in lemmas(name).get("noun", ())


def is_common(spelling: str) -> bool:
    """Whether a spelling is an ordinary word and no listed name, as *plan* is and *bush* is not."""
    return bool(lemmas(spelling.lower())) and not is_name(spelling)


def _rows(table: str, word: str) -> list[list[str]]:
    """The other cells of the rows that begin with a word, such as `leaves,noun,leave/leaf`."""
    if "," in word:
        return []
    lines = _lines(table)
    # The lines are sorted, and the hyphen is the character after the comma.
    found = lines[bisect_left(lines, f"{word},") : bisect_left(lines, f"{word}-")]
    return [line.split(",")[1:] for line in found]


@cache
def _lines(table: str) -> list[str]:
    package = find_spec("lemminflect")
    if not (package and package.origin):
        raise GowdbError("The package lemminflect is missing. Install gowdb again.")
    path = Path(package.origin).with_name("resources") / f"{table}.csv.gz"
    return sorted(gzip.decompress(path.read_bytes()).decode().splitlines())
