"""Keyphrase candidates."""

from collections import Counter
from typing import Any

from gowdb.graphs.tokens import Tokens
from gowdb.graphs.words import best_spellings
from gowdb.recipe import Recipe

Columns = dict[str, list[Any]]


def candidates(tokens: Tokens, recipe: Recipe) -> tuple[Columns, Columns]:
    """The phrases of a document and their occurrences: here, the maximal runs of kept nominals.

    Every column of the first table becomes a property of Phrase; `lemma`, `text` and `count` are
    required. The second has `phrase` (an index), `token` (a position, ascending) and `length`.
    """
    found = []
    for first, last in zip(tokens.bounds, tokens.bounds[1:], strict=False):
        start = first
        for end in range(first, last + 1):
            if end == last or tokens.keys[end] is None or tokens.pos[end] == "VERB":
                if start < end <= start + 8:
                    found.append((" ".join(map(str, tokens.keys[start:end])), start, end))
                start = end + 1
    counts = Counter(key for key, _, _ in found)
    index = {key: i for i, key in enumerate(counts)}
    texts = best_spellings((k, " ".join(tokens.spellings[a:b]), True) for k, a, b in found)
    return (
        {"lemma": list(counts), "text": [texts[k] for k in counts], "count": list(counts.values())},
        {
            "phrase": [index[key] for key, _, _ in found],
            "token": [start for _, start, _ in found],
            "length": [end - start for _, start, end in found],
        },
    )
