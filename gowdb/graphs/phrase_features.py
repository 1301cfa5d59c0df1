"""What one document shows about each of its phrases: the inputs of `scores/keyphrases.cypher`."""

from collections.abc import Mapping
from typing import Any

from gowdb.graphs.noun_phrases import MOST_WORDS, Extent, NounPhrases
from gowdb.graphs.tokens import Tokens

Key = tuple[str | None, ...]
"""The keys of a phrase's tokens."""


def evidence(
    tokens: Tokens,
    found: NounPhrases,
    uses: Mapping[Key, list[Extent]],
    places: Mapping[Key, list[int]],
) -> dict[str, list[Any]]:
    """Columns with an entry for each phrase of `uses`, which holds where it stands whole.

    `places` holds where it starts, whole or not. What does not apply is None, and is not stored.
    """
    spans = {
        (first + start, first + end)
        for sentence, first in zip(tokens.sentences, tokens.bounds, strict=False)
        for start, end, _ in sentence.spans
    }
    whole = list(map(len, uses.values()))
    constituents, before_of = [0] * len(uses), [0] * len(uses)
    for i, extents in enumerate(uses.values()):
        for start, end in extents:
            constituents[i] += (start, end) in spans or (start - 1, end) in spans  # a determiner
            before_of[i] += found.before_of(end)
    longer = round(sum(len(uses[key]) for key in uses if len(key) > 1) / max(sum(whole), 1), 3)
    defined = _defined(tokens)
    overlapped = _overlapped(uses)
    return {
        "whole": whole,
        "first": [places[key][0] for key in uses],
        "spread": [places[key][-1] - places[key][0] for key in uses],
        "constituents": constituents,
        "before_of": before_of,
        "longer": [longer if len(key) == 1 else None for key in uses],
        "abbreviated": [not defined.isdisjoint(each) or None for each in uses.values()],
        "general": [
            (len(each) == 1 and found.opens_generally(each[0][0])) or None for each in uses.values()
        ],
        "overlaps": [key in overlapped or None for key in uses],
    }


def _defined(tokens: Tokens) -> set[Extent]:
    """Runs of words before an abbreviation in brackets that begins as they do."""
    forms = tokens.forms
    return {
        (start, end)
        for end, form in enumerate(forms)
        if form == "(" and forms[end + 2 : end + 3] == [")"]
        for start in range(max(end - MOST_WORDS, 0), end - 1)
        if forms[start][0].lower() == forms[end + 1][0].lower()
    }


def _overlapped(uses: Mapping[Key, list[Extent]]) -> set[Key]:
    """Of two phrases, one inside the other, the one used less or later. A lone word never wins."""
    merit = {key: (len(each), -each[0][0]) for key, each in uses.items()}
    losers = set()
    for key in uses:
        for length in range(1, len(key)):
            for start in range(len(key) - length + 1):
                inner = key[start : start + length]
                if inner in merit:
                    if merit[inner] < merit[key]:
                        losers.add(inner)
                    elif length > 1:
                        losers.add(key)
    return losers
