"""Transactions on one Neo4j database, with the driver's failures put into plain words."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError

from gowdb.errors import GowdbError, UsageError
from gowdb.server import Address

Parameters = Mapping[str, Any]
OLDEST_SERVER = (5, 26)

logging.getLogger("neo4j").addHandler(logging.NullHandler())  # its failures are raised as well


class Transaction:
    """Statements that take effect together."""

    def __init__(self, transaction: neo4j.Transaction) -> None:
        self._transaction = transaction

    def run(self, statement: str, parameters: Parameters | None = None) -> neo4j.Result:
        return self._transaction.run(statement, dict(parameters or {}))

    def rollback(self) -> None:
        self._transaction.rollback()


class Connection:
    """A driver and the database it works in. Safe to share between threads."""

    def __init__(self, address: Address, *, private: bool, home: Path | None = None) -> None:
        self.address = address
        self.private = private
        self.home = home
        """The private server's folder, if it is not the usual one."""
        self.trace: Callable[[str, Parameters], None] | None = None
        """Called with each step of an answer, for `--show-cypher`."""
        with self._explained():
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.user, address.password) if address.password else None,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
                connection_timeout=10,
            )
            if not private:
                self._check_version()

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def session(self, *, write: bool = False, fetch_size: int = -1) -> Iterator[neo4j.Session]:
        """For statements that commit by themselves, or whose rows are streamed."""
        with (
            self._explained(),
            self._driver.session(
                database=self.address.database or ("neo4j" if self.private else None),
                default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
                fetch_size=fetch_size,
            ) as session,
        ):
            yield session

    @contextmanager
    def transaction(
        self, *, write: bool = False, metadata: dict[str, str] | None = None
    ) -> Iterator[Transaction]:
        """Committed if the block ends well, and rolled back otherwise."""
        with self.session(write=write) as session, session.begin_transaction(metadata) as begun:
            yield Transaction(begun)

    def rows(self, statement: str, parameters: Parameters | None = None) -> list[neo4j.Record]:
        """All the rows of one statement that only reads."""
        with self.session() as session:
            return list(session.run(statement, dict(parameters or {})))

    def result(
        self, statement: str, parameters: Parameters
    ) -> tuple[list[str], list[neo4j.Record]]:
        """Like `rows`, with the names of the columns, which an empty result has too."""
        with self.session() as session:
            result = session.run(statement, dict(parameters))
            return list(result.keys()), list(result)

    def _check_version(self) -> None:
        agent = self._driver.get_server_info().agent
        version = tuple(map(int, re.findall(r"\d+", agent.partition("/")[2])[:2]))
        if version < OLDEST_SERVER:
            raise GowdbError(
                f"The server at {self.address.uri} is {agent}, and gowdb needs 5.26 or later. "
                "Leave out --uri to use a private server."
            )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        uri = self.address.uri
        try:
            yield
        except AuthError as error:
            raise GowdbError(
                f"The server at {uri} refused the user {self.address.user!r} or the password. "
                + (
                    "Was the private server's password changed?"
                    if self.private
                    else "Set NEO4J_USERNAME and NEO4J_PASSWORD."
                )
            ) from error
        except ConfigurationError as error:
            raise UsageError(
                f"That is not a Neo4j address such as bolt://localhost:7687: {error}"
            ) from error
        except Neo4jError as error:
            raise GowdbError(self._refusal(error)) from error
        except DriverError as error:
            raise GowdbError(
                "The private server stopped answering. Run the command again to restart it."
                if self.private
                else f"No Neo4j server answers at {uri}. Start it, or correct --uri or GOWDB_URI."
            ) from error

    def _refusal(self, error: Neo4jError) -> str:
        code, message = error.code or "", (error.message or "").strip()
        if re.search(r"no procedure with the name `gds\.|Unknown function 'gds\.", message):
            return (
                f"This needs the Graph Data Science plugin, which the server at {self.address.uri} "
                "lacks. Install it there, or leave out --uri to use a private server."
            )
        if code.endswith("AccessMode"):
            return "That statement writes, and queries are read-only. Add --write to allow it."
        if code.endswith("DatabaseNotFound"):
            return f"The server has no database {self.address.database!r}. Check NEO4J_DATABASE."
        if "Memory" in code or "OutOfMemory" in message:
            return "Neo4j ran out of memory. " + (
                "Run `gowdb server stop`, set GOWDB_HEAP higher (say 8g), and try again."
                if self.private
                else "Give the server a larger heap."
            )
        if code.startswith("Neo.DatabaseError") or code.endswith("DatabaseUnavailable"):
            then = "run `gowdb server stop`" if self.private else "restart the server"
            return (
                f"Neo4j failed: {message.partition(chr(10))[0][:200]}\n"
                f"If its disk is full, make room, {then}, and run the command again."
            )
        return f"Neo4j: {message}"
