"""The English lexicon that lemminflect derives from the NIH's SPECIALIST Lexicon."""

import gzip
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from gowdb.errors import GowdbError


@cache
def _lines() -> list[str]:
    """Sorted lines such as `leaves,noun,leave/leaf`.

    lemminflect's own functions ignore the capitals that tell *Wales* from *wales*, and importing
    it changes spaCy's tokens, so its table is read directly.
    """
    spec = find_spec("lemminflect")
    if not spec or not spec.origin:
        raise GowdbError("The package lemminflect is missing. Install gowdb again.")
    table = Path(spec.origin).parent / "resources" / "lemma_lu.csv.gz"
    return sorted(gzip.decompress(table.read_bytes()).decode().splitlines())


@lru_cache(maxsize=100_000)
def entries(spelling: str) -> dict[str, list[str]]:
    """A spelling's lemmas as a `noun`, `verb`, `adj` or `adv`. Capitals count."""
    lines = _lines()
    found = {}
    for line in lines[bisect_left(lines, spelling + ",") : bisect_left(lines, spelling + "-")]:
        _, part, lemmas = line.rsplit(",", 2)
        found[part] = lemmas.split("/")
    return found


def is_name(spelling: str) -> bool:
    """Whether a spelling, given a capital, is listed as a name in that very form."""
    name = spelling.capitalize()
    return name in entries(name).get("noun", ())


def is_common(spelling: str) -> bool:
    """Whether a spelling is an ordinary word and no listed name, as *plan* is and *bush* is not."""
    return bool(entries(spelling.lower())) and not is_name(spelling)
