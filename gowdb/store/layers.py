"""What is stored about a layer: something that is added to documents after they are loaded.

A Corpus has, for a layer called NAME, `gowdb_NAME`: what computes it, such as a model and its
version. A Document has the layer if its own `gowdb_NAME` is the same, and a new version of a
document has none. `gowdb_NAME_model` is the model that the user named, `gowdb_NAME_labels` is what
the source can find, and `gowdb_NAME_kept` says that loads are to add the layer to their documents.
"""

from dataclasses import dataclass

from gowdb.store import statements
from gowdb.store.connection import Connection


@dataclass(frozen=True)
class LayerState:
    """One layer of one corpus."""

    source: str | None
    """None if it has never been asked for."""
    model: str
    """The one that the user named, or ""."""
    labels: list[str]
    is_kept: bool
    lacking: dict[str, int]
    """The length in tokens of each document that was asked about and does not have it, by id."""


def state(connection: Connection, corpus: str, layer: str, among: list[str] | None) -> LayerState:
    """How a layer stands for some documents, or for all if `among` is None."""
    parameters = {"corpus": corpus, "property": property_of(layer), "documents": among}
    for row in connection.rows(statements.load("store/layer_state"), parameters):
        lacking = dict(row["lacking"])
        return LayerState(row["source"], row["model"], row["labels"], row["kept"], lacking)
    return LayerState(None, "", [], False, {})


def property_of(layer: str) -> str:
    return f"gowdb_{layer}"
