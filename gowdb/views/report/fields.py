"""The metadata that the user named, and what each field is good for."""

from dataclasses import dataclass
from datetime import date, datetime
from itertools import count
from statistics import median_high
from typing import Any, Self

import pandas as pd

from gowdb.analysis.groups import Groups, field_and_bin, grouped
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.errors import UsageError
from gowdb.metadata.names import is_metadata

_POINTS = 40
"""About the most groups that a trend has, unless the user chooses its bins."""
_MOST_POINTS = 250
_DAYS = {"day": 1, "week": 7, "month": 30, "quarter": 91, "year": 365, "decade": 3_652}
_LONGEST = 120
"""Characters of a value in the list of documents."""


@dataclass(frozen=True)
class Field:
    """A field of some documents. Numbers and dates make a trend, and the rest a contrast."""

    name: str
    by: str
    """The field with its bin, if it has one."""
    groups: Groups
    span: str
    """From the least value to the greatest, if its values have an order."""

    @classmethod
    def named(cls, reader: Reader, selection: Selection, typed: str) -> Self:
        """`FIELD` or `FIELD:BIN`, as for `--by`. Too many values to draw are put in bins."""
        name, width = field_and_bin(reader, typed)
        if not is_metadata(name):
            raise UsageError(
                f"{name!r} is not metadata. A report always has each document's id and length, "
                "and never its source."
            )
        table = reader.table("catalog/values", documents=selection.documents, field=name)
        values = table["value"].tolist()
        span, kinds = "", set(map(type, values))
        if kinds and (kinds <= {int, float} or all(issubclass(kind, date) for kind in kinds)):
            span = " to ".join(dict.fromkeys(str(shown(values[end])) for end in (0, -1)))
            points = min(_POINTS, 8 + len(selection.documents) // 6)
            width = width or _fitting(values, points, _usual_days(table))
        by = f"{name}:{width}" if width else name
        groups = grouped(reader, selection, by)
        if span and len(groups.labels) > _MOST_POINTS:
            raise UsageError(
                f"{by} makes {len(groups.labels):,} groups, and a trend in a report takes "
                f"{_MOST_POINTS}. Choose wider bins, or give only the field's name."
            )
        return cls(name, by, groups, span)

    @property
    def title(self) -> str:
        width = self.by[len(self.name) + 1 :]
        bins = width if width.isalpha() else f"bins of {width}"
        return f"{self.name} ({bins})" if width else self.name

    @property
    def ordered(self) -> bool:
        return bool(self.span)


def _usual_days(values: pd.DataFrame) -> int:
    """How many days most documents' dates cover: 28 or more if they name only a month."""
    days = [
        0 if pd.isna(until) else until.toordinal() - value.toordinal()
        for value, until, documents in values.astype(object).to_numpy()
        for _ in documents
    ]
    return median_high(days)


def _fitting(values: list[Any], points: int, days_each: int) -> str:
    """The narrowest bin that leaves about so many groups, and holds a date of so many days."""
    least, greatest = values[0], values[-1]
    if isinstance(least, date):
        days = greatest.toordinal() - least.toordinal()
        fitting = (name for name, n in _DAYS.items() if days <= n * points and days_each <= n)
        return next(fitting, "century")
    if len(values) <= _POINTS:
        return ""
    widths = (step * 10.0**power for power in count(-6) for step in (1, 2, 5))
    width = next(width for width in widths if greatest - least <= width * points)
    return f"{width:f}".rstrip("0").rstrip(".")


def shown(value: Any) -> str | float | None:
    """A value as the page shows and sorts it."""
    if value is None or type(value) in (int, float):
        return value if value is None or abs(value) < 2**53 else str(value)
    if isinstance(value, datetime):
        return value.isoformat(" ", "minutes")
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
