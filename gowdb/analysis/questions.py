"""A question as terms for `search`: each of its words, with the others of the same stem."""

from collections.abc import Iterable

from gowdb import languages
from gowdb.analysis.lookup import TermList, resolve
from gowdb.analysis.lookup.syntax import is_plain
from gowdb.analysis.reader import Reader
from gowdb.analysis.vocabulary import Vocabulary, is_letter, pieces
from gowdb.text.spelling import ACRONYMS_LIKE_PRONOUNS, fold, normalize
from gowdb.text.stems import stemmer_for

_SHORTEST_STEM = 3
"""A word with a shorter one is looked for only in its inflections."""


def terms_of(reader: Reader, texts: Iterable[str]) -> list[TermList]:
    """A list for each stem among the words of some plain texts, other than function words."""
    vocabulary = Vocabulary(reader)
    stem = stemmer_for(vocabulary.language)
    words = _without_function_words(reader, [word for text in texts for word in _words(text)])
    by_stem: dict[str, list[str]] = {}
    for word in words:
        by_stem.setdefault(stem([fold(word)])[0], []).append(word)
    # A stem's last letter may not be the word's, as in `studi`.
    openings = {each[: max(len(each) - 1, _SHORTEST_STEM)] for each in by_stem}
    spellings = vocabulary.having({each for each in openings if len(each) >= _SHORTEST_STEM})
    known = sorted(
        {piece for spelling in spellings for piece in pieces(spelling) if piece.isalpha()}
    )
    for word, its_stem in zip(known, stem(known), strict=True):
        if its_stem in by_stem and len(its_stem) >= _SHORTEST_STEM:
            by_stem[its_stem].append(word)
    return [TermList(each[0], tuple(dict.fromkeys(each))) for each in by_stem.values()]


def _words(text: str) -> list[str]:
    """A text's words. A compound is its parts, unless it is a code such as `X-200` or `C++`.

    Of a word with an apostrophe, as in `Cuba's` or `l'école`, only the longer side is kept.
    """
    found = []
    for chunk in normalize(text).split():
        word = chunk.strip("?!,;:.()‘’").replace("’", "'")
        if fold(word).endswith("n't"):
            continue
        word = max(word.split("'"), key=len)
        parts = word.split("-")
        found += parts if all(map(str.isalpha, parts)) else [word]
    return [word for word in found if any(map(is_letter, word)) and is_plain(word)]


def _without_function_words(reader: Reader, words: list[str]) -> list[str]:
    """Where the language has no list of them, they are the words that the graphs leave out."""
    listed = languages.language(reader.corpus.recipe.parser.language).function_words
    if listed:
        kept = [w for w in words if fold(w) not in listed or w in ACRONYMS_LIKE_PRONOUNS]
    else:
        kept = [term.typed for term in resolve(reader, [], words) if term.is_word or term.unknown]
    return kept or words
