"""The words of a document, the spelling to show for each, and the forms that lead to them."""

from collections import Counter
from collections.abc import Container, Iterable
from itertools import chain

from gowdb.graphs.token_filter import LONGEST_WORD, stored_lemma
from gowdb.graphs.tokens import Tokens
from gowdb.text.spelling import fold


def best_spellings(uses: Iterable[tuple[str | None, str, bool]]) -> dict[str, str]:
    """For each key among (key, spelling, ordinary), the spelling to show.

    The dictionary form wins if the text has it, then what is written where capitals mean
    something, then what is written most often.
    """
    best: dict[str, tuple[bool, bool, int, str]] = {}
    for (key, spelling, ordinary), count in Counter(uses).items():
        if key is not None:
            merit = (spelling.lower() == key, ordinary, count, spelling)
            if key not in best or merit > best[key]:
                best[key] = merit
    return {key: merit[3] for key, merit in best.items()}


def word_texts(tokens: Tokens, homographs: Container[str]) -> list[str]:
    """What to show for each word: never *left* for *leave*, since another word is spelt so."""
    best = best_spellings(zip(tokens.keys, tokens.spellings, tokens.ordinary, strict=True))
    return [
        key if best[key].lower() in homographs and best[key].lower() != key else best[key]
        for key in tokens.vocabulary
    ]


def word_pos(tokens: Tokens) -> list[str]:
    """The commonest part of speech of each word of the vocabulary."""
    uses = Counter(zip(tokens.keys, tokens.pos, strict=True)).most_common()
    commonest = dict(pair for pair, _ in reversed(uses))
    return [commonest[key] for key in tokens.vocabulary]


def forms(tokens: Tokens) -> list[tuple[str, str]]:
    """The (form, lemma) pairs by which a typed term is found when it is not a word's own lemma.

    These are the inflections of kept words, and every word that is left out.
    """
    lemmas = chain.from_iterable(sentence.lemmas for sentence in tokens.sentences)
    found = set()
    for form, lemma, pos, key in set(
        zip(tokens.forms, lemmas, tokens.pos, tokens.keys, strict=True)
    ):
        if key is not None:
            if fold(form) != key:
                found.add((fold(form), key))
        elif pos != "PUNCT" and max(len(form), len(lemma)) <= 4 * LONGEST_WORD:
            left_out = stored_lemma(form, lemma)
            found.update([(fold(form), left_out), (fold(left_out), left_out)])
    return sorted(found)
