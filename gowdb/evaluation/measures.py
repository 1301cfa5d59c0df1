"""Precision, recall and F at k. A term is given as the set of spellings under which it matches."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Measures(NamedTuple):
    """Arrays with a row for each document, and in column k - 1 the measure at k."""

    found: Floats
    precision: Floats
    recall: Floats
    f: Floats


def hits(ranking: Iterable[Collection[str]], gold: Collection[str], depth: int) -> list[bool]:
    """Whether each of the first `depth` distinct terms finds a gold term not yet found.

    A term whose spellings have all been seen higher up is a repeat, and takes no place.
    """
    missing, seen = set(gold), set[str]()
    result: list[bool] = []
    for spellings in ranking:
        if len(result) == depth:
            break
        if seen.issuperset(spellings):
            continue
        seen.update(spellings)
        matched = missing.intersection(spellings)
        result.append(bool(matched))
        missing -= matched
    return result


def measures(ranked: Sequence[Sequence[bool]], gold_sizes: Sequence[int], depth: int) -> Measures:
    """From each document's `hits`. Precision at k is over k, however few terms there were."""
    marks = np.zeros((len(ranked), depth))
    for row, document in zip(marks, ranked, strict=True):
        row[: len(document)] = document
    found = marks.cumsum(axis=1)
    k, gold = np.arange(1, depth + 1), np.array(gold_sizes)[:, None]
    return Measures(found, found / k, found / gold, 2 * found / (k + gold))
