"""A document's tokens as one flat table, with the word of each that the recipe keeps."""

from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray

from gowdb.graphs.token_filter import selection
from gowdb.recipe import Rules
from gowdb.text.model import Sentence
from gowdb.text.spelling import is_heading

Ints = NDArray[np.int64]


@dataclass(slots=True)
class Tokens:
    """Columns with an entry for each token. A position counts from the document's start."""

    sentences: list[Sentence]
    bounds: list[int]
    """The position of each sentence's first token, then the number of tokens."""
    forms: list[str]
    pos: list[str]
    keys: list[str | None]
    """The lemma of the token's word, or None for a token that is left out."""
    spellings: list[str]
    """The form without the capitals that it owes to a heading or to opening a sentence."""
    ordinary: list[bool]
    """False in a heading and at the start of a sentence, where capitals are no evidence."""
    vocabulary: list[str]
    """The distinct keys, sorted. A word's index is its place here."""
    word: Ints
    """The index of the token's word, or -1."""
    sentence: Ints
    head: Ints
    """The position of the token's governor, or -1."""


def flatten(sentences: list[Sentence], rules: Rules, capitalised_nouns: bool = False) -> Tokens:
    """Join the sentences of a document, and decide which tokens are kept."""
    sizes = [len(sentence.forms) for sentence in sentences]
    bounds = [0, *accumulate(sizes)]
    forms = list(chain.from_iterable(sentence.forms for sentence in sentences))
    pos = list(chain.from_iterable(sentence.pos for sentence in sentences))
    keys = list(chain.from_iterable(map(selection(rules).words, sentences)))
    vocabulary = sorted({key for key in keys if key is not None})
    index = {key: i for i, key in enumerate([None, *vocabulary], -1)}

    spellings, ordinary = forms.copy(), [True] * len(forms)
    for sentence, start, size in zip(sentences, bounds, sizes, strict=False):
        opening = 1 + (sentence.pos[0] == "PUNCT" and size > 1)
        for i in range(start, start + (size if is_heading(sentence.text) else opening)):
            ordinary[i] = False
            if pos[i] != "PROPN" and (forms[i][1:].islower() or sentence.text.isupper()):
                if pos[i] != "NOUN" or not capitalised_nouns:
                    spellings[i] = forms[i].lower()
                elif forms[i].isupper():
                    spellings[i] = forms[i].title()

    of_sentence = np.repeat(np.arange(len(sizes)), sizes)
    heads = np.fromiter(chain.from_iterable(s.heads for s in sentences), np.int64, len(forms))
    return Tokens(
        *(sentences, bounds, forms, pos, keys, spellings, ordinary, vocabulary),
        word=np.fromiter(map(index.__getitem__, keys), np.int64, len(keys)),
        sentence=of_sentence,
        head=np.where(heads < 0, -1, heads + np.array(bounds)[of_sentence]),
    )
