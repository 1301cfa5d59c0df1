"""The user's own Cypher, and the files of `cypher/` by name."""

import os
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from gowdb.analysis.tables import exact_frame
from gowdb.errors import UsageError
from gowdb.messages import suggestion
from gowdb.readers.lists import read_text
from gowdb.store import statements
from gowdb.store.connection import Connection

_ROWS = 5_000
_SUPPLIED = ("corpus", "documents")


def resolve(connection: Connection, query: str | os.PathLike[str]) -> tuple[str, dict[str, Any]]:
    """The statement that Cypher, a file or a name stands for, with its example parameters."""
    text = os.fspath(query)
    names = statements.names()
    for name in names:
        if text in (name, name.rpartition("/")[2]):
            [[examples]] = connection.rows(f"RETURN {statements.example(name)}")
            defaults = {k: v for k, v in examples.items() if k not in _SUPPLIED}
            if name.startswith("scores/"):  # they give nodes, which the wrapper makes a table of
                return statements.load(name, "top"), defaults | {"top": 10}
            return statements.load(name), defaults
    if not isinstance(query, str) or os.path.isfile(text):  # noqa: PTH113 - takes any length
        return read_text(Path(text)), {}
    if not re.search(r"[\s(]", text):
        short = [name.rpartition("/")[2] for name in names]
        raise UsageError(
            f"{text!r} is not Cypher, a file or a query's name.{suggestion(text, short)}"
        )
    return text, {}


def stream(
    connection: Connection, statement: str, parameters: Mapping[str, Any], *, write: bool
) -> Iterator[pd.DataFrame]:
    """A statement's rows, some thousands at a time."""
    if connection.trace:
        connection.trace(statement, parameters)
        return
    with connection.session(write=write, fetch_size=_ROWS) as session:
        result = session.run(statement, dict(parameters))
        records = iter(result)
        yield exact_frame(islice(records, _ROWS), result.keys())
        while rows := list(islice(records, _ROWS)):
            yield exact_frame(rows, result.keys())
