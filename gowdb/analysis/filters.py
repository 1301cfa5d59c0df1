"""`--where`: conditions on metadata, as the ranges that `catalog/select.cypher` takes."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Self

from gowdb.errors import UsageError
from gowdb.metadata import dates
from gowdb.metadata.types import FieldType

Range = dict[str, Any]
"""Any of the bounds `ge`, `gt`, `le` and `lt`."""

_CONDITION = re.compile(r"\s*(.+?)\s*(>=|<=|!=|<>|==|=|>|<)\s*(.*?)\s*", re.DOTALL)
_ITEM = re.compile(r"""\s*('[^']*'(?=\s*(?:,|$))|"[^"]*"(?=\s*(?:,|$))|[^,]+)""")
_EXPECTED = {
    "number": "numbers",
    "boolean": "true or false",
    "date": "dates, such as 2024, 2024-03 or 2024-03-31",
}


@dataclass(frozen=True)
class Condition:
    """`year>=1990`, `party=Whig,Democratic`, `party!=none` or `date=2020-03..2020-06`."""

    field: str
    operator: str
    value: str

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _CONDITION.fullmatch(text)
        if not match or not match[3]:
            raise UsageError(
                f"{text!r} is not a condition. Write one like 'year>=1990', 'year=1990..1999', "
                "'party=Whig,Democratic' or 'party!=none', in quotes."
            )
        return cls(match[1], {"==": "=", "<>": "!="}.get(match[2], match[2]), match[3])

    @property
    def is_equality(self) -> bool:
        return self.operator in ("=", "!=")

    def exactly(self, field: str, values: Sequence[str] = ()) -> dict[str, Any]:
        """The filter for some values, or for one that the field has as typed: `Smith, John`."""
        ranges = [{"ge": value, "le": value} for value in values or [self.value]]
        return self._filter(field, ranges, by_clock=False)

    def has_range(self) -> bool:
        return not self.is_equality or any(low != high for low, high in self._items())

    def as_filter(self, field: str, type_: FieldType) -> dict[str, Any]:
        """The filter for a field of this type, or for the items of a list."""
        try:
            ranges = [self._range(low, high, type_) for low, high in self._items()]
        except ValueError:
            ranges = []
        zoned = {bool(getattr(bound, "tzinfo", None)) for r in ranges for bound in r.values()}
        if len(zoned) != 1:
            raise UsageError(
                f"The field {self.field!r} holds {_EXPECTED.get(type_.kind, 'text')}, "
                f"which cannot be compared with {self.value!r}."
            )
        return self._filter(field, ranges, by_clock=type_.storage == "zoned" and zoned == {False})

    def _filter(self, field: str, ranges: list[Range], *, by_clock: bool) -> dict[str, Any]:
        negated = self.operator == "!="
        return {"field": field, "negated": negated, "ranges": ranges, "by_clock": by_clock}

    def _items(self) -> list[tuple[str, str]]:
        """The two ends of each alternative, which are the same unless it is a range."""
        if not self.is_equality:
            return [(self.value, self.value)]
        found = []
        for item in _ITEM.findall(self.value):
            low, _, high = item.partition("..")
            is_range = _unquoted(item) == item and low.strip() and high.strip(". ")
            found.append((low, high) if is_range else (item, item))
        return found

    def _range(self, low: str, high: str, type_: FieldType) -> Range:
        first, last = _extent(low, type_)[0], _extent(high, type_)[1]
        by_operator = {
            ">=": {"ge": first},
            "<": {"lt": first},
            "<=": {"le": last},
            ">": {"gt": last},
        }
        return by_operator.get(self.operator, {"ge": first, "le": last})


def _unquoted(text: str) -> str:
    quoted = re.fullmatch(r"'([^']*)'|\"([^\"]*)\"", text)
    return text[1:-1] if quoted else text


def _extent(text: str, type_: FieldType) -> tuple[Any, Any]:
    """The least and the greatest value that some text stands for, as a year does for its days."""
    text = _unquoted(text.strip())
    if type_.kind == "text":
        return text, text
    if type_.kind == "date":
        start, end = dates.read_in_condition(text, type_.notation)
        return _moment(start, type_.storage), _moment(end, type_.storage)
    if type_.kind == "boolean":
        if text.lower() not in ("true", "false"):
            raise ValueError(text)
        truth = text.lower() == "true"
        return truth, truth
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    exact = int(text) if text.lstrip("-+").isdigit() and abs(number) < 2**63 else number
    return exact, exact


def _moment(moment: datetime, storage: str) -> date:
    if storage == "day":
        return moment.date()
    return moment if storage == "zoned" else moment.replace(tzinfo=None)
