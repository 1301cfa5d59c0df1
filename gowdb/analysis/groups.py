"""`--by`: documents grouped by a field, with numbers and dates in bins."""

import logging
from datetime import date
from typing import Any

import pandas as pd

from gowdb.analysis.scope import Scope
from gowdb.errors import UsageError

_YEARS = {"century": 100, "decade": 10, "year": 1}
_PERIODS = (*_YEARS, "quarter", "month", "week", "day")


def grouped(scope: Scope, by: str) -> tuple[str, dict[Any, Scope]]:
    """The name of the column, and the documents under each value in order.

    `by` is a field, or `FIELD:BIN`, a bin being a width or a period such as `decade`. A period
    alone is taken of the corpus's one date or year.
    """
    field, width = field_and_bin(scope, by)
    members: dict[Any, dict[str, None]] = {}
    for value, documents in scope.run("catalog/values", field=field).astype(object).to_numpy():
        label = _bin(value, width, field) if width else value
        members.setdefault(label, {}).update(dict.fromkeys(documents))
    if lacking := len(scope.documents) - len(set[str]().union(*members.values())):
        logging.getLogger("gowdb").warning("Left out, having no %s: %d documents.", field, lacking)
    column = by if by in _PERIODS else field
    return column, {label: scope.only(sorted(ids)) for label, ids in members.items()}


def with_groups(table: pd.DataFrame, column: str, labels: list[Any]) -> pd.DataFrame:
    """The table with each row's group in front, under a name that it does not use already."""
    table.insert(0, f"meta_{column}" if column in table else column, labels)
    return table


def field_and_bin(scope: Scope, by: str) -> tuple[str, str]:
    """The field that `by` names, and its bin if it has one."""
    fields = scope.fields.names
    lowered = [name.lower() for name in fields]
    if by.lower() in lowered:
        return scope.fields.find(by), ""
    if by in _PERIODS:
        dated = [name for name in fields if scope.fields.is_date(name)]
        dated = dated or [name for name in fields if name.lower() == "year"]
        if len(dated) != 1:
            raise UsageError(f"Say which field to take the {by} of, as in FIELD:{by}.")
        return dated[0], by
    field, _, width = by.rpartition(":") if ":" in by else (by, "", "")
    return scope.fields.find(field), width


def _bin(value: Any, width: str, field: str) -> Any:
    """The start of a value's bin."""
    if isinstance(value, date) and width in _PERIODS:
        if width in _YEARS:
            return value.year - value.year % _YEARS[width]
        if width == "quarter":
            return f"{value.year}-Q{(value.month + 2) // 3}"
        return value.strftime({"month": "%Y-%m", "week": "%G-W%V", "day": "%Y-%m-%d"}[width])
    step = _YEARS.get(width) or (float(width) if width.replace(".", "", 1).isdecimal() else 0)
    if not step or not isinstance(value, int | float):
        raise UsageError(
            f"Cannot put {field} {value!r} in bins of {width!r}. Numbers take a width, as in "
            f"{field}:10; dates take one of {', '.join(_PERIODS)}."
        )
    start = round(round(value / step, 9) // 1 * step, 9)
    return int(start) if float(step).is_integer() else start
