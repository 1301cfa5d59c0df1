"""Finding the topics of some documents, and splitting one."""

from dataclasses import replace

import numpy as np

from gowdb.analysis import vectors
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.analysis.topics.partition import NONE, centres, partition
from gowdb.analysis.topics.tables import Space, Topics
from gowdb.errors import UsageError
from gowdb.messages import suggestion


def find(reader: Reader, selection: Selection, count: int | None, encoder: str | None) -> Topics:
    """The topics, numbered from 1, the largest first."""
    if not selection.documents:
        return Topics(Space(reader, selection, by_words=True), np.zeros(0, np.intp))
    space = Space(reader, selection, not vectors.require(reader, selection.among, encoder))
    communities = partition(reader, space.vectors, count, by_words=space.by_words)
    return Topics(space, np.where(communities == NONE, NONE, communities + 1))


def split(topics: Topics, topic: int, count: int | None) -> Topics:
    """The same topics, but with one divided. Its parts take new numbers, after all the others."""
    rows, space = np.flatnonzero(topics.numbers == topic), topics.space
    if not len(rows):
        raise UsageError(f"None of these documents is in topic {topic}.")
    its_vectors = space.vectors[rows]
    parts = partition(space.reader, its_vectors, count, by_words=space.by_words, fewest=2)
    if parts.max(initial=NONE) < 1:
        raise UsageError(f"The documents of topic {topic} do not fall into several parts.")
    nearest = (its_vectors @ centres(its_vectors, parts).T).argmax(axis=1)
    parts = np.where(parts == NONE, nearest, parts)
    numbers = topics.numbers.copy()
    numbers[rows] = max(topics.labels) + 1 + parts
    others = {number: label for number, label in topics.labels.items() if number != topic}
    return replace(topics, numbers=numbers, given=others)


def number_of(labels: dict[int, str], typed: str) -> int:
    """The topic that a number or a label names."""
    for number, label in labels.items():
        if typed.strip().lower() in (str(number), label.lower()):
            return number
    raise UsageError(f"There is no topic {typed!r}.{suggestion(typed, labels.values())}")
