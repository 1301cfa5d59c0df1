"""The cells of a table, before they have a type.

A document keeps its cells as they were written. Its typed values are worked out from them, so a
field's type can change without reading a file again.
"""

import json
import math
import re
import unicodedata
from dataclasses import dataclass, field
from datetime import date, time
from typing import Any, NamedTuple, Self

from gowdb.text.model import Value

Cell = str | float | list[str | int | float]
"""Text as it was written, a real number from a format that has them, or a list. Never blank."""

INT64 = range(-(2**63), 2**63)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_FIGURES = re.compile(r"[-+]?[\d.,]+")


@dataclass(frozen=True, slots=True)
class Typed:
    """A value whose file states its type."""

    value: Value


class Continental(str):
    """A cell from a file separated by semicolons, where 1.234 may well be a whole number."""


class Code(str):
    """Figures that are known to be text, such as the name of a folder called 2024."""


_MARKS = {"continental": Continental, "code": Code}


class Joined(NamedTuple):
    """A cell from a metadata table that was joined to the document."""

    cell: Cell
    table: str
    """The table's source."""
    key: str
    """The id that the document had when it was joined."""


@dataclass
class Cells:
    """A document's metadata as it was written, by the names under which it is stored."""

    own: dict[str, Cell] = field(default_factory=dict)
    joined: dict[str, Joined] = field(default_factory=dict)

    def merged(self) -> dict[str, Cell]:
        """Joined cells take the place of the document's own."""
        return self.own | {name: joined.cell for name, joined in self.joined.items()}

    def to_json(self) -> str:
        own = {name: _marked(cell) for name, cell in self.own.items()}
        joined = {name: [_marked(j.cell), j.table, j.key] for name, j in self.joined.items()}
        return json.dumps([own, joined], ensure_ascii=False, sort_keys=True, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Self:
        own, joined = json.loads(text)
        return cls(
            {name: _unmarked(cell) for name, cell in own.items()},
            {name: Joined(_unmarked(cell), *rest) for name, (cell, *rest) in joined.items()},
        )


def _marked(cell: Cell) -> object:
    for name, mark in _MARKS.items():
        if isinstance(cell, mark):
            return {name: cell}
    return cell


def _unmarked(stored: Any) -> Cell:
    if isinstance(stored, dict):
        [(name, text)] = stored.items()
        stored = _MARKS[name](text)
    cell: Cell = stored
    return cell


def as_cell(given: object) -> Cell | None:
    """What a reader gave, in the form that is stored. None for a blank.

    A whole number is spelt alike whether it came as 3, 3.0 or "3", so that a column's type does
    not depend on the program that saved it.
    """
    value = given.value if isinstance(given, Typed) else given
    if is_blank(value):
        return None
    if isinstance(value, list):
        return [item if is_number(item) else _tidy(item) for item in value]
    if isinstance(value, float) and math.isfinite(value) and not value.is_integer():
        return value
    text = _tidy(value)
    if isinstance(value, str) and _FIGURES.fullmatch(text):
        if isinstance(given, Typed):
            return Code(text)
        if isinstance(value, Continental) and not text.isdigit():
            return Continental(text)
    return text


def _tidy(cell: object) -> str:
    text = str(as_text(cell)).strip().replace("\r\n", "\n")
    return storable(unicodedata.normalize("NFC", text))


def storable(text: str) -> str:
    """Replace what Neo4j cannot hold: NUL, and halves of surrogate pairs."""
    return _UNSTORABLE.sub("\ufffd", text)


def is_blank(cell: object) -> bool:
    if isinstance(cell, str):
        return not cell or cell.isspace()
    return cell is None or cell == [] or (isinstance(cell, float) and math.isnan(cell))


def as_text(cell: object) -> str:
    """Spell a cell as a spreadsheet shows it: a whole number has no `.0`."""
    if isinstance(cell, str):
        return cell
    if is_blank(cell):
        return ""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
        return str(int(cell))
    if isinstance(cell, bool | list | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    return cell.isoformat() if isinstance(cell, date | time) else str(cell)


def is_number(item: object) -> bool:
    """Whether this is a number that Neo4j can hold."""
    return (type(item) is int and item in INT64) or (type(item) is float and math.isfinite(item))


def is_storable(items: list[object]) -> bool:
    """Whether Neo4j can hold these strings, numbers or booleans as they are, side by side."""
    return len(set(map(type, items))) <= 1 and all(
        item == storable(item)
        if isinstance(item, str)
        else isinstance(item, bool) or is_number(item)
        for item in items
    )
