"""Cut a document's tables into the parameters of `store/add_parts.cypher`.

A short document is one part. A long one is many, each small enough for a quick transaction: its
words and phrases come first, and the later parts name those that they need by element id.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from gowdb.graphs.document import DocumentGraph, Table

TOKENS = 1_500
"""Tokens in a transaction. Larger ones outgrow the processor's cache, and cost more a token."""
_ROWS = 3_000
_EDGES = 8_000

Part = dict[str, Any]


def size(graph: DocumentGraph) -> int:
    return len(graph.tokens["text"])


def whole(graph: DocumentGraph) -> Part:
    tables = ("words", "phrases", "sentences", "tokens", "occurrences")
    return {name: _lists(getattr(graph, name)) for name in tables} | {
        kind: _lists(edges) for kind, edges in graph.edges.items()
    }


def nodes(graph: DocumentGraph) -> Iterator[Part]:
    """The parts that create the words and phrases of a long document."""
    for name, table in (("words", graph.words), ("phrases", graph.phrases)):
        for start in range(0, len(table["lemma"]), _ROWS):
            yield {name: _lists(_rows(table, start, start + _ROWS))}


def rest(graph: DocumentGraph, word_ids: list[str], phrase_ids: list[str]) -> Iterator[Part]:
    """The parts that create its sentences, tokens and edges."""
    bounds = np.concatenate([[0], np.cumsum(graph.sentences["size"])])
    placed = np.asarray(graph.occurrences["token"])
    first = 0
    while first < len(bounds) - 1:
        last = min(int(np.searchsorted(bounds, bounds[first] + TOKENS)), len(bounds) - 1)
        start, end = bounds[first], bounds[last]
        tokens = _rows(graph.tokens, start, end)
        tokens["sentence"] = tokens["sentence"] - first
        tokens["head"] = np.maximum(tokens["head"] - start, -1)
        occurrences = _rows(graph.occurrences, *np.searchsorted(placed, [start, end]))
        occurrences["token"] = np.asarray(occurrences["token"], dtype=int) - start
        yield {
            "known_words": _renumber(tokens, ["word"], word_ids),
            "known_phrases": _renumber(occurrences, ["phrase"], phrase_ids),
            "sentences": _lists(_rows(graph.sentences, first, last)),
            "tokens": _lists(tokens),
            "occurrences": _lists(occurrences),
        }
        first = last
    for kind, table in graph.edges.items():
        for start in range(0, len(table["a"]), _EDGES):
            edges = _rows(table, start, start + _EDGES)
            yield {"known_words": _renumber(edges, ["a", "b"], word_ids), kind: _lists(edges)}


def _renumber(table: Table, columns: list[str], ids: list[str]) -> list[str]:
    """Make columns of indexes into `ids` point into a list of only those they use, and give it."""
    indexes = np.array([table[name] for name in columns], dtype=int)
    used = np.unique(indexes[indexes >= 0])
    table.update(
        zip(columns, np.where(indexes < 0, -1, np.searchsorted(used, indexes)), strict=True)
    )
    return [ids[i] for i in used.tolist()]


def _rows(table: Table, start: int, end: int) -> Table:
    return {name: column[start:end] for name, column in table.items()}


def _lists(table: Table) -> dict[str, list[Any]]:
    return {
        name: column.tolist() if isinstance(column, np.ndarray) else column
        for name, column in table.items()
    }
