"""What a Document node holds, and reading stored documents back."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from gowdb import statements
from gowdb.graphs.document import DocumentGraph
from gowdb.model import Record, Sentence, Value
from gowdb.trees import from_brackets

if TYPE_CHECKING:  # parsing processes import this module, and have no use for the driver
    from gowdb.store.connection import Connection

OWN_PROPERTIES = ("corpus", "id", "source", "tokens")
_RESERVED = (*OWN_PROPERTIES, "document")
_PRIVATE = "gowdb_"


class Version(NamedTuple):
    """Enough of a document to tell whether a record differs from it."""

    source: str
    text_digest: str
    metadata_digest: str
    joined: dict[str, Value]
    """The metadata that came from a table. A later load with no row for the document keeps it."""

    @property
    def content(self) -> tuple[str, str]:
        return self.text_digest, self.metadata_digest


@dataclass(slots=True)
class Header:
    """A document less its text."""

    id: str
    version: Version
    metadata: dict[str, Value]

    def properties(self) -> dict[str, Any]:
        return self.metadata | {
            "id": self.id,
            "source": self.version.source,
            "gowdb_text": self.version.text_digest,
            "gowdb_metadata": self.version.metadata_digest,
            "gowdb_joined": list(self.version.joined) or None,
        }


@dataclass(slots=True)
class Built:
    """A document that is ready to be written."""

    header: Header
    graph: DocumentGraph
    graph_digest: str


def header(record: Record, before: Version | None = None) -> Header:
    """How a record is stored. A field named like one of gowdb's own becomes `meta_<name>`."""
    metadata = {}
    joined = dict(before.joined) if before else {}
    for given, value in sorted(record.metadata.items()):
        name = given
        if name in _RESERVED or name.startswith(_PRIVATE):
            while (name := f"meta_{name}") in record.metadata:
                pass
        metadata[name] = value
    metadata |= joined
    content = record.text if record.sentences is None else repr(record.sentences)
    digests = _digest(content), _digest(repr(sorted(metadata.items())))
    return Header(record.id, Version(record.source, *digests, joined), metadata)


def metadata_of(properties: dict[str, Any]) -> dict[str, Any]:
    """The user's fields among a Document's properties."""
    return {name: value for name, value in sorted(properties.items()) if is_metadata(name)}


def is_metadata(name: str) -> bool:
    return name not in OWN_PROPERTIES and not name.startswith(_PRIVATE)


def versions(connection: "Connection", corpus: str) -> dict[str, Version]:
    """The version of each stored document, by id."""
    with connection.session(fetch_size=10_000) as session:
        rows = session.run(statements.load("store/versions"), corpus=corpus)
        return {stored["id"]: _version(stored) for (stored,) in rows}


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
        statement = statements.load("store/annotation")
        current: tuple[Header, str, list[Sentence]] | None = None
        for stored, text, tree, tokens in session.run(statement, corpus=corpus, documents=ids):
            if stored is not None:
                if current:
                    yield current
                current = (
                    Header(stored["id"], _version(stored), metadata_of(stored)),
                    stored["gowdb_graph"],
                    [],
                )
            assert current is not None
            columns: list[Any] = [list(column) for column in zip(*tokens, strict=True)]
            sentence = Sentence(text, *columns)
            sentence.spans = from_brackets(tree or "")
            current[2].append(sentence)
        if current:
            yield current


def _version(stored: dict[str, Any]) -> Version:
    values = {name: stored[name] for name in stored.get("gowdb_joined") or ()}
    joined = {name: v.to_native() if hasattr(v, "to_native") else v for name, v in values.items()}
    return Version(stored["source"], stored["gowdb_text"], stored["gowdb_metadata"], joined)


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=12).hexdigest()
