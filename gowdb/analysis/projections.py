"""Clearing up GDS projections.

A statement that makes a projection also drops it. One that fails, or whose client is killed,
leaves it in the server's memory.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gowdb.errors import GowdbError
from gowdb.store import statements
from gowdb.store.connection import Connection

_PROJECTING = (
    "SHOW TRANSACTIONS YIELD currentQuery WHERE currentQuery CONTAINS $call RETURN currentQuery"
)
_DROP = "UNWIND $names AS name CALL gds.graph.drop(name, false) YIELD graphName RETURN graphName"


@contextmanager
def swept(connection: Connection) -> Iterator[None]:
    """Drop abandoned projections before a block that makes some, and after it if it fails."""
    _sweep(connection)
    try:
        yield
    except GowdbError:
        with suppress(GowdbError):
            _sweep(connection)
        raise


def _sweep(connection: Connection) -> None:
    """Any of gowdb's projections is abandoned if no statement that makes one is running."""
    names = [row["projection"] for row in connection.rows(statements.load("gds/projections"))]
    if names and not connection.rows(_PROJECTING, {"call": "gds.graph.project("}):
        connection.rows(_DROP, {"names": names})
