"""Cut a document's tables into chunks, the parameters of `store/add_chunks.cypher`.

A short document is one chunk. A long one would not fit in the server's memory as one transaction,
so it is many: its words and phrases come first, and later chunks name those that they need by
element id. Neo4j reuses an id only after a deletion, and nobody else may delete a writer's draft.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from gowdb.graphs.document import DocumentGraph, Table

TOKENS = 1_500
"""Tokens in a transaction. Larger ones outgrow the processor's cache, and cost more a token."""
_ROWS = 3_000
_EDGES = 8_000

Chunk = dict[str, Any]


def token_count(graph: DocumentGraph) -> int:
    return len(graph.tokens["text"])


def single_chunk(graph: DocumentGraph) -> Chunk:
    """All of a short document."""
    tables = ("words", "phrases", "sentences", "tokens", "occurrences")
    edges = [_edges(kind, table) for kind, table in graph.edges.items()]
    return {name: _lists(getattr(graph, name)) for name in tables} | {"edges": edges}


def word_chunks(graph: DocumentGraph) -> Iterator[Chunk]:
    """The words and phrases of a long document. The server answers with their element ids."""
    for name, table in (("words", graph.words), ("phrases", graph.phrases)):
        for start in range(0, len(table["lemma"]), _ROWS):
            yield {name: _lists(_rows(table, start, start + _ROWS)), "want_ids": True}


def sentence_chunks(
    graph: DocumentGraph, word_ids: list[str], phrase_ids: list[str]
) -> Iterator[Chunk]:
    """The sentences and tokens of a long document, and the places where its phrases occur."""
    bounds = np.concatenate([[0], np.cumsum(graph.sentences["size"])])
    occurrence_starts = np.asarray(graph.occurrences["token"])
    first = 0
    while first < len(bounds) - 1:
        last = min(int(np.searchsorted(bounds, bounds[first] + TOKENS)), len(bounds) - 1)
        start, end = bounds[first], bounds[last]
        tokens = _rows(graph.tokens, start, end)
        tokens["sentence"] = tokens["sentence"] - first
        tokens["head"] = np.maximum(tokens["head"] - start, -1)
        occurrences = _rows(graph.occurrences, *np.searchsorted(occurrence_starts, [start, end]))
        occurrences["token"] = np.asarray(occurrences["token"], dtype=int) - start
        yield {
            "known_words": _renumber(tokens, ["word"], word_ids),
            "known_phrases": _renumber(occurrences, ["phrase"], phrase_ids),
            "sentences": _lists(_rows(graph.sentences, first, last)),
            "tokens": _lists(tokens),
            "occurrences": _lists(occurrences),
        }
        first = last


def edge_chunks(graph: DocumentGraph, word_ids: list[str]) -> Iterator[Chunk]:
    """The edges of a long document's graphs-of-words."""
    for kind, table in graph.edges.items():
        for start in range(0, len(table["a"]), _EDGES):
            edges = _rows(table, start, start + _EDGES)
            known_words = _renumber(edges, ["a", "b"], word_ids)
            yield {"known_words": known_words, "edges": [_edges(kind, edges)]}


def _edges(kind: str, table: Table) -> dict[str, Any]:
    return {"type": kind.upper(), **_lists(table)}


def _renumber(table: Table, columns: list[str], ids: list[str]) -> list[str]:
    """The `ids` that some columns of indexes use. The columns are changed to index that list."""
    indexes = np.array([table[name] for name in columns], dtype=int)
    used = np.unique(indexes[indexes >= 0])
    renumbered = np.where(indexes < 0, -1, np.searchsorted(used, indexes))
    table.update(zip(columns, renumbered, strict=True))
    return [ids[i] for i in used.tolist()]


def _rows(table: Table, start: int, end: int) -> Table:
    return {name: column[start:end] for name, column in table.items()}


def _lists(table: Table) -> dict[str, list[Any]]:
    return {
        name: column.tolist() if isinstance(column, np.ndarray) else column
        for name, column in table.items()
    }
