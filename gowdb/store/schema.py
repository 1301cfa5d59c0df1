"""The indexes that gowdb needs, and the lock that lets one process at a time change a corpus."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer

from gowdb.messages import log
from gowdb.store.connection import Connection

# Plain indexes on a property of our own put no constraint on other people's nodes.
_SCHEMA = {
    f"gowdb_{label.lower()}": f"INDEX {{}} IF NOT EXISTS FOR (n:{label}) ON (n.gowdb_key)"
    for label in ("Document", "Lemma", "Term", "Form")
} | {
    "gowdb_form_lemma": "INDEX {} IF NOT EXISTS FOR (n:Form) ON (n.lemma, n.corpus)",
    "gowdb_lock": "CONSTRAINT {} IF NOT EXISTS FOR (n:GowdbLock) REQUIRE n.corpus IS UNIQUE",
}
_ONLINE = "SHOW INDEXES YIELD name, state WHERE state = 'ONLINE' RETURN name"
_ATTEMPTS = 5


def install(connection: Connection) -> None:
    """Create what is missing. Two first loads can collide here, and then the loser tries again."""
    from neo4j.exceptions import Neo4jError

    for attempt in range(1, _ATTEMPTS + 1):
        missing = _SCHEMA.keys() - {row["name"] for row in connection.rows(_ONLINE)}
        if not missing:
            return
        with connection.session(write=True) as session:
            try:
                for name in sorted(missing):
                    session.run("CREATE " + _SCHEMA[name].format(name)).consume()
                session.run("CALL db.awaitIndexes(300)").consume()
            except Neo4jError:
                if attempt == _ATTEMPTS:
                    raise


@contextmanager
def exclusive(connection: Connection, corpus: str) -> Iterator[None]:
    """Wait until no other process is changing a corpus, and keep them out during the block.

    The lock is a uniquely named node in a transaction that never commits, so it leaves nothing
    behind, and the server frees it if this process dies.
    """
    message = "Waiting for another process that is changing %r…"
    notice = Timer(2, log.info, (message, corpus))
    with connection.transaction(write=True) as lock:
        notice.start()
        try:
            lock.run("CREATE (:GowdbLock {corpus: $corpus})", {"corpus": corpus}).consume()
        finally:
            notice.cancel()
        yield
        lock.rollback()
