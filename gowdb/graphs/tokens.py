"""A document's tokens as one flat table, with the word of each that the recipe keeps."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from gowdb.graphs.entries import Stretch
from gowdb.graphs.token_filter import token_filter
from gowdb.recipe import Rules
from gowdb.text.model import Sentence
from gowdb.text.spelling import is_heading

T = TypeVar("T")
Ints = NDArray[np.int64]
Extent = tuple[int, int]
"""The position of a first token, and of the token after the last."""


@dataclass(slots=True)
class Tokens:
    """Columns with an entry for each token. A position counts from the document's start."""

    sentences: list[Sentence]
    bounds: list[int]
    """The position of each sentence's first token, then the number of tokens."""
    starts: list[int]
    """The offset in characters from the start of the token's sentence."""
    forms: list[str]
    lemmas: list[str]
    pos: list[str]
    tags: list[str]
    relations: list[str]
    keys: list[str | None]
    """The lemma of the token's word, or None for a token that is left out."""
    spellings: list[str]
    """The form without the capitals that it owes to a heading or to opening a sentence.

    For the head of a stretch, it is the whole stretch.
    """
    mid_sentence: list[bool]
    """False in a heading and at the start of a sentence, where any word has a capital."""
    vocabulary: list[str]
    """The distinct keys, sorted. A word's index is its place here."""
    word: Ints
    """The index of the token's word, or -1."""
    sentence: Ints
    head: Ints
    """The position of the token's governor, or -1."""
    stretches: list[Stretch]
    """The words that are several tokens long, because the thesaurus has them as phrases."""

    def spelling(self, start: int, end: int) -> str:
        """The spellings of some tokens of one sentence, with a space where the text has any."""
        text = self.spellings[start]
        for i in range(start + 1, end):
            if self.starts[i] > self.starts[i - 1] + len(self.forms[i - 1]):
                text += " "
            text += self.spellings[i]
        return text

    def constituents(self) -> set[Extent]:
        """The distinct spans of all the sentences' constituency trees."""
        return {
            (first + start, first + end)
            for sentence, first in zip(self.sentences, self.bounds, strict=False)
            for start, end, _ in sentence.spans
        }


def flatten(sentences: list[Sentence], rules: Rules, capitalised_nouns: bool = False) -> Tokens:
    """Join the sentences of a document, and decide which tokens are kept."""
    sizes = [len(sentence.forms) for sentence in sentences]
    bounds = [0, *accumulate(sizes)]
    forms = _concatenate(s.forms for s in sentences)
    pos = _concatenate(s.pos for s in sentences)
    filtered = list(map(token_filter(rules).words, sentences))
    keys = _concatenate(words for words, _ in filtered)
    vocabulary = sorted({key for key in keys if key is not None})
    index = {None: -1} | {key: i for i, key in enumerate(vocabulary)}

    spellings, mid_sentence = forms.copy(), [True] * len(forms)
    for sentence, start, size in zip(sentences, bounds, sizes, strict=False):
        opening = 2 if sentence.pos[0] == "PUNCT" and size > 1 else 1  # a quotation mark first
        for i in range(start, start + (size if is_heading(sentence.text) else opening)):
            mid_sentence[i] = False
            if pos[i] != "PROPN" and (forms[i][1:].islower() or sentence.text.isupper()):
                if pos[i] != "NOUN" or not capitalised_nouns:
                    spellings[i] = forms[i].lower()
                elif forms[i].isupper():
                    spellings[i] = forms[i].title()

    of_sentence = np.repeat(np.arange(len(sizes)), sizes)
    heads = np.array(_concatenate(s.heads for s in sentences), np.int64)
    tokens = Tokens(
        sentences=sentences,
        bounds=bounds,
        starts=_concatenate(s.starts for s in sentences),
        forms=forms,
        lemmas=_concatenate(s.lemmas for s in sentences),
        pos=pos,
        tags=_concatenate(s.tags for s in sentences),
        relations=_concatenate(s.relations for s in sentences),
        keys=keys,
        spellings=spellings,
        mid_sentence=mid_sentence,
        vocabulary=vocabulary,
        word=np.array([index[key] for key in keys], np.int64),
        sentence=of_sentence,
        head=np.where(heads < 0, -1, heads + np.array(bounds)[of_sentence]),
        stretches=[
            stretch.moved(first)
            for (_, stretches), first in zip(filtered, bounds, strict=False)
            for stretch in stretches
        ],
    )
    for stretch in tokens.stretches:
        spellings[stretch.head] = tokens.spelling(stretch.start, stretch.end)
        mid_sentence[stretch.head] = mid_sentence[stretch.start]
    return tokens


def _concatenate(lists: Iterable[list[T]]) -> list[T]:
    return list(chain.from_iterable(lists))
