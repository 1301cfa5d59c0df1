"""The cells of a table, before they have a type."""

import json
import math
import re
from dataclasses import dataclass
from datetime import date, time

from gowdb.model import Value

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_INT64 = range(-(2**63), 2**63)


@dataclass(frozen=True, slots=True)
class Typed:
    """A value whose file states its type, which is therefore not worked out."""

    value: Value


class Continental(str):
    """A cell from a file separated by semicolons, where 1.234 may well be a whole number."""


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


def _item_kind(item: object) -> str:
    if type(item) is int and item in _INT64:
        return "int"
    return "float" if type(item) is float and math.isfinite(item) else "str"


def is_storable(items: list[object]) -> bool:
    """Whether Neo4j can hold these strings, numbers or booleans as they are, side by side."""
    return len(set(map(type, items))) <= 1 and all(
        item == storable(item)
        if isinstance(item, str)
        else isinstance(item, bool) or _item_kind(item) != "str"
        for item in items
    )
