"""Neo4j's rows as DataFrames of plain Python values."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import neo4j
import pandas as pd
from neo4j.graph import Entity, Path
from neo4j.time import Date, DateTime, Duration, Time

from gowdb.errors import UsageError

_SIMPLE = (str, int, float, bool, type(None))
_ALL = 2**31 - 16
"""The greatest number that Neo4j takes in LIMIT after a sort."""


def frame(columns: Sequence[str], records: Iterable[neo4j.Record]) -> pd.DataFrame:
    """A statement's rows as a table."""
    return pd.DataFrame(_rows(records), columns=list(columns))


def exact_frame(columns: Sequence[str], records: Iterable[neo4j.Record]) -> pd.DataFrame:
    """Like `frame`, for rows in which integers may stand beside nulls."""
    rows = _rows(records)
    return pd.DataFrame({name: column([row[i] for row in rows]) for i, name in enumerate(columns)})


def _rows(records: Iterable[neo4j.Record]) -> list[list[Any]]:
    # A Record is a tuple whose own iterator checks every value, which doubles the time.
    return [[plain(value) for value in tuple.__iter__(record)] for record in records]


def column(values: list[Any]) -> "pd.Series[Any]":
    """Values as a column in which a gap does not turn 1990 into 1990.0."""
    if set(map(type, values)) == {int, type(None)}:
        return pd.Series(values, dtype="Int64")
    return pd.Series(values, dtype=None if values else object)


def plain(value: Any) -> Any:
    """A value without the driver's types: dates are Python's, and nodes are their properties."""
    if isinstance(value, _SIMPLE):
        return value
    if isinstance(value, list):
        return value if set(map(type, value)).issubset(_SIMPLE) else list(map(plain, value))
    if isinstance(value, Date | DateTime | Time):
        return value.to_native()
    if isinstance(value, dict | Entity):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Path):
        return [plain(node) for node in value.nodes]
    return str(value) if isinstance(value, Duration) else value


def concatenated(frames: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """One table from its pieces, of which there is at least one."""
    pieces = list(frames)
    return pd.concat([piece for piece in pieces if len(piece)] or pieces[:1], ignore_index=True)


def flattened(table: pd.DataFrame, lists: Sequence[str]) -> pd.DataFrame:
    """A row for each item of some columns, which hold lists of one length in each row."""
    repeated = table.drop(columns=list(lists))
    repeated = repeated.loc[repeated.index.repeat([len(items) for items in table[lists[0]]])]
    items = {name: column(list(chain.from_iterable(table[name]))) for name in lists}
    return repeated.reset_index(drop=True).assign(**items)


def limit(top: int) -> int:
    """`top` as a number for LIMIT: 0 is all."""
    if top < 0:
        raise UsageError(f"top must be 0 (all) or more, not {top}.")
    return min(top, _ALL) or _ALL
