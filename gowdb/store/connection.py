"""Transactions on one Neo4j database, retried after a passing failure."""

import logging
import re
import threading
from asyncio import CancelledError
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import neo4j
from neo4j.exceptions import DriverError, Neo4jError

from gowdb.errors import GowdbError, interruption_first
from gowdb.server import Address
from gowdb.store import failures

T = TypeVar("T")
Parameters = Mapping[str, Any]
Transaction = neo4j.Transaction | neo4j.ManagedTransaction
OLDEST_SERVER = (5, 26)
RETRY_SECONDS = 30
"""Long enough for a cluster to elect a leader."""
PRIVATE_RETRY_SECONDS = 0.5
"""One more attempt. The private server has no leader to elect, and does not restart by itself."""
_TERMINATE = """
SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE metaData.gowdb_label STARTS WITH $label
TERMINATE TRANSACTIONS id YIELD message RETURN message
"""

logging.getLogger("neo4j").addHandler(logging.NullHandler())  # its failures are raised as well


class Connection:
    """A driver and the database it works in. Safe to share between threads.

    Its sessions share bookmarks, so on a cluster each sees what the others have written.
    """

    def __init__(self, address: Address, *, private: bool, home: Path | None = None) -> None:
        self.address = address
        self.private = private
        self.home = home
        """The private server's folder, if it is not the usual one."""
        self._thread = threading.local()
        try:
            urlsplit(address.uri).port  # noqa: B018 - the driver does not check the port
        except ValueError as error:
            raise failures.malformed_address(error) from error
        with self._explained():
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.user, address.password) if address.password else None,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
                connection_timeout=10,
                max_transaction_retry_time=PRIVATE_RETRY_SECONDS if private else RETRY_SECONDS,
            )
            if not private:
                self._check_version()

    def close(self) -> None:
        self._driver.close()

    def rows(self, statement: str, parameters: Parameters | None = None) -> list[neo4j.Record]:
        """All the rows of one statement that only reads. It may be run more than once."""
        return self.result(statement, parameters)[1]

    def result(
        self, statement: str, parameters: Parameters | None = None
    ) -> tuple[list[str], list[neo4j.Record]]:
        """Like `rows`, after the names of the columns, which an empty result has too."""

        def read(transaction: Transaction) -> tuple[list[str], list[neo4j.Record]]:
            result = transaction.run(statement, dict(parameters or {}))
            return list(result.keys()), list(result)

        @neo4j.unit_of_work(metadata={"gowdb_label": self.label})
        def attempt(transaction: Transaction) -> tuple[list[str], list[neo4j.Record]]:
            return self._attempt(transaction, read)

        with self.session() as session:
            return session.execute_read(attempt)

    @property
    def label(self) -> str:
        """What marks the statements that this thread reads with."""
        return getattr(self._thread, "label", "")

    def set_label(self, label: str) -> None:
        self._thread.label = label

    def terminate(self, label: str) -> None:
        """Ask the server to end the running statements whose label begins in this way."""
        with self.session() as session:
            session.run(_TERMINATE, label=label).consume()

    def write(self, work: Callable[[Transaction], T]) -> T:
        """Call `work` in a transaction and commit it.

        After a deadlock, a lost connection or a change of leader, the driver calls it again in a
        new transaction. It does not if the commit may have succeeded, so no work is done twice.
        """
        with self.session(write=True) as session:
            return session.execute_write(self._attempt, work)

    @contextmanager
    def session(self, *, write: bool = False, fetch_size: int = -1) -> Iterator[neo4j.Session]:
        """A session, for statements that commit by themselves or stream. They are not retried."""
        with (
            interruption_first(),
            self._explained(),
            self._driver.session(
                database=self.address.database or ("neo4j" if self.private else None),
                default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
                fetch_size=fetch_size,
                bookmark_manager=self._driver.execute_query_bookmark_manager,
            ) as session,
        ):
            try:
                yield session
            except KeyboardInterrupt:
                # Closing would wait for the statement to end. This drops the connection instead.
                session.__exit__(CancelledError, None, None)  # type: ignore[no-untyped-call]
                raise

    def _attempt(self, transaction: Transaction, work: Callable[[Transaction], T]) -> T:
        """Do the work once. Neo4j calls a lack of memory transient, but retrying it is futile."""
        try:
            return work(transaction)
        except Neo4jError as error:
            if failures.is_out_of_memory(error):
                raise failures.explain(error, self.address, self.private) from error
            raise

    def _check_version(self) -> None:
        agent = self._driver.get_server_info().agent
        version = tuple(map(int, re.findall(r"\d+", agent.partition("/")[2])[:2]))
        if version < OLDEST_SERVER:
            raise GowdbError(
                f"The server at {self.address.uri} is {agent}, and gowdb needs 5.26 or later. "
                + failures.use_private_server()
            )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (Neo4jError, DriverError) as error:
            raise failures.explain(error, self.address, self.private) from error
