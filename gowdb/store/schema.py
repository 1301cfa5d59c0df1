"""The indexes that gowdb needs, and the lock that lets one process at a time change a corpus."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event, Thread
from uuid import uuid4

from neo4j.exceptions import DriverError, Neo4jError

from gowdb.errors import GowdbError
from gowdb.messages import log
from gowdb.store.connection import Connection, Transaction

# Plain indexes on a property of our own put no constraint on other people's nodes. A key must fit
# in 8 kB, and the only constraint that Neo4j Community offers is uniqueness.
_SCHEMA = {
    "gowdb_document": "INDEX gowdb_document IF NOT EXISTS FOR (n:Document) ON (n.gowdb_key)",
    "gowdb_lemma": "INDEX gowdb_lemma IF NOT EXISTS FOR (n:Lemma) ON (n.gowdb_key)",
    "gowdb_term": "INDEX gowdb_term IF NOT EXISTS FOR (n:Term) ON (n.gowdb_key)",
    "gowdb_form": "INDEX gowdb_form IF NOT EXISTS FOR (n:Form) ON (n.gowdb_key)",
    "gowdb_form_lemma": "INDEX gowdb_form_lemma IF NOT EXISTS FOR (n:Form) ON (n.lemma, n.corpus)",
    "gowdb_lock": (
        "CONSTRAINT gowdb_lock IF NOT EXISTS FOR (n:GowdbLock) REQUIRE n.corpus IS UNIQUE"
    ),
}
_ONLINE = "SHOW INDEXES YIELD name, state WHERE state = 'ONLINE' RETURN name"
_BLOCKED = """
SHOW TRANSACTIONS YIELD metaData, status WHERE metaData.gowdb_lock = $tag
RETURN status STARTS WITH 'Blocked' AS blocked
"""
_ATTEMPTS = 5
_NOTICE_SECONDS = 1.0
_PROCESS = uuid4().hex
"""Tells this process from one with the same pid on another machine."""


def install(connection: Connection) -> None:
    """Create what is missing. Two first loads can collide here, and then the loser tries again."""
    for attempt in range(1, _ATTEMPTS + 1):
        missing = _SCHEMA.keys() - {row["name"] for row in connection.rows(_ONLINE)}
        if not missing:
            return
        try:
            for name in sorted(missing):
                connection.write(partial(_create, name))
            connection.rows("CALL db.awaitIndexes(300)")
        except GowdbError:
            if attempt == _ATTEMPTS:
                raise


@contextmanager
def exclusive(connection: Connection, corpus: str) -> Iterator[None]:
    """Wait until nobody else is changing a corpus, and keep them out during the block.

    The lock is a uniquely named node in a transaction that never commits, so it leaves nothing
    behind, and the server frees it if this process dies. A timeout of 0 overrides the server's.
    The lock is lost if its connection breaks. The writer's fence then keeps the corpus safe.
    """
    tag, acquired = f"{_PROCESS}/{os.getpid()}/{corpus}", Event()
    with connection.session(write=True) as session:
        lock = session.begin_transaction({"gowdb_lock": tag}, timeout=0)
        try:
            notice = (connection, corpus, tag, acquired)
            Thread(target=_announce_waiting, args=notice, daemon=True).start()
            lock.run("CREATE (:GowdbLock {corpus: $corpus})", corpus=corpus).consume()
        finally:
            acquired.set()
        try:
            yield
        finally:
            with suppress(DriverError, Neo4jError):
                lock.close()


def _create(name: str, transaction: Transaction) -> None:
    transaction.run(f"CREATE {_SCHEMA[name]}").consume()


def _announce_waiting(connection: Connection, corpus: str, tag: str, acquired: Event) -> None:
    """Give a notice once the server shows that another process holds the lock.

    A slow answer proves nothing: the server may be busy, or the holder another thread of ours.
    """
    with suppress(GowdbError):
        while not acquired.wait(_NOTICE_SECONDS):
            with connection.session(write=True) as session:  # a cluster's leader has the lock
                blocked = session.run(_BLOCKED, tag=tag).value("blocked")
            if blocked and all(blocked):
                log.info("Waiting for another process that is changing %r…", corpus)
                return
