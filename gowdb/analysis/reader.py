"""Running statements on one corpus, and asking again if it changed meanwhile."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from threading import Thread
from typing import Any, TypeVar
from uuid import uuid4

import pandas as pd

from gowdb.analysis.fields import Fields
from gowdb.analysis.frames import frame
from gowdb.analysis.pasting import Columns, Step
from gowdb.errors import GowdbError, require_choice
from gowdb.messages import log, option
from gowdb.parallel import ordered_map
from gowdb.store import catalog, statements
from gowdb.store.connection import Connection
from gowdb.store.writer import Writer, open_for_reading
from gowdb.text.edge_kinds import EDGE_KINDS

T = TypeVar("T")
Item = TypeVar("Item")

THREADS = min(os.cpu_count() or 1, 4)
"""Statements that run at once. It is also the most threads that GDS's free edition takes."""
_IMMEDIATE_RETRIES = 2
_LONGEST_PAUSE = 8
"""Seconds."""
_PATIENCE = 0.05
"""Seconds for a statement to end by itself."""


class Reader:
    """Runs the files of `cypher/` on one corpus. It takes no lock."""

    def __init__(self, connection: Connection, name: str, *, writer: Writer | None = None) -> None:
        self.connection = connection
        self.writer = writer
        """The corpus's writer if the caller holds it, for a question that must store a layer."""
        self.corpus = open_for_reading(connection, name)
        """The corpus as it was last seen."""
        self.steps: list[Step] = []
        """The statements that `--show-cypher` prints for the answer."""

    @cached_property
    def fields(self) -> Fields:
        return Fields(self.connection, self.corpus)

    @property
    def edge_kinds(self) -> list[str]:
        """The kinds of graph that the corpus has."""
        has_trees = self.corpus.recipe.parser.constituency != "none"
        return [kind for kind in EDGE_KINDS if has_trees or kind != "constituency"]

    def edge_types(self, graph: str) -> list[str]:
        """The relationship types that a choice of graph stands for, if the corpus has it."""
        require_choice("graph", graph, (*EDGE_KINDS, "all"))
        if graph not in (*self.edge_kinds, "all"):
            raise GowdbError(
                f"{self.corpus.name!r} has no {graph} trees. Choose another {option('graph')}."
            )
        return [kind.upper() for kind in self.edge_kinds if graph in (kind, "all")]

    def rows(self, name: str, **parameters: Any) -> list[Any]:
        """The records that a file gives, with `$corpus` bound."""
        return self.connection.rows(*self._prepared(name, parameters))

    def table(self, name: str, **parameters: Any) -> pd.DataFrame:
        """Like `rows`, as a table, which has its columns even if it is empty."""
        return frame(*self.connection.result(*self._prepared(name, parameters)))

    def step(self, name: str, gives: str, **parameters: Any) -> pd.DataFrame:
        """Like `table`, for a statement that is shown as one step of the answer."""
        self.show(name, parameters, gives)
        return self.table(name, **parameters)

    def show(
        self, name: str, parameters: dict[str, Any], gives: str, columns: Columns | None = None
    ) -> None:
        """Note a statement for `--show-cypher`. With `columns`, it gives a whole table."""
        self.steps.append(Step(*self._prepared(name, parameters), gives, columns))

    def map(self, ask: Callable[[Item], T], items: Iterable[Item]) -> Iterator[T]:
        """The answer for each item in order, worked out side by side on the server's cores.

        After Ctrl-C, or if the caller stops early, the statements still running are ended.
        """
        connection = self.connection
        label = f"{connection.label}/{uuid4().hex}"
        with ThreadPoolExecutor(
            THREADS, initializer=connection.set_label, initargs=(label,)
        ) as pool:
            try:
                yield from ordered_map(pool, ask, items, 2 * THREADS)
            except (KeyboardInterrupt, GeneratorExit):
                closing = Thread(target=pool.shutdown)
                closing.start()
                closing.join(_PATIENCE)
                with suppress(GowdbError):
                    while closing.is_alive():  # a statement may have been on its way
                        connection.terminate(label)
                        closing.join(_PATIENCE)
                raise

    def consistently(self, answer: Callable[[], T]) -> T:
        """Call `answer` until no document has been replaced or removed while it ran.

        Neo4j lets a statement see commits made while it runs, and so half of a replaced document.
        An error counts only if the corpus stayed the same, since the change may have caused it.
        """
        retries, earlier_steps = 0, len(self.steps)
        while True:
            revision = self.corpus.revision
            try:
                result = answer()
            except Exception:
                if self._current_revision() == revision:
                    raise
            else:
                if self._current_revision() == revision:
                    return result
            del self.steps[earlier_steps:]
            retries += 1
            if retries == _IMMEDIATE_RETRIES + 1:
                log.info("Waiting for the documents of %r to stop changing…", self.corpus.name)
            if retries > _IMMEDIATE_RETRIES:
                self._wait_until_unchanged(min(retries - _IMMEDIATE_RETRIES, _LONGEST_PAUSE))

    def _wait_until_unchanged(self, seconds: float) -> None:
        while True:
            revision = self.corpus.revision
            time.sleep(seconds)
            if self._current_revision() == revision:
                return

    def _current_revision(self) -> int:
        """Look at the corpus again. Raises if the question may no longer mean the same."""
        before, now = self.corpus, catalog.get(self.connection, self.corpus.name)
        now.require_ready()
        if now.recipe.rules != before.recipe.rules:
            raise GowdbError(f"{now.name!r} was rebuilt while this was being answered. Ask again.")
        shared = before.types.keys() & now.types.keys()
        if now.retyping or not all(now.types[n].reads_like(before.types[n]) for n in shared):
            raise GowdbError(f"A field of {now.name!r} has just changed its type. Ask again.")
        self.corpus = now
        return now.revision

    def _prepared(self, name: str, parameters: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        """A file's statement, and just the parameters that it uses."""
        statement = statements.load(name, parameters)
        available = {"corpus": self.corpus.name} | parameters
        return statement, {key: available[key] for key in statements.parameter_names(statement)}
