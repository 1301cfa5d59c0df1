"""Keyphrase candidates, and the places where each occurs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise
from typing import Any

from gowdb.graphs.collapsing import collapsed
from gowdb.graphs.noun_phrases import NounPhrases
from gowdb.graphs.phrase_features import Key, Uncollapsed, features
from gowdb.graphs.tokens import Extent, Tokens
from gowdb.graphs.words import best_spellings
from gowdb.recipe import Recipe
from gowdb.text.stems import stemmer_for

Columns = dict[str, list[Any]]
Extents = dict[Key, list[Extent]]

LONGEST_PHRASE = 200
"""Characters."""


def candidates(tokens: Tokens, recipe: Recipe) -> tuple[Columns, Columns]:
    """The phrases of a document and their occurrences, inside longer phrases too.

    Every column of the first table becomes a property of Phrase. The second has `phrase` (an
    index), `token` (a position, ascending) and `length`. A phrase of the thesaurus is one word of
    a candidate, and its occurrences cover all its tokens.
    """
    forms = tokens.forms
    tokens, origins = collapsed(tokens)
    if recipe.rules.candidates == "runs":
        extents, texts = _group_by_key(tokens, tokens.keys, _runs(tokens))
        extents = {key: extents[key] for key in {_lemma(key): key for key in extents}.values()}
        places = _starts(tokens.keys, tokens.bounds, extents)
        compounds = _with_phrase_entries(places, origins, recipe)
        stem = stemmer_for(recipe.parser.language)
        extra: Columns = {"stem": [" ".join(stem(_lemma(key).split(" "))) for key in extents]}
    else:
        found = NounPhrases(tokens, recipe)
        lone_words = ((i, i + 1) for i, key in enumerate(tokens.keys) if key is not None)
        extents, texts = _group_by_key(tokens, found.keys, found.maximal() or lone_words)
        extents = _merge_variants(extents, _lemma)
        extents = _merge_variants(extents, lambda key: texts[_lemma(key)])
        places = _starts(found.keys, tokens.bounds, extents)
        compounds = _with_phrase_entries(places, origins, recipe)
        extra = features(tokens, found, extents, places, Uncollapsed(forms, origins, compounds))
    if compounds:
        extra["length"] = [len(key) if key in compounds else None for key in extents]
    word = tokens.word.tolist()
    lemmas = list(map(_lemma, extents))
    phrases: Columns = {
        "lemma": lemmas,
        "text": [texts[lemma] for lemma in lemmas],
        "count": list(map(len, places.values())),
        "words": [
            [i for i in word[at[0] : at[0] + len(key)] if i >= 0] for key, at in places.items()
        ],
    }
    rows = sorted(
        (origins[at], origins[at + len(key)] - origins[at], i)
        for i, (key, starts) in enumerate(places.items())
        for at in starts
    )
    occurrences = {
        "token": [token for token, _, _ in rows],
        "length": [length for _, length, _ in rows],
        "phrase": [phrase for _, _, phrase in rows],
    }
    return phrases | extra, occurrences


def _with_phrase_entries(
    places: dict[Key, list[int]], origins: list[int], recipe: Recipe
) -> set[Key]:
    """The candidates in which one word is several: in the text, or in its lemma."""
    if not recipe.rules.lemmas:
        return set()
    return {
        key
        for key, starts in places.items()
        if _lemma(key).count(" ") >= len(key)
        or any(origins[at + len(key)] - origins[at] > len(key) for at in starts)
    }


def _runs(tokens: Tokens) -> Iterator[Extent]:
    """Boudin's candidates: the longest runs of kept words in a sentence."""
    for first, last in pairwise(tokens.bounds):
        for is_kept, run in groupby(range(first, last), lambda i: tokens.keys[i] is not None):
            if is_kept:
                positions = list(run)
                yield positions[0], positions[-1] + 1


def _lemma(key: Key) -> str:
    return " ".join(key)  # type: ignore[arg-type]  # a phrase has no token without a key


def _group_by_key(
    tokens: Tokens, keys: list[str | None], found: Iterable[Extent]
) -> tuple[Extents, dict[str, str]]:
    """The extents of each phrase, and by its lemma the spelling to show."""
    extents: Extents = defaultdict(list)
    written = []
    for start, end in found:
        text = tokens.spelling(start, end)
        if len(text) <= LONGEST_PHRASE:
            key = tuple(keys[start:end])
            extents[key].append((start, end))
            written.append((_lemma(key), text, tokens.mid_sentence[start]))
    return extents, best_spellings(written)


def _merge_variants(extents: Extents, name: Callable[[Key], str]) -> Extents:
    """Of phrases whose names differ only in case, hyphens and spaces, keep the commonest."""
    variants = defaultdict(list)
    for key in extents:
        variants[name(key).lower().replace("-", "").replace(" ", "")].append(key)
    merged = {}
    for keys in variants.values():
        if len(keys) == 1:
            merged[keys[0]] = extents[keys[0]]
        else:
            commonest = max(keys, key=lambda key: len(extents[key]))
            merged[commonest] = sorted(extent for key in keys for extent in extents[key])
    return merged


def _starts(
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
