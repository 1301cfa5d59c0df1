"""`query`: the user's own Cypher, and the files of `cypher/` by name."""

import os
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from gowdb.analysis.frames import exact_frame
from gowdb.errors import UsageError
from gowdb.messages import suggestion
from gowdb.readers.lists import read_text
from gowdb.store import statements
from gowdb.store.connection import Connection

_ROWS = 5_000
_FROM_SELECTION = ("corpus", "documents", "batches")
"""The parameters whose example values are never used."""


def resolve(
    connection: Connection, query: str | os.PathLike[str], given: dict[str, Any]
) -> tuple[str, dict[str, Any]]:
    """The statement that Cypher, a file or a name stands for, and its parameters so far."""
    text = os.fspath(query)
    by_short_name = {name.rpartition("/")[2]: name for name in statements.names()}
    if text in by_short_name or text in by_short_name.values():
        return _named(connection, by_short_name.get(text, text), given)
    if not isinstance(query, str) or os.path.isfile(text):  # noqa: PTH113 - takes any length
        return read_text(Path(text)), given
    if not re.search(r"[\s(]", text):
        hint = suggestion(text, by_short_name)
        raise UsageError(f"{text!r} is not Cypher, a file or a query's name.{hint}")
    return text, given


def _named(connection: Connection, name: str, given: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """A file, with its example parameters as defaults. A score is ranked as by `keywords`."""
    parameters = _defaults(connection, name)
    if name.startswith("scores/"):
        parameters = _defaults(connection, "commands/keywords") | parameters | {"score": name}
        name = "commands/keywords"
    parameters |= given
    statement = statements.load(name, parameters)
    return statements.inline(statement, {"batches": "[$documents]"}), parameters


def _defaults(connection: Connection, name: str) -> dict[str, Any]:
    [[examples]] = connection.rows(f"RETURN {statements.example(name)}")
    return {key: value for key, value in examples.items() if key not in _FROM_SELECTION}


def stream(
    connection: Connection, statement: str, parameters: Mapping[str, Any], *, write: bool
) -> Iterator[pd.DataFrame]:
    """A statement's rows, some thousands at a time."""
    with connection.session(write=write, fetch_size=_ROWS) as session:
        result = session.run(statement, dict(parameters))
        records = iter(result)
        yield exact_frame(result.keys(), islice(records, _ROWS))
        while rows := list(islice(records, _ROWS)):
            yield exact_frame(result.keys(), rows)
