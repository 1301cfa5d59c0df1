"""The corpora that a server holds, and whether each can be used."""

import json
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gowdb.errors import GowdbError, UsageError
from gowdb.messages import command, either, suggestion
from gowdb.metadata import types
from gowdb.metadata.types import FieldType
from gowdb.recipe import Recipe
from gowdb.store import statements
from gowdb.store.connection import Connection
from gowdb.store.topics import SavedTopics

FORMAT = 2
"""The version of the stored graph. Raising it takes a migration from the one before."""

LONGEST_NAME = 100


@dataclass(frozen=True)
class Stored:
    """A corpus as its Corpus node described it when it was read."""

    name: str
    format: int
    state: str
    """`ready`, or `rebuilding` or `removing` from the start of that job until it has finished."""
    documents: int
    tokens: int
    revision: int
    """Counts the transactions that took a document away, began a rebuild or changed the topics."""
    recipe_json: str
    fields_json: str | None
    retyping: bool
    """Whether some documents still hold values of the types that their fields had before."""
    topics: SavedTopics | None = None

    @cached_property
    def types(self) -> dict[str, FieldType]:
        """The type of each metadata field."""
        return types.from_json(self.fields_json)

    @property
    def needs_upkeep(self) -> bool:
        """Whether a writer must migrate it, or finish retyping it, before it is read."""
        return self.format < FORMAT or self.retyping

    @cached_property
    def recipe(self) -> Recipe:
        """How its documents are parsed and made into graphs."""
        return Recipe.from_json(self.recipe_json)

    def require_ready(self) -> None:
        """Raise if a rebuild or a removal has begun and not finished."""
        if self.state != "ready":
            job = "rebuild" if self.state == "rebuilding" else "remove"
            raise GowdbError(
                f"A {job} of {self.name!r} is under way or was interrupted. "
                f"Wait for it, or finish it with: {command(job, corpus=self.name)}"
            )


def corpora(connection: Connection) -> list[Stored]:
    """Every corpus on the server, in order of name."""
    return [
        Stored(
            name=row["corpus"],
            recipe_json=row["recipe"],
            fields_json=row["fields"],
            topics=SavedTopics.from_json(row["topics"]) if row["topics"] else None,
            **row.data("format", "state", "documents", "tokens", "revision", "retyping"),
        )
        for row in connection.rows(statements.load("catalog/corpora"))
    ]


def find(connection: Connection, name: str) -> Stored | None:
    """The corpus of that name, if there is one that this version can open."""
    stored = next((corpus for corpus in corpora(connection) if corpus.name == name), None)
    if stored and stored.format > FORMAT:
        raise GowdbError(
            f"{name!r} was stored by a newer gowdb (format {stored.format}; this one reads up to "
            f"{FORMAT}). Upgrade gowdb to use it."
        )
    return stored


def get(connection: Connection, name: str) -> Stored:
    """Like `find`, but raise if there is no such corpus."""
    if stored := find(connection, name):
        return stored
    names = [corpus.name for corpus in corpora(connection)]
    raise GowdbError(f"There is no corpus {name!r}.{suggestion(name, names) or _choices(names)}")


def only_name(connection: Connection) -> str:
    """The name of the server's one corpus."""
    names = [corpus.name for corpus in corpora(connection)]
    if not names:
        raise GowdbError(f"There is no corpus yet.{_choices(names)}")
    if len(names) > 1:
        how = either(python="db.corpus(NAME)", cli="--corpus")
        raise UsageError(f"Name a corpus with {how} or GOWDB_CORPUS.{_choices(names)}")
    return names[0]


def require_not_source(connection: Connection, path: str | os.PathLike[str]) -> None:
    """Raise if saving to a path would overwrite a file that some corpus was loaded from."""
    target = Path(path).expanduser().resolve()
    if not target.is_file():
        return
    parameters = {"path": str(target), "quoted": json.dumps(str(target), ensure_ascii=False)}
    if found := connection.rows(statements.load("store/loaded_from"), parameters):
        raise GowdbError(
            f"The corpus {found[0]['corpus']!r} was loaded from {path}, so it will not be "
            "overwritten. Choose another name."
        )


def check_name(name: str) -> None:
    """Refuse a name that cannot be a corpus's. In a node's key, a slash ends the name."""
    if not name.strip() or "/" in name or not name.isprintable() or len(name) > LONGEST_NAME:
        raise UsageError(
            f"{name!r} cannot name a corpus. Use 1 to {LONGEST_NAME} printable characters, "
            "with no slash."
        )


def _choices(names: list[str]) -> str:
    """A sentence that lists the corpora, or says how to load the first."""
    if names:
        return f" The corpora are: {', '.join(names)}."
    ingest = either(python="db.corpus(NAME).ingest(PATH)", cli="gowdb ingest PATH")
    return f" Load one with: {ingest}"
