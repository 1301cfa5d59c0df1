"""`--by`: documents grouped by a field, with numbers and dates in bins."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gowdb.analysis.pasting import Columns, Lookup
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.errors import UsageError
from gowdb.messages import log
from gowdb.metadata import dates, names

_YEARS = {"century": 100, "decade": 10, "year": 1}
_FORMATS = {"month": "%Y-%m", "week": "%G-W%V", "day": "%Y-%m-%d", "hour": "%Y-%m-%d %H:00"}
_PERIODS = (*_YEARS, "quarter", *_FORMATS)
_LAST_YEAR = 9_999
_FEW_TOKENS = 200


@dataclass(frozen=True)
class Groups:
    """Documents under labels, in order. Tables give a group by its place, counted from 0."""

    name: str
    """The name of the column for the labels."""
    by_label: dict[Any, Selection]
    _parameters: dict[str, Any] = field(default_factory=dict)
    """Those of `catalog/values.cypher`, if the groups come from a field."""

    @cached_property
    def labels(self) -> list[Any]:
        return list(self.by_label)

    @cached_property
    def selections(self) -> list[Selection]:
        return list(self.by_label.values())

    @cached_property
    def members(self) -> pd.DataFrame:
        """`group document tokens`: each document of each group."""
        rows = [
            (place, id_, selection.tokens[id_])
            for place, selection in enumerate(self.selections)
            for id_ in selection.documents
        ]
        table = pd.DataFrame(rows, columns=["group", "document", "tokens"])
        return table.astype({"group": int, "tokens": int})

    @cached_property
    def sizes(self) -> pd.DataFrame:
        """`tokens group_documents thin` for each group.

        A thin group has under a tenth of the mean group's tokens, or under half and under 200.
        """
        table = self.members.groupby("group").agg(
            tokens=("tokens", "sum"), group_documents=("tokens", "size")
        )
        mean = table["tokens"].mean()
        return table.assign(thin=table["tokens"] < max(mean / 10, min(mean / 2, _FEW_TOKENS)))

    def counts_of_members(self, table: pd.DataFrame) -> NDArray[np.int64]:
        """For each row of `members`, the sum of a table's `count` for that `document`."""
        by_document = table.groupby("document")["count"].sum()
        return by_document.reindex(self.members["document"], fill_value=0).to_numpy(np.int64)

    def labelled(self, table: pd.DataFrame, places: Iterable[int]) -> pd.DataFrame:
        """A table with the label of each row's group in front."""
        table = table.reset_index(drop=True)
        table.insert(0, self._column(list(table)), [self.labels[place] for place in places])
        return table

    def in_front_of(self, columns: Columns) -> Columns:
        """Like `labelled`, for a shown statement that has the column `group`."""
        name = self._column(columns.names)
        label = Lookup("group", dict(enumerate(self.labels)))
        return Columns([name, *columns.names], {name: label, **columns.expressions}, columns.unwind)

    def show(self, reader: Reader) -> None:
        """Show where the groups come from, as a step of the answer."""
        reader.show("catalog/values", self._parameters, "the documents that have each value")

    def _column(self, taken: Iterable[Any]) -> str:
        """The name of the labels, in a table that already has some columns."""
        return f"meta_{self.name}" if self.name in taken else self.name


def grouped(reader: Reader, selection: Selection, by: str) -> Groups:
    """The documents under each value of a field. Times go by the clock as it was written.

    `by` is a field, or `FIELD:BIN`, a bin being a width or a period such as `decade`. A period
    alone is taken of the corpus's one date or year.
    """
    name, width = field_and_bin(reader, by)
    parameters = {"field": name, "documents": selection.documents}
    rows = reader.table("catalog/values", **parameters)
    has_vague_dates = bool(rows["until"].notna().any())
    members: dict[Any, set[str]] = {}
    for value, until, documents in rows.astype(object).to_numpy():
        end = value if pd.isna(until) else until
        if width:
            label = _bin(reader, name, value, width)
            if label != _bin(reader, name, end, width):
                continue
        else:
            label = dates.as_given(value, end) if has_vague_dates else value
        members.setdefault(label, set()).update(documents)
    shown = names.shown(name)
    if lacking := len(selection.documents) - len(set[str]().union(*members.values())):
        what = f"{width} in {shown}" if has_vague_dates and width else shown
        log.warning("Left out, having no %s: %d documents.", what, lacking)
    labels = list(members)
    if width:
        labels.sort()
    elif not has_vague_dates:
        labels = _in_order(labels)
    by_label = {label: selection.only(sorted(members[label])) for label in labels}
    return Groups(by if by in _PERIODS else shown, by_label, parameters)


def groups_of(reader: Reader, selection: Selection, by: str | None) -> Groups:
    """The groups of a field, or else all the documents as one group with no name."""
    return grouped(reader, selection, by) if by else Groups("", {None: selection})


def require_order(reader: Reader, by: str) -> None:
    """Raise unless the groups of `by` have an order in which something could rise."""
    name, _ = field_and_bin(reader, by)
    if reader.fields.type_of(name).kind == "text":
        raise reader.fields.unordered(name, "nothing can be said to rise or fall over it")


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


def field_and_bin(reader: Reader, by: str) -> tuple[str, str]:
    """The field that `by` names, and its bin if it has one."""
    fields = reader.fields.names
    lowered = [spelling.lower() for name in fields for spelling in (name, names.shown(name))]
    if by.lower() in lowered:
        return reader.fields.find(by), ""
    if by in _PERIODS:
        dated = [name for name in fields if reader.fields.type_of(name).kind == "date"]
        dated = dated or [name for name in fields if name.lower() == "year"]
        if len(dated) != 1:
            raise UsageError(f"Say which field to take the {by} of, as in FIELD:{by}.")
        return dated[0], by
    if ":" not in by:
        return reader.fields.find(by), ""
    name, _, width = by.rpartition(":")
    return reader.fields.find(name), width


def _bin(reader: Reader, name: str, value: Any, width: str) -> Any:
    """The start of a value's bin."""
    if isinstance(value, str):
        raise reader.fields.unordered(name, f"it cannot be put in bins of {width!r}")
    if isinstance(value, date) and width in _YEARS:
        return value.year - value.year % _YEARS[width]
    if isinstance(value, date) and width == "quarter":
        return f"{value.year}-Q{(value.month + 2) // 3}"
    if isinstance(value, datetime if width == "hour" else date) and width in _FORMATS:
        return value.strftime(_FORMATS[width])
    shown = names.shown(name)
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    if is_number and width in _PERIODS and not (width in _YEARS and abs(value) <= _LAST_YEAR):
        raise UsageError(
            f"{shown} holds numbers such as {value}, which have no {width}. Give a width, as in "
            f"{shown}:10. If they are seconds since 1970, say so with: "
            f"{reader.fields.retyping(name, 'date:epoch')}\n"
            "For a spreadsheet's day numbers, the type is date:excel."
        )
    step = _YEARS.get(width) or (float(width) if width.replace(".", "", 1).isdecimal() else 0)
    if not (step and is_number):
        raise UsageError(
            f"Cannot put {shown} {value} in bins of {width!r}. Numbers take a width, as in "
            f"{shown}:10; dates take one of {', '.join(_PERIODS[:-1])}, and times also hour."
        )
    start = round(round(value / step, 9) // 1 * step, 9)
    return int(start) if float(step).is_integer() else start
