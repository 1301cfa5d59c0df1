"""A Neo4j database and the corpora in it."""

import os
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Self

import pandas as pd

from gowdb import server
from gowdb.analysis import queries
from gowdb.analysis.frames import concatenated
from gowdb.analysis.narrowing import Choice
from gowdb.analysis.pasting import Columns, Recorder, Step
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import OneOrMore
from gowdb.api.arguments import checked, checked_methods, plain
from gowdb.api.corpus import Corpus
from gowdb.errors import UsageError
from gowdb.messages import option
from gowdb.store import catalog, statements
from gowdb.store.connection import Connection

_CORPORA_COLUMNS = [
    "corpus",
    "documents",
    "tokens",
    "model",
    "constituency",
    "preset",
    "window",
    "state",
]


@checked
def connect(
    uri: str | None = None,
    *,
    user: str | None = None,
    password: str | None = None,
    database: str | None = None,
    home: str | os.PathLike[str] | None = None,
) -> "Database":
    """Open the private server, which starts when it is first needed, or a server of your own.

    Args:
        uri: Your own server's address. The default is GOWDB_URI, unless `home` is given.
        user, password, database: For your own server. The defaults are NEO4J_USERNAME,
            NEO4J_PASSWORD and NEO4J_DATABASE.
        home: The private server's folder. The default is GOWDB_HOME, or your data folder.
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
        self._recorder = Recorder()

    def corpus(self, name: str | None = None) -> Corpus:
        """A corpus, which need not exist until `ingest` creates it.

        Args:
            name: The default is GOWDB_CORPUS, or else the server's only corpus.
        """
        name = name or os.environ.get("GOWDB_CORPUS") or catalog.only_name(self._connect())
        return Corpus(self._connect, name, self._recorder)

    def corpora(self) -> pd.DataFrame:
        """Each corpus with its size, its recipe in brief, and its state."""
        rows = []
        for stored in catalog.corpora(self._connect()):
            row: dict[str, Any] = dict.fromkeys(_CORPORA_COLUMNS)
            row |= {"corpus": stored.name, "documents": stored.documents, "tokens": stored.tokens}
            if stored.format > catalog.FORMAT:
                row["state"] = "needs a newer gowdb"
            else:
                parser, rules = stored.recipe.parser, stored.recipe.rules
                row |= {"model": parser.model, "constituency": parser.constituency}
                row |= {"preset": rules.preset, "window": rules.window, "state": stored.state}
            rows.append(row)
        gives = "each corpus, with its recipe as JSON"
        self._recorder.add([Step(statements.load("catalog/corpora"), {}, gives, None)])
        return pd.DataFrame(rows, columns=_CORPORA_COLUMNS)

    def query(
        self,
        query: str | os.PathLike[str],
        parameters: Mapping[str, Any] | None = None,
        *,
        corpus: str | None = None,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        write: bool = False,
    ) -> pd.DataFrame:
        """Run Cypher.

        Args:
            query: A statement, a file of one, or the name of one of gowdb's own, such as `bm25`.
            parameters: The values of its parameters.
            corpus: The value of `$corpus`. The default is as for `Database.corpus`.
            doc, where, containing: They choose the ids in `$documents`, as in `Corpus`.
            write: Whether it may change the database.
        """
        return concatenated(
            self.iter_query(
                query,
                parameters,
                corpus=corpus,
                doc=doc,
                where=where,
                containing=containing,
                write=write,
            )
        )

    def iter_query(
        self,
        query: str | os.PathLike[str],
        parameters: Mapping[str, Any] | None = None,
        *,
        corpus: str | None = None,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        write: bool = False,
    ) -> Iterator[pd.DataFrame]:
        """Like `query`, a piece of the table at a time.

        Args:
            query, parameters, corpus, doc, where, containing, write: As for `query`.
        """
        connection, choice = self._connect(), Choice(doc, where, containing)
        statement, bound = queries.resolve(connection, query, plain(dict(parameters or {})))
        wanted = statements.parameter_names(statement) - bound.keys()
        if wanted & {"corpus", "documents"}:
            bound["corpus"] = bound.get("corpus") or self.corpus(corpus).name
            reader = Reader(connection, bound["corpus"])
            if "documents" in wanted:
                bound["documents"] = choice.listed(reader).documents
        if not choice.is_everything and "documents" not in wanted:
            raise UsageError(
                f"{option('doc')}, {option('where')} and {option('containing')} choose $documents, "
                "which this query does not use."
            )
        if self._recorder.is_on:
            self._recorder.add([Step(statement, bound, "its rows", Columns())])
            return iter([pd.DataFrame()])
        return queries.stream(connection, statement, bound, write=write)

    def cypher_steps(self) -> AbstractContextManager[list[str]]:
        """Collect the statements of the answers given in a `with` block, ready to paste.

        An answer is one statement that gives its table or, failing that, numbered statements.
        `query` is not run in the block.
        """
        return self._recorder.recording()

    def close(self) -> None:
        """Close the connection. The server stays up."""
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
