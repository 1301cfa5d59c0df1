"""A Neo4j database and the corpora in it."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import pandas as pd

from gowdb import server
from gowdb.analysis import queries
from gowdb.analysis.scope import Many, Scope, listed
from gowdb.analysis.tables import joined
from gowdb.api.arguments import checked, checked_methods, plain
from gowdb.api.corpus import Corpus
from gowdb.errors import UsageError
from gowdb.store import catalog, statements
from gowdb.store.connection import Connection


@checked
def connect(
    uri: str | None = None,
    *,
    user: str | None = None,
    password: str | None = None,
    database: str | None = None,
    home: str | os.PathLike[str] | None = None,
) -> "Database":
    """The private server in `home` or GOWDB_HOME, or else your own at `uri` or GOWDB_URI.

    The private server starts when it is first needed. For your own, `user`, `password` and
    `database` default to NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE.
    """
    environment = os.environ
    uri = uri or (None if home else environment.get("GOWDB_URI"))
    if not uri:
        return Database(None, Path(home) if home else None)
    if not uri.lower().startswith(("bolt", "neo4j")):
        raise UsageError("That is not a Neo4j address such as bolt://localhost:7687.")
    if "@" in uri:
        raise UsageError(
            "Give the user and password in NEO4J_USERNAME and NEO4J_PASSWORD, not the URI."
        )
    address = server.Address(
        uri,
        user or environment.get("NEO4J_USERNAME") or "neo4j",
        password or environment.get("NEO4J_PASSWORD", ""),
        database or environment.get("NEO4J_DATABASE") or None,
    )
    return Database(address, None)


@checked_methods
class Database:
    """Get one from `connect`. Closing it leaves the server running."""

    def __init__(self, address: server.Address | None, home: Path | None) -> None:
        self._address = address
        self._home = home
        self._connection: Connection | None = None

    def corpus(self, name: str | None = None) -> Corpus:
        """A corpus, which `ingest` creates. By default GOWDB_CORPUS, or else the only one."""
        name = name or os.environ.get("GOWDB_CORPUS") or catalog.only_name(self._connect())
        return Corpus(self._connect, name)

    def corpora(self) -> pd.DataFrame:
        """Each corpus with its size, its recipe in brief, and its state."""
        rows = []
        for stored in catalog.corpora(self._connect()):
            row: list[Any] = [stored.name, stored.documents, stored.tokens]
            if stored.format > catalog.FORMAT:
                rows.append([*row, None, None, None, None, "needs a newer gowdb"])
                continue
            parser, rules = stored.recipe.parser, stored.recipe.rules
            rows.append(
                [*row, parser.model, parser.constituency, rules.preset, rules.window, stored.state]
            )
        columns = "corpus documents tokens model constituency preset window state"
        return pd.DataFrame(rows, columns=columns.split())

    def query(
        self,
        query: str | os.PathLike[str],
        parameters: Mapping[str, Any] | None = None,
        *,
        corpus: str | None = None,
        doc: Many = None,
        where: Many = None,
        write: bool = False,
    ) -> pd.DataFrame:
        """Run Cypher, a file of it, or one of gowdb's queries by name. Read-only unless `write`.

        `$corpus` and `$documents` are bound from `corpus`, `doc` and `where`.
        """
        return joined(
            self.iter_query(query, parameters, corpus=corpus, doc=doc, where=where, write=write)
        )

    def iter_query(
        self,
        query: str | os.PathLike[str],
        parameters: Mapping[str, Any] | None = None,
        *,
        corpus: str | None = None,
        doc: Many = None,
        where: Many = None,
        write: bool = False,
    ) -> Iterator[pd.DataFrame]:
        """Like `query`, a piece of the table at a time."""
        connection = self._connect()
        statement, bound = queries.resolve(connection, query)
        bound |= plain(dict(parameters or {}))
        wanted = set(statements.parameter_names(statement)) - bound.keys()
        if wanted & {"corpus", "documents"}:
            bound["corpus"] = bound.get("corpus") or self.corpus(corpus).name
            scope = Scope.of(connection, bound["corpus"])
            if "documents" in wanted:
                bound["documents"] = scope.select(doc, where).documents
        if (doc is not None or listed(where)) and "documents" not in wanted:
            raise UsageError("--doc and --where choose $documents, which this query does not use.")
        return queries.stream(connection, statement, bound, write=write)

    @contextmanager
    def cypher_steps(self) -> Iterator[list[str]]:
        """Collect the steps of the answers given in the block, ready to paste into Browser."""
        steps: list[str] = []
        connection = self._connect()
        connection.trace = lambda *step: steps.append(statements.script(*step))
        try:
            yield steps
        finally:
            connection.trace = None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _connect(self) -> Connection:
        """The connection, to a private server that is started again if it has been stopped."""
        address = self._address or server.ensure_running(self._home)
        if self._connection is None or self._connection.address != address:
            self.close()
            self._connection = Connection(address, private=self._address is None, home=self._home)
        return self._connection
