"""A field's type, and the properties that it makes of a document's cells."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from datetime import time
from functools import lru_cache
from typing import Any, Self

from gowdb.errors import UsageError
from gowdb.metadata import dates, names, numbers
from gowdb.metadata.cells import Cell, as_text
from gowdb.metadata.dates import Period
from gowdb.metadata.numbers import Number
from gowdb.text.model import Value

Parsed = Number | Period | bool

KINDS = ("number", "text", "list", "date", "boolean")
LONGEST_VALUE = 80
"""No number or date takes more characters."""

_PLACEHOLDER = re.compile(
    r"n/?a|nan|nat|null|none|[-–—?.]|-?inf(inity)?|#n/a|#[a-z/0]+[!?]", re.IGNORECASE
)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LIST_ITEM = re.compile(r"'([^']*)'|\"([^\"]*)\"|([^,\s\[\]][^,\]]*)")


@dataclass(frozen=True)
class FieldType:
    """The one type that a field has in a corpus."""

    kind: str = "text"
    notation: str = ""
    """How its numbers or dates are written, such as `comma` or `dmy`. Empty until that matters."""
    storage: str = ""
    """For numbers and a list's items `integer` or `float`; for dates `day`, `local` or `zoned`."""
    chosen: bool = False
    """Whether the user gave it."""
    settled: bool = True
    """False for text that later cells may show to be numbers or dates."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """A type as the user writes it: `number`, `date:dmy` or `date:%d.%m.%y`."""
        kind, _, notation = (part.strip() for part in text.partition(":"))
        kind = kind.lower()
        if "%" not in notation:
            notation = notation.lower()
            if re.fullmatch(r"(?:[dmy]+[-/. ]?){3}", notation):  # as in DD/MM/YYYY
                notation = "".join(dict.fromkeys(re.findall("[dmy]", notation)))
        allowed = {
            "number": notation in numbers.NOTATIONS,
            "date": notation in (*dates.ORDERS, "ymd", *dates.COUNTS) or "%y" in notation.lower(),
        }
        if kind not in KINDS or (notation and not allowed.get(kind)):
            raise UsageError(
                f"{text!r} is not a type. Choose text, list, boolean, number, number:comma or "
                "date. A date may have a format: date:dmy, date:mdy, date:ymd, date:epoch, "
                "date:excel, or one with a year such as date:%d.%m.%Y."
            )
        return cls(kind, notation, chosen=True)

    def reads_like(self, other: "FieldType") -> bool:
        """Whether values stored under the other type can stay as they are."""
        same_notation = other.notation in ("", self.notation)
        return (self.kind, self.storage) == (other.kind, other.storage) and same_notation

    def properties(self, name: str, cell: Cell) -> dict[str, Value]:
        """What a Document stores for a cell: its value, or its text if that does not fit."""
        if self.kind == "text":
            return {name: "; ".join(map(as_text, cell)) if isinstance(cell, list) else _text(cell)}
        if self.kind == "list":
            items = self._list(cell)
            return {name: items} if items else {}
        if is_placeholder(cell):
            return {}
        parsed = None if isinstance(cell, list) else read(cell, self.kind, self.notation)
        if parsed is None:
            return {names.stray(name): _text(cell)}
        if isinstance(parsed, Number):
            return {name: float(parsed.value) if self.storage == "float" else parsed.value}
        if isinstance(parsed, Period):
            return self._date_properties(name, parsed)
        return {name: parsed}

    def _list(self, cell: Cell) -> list[Any]:
        items = list_items(cell, split=self.chosen)
        if not self.storage or any(isinstance(item, str) for item in items):
            return list(map(_text, items))
        are_integers = self.storage == "integer" and all(isinstance(item, int) for item in items)
        return items if are_integers else list(map(float, items))

    def _date_properties(self, name: str, period: Period) -> dict[str, Value]:
        """A date that is vaguer than its field, such as a month among days, also stores its end."""
        start: Value
        end: Value
        if self.storage == "day":
            start, end = period.start.date(), period.end.date()
        elif self.storage == "local":
            start, end = period.start.replace(tzinfo=None), period.end.replace(tzinfo=None)
        else:
            start, end = period
        return {name: start} if start == end else {name: start, names.until(name): end}


Types = Mapping[str, FieldType]


def parse_choices(given: str | Iterable[str] | Mapping[str, str] | None) -> dict[str, FieldType]:
    """The types that the user gives, as `FIELD=TYPE` or as a mapping from field to type."""
    if isinstance(given, Mapping):
        given = [f"{name}={type_}" for name, type_ in given.items()]
    chosen = {}
    for text in [given] if isinstance(given, str) else given or ():
        name, equals, type_ = str(text).rpartition("=")
        if not (equals and name.strip()):
            raise UsageError(f"Write a type as FIELD=TYPE, as in minutes=number, not {text!r}.")
        chosen[name.strip()] = FieldType.parse(type_)
    return chosen


def properties(types: Types, cells: Mapping[str, Cell]) -> dict[str, Value]:
    """What a Document stores for all its cells."""
    found: dict[str, Value] = {}
    for name, cell in cells.items():
        found |= types.get(name, FieldType()).properties(name, cell)
    return found


def to_json(types: Types) -> str:
    return json.dumps({name: asdict(types[name]) for name in sorted(types)}, ensure_ascii=False)


def from_json(text: str | None) -> dict[str, FieldType]:
    return {name: FieldType(**stored) for name, stored in json.loads(text or "{}").items()}


def is_placeholder(cell: Cell) -> bool:
    """Whether a cell stands for no value among numbers or dates. Among texts it is a text."""
    return isinstance(cell, str) and bool(_PLACEHOLDER.fullmatch(cell))


def read(cell: str | float, kind: str, notation: str) -> Parsed | None:
    """A cell as a number, a date or a boolean. None if it is not one."""
    if isinstance(cell, float) and kind == "number":
        return Number(cell, "")
    text = _text(cell)
    return _read_text(text, kind, notation) if len(text) <= LONGEST_VALUE else None


@lru_cache(maxsize=50_000)
def _read_text(text: str, kind: str, notation: str) -> Parsed | None:
    text = text.translate(_FULL_WIDTH)
    if kind == "boolean":
        return {"true": True, "false": False}.get(text.lower())
    try:
        if kind == "number":
            return numbers.NOTATIONS[notation or "point"].read(text)
        return dates.read(text, notation or "dmy")
    except ValueError:
        return None


def storage_of(parsed: Parsed) -> str:
    """The narrowest storage that holds a value."""
    if isinstance(parsed, Number):
        return "integer" if isinstance(parsed.value, int) else "float"
    if isinstance(parsed, Period):
        if parsed.start.tzinfo:
            return "zoned"
        return "day" if parsed.start.time() == time() else "local"
    return ""


def list_items(cell: Cell, *, split: bool) -> list[str | int | float]:
    """A cell as a list. With `split`, text is cut at `;`, else at `|`, else at commas."""
    if isinstance(cell, list):
        return cell
    pieces: list[str | float] = [cell]
    if split and isinstance(cell, str):
        if cell.startswith("[") and cell.endswith("]"):  # as pandas writes a list to a CSV file
            pieces = ["".join(groups).strip() for groups in _LIST_ITEM.findall(cell)]
        else:
            separator = next((mark for mark in ";|" if mark in cell), ",")
            pieces = [piece.strip() for piece in cell.split(separator)]
    return [int(piece) if _is_integer(piece) else piece for piece in pieces if piece != ""]


def _is_integer(piece: str | float) -> bool:
    return isinstance(piece, str) and bool(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", piece))


def _text(cell: object) -> str:
    """A plain `str`, even for a cell that is marked as Continental or Code."""
    return str(as_text(cell))
