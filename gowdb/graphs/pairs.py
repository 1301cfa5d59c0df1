"""The pairs of kept tokens that each kind of graph joins.

Each name in `EDGE_KINDS` is a function here, which yields its pairs in blocks of any size.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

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
    found: list[tuple[int, int, int]] = []
    # For each left-out token: the kept tokens below it, by which child, and how far down.
    below: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for token in np.flatnonzero(tokens.word >= 0).tolist():
        via, above, height = token, heads[token], 1
        while above >= 0 and keys[above] is None:
            # Two tokens meet at their lowest common ancestor, which they reach by different ways.
            for other, other_via, other_height in below[above][-rules.reach :]:
                if other_via != via:
                    found.append((other, token, other_height + height))
            below[above].append((token, via, height))
            via, above, height = above, heads[above], height + 1
        if above >= 0:
            found.append((above, token, height))
    a, b, distance = np.array(found, dtype=np.int64).reshape(-1, 3).T
    yield a, b, distance


def constituency(tokens: Tokens, rules: Rules) -> Iterator[Pairs]:
    """Tokens of one sentence, by the length of the path between their leaves.

    A one-word phrase is its leaf and a unary chain is one node, so only distinct spans of two or
    more tokens count. The path climbs through the spans that contain one token and not the other:

        distance(a, b) = depth(a) + depth(b) - 2 * shared(a, b) + 2

    A span contains both tokens if it bridges every gap between them. Spans nest, so `shared` is
    the least number of spans over any one of those gaps.
    """
    kept = np.flatnonzero(tokens.word >= 0)
    spans = [(start, end) for start, end in tokens.constituents() if end - start > 1]
    if not spans or len(kept) < 2:
        return
    starts, ends = np.array(spans).T

    def up_to_each_token(positions: Ints) -> Ints:
        return np.bincount(positions, minlength=len(tokens.word) + 1).cumsum()

    opened = up_to_each_token(starts)
    depth = (opened - up_to_each_token(ends))[kept]
    over_next_gap = opened - up_to_each_token(ends - 1)
    shared_with_next_kept = np.minimum.reduceat(over_next_gap, kept)
    reach = min(rules.reach, int(np.bincount(tokens.sentence[kept]).max()))
    padded = np.concatenate([shared_with_next_kept, np.zeros(reach - 1, np.int64)])
    windows = sliding_window_view(padded, reach)
    for start in range(0, len(kept), _BLOCK):
        # Column j is for the kept token j + 1 places on. It is 0 once the sentence has ended.
        shared = np.minimum.accumulate(windows[start : start + _BLOCK], axis=1)
        row, column = np.nonzero(shared)
        left = row + start
        right = left + column + 1
        yield kept[left], kept[right], depth[left] + depth[right] - 2 * shared[row, column] + 2


def capped_sentences(tokens: Tokens, rules: Rules) -> int:
    """How many sentences are so long that some of their constituency pairs are out of reach."""
    kept = np.bincount(tokens.sentence[tokens.word >= 0])
    return sum(bool(tokens.sentences[i].spans) for i in np.flatnonzero(kept > rules.reach + 1))
