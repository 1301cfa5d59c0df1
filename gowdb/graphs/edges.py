"""Contraction: pairs of tokens become edges between words."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gowdb.graphs.pairs import Pairs
from gowdb.graphs.tokens import Tokens

Edges = dict[str, NDArray[Any]]
"""Columns `a` and `b` (word indexes, a < b), `count`, `distance` and `weight`."""


def contract(tokens: Tokens, blocks: Iterable[Pairs]) -> Edges:
    """Merge the pairs between two words into one edge, and drop those within one word.

    `count` is the number of pairs, `distance` the least, and `weight` the sum of 1/distance.
    """
    size = max(len(tokens.vocabulary), 1)
    empty = np.zeros(0, np.int64)
    # The two words of an edge are one number, a * size + b, so that one sort groups the pairs.
    edge, count, distance, weight = empty, empty, empty, np.zeros(0)
    for left, right, apart in blocks:
        a, b = tokens.word[left], tokens.word[right]
        differ = a != b
        if not differ.any():
            continue
        new, apart = (np.minimum(a, b) * size + np.maximum(a, b))[differ], apart[differ]
        edge = np.concatenate([edge, new])
        order = np.argsort(edge, kind="stable")
        edge = edge[order]
        firsts = np.flatnonzero(np.concatenate([[True], edge[1:] != edge[:-1]]))
        edge = edge[firsts]
        count = np.add.reduceat(np.concatenate([count, np.ones_like(new)])[order], firsts)
        distance = np.minimum.reduceat(np.concatenate([distance, apart])[order], firsts)
        weight = np.add.reduceat(np.concatenate([weight, 1 / apart])[order], firsts)
    a, b = np.divmod(edge, size)
    return {"a": a, "b": b, "count": count, "distance": distance, "weight": weight}


def weighted_degrees(edges: Edges, words: int) -> NDArray[np.float64]:
    """For each of so many words, the sum of the weights of its edges."""
    at_a, at_b = (np.bincount(edges[end], edges["weight"], words) for end in ("a", "b"))
    return (at_a + at_b).astype(np.float64)
