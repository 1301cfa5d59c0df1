"""The stemmed form under which a term and a gold term count as the same."""

from collections.abc import Callable
from functools import cache

from gowdb.errors import UsageError
from gowdb.text.spelling import fold, normalize

SNOWBALL = {
    **{"ar": "arabic", "da": "danish", "de": "german", "en": "english", "es": "spanish"},
    **{"fi": "finnish", "fr": "french", "hu": "hungarian", "it": "italian", "nb": "norwegian"},
    **{"nl": "dutch", "pt": "portuguese", "ro": "romanian", "ru": "russian", "sv": "swedish"},
}
"""The Snowball stemmer of each language that has one."""
STEMMERS = (*sorted(SNOWBALL.values()), "porter")


def folded(phrase: str) -> str:
    """A phrase in lower case, with single spaces."""
    return " ".join(fold(normalize(phrase)).split())


@cache
def stemmer(name: str) -> Callable[[str], str]:
    """A function that folds a phrase, splits it on spaces and stems each piece."""
    if name not in STEMMERS:
        raise UsageError(f"There is no stemmer {name!r}. Choose from {', '.join(STEMMERS)}.")
    from nltk.stem import PorterStemmer, SnowballStemmer

    stem = cache((PorterStemmer() if name == "porter" else SnowballStemmer(name)).stem)
    return lambda phrase: " ".join(map(stem, folded(phrase).split()))
