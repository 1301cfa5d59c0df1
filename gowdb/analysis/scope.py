"""The documents that a question is about, and the running of statements on them."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar

import pandas as pd

from gowdb.analysis.fields import Fields
from gowdb.analysis.filters import Condition
from gowdb.analysis.tables import frame
from gowdb.errors import GowdbError
from gowdb.messages import log, suggestion
from gowdb.parallel import batched, ordered_map
from gowdb.store import catalog, schema, statements
from gowdb.store.connection import Connection, Transaction
from gowdb.store.writer import open_for_reading

T = TypeVar("T")
Item = TypeVar("Item")
Many = str | Iterable[str] | None
"""An option that can be repeated: one value, several or none."""

_ATTEMPTS = 3
_THREADS = min(os.cpu_count() or 1, 4)


class _Listing(NamedTuple):
    documents: list[str]
    tokens: dict[str, int]
    words: dict[str, int]


@dataclass(frozen=True)
class Scope:
    """Some documents of one corpus. A new one has none: get them with `select`."""

    connection: Connection
    stored: catalog.Stored
    _revision: list[int]
    """The corpus's revision when last seen, shared with the scopes made from this one."""
    _chosen: _Listing | None
    """None for the whole corpus, which is not listed until a question needs that."""

    @classmethod
    def of(cls, connection: Connection, corpus: str) -> Self:
        stored = open_for_reading(connection, corpus)
        return cls(connection, stored, [stored.revision], _Listing([], {}, {}))

    @property
    def documents(self) -> list[str]:
        return self._listing.documents

    @property
    def among(self) -> list[str] | None:
        """The documents or, for a statement that takes it to mean all, None."""
        return None if self._chosen is None else self.documents

    @property
    def tokens(self) -> dict[str, int]:
        """Each document's length, less punctuation."""
        return self._listing.tokens

    @property
    def words(self) -> dict[str, int]:
        """Each document's number of distinct words."""
        return self._listing.words

    @cached_property
    def fields(self) -> Fields:
        return Fields(self.connection, self.stored)

    @cached_property
    def _listing(self) -> _Listing:
        return self._chosen or self._list(None, [])

    def select(self, doc: Many = None, where: Many = None) -> Self:
        """The named documents of the corpus that meet every condition.

        None names them all, and an empty list names none.
        """
        named = None if doc is None else list(dict.fromkeys(map(str, listed(doc))))
        conditions = [Condition.parse(text) for text in listed(where)]
        if named is None and not conditions:
            return replace(self, _chosen=None)
        filters = [self.fields.filter(condition) for condition in conditions]
        chosen = self._list(named, filters)
        if named and len(chosen.documents) < len(named):
            self._require(named)
        if conditions and named != [] and not chosen.documents:
            log.warning(
                "No document matches. %s",
                " ".join(self.fields.summary(condition.field) for condition in conditions),
            )
        return replace(self, _chosen=chosen)

    def only(self, documents: Iterable[str]) -> Self:
        """Some of these documents."""
        return replace(self, _chosen=self._listing._replace(documents=list(documents)))

    def batches(self, *, words: int) -> list[Self]:
        """These documents in order, about so many words at a time."""
        return [self.only(ids) for ids in batched(self.documents, self.words.__getitem__, words)]

    def length(self) -> int:
        """Tokens in these documents, less punctuation."""
        if self._chosen is None:
            return self.stored.tokens
        return sum(map(self.tokens.__getitem__, self.documents))

    def run(self, name: str, *wrappers: str, **parameters: Any) -> pd.DataFrame:
        """The rows of a file of `cypher/`, with `$corpus` and `$documents` bound."""
        return self.steady(lambda tx: self.step(tx, name, *wrappers, **parameters))

    def step(
        self, transaction: Transaction, name: str, *wrappers: str, **parameters: Any
    ) -> pd.DataFrame:
        """Like `run`, as one of several steps in a transaction."""
        statement = statements.load(name, *wrappers)
        names = statements.parameter_names(statement)
        bound = {"corpus": self.stored.name} | parameters
        if "documents" in names and "documents" not in bound:
            bound["documents"] = self.documents
        used = {key: bound[key] for key in names}
        if self.connection.trace:
            self.connection.trace(statement, used)
        return frame(transaction.run(statement, used))

    @property
    def threads(self) -> int:
        """Statements that run at once. Steps that are being shown must come in order."""
        return 1 if self.connection.trace else _THREADS

    def map(self, ask: Callable[[Item], T], items: Iterable[Item]) -> Iterator[T]:
        """The answer for each item in order, worked out side by side on the server's cores."""
        with ThreadPoolExecutor(self.threads) as executor:
            yield from ordered_map(executor, ask, items, 2 * self.threads)

    def steady(self, read: Callable[[Transaction], T], **metadata: str) -> T:
        """Read in one transaction, and again if a document was taken away meanwhile.

        Neo4j lets a reader see commits made while it runs, and so half of a replaced document.
        """
        for _ in range(_ATTEMPTS):
            before = self._revision[0]
            try:
                with self.connection.transaction(metadata=metadata) as transaction:
                    result = read(transaction)
            except GowdbError:
                if self._current_revision() == before:
                    raise
            else:
                if self._current_revision() == before:
                    return result
        with schema.exclusive(self.connection, self.stored.name):
            self._current_revision()
            with self.connection.transaction(metadata=metadata) as transaction:
                return read(transaction)

    def _list(self, named: list[str] | None, filters: list[dict[str, Any]]) -> _Listing:
        ids, *sizes = self.run("catalog/select", named=named, filters=filters).iloc[0]
        return _Listing(ids, *(dict(zip(ids, column, strict=True)) for column in sizes))

    def look_up(self, name: str, **parameters: Any) -> list[Any]:
        """Run a statement that only interprets the question, and so is no step of the answer."""
        return self.connection.rows(
            statements.load(name), parameters | {"corpus": self.stored.name}
        )

    def _require(self, ids: list[str]) -> None:
        known = self.select().documents
        for id_ in sorted(set(ids).difference(known)):
            hint = suggestion(id_, known) or " List them with: gowdb documents"
            raise GowdbError(f"{self.stored.name!r} has no document {id_!r}.{hint}")

    def _current_revision(self) -> int:
        now = catalog.get(self.connection, self.stored.name)
        now.require_ready()
        if now.recipe.rules != self.stored.recipe.rules:
            raise GowdbError(f"{now.name!r} was rebuilt while this was being answered. Ask again.")
        if now.fields_json != self.stored.fields_json or now.retyping:
            before, after = self.stored.types, now.types
            if now.retyping or not all(
                after[n].reads_like(before[n]) for n in before if n in after
            ):
                raise GowdbError(f"A field of {now.name!r} has just changed its type. Ask again.")
        self._revision[0] = now.revision
        return now.revision


def listed(values: Many) -> list[str]:
    """One value, several or none, as a list."""
    if values is None:
        return []
    return [str(values)] if isinstance(values, str | int) else list(values)
