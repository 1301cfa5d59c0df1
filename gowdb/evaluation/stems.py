"""The stemmed form under which a term and a gold term count as the same."""

import re
from collections.abc import Callable
from functools import cache

import Stemmer

from gowdb.errors import require_choice
from gowdb.text.spelling import fold, tidied

SNOWBALL = {
    "ar": "arabic",
    "da": "danish",
    "de": "german",
    "en": "english",
    "es": "spanish",
    "fi": "finnish",
    "fr": "french",
    "hu": "hungarian",
    "it": "italian",
    "nb": "norwegian",
    "nl": "dutch",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sv": "swedish",
}
"""The Snowball stemmer of each language that has one."""
STEMMERS = (*sorted(SNOWBALL.values()), "porter")


def folded(phrase: str) -> str:
    """A phrase in lower case, with single spaces."""
    return fold(tidied(phrase))


@cache
def stemmer(name: str) -> Callable[[str], str]:
    """A function that folds a phrase, splits it on spaces and stems each piece."""
    require_choice("stemmer", name, STEMMERS)
    stem = cache(_porter if name == "porter" else Stemmer.Stemmer(name).stemWord)
    return lambda phrase: " ".join(map(stem, folded(phrase).split()))


_PORTER_1980 = Stemmer.Stemmer("porter")


def _porter(word: str) -> str:
    """Stem as Porter's own programs do, since they made the stems of gold sets such as SemEval's.

    Snowball's `porter` follows his 1980 paper. His programs depart from it in three ways: they
    leave words of two letters alone, shorten -logi to -log, and read -bli as -ble.
    """
    if len(word) <= 2:
        return word
    stem: str = _PORTER_1980.stemWord(word)
    if word.endswith(("y", "ies")) and re.search(r"[aeiouy][^aeiou].*(?:log|bl)i$", stem):
        return stem[:-1] if stem.endswith("logi") else _porter(stem[:-1] + "e")
    return stem
