"""`--where`: conditions on metadata, as the ranges that `catalog/select.cypher` takes."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Self

from gowdb.errors import UsageError

Range = dict[str, Any]
"""Any of the bounds `ge`, `gt`, `le` and `lt`."""

_CONDITION = re.compile(r"\s*(.+?)\s*(>=|<=|!=|<>|==|=|>|<)\s*(.*?)\s*", re.DOTALL)
_ITEM = re.compile(r"""\s*('[^']*'(?=\s*(?:,|$))|"[^"]*"(?=\s*(?:,|$))|[^,]+)""")
_PERIOD = re.compile(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?")
_EXPECTED = {
    "INTEGER": "numbers",
    "FLOAT": "numbers",
    "BOOLEAN": "true or false",
    "DATE": "dates, such as 2024, 2024-03 or 2024-03-31",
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

    def on(self, field: str) -> Self:
        return replace(self, field=field)

    def as_filter(self, types: list[str], *, whole: bool) -> dict[str, Any]:
        """The filter for a field that holds values of these Cypher types.

        `whole` says that the value is one of the field's, commas and all: `Smith, John`.
        """
        ranges = [found for type_ in types for found in self._ranges(type_, whole)]
        if not ranges:
            raise UsageError(
                f"The field {self.field!r} holds {_EXPECTED.get(types[0], _EXPECTED['DATE'])}, "
                f"which cannot be compared with {self.value!r}."
            )
        return {"field": self.field, "negated": self.operator == "!=", "ranges": ranges}

    def _ranges(self, type_: str, whole: bool) -> list[Range]:
        try:
            if self.operator in ("=", "!="):
                return list(self._alternatives(type_, whole))
            bounds = _extent(self.value, type_)
        except (ValueError, OverflowError):
            return []
        upper, beyond = ("le", "gt") if "le" in bounds else ("lt", "ge")
        by_operator = {
            ">=": {"ge": bounds["ge"]},
            "<": {"lt": bounds["ge"]},
            "<=": {upper: bounds[upper]},
            ">": {beyond: bounds[upper]},
        }
        return [by_operator[self.operator]]

    def _alternatives(self, type_: str, whole: bool) -> Iterator[Range]:
        if whole and type_ == "STRING":
            yield {"ge": self.value, "le": self.value}
            return
        for item in _ITEM.findall(self.value):
            low, dots, high = item.partition("..") if _unquoted(item) == item else (item, "", "")
            if dots and low.strip() and high.strip():
                yield _extent(high, type_) | {"ge": _extent(low, type_)["ge"]}
            else:
                yield _extent(item, type_)


def _unquoted(text: str) -> str:
    quoted = re.fullmatch(r"'([^']*)'|\"([^\"]*)\"", text)
    return text[1:-1] if quoted else text


def _extent(text: str, type_: str) -> Range:
    """The values that some text stands for: one, or all those in a year, a month or a day."""
    text = _unquoted(text.strip())
    value: Any = text
    if type_ in ("INTEGER", "FLOAT"):
        if not math.isfinite(value := float(text)):
            raise ValueError(text)
        with suppress(ValueError):
            value = int(text) if abs(value) < 2**63 else value
    elif type_ == "BOOLEAN":
        value = bool(("false", "true").index(text.lower()))
    elif type_ != "STRING":
        if period := _PERIOD.fullmatch(text):
            start, end = (datetime.combine(day, time()) for day in _days(period))
            return {"ge": _moment(start, type_), "lt": _moment(end, type_)}
        value = _moment(datetime.fromisoformat(text), type_)
    return {"ge": value, "le": value}


def _days(period: re.Match[str]) -> tuple[date, date]:
    start = date(*(int(part or 1) for part in period.groups()))
    if period[3]:
        return start, start + timedelta(days=1)
    return start, (start + timedelta(days=31 if period[2] else 366)).replace(day=1)


def _moment(moment: datetime, type_: str) -> date:
    if type_ == "DATE":
        return moment.date()
    if type_ == "LOCAL DATETIME":
        return moment.replace(tzinfo=None)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
