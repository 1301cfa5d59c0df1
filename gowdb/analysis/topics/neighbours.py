"""The document graph: each document linked to those nearest to it."""

from dataclasses import dataclass
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from gowdb.parsing.encoder import Vectors

Numbers = NDArray[np.intp]
Floats = NDArray[np.float64]

_NEIGHBOURS = 15
_CELLS = 20_000_000
"""Cosines in memory at once."""
_SAMPLED = 16
"""One candidate in so many is used to find a cosine that the nearest must reach."""


@dataclass(frozen=True)
class DocumentGraph:
    """Documents with the same vector are one node, so copies do not crowd out other neighbours.

    Nodes are in the order of their vectors, so nothing depends on ids or on the order of loading.
    """

    vectors: Vectors
    copies: Numbers
    """How many documents each node stands for."""
    node_of: Numbers
    """For each document."""
    sources: Numbers
    targets: Numbers
    weights: Floats


def document_graph(vectors: Vectors) -> DocumentGraph:
    """Link each node to its nearest, unless they are less alike than two documents at random.

    A link weighs its cosine for each document of its source.
    """
    rows = np.ascontiguousarray(vectors).view(f"V{vectors.shape[1] * vectors.itemsize}").ravel()
    _, firsts, node_of, copies = np.unique(
        rows, return_index=True, return_inverse=True, return_counts=True
    )
    nodes = vectors[firsts]
    sources, targets, cosines = nearest(nodes, nodes, usual_cosine(nodes), is_same=True)
    return DocumentGraph(nodes, copies, node_of, sources, targets, cosines * copies[sources])


def usual_cosine(vectors: Vectors) -> float:
    """The mean over all pairs."""
    total = vectors.sum(axis=0, dtype=float)
    own = np.einsum("ij,ij->", vectors, vectors, dtype=float)
    return float((total @ total - own) / max(len(vectors) * (len(vectors) - 1), 1))


def nearest(
    queries: Vectors, candidates: Vectors, least: float, *, is_same: bool = False
) -> tuple[Numbers, Numbers, Floats]:
    """Each query's nearest candidates with a cosine of `least` or more: query, candidate, cosine.

    The search is exact. With `is_same` the two are one list, and nothing is its own neighbour.
    """
    count = min(_NEIGHBOURS, isqrt(len(candidates)))
    step = max(_CELLS // len(candidates), 1)
    stride = _SAMPLED if len(candidates) > 4 * _SAMPLED * count else 1
    found = []
    for start in range(0, len(queries), step):
        cosines = queries[start : start + step] @ candidates.T
        if is_same:
            np.fill_diagonal(cosines[:, start:], -1)
        floor = np.partition(cosines[:, ::stride], -count, axis=1)[:, -count, None]
        cells = np.flatnonzero(cosines >= np.maximum(floor, max(least - 1e-6, 1e-5)))
        rows, columns = np.divmod(cells, len(candidates))
        values = cosines[rows, columns].astype(float).round(5)
        order = np.lexsort((columns, -values, rows))
        rank = np.arange(len(order)) - np.searchsorted(rows, rows)
        best = order[rank < count]
        found.append((start + rows[best], columns[best], values[best]))
    sources, targets, weights = map(np.concatenate, zip(*found, strict=True))
    return sources, targets, weights
