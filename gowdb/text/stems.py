"""Snowball's stemmers, by language."""

from collections.abc import Callable
from functools import cache

import Stemmer


@cache
def stemmer_for(language: str) -> Callable[[list[str]], list[str]]:
    """A function from words to their stems, which changes nothing if the language has none."""
    try:
        return Stemmer.Stemmer(language).stemWords  # type: ignore[no-any-return]
    except KeyError:
        return list
