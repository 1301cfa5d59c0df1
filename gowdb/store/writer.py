"""The only code that changes a corpus.

A document is written as a Draft, which no query sees. One transaction then makes it a Document
and turns the version before into a Draft, and drafts are deleted at leisure. So whatever stops a
job, each document is there whole or not at all, and the next job clears up.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from gowdb.errors import GowdbError
from gowdb.messages import log
from gowdb.metadata import types
from gowdb.metadata.cells import Cells
from gowdb.metadata.inference import Inference
from gowdb.metadata.types import Types
from gowdb.parallel import batched
from gowdb.recipe import Recipe
from gowdb.store import catalog, chunks, migration, schema, statements
from gowdb.store.connection import Connection, Transaction
from gowdb.store.documents import Built, lengths, stored_properties
from gowdb.store.headers import Header

_RETIRED_AT_ONCE = 20_000
"""Tokens."""
_UPDATED_AT_ONCE = 1_000
"""Documents."""


@contextmanager
def open_writer(connection: Connection, corpus: str) -> Iterator["Writer"]:
    """Become the one process that may change a corpus, which need not exist yet."""
    schema.install(connection)
    with schema.exclusive(connection, corpus):
        yield Writer(connection, corpus)


def open_for_reading(connection: Connection, corpus: str) -> catalog.Stored:
    """A corpus that can answer questions. One of an older format is migrated first."""
    stored = catalog.get(connection, corpus)
    stored.require_ready()
    if stored.needs_upkeep:
        with open_writer(connection, corpus):
            stored = catalog.get(connection, corpus)
        stored.require_ready()
    return stored


class Writer:
    """Changes one corpus. Get it from `open_writer`."""

    def __init__(self, connection: Connection, corpus: str) -> None:
        self._connection = connection
        self._corpus = corpus
        self._run = uuid4().hex
        if found := catalog.find(connection, corpus):
            self._claim({})
            self._sweep()
            if found.state != "removing":
                self._keep_up(found)
        self.stored = catalog.find(connection, corpus)
        """The corpus as this writer found it."""

    def set_recipe(self, recipe: Recipe, state: str = "ready") -> None:
        """Say how the corpus is built, and whether it can be read."""
        self._claim({"recipe": recipe.to_json(), "state": state})

    def create(self, recipe: Recipe, field_types: Types) -> None:
        """Begin a corpus that does not exist yet."""
        properties = {"format": catalog.FORMAT, "fields": types.to_json(field_types)}
        self._claim(properties | {"recipe": recipe.to_json(), "state": "ready"})

    def set_types(self, field_types: Types, *, retype: bool) -> None:
        """Store the fields' types. With `retype`, work out every document's values again.

        No question is answered until that is done, and whoever comes next finishes it.
        """
        properties = {"format": catalog.FORMAT, "fields": types.to_json(field_types)}
        self._claim(properties | {"gowdb_retyping": retype or None})
        if retype:
            for headers in self._headers():
                self.update([(header, header.typed(field_types)) for header in headers])
            self._claim({"gowdb_retyping": None})

    def put(self, documents: Iterable[Built]) -> None:
        """Add documents, each in place of any with its id."""
        for group in batched(documents, lambda built: chunks.size(built.graph), chunks.TOKENS):
            if chunks.size(group[0].graph) > chunks.TOKENS * 2:
                replaced = self._put_long(group[0])
            else:
                with self._transaction() as transaction:
                    drafts = self._begin(transaction, group)
                    self._add(transaction, drafts, [chunks.whole(built.graph) for built in group])
                    replaced = self._publish(transaction, drafts, group)
            if replaced:
                self._sweep()

    def update(self, versions: Iterable[tuple[Header, Header]]) -> None:
        """Give documents a new source or metadata, from each one's old and new header."""
        changes = ({"id": new.id, "set": new.changes_from(old)} for old, new in versions)
        for group in batched((c for c in changes if c["set"]), lambda _: 1, _UPDATED_AT_ONCE):
            with self._transaction() as transaction:
                self._step(transaction, "update", documents=group)

    def rename(self, new_ids: Mapping[str, str]) -> None:
        """Change ids, all at once, since one document may take the id that another gives up."""
        if new_ids:
            with self._transaction() as transaction:
                renamed = [{"old": old, "new": new} for old, new in new_ids.items()]
                self._step(transaction, "rename", documents=renamed)

    def remove(self, ids: list[str] | None) -> None:
        """Delete some documents, or all."""
        sizes = lengths(self._connection, self._corpus, ids) if ids != [] else {}
        for group in batched(sizes, lambda id_: sizes[id_] + 10, _RETIRED_AT_ONCE):
            with self._transaction() as transaction:
                self._step(transaction, "retire", documents=group)
            self._sweep()

    def remove_corpus(self) -> None:
        """Delete the corpus, which answers no question from the first moment."""
        self._claim({"state": "removing"})
        self.remove(None)
        with self._transaction() as transaction:
            self._step(transaction, "delete_corpus")
        self.stored = None

    def _keep_up(self, found: catalog.Stored) -> None:
        """Migrate the corpus, or finish a change of types. Either can be begun again."""
        if found.format < catalog.FORMAT:
            log.info("Bringing %r to the current format, once…", found.name)
            inference = Inference({})
            for group in self._stored_properties():
                changes = [migration.additions(properties) for properties in group]
                for change in changes:
                    cells = Cells.from_json(change["set"]["gowdb_cells"])
                    inference.see(cells.merged())
                with self._transaction() as transaction:
                    self._step(transaction, "update", documents=changes)
            self.set_types(inference.types(), retype=True)
            for notice in inference.notices:
                log.info("%s", notice)
        elif found.retyping:
            self.set_types(found.types, retype=True)

    def _stored_properties(self) -> Iterator[list[dict[str, Any]]]:
        ids = lengths(self._connection, self._corpus)
        for group in batched(ids, lambda _: 1, _UPDATED_AT_ONCE):
            yield stored_properties(self._connection, self._corpus, group)

    def _headers(self) -> Iterator[list[Header]]:
        return (list(map(Header.from_properties, group)) for group in self._stored_properties())

    def _put_long(self, built: Built) -> bool:
        with self._transaction() as transaction:
            drafts = self._begin(transaction, [built])
        word_ids: list[str] = []
        phrase_ids: list[str] = []
        for part in chunks.nodes(built.graph):
            with self._transaction() as transaction:
                [(words, phrases)] = self._add(transaction, drafts, [part | {"want_ids": True}])
            word_ids += words
            phrase_ids += phrases
        for part in chunks.rest(built.graph, word_ids, phrase_ids):
            with self._transaction() as transaction:
                self._add(transaction, drafts, [part])
        with self._transaction() as transaction:
            return self._publish(transaction, drafts, [built])

    def _begin(self, transaction: Transaction, group: list[Built]) -> list[str]:
        properties = [
            built.header.properties()
            | {
                "tokens": built.graph.length,
                "gowdb_words": len(built.graph.words["lemma"]),
                "gowdb_graph": built.graph_digest,
            }
            for built in group
        ]
        return [row["draft"] for row in self._step(transaction, "begin", documents=properties)]

    def _add(
        self, transaction: Transaction, drafts: list[str], cut: list[chunks.Part]
    ) -> list[Any]:
        addressed = [part | {"draft": draft} for draft, part in zip(drafts, cut, strict=True)]
        return self._step(transaction, "add_parts", parts=addressed)

    def _publish(self, transaction: Transaction, drafts: list[str], group: list[Built]) -> bool:
        """Put drafts in the place of the documents with their ids. True if there were any."""
        [retired] = self._step(transaction, "retire", documents=[b.header.id for b in group])
        users: dict[tuple[str, str], list[int]] = {}
        for i, built in enumerate(group):
            for form in built.graph.forms:
                users.setdefault(form, []).append(i)
        forms = [[text, lemma, used] for (text, lemma), used in users.items()]
        self._step(transaction, "publish", drafts=drafts, forms=forms)
        return bool(retired["documents"])

    def _sweep(self) -> None:
        with self._connection.session(write=True) as session:
            for name in ("sweep_sentences", "sweep_words", "sweep_drafts"):
                statement = statements.load(f"store/{name}")
                session.run(statement, corpus=self._corpus, run=self._run).consume()

    def _claim(self, properties: dict[str, Any]) -> None:
        with self._connection.transaction(write=True) as transaction:
            self._step(transaction, "claim", properties=properties)

    @contextmanager
    def _transaction(self) -> Iterator[Transaction]:
        with self._connection.transaction(write=True) as transaction:
            if not self._step(transaction, "fence"):
                raise GowdbError(
                    f"Another process took over {self._corpus!r}. Run the command again."
                )
            yield transaction

    def _step(self, transaction: Transaction, name: str, **parameters: Any) -> list[Any]:
        parameters |= {"corpus": self._corpus, "run": self._run}
        return list(transaction.run(statements.load(f"store/{name}"), parameters))
