"""Gold terms by document: from a `.ref` or `.lst` file, a metadata field, or a mapping."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from gowdb.errors import GowdbError
from gowdb.readers.lists import read_text

Gold = dict[str, list[str]]
SUFFIXES = (".ref", ".lst")

_SEPARATOR = re.compile(r"[;|\t\n]")


def from_file(path: Path) -> Gold:
    """Lines of `id<TAB>key;key` in a `.ref` file, or of `id key key` in a `.lst` file."""
    gold: Gold = defaultdict(list)
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        if path.suffix.lower() == ".lst":
            id_, *terms = line.split()
        else:
            id_, tab, rest = line.partition("\t")
            if not id_.strip() or (not tab and (";" in line or len(line.split()) > 1)):
                raise GowdbError(
                    f"Line {number} of {path} is not an id, a tab, and keyphrases with ; between."
                )
            terms = re.split(r"[;\t]", rest)
        gold[id_.strip()] += _cleaned(terms)
    return dict(gold)


def from_values(values: Mapping[Any, Any]) -> Gold:
    """Each value is a list of terms, or a string of them with `;`, `|` or line breaks between.

    Commas separate terms only where no string has one of those.
    """
    cells = {str(id_): _unwritten(value) for id_, value in values.items()}
    marked = any(isinstance(cell, str) and _SEPARATOR.search(cell) for cell in cells.values())
    separator = _SEPARATOR if marked else re.compile(",")
    gold = {}
    for id_, cell in cells.items():
        if isinstance(cell, str):
            cell = separator.split(cell)
        gold[id_] = _cleaned(cell) if isinstance(cell, Iterable) else []
    return gold


def _unwritten(value: Any) -> Any:
    """The list in a cell such as `['a', 'b']`, which is how pandas saves one to CSV."""
    if isinstance(value, str) and re.fullmatch(r"\[(['\"].*['\"])?\]", value.strip(), re.DOTALL):
        try:
            return ast.literal_eval(value.strip())
        except (SyntaxError, ValueError):
            return value
    return value


def _cleaned(terms: Iterable[Any]) -> list[str]:
    return [text for term in terms if term is not None and (text := " ".join(str(term).split()))]
