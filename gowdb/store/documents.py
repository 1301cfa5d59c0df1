"""Documents on their way to the store, and read back from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Any

from gowdb.errors import GowdbError
from gowdb.graphs.document import DocumentGraph
from gowdb.store import statements
from gowdb.store.headers import Header
from gowdb.text.model import Sentence
from gowdb.text.trees import from_brackets

if TYPE_CHECKING:  # parsing processes import this module, and have no use for the driver
    from gowdb.store.connection import Connection


@dataclass(slots=True)
class Built:
    """A document that is ready to be written."""

    header: Header
    graph: DocumentGraph
    graph_digest: str


def headers(connection: "Connection", corpus: str) -> Iterator[Header]:
    """The header of each stored document."""
    with connection.session(fetch_size=2_000) as session:
        for row in session.run(statements.load("store/headers"), corpus=corpus):
            yield Header.from_properties(_native(row["properties"]))


def stored_properties(
    connection: "Connection", corpus: str, ids: list[str]
) -> list[dict[str, Any]]:
    """All the properties of some Document nodes."""
    parameters = {"corpus": corpus, "documents": ids}
    rows = connection.rows(statements.load("catalog/documents"), parameters)
    return [_native(row["properties"]) for row in rows]


def lengths(connection: "Connection", corpus: str, ids: list[str] | None = None) -> dict[str, int]:
    """The length in tokens of some documents, or of all, by id."""
    parameters = {"corpus": corpus, "named": ids, "filters": []}
    [found] = connection.rows(statements.load("catalog/select"), parameters)
    return dict(zip(found["documents"], found["tokens"], strict=True))


def read_back(
    connection: "Connection", corpus: str, ids: list[str]
) -> Iterator[tuple[Header, str, list[Sentence]]]:
    """Each document's header, the digest of its graph, and its annotation as it was parsed."""
    with connection.session(fetch_size=200) as session:
        result = session.run(statements.load("store/annotation"), corpus=corpus, documents=ids)
        for id_, group in groupby(result, lambda row: row["id"]):
            rows = list(group)
            if [row["index"] for row in rows] != list(range(len(rows))):
                raise GowdbError(f"The sentences of {id_!r} came incomplete or out of order.")
            stored = _native(rows[0]["properties"])
            yield Header.from_properties(stored), stored["gowdb_graph"], list(map(_sentence, rows))


def texts(connection: "Connection", corpus: str, ids: list[str]) -> list[tuple[str, str]]:
    """Each document's id, and its sentences as one text."""
    rows = connection.rows(statements.load("store/texts"), {"corpus": corpus, "documents": ids})
    return [(row["id"], " ".join(row["sentences"])) for row in rows]


def _sentence(row: Any) -> Sentence:
    columns = ("text", "starts", "forms", "lemmas", "pos", "tags", "heads", "relations")
    return Sentence(**{name: row[name] for name in columns}, spans=from_brackets(row["tree"] or ""))


def _native(properties: dict[str, Any]) -> dict[str, Any]:
    """Properties with Python's dates in place of the driver's."""
    return {
        name: value.to_native() if hasattr(value, "to_native") else value
        for name, value in properties.items()
    }
