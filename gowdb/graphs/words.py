"""The words of a document, the spelling to show for each, and the forms that lead to them."""

from collections import Counter
from collections.abc import Container, Iterable

from gowdb.graphs.token_filter import LONGEST_WORD
from gowdb.graphs.tokens import Tokens
from gowdb.text.spelling import fold, stored_lemma


def best_spellings(occurrences: Iterable[tuple[str | None, str, bool]]) -> dict[str, str]:
    """For each key among (key, spelling, mid_sentence), the spelling to show.

    The dictionary form wins if the text has it, then a spelling from the middle of a sentence,
    where capitals are meant, then the commonest.
    """
    best: dict[str, tuple[bool, bool, int, str]] = {}
    for (key, spelling, mid_sentence), count in Counter(occurrences).items():
        if key is not None:
            rank = (spelling.lower() == key, mid_sentence, count, spelling)
            if key not in best or rank > best[key]:
                best[key] = rank
    return {key: spelling for key, (*_, spelling) in best.items()}


def word_texts(tokens: Tokens, homographs: Container[str]) -> list[str]:
    """The spelling to show for each word. A homograph gives way to the lemma: *left* to *leave*."""
    best = best_spellings(zip(tokens.keys, tokens.spellings, tokens.mid_sentence, strict=True))
    return [
        key if best[key].lower() in homographs and best[key].lower() != key else best[key]
        for key in tokens.vocabulary
    ]


def word_pos(tokens: Tokens) -> list[str]:
    """The commonest part of speech of each word of the vocabulary."""
    pos = tokens.pos.copy()
    for stretch in tokens.stretches:
        pos[stretch.head] = pos[stretch.tagged]
    occurrences = Counter(zip(tokens.keys, pos, strict=True)).most_common()
    commonest = dict(pair for pair, _ in reversed(occurrences))
    return [commonest[key] for key in tokens.vocabulary]


def forms(tokens: Tokens) -> list[tuple[str, str]]:
    """The (form, lemma) pairs by which a typed term is found when it is not a word's own lemma.

    These are the inflections of kept words, and every word that is left out. So is the head of a
    stretch, or *machine* would be a form of *SVM*.
    """
    keys = tokens.keys.copy()
    for stretch in tokens.stretches:
        keys[stretch.head] = None
    found = set()
    distinct = set(zip(tokens.forms, tokens.lemmas, tokens.pos, keys, strict=True))
    for form, lemma, pos, key in distinct:
        if key is not None:
            if fold(form) != key:
                found.add((fold(form), key))
        elif pos != "PUNCT" and max(len(form), len(lemma)) <= 4 * LONGEST_WORD:
            left_out = stored_lemma(form, lemma)
            found.update([(fold(form), left_out), (fold(left_out), left_out)])
    return sorted(found)
