"""The features of a document's phrases, which `scores/keyphrases.cypher` turns into scores."""

from collections.abc import Mapping
from typing import Any

from gowdb.graphs.noun_phrases import MOST_WORDS, NounPhrases
from gowdb.graphs.tokens import Extent, Tokens

Key = tuple[str | None, ...]
"""The keys of a phrase's tokens."""


def features(
    tokens: Tokens,
    noun_phrases: NounPhrases,
    extents: Mapping[Key, list[Extent]],
    starts: Mapping[Key, list[int]],
) -> dict[str, list[Any]]:
    """Columns with an entry for each phrase. What does not apply is None, and is not stored.

    `extents` has the places where each is a complete noun phrase, and `starts` all the positions
    where it begins, inside longer phrases too.
    """
    spans = tokens.constituents()
    counts = list(map(len, extents.values()))
    constituents, before_of = [0] * len(extents), [0] * len(extents)
    for i, places in enumerate(extents.values()):
        for start, end in places:
            if (start, end) in spans or (start - 1, end) in spans:  # with its determiner
                constituents[i] += 1
            if noun_phrases.before_of(end):
                before_of[i] += 1
    multiword = sum(len(places) for key, places in extents.items() if len(key) > 1)
    multiword_share = round(multiword / max(sum(counts), 1), 3)
    abbreviated = _before_abbreviations(tokens)
    overlapped = _overlapped(extents)

    def is_passing_remark(places: list[Extent]) -> bool:
        return len(places) == 1 and noun_phrases.is_general_adjective(places[0][0])

    return {
        "whole": counts,
        "first": [starts[key][0] for key in extents],
        "spread": [starts[key][-1] - starts[key][0] for key in extents],
        "constituents": constituents,
        "before_of": before_of,
        "longer": [multiword_share if len(key) == 1 else None for key in extents],
        "abbreviated": [not abbreviated.isdisjoint(places) or None for places in extents.values()],
        "general": [is_passing_remark(places) or None for places in extents.values()],
        "overlaps": [key in overlapped or None for key in extents],
    }


def _before_abbreviations(tokens: Tokens) -> set[Extent]:
    """Runs of words before an abbreviation in brackets that begins as they do."""
    forms = tokens.forms
    return {
        (start, end)
        for end, form in enumerate(forms)
        if form == "(" and forms[end + 2 : end + 3] == [")"]
        for start in range(max(end - MOST_WORDS, 0), end - 1)
        if forms[start][0].lower() == forms[end + 1][0].lower()
    }


def _overlapped(extents: Mapping[Key, list[Extent]]) -> set[Key]:
    """The weaker of each two phrases of which one contains the other: the rarer, else the later.

    A phrase is never counted as weaker than one of its own single words.
    """
    rank = {key: (len(each), -each[0][0]) for key, each in extents.items()}
    weaker = set()
    for key in extents:
        for length in range(1, len(key)):
            for start in range(len(key) - length + 1):
                inner = key[start : start + length]
                if inner in rank:
                    if rank[inner] < rank[key]:
                        weaker.add(inner)
                    elif length > 1:
                        weaker.add(key)
    return weaker
