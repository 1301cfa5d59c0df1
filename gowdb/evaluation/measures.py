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
    """From each document's `hits`. Precision at k is divided by k, however few terms there were."""
    marks = np.zeros((len(ranked), depth))
    for row, document in zip(marks, ranked, strict=True):
        row[: len(document)] = document
    return _measured(marks.cumsum(axis=1), np.arange(1.0, depth + 1), gold_sizes)


def measures_of_all(ranked: Sequence[Sequence[bool]], gold_sizes: Sequence[int]) -> Measures:
    """One column, in which k is the length of each document's whole ranking."""
    found = np.array([[float(sum(document))] for document in ranked])
    return _measured(found, np.array([[len(document) or 1.0] for document in ranked]), gold_sizes)


def _measured(found: Floats, k: Floats, gold_sizes: Sequence[int]) -> Measures:
    gold = np.array(gold_sizes)[:, None]
    return Measures(found, found / k, found / gold, 2 * found / (k + gold))
