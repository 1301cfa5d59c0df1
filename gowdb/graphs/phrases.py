"""Keyphrase candidates, and the places where each occurs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any

import Stemmer

from gowdb.graphs.noun_phrases import Extent, NounPhrases
from gowdb.graphs.phrase_features import Key, evidence
from gowdb.graphs.tokens import Tokens
from gowdb.graphs.words import best_spellings
from gowdb.recipe import Recipe

Columns = dict[str, list[Any]]
Uses = dict[Key, list[Extent]]

LONGEST_PHRASE = 200
"""Characters."""


def candidates(tokens: Tokens, recipe: Recipe) -> tuple[Columns, Columns]:
    """The phrases of a document and their occurrences, inside longer phrases too.

    Every column of the first table becomes a property of Phrase. The second has `phrase` (an
    index), `token` (a position, ascending) and `length`.
    """
    if recipe.rules.candidates == "runs":
        uses, texts = _gather(tokens, tokens.keys, _runs(tokens))
        places = _places(tokens.keys, tokens.bounds, uses)
        stem = _stemmer(recipe.parser.language)
        extra: Columns = {"stem": [" ".join(stem(_lemma(key).split(" "))) for key in uses]}
    else:
        found = NounPhrases(tokens, recipe)
        lone_words = ((i, i + 1) for i, key in enumerate(tokens.keys) if key is not None)
        uses, texts = _gather(tokens, found.keys, found.whole() or lone_words)
        uses = _merge_variants(_merge_variants(uses, _lemma), lambda key: texts[_lemma(key)])
        places = _places(found.keys, tokens.bounds, uses)
        extra = evidence(tokens, found, uses, places)
    word = tokens.word.tolist()
    lemmas = list(map(_lemma, uses))
    phrases: Columns = {
        "lemma": lemmas,
        "text": [texts[lemma] for lemma in lemmas],
        "count": list(map(len, places.values())),
        "words": [
            [i for i in word[at[0] : at[0] + len(key)] if i >= 0] for key, at in places.items()
        ],
    }
    rows = sorted(
        (at, len(key), i) for i, (key, starts) in enumerate(places.items()) for at in starts
    )
    names = ("token", "length", "phrase")
    return phrases | extra, {name: [row[i] for row in rows] for i, name in enumerate(names)}


def _runs(tokens: Tokens) -> Iterator[Extent]:
    """Boudin's candidates: the longest runs of kept words in a sentence."""
    for first, last in pairwise(tokens.bounds):
        start = first
        for end in range(first, last + 1):
            if end == last or tokens.keys[end] is None:
                if start < end:
                    yield start, end
                start = end + 1


def _lemma(key: Key) -> str:
    return " ".join(key)  # type: ignore[arg-type]  # a phrase has no token without a key


def _gather(
    tokens: Tokens, keys: list[str | None], extents: Iterable[Extent]
) -> tuple[Uses, dict[str, str]]:
    """The extents of each phrase, and by its lemma the spelling to show."""
    offsets = [start for sentence in tokens.sentences for start in sentence.starts]
    forms, spellings = tokens.forms, tokens.spellings
    uses: Uses = defaultdict(list)
    written = []
    for start, end in extents:
        text = spellings[start]
        for i in range(start + 1, end):
            text += " " * (offsets[i] > offsets[i - 1] + len(forms[i - 1])) + spellings[i]
        if len(text) <= LONGEST_PHRASE:
            key = tuple(keys[start:end])
            uses[key].append((start, end))
            written.append((_lemma(key), text, tokens.ordinary[start]))
    return uses, best_spellings(written)


def _merge_variants(uses: Uses, name: Callable[[Key], str]) -> Uses:
    """Of phrases whose names differ only in case, hyphens and spaces, keep the most used."""
    variants = defaultdict(list)
    for key in uses:
        variants[name(key).lower().replace("-", "").replace(" ", "")].append(key)
    merged = {}
    for keys in variants.values():
        if len(keys) == 1:
            merged[keys[0]] = uses[keys[0]]
        else:
            commonest = max(keys, key=lambda key: len(uses[key]))
            merged[commonest] = sorted(extent for key in keys for extent in uses[key])
    return merged


def _places(
    keys: list[str | None], bounds: list[int], phrases: Iterable[Key]
) -> dict[Key, list[int]]:
    """For each phrase, every position from which a sentence has its keys."""
    places: dict[Key, list[int]] = {phrase: [] for phrase in phrases}
    lengths = defaultdict(set)
    for phrase in places:
        lengths[phrase[0]].add(len(phrase))
    row = tuple(keys)
    for first, last in pairwise(bounds):
        for i in range(first, last):
            if row[i] in lengths:
                for n in lengths[row[i]]:
                    if i + n <= last and (starts := places.get(row[i : i + n])) is not None:
                        starts.append(i)
    return places


@cache
def _stemmer(language: str) -> Callable[[list[str]], list[str]]:
    """Snowball's stemmer, or no stemming for a language that it lacks."""
    try:
        return Stemmer.Stemmer(language).stemWords  # type: ignore[no-any-return]
    except KeyError:
        return list
