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
    nothing = np.zeros(0, np.int64)
    merged: tuple[NDArray[Any], ...] = (nothing, nothing, nothing, np.zeros(0))
    for left, right, distance in blocks:
        a, b = tokens.word[left], tokens.word[right]
        apart = a != b
        pair = (np.minimum(a, b) * size + np.maximum(a, b))[apart]
        if len(pair):
            block = (pair, np.ones_like(pair), distance[apart], 1 / distance[apart])
            merged = _merge(*map(np.concatenate, zip(merged, block, strict=True)))
    a, b = np.divmod(merged[0], size)
    return {"a": a, "b": b, "count": merged[1], "distance": merged[2], "weight": merged[3]}


def _merge(*columns: NDArray[Any]) -> tuple[NDArray[Any], ...]:
    order = np.argsort(columns[0], kind="stable")
    pair, count, distance, weight = (column[order] for column in columns)
    firsts = np.flatnonzero(np.concatenate([[True], pair[1:] != pair[:-1]]))
    return (
        pair[firsts],
        np.add.reduceat(count, firsts),
        np.minimum.reduceat(distance, firsts),
        np.add.reduceat(weight, firsts),
    )
