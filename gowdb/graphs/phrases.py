"""Keyphrase candidates, and the places where each occurs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

import Stemmer

from gowdb.graphs.tokens import Tokens
from gowdb.graphs.words import best_spellings
from gowdb.recipe import Recipe

Columns = dict[str, list[Any]]
Key = tuple[str | None, ...]

LONGEST_PHRASE = 200
"""Characters."""


def candidates(tokens: Tokens, recipe: Recipe) -> tuple[Columns, Columns]:
    """The phrases of a document and their occurrences.

    Every column of the first table becomes a property of Phrase. The second has `phrase` (an
    index), `token` (a position, ascending) and `length`.
    """
    runs = recipe.rules.candidates == "runs"
    keys = dict.fromkeys(tuple(tokens.keys[a:b]) for a, b in _runs(tokens, runs))
    places = _places(tokens, keys)
    lemmas = [" ".join(map(str, key)) for key in places]
    texts = best_spellings(
        (lemma, " ".join(tokens.spellings[at : at + len(key)]), tokens.ordinary[at])
        for lemma, (key, starts) in zip(lemmas, places.items(), strict=True)
        for at in starts
    )
    word = tokens.word.tolist()
    phrases: Columns = {
        "lemma": lemmas,
        "text": [texts[lemma] for lemma in lemmas],
        "count": list(map(len, places.values())),
        "words": [word[starts[0] : starts[0] + len(key)] for key, starts in places.items()],
    }
    if runs:
        stem = _stemmer(recipe.parser.language)
        phrases["stem"] = [" ".join(stem(lemma.split(" "))) for lemma in lemmas]
    rows = sorted(
        (at, len(key), i) for i, (key, starts) in enumerate(places.items()) for at in starts
    )
    names = ("token", "length", "phrase")
    return phrases, {name: [row[i] for row in rows] for i, name in enumerate(names)}


def _runs(tokens: Tokens, verbs: bool) -> Iterator[tuple[int, int]]:
    for first, last in zip(tokens.bounds, tokens.bounds[1:], strict=False):
        start = first
        for end in range(first, last + 1):
            if end == last or tokens.keys[end] is None or (tokens.pos[end] == "VERB" and not verbs):
                if start < end and len(" ".join(tokens.forms[start:end])) <= LONGEST_PHRASE:
                    yield start, end
                start = end + 1


def _places(tokens: Tokens, keys: Iterable[Key]) -> dict[Key, list[int]]:
    places: dict[Key, list[int]] = {key: [] for key in keys}
    lengths = defaultdict(set)
    for key in places:
        lengths[key[0]].add(len(key))
    for first, last in zip(tokens.bounds, tokens.bounds[1:], strict=False):
        sentence = tuple(tokens.keys[first:last])
        for i, word in enumerate(sentence):
            for n in lengths.get(word, ()):
                if first + i + n <= last and sentence[i : i + n] in places:
                    places[sentence[i : i + n]].append(first + i)
    return places


@cache
def _stemmer(language: str) -> Callable[[list[str]], list[str]]:
    """Snowball's stemmer, or no stemming for a language that it lacks."""
    try:
        return Stemmer.Stemmer(language).stemWords  # type: ignore[no-any-return]
    except KeyError:
        return list
