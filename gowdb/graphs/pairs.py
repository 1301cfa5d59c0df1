"""Generation and projection: the pairs of kept tokens that each kind of graph joins."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import as_strided

from gowdb.graphs.tokens import Ints, Tokens
from gowdb.recipe import Rules

Pairs = tuple[Ints, Ints, Ints]
"""The positions of two tokens, and the distance between them."""

_BLOCK = 20_000
"""Kept tokens whose pairs are made at once, which bounds the memory that a book needs."""


def proximity(tokens: Tokens, rules: Rules) -> Iterator[Pairs]:
    """Tokens at most a window apart. The distance is how far."""
    kept = np.flatnonzero(tokens.word >= 0)
    for start in range(0, len(kept), _BLOCK):
        left = np.arange(start, min(start + _BLOCK, len(kept))).repeat(rules.window)
        right = left + np.arange(len(left)) % rules.window + 1
        left, right = left[right < len(kept)], right[right < len(kept)]
        a, b = kept[left], kept[right]
        distance = right - left if rules.window_over == "kept" else b - a
        near = distance <= rules.window
        if not rules.across_sentences:
            near &= tokens.sentence[a] == tokens.sentence[b]
        yield a[near], b[near], distance[near]


def dependency(tokens: Tokens, rules: Rules) -> Iterator[Pairs]:
    """Tokens whose path in the dependency tree has only left-out tokens inside, by its length."""
    heads = tokens.head.tolist()
    keys = tokens.keys
    found: list[int] = []
    below: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for token in np.flatnonzero(tokens.word >= 0).tolist():
        via, above, height = token, heads[token], 1
        while above >= 0 and keys[above] is None:
            # Two tokens meet at their lowest common ancestor, which they reach by different ways.
            for other, other_via, other_height in below[above][-rules.reach :]:
                if other_via != via:
                    found += (other, token, other_height + height)
            below[above].append((token, via, height))
            via, above, height = above, heads[above], height + 1
        if above >= 0:
            found += (above, token, height)
    a, b, distance = np.array(found, dtype=np.int64).reshape(-1, 3).T
    yield a, b, distance


def constituency(tokens: Tokens, rules: Rules) -> Iterator[Pairs]:
    """Tokens of one sentence, by the length of the path between their leaves.

    A one-word phrase is its leaf and a unary chain is one node, so only distinct spans of two or
    more tokens count. The path climbs through the spans that hold one token and not the other.
    """
    kept = np.flatnonzero(tokens.word >= 0)
    spans = {
        (first + start, first + end)
        for sentence, first in zip(tokens.sentences, tokens.bounds, strict=False)
        for start, end, _ in sentence.spans
        if end - start > 1
    }
    if not spans or len(kept) < 2:
        return
    starts, ends = np.array(list(spans)).T
    size = len(tokens.word) + 1
    opened = np.bincount(starts, minlength=size).cumsum()
    over = (opened - np.bincount(ends, minlength=size).cumsum())[kept]
    over_gap = opened - np.bincount(ends - 1, minlength=size).cumsum()
    shared_with_next = np.minimum.reduceat(over_gap, kept)
    reach = min(rules.reach, int(np.bincount(tokens.sentence[kept]).max()))
    padded = np.concatenate([shared_with_next, np.zeros(reach, np.int64)])
    windows = as_strided(padded, (len(kept), reach), padded.strides * 2)
    for start in range(0, len(kept), _BLOCK):
        shared = np.minimum.accumulate(windows[start : start + _BLOCK], axis=1)
        row, step = np.nonzero(shared)
        left = row + start
        right = left + step + 1
        yield kept[left], kept[right], over[left] + over[right] + 2 - 2 * shared[row, step]


def capped_sentences(tokens: Tokens, rules: Rules) -> int:
    """How many sentences are so long that some of their constituency pairs are out of reach."""
    kept = np.bincount(tokens.sentence[tokens.word >= 0])
    return sum(bool(tokens.sentences[i].spans) for i in np.flatnonzero(kept > rules.reach + 1))
