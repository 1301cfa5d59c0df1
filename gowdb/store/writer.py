"""The only code that changes a corpus.

A document is written as a Draft, which no query sees. One transaction then makes it a Document
and turns the version before into a Draft, and drafts are deleted at leisure. So whatever stops a
job, each document is there whole or not at all, and the next job clears up.

Neo4j's offline importer takes only an empty database and saves little processor time, so there is
no second path for large loads.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar
from uuid import uuid4

from gowdb.errors import GowdbError
from gowdb.messages import log
from gowdb.metadata import types
from gowdb.metadata.inference import Inference
from gowdb.metadata.types import Types
from gowdb.parallel import batched
from gowdb.recipe import Recipe
from gowdb.store import catalog, chunks, layers, migration, schema, statements
from gowdb.store.connection import Connection, Transaction
from gowdb.store.documents import Built, lengths, stored_properties
from gowdb.store.headers import Header
from gowdb.store.topics import LIKE_NO_OTHER, SavedTopics

T = TypeVar("T")
_RETIRED_AT_ONCE = 20_000
"""Tokens in a transaction that removes documents."""
_UPDATED_AT_ONCE = 1_000
"""Documents in a transaction that changes metadata."""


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


def mark_browsed(connection: Connection, corpus: str, choice: Mapping[str, Any]) -> None:
    """Record that a corpus was just browsed, and each entry of `choice` as `gowdb_browsed_NAME`.

    An entry of None removes its property. This changes no document, so it waits for no writer.
    """
    properties = {f"gowdb_browsed_{name}": value for name, value in choice.items()}
    run = partial(_run, name="mark_browsed", corpus=corpus, properties=properties)
    connection.write(run)


def keep_layer(connection: Connection, corpus: str, layer: str) -> None:
    """Record that loads are to add a layer. This changes no document, so it waits for no writer."""
    properties = {f"{layers.property_of(layer)}_kept": True}
    connection.write(partial(_run, name="keep_layer", corpus=corpus, properties=properties))


class Writer:
    """Changes one corpus. Get it from `open_writer`."""

    def __init__(self, connection: Connection, corpus: str) -> None:
        self._connection = connection
        self._corpus = corpus
        self._id = uuid4().hex
        if found := catalog.find(connection, corpus):
            connection.write(partial(self._step, name="claim"))
            self._delete_drafts()
            if found.state != "removing":
                if found.format < catalog.FORMAT:
                    self._migrate()
                elif found.retyping:
                    self.set_types(found.types, retype=True)
        self.stored = catalog.find(connection, corpus)
        """The corpus as this writer found it."""

    def create(self, recipe: Recipe, field_types: Types) -> None:
        """Begin a corpus that does not exist yet."""
        properties = _recipe_properties(recipe, "ready") | _type_properties(field_types)
        self._connection.write(partial(self._step, name="create_corpus", properties=properties))

    def set_recipe(self, recipe: Recipe, state: str = "ready") -> None:
        """Store how the corpus is built, and whether it can be read."""
        self._commit("update_corpus", properties=_recipe_properties(recipe, state))

    def set_types(self, field_types: Types, *, retype: bool) -> None:
        """Store the fields' types. With `retype`, work out every document's values again.

        No question is answered until that is done, and whoever comes next finishes it.
        """
        properties = _type_properties(field_types) | {"gowdb_retyping": retype or None}
        self._commit("update_corpus", properties=properties)
        if retype:
            for group in self._stored_properties():
                headers = map(Header.from_properties, group)
                self.update((header, header.typed(field_types)) for header in headers)
            self._commit("update_corpus", properties={"gowdb_retyping": None})

    def put(self, documents: Iterable[Built]) -> None:
        """Add documents, each in place of any with its id."""
        for group in batched(documents, lambda b: chunks.token_count(b.graph), chunks.TOKENS):
            if chunks.token_count(group[0].graph) > chunks.TOKENS * 2:
                replaced = self._put_long(group[0])
            else:
                replaced = self._fenced(self._put_short, group)
            if replaced:
                self._delete_drafts()

    def update(self, versions: Iterable[tuple[Header, Header]]) -> None:
        """Give documents a new source or metadata, from each one's old and new header."""
        changes = ({"id": new.id, "set": new.changes_from(old)} for old, new in versions)
        needed = (change for change in changes if change["set"])
        for group in batched(needed, lambda _: 1, _UPDATED_AT_ONCE):
            self._commit("update", documents=group)

    def begin_layer(
        self, layer: str, source: str, model: str, labels: Sequence[str], *, keep: bool
    ) -> None:
        """Store what computes a layer and, with `keep`, that loads are to add it."""
        name = layers.property_of(layer)
        properties: dict[str, Any] = {
            name: source,
            f"{name}_model": model or None,
            f"{name}_labels": list(labels),
        }
        if keep:
            properties[f"{name}_kept"] = True
        self._commit("begin_layer", property=name, properties=properties)

    def put_layer(self, layer: str, source: str, rows: list[dict[str, Any]]) -> None:
        """Give a layer to the document with each row's `id`, and with it the marker of `source`."""
        marked = [{"id": row["id"], "set": {layers.property_of(layer): source}} for row in rows]

        def put(transaction: Transaction) -> None:
            self._step(transaction, f"add_{layer}", documents=rows)
            self._step(transaction, "update", documents=marked)

        self._fenced(put)

    def set_topics(
        self, topics: SavedTopics | None, labels: Mapping[str, str | None], *, is_new: bool
    ) -> None:
        """Store the topics, and the label of some documents by id, all at once.

        A label of None is for a document that is like no other. If the topics are new, the other
        documents lose theirs.
        """
        before = catalog.get(self._connection, self._corpus).topics
        outdated = before.field if before and is_new else None
        changes = [
            {"id": id_, "set": {topics.field: label, LIKE_NO_OTHER: label is None or None}}
            for id_, label in labels.items()
            if topics
        ]

        def put(transaction: Transaction) -> None:
            stored = topics.to_json() if topics else None
            self._step(transaction, "set_topics", topics=stored, outdated=outdated)
            self._step(transaction, "update", documents=changes)

        self._fenced(put)

    def rename(self, new_ids: Mapping[str, str]) -> None:
        """Change ids, all at once, since one document may take the id that another gives up."""
        if new_ids:
            renamed = [{"old": old, "new": new} for old, new in new_ids.items()]
            self._commit("rename", documents=renamed)

    def remove(self, ids: list[str] | None) -> None:
        """Delete some documents, or all if `ids` is None."""
        sizes = lengths(self._connection, self._corpus, ids) if ids != [] else {}
        for group in batched(sizes, lambda id_: sizes[id_] + 10, _RETIRED_AT_ONCE):
            self._commit("retire", documents=group)
            self._delete_drafts()

    def remove_corpus(self) -> None:
        """Delete the corpus, which answers no question from the first moment."""
        self._commit("update_corpus", properties={"state": "removing"})
        self.remove(None)
        self._commit("delete_corpus")
        self.stored = None

    def _migrate(self) -> None:
        """Bring the corpus to the current format. If interrupted, this can begin again."""
        log.info("Bringing %r to the current format, once…", self._corpus)
        inference = Inference({})
        for group in self._stored_properties():
            changes = []
            for stored in group:
                cells = migration.cells_of(stored)
                inference.see(cells.merged())
                changes.append(migration.change(stored, cells))
            self._commit("update", documents=changes)
        self.set_types(inference.types(), retype=True)
        for notice in inference.notices:
            log.info("%s", notice)

    def _stored_properties(self) -> Iterator[list[dict[str, Any]]]:
        """The properties of every document, in groups."""
        ids = lengths(self._connection, self._corpus)
        for group in batched(ids, lambda _: 1, _UPDATED_AT_ONCE):
            yield stored_properties(self._connection, self._corpus, group)

    def _put_short(self, transaction: Transaction, group: list[Built]) -> bool:
        """Write short documents in one transaction. True if any replaced another."""
        drafts = self._begin(transaction, group)
        addressed = [
            chunks.single_chunk(built.graph) | {"draft": draft}
            for built, draft in zip(group, drafts, strict=True)
        ]
        self._step(transaction, "add_chunks", chunks=addressed)
        return self._publish(transaction, drafts, group)

    def _put_long(self, built: Built) -> bool:
        """Write a long document, in a transaction for each chunk. True if it replaced another."""
        [draft] = self._fenced(self._begin, [built])

        def add(chunk: chunks.Chunk) -> list[Any]:
            return self._commit("add_chunks", chunks=[chunk | {"draft": draft}])

        word_ids: list[str] = []
        phrase_ids: list[str] = []
        for chunk in chunks.word_chunks(built.graph):
            [created] = add(chunk)
            word_ids += created["words"]
            phrase_ids += created["phrases"]
        for chunk in chunks.sentence_chunks(built.graph, word_ids, phrase_ids):
            add(chunk)
        for chunk in chunks.edge_chunks(built.graph, word_ids):
            add(chunk)
        return self._fenced(self._publish, [draft], [built])

    def _begin(self, transaction: Transaction, group: list[Built]) -> list[str]:
        """Create an empty draft for each document, and give their element ids."""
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

    def _publish(self, transaction: Transaction, drafts: list[str], group: list[Built]) -> bool:
        """Put drafts in the place of the documents with their ids. True if there were any."""
        [retired] = self._step(transaction, "retire", documents=[b.header.id for b in group])
        users: dict[tuple[str, str], list[int]] = {}
        for place, built in enumerate(group):
            for form in built.graph.forms:
                users.setdefault(form, []).append(place)
        forms = {
            "text": [text for text, _ in users],
            "lemma": [lemma for _, lemma in users],
            "drafts": list(users.values()),
        }
        self._step(transaction, "publish", drafts=drafts, forms=forms)
        return bool(retired["documents"])

    def _delete_drafts(self) -> None:
        """Delete every draft, a little at a time. It costs about as much as writing them did."""
        while self._fenced(self._sweep):
            pass

    def _sweep(self, transaction: Transaction) -> bool:
        """Delete a transaction's worth of the drafts. True if there is more to delete."""
        for name in ("sweep_sentences", "sweep_words"):
            [swept] = self._step(transaction, name)
            if swept["more"]:
                return True
        self._step(transaction, "sweep_drafts")
        return False

    def _commit(self, name: str, **parameters: Any) -> list[Any]:
        """Run one statement in a transaction of its own."""
        return self._fenced(partial(self._step, name=name, **parameters))

    def _fenced(self, work: Callable[..., T], *arguments: Any) -> T:
        """Commit `work(transaction, *arguments)`, unless another writer has claimed the corpus.

        The work may be retried, and then the fence is checked again.
        """

        def attempt(transaction: Transaction) -> T:
            if not self._step(transaction, "fence"):
                raise GowdbError(
                    f"Another process took over {self._corpus!r}. Run the command again."
                )
            return work(transaction, *arguments)

        return self._connection.write(attempt)

    def _step(self, transaction: Transaction, name: str, **parameters: Any) -> list[Any]:
        return _run(transaction, name, corpus=self._corpus, run=self._id, **parameters)


def _run(transaction: Transaction, name: str, **parameters: Any) -> list[Any]:
    """The rows of `cypher/store/NAME.cypher`."""
    return list(transaction.run(statements.load(f"store/{name}"), parameters))


def _recipe_properties(recipe: Recipe, state: str) -> dict[str, Any]:
    return {"recipe": recipe.to_json(), "state": state}


def _type_properties(field_types: Types) -> dict[str, Any]:
    """The format goes with the types, since storing them is the step that ends a migration."""
    return {"format": catalog.FORMAT, "fields": types.to_json(field_types)}
