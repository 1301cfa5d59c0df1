"""What is stored: the lists of documents and fields, and a document's graph for NetworkX."""

from typing import TYPE_CHECKING, Any

import pandas as pd

from gowdb.analysis import methods
from gowdb.analysis.scope import Scope
from gowdb.analysis.tables import column
from gowdb.metadata import dates, names
from gowdb.metadata.cells import as_text

if TYPE_CHECKING:
    import networkx as nx

_LONGEST_EXAMPLE = 40


def documents(scope: Scope) -> pd.DataFrame:
    """Each document with its length and metadata."""
    table = scope.run("catalog/documents")
    rows = table.pop("properties").tolist()
    for name in sorted(filter(names.is_metadata, {name for row in rows for name in row})):
        table[name] = column(_values(name, rows))
    return table


def _values(name: str, rows: list[dict[str, Any]]) -> list[Any]:
    """A field's values. If some dates lack their day, all are text, so as not to invent one."""
    starts: list[Any] = [row.get(name) for row in rows]
    ends: list[Any] = [row.get(names.until(name), row.get(name)) for row in rows]
    pairs = list(zip(starts, ends, strict=True))
    if all(start == end or start.day == end.day for start, end in pairs):
        return starts
    return [start and dates.as_given(start, end) for start, end in pairs]


def fields(scope: Scope) -> pd.DataFrame:
    """Each metadata field with its type, how many documents have it, and its commonest values."""
    metadata = list(filter(names.is_metadata, scope.fields.names))
    properties = [*metadata, *map(names.stray, metadata)]
    table = scope.run("catalog/field_examples", fields=properties)
    counts = dict(zip(table["field"], table["documents"], strict=True))
    examples = dict(zip(table["field"], table["examples"], strict=True))
    types = scope.stored.types
    rows = [
        {
            "field": names.shown(name),
            "type": (types.get(name) or scope.fields.type_of(name)).kind,
            "documents": counts.get(name, 0),
            "missing": len(scope.documents) - counts.get(name, 0),
            "examples": list(map(_example, examples.get(name, []))),
            "stray": list(map(_example, examples.get(names.stray(name), []))),
        }
        for name in sorted(metadata, key=names.shown)
    ]
    columns = ["field", "type", "documents", "missing", "examples", "stray"]
    return pd.DataFrame(rows, columns=columns)


def _example(value: object) -> str:
    text = " ".join(as_text(value).split())
    return text if len(text) <= _LONGEST_EXAMPLE else f"{text[:_LONGEST_EXAMPLE]}…"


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
