"""Give each metadata column one type, chosen from all of its cells."""

import logging
import math
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, time
from typing import Any, cast

from gowdb import limits
from gowdb.metadata import dates
from gowdb.metadata.cells import Continental, Typed, _item_kind, as_text, is_blank, storable
from gowdb.model import Value

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_PLACEHOLDERS = re.compile(
    r"n/?a|nan|null|none|[-–—?]|-?inf(inity)?|#n/a|#[a-z/0]+[!?]", re.IGNORECASE
)
"""What stands for no value among numbers and dates. Among texts it is a text like any other."""
_ACCOUNTING = re.compile(r"\(([\d.,]+)\)|([\d.,]+[.,]\d+)-")
_FIGURES = re.compile(r"[-\d][-\d.,/: ]*")
_GAPS = " '’\u00a0\u202f"
_PLAIN_DECIMAL = re.compile(r"\s*-?\d+\.\d+\s*")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LONGEST = 60  # no number or date takes more characters
_INT64 = range(-(2**63), 2**63)


def _number(point: str, thousands: str) -> Callable[[str], int | float]:
    """Make a reader of numbers. A leading zero marks a code, such as 007, and is refused."""
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}{_GAPS}]\d{{3}})+"
    shape = re.compile(rf"[-−]?(?:0|[1-9]\d*|{grouped})([{point}]\d+)?([eE][-+]\d+)?", re.ASCII)
    plain = str.maketrans({point: ".", "−": "-"} | dict.fromkeys(thousands + _GAPS, ""))

    def read(text: str) -> int | float:
        if negative := _ACCOUNTING.fullmatch(text):
            text = "-" + (negative[1] or negative[2])
        match = shape.fullmatch(text)
        if match and match.lastindex and math.isfinite(real := float(text.translate(plain))):
            return int(real) if real.is_integer() and abs(real) < 2**53 else real
        if match and not match.lastindex and (whole := int(text.translate(plain))) in _INT64:
            return whole
        raise ValueError(text)

    return read


def _boolean(text: str) -> bool:
    return bool(("false", "true").index(text.lower()))


_READINGS: dict[str, Callable[[str], Any]] = {
    "decimal point": _number(".", ","),
    "decimal comma": _number(",", "."),
    "boolean": _boolean,
    "day first": dates.day_first,
    "month first": dates.month_first,
}


def _kind(value: object) -> str:
    if isinstance(value, datetime):
        return "zoned" if value.tzinfo else "date" if value.time() == time() else "datetime"
    return type(value).__name__


def _read(reading: str, cell: object) -> Any:
    """Read a cell in one way, or raise ValueError. A real number has no notation to doubt."""
    if reading == "decimal comma" and isinstance(cell, float):
        reading = "decimal point"
    text = as_text(cell).strip()
    if len(text) > _LONGEST:
        raise ValueError(text)
    return _READINGS[reading](text if text.isascii() else text.translate(_FULL_WIDTH))


def _tidy(cell: object) -> str:
    text = str(as_text(cell)).strip().replace("\r\n", "\n")
    return storable(unicodedata.normalize("NFC", text))


def _is_placeholder(cell: object) -> bool:
    return isinstance(cell, str | float) and bool(_PLACEHOLDERS.fullmatch(str(cell).strip()))


@dataclass(slots=True)
class _Column:
    readings: dict[str, set[str]] = field(default_factory=lambda: {r: set() for r in _READINGS})
    """The readings that fit every cell so far, each with the kinds of value that it gave."""
    disputed: str = ""
    """A cell on which two readings disagreed."""
    items: set[str] = field(default_factory=set)
    """The kinds of item that the column would hold as lists."""
    has_lists: bool = False
    odd: str = ""
    """The first cell that is not written in figures."""
    figures_lead: int = 0
    """How many more cells are written in figures than not."""

    def see(self, cell: object) -> None:
        self.has_lists |= isinstance(cell, list)
        self.items.update(map(_item_kind, cell if isinstance(cell, list) else [cell]))
        if self.has_lists or _is_placeholder(cell):
            return
        in_figures = _FIGURES.fullmatch(text := as_text(cell).strip())
        self.figures_lead += 1 if in_figures else -1
        self.odd = self.odd or ("" if in_figures else text[:_LONGEST])
        values = set()
        for reading, kinds in list(self.readings.items()):
            try:
                value = _read(reading, cell)
            except ValueError:
                del self.readings[reading]
            else:
                kinds.add(_kind(value))
                values.add(value)
        plain = _PLAIN_DECIMAL.fullmatch(as_text(cell)) and not isinstance(cell, Continental)
        if len(values) > 1 and not plain:
            self.disputed = self.disputed or as_text(cell)

    @property
    def ambiguous(self) -> bool:
        return bool(self.disputed) and len(self.readings) > 1

    def doubt(self) -> str:
        """Why a column that looks like numbers or dates is text, if it is."""
        if self.ambiguous:
            return f"{self.disputed!r} is ambiguous ({' or '.join(self.readings)})"
        if self.odd and self.figures_lead > 0 and not self.readings:
            return f"{self.odd!r} is not a number or a date"
        return ""

    def convert(self, cell: object) -> Value | None:
        if self.has_lists:
            items: list[Any] = cell if isinstance(cell, list) else [cell]
            if "str" in self.items:
                return [_tidy(item) for item in items]
            return [float(item) for item in items] if "float" in self.items else items
        reading, kinds = next(iter(self.readings.items()), ("", set[str]()))
        if not kinds or self.ambiguous or ("zoned" in kinds and len(kinds) > 1):
            return _tidy(cell)
        if _is_placeholder(cell):
            return None
        value = _read(reading, cell)
        if kinds == {"date"}:
            value = value.date()
        return float(value) if "float" in kinds else cast(Value, value)


class Types:
    """The columns of one load. Show it every row with `see`, then `convert` them."""

    def __init__(self) -> None:
        self._columns: dict[str, _Column] = {}

    def see(self, fields: Mapping[str, object]) -> None:
        if len(fields) > limits.FIELDS:  # it will be refused, and must not crowd out the others
            return
        for name, cell in fields.items():
            if name not in self._columns and len(self._columns) < limits.FIELDS:
                self._columns[name] = _Column()
            if name in self._columns and not is_blank(cell) and not isinstance(cell, Typed):
                self._columns[name].see(cell)

    def report(self) -> None:
        """Say which columns stay text although they look like numbers or dates."""
        for name, column in self._columns.items():
            if doubt := column.doubt():
                logging.getLogger("gowdb").warning(
                    "The column %r is kept as text: %s. To filter by it, "
                    "write dates as 2024-02-01 and numbers as 1234.5.",
                    name,
                    doubt,
                )

    def convert(self, fields: Mapping[str, object]) -> dict[str, Value]:
        """Give a row's cells their columns' types, and leave out its blanks."""
        metadata: dict[str, Value] = {}
        for name, cell in fields.items():
            if is_blank(cell) or name not in self._columns:
                continue
            value = cell.value if isinstance(cell, Typed) else self._columns[name].convert(cell)
            if value is not None:
                metadata[storable(name)] = value
        return metadata
