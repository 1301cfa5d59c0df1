"""The features of a document's phrases, which `scores/keyphrases.cypher` turns into scores."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from gowdb.graphs.abbreviations import before_brackets
from gowdb.graphs.noun_phrases import MOST_WORDS, NounPhrases
from gowdb.graphs.tokens import Extent, Tokens

Key = tuple[str | None, ...]
"""The keys of a phrase's tokens."""


class Uncollapsed(NamedTuple):
    """The document as it was before each phrase of the thesaurus became one token."""

    forms: list[str]
    origins: list[int]
    """The true position of each token, then the end."""
    compounds: set[Key]
    """The candidates that have such a phrase. None of them is a lone word."""


def features(
    tokens: Tokens,
    noun_phrases: NounPhrases,
    extents: Mapping[Key, list[Extent]],
    starts: Mapping[Key, list[int]],
    text: Uncollapsed,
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
    lone = {key for key in extents if len(key) == 1} - text.compounds
    multiword = sum(len(places) for key, places in extents.items() if key not in lone)
    multiword_share = round(multiword / max(sum(counts), 1), 3)
    origins = text.origins
    defined = {(a, b) for a, b in before_brackets(text.forms, MOST_WORDS) if b - a > 1}
    overlapped = _overlapped(extents)

    def is_abbreviated(places: list[Extent]) -> bool:
        return bool(defined) and any((origins[a], origins[b]) in defined for a, b in places)

    def is_passing_remark(places: list[Extent]) -> bool:
        return len(places) == 1 and noun_phrases.is_general_adjective(places[0][0])

    return {
        "whole": counts,
        "first": [origins[starts[key][0]] for key in extents],
        "spread": [origins[starts[key][-1]] - origins[starts[key][0]] for key in extents],
        "constituents": constituents,
        "before_of": before_of,
        "longer": [multiword_share if key in lone else None for key in extents],
        "abbreviated": [is_abbreviated(places) or None for places in extents.values()],
        "general": [is_passing_remark(places) or None for places in extents.values()],
        "overlaps": [key in overlapped or None for key in extents],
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
