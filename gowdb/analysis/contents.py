"""What is stored: the list of documents, and a document's graph for NetworkX."""

from typing import TYPE_CHECKING

import pandas as pd

from gowdb import methods
from gowdb.analysis.scope import Scope
from gowdb.store.documents import metadata_of

if TYPE_CHECKING:
    import networkx as nx


def documents(scope: Scope) -> pd.DataFrame:
    """Each document with its length and metadata."""
    table = scope.run("catalog/documents")
    stored = table.pop("properties")
    rows = [metadata_of(properties) for properties in stored]
    for name in sorted({name for row in rows for name in row}):
        values = [row.get(name) for row in rows]
        gapped_integers = None in values and {type(v) for v in values} == {int, type(None)}
        table[name] = pd.Series(values, dtype="Int64" if gapped_integers else None)
    return table


def graph(scope: Scope, kind: str) -> "nx.Graph[str]":
    """The graph-of-words of the scope's one document."""
    import networkx as nx

    result: nx.Graph[str] = nx.Graph(document=scope.documents[0], kind=kind)
    table = scope.run("catalog/graph", kinds=methods.kinds(kind))
    for word in table.to_dict("records"):
        result.add_node(word["lemma"], text=word["text"], pos=word["pos"], count=word["count"])
    for lemma, edges in zip(table["lemma"], table["edges"], strict=True):
        for other, count, distance, weight in edges:
            result.add_edge(lemma, other, count=count, distance=distance, weight=weight)
    return result
