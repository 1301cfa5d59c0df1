"""`--by`: documents grouped by a field, with numbers and dates in bins."""

import re
from datetime import date, datetime
from typing import Any

import pandas as pd

from gowdb.analysis.scope import Scope
from gowdb.errors import UsageError
from gowdb.messages import log
from gowdb.metadata import dates, names

_YEARS = {"century": 100, "decade": 10, "year": 1}
_FORMATS = {"month": "%Y-%m", "week": "%G-W%V", "day": "%Y-%m-%d", "hour": "%Y-%m-%d %H:00"}
_PERIODS = (*_YEARS, "quarter", *_FORMATS)
_LAST_YEAR = 9_999


def grouped(scope: Scope, by: str) -> tuple[str, dict[Any, Scope]]:
    """The name of the column, and the documents under each value in order.

    `by` is a field, or `FIELD:BIN`, a bin being a width or a period such as `decade`. A period
    alone is taken of the corpus's one date or year. Times go by the clock as it was written.
    """
    field, width = field_and_bin(scope, by)
    rows = scope.run("catalog/values", field=field)
    vague = bool(rows["until"].notna().any())
    members: dict[Any, dict[str, None]] = {}
    for value, until, documents in rows.astype(object).to_numpy():
        end = value if pd.isna(until) else until
        if not width:
            label = dates.as_given(value, end) if vague else value
        elif (label := _bin(scope, field, value, width)) != _bin(scope, field, end, width):
            continue
        members.setdefault(label, {}).update(dict.fromkeys(documents))
    if lacking := len(scope.documents) - len(set[str]().union(*members.values())):
        what = f"{width} in {names.shown(field)}" if vague and width else names.shown(field)
        log.warning("Left out, having no %s: %d documents.", what, lacking)
    labels = sorted(members) if width else list(members) if vague else _in_order(list(members))
    column = by if by in _PERIODS else names.shown(field)
    return column, {label: scope.only(sorted(members[label])) for label in labels}


def require_order(scope: Scope, by: str) -> None:
    """Raise unless the groups of `by` have an order in which something could rise."""
    field, _ = field_and_bin(scope, by)
    if scope.fields.type_of(field).kind == "text":
        raise scope.fields.unordered(field, "nothing can be said to rise or fall over it")


def _in_order(labels: list[Any]) -> list[Any]:
    """Texts as people order them: `Week 2` before `Week 10`, and months as in the calendar."""
    if not all(isinstance(label, str) for label in labels):
        return labels
    for numbers in (dates.MONTH_NUMBERS, dates.WEEKDAY_NUMBERS):
        if all(label.lower() in numbers for label in labels):
            return sorted(labels, key=lambda label: numbers[label.lower()])
    return sorted(labels, key=_natural_key)


def _natural_key(label: str) -> list[tuple[int, str]]:
    """Runs of digits compare by their length first, and so by their value."""
    pieces = re.split(r"0*([0-9]+)", label.casefold())
    return [(len(piece) if at % 2 else 0, piece) for at, piece in enumerate(pieces)]


def with_groups(table: pd.DataFrame, column: str, labels: list[Any]) -> pd.DataFrame:
    """The table with each row's group in front, under a name that it does not use already."""
    table.insert(0, f"meta_{column}" if column in table else column, labels)
    return table


def field_and_bin(scope: Scope, by: str) -> tuple[str, str]:
    """The field that `by` names, and its bin if it has one."""
    fields = scope.fields.names
    lowered = [spelling.lower() for name in fields for spelling in (name, names.shown(name))]
    if by.lower() in lowered:
        return scope.fields.find(by), ""
    if by in _PERIODS:
        dated = [name for name in fields if scope.fields.type_of(name).kind == "date"]
        dated = dated or [name for name in fields if name.lower() == "year"]
        if len(dated) != 1:
            raise UsageError(f"Say which field to take the {by} of, as in FIELD:{by}.")
        return dated[0], by
    field, _, width = by.rpartition(":") if ":" in by else (by, "", "")
    return scope.fields.find(field), width


def _bin(scope: Scope, field: str, value: Any, width: str) -> Any:
    """The start of a value's bin."""
    if isinstance(value, str):
        raise scope.fields.unordered(field, f"it cannot be put in bins of {width!r}")
    if isinstance(value, date) and width in _YEARS:
        return value.year - value.year % _YEARS[width]
    if isinstance(value, date) and width == "quarter":
        return f"{value.year}-Q{(value.month + 2) // 3}"
    if isinstance(value, datetime if width == "hour" else date) and width in _FORMATS:
        return value.strftime(_FORMATS[width])
    name = names.shown(field)
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    if is_number and width in _PERIODS and not (width in _YEARS and abs(value) <= _LAST_YEAR):
        raise UsageError(
            f"{name} holds numbers such as {value}, which have no {width}. Give a width, as in "
            f"{name}:10. If they are seconds since 1970, say so with: "
            f"{scope.fields.retyping(field, 'date:epoch')}\n"
            "For a spreadsheet's day numbers, the type is date:excel."
        )
    step = _YEARS.get(width) or (float(width) if width.replace(".", "", 1).isdecimal() else 0)
    if not (step and is_number):
        raise UsageError(
            f"Cannot put {name} {value} in bins of {width!r}. Numbers take a width, as in "
            f"{name}:10; dates take one of {', '.join(_PERIODS[:-1])}, and times also hour."
        )
    start = round(round(value / step, 9) // 1 * step, 9)
    return int(start) if float(step).is_integer() else start
