"""GDS projections: made for one transaction, and dropped however it ends."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar
from uuid import uuid4

from gowdb.analysis.scope import Scope
from gowdb.errors import GowdbError
from gowdb.store import statements
from gowdb.store.connection import Connection, Transaction

T = TypeVar("T")
_IN_USE = "SHOW TRANSACTIONS YIELD metaData RETURN metaData.gowdb_projection AS projection"


def with_projection(scope: Scope, use: Callable[[Transaction, str], T]) -> T:
    """Call `use` with a transaction and a fresh name to project under, and then drop that graph."""
    name = f"gowdb-{uuid4().hex[:12]}"

    def read(transaction: Transaction) -> T:
        try:
            result = use(transaction, name)
        except Exception:
            with suppress(GowdbError):
                _drop(scope.connection, name)
            raise
        scope.step(transaction, "gds/drop", projection=name)
        return result

    return scope.steady(read, gowdb_projection=name)


def sweep(connection: Connection) -> None:
    """Drop the projections of processes that were killed: no transaction bears their name."""
    if names := {row[0] for row in connection.rows(statements.load("gds/projections"))}:
        for name in names - {row[0] for row in connection.rows(_IN_USE)}:
            _drop(connection, name)


def _drop(connection: Connection, name: str) -> list[Any]:
    return connection.rows(statements.load("gds/drop"), {"projection": name})
